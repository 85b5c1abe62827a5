"""Runs the installed plugin under Lune, against the real server."""

import base64
import json
import os
import re
import struct
import subprocess
import time
from pathlib import Path

import pytest
from apps.server.serving import Server, add_test, car, golden_of, goldendiff, item, model, module

SHARED = Path(os.environ.get("GOLDENDIFF_SHARED") or "../shared")
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared files are absent")
CAR = model(car())
# Models and places in both encodings. Lune cannot load some of the oldest files, or drops values.
CORPUS_FILES = [
    "1ForeverHD+HDAdmin/Pine_Tree_1.rbxmx",
    "EliTheGingerCat+libre-duel/Scientist.rbxm",
    "Epix-Incorporated+Adonis/RigR15.rbxmx",
    "Epix-Incorporated+Adonis/Van.rbxmx",
    "GregoryComer+LibRbxl/ParticleEmitter.rbxl",
    "MaximumADHD+Roblox-File-Format/Files-Binary.rbxl",
    "MaximumADHD+Super-Nostalgia-Zone/RootFrame.rbxmx",
    "Roblox+resources/MultiBlaster.rbxm",
    "Roblox+resources/StateMachineDemo.rbxl",
    "easy-games+chickynoid/R15Rig.rbxm",
    "gingerphoenix10+Ro32/Demo.rbxlx",
    "vocksel+echo-ridge/development-map.rbxl",
]


