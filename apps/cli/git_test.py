"""Real repositories, driven through git."""

import json
import shutil
from pathlib import Path

import pytest
from cli_support import car, item, refusal, run, save
from git_support import commit, diverge, git, holds, needs_lfs, use_lfs

pytestmark = pytest.mark.usefixtures("repository")
ANCHORED = "Anchored: false -> true"


def test_diff_shows_the_report_and_log_shows_goldens():
    run("git", "install")
    path = "my models/-car 'x'.rbxm"
    commit(path, car())
    save(path, car(Anchored=True))
    report = git("diff")
    assert f"diff --goldendiff a/{path} b/{path}" in report
    assert ANCHORED in report
    assert "\x1b" not in report
    assert "\x1b[" in git("-c", "color.diff=always", "diff")
    commit()
    assert "+  Anchored: true" in git("show")
    assert "+Part Car.Body" in git("log", "-p")
    assert ANCHORED in git("show", "--ext-diff")


def test_added_removed_and_renamed_files():
    run("git", "install")
    save("gone.rbxl", item("Folder", "Gone"))
    commit("from.rbxmx", car())
    Path("gone.rbxl").unlink()
    Path("from.rbxmx").unlink()
    save("to.rbxmx", car(Anchored=True))
    commit("-added.rbxlx", item("Script", "Fresh", Source="print(1)\n" * 50))
    report = git("diff", "HEAD~", "HEAD")
    for text in ("b/-added.rbxlx (added)", "Fresh", "b/gone.rbxl (removed)", "Gone", ANCHORED):
        assert text in report
    assert "a/from.rbxmx b/to.rbxmx (renamed)" in report
    own = run("git", "diff", "HEAD~", "HEAD", status=1).stdout
    for text in ("-added.rbxlx", "gone.rbxl", "from.rbxmx", "to.rbxmx", ANCHORED):
        assert text in own


def test_an_unreadable_revision_does_not_end_a_log():
    run("git", "install")
    commit("car.rbxm", car())
    Path("car.rbxm").write_bytes(Path("car.rbxm").read_bytes()[:70])
    commit()
    save("truck.rbxm", car())
    commit("car.rbxm", car(Anchored=True))
    for log in (git("log", "-p"), git("log", "-p", "--ext-diff")):
        assert log.count("    Edit") == 3
        assert "car.rbxm: " in log
    result = run("git", "diff", "HEAD~", status=2)
    assert "truck.rbxm" in result.stdout
    assert result.stderr.startswith("error: car.rbxm: ")


def test_git_diff_needs_no_set_up():
    Path("notes.txt").write_text("one")
    save("maps/LOBBY.RBXL", car())
    commit("car.rbxm", car())
    Path("notes.txt").write_text("two")
    run("git", "diff")
    save("car.rbxm", car(Anchored=True))
    git("add", "car.rbxm")
    save("maps/LOBBY.RBXL", car(Locked=True))

    def changed(*arguments):
        report = run("git", "diff", *arguments, status=1, cwd="maps").stdout
        return [name for name in ("Anchored", "Locked") if name in report]

    assert changed() == ["Locked"]
    assert changed("--staged") == ["Anchored"]
    assert changed("HEAD") == ["Anchored", "Locked"]
    commit()
    assert changed("HEAD~...HEAD", "--format", "markdown") == ["Anchored", "Locked"]
    assert not json.loads(run("git", "diff", "HEAD~", "HEAD", "-f", "json", status=1).stdout)[
        "equal"
    ]
    Path("maps/.goldendiff.toml").write_text('ignore = ["Locked", "Anchored"]')
    assert changed("HEAD~", "HEAD") == ["Anchored"]
    assert "nowhere" in refusal("git", "diff", "nowhere")
    assert "not a git repository" in refusal("git", "diff", cwd=Path.home())


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
@pytest.mark.parametrize("path", ["my car.rbxm", "car.rbxlx"])
def test_merges_by_property(command, path):
    run("git", "install")
    diverge(path, car(Anchored=True), car(item("Folder", "Extras"), Locked=True))
    git(command, "topic")
    assert holds(path, car(item("Folder", "Extras"), Anchored=True, Locked=True))
    assert Path(path).read_bytes().startswith(b"<roblox!") == path.endswith(".rbxm")
    assert git("status", "--porcelain") == ""


def test_a_conflict_leaves_a_file_with_ours_and_every_clean_change():
    run("git", "install")
    diverge("car.rbxm", car(seat=0.25), car(seat=0.5, Locked=True))
    output = git("merge", "topic", status=1)
    assert "Car.Seat" in output
    assert "goldendiff git resolve" in output
    assert git("status", "--porcelain") == "UU car.rbxm\n"
    golden = run("dump", "car.rbxm").stdout
    assert "Transparency: 0.25" in golden
    assert "Locked: true" in golden
    git("diff")
    assert "Locked" in run("git", "diff", status=1).stdout


