"""Read-only tables that are used straight from a memory-mapped file, with nothing to parse.

An index file is one line of `name:format:size` fields, then those arrays, each aligned to 8 bytes and
little-endian. `packing` writes what this module reads.
"""

import mmap
import os
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from zlib import crc32

Arrays = Mapping[str, memoryview]

DATA = os.path.join(os.path.dirname(__file__), "data")
ALIGNMENT = 8
STEPS_PER_NAT = 10  # logarithms are stored in one byte, in tenths


def map_arrays(name: str) -> Arrays:
    """The arrays of a shipped index file."""
    with open(os.path.join(DATA, name), "rb") as file:
        header = file.readline()
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    arrays = {}
    end = len(header)
    for field in header.decode().split():
        key, item_format, size = field.split(":")
        start = end + -end % ALIGNMENT
        end = start + int(size)
        arrays[key] = content[start:end].cast(item_format)  # type: ignore[call-overload]
    return arrays


class HashTable:
    """Maps strings to integers, keeping only the CRC-32 of each string.

    Entries are sorted by checksum. Its high half picks a bucket, and its low half is searched for there.
    A string that is not in a table of n entries is mistaken for one that is with probability n / 2³².
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._buckets = arrays[f"{name}.buckets"]
        self._checks = arrays[f"{name}.checks"]
        self._values = arrays[f"{name}.values"]

    def get(self, key: str) -> int:
        """The key's first value, or 0."""
        checksum = crc32(key.encode("utf-8", "replace"))
        bucket, check = checksum >> 16, checksum & 0xFFFF
        end = self._buckets[bucket + 1]
        at = bisect_left(self._checks, check, self._buckets[bucket], end)
        return self._values[at] if at < end and self._checks[at] == check else 0

    def get_all(self, key: str) -> Sequence[int]:
        checksum = crc32(key.encode("utf-8", "replace"))
        bucket, check = checksum >> 16, checksum & 0xFFFF
        end = self._buckets[bucket + 1]
        at = bisect_left(self._checks, check, self._buckets[bucket], end)
        if at == end or self._checks[at] != check:
            return ()
        return self._values[at : bisect_right(self._checks, check, at, end)]


class Strings:
    """A list of strings, stored as lines of UTF-8."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._text = arrays[f"{name}.text"].tobytes()  # A slice of a view takes twice as long to decode.
        self._starts = arrays[f"{name}.starts"]

    def at(self, number: int) -> str:
        return self._text[self._starts[number] : self._starts[number + 1] - 1].decode()

    def between(self, first: int, end: int) -> list[str]:
        return self._text[self._starts[first] : self._starts[end] - 1].decode().split("\n")