class Studio:
    """Each method that is not defined here is an action of tests/user.luau."""

    def __init__(self, root, plugin):
        self.suite, self.root, self.plugin = root / "suite", root, plugin
        self.suite.mkdir()
        (root / "content").mkdir()
        self.serve(0)
        self.lune = subprocess.Popen(
            ["lune", "run", "apps/plugin/tests/user.luau"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.set("port", self.server.port)
        self.set("content", str(root / "content"))
        self.set("settings", {"Port": self.server.port})

    def __getattr__(self, action):
        def act(*arguments):
            print(json.dumps([action, *arguments]), file=self.lune.stdin, flush=True)
            line = self.lune.stdout.readline()
            assert line.startswith("{"), line + self.lune.communicate()[0]
            return json.loads(line).get("result")

        return act

    def serve(self, port):
        self.server = Server(self.suite, "--studio", self.root, port=port)

    def open(self, place="", expected="Connected"):
        self.start(str(self.plugin), str(place))
        self.toggle()
        return self.wait_for(expected)

    def wait_until(self, is_done):
        deadline = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < deadline, self.window()
            time.sleep(0.05)

    def wait_for(self, pattern):
        self.wait_until(lambda: re.search(pattern, self.window()["status"]))
        return self.window()["status"]

    def run(self, command="Run"):
        self.press(command)
        return self.wait_for(r"^(?!Checking )(?!.*\.\.\.$)")

    def table(self):
        return [(row["label"], row["status"]) for row in self.rows()]

    def files(self):
        rows = self.rows()
        return {row["label"]: row for row in rows if row["indent"] == rows[0]["indent"]}

    def failures(self):
        messages = {}
        for label, row in self.files().items():
            if row["status"] != "passed":
                self.pressRow(label)
                messages[label] = self.details()
        return messages


@pytest.fixture(scope="session")
def plugin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins") / "not there yet"
    goldendiff("plugin", "install", "--to", folder)
    return folder / "goldendiff.rbxm"


@pytest.fixture
def studio(tmp_path, plugin):
    running = Studio(tmp_path, plugin)
    yield running
    if running.server.process.returncode is None:
        running.server.stop()
    running.lune.kill()
    running.lune.wait()


def add_cars(studio, count):
    for index in range(count):
        add_test(studio.suite / f"{index}.rbxmx", CAR)


@needs_shared
def test_run_passes_on_the_rbx_test_files_models(studio):
    inputs = sorted(SHARED.glob("vectors/rbx-test-files/models/*/*.rbxm*"))
    assert len(inputs) >= 100
    for path in inputs:
        add_test(studio.suite / path.parent.name / path.name, path.read_bytes())
    studio.open()
    status = studio.run()
    assert studio.failures() == {}
    assert status.startswith(f"{len(inputs)} passed, 0 failed, 0 undetermined")
    assert studio.undestroyedCount() == 0


@needs_shared
def test_run_passes_on_corpus_files(studio):
    for name in CORPUS_FILES:
        add_test(studio.suite / name, (SHARED / "corpus/files" / name).read_bytes())
    studio.open()
    status = studio.run()
    assert studio.failures() == {}
    assert status.startswith(f"{len(CORPUS_FILES)} passed")


def test_update_lists_files_and_units_as_undetermined(studio):
    add_test(studio.suite / "car.rbxmx", CAR, ["#+unit: Car.Body", "#-unit: Car.Wing"])
    studio.open()
    studio.run("Update")
    rows = studio.rows()
    assert [row["label"] for row in rows] == ["car.rbxmx", "golden", "+ Car", "+ Body", "- Wing"]
    assert [(row["indent"] - rows[0]["indent"]) // 16 for row in rows] == [0, 1, 1, 2, 2]
    assert {row["status"] for row in rows} == {"undetermined"}
    assert not (studio.root / "content/tests").exists()
    studio.pressRow("+ Car", "Fold")
    assert len(studio.rows()) == 3


def test_each_kind_of_failure_shows_in_its_row(studio):
    add_test(studio.suite / "a changed+é.rbxmx", CAR).write_text(model(car(False)))
    add_test(studio.suite / "b.rbxmx", CAR, ["#+unit: Car.Seat"])
    add_test(studio.suite / "c.rbxmx", "#-unit: Car.Body\n" + CAR)
    add_test(studio.suite / "d.rbxmx", CAR, ["#+unit: Car"]).write_text(CAR[:70])
    add_test(studio.suite / "e.rbxmx", CAR)
    golden_of(add_test(studio.suite / "f.rbxmx", CAR)).unlink()
    add_test(studio.suite / "g.rbxmx", CAR, ["#+unit: Car.Body", "#-unit: Car.Wing"])
    studio.set("logErrorAtLoad", 5)
    studio.open()
    assert studio.run().startswith("1 passed, 6 failed, 0 undetermined")
    assert "Anchored: true -> false" in studio.details()
    passed, failed = "passed", "failed"
    assert studio.table() == [
        *[("a changed+é.rbxmx", failed), ("golden", failed)],
        *[("b.rbxmx", failed), ("golden", passed), ("+ Car", passed), ("+ Seat", failed)],
        *[("c.rbxmx", failed), ("golden", passed), ("+ Car", passed), ("- Body", failed)],
        *[("d.rbxmx", failed), ("golden", failed), ("+ Car", failed)],
        *[("e.rbxmx", failed), ("golden", failed)],
        *[("f.rbxmx", failed), ("golden", failed)],
        *[("g.rbxmx", passed), ("golden", passed), ("+ Car", passed), ("+ Body", passed)],
        ("- Wing", passed),
    ]
    messages = studio.failures()
    assert messages["b.rbxmx"] == "Car.Seat is missing"
    assert messages["c.rbxmx"] == "Car.Body must not exist"
    assert messages["d.rbxmx"].startswith("Studio could not load the file: ")
    assert messages["e.rbxmx"] == "Studio could not load the file: Unknown chunk"
    assert "has no golden" in messages["f.rbxmx"]
    assert studio.undestroyedCount() == 0


def material_colors(last_byte):
    return base64.b64encode(bytes(6) + bytes(range(62)) + bytes([last_byte])).decode()


PIVOT = (
    '<OptionalCoordinateFrame name="WorldPivotData"><CFrame><X>{}</X><Y>0</Y><Z>0</Z>'
    + "".join(f"<R{i}{j}>{int(i == j)}</R{i}{j}>" for i in range(3) for j in range(3))
    + "</CFrame></OptionalCoordinateFrame>"
)
VALUES = [
    ("Model", PIVOT, "0.1", "0.10000001"),
    (
        "Terrain",
        '<BinaryString name="MaterialColors">{}</BinaryString>',
        *map(material_colors, (1, 2)),
    ),
    (
        "LocalizationTable",
        '<string name="Contents">[{{"key":"{}","values":{{}}}}]</string>',
        "a",
        "b",
    ),
    ("Part", '<token name="Material">{}</token>', "512", "256"),
    ("Part", '<bool name="Anchored">{}</bool>', "false", "true"),
    ("Part", '<float name="Transparency">{}</float>', "0.1", "0.10000001"),
    ("Part", '<Color3uint8 name="Color3uint8">{}</Color3uint8>', "4278190081", "4278190082"),
    ("Part", '<token name="Material">{}</token>', "256", "272"),
    ("Part", '<token name="Material">{}</token>', "9998", "9999"),
    ("Part", '<BinaryString name="Tags">{}</BinaryString>', "YQBi", "YQBj"),
    ("Model", '<float name="ScaleFactor">{}</float>', "2", "3"),
    ("NumberValue", '<double name="Value">{}</double>', "0.1", "0.10000000000000002"),
    ("IntValue", '<int64 name="Value">{}</int64>', "9007199254740993", "9007199254740995"),
    ("StringValue", '<string name="Value">{}</string>', 'é "a" \\\n', 'é "a" \\\n '),
    ("Decal", '<Content name="Texture"><url>rbxassetid://{}</url></Content>', "1", "2"),
    (
        "Beam",
        '<ColorSequence name="Color">0 {} 0 0 0.5 1 1 1 1 0.5 </ColorSequence>',
        "0.25",
        "0.251",
    ),
]


def test_values_pass_unchanged_and_fail_after_the_smallest_edit(studio):
    for index, (class_name, template, before, after) in enumerate(VALUES):
        old, new = (
            model(item(class_name, 'odd "name".', properties=template.format(value)))
            for value in (before, after)
        )
        add_test(studio.suite / f"same{index}.rbxmx", old)
        add_test(studio.suite / f"edited{index}.rbxmx", old).write_text(new)
    studio.open()
    studio.run()
    assert set(studio.failures()) == {f"edited{index}.rbxmx" for index in range(len(VALUES))}


def test_the_properties_of_a_style_rule_are_checked(studio):
    # Saved as attributes are: each has a name, the id of its type, and a value.
    values = {
        b"Text": struct.pack("<BI2s", 0x02, 2, b"hi"),
        b"Visible": b"\x03\x01",
        b"Rotation": struct.pack("<Bd", 0x06, 0.1),
        b"Padding": struct.pack("<Bfi", 0x09, 0.5, -3),
        b"Size": struct.pack("<Bfifi", 0x0A, 0.5, -3, 1, 4),
        b"Brick": struct.pack("<BI", 0x0E, 194),
        b"Color": struct.pack("<B3f", 0x0F, 0.1, 0.2, 1),
        b"AnchorPoint": struct.pack("<B2f", 0x10, 0.5, 1),
        b"Offset": struct.pack("<B3f", 0x11, 1, 2, 3),
        b"AutomaticSize": struct.pack("<BI13sI", 0x15, 13, b"AutomaticSize", 3),
        b"Fade": struct.pack("<BI6f", 0x17, 2, 0.25, 0, 0.5, 0, 1, 1),
        b"Gradient": struct.pack("<BI10f", 0x19, 2, 0, 0, 1, 0.5, 0, 0, 1, 0, 0, 1),
        b"Range": struct.pack("<B2f", 0x1B, 1, 2),
        b"SliceCenter": struct.pack("<B4f", 0x1C, 1, 2, 3, 4),
        b"FontFace": struct.pack("<BHBI4sI", 0x21, 700, 1, 4, b"Sans", 0),
    }

    def blob(name, entries):
        packed = [
            struct.pack("<I", len(key)) + key + value for key, value in sorted(entries.items())
        ]
        text = base64.b64encode(struct.pack("<I", len(packed)) + b"".join(packed)).decode()
        return f'<BinaryString name="{name}Serialize">{text}</BinaryString>'

    def rule(saved):
        properties = blob("Properties", saved) + blob("Attributes", values)
        return model(item("StyleRule", "Rule", properties=properties))

    add_test(studio.suite / "same.rbxmx", rule(values))
    add_test(studio.suite / "edited.rbxmx", rule(values | {b"Visible": b"\x03\x00"}))
    studio.open()
    assert "0 properties went unchecked" in studio.run()
    assert list(studio.failures()) == ["edited.rbxmx"]


def test_a_reference_tells_namesakes_apart(studio):
    def pointing_at(target):
        parts = [
            item("Part", "Part", properties=f'<float name="Reflectance">{index}</float>').replace(
                "<Item ", f'<Item referent="R{index}" '
            )
            for index in range(2)
        ]
        return model(
            item("Model", "M", *parts, properties=f'<Ref name="PrimaryPart">{target}</Ref>')
        )

    add_test(studio.suite / "same.rbxmx", pointing_at("R1"))
    add_test(studio.suite / "edited.rbxmx", pointing_at("R1")).write_text(pointing_at("R0"))
    studio.open()
    studio.run()
    assert list(studio.failures()) == ["edited.rbxmx"]


def test_the_window_counts_unchecked_properties(studio):
    hidden = '<BinaryString name="ChildData">YWJj</BinaryString><int name="Future">3</int>'
    add_test(studio.suite / "a.rbxmx", model(item("UnionOperation", "Union", properties=hidden)))
    studio.open()
    assert "1 passed, 0 failed, 0 undetermined. 2 properties went unchecked" in studio.run()


def test_an_edited_file_is_never_stale(studio):
    path = add_test(studio.suite / "car.rbxmx", CAR)
    studio.open()
    assert studio.run().startswith("1 passed")
    path.write_text(model(car(False)))
    assert studio.run().startswith("0 passed, 1 failed")
    assert all(url.startswith("rbxasset://tests/") for url in studio.get("urls"))


def test_a_server_that_stops_midway_cancels_the_run(studio):
    add_cars(studio, 3)
    studio.open()
    studio.set("holdLoad", 2)
    studio.press("Run")
    studio.wait_for("Checking 2 of 3")
    studio.server.stop()
    studio.set("holdLoad", 0)
    assert "no answer from the server" in studio.wait_for("Run was cancelled")
    statuses = [row["status"] for row in studio.files().values()]
    assert statuses == ["passed", "undetermined", "undetermined"]
    assert studio.undestroyedCount() == 0

    studio.serve(studio.server.port)
    studio.wait_for("Connected")
    assert studio.run().startswith("3 passed")


def test_a_golden_that_studio_will_not_post_fails_only_its_file(studio):
    add_test(studio.suite / "a.rbxmx", model(*[car()] * 50))
    add_test(studio.suite / "b.rbxmx", CAR)
    studio.set("maxBodySize", 1000)
    studio.open()
    assert studio.run().startswith("1 passed, 1 failed")
    assert "Post data too large" in studio.failures()["a.rbxmx"]


def test_a_golden_past_a_megabyte_goes_in_parts(studio):
    def long_text(end):
        text = f'<string name="Value">{"line " * 500_000}\n{end}</string>'
        return model(item("StringValue", "Text", properties=text))

    add_test(studio.suite / "same.rbxmx", long_text("a"))
    add_test(studio.suite / "edited.rbxmx", long_text("a")).write_text(long_text("b"))
    studio.open()
    assert studio.run().startswith("1 passed, 1 failed")
    assert studio.files()["same.rbxmx"]["status"] == "passed"
    assert sum(target.startswith("/part") for target in studio.get("requests")) == 4


def test_it_pings_for_as_long_as_it_is_open(studio):
    studio.server.stop()
    assert "goldendiff serve" in studio.open(expected="Not connected")
    assert studio.get("isButtonActive")
    studio.wait_until(lambda: len(studio.get("requests")) >= 2)
    studio.toggle()
    assert not studio.window()["open"]
    assert not studio.get("isButtonActive")
    requests = studio.get("requests")
    time.sleep(2.5)
    assert studio.get("requests") == requests


def test_a_failed_sync_and_an_empty_folder_are_no_pass(studio):
    studio.open()
    assert "holds no model or place" in studio.run()
    (studio.root / "content").rename(studio.root / "moved")
    assert "Run failed: Roblox Studio was not found" in studio.run()


def test_halt_on_failure_is_off_by_default_and_remembered(studio):
    add_cars(studio, 3)
    (studio.suite / "1.rbxmx").write_text(model(car(False)))
    studio.open()
    assert studio.run().startswith("2 passed, 1 failed, 0 undetermined")
    studio.press("Halt on failure")
    studio.unload()
    studio.open()
    assert studio.run().startswith("1 passed, 1 failed, 1 undetermined")

    def colors():
        return [row["color"] for row in studio.files().values()]

    green, red, gray = colors()
    assert max(green) == green[1] > green[0]
    assert max(red) == red[0] > red[1]
    assert len(set(gray)) == 1
    studio.press("Blue and yellow")
    yellow, blue, still_gray = colors()
    assert min(yellow) == yellow[2] < 100
    assert max(blue) == blue[2]
    assert still_gray == gray


def test_theme_port_and_playtests(studio):
    studio.set("isEditing", False)
    studio.start(str(studio.plugin), "")
    assert studio.window() is None
    studio.set("isEditing", True)
    studio.open()
    dark = studio.window()["background"]
    studio.switchTheme()
    assert studio.window()["background"] != dark
    assert studio.typePort("nonsense") == f"Port {studio.server.port}"
    studio.toggle()
    assert studio.typePort("5000") == "Port 5000"
    assert studio.get("settings")["Port"] == 5000


def test_thousands_of_rows_need_only_a_screenful_of_instances(studio):
    units = [f"#-unit: Gone{index}" for index in range(9000)]
    path = add_test(studio.suite / "a.rbxmx", CAR, units)
    studio.open()
    assert studio.run().startswith("1 passed")
    last = [(row["label"], row["status"]) for row in studio.rows(9000)]
    assert last == [("- Gone8998", "passed"), ("- Gone8999", "passed")]
    assert studio.window()["instances"] < 200
    path.write_text("corrupt")
    assert studio.run().startswith("0 passed, 1 failed")
    assert studio.rows(9001)[0]["status"] == "failed"


def test_requests_keep_to_five_hundred_a_minute(studio):
    times = studio.requestTimes(2000, 0)
    assert min(later - first for first, later in zip(times, times[500:], strict=False)) > 60
    assert times[100] == 0
    assert len(studio.requestTimes(1, 3)) == 4


def test_specs_run_in_the_window_and_share_goldens_with_the_command(studio):
    source = """
        it("holds", function() print("hello") end)
        it.skip("waits", error)
        it("looks the same", function() expect(workspace.Car).toMatchGolden("car") end)
    """
    place = studio.suite / "game.rbxlx"
    place.write_text(model(item("Workspace", "Workspace", car(), module("spec", source))))
    studio.open(place)
    assert studio.run("Run specs") == "1 passed, 1 failed, 1 skipped in 1 spec(s)."
    assert studio.table() == [
        ("Workspace.spec", "failed"),
        ("holds", "passed"),
        ("waits", "skipped"),
        ("looks the same", "failed"),
        ("log", "undetermined"),
    ]
    studio.run("Write spec goldens")
    assert studio.run("Run specs").startswith("2 passed, 0 failed")
    goldendiff("spec", place)

    studio.set("editorSources", {"spec": "workspace.Car.Body.Anchored = false" + source})
    studio.run("Run specs")
    studio.pressRow("looks the same")
    assert "Anchored: true -> false" in studio.details()

    studio.server.stop()
    studio.press("Run specs")
    studio.wait_for("Run specs was cancelled")
    assert not studio.rows()


def place_with_spec(studio, source, *others, services=()):
    place = studio.suite / "game.rbxlx"
    workspace = item("Workspace", "Workspace", *others, module("spec", source))
    place.write_text(model(workspace, *services))
    return place


def test_what_specs_change_is_recorded_and_taken_back(studio):
    source = "Instance.new('Part').Parent = workspace"
    studio.open(place_with_spec(studio, source, module("Other", "error('no')")))
    assert studio.run("Run specs").startswith("1 passed, 0 failed")
    studio.typeSpecPath(" Workspace.Other ")
    assert studio.run("Run specs").startswith("0 passed, 1 failed")
    studio.typeSpecPath("Nowhere")
    assert "no instance at the path" in studio.run("Run specs")
    studio.set("canRecord", False)
    assert "could not be undone" in studio.run("Run specs")
    assert studio.get("recordings") == ["Cancel 1", "Cancel 0", "Cancel 0"]


@pytest.mark.parametrize("written_in_studio", [False, True])
def test_a_golden_of_the_whole_place_serves_studio_and_lune(studio, written_in_studio):
    def save(pivot):
        body = item("Part", "Body").replace("<Item ", '<Item referent="body" ')
        primary = PIVOT.format(3) + '<Ref name="PrimaryPart">body</Ref>'
        return place_with_spec(
            studio,
            "expect(game).toMatchGolden('game')",
            item("Model", "Model", properties=PIVOT.format(pivot)),
            item("Model", "Model"),
            item("Model", "Led", body, properties=primary),
            services=[
                item("Lighting", "Lighting"),
                item("AssetService", "AssetService", item("Folder", "Saved")),
            ],
        )

    place = save(pivot=1)
    studio.open(place)
    if written_in_studio:
        studio.run("Write spec goldens")
    else:
        goldendiff("spec", place, "--update")
    goldendiff("spec", place)
    assert studio.run("Run specs").startswith("1 passed, 0 failed"), studio.details()

    assert "WorldPivotData" in goldendiff("spec", save(pivot=2), status=1).stdout
    studio.unload()
    studio.open(place)
    assert studio.run("Run specs").startswith("0 passed, 1 failed")
