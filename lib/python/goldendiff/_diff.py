"""The differences between two documents."""

import builtins
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _interrupt, _native, _options
from ._document import Document, Instance, Source, instance_or_none, to_document, to_python
from ._native import NEW, OLD, sized, to_text
from ._options import ReportOptions, ViewOptions

Operation: TypeAlias = Literal["add", "remove", "move", "rename", "set", "reorder"]
ReportFormat: TypeAlias = Literal["text", "json", "stat", "markdown", "html", "summary"]

_OPERATIONS: tuple[Operation, ...] = ("add", "remove", "move", "rename", "set", "reorder")
_PATH_TYPES = (str, os.PathLike)


class Change:
    """One operation. A subtree that is added, removed or moved is one change."""

    __slots__ = ("_diff", "_index")

    def __init__(self, diff: "Diff", index: int) -> None:
        self._diff = diff
        self._index = index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Change) and (self._diff, self._index) == (
            other._diff,
            other._index,
        )

    def __hash__(self) -> int:
        return hash((self._diff, self._index))

    def __repr__(self) -> str:
        detail = f" {self.property}: {self.old!r} -> {self.new!r}" if self.op == "set" else ""
        return f"<Change {self.op} {self.path}{detail}>"

    # This class has a member called `property`, which hides the built-in one.
    @builtins.property
    def op(self) -> Operation:
        return _OPERATIONS[int(_native.change_operation(self._diff._handle, self._index)) - 1]

    @builtins.property
    def old_instance(self) -> Instance | None:
        """None for an addition."""
        return self._instance(OLD)

    @builtins.property
    def new_instance(self) -> Instance | None:
        """None for a removal."""
        return self._instance(NEW)

    @builtins.property
    def class_name(self) -> str:
        instance = self.new_instance or self.old_instance
        return instance.class_name if instance else ""

    @builtins.property
    def path(self) -> str:
        """The path in the new document, or for a removal in the old one; empty for the file."""
        instance = self.new_instance or self.old_instance
        return instance.path if instance else ""

    @builtins.property
    def old_path(self) -> str | None:
        instance = self.old_instance
        return instance.path if instance else None

    @builtins.property
    def descendants(self) -> int:
        """How many instances come or go with an added or removed one."""
        return int(_native.change_descendant_count(self._diff._handle, self._index))

    @builtins.property
    def property(self) -> str | None:
        """What a set changes: a property, an attribute as "@Name", "Tags" or "ClassName"."""
        if self.op != "set":
            return None
        return to_text(_native.change_property(self._diff._handle, self._index))

    @builtins.property
    def old(self) -> Any:
        """The value before a set. None if there was none, or for another operation."""
        return self._value(OLD)

    @builtins.property
    def new(self) -> Any:
        """The value after a set."""
        return self._value(NEW)

    def _instance(self, side: int) -> Instance | None:
        number = _native.change_instance(self._diff._handle, self._index, side)
        return instance_or_none(self._diff._documents[side], number)

    def _value(self, side: int) -> Any:
        values = _native.change_values(self._diff._handle, self._index)
        value = to_python(_native.values_at(values, side), self._diff._documents[side])
        if self.property == "Tags" and isinstance(value, str | bytes | None):
            joined = to_text(value) if isinstance(value, bytes) else value
            return joined.split("\0") if joined else []
        return value


@dataclass(frozen=True)
class Cause:
    """One thing that the author did, such as dragging a model, with the changes that it led to."""

    kind: str
    text: str
    facts: dict[str, Any]
    changes: list[Change]


class Diff(Sequence[Change]):
    """The changes that turn the old document into the new. It is falsy when they are equal."""

    def __init__(
        self, handle: _native.Handle, input_size: int, documents: Sequence[Document] = ()
    ) -> None:
        self._handle = handle
        self._input_size = input_size
        self._given_documents = documents

    def __len__(self) -> int:
        return int(_native.diff_change_count(self._handle))

    def __iter__(self) -> Iterator[Change]:
        return map(partial(Change, self), range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Change: ...
    @overload
    def __getitem__(self, index: slice) -> list[Change]: ...
    def __getitem__(self, index: int | slice) -> Change | list[Change]:
        indices = range(len(self))
        if isinstance(index, slice):
            return [Change(self, each) for each in indices[index]]
        return Change(self, indices[index])

    def __str__(self) -> str:
        return self.report()

    def __repr__(self) -> str:
        return f"<goldendiff.Diff: {self.report('summary').strip()}>"

    @property
    def old_document(self) -> Document:
        return self._documents[OLD]

    @property
    def new_document(self) -> Document:
        return self._documents[NEW]

    @property
    def hidden(self) -> int:
        """How many differences are noise, ignored, or within the tolerance."""
        return int(_native.diff_hidden_count(self._handle))

    @property
    def warnings(self) -> list[str]:
        """What may make the result other than was meant, such as an `only` that matches nothing."""
        return _native.diff_warnings(self._handle)

    @property
    def causes(self) -> list[Cause]:
        """Each change is in exactly one cause. Those that matter most come first."""
        causes = _interrupt.run(partial(_native.diff_causes, self._handle), {}, self._input_size)
        return [
            Cause(
                to_text(_native.cause_kind(causes, index)),
                to_text(_native.cause_text(causes, index)),
                json.loads(_native.cause_facts(causes, index)),
                [Change(self, each) for each in _native.cause_changes(causes, index)],
            )
            for index in range(_native.causes_count(causes))
        ]

    def report(self, format: ReportFormat = "text", **options: Unpack[ReportOptions]) -> str:
        """What `goldendiff diff --format FORMAT` prints."""
        _options.check(options, ReportOptions)
        call = partial(_native.diff_report, self._handle)
        return to_text(_interrupt.run(call, {**options, "format": format}, self._input_size))

    @cached_property
    def _documents(self) -> Sequence[Document]:
        return self._given_documents or [
            Document(_native.diff_document(self._handle, side), self._input_size)
            for side in (OLD, NEW)
        ]


def diff(old: Source, new: Source, **options: Unpack[ViewOptions]) -> Diff:
    """Compares two models, places or goldens. Each is a path, a file's bytes or a document."""
    _options.check(options, ViewOptions)
    if isinstance(old, _PATH_TYPES) and isinstance(new, _PATH_TYPES):
        old_path, new_path = os.fsencode(old), os.fsencode(new)
        size = _interrupt.file_size(old_path) + _interrupt.file_size(new_path)
        call = partial(_native.diff_files, *sized(old_path), *sized(new_path))
        return Diff(_interrupt.run(call, options, size), size)
    documents = [to_document(source, options) for source in (old, new)]
    size = sum(document._input_size for document in documents)
    call = partial(_native.diff_documents, *(document._handle for document in documents))
    return Diff(_interrupt.run(call, options, size), size, documents)
