"""What a user does with a release, on any system. release/smoke.py runs this."""

import gzip
import http.client
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import goldendiff
from conftest import car, run

CHANGE = "~ Seat Car.Seat  Transparency: 0 -> 0.5\n\n1 property changed\n"


def test_diff_prints_the_same_bytes_everywhere(folder):
    assert run(car("älter.rbxm"), car(folder / "新.rbxmx", seat=0.5), status=1) == CHANGE
    assert 'Part Car["Körper"]\n' in run("dump", "älter.rbxm")


def test_a_binary_file_passes_through_the_standard_streams():
    run("generate", "--instances", 500, "-o", "place.rbxl")
    place = Path("place.rbxl").read_bytes()
    assert b"\r\n\x1a" in place
    with Path("copy.rbxl").open("wb") as copy:
        run("convert", "-", "-", "--encoding", "binary", input=place, stdout=copy)
    run("diff", "--raw", "place.rbxl", "copy.rbxl")


def test_merge():
    sides = car("base.rbxm"), car("ours.rbxm", body="Hülle"), car("theirs.rbxm", seat=0.5)
    run("merge", *sides, "-o", "ours.rbxm")
    run("ours.rbxm", car("both.rbxm", body="Hülle", seat=0.5))


def test_check_accepts_a_golden_that_was_checked_out_with_crlf():
    Path("tests/tür").mkdir(parents=True)
    car("tests/tür/car.rbxm")
    run("update", "tests")
    golden = Path("tests/tür/car.rbxm.golden")
    golden.write_bytes(golden.read_bytes().replace(b"\n", b"\r\n"))
    run("check", "tests")
    car("tests/tür/car.rbxm", seat=0.5)
    assert "tests/tür/car.rbxm" in run("check", "tests", status=1)


def test_a_golden_outlasts_a_change_of_case_where_case_does_not_count():
    run("update", car("Car.rbxm"))
    Path("Car.rbxm").rename("moved").rename("car.rbxm")
    run("check", ".", status=0 if Path("CAR.rbxm").exists() else 1)
    run("update", "--prune", ".")
    assert Path("car.rbxm.golden").exists()


@pytest.fixture
def studio(folder, monkeypatch):
    """A new Studio where Windows keeps it. Every system looks there if LOCALAPPDATA is set."""
    version = folder / "AppData/Local/Roblox/Versions/version-1"
    (version / "content").mkdir(parents=True)
    (version / "RobloxStudioBeta.exe").touch()
    monkeypatch.setenv("LOCALAPPDATA", str(folder / "AppData/Local"))
    return version


def test_plugin_install_finds_studio(studio):
    run("plugin", "install")
    assert "Script " in run("dump", studio.parents[1] / "Plugins/goldendiff.rbxm")


def test_serve_copies_the_suite_and_compares_what_studio_posts(studio):
    Path("tests").mkdir()
    golden = run("dump", car("tests/tür.rbxm")).encode()
    Path("tests/tür.rbxm.golden").write_bytes(golden)
    command = [os.environ["GOLDENDIFF"], "serve", "tests", "--port"]
    with subprocess.Popen([*command, "0"], stderr=subprocess.PIPE) as server:
        try:
            port = int(re.search(rb"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])

            def ask(route, body=None):
                connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
                headers = {"Content-Encoding": "gzip"} if body else {}
                connection.request("POST" if body else "GET", route, body, headers)
                answer = connection.getresponse()
                return answer.headers["X-Type"], answer.read().decode()

            assert ask("/sync")[0] == "OK"
            assert os.listdir(studio / "content/tests").count("tür.rbxm") == 1
            route = "/diff?file=t%C3%BCr.rbxm"
            assert ask(route, gzip.compress(golden)) == ("DIFF", "")
            kind, report = ask(route, gzip.compress(golden + b"  Anchored: true\n"))
            assert (kind, "Anchored" in report) == ("DIFF", True)

            # Windows and macOS take the two names for one file.
            Path("tests/tür.rbxm").rename("moved").rename("tests/Tür.rbxm")
            assert ask("/sync")[0] == "OK"
            assert "Tür.rbxm" in os.listdir(studio / "content/tests")

            assert "--port" in run(*command[1:], port, status=2)
        finally:
            server.terminate()


def test_the_wheel_diffs_two_files(folder):
    diff = goldendiff.diff(car(folder / "älter.rbxm"), car("新.rbxm", seat=0.5))
    assert diff.report("text") == CHANGE
    assert list(Path(goldendiff.__file__).parents[1].glob("*/goldendiff*"))


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(*arguments, status=0):
    result = subprocess.run(["git", *arguments], capture_output=True, timeout=300, check=False)
    printed = (result.stdout + result.stderr).decode()
    assert result.returncode == status, printed
    return printed


def commit(**values):
    car("Wagen ä.rbxm", **values)
    git("add", "--all")
    git("commit", "--quiet", "--message", "Edit")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    settings = "[user]\nname = Test\nemail = test@test\n[core]\nautocrlf = true\n"
    (tmp_path / ".gitconfig").write_text(settings)
    git("init", "--quiet", "--initial-branch", "main")
    run("git", "install")
    commit()
    git("branch", "topic")


@needs_git
def test_git_shows_changes(repository):
    commit(seat=0.5)
    assert CHANGE in git("diff", "topic")
    assert "+  Transparency: 0.5" in git("log", "--patch")
    assert "Transparency: 0 -> 0.5" in run("git", "diff", "topic", "main", status=1)
    assert "Transparency: 0 -> 0.5" in run("log", "Wagen ä.rbxm")
    git("rm", "Wagen ä.rbxm")
    assert "- Model Car" in git("diff", "--cached")


@needs_git
def test_git_merges(repository):
    commit(seat=0.5)
    git("checkout", "topic")
    commit(body="Hülle")
    git("merge", "--no-edit", "main")
    run("Wagen ä.rbxm", car("../both.rbxm", body="Hülle", seat=0.5))


@needs_git
def test_git_stops_at_a_conflict_and_resolve_settles_it(repository):
    commit(seat=0.5)
    git("checkout", "topic")
    commit(body="Hülle", seat=0.25)
    assert "Transparency" in git("merge", "main", status=1)
    run("git", "resolve", "--theirs")
    git("commit", "--no-edit")
    run("Wagen ä.rbxm", car("../both.rbxm", body="Hülle", seat=0.5))


@needs_git
def test_git_install_twice_leaves_a_crlf_checkout_as_it_is(repository):
    Path(".gitattributes").unlink()
    git("checkout", "--", ".gitattributes")
    assert b"\r\n" in Path(".gitattributes").read_bytes()
    run("git", "install")
    git("diff", "--quiet", "--", ".gitattributes")


@needs_git
def test_git_brings_the_shell_that_runs_exec():
    Path("tests").mkdir()
    car("tests/it's {ä} & $b.rbxm")
    script = r"""printf '%s|' {} 'a\\b\' "q\"*" >seen; echo '<roblox version="4"></roblox>'"""
    run("update", "tests", "--exec", script)
    assert Path("seen").read_text("utf-8") == r"""tests/it's {ä} & $b.rbxm|a\\b\|q"*|"""
