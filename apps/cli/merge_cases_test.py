"""Two people's edits, merged both ways round, in each encoding, and with and without ids."""

import hashlib
import json
import os
import struct

import pytest
from cli_support import changes, run, save
from merge_models import (
    At,
    Node,
    Ref,
    Size,
    Tagged,
    add,
    as_xml,
    drag,
    edited,
    move,
    put,
    reclass,
    remove,
    token,
    url,
)

# The encoding, and the seeds of the ids in the base and the two sides.
SAVES = {
    "xml": (".rbxmx", "", "", ""),
    "xml with ids": (".rbxmx", "a", "a", "a"),
    "binary": (".rbxm", "", "", ""),
    "binary with renewed ids": (".rbxm", "a", "b", "a"),
}
if "ALL_SAVES" in os.environ:
    SAVES["binary with ids"] = (".rbxm", "a", "a", "a")
    SAVES["xml with renewed ids"] = (".rbxmx", "a", "a", "b")
BOTH = object()  # The result has the first side's edits and then the second's.


def check(base, first, second, expected, *flags):
    """`expected` is BOTH, the edits that give the result, or the kind of the only conflict."""
    expected = first + second if expected is BOTH else expected
    if not isinstance(expected, str):
        save("expected.rbxmx", as_xml(edited(base, expected)))
    for name, (extension, *seeds) in SAVES.items():
        sides = zip(("base", "first", "second"), ([], first, second), seeds, strict=True)
        old, a, b = (
            save(f"{name}/{side}{extension}", as_xml(edited(base, edits), seed))
            for side, edits, seed in sides
        )
        for files in ((old, a, b), (old, b, a)):
            command = ["merge", *files, "-o", "merged" + extension]
            if isinstance(expected, str):
                report = json.loads(run(*command, "-f", "json", status=1).stdout)
                assert [each["kind"] for each in report["conflicts"]] == [expected], files
            else:
                run(*command)
                assert changes("expected.rbxmx", command[-1], *flags) == [], files


def cases(**named):
    return pytest.mark.parametrize(("first", "second", "expected"), named.values(), ids=named)


def part(name, x, *children, **values):
    return Node("Part", name, *children, **{"CFrame": At(x, 2, 3), "size": Size(4, 1, 2), **values})


def module(name, source, **values):
    return Node("ModuleScript", name, Source=source, **values)


def lines(**changed):
    return "".join(f"local {name} = {changed.get(name, 0)}\n" for name in "abcdefg")


STORAGE = [
    Node(
        "Folder",
        "Game",
        Node("Folder", "Shared", module("Util", lines()), module("Old", "return 'old'\n")),
        Node("Folder", "Spare", module("Config", "return {}\n"), Node("Humanoid", "Brain")),
        Node("Folder", "Events", Node("RemoteEvent", "Ping")),
        Node("Model", "Npc", part("Head", 0)),
        Node("Frame", "Menu"),
    )
]


def remotes(side, *names):
    events = [Node("RemoteEvent", name, key=side + name) for name in names]
    return add("Shared", Node("Folder", "Remotes", *events, key=side))


def tree(side, x):
    trunk = part("Trunk", x, key=side + "Trunk")
    return add("Game", Node("Model", "Tree", trunk, key=side, PrimaryPart=Ref(trunk.key)))


