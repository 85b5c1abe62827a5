"""Goldens of the first release hold data that is now hidden or shortened, and must still pass."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SAMPLES = Path("testdata/frozen/derived").absolute()
GOLDENS = ["plain", "raw", "only", "without_posts", "without_sources"]


def goldendiff(*arguments, status=0):
    result = subprocess.run([os.environ["GOLDENDIFF"], *arguments], capture_output=True)
    assert result.returncode == status, (result.stdout, result.stderr)
    return result.stdout


def assert_passes_and_stays(folder):
    before = {path: path.read_bytes() for path in folder.glob("*.golden")}
    goldendiff("check", folder)
    goldendiff("update", folder)
    assert before
    assert all(path.read_bytes() == text for path, text in before.items())


@pytest.mark.parametrize("name", GOLDENS)
def test_a_stored_golden_passes_until_its_model_is_edited(tmp_path, name):
    model = tmp_path / "fence.rbxmx"
    shutil.copyfile(SAMPLES / "fence.rbxmx", model)
    shutil.copyfile(SAMPLES / f"{name}.golden", tmp_path / "fence.rbxmx.golden")
    assert_passes_and_stays(tmp_path)
    model.write_text(model.read_text().replace('<Ref name="Part1">p2</Ref>', ""))
    goldendiff("check", tmp_path, status=1)


def test_the_corpus_passes_goldens_that_hold_all_derived_data(tmp_path):
    models = sorted(Path(os.environ.get("GOLDENDIFF_SHARED", "/none")).glob("corpus/files/*/*"))
    if not models:
        pytest.skip("the shared corpus is absent")
    for number, model in enumerate(models):
        copy = tmp_path / f"{number}{model.suffix}"
        shutil.copyfile(model, copy)
        # A raw golden holds all that any release has stored. Without `raw`, today's rules apply.
        text = goldendiff("dump", "--raw", copy).replace(b"#goldendiff 1 raw", b"#goldendiff 1", 1)
        Path(f"{copy}.golden").write_bytes(text)
    assert_passes_and_stays(tmp_path)
