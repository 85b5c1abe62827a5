"""Ordinary files on which other tools have failed, in public bug reports."""

import base64
import json
import re
import struct
from pathlib import Path

import binary_files as binary
import pytest
from binary_files import column, names, roots, sized, u32
from cli_support import changes, item, run, save


def node(class_name, name, properties="", *children, referent=""):
    return (
        f'<Item class="{class_name}" referent="{referent}"><Properties>'
        f'<string name="Name">{name}</string>{properties}</Properties>{"".join(children)}</Item>'
    )


def tag(kind, name, content):
    return f'<{kind} name="{name}">{content}</{kind}>'


def blob(name, content):
    return tag("BinaryString", name, base64.b64encode(content).decode())


def attributes(**numbers):
    entries = [sized(key.encode()) + b"\x06" + struct.pack("<d", n) for key, n in numbers.items()]
    return blob("AttributesSerialize", u32(len(entries)) + b"".join(entries))


def dump(path, *flags):
    return run("dump", path, *flags).stdout


def hidden_count(*paths):
    return json.loads(run("diff", *paths, "--format", "json").stdout)["hidden"]


def merge(base, ours, theirs, *flags, extension=".rbxm"):
    sides = {"base": base, "ours": ours, "theirs": theirs}
    paths = [save(name + extension, model) for name, model in sides.items()]
    run("merge", *paths, "-o", "merged" + extension, *flags)
    return "merged" + extension


def as_xml(path):
    return run("convert", path, "-", "--encoding", "xml").stdout


@pytest.mark.parametrize("tags", [b"", b"b\0a"])
def test_tags_may_be_a_shared_string(tags):
    inline = dump(save("inline.rbxmx", node("Folder", "F", blob("Tags", tags))))
    assert ('Tags: {"a", "b"}' in inline) == bool(tags)
    table = f'<SharedString md5="k">{base64.b64encode(tags).decode()}</SharedString>'
    folder = node("Folder", "F", tag("SharedString", "Tags", "k"))
    assert dump(save("a.rbxmx", folder, f"<SharedStrings>{table}</SharedStrings>")) == inline
    shared = binary.shared_strings(tags, b"F")
    columns = column(b"Tags", 0x1C, binary.words([0])) + column(b"Name", 0x1C, binary.words([1]))
    assert dump(binary.write("a.rbxm", shared, roots(b"Folder"), columns)) == inline


def test_an_enum_attribute_is_read_and_an_unknown_one_is_compared_with_a_warning():
    def write(path, unknown):
        entries = sized(b"Floor") + b"\x15" + sized(b"Material") + u32(272)
        entries += sized(b"New") + b"\x7f" + unknown
        content = column(b"AttributesSerialize", 0x01, sized(u32(2) + entries))
        return binary.write(path, roots(b"Configuration"), names(b"C"), content)

    result = run("dump", write("a.rbxm", b"one"))
    assert re.search("@Floor: .*Material", result.stdout)
    assert "a.rbxm: an attribute of the Configuration named `C`" in result.stderr
    assert changes("a.rbxm", write("b.rbxm", b"two")) == ["set C AttributesSerialize"]


def test_xml_may_hold_control_bytes():
    content = u32(1) + sized(b"On") + b"\x03\x01"
    references = "".join(f"&#{byte};" for byte in content)
    properties = tag("string", "AttributesSerialize", references) + tag("string", "Value", "a\x10b")
    golden = dump(save("a.rbxmx", node("StringValue", "S", properties)))
    assert golden.endswith('  Value: "a\\x10b"\n  @On: true\n')
    run("convert", "a.rbxmx", "b.rbxmx")
    assert dump("b.rbxmx") == golden


def physics(*numbers, more=""):
    fields = "Density Friction Elasticity FrictionWeight ElasticityWeight AcousticAbsorption"
    content = "".join(f"<{f}>{n}</{f}>" for f, n in zip(fields.split(), numbers, strict=False))
    content = f"<CustomPhysics>{'true' if numbers else 'false'}</CustomPhysics>{content}{more}"
    return node("Part", "P", tag("PhysicalProperties", "CustomPhysicalProperties", content))


@pytest.mark.parametrize(
    ("flag", "stored", "spelled"),
    [
        (0, (), ()),
        (2, (), ()),
        (1, (2, 3, 4, 5, 6), (2, 3, 4, 5, 6, 1)),
        (3, (2, 3, 4, 5, 6, 1), (2, 3, 4, 5, 6)),
        (3, (2, 3, 4, 5, 6, 0.5), (2, 3, 4, 5, 6, 0.5)),
    ],
)
def test_physical_properties_with_or_without_acoustics(flag, stored, spelled):
    value = bytes([flag]) + struct.pack(f"<{len(stored)}f", *stored)
    content = column(b"CustomPhysicalProperties", 0x19, value)
    binary.write("a.rbxm", roots(b"Part"), names(b"P"), content)
    assert changes("a.rbxm", save("a.rbxmx", physics(*spelled))) == []
    assert len(changes("a.rbxm", save("b.rbxmx", physics(2, 3, 4, 5, 6, 0.25)))) == 1


