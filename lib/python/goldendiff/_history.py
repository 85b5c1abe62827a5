"""Taking instances out of a file, and back from an earlier revision of it."""

from collections.abc import Sequence
from ctypes import Array, byref, c_uint32
from functools import partial
from typing import Unpack

from . import _interrupt, _native, _options
from ._document import Document, Instance, Source, to_document
from ._errors import ArgumentError
from ._options import ReadOptions


def extract(
    source: Source, /, *instances: str | Instance, **options: Unpack[ReadOptions]
) -> Document:
    """The instances, with their descendants, as a model that Studio can insert.

    Each is an `Instance` of `source`, or a path such as `Workspace.Car.Wheel #2`. The model's
    warnings name the references that left it and were cleared.
    """
    _options.check(options, ReadOptions)
    document = to_document(source, options)
    numbers = _numbers(document, instances)
    call = partial(_native.document_extract, document._handle, numbers, len(numbers))
    return Document(_interrupt.run(call, options, document._input_size), document._input_size)


def restore(
    present: Source, earlier: Source, /, *instances: str | Instance, **options: Unpack[ReadOptions]
) -> Document:
    """A copy of `present` in which these instances of `earlier` are as they were there.

    The result's warnings say what could not be. No file is written.
    """
    _options.check(options, ReadOptions)
    target, source = to_document(present, options), to_document(earlier, options)
    numbers = _numbers(source, instances)
    size = target._input_size + source._input_size

    def call(settings: _native.Handle | None) -> _native.Handle:
        handles = target._handle, source._handle
        return _native.document_restore(*handles, numbers, len(numbers), settings, None)

    return Document(_interrupt.run(call, options, size), size)


def _numbers(document: Document, instances: Sequence[str | Instance]) -> "Array[c_uint32]":
    if not instances:
        raise ArgumentError("give at least one instance or path")
    return (c_uint32 * len(instances))(*(_number(document, each) for each in instances))


def _number(document: Document, instance: str | Instance) -> int:
    if isinstance(instance, Instance):
        if instance.document is not document:
            raise ArgumentError(f"{instance.path} is an instance of another document")
        return instance.number
    if not isinstance(instance, str):
        raise TypeError(f"expected a path or an Instance, not {type(instance).__name__}")
    number = c_uint32()
    _native.document_select(document._handle, *_native.sized(instance), None, byref(number))
    if number.value == _native.NO_INSTANCE:
        raise ArgumentError(f"there is no instance {instance}")
    return number.value
