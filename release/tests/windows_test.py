"""What only Windows does. release/smoke.py runs this with a Windows Python."""

import os
import shutil
import stat
import subprocess
import sys
import time
from pathlib import Path

import goldendiff
from conftest import car, run


def test_drive_letters_and_backslashes(folder):
    Path("a/b").mkdir(parents=True)
    car(r"a\b\car.rbxm")
    run(folder / "a/b/car.rbxm", folder.drive + r"a\b\car.rbxm")
    run(rf"\\?\{folder}\a\b\car.rbxm", r".\A\B\CAR.RBXM")
    assert "a/b/car.rbxm" in run("update", r"a\b")
    assert "No such file" in run("dump", folder / "missing.rbxm", status=2)


def test_long_paths(folder):
    deep = folder.joinpath(*["ä" * 60] * 6)
    os.makedirs(rf"\\?\{deep}")
    old, new = car(deep / "old.rbxm"), car(deep / "new.rbxm", seat=0.5)
    run("update", ".")
    assert "2 passed" in run("check", deep)
    assert len(goldendiff.diff(old, new)) == 1


def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced():
    car("new.rbxm", seat=0.5)
    with car("car.rbxm").open("rb"):
        writer = subprocess.Popen([os.environ["GOLDENDIFF"], "convert", "new.rbxm", "car.rbxm"])
        while len(os.listdir()) == 2:  # Until its temporary file appears.
            assert writer.poll() is None
            time.sleep(0.01)
        time.sleep(0.2)
    assert writer.wait(60) == 0
    run("new.rbxm", "car.rbxm")


def test_a_file_that_stays_open_is_read_and_is_left_as_it_was():
    car("new.rbxm", seat=0.5)
    with car("car.rbxm").open("r+b"):
        assert "another program" in run("convert", "new.rbxm", "car.rbxm", status=2)
        run("car.rbxm", "new.rbxm", status=1)
    assert sorted(os.listdir()) == ["car.rbxm", "new.rbxm"]


def test_a_read_only_file_and_a_folder_are_refused():
    car("car.rbxm").chmod(stat.S_IREAD)
    assert "Permission denied" in run("convert", "car.rbxm", "car.rbxm", status=2)
    Path("folder.rbxm").mkdir()
    assert "Is a directory" in run("convert", "car.rbxm", "folder.rbxm", status=2)
    assert "Is a directory" in run("dump", "folder.rbxm", status=2)


def test_the_null_device_is_an_empty_model_by_either_name():
    for name in ("NUL", "/dev/null"):
        assert "+ Model Car" in run("diff", name, car("car.rbxm"), status=1)
    assert run("dump", "car.rbxm", "-o", "NUL") == ""


def test_an_input_is_not_overwritten_under_another_spelling():
    assert "also the output" in run("dump", car("car.rbxm"), "-o", "CAR.rbxm", status=2)
    with Path("car.rbxm").open("ab") as output:
        assert "also the output" in run("dump", "car.rbxm", stdout=output, status=2)


def test_a_reader_that_stops_early_causes_no_message():
    run("generate", "--instances", 5000, "-o", "place.rbxl")
    command = [os.environ["GOLDENDIFF"], "dump", "place.rbxl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as dump:
        dump.stdout.readline()
        dump.stdout.close()
        assert dump.stderr.read() == b""


def test_a_program_in_the_current_folder_is_not_run(monkeypatch):
    shutil.copy(os.environ["GOLDENDIFF"], "git.exe")
    monkeypatch.setenv("PATH", ".")
    assert "cannot run git" in run("git", "install", status=2)


def test_a_child_gets_its_arguments_whole(tmp_path, monkeypatch):
    # Python stands in for git, and runs the script that is named by git's first argument.
    shutil.copy(sys.executable, tmp_path / "git.exe")
    monkeypatch.setenv("PYTHONHOME", sys.base_prefix)
    monkeypatch.setenv("PATH", f'"{tmp_path}";{sys.base_prefix}')
    Path("rev-parse").write_text(
        "import sys; print(*sys.argv, sep='\\n', file=open('seen', 'a', encoding='utf-8')); exit(1)"
    )
    revision = 'ä "b" \\"c\\\\ %PATH% ^&*'
    run("dump", revision + ":car.rbxm", status=2)
    assert any(line.startswith(revision) for line in Path("seen").read_text("utf-8").splitlines())
