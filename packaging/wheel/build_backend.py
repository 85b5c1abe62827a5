"""Builds the wheel: Bazel compiles, Hatchling packs, and auditwheel adds the shared libraries."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import hatchling.build
from hatchling.build import build_sdist

__all__ = ["build_sdist", "build_wheel"]

# hatch_hook.py tells Hatchling to pack these.
NATIVE_FOLDER = Path("build/native")
NATIVE_FILES = [
    "apps/cli/goldendiff",
    "apps/cli/goldendiff-server",
    "lib/python/goldendiff/_callbacks.so",
    "packaging/libgoldendiff.so.0",
]


def run(*command: str | Path) -> None:
    if subprocess.run(command, stdin=subprocess.DEVNULL, check=False).returncode != 0:
        sys.exit("goldendiff: the wheel was not built; the cause is above")


def compile_native_files(scratch: Path) -> None:
    run("./dev", "check-build-tools")
    # pip often builds in a folder that it then deletes, so leave no server or output behind.
    bazel = ["/usr/bin/bazel", "--batch", f"--output_base={scratch}/bazel"]
    run(*bazel, "build", f"--symlink_prefix={scratch}/", "//packaging:wheel_content")
    NATIVE_FOLDER.mkdir(parents=True, exist_ok=True)
    run("install", "--strip", *(scratch / "bin" / file for file in NATIVE_FILES), NATIVE_FOLDER)
    licenses = subprocess.check_output("packaging/third_party_licenses.sh")
    (NATIVE_FOLDER / "THIRD-PARTY-LICENSES").write_bytes(licenses)


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        compile_native_files(scratch)
        plain = scratch / hatchling.build.build_wheel(folder)
        shutil.rmtree(NATIVE_FOLDER)
        run(sys.executable, "-m", "auditwheel", "repair", "-w", scratch / "repaired", plain)
        (name,) = os.listdir(scratch / "repaired")
        shutil.copy(scratch / "repaired" / name, wheel_directory)
    return name
