"""Keyword options, which are the command's flags with underscores."""

import os
from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias, TypedDict

from . import _native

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


class WriteOptions(CallOptions, total=False):
    encoding: Literal["auto", "binary", "xml"]
    compression: Literal["lz4", "zstd", "none"]


class ReportOptions(CallOptions, total=False):
    color: bool
    verbose: bool
    context: int


def to_handle(options: Mapping[str, object]) -> _native.Handle:
    handle = _native.options_new(None)
    # First, so that keywords override the file.
    if isinstance(config := options.get("config"), str | os.PathLike):
        _native.options_read_config(handle, *_native.sized(os.fsencode(config)))
    for name, value in options.items():
        if name == "config" or value is None:
            continue
        items = value if isinstance(value, Collection) and not isinstance(value, str) else [value]
        for item in items:
            text = str(item).lower() if isinstance(item, bool) else str(item)
            _native.options_set(
                handle, *_native.sized(name.replace("_", "-")), *_native.sized(text)
            )
    return handle