@cases(
    two_folders=(
        [remotes("a", "Buy", "Chat")],
        [remotes("b", "Chat", "Sell")],
        [remotes("a", "Buy", "Chat", "Sell")],
    ),
    two_folders_with_two_scripts=(
        [remotes("a"), add("a", module("Main", "return 1", key="1"))],
        [remotes("b"), add("b", module("Main", "return 2", key="2"))],
        "script",
    ),
    a_folder_and_a_move_into_the_other=(
        [remotes("a", "Buy")],
        [remotes("b"), move("Ping", "b")],
        [remotes("a", "Buy"), move("Ping", "a")],
    ),
    a_new_and_a_renamed_folder=(
        [add("Game", Node("Folder", "Remotes", Node("RemoteEvent", "Buy")))],
        [put("Events", Name="Remotes")],
        "duplicate",
    ),
    two_renames=([put("Util", Name="Lib")], [put("Old", Name="Lib")], "duplicate"),
    a_rename_and_an_addition=(
        [put("Util", Name="Lib")],
        [add("Shared", module("Lib", "return 2"))],
        "duplicate",
    ),
    a_move_and_an_addition=(
        [move("Config", "Shared")],
        [add("Shared", module("Config", "print(2)", key="new"))],
        "duplicate",
    ),
    a_move_and_a_rename=([move("Config", "Shared")], [put("Old", Name="Config")], "duplicate"),
    one_side_moves_what_the_other_renames=(
        [move("Config", "Shared")],
        [put("Config", Name="Util")],
        "duplicate",
    ),
    a_part_and_a_script=(
        [add("Npc", part("Walk", 1))],
        [add("Npc", Node("Script", "Walk", key="new"))],
        "duplicate",
    ),
    two_unnamed_scripts=(
        [add("Npc", Node("Script", "Script", Source="print(1)"))],
        [add("Npc", Node("Script", "Script", Source="print(2)", key="new"))],
        "duplicate",
    ),
    a_moved_and_a_new_humanoid=(
        [move("Brain", "Npc")],
        [add("Npc", Node("Humanoid", "Humanoid", WalkSpeed=3.0))],
        "duplicate",
    ),
    two_layouts=(
        [add("Menu", Node("UIListLayout", "List"))],
        [add("Menu", Node("UIGridLayout", "Grid"))],
        "duplicate",
    ),
    one_layout_twice=(
        [add("Menu", Node("UIListLayout", "List", key="a"))],
        [add("Menu", Node("UIListLayout", "List", key="b"))],
        [add("Menu", Node("UIListLayout", "List"))],
    ),
    a_name_that_the_other_side_freed=(
        [put("Old", Name="Older"), put("Util", Name="Old")],
        [put("Util", Source=lines(a=1))],
        BOTH,
    ),
    two_click_detectors=(
        [add("Head", Node("ClickDetector", "Open"))],
        [add("Head", Node("ClickDetector", "Shut"))],
        "duplicate",
    ),
    two_different_models=([tree("a", 10)], [tree("b", 30)], BOTH),
)
def test_one_name_made_twice(first, second, expected):
    check(STORAGE, first, second, expected)


def test_additions_that_are_equal_but_for_rounding_appear_once():
    check(STORAGE, [tree("a", 10)], [tree("b", 10.00001)], [tree("a", 10)], "--tolerance=0.001")


def village(**house):
    walls = [part("Wall", x, key=f"Wall{x}") for x in (1, 5, 9)]
    shed = Node("Model", "Shed", part("Roof", 20), part("Base", 24), WorldPivotData=At(22))
    model = Node("Model", "House", part("Floor", -4), *walls, shed, **house)
    return [Node("Folder", "Map", model, part("Bench", -30), part("Rock", -60))]


DOOR = add("House", part("Door", 7, Node("Attachment", "Hinge", CFrame=At(1))))
PORCH = add("House", Node("Model", "Porch", part("Step", 13), WorldPivotData=At(13)))
WELD = add("Floor", Node("Weld", "Weld", Part0=Ref("Floor"), Part1=Ref("Roof"), C0=At(24)))


@pytest.mark.parametrize(
    "motion", [drag("House", 100), drag("House", 8, turns=1), drag("House", 40, scale=2)]
)
@pytest.mark.parametrize(
    "inside",
    [
        [DOOR, PORCH, WELD],
        [add("Shed", part("Rake", 21)), add("Floor", part("Rug", -3))],
        [put("Floor", CFrame=At(-6, 2, 3), size=Size(8, 1, 2)), drag("Shed", 7)],
        [move("Bench", "House"), remove("Floor")],
        [add("House", Node("Folder", "Group")), move("Floor", "Group"), put("House", Name="Home")],
    ],
    ids=["added", "added deeper", "moved about", "moved in", "grouped"],
)
def test_a_model_carries_along_what_the_other_side_did_in_it(motion, inside):
    base = village(WorldPivotData=At(0))
    check(base, [motion], inside, [*inside, motion], "--tolerance=0.001")


