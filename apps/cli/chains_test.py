"""The history commands on real histories, against pairwise diffs and against git itself."""

import json
import os
import shutil
import subprocess
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from cli_support import GOLDENDIFF, changes, run
from git_support import git
from history_support import blame, commit, log

CHAINS = Path(os.environ.get("GOLDENDIFF_SHARED", "absent"), "chains").absolute()
pytestmark = [
    pytest.mark.skipif(not CHAINS.is_dir(), reason="needs the real files in ../shared"),
    pytest.mark.skipif(
        "GOLDENDIFF_SANITIZER" in os.environ, reason="takes minutes under a sanitizer"
    ),
    pytest.mark.usefixtures("repository"),
]
SMALL_CHAINS = ["*+Player", "*+hitbox", "*+Map", "*+chickynoid"]


def commit_chain(pattern):
    """Gives the name of the file and its revisions, which are also the commits' subjects."""
    revisions = sorted(next(CHAINS.glob(pattern)).iterdir())
    name = "file" + revisions[0].suffix
    for revision in revisions:
        shutil.copyfile(revision, name)
        commit(revision.name)
    return name, revisions


def pairwise_changes(revisions):
    def compare(old, new):
        command = [GOLDENDIFF, "diff", "--format", "json", old, new]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)[
            "changes"
        ]

    return {new.name: compare(old, new) for old, new in pairwise([os.devnull, *revisions])}


@cache
def sources_by_path(revision):
    """Each path that only one instance has, with its source or None, as an XML parser sees it."""
    root = ElementTree.fromstring(run("convert", revision, "-", "--encoding", "xml").stdout)
    found, stack = [], [((), child) for child in root.findall("Item")]
    while stack:
        above, node = stack.pop()
        path = (*above, node.findtext("Properties/*[@name='Name']"))
        found.append((path, node.findtext("Properties/*[@name='Source']")))
        stack += [(path, child) for child in node.findall("Item")]
    counts = Counter(path for path, _ in found)
    return {path: source for path, source in found if counts[path] == 1}


def spelled(path):
    return "".join(f"[{json.dumps(name)}]" for name in path)


def is_within(change, path):
    return any(tuple(change.get(side, ())[: len(path)]) == path for side in ("path", "old_path"))


@pytest.mark.parametrize("pattern", SMALL_CHAINS)
def test_logs_agree_with_the_pairwise_diffs(pattern):
    name, revisions = commit_chain(pattern)
    diffs = pairwise_changes(revisions)
    listed = [(entry["subject"], entry["report"]["changes"]) for entry in reversed(log(name))]
    assert listed == [(subject, found) for subject, found in diffs.items() if found]

    # An instance that keeps its path throughout can be followed by that alone.
    lasting = set.intersection(*(set(sources_by_path(revision)) for revision in revisions))
    del diffs[revisions[0].name]
    edited = Counter(tuple(each.get("path", ())) for found in diffs.values() for each in found)
    paths = sorted(lasting, key=lambda path: (-edited[path], path))[:4]
    assert paths
    for path in {*paths, paths[0][:1]}:
        expected = {
            subject: [each for each in found if is_within(each, path)]
            for subject, found in diffs.items()
        }
        entries = log(name, spelled(path), "--range", f"HEAD~{len(diffs)}..HEAD")
        # Only a log spells out the references that a removal cleared.
        actual = {
            entry["subject"]: [
                each
                for each in entry["report"]["changes"]
                if each in diffs[entry["subject"]] or each["new"] != "nil"
            ]
            for entry in entries
        }
        assert {subject: actual.get(subject, []) for subject in expected} == expected


def test_blame_agrees_with_git_blame():
    revisions = sorted(next(CHAINS.glob("*+chickynoid")).iterdir())
    texts = [sources_by_path(revision) for revision in revisions]
    lasting = sorted(path for path in texts[0] if all(each.get(path) for each in texts))
    scripts = sorted(lasting, key=lambda path: -len({each[path] for each in texts}))[:6]
    for revision, sources in zip(revisions, texts, strict=True):
        shutil.copyfile(revision, "file.rbxl")
        for number, path in enumerate(scripts):
            Path(f"{number}.lua").write_text(sources[path].replace("\r\n", "\n"), encoding="utf-8")
        commit(revision.name)
    for number, path in enumerate(scripts):
        listing = git("blame", "--line-porcelain", f"{number}.lua").split("\n")
        expected = [
            line.removeprefix("summary ") for line in listing if line.startswith("summary ")
        ]
        assert len(set(expected)) > 1
        assert blame("file.rbxl", spelled(path))[1] == expected


@pytest.mark.parametrize("pattern", SMALL_CHAINS)
def test_restoring_gives_back_the_old_instance_and_changes_nothing_else(pattern):
    name, revisions = commit_chain(pattern)
    old, new = revisions[0], revisions[-1]
    lasting = sources_by_path(old).keys() & sources_by_path(new).keys()
    found = pairwise_changes([old, new])[new.name]
    paths = sorted({tuple(each.get("old_path", ())[:2]) for each in found} & lasting)[:4]
    assert paths
    source = f"HEAD~{len(revisions) - 1}:{name}"
    for path in map(spelled, paths):
        shutil.copyfile(new, name)
        run("restore", source, path)
        assert changes(new, name, "--ignore", path) == []
        run("extract", source, path, "-o", "then.rbxm")
        run("extract", name, path, "-o", "now.rbxm")
        assert changes("then.rbxm", "now.rbxm") == []


def test_a_log_reads_each_revision_once(monkeypatch):
    name, revisions = commit_chain("*+chickynoid")
    spy = Path.home() / "git"
    real = shutil.which("git")
    spy.write_text(
        f'#!/bin/sh\n[ "$2" = --batch ] || exec {real} "$@"\ntee -a "$HOME/read" | {real} "$@"\n'
    )
    spy.chmod(0o755)
    monkeypatch.setenv("PATH", f"{spy.parent}{os.pathsep}{os.environ['PATH']}")
    log(name, "Workspace")
    objects = Path.home().joinpath("read").read_text().split()
    assert len(objects) == len(set(objects)) == len(revisions)
