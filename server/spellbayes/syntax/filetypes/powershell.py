"""PowerShell escapes with a backtick, which would glue the `n` of a line end to the next word."""

import re


def without_escapes(text: str) -> str:
    return (
        re.sub(r'"[^"\n]*+"', lambda string: re.sub(r"`[nrt]", "  ", string[0]), text)
        if "`" in text
        else text
    )