def test_a_part_that_became_a_folder_may_hold_a_dragged_part():
    base = [Node("Part", "Cart", part("Load", 1), part("Lid", 4), Node("Sound", "Creak"))]
    ours, theirs = [reclass("Cart", "Folder"), drag("Cart", 5)], [put("Creak", Looped=True)]
    *files, both = [
        save(f"{i}.rbxmx", as_xml(edited(base, edits), "ids"))
        for i, edits in enumerate([[], ours, theirs, ours + theirs])
    ]
    run("merge", *files, "-o", "merged.rbxmx")
    assert changes(both, "merged.rbxmx") == []


def test_two_moves_of_a_part_that_holds_another_do_not_add_up():
    base = [part("Cart", 0, part("Load", 1))]
    check(base, [drag("Cart", 5)], [put("Cart", CFrame=At(20))], "property")


def test_scaling_a_model_scales_a_new_rope():
    def rope(length):
        return add("Floor", Node("RopeConstraint", "Rope", Length=length))

    doubled = drag("House", 0, scale=2)
    base = village(WorldPivotData=At(0))
    check(base, [doubled], [rope(3.0)], [doubled, rope(6.0)])
    # This rope keeps its length, which shows that the tool did not scale ropes.
    base = edited(base, [add("Roof", Node("RopeConstraint", "Line", Length=9.0))]).children
    check(base, [doubled], [rope(3.0)], BOTH)


@pytest.mark.parametrize("house", [{}, {"PrimaryPart": Ref("Floor"), "WorldPivotData": At(0)}])
def test_a_drag_carries_also_where_no_pivot_shows_it(house):
    motion = [drag("House", 100), put("House", **house)]
    check(village(**house), motion, [DOOR], [DOOR, *motion])


@cases(
    a_part_beside_it=([drag("House", 100)], [add("Map", part("Door", 7))], BOTH),
    one_part_moved=([drag("Floor", 100)], [DOOR], BOTH),
    an_inner_model=([drag("Shed", 100)], [DOOR], BOTH),
    two_drags=([drag("House", 100)], [drag("House", 0, turns=1)], "property"),
    dragged_and_edited=(
        [drag("House", 100), remove("Wall5"), put("Floor", Anchored=True)],
        [DOOR],
        [DOOR, drag("House", 100), remove("Wall5"), put("Floor", Anchored=True)],
    ),
    each_drags_and_adds=(
        [drag("House", 100), add("Shed", part("Rake", 121))],
        [drag("Shed", 7), DOOR],
        [add("Shed", part("Rake", 21)), drag("Shed", 7), DOOR, drag("House", 100)],
    ),
)
def test_what_a_drag_leaves_alone(first, second, expected):
    check(village(WorldPivotData=At(0)), first, second, expected)


RIG = [
    Node(
        "Model",
        "Rig",
        part("Torso", 0, Node("Attachment", "A"), Node("Attachment", "B", CFrame=At(1))),
        part("Arm", 5, Node("Attachment", "C"), Node("Attachment", "D", CFrame=At(2))),
        Node("Folder", "Extras", part("Tail", 9)),
        Node("Motor6D", "Joint", Part0=Ref("Torso"), Part1=Ref("Arm"), C0=At(5)),
        Node("WeldConstraint", "Glue", Part0Internal=Ref("Torso"), Part1Internal=Ref("Arm")),
        Node("RopeConstraint", "Rope", Attachment0=Ref("A"), Attachment1=Ref("C")),
        Node("Script", "Main", Source=lines(), Disabled=False),
        Node("MeshPart", "Hat", MeshId=url("1"), InitialSize=Size(1, 1, 1), CFrame=At(3)),
        Node("SurfaceAppearance", "Skin", ColorMap=url("1"), TexturePack=url("10")),
        PrimaryPart=Ref("Torso"),
    ),
    Node("Folder", "Outside"),
]
NEW_COLORS = [put("Skin", ColorMap=url("2"), TexturePack=url("20"))]


