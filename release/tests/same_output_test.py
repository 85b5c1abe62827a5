"""Compares the build in $GOLDENDIFF with the native one in $GOLDENDIFF_NATIVE, byte for byte."""

import os
import subprocess
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("GOLDENDIFF_SHARED", "/nonexistent"))
HISTORY = sorted(SHARED.glob("corpus/history/*"))
CHAINS = sorted(folder for folder in SHARED.glob("chains/*") if folder.is_dir())


def same(*arguments):
    """Gives the output."""
    ours, native = (
        subprocess.run([os.environ[build], *arguments], capture_output=True, input=b"", check=False)
        for build in ("GOLDENDIFF", "GOLDENDIFF_NATIVE")
    )
    assert native.returncode in (0, 1), native.stderr
    assert (ours.returncode, ours.stderr) == (native.returncode, native.stderr)
    if ours.stdout != native.stdout:
        lines = zip(ours.stdout.splitlines(), native.stdout.splitlines(), strict=False)
        first = next((pair for pair in lines if pair[0] != pair[1]), "the length")
        pytest.fail(f"{arguments} differs in {first!s:.600}")
    return native.stdout


def compare_reports(old, new):
    for report in ("text", "json", "html"):
        same("diff", old, new, "--format", report)


def compare_writers(file):
    same("convert", file, "-", "--encoding", "xml")
    for compression in ("lz4", "zstd"):
        same("convert", file, "-", "--encoding", "binary", "--compression", compression)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_generated_places(seed):
    Path("base").write_bytes(same("generate", "--instances", "3000", "--seed", seed, "-o", "-"))
    for side in ("1", "2"):
        edited = same("generate", "--from", "base", "--edits", "60", "--seed", side, "-o", "-")
        Path(side).write_bytes(edited)
    same("dump", "--raw", "1")
    compare_writers("1")
    compare_reports("base", "1")
    same("merge", "base", "1", "2", "-o", "-")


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
    same("merge", second, third, first, "-o", "-")
    compare_writers(third)
