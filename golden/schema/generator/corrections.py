"""What real files show, and the reflection database leaves out."""

import re
from collections import defaultdict
from typing import Any

from model import IDENTITY, STRING_TYPES, TYPE_NAMES, Class, Default, Property, Schema, encode_cell

TEXT_CLASSES = ["TextBox", "TextButton", "TextLabel"]
BODY_PARTS = ["Head", "LeftArm", "LeftLeg", "RightArm", "RightLeg", "Torso"]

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

# Class, retired property, successor, migration.
MIGRATIONS = [
    ("Decal", "ColorMap", "TextureContent", "ContentIdToContent"),
    ("Decal", "ColorMapContent", "TextureContent", "SameValue"),
    ("GuiBase3d", "Color", "Color3", "BrickColorToColor3"),
    ("Workspace", "CollisionGroups", "CollisionGroupData", "CollisionGroupsToData"),
    *[("BodyColors", f"{x}Color", f"{x}Color3", "BrickColorToColor3") for x in BODY_PARTS],
    *[(name, "FontSize", "TextSize", "FontSizeToTextSize") for name in TEXT_CLASSES],
]

# Services that are older than every release of the database.
RETIRED_SERVICES = ["ContentFilter", "ScriptInformationProvider", "TextureContentProvider", "Timer"]

# Properties that old saves hold, with the value they had unless someone set them.
RETIRED: list[tuple[str, str, str, Any]] = [
    ("BasePart", "DraggingV1", "Bool", False),
    ("BasePart", "Elasticity", "Float32", 0.5),
    ("BasePart", "Friction", "Float32", 0.3),
    ("BillboardGui", "DistanceStep", "Float32", 0),
    ("DataModelMesh", "LODX", "Enum", 2),
    ("DataModelMesh", "LODY", "Enum", 2),
    ("Decal", "Shiny", "Float32", 20),
    ("Decal", "Specular", "Float32", 0),
    ("InsertService", "AllowClientInsertModels", "Bool", False),
    ("Lighting", "LegacyOutlines", "Bool", False),
    ("Model", "ModelInPrimary", "CFrame", IDENTITY),
    ("ParticleEmitter", "VelocitySpread", "Float32", 0),
    ("StudioData", "CommitInflightAuthorId", "Int64", 0),
    ("StudioData", "CommitInflightGuid", "String", ""),
    ("StudioData", "CommitInflightPlaceVersion", "Int32", 0),
    ("StudioData", "EnableScriptCollabOnLoad", "Bool", False),
    ("StudioData", "EnableScriptCollabVersionHistoryOnLoad", "Bool", False),
    ("StudioData", "EnableTeamCreateStreamingOnLoad", "Bool", False),
    ("Team", "AutoColorCharacters", "Bool", True),
    ("Team", "Score", "Int32", 0),
    ("Terrain", "Elasticity", "Float32", 0.3),
    ("Terrain", "Friction", "Float32", 0.5),
    ("TriangleMeshPart", "CollisionFidelity", "Enum", 0),
    ("TriangleMeshPart", "LODData", "BinaryString", b""),
    ("WeldConstraint", "Enabled", "Bool", True),
    ("Workspace", "FilteringEnabled", "Bool", True),
    ("Workspace", "TemporaryLegacyPhysicsSolverOverrideStreaming", "Bool", False),
    # Switches for rolling out engine changes, at which 0 is Default.
    *[
        ("Workspace", name, "Enum", 0)
        for name in [
            "AnimationWeightedBlendFix",
            "AutoJointsMode",
            "HumanoidOnlySetCollisionsOnStateChange",
            "InterpolationThrottling",
            "MeshPartHeads",
            "PhysicsInertiaAndVolumeFix",
            "StreamingPauseMode",
            "UnionsScaleNonuniformly",
        ]
    ],
]


def pair_saved_names(item: Class) -> None:
    """Joins a property that scripts see to its saved twin, such as Health to Health_XML."""
    for name, value in list(item.properties.items()):
        api_name = re.sub(r"(_XML|_xml|Xml|Internal|Serialized?)$", "", name[0].upper() + name[1:])
        api = item.properties.get(api_name)
        is_free = api and not (api.saved or api.alias_of or api.successors)
        if api and is_free and value.saved and not value.saved_name and api.type == value.type:
            api.saved, api.saved_name = True, name
    for name, value in list(item.properties.items()):
        if value.saved_name not in ("", name) and not value.alias_of:
            twin = item.properties.setdefault(value.saved_name, Property(type=value.type))
            twin.alias_of, value.type = name, twin.type


def share_defaults(schema: Schema) -> None:
    """Gives a property's own class the default on which all subclasses agree.

    The database has none for a class that Studio cannot create, and a new class inherits them too.
    """
    seen: dict[tuple[str, str], list[Default]] = defaultdict(list)
    for name, item in schema.classes.items():
        for key, default in item.defaults.items():
            owner: str | None = name
            while owner and key not in schema.classes[owner].properties:
                owner = schema.classes[owner].superclass
            if owner:
                seen[owner, key].append(default)
    for (owner, key), defaults in seen.items():
        if len({default.cell for default in defaults}) == 1:
            schema.classes[owner].defaults.setdefault(key, defaults[0])


def correct_release(schema: Schema) -> None:
    classes = schema.classes
    classes["Instance"].properties["AttributesSerialize"] = Property(
        type="BinaryString", saved=True, readable=True
    )
    for owner, name, target in ALIASES:
        classes[owner].properties[name] = Property(alias_of=target)
    for owner, name, successor, migration in MIGRATIONS:
        retired = classes[owner].properties.setdefault(name, Property())
        retired.saved, retired.migration, retired.successors = False, migration, [successor]
    for item in classes.values():
        pair_saved_names(item)
        if (source := item.properties.get("Source")) and source.type == "String":
            source.type = "ProtectedString"
        # Lighting's default attributes come from a migration, not from the class.
        item.defaults.pop("Attributes", None)
    for name, item in classes.items():
        for key in list(item.defaults):
            if (found := schema.find(name, key)) and found.alias_of:
                item.defaults.setdefault(found.alias_of, item.defaults.pop(key))
    share_defaults(schema)
    # Studio refuses a place in which this blob lacks its count.
    if "StyleRule" in classes:
        classes["StyleRule"].defaults["Properties"] = Default(bytes(4), "BinaryString")
    # Studio gives the Workspace this pivot once it has been played or edited.
    pivot = encode_cell("OptionalCFrame", IDENTITY)
    classes["Workspace"].defaults["WorldPivotData"] = Default(pivot, "OptionalCFrame")


def add_what_no_release_has(schema: Schema) -> None:
    classes = schema.classes
    for name in RETIRED_SERVICES:
        classes.setdefault(name, Class("Instance", is_service=True))
    for owner, name, kind, value in RETIRED:
        type_name = TYPE_NAMES.get(kind, kind)
        if schema.find(owner, name) is None:
            classes[owner].properties[name] = Property(type=type_name)
        classes[owner].defaults.setdefault(name, Default(encode_cell(kind, value), type_name))
    for item in classes.values():
        for name, own in item.properties.items():
            if own.type in STRING_TYPES and name != "Name" and not (own.alias_of or own.successors):
                item.defaults.setdefault(name, Default(b"", own.type, own.release))
