"""What Studio and Rojo change by themselves, and two edits that are easy to miss."""

import base64
import struct
from pathlib import Path

from cli_support import changes, run, save


def instance(class_name, name, properties="", children="", referent=""):
    return (
        f'<Item class="{class_name}" referent="{referent}"><Properties>'
        f'<string name="Name">{name}</string>{properties}</Properties>{children}</Item>'
    )


def string_attribute(name, value):
    key, text = (struct.pack("<I", len(each)) + each.encode() for each in (name, value))
    encoded = base64.b64encode(struct.pack("<I", 1) + key + b"\x02" + text).decode()
    return f'<BinaryString name="AttributesSerialize">{encoded}</BinaryString>'


def pointer(target, properties=""):
    return instance("ObjectValue", "Link", f'<Ref name="Value">{target}</Ref>{properties}')


def test_renewed_rojo_ids_are_no_change_and_a_removed_target_is_one():
    def linked(path, rojo_id, has_target=True):
        link = pointer(
            "a" if has_target else "null", string_attribute("Rojo_Target_Value", rojo_id)
        )
        target = instance("Part", "Post", string_attribute("Rojo_Id", rojo_id), referent="a")
        return save(path, link, target if has_target else "")

    old = linked("old.rbxmx", "first")
    assert changes(old, linked("renewed.rbxm", "second")) == []
    assert changes(old, linked("removed.rbxmx", "first", has_target=False)) == ["remove Post"]


def test_a_new_target_among_hidden_instances_with_one_path_is_seen():
    posts = instance("Part", "Post", referent="a") + instance("Part", "Post", referent="b")
    old, new = save("old.rbxmx", pointer("a"), posts), save("new.rbxmx", pointer("b"), posts)
    for flags in (["--only", "Link"], ["--ignore", "Post"], ["--ignore", "[class=BasePart]"]):
        assert changes(old, new, *flags) == ["set Link Value"]


def test_losing_explicit_auto_joints_is_a_change():
    studded = instance("Part", "Brick", '<token name="TopSurface">3</token>') * 2
    old = save("old.rbxmx", '<Meta name="ExplicitAutoJoints">true</Meta>', studded)
    new = save("new.rbxmx", studded)
    assert "ExplicitAutoJoints: true -> false" in run("diff", old, new, status=1).stdout
    run("diff", old, new, "--ignore", "ExplicitAutoJoints")


def test_the_config_selects_by_class():
    def model(path, text):
        value = instance("StringValue", "Note", f'<string name="Value">{text}</string>')
        script = instance("Script", "Main", f'<string name="Source">{text}</string>')
        return save(path, instance("Folder", "Game", children=value + script))

    Path(".goldendiff.toml").write_text('ignore = ["[class=LuaSourceContainer]"]\n')
    assert changes(model("old.rbxmx", "a"), model("new.rbxmx", "b")) == ["set Game.Note Value"]
