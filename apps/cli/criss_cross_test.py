"""Merges of branches that have merged each other, and so have two common ancestors."""

from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, item, run
from git_support import commit, diverge, git, holds, needs_lfs, use_lfs

pytestmark = pytest.mark.usefixtures("repository")
FILE = "car.rbxm"
SPAWN = item("SpawnLocation", "Debug")


def merge_each_other(ours=None, theirs=None):
    """Each branch merges the other's last commit. A given model settles that branch's conflict."""
    old_main = git("rev-parse", "main").strip()
    for branch, other, model in (("main", "topic", ours), ("topic", old_main, theirs)):
        git("checkout", branch)
        git("merge", other, status=int(bool(model)))
        if model:
            commit(FILE, model)


def remove_after_crossing():
    diverge(FILE, car(SPAWN, seat=0.5), car(Locked=True))
    merge_each_other()
    commit(FILE, car(SPAWN, seat=0.5, Locked=True, Anchored=True))
    git("checkout", "main")
    commit(FILE, car(Locked=True, Reflectance=0.5))
    return car(Locked=True, Anchored=True, Reflectance=0.5)


@pytest.mark.parametrize("lfs", [False, pytest.param(True, marks=needs_lfs)])
def test_what_was_removed_stays_removed(lfs):
    if lfs:
        use_lfs()
    run("git", "install")
    expected = remove_after_crossing()
    git("merge", "topic")
    assert holds(FILE, expected)


@pytest.mark.parametrize("flags", ["", "--threads 1 "])
def test_the_first_releases_settings_are_mended_or_reported(flags):
    run("git", "install")
    expected = remove_after_crossing()
    driver = f"'{GOLDENDIFF}' git merge-driver {flags}-- %O %A %B %P"
    git("config", "merge.goldendiff.driver", driver)
    git("config", "merge.goldendiff.recursive", "binary")
    git("config", "--remove-section", "merge.goldendiff-ancestors")
    assert ("git install" if flags else "now mended") in git("merge", "topic")
    assert holds(FILE, expected)
    git("reset", "--hard", "HEAD~")
    assert ("warning" in git("merge", "topic")) == bool(flags)
    assert holds(FILE, expected)


def test_resolve_finds_the_base_in_a_clone_without_the_drivers():
    run("git", "install")
    expected = remove_after_crossing()
    git("config", "--remove-section", "merge.goldendiff")
    Path(".git/info/attributes").unlink()
    git("merge", "topic", status=1)
    run("git", "resolve")
    assert holds(FILE, expected)


# Going back to the old value is a decision too.
@pytest.mark.parametrize(("ours", "theirs"), [(0.25, 0.5), (0.5, 0.25), (0, 0.5), (0.5, 0.5)])
def test_ancestors_that_conflict_still_conflict_unless_settled_alike(ours, theirs):
    run("git", "install")
    diverge(FILE, car(seat=0.25), car(seat=0.5))
    merge_each_other(car(seat=ours, Locked=True), car(seat=theirs, Anchored=True))
    git("checkout", "main")
    git("merge", "topic", status=int(ours != theirs))
    run("git", "resolve", "--theirs")
    assert holds(FILE, car(seat=theirs, Locked=True, Anchored=True))


def test_ancestors_that_both_added_the_file_still_conflict():
    run("git", "install")
    commit()
    git("checkout", "-b", "topic")
    commit(FILE, SPAWN)
    git("checkout", "main")
    commit(FILE, car())
    merge_each_other(car(), SPAWN)
    assert "both sides added" in git("merge", "main", status=1)
