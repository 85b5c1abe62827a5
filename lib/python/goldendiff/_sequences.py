"""Myers' algorithm alone."""

import struct
from array import array
from collections.abc import Hashable, Iterable
from functools import partial
from typing import NamedTuple

from . import _interrupt, _native


class Edit(NamedTuple):
    """`old[old_begin:old_end]` becomes `new[new_begin:new_end]`."""

    old_begin: int
    old_end: int
    new_begin: int
    new_end: int


def diff_sequences(old: Iterable[Hashable], new: Iterable[Hashable]) -> list[Edit]:
    """The edits, in order, that remove and add the fewest elements."""
    tokens: dict[Hashable, int] = {}
    old_tokens, new_tokens = (
        array("I", (tokens.setdefault(element, len(tokens)) for element in side))
        for side in (old, new)
    )
    call = partial(
        _native.myers_tokens,
        old_tokens.tobytes(),
        len(old_tokens),
        new_tokens.tobytes(),
        len(new_tokens),
    )
    bounds = _interrupt.run(call, {}, len(old_tokens) + len(new_tokens))
    return list(map(Edit._make, struct.iter_unpack("4N", bounds)))
