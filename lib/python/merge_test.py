import json

import pytest

import goldendiff
from conftest import item, model


def counters(a, b):
    values = {"A": a, "B": b}.items()
    return model(
        *(item("IntValue", name, f'<int64 name="Value">{value}</int64>') for name, value in values)
    )


def test_edits_to_different_instances_merge():
    merged = goldendiff.merge(counters(1, 1), counters(2, 1), counters(1, 3))
    assert (merged.conflict_count, merged.warnings, merged.report()) == (0, [], "")
    assert not goldendiff.diff(merged.document.encode(), counters(2, 3))


def test_a_conflict_keeps_ours_and_is_reported():
    merged = goldendiff.merge(counters(1, 1), counters(2, 1), counters(3, 4))
    assert merged.conflict_count == len(json.loads(merged.report("json"))["conflicts"]) == 1
    assert [merged.document.find(name).properties["Value"] for name in "AB"] == [2, 4]


def test_a_keyword_resolves_conflicts():
    merged = goldendiff.merge(
        counters(1, 1), counters(2, 2), counters(3, 3), theirs="*", ours=["B"]
    )
    assert merged.conflict_count == 0
    assert not goldendiff.diff(merged.document, counters(3, 2))


def test_conflicts_are_decided_one_by_one():
    merged = goldendiff.merge(counters(1, 1), counters(2, 2), counters(3, 4))
    first, second = merged.conflicts
    assert (second.path, second.property, second.ours, second.theirs) == ("B", "Value", "2", "4")
    with pytest.raises(goldendiff.ArgumentError, match="ours, theirs"):
        merged.decide(first, "both")
    merged.decide(second, "theirs")
    assert [each.key for each in merged.conflicts] == [first.key]
    assert merged.document.has_conflicts
    merged.decide(first, "ours")
    assert not goldendiff.diff(merged.document, counters(2, 4))


def test_a_script_takes_an_edited_source():
    lines = ("base()", "ours()", "theirs()")
    merged = goldendiff.merge(
        *(model(item("Script", "S", f'<string name="Source">{line}\n</string>')) for line in lines)
    )
    (conflict,) = merged.conflicts
    assert "theirs()\n>>>>>>>" in conflict.marked_source
    merged.decide(conflict, "source", "mine()\n")
    assert merged.document.find("S").properties["Source"] == "mine()\n"