@pytest.mark.parametrize(("theirs", "status"), [(car(Locked=True), 1), ("\n" + car(), 0)])
def test_a_file_that_both_sides_added_merges_only_if_equal(theirs, status):
    run("git", "install")
    commit()
    git("checkout", "-b", "topic")
    commit("car.rbxmx", theirs)
    git("checkout", "main")
    commit("car.rbxmx", car())
    assert ("both sides added this file" in git("merge", "topic", status=status)) == bool(status)
    assert run("dump", "car.rbxmx").stdout.count("Model Car") == 1 + status


def test_an_unreadable_side_is_a_conflict_that_keeps_ours():
    run("git", "install")
    diverge("car.rbxmx", car(Anchored=True), "<Item")
    before = Path("car.rbxmx").read_bytes()
    assert "theirs" in git("merge", "topic", status=1)
    assert Path("car.rbxmx").read_bytes() == before


@pytest.mark.parametrize("set_up", [None, [], ["--global"]])
def test_a_clone_merges_only_with_the_driver(set_up, monkeypatch):
    run("git", "install")
    diverge("car.rbxmx", car(Anchored=True), car(seat=0.5))  # A merge by line would succeed.
    git("clone", ".", "../clone")
    monkeypatch.chdir("../clone")
    if set_up is None:
        git("merge", "origin/topic", status=1)
        assert holds("car.rbxmx", car(Anchored=True))
    else:
        assert run("git", "install", *set_up).stderr == ""
        assert git("status", "--porcelain") == ""
        git("merge", "origin/topic")
        assert holds("car.rbxmx", car(Anchored=True, seat=0.5))


@needs_lfs
def test_files_in_lfs():
    use_lfs()
    tracked = Path(".gitattributes").read_text()
    assert "outrank" in run("git", "install", "--global").stderr
    run("git", "install")
    assert Path(".gitattributes").read_text().startswith(tracked)
    diverge("my car.rbxm", car(Anchored=True), car(Locked=True))
    assert ANCHORED in git("diff", "HEAD~", "HEAD")
    assert "+  Anchored: true" in git("show")
    assert ANCHORED in run("git", "diff", "HEAD~", "HEAD", status=1).stdout
    git("merge", "topic")
    assert holds("my car.rbxm", car(Anchored=True, Locked=True))
    assert git("cat-file", "blob", "HEAD:my car.rbxm").startswith("version https://git-lfs")
    assert git("status", "--porcelain") == ""

    shutil.rmtree(".git/lfs/objects")
    assert "git lfs fetch" in run("git", "diff", "HEAD~", "HEAD", status=2).stderr


def test_git_diff_takes_paths_after_two_dashes():
    save("maps/a b.rbxl", car())
    Path("maps/notes.txt").write_text("one")
    commit("car.rbxm", car())
    save("maps/a b.rbxl", car(Locked=True))
    Path("maps/notes.txt").write_text("two")
    commit("car.rbxm", car(Anchored=True))

    def changed(*arguments, cwd="."):
        report = run("git", "diff", *arguments, status=1, cwd=cwd).stdout
        return [name for name in ("Anchored", "Locked", "notes") if name in report]

    assert changed("HEAD~", "--", "car.rbxm") == ["Anchored"]
    assert changed("HEAD~", "HEAD", "--", "maps") == ["Locked"]
    assert changed("HEAD~", "--", "a b.rbxl", cwd="maps") == ["Locked"]
    assert changed("HEAD~", "--", ":!maps") == ["Anchored"]
    assert changed("--", "HEAD~", "HEAD") == ["Anchored", "Locked"]
    assert "no file at cra.rbxm" in run("git", "diff", "HEAD~", "--", "cra.rbxm").stderr


@needs_lfs
def test_git_diff_finds_a_renamed_and_edited_file_in_lfs():
    use_lfs()
    save("gone.rbxm", item("Folder", "Gone"))
    commit("car.rbxm", car())
    git("rm", "gone.rbxm", "car.rbxm")
    save("fresh.rbxm", item("Script", "Fresh"))
    commit("truck.rbxm", car(Anchored=True))
    report = run("git", "diff", "HEAD~", "HEAD", status=1).stdout
    for text in ("car.rbxm -> truck.rbxm", ANCHORED, "gone.rbxm: file rem", "fresh.rbxm: file add"):
        assert text in report


def test_the_driver_honours_the_config_file():
    run("git", "install")
    Path(".goldendiff.toml").write_text('tolerance = 0.01\neither-side = ["Part.Reflectance"]')
    diverge("car.rbxm", car(seat=0.005, Reflectance=0.25), car(seat=0.5, Reflectance=0.5))
    git("merge", "topic")
    assert holds("car.rbxm", car(seat=0.5, Reflectance=0.25))
