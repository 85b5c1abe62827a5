"""What every command that writes does when the system lets it down."""

import ctypes
import os
import re
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, capped, car, changes, needs_memory_cap, refusal, run, save

# Each command with the file that it replaces.
WRITERS = {
    "convert a.rbxm out/x.rbxm": "out/x.rbxm",
    "convert a.rbxm out/x.rbxmx": "out/x.rbxmx",
    "dump a.rbxm -o out/x": "out/x",
    "diff a.rbxm b.rbxm -o out/x": "out/x",
    "diff t t -f html -o out/x": "out/x",
    "merge a.rbxm a.rbxm b.rbxm -o out/x.rbxm": "out/x.rbxm",
    "git merge-driver a.rbxm out/ours b.rbxm x.rbxm": "out/ours",
    "generate --instances 50 -o out/x.rbxl": "out/x.rbxl",
    "generate --from a.rbxm -o out/x.rbxm": "out/x.rbxm",
    "check t --junit out/x": "out/x",
    "update out/car.rbxm": "out/car.rbxm.golden",
    "corpus out/list.toml --update": "out/list.record.toml",
    "plugin install --to out": "out/goldendiff.rbxm",
    "plugin kit out/x.rbxm": "out/x.rbxm",
}
each_writer = pytest.mark.parametrize(("command", "output"), WRITERS.items(), ids=list(WRITERS))
PRINTERS = [
    "convert a.rbxm - --encoding xml",
    "dump a.rbxm",
    "diff a.rbxm b.rbxm",
    "diff t t",
    "merge a.rbxm a.rbxm b.rbxm -f json -o x.rbxm",
    "generate -o -",
    "check t",
    "update t",
    "corpus out/list.toml",
    "git textconv a.rbxm",
    "man",
    "--help",
]


@pytest.fixture(autouse=True)
def files(workspace):
    save("a.rbxm", car())
    save("b.rbxm", car(Anchored=True))
    for copy in ("t/car.rbxm", "out/car.rbxm", "out/ours"):
        Path(copy).parent.mkdir(exist_ok=True)
        shutil.copy("a.rbxm", copy)
    Path("out/list.toml").write_text('[[source]]\npath = "../t"\n')


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def attempt(*command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, text=True, check=False, timeout=600, **pipes | options)


def put_old_output(output):
    if not Path(output).exists():
        Path(output).write_text("# old\n")


def assert_fails_and_changes_nothing(command, output, cause, *prefix, **options):
    before = contents()
    result = attempt(*prefix, GOLDENDIFF, *command.split(), **options)
    # To `update`, a golden that it cannot write is one failed test among others.
    assert result.returncode == (1 if command.startswith("update") else 2), result.stdout
    assert f"{output}: cannot write: {cause}" in result.stdout
    assert contents() == before


@each_writer
def test_a_write_that_stops_halfway(command, output):
    put_old_output(output)
    limit = capped(10, resource.RLIMIT_FSIZE)
    assert_fails_and_changes_nothing(command, output, "File too large", preexec_fn=limit)


# Runs its arguments with a full file system on `out`, and then copies back what is there.
ON_A_FULL_DISK = """
mv out kept && mkdir out && mount -t tmpfs -o size=64k none out && cp kept/* out || exit 99
cat /dev/zero > out/filler 2> /dev/null
"$@"; status=$?
rm -r out/filler kept && cp -r out kept && umount out && rmdir out && mv kept out && exit $status
"""


@each_writer
def test_a_full_disk(command, output):
    private = ["unshare", "--map-root-user", "--mount"]
    if (
        not shutil.which("unshare")
        or attempt(*private, "mount", "-t", "tmpfs", "x", "t").returncode
    ):
        pytest.skip("this system gives a test no file system of its own")
    put_old_output(output)
    prefix = [*private, "sh", "-c", ON_A_FULL_DISK, "sh"]
    assert_fails_and_changes_nothing(command, output, "No space left", *prefix)


def give_up_privilege():
    """Makes modes bind root too, who still owns the build and so can run it."""
    drop_capability, override_modes = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_capability, override_modes, 0, 0, 0):
        raise OSError("cannot give up root's right to write anywhere")


@each_writer
@pytest.mark.parametrize("locked", ["folder", "file"])
def test_read_only(command, output, locked):
    put_old_output(output)
    path = Path("out" if locked == "folder" else output)
    path.chmod(0o555)
    try:
        cause = "Permission denied"
        assert_fails_and_changes_nothing(command, output, cause, preexec_fn=give_up_privilege)
    finally:
        path.chmod(0o755)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_replaced_file_keeps_its_owner():
    try:
        os.chown("b.rbxm", 1234, 5678)
    except OSError:
        pytest.skip("this sandbox has only one user")
    run("convert", "a.rbxm", "b.rbxm")
    assert (os.stat("b.rbxm").st_uid, os.stat("b.rbxm").st_gid) == (1234, 5678)


