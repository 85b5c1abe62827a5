"""Small models as trees, and the edits that a builder makes to them.

    base = [Node("Model", "Car", Node("Part", "Body", CFrame=At(0)))]
    xml = as_xml(edited(base, [put("Body", Anchored=True), drag("Car", 10)]))

An edit finds an instance by its key, which is its first name unless `key` gives another.
"""

import base64
import copy
import hashlib
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape


class Tagged(NamedTuple):
    """A value that is spelled out: its XML tag, and what is inside."""

    tag: str
    content: object


class Ref(NamedTuple):
    key: str


class Size(NamedTuple):
    x: float
    y: float
    z: float


class At(NamedTuple):
    """A CFrame, with quarter turns about the upright axis."""

    x: float
    y: float = 0
    z: float = 0
    turns: int = 0


class Node:
    def __init__(self, kind: str, name: str, *children: "Node", key: str = "", **values: Any):
        self.kind, self.key, self.children = kind, key or name, list(children)
        self.values: dict[str, Any] = {"Name": name, **values}


Edit = Callable[[Node], None]


def token(number: int) -> Tagged:
    return Tagged("token", number)


def url(text: str) -> Tagged:
    return Tagged("Content", f"<url>rbxassetid://{text}</url>" if text else "<null></null>")


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from walk(child)


def find(root: Node, key: str) -> Node:
    return next(node for node in walk(root) if node.key == key)


def detach(root: Node, key: str) -> Node:
    node = find(root, key)
    next(parent for parent in walk(root) if node in parent.children).children.remove(node)
    return node


def put(key: str, **values: Any) -> Edit:
    """None erases a property."""
    return lambda root: find(root, key).values.update(values)


def add(parent: str, *nodes: Node) -> Edit:
    return lambda root: find(root, parent).children.extend(copy.deepcopy(nodes))


def remove(key: str) -> Edit:
    def edit(root: Node) -> None:
        detach(root, key)

    return edit


def move(key: str, parent: str, place: int = 999) -> Edit:
    def edit(root: Node) -> None:
        node = detach(root, key)
        find(root, parent).children.insert(place, node)

    return edit


def reclass(key: str, kind: str) -> Edit:
    return lambda root: setattr(find(root, key), "kind", kind)


def drag(key: str, studs: float, turns: int = 0, scale: float = 1) -> Edit:
    """Scales and turns everything in a model about the origin, then shifts it along x."""

    def carried(frame: At, is_in_world: bool) -> At:
        x, y, z = (number * scale for number in frame[:3])
        if not is_in_world:
            return At(x, y, z, frame.turns)
        for _ in range(turns):
            x, z = z, -x
        return At(x + studs, y, z, frame.turns + turns)

    def edit(root: Node) -> None:
        for node in walk(find(root, key)):
            for name, value in node.values.items():
                if isinstance(value, At):
                    is_in_world = name in ("CFrame", "WorldPivotData") and node.kind != "Attachment"
                    node.values[name] = carried(value, is_in_world)
                elif isinstance(value, Size):
                    node.values[name] = Size(*(side * scale for side in value))
            if node.kind == "Model" and scale != 1:
                node.values["ScaleFactor"] = node.values.get("ScaleFactor", 1.0) * scale

    return edit


def edited(base: Sequence[Node], edits: Sequence[Edit]) -> Node:
    """Gives a root whose key is "file"."""
    root = Node("", "file", *copy.deepcopy(base))
    for edit in edits:
        edit(root)
    return root


def fields(names: str, numbers: Sequence[float]) -> str:
    pairs = zip(names.split(), numbers, strict=True)
    return "".join(f"<{name}>{number}</{name}>" for name, number in pairs)


def sized(text: str) -> bytes:
    return struct.pack("<I", len(text)) + text.encode()


def tagged(name: str, value: Any, keys: set[str]) -> Tagged:
    """A dict is a set of attributes that hold text."""
    match value:
        case Tagged():
            return value
        case Ref(key):
            return Tagged("Ref", key if key in keys else "null")
        case Size():
            return Tagged("Vector3", fields("X Y Z", value))
        case At(x, y, z, turns):
            cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][turns % 4]
            numbers = (x, y, z, cos, 0, sin, 0, 1, 0, -sin, 0, cos)
            frame = fields("X Y Z R00 R01 R02 R10 R11 R12 R20 R21 R22", numbers)
            if name == "WorldPivotData":
                return Tagged("OptionalCoordinateFrame", f"<CFrame>{frame}</CFrame>")
            return Tagged("CoordinateFrame", frame)
        case dict():
            entries = [sized(key) + b"\x02" + sized(text) for key, text in value.items()]
            return tagged(name, struct.pack("<I", len(entries)) + b"".join(entries), keys)
        case bytes():
            return Tagged("BinaryString", base64.b64encode(value).decode())
        case str():
            return Tagged("ProtectedString" if name == "Source" else "string", escape(value))
    return Tagged(type(value).__name__, str(value).lower())


def as_xml(root: Node, id_seed: str = "") -> str:
    """With a seed, each instance has a UniqueId that depends on the seed and its key."""
    keys = {node.key for node in walk(root)}

    def item(node: Node) -> str:
        values = {name: value for name, value in node.values.items() if value is not None}
        if id_seed:
            digits = hashlib.sha256((id_seed + node.key).encode()).hexdigest()
            values["UniqueId"] = Tagged("UniqueId", "1" + digits[:31])
        lines = [f'<Item class="{node.kind}" referent="{node.key}"><Properties>']
        for name, value in values.items():
            tag, content = tagged(name, value, keys)
            lines.append(f'<{tag} name="{name}">{content}</{tag}>')
        return "\n".join([*lines, "</Properties>", *map(item, node.children), "</Item>"])

    return "\n".join(map(item, root.children))
