"""`goldendiff OLD NEW`, its options and the config file."""

import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, changes, item, refusal, run, save

ANCHORED = "set Car.Body Anchored"


@pytest.fixture(autouse=True)
def pair(workspace):
    save("old.rbxm", car())
    save("new.rbxmx", car(Anchored=True))


def test_status_and_streams():
    result = run("old.rbxm", "new.rbxmx", status=1)
    assert "Anchored: false -> true" in result.stdout
    assert result.stderr == ""
    assert run("diff", "old.rbxm", "new.rbxmx", status=1).stdout == result.stdout
    assert run("old.rbxm", "new.rbxmx", "--quiet", status=1).stdout == ""
    run("old.rbxm", save("same.rbxmx", car()))
    assert "missing.rbxm" in refusal("old.rbxm", "missing.rbxm")


@pytest.mark.parametrize("flags", [["--stat"], ["-f", "markdown"], ["--format=summary"], ["-v"]])
def test_each_report_goes_to_a_file_as_it_would_be_printed(flags):
    printed = run(*flags, "old.rbxm", "new.rbxmx", status=1).stdout
    assert "1 property changed" in printed
    assert run(*flags, "old.rbxm", "new.rbxmx", "-o", "report", status=1).stdout == ""
    assert Path("report").read_text() == printed


@pytest.mark.parametrize("new", ["print(1)\nprint(2)", "print(1)\n", '"\\</script>'])
def test_the_html_page_holds_valid_data_for_text_with_no_final_newline(new):
    save("a.rbxmx", item("Script", "Main", Source="print(1)"))
    save("b.rbxmx", item("Script", "Main", Source=new))
    page = run("a.rbxmx", "b.rbxmx", "-f", "html", status=1).stdout
    data = dict(re.findall(r'<script type="application/json" id="(.*?)">(.*?)</script>', page))
    [text] = [each for each in json.loads(data["file-0"])["pool"] if isinstance(each, dict)]
    signs = "".join(sign for sign, _ in text["lines"])
    assert signs == {"print(1)\nprint(2)": "-\\++\\", "print(1)\n": "-\\+"}.get(new, "-+")


def test_selecting_by_class_does_not_add_or_rename_the_models_around():
    def town(car=(), van=(), *more):
        return item("Folder", "Town", item("Model", "Car", *car), item("Model", "Van", *van), *more)

    def scripts_only(old, new):
        save("a.rbxmx", old)
        save("b.rbxmx", new)
        return changes("a.rbxmx", "b.rbxmx", "--only", "[class=LuaSourceContainer]")

    drive = [item("Script", "Drive", Source="go()")]
    assert scripts_only(town(), town(drive)) == ["add Town.Car.Drive"]
    assert scripts_only(town(drive), town()) == ["remove Town.Car.Drive"]
    assert scripts_only(town(drive), town((), drive)) == ["move Town.Van.Drive"]
    assert scripts_only(town(), town((), (), item("Model", "Car", *drive))) == ["add Town.Car"]


def test_fail_on_fails_only_what_it_names():
    save("a/x.rbxmx", car())
    save("b/x.rbxmx", car(item("Script", "Boost", Source="getfenv()"), Anchored=True))
    for pair in (["a/x.rbxmx", "b/x.rbxmx"], ["a", "b"]):
        assert "Car.Boost" in run(*pair, "--fail-on", "require,asset").stdout
        run(*pair, "--fail-on", "require,getfenv", status=1)
        run(*pair, "--fail-on", "script", "--fail-on", "remote", "--quiet", status=1)
        run(*reversed(pair), "--fail-on", "script,getfenv")
        for wrong in ("script,scripts", ""):
            assert "--fail-on: expected one of require" in refusal(*pair, "--fail-on", wrong)


@pytest.mark.parametrize("kind", ["text", "markdown", "json"])
def test_no_hunks_only_counts_lines(kind):
    save("a.rbxmx", item("Script", "Main", Source="walk()\n"))
    save(
        "b.rbxmx", item("Script", "Main", item("Script", "New", Source="jump()"), Source="run()\n")
    )
    assert "run()" in run("a.rbxmx", "b.rbxmx", "-f", kind, status=1).stdout
    brief = run("a.rbxmx", "b.rbxmx", "-f", kind, "--no-hunks", status=1).stdout
    assert "1 line added, 1 removed" in brief
    assert "()" not in brief


