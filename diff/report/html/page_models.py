"""Small models for the page's tests, as XML."""

import base64
import itertools
import struct
from collections.abc import Callable, Sequence
from pathlib import Path

Triple = Sequence[float]
AIR, GRASS, SAND = 0, 2, 6


def item(class_name: str, name: str, *children: str, properties: str = "", **strings: str) -> str:
    for key, text in {"Name": name, **strings}.items():
        escaped = "".join(f"&#{ord(c)};" if c in "<>&\x1b\r" else c for c in text)
        properties += value("string", key, escaped)
    inside = f"<Properties>{properties}</Properties>{''.join(children)}"
    return f'<Item class="{class_name}">{inside}</Item>'


def value(tag: str, name: str, content: object = "", **fields: float) -> str:
    inside = "".join(f"<{field}>{number}</{field}>" for field, number in fields.items())
    return f'<{tag} name="{name}">{content}{inside}</{tag}>'


def save(path: Path, *items: str) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'<roblox version="4">{"".join(items)}</roblox>', encoding="utf-8")
    return path


def blob(name: str, content: bytes) -> str:
    return value("BinaryString", name, base64.b64encode(content).decode())


def vector(name: str, numbers: Triple) -> str:
    return value("Vector3", name, X=numbers[0], Y=numbers[1], Z=numbers[2])


def part(
    name: str,
    at: Triple = (0, 0, 0),
    size: Triple = (4, 4, 4),
    class_name: str = "Part",
    properties: str = "",
) -> str:
    rotation = {f"R{row}{column}": int(row == column) for row in range(3) for column in range(3)}
    frame = value("CoordinateFrame", "CFrame", "", X=at[0], Y=at[1], Z=at[2], **rotation)
    return item(class_name, name, properties=frame + vector("size", size) + properties)


def box_hulls(*boxes: tuple[Triple, Triple]) -> str:
    """Collision hulls, from the lowest and the highest corner of each."""
    indices = [int(digit) for digit in "045051237276157173026064013032467475"]
    content = b"CSGPHS" + struct.pack("<I", 3)
    for low, high in boxes:
        corners = itertools.chain(*itertools.product(*zip(low, high, strict=True)))
        content += struct.pack("<I4fI4f", 16, 0, 0, 0, 0, 16, 0, 0, 0, 1)
        content += struct.pack("<II24fI36I", 24, 4, *corners, 36, *indices)
    return blob("PhysicalConfigData", content)


def terrain(material_at: Callable[[int, int, int], int]) -> str:
    """A Workspace whose terrain has one chunk."""
    grid = bytearray(b"\x01\x05" + bytes(12))
    for y, z in itertools.product(range(32), repeat=2):
        for material, run in itertools.groupby(material_at(x, y, z) for x in range(32)):
            count = len(list(run))
            grid += bytes([material | 0x80, count - 1] if count > 1 else [material])
    inside = item("Terrain", "Terrain", properties=blob("SmoothGrid", bytes(grid)))
    return item("Workspace", "Workspace", inside)


def udim2(name: str, numbers: Sequence[float]) -> str:
    return value("UDim2", name, XS=numbers[0], XO=numbers[1], YS=numbers[2], YO=numbers[3])


def udim(name: str, offset: float) -> str:
    return value("UDim", name, S=0, O=offset)


def gui(
    class_name: str,
    name: str,
    size: Sequence[float],
    *children: str,
    properties: str = "",
    **strings: str,
) -> str:
    return item(class_name, name, *children, properties=udim2("Size", size) + properties, **strings)