@cases(
    a_part_and_its_offset=([put("Joint", Part0=Ref("Tail"))], [put("Joint", C0=At(6))], "property"),
    two_ends=([put("Joint", Part0=Ref("Tail"))], [put("Joint", Part1=Ref("Tail"))], "property"),
    two_ends_of_a_weld_constraint=(
        [put("Glue", Part0Internal=Ref("Tail"))],
        [put("Glue", Part1Internal=Ref("Tail"))],
        "property",
    ),
    two_ends_of_a_rope=(
        [put("Rope", Attachment0=Ref("D"))],
        [put("Rope", Attachment1=Ref("B"))],
        "property",
    ),
    an_end_and_another_property=(
        [put("Joint", Part1=Ref("Tail"))],
        [put("Joint", MaxVelocity=2.0)],
        BOTH,
    ),
    a_new_end_that_is_removed=([put("Joint", Part1=Ref("Tail"))], [remove("Tail")], "removal"),
    an_offset_from_a_removed_part=([put("Joint", C1=At(6))], [remove("Arm")], BOTH),
    a_primary_part_moved_out=(
        [put("Rig", PrimaryPart=Ref("Tail"))],
        [move("Tail", "Outside")],
        "property",
    ),
    a_primary_part_in_a_folder_moved_out=(
        [put("Rig", PrimaryPart=Ref("Tail"))],
        [move("Extras", "Outside")],
        "property",
    ),
    a_primary_part_put_in_a_folder_that_moves_out=(
        [move("Torso", "Extras")],
        [move("Extras", "Outside")],
        "property",
    ),
    a_new_model_whose_primary_part_moves_out=(
        [add("Rig", Node("Model", "Rear", PrimaryPart=Ref("Tail"))), move("Extras", "Rear")],
        [move("Tail", "Outside")],
        "property",
    ),
    a_primary_part_removed=([put("Rig", PrimaryPart=Ref("Tail"))], [remove("Extras")], "removal"),
    a_class_without_the_property=(
        [reclass("Main", "ModuleScript"), put("Main", Disabled=None)],
        [put("Main", Disabled=True)],
        "property",
    ),
    a_class_with_the_property=(
        [reclass("Main", "ModuleScript"), put("Main", Disabled=None)],
        [put("Main", Source=lines(a=1))],
        BOTH,
    ),
    a_mesh_without_a_shape=(
        [reclass("Tail", "MeshPart")],
        [put("Tail", shape=token(0))],
        "property",
    ),
    a_mesh_and_its_size=(
        [put("Hat", MeshId=url("2"))],
        [put("Hat", InitialSize=Size(2, 2, 2))],
        "property",
    ),
)
def test_values_that_make_sense_only_together(first, second, expected):
    check(RIG, first, second, expected)


def test_a_value_does_not_land_in_a_class_that_gives_it_another_type():
    base = [Node("Folder", "Stats", Node("IntValue", "Lives", Value=1))]
    as_number = [reclass("Lives", "NumberValue"), put("Lives", Value=Tagged("double", 1))]
    check(base, as_number, [put("Lives", Value=7)], "property")


def glue(key, end, studs):
    ends = {"Part0Internal": Ref("Post"), "Part1Internal": Ref(end)}
    return Node("WeldConstraint", key, CFrame0=At(studs), **ends)


