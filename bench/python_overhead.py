"""Compares the CPU time of `goldendiff.diff` and of its C call. The package must be installed.

Usage: python_overhead.py FOLDER..., where each folder holds `old.*` and `new.*`.
"""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import goldendiff

ROUNDS = 7
LIBRARY = ctypes.CDLL(str(Path(goldendiff.__file__).with_name("libgoldendiff.so.0")))


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def measure(folder: Path) -> tuple[float, float]:
    """The best times of the C call and of the Python one, taken in turns."""
    old, new = (str(next(folder.glob(f"{side}.*"))) for side in ("old", "new"))
    handle = ctypes.c_void_p()
    paths = [
        part for path in map(str.encode, (old, new)) for part in (path, ctypes.c_size_t(len(path)))
    ]
    arguments = (*paths, None, ctypes.byref(handle), None)

    def in_c() -> None:
        if LIBRARY.gd_diff_files(*arguments) != 0:
            sys.exit(f"cannot compare the files in {folder}")
        LIBRARY.gd_diff_free(handle)

    times = [(seconds(in_c), seconds(lambda: goldendiff.diff(old, new))) for _ in range(ROUNDS)]
    return min(c for c, _ in times), min(python for _, python in times)


def main(folders: list[Path]) -> None:
    results = sorted((*measure(folder), folder.name) for folder in folders)
    for c, python, name in results:
        print(f"{c * 1000:9.3f} ms {python * 1000:9.3f} ms  {python / c:.3f}  {name}")
    ratios = [python / c for c, python, _ in results]
    total = sum(python for _, python, _ in results) / sum(c for c, _, _ in results)
    print(
        f"ratio: median {statistics.median(ratios):.3f}, worst {max(ratios):.3f}, total {total:.3f}"
    )


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
