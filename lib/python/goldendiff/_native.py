"""The functions of goldendiff.h, and its conventions for strings, handles and errors."""

import os
import sys
from collections.abc import Callable
from ctypes import (
    CDLL,
    POINTER,
    PYFUNCTYPE,
    PyDLL,
    Structure,
    byref,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_ssize_t,
    c_uint32,
    c_uint64,
    c_void_p,
    py_object,
    pythonapi,
)
from typing import Any, NoReturn

from . import _errors

OLD, NEW = 0, 1
NO_INSTANCE = 0xFFFFFFFF

_LIBRARY_NAME, _CALLBACKS_NAME = {
    "darwin": ("libgoldendiff.0.dylib", "_callbacks.so"),
    "win32": ("goldendiff.dll", "_callbacks.dll"),
}.get(sys.platform, ("libgoldendiff.so.0", "_callbacks.so"))
_FOLDER = os.path.dirname(__file__)
_CALLBACKS = PyDLL(os.path.join(_FOLDER, _CALLBACKS_NAME))
_PATH = os.path.join(_FOLDER, _LIBRARY_NAME)
_RELEASING_THE_GIL = CDLL(_PATH)
# An accessor returns at once, and taking the GIL back from a busy thread costs milliseconds.
_HOLDING_THE_GIL = PyDLL(_PATH)

# ctypes.string_at stops at 2 GiB.
_bytes_at: Callable[[int | None, int], bytes] = PYFUNCTYPE(py_object, c_void_p, c_ssize_t)(
    ("PyBytes_FromStringAndSize", pythonapi)
)

_HANDLE = c_void_p
_OUT = c_void_p
_STRING = (c_char_p, c_size_t)
_CALLBACK = (c_void_p, c_void_p)

_EXCEPTIONS = {
    1: _errors.ArgumentError,
    2: _errors.NotFoundError,
    3: _errors.FileError,
    4: _errors.DamagedError,
    5: _errors.UnsupportedError,
    6: _errors.LimitError,
}
_OUT_OF_MEMORY, _CANCELLED = 7, 8


class Handle:
    """Frees a C handle with the last reference to it. ctypes takes it as an argument."""

    __slots__ = ("_as_parameter_", "_free")

    def __init__(self, free: Callable[..., None]) -> None:
        self._as_parameter_ = c_void_p()
        self._free = free

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object lives in the C library, and cannot be pickled or deep-copied")


class _Buffer(Structure):
    _fields_ = (("data", c_void_p), ("size", c_size_t), ("capacity", c_size_t))


