"""Where a long Python file can be cut: before a function or class that follows a blank line."""

import re

from spellbayes.syntax.pieces import Cutting

CUTTING = Cutting(re.compile(r"\n\n(?=(?:    )?(?:def |class |async def |@))"), "class Enclosure:")
