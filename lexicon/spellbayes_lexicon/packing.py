"""Packs Python values into the arrays and files that `tables` reads."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from spellbayes_lexicon.tables import ALIGNMENT, STEPS_PER_NAT, Arrays


def integers(values: ArrayLike) -> memoryview:
    """Natural numbers, in the narrowest type that holds them."""
    array = np.asarray(values, np.uint32)
    return array.astype(np.min_scalar_type(array.max(initial=0))).data


def costs(probabilities: ArrayLike) -> memoryview:
    """Probabilities as negative logarithms of one byte each."""
    steps = -STEPS_PER_NAT * np.log(np.maximum(probabilities, 1e-30))
    return integers(steps.round().clip(0, 255).ravel())


def hash_table(name: str, entries: Iterable[tuple[str, int]]) -> Arrays:
    packed = np.fromiter((crc32(key.encode()) << 32 | value for key, value in entries), np.uint64)
    packed.sort()
    return {
        f"{name}.buckets": integers(np.searchsorted(packed >> 48, np.arange(2**16 + 1, dtype=np.uint64))),
        f"{name}.checks": integers(packed >> 32 & 0xFFFF),
        f"{name}.values": integers(packed & 0xFFFFFFFF),
    }


def strings(name: str, items: Sequence[str]) -> Arrays:
    lines = [f"{item}\n".encode() for item in items]
    return {
        f"{name}.text": memoryview(b"".join(lines)),
        f"{name}.starts": integers(np.cumsum([0, *map(len, lines)])),
    }


def serialise(arrays: Arrays) -> bytes:
    fields = (f"{name}:{array.format}:{array.nbytes}" for name, array in arrays.items())
    content = bytearray(" ".join(fields).encode() + b"\n")
    for array in arrays.values():
        content += bytes(-len(content) % ALIGNMENT) + array.tobytes()
    return bytes(content)


def replace_file(path: Path, content: bytes) -> None:
    """Writes atomically, since running programs may have the old file mapped."""
    if not path.exists() or path.read_bytes() != content:
        staged = path.with_name(f"{path.name}.{os.getpid()}.tmp")
        staged.write_bytes(content)
        staged.replace(path)
