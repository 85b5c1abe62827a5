"""Follows the guide from its first page to its last, as a reader would.

Each `$` line of a console block is run. It must print the lines below it, if there are any, where
`...` stands for anything. A comment `<!-- studio: NAME -->` calls that method of `Studio`, which
makes the edit that the page asks of the reader.
"""

import os
import re
import shlex
import subprocess
import threading
import xml.etree.ElementTree as ET
from pathlib import Path

GOLDENDIFF = os.environ["GOLDENDIFF"]
GUIDE = Path("docs/guide").absolute()
STEP = re.compile(
    r"^```console\n(?P<console>.*?)^```"
    r"|Save this as\s`(?P<file>[^`]+)`:\n\n```\w+\n(?P<content>.*?)^```"
    r"|<!-- studio: (?P<edit>\w+) -->",
    re.S | re.M,
)
# These run until they are stopped. The added flags keep them off the real browser and port.
SERVERS = {"goldendiff git resolve --browser": "--no-open", "goldendiff serve models": "--port 0"}
# The real folder of plugins may lie outside the test's home.
ADDED_FLAGS = {"goldendiff plugin install": "--to ..", **SERVERS}


class Studio:
    """Opens a file, makes an edit, and saves."""

    def open(self, file):
        command = [GOLDENDIFF, "convert", "--encoding", "xml", file, "-"]
        self.root = ET.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)

    def save(self, file):
        subprocess.run([GOLDENDIFF, "convert", "-", file], input=ET.tostring(self.root), check=True)

    def find(self, name):
        return self.root.find(f".//string[@name='Name'][.='{name}']/../..")

    def add(self, parent, class_name, name):
        item = ET.SubElement(
            self.find(parent) if parent else self.root, "Item", {"class": class_name}
        )
        ET.SubElement(ET.SubElement(item, "Properties"), "string", name="Name").text = name
        return item

    def set(self, item, kind, name, value):
        properties = item.find("Properties")
        for old in properties.findall(f"*[@name='{name}']"):
            properties.remove(old)
        ET.SubElement(properties, kind, name=name).text = str(value)

    def build_the_car(self):
        self.root = ET.Element("roblox", version="4")
        self.add(None, "Workspace", "Workspace")
        self.add("Workspace", "Model", "Car")
        self.add("Car", "Part", "Body")
        self.add("Car", "Part", "Antenna")
        self.save("old.rbxl")

    def rework_the_car(self):
        self.open("old.rbxl")
        self.find("Car").remove(self.find("Antenna"))
        self.add("Car", "Seat", "Seat")
        self.set(self.find("Body"), "float", "Reflectance", 0.5)
        self.save("game.rbxl")

    def make_the_body_metal(self):
        self.open("game.rbxl")
        self.set(self.find("Body"), "token", "Material", 1088)
        self.save("game.rbxl")

    def paint_it_red(self):
        self.open("game.rbxl")
        self.set(self.find("Body"), "Color3uint8", "Color3uint8", 0xFFFF0000)
        self.set(self.find("Seat"), "float", "Transparency", 0.5)
        self.save("game.rbxl")

    def paint_it_blue(self):
        self.open("game.rbxl")
        self.set(self.find("Body"), "Color3uint8", "Color3uint8", 0xFF0000FF)
        self.save("game.rbxl")

    def delete_the_seat(self):
        self.open("game.rbxl")
        self.find("Car").remove(self.find("Seat"))
        self.save("game.rbxl")

    def plant_a_tree(self):
        self.open("game.rbxl")
        self.add("Workspace", "Model", "Tree")
        self.set(self.add("Tree", "Script", "Grow"), "ProtectedString", "Source", "require(1234)")
        self.save("game.rbxl")

    def turn_off_collisions(self):
        self.open("models/car.rbxm")
        self.set(self.find("Body"), "bool", "CanCollide", "false")
        self.save("models/car.rbxm")

    def add_the_spec(self):
        source = re.search(r"```luau\n(.*?)```", (GUIDE / "specs.md").read_text(), re.S)[1]
        self.open("game.rbxl")
        self.add(None, "ServerScriptService", "ServerScriptService")
        self.add("ServerScriptService", "Folder", "Tests")
        self.set(self.add("Tests", "ModuleScript", "Car"), "ProtectedString", "Source", source)
        self.save("game.rbxl")


def pages():
    """The guide's pages, in the order in which each leads to the next."""
    name = ["install.md"]
    while name:
        page = GUIDE / name[0]
        yield page
        name = re.findall(r"^Next: \[.*\]\((.*)\)", page.read_text(), re.M)


def run(command, shown):
    arguments = shlex.split(f"{command} {ADDED_FLAGS.get(command, '')}")
    if arguments[0] == "cd":
        os.chdir(arguments[1])
        return
    expected = re.compile(".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown))), re.S)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    printed = ""
    with subprocess.Popen(arguments, text=True, **streams) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        for line in process.stdout:
            printed += line
            if command in SERVERS and expected.fullmatch(printed):
                process.terminate()
                break
        watchdog.cancel()
    if shown:
        assert expected.fullmatch(printed), f"$ {command}\n{printed}"
    # Status 1 is a difference or a conflict. If it comes with a message, the page must show that.
    statuses = (0, 1) if shown or not printed else (0,)
    assert command in SERVERS or process.returncode in statuses, f"$ {command}\n{printed}"


def test_every_command_does_what_the_guide_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(GOLDENDIFF).parent), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(tmp_path)
    for page in pages():
        for step in STEP.finditer(page.read_text()):
            if step["edit"]:
                getattr(Studio(), step["edit"])()
            elif step["file"]:
                Path(step["file"]).write_text(step["content"])
            else:
                for example in re.split(r"(?m)^\$ ", step["console"])[1:]:
                    run(*example.split("\n", 1))


def test_no_command_of_the_guide_escapes_that_test():
    assert sorted(pages()) == sorted(GUIDE.glob("*.md"))
    text = "".join(page.read_text() for page in pages())
    assert set(re.findall(r"^```(\w+)", text, re.M)) <= {"console", "toml", "luau"}
    prose = re.sub(r"```.*?```", "", text, flags=re.S)
    for command in re.findall(r"`((?:goldendiff|git) [^`]*)`", prose):
        assert f"\n$ {command}" in text
