"""A cache for functions that a batch calls half a million times, which is too often for `lru_cache`."""

from collections.abc import Callable
from math import inf
from typing import ClassVar, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def memoized(function: Callable[[_Key], _Value], most: int) -> Callable[[_Key], _Value]:
    """It forgets all its answers once it holds `most`."""
    return _Memo(function, most).__getitem__


def limit_memos(most: int) -> None:
    """For a process that runs for days and reads little at a time: none of them holds more than this."""
    _Memo.ceiling = most


class _Memo(dict[_Key, _Value]):
    ceiling: ClassVar[float] = inf

    def __init__(self, function: Callable[[_Key], _Value], most: int) -> None:
        self._function = function
        self._most = most

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._most or len(self) >= self.ceiling:
            self.clear()
        value = self[key] = self._function(key)
        return value
