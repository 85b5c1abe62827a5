"""Compares the build in $GOLDENDIFF with the native one in $GOLDENDIFF_NATIVE, byte for byte."""

import os
import subprocess
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("GOLDENDIFF_SHARED", "/nonexistent"))
HISTORY = sorted(SHARED.glob("corpus/history/*"))
CHAINS = sorted(folder for folder in SHARED.glob("chains/*") if folder.is_dir())


def outcome(build, arguments, output):
    command = [os.environ[build], *arguments, *(["-o", output] if output else [])]
    result = subprocess.run(command, capture_output=True, input=b"", check=False)
    assert result.returncode in (0, 1), result.stderr
    written = Path(output).read_bytes() if output else b""
    return [b"%d" % result.returncode, result.stderr, result.stdout, written]


def same(*arguments, output=None):
    """Both builds must end alike, print the same, and write the same to the file `output`."""
    ours = outcome("GOLDENDIFF", arguments, output)
    if output:
        os.remove(output)
    for our_bytes, native in zip(
        ours, outcome("GOLDENDIFF_NATIVE", arguments, output), strict=True
    ):
        if our_bytes != native:
            lines = zip(our_bytes.splitlines(), native.splitlines(), strict=False)
            first = next((pair for pair in lines if pair[0] != pair[1]), "the length")
            pytest.fail(f"{arguments} differs in {first!s:.600}")


def compare_reports(old, new):
    for report in ("text", "json", "html"):
        same("diff", old, new, "--format", report)


def compare_writers(file):
    same("convert", file, "-", "--encoding", "xml")
    for compression in ("lz4", "zstd"):
        same("convert", file, "-", "--encoding", "binary", "--compression", compression)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_generated_places(seed):
    same("generate", "--instances", "3000", "--seed", seed, output="base.rbxl")
    for side in ("1", "2"):
        same(
            "generate",
            "--from",
            "base.rbxl",
            "--edits",
            "60",
            "--seed",
            side,
            output=side + ".rbxl",
        )
    same("dump", "--raw", "1.rbxl")
    compare_writers("1.rbxl")
    compare_reports("base.rbxl", "1.rbxl")
    same("merge", "base.rbxl", "1.rbxl", "2.rbxl", output="merged.rbxl")


@pytest.mark.parametrize(
    "source", sorted(SHARED.glob("corpus/files/*")), ids=lambda path: path.name
)
def test_goldens_of_real_files(source):
    for file in sorted(source.glob("*.rbx*")):
        same("dump", file)


@pytest.mark.parametrize("pair", HISTORY, ids=lambda path: path.name)
def test_reports_of_real_commits(pair):
    old, new = (next(pair.glob(f"{side}.rbx*")) for side in ("old", "new"))
    compare_reports(old, new)


@pytest.mark.parametrize("chain", CHAINS, ids=lambda path: path.name)
def test_merges_of_real_commits(chain):
    first, second, third = sorted(chain.glob("*.rbx*"))[-3:]
    same("merge", second, third, first, output="merged" + third.suffix)
    compare_writers(third)
