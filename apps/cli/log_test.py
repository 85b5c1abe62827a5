"""REV:FILE, log and blame, in small repositories."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, changes, item, refusal, run, save
from git_support import git, needs_lfs, use_lfs
from history_support import blame, commit, log, merge, story

FILE = "m.rbxmx"
pytestmark = pytest.mark.usefixtures("repository")


def door(name="Door", **properties):
    return item(
        "Part", name, item("Decal", "Sign", Transparency=0.5), Reflectance=0.25, **properties
    )


def house(*inside, yard=()):
    return item("Model", "House", *inside), item("Folder", "Yard", *yard)


def script(*lines):
    return item("Script", "S", Source="".join(line + "\n" for line in lines))


def test_a_revision_stands_wherever_a_file_is_read(monkeypatch):
    commit("one", car(), path="maps/a b.rbxm")
    save("maps/a b.rbxm", car(Anchored=True))
    edit = ["set Car.Body Anchored"]
    for old in ("HEAD", "main@{2999-01-01 10:30}", "", ":0"):
        assert changes(old + ":maps/a b.rbxm", "maps/a b.rbxm") == edit
    monkeypatch.chdir("maps")
    for old in ("HEAD:maps/a b.rbxm", "HEAD:./a b.rbxm", "HEAD:a b.rbxm"):
        assert changes(old, "a b.rbxm") == edit
    run("convert", "HEAD:a b.rbxm", "old.rbxmx")
    assert run("dump", "HEAD:a b.rbxm").stdout == run("dump", "old.rbxmx").stdout
    run("merge", "HEAD:a b.rbxm", "HEAD:a b.rbxm", "a b.rbxm", "-o", "merged.rbxm")
    assert changes("old.rbxmx", "merged.rbxm") == edit
    shutil.copy("a b.rbxm", "HEAD:a b.rbxm")
    assert changes("HEAD:a b.rbxm", "a b.rbxm") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dump nope:m.rbxmx", "git knows no revision nope"),
        ("dump HEAD:x.rbxm", "the revision HEAD has no x.rbxm"),
        ("dump HEAD:./", "is a folder"),
        ("dump C:\\m.rbxmx", "No such file"),
        ("log x.rbxm", "no commit of HEAD has such a file"),
        ("log m.rbxmx --range nope", "nope"),
        ("log HEAD~1..HEAD m.rbxmx", "write --range HEAD~1..HEAD"),
        ("log m.rbxmx Car.Roof", "none of these commits has an instance Car.Roof"),
        ("log m.rbxmx Car/Body", "is not a path"),
        ("log m.rbxmx Car.Wheel", "Pick one by its number:\n  Car.Wheel#1  Part\n  Car.Wheel#2"),
        ("blame m.rbxmx Car.Wheel#3", "2 instances have the path Car.Wheel"),
        ("blame m.rbxmx Car.Roof", "there is no instance Car.Roof"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    commit("one", car(item("Part", "Wheel"), item("Part", "Wheel")))
    assert cause in refusal(*arguments.split())


def test_a_model_or_folder_named_like_a_command_is_still_compared():
    commit("one", car())
    save("log", car(Anchored=True))
    assert "Anchored" in run("log", FILE, status=1).stdout
    for content in ("", "some text"):
        Path("log").write_text(content)
        assert story(FILE) == ["one: add"]
    save("restore/a.rbxmx", car())
    save("other/a.rbxmx", car(Anchored=True))
    assert "Anchored" in run("restore", "other", status=1).stdout


def test_an_instance_is_followed_through_renames_and_moves():
    commit("build", *house(door()))
    commit("anchor", *house(door(Anchored=True)))
    commit("rename", *house(door("Gate", Anchored=True)))
    commit("other", *house(door("Gate", Anchored=True), item("Seat", "Sofa")))
    commit("noise", *house(item("Seat", "Sofa"), door("Gate", Anchored=True)))
    commit("move", *house(item("Seat", "Sofa"), yard=[door("Gate", Anchored=True)]))
    commit("lock", *house(item("Seat", "Sofa"), yard=[door("Gate", Anchored=True, Locked=True)]))
    whole = ["lock: Locked", "move: move", "rename: rename", "anchor: Anchored", "build: add"]
    assert story(FILE, "Yard.Gate") == story(FILE, "House.Door") == whole
    assert story(FILE, "Yard.Gate", "-n", 2) == whole[:2]
    assert story(FILE, "Yard.Gate", "--range", "HEAD~6..HEAD~2") == whole[2:4]
    assert story("HEAD~3:" + FILE, "House.Gate") == whole[2:]
    assert story(FILE, "Yard.Gate", "--property", "Anchored") == whole[3:]
    assert story(FILE, "--range", "HEAD..HEAD") == []
    assert "noise" not in [entry["subject"] for entry in log(FILE)]
    assert blame(FILE, "Yard.Gate")[0] == {
        "Anchored": "anchor",
        "ClassName": "build",
        "Locked": "lock",
        "Name": "rename",
        "Parent": "move",
        "Reflectance": "build",
    }


def test_a_path_may_be_pasted_from_a_script_or_a_report():
    commit("build", car(item("Part", "Wheel"), item("Part", "Wheel", Locked=True)))
    assert story(FILE, "game.Car.Body") == ["build: add"]
    assert "Locked" in blame(FILE, "Car.Wheel (#2 of 2, near 0, 0, 0)")[0]


def test_the_log_of_an_instance_leaves_out_the_sizes_of_the_file():
    commit("build", car())
    assert "Instances" in run("log", FILE, "--stat").stdout
    assert "Instances" not in run("log", FILE, "Car.Body", "--stat").stdout


def test_a_property_that_never_changed_may_be_misspelled():
    commit("build", car())
    commit("anchor", car(Anchored=True))
    assert "named anchored" in run("log", FILE, "Car.Body", "-p", "anchored").stderr
    assert not run("log", FILE, "Car.Body", "-p", "Anchored").stderr


def test_what_is_gone_is_found_with_each_of_its_lives():
    commit("build", *house(door()))
    commit("wreck", item("Folder", "Yard"))
    commit("again", *house(door()))
    os.remove(FILE)
    commit("delete")
    commit("return", *house(door()))
    commit("remove", *house())
    lives = ["remove: remove", "return: add", "delete: remove", "again: add", "wreck: remove"]
    assert story(FILE, "House.Door.Sign") == [*lives, "build: add"]


def test_the_file_is_followed_through_renames_and_conversions(monkeypatch):
    first, second, third = "a [1]*.rbxm", "-é/b.rbxm", "-é/c.rbxmx"
    commit("build", car(), path=first)
    os.renames(first, second)
    commit("rename")
    os.remove(second)
    commit("convert", car(Anchored=True), path=third)
    assert story("--", third) == ["convert: Anchored", "rename: ", "build: add"]
    assert [entry["file"] for entry in log("--", third)] == [third, second, first]
    assert story("--range", "HEAD~2", "--", third) == ["build: add"]
    monkeypatch.chdir("-é")
    assert story("c.rbxmx", "Car.Body") == ["convert: Anchored", "build: add"]
    os.remove("c.rbxmx")
    commit("unrelated", *house(), path="d.rbxmx")
    absolute = Path("d.rbxmx").absolute()
    monkeypatch.chdir(Path.home())
    assert story(absolute) == ["unrelated: add, add"]


def diverge(base, ours, theirs):
    commit("base", base)
    git("checkout", "-b", "topic")
    commit("theirs", theirs)
    git("checkout", "main")
    commit("ours", ours)


def test_a_merge_is_listed_only_where_it_differs_from_both_sides():
    diverge(car(), car(Anchored=True), car(seat=0.5))
    merge("topic", car(Anchored=True, seat=0.5))
    assert story(FILE, "Car.Seat") == ["theirs: Transparency", "base: add"]
    assert story(FILE, "Car.Body") == ["ours: Anchored", "base: add"]
    assert sorted(story(FILE)) == [
        "base: add",
        "merge: Transparency",
        "ours: Anchored",
        "theirs: Transparency",
    ]
    assert blame(FILE, "Car.Seat")[0]["Transparency"] == "theirs"
    git("checkout", "topic")
    merge("main", car(Anchored=True, seat=0.5))
    assert story(FILE, "-n", 9) == story(FILE, "--range", "main")


def test_a_merge_that_took_one_file_whole_shows_what_it_dropped():
    diverge(car(), car(door()), car(seat=0.5))
    merge("topic", car(seat=0.5))
    assert story(FILE, "Car.Door") == ["merge: remove", "ours: add"]
    assert "kept one side" in log(FILE, "Car.Door")[0]["notes"][0]


def test_lines_are_blamed_across_a_merge_and_in_the_working_file():
    diverge(script("a", "b", "c"), script("A", "b", "c"), script("a", "b", "c", "d"))
    merge("topic", script("A", "b", "x", "c", "d"))
    save(FILE, script("new", "A", "b", "x", "c", "d"))
    assert blame(FILE, "S")[1] == ["working", "ours", "base", "merge", "base", "theirs"]
    assert blame("topic:" + FILE, "S")[1] == ["base", "base", "base", "theirs"]
    assert "not committed" in run("blame", FILE, "S").stdout


def test_a_return_to_the_default_is_blamed():
    commit("build", car(Anchored=True))
    commit("loosen", car())
    assert blame(FILE, "Car.Body")[0]["Anchored"] == "loosen"


def test_an_unreadable_revision_is_named_and_stepped_over():
    commit("build", car())
    Path(FILE).write_text("<roblox><Item")
    commit("break")
    commit("mend", car(Anchored=True))
    assert story(FILE, "Car.Body", status=2) == ["mend: Anchored", "break: ?", "build: add"]
    mend, broken, _ = log(FILE, status=2)
    assert "may also be from " + broken["commit"][:7] in mend["notes"][0]
    assert FILE in broken["error"]
    properties = blame(FILE, "Car.Body", status=2)[0]
    assert (properties["Anchored"], properties["Name"]) == ("mend?", "build")


@needs_lfs
def test_lfs_is_followed_and_missing_content_is_not_called_an_addition():
    use_lfs()
    commit("build", car(), path="m.rbxm")
    first = next(path for path in Path(".git/lfs/objects").rglob("*") if path.is_file())
    commit("anchor", car(Anchored=True), path="m.rbxm")
    assert changes("HEAD~:m.rbxm", "m.rbxm") == ["set Car.Body Anchored"]
    assert story("m.rbxm", "Car.Body") == ["anchor: Anchored", "build: add"]
    first.unlink()
    assert story("m.rbxm", "Car.Body", status=2) == ["anchor: ?", "build: ?"]
    assert "LFS" in log("m.rbxm", status=2)[1]["error"]


def test_a_match_in_doubt_is_said():
    def posts(*shades):
        return item("Model", "Fence", *(item("Part", "Post", Transparency=x) for x in shades))

    commit("build", posts(0.1, 0.2, 0.3))
    commit("repaint", posts(0.6, 0.7))
    assert all(entry["in_doubt"] for entry in log(FILE, "Fence.Post#1"))
    assert not any(entry["in_doubt"] for entry in log(FILE, "Fence"))
    assert "in doubt" in run("log", FILE, "Fence.Post #1").stdout
    assert blame(FILE, "Fence.Post#1")[0]["Transparency"] == "repaint?"


@pytest.mark.parametrize("form", ["text", "stat", "summary", "markdown", "json", "html"])
def test_a_subject_stays_text(form):
    commit("evil \x1b[2J\r `x` </script><img src=x>", car())
    run("log", FILE, "--format", form, "-o", "out")
    output = Path("out").read_bytes().decode()
    assert "evil" in output
    assert not {"\x1b", "\r"} & set(output)
    assert form != "html" or "</script><img" not in output
    assert "\x1b" not in run("blame", FILE, "Car").stdout


def test_a_closed_pipe_ends_the_log_quietly():
    commit("build", car())
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [GOLDENDIFF, "log", FILE], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert result.stderr == b""


def test_a_shallow_clone_is_warned_of():
    commit("build", car())
    commit("anchor", car(Anchored=True))
    git("clone", "--depth=1", Path.cwd().as_uri(), "../shallow")
    assert "git fetch --unshallow" in run("log", "../shallow/" + FILE).stderr