@pytest.mark.parametrize("command", PRINTERS)
def test_standard_output_that_is_full_or_closed(command):
    with open("/dev/full", "w") as full:
        assert "No space left" in refusal(*command.split(), stdout=full)
    reader, writer = os.pipe()
    os.close(reader)
    # Python ignores SIGPIPE, and its children do too unless it is restored.
    # A merge's result is its file, so it goes on when nobody reads the report.
    statuses = (0, 0) if command.startswith("merge") else (-signal.SIGPIPE, 2)
    for restore, status in zip((True, False), statuses, strict=True):
        result = run(*command.split(), stdout=writer, restore_signals=restore, status=status)
        assert result.stderr == ""
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("dump a.rbxm -o", "a.rbxm"),
        ("diff a.rbxm b.rbxm -o", "b.rbxm"),
        ("diff out t -o", "t/car.rbxm"),
        ("generate --from a.rbxm -o", "a.rbxm"),
        ("merge a.rbxm out/ours b.rbxm -o", "a.rbxm"),
        ("merge a.rbxm out/ours b.rbxm -o", "b.rbxm"),
        ("check --junit", "t/car.rbxm"),
        ("check t --junit", "t/car.rbxm.golden"),
        ("update t/car.rbxm --junit", "t/car.rbxm.golden"),
        ("corpus out/list.toml --junit", "out/list.toml"),
        ("git diff -o", "a.rbxm"),
    ],
)
def test_an_input_is_not_overwritten(command, victim):
    subprocess.run(["git", "init", "--quiet", "--template="], check=True)
    run("update", "t")
    Path("link").symlink_to(victim)
    before = contents()
    for output in (victim, "link"):
        assert re.search("also the output|named like an input", refusal(*command.split(), output))
    assert contents() == before


def test_an_input_is_not_appended_to():
    before = contents()
    for command in ("dump a.rbxm", "diff a.rbxm b.rbxm", "convert a.rbxm -"):
        with open("a.rbxm", "ab") as output:
            assert "also the output" in refusal(*command.split(), stdout=output)
    assert contents() == before


def test_convert_and_merge_work_in_place_and_through_a_link():
    Path("link.rbxm").symlink_to("out/ours")
    run("convert", "out/ours", "link.rbxm", "--compression", "none")
    assert b"Transparency" in Path("out/ours").read_bytes()
    run("merge", "a.rbxm", "out/ours", "b.rbxm", "-o", "link.rbxm")
    assert changes("out/ours", "b.rbxm") == []
    assert Path("link.rbxm").is_symlink()


@contextmanager
def merge_waiting_for_theirs(output):
    """Gives a merge that has read its base and `out/ours`, and goes on when the block ends."""
    os.mkfifo("theirs")
    command = [GOLDENDIFF, "merge", "a.rbxm", "out/ours", "theirs", "-o", output]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    with open("theirs", "wb") as theirs:
        yield process
        theirs.write(Path("b.rbxm").read_bytes())


def test_an_input_may_be_truncated_or_rewritten_once_it_is_read():
    with merge_waiting_for_theirs("merged.rbxm") as process:
        os.truncate("a.rbxm", 0)
        Path("out/ours").write_bytes(bytes(1000))
    assert process.communicate()[1] == ""
    assert changes("merged.rbxm", "b.rbxm") == []


def test_a_merge_in_place_does_not_undo_a_later_save():
    later = save("later.rbxmx", car(seat=0.5)).read_bytes()
    with merge_waiting_for_theirs("out/ours") as process:
        Path("out/ours").write_bytes(later)
    assert "out/ours: the file was saved again" in process.communicate()[1]
    assert process.returncode == 2
    assert Path("out/ours").read_bytes() == later


@pytest.mark.parametrize("name", ["half.rbxm", "half.rbxmx"])
def test_a_file_that_is_half_saved_is_an_error(name):
    path = save(name, car())
    os.truncate(path, path.stat().st_size // 2)
    assert "cut short" in refusal("a.rbxm", path)


def is_writing_in(folder, process):
    try:
        targets = [os.readlink(each) for each in Path(f"/proc/{process.pid}/fd").iterdir()]
    except OSError:
        return False
    return any(target.startswith(os.path.realpath(folder) + "/") for target in targets)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_file_or_the_whole_new_one(ending):
    run("generate", "--instances", 5000, "-o", "place.rbxl")
    run("convert", "place.rbxl", "whole.rbxlx")
    Path("new").mkdir()
    for waits_for_the_write in (False, True):
        Path("new/x.rbxlx").write_text("old")
        process = subprocess.Popen(
            [GOLDENDIFF, "convert", "place.rbxl", "new/x.rbxlx"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
        )
        while waits_for_the_write and process.poll() is None and not is_writing_in("new", process):
            time.sleep(0.0005)
        process.send_signal(ending)
        assert process.communicate()[1] == b""
        assert process.returncode in (0, -ending)
        assert os.listdir("new") == ["x.rbxlx"]
        assert Path("new/x.rbxlx").read_bytes() in (b"old", Path("whole.rbxlx").read_bytes())


@needs_memory_cap
@pytest.mark.parametrize(
    "command",
    [
        "convert old.rbxl out/x.rbxlx",
        "dump old.rbxl -o out/x.rbxlx",
        "diff old.rbxl new.rbxl -f html -o out/x.rbxlx",
        "merge old.rbxl old.rbxl new.rbxl -f json -o out/x.rbxlx",
        "generate --from old.rbxl -o out/x.rbxlx",
        "update out/x.rbxl",
    ],
)
def test_memory_that_runs_out_at_any_point(command):
    run("generate", "--instances", 3000, "-o", "old.rbxl")
    run("generate", "--from", "old.rbxl", "--edits", 20, "-o", "new.rbxl")
    shutil.copy("old.rbxl", "out/x.rbxl")
    put_old_output("out/x.rbxlx")
    before = contents()
    size = 4 << 20
    while attempt(GOLDENDIFF, "--version", preexec_fn=capped(size)).returncode != 0:
        size += 1 << 20
    first_size = size
    while (
        result := attempt(GOLDENDIFF, *command.split(), preexec_fn=capped(size))
    ).returncode == 2:
        assert result.stdout == "error: out of memory\n"
        assert contents() == before
        size += size // 16
    assert size > first_size
    assert result.returncode == command.startswith("diff"), result.stdout
    assert contents() != before
