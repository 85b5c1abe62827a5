# /// script
# requires-python = ">=3.11"
# dependencies = ["msgpack"]
# ///
"""Writes ../tables.cc from the rbx_reflection_database crate. Needs cargo, but builds nothing.

To follow a new Roblox release, append its version to RELEASES and run this file.
"""

import json
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path

import msgpack  # type: ignore[import-untyped, import-not-found, unused-ignore]
from corrections import add_what_no_release_has, correct_release
from model import Schema, fold, read_database, retire, spare_stored_goldens

# An earlier entry wins over a later one, so only ever append.
RELEASES = [
    "3.0.1+roblox-741",
    # Past releases know the properties that Roblox has removed, which old files still hold.
    "3.0.0+roblox-728",
    "2.0.2+roblox-700",
    "1.0.3+roblox-670",
    "0.2.12+roblox-638",
    "0.2.10+roblox-607",
    "0.2.7+roblox-588",
]
TYPES_VERSION = "3.1.0"

HEADER = """\
// Written by generator/generate.py. Do not edit.
//
// The data is from the crates rbx_reflection_database and rbx_types, of
// https://github.com/rojo-rbx/rbx-dom, under the licence in LICENSE.rbx-dom.

#include "golden/schema/tables.h"

// clang-format off
namespace gd::schema_tables {
"""


def crate_file(crate: str, version: str, path: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "lib.rs").touch()
        (root / "Cargo.toml").write_text(
            '[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
            f'[dependencies]\n{crate} = "={version.partition("+")[0]}"\n'
        )
        subprocess.run(
            ["cargo", "vendor", "--quiet", "--respect-source-config"], cwd=root, check=True
        )
        return (root / "vendor" / crate / path).read_bytes()


class Pool:
    """Bytes in which each distinct piece is stored once."""

    def __init__(self, alignment: int) -> None:
        self.alignment = alignment
        self.data = bytearray()
        self.offsets: dict[bytes, int] = {b"": 0}

    def add(self, piece: bytes) -> int:
        if piece not in self.offsets:
            self.offsets[piece] = len(self.data)
            self.data += piece + bytes(-len(piece) % self.alignment)
        return self.offsets[piece]

    def name(self, text: str) -> int:
        assert len(text) < 256, text
        return self.add(text.encode()) << 8 | len(text)


def wrapped(items: Iterable[str]) -> str:
    return textwrap.fill(" ".join(f"{item}," for item in items), 100)


def table(record: str, name: str, rows: list[tuple[object, ...]]) -> str:
    body = wrapped("{" + ",".join(str(cell) for cell in row) + "}" for row in rows)
    return (
        f"constexpr {record} k{record}s[] = {{\n{body}\n}};\n"
        f"constinit const std::span<const {record}> {name} = k{record}s;\n"
    )


def render(schema: Schema, brick_colors: list[tuple[str, ...]]) -> str:
    names, cells = Pool(1), Pool(8)
    order = sorted(schema.classes)
    classes: list[tuple[object, ...]] = []
    properties: list[tuple[object, ...]] = []
    defaults: list[tuple[object, ...]] = []
    for name in order:
        item = schema.classes[name]
        superclass = order.index(item.superclass) if item.superclass else "kNoClass"
        ranges = len(properties), len(item.properties), len(defaults), len(item.defaults)
        classes.append((names.name(name), superclass, *ranges, int(item.is_service), item.release))
        for key, p in sorted(item.properties.items()):
            texts = key, p.alias_of or p.saved_name or key, p.enum, ",".join(p.successors)
            flags = bool(p.alias_of) | p.saved << 1 | p.readable << 2
            migration = "{}" if p.migration == "None" else f"M::k{p.migration}"
            properties.append((*map(names.name, texts), f"k{p.type}", migration, flags, p.release))
        for key, d in sorted(item.defaults.items()):
            defaults.append((names.name(key), cells.add(d.cell), len(d.cell), d.release))
    enums: list[tuple[object, ...]] = []
    items: list[tuple[object, ...]] = []
    for name, members in sorted(schema.enums.items()):
        enums.append((names.name(name), len(items), len(members)))
        for key in sorted(members, key=lambda key: (members[key], key)):
            items.append((names.name(key), *members[key]))
    colors: list[tuple[object, ...]] = [
        (names.name(name), number, f"{{{r},{g},{b}}}")
        for name, number, r, g, b in sorted(brick_colors, key=lambda color: int(color[1]))
    ]
    text = names.data.decode()
    lines = "\n".join(json.dumps(text[at : at + 96]) for at in range(0, len(text), 96))
    return "\n".join(
        [
            HEADER,
            "using enum Type;\nusing M = Migration;\n",
            f"const char kNames[] =\n{lines};\n",
            f"alignas(8) const unsigned char kCells[] = {{\n{wrapped(map(str, cells.data))}\n}};\n",
            table("ClassRecord", "kClasses", classes),
            table("PropertyRecord", "kProperties", properties),
            table("DefaultRecord", "kDefaults", defaults),
            table("EnumRecord", "kEnums", enums),
            table("ItemRecord", "kItems", items),
            table("BrickColorRecord", "kBrickColors", colors),
            "}  // namespace gd::schema_tables\n",
        ]
    )


def roblox_version(release: str) -> int:
    return int(release.rpartition("-")[2])


def main() -> None:
    schema = Schema()
    for release, version in enumerate(RELEASES):
        packed = crate_file("rbx_reflection_database", version, "database.msgpack")
        addition = read_database(msgpack.unpackb(packed, strict_map_key=False))
        correct_release(addition)
        if roblox_version(version) < roblox_version(RELEASES[0]):
            retire(addition)
        elif release > 0:
            add_what_no_release_has(schema)
            spare_stored_goldens(schema, addition)
        fold(schema, addition, release)
    add_what_no_release_has(schema)
    palette = crate_file("rbx_types", TYPES_VERSION, "src/brick_color.rs").decode()
    brick_colors = re.findall(r'\[\w+, "(.+)", (\d+), \((\d+), (\d+), (\d+)\)\]', palette)
    (Path(__file__).parent.parent / "tables.cc").write_text(render(schema, brick_colors))


if __name__ == "__main__":
    main()
