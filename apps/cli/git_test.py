"""Real repositories, driven through git."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, changes, item, refusal, run, save

needs_lfs = pytest.mark.skipif(not shutil.which("git-lfs"), reason="git-lfs is not installed")
ANCHORED = "Anchored: false -> true"


def git(*arguments, status=0):
    result = subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == status, (result.stdout, result.stderr)
    return result.stdout + result.stderr


def commit(path=None, *items):
    if path:
        save(path, *items)
    git("add", "--all")
    git("commit", "--quiet", "--message", "Edit")


def diverge(path, ours, theirs):
    """Leaves `main` at ours and `topic` at theirs."""
    commit(path, car())
    git("checkout", "-b", "topic")
    commit(path, theirs)
    git("checkout", "main")
    commit(path, ours)


def use_lfs():
    git("lfs", "install", "--local")
    git("lfs", "track", "*.rbxm")


def holds(path, model):
    return changes(path, save("../expected.rbxmx", model)) == []


@pytest.fixture(autouse=True)
def repository(workspace):
    Path.home().joinpath(".gitconfig").write_text("[user]\n\tname = Test\n\temail = test@test\n")
    git("init", "--initial-branch", "main")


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


def test_the_manuals_way_to_let_a_side_win():
    run("git", "install")
    diverge("car.rbxm", car(seat=0.25, Anchored=True), car(seat=0.5))
    git("merge", "topic", status=1)
    versions = " ".join(f"<(git cat-file --filters :{stage}:car.rbxm)" for stage in (1, 2, 3))
    script = f'"$0" merge {versions} -o car.rbxm --ours --theirs=Car.Seat'
    subprocess.run(["bash", "-c", script, GOLDENDIFF], check=True)
    assert holds("car.rbxm", car(seat=0.5, Anchored=True))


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


def snapshot():
    files = [".gitattributes", ".git/config", ".git/info/attributes"]
    files += [Path.home() / ".gitconfig", Path.home() / ".config/git/attributes"]
    return {file: Path(file).read_bytes() for file in files if Path(file).exists()}


@pytest.mark.parametrize("scope", [[], ["--global"]])
@pytest.mark.parametrize("attributes", [None, b"*.png binary\r\n*.rbxm -text\r\n"])
def test_install_repeats_and_uninstall_undoes_it(scope, attributes):
    if attributes:
        Path(".gitattributes").write_bytes(attributes)
    Path("sub").mkdir()
    before = snapshot()
    run("git", "install", *scope, cwd="sub")
    installed = snapshot()
    assert git("check-attr", "merge", "sub/a.rbxlx") == "sub/a.rbxlx: merge: goldendiff\n"
    run("git", "install", *scope)
    assert snapshot() == installed
    run("git", "uninstall", *scope)
    assert snapshot() == before
    assert "nothing" in run("git", "uninstall", *scope).stdout


def test_install_from_an_awkward_folder():
    program = Path.home() / "it's 100%A $HOME" / "goldendiff"
    program.parent.mkdir()
    shutil.copy(GOLDENDIFF, program)
    subprocess.run([program, "git", "install"], check=True)
    diverge("car.rbxm", car(Anchored=True), car(Locked=True))
    assert ANCHORED in git("diff", "HEAD~")
    git("merge", "topic")


def test_install_refuses_what_it_cannot_do_well():
    assert "--global" in refusal("git", "install", cwd=Path.home())
    assert "cannot run git" in refusal("git", "install", env=os.environ | {"PATH": "/none"})
    Path(".gitattributes").symlink_to("../elsewhere")
    assert "symbolic link" in refusal("git", "install")
    assert not Path("../elsewhere").exists()
