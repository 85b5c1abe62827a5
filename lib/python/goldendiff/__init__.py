"""Read, compare and merge Roblox models and places.

for change in goldendiff.diff("old.rbxl", "new.rbxl"):
    print(change.op, change.path, change.property, change.old, change.new)
"""

from . import _native
from ._diff import Cause, Change, Diff, diff
from ._document import Document, Instance, load
from ._errors import (
    ArgumentError,
    DamagedError,
    Error,
    FileError,
    LimitError,
    NotFoundError,
    UnsupportedError,
)
from ._history import extract, restore
from ._merge import Conflict, Merge, merge
from ._sequences import Edit, diff_sequences
from ._values import EnumItem, Font, Numbers, Opaque

__version__: str = _native.version().decode()

__all__ = [
    "ArgumentError",
    "Cause",
    "Change",
    "Conflict",
    "DamagedError",
    "Diff",
    "Document",
    "Edit",
    "EnumItem",
    "Error",
    "FileError",
    "Font",
    "Instance",
    "LimitError",
    "Merge",
    "NotFoundError",
    "Numbers",
    "Opaque",
    "UnsupportedError",
    "diff",
    "diff_sequences",
    "extract",
    "load",
    "merge",
    "restore",
]
