"""The rows of the types that tree-sitter parses."""

from spellbayes.syntax.filetype import FileType, StringsChecked
from spellbayes.syntax.lexical import Lexis
from spellbayes.text.spans import Role

_BLOCK = (("/*", "*/"),)
_C = Lexis(("//",), _BLOCK)
_TEMPLATED = Lexis(("//",), _BLOCK, ("`",))
_HASH = Lexis(("#",))
_TRIPLE = ('"""', "'''")
_QUOTED = Lexis(("//",), _BLOCK, ('"""',), quotes='"')
_LINK = r"\[\[?[\w.#]++\]\]?(?!\()"
_YAML_VALUE = r"(?:(?<=: )|(?m:^)[ -]*+)(?![^\s:]++:(?!\S))(\w(?:[^\n ]| (?!#))*+)"
_YAML = Lexis(("#",), unquoted=((_YAML_VALUE, Role.STRING),))

# fmt: off
PARSED = (
    FileType("python", ".py .pyi .pyw .bzl .star .bazel sconstruct sconscript wscript",
             "py python3 pycon ipython starlark",
             Lexis(("#",), tuple(zip(_TRIPLE, _TRIPLE, strict=True))), grammar="tree_sitter_python",
             hazard="hazards:is_deeply_indented", pieces="python:CUTTING", nests_quotes=False,
             has_snake_case=True, scoping="scoping:PYTHON"),
    FileType("javascript", ".js .jsx .mjs .cjs", "javascriptreact node nodejs", _TEMPLATED,
             grammar="tree_sitter_javascript", may_be_minified=True, scoping="scoping:ECMASCRIPT"),
    FileType("typescript", ".ts .mts .cts", "deno bun ts-node", _TEMPLATED,
             grammar="tree_sitter_typescript:language_typescript", hazard="hazards:has_run_of_assertions",
             scoping="scoping:ECMASCRIPT"),
    FileType("tsx", ".tsx", "typescriptreact", _TEMPLATED, grammar="tree_sitter_typescript:language_tsx",
             scoping="scoping:ECMASCRIPT"),
    FileType("go", ".go", "golang", _TEMPLATED, grammar="tree_sitter_go",
             expected_output=r"\s*+// (?:Unordered output|Output):", scoping="scoping:GO"),
    FileType("rust", ".rs", "", Lexis(("//",), _BLOCK, quotes='"'), grammar="tree_sitter_rust",
             has_snake_case=True, scoping="scoping:RUST"),
    FileType("c", ".c", "", _C, grammar="tree_sitter_c", scoping="scoping:C"),
    FileType("cpp", ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tpp .cppm .ino .cu .cuh",
             "cuda cuda-cpp", _C, grammar="tree_sitter_cpp", scoping="scoping:CPP"),
    FileType("java", ".java", "", _C, grammar="tree_sitter_java", scoping="scoping:JAVA"),
    FileType("csharp", ".cs .csx", "c#", _C, grammar="tree_sitter_c_sharp", scoping="scoping:CSHARP"),
    FileType("ruby", ".rb .rake .gemspec .jbuilder .ru .podspec gemfile rakefile vagrantfile podfile brewfile "
             "fastfile", "", _HASH, grammar="tree_sitter_ruby",
             hazard="hazards:has_long_heredoc_name", has_snake_case=True,
             end_of_code="__END__$", scoping="scoping:RUBY"),
    FileType("php", ".php .phtml", "", Lexis(("//", "#"), _BLOCK), grammar="tree_sitter_php:language_php",
             start_of_code="<?php",             end_of_code=r".*\?>\s*$", scoping="scoping:PHP"),
    FileType("lua", ".lua .rockspec", "luajit", Lexis(("--",), (("--[[", "]]"),)), grammar="tree_sitter_lua",
             scoping="scoping:LUA"),
    FileType("bash", ".sh .bash .zsh .ksh .bats .bashrc .bash_profile .zshrc .profile .envrc pkgbuild",
             "shell shellscript dash ash mksh", _HASH, grammar="tree_sitter_bash", apostrophe="'\\''"),
    FileType("css", ".css", "", Lexis((), _BLOCK), grammar="tree_sitter_css", may_be_minified=True),
    FileType("json", ".json .jsonc .jsonl .ndjson .jsonld .arb .avsc .xcstrings .webmanifest .code-workspace "
             ".babelrc .eslintrc", "", _C, grammar="tree_sitter_json",
             may_be_minified=True, has_inert_comments=False),
    FileType("yaml", ".yaml .yml .cff .clang-format .clang-tidy", "dockercompose github-actions-workflow",
             _YAML, grammar="tree_sitter_yaml", hazard="hazards:is_deeply_indented", apostrophe="''",
             comments_out_keys=True),
    FileType("toml", ".toml pipfile", "", Lexis(("#",), (), _TRIPLE), grammar="tree_sitter_toml",
             apostrophe=""),

    FileType("kotlin", ".kt .kts", "", _QUOTED, grammar="tree_sitter_kotlin", skips=_LINK, has_markdown_docs=True),
    FileType("swift", ".swift", "", _QUOTED, grammar="tree_sitter_swift", has_markdown_docs=True,
             skips=r"-[ ][Pp]arameter[ ]\w++: | ^\s*+///[ ]{2,}+-[ ][a-z]\w*+: | swift(?:lint|format|-tools)[:-].*"),
    FileType("scala", ".scala .sc .sbt .mill", "", _QUOTED, grammar="tree_sitter_scala",
             skips=rf"{_LINK} | \{{{{3}}.*?\}}{{3}} | //>[ ]using[ ].*"),
    FileType("zig", ".zig", "", Lexis(("//",), quotes='"'), grammar="tree_sitter_zig"),
    FileType("haskell", ".hs .hsc", "", Lexis(("--",), (("{-", "-}"),), quotes='"'), grammar="tree_sitter_haskell",
             regions="haskell:regions",
             skips=r"@[^@\s][^@\n]*+@ | (?<!\w)'[\w.]++'++(?!\w) | ^--[ ]*+(?:>|\$\w|(?:Module|Maintainer)\s*+:).*"),
    FileType("ocaml", ".ml .mli", "", Lexis((), (("(*", "*)"),), quotes='"'),
             grammar="tree_sitter_ocaml:language_ocaml", has_snake_case=True,
             skips=r"\{![^{}]*+\} | \[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\]"),
    FileType("elixir", ".ex .exs", "", Lexis(("#",), (), ('"""',), quotes='"'), grammar="tree_sitter_elixir",
             has_snake_case=True, has_markdown_docs=True, skips=r"credo:[\w-]++.*"),
    FileType("objective-c", ".m .mm", "objc objcpp objective-cpp", _C, grammar="tree_sitter_objc",
             signs=((".h", r"(?m)^(?:@interface|@protocol|#import) "),)),
    FileType("julia", ".jl", "", Lexis(("#",), (("#=", "=#"),), ('"""',), quotes='"'), grammar="tree_sitter_julia",
             has_snake_case=True, has_markdown_docs=True),
    FileType("powershell", ".ps1 .psm1 .psd1", "pwsh", Lexis(("#",), (("<#", "#>"),)),
             grammar="tree_sitter_powershell", blank="powershell:without_escapes", apostrophe="''",
             strings=StringsChecked.PHRASES, end_of_code="# SIG # Begin",
             skips=r"(?i:\.parameter[ ]++\w++ | ^\#requires.* | \.(?:link|inputs|outputs)\s*+\S++)"),
    FileType("hcl", ".hcl .tf .tfvars .tofu .nomad", "terraform terraform-vars", Lexis(("#", "//"), _BLOCK, quotes='"'),
             grammar="tree_sitter_hcl", strings=StringsChecked.PHRASES, has_snake_case=True,
             skips=r"(?:tfsec|tflint-ignore|trivy|checkov):\s?\S++"),
)
# fmt: on
