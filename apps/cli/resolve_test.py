"""`goldendiff git resolve` in real repositories, with flags and on a terminal."""

from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, item, refusal, run, save
from git_support import commit, diverge, git, holds, in_terminal, needs_lfs, use_lfs

pytestmark = pytest.mark.usefixtures("repository")
FILE = "car.rbxmx"
OURS, THEIRS = car(seat=0.25, Reflectance=0.25), car(seat=0.5, Reflectance=0.75, Locked=True)
MIXED = car(seat=0.5, Reflectance=0.25, Locked=True)  # Ours' Body, and theirs' Seat.
RESOLVE = [GOLDENDIFF, "git", "resolve"]


def conflict(path=FILE, ours=OURS, theirs=THEIRS, base=None):
    run("git", "install")
    diverge(path, ours, theirs, base)
    git("merge", "topic", status=1)


def resolve(*arguments, **options):
    return run("git", "resolve", *arguments, input="", **options).stdout


def is_staged():
    return git("ls-files", "--unmerged") == git("diff", "--name-only") == ""


def edit_in_studio(old, new):
    text = Path(FILE).read_text()
    assert old in text
    Path(FILE).write_text(text.replace(old, new, 1))
    return Path(FILE).read_bytes()


@pytest.mark.parametrize(
    ("command", "theirs_is", "next_step"),
    [
        ("merge topic", "merging in from topic", "git commit"),
        ("rebase main topic", "YOUR OWN commit", "git rebase --continue"),
        ("rebase --apply main topic", "YOUR OWN commit", "git rebase --continue"),
        ("cherry-pick topic", "that you picked", "git cherry-pick --continue"),
        ("stash pop", "YOUR OWN stashed work", "git stash drop"),
    ],
)
def test_each_operation(command, theirs_is, next_step):
    run("git", "install")
    diverge(FILE, OURS, THEIRS)
    if command == "stash pop":
        git("checkout", "main~")
        save(FILE, THEIRS)
        git("stash")
        git("checkout", "main")
    git(*command.split(), status=1)
    ours_line, theirs_line, *_ = resolve("--list", status=1).splitlines()
    assert "main" in ours_line
    assert theirs_is in theirs_line
    assert next_step in resolve("--ours", "--theirs=Car.Seat")
    assert is_staged()
    assert holds(FILE, MIXED)
    git(*next_step.split()[1:], *["--no-edit"] * (command == "merge topic"))


@needs_lfs
def test_a_file_in_lfs_goes_back_there():
    use_lfs()
    conflict("car.rbxm")
    resolve("--ours", "--theirs=Car.Seat")
    assert is_staged()
    assert holds("car.rbxm", MIXED)
    assert git("cat-file", "blob", ":car.rbxm").startswith("version https://git-lfs")


def test_odd_names_from_a_subfolder():
    names = ["my maps/-[a]*é.rbxm", "my maps/-aé.rbxm", ":top\n'x\".RBXMX"]
    run("git", "install")
    for branch, model in (("main", car()), ("topic", THEIRS), ("ours", OURS)):
        if branch != "main":
            git("checkout", "-b", branch, "main")
        for name in names:
            save(name, model)
        commit()
    git("merge", "topic", status=1)
    resolve("--theirs", "--", "-[a]*é.rbxm", cwd="my maps")
    assert holds(names[0], THEIRS)
    assert git("ls-files", "--unmerged").count("\n") == 6
    resolve("--ours", "./-aé.rbxm", f"../{names[2]}", cwd="my maps")
    assert is_staged()
    assert holds(names[2], car(seat=0.25, Reflectance=0.25, Locked=True))