SIGNPOST = [
    Node(
        "Model",
        "Signpost",
        part("Post", 0),
        part("Sign", 5),
        part("Lamp", 9),
        glue("Glue", "Sign", 5),
    )
]
LAMP_WELD = add("Post", Node("Weld", "Weld", Part0=Ref("Post"), Part1=Ref("Lamp"), C0=At(9)))
MOVED_SIGN = [drag("Sign", 2), put("Glue", CFrame0=At(7))]


@cases(
    a_new_weld=([drag("Lamp", 3)], [LAMP_WELD], "property"),
    a_new_weld_constraint=([drag("Lamp", 3)], [add("Post", glue("More", "Lamp", 9))], "property"),
    a_new_weld_between_anchored_parts=(
        [drag("Lamp", 3)],
        [LAMP_WELD, put("Post", Anchored=True), put("Lamp", Anchored=True)],
        BOTH,
    ),
    a_new_weld_of_other_parts=(MOVED_SIGN, [LAMP_WELD], BOTH),
    a_removed_weld_constraint=(MOVED_SIGN, [remove("Glue")], BOTH),
    a_move_of_the_other_end=(
        MOVED_SIGN,
        [drag("Post", -1), put("Glue", CFrame0=At(6))],
        [drag("Sign", 2), drag("Post", -1), put("Glue", CFrame0=At(8))],
    ),
)
def test_a_moved_part_meets(first, second, expected):
    check(SIGNPOST, first, second, expected)


def test_scaling_a_model_scales_a_new_weld_constraint():
    doubled, welded = drag("Signpost", 0, scale=2), add("Post", glue("More", "Lamp", 9))
    check(SIGNPOST, [doubled], [welded], [welded, doubled])


@pytest.mark.parametrize(("winner", "offset"), [("--ours", 12), ("--theirs", 9)])
def test_a_new_weld_holds_a_moved_part_where_the_winner_has_it(winner, offset):
    sides = [[], [drag("Lamp", 3)], [LAMP_WELD]]
    files = [save(f"{i}.rbxm", as_xml(edited(SIGNPOST, edits))) for i, edits in enumerate(sides)]
    run("merge", *files, "-o", "merged.rbxm", winner)
    expected = edited(SIGNPOST, [drag("Lamp", 3), LAMP_WELD, put("Weld", C0=At(offset))])
    assert changes(save("expected.rbxmx", as_xml(expected)), "merged.rbxm") == []


def test_a_retired_property_that_contradicts_its_successor_is_taken_as_saved():
    def studs(count):
        return Tagged("UDim", f"<S>0</S><O>{count}</O>")

    base = [Node("Frame", "Menu", Node("UICorner", "Corner", CornerRadius=studs(4)))]
    check(base, [], [put("Corner", CornerRadius=studs(5), TopLeftRadius=studs(4))], BOTH)


def test_a_texture_pack_without_maps_yields_too():
    base = [Node("Folder", "Looks", Node("SurfaceAppearance", "Skin", TexturePack=url("10")))]
    check(base, [put("Skin", TexturePack=url("20"))], [remove("Skin")], [remove("Skin")])


@cases(
    an_edit=(NEW_COLORS, [put("Skin", TexturePack=url("30"))], NEW_COLORS),
    a_removal=([remove("Skin")], [put("Skin", TexturePack=url("30"))], [remove("Skin")]),
    two_edits=(
        NEW_COLORS,
        [put("Skin", NormalMap=url("3"), TexturePack=url("30"))],
        [put("Skin", ColorMap=url("2"), NormalMap=url("3"), TexturePack=url(""))],
    ),
)
def test_derived_data_follows_its_sources(first, second, expected):
    check(RIG, first, second, expected)
    packs = [
        line for line in run("dump", "--raw", "merged.rbxm").stdout.split("\n") if "Pack" in line
    ]
    assert [pack.endswith('20"') or "20" in pack for pack in packs] == [True] * (
        expected is NEW_COLORS
    )


def rojo_id(key, text):
    return put(key, AttributesSerialize={"Rojo_Id": text})


