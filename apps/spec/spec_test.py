"""Runs the kit's own specs, `goldendiff spec`, and the examples in the docs."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from apps.server.serving import car, goldendiff, item, model, module

FROZEN = Path("testdata/frozen/specs")


def place_with(path, specs, anchored=True, extra=""):
    tests = item("Folder", "Tests", *(module(name, source) for name, source in specs.items()))
    services = (
        item("Workspace", "Workspace", car(anchored)),
        item("ServerScriptService", "ServerScriptService", tests, extra),
    )
    path.write_text(model(*services))
    return path


def verdict_of(*arguments, status):
    return json.loads(goldendiff("spec", *arguments, "--format", "json", status=status).stdout)


def test_the_kits_own_specs_pass():
    command = ["lune", "run", "apps/spec/tests/run.luau"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(re.match(r"ok: (\d+) passed, 0 failed, 0 skipped", result.stdout)[1]) > 100


def test_a_sample_place_gives_the_exact_verdict(tmp_path):
    golden = "it('car', function() expect(workspace.Car).toMatchGolden('car') end)"
    goldendiff("spec", place_with(tmp_path / "game.rbxlx", {"Golden": golden}), "--update")
    specs = {
        "Failing": "describe('math', function() it('adds', function() expect(1).toBe(2) end) end)",
        "Golden": golden,
        "Hanging": """
            afterEach(function() print("clean") end)
            it("waits", function() workspace:WaitForChild("Never") end, 0.1)
            it("spins", function() while true do end end, 0.1)
        """,
        "Passing": "it('é', function() warn('careful') end) it.skip('later', error)",
    }
    place = tmp_path / "game.rbxl"
    goldendiff("convert", place_with(tmp_path / "game.rbxlx", specs), place)

    def at(spec, path, **fields):
        return {"file": f"ServerScriptService.Tests.{spec}", "path": path, **fields}

    wrong, late = "ServerScriptService.Tests.Failing:1: expected 1 to be 2", "timed out after 0.1 s"
    assert verdict_of(place, status=1) == {
        "ok": False,
        "passed": 2,
        "failed": 3,
        "skipped": 1,
        "total": 6,
        "specCount": 4,
        "results": [
            at("Failing", "math > adds", status="failed", error=wrong),
            at("Golden", "car", status="passed"),
            at("Hanging", "waits", status="failed", error=late),
            at("Hanging", "spins", status="failed", error=late),
            at("Passing", "é", status="passed"),
            at("Passing", "later", status="skipped"),
        ],
        "failures": [
            at("Failing", "math > adds", kind="test", error=wrong),
            at("Hanging", "waits", kind="timeout", error=late),
            at("Hanging", "spins", kind="timeout", error=late),
        ],
        "log": [
            at("Failing", "math > adds", level="error", message=wrong),
            at("Hanging", "waits", level="print", message="clean"),
            at("Hanging", "waits", level="error", message=late),
            at("Hanging", "spins", level="print", message="clean"),
            at("Hanging", "spins", level="error", message=late),
            at("Passing", "é", level="warning", message="careful"),
        ],
    }
    passing = verdict_of(place, "--path", "ServerScriptService.Tests.Golden", status=0)
    assert (passing["ok"], passing["total"], passing["failures"]) == (True, 1, [])


def test_the_frozen_specs_keep_their_verdict(tmp_path):
    """Fields may be added and errors reworded. What the specs print is part of the promise."""
    frozen = json.loads((FROZEN / "verdict.json").read_text())

    def as_frozen(value, sample):
        if isinstance(sample, list):
            return [as_frozen(*pair) for pair in zip(value, sample, strict=True)]
        if not isinstance(sample, dict):
            return value
        kept = {key: as_frozen(value[key], sample[key]) for key in sample}
        worded = {"error", "message"} if sample.get("level") == "error" else {"error"}
        return kept | {key: sample[key] for key in worded & sample.keys() if value[key]}

    flags = ["--strict-warnings", "--expected-warning", "expected", "--forbid-only", "--seed", "7"]
    # Bazel's copy is made of links, and a golden may not be a link that leaves its suite.
    place = shutil.copytree(FROZEN, tmp_path / "specs") / "game.rbxlx"
    assert as_frozen(verdict_of(place, *flags, status=1), frozen) == frozen


def test_a_busy_loop_fails_no_namesake_in_another_spec(tmp_path):
    specs = {"A": "it('t', print)", "B": "it('t', function() while true do end end, 0.1)"}
    verdict = verdict_of(place_with(tmp_path / "game.rbxlx", specs), status=1)
    assert [result["status"] for result in verdict["results"]] == ["passed", "failed"]


def test_output_that_escapes_a_spec_spoils_no_verdict(tmp_path):
    source = """
        getfenv(0).print("not JSON")
        getfenv(0).warn(string.rep("x", 200000))
    """
    assert verdict_of(place_with(tmp_path / "game.rbxlx", {"A": source}), status=0)["passed"] == 1


def test_goldens_are_written_only_on_update(tmp_path):
    specs = {"A": "it('t', function() expect(workspace.Car).toMatchGolden('my cars/red') end)"}
    place, golden = tmp_path / "game.rbxlx", tmp_path / "__goldens__/my cars/red.golden"
    assert "--update" in goldendiff("spec", place_with(place, specs), status=1).stdout
    assert not golden.exists()
    goldendiff("spec", place, "--update")
    text = "#goldendiff 1 scriptable\n\nModel Car\n\nPart Car.Body\n  Anchored: true\n"
    assert golden.read_text() == text

    golden.write_text(text + "# A passing golden is left alone.\n")
    goldendiff("spec", place, "--update")
    report = goldendiff("spec", place_with(place, specs, anchored=False), status=1).stdout
    assert "Anchored: true -> false" in report
    assert "left alone" in golden.read_text()

    never = "expect(workspace.Car).never.toMatchGolden('my cars/red')"
    goldendiff("spec", place, "--update", "--eval", never)
    assert "left alone" in golden.read_text()
    twice = "expect(workspace.Car).toMatchGolden('x') expect(game).toMatchGolden('x')"
    goldendiff("spec", place, "--update", "--eval", twice, status=1)


def address(name):
    return f'<Content name="{name}"><url>rbxassetid://7</url></Content>'


def test_a_golden_holds_what_files_save_under_other_names(tmp_path):
    saved = [
        ("BallSocketConstraint", '<float name="MaxFrictionTorqueXml">7</float>'),
        ("CharacterMesh", '<int64 name="OverlayTextureId">7</int64>'),
        ("DoubleConstrainedValue", '<double name="value">0.7</double>'),
        ("Humanoid", '<float name="Health_XML">7</float>'),
        ("IntConstrainedValue", '<int64 name="value">7</int64>'),
        ("MeshPart", '<token name="FluidFidelityInternal">1</token>' + address("TextureID")),
        ("Pants", '<Content name="PantsTemplateContent"><uri>rbxassetid://7</uri></Content>'),
        ("Part", '<token name="Material">9999</token>'),
        ("Shirt", address("ShirtTemplate")),
        ("ShirtGraphic", address("Graphic")),
        ("Sky", address("SkyboxBk")),
        ("Sound", '<float name="MaxDistance">7</float>' + address("SoundId")),
        ("TrussPart", '<token name="style">1</token>'),
    ]
    place = tmp_path / "all.rbxmx"
    place.write_text(model(*(item(name, name, properties=text) for name, text in saved)))
    code = """
        expect(game).toMatchGolden("all")
        print(game.Sound.SoundId, game.Sky.SkyboxBk, game.Pants.PantsTemplate, game.Humanoid.Health)
    """
    output = goldendiff("spec", place, "--update", "--eval", code).stdout
    assert output == "rbxassetid://7 " * 3 + "7\n"
    golden = (tmp_path / "__goldens__/all.golden").read_text()
    assert golden.partition("\n")[2] == goldendiff("dump", place).stdout.partition("\n")[2]


def test_a_golden_sees_what_a_spec_assigns(tmp_path):
    code = """
        local body, label = workspace.Car.Body, Instance.new("TextLabel")
        local image = Instance.new("ImageLabel")
        label.Parent, image.Parent = body, body
        expect(body).toMatchGolden("body")
        body.Position, body.Orientation = Vector3.new(1, 2, 3), Vector3.new(0, 90, 0)
        body.BrickColor, label.Font = BrickColor.new("Really red"), Enum.Font.Arcade
        image.Image = "rbxassetid://7"
        expect(body).toMatchGolden("body")
    """
    place = place_with(tmp_path / "game.rbxlx", {})
    report = goldendiff("spec", place, "--update", "--eval", code, status=1).stderr
    for change in ("(1, 2, 3)", "90", "Color3(255, 0, 0)", "PressStart2P", "rbxassetid://7"):
        assert change in report


def test_a_reference_out_of_the_tree_is_compared_by_name(tmp_path):
    place = place_with(tmp_path / "game.rbxlx", {})
    code = "local v = Instance.new('ObjectValue') v.Parent = workspace v.Value = {} "
    code += "expect(v).toMatchGolden('v')"
    goldendiff("spec", place, "--update", "--eval", code.format("workspace.Car"))
    goldendiff("spec", place, "--eval", code.format("workspace.Car"))
    goldendiff("spec", place, "--eval", code.format("workspace.Car.Body"), status=1)


@pytest.mark.parametrize(
    ("source", "flags", "kinds"),
    [
        ("it.skip('a', print)", [], ["empty"]),
        ("it.skip('a', print)", ["--pass-with-no-tests"], []),
        ("it.only('a', print)", ["--forbid-only"], ["only"]),
        ("it('a', print) it('b', error)", ["--filter", "> a"], []),
        ("it('a', error) it('b', error)", ["--halt-on-failure"], ["test"]),
        ("warn('a') warn('b')", ["--strict-warnings", "--expected-warning", "a"], ["warning"]),
        ("while true do end", ["--timeout", "0.1"], ["timeout"]),
    ],
)
def test_flags_reach_the_kit(tmp_path, source, flags, kinds):
    place = place_with(tmp_path / "game.rbxlx", {"A": source})
    verdict = verdict_of(place, *flags, status=1 if kinds else 0)
    assert [failure["kind"] for failure in verdict["failures"]] == kinds


def test_eval_prints_its_output_and_runs_no_spec(tmp_path):
    place = tmp_path / "car.rbxmx"
    place.write_text("#+unit: Car\n" + model(car(), module("spec", "print('spec ran')")))

    def output(code):
        return goldendiff("spec", place, "--eval", code).stdout

    assert output("game.Car:GetChildren()") == "{Part Car.Body}\n"
    assert output("print('é\\27[0m') return 1, nil") == "é\\x1B[0m\n1 nil\n"
    empty = goldendiff("spec", place, "--eval", "describe('d', function() end)", status=1)
    assert "no test ran" in empty.stdout
    failed = goldendiff("spec", place, "--eval", "print(1) error('no')", status=1)
    assert (failed.stdout, failed.stderr) == ("1\n", "error: eval:1: no\n")


def test_what_cannot_run_is_an_error(tmp_path):
    place = place_with(tmp_path / "game.rbxlx", {"A": ""})
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = {"PATH": str(scratch), "TMPDIR": str(scratch)}
    assert "cargo install lune" in goldendiff("spec", place, env=env, status=2).stderr
    assert list(scratch.iterdir()) == []
    (scratch / "lune").write_text("#!/bin/sh\necho 'too old' >&2; exit 1")
    (scratch / "lune").chmod(0o755)
    assert re.match(
        "(?s)too old.*cargo install", goldendiff("spec", place, env=env, status=2).stderr
    )
    assert "no instance at the path" in goldendiff("spec", place, "--path", "X", status=2).stderr
    assert "--timeout" in goldendiff("spec", place, "--timeout", "soon", status=2).stderr
    place.write_text(place.read_text()[:100])
    assert "game.rbxlx" in goldendiff("spec", place, status=2).stderr


def test_the_kit_works_as_a_module(tmp_path):
    goldendiff("plugin", "kit", tmp_path / "kit.rbxmx")
    text = (tmp_path / "kit.rbxmx").read_text()
    kit = text[text.index("<Item") : text.rindex("</Item>") + len("</Item>")]
    source = """
        local kit = require(game.ServerScriptService.GoldendiffSpec)
        kit.it("t", function() kit.expect(1).toBe(1) end)
    """
    place = place_with(tmp_path / "game.rbxlx", {"A": source}, extra=kit)
    assert verdict_of(place, status=0)["total"] == 1
    code = "require(game.ServerScriptService.GoldendiffSpec).run().results[1].path"
    assert goldendiff("spec", place, "--eval", code).stdout == "t\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", Path(page).read_text(), re.S | re.M)


def run_console_examples(page, folder):
    """Each `$` line must print what follows it, where `...` stands for anything."""
    env = {**os.environ, "PATH": f"{Path(os.environ['GOLDENDIFF']).parent}:{os.environ['PATH']}"}
    examples = "".join(blocks(page, "console")).split("$ goldendiff")[1:]
    assert examples
    for example in examples:
        command, _, expected = f"goldendiff{example}".partition("\n")
        result = subprocess.run(
            ["bash", "-c", command], cwd=folder, env=env, capture_output=True, text=True, check=True
        )
        pattern = ".*".join(map(re.escape, expected.split("...")))
        assert re.fullmatch(pattern, result.stdout, re.S), result.stdout + result.stderr


def test_the_examples_of_the_manual(tmp_path):
    first, *others = blocks("docs/reference/specs.md", "luau")
    place_with(tmp_path / "game.rbxlx", {"Car": first})
    run_console_examples("docs/reference/specs.md", tmp_path)
    place = place_with(tmp_path / "more.rbxlx", {str(i): text for i, text in enumerate(others)})
    assert verdict_of(place, status=0)["passed"] == len(others)


def test_the_examples_of_the_skill(tmp_path):
    page = "docs/skills/goldendiff/SKILL.md"
    assert re.match(r"---\nname: goldendiff\ndescription: .{1,1024}\n---\n", Path(page).read_text())
    place_with(tmp_path / "old.rbxlx", {})
    place_with(tmp_path / "game.rbxlx", {}, anchored=False)
    (tmp_path / "car.spec.luau").write_text(blocks(page, "luau")[0])
    run_console_examples(page, tmp_path)
