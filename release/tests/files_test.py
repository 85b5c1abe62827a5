"""Checks the form of every file of the release in $GOLDENDIFF_RELEASE, without running any."""

import hashlib
import os
import re
import struct
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from conftest import ROOT

RELEASE = Path(os.environ["GOLDENDIFF_RELEASE"])
TARGETS = [path.stem.split("-", 2)[2] for path in sorted(RELEASE.glob("goldendiff-*.zip"))]
API = set((ROOT / "packaging/exported_symbols.txt").read_text().split())
WHEEL_TAGS = {
    "linux-aarch64": "manylinux_2_28_aarch64",
    "linux-x86_64": "manylinux_2_28_x86_64",
    "macos-aarch64": "macosx_11_0_arm64",
    "macos-x86_64": "macosx_11_0_x86_64",
    "windows-x86_64": "win_amd64",
}


def targets_of(system):
    """Leaves the test out, and not skipped, if this release has no such target."""
    chosen = [target for target in TARGETS if target.startswith(system)]
    return pytest.mark.parametrize("target", chosen) if chosen else lambda test: None


def only(pattern, folder=RELEASE):
    (path,) = folder.glob(pattern)
    return path


def unpack_wheel(target):
    """Gives the command, the library and Python's callbacks."""
    zipfile.ZipFile(only(f"*-{WHEEL_TAGS[target]}.whl")).extractall("wheel")
    patterns = "*.data/scripts/*", "goldendiff/*goldendiff.*", "goldendiff/_callbacks.*"
    return [only(pattern, Path("wheel")) for pattern in patterns]


def tool(*command):
    return subprocess.check_output(command, text=True)


def test_the_checksums_cover_every_file():
    listed = tool("env", "-C", RELEASE, "sha256sum", "--check", "SHA256SUMS").splitlines()
    assert len(listed) == 3 * len(TARGETS) == len(os.listdir(RELEASE)) - 1 > 0


def test_the_module_has_the_version_of_the_release():
    version = only(f"goldendiff-*-{TARGETS[0]}.zip").name.split("-")[1]
    assert f'name = "goldendiff",\n    version = "{version}"' in (ROOT / "MODULE.bazel").read_text()


@targets_of("")
def test_the_archives_hold_the_wheels_files_and_the_licences(target):
    command, library, _ = unpack_wheel(target)
    notices = {"LICENSE", "NOTICE", "THIRD-PARTY-LICENSES"}
    with zipfile.ZipFile(only(f"goldendiff-*-{target}.zip")) as archive:
        assert set(archive.namelist()) == {command.name} | notices
        assert archive.read(command.name) == command.read_bytes()
        assert archive.getinfo(command.name).external_attr >> 16 & 0o111
    with tarfile.open(only(f"libgoldendiff-*-{target}.tar.gz")) as archive:
        members = {Path(member.name).name: member for member in archive}
        assert {"goldendiff.h", "goldendiff.hpp"} | notices < set(members)
        assert archive.extractfile(members[library.name]).read() == library.read_bytes()


@targets_of("linux")
def test_linux_needs_only_an_old_glibc(target):
    files = unpack_wheel(target)
    for file in files:
        text = tool("readelf", "--file-header", "--dynamic", "--version-info", file)
        assert ("AArch64" if target.endswith("aarch64") else "X86-64") in text
        for needed in re.findall(r"NEEDED.*\[(.*)\]", text):
            assert re.match(r"(libc|libm|libdl|libpthread|ld-linux-[\w-]+)\.so", needed)
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", text))) <= 28
    symbols = tool("readelf", "--dyn-syms", "--wide", files[1])
    assert set(re.findall(r"(?:GLOBAL|WEAK) +\w+ +\d+ (\S+)", symbols)) == API


@targets_of("windows")
def test_windows_needs_only_its_own_libraries(target):
    files = unpack_wheel(target)
    for file in files:
        for needed in re.findall(r"DLL Name: (.*)", tool("objdump", "-p", file)):
            assert re.fullmatch(r"(?i)(advapi32|kernel32|ntdll|ws2_32|api-ms-win-.*)\.dll", needed)
    exports = tool("objdump", "-p", files[1]).partition("[Ordinal/Name Pointer] Table")[2]
    assert set(re.findall(r"\] (\w+)", exports.partition("\n\n")[0])) == API


class MachO:
    """The load commands of a 64-bit Mach-O file, as <mach-o/loader.h> lays them out."""

    SYMBOLS, LOAD_LIBRARY, OWN_NAME, SIGNATURE, BUILD_VERSION = 0x2, 0xC, 0xD, 0x1D, 0x32

    def __init__(self, path):
        self.data = path.read_bytes()
        magic, self.processor, _, self.kind, count = struct.unpack_from("<5I", self.data)
        assert magic == 0xFEEDFACF
        self.commands, offset = [], 32
        for _ in range(count):
            kind, size = struct.unpack_from("<2I", self.data, offset)
            self.commands.append((kind, self.data[offset + 8 : offset + size]))
            offset += size

    def bodies(self, wanted):
        return [body for kind, body in self.commands if kind == wanted]

    def names(self, wanted):
        return [body[16:].rstrip(b"\0").decode() for body in self.bodies(wanted)]

    def exports(self):
        table, count, strings, _ = struct.unpack("<4I", *self.bodies(self.SYMBOLS))
        defined_and_external = 0x0F
        for name, kind, *_ in struct.iter_unpack("<IBBHQ", self.data[table : table + 16 * count]):
            if kind == defined_and_external:
                yield self.data[strings + name : self.data.index(0, strings + name)].decode()


@targets_of("macos")
def test_macos_needs_only_its_system_library(target):
    command, library, callbacks = files = [MachO(path) for path in unpack_wheel(target)]
    for file in files:
        assert file.processor == (0x100000C if target.endswith("aarch64") else 0x1000007)
        assert file.names(MachO.LOAD_LIBRARY) == ["/usr/lib/libSystem.B.dylib"]
        macos, version_11 = 1, 11 << 16
        assert struct.unpack_from("<2I", *file.bodies(MachO.BUILD_VERSION)) == (macos, version_11)
    executable, shared_library = 2, 6
    assert (command.kind, library.kind, callbacks.kind) == (executable, *[shared_library] * 2)
    assert library.names(MachO.OWN_NAME) == ["@rpath/libgoldendiff.0.dylib"]
    linkers_own = {"__mh_dylib_header", "___dso_handle"}
    assert set(library.exports()) - linkers_own == {"_" + name for name in API}
    assert "_is_past" in callbacks.exports()


# Apple's own processors run no code without a signature. Intel Macs ask for none.
@targets_of("macos-aarch64")
def test_the_macos_signature_covers_every_page(target):
    for file in map(MachO, unpack_wheel(target)):
        start, size = struct.unpack("<2I", *file.bodies(MachO.SIGNATURE))
        magic, _, _, first_slot, offset = struct.unpack_from(">5I", file.data, start)
        assert (magic, first_slot, start + size) == (0xFADE0CC0, 0, len(file.data))
        directory = file.data[start + offset :]
        magic, _, _, flags, hashes, _, _, count, limit = struct.unpack_from(">9I", directory)
        ad_hoc, page = 2, 1 << directory[39]
        assert (magic, flags & ad_hoc, limit) == (0xFADE0C02, ad_hoc, start)
        pages = [file.data[at : min(at + page, limit)] for at in range(0, limit, page)]
        expected = b"".join(hashlib.sha256(each).digest() for each in pages)
        assert directory[hashes : hashes + 32 * count] == expected