def link(name, key, text):
    values = {"Value": Ref(key), "AttributesSerialize": {"Rojo_Target_Value": text}}
    return add("Outside", Node("ObjectValue", name, **values))


@pytest.mark.parametrize(
    ("first", "second", "targets"),
    [
        ([link("One", "Arm", "old")], [rojo_id("Arm", "new")], ["Arm"]),
        ([link("One", "Arm", "old")], [put("Arm", AttributesSerialize=None)], ["Arm"]),
        (
            [rojo_id("Tail", "1"), link("One", "Tail", "1")],
            [rojo_id("Tail", "2"), link("Two", "Tail", "2")],
            ["Tail", "Tail"],
        ),
        (
            [rojo_id("Tail", "1"), link("One", "Tail", "1")],
            [rojo_id("Hat", "1"), link("Two", "Hat", "1")],
            ["Hat", "Tail"],
        ),
        (
            [link("One", "Arm", "old")],
            [rojo_id("Tail", "old"), link("Two", "Tail", "old")],
            ["Arm", "Tail"],
        ),
    ],
)
def test_rojo_ids_stay_with_their_targets(first, second, targets):
    base = edited(RIG, [rojo_id("Arm", "old")]).children
    for sides in ((first, second), (second, first)):
        files = [save(f"{i}.rbxm", as_xml(edited(base, e))) for i, e in enumerate([[], *sides])]
        run("merge", *files, "-o", "merged.rbxm")
        holders, wanted = {}, []
        for line in run("dump", "--raw", "merged.rbxm").stdout.splitlines():
            if not line.startswith(" "):
                name = line.split(".")[-1]
            elif "@Rojo_Id" in line:
                assert holders.setdefault(line.split(": ")[1], name) == name
            elif "@Rojo_Target" in line:
                wanted.append(line.split(": ")[1])
        assert sorted(holders[text] for text in wanted) == targets


def test_a_union_keeps_its_dictionary_entry():
    def entry(mesh):
        return Node("BinaryStringValue", "Value", key=mesh, Value=mesh.encode())

    def union(name, mesh, x):
        key = b"CSGK" + hashlib.md5(mesh.encode()).hexdigest().encode()
        return Node("UnionOperation", name, PhysicsData=key, CFrame=At(x))

    base = [
        Node("Workspace", "Workspace", union("Arch", "arch", 0), Node("Folder", "More")),
        Node("CSGDictionaryService", "CSGDictionaryService", entry("arch")),
    ]
    copied = add("More", union("Copy", "arch", 9))
    check(base, [remove("Arch"), remove("arch")], [copied], [remove("Arch"), copied])
    made = [
        [add("More", union(mesh.title(), mesh, x)), add("CSGDictionaryService", entry(mesh))]
        for x, mesh in enumerate(["dome", "vault"])
    ]
    check(base, *made, BOTH)


MENU = [
    Node(
        "Frame",
        "Menu",
        Node("UIListLayout", "Layout", SortOrder=token(2)),
        *(Node("TextButton", "Button", key=text, Text=text) for text in ("Play", "Shop", "Quit")),
        Node("Frame", "Footer"),
    )
]


@cases(
    an_edit=([move("Quit", "Menu", 1)], [put("Shop", Visible=False)], BOTH),
    nothing=([move("Quit", "Menu", 1)], [], BOTH),
    an_addition=([move("Quit", "Menu", 1)], [add("Menu", Node("Frame", "Help"))], BOTH),
    a_removal=([move("Quit", "Menu", 1)], [remove("Shop")], BOTH),
    an_insertion=(
        [add("Menu", Node("TextLabel", "Help")), move("Help", "Menu", 2)],
        [put("Footer", Name="End")],
        BOTH,
    ),
    a_grouping=(
        [move("Quit", "Menu", 1)],
        [add("Menu", Node("Frame", "Row")), move("Shop", "Row"), move("Quit", "Row")],
        [add("Menu", Node("Frame", "Row")), move("Quit", "Row"), move("Shop", "Row")],
    ),
    another_reorder=([move("Quit", "Menu", 1)], [move("Shop", "Menu", 1)], "order"),
)
def test_a_reorder_meets(first, second, expected):
    check(MENU, first, second, expected, "--ordered")


