"""Runs clang-tidy on what changed since it last found it clean."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

INCLUDE_FOLDERS = [".", "bazel-bin", "lib"]
SEARCH_FLAGS = [f"-I{folder}" for folder in INCLUDE_FOLDERS]
CPP_FLAGS = ["-std=c++20", "-Wno-deprecated-declarations", *SEARCH_FLAGS]
# Their sources define the same functions, and a program links one of them.
FOLDERS_OF_ALTERNATIVES = [Path("apps/http")]
# Debian's mingw-w64 has the headers of Windows. The libraries' own lie in /usr/include.
MINGW_CPP = "/usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++"
WINDOWS_FLAGS = [
    "--target=x86_64-w64-mingw32",
    "-DERROR_DIRECTORY_NOT_SUPPORTED=336",  # It is newer than these headers.
    f"-isystem{MINGW_CPP}",
    f"-isystem{MINGW_CPP}/x86_64-w64-mingw32",
    "-idirafter/usr/x86_64-w64-mingw32/include",
    "-idirafter/usr/include",
]


@cache
def direct_includes(file: Path) -> list[Path]:
    """The project's headers that `file` names."""
    names = re.findall(r'^#include ["<](.+?)[">]', file.read_text(errors="replace"), re.MULTILINE)
    paths = (Path(folder, name) for name in names for folder in INCLUDE_FOLDERS)
    return [path for path in paths if path.is_file()]


def fingerprint(files: list[Path], settings: bytes) -> str:
    """Changes whenever a file, a header of ours under it, or the settings change."""
    seen, pending = set(files), list(files)
    while pending:
        unseen = set(direct_includes(pending.pop())) - seen
        seen |= unseen
        pending += unseen
    digest = hashlib.sha256(settings + b" ".join(map(bytes, files)))
    for path in sorted(seen):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def build_generated_headers() -> None:
    quiet = ["--noshow_progress", "--ui_event_filters=-info"]
    query = 'filter("\\.h$", kind("generated file", //...:*))'
    headers = subprocess.check_output(["/usr/bin/bazel", "query", *quiet, query], text=True).split()
    if headers:
        subprocess.run(["/usr/bin/bazel", "build", *quiet, "--show_result=0", *headers], check=True)


def is_for_windows(file: Path) -> bool:
    return file.name.startswith("windows_")


def units(files: list[Path]) -> list[list[Path]]:
    """A folder's sources are read as one file, and so are its tests.

    Most of the time goes into the libraries' headers, which are then read once and not ten times.
    """
    groups: defaultdict[tuple[Path, bool, bool], list[Path]] = defaultdict(list)
    for file in files:
        is_alone = (
            file.suffix != ".cc"
            or file.parent in FOLDERS_OF_ALTERNATIVES
            or "\nint main(" in file.read_text()
        )
        place = file if is_alone else file.parent
        groups[place, file.stem.endswith("_test"), is_for_windows(file)].append(file)
    return sorted(groups.values(), key=len, reverse=True)


def check(files: list[Path], clean_folder: Path) -> bool:
    """Prints the findings, and returns whether there were none."""
    build_generated_headers()
    clean_folder.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output(["clang-tidy", "--version"])
    settings += Path(".clang-tidy").read_bytes() + Path(__file__).read_bytes()

    def check_unit(unit: list[Path]) -> bool:
        mark = clean_folder / fingerprint(unit, settings)
        if mark.exists():
            return True
        flags = ["-std=gnu99", *SEARCH_FLAGS] if unit[0].suffix == ".c" else ["-xc++", *CPP_FLAGS]
        flags += WINDOWS_FLAGS if is_for_windows(unit[0]) else []
        with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
            joined.writelines(f'#include "{file}"  // NOLINT\n' for file in unit)
            joined.flush()
            source = joined.name if len(unit) > 1 else str(unit[0])
            command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", source, "--", *flags]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode == 0:
            mark.touch()
        else:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(check_unit, units(files))))
