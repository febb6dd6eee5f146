"""Rewrites JavaScript and Rust regular expressions for the `regex` package.

The three mostly agree. A pattern is cut into escapes and single characters, and those that would mean
something else are replaced. `$` always allows for a carriage return, so that line ends change nothing.
"""

import re

_LINE_END = r"(?=\r?$)"
_JAVASCRIPT_TOKEN = r"(?s)\\(?:u\{\w+\}|[pP]\{[\w=]+\}|k<\w+>|c[A-Za-z]|.)|\{\d+(?:,\d*)?\}|\[\^?\]|."
# JavaScript's classes of characters are ASCII.
_JAVASCRIPT_OUTSIDE_CLASS = {rf"\{letter}": rf"(?a:\{letter})" for letter in "wWdDbB"} | {
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    "{": r"\{",  # Or `{e}` would ask for a fuzzy match.
    "$": _LINE_END,
}
_JAVASCRIPT_IN_CLASS = {r"\w": "A-Za-z0-9_", r"\d": "0-9", "[": r"\[", "[]": r"\[]", "[^]": r"\[^]"}
_RUST_TOKEN = r"(?s)\\(?:[xuU]\{\w+\}|b\{(?:start|end)\}|.)|\(\?[-a-zA-Z]+[:)]|\[\^?\]?|."
_RUST_OUTSIDE_CLASS = {
    r"\z": r"\Z",
    r"\<": r"\m",
    r"\>": r"\M",
    r"\b{start}": r"\m",
    r"\b{end}": r"\M",
    "$": _LINE_END,
}


def from_javascript(pattern: str) -> str:
    """Takes `/body/flags`, or a bare body, to which cspell gives the flags `im`."""
    delimited = re.fullmatch(r"(?s)/(.*)/([dgimsuvxy]*)", pattern.strip())
    body, flags = delimited.groups() if delimited else (pattern.strip(), "im")
    inline = "".join(flag for flag in "imsx" if flag in flags)
    parts = [f"(?{inline})"] if inline else []
    in_class = False
    for token in re.findall(_JAVASCRIPT_TOKEN, body):
        special = _JAVASCRIPT_IN_CLASS if in_class else _JAVASCRIPT_OUTSIDE_CLASS
        parts.append(special.get(token) or _javascript_escape(token))
        in_class = token not in ("]", "[]", "[^]") if in_class else token == "["
    return "".join(parts)


def from_rust(pattern: str) -> str:
    # Version 1 has Rust's nested classes, set operations and flags that last to the end of their group.
    parts = ["(?V1)"]
    depth = 0
    for token in re.findall(_RUST_TOKEN, pattern):
        if token.startswith("(?") and not depth:
            parts.append(_rust_flags(token))
        elif token[0] == "\\" and token[1:3] in ("x{", "u{", "U{"):
            parts.append(_code_point(token))
        else:
            parts.append(token if depth else _RUST_OUTSIDE_CLASS.get(token, token))
            depth = max(0, depth + (token[0] == "[") - (token == "]"))
    return "".join(parts)


def _javascript_escape(token: str) -> str:
    if token[0] != "\\" or len(token) == 1:
        return token
    letter = token[1]
    if len(token) == 2:  # An escape that JavaScript does not know is the letter itself.
        return letter if letter.isalpha() and letter not in "bBdDsSwWfnrtvux" else token
    if letter == "u":
        return _code_point(token)
    if letter == "c":
        return rf"\x{ord(token[2]) % 32:02x}"
    return r"\g" + token[2:] if letter == "k" else token


def _code_point(token: str) -> str:
    return rf"\U{int(token[3:-1], 16):08x}"


def _rust_flags(token: str) -> str:
    if "U" in token:
        raise ValueError("greed cannot be swapped")
    flags = token[2:-1].replace("R", "").replace("u", "").removesuffix("-")
    return f"(?{flags}{token[-1]}" if flags or token[-1] == ":" else ""