def test_check_writes_markdown():
    run("update", save("suite/<b>.rbxm", car()))
    assert run("check", "suite", "-f", "markdown").stdout == "**1 passed, 0 failed**\n"
    save("suite/<b>.rbxm", car(Anchored=True))
    report = run("check", "suite", "-f", "markdown", "--color=always", status=1).stdout
    assert report.startswith("**0 passed, 1 failed**\n\n<details>\n<summary><code>suite/&lt;b&gt;")
    assert "Anchored: false -> true\n" in report
    assert "goldendiff update" in report


def test_goldens_empty_files_standard_input_and_pipes():
    run("dump", "old.rbxm", "-o", "old.golden")
    assert changes("old.golden", "old.rbxm") == []
    assert changes("old.golden", "new.rbxmx") == [ANCHORED]
    assert changes("/dev/null", "old.rbxm") == ["add Car"]
    Path("empty").touch()
    assert changes("old.rbxm", "empty") == ["remove Car"]
    assert changes("-", "new.rbxmx", input=Path("old.rbxm").read_bytes()) == [ANCHORED]
    assert "standard input" in refusal("-", "-", input="")
    script = '"$0" <(cat old.rbxm) <(cat new.rbxmx)'
    piped = subprocess.run(["bash", "-c", script, GOLDENDIFF], capture_output=True, check=False)
    assert (piped.returncode, b"Anchored" in piped.stdout) == (1, True)


def test_names_that_look_like_something_else():
    for name in ("-x.rbxmx", "[a,b]", "dump"):
        save(name, car(Anchored=True))
        assert changes("--", "old.rbxm", name) == [ANCHORED]
    save("a.rbxmx", item("Part", "a,b"), item("Part", "c"))
    save("b.rbxmx", item("Part", "a,b", Locked=True), item("Part", "c", Locked=True))
    assert changes("--only", '["a,b"]', "a.rbxmx", "b.rbxmx") == ["set a,b Locked"]


def test_options_that_hide_or_show():
    save("b.rbxm", car(Anchored=True, seat=0.0001))
    seat = "set Car.Seat Transparency"
    assert changes("old.rbxm", "b.rbxm") == [ANCHORED, seat]
    assert changes("--ignore", "Part.Anchored", "old.rbxm", "b.rbxm") == [seat]
    assert changes("--ignore", "Anchored", "--ignore=Car.Seat", "old.rbxm", "b.rbxm") == []
    assert changes("--only", "Car.Seat", "old.rbxm", "b.rbxm") == [seat]
    assert changes("--tolerance", "1e-3", "old.rbxm", "b.rbxm") == [ANCHORED]
    assert "--only" in run("--only", "Cra", "old.rbxm", "b.rbxm").stderr

    first, second = item("Folder", "A"), item("Script", "B", Source="a\nb\n")
    save("c.rbxmx", first, second)
    save("d.rbxmx", second, first)
    assert changes("c.rbxmx", "d.rbxmx") == []
    assert [each.split()[0] for each in changes("--ordered", "c.rbxmx", "d.rbxmx")] == ["reorder"]
    save("e.rbxmx", first, item("Script", "B", Source="a\nb\n", ScriptGuid="{1}"))
    assert changes("c.rbxmx", "e.rbxmx") == []
    assert changes("--raw", "c.rbxmx", "e.rbxmx") == ["set B ScriptGuid"]


def test_threads_do_not_change_the_report():
    run("generate", "--instances", 20000, "-o", "a.rbxl")
    run("generate", "--from", "a.rbxl", "--edits", 30, "-o", "b.rbxl")
    assert len({run("a.rbxl", "b.rbxl", "-j", n, status=1).stdout for n in (1, 2, 5)}) == 1


def test_two_folders():
    for side in ("a", "b"):
        save(f"{side}/same.rbxm", car())
        save(f"{side}/deep/er/Changed.RBXMX", car(Anchored=side == "b"))
        save(f"{side}/only in {side}.rbxl", car())
        save(f"{side}/.hidden/x.rbxm", car(Anchored=side == "b"))
        Path(side, "notes.txt").write_text(side)
    report = run("a", "b/", status=1).stdout
    for text in ("deep/er/Changed.RBXMX", "Anchored", "only in a.rbxl", "only in b.rbxl"):
        assert text in report
    for text in ("same.rbxm", "hidden/", "notes"):
        assert text not in report
    assert json.loads(run("a", "a", "-f", "json").stdout)["equal"]
    assert "two folders" in refusal("a", "old.rbxm")

    Path("b/same.rbxm").write_bytes(Path("a/same.rbxm").read_bytes()[:60])
    result = run("a", "b", status=2)
    assert "Anchored" in result.stdout
    assert "b/same.rbxm" in result.stderr


