"""What old and real files show, and the reflection database leaves out."""

from typing import Any

from model import Default, Property, Schema, encode_cell

TEXT_CLASSES = ["TextBox", "TextButton", "TextLabel"]

# Class, another name that files use, API name.
ALIASES = [
    ("Instance", "Attributes", "AttributesSerialize"),
    ("MeshPart", "MeshID", "MeshId"),
    ("Sound", "MaxDistance", "RollOffMaxDistance"),
    ("Sound", "MinDistance", "RollOffMinDistance"),
    ("Sound", "Pitch", "PlaybackSpeed"),
    ("Sound", "xmlRead_MinDistance_3", "RollOffMinDistance"),
    *[(name, "TextWrap", "TextWrapped") for name in TEXT_CLASSES],
]

# Class, API name, saved name: the database has the saved name as a property of its own.
SAVED_NAMES = [("Humanoid", "Health", "Health_XML")]

# Class, retired property, successor, migration.
MIGRATIONS = [
    ("Decal", "ColorMap", "TextureContent", "ContentIdToContent"),
    ("Decal", "ColorMapContent", "TextureContent", "SameValue"),
    ("Workspace", "CollisionGroups", "CollisionGroupData", "CollisionGroupsToData"),
    *[(name, "FontSize", "TextSize", "FontSizeToTextSize") for name in TEXT_CLASSES],
]

# Properties that Studio once saved, with the value they had unless someone set them.
RETIRED: list[tuple[str, str, str, Any]] = [
    ("BasePart", "DraggingV1", "Bool", False),
    ("BasePart", "Elasticity", "Float32", 0.5),
    ("BasePart", "Friction", "Float32", 0.3),
    ("DataModelMesh", "LODX", "Enum", 2),
    ("DataModelMesh", "LODY", "Enum", 2),
]


def correct(schema: Schema) -> None:
    classes = schema.classes
    classes["Instance"].properties["AttributesSerialize"] = Property(
        type="BinaryString", saved=True, readable=True
    )
    for owner, name, target in ALIASES:
        classes[owner].properties[name] = Property(alias_of=target)
    for owner, name, saved_name in SAVED_NAMES:
        properties, defaults = classes[owner].properties, classes[owner].defaults
        properties[name].saved, properties[name].saved_name = True, saved_name
        properties[saved_name].alias_of = name
        defaults[name] = defaults.pop(saved_name)
    for owner, name, successor, migration in MIGRATIONS:
        retired = classes[owner].properties.setdefault(name, Property())
        retired.saved, retired.migration, retired.successors = False, migration, [successor]
    for owner, name, kind, value in RETIRED:
        if schema.find(owner, name) is None:
            classes[owner].properties[name] = Property(type=kind.replace("Float32", "Float"))
        classes[owner].defaults[name] = Default(encode_cell(kind, value))

    for item in classes.values():
        # Lighting's default attributes come from a migration, not from the class.
        item.defaults.pop("Attributes", None)
        for name, value in list(item.properties.items()):
            if name == "Source" and value.type == "String":
                value.type = "ProtectedString"
            if value.saved_name and not value.alias_of:
                twin = item.properties.setdefault(value.saved_name, Property(type=value.type))
                twin.alias_of, value.type = name, twin.type
    classes["Instance"].defaults["AttributesSerialize"] = Default(b"")
    # Studio refuses a place in which this blob lacks its count.
    classes["StyleRule"].defaults["Properties"] = Default(bytes(4))
