"""A repository that an earlier release set up goes on working, without another `git install`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from frozen_test import FROZEN


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def commit_edit(old, new):
    Path("base.rbxmx").write_text(Path("base.rbxmx").read_text().replace(old, new))
    git("commit", "--all", "--message", new)


@pytest.mark.parametrize(
    ("sample", "driver"),
    [
        ("gitconfig", "goldendiff"),
        ("second/gitconfig", "goldendiff"),
        ("second/gitconfig", "goldendiff-ancestors"),
    ],
)
def test_the_drivers_diff_and_merge(repository, monkeypatch, sample, driver):
    monkeypatch.setenv("PATH", str(Path(os.environ["GOLDENDIFF"]).parent), prepend=os.pathsep)
    shutil.copyfile(FROZEN / sample, ".git/config")
    Path(".gitattributes").write_text(f"*.rbxmx diff=goldendiff merge={driver}\n")
    git("add", "base.rbxmx")
    git("commit", "--message", "base")
    git("branch", "theirs")
    # The two edits are on adjacent lines, so git alone could not merge them.
    commit_edit('"Anchored">false', '"Anchored">true')
    git("switch", "theirs")
    commit_edit('"Transparency">0<', '"Transparency">1<')
    git("merge", "--no-edit", "@{-1}")
    report = git("diff", "HEAD~2")
    assert "Anchored: false -> true" in report
    assert "Transparency: 0 -> 1" in report
    assert "+  Transparency: 1" in git("show", "HEAD~")
