"""The rows of prose, markup, and files that hold other types."""

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lexical import Lexis
from spellbayes.text.spans import Role

_ANGLE = Lexis((), (("<!--", "-->"),), quotes="")
_HTML = _ANGLE._replace(unquoted=((r"(?:(?<=>)|(?m:^))([^<>\n]++)(?!>)", Role.PROSE),))
_RST = Lexis(("..",), quotes="")

PLAIN = FileType("plain", is_prose=True)

# fmt: off
DOCUMENTS = (
    PLAIN,
    FileType("markdown", ".md .markdown .mdown .mkd .qmd .rmd", "quarto pandoc", _ANGLE,
             markup="markdown:MARKUP", is_prose=True),
    FileType("mdx", ".mdx", "", Lexis((), (("{/*", "*/}"),), quotes=""), markup="markdown:MARKUP", is_prose=True),
    FileType("restructuredtext", ".rst .rest", "", _RST, markup="rst:MARKUP", is_prose=True,
             comment_needs_gap=True, has_fixed_widths=True),
    FileType("text", ".txt", "", _RST, markup="rst:MARKUP", is_prose=True, has_fixed_widths=True,
             has_inert_comments=False, may_list_names=True),
    FileType("latex", ".tex .ltx", "plaintex", Lexis(("%",), quotes=""), markup="latex:MARKUP", is_prose=True),
    FileType("roff", ".1 .2 .3 .4 .5 .6 .7 .8 .9 .man .roff", "groff nroff", Lexis(('.\\"',), quotes=""),
             markup="roff:MARKUP", is_prose=True),
    FileType("commit", "commit_editmsg merge_msg squash_msg tag_editmsg notes_editmsg .jjdescription",
             "gitcommit git-commit scminput", Lexis(("#",)), markup="commit:MARKUP", is_prose=True,
             has_inert_comments=False),
    FileType("html", ".html .htm .xhtml", "htmldjango django-html", _HTML, regions="web:regions",
             grammar="tree_sitter_html", is_prose=True, apostrophe="&#39;"),
)
# fmt: on
