import base64
import copy
import doctest
import errno
import gc
import pickle
import struct
from pathlib import Path

import pytest

import goldendiff
from conftest import command, item, model

PLACE = "examples/new.rbxlx"


def blob(name, data):
    return f'<BinaryString name="{name}">{base64.b64encode(data).decode()}</BinaryString>'


def test_the_manuals_examples_hold(monkeypatch):
    manual = Path("docs/reference/python.md").absolute()
    monkeypatch.chdir("examples")
    result = doctest.testfile(str(manual), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_bytes_load_as_a_path_does(kind):
    assert goldendiff.load(kind(Path(PLACE).read_bytes())).dump() == command("dump", PLACE)


def test_the_tree_can_be_walked():
    place = goldendiff.load(Path(PLACE))
    assert [each.name for each in place.instances()] == ["Workspace", "Car", "Body", "Seat"]
    (workspace,) = place.roots
    (car,) = workspace.children
    assert [each.class_name for each in car.children] == ["Part", "VehicleSeat"]
    assert (workspace.parent, car.parent) == (None, workspace)
    assert all(place.find(each.path) == each for each in place.instances())
    assert place.find("Workspace.Truck") is None
    assert (place.encoding, place.warnings) == ("xml", [])


@pytest.mark.parametrize(
    ("class_name", "xml", "name", "expected"),
    [
        ("IntValue", '<int64 name="Value">-9007199254740993</int64>', "Value", -(2**53) - 1),
        ("NumberValue", '<double name="Value">0.1</double>', "Value", 0.1),
        ("BoolValue", "", "Value", False),
        ("ObjectValue", '<Ref name="Value">null</Ref>', "Value", None),
        ("StringValue", '<string name="Value">naïve 🚗</string>', "Value", "naïve 🚗"),
        ("Terrain", blob("SmoothGrid", b"\0\xff\0"), "SmoothGrid", b"\0\xff\0"),
        (
            "Part",
            '<token name="Material">1088</token>',
            "Material",
            goldendiff.EnumItem("Material", "Metal", 1088),
        ),
        (
            "Frame",
            '<UDim2 name="Size"><XS>0.5</XS><XO>1</XO><YS>2</YS><YO>-3</YO></UDim2>',
            "Size",
            goldendiff.Numbers("UDim2", (0.5, 1, 2, -3)),
        ),
        (
            "TextLabel",
            '<Font name="FontFace"><Family><url>rbxassetid://1</url></Family>'
            "<Weight>700</Weight><Style>Italic</Style></Font>",
            "FontFace",
            goldendiff.Font("rbxassetid://1", 700, 1),
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["xml", "binary"])
def test_values_have_python_types(class_name, xml, name, expected, encoding):
    data = goldendiff.load(model(item(class_name, "A", xml))).encode(encoding=encoding)
    value = goldendiff.load(data).find("A").properties[name]
    assert (value, type(value)) == (expected, type(expected))


def test_an_unknown_type_is_opaque():
    document = goldendiff.load(model(item("Part", "A", '<Novel name="Future"><X>1</X></Novel>')))
    assert isinstance(document.find("A").properties["Future"], goldendiff.Opaque)


def test_attributes_and_tags_are_unpacked():
    attributes = struct.pack("<II5sBd", 1, 5, b"Speed", 6, 40.0)
    content = blob("AttributesSerialize", attributes), blob("Tags", b"Red\0Fast")
    part = goldendiff.load(model(item("Part", "A", *content))).find("A")
    assert (part.attributes, part.tags) == ({"Speed": 40.0}, ["Fast", "Red"])
    assert "Height" not in part.attributes and 1 not in part.attributes


def test_numbers_have_fields_and_can_be_copied():
    size = goldendiff.load(PLACE).find("Workspace.Car.Body").properties["Size"]
    for each in (size, copy.deepcopy(size), pickle.loads(pickle.dumps(size))):
        assert (each, each.type, each.x) == ((4, 1, 8), "Vector3", 4)
    assert not hasattr(size, "r")


def test_an_object_keeps_its_document_alive():
    properties = goldendiff.load(PLACE).find("Workspace.Car").properties
    change = goldendiff.diff(model(), PLACE)[0]
    gc.collect()
    assert properties["PrimaryPart"].path == "Workspace.Car.Body"
    assert change.new_instance.children[0].name == "Car"


def test_a_document_refuses_a_copy_that_would_be_freed_twice():
    with pytest.raises(TypeError):
        copy.deepcopy(goldendiff.load(PLACE))


def test_saving_converts_by_the_extension(tmp_path):
    path = tmp_path / "Château.rbxl"
    goldendiff.load(PLACE).save(path, compression="zstd")
    assert goldendiff.load(path).encoding == "binary"
    assert not goldendiff.diff(PLACE, path)


def test_damage_has_its_file_and_position(tmp_path):
    path = tmp_path / "cut.rbxl"
    path.write_bytes(goldendiff.load(PLACE).encode(encoding="binary")[:60])
    with pytest.raises(goldendiff.DamagedError) as binary:
        goldendiff.load(path)
    assert binary.value.file == str(path) and str(path) in str(binary.value)
    assert 32 <= binary.value.offset <= 60
    with pytest.raises(goldendiff.DamagedError) as xml:
        goldendiff.load(b'<roblox version="4">\n<Item class="Part">\n<Proper')
    assert (xml.value.file, xml.value.line) == (None, 3)
    # So that an error can leave a worker process.
    assert pickle.loads(pickle.dumps(xml.value)).line == 3


def test_errors_are_also_pythons_own(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.rbxl") as missing:
        goldendiff.diff(PLACE, "absent.rbxl")
    assert (missing.value.file, missing.value.errno) == ("absent.rbxl", errno.ENOENT)
    with pytest.raises(OSError, match=r"^a\\nb: "):
        goldendiff.load("a\nb")
    with pytest.raises(OSError):
        goldendiff.load(PLACE).save(tmp_path, encoding="xml")
    with pytest.raises(OSError):
        goldendiff.load(PLACE).save(tmp_path / "absent/place.rbxl")
    with pytest.raises(ValueError, match=r"place\.txt: .*\.rbxl"):
        goldendiff.load(PLACE).save(tmp_path / "place.txt")
    with pytest.raises(ValueError, match="row"):
        goldendiff.diff(PLACE, PLACE, row=True)
    with pytest.raises(TypeError):
        goldendiff.load(3)


@pytest.mark.parametrize("patterns", [iter(["Workspace"]), b"Workspace"])
def test_what_is_no_list_of_patterns_does_not_hide_every_change(patterns):
    with pytest.raises(TypeError, match="only"):
        goldendiff.diff(PLACE, b"", only=patterns)


def test_an_option_of_another_call_is_refused():
    with pytest.raises(goldendiff.ArgumentError, match=r"ignore: .* max_depth"):
        goldendiff.load(PLACE, ignore="Anchored")
    with pytest.raises(goldendiff.ArgumentError, match="format"):
        goldendiff.diff(PLACE, PLACE, format="json")
    with pytest.raises(goldendiff.ArgumentError, match="only"):
        goldendiff.merge(PLACE, PLACE, PLACE, only="Workspace")
    with pytest.raises(goldendiff.ArgumentError, match="ignore"):
        goldendiff.load(PLACE).encode(ignore="Anchored")


def test_every_value_of_the_test_models_converts(shared):
    types = set()
    for path in shared.glob("vectors/rbx-test-files/models/*/*.rbxm*"):
        for instance in goldendiff.load(path).instances():
            for value in [*instance.properties.values(), *instance.attributes.values()]:
                types.add(value.type if isinstance(value, goldendiff.Numbers) else type(value))
    assert {"CFrame", "ColorSequence", "Ray", "Rect", bytes, goldendiff.Instance} <= types
