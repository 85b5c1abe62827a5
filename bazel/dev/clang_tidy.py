"""Runs clang-tidy on the files that changed since it last found them clean."""

import hashlib
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

INCLUDE_FOLDERS = [".", "bazel-bin", "lib"]
SEARCH_FLAGS = [f"-I{folder}" for folder in INCLUDE_FOLDERS]
CPP_FLAGS = ["-std=c++20", "-Wno-deprecated-declarations", *SEARCH_FLAGS]
TEST_FLAGS = [*CPP_FLAGS, "-DGOLDENDIFF_TEST"]


@cache
def direct_includes(file: Path) -> list[Path]:
    """The project's headers that `file` names."""
    names = re.findall(r'^#include ["<](.+?)[">]', file.read_text(errors="replace"), re.MULTILINE)
    paths = (Path(folder, name) for name in names for folder in INCLUDE_FOLDERS)
    return [path for path in paths if path.is_file()]


def fingerprint(file: Path, settings: bytes) -> str:
    """Changes whenever the file, a header of ours under it, or the settings change."""
    seen, pending = {file}, [file]
    while pending:
        unseen = set(direct_includes(pending.pop())) - seen
        seen |= unseen
        pending += unseen
    digest = hashlib.sha256(settings + bytes(file))
    for path in sorted(seen):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def build_generated_headers() -> None:
    quiet = ["--noshow_progress", "--ui_event_filters=-info"]
    query = 'filter("\\.h$", kind("generated file", //...))'
    headers = subprocess.check_output(["/usr/bin/bazel", "query", *quiet, query], text=True).split()
    if headers:
        subprocess.run(["/usr/bin/bazel", "build", *quiet, "--show_result=0", *headers], check=True)


def is_test(file: Path) -> bool:
    return file.stem.endswith("_test") and file.suffix == ".cc"


def check(files: list[Path], clean_folder: Path) -> bool:
    """Prints the findings, and returns whether there were none."""
    build_generated_headers()
    clean_folder.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output(["clang-tidy", "--version"])
    settings += Path(".clang-tidy").read_bytes() + Path(__file__).read_bytes()
    marks = {file: clean_folder / fingerprint(file, settings) for file in files}
    stale = [file for file in files if not marks[file].exists()]

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        # The prelude halves a test's time, and costs as much as two. Other files go without, which
        # proves that they include what they use.
        test_flags = TEST_FLAGS
        if sum(map(is_test, stale)) > 2:
            prelude = f"{folder}/prelude.pch"
            command = ["clang-22", *TEST_FLAGS, "-fpch-instantiate-templates", "-xc++-header"]
            subprocess.run([*command, "bazel/prelude.h", "-o", prelude], check=True)
            test_flags = [*TEST_FLAGS, "-include-pch", prelude]

        def check_file(file: Path) -> bool:
            if file.suffix == ".c":
                flags = ["-std=c99", *SEARCH_FLAGS]
            else:
                flags = ["-xc++", *(test_flags if is_test(file) else CPP_FLAGS)]
            command = ["clang-tidy", "--quiet", str(file), "--", *flags]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode == 0:
                marks[file].touch()
            else:
                print(result.stdout or result.stderr, end="", flush=True)
            return result.returncode == 0

        return all(list(pool.map(check_file, stale)))
