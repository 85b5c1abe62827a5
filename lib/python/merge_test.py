import json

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