def _quick(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = _HOLDING_THE_GIL["gd_" + name]
    function.restype, function.argtypes = result, parameters
    return function


def _string(name: str, *parameters: Any) -> Callable[..., bytes]:
    function = _quick(name, c_void_p, *parameters, _OUT)

    def call(*arguments: object) -> bytes:
        size = c_size_t()
        return _bytes_at(function(*arguments, byref(size)), size.value)

    return call


def _warnings(owner: str) -> Callable[[Handle], list[str]]:
    count = _quick(owner + "_warning_count", c_size_t, _HANDLE)
    warning = _string(owner + "_warning", _HANDLE, c_size_t)
    return lambda handle: [to_text(warning(handle, index)) for index in range(count(handle))]


def _fallible(name: str, *parameters: Any, long: bool = False) -> Callable[..., None]:
    function = (_RELEASING_THE_GIL if long else _HOLDING_THE_GIL)["gd_" + name]
    function.restype, function.argtypes = c_int32, (*parameters, _OUT)

    def call(*arguments: object) -> None:
        error = c_void_p()
        if status := function(*arguments, byref(error)):
            try:
                raise _exception(status, error)
            finally:
                _error_free(error)

    return call


def _constructor(
    name: str, free: str, *parameters: Any, long: bool = False
) -> Callable[..., Handle]:
    function = _fallible(name, *parameters, _OUT, long=long)
    free_function = _quick(free + "_free", None, _HANDLE)

    def call(*arguments: object) -> Handle:
        handle = Handle(free_function)
        function(*arguments, byref(handle._as_parameter_))
        return handle

    return call


def _writer(
    name: str, *parameters: Any, long: bool = False, append: str = "buffer_append"
) -> Callable[..., bytes]:
    function = _fallible(name, *parameters, *_CALLBACK, long=long)
    callback = _CALLBACKS[append]

    def call(*arguments: object) -> bytes:
        buffer = _Buffer()
        try:
            function(*arguments, callback, byref(buffer))
            return _bytes_at(buffer.data, buffer.size)
        finally:
            _CALLBACKS.buffer_free(byref(buffer))

    return call


def _exception(status: int, error: c_void_p) -> Exception:
    message = to_text(_error_message(error))
    # A full buffer cancels a call. So does a deadline, which its owner knows.
    if status in (_OUT_OF_MEMORY, _CANCELLED):
        return MemoryError(message)
    line, offset = _error_line(error), _error_offset(error)
    return _EXCEPTIONS.get(status, _errors.Error)(
        message,
        os.fsdecode(_error_file(error)) or None,
        line if line >= 0 else None,
        offset if offset >= 0 else None,
    )


def to_text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def sized(value: str | bytes) -> tuple[bytes, int]:
    """A string as the C API takes one."""
    data = value.encode(errors="surrogateescape") if isinstance(value, str) else value
    return data, len(data)


is_past = _CALLBACKS.is_past
now_nanoseconds = _CALLBACKS.now_nanoseconds
now_nanoseconds.restype = c_int64
version = _quick("version", c_char_p)

_error_free = _quick("error_free", None, _HANDLE)
_error_message = _string("error_message", _HANDLE)
_error_file = _string("error_file", _HANDLE)
_error_line = _quick("error_line", c_int64, _HANDLE)
_error_offset = _quick("error_offset", c_int64, _HANDLE)

options_new = _constructor("options_new", "options", _HANDLE)
options_set = _fallible("options_set", _HANDLE, *_STRING, *_STRING)
options_read_config = _fallible("options_read_config", _HANDLE, *_STRING, long=True)
options_decide = _fallible("options_decide", _HANDLE, *_STRING, c_int32, *_STRING)
options_set_progress = _fallible("options_set_progress", _HANDLE, *_CALLBACK)

document_open = _constructor("document_open", "document", *_STRING, _HANDLE, long=True)
document_decode = _constructor(
    "document_decode", "document", *_STRING, *_STRING, _HANDLE, long=True
)
document_encoding = _quick("document_encoding", c_int32, _HANDLE)
document_has_conflicts = _quick("document_has_conflicts", c_int32, _HANDLE)
document_warnings = _warnings("document")
document_dump = _writer("document_dump", _HANDLE, _HANDLE, long=True)
document_encode = _writer("document_encode", _HANDLE, _HANDLE, long=True)
document_save_warnings = _writer("document_save_warnings", _HANDLE, *_STRING, _HANDLE, long=True)
document_save = _fallible("document_save", _HANDLE, *_STRING, _HANDLE, long=True)
document_instance_count = _quick("document_instance_count", c_uint32, _HANDLE)
document_find = _fallible("document_find", _HANDLE, *_STRING, _OUT)
document_select = _fallible("document_select", _HANDLE, *_STRING, _HANDLE, _OUT)
_INSTANCES = (_HANDLE, c_void_p, c_size_t)
document_extract = _constructor("document_extract", "document", *_INSTANCES, _HANDLE, long=True)
document_restore = _constructor(
    "document_restore", "document", _HANDLE, *_INSTANCES, _HANDLE, _OUT, long=True
)
file_write = _fallible("file_write", *_STRING, *_STRING, long=True)

_INSTANCE = (_HANDLE, c_uint32)
instance_parent = _quick("instance_parent", c_uint32, *_INSTANCE)
instance_first_child = _quick("instance_first_child", c_uint32, *_INSTANCE)
instance_next_sibling = _quick("instance_next_sibling", c_uint32, *_INSTANCE)
instance_class_name = _string("instance_class_name", *_INSTANCE)
instance_name = _string("instance_name", *_INSTANCE)
instance_path = _writer("instance_path", *_INSTANCE)
instance_properties = _constructor("instance_properties", "values", *_INSTANCE)
instance_attributes = _constructor("instance_attributes", "values", *_INSTANCE)
instance_tags = _constructor("instance_tags", "values", *_INSTANCE)

values_count = _quick("values_count", c_size_t, _HANDLE)
values_at = _quick("values_at", _HANDLE, _HANDLE, c_size_t)
values_find = _quick("values_find", _HANDLE, _HANDLE, *_STRING)
value_name = _string("value_name", _HANDLE)
value_kind = _quick("value_kind", c_int32, _HANDLE)
value_type = _string("value_type", _HANDLE)
value_integer = _quick("value_integer", c_int64, _HANDLE)
value_numbers = _quick("value_numbers", POINTER(c_double), _HANDLE, _OUT)
value_string = _string("value_string", _HANDLE)
value_instance = _quick("value_instance", c_uint32, _HANDLE)
value_text = _writer("value_text", _HANDLE)

diff_documents = _constructor("diff_documents", "diff", _HANDLE, _HANDLE, _HANDLE, long=True)
diff_files = _constructor("diff_files", "diff", *_STRING, *_STRING, _HANDLE, long=True)
diff_document = _constructor("diff_document", "document", _HANDLE, c_int32)
diff_change_count = _quick("diff_change_count", c_size_t, _HANDLE)
diff_hidden_count = _quick("diff_hidden_count", c_uint64, _HANDLE)
diff_warnings = _warnings("diff")
diff_causes = _constructor("diff_causes", "causes", _HANDLE, _HANDLE, long=True)
causes_count = _quick("causes_count", c_size_t, _HANDLE)
cause_kind = _string("cause_kind", _HANDLE, c_size_t)
cause_text = _string("cause_text", _HANDLE, c_size_t)
cause_facts = _string("cause_facts", _HANDLE, c_size_t)
_cause_changes = _quick("cause_changes", POINTER(c_uint32), _HANDLE, c_size_t, _OUT)
diff_report = _writer("diff_report", _HANDLE, _HANDLE, long=True)

_CHANGE = (_HANDLE, c_size_t)
change_operation = _quick("change_operation", c_int32, *_CHANGE)
change_instance = _quick("change_instance", c_uint32, *_CHANGE, c_int32)
change_descendant_count = _quick("change_descendant_count", c_uint32, *_CHANGE)
change_property = _string("change_property", *_CHANGE)
change_values = _constructor("change_values", "values", *_CHANGE)

merge_documents = _constructor("merge_documents", "merge", *[_HANDLE] * 4, long=True)
merge_document = _constructor("merge_document", "document", _HANDLE)
merge_conflict_count = _quick("merge_conflict_count", c_size_t, _HANDLE)
merge_warnings = _warnings("merge")
merge_report = _writer("merge_report", _HANDLE, _HANDLE, long=True)

_CONFLICT = (_HANDLE, c_size_t)
conflict_text = _string("conflict_text", *_CONFLICT, c_int32)
conflict_group = _quick("conflict_group", c_uint32, *_CONFLICT)
conflict_offers = _quick("conflict_offers", c_int32, *_CONFLICT, c_int32)

_TOKENS = (c_void_p, c_size_t)
myers_tokens = _writer(
    "myers_tokens", *_TOKENS, *_TOKENS, _HANDLE, long=True, append="buffer_append_edit"
)


def cause_changes(causes: Handle, index: int) -> list[int]:
    count = c_size_t()
    changes = _cause_changes(causes, index, byref(count))
    return list(changes[: count.value])
