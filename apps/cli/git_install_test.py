"""`git install`: what it writes, its pre-commit check, and the git commands that it affects."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, item, refusal, run, save
from git_support import commit, diverge, git, holds

pytestmark = pytest.mark.usefixtures("repository")
ANCHORED = "Anchored: false -> true"
HOOK = Path(".git/hooks/pre-commit")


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


def copy_program(folder):
    folder = Path.home() / folder
    folder.mkdir()
    return Path(shutil.copy(GOLDENDIFF, folder / "goldendiff"))


def test_git_finds_the_program_after_an_upgrade_and_goes_on_without_it(monkeypatch):
    old, link = copy_program("1.0"), Path.home() / "goldendiff"
    link.symlink_to(old)
    folders = [each for each in os.get_exec_path() if not Path(each, "goldendiff").exists()]
    on_path = os.environ | {"PATH": os.pathsep.join([str(link.parent), *folders])}
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    subprocess.run([link, "git", "install", "--pre-commit"], check=True, env=on_path)
    diverge("car.rbxmx", car(Anchored=True), car(seat=0.5))
    Path("notes.txt").write_text("a later file")
    commit()
    new = old.parent.rename(Path.home() / "2.0") / "goldendiff"

    link.unlink()
    for shown in (git("diff", "HEAD~2"), git("log", "-p")):
        assert "goldendiff is missing" in shown
        assert "a later file" in shown
    assert "goldendiff is missing" in git("merge", "topic", status=1)
    assert holds("car.rbxmx", car(Anchored=True))
    git("merge", "--abort")
    git("commit", "--allow-empty", "--message", "The hook lets this pass")

    link.symlink_to(new)
    assert ANCHORED in git("diff", "HEAD~3")
    link.unlink()
    monkeypatch.setenv("PATH", os.pathsep.join([str(new.parent), *folders]))
    git("merge", "topic")


def test_a_patch_applies_whole_or_not_at_all():
    run("git", "install")
    Path("notes.txt").write_text("one\n")
    commit("car.rbxm", car())
    Path("notes.txt").write_text("two\n")
    save("car.rbxm", car(Anchored=True))
    Path("../report.patch").write_text(git("diff", "--binary"))
    Path("../real.patch").write_text(git("diff", "--binary", "--no-ext-diff", "--no-textconv"))
    git("checkout", ".")
    assert "car.rbxm" in git("apply", "../report.patch", status=1)
    assert git("status", "--porcelain") == ""
    git("apply", "../real.patch")
    assert holds("car.rbxm", car(Anchored=True))


def test_difftool_starts_the_users_tool():
    run("git", "install")
    old = commit("my car.rbxm", car())
    new = save("my car.rbxm", car(Anchored=True)).read_bytes()
    git("config", "difftool.mine.cmd", 'cat "$LOCAL" "$REMOTE" > ../seen')
    assert git("difftool", "--no-prompt", "--tool=mine") == ""
    assert Path("../seen").read_bytes() == old + new


def test_a_reader_may_stop_early():
    run("git", "install")
    commit("car.rbxm", car())
    save("car.rbxm", car(Anchored=True))
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(["git", "diff"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.parametrize(
    ("earlier", "mode"),
    [
        (None, 0),
        ("#!/usr/bin/env bash\ntouch ../ran\nexit 0\n", 0o755),
        ("#!/usr/bin/env python3\nopen('../ran', 'w')\n", 0o755),
        ("#!/bin/sh\ntouch ../ran\n", 0o644),
    ],
)
def test_the_pre_commit_check_keeps_an_earlier_hook(earlier, mode):
    if earlier:
        HOOK.write_text(earlier)
        HOOK.chmod(mode)
    assert "--pre-commit" in run("git", "install").stdout
    assert HOOK.exists() == bool(earlier)
    run("git", "install", "--pre-commit")
    run("git", "install", "--pre-commit")
    assert HOOK.read_text().count("goldendiff: begin") == 1
    commit("my car.rbxm", car())
    assert Path("../ran").exists() == (mode == 0o755)

    git("add", save("my car.rbxm", car(), item("Folder", "GoldendiffConflicts")))
    save("my car.rbxm", car())  # What counts is the staged file.
    assert "my car.rbxm has unsettled" in git("commit", "--message", "No", status=1)
    run("git", "uninstall")
    assert (HOOK.read_text() if HOOK.exists() else None) == earlier
    assert not list(HOOK.parent.glob("*goldendiff"))


def test_the_users_merge_tool_stays():
    git("config", "--global", "merge.tool", "mine")
    assert "--tool=goldendiff" in run("git", "install").stdout
    assert git("config", "merge.tool") == "mine\n"
