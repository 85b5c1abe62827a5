"""Usage: pack.py TARGET BUILT_FOLDER DIR. Writes a target's archives and wheel into DIR.

The same sources give the same bytes: no file holds the time of its build.
"""

import gzip
import hashlib
import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import hatchling.build
from pins import PINS, ROOT


class Names(NamedTuple):
    command: str
    library: str
    callbacks: str


NAMES = {
    "linux": Names("goldendiff", "libgoldendiff.so.0", "_callbacks.so"),
    "macos": Names("goldendiff", "libgoldendiff.0.dylib", "_callbacks.so"),
    "windows": Names("goldendiff.exe", "goldendiff.dll", "_callbacks.dll"),
}
WHEEL_PLATFORMS = {
    "linux-aarch64": "manylinux_2_28_aarch64",
    "linux-x86_64": "manylinux_2_28_x86_64",
    "macos-aarch64": "macosx_11_0_arm64",
    "macos-x86_64": "macosx_11_0_x86_64",
    "windows-x86_64": "win_amd64",
}
# The names by which a linker finds the library for -lgoldendiff.
LINKS = {"linux": "libgoldendiff.so", "macos": "libgoldendiff.dylib"}
RUNTIME_LICENSES = {
    "zig's compiler runtime": "LICENSE",
    "libc++, libc++abi and libunwind": "lib/libcxx/LICENSE.TXT",
    "the MinGW-w64 runtime (Windows only)": "lib/libc/mingw/COPYING",
    "glibc's start-up code (Linux only)": "lib/libc/glibc/LICENSES",
}

Files = dict[str, bytes]


def version() -> str:
    (found,) = re.findall(r'#define GD_VERSION "(.+)"', (ROOT / "lib/goldendiff.h").read_text())
    return str(found)


def third_party_licenses(zig: Path, sources: Path) -> bytes:
    texts = {"rbx-dom, for the schema": (ROOT / "golden/schema/LICENSE.rbx-dom").read_bytes()}
    for name, pin in PINS.items():
        with tarfile.open(sources / pin["debian_file"]) as archive:
            member = next(each for each in archive if each.name.partition("/")[2] == pin["license"])
            file = archive.extractfile(member)
            assert file
            texts[name] = file.read()
    texts |= {name: (zig / path).read_bytes() for name, path in RUNTIME_LICENSES.items()}
    return b"\n".join(f"======== {name} ========\n\n".encode() + texts[name] for name in texts)


def write_zip(path: Path, files: Files, executable: str) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=9)


def write_tar(path: Path, files: Files, links: dict[str, str]) -> None:
    top = path.name.removesuffix(".tar.gz")
    with (
        gzip.GzipFile(path, "wb", mtime=0) as packed,
        tarfile.TarFile(None, "w", packed) as archive,
    ):
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(content)
            entry.mode = 0o755 if name.startswith(("bin/", "lib/")) else 0o644
            archive.addfile(entry, io.BytesIO(content))
        for name, destination in links.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.type, entry.linkname = tarfile.SYMTYPE, destination
            archive.addfile(entry)


def import_library(zig: Path, exports: Path) -> bytes:
    """What a Windows linker reads in place of the DLL."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "goldendiff.lib")
        options: list[str | Path] = ["-m", "i386:x86-64", "-d", exports, "-l", path]
        subprocess.run([zig / "zig", "dlltool", *options], check=True)
        return path.read_bytes()


def write_wheel(output: Path, platform: str, files: Files) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
            Path(folder, name).chmod(0o755)
        os.environ.update(GOLDENDIFF_WHEEL_FILES=folder, GOLDENDIFF_WHEEL_PLATFORM=platform)
        os.chdir(ROOT)
        hatchling.build.build_wheel(str(output))


def write_checksums(output: Path) -> None:
    files = sorted(output.glob(f"*goldendiff-{version()}-*"))
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (output / "SHA256SUMS").write_text("".join(lines))


def main(target: str, built: Path, output: Path) -> None:
    zig, system = Path(os.environ["GOLDENDIFF_ZIG"]), target.partition("-")[0]
    names, stem = NAMES[system], f"goldendiff-{version()}-{target}"
    command = {names.command: (built / "command").read_bytes()}
    library = (built / "library").read_bytes()
    sources = Path(os.environ["GOLDENDIFF_DEBIAN_SOURCES"])
    licenses = {"THIRD-PARTY-LICENSES": third_party_licenses(zig, sources)}
    notices = {name: (ROOT / name).read_bytes() for name in ("LICENSE", "NOTICE")} | licenses

    output.mkdir(parents=True, exist_ok=True)
    write_zip(output / f"{stem}.zip", command | notices, executable=names.command)

    headers = ("goldendiff.h", "goldendiff.hpp")
    files = {f"include/{name}": (ROOT / "lib" / name).read_bytes() for name in headers} | notices
    links = {}
    if system == "windows":
        files[f"bin/{names.library}"] = library
        files["lib/goldendiff.lib"] = import_library(zig, built / "exports")
    else:
        files[f"lib/{names.library}"] = library
        links[f"lib/{LINKS[system]}"] = names.library
    # Not a zip, so that no tool manager takes it for the command's archive.
    write_tar(output / f"lib{stem}.tar.gz", files, links)

    compiled = {names.library: library, names.callbacks: (built / "callbacks").read_bytes()}
    write_wheel(output, WHEEL_PLATFORMS[target], command | compiled | licenses)
    write_checksums(output)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve())