def test_answers_last_between_runs_and_the_file_waits_for_the_last():
    conflict()
    before = Path(FILE).read_bytes()
    assert "Car.Seat" in resolve(status=1)
    assert "Car.Seat" not in resolve("--list", "--theirs=Car.Seat", status=1)
    assert "Car.Seat" in resolve("--list", status=1)
    assert "Car.Seat" not in resolve("--theirs=Car.Seat", status=1)
    assert "Car.Seat" in resolve("--restart", status=1)
    resolve("--theirs=Car.Body", status=1)
    git("merge", "--abort")
    git("merge", "topic", status=1)
    assert "Car.Body" in resolve("--theirs=Car.Seat", status=1)
    assert Path(FILE).read_bytes() == before
    resolve("--ours")
    assert holds(FILE, MIXED)
    assert "No Roblox file" in resolve()
    git("checkout", "--merge", FILE)
    assert "2 conflicts" in resolve("--list", status=1)


def test_an_error_changes_nothing():
    conflict()
    before = Path(FILE).read_bytes()
    assert "Car.Saet" in refusal("git", "resolve", "--ours", "--theirs=Car.Saet")
    assert "--theirs=PATH" in refusal("git", "resolve", "--theirs", "Car.Seat")
    assert "both" in refusal("git", "resolve", "--ours", "--theirs")
    Path(".git/index.lock").touch()
    assert "index.lock" in run("git", "resolve", "--ours", status=2).stderr
    assert Path(FILE).read_bytes() == before


@pytest.mark.parametrize("removing", ["ours", "theirs"])
@pytest.mark.parametrize("winner", ["ours", "theirs"])
def test_one_side_removed_the_file(removing, winner):
    conflict("maps/car.rbxm", **{"ours": OURS, "theirs": OURS, removing: None})
    assert f"{removing} removed this file" in resolve("--list", status=1)
    resolve(f"--{winner}")
    assert is_staged()
    assert Path("maps/car.rbxm").exists() == (winner != removing)
    assert winner == removing or holds("maps/car.rbxm", OURS)


@pytest.mark.parametrize("key", "otb")
def test_both_sides_added_the_file(key):
    run("git", "install")
    commit()
    git("checkout", "-b", "topic")
    commit(FILE, item("Part", "Ramp"))
    git("checkout", "main")
    commit(FILE, car())
    git("merge", "topic", status=1)
    assert "both sides added" in in_terminal(RESOLVE, key)
    assert holds(FILE, car() * (key != "t") + item("Part", "Ramp") * (key != "o"))


@needs_lfs
@pytest.mark.parametrize(("branch", "other"), [("main", "topic"), ("topic", "main")])
def test_changes_follow_a_file_that_was_renamed_in_lfs(branch, other):
    use_lfs()
    run("git", "install")
    diverge("car.rbxm", car(Anchored=True), None)
    git("checkout", "topic")
    commit("truck.rbxm", car(Locked=True))
    git("checkout", branch)
    git("merge", other, status=1)
    assert "renamed it to truck.rbxm" in in_terminal(RESOLVE, "b")
    assert is_staged()
    assert not Path("car.rbxm").exists()
    assert holds("truck.rbxm", car(Anchored=True, Locked=True))


def test_the_dialogue_can_be_left_and_taken_up_again():
    conflict()
    shown = in_terminal(RESOLVE, "s", "xt", status=1)
    for text in ("ours (main)", "theirs (topic)", "Car.Body", "0.75", "Car.Seat"):
        assert text in shown
    assert "[b]" not in shown
    assert "Car.Seat" not in in_terminal(RESOLVE, "\x03", status=1)
    in_terminal(RESOLVE, "o")
    assert is_staged()
    assert holds(FILE, MIXED)


def script(first, last):
    return item("Script", "Drive", Source=f"{first}\n-- one\n-- two\n{last}\n")


def test_a_script_can_keep_both_sides_lines():
    conflict(FILE, script("ours()", "z()"), script("theirs()", "end_()"), script("a()", "z()"))
    in_terminal(RESOLVE, "b")
    assert holds(FILE, script("ours()\ntheirs()", "end_()"))


