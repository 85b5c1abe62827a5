"""Three-way merges, and deciding their conflicts one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Unpack

from . import _interrupt, _native, _options
from ._document import Document, Source, to_document
from ._errors import ArgumentError
from ._native import to_text
from ._options import MergeOptions

Choice = Literal["ours", "theirs", "both", "source"]

_CHOICES: tuple[Choice, ...] = ("ours", "theirs", "both", "source")  # In the order of gd_choice.
_KEY, _KIND, _PATH, _PROPERTY, _BASE, _OURS, _THEIRS, _MARKED_SOURCE = range(8)


@dataclass(frozen=True)
class Conflict:
    """One disagreement between the two sides. `Merge.decide` settles it."""

    key: str
    """Names it in every merge of the same three documents."""
    kind: str
    path: str
    property: str | None
    base: str
    ours: str
    theirs: str
    group: int
    """Conflicts with one cause are adjacent, and have the same number."""
    choices: tuple[Choice, ...]
    marked_source: str | None
    """For a script: all of it, with git's conflict markers."""


class Merge:
    """The result of `merge`. After `decide`, it merges again when it is next read."""

    def __init__(self, sides: Sequence[Document], options: Mapping[str, object]) -> None:
        self._sides = sides
        self._options = options
        self._input_size = sum(side._input_size for side in sides)
        self._decisions: dict[str, tuple[Choice, str]] = {}
        self._result: tuple[_native.Handle, Document] | None = None
        self._merged()

    def __repr__(self) -> str:
        return f"<goldendiff.Merge with {self.conflict_count} conflicts>"

    @property
    def document(self) -> Document:
        """Every clean change and decision, and ours at each conflict that is left."""
        return self._merged()[1]

    @property
    def conflict_count(self) -> int:
        return int(_native.merge_conflict_count(self._merged()[0]))

    @property
    def conflicts(self) -> list[Conflict]:
        """Those that are not decided. A decision can uncover another, or make one needless."""
        handle = self._merged()[0]
        sources: dict[str, str] = {}
        return [_conflict(handle, index, sources) for index in range(self.conflict_count)]

    @property
    def warnings(self) -> list[str]:
        return _native.merge_warnings(self._merged()[0])

    def decide(self, conflict: Conflict, choice: Choice, source: str | None = None) -> None:
        """With the choice "source", `source` is the script's whole new text."""
        if choice not in conflict.choices:
            offered = ", ".join(conflict.choices)
            raise ArgumentError(f"{choice!r} is no choice for this conflict. It takes {offered}.")
        if (choice == "source") != (source is not None):
            raise ArgumentError('the choice "source" and the argument `source` go together')
        self._decisions[conflict.key] = choice, source or ""
        self._result = None

    def report(self, format: Literal["text", "json"] = "text") -> str:
        """Lists each conflict with its base, ours and theirs."""
        call = partial(_native.merge_report, self._merged()[0])
        return to_text(_interrupt.run(call, {"format": format}, self._input_size))

    def _merged(self) -> tuple[_native.Handle, Document]:
        if self._result is None:
            handle = _interrupt.run(self._merge_with, self._options, self._input_size)
            self._result = handle, Document(_native.merge_document(handle), self._input_size)
        return self._result

    def _merge_with(self, given: _native.Handle | None) -> _native.Handle:
        options = _native.options_new(given)  # A copy, since other calls may share `given`.
        for key, (choice, source) in self._decisions.items():
            _native.options_decide(
                options, *_native.sized(key), _CHOICES.index(choice), *_native.sized(source)
            )
        return _native.merge_documents(*(side._handle for side in self._sides), options)


def _conflict(handle: _native.Handle, index: int, sources: dict[str, str]) -> Conflict:
    """`sources` lets the conflicts of one script share one copy of its text."""

    def text(field: int) -> str:
        return to_text(_native.conflict_text(handle, index, field))

    source = text(_MARKED_SOURCE)
    return Conflict(
        key=text(_KEY),
        kind=text(_KIND),
        path=text(_PATH),
        property=text(_PROPERTY) or None,
        base=text(_BASE),
        ours=text(_OURS),
        theirs=text(_THEIRS),
        group=_native.conflict_group(handle, index),
        choices=tuple(
            choice
            for number, choice in enumerate(_CHOICES)
            if _native.conflict_offers(handle, index, number)
        ),
        marked_source=sources.setdefault(source, source) or None,
    )


def merge(base: Source, ours: Source, theirs: Source, /, **options: Unpack[MergeOptions]) -> Merge:
    """Applies to `ours` what `theirs` changed since `base`. A conflict raises nothing."""
    _options.check(options, MergeOptions)
    return Merge([to_document(source, options) for source in (base, ours, theirs)], options)
