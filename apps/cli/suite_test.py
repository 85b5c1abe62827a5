import json
import os
import pty
import select
import shlex
import shutil
import signal
import subprocess
import termios
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from cli_support import GOLDENDIFF, car, item, refusal, run, save

DUMP = f"{shlex.quote(GOLDENDIFF)} dump"


def results(*arguments, status=0):
    report = json.loads(run(*arguments, "--format", "json", status=status).stdout)
    assert report["ok"] == (status == 0)
    assert report["total"] == report["passed"] + report["failed"] + report["skipped"]
    return report


def failures(*arguments):
    return [(each["kind"], each["file"]) for each in results(*arguments, status=1)["failures"]]


def snapshot():
    files = [path for path in Path().rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def add_lines(path, *lines):
    first, rest = Path(path).read_text().split("\n", 1)
    Path(path).write_text("\n".join([first, *lines, rest]))


def changed_suite(names="abc"):
    for name in names:
        save(f"t/{name}.rbxmx", car())
    run("update", "t")
    for name in names:
        save(f"t/{name}.rbxmx", car(Anchored=True))


def shared(relative):
    path = Path(os.environ.get("GOLDENDIFF_SHARED", "/none")) / relative
    if not path.is_dir():
        pytest.skip("needs the real files in ../shared")
    return path


def test_a_change_fails_with_its_diff_and_the_command_that_accepts_it():
    save("t/my door.rbxm", car())
    assert failures("check", "t") == [("missing-golden", "t/my door.rbxm")]
    run("update", "t")
    assert Path("t/my door.rbxm.golden").read_text() == run("dump", "t/my door.rbxm").stdout
    assert run("check").stdout == "1 passed, 0 failed\n"

    save("t/my door.rbxm", car(Anchored=True))
    before = snapshot()
    output = run("check", "t", status=1).stdout
    assert snapshot() == before
    assert "Car.Body" in output
    assert "Anchored" in output
    command = shlex.split(output.split("run: ")[1].splitlines()[0])
    assert command == ["goldendiff", "update", "t/my door.rbxm"]
    run(*command[1:])
    run("check", "t/my door.rbxm.golden")


def test_a_reformatted_golden_passes_and_stays_untouched():
    save("a.rbxmx", car(Anchored=True))
    run("update")
    golden = Path("a.rbxmx.golden")
    text = golden.read_text().replace("  ", "\t").replace("\n", "\r\n")
    golden.write_bytes(text.encode("utf-16"))
    before = snapshot()
    assert results("update")["written"] == []
    assert snapshot() == before


def test_walking_skips_what_is_not_a_test_and_counts_each_file_once():
    for name in ["a.RBXMX", "deep/er/b.rbxl", ".c.rbxmx", ".git/d.rbxmx", "__goldens__/e.rbxmx"]:
        save(f"t/{name}", car())
    Path("t/notes.txt.golden").write_text("another tool's")
    Path("t/loop").symlink_to(".")
    os.mkfifo("t/pipe.rbxm")
    written = results("update", "--prune", "t", "./t/deep", "t/a.RBXMX")["written"]
    assert written == ["t/a.RBXMX", "t/deep/er/b.rbxl"]
    assert Path("t/notes.txt.golden").exists()


def test_orphans_fail_and_only_prune_removes_them():
    changed_suite("ab")
    Path("t/a.rbxmx").unlink()
    assert failures("update", "t") == [("orphan-golden", "t/a.rbxmx.golden")]
    assert Path("t/a.rbxmx.golden").exists()
    assert results("update", "--prune", "t")["removed"] == ["t/a.rbxmx.golden"]
    assert sorted(os.listdir("t")) == ["b.rbxmx", "b.rbxmx.golden"]


def test_no_tests_fail_and_a_wrong_path_is_an_error():
    assert failures("check") == [("no-tests", ".")]
    assert results("check", "--pass-with-no-tests")["total"] == 0
    assert "nowhere" in refusal("check", "--pass-with-no-tests", "nowhere")
    assert "--shard" in refusal("check", "--shard", "0/2")


def test_an_unreadable_file_fails_alone_and_keeps_its_golden():
    changed_suite()
    golden = Path("t/b.rbxmx.golden").read_text()
    Path("t/b.rbxmx").write_text("<roblox><Item")
    Path("t/c.rbxmx").unlink()
    Path("t/c.rbxmx").symlink_to("nowhere")
    assert failures("update", "--prune") == [
        ("unreadable", "t/b.rbxmx"),
        ("unreadable", "t/c.rbxmx"),
    ]
    assert Path("t/b.rbxmx.golden").read_text() == golden
    run("check", "t/a.rbxmx")


def test_update_mends_a_conflicted_golden_but_not_a_later_version():
    changed_suite("ab")
    add_lines("t/a.rbxmx.golden", "<<<<<<< ours", "# mine", "=======", ">>>>>>> theirs")
    Path("t/b.rbxmx.golden").write_text("#goldendiff 2\n")
    assert "conflict" in run("check", "t/a.rbxmx", status=1).stdout
    assert failures("update") == [("unreadable", "t/b.rbxmx")]
    assert "# mine\n" in Path("t/a.rbxmx.golden").read_text()
    assert Path("t/b.rbxmx.golden").read_text() == "#goldendiff 2\n"


def test_update_does_not_write_through_a_link_to_something_else():
    save("t/a.rbxmx", car())
    Path("notes.txt").write_text("mine")
    Path("t/a.rbxmx.golden").symlink_to("../notes.txt")
    assert failures("update") == [("unreadable", "t/a.rbxmx")]
    assert Path("notes.txt").read_text() == "mine"


def test_progress_shows_only_on_a_terminal():
    changed_suite("ab")
    slow = ("check", "--exec", "sleep 0.3; sed /Anchored/d {}")
    assert not run(*slow).stderr
    ours, theirs = pty.openpty()
    assert run(*slow, stderr=theirs).stdout == "2 passed, 0 failed\n"
    assert b"] 0/2" in os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)


