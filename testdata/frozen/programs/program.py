"""Written against the first release, for pytest to run. It never changes."""

import json
from pathlib import Path

import pytest

import goldendiff
from goldendiff.pytest_plugin import Golden

FROZEN = Path(__file__).parent.parent
BASE, OURS, THEIRS = (FROZEN / f"models/{name}.rbxmx" for name in ("base", "ours", "theirs"))


def find(document: goldendiff.Document, path: str) -> goldendiff.Instance:
    instance = document.find(path=path)
    assert instance is not None
    return instance


def test_documents(tmp_path: Path) -> None:
    base = goldendiff.load(source=BASE, max_bytes="1M", max_instances=99, max_depth=9, threads=1)
    body = find(base, "Car.Body")
    assert (base.encoding, base.warnings, base.find("Car.Absent")) == ("xml", [], None)
    assert (body.name, body.class_name, body.path, body.number) == ("Body", "Part", "Car.Body", 1)
    assert (body.document, body.parent) == (base, base.roots[0])
    assert body.children == [list(base.instances())[2]]
    assert base.dump(ordered=True).startswith("#goldendiff 1 ordered\n\nModel Car\n")
    assert json.loads(base.dump(format="json"))["Struct"] == "model"
    assert goldendiff.load(base.encode(encoding="binary", compression="zstd")).encoding == "binary"
    base.save(path=tmp_path / "saved.rbxm")
    assert not goldendiff.diff(str(BASE), tmp_path / "saved.rbxm")
    assert "." in goldendiff.__version__


def test_values() -> None:
    body = find(goldendiff.load(BASE), "Car.Body")
    size, material = body.properties["Size"], body.properties["Material"]
    assert isinstance(size, goldendiff.Numbers) and isinstance(material, goldendiff.EnumItem)
    assert (size.type, size, size.z) == ("Vector3", (4, 1, 8), 8)
    assert (material.enum, material.name, material.value) == ("Material", "Metal", 1088)
    assert (body.properties["CFrame"].r22, body.properties["Color"].r) == (1, 163 / 255)
    assert body.properties["CanCollide"] is True
    assert (body.attributes, body.tags) == ({"Speed": 40}, ["red"])
    assert find(body.document, "Car").properties["PrimaryPart"] == body

    golden = b"""#goldendiff 1
TextLabel A
  FontFace: Font("F", 700, Italic)
  New: UnknownXml("a", "")"""
    values = find(goldendiff.load(golden), "A").properties
    assert values["FontFace"] == goldendiff.Font(family="F", weight=700, style=1)
    assert isinstance(values["New"], goldendiff.Opaque)
    assert values["New"].type and values["New"].text == 'UnknownXml("a", "")'


def test_diffs() -> None:
    changes: goldendiff.Diff = goldendiff.diff(old=BASE, new=OURS.read_bytes())
    by_path: dict[tuple[str, str | None], goldendiff.Change] = {
        (change.path, change.property): change for change in changes
    }
    assert (len(changes), changes.hidden, changes.warnings) == (13, 1, [])
    assert {change.op for change in changes[:]} == {"add", "remove", "move", "rename", "set"}
    anchored, tags = by_path["Car.Body", "Anchored"], by_path["Car.Body", "Tags"]
    assert (anchored.class_name, anchored.old, anchored.new) == ("Part", False, True)
    assert (tags.old, tags.new, by_path["Car.Body", "@Speed"].new) == (["red"], ["fast", "red"], 55)
    assert anchored.old_instance == changes.old_document.find("Car.Body")
    assert anchored.new_instance == changes.new_document.find("Car.Body")
    assert by_path["Car.Hood", None].old_path == "Car.Nose"
    assert by_path["Car.Horn", None].descendants == 1
    assert json.loads(changes.report(format="json"))["equal"] is False
    assert "Anchored" in changes.report(color=False, verbose=True, context=0, threads=1)
    assert changes.report("stat") and changes.report("summary")
    assert changes.report("markdown") and changes.report("html")
    assert not goldendiff.diff(BASE, OURS, only="Car.Seat", ignore=["Car.Seat"], raw=True)
    assert goldendiff.diff(BASE, OURS, tolerance=0.1, config=FROZEN / "goldendiff.toml")
    edit = goldendiff.Edit(old_begin=1, old_end=2, new_begin=1, new_end=3)
    assert goldendiff.diff_sequences(old="abc", new="axyc") == [edit]


def test_merges() -> None:
    merged: goldendiff.Merge = goldendiff.merge(BASE, OURS, THEIRS)
    assert (merged.conflict_count, merged.warnings) == (5, [])
    assert len(json.loads(merged.report(format="json"))["conflicts"]) == 5
    resolved = goldendiff.merge(BASE, OURS, THEIRS, ours="*", theirs=["Car.Body.Transparency"])
    assert resolved.report() == ""
    assert find(resolved.document, "Car.Body").properties["Transparency"] == 1


def test_errors() -> None:
    with pytest.raises(goldendiff.DamagedError) as damaged:
        goldendiff.load(b"#goldendiff 1\nPart")
    assert (damaged.value.file, damaged.value.line, damaged.value.offset) == (None, 2, None)
    with pytest.raises(goldendiff.UnsupportedError):
        goldendiff.load(b"#goldendiff 999999\n")
    with pytest.raises(goldendiff.LimitError):
        goldendiff.load(BASE, max_depth=1)
    with pytest.raises(goldendiff.ArgumentError) as wrong:
        goldendiff.diff(BASE, OURS, tolerance=-1)
    with pytest.raises(goldendiff.NotFoundError) as absent:
        goldendiff.load("absent")
    assert isinstance(wrong.value, ValueError)
    for kind in (goldendiff.Error, goldendiff.FileError, FileNotFoundError):
        assert isinstance(absent.value, kind)


@pytest.mark.parametrize("path", ["Yard", 'Car["Drive v2"]'])
def test_fixture(golden: Golden, path: str) -> None:
    golden(model=BASE, only=path)
    golden(OURS, only=path)
    golden(THEIRS, name="theirs", only=path)
