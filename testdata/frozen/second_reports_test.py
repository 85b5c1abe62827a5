"""Holds later releases to the JSON that the second one added."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from frozen_test import FOLDERS, FROZEN, goldendiff, holds, lay_out

# Guesses and text for people. They keep their fields and types, but not their values.
FREE = {"causes", "cause", "group", "key", "notes"}


def fields(value, path=()):
    """Each field, with its type and the `kind` of every object above it."""
    if isinstance(value, dict):
        steps = [((*path, value.get("kind"), key), item) for key, item in value.items()]
    else:
        steps = [(path, item) for item in value] if isinstance(value, list) else []
    own_type = float if type(value) is int else type(value)
    return {(path, own_type)}.union(*(fields(item, step) for step, item in steps))


def fixed_part(value):
    if isinstance(value, dict):
        return {key: fixed_part(item) for key, item in value.items() if key not in FREE}
    return [fixed_part(item) for item in value] if isinstance(value, list) else value


def still_holds(actual, frozen):
    return fields(frozen) <= fields(actual) and holds(actual, fixed_part(frozen))


@pytest.mark.parametrize(
    ("count", "causes", "expected"),
    [
        (1, [{"kind": "new"}, {"kind": "dragged", "facts": {"offset": [0.5], "new": 0}}], True),
        (2, [{"kind": "dragged", "facts": {"offset": [1]}}], False),
        (1, [{"kind": "dragged", "facts": {"offset": ["1"]}}], False),
        (1, [{"kind": "scaled", "facts": {"offset": [1]}}], False),
    ],
)
def test_a_guess_may_change_its_values_but_not_its_fields(count, causes, expected):
    frozen = {"count": 1, "causes": [{"kind": "dragged", "facts": {"offset": [1]}}]}
    assert still_holds({"count": count, "causes": causes}, frozen) == expected


@pytest.fixture
def history(repository):
    """Commits car.rbxmx three times, and then edits it."""
    Path("cut.rbxmx").write_text("<roblox><Item")
    for name in ("cut", "base", "ours"):
        shutil.copyfile(f"{name}.rbxmx", "car.rbxmx")
        subprocess.run(["git", "add", "car.rbxmx"], check=True)
        subprocess.run(["git", "commit", "--quiet", "--message", name], check=True)
    Path("car.rbxmx").write_text(Path("ours.rbxmx").read_text().replace("= 25", "= 26"))


MERGE = "merge base.rbxmx ours.rbxmx theirs.rbxmx -o out.rbxmx"
REPORTS = {
    "causes": ("diff causes_old.golden causes_new.golden --no-hunks --fail-on require,asset", 1),
    "blobs": ("diff blobs_old.rbxmx blobs_new.rbxmx --fail-on script", 0),
    "merge": (MERGE, 1),
    "merge_with_config": (f"{MERGE} --config {FROZEN}/second/goldendiff.toml", 1),
    "merge_namesakes": (
        "merge twins_base.rbxmx twins_ours.rbxmx twins_theirs.rbxmx -o out.rbxmx",
        1,
    ),
    "log": ("log car.rbxmx Car.Body --property Anchored", 2),
    "blame": ("blame car.rbxmx Car.Hood", 2),
    "blame_script": ('blame car.rbxmx Car["Drive\\x20v2"]', 2),
    "restore": ("restore HEAD~:car.rbxmx Car.Nose", 0),
}


def report_of(name):
    command, status = REPORTS[name]
    return goldendiff(*command.split(), "--format", "json", status=status)


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_only_gains_fields(history, name):
    report = report_of(name)
    frozen = json.loads((FROZEN / f"second/reports/{name}.json").read_text())
    assert still_holds(json.loads(report), frozen), report


def test_the_causes_of_whole_files_only_gain_fields(models):
    two_roots = "#goldendiff 1\nPart A\nPart B"
    ends = {name: text for name, text in FOLDERS.items() if name.endswith("ends.golden")}
    lay_out({"a/gone.golden": two_roots, "b/new.golden": two_roots, **ends})
    report = goldendiff("diff", "a", "b", "--format", "json", status=1)
    frozen = json.loads((FROZEN / "second/reports/whole_files.json").read_text())
    assert still_holds(json.loads(report), frozen), report
