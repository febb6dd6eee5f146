"""What the scope queries in `scopes/` cannot say of their languages."""

from spellbayes.syntax.filetypes.preprocessor import may_hide
from spellbayes.syntax.scopes.marks import Scoping

PYTHON = Scoping(
    "False None True and as assert async await break class continue def del elif else except finally for from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield",
    {"echo": "{old}={{{new}!r", "formatted": "{old}={{{new}"},
    reads_frames=r"\b(?:f_locals|getargvalues|getclosurevars|co_(?:varnames|freevars|cellvars))\b",
)
ECMASCRIPT = Scoping(
    "arguments async await break case catch class const continue debugger default delete do else enum eval export "
    "extends false finally for function if implements import in instanceof interface let new null of package "
    "private protected public return static super switch this throw true try typeof undefined var void while with "
    "yield React Fragment",  # JSX uses the last two without naming them.
    {"property": "{old}: {new}"},
)
_C_WORDS = (
    "alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern "
    "false float for goto if inline int long nullptr register restrict return short signed sizeof static "
    "static_assert struct switch thread_local true typedef typeof union unsigned void volatile while "
)
C = Scoping(_C_WORDS, may_hide=may_hide)
CPP = Scoping(
    _C_WORDS
    + "catch class co_await co_return co_yield concept const_cast consteval constinit decltype delete "
    "dynamic_cast explicit export friend mutable namespace new noexcept operator private protected public "
    "reinterpret_cast requires static_cast template this throw try typeid typename using virtual wchar_t",
    may_hide=may_hide,
)
GO = Scoping(
    "break case chan const continue default defer else fallthrough false for func go goto if import interface iota "
    "map nil package range return select struct switch true type var"
)
RUST = Scoping(
    "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for "
    "gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait "
    "true try type typeof unsafe unsized use virtual where while yield",
    {"field": "{old}: {before}{new}"},
)
JAVA = Scoping(
    "abstract assert boolean break byte case catch char class const continue default do double else enum extends "
    "false final finally float for goto if implements import instanceof int interface long native new null package "
    "private protected public return short static strictfp super switch synchronized this throw throws transient "
    "true try void volatile while yield"
)
CSHARP = Scoping(
    "abstract as await base bool break byte case catch char checked class const continue decimal default delegate "
    "do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int "
    "interface internal is lock long namespace new null object operator out override params private protected "
    "public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true "
    "try typeof uint ulong unchecked unsafe ushort using virtual void volatile while",
    {"member": "{old} = {new}"},
    # The variables of an accessor and of a program, and the words of a query or a pattern.
    contextual="value field args ascending by descending equals from group into join let on orderby select where "
    "and not or when with",
)
RUBY = Scoping(
    "alias and begin break case class def defined do else elsif end ensure false for if in it module next nil not "
    "or redo rescue retry return self super then true undef unless until when while yield",
    {"key": "{old}: {new}"},
    reads_frames=r"\.binding\b|\bbinding_of_caller\b",
)
PHP = Scoping("this GLOBALS http_response_header _COOKIE _ENV _FILES _GET _POST _REQUEST _SERVER _SESSION")
LUA = Scoping(
    "_ENV and break do else elseif end false for function global goto if in local nil not or repeat return then "
    "true until while",
    reads_frames=r"\b[gs]et(?:local|upvalue)\b",
    contextual="self arg",
)
