"""The rows of prose, markup, data, and files that hold other types."""

from spellbayes.syntax.filetype import FileType, StringsChecked
from spellbayes.syntax.lexical import Lexis
from spellbayes.text.spans import Role

_ANGLE = Lexis((), (("<!--", "-->"),), quotes="")
_HTML = _ANGLE._replace(unquoted=((r"(?:(?<=>)|(?m:^))([^<>\n]++)(?!>)", Role.PROSE),))
_RST = Lexis(("..",), quotes="")
_HASH = Lexis(("#",), quotes="")
_SLASHES = Lexis(("//",), quotes="")
_PERCENT = Lexis(("%",), quotes="")
# A letter that is marked as a menu's key cuts its word in two.
_MNEMONIC = r"(?<![A-Za-z])[A-Za-z]++(?:&(?:amp;)?+(?!\w++;)|_)[a-z]++"
_CELLS = Lexis(quotes="", unquoted=((r'([^\t\n,;"|]++)', Role.STRING),))
# A test of cram: prose at the margin, then indented commands and their output.
_TRANSCRIPT = (
    (r"(?m:^)(?!#(?:if|require|testcases|e[ln]))(\S.*)", Role.PROSE),
    (r"(?m:^)  [$>] (?:.*? )?# (.*)", Role.COMMENT),
    (r"""(?m:^)  [$>] [^"'\n]*+["']([^"'\n]++)""", Role.STRING),
)
_OUTLINE = r"""(?m:^)[ \t]*+(?:[|']|(?!(?:if|else|each|for|case|when|mixin|include|extends|block|doctype)\b)
    [%.#a-z][\w.#-]*+(?:\([^()\n]*+\)|\{[^{}\n]*+\})*+)[ ](?![\w-]*+=)(.*)""".replace("\n    ", "")

PLAIN = FileType("plain", is_prose=True)
HTML = FileType("html", ".html .htm .xhtml", "htmldjango django-html", _HTML, regions="web:page_regions",
                grammar="tree_sitter_html", is_prose=True, apostrophe="&#39;")  # fmt: skip
MIXED = FileType("mixed", lexis=_HASH._replace(unquoted=((r"(?m:^)[ \t]*+([^#\s].*)", Role.STRING),)),
                 strings=StringsChecked.SENTENCES, apostrophe="", has_inert_comments=False,
                 is_guessed=True)  # fmt: skip
"""Text of an unknown syntax, such as a template's: its comments and its sentences are checked."""
REMARK = FileType("remark", markup="templates:REMARK")
"""What a template's comment holds."""

_TEMPLATE = FileType("", regions="templates:regions", is_prose=True, embeds="expression", is_template=True)
_XML = FileType("xml", lexis=_ANGLE, tokenizer="xml:tokenize", fault="xml:fault", escape="xml:escape",
                skips=_MNEMONIC, is_prose=True)  # fmt: skip

