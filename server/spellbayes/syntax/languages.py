"""The table of languages, and the way from a file to its row and to its reader.

A language with a `grammar` is parsed by tree-sitter and read through `queries/<name>.scm`. One with a
`markup` is read by that module of `markup/`. In any other, every line is checked.
"""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from spellbayes.syntax.lexical import Lexis
from spellbayes.syntax.plain import PlainText
from spellbayes.syntax.structure import Structure
from spellbayes.text.spans import Role


class Language(NamedTuple):
    name: str
    files: str = ""
    """Suffixes, which start with a dot, and whole names, in lower case."""
    aliases: str = ""
    """Its other names in editors, in shebangs and on code fences."""
    lexis: Lexis = Lexis()
    grammar: str = ""
    """The package, and its function if that is not `language`."""
    markup: str = ""
    is_prose: bool = False
    apostrophe: str = "\\'"
    """How one is written between single quotes; empty if it cannot be."""

    @property
    def comment(self) -> tuple[str, str] | None:
        """What opens and closes a comment on a line of its own, where it is safe to add one."""
        if self.name == "json":
            return None
        if self.lexis.line_comments:
            return self.lexis.line_comments[0], ""
        return next(iter(self.lexis.block_comments), None)


_BLOCK = (("/*", "*/"),)
_C = Lexis(("//",), _BLOCK)
_TEMPLATED = Lexis(("//",), _BLOCK, ("`",))
_HASH = Lexis(("#",))
_TRIPLE = ('"""', "'''")
_ANGLE = Lexis((), (("<!--", "-->"),), quotes="")
_HTML = _ANGLE._replace(unquoted=((r"(?:(?<=>)|(?m:^))([^<>\n]++)(?!>)", Role.PROSE),))
_YAML_VALUE = r"(?:(?<=: )|(?m:^)[ -]*+)(?![^\s:]++:(?!\S))(\w(?:[^\n ]| (?!#))*+)"
_YAML = Lexis(("#",), unquoted=((_YAML_VALUE, Role.STRING),))
_RST = Lexis(("..",), quotes="")

PLAIN = Language("plain", is_prose=True)

