"""XML: comments, text and labels. Fragments and malformed files are read as far as they can be."""

import re
from collections.abc import Iterator

from spellbayes.syntax.lexical import Piece
from spellbayes.syntax.regions import only
from spellbayes.text.phrases import is_phrase, is_sentence
from spellbayes.text.spans import MentionKind, Role

# Elements of DocBook, DITA, XHTML, resx and Qt's catalogues that hold code, names or translations.
_INLINE_CODE = """code|codeph|literal|command|cmdname|function|filename|filepath|option|varname|parameter|replaceable
    |type|classname|methodname|structname|structfield|constant|envar|symbol|token|property|kbd|tt|samp|var|apiname"""
_NOT_PROSE = rf"""{_INLINE_CODE}|programlisting|screen|synopsis|(?:cmd|func|class)synopsis|literallayout|codeblock|pre
    |userinput|computeroutput|prompt|systemitem|application|productname|acronym|refentrytitle|refname|indexterm|email|uri
    |package|errorcode|errorname|returnvalue|sgmltag|tag|keycap|database|math|script|style|metadata|resheader|translation
    |authors?|personname|firstname|surname|developers|contributors|owners"""
_TOKEN = re.compile(
    rf"""(?P<text>[^<]++) | <!--(?P<comment>(?s:.*?))(?:-->|\Z) | <!\[CDATA\[(?P<data>(?s:.*?))(?:\]\]>|\Z)
      | <(?P<element>{_NOT_PROSE})(?:\s[^<>]*+)?(?<!/)>(?P<code>(?:[^<]++|<(?!/?(?P=element)[\s>]))*+)</(?P=element)>
      | <(?:[\w-]++:)?(?P<tag>[\w.-]++)(?P<attributes>(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>? | <[^<>]*+>?""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""(?i)(?:title|alt|label|text|content|header|tip|description|placeholder|summary|caption|message|hint|watermark)
    \s*+=\s*+(?:"(?![{@?$])([^"]*+)"|'(?![{@?$])([^']*+)')""",
    re.VERBOSE,
)
_IS_INLINE_CODE = re.compile(_INLINE_CODE, re.VERBOSE).fullmatch
# In these, even one small word is prose. Elsewhere it is likelier a value.
_WORDED = {
    "para",
    "simpara",
    "p",
    "title",
    "emphasis",
    "em",
    "b",
    "i",
    "quote",
    "text",
    "tspan",
    "guilabel",
    "li",
}
_DRAWN = re.compile(
    r"<(?:!--(?!\s*+(?:Generat|Creat))(?:[^-]|-(?!->))*+|(text|title|desc|flowPara)\b(?:[^<]++|<(?!/?\1\b))*+)"
)
_PROLOG = re.compile(
    r"(?s)(?:<\?xml[^>]*+>)?(?:(?:\s|<!--.*?-->|<\?[^>]*+>)*+<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>)?"
)
_TEMPLATED = re.compile(r"\{[{%]|<[%#]|<\?php")


def tokenize(text: str) -> Iterator[Piece]:
    tag = ""
    for token in _TOKEN.finditer(text):
        group = token.lastgroup
        if group == "text":
            if not (own := token[0]).isspace() and (tag in _WORDED or not tag or is_phrase(own)):
                yield *token.span(), Role.PROSE
            continue
        tag = token["tag"] or ""
        if group == "attributes":
            start, end = token.span(group)
            for label in _LABEL.finditer(text, start, end) if "=" in token[group] else ():
                if is_phrase(label[label.lastindex or 0]):
                    yield start, label.start(), None
                    yield *label.span(label.lastindex or 0), Role.PROSE
                    start = label.end()
            yield start, end, None
        elif group == "comment":
            yield *token.span(group), Role.COMMENT
        elif group == "data" and is_sentence(token[group]) and not re.search(r"[{};=<]", token[group]):
            yield *token.span(group), Role.STRING
        elif group == "code" and _IS_INLINE_CODE(token["element"]) and not re.search(r"[<\n]", token[group]):
            yield *token.span(group), MentionKind.CODE_SPAN
        else:
            yield *token.span(), None


def drawn_text(text: str) -> str:
    """What is left of a picture without its shapes and data."""
    kept = only(text, (own.span() for own in _DRAWN.finditer(text)))
    return re.sub(r"<(?!!--)[^<>\n]*+>?", lambda tag: " " * len(tag[0]), kept)


def escape(before: str, text: str) -> str:
    if before.endswith("'"):
        return text.replace("'", "&apos;")
    is_android_string = re.search(r"<(?:string name=|item\b)", before)
    return text.replace("'", "\\'") if is_android_string else text


def fault(text: str) -> str:
    """A fragment, an entity that is declared elsewhere and a template are all in order."""
    from xml.parsers import expat

    if not text.strip() or _TEMPLATED.search(text):
        return ""
    # Within one root, a fragment is a document. No entity is ever expanded.
    prolog = _PROLOG.match(text)
    assert prolog
    opened = "<_>" + "\n" * prolog[0].count("\n") + text[prolog.end() :]
    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)
    try:
        parser.Parse(opened + "</_>", True)
    except expat.ExpatError as error:
        is_cut_off = error.code == expat.errors.codes[expat.errors.XML_ERROR_TAG_MISMATCH] and (
            parser.ErrorByteIndex >= len(opened.encode())
        )
        cause = "an element is not closed" if is_cut_off else expat.ErrorString(error.code)
        return f"not valid XML: {cause}, at line {error.lineno}"
    return ""
