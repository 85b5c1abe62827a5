import json
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import goldendiff
from conftest import command, item, model

OLD, NEW = "examples/old.rbxlx", "examples/new.rbxlx"


def described(changes):
    return [
        (each.op, each.old_path, each.path, each.property, each.old, each.new) for each in changes
    ]


@pytest.mark.parametrize(
    "source",
    [
        Path,
        lambda path: Path(path).read_bytes(),
        goldendiff.load,
        lambda path: goldendiff.load(path).dump().encode(),
    ],
    ids=["path", "bytes", "document", "golden"],
)
def test_every_kind_of_source_gives_the_same_changes(source):
    assert sorted(described(goldendiff.diff(source(OLD), NEW))) == [
        ("add", None, "Workspace.Car.Seat", None, None, None),
        ("set", "Workspace.Car.Body", "Workspace.Car.Body", "Anchored", False, True),
    ]
    assert not goldendiff.diff(OLD, source(OLD))


def test_a_diff_is_a_sequence():
    changes = goldendiff.diff(OLD, NEW)
    assert len(changes) == 2
    assert [changes[0], changes[-1]] == changes[:] == list(changes)
    with pytest.raises(IndexError):
        changes[2]


def test_a_removal_has_its_old_path_and_size():
    (change,) = goldendiff.diff(model(item("Model", "A", children=item("Part", "B"))), b"")
    assert (change.op, change.path, change.class_name) == ("remove", "A", "Model")
    assert (change.descendants, change.new_instance) == (1, None)


def test_moves_and_renames_have_both_paths():
    def place(parent, name):
        value = item("IntValue", name, '<int64 name="Value">7</int64>')
        return model(*(item("Folder", each, children=value * (each == parent)) for each in "AB"))

    old = place("A", "X")
    assert described(goldendiff.diff(old, place("B", "X")))[0][:3] == ("move", "A.X", "B.X")
    assert described(goldendiff.diff(old, place("A", "Y")))[0][:3] == ("rename", "A.X", "A.Y")


def test_changed_tags_are_lists():
    tagged = item("Part", "A", '<BinaryString name="Tags">YgBh</BinaryString>')
    (change,) = goldendiff.diff(model(item("Part", "A")), model(tagged))
    assert (change.property, change.old, change.new) == ("Tags", [], ["a", "b"])


def test_options_reach_the_library(tmp_path):
    ignoring = goldendiff.diff(OLD, NEW, ignore="Anchored")
    assert ([each.op for each in ignoring], ignoring.hidden) == (["add"], 1)
    assert goldendiff.diff(OLD, NEW, only="Truck").warnings
    parts = [item("Part", name) for name in "AB"]
    assert not goldendiff.diff(model(*parts), model(*parts[::-1]), ordered=False)
    assert goldendiff.diff(model(*parts), model(*parts[::-1]), ordered=True)[0].op == "reorder"
    config = tmp_path / "settings.toml"
    config.write_text("ordered = true\n")
    assert goldendiff.diff(model(*parts), model(*parts[::-1]), config=config)
    assert not goldendiff.diff(model(*parts), model(*parts[::-1]), ordered=False, config=config)


@pytest.mark.parametrize("format", ["text", "json", "stat", "markdown", "html"])
def test_reports_are_the_commands(format):
    assert goldendiff.diff(OLD, NEW).report(format) == command("diff", "--format", format, OLD, NEW)


def test_real_changes_agree_with_the_json_report(shared):
    for folder in sorted(shared.glob("corpus/history/*/")):
        changes = goldendiff.diff(*(next(folder.glob(f"{side}.*")) for side in ("old", "new")))
        entries = json.loads(changes.report("json"))["changes"]
        assert [(each.op, each.class_name, each.property) for each in changes] == [
            (entry["op"], entry["class"], entry.get("property")) for entry in entries
        ]
        assert all(repr(each) for each in changes[:200])


def test_threads_share_documents():
    old, new = goldendiff.load(OLD), goldendiff.load(NEW)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: described(goldendiff.diff(old, new)), range(200)))
    assert results == [described(goldendiff.diff(OLD, NEW))] * 200


def test_edits_turn_the_old_sequence_into_the_new():
    generator = random.Random(1)
    for size in (0, 1, 30, 1000):
        old, new = ([generator.choice("abc") for _ in range(size)] for _ in range(2))
        edited = list(old)
        for edit in reversed(goldendiff.diff_sequences(old, new)):
            edited[edit.old_begin : edit.old_end] = new[edit.new_begin : edit.new_end]
        assert edited == new


def test_a_call_releases_the_gil(tmp_path):
    # The call cannot end until this thread feeds it.
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor(1) as pool:
        changes = pool.submit(goldendiff.diff, pipe, NEW)
        pipe.write_bytes(Path(OLD).read_bytes())
        assert len(changes.result()) == 2


def workers():
    return [thread for thread in threading.enumerate() if thread.name == "goldendiff"]


def test_a_call_that_proves_long_starts_over_and_gives_the_same(monkeypatch):
    expected = described(goldendiff.diff(OLD, NEW)), goldendiff.load(NEW).dump()
    monkeypatch.setattr(goldendiff._interrupt, "_IN_PLACE_NANOSECONDS", -1)
    assert (described(goldendiff.diff(OLD, NEW)), goldendiff.load(NEW).dump()) == expected


@pytest.mark.parametrize("long_call_size", [0, 2**40], ids=["on a thread", "in place"])
def test_ctrl_c_stops_a_long_call(monkeypatch, long_call_size):
    monkeypatch.setattr(goldendiff._interrupt, "LONG_CALL_SIZE", long_call_size)
    # Unrelated scripts of a million lines take far too long to compare exactly.
    generator = random.Random(2)

    def script():
        lines = generator.randbytes(1_000_000).hex("\n")
        source = f'<ProtectedString name="Source">{lines}</ProtectedString>'
        return goldendiff.load(model(item("Script", "A", source)))

    old, new = script(), script()
    timer = threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    # A job in the background inherits a SIGINT that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        goldendiff.diff(old, new).report("json")
    for thread in workers():
        thread.join(30)
    assert not workers()


def test_causes_hold_every_change_and_match_the_json():
    result = goldendiff.diff("testdata/sample/old.rbxmx", "testdata/sample/new.rbxmx")
    causes = result.causes
    listed = [change for cause in causes for change in cause.changes]
    assert len(listed) == len(result)
    assert set(listed) == set(result)
    [drag] = [cause for cause in causes if cause.kind == "dragged"]
    assert (drag.facts["offset"], drag.facts["parts"]) == ([0, 0, 1.5], 3)
    assert drag.text in result.report(hunks=False)
    assert [(each.kind, each.text, each.facts) for each in causes] == [
        (each["kind"], each["text"], each["facts"])
        for each in json.loads(result.report("json"))["causes"]
    ]
