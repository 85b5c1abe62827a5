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


def units(files: list[Path]) -> list[list[Path]]:
    """A folder's sources are read as one file, and so are its tests.

    Most of the time goes into the libraries' headers, which are then read once and not ten times.
    """
    groups: defaultdict[tuple[Path, bool], list[Path]] = defaultdict(list)
    for file in files:
        is_alone = file.suffix != ".cc" or "\nint main(" in file.read_text()
        groups[file if is_alone else file.parent, file.stem.endswith("_test")].append(file)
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