# fmt: off
DOCUMENTS = (
    PLAIN, HTML,
    FileType("markdown", ".md .markdown .mdown .mkd .qmd .rmd .mdc .livemd", "quarto pandoc", _ANGLE,
             markup="markdown:MARKUP", is_prose=True),
    FileType("mdx", ".mdx", "", Lexis((), (("{/*", "*/}"),), quotes=""), markup="markdown:MARKUP", is_prose=True),
    FileType("restructuredtext", ".rst .rest", "", _RST, markup="rst:MARKUP", is_prose=True, comment_needs_gap=True,
             has_fixed_widths=True),
    FileType("text", ".txt", "", _RST, markup="rst:MARKUP", is_prose=True, has_inert_comments=False,
             has_fixed_widths=True, may_list_names=True),
    FileType("asciidoc", ".adoc .asciidoc", "", _SLASHES, markup="asciidoc:MARKUP", is_prose=True,
             blank="asciidoc:without_footnote_marks", signs=((".asc", r"\A(?!-----BEGIN)"),)),
    FileType("org", ".org", "", _HASH, markup="org:MARKUP", is_prose=True),
    FileType("pod", ".pod", "", markup="perl:POD", is_prose=True),
    FileType("typst", ".typ", "", _SLASHES, tokenizer="typst:tokenize", strings=StringsChecked.SENTENCES, is_prose=True,
             defines=r"\blet[ ]++([\w-]++)"),
    FileType("latex", ".tex .ltx .rnw .rd", "plaintex", _PERCENT, markup="latex:MARKUP", is_prose=True),
    FileType("bibtex", ".bib", "", _PERCENT, tokenizer="bibtex:tokenize", escape="bibtex:escape"),
    FileType("roff", ".1 .2 .3 .4 .5 .6 .7 .8 .9 .man .roff .ms", "groff nroff", Lexis(('.\\"',), quotes=""),
             markup="roff:MARKUP", is_prose=True),
    FileType("commit", "commit_editmsg merge_msg squash_msg tag_editmsg notes_editmsg .jjdescription",
             "gitcommit git-commit scminput", _HASH, markup="commit:MARKUP", is_prose=True, has_inert_comments=False),
    FileType("cram", "", "", Lexis(quotes="", unquoted=_TRANSCRIPT), signs=((".t", r"(?m)^  \$ "),), is_prose=True,
             has_inert_comments=False, strings=StringsChecked.SENTENCES, apostrophe=""),
    FileType("gherkin", ".feature", "cucumber", _HASH._replace(unquoted=((r"(?m:^)[ \t]*+([^#\s|@].*)", Role.PROSE),)),
             is_prose=True, skips=r'"[^"\n]*+" | <\w++>',
             text_is_key=True),

    FileType("vue", ".vue", "", _ANGLE, regions="web:page_regions", is_prose=True),
    FileType("svelte", ".svelte", "", _ANGLE, regions="web:component_regions", embeds="expression", is_prose=True),
    FileType("astro", ".astro", "", _ANGLE, regions="web:component_regions", embeds="tsx", is_prose=True),
    _TEMPLATE._replace(name="jinja", files=".j2 .jinja .jinja2 .njk .twig .tera", aliases="nunjucks jinja-html",
                       inert_comment=("{#-", "#}")),
    _TEMPLATE._replace(name="liquid", files=".liquid", inert_comment=("{%- comment %}", "{% endcomment %}")),
    _TEMPLATE._replace(name="handlebars", files=".hbs .handlebars .mustache", inert_comment=("{{!", "}}")),
    _TEMPLATE._replace(name="template", files=".tmpl .tpl .gotmpl .gohtml .tftpl", has_inert_comments=False),
    _TEMPLATE._replace(name="erb", files=".erb .rhtml", aliases="eruby", embeds="ruby", inert_comment=("<%#", "%>")),
    _TEMPLATE._replace(name="ejs", files=".ejs", embeds="javascript", inert_comment=("<%#", "%>")),
    _TEMPLATE._replace(name="eex", files=".eex .heex .leex", inert_comment=("<%!--", "--%>")),
    _TEMPLATE._replace(name="jsp", files=".jsp .aspx .ascx", inert_comment=("<%--", "--%>")),
    _TEMPLATE._replace(name="razor", files=".cshtml .razor", aliases="aspnetcorerazor",
                       regions="templates:razor_regions", embeds="csharp", inert_comment=("@*", "*@")),
    FileType("outline", ".pug .jade .haml .slim", "", Lexis(("//-", "//", "-#"), quotes="",
             unquoted=((_OUTLINE, Role.STRING),)), strings=StringsChecked.PHRASES, has_inert_comments=False,
             skips=r"[\#!]\{[^{}]*+\}"),
    FileType("expression", "", "", Lexis(), strings=StringsChecked.PHRASES, apostrophe="",
             defines=r"^\W*+(?:set|macro|assign|capture|snippet|const)[ ]++(\w++)", skips=r"\bclass\W++[^\"']*+"),
    FileType("notebook", ".ipynb", "", regions="notebook:regions", blank="notebook:sources", fault="notebook:fault",
             is_prose=True),
    FileType("diff", ".diff .patch .rej", "", regions="diff:regions", blank="diff:additions", is_prose=True,
             is_copy=True, signs=((".txt", r"\A(?:From [0-9a-f]{40} |diff --git |--- .*\n\+\+\+ .*\n@@ )"),)),

    _XML._replace(files=".xml .xsd .xsl .xslt .xaml .axaml .resx .resw .ui .glade .storyboard .xib .csproj "
                  ".vbproj .fsproj .vcxproj .props .targets .nuspec .wxs .wsdl .dita .ditamap .dbk .docbook .rss .atom "
                  ".qrc .fxml .iml .xcscheme .xcworkspacedata .entitlements .stringsdict .pom .rng .opml .manifest",
                  signs=((".ts .config .in .plist", r"\A<(?:\?xml|plist|!DOCTYPE)"),)),
    _XML._replace(name="sgml", files=".sgml .dtd .ent", fault=""),
    _XML._replace(name="svg", files=".svg", blank="xml:drawn_text"),
    FileType("gettext", ".po .pot", "", _HASH, tokenizer="gettext:tokenize", blank="gettext:source_strings",
             is_copy=True, skips=rf"{_MNEMONIC} | </?\w++(?:[ ][\w-]++=[^<>]*+)?/?>",
             text_is_key=True),

    FileType("list", ".gitignore .gitattributes .gitmodules .dockerignore .npmignore .eslintignore .prettierignore "
             ".helmignore .hgignore .ignore .git-blame-ignore-revs .tool-versions .nvmrc .browserslistrc codeowners "
             "robots.txt manifest.in git-rebase-todo", "gitrebase git-rebase gitignore", _HASH,
             skips=r"^\#\S*+$", may_list_names=True),
    FileType("requirements", "", "pip-requirements", _HASH, skips=r"\#[ ]++via[ ].* | ^\s*+\#[ ]++\S++(?:[ ]\(.*)?$",
             paths=r"(?:^|/)(?:(?:[^/]*[-_.])?(?:requirements|constraints)(?:[-_.][^/]*)?|requirements/[^/]*)\.(?:txt|in)$",
             signs=((".txt", r"\A(?:(?:#.*|-[re] .*)?\n)*+(?:[\w.\[\]-]++ ?[=>~]= ?\d.*(?:\n|\Z)){2}"),)),
    FileType("table", ".csv .tsv .psv", "", _CELLS, strings=StringsChecked.SENTENCES, apostrophe=""),
    MIXED._replace(name="log", files=".log .out .err .golden .expected .dat .srt .vtt"),
    FileType("credits", "thanks thanks.txt credits credits.txt maintainers maintainers.txt acknowledgments acks", "",
             _HASH._replace(unquoted=((r"(?m:^)(?=.*(?:[ ][a-z]++,?){4})([^#\n].*)", Role.PROSE),)), is_prose=True,
             has_inert_comments=False),
)
# fmt: on
