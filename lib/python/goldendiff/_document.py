"""Documents, their instances, and the instances' values."""

import os
from collections.abc import Iterator, Mapping
from ctypes import byref, c_size_t, c_uint32
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias, Unpack
from warnings import warn

from . import _interrupt, _native, _options
from ._native import NO_INSTANCE, sized, to_text
from ._options import Path, ReadOptions, ViewOptions, WriteOptions
from ._values import EnumItem, Font, Numbers, Opaque

Encoding: TypeAlias = Literal["binary", "xml", "golden"]

_ENCODINGS: dict[int, Encoding] = {1: "binary", 2: "xml", 3: "golden"}
_NONE, _BOOL, _INTEGER, _FLOAT, _STRING, _INSTANCE, _ENUM, _NUMBERS = range(8)


class Document:
    """A model, a place or a golden, from `load`. It never changes, so threads may share it."""

    def __init__(self, handle: _native.Handle, input_size: int) -> None:
        self._handle = handle
        self._input_size = input_size

    def __repr__(self) -> str:
        return f"<goldendiff.Document of {_native.document_instance_count(self._handle)} instances>"

    @property
    def has_conflicts(self) -> bool:
        """Whether it still holds the folder that a merge with conflicts leaves."""
        return bool(_native.document_has_conflicts(self._handle))

    @property
    def encoding(self) -> Encoding | None:
        """None for an empty file, or a document made in memory."""
        return _ENCODINGS.get(_native.document_encoding(self._handle))

    @property
    def warnings(self) -> list[str]:
        """What the reader ignored or coerced, each with its place in the file."""
        return _native.document_warnings(self._handle)

    @property
    def roots(self) -> list["Instance"]:
        return Instance(self, NO_INSTANCE).children

    def instances(self) -> Iterator["Instance"]:
        """Every instance in file order, each before its descendants."""
        return map(partial(Instance, self), range(_native.document_instance_count(self._handle)))

    def find(self, path: str) -> "Instance | None":
        """The first instance at a path such as `Workspace.Car["Drive v2"]`."""
        number = c_uint32()
        _native.document_find(self._handle, *sized(path), byref(number))
        return instance_or_none(self, number.value)

    def dump(self, format: Literal["text", "json"] = "text", **options: Unpack[ViewOptions]) -> str:
        """The golden text, or the `model` JSON of RobloxAPI/testfiles."""
        _options.check(options, ViewOptions)
        call = partial(_native.document_dump, self._handle)
        return to_text(_interrupt.run(call, {**options, "format": format}, self._input_size))

    def encode(self, **options: Unpack[WriteOptions]) -> bytes:
        """A file's bytes. By default XML stays XML, and anything else is binary."""
        _options.check(options, WriteOptions)
        self._warn_of_guesses(b"", options)
        call = partial(_native.document_encode, self._handle)
        return _interrupt.run(call, options, self._input_size)

    def save(self, path: Path, **options: Unpack[WriteOptions]) -> None:
        """Replaces the file in one step. By default its extension chooses the encoding."""
        _options.check(options, WriteOptions)
        self._warn_of_guesses(os.fsencode(path), options)
        call = partial(_native.document_save, self._handle, *sized(os.fsencode(path)))
        _interrupt.run(call, options, self._input_size)

    def _warn_of_guesses(self, path: bytes, options: WriteOptions) -> None:
        call = partial(_native.document_save_warnings, self._handle, *sized(path))
        for line in _interrupt.run(call, options, self._input_size).splitlines():
            warn(to_text(line), stacklevel=3)


Source: TypeAlias = Path | bytes | bytearray | memoryview | Document


def load(source: Source, **options: Unpack[ReadOptions]) -> Document:
    """Reads a model, place or golden from a path or from its bytes; a document stays as is."""
    _options.check(options, ReadOptions)
    return to_document(source, options)


