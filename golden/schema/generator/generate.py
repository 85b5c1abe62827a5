"""Adds the newest release of the rbx_reflection_database crate, and writes ../tables.cc.

`./dev schema` runs this. It needs cargo to fetch the crates, but builds none.
"""

import json
import re
import subprocess
import tempfile
import textwrap
import tomllib
from collections.abc import Iterable
from pathlib import Path

import msgpack  # type: ignore[import-untyped]
from corrections import add_what_no_release_has, correct_release
from model import Schema, fold, read_database, retire, spare_stored_goldens

DATABASE = "rbx_reflection_database"
FOLDER = Path(__file__).parent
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

RELEASE_HEADER = """\
// Written by generator/generate.py. Do not edit.
#ifndef GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_
#define GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_

namespace gd::inline golden {{

// The newest release of Roblox that the schema knows.
inline constexpr int kSchemaRelease = {};

}}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_
"""


def crate_file(crate: str, version: str | None, path: str) -> bytes:
    """A file of that version, or of the newest."""
    requirement = "=" + version.partition("+")[0] if version else "*"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "lib.rs").touch()
        (root / "Cargo.toml").write_text(
            '[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
            f'[dependencies]\n{crate} = "{requirement}"\n'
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
    listing = (FOLDER / "releases.txt").read_text()
    releases = [line for line in listing.splitlines() if not line.startswith("#")]
    newest = tomllib.loads(crate_file(DATABASE, None, "Cargo.toml").decode())["package"]["version"]
    if roblox_version(newest) > max(map(roblox_version, releases)):
        releases.append(newest)
        listing += newest + "\n"
    schema = Schema()
    for release, version in enumerate(releases):
        packed = crate_file(DATABASE, version, "database.msgpack")
        addition = read_database(msgpack.unpackb(packed, strict_map_key=False))
        correct_release(addition)
        if roblox_version(version) < roblox_version(releases[0]):
            retire(addition)
        elif release > 0:
            add_what_no_release_has(schema)
            spare_stored_goldens(schema, addition)
        fold(schema, addition, release)
    add_what_no_release_has(schema)
    palette = crate_file("rbx_types", TYPES_VERSION, "src/brick_color.rs").decode()
    brick_colors = re.findall(r'\[\w+, "(.+)", (\d+), \((\d+), (\d+), (\d+)\)\]', palette)
    known = max(map(roblox_version, releases))
    (FOLDER.parent / "tables.cc").write_text(render(schema, brick_colors))
    (FOLDER.parent / "release.h").write_text(RELEASE_HEADER.format(known))
    (FOLDER / "releases.txt").write_text(listing)
    print(f"The schema knows Roblox release {known}, the newest that {DATABASE} has.")


if __name__ == "__main__":
    main()
