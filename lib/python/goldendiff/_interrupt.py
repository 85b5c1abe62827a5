"""Makes long calls stop on Ctrl-C.

Python handles a signal only on its main thread, between two of its own instructions. So a long call
runs on another thread while the main one waits.
"""

import os
import stat
import threading
from collections.abc import Callable, Mapping
from ctypes import byref, c_int
from typing import TypeVar

from . import _native, _options

Result = TypeVar("Result")

# Below this many bytes of input a call is over in a moment, and a thread would add a tenth to it.
LONG_CALL_SIZE = 128 * 1024

# A call that waits for a pipe cannot see that it is cancelled, and is left behind after this long.
_CANCEL_SECONDS = 1


def file_size(path: bytes) -> int:
    """A file's size as `run` needs it. A pipe may hold any amount."""
    if path == b"-":
        return LONG_CALL_SIZE
    try:
        status = os.stat(path)
    except OSError:
        return 0  # The call itself reports this.
    return status.st_size if stat.S_ISREG(status.st_mode) else LONG_CALL_SIZE


def run(
    call: Callable[[_native.Handle | None], Result], options: Mapping[str, object], input_size: int
) -> Result:
    """Returns `call(handle)`, where the handle holds `options`."""
    if input_size < LONG_CALL_SIZE or threading.current_thread() is not threading.main_thread():
        return call(_options.to_handle(options) if options else None)

    cancelled = c_int(0)
    handle = _options.to_handle(options)
    _native.options_set_progress(handle, _native.read_flag, byref(cancelled))
    results: list[Result] = []
    failures: list[BaseException] = []
    finished = threading.Event()

    def work(_flag_kept_alive: c_int) -> None:
        try:
            results.append(call(handle))
        except BaseException as failure:
            failures.append(failure)
        finished.set()

    try:
        threading.Thread(target=work, args=[cancelled], name="goldendiff", daemon=True).start()
        finished.wait()
    except BaseException:
        cancelled.value = 1
        finished.wait(_CANCEL_SECONDS)
        raise
    if failures:
        raise failures.pop()
    return results[0]