def to_document(source: Source, options: Mapping[str, object]) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, bytes | bytearray | memoryview):
        data, size = sized(bytes(source))
        call = partial(_native.document_decode, data, size, *sized(""))
    else:
        path = os.fsencode(source)
        size = _interrupt.file_size(path)
        call = partial(_native.document_open, *sized(path))
    return Document(_interrupt.run(call, options, size), size)


@dataclass(frozen=True, slots=True, repr=False)
class Instance:
    """An instance of a document. `number` is its place in `Document.instances`."""

    document: Document
    number: int

    def __repr__(self) -> str:
        return f"<{self.class_name} {self.path}>"

    @property
    def name(self) -> str:
        return to_text(_native.instance_name(self.document._handle, self.number))

    @property
    def class_name(self) -> str:
        return to_text(_native.instance_class_name(self.document._handle, self.number))

    @property
    def path(self) -> str:
        """As Luau spells it, and as `Document.find` takes it."""
        return to_text(_native.instance_path(self.document._handle, self.number))

    @property
    def parent(self) -> "Instance | None":
        number = _native.instance_parent(self.document._handle, self.number)
        return instance_or_none(self.document, number)

    @property
    def children(self) -> list["Instance"]:
        children = []
        child = _native.instance_first_child(self.document._handle, self.number)
        while child != NO_INSTANCE:
            children.append(Instance(self.document, child))
            child = _native.instance_next_sibling(self.document._handle, child)
        return children

    @property
    def properties(self) -> Mapping[str, Any]:
        """By API name, with those at their defaults. The type of each value is the file's."""
        return _Values(
            _native.instance_properties(self.document._handle, self.number), self.document
        )

    @property
    def attributes(self) -> Mapping[str, Any]:
        return _Values(
            _native.instance_attributes(self.document._handle, self.number), self.document
        )

    @property
    def tags(self) -> list[str]:
        return list(
            _Values(_native.instance_tags(self.document._handle, self.number), self.document)
        )


def instance_or_none(document: Document, number: int) -> Instance | None:
    return None if number == NO_INSTANCE else Instance(document, number)


class _Values(Mapping[str, Any]):
    """Converts a value only when it is asked for."""

    def __init__(self, handle: _native.Handle, document: Document) -> None:
        self._handle = handle
        self._document = document

    def __len__(self) -> int:
        return int(_native.values_count(self._handle))

    def __iter__(self) -> Iterator[str]:
        for index in range(len(self)):
            yield to_text(_native.value_name(_native.values_at(self._handle, index)))

    def __getitem__(self, name: str) -> Any:
        value = isinstance(name, str) and _native.values_find(self._handle, *sized(name))
        if not value:
            raise KeyError(name)
        return to_python(value, self._document)

    def __repr__(self) -> str:
        return repr(dict(self))


def to_python(value: int, document: Document) -> Any:
    """Converts a `gd_value` of `document`. The caller keeps the value's list alive."""
    kind = _native.value_kind(value)
    if kind == _NONE:
        return None
    if kind in (_BOOL, _INTEGER):
        integer = _native.value_integer(value)
        return bool(integer) if kind == _BOOL else integer
    if kind == _FLOAT:
        return _numbers(value)[0]
    if kind == _INSTANCE:
        return instance_or_none(document, _native.value_instance(value))
    type_name, string = to_text(_native.value_type(value)), _native.value_string(value)
    if kind == _STRING:
        return string if type_name == "BinaryString" else to_text(string)
    if kind == _ENUM:
        return EnumItem(type_name or None, to_text(string) or None, _native.value_integer(value))
    if kind == _NUMBERS and type_name == "Font":
        weight, style = _numbers(value)
        return Font(to_text(string), int(weight), int(style))
    if kind == _NUMBERS:
        return Numbers(type_name, _numbers(value))
    return Opaque(type_name, to_text(_native.value_text(value)))


def _numbers(value: int) -> list[float]:
    count = c_size_t()
    first = _native.value_numbers(value, byref(count))
    return list(first[: count.value]) if count.value else []
