import pytest

import goldendiff
from conftest import item, model

LINK = '<Ref name="Value">Door</Ref>'
WHOLE = model(item("Part", "Door"), item("ObjectValue", "Link", LINK))


def test_extract_clears_a_reference_that_leaves_with_a_warning():
    extracted = goldendiff.extract(WHOLE, "Link")
    assert [(each.name, each.properties["Value"]) for each in extracted.roots] == [("Link", None)]
    assert "Link: Value is cleared" in extracted.warnings[0]


def test_restore_joins_a_reference_again():
    earlier = goldendiff.load(WHOLE)
    restored = goldendiff.restore(model(item("ObjectValue", "Link")), earlier, earlier.find("Door"))
    assert not goldendiff.diff(restored.encode(), WHOLE)


def test_an_instance_must_be_one_and_of_that_file():
    pair = model(item("Part", "P", referent="a"), item("Seat", "P", referent="b"))
    assert goldendiff.extract(pair, "P #2").roots[0].class_name == "Seat"
    for wrong in ("P", "Q", goldendiff.load(WHOLE).roots[0]):
        with pytest.raises(goldendiff.ArgumentError):
            goldendiff.extract(pair, wrong)