def test_a_golden_keeps_the_options_that_shaped_it():
    save("a.rbxmx", car())
    run("update", "--ignore", "Anchored")
    save("a.rbxmx", car(Anchored=True))
    run("check")
    assert "update --ordered a.rbxmx" in run("check", "--ordered", status=1).stdout
    run("update", "--ordered")
    save("a.rbxmx", car(seat=0.5))
    run("check", "--tolerance", "0.6")
    run("update")
    first_line = Path("a.rbxmx.golden").read_text().splitlines()[0]
    assert first_line == '#goldendiff 1 ordered ignore="Anchored"'


def test_a_file_in_which_only_matches_nothing_is_skipped():
    save("a.rbxmx", car())
    run("update")
    report = results("check", "--only", "Cra")
    assert (report["passed"], report["skipped"]) == (0, 1)
    run("update", "--only", "Car.Seat", "--ordered")
    save("a.rbxmx", item("Model", "Car"))
    assert failures("check") == [("diff", "a.rbxmx")]


def test_junit_does_not_replace_an_input():
    changed_suite("ab")
    before = snapshot()
    assert "--junit" in refusal("check", "--junit", "t/a.rbxmx", "t/b.rbxmx")
    assert snapshot() == before


def test_filter_shards_and_halting():
    changed_suite("abcde")
    assert [file for _, file in failures("check", "--filter", "b.r", "--filter", "/d")] == [
        "t/b.rbxmx",
        "t/d.rbxmx",
    ]
    assert failures("check", "--filter", "zebra")[0][0] == "no-tests"
    shards = [failures("check", "--shard", f"{index}/3") for index in (1, 2, 3)]
    assert sorted(each for shard in shards for each in shard) == failures("check")
    assert results("check", "--shard", "9/9")["total"] == 0
    run("update", "t/a.rbxmx")
    report = results("check", "--halt-on-failure", status=1)
    assert (report["passed"], report["failed"], report["skipped"]) == (1, 1, 3)


