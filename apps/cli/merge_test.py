"""`goldendiff merge`: its arguments, its output and its exit status."""

import json
from pathlib import Path

import pytest
from cli_support import car, changes, refusal, run, save

FILES = ["base.rbxm", "ours.rbxmx", "theirs.rbxm"]


@pytest.fixture(autouse=True)
def two_conflicts_and_a_clean_change(workspace):
    save("base.rbxm", car())
    save("ours.rbxmx", car(seat=0.25, Reflectance=0.25))
    save("theirs.rbxm", car(seat=0.5, Reflectance=0.5, Locked=True))


def test_a_clean_merge_is_quiet_and_ignores_what_diffs_ignore():
    Path(".goldendiff.toml").write_text('ignore = ["Locked"]')
    save("theirs.rbxm", car(Locked=True))
    expected = save("expected.rbxm", car(seat=0.25, Reflectance=0.25, Locked=True))
    for output, start in (("out.rbxl", b"<roblox!"), ("out", b"<roblox "), (FILES[1], b"<roblox ")):
        assert run("merge", *FILES, "-o", output).stdout == ""
        assert Path(output).read_bytes().startswith(start)
        assert changes("--no-config", expected, output) == []


def test_conflicts_are_listed_and_marked():
    listing = run("merge", *FILES, "-o", "out.rbxm", status=1).stdout
    for text in ("Car.Seat", "Reflectance", "0.25", "0.5", "2 conflicts"):
        assert text in listing
    assert changes("ours.rbxmx", "out.rbxm") == ["set Car.Body Locked", "add GoldendiffConflicts"]
    report = json.loads(run("merge", *FILES, "-o", "out.rbxm", "-f", "json", status=1).stdout)
    assert [each["path"] for each in report["conflicts"]] == [["Car", "Body"], ["Car", "Seat"]]


@pytest.mark.parametrize(
    ("arguments", "seat", "body"),
    [
        (["--ours", *FILES], 0.25, 0.25),
        ([*FILES, "--theirs"], 0.5, 0.5),
        ([*FILES, "--ours", "--theirs", "Car.Seat"], 0.5, 0.25),
        (["--ours=Car.Seat", "--theirs", *FILES], 0.25, 0.5),
        (["--theirs", "Car", "--ours", "Car.Body.Reflectance", *FILES], 0.5, 0.25),
    ],
)
def test_a_side_wins_everywhere_or_by_path(arguments, seat, body):
    run("merge", *arguments, "-o", "out.rbxm")
    expected = save("expected.rbxm", car(seat=seat, Reflectance=body, Locked=True))
    assert changes(expected, "out.rbxm") == []


def test_a_report_that_cannot_be_printed_leaves_the_output_alone():
    before = Path(FILES[1]).read_bytes()
    with open("/dev/full", "w") as full:
        run("merge", *FILES, "-o", FILES[1], stdout=full, status=2)
    assert Path(FILES[1]).read_bytes() == before


def test_a_file_with_unsettled_conflicts_fails_tests_and_is_flagged_in_reports():
    Path("t").mkdir()
    run("merge", *FILES, "-o", "t/out.rbxm", status=1)
    for command in ("update", "check"):
        report = json.loads(run(command, "t", "--format", "json", status=1).stdout)
        assert [each["kind"] for each in report["failures"]] == ["conflicts"]
    assert not Path("t/out.rbxm.golden").exists()
    Path("before").mkdir()
    Path("before/out.rbxm").write_bytes(Path(FILES[0]).read_bytes())
    for old, new, status in (("t/out.rbxm", "t/out.rbxm", 0), ("before", "t", 1)):
        for name in ("text", "markdown", "html", "json", "stat", "summary"):
            assert "unsettled" in run(old, new, "--format", name, status=status).stdout, (old, name)


def test_an_error_leaves_the_output_alone():
    Path("out.rbxm").write_text("precious")
    run("dump", "base.rbxm", "-o", "base.golden")
    assert "both" in refusal("merge", *FILES, "--ours", "--theirs", "-o", "out.rbxm")
    assert "golden" in refusal("merge", "base.golden", *FILES[1:], "-o", "out.rbxm")
    assert "none.rbxm" in refusal("merge", *FILES[:2], "none.rbxm", "-o", "out.rbxm")
    assert "--output" in refusal("merge", *FILES)
    assert Path("out.rbxm").read_text() == "precious"