def test_a_script_is_edited_until_its_markers_are_gone(monkeypatch):
    conflict(FILE, script("ours()", "z()"), script("theirs()", "end_()"), script("a()", "z()"))
    # The first time it changes nothing. Then it saves as Notepad might.
    Path("../my editor").write_text(
        'test -e ../seen || exec cp "$1" ../seen\n'
        'printf \'\\357\\273\\277mine()\\r\\n\' > "$1"; tail -n 3 ../seen >> "$1"\n'
    )
    monkeypatch.setenv("EDITOR", "sh '../my editor'")
    assert "Line 1 still has the conflict marker" in in_terminal(RESOLVE, "e", "e")
    assert "theirs()\n>>>>>>>" in Path("../seen").read_text()
    assert holds(FILE, script("mine()", "end_()"))


def test_work_done_in_studio_is_replaced_only_by_force_and_then_copied():
    conflict()
    Path(".goldendiff.toml").write_text('ignore = ["Name", "Car"]')
    edited = edit_in_studio(">Car<", ">Racer<")
    assert "Racer" in resolve("--theirs", status=1)
    assert Path(FILE).read_bytes() == edited
    copy = resolve("--theirs", "--force").split("it is at ")[1].splitlines()[0]
    assert Path(copy).read_bytes() == edited
    assert holds(FILE, THEIRS)


def test_saving_without_an_edit_is_no_work():
    conflict("car.rbxm")
    run("convert", "car.rbxm", "car.rbxm", "--compression", "zstd")
    resolve("--theirs")
    assert holds("car.rbxm", THEIRS)


def test_work_done_in_studio_can_be_kept_along_with_the_answers():
    conflict()

    def save_meanwhile():
        edit_in_studio(">Car<", ">Racer<")
        return "t"

    assert "saved again" in in_terminal(RESOLVE, "o", save_meanwhile, status=2)
    assert "Racer" in in_terminal(RESOLVE, "k")
    assert holds(FILE, MIXED.replace(">Car<", ">Racer<"))


def test_a_file_that_was_settled_in_studio_is_staged_as_it_is():
    conflict()
    settled = save(FILE, car(seat=1)).read_bytes()
    in_terminal(RESOLVE, "a")
    assert is_staged()
    assert Path(FILE).read_bytes() == settled


def test_a_merge_by_line_is_redone_without_install():
    diverge(FILE, OURS, THEIRS)
    git("merge", "topic", status=1)
    assert "<<<<<<<" in Path(FILE).read_text()
    resolve("--ours", "--theirs=Car.Seat")
    assert holds(FILE, MIXED)


def test_mergetool_runs_it_and_leaves_other_files_to_the_users_tool():
    run("git", "install")
    git("config", "--global", "merge.tool", "mine")
    git("config", "mergetool.mine.cmd", 'echo settled > "$MERGED"')
    git("config", "mergetool.mine.trustExitCode", "true")
    diverge("my car.rbxm", OURS, THEIRS)
    for branch in ("topic", "main"):
        git("checkout", branch)
        Path("notes.txt").write_text(branch)
        commit()
    git("merge", "topic", status=1)
    in_terminal(["git", "mergetool"], "o", "t")
    assert is_staged()
    assert holds("my car.rbxm", MIXED)
    assert Path("notes.txt").read_text() == "settled\n"


def test_mergetool_does_not_undo_a_save_in_studio():
    conflict()

    def save_meanwhile():
        edit_in_studio(">Car<", ">Racer<")
        return "q"

    in_terminal(["git", "mergetool"], save_meanwhile, status=1)
    assert ">Racer<" in Path(FILE).read_text()


def test_a_file_that_was_staged_with_its_conflicts_can_still_be_settled():
    conflict()
    edit_in_studio(">Car<", ">Racer<")
    git("add", FILE)
    Path("sub").mkdir()
    assert "2 conflicts" in resolve("--list", status=1, cwd="sub")
    assert is_staged()
    in_terminal(RESOLVE, "o", "t", "k")
    assert is_staged()
    assert holds(FILE, MIXED.replace(">Car<", ">Racer<"))
    assert "No Roblox file" in resolve()