NEWER_STUDIO = [put(key, CanFly=True, Lift=1.5) for key in ("Torso", "Arm", "Tail")]


@cases(
    rounding_and_a_move=([drag("Rig", 0.00001)], [put("Tail", CFrame=At(50))], BOTH),
    rounding_and_a_removal=([drag("Rig", 0.00001)], [remove("Extras")], BOTH),
    rounding_of_an_offset=(
        [put("Joint", C0=At(5, 1e-12))],
        [put("Joint", Part0=Ref("Tail"))],
        BOTH,
    ),
    a_new_property_and_a_removal=(NEWER_STUDIO, [remove("Extras")], BOTH),
    a_new_property_that_differs_everywhere_and_a_removal=(
        [put(key, Serial=key) for key in ("Torso", "Arm", "Tail")],
        [remove("Extras")],
        BOTH,
    ),
    a_new_property_and_an_edit_of_it=(NEWER_STUDIO, [*NEWER_STUDIO, put("Arm", Lift=3.0)], BOTH),
    two_values_of_a_new_property=([put("Hat", Lift=1.5)], [put("Hat", Lift=3.0)], "property"),
    an_edit_of_a_new_property_and_a_removal=(
        [*NEWER_STUDIO, put("Tail", Lift=3.0)],
        [remove("Extras")],
        "removal",
    ),
    a_script_pasted_anew=(
        [remove("Main"), add("Rig", Node("Script", "Main", key="new", Source=lines(a=1)))],
        [put("Main", Source=lines(g=2))],
        [put("Main", Source=lines(a=1, g=2))],
    ),
    a_script_copied_and_edited=(
        [add("Rig", Node("Script", "Backup", Source=lines())), put("Main", Source=lines(a=1))],
        [put("Main", Source=lines(g=2))],
        [add("Rig", Node("Script", "Backup", Source=lines())), put("Main", Source=lines(a=1, g=2))],
    ),
    a_script_rewritten=(
        [put("Main", Source="return\n")],
        [put("Main", Source=lines(g=2))],
        "script",
    ),
)
def test_what_is_no_edit_yields(first, second, expected):
    check(RIG, first, second, expected, "--tolerance=0.001")


def test_without_ids_a_removal_conflicts_with_a_rename_inside_a_new_group():
    base = [Node("Folder", "Game", Node("Folder", "Old"), part("Floor", 0))]
    grouped = [add("Game", Node("Model", "Group")), move("Old", "Group"), put("Old", Name="New")]
    check(base, grouped, [remove("Old")], "removal")


def test_without_ids_an_edit_goes_to_the_script_that_kept_the_path():
    base = [Node("Folder", "Game", module("Shop", lines()))]
    backed_up = [put("Shop", Name="Backup"), add("Game", module("Shop", lines(a=1), key="new"))]
    sides = [[], backed_up, [put("Shop", Source=lines(g=2))]]
    old, *new = [save(f"{i}.rbxm", as_xml(edited(base, edits))) for i, edits in enumerate(sides)]
    both = edited(base, [*backed_up, put("new", Source=lines(a=1, g=2))])
    for files in (new, new[::-1]):
        run("merge", old, *files, "-o", "merged.rbxm")
        assert changes(save("both.rbxmx", as_xml(both)), "merged.rbxm") == []


