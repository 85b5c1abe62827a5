"""dump, convert and generate, and what happens when writing goes wrong."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from cli_support import GOLDENDIFF, car, changes, refusal, run, save


def test_dump():
    save("car.rbxm", car(Anchored=True))
    golden = run("dump", "car.rbxm").stdout
    assert golden == (
        "#goldendiff 1\n\nModel Car\n\nPart Car.Body\n  Anchored: true\n\nSeat Car.Seat\n"
    )
    assert run("dump", "-", input=golden).stdout == golden
    assert run("dump", "car.rbxm", "--raw").stdout.startswith("#goldendiff 1 raw\n")
    assert "Anchored" in json.dumps(json.loads(run("dump", "car.rbxm", "-f", "json").stdout))


def test_a_warning_names_the_file_and_the_line():
    save("odd.rbxmx", car(Anchored=True).replace("true", "maybe"))
    assert run("dump", "odd.rbxmx").stderr.startswith("warning: odd.rbxmx: line ")


def test_convert():
    save("car.rbxmx", car(Anchored=True))
    sizes = set()
    for compression in ("lz4", "zstd", "none"):
        run("convert", "car.rbxmx", "car.RBXM", "--compression", compression)
        assert Path("car.RBXM").read_bytes().startswith(b"<roblox!")
        assert changes("--raw", "car.rbxmx", "car.RBXM") == []
        sizes.add(Path("car.RBXM").stat().st_size)
    assert len(sizes) == 3
    assert run("convert", "car.RBXM", "-", "--encoding", "xml").stdout.startswith("<roblox ")
    run("convert", "car.RBXM", "car.RBXM")
    assert changes("--raw", "car.rbxmx", "car.RBXM") == []
    assert ".rbxlx" in refusal("convert", "car.rbxmx", "car.txt")
    run("dump", "car.rbxmx", "-o", "car.golden")
    assert "golden" in refusal("convert", "car.golden", "back.rbxm")
    assert sorted(os.listdir()) == ["car.RBXM", "car.golden", "car.rbxmx"]


def test_generate():
    for name, seed in (("a.rbxl", 7), ("b.rbxl", 7), ("c.rbxl", 2**64 - 1)):
        run("generate", "--seed", seed, "--instances", 500, "-o", name)
    assert Path("a.rbxl").read_bytes() == Path("b.rbxl").read_bytes() != Path("c.rbxl").read_bytes()
    edits = run("generate", "--from", "a.rbxl", "--edits", 5, "--seed", 1, "-o", "d.rbxlx").stdout
    assert len(json.loads(edits)["edits"]) == len(changes("a.rbxl", "d.rbxlx")) == 5
    run("generate", "--edge-cases", "-o", "cases/binary")
    run("generate", "--edge-cases", "-o", "cases/xml", "--encoding", "xml")
    assert changes("cases/binary/Vector3.rbxm", "cases/xml/Vector3.rbxmx") == []
    assert "--max-instances" in refusal("generate", "--instances", 4_000_000_000, "-o", "x.rbxl")


@pytest.mark.parametrize(
    "command",
    [["dump", "car.rbxm"], ["/dev/null", "car.rbxm"], ["generate", "--from", "car.rbxm"]],
)
def test_an_input_is_not_overwritten(command):
    before = save("car.rbxm", car()).read_bytes()
    Path("link.rbxm").symlink_to("car.rbxm")
    assert "also the output" in refusal(*command, "-o", "link.rbxm")
    assert Path("car.rbxm").read_bytes() == before


def test_a_full_disk_is_an_error_and_loses_nothing():
    run("generate", "-o", "place.rbxl")
    with open("/dev/full", "w") as full:
        for command in (["dump", "place.rbxl"], ["place.rbxl", "place.rbxl"], ["--help"]):
            assert "No space left" in refusal(*command, stdout=full)
    Path("out.rbxlx").write_text("precious")
    message = refusal(
        "convert",
        "place.rbxl",
        "out.rbxlx",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert "out.rbxlx" in message
    assert Path("out.rbxlx").read_text() == "precious"
    assert sorted(os.listdir()) == ["out.rbxlx", "place.rbxl"]
    assert "none/out.rbxl" in refusal("convert", "place.rbxl", "none/out.rbxl")


@pytest.mark.parametrize(("restore_signals", "status"), [(True, -signal.SIGPIPE), (False, 2)])
def test_a_closed_pipe_ends_it_quietly(restore_signals, status):
    save("car.rbxm", car())
    reader, writer = os.pipe()
    os.close(reader)
    result = run("dump", "car.rbxm", stdout=writer, restore_signals=restore_signals, status=status)
    os.close(writer)
    assert result.stderr == ""


def test_ctrl_c_leaves_the_old_file_or_the_whole_new_one():
    run("generate", "--instances", 10000, "-o", "place.rbxl")
    started = time.monotonic()
    run("convert", "place.rbxl", "out.rbxlx")
    duration = time.monotonic() - started
    whole = Path("out.rbxlx").read_bytes()
    for tenths in range(1, 10):
        Path("out.rbxlx").write_text("old")
        process = subprocess.Popen(
            [GOLDENDIFF, "convert", "place.rbxl", "out.rbxlx"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        time.sleep(duration * tenths / 10)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
        assert process.returncode in (0, -signal.SIGINT)
        assert Path("out.rbxlx").read_bytes() in (b"old", whole)
        assert sorted(os.listdir()) == ["out.rbxlx", "place.rbxl"]
