"""The rows of programming languages and of configuration."""

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lexical import Lexis
from spellbayes.text.spans import Role

_BLOCK = (("/*", "*/"),)
_C = Lexis(("//",), _BLOCK)
_TEMPLATED = Lexis(("//",), _BLOCK, ("`",))
_HASH = Lexis(("#",))
_TRIPLE = ('"""', "'''")
_YAML_VALUE = r"(?:(?<=: )|(?m:^)[ -]*+)(?![^\s:]++:(?!\S))(\w(?:[^\n ]| (?!#))*+)"
_YAML = Lexis(("#",), unquoted=((_YAML_VALUE, Role.STRING),))

# fmt: off
CODE = (
    FileType("python", ".py .pyi .pyw .bzl .star sconstruct sconscript", "py python3 pycon ipython starlark",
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
             expected_output=r"\s*+// (?:Unordered o|O)utput:", scoping="scoping:GO"),
    FileType("rust", ".rs", "", Lexis(("//",), _BLOCK, quotes='"'), grammar="tree_sitter_rust",
             has_snake_case=True, scoping="scoping:RUST"),
    FileType("c", ".c", "", _C, grammar="tree_sitter_c", scoping="scoping:C"),
    FileType("cpp", ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tpp .cppm .ino .cu .cuh",
             "cuda cuda-cpp", _C, grammar="tree_sitter_cpp", scoping="scoping:CPP"),
    FileType("java", ".java", "", _C, grammar="tree_sitter_java", scoping="scoping:JAVA"),
    FileType("csharp", ".cs .csx", "c#", _C, grammar="tree_sitter_c_sharp", scoping="scoping:CSHARP"),
    FileType("ruby", ".rb .rake .gemspec .ru .podspec gemfile rakefile vagrantfile podfile brewfile", "",
             _HASH, grammar="tree_sitter_ruby", hazard="hazards:has_long_heredoc_name", has_snake_case=True,
             end_of_code="__END__$", scoping="scoping:RUBY"),
    FileType("php", ".php .phtml", "", Lexis(("//", "#"), _BLOCK), grammar="tree_sitter_php:language_php",
             end_of_code=r".*\?>\s*$", scoping="scoping:PHP"),
    FileType("lua", ".lua .rockspec", "luajit", Lexis(("--",), (("--[[", "]]"),)), grammar="tree_sitter_lua",
             scoping="scoping:LUA"),
    FileType("bash", ".sh .bash .zsh .ksh .bats .bashrc .bash_profile .zshrc .profile .envrc pkgbuild",
             "shell shellscript dash ash mksh", _HASH, grammar="tree_sitter_bash", apostrophe="'\\''"),
    FileType("css", ".css", "", Lexis((), _BLOCK), grammar="tree_sitter_css", may_be_minified=True),
    FileType("json", ".json .jsonc .jsonl .webmanifest .code-workspace .babelrc .eslintrc", "", _C,
             grammar="tree_sitter_json", may_be_minified=True, has_inert_comments=False),
    FileType("yaml", ".yaml .yml .cff .clang-format .clang-tidy", "dockercompose github-actions-workflow",
             _YAML, grammar="tree_sitter_yaml", hazard="hazards:is_deeply_indented", apostrophe="''",
             comments_out_keys=True),
    FileType("toml", ".toml pipfile", "", Lexis(("#",), (), _TRIPLE), grammar="tree_sitter_toml",
             apostrophe=""),

    FileType("kotlin", ".kt .kts", "", _C),
    FileType("swift", ".swift", "", _C),
    FileType("scala", ".scala .sc .sbt", "", _C),
    FileType("groovy", ".groovy .gradle jenkinsfile", "", _C),
    FileType("dart", ".dart", "", _C),
    FileType("zig", ".zig .zon", "", _C),
    FileType("objective-c", ".m .mm", "objc objcpp objective-cpp", _C),
    FileType("protobuf", ".proto .thrift", "proto3", _C),
    FileType("stylesheet", ".scss .sass .less .styl", "stylus", _C),
    FileType("hcl", ".hcl .tf .tfvars", "terraform", Lexis(("#", "//"), _BLOCK)),
    FileType("sql", ".sql .psql", "mysql postgresql postgres plpgsql sqlite", Lexis(("--",), _BLOCK)),
    FileType("haskell", ".hs .lhs .elm .purs", "", Lexis(("--",), (("{-", "-}"),), quotes='"')),
    FileType("lisp", ".lisp .el .clj .cljs .cljc .edn .scm .rkt .fnl", "clojure scheme racket elisp",
             Lexis((";",), quotes='"')),
    FileType("perl", ".pl .pm .t", "", _HASH),
    FileType("r", ".r", "rscript", _HASH),
    FileType("julia", ".jl", "", _HASH),
    FileType("elixir", ".ex .exs", "", _HASH),
    FileType("powershell", ".ps1 .psm1 .psd1", "pwsh", _HASH),
    FileType("makefile", ".mk .mak .am makefile gnumakefile justfile", "make just", _HASH),
    FileType("cmake", ".cmake cmakelists.txt", "", _HASH),
    FileType("dockerfile", ".dockerfile dockerfile containerfile", "docker", _HASH),
    FileType("ini", ".ini .cfg .conf .properties .env .editorconfig .service .desktop .gitconfig .npmrc",
             "dosini dotenv nginx", _HASH),
    FileType("xml", ".xml .xsd .xsl .xslt .sgml .plist .xaml .csproj .props .resx .ui .dtd", "",
             Lexis((), (("<!--", "-->"),), quotes="")),
    FileType("template", ".vue .svelte .astro .erb .ejs .hbs .jinja .jinja2 .j2 .njk .liquid .twig .tmpl "
             ".tpl .mustache .jsp .cshtml .razor .pug .haml", "handlebars", Lexis((), (("<!--", "-->"),), quotes="")),
    FileType("script", ".fish .nu .awk .sed .tcl .nim .cr .coffee .nix .pyx .pxd .graphql .gql .bazel .ac "
             "meson.build", "cython", _HASH),
    FileType("source", ".asm .s .bat .cmd .vim .vb .fs .fsx .ml .mli .erl .hrl .f .f90 .pas .adb .ads .d .v "
             ".sv .vhd .sol .glsl .hlsl .wgsl .y .l .m4 .in .sty .cls .bib .json5 .jsonnet .ipynb .diff "
             ".patch .csv .tsv .log .out .gitignore .gitattributes .gitmodules .dockerignore .npmignore "
             ".mailmap codeowners go.mod go.work requirements.txt requirements-dev.txt constraints.txt "
             "robots.txt git-rebase-todo", "gitrebase git-rebase ignore pip-requirements"),
)
# fmt: on