# fmt: off
LANGUAGES = (
    Language("python", ".py .pyi .pyw .bzl .star sconstruct sconscript", "py python3 pycon ipython starlark",
             Lexis(("#",), tuple(zip(_TRIPLE, _TRIPLE, strict=True))), "tree_sitter_python"),
    Language("javascript", ".js .jsx .mjs .cjs", "javascriptreact node nodejs", _TEMPLATED,
             "tree_sitter_javascript"),
    Language("typescript", ".ts .mts .cts", "deno bun ts-node", _TEMPLATED,
             "tree_sitter_typescript:language_typescript"),
    Language("tsx", ".tsx", "typescriptreact", _TEMPLATED, "tree_sitter_typescript:language_tsx"),
    Language("go", ".go", "golang", _TEMPLATED, "tree_sitter_go"),
    Language("rust", ".rs", "", Lexis(("//",), _BLOCK, quotes='"'), "tree_sitter_rust"),
    Language("c", ".c", "", _C, "tree_sitter_c"),
    Language("cpp", ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tpp .cppm .ino .cu .cuh",
             "cuda cuda-cpp", _C, "tree_sitter_cpp"),
    Language("java", ".java", "", _C, "tree_sitter_java"),
    Language("csharp", ".cs .csx", "c#", _C, "tree_sitter_c_sharp"),
    Language("ruby", ".rb .rake .gemspec .ru .podspec gemfile rakefile vagrantfile podfile brewfile", "",
             _HASH, "tree_sitter_ruby"),
    Language("php", ".php .phtml", "", Lexis(("//", "#"), _BLOCK), "tree_sitter_php:language_php"),
    Language("lua", ".lua .rockspec", "luajit", Lexis(("--",), (("--[[", "]]"),)), "tree_sitter_lua"),
    Language("bash", ".sh .bash .zsh .ksh .bats .bashrc .bash_profile .zshrc .profile .envrc pkgbuild",
             "shell shellscript dash ash mksh", _HASH, "tree_sitter_bash", apostrophe="'\\''"),
    Language("html", ".html .htm .xhtml", "htmldjango django-html", _HTML, "tree_sitter_html",
             is_prose=True, apostrophe="&#39;"),
    Language("css", ".css", "", Lexis((), _BLOCK), "tree_sitter_css"),
    Language("json", ".json .jsonc .jsonl .webmanifest .code-workspace .babelrc .eslintrc", "", _C,
             "tree_sitter_json"),
    Language("yaml", ".yaml .yml .cff .clang-format .clang-tidy", "dockercompose github-actions-workflow",
             _YAML, "tree_sitter_yaml", apostrophe="''"),
    Language("toml", ".toml pipfile", "", Lexis(("#",), (), _TRIPLE), "tree_sitter_toml", apostrophe=""),

    Language("markdown", ".md .markdown .mdx .mdown .mkd .qmd .rmd", "quarto pandoc", _ANGLE,
             markup="markdown", is_prose=True),
    Language("restructuredtext", ".rst .rest", "", _RST, markup="rst", is_prose=True),
    Language("text", ".txt", "", _RST, markup="rst", is_prose=True),
    Language("latex", ".tex .ltx", "plaintex", Lexis(("%",), quotes=""), markup="latex", is_prose=True),
    Language("roff", ".1 .2 .3 .4 .5 .6 .7 .8 .9 .man .roff", "groff nroff", Lexis(('.\\"',), quotes=""),
             markup="roff", is_prose=True),
    Language("commit", "commit_editmsg merge_msg squash_msg tag_editmsg notes_editmsg .jjdescription",
             "gitcommit git-commit scminput", _HASH, markup="commit", is_prose=True),

    Language("kotlin", ".kt .kts", "", _C),
    Language("swift", ".swift", "", _C),
    Language("scala", ".scala .sc .sbt", "", _C),
    Language("groovy", ".groovy .gradle jenkinsfile", "", _C),
    Language("dart", ".dart", "", _C),
    Language("zig", ".zig .zon", "", _C),
    Language("objective-c", ".m .mm", "objc objcpp objective-cpp", _C),
    Language("protobuf", ".proto .thrift", "proto3", _C),
    Language("stylesheet", ".scss .sass .less .styl", "stylus", _C),
    Language("hcl", ".hcl .tf .tfvars", "terraform", Lexis(("#", "//"), _BLOCK)),
    Language("sql", ".sql .psql", "mysql postgresql postgres plpgsql sqlite", Lexis(("--",), _BLOCK)),
    Language("haskell", ".hs .lhs .elm .purs", "", Lexis(("--",), (("{-", "-}"),), quotes='"')),
    Language("lisp", ".lisp .el .clj .cljs .cljc .edn .scm .rkt .fnl", "clojure scheme racket elisp",
             Lexis((";",), quotes='"')),
    Language("perl", ".pl .pm .t", "", _HASH),
    Language("r", ".r", "rscript", _HASH),
    Language("julia", ".jl", "", _HASH),
    Language("elixir", ".ex .exs", "", _HASH),
    Language("powershell", ".ps1 .psm1 .psd1", "pwsh", _HASH),
    Language("makefile", ".mk .mak .am makefile gnumakefile justfile", "make just", _HASH),
    Language("cmake", ".cmake cmakelists.txt", "", _HASH),
    Language("dockerfile", ".dockerfile dockerfile containerfile", "docker", _HASH),
    Language("ini", ".ini .cfg .conf .properties .env .editorconfig .service .desktop .gitconfig .npmrc",
             "dosini dotenv nginx", _HASH),
    Language("xml", ".xml .xsd .xsl .xslt .sgml .plist .xaml .csproj .props .resx .ui .dtd", "", _ANGLE),
    Language("template", ".vue .svelte .astro .erb .ejs .hbs .jinja .jinja2 .j2 .njk .liquid .twig .tmpl "
             ".tpl .mustache .jsp .cshtml .razor .pug .haml", "handlebars", _ANGLE),
    Language("script", ".fish .nu .awk .sed .tcl .nim .cr .coffee .nix .pyx .pxd .graphql .gql .bazel .ac "
             "meson.build", "cython", _HASH),
    Language("source", ".asm .s .bat .cmd .vim .vb .fs .fsx .ml .mli .erl .hrl .f .f90 .pas .adb .ads .d .v "
             ".sv .vhd .sol .glsl .hlsl .wgsl .y .l .m4 .in .sty .cls .bib .json5 .jsonnet .ipynb .diff "
             ".patch .csv .tsv .log .out .gitignore .gitattributes .gitmodules .dockerignore .npmignore "
             ".mailmap codeowners go.mod go.work requirements.txt requirements-dev.txt constraints.txt "
             "robots.txt git-rebase-todo", "gitrebase git-rebase ignore pip-requirements"),
    PLAIN,
)
# fmt: on

_BY_FILE = {key: language for language in LANGUAGES for key in language.files.split()}
_BY_NAME = {key[1:]: language for key, language in _BY_FILE.items() if key.startswith(".")} | {
    key: language for language in LANGUAGES for key in (language.name, *language.aliases.split())
}
# Editors give this name to every file that they do not know, so it must read as such a file does.
_BY_NAME["text"] = PLAIN


def language_of(path: str, language_id: str = "", first_line: str = "") -> Language:
    """The name comes first, so that an editor and the command line agree."""
    name = path.rpartition("/")[2].lower()
    return (
        _BY_FILE.get(name)
        or _BY_FILE.get("." + name.rpartition(".")[2] if "." in name else "")
        or _BY_FILE.get(name[:1] + name[1:].partition(".")[0])  # Dockerfile.dev, .env.local
        or language_named(_interpreter(first_line))
        or language_named(language_id)
        or PLAIN
    )


def language_named(name: str) -> Language | None:
    return _BY_NAME.get(name.lower())


def _interpreter(first_line: str) -> str:
    shebang = re.match(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-zA-Z-]+)", first_line[:200])
    return shebang[1] if shebang else ""


def read(language: Language, lines: Sequence[str]) -> Structure:
    """Readers are imported on first need: each costs milliseconds."""
    if language.grammar:
        from spellbayes.syntax.source import Source

        return Source(language, lines)
    if language.markup:
        from spellbayes.syntax.markup.document import Document

        return Document(import_module(f"spellbayes.syntax.markup.{language.markup}").MARKUP, lines)
    return PlainText(lines)
