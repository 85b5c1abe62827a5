"""dump, convert and generate."""

import json
import os
from pathlib import Path

from cli_support import car, changes, refusal, run, save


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
