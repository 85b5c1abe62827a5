"""Tests of the Windows build that need Linux round it: for a console, or for a linker."""

import os
import pty
import re
import select
import subprocess
import tarfile
import time
from pathlib import Path

from conftest import ROOT, car, run

PLACES = [ROOT / "examples/old.rbxlx", ROOT / "examples/new.rbxlx"]


class Console:
    """Wine makes a Windows console of a terminal."""

    def __init__(self, *arguments):
        self.child, self.screen = pty.fork()
        if self.child == 0:
            os.environ.pop("NO_COLOR", None)
            os.environ["TERM"] = "xterm"
            os.execv(os.environ["GOLDENDIFF"], ["goldendiff", *map(str, arguments)])
        self.shown = b""

    def wait_for(self, text):
        # Wine hides and shows the cursor round each piece that it writes.
        while text.encode() not in re.sub(rb"\x1b\[\?25[hl]", b"", self.shown):
            assert select.select([self.screen], [], [], 60)[0], self.shown
            self.shown += os.read(self.screen, 65536)

    def press(self, key):
        os.write(self.screen, key.encode())

    def status(self):
        _, status = os.waitpid(self.child, 0)
        os.close(self.screen)
        return os.waitstatus_to_exitcode(status)


def test_a_console_gets_colour_and_whole_letters():
    console = Console(car("old.rbxm"), car("new.rbxm", body="車体"))
    console.wait_for("Körper")
    console.wait_for("[3")
    assert console.status() == 1


def test_a_prompt_takes_one_key():
    run("update", car("car.rbxm"))
    car("car.rbxm", seat=0.5)
    for key, status_of_check in (("\x03", 1), ("q", 1), ("a", 0)):
        console = Console("review", "car.rbxm")
        console.wait_for("?")
        console.press(key)
        # Under Wine, Ctrl-C ends the program and does not arrive as a key.
        assert console.status() in (0, 1) or key == "\x03"
        run("check", "car.rbxm", status=status_of_check)


def test_control_c_stops_the_server():
    Path("studio/content").mkdir(parents=True)
    Path("tests").mkdir()
    console = Console("serve", "tests", "--studio", "studio", "--port", 0)
    console.wait_for("Ctrl-C")
    console.press("\x03")
    assert console.status() != 0


def test_control_c_during_a_write_leaves_the_old_file_or_the_whole_new_one():
    before = car("car.rbxlx").read_bytes()
    console = Console("generate", "--instances", 30_000, "-o", "car.rbxlx")
    deadline = time.monotonic() + 120
    while os.listdir() == ["car.rbxlx"] and Path("car.rbxlx").stat().st_size == len(before):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    console.press("\x03")
    console.status()
    assert os.listdir() == ["car.rbxlx"]
    after = Path("car.rbxlx").read_bytes()
    assert after == before or after.rstrip().endswith(b"</roblox>")


def check_list_changes(program):
    result = subprocess.run(["wine", program, *PLACES], capture_output=True, text=True, check=False)
    changes = ["add Workspace.Car.Seat", "set Workspace.Car.Body Anchored = true"]
    assert (result.returncode, sorted(result.stdout.splitlines())) == (1, changes)


def test_another_bazel_module_can_depend_on_us():
    Path("tool.exe").write_bytes(Path(os.environ["CONSUMER"]).read_bytes())
    check_list_changes("tool.exe")


def test_a_c_program_links_the_library_archive():
    (path,) = Path(os.environ["GOLDENDIFF_RELEASE"]).glob("libgoldendiff-*-windows-*.tar.gz")
    with tarfile.open(path) as archive:
        archive.extractall()
    top = path.name.removesuffix(".tar.gz")
    compiler = [f"{os.environ['GOLDENDIFF_ZIG']}/zig", "cc", "-target", "x86_64-windows-gnu"]
    inputs = [f"-I{top}/include", ROOT / "examples/list_changes.c", f"{top}/lib/goldendiff.lib"]
    # With the release's own flags, zig has the runtime already.
    subprocess.run(
        [*compiler, "-O2", "-s", "-fPIC", *inputs, "-o", f"{top}/bin/tool.exe"], check=True
    )
    check_list_changes(f"{top}/bin/tool.exe")
