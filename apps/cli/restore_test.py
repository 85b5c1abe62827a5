"""The commands extract and restore. What they do to a model is tested in diff/history."""

from pathlib import Path

import pytest
from cli_support import car, changes, item, refusal, run, save
from history_support import commit

FILE = "m.rbxm"


@pytest.fixture(autouse=True)
def two_commits(repository):
    commit("build", car(), path=FILE)
    commit("edit", car(Anchored=True, seat=0.5), path=FILE)


def holds(path, *items):
    return changes(path, save("../expected.rbxmx", *items)) == []


def test_extract_writes_a_model_from_any_revision():
    run("extract", "HEAD~:" + FILE, "Car.Body", "Car.Seat", "-o", "old.rbxmx")
    assert holds("old.rbxmx", item("Part", "Body"), item("Seat", "Seat"))
    assert "is also the output" in refusal("extract", FILE, "Car", "-o", FILE)
    assert "not places" in refusal("extract", FILE, "Car", "-o", "car.rbxl")
    assert "no instance Car.Roof" in refusal("extract", FILE, "Car", "Car.Roof", "-o", "car.rbxm")
    assert not Path("car.rbxm").exists()


def test_restore_prints_what_it_changed_and_keeps_other_edits():
    save(FILE, car(Anchored=True, seat=1))
    assert "Anchored: true -> false" in run("restore", "HEAD~:" + FILE, "Car.Body").stdout
    assert holds(FILE, car(seat=1))
    assert Path(FILE).read_bytes().startswith(b"<roblox!")


def test_uncommitted_edits_are_discarded_only_by_force():
    before = save(FILE, car(Anchored=True, Locked=True)).read_bytes()
    assert "Locked: false -> true" in refusal("restore", "HEAD~:" + FILE, "Car")
    assert Path(FILE).read_bytes() == before
    run("restore", "HEAD~:" + FILE, "Car", "--force")
    assert holds(FILE, car())


def test_a_config_cannot_hide_an_uncommitted_edit():
    Path(".goldendiff.toml").write_text('ignore = ["Locked"]\n')
    save(FILE, car(Anchored=True, Locked=True))
    assert "not committed" in refusal("restore", "HEAD~:" + FILE, "Car.Body")


def test_an_uncommitted_removal_needs_no_force_and_nothing_to_do_writes_nothing():
    save(FILE, item("Model", "Car", item("Seat", "Seat", Transparency=0.5)))
    run("restore", "HEAD:" + FILE, "Car.Body")
    assert changes("HEAD:" + FILE, FILE) == []
    written = Path(FILE).stat().st_mtime_ns
    run("restore", "HEAD:" + FILE, "Car")
    assert Path(FILE).stat().st_mtime_ns == written


def test_the_path_may_be_the_present_one():
    body, seat = item("Part", "Body", Anchored=True), item("Seat", "Seat", Transparency=0.5)
    commit("rename", item("Model", "Van", body, seat), path=FILE)
    run("restore", "HEAD~2:" + FILE, "Van.Body")
    assert holds(FILE, item("Model", "Van", item("Part", "Body"), seat))


def test_into_names_another_working_file():
    copy = save("copy.rbxmx", car(Locked=True))
    assert "--into" in refusal("restore", FILE, "Car.Body")
    assert "is not committed" in refusal("restore", FILE, "Car.Body", "--into", copy)
    run("restore", FILE, "Car.Body", "--into", copy, "--force")
    assert holds(copy, car(Anchored=True))
    assert copy.read_bytes().startswith(b"<roblox ")