def test_reports_hold_any_name_as_text():
    name = os.fsdecode(b"t/<&\"\x1b[2J\n\xff'.rbxmx")
    save(name, car())
    save("t/ok.rbxmx", car())
    run("update")
    save(name, item("Model", "]]><x>"))
    output = run("check", "--junit", "out.xml", "--color", "never", status=1).stdout
    assert "\x1b" not in output
    command = output.split("run: goldendiff")[1].splitlines()[0]
    run("check", "--junit", "out.xml", "--color", "always", status=1)
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "]]><x>" in suite.find("testcase/failure").text
    assert failures("check")[0][0] == "diff"
    subprocess.run(["bash", "-c", shlex.quote(GOLDENDIFF) + command], check=True)
    run("check")


def test_each_unit_is_a_result_and_update_cannot_make_it_pass():
    save("a.rbxm", car(item("Folder", "Two words")))
    Path("a.rbxm.golden").write_text('# why\n#+unit: Car["Two words"]\n#-unit: Car.Bomb\n')
    assert results("update")["passed"] == 4
    save("a.rbxm", car(item("Folder", "Bomb")))
    for _ in range(2):
        report = results("update", status=1)
        assert [(each["kind"], each["path"]) for each in report["failures"]] == [
            ("unit", ["Car", "Two words"]),
            ("unit", ["Car", "Bomb"]),
        ]
    assert Path("a.rbxm.golden").read_text().startswith("#goldendiff 1\n# why\n#+unit: Car[")


def test_units_may_lead_an_xml_input_and_take_the_first_namesake():
    path = save("a.rbxmx", item("Part", "A"), item("Folder", "A", item("Part", "B")))
    run("update")
    path.write_text("## a note\n#-unit: A.B\n" + path.read_text())
    assert results("check")["passed"] == 3


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["#-unit: Car", "# note", "#+unit: Car.Body"], ["line 2", "line 4", "contradict"]),
        (["#-unit: Car.X.Y", "#-unit: Car.X"], ["line 2", "line 3", "contradict"]),
        (["#+Unit: Car"], ["line 2", "expected"]),
        (["  #+unit: Car.Wheel"], ["line 2", "start of its line"]),
        (["#+unit Car"], ["line 2", "expected"]),
        (["#+unit: Car..Body"], ["line 2", "not a path"]),
    ],
)
def test_a_wrong_directive_names_its_lines(lines, words):
    changed_suite("a")
    add_lines("t/a.rbxmx.golden", *lines)
    (failure,) = results("update", status=1)["failures"]
    assert failure["kind"] == "directive"
    assert all(word in failure["error"] for word in words)


@pytest.mark.parametrize(
    "command", ["cat {}", "cat '{}'", 'cat "{}"', "cat", 'echo "$(cat {})" | cat', DUMP + " {}"]
)
def test_exec_gets_any_name_as_one_argument(command):
    save("./-a b'\"$(touch ran); *.rbxmx", car())
    run("update")
    assert results("check", "--exec", command)["passed"] == 1
    assert not Path("ran").exists()


def test_exec_is_what_gets_checked():
    changed_suite("a")
    run("check", "--exec", "sed /Anchored/d {}")
    for command, cause in [
        ("echo oops >&2; exit 3", "status 3:\noops"),
        ("true", "printed nothing"),
        ("echo nonsense", "output"),
        ("kill -9 $$;", "signal 9"),
    ]:
        (failure,) = results("update", "--exec", command, status=1)["failures"]
        assert failure["kind"] == "exec"
        assert cause in failure["error"]