def test_an_unknown_field_of_a_value_is_compared_with_a_warning():
    save("a.rbxmx", physics(2, 3, 4, 5, 6, more="<Drag>1</Drag>"))
    save("b.rbxmx", physics(2, 3, 4, 5, 6, more="<Drag>2</Drag>"))
    assert "warning: a.rbxmx: line 2" in run("dump", "a.rbxmx").stderr
    assert changes("a.rbxmx", "b.rbxmx") == ["set P CustomPhysicalProperties"]


def test_the_old_and_the_new_spelling_of_a_mesh_are_equal():
    old = node("MeshPart", "M", tag("Content", "MeshId", "<url>rbxassetid://1</url>"))
    new = node("MeshPart", "M", tag("Content", "MeshContent", "<uri>rbxassetid://1</uri>"))
    value = binary.integers([1]) + u32(1) + sized(b"rbxassetid://1") + u32(0, 0)
    binary.write("new.rbxm", roots(b"MeshPart"), names(b"M"), column(b"MeshContent", 0x22, value))
    assert "rbxassetid://1" in dump("new.rbxm")
    assert dump("new.rbxm") == dump(save("old.rbxmx", old)) == dump(save("new.rbxmx", new))


def test_each_chunk_has_its_own_compression():
    name, value = (u32(0) + sized(key) + b"\x01" + sized(b"x") for key in (b"Name", b"Value"))
    binary.write(
        "a.rbxm",
        roots(b"StringValue"),
        binary.compressed_chunk(b"PROP", binary.lz4_literals(name), len(name)),
        binary.compressed_chunk(b"PROP", binary.zstd_frame(value), len(value)),
    )
    assert dump("a.rbxm").endswith('StringValue x\n  Value: "x"\n')


def test_an_integer_from_before_it_was_widened():
    for path, type_id, size in (("old.rbxl", 0x03, 4), ("new.rbxl", 0x1B, 8)):
        value = column(b"Value", type_id, binary.integers([-7], size))
        binary.write(path, roots(b"IntValue"), value)
    assert dump("old.rbxl").endswith("  Value: -7\n")
    assert changes("old.rbxl", "new.rbxl", "--raw") == []


def test_a_column_of_an_unknown_type_is_compared_with_a_warning():
    for path, payload in (("a.rbxm", b"one"), ("b.rbxm", b"two")):
        binary.write(path, roots(b"Part"), column(b"New", 0x7F, payload), names(b"P"))
    assert "Part.New has values of type 0x7f" in run("dump", "a.rbxm", "-o", "a.golden").stderr
    assert changes("a.golden", "a.rbxm") == []
    assert changes("a.golden", "b.rbxm") == changes("a.rbxm", "b.rbxm") == ["set P New"]


def pointer(name, target):
    return tag("Ref", f"__attrRef_{name}", target)


def test_an_attribute_points_at_an_instance_whatever_its_referent():
    model = node("Folder", "A", pointer("To", "b")) + node("Folder", "B", referent="b")
    golden = dump(save("a.rbxmx", model))
    assert "  @To: -> B\n" in golden
    for ids in ([0, 1], [70, 5]):
        blobs = sized(u32(1) + sized(b"To") + b"\x25" + u32(ids[1]), b"")
        content = names(b"A", b"B") + column(b"AttributesSerialize", 0x01, blobs)
        assert dump(binary.write("a.rbxm", roots(b"Folder", ids), content)) == golden


@pytest.mark.parametrize("extension", [".rbxm", ".rbxmx"])
def test_a_merge_renumbers_the_target_of_an_attribute(extension):
    plain, target = node("Folder", "A"), node("Folder", "B", referent="b")
    pointing, added = node("Folder", "A", pointer("To", "b")), node("Part", "First")
    merged = merge(plain + target, added + plain + target, pointing + target, extension=extension)
    assert changes(merged, save("expected.rbxmx", added + pointing + target)) == []


def test_targets_that_a_merge_brings_back_keep_every_attribute_that_points_at_them():
    def model(value, speed):
        targets = [
            node("IntValue", name, tag("int64", "Value", value), referent=name) for name in "BC"
        ]
        holder = attributes(Speed=speed) + pointer("One", "B") + pointer("Two", "C")
        return node("Folder", "A", holder) + "".join(targets)

    ours = node("Folder", "A", attributes(Speed=1) + pointer("One", "") + pointer("Two", ""))
    merged = merge(model(1, 1), ours, model(2, 5), "--theirs")
    assert changes(merged, "theirs.rbxm") == []


def test_a_script_may_hold_the_end_of_a_cdata_section():
    source = column(b"Source", 0x01, sized(b"x=a[b[1]]>2\n"))
    run("convert", binary.write("a.rbxm", roots(b"Script"), source), "a.rbxmx")
    assert dump("a.rbxmx", "--raw").endswith("    |x=a[b[1]]>2\n    |\n")


