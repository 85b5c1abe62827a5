"""Holds later releases to what earlier ones promised. See docs/reference/compatibility.md."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

FROZEN = Path("testdata/frozen").absolute()
BROKEN = "<roblox><Item"

# For people, so only their type is frozen.
PROSE = {"error"}
# The same for what a side did in a conflict over the tree.
TREE_CONFLICTS = {"removal", "move", "cycle", "namesake"}


def goldendiff(*arguments, status=0):
    result = subprocess.run([os.environ["GOLDENDIFF"], *arguments], capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result.stdout


def holds(actual, frozen):
    """Whether `actual` is `frozen`, apart from added fields and the order of entries."""
    if type(actual) is not type(frozen):
        return False
    if isinstance(frozen, dict):
        prose = PROSE | (
            {"base", "ours", "theirs"} if frozen.get("kind") in TREE_CONFLICTS else set()
        )
        return all(
            key in actual
            and (type(actual[key]) is type(value) if key in prose else holds(actual[key], value))
            for key, value in frozen.items()
        )
    if isinstance(frozen, list) and frozen and isinstance(frozen[0], dict):
        return len(actual) == len(frozen) and all(
            any(holds(candidate, entry) for candidate in actual) for entry in frozen
        )
    return actual == frozen


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ({"a": [{"b": 2, "new": 0}, {"b": 1}], "error": "reworded", "new": 0}, True),
        ({"a": [{"b": 1}, {"b": 3}], "error": ""}, False),
        ({"a": [{"b": True}, {"b": 2}], "error": ""}, False),
        ({"a": [{"b": 1}, {"b": 2}, {"b": 2}], "error": ""}, False),
        ({"a": [{"b": 1}, {"b": 2}], "error": None}, False),
        ({"a": [{"b": 1}, {"b": 2}]}, False),
    ],
)
def test_only_added_fields_pass_for_the_same_report(actual, expected):
    assert holds(actual, {"a": [{"b": 1}, {"b": 2}], "error": "why"}) == expected


def lay_out(files):
    """Each file gets the content of the model that it names, or else the text itself."""
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(Path(content).read_text() if content.endswith(".rbxmx") else content)


FOLDERS = {
    "a/same.rbxmx": "base.rbxmx",
    "b/same.rbxmx": "base.rbxmx",
    "a/cut.rbxmx": "base.rbxmx",
    "b/cut.rbxmx": BROKEN,
    "a/ends.golden": '#goldendiff 1 raw\nScript A\n  Source: "a\\n"',
    "b/ends.golden": '#goldendiff 1 raw\nScript A\n  Source: "a\\r\\n"',
    "a/order.golden": "#goldendiff 1 ordered\nPart A\nPart B\nPart C",
    "b/order.golden": "#goldendiff 1 ordered\nPart C\nPart A\nPart B",
    "a/gone.golden": "#goldendiff 1\nPart A",
    "b/new.golden": "#goldendiff 1\nPart A",
}
SUITE = {
    **{f"t/{name}.rbxmx": "base.rbxmx" for name in ("diff", "directive", "missing", "skipped")},
    "t/cut.rbxmx": BROKEN,
    "t/diff.rbxmx.golden": "#goldendiff 1\n#+unit: Car.Bomb\n",
    "t/directive.rbxmx.golden": "#+unit\n",
    "t/orphan.rbxmx.golden": "#goldendiff 1\n",
    "t/skipped.rbxmx.golden-config": '{"Struct": "xml"}',
}
CORPUS = {
    "list.toml": "source = [{path = 'old'}, {path = 'new'}, {path = 'absent'}]",
    "list.record.toml": "version = 1\nsource.old = {count = 1, failures = ['mended.rbxmx']}",
    "old/mended.rbxmx": "base.rbxmx",
    "old/cut.rbxmx": BROKEN,
    "new/empty.rbxmx": "",
}
REPORTS = {
    "diff": ({}, "diff base.rbxmx ours.rbxmx", 1),
    "diff_equal": ({}, "diff base.rbxmx base.rbxmx", 0),
    "diff_folders": (FOLDERS, "diff a b", 2),
    "merge": ({}, "merge base.rbxmx ours.rbxmx theirs.rbxmx -o out.rbxmx", 1),
    "merge_resolved": ({}, "merge base.rbxmx ours.rbxmx theirs.rbxmx -o out.rbxmx --ours", 0),
    "check": (SUITE, "check t", 1),
    "check_exec": ({}, "check base.rbxmx --exec false", 1),
    "check_no_tests": ({}, "check --filter absent", 1),
    "update": (SUITE, "update --prune t", 1),
    "corpus": (CORPUS, "corpus list.toml", 1),
}


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_only_gains_fields(models, name):
    files, command, status = REPORTS[name]
    lay_out(files)
    report = goldendiff(*command.split(), "--format", "json", status=status)
    assert holds(json.loads(report), json.loads((FROZEN / f"reports/{name}.json").read_text())), (
        report
    )


def test_the_json_of_a_dump_does_not_change(models):
    # Suites compare it token by token, so it cannot even gain a field.
    report = goldendiff("dump", "--format", "json", FROZEN / "models/values.rbxmx")
    assert json.loads(report) == json.loads((FROZEN / "reports/dump.json").read_text())


def test_planted_edits_only_gain_fields(models):
    # A seed gives other edits in another release, so only the fields of each kind are frozen.
    def fields(report):
        return {
            (edit["kind"], key, type(value))
            for edit in report["edits"]
            for key, value in edit.items()
        }

    goldendiff("generate", "--instances", "3000", "-o", "old.rbxl")
    report = json.loads(
        goldendiff("generate", "--from", "old.rbxl", "--edits", "200", "-o", "new.rbxl")
    )
    frozen = json.loads((FROZEN / "reports/edits.json").read_text())
    assert report["version"] == frozen["version"]
    assert fields(frozen) <= fields(report)


def flags_of(command):
    """The flags in the help, as `--quiet`, `-q,--quiet`, `--output=` and `--format=json`."""
    flags = set()
    pattern = r"^  (?:(-\w),|   ) (--[\w-]+)(\[=\w+\]| \S+)?"
    for short, name, value in re.findall(pattern, goldendiff("help", *command.split()), re.M):
        choices = value.strip().split("|") if "|" in value else [""]
        ends = ["", "="] if value.startswith("[") else [f"={x}" for x in choices] if value else [""]
        flags |= {name + end for end in ends} | ({f"{short},{name}"} if short else set())
    return flags


@pytest.mark.parametrize("sample", ["commands.toml", "second/commands.toml"])
def test_no_command_loses_a_flag(sample):
    for command, flags in tomllib.loads((FROZEN / sample).read_text()).items():
        assert set(flags.split()) - flags_of(command) == set(), command


@pytest.mark.parametrize("release", ["FIRST", "SECOND"])
@pytest.mark.parametrize("interface", ["OWN_HEADER", "CURRENT_HEADER", "WRAPPER"])
def test_a_c_or_cpp_program_runs(models, release, interface):
    if release == "FIRST":  # It checks its whole folder, which held only these models.
        for later in FROZEN.glob("second/models/*"):
            Path(later.name).unlink()
    subprocess.run([os.environ[f"{release}_WITH_{interface}"]], check=True)


def test_the_c_programs_call_every_function():
    called = set()
    for folder in (FROZEN / "programs", FROZEN / "second"):
        declared = re.findall(r"GD_API [^(;#]*\b(gd_\w+)\(", (folder / "goldendiff.h").read_text())
        called |= set(re.findall(r"\b(gd_\w+)\(", (folder / "program.c").read_text()))
        assert set(declared) == called


@pytest.mark.parametrize("program", ["programs/program.py", "second/python_program.py"])
def test_a_python_program_runs(tmp_path, program):
    options = ["-p", "goldendiff.pytest_plugin", "-p", "no:cacheprovider", f"--basetemp={tmp_path}"]
    command = [sys.executable, "-m", "pytest", "-q", *options, FROZEN / program]
    subprocess.run(command, check=True, env={**os.environ, "PYTHONPATH": "lib/python"})
