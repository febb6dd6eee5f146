"""A text's notes, kept in the form in which they are judged, so that a key does not gather them again."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

NotesByLine = Mapping[int, Mapping[str, Sequence[Any]]]
_NUMBER = itemgetter(0)


class Notes:
    """Each detector's notes in the order of the text, each with the number of its line."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[tuple[int, Any]]] = defaultdict(list)

    def copy(self) -> dict[str, list[tuple[int, Any]]]:
        return {name: own.copy() for name, own in self._by_name.items() if own}

    def numbers(self) -> list[int]:
        """Of the lines that have a note."""
        return sorted(set().union(*(map(_NUMBER, own) for own in self._by_name.values())))

    def remove_lines(self, start: int, end: int, inserted: int) -> None:
        """Drops the notes of these lines, and renumbers the later ones for the lines that took their place."""
        shift = inserted - (end - start)
        for own in self._by_name.values():
            first, last = bisect_left(own, start, key=_NUMBER), bisect_left(own, end, key=_NUMBER)
            del own[first:last]
            if shift:
                own[first:] = [(number + shift, note) for number, note in own[first:]]

    def put(self, start: int, end: int, found: NotesByLine) -> None:
        """`found` takes the place of these lines' notes."""
        for name in sorted(self._by_name.keys() | {name for notes in found.values() for name in notes}):
            own = self._by_name[name]
            own[bisect_left(own, start, key=_NUMBER) : bisect_left(own, end, key=_NUMBER)] = [
                (number, note) for number in sorted(found) for note in found[number].get(name, ())
            ]