@pytest.mark.parametrize("extension", [".rbxm", ".rbxmx"])
def test_a_merge_keeps_an_empty_list_of_four_bytes(extension):
    def rule(name, priority):
        empty = blob("PropertiesSerialize", bytes(4)) + blob("AttributesSerialize", bytes(4))
        return node("StyleRule", name, empty + tag("int", "Priority", priority))

    merged = merge(rule("A", 1), rule("B", 1), rule("A", 2), extension=extension)
    assert changes(merged, save("expected.rbxmx", rule("B", 2))) == []
    assert as_xml(merged).count("AAAAAA==") == 2


def test_a_nearly_upright_frame_and_a_ray_are_written_exactly():
    rotation = struct.pack("<9f", 1, 1e-9, 0, -1e-9, 1, 0, 0, 0, 1)
    frame = column(b"Frame", 0x10, b"\0" + rotation + bytes(12))
    ray = column(b"Ray", 0x08, struct.pack("<6f", 4, 5, 6, 1, 2, 3))
    run("convert", binary.write("a.rbxm", roots(b"Thing"), frame, ray), "a.rbxmx")
    run("convert", "a.rbxmx", "b.rbxm", "--compression", "none")
    assert frame in Path("b.rbxm").read_bytes()
    assert ray in Path("b.rbxm").read_bytes()


def test_a_merge_fills_gaps_with_what_an_instance_had_before():
    base = node("Model", "Old") + node("TextLabel", "Old", tag("token", "Font", 26))
    face = "<Family><url>rbxassetid://1</url></Family><Weight>700</Weight><Style>Normal</Style>"
    added = node("Model", "New", tag("float", "ScaleFactor", 2))
    added += node("TextLabel", "New", tag("Font", "FontFace", face))
    save("ours.rbxm", base)
    save("theirs.rbxmx", base + added)
    run("merge", "ours.rbxm", "ours.rbxm", "theirs.rbxmx", "-o", "merged.rbxm")
    assert changes("merged.rbxm", "theirs.rbxmx") == []
    assert '<float name="ScaleFactor">1</float>' in as_xml("merged.rbxm")
    assert "FredokaOne" in as_xml("merged.rbxm")


def test_a_repeated_unique_id_pairs_nothing_and_is_not_merged():
    def value(name, number):
        unique_id = tag("UniqueId", "UniqueId", "1" * 32)
        return node("IntValue", name, unique_id + tag("int64", "Value", number))

    base, ours = value("A", 1) + value("B", 2), value("B", 3) + value("A", 1)
    merged = merge(base, ours, base + value("C", 4))
    assert changes("base.rbxm", "ours.rbxm") == ["set B Value"]
    assert len(set(re.findall("[0-9a-f]{32}(?=</UniqueId>)", as_xml(merged)))) == 3


@pytest.mark.parametrize("count", [5, 100])
def test_welded_namesakes_in_another_order_are_equal(count):
    def model(order):
        parts = []
        for i in order:
            ends = tag("Ref", "Part0", f"p{i}") + tag("Ref", "Part1", f"p{(i + 1) % count}")
            frame = tag("CoordinateFrame", "CFrame", f"<X>{i}</X>")
            parts.append(node("Part", "Part", frame, node("Weld", "Weld", ends), referent=f"p{i}"))
        return node("Model", "M", "", *parts)

    save("a.rbxm", model(range(count)))
    assert changes("a.rbxm", save("b.rbxm", model(i * 7 % count for i in range(count)))) == []


def test_line_endings_of_a_script_are_counted_noise_and_one_raw_entry():
    save("a.rbxm", item("Script", "S", Source="a\nb\nc"))
    save("b.rbxm", item("Script", "S", Source="a\r\nb\r\nc"))
    assert hidden_count("a.rbxm", "b.rbxm") == 1
    report = run("a.rbxm", "b.rbxm", "--raw", status=1).stdout
    assert "only line endings LF -> CRLF" in report
    assert "@@" not in report


def test_renewed_ids_are_hidden_shown_on_request_and_kept_by_a_merge():
    def script(digit, name="S"):
        ids = tag("UniqueId", "UniqueId", digit * 32) + tag("UniqueId", "HistoryId", digit * 32)
        return node("Script", name, ids + tag("string", "ScriptGuid", f"{{{digit}}}"))

    merged = merge(script("1"), script("1", "Renamed"), script("2"))
    assert hidden_count("base.rbxm", "theirs.rbxm") == 3
    assert len(changes("base.rbxm", "theirs.rbxm", "--raw")) == 3
    assert changes(merged, save("expected.rbxm", script("2", "Renamed")), "--raw") == []


def test_a_migrated_lighting_shows_only_what_studio_changed():
    save("a.rbxl", node("Lighting", "Lighting", tag("float", "Brightness", 2)))
    notes = attributes(RBX_LightingCompatibilityMigrated=1, RBX_BackupBrightness=2)
    grading = node("ColorGradingEffect", "ColorGrading")
    save("b.rbxl", node("Lighting", "Lighting", tag("float", "Brightness", 3) + notes, grading))
    assert changes("a.rbxl", "b.rbxl") == ["set Lighting Brightness", "add Lighting.ColorGrading"]
