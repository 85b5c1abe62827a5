"""The schema in memory, and how the releases of the reflection database fold into it."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# The database's type names that differ from those of gd::Type.
TYPE_NAMES = {
    "Attributes": "BinaryString",
    "Float32": "Float",
    "Float64": "Double",
    "MaterialColors": "BinaryString",
    "Tags": "BinaryString",
}
MIGRATION_NAMES = {
    "CornerRadiusToCornerRadii": "SameValue",
    "Int64ToContent": "AssetIdToContent",
}
CELL_FORMATS = {
    "Axes": "B",
    "Bool": "?",
    "BrickColor": "I",
    "Color3uint8": "3B",
    "Enum": "I",
    "Faces": "B",
    "Float64": "d",
    "Int32": "i",
    "Int64": "q",
    "SecurityCapabilities": "Q",
    "UDim": "fi",
    "UDim2": "fifi",
    "Vector3int16": "3h",
}
FLOAT_TYPES = {"Color3", "Float32", "NumberRange", "NumberSequence", "Ray", "Rect"}
FLOAT_TYPES |= {"Vector2", "Vector3"}
STRING_TYPES = {"BinaryString", "Content", "ContentId", "NetAssetRef", "ProtectedString"}
STRING_TYPES |= {"SharedString", "String"}
FONT_WEIGHTS = ["Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold"]
FONT_WEIGHTS += ["ExtraBold", "Heavy"]
IDENTITY = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]


@dataclass
class Property:
    type: str = "String"
    enum: str = ""
    alias_of: str = ""
    saved_name: str = ""
    saved: bool = False
    readable: bool = False
    migration: str = "None"
    successors: list[str] = field(default_factory=list)
    release: int = 0


@dataclass
class Default:
    cell: bytes
    type: str
    release: int = 0


@dataclass
class Class:
    superclass: str | None
    is_service: bool
    release: int = 0
    properties: dict[str, Property] = field(default_factory=dict)
    defaults: dict[str, Default] = field(default_factory=dict)


@dataclass
class Schema:
    classes: dict[str, Class] = field(default_factory=dict)
    # Enum name, then item name, to the item's value and release.
    enums: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)

    def lineage(self, name: str | None) -> Iterator[Class]:
        while name is not None:
            yield self.classes[name]
            name = self.classes[name].superclass

    def find(self, class_name: str, name: str) -> Property | None:
        found = (c.properties[name] for c in self.lineage(class_name) if name in c.properties)
        return next(found, None)

    def default(self, class_name: str | None, name: str) -> bytes | None:
        found = (c.defaults[name].cell for c in self.lineage(class_name) if name in c.defaults)
        return next(found, None)

    def top_down(self) -> list[str]:
        return sorted(self.classes, key=lambda name: len(list(self.lineage(name))))


def flatten(value: Any) -> list[Any]:
    return [x for item in value for x in flatten(item)] if isinstance(value, list) else [value]


def pack_floats(values: list[float]) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def encode_cell(kind: str, value: Any) -> bytes:
    """The bytes of a cell of codec/model/value.h, or for one with views, what schema.cc reads."""
    if kind in CELL_FORMATS:
        return struct.pack("<" + CELL_FORMATS[kind], *flatten(value))
    if kind in FLOAT_TYPES:
        return pack_floats(flatten(value))
    match kind, value:
        case "CFrame", _:
            return pack_floats(flatten(value)) + bytes(4)
        case "OptionalCFrame", None:
            return pack_floats([*IDENTITY]) + bytes(8)
        case "OptionalCFrame", _:
            return encode_cell("CFrame", value) + encode_cell("Int32", 1)
        case "PhysicalProperties", "Default":
            return bytes(24) + pack_floats([1])
        case "ColorSequence", [keypoints]:
            return pack_floats(flatten([[*keypoint, 0] for keypoint in keypoints]))
        case "Font", [family, weight, style, _]:
            face = [FONT_WEIGHTS.index(weight) + 1, style == "Italic"]
            return bytes(face) + str(family).encode()
        case ("Content", "None") | ("Attributes" | "Tags", _):
            return b""
        case ("Content", {"Uri": str(text)}) | ("String" | "Content" | "ContentId", str(text)):
            return text.encode()
        case "MaterialColors", _:
            return bytes(6) + bytes(flatten(list(value.values())))
        case "BinaryString" | "NetAssetRef" | "SharedString" | "UniqueId", _:
            return bytes(value)
    raise ValueError(f"cannot encode the {kind} {value!r}")


def read_property(record: list[Any]) -> Property:
    _, scriptability, data_type, _, kind = record
    type_name = data_type.get("Value", "Enum")
    result = Property(
        type=TYPE_NAMES.get(type_name, type_name),
        enum=data_type.get("Enum", ""),
        readable=scriptability in ("Read", "ReadWrite", "Custom"),
    )
    match kind:
        case {"Alias": [target]}:
            result.alias_of = target
        case {"Canonical": ["Serializes"]}:
            result.saved = True
        case {"Canonical": [{"SerializesAs": saved_name}]}:
            result.saved, result.saved_name = True, saved_name
        case {"Canonical": [{"Migrate": [successors, operation]}]}:
            result.migration = MIGRATION_NAMES.get(operation, operation)
            result.successors = flatten(successors)
    return result


def read_database(database: list[Any]) -> Schema:
    _, classes, enums = database
    schema = Schema()
    for name, (_, tags, superclass, properties, defaults) in classes.items():
        result = schema.classes[name] = Class(superclass, "Service" in tags)
        for key, record in properties.items():
            if not record[2].get("Value", "").startswith("Region3"):  # No file can hold this type.
                result.properties[key] = read_property(record)
        for key, value in defaults.items():
            [(kind, content)] = value.items()
            result.defaults[key] = Default(encode_cell(kind, content), TYPE_NAMES.get(kind, kind))
    for name, (_, items) in enums.items():
        schema.enums[name] = {item: (value, 0) for item, value in items.items()}
    return schema


def same_cells(a: str, b: str) -> bool:
    return a == b or {a, b} <= STRING_TYPES


def retire(schema: Schema) -> None:
    """Marks a past release's properties as ones that today's Studio neither saves nor shows."""
    for item in schema.classes.values():
        for value in item.properties.values():
            value.saved = value.readable = False


def spare_stored_goldens(schema: Schema, addition: Schema) -> None:
    """Takes out of a later release whatever would change the meaning of a golden stored before it.

    That is a default or a new spelling for a property that `schema` knows. To it, a class that it
    lacks has the properties of Instance.
    """
    for name, added in addition.classes.items():
        known_as = name if name in schema.classes else "Instance"
        for key, value in list(added.properties.items()):
            targets = [value.alias_of, *value.successors]
            if not schema.find(known_as, key) and any(schema.find(known_as, x) for x in targets):
                del added.properties[key]
        for key in list(added.defaults):
            if schema.find(known_as, key):
                del added.defaults[key]
        if name not in schema.classes:
            # Its superclass may have others.
            added.defaults |= schema.classes["Instance"].defaults


def fold(schema: Schema, addition: Schema, release: int) -> None:
    """Adds what `schema` lacks. What it has stays, because stored goldens depend on it."""
    for name in addition.top_down():
        added = addition.classes[name]
        is_new = name not in schema.classes
        target = schema.classes.setdefault(name, Class(added.superclass, added.is_service, release))
        for key, value in added.properties.items():
            if is_new or schema.find(name, key) is None:
                value.release = release
                target.properties[key] = value
        for key, default in added.defaults.items():
            inherited = schema.default(target.superclass, key)
            # A default that this release gave a superclass binds no golden yet.
            is_bound = not is_new and any(
                key in c.defaults and c.defaults[key].release < release
                for c in schema.lineage(name)
            )
            owner = schema.find(name, key)
            # An older release may give a property that has since changed its type.
            fits = owner and not owner.alias_of and same_cells(owner.type, default.type)
            if fits and not is_bound and default.cell != inherited:
                target.defaults[key] = Default(default.cell, default.type, release)
    for name, items in addition.enums.items():
        for item, (number, _) in items.items():
            schema.enums.setdefault(name, {}).setdefault(item, (number, release))