@pytest.mark.parametrize("ours", [".rbxm", ".rbxmx"])
def test_a_default_that_no_file_shows_is_a_conflict_only_in_a_binary_result(ours):
    sides = {
        "base.rbxmx": [],
        "ours" + ours: [add("Rig", part("Leg", 12))],
        "theirs.rbxmx": [*NEWER_STUDIO, put("Arm", Lift=3.0)],
    }
    files = [save(name, as_xml(edited(RIG, edits))) for name, edits in sides.items()]
    assert "Part Rig.Leg  Lift" in run("merge", *files, "-o", "merged.rbxm", status=1).stdout
    assert not run("merge", *files, "-o", "merged.rbxmx").stderr
    assert "Lift has no known default" in run("convert", "merged.rbxmx", "merged.rbxm").stderr


def test_a_clean_merge_says_that_a_side_still_holds_conflicts():
    sides = [[], [put("Arm", Transparency=0.5)], [put("Arm", Transparency=1.0)]]
    files = [save(f"{i}.rbxm", as_xml(edited(RIG, edits))) for i, edits in enumerate(sides)]
    report = json.loads(run("merge", *files, "-o", "open.rbxm", "-f", "json", status=1).stdout)
    assert [(each["side"], each["instance"]) for each in report["conflicts"]] == [("ours", 4)]
    assert "unsettled" in run("merge", files[0], files[1], "open.rbxm", "-o", "next.rbxm").stderr


def test_the_config_names_a_tolerance_and_properties_where_either_side_will_do():
    with open(".goldendiff.toml", "w") as config:
        config.write('tolerance = 0.01\neither-side = ["@Build", "Part.Reflectance"]\n')
    stamps = [[put("Tail", AttributesSerialize={"Build": n}, Reflectance=float(n))] for n in "12"]
    check(RIG, stamps[0] + [drag("Tail", 0.005)], [remove("Tail")], [remove("Tail")])
    check(RIG, *stamps, [], "--ignore=@Build", "--ignore=Reflectance")


def groups(*names, apart=()):
    """Collision groups. Those named in `apart` pass through the first."""
    blob = bytes([1, len(names)])
    for index, name in enumerate(names):
        passes = [names.index(each) for each in apart] if index == 0 else [0] * (name in apart)
        mask = 0xFFFFFFFF - sum(1 << bit for bit in passes)
        blob += struct.pack("<BBIB", index, 4, mask, len(name)) + name.encode()
    return put("Workspace", CollisionGroups=None, CollisionGroupData=blob)


def colors(**reds):
    blob = bytearray(69)
    for material, red in reds.items():
        blob[3 * {"grass": 2, "sand": 6}[material]] = red
    return put("Terrain", MaterialColors=bytes(blob))


def words(**locales):
    entry = {"key": "Hi", "source": "Hello", "values": locales}
    return put("Words", Contents=json.dumps([entry]))


PLACE = edited(
    [
        Node("Workspace", "Workspace", Node("Terrain", "Terrain")),
        Node("LocalizationTable", "Words"),
    ],
    [colors(), words()],
).children


@cases(
    colors=([colors(grass=9)], [colors(sand=7)], [colors(grass=9, sand=7)]),
    one_color=([colors(grass=9)], [colors(grass=7, sand=7)], "property"),
    translations=([words(de="Hallo")], [words(es="Hola")], [words(de="Hallo", es="Hola")]),
    one_translation=([words(de="Hallo")], [words(de="Tag")], "property"),
)
def test_a_packed_value_merges_by_field(first, second, expected):
    check(PLACE, first, second, expected)


@pytest.mark.parametrize(
    "start", [[], [groups("Default")], [put("Workspace", CollisionGroups="Default^0^-1")]]
)
def test_two_people_who_each_add_a_collision_group_get_both(start):
    sides = [[], [groups("Default", "Doors", apart=["Doors"])], [groups("Default", "Cars")]]
    files = [save(f"{i}.rbxl", as_xml(edited(PLACE, start + e))) for i, e in enumerate(sides)]
    run("merge", *files, "-o", "merged.rbxl")
    both = groups("Default", "Doors", "Cars", apart=["Doors"])
    assert changes(save("both.rbxlx", as_xml(edited(PLACE, [both]))), "merged.rbxl") == []