def has_ended(pid):
    for _ in range(500):
        stat = Path(f"/proc/{pid}/stat")
        try:
            if stat.read_text().rsplit(")", 1)[1].split()[0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.02)
    return False


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_a_timeout_or_ctrl_c_ends_all_that_the_command_started():
    changed_suite("a")
    command = "sleep 600 & echo $! > new; mv new pid; wait; : {}"
    assert "timed out" in run("check", "--exec", command, "--timeout", "2", status=1).stdout
    assert has_ended(int(Path("pid").read_text()))
    Path("pid").unlink()
    with subprocess.Popen([GOLDENDIFF, "check", "--exec", command]) as process:
        wait_for(Path("pid").exists)
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == -signal.SIGTERM
    assert has_ended(int(Path("pid").read_text()))


def test_a_killed_update_leaves_every_golden_whole():
    def fill(anchored):
        parts = [item("Part", f"Part{index}", Anchored=anchored) for index in range(300)]
        first = save("t/000.rbxm", *parts)
        for index in range(1, 200):
            shutil.copy(first, f"t/{index:03}.rbxm")
        return run("dump", first).stdout

    old = fill(anchored=False)
    run("update")
    new = fill(anchored=True)
    for watched in ("000", "040", "080"):
        with subprocess.Popen([GOLDENDIFF, "update"], stdout=subprocess.DEVNULL) as process:
            wait_for(lambda name=watched: Path(f"t/{name}.rbxm.golden").read_text() != old)
            process.kill()
        goldens = [path.read_text() for path in Path("t").glob("*.golden")]
        assert len(goldens) == 200
        assert set(goldens) <= {old, new}


def review_in_terminal(keys):
    """Presses each key at a prompt. Returns the exit status and what the terminal showed."""
    ours, theirs = pty.openpty()
    mode = termios.tcgetattr(theirs)
    process = subprocess.Popen([GOLDENDIFF, "review"], stdin=theirs, stdout=theirs, stderr=theirs)
    shown = b""
    for count, key in enumerate([*keys, ""], 1):
        while shown.count(b"uit? ") < count and b" failed" not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)
        os.write(ours, key.encode())
    status = process.wait(60)
    assert termios.tcgetattr(theirs) == mode
    os.close(ours)
    os.close(theirs)
    return status, shown.decode()


def test_review_writes_only_what_is_accepted():
    changed_suite("abcde")
    status, shown = review_in_terminal(["r", "x\na", "s", "\x03"])
    assert status == 1
    assert shown.count("Anchored") == 4
    assert "rejected t/a.rbxmx" in shown
    assert [file[2] for _, file in failures("check")] == list("acde")
    assert review_in_terminal("aaaa")[0] == 0
    run("check")


def test_review_with_no_answers_writes_nothing():
    changed_suite()
    before = snapshot()
    run("review", status=1, stdin=subprocess.DEVNULL)
    assert snapshot() == before


def test_the_testfiles_suite_passes_as_it_is():
    data = shared("vectors/testfiles/data")
    assert results("check", data)["passed"] == 9
    assert results("check", data, "--exec", DUMP + " --format json {}")["passed"] == 9


def test_json_goldens_compare_by_token_and_follow_their_config():
    save("a.model", car())
    Path("a.model.golden-config").write_text('{"Format": "rbxlx", "Struct": "model"}')
    save("b.rbxmx", car())
    Path("b.rbxmx.golden-config").write_text('{"Struct": "xml"}')
    report = results("update")
    assert (report["written"], report["skipped"]) == (["a.model"], 1)
    golden = Path("a.model.golden")
    content = json.loads(golden.read_text())
    assert content["Format"] == "rbxlx"
    golden.write_text(json.dumps(content).replace('"Value": 0}', '"Value": 0.0}'))
    run("check")
    save("a.model", car(seat=0.5))
    assert '"Value": 0.5' in run("check", status=1).stdout
    run("update")
    assert json.loads(golden.read_text()) != content
