"""The pairs of words that spelling and sound alone do not account for."""

from collections.abc import Iterator
from itertools import permutations

from lexicon.build.sources import CODESPELL

SMALL_WORDS = "a an the to of in on for by with at as from is are be it that and you will this has have"
"""Those that are left out, or left over from an edit."""

_FORMS_OF_ONE_WORD = """is are; is be; are be; was were; be been being; has have had having; do does did done;
don't doesn't; isn't aren't; wasn't weren't; hasn't haven't; this these; that those; it its; they them their;
you your; who whose"""

# Each of a group is often written for the others.
_CONFUSED = """then than; its it's; your you're; their there they're; whose who's; to too two; lets let's;
affect effect; affects effects; affected effected; affecting effecting; accept except; accepts excepts expects;
expect except; expected excepted; of or; of off; of if; if is; is it; is in; in it; if it; in on; on of; on or;
an and; now not no; know now; were where we're; form from; the they; the then; the that; that than; out our;
one on; as is; as a; as at; has as; be by; be we; so to; do to; due do; with which; weather whether;
though through thought; advice advise; choose chose; quite quiet; principal principle; complement compliment;
passed past; peak peek; brake break; right write; whole hole; piece peace; sight site; cite site; role roll;
route root; lead led; precede proceed; preceding proceeding; build built; send sent; extend extent;
intend intent; later latter; every ever; even event; exist exit; exists exits; must much; sure such; thing think;
same some; man many may; my may; here hear; well will; new knew; else less; safe save; life live; proof prove;
believe belief; board broad"""
# Here the first is often written for the second.
_MISTAKEN = """of have; loose lose; looses loses; you your; an can; an any; he the; his this; hat that; hen when;
the this; the these; the to; us is; us use; i is; th the; te the; ot to; si is; fo of; fo for; ti it; ti to;
ni in; nd and; sue use; sued used; tow two; filed field; manger manager; defiantly definitely; hep help;
wold would; ca can; wen when"""

# Both are right, so choosing is a matter of taste. `a` and `an` are left to the rule of sounds.
_TASTE = """a|an; can not|cannot; can't|cannot; who|whom; which|that; til|till|until; among|amongst;
while|whilst; indexes|indices; vertexes|vertices; matrixes|matrices; disc|disk; discs|disks; adapter|adaptor;
adapters|adaptors; insure|ensure; insures|ensures; inquire|enquire; thru|through; learnt|learned; spelt|spelled;
ok|okay; on to|onto; any more|anymore; any time|anytime; first|firstly; descendant|descendent;
descendants|descendents; further|farther; toward|towards; backward|backwards; forward|forwards;
afterward|afterwards; upward|upwards; downward|downwards; onward|onwards; inward|inwards; outward|outwards;
got|gotten; proved|proven; schemas|schemata; datum|data; implementor|implementer; implementors|implementers;
convertor|converter; convertors|converters; busses|buses; inactivate|deactivate; crasher|crash; crashers|crashes;
statics|statistics; iff|if; this's|this; outputted|output; seeked|seek; element wise|elementwise;
automagically|automatically; programme|program; dialogue|dialog"""


def forms_of_one_word() -> Iterator[tuple[str, str]]:
    return (pair for group in _FORMS_OF_ONE_WORD.split(";") for pair in permutations(group.split(), 2))


def often_confused() -> Iterator[tuple[str, str]]:
    """What is written, and what was meant."""
    yield from (pair for group in _CONFUSED.split(";") for pair in permutations(group.split(), 2))
    yield from ((written, fix) for written, fix in map(str.split, _MISTAKEN.split(";")))


def usually_slips() -> Iterator[tuple[str, str]]:
    """Rare words, each with a common one that is more often meant."""
    listed = CODESPELL.unpacked() / "codespell_lib/data/dictionary_rare.txt"
    for line in listed.read_text("utf-8").splitlines():
        written, _, fixes = line.partition("->")
        yield from ((written, fix.strip()) for fix in fixes.split(",") if fix)


def matters_of_taste() -> set[tuple[str, str]]:
    return {pair for group in _TASTE.split(";") for pair in permutations(group.strip().split("|"), 2)}
