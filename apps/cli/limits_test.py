"""Files that ask for too much, and extreme shapes, with the address space capped."""

import os
from pathlib import Path

import binary_files as binary
import pytest
from binary_files import chunk, column, compressed_chunk, names, roots, sized, u32, zstd_frame
from cli_support import capped, changes, item, needs_memory_cap, refusal, run, save

pytestmark = needs_memory_cap
CAP = {"preexec_fn": capped(512 << 20)}
HUGE = 4_000_000_000


def chain(depth):
    return binary.instances(b"Folder", range(depth)) + binary.parents(
        range(depth), range(-1, depth - 1)
    )


def under_the_first(count):
    ids = range(count)
    return binary.instances(b"Folder", ids) + binary.parents(ids, [-1] + [0] * (count - 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PROP" + u32(0, HUGE, 0), "needs 4000000000 bytes"),
        (b"PROP" + u32(HUGE, 1, 0), "needs 4000000000 bytes"),
        (compressed_chunk(b"INST", bytes(1000), 600 << 20), "compressed bytes can hold"),
        (compressed_chunk(b"INST", zstd_frame(b"small"), HUGE), "compressed bytes can hold"),
        (compressed_chunk(b"INST", zstd_frame(bytes(100_000)), 3 << 30), "can hold"),
        (chunk(b"INST", u32(0) + sized(b"A") + b"\0" + u32(19_000_000)), "0 remain"),
        (chunk(b"INST", u32(0, HUGE)), "0 remain"),
        (chunk(b"SSTR", u32(0, HUGE)), "0 remain"),
        (chunk(b"META", u32(HUGE)), "0 remain"),
        (roots(b"A") + chunk(b"PRNT", b"\0" + u32(HUGE)), "0 remain"),
        (roots(b"A") + column(b"P", 0x01, u32(HUGE)), "0 remain"),
        (roots(b"A") + column(b"P", 0x16, u32(HUGE)), "0 remain"),
        (roots(b"A") + column(b"P", 0x22, u32(0, HUGE)), "0 remain"),
        (binary.instances(b"A", [0, 1]) + binary.parents([0, 1], [1, 0]), "cycle"),
        (binary.instances(b"A", [0]) + binary.parents([0], [0]), "cycle"),
        (chain(2001), "--max-depth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_small_file_that_declares_too_much(content, cause):
    assert cause in refusal("dump", binary.write("a.rbxm", content), **CAP)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ({"instance_count": HUGE}, "--max-instances"),
        ({"instance_count": 19_000_000}, "the header declares"),
        ({"class_count": HUGE}, "the header declares"),
    ],
)
def test_a_header_that_declares_too_much(counts, cause):
    assert cause in refusal("dump", binary.write("a.rbxm", roots(b"A"), **counts), **CAP)


def test_huge_numbers_that_need_no_memory_get_none():
    attributes = column(b"AttributesSerialize", 0x01, sized(u32(HUGE)), class_id=HUGE)
    instance = binary.instances(b"A", [2**31 - 1], HUGE) + binary.parents([2**31 - 1], [-1])
    assert "\nA A\n" in run("dump", binary.write("a.rbxm", instance, attributes), **CAP).stdout


def test_nesting_past_the_limit_in_text():
    Path("items.rbxmx").write_text("<roblox>" + '<Item class="A">' * 1_000_000)
    Path("unknown.rbxmx").write_text("<roblox>" + "<a>" * 1_000_000)
    run("dump", binary.write("a.rbxm", chain(2001)), "-o", "a.golden", "--max-depth", 2001, **CAP)
    for path in ("items.rbxmx", "unknown.rbxmx", "a.golden"):
        assert "--max-depth" in refusal("dump", path, **CAP)


@pytest.mark.parametrize("name", [b"PROP", b"INST", b"SSTR", b"BOMB"])
def test_a_compression_bomb(name):
    bomb = compressed_chunk(name, zstd_frame(b"", 3 << 30), 3 << 30)
    assert "--max-bytes" in refusal("dump", binary.write("a.rbxm", bomb, bomb), **CAP)
    binary.write("a.rbxm", bomb)
    assert "--max-bytes" in refusal("dump", "a.rbxm", "--max-bytes", "1G", **CAP)
    assert "out of memory" in refusal("dump", "a.rbxm", **CAP)


def test_input_with_no_end():
    assert "--max-bytes" in refusal("dump", "/dev/zero", "--max-bytes", "10M", **CAP)
    with open("sparse.rbxm", "wb") as file:
        file.truncate(5 << 30)
    assert "--max-bytes" in refusal("dump", "sparse.rbxm", **CAP)


MEGABYTE = b"x" * (1 << 20)
MANY = 5000
REPEATS = {
    "class name": lambda: roots(MEGABYTE, range(MANY)) + names(*[b"A"] * MANY),
    "property name": lambda: roots(b"A", range(MANY)) + column(MEGABYTE, 0x02, b"\1" * MANY),
    "parent's name": lambda: under_the_first(MANY) + names(MEGABYTE, *[b"A"] * (MANY - 1)),
    "target's name": lambda: (
        roots(b"A", range(MANY))
        + names(MEGABYTE, *[b"A"] * (MANY - 1))
        + column(b"To", 0x13, binary.referents([0] * MANY))
    ),
    "shared script": lambda: (
        binary.shared_strings(MEGABYTE)
        + roots(b"Script", range(MANY))
        + column(b"Source", 0x1C, binary.words([0] * MANY))
    ),
}


@pytest.mark.parametrize("content", REPEATS.values(), ids=REPEATS)
def test_a_megabyte_that_would_be_written_for_each_of_many_instances(content):
    assert "--max-bytes" in refusal("dump", binary.write("a.rbxm", content()), **CAP)


def test_entities_are_never_expanded():
    Path("secret").write_text("secret")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    model = save("a.rbxmx", item("Folder", "?")).read_text().replace("?", "&e9;")
    for declarations in ('<!ENTITY e0 "ha">' + laughs, '<!ENTITY e9 SYSTEM "secret">'):
        Path("a.rbxmx").write_text(f"<!DOCTYPE roblox [{declarations}]>{model}")
        assert "never expanded" in refusal("dump", "a.rbxmx", **CAP)
    Path("a.rbxmx").write_text(f'<!DOCTYPE roblox SYSTEM "secret">{model}')
    assert 'Folder ["&e9;"]' in run("dump", "a.rbxmx", **CAP).stdout


def test_a_property_for_each_instance_is_not_squared_into_a_binary_file():
    save("a.rbxmx", *(item("Thing", "A", **{f"P{n}": True}) for n in range(20_000)))
    message = refusal("convert", "a.rbxmx", "a.rbxm", **CAP)
    assert "--max-bytes" in message
    assert ".rbxmx" in message
    assert os.listdir() == ["a.rbxmx"]


def test_xml_takes_the_memory_of_what_it_holds():
    count = 200_000
    deep = binary.parents(range(count), [min(each - 1, 1998) for each in range(count)])
    binary.write("a.rbxm", binary.instances(b"A", range(count)), deep)
    run("convert", "a.rbxm", "a.rbxmx", **CAP)
    assert changes("a.rbxm", "a.rbxmx", **CAP) == []


def test_a_merge_copies_a_shared_mesh_once():
    count = 1000
    meshes = column(b"PhysicalConfigData", 0x1C, binary.words([0] * count))
    shared = binary.shared_strings(bytes(1 << 20))
    binary.write("theirs.rbxm", shared, roots(b"MeshPart", range(count)), meshes)
    run("merge", os.devnull, os.devnull, "theirs.rbxm", "-o", "merged.rbxm", **CAP)
    assert changes("theirs.rbxm", "merged.rbxm", "--raw", **CAP) == []


def test_a_conflict_in_a_very_long_line_is_marked_briefly():
    sides = [save(f"{name}.rbxmx", item("Script", "S", Source=name * 10**6)) for name in "abc"]
    assert "c" * 10**6 in run("merge", *sides, "-o", "merged.rbxmx", status=1, **CAP).stdout
    # Ours, theirs' copy, and both between markers. The attributes hold only the start of each.
    assert Path("merged.rbxmx").stat().st_size < 4_100_000


def test_many_threads_fit_under_the_cap():
    run("generate", "--instances", 30_000, "-o", "a.rbxl", **CAP)
    run("convert", "a.rbxl", "a.rbxlx", "--threads", 200, **CAP)
    assert changes("a.rbxl", "a.rbxlx", "--threads", 200, **CAP) == []
