"""Three-way merges."""

from functools import partial
from typing import Literal, Unpack

from . import _interrupt, _native, _options
from ._document import Document, Source, to_document
from ._native import to_text
from ._options import MergeOptions


class Merge:
    """The result of `merge`."""

    def __init__(self, handle: _native.Handle, input_size: int) -> None:
        self._handle = handle
        self._input_size = input_size
        self.document = Document(_native.merge_document(handle), input_size)
        """Every clean change, and ours at each conflict."""

    def __repr__(self) -> str:
        return f"<goldendiff.Merge with {self.conflict_count} conflicts>"

    @property
    def conflict_count(self) -> int:
        return int(_native.merge_conflict_count(self._handle))

    @property
    def warnings(self) -> list[str]:
        return _native.merge_warnings(self._handle)

    def report(self, format: Literal["text", "json"] = "text") -> str:
        """Lists each conflict with its base, ours and theirs."""
        call = partial(_native.merge_report, self._handle)
        return to_text(_interrupt.run(call, {"format": format}, self._input_size))


def merge(base: Source, ours: Source, theirs: Source, /, **options: Unpack[MergeOptions]) -> Merge:
    """Applies to `ours` what `theirs` changed since `base`. A conflict raises nothing."""
    _options.check(options, MergeOptions)
    documents = [to_document(source, options) for source in (base, ours, theirs)]
    size = sum(document._input_size for document in documents)
    call = partial(_native.merge_documents, *(document._handle for document in documents))
    return Merge(_interrupt.run(call, options, size), size)