def on_terminal(*arguments, **environment):
    reader, writer = pty.openpty()
    run(*arguments, status=1, stdout=writer, env=os.environ | environment)
    output = os.read(reader, 1 << 16)
    os.close(writer)
    os.close(reader)
    return output


def test_colour_only_on_a_terminal():
    files = ("old.rbxm", "new.rbxmx")
    assert b"\x1b[" in on_terminal(*files)
    assert b"\x1b" not in on_terminal(*files, NO_COLOR="1")
    assert b"\x1b" not in on_terminal(*files, "--color", "never")
    assert b"\x1b" not in on_terminal(*files, "--format", "json")
    assert "\x1b" not in run(*files, status=1).stdout
    assert "\x1b[" in run(*files, "--color=always", status=1).stdout
    assert "\x1b" not in refusal("old.rbxm", "\x1b[2J.rbxm")
    assert "\x1b" not in refusal(*files, "--\x1b[2J")


@pytest.mark.parametrize("flag", ["--max-bytes", "--max-instances", "--max-depth"])
@pytest.mark.parametrize("file", ["old.rbxm", "new.rbxmx"])
def test_a_limit_names_its_option(flag, file):
    assert flag in refusal(file, file, flag, 1)
    run(file, file, flag, 100000)


def test_the_nearest_config_applies():
    Path(".goldendiff.toml").write_text('ignore = ["Anchored"]\n')
    save("sub/dir/new.rbxm", car(Anchored=True, Locked=True))
    locked = "set Car.Body Locked"
    assert changes("old.rbxm", "sub/dir/new.rbxm") == [locked]
    assert changes("../../old.rbxm", "new.rbxm", cwd="sub/dir") == [locked]
    assert changes("work/old.rbxm", "work/new.rbxmx", cwd="..") == []
    assert changes("old.rbxm", save("../outside.rbxm", car(Anchored=True))) == []
    assert changes("old.rbxm", "sub/dir/new.rbxm", "--ignore", "Locked") == []
    assert changes("old.rbxm", "new.rbxmx", "--no-config") == [ANCHORED]
    assert "Anchored: true" not in run("dump", "new.rbxmx").stdout
    Path("sub/.goldendiff.toml").write_text('ignore = "Locked"\n')
    assert changes("old.rbxm", "sub/dir/new.rbxm") == [ANCHORED]
    assert changes("old.rbxm", "sub/dir/new.rbxm", "--config", ".goldendiff.toml") == [locked]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_frozen_config_however_it_is_saved(workspace, encoding, newline):
    text = (workspace / "testdata/frozen/goldendiff.toml").read_text()
    Path(".goldendiff.toml").write_text(text, encoding=encoding, newline=newline)
    first, second = item("Folder", "A"), item("Folder", "B")
    save("a.rbxmx", car(first, second))
    edited = car(second, first, item("Part", "Scratch"), seat=0.0005, Transparency=0.5, Locked=True)
    save("b.rbxmx", edited, item("Folder", "Outside"))
    assert len(changes("a.rbxmx", "b.rbxmx")) == 2
    assert changes("a.rbxmx", "b.rbxmx", "--ordered=false") == ["set Car.Body Locked"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ignroe = []", 'unknown key "ignroe"'),
        ("[diff]", 'unknown key "diff"'),
        ("threads = 2", 'unknown key "threads"'),
        ("tolerance = -1", "tolerance: expected a number of 0 or more"),
        ("tolerance = [1]", "tolerance: expected a single"),
        ("ordered = 1", "ordered: expected one of true, false"),
        ("ignore = [1]", "ignore: expected a list of strings"),
        ("only = ['Car[']", "pattern `Car[`"),
        ("ignore = Anchored", "not valid TOML"),
        ("<<<<<<< HEAD\nraw = true\n=======\n>>>>>>> theirs", "conflict"),
    ],
)
def test_a_faulty_config_names_the_line_and_the_cause(line, cause):
    Path(".goldendiff.toml").write_text(f"# Ours\n{line}\n")
    message = refusal("old.rbxm", "new.rbxmx")
    assert ".goldendiff.toml: line 2: " in message
    assert cause in message
