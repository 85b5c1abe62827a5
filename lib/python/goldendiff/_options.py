"""Keyword options, which are the command's flags with underscores."""

import os
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Literal, TypeAlias, TypedDict, cast

from . import _native
from ._errors import ArgumentError

Path: TypeAlias = str | os.PathLike[str]


class CallOptions(TypedDict, total=False):
    threads: int


class ReadOptions(CallOptions, total=False):
    config: Path
    max_bytes: int | str
    max_instances: int
    max_depth: int


class ViewOptions(ReadOptions, total=False):
    raw: bool
    ordered: bool
    ignore: str | Collection[str]
    only: str | Collection[str]
    tolerance: float


class MergeOptions(ReadOptions, total=False):
    ours: str | Collection[str]
    theirs: str | Collection[str]
    either_side: str | Collection[str]
    tolerance: float


class WriteOptions(CallOptions, total=False):
    encoding: Literal["auto", "binary", "xml"]
    compression: Literal["lz4", "zstd", "none"]


class ReportOptions(CallOptions, total=False):
    color: bool
    verbose: bool
    hunks: bool
    context: int


def check(options: Mapping[str, object], allowed: type[object]) -> None:
    """The library takes any of its options in any call, and ignores those that do not apply."""
    for name in options:
        if name not in allowed.__annotations__:
            keywords = ", ".join(sorted(allowed.__annotations__))
            raise ArgumentError(f"{name}: this call has no such option. It takes {keywords}.")


def to_handle(options: Mapping[str, object]) -> _native.Handle:
    handle = _native.options_new(None)
    # First, so that keywords override the file.
    if (config := options.get("config")) is not None:
        _native.options_read_config(handle, *_native.sized(os.fsencode(cast(Path, config))))
    for name, value in options.items():
        if name == "config" or value is None:
            continue
        items = [value] if isinstance(value, str | Real) else value
        # An iterator would be used up by the first file, and its text would pass for a pattern.
        if isinstance(items, bytes) or not isinstance(items, Collection):
            raise TypeError(f"{name}: expected a value or a list, not {type(value).__name__}")
        for item in items:
            text = str(item).lower() if isinstance(item, bool) else str(item)
            _native.options_set(
                handle, *_native.sized(name.replace("_", "-")), *_native.sized(text)
            )
    return handle
