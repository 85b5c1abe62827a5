"""Uses all that the second release added, for pytest to run. It never changes."""

from pathlib import Path

import goldendiff

SECOND = Path(__file__).parent
BASE, OURS, THEIRS = (SECOND.parent / f"models/{name}.rbxmx" for name in ("base", "ours", "theirs"))


def properties(document: goldendiff.Document, path: str) -> dict[str, object]:
    instance = document.find(path)
    assert instance is not None
    return dict(instance.properties)


def test_causes() -> None:
    changes = goldendiff.diff(
        SECOND / "models/causes_old.golden", SECOND / "models/causes_new.golden"
    )
    causes: dict[str, goldendiff.Cause] = {cause.kind: cause for cause in changes.causes}
    assert causes["dragged"].facts["offset"] == [10, 0, 0]
    assert "Cart" in causes["dragged"].text
    assert {change.path for change in causes["dragged"].changes} == {"Cart.Side0", "Cart.Side1"}
    assert "task.wait" in changes.report()
    assert "task.wait" not in changes.report(hunks=False)


def test_history() -> None:
    base = goldendiff.load(BASE)
    model = goldendiff.extract(base, "Car.Body", base.roots[1], max_depth=9)
    assert [root.name for root in model.roots] == ["Body", "Garage"]
    restored = goldendiff.restore(OURS, BASE, "Car.Body", max_depth=9)
    assert properties(restored, "Car.Body")["Anchored"] is False
    assert restored.find("Car.Hood")


def test_conflicts() -> None:
    merged = goldendiff.merge(BASE, OURS, THEIRS)
    conflicts: dict[str, goldendiff.Conflict] = {each.kind: each for each in merged.conflicts}
    value, script = conflicts.pop("property"), conflicts.pop("script")
    assert merged.document.has_conflicts
    assert (value.path, value.property, value.marked_source) == ("Car.Body", "Transparency", None)
    assert (value.base, value.ours, value.theirs) == ("0", "0.5", "1")
    assert (value.key, value.group) != (script.key, script.group)
    assert {"ours", "theirs", "both", "source"} <= set(script.choices)
    assert "<<<<<<<" in (script.marked_source or "")

    merged.decide(conflict=value, choice="theirs")
    merged.decide(script, "source", source="return 1")
    for conflict in conflicts.values():
        merged.decide(conflict, "ours")
    assert (merged.conflicts, merged.document.has_conflicts) == ([], False)
    assert properties(merged.document, "Car.Body")["Transparency"] == 1
    assert properties(merged.document, 'Car["Drive v2"]')["Source"] == "return 1"


def test_merge_options() -> None:
    assert goldendiff.merge(BASE, OURS, THEIRS, either_side="Part.Transparency").conflict_count == 4
    assert goldendiff.merge(BASE, OURS, THEIRS, tolerance=0.6).conflict_count < 5
