"""Runs each linter on the files of its kind. Usage: lint.py CACHE_FOLDER [FILE...]"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import clang_tidy

ROOT = Path(__file__).resolve().parents[2]

# These ask for rules to be loaded from repositories that Bazel 4 does not have.
NATIVE_RULE_WARNINGS = [
    "native-cc-binary",
    "native-cc-common",
    "native-cc-import",
    "native-cc-info",
    "native-cc-library",
    "native-cc-test",
    "native-sh-binary",
    "native-sh-test",
]

Linter = Callable[[list[Path]], bool]


def command(*arguments: str) -> Linter:
    return lambda files: subprocess.run([*arguments, *files], check=False).returncode == 0


def language(file: Path) -> str:
    if file.name in ("WORKSPACE", "BUILD.bazel"):
        return ".bzl"
    if file.suffix:
        return file.suffix
    first_line = file.read_bytes().partition(b"\n")[0]
    if first_line.startswith(b"#!"):
        return ".py" if b"python" in first_line else ".sh"
    return ""


def is_python_test(file: Path) -> bool:
    return file.stem.endswith("_test") or file.stem == "conftest"


def all_files() -> list[Path]:
    listing = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], text=True)
    return [Path(name) for name in listing.split("\0") if Path(name).is_file()]


def main(cache: Path, names: list[str]) -> int:
    named = [Path(os.path.relpath(Path(name).resolve(), ROOT)) for name in names]
    os.chdir(ROOT)
    for file in named:
        if not file.is_file():
            sys.exit(f"dev: {file} is not a file")
    files = named or all_files()

    def of(*languages: str) -> list[Path]:
        return [file for file in files if language(file) in languages]

    warnings = ",".join(f"-{name}" for name in NATIVE_RULE_WARNINGS)
    linters: list[tuple[str, Linter, list[Path]]] = [
        (
            "clang-format",
            command("clang-format", "--dry-run", "--Werror"),
            of(".c", ".cc", ".h", ".hpp"),
        ),
        (
            "buildifier",
            command("buildifier", "-mode=check", "-lint=warn", f"-warnings={warnings}"),
            of(".bzl"),
        ),
        ("shellcheck", command("shellcheck", "--external-sources"), of(".sh", ".bash")),
        ("ruff check", command("ruff", "check", "--quiet", "--no-cache"), of(".py")),
        ("ruff format", command("ruff", "format", "--check", "--quiet", "--no-cache"), of(".py")),
        (
            "mypy",
            command("mypy", "--no-error-summary", f"--cache-dir={cache}/mypy"),
            [file for file in of(".py") if not is_python_test(file)],
        ),
        # A Node.js from elsewhere does not look in Debian's folder of modules.
        (
            "ESLint",
            command("env", "NODE_PATH=/usr/share/nodejs", "eslint", "-f", "unix"),
            of(".js"),
        ),
        ("tsc", command("bazel/dev/check_types.sh", f"{cache}/types"), of(".js")),
        (
            "StyLua",
            command("env", f"NODE_PATH={cache}/node_modules", "node", "bazel/dev/stylua.cjs"),
            of(".luau"),
        ),
        ("selene", command("selene", "--no-summary", "--config", "apps/selene.toml"), of(".luau")),
        (
            "clang-tidy",
            lambda sources: clang_tidy.check(sources, cache / "clang-tidy"),
            # In a whole run, headers are checked through the files that include them.
            of(".c", ".cc", ".h", ".hpp") if named else of(".c", ".cc"),
        ),
    ]
    failed = False
    for name, linter, sources in linters:
        if sources:
            start = time.monotonic()
            clean = linter(sources)
            seconds = time.monotonic() - start
            verdict = "clean" if clean else "FAILED"
            print(f"{name}: {verdict} ({len(sources)} files, {seconds:.0f} s)", flush=True)
            failed |= not clean
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
