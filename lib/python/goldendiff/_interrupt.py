"""Makes long calls stop on Ctrl-C.

Python handles a signal only on its main thread, between two of its own instructions. So a long call
runs on another thread while the main one waits. A thread would add a third to a call of a few
milliseconds, so a call on small inputs starts in place, and starts over if it proves long.
"""

import os
import stat
import threading
from collections.abc import Callable, Mapping
from ctypes import byref, c_int64
from typing import TypeVar

from . import _native, _options

Result = TypeVar("Result")

LONG_CALL_SIZE = 2 * 1024 * 1024
_IN_PLACE_NANOSECONDS = 500_000_000
_NEVER = 2**63 - 1

# A call that waits for a pipe cannot see that it is cancelled, and is left behind after this long.
_CANCEL_SECONDS = 1
# On Windows, Ctrl-C does not end a wait.
_WAKE_SECONDS = 0.1


def file_size(path: bytes) -> int:
    """A file's size as `run` needs it. A pipe may hold any amount."""
    if path == b"-":
        return LONG_CALL_SIZE
    try:
        status = os.stat(path)
    except OSError:
        return 0  # The call itself reports this.
    return status.st_size if stat.S_ISREG(status.st_mode) else LONG_CALL_SIZE


def _handle_until(deadline: c_int64, options: Mapping[str, object]) -> _native.Handle:
    handle = _options.to_handle(options)
    _native.options_set_progress(handle, _native.is_past, byref(deadline))
    return handle


# Only the main thread uses these.
_in_place_deadline = c_int64()
_in_place_defaults = _handle_until(_in_place_deadline, {})


def run(
    call: Callable[[_native.Handle | None], Result], options: Mapping[str, object], input_size: int
) -> Result:
    """Returns `call(handle)`, where the handle holds `options`."""
    if threading.get_ident() != threading.main_thread().ident:
        return call(_options.to_handle(options) if options else None)
    if input_size < LONG_CALL_SIZE:
        handle = _handle_until(_in_place_deadline, options) if options else _in_place_defaults
        _in_place_deadline.value = _native.now_nanoseconds() + _IN_PLACE_NANOSECONDS
        try:
            return call(handle)
        except MemoryError:
            if _native.now_nanoseconds() <= _in_place_deadline.value:
                raise
    return _run_on_a_thread(call, options)


def _run_on_a_thread(
    call: Callable[[_native.Handle], Result], options: Mapping[str, object]
) -> Result:
    deadline = c_int64(_NEVER)
    handle = _handle_until(deadline, options)
    results: list[Result] = []
    failures: list[BaseException] = []
    finished = threading.Event()

    def work(_kept_alive: c_int64) -> None:
        try:
            results.append(call(handle))
        except BaseException as failure:
            failures.append(failure)
        finished.set()

    try:
        threading.Thread(target=work, args=[deadline], name="goldendiff", daemon=True).start()
        while not finished.wait(_WAKE_SECONDS):
            pass
    except BaseException:
        deadline.value = 0
        finished.wait(_CANCEL_SECONDS)
        raise
    if failures:
        raise failures.pop()
    return results[0]
