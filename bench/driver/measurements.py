"""What is measured, section by section. Each answer is checked before it is timed."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from bench.driver.inputs import Inputs, Model, Texts, count_operations, shared_models, variant
from bench.driver.table import Row
from bench.driver.tools import (
    GIT_DIFF,
    GOLDENDIFF,
    PEERS,
    PROGRAMS,
    RunError,
    Timing,
    Word,
    ask_peers,
    run,
    time_in_memory,
    time_process,
)
from bench.shapes import write_versions

# rbx_binary needs several gigabytes for each million instances.
MAX_INSTANCES_HELD_TWICE = 200_000
LINE_DIFF_LIMIT = 15  # Seconds.
PEER_WAS_STOPPED = "the peer was stopped, so the true ratio is higher"
LINEAR_SHAPES = (
    "namesakes",
    "reference_chain",
    "properties",
    "classes",
    "script_lines",
    "one_line",
    "attributes",
    "tags",
    "deep_chains",
    "a_property_each",
)
LOOP = 'for f in "$1"/*.rbxm; do "$0" diff "$f.golden" "$f" || exit; done'


def budget(inputs: Inputs, model: Model | None = None) -> float:
    """Seconds to spend on one figure."""
    if inputs.quick:
        return 0.03
    if model is None or model.group == "real, largest":
        return 1
    return 0.1 if model.group in ("real, history", "real, chains") else 4


@cache
def peer_load(inputs: Inputs, model: Model) -> dict[str, Any] | None:
    try:
        return ask_peers("load", budget(inputs, model), model.path)
    except RunError as error:
        print(f"left out, since the peer cannot load it: {error}", file=sys.stderr)
        return None


@cache
def decoding(inputs: Inputs, model: Model) -> dict[str, dict[str, Any]]:
    seconds = min(budget(inputs, model), 1)
    return time_in_memory(seconds, "model_benchmarks", "^(decode|floor)/", model.path)


@cache
def command(inputs: Inputs, model: Model, *words: Word, status: int = 0) -> Row:
    """Our command's figures, in a row that lacks only the work's name and the comparison."""
    one, every = (
        time_process(budget(inputs, model), GOLDENDIFF, *words, *threads, status=status)
        for threads in (["--threads", "1"], [])
    )
    if not (one.finished and every.finished):
        raise RunError(f"{words[0]} of {model.name} did not finish")
    figures = Row("", model.group, model.name, "", every.seconds, 0)
    return replace(
        figures, one_thread=one.cpu_seconds, all_cores=every.seconds, peak_bytes=every.peak_bytes
    )


def diff_with(inputs: Inputs, model: Model, kind: str) -> Row:
    path, operations = variant(model, kind, inputs.folder)
    row = command(inputs, model, "diff", model.path, path, status=1)
    is_odd = kind != "moved" and operations != 100
    return replace(row, note=f"{operations} operations in {model.name}") if is_odd else row


def decode(inputs: Inputs) -> Iterator[Row]:
    for binary, peer, target in ((True, "rbx_binary", 10), (False, "rbx_xml", 15)):
        for model in inputs.models(binary):
            stages, theirs = decoding(inputs, model), peer_load(inputs, model)
            ours = stages["decode/1"]["seconds"]
            work = "decode binary" if binary else "decode XML"
            row = Row(work, model.group, model.name, "", ours, 0, one_thread=ours)
            row = replace(row, all_cores=stages["decode/0"]["real_time"] / 1e3)
            if theirs:
                if theirs["instances"] != stages["decode/1"]["instances"]:
                    raise RunError(f"{model.name}: {peer} counts other instances than we do")
                yield replace(row, against=peer, theirs=theirs["seconds"], at_least=target)
            if floor := stages.get("floor/1"):
                name = "decompression" if binary else "pugixml"
                yield replace(row, against=name, theirs=floor["seconds"], at_most=2.5)


def against_loading(inputs: Inputs, model: Model, row: Row) -> Iterator[Row]:
    if theirs := peer_load(inputs, model):
        row = replace(row, ours=row.one_thread or 0, theirs=theirs["seconds"])
        yield replace(row, against="rbx_binary, load of one")


def against_git(inputs: Inputs, model: Model, other: Path, row: Row) -> Row:
    git = time_process(budget(inputs, model), *GIT_DIFF, model.path, other, status=1)
    return replace(row, against="git diff --no-index", theirs=git.seconds, at_least=1)


def diff(inputs: Inputs) -> Iterator[Row]:
    for model in inputs.models(binary=True):
        edits = diff_with(inputs, model, "ours")
        shuffled = diff_with(inputs, model, "shuffled")
        for work, row in (("100 edits", edits), ("100 edits, shuffled", shuffled)):
            named = replace(row, work=f"diff binary, {work}", at_least=5, each_at_least=2)
            yield from against_loading(inputs, model, named)
        moved = replace(diff_with(inputs, model, "moved"), work="diff binary, every part moved")
        yield replace(moved, against="100 edits", theirs=edits.ours, at_most=5)
    for model in inputs.models(binary=False):
        row = replace(diff_with(inputs, model, "ours"), work="diff XML, 100 edits")
        yield against_git(inputs, model, variant(model, "ours", inputs.folder)[0], row)


def history(inputs: Inputs) -> Iterator[Row]:
    for old, new in inputs.history:
        status = 1 if count_operations(old.path, new) else 0
        row = command(inputs, old, "diff", old.path, new, status=status)
        if old.is_binary:
            named = replace(row, work="diff binary, real edits", at_least=3)
            yield from against_loading(inputs, old, named)
        else:
            yield against_git(inputs, old, new, replace(row, work="diff XML, real edits"))


def chains(inputs: Inputs) -> Iterator[Row]:
    """Real commits of large places, beside two ways to do no more than decompress both files."""
    seconds = budget(inputs, inputs.chains[0][0]) if inputs.chains else 0

    @cache
    def in_memory(path: Path) -> float:
        return float(
            time_in_memory(seconds / 3, "model_benchmarks", "^floor/", path)["floor/1"]["seconds"]
        )

    for old, new in inputs.chains:
        status = 1 if count_operations(old.path, new) else 0
        ours = time_process(
            seconds, GOLDENDIFF, "diff", old.path, new, "--threads", 1, status=status
        )
        row = Row(
            "diff binary, real commits", old.group, old.name, "", ours.cpu_seconds, 0, at_most=2
        )
        row = replace(row, one_thread=ours.cpu_seconds, peak_bytes=ours.peak_bytes)
        process = time_process(seconds, PROGRAMS / "decompress", old.path, new)
        yield replace(row, against="a process that decompresses both", theirs=process.cpu_seconds)
        yield replace(
            row, against="decompression of both", theirs=in_memory(old.path) + in_memory(new)
        )


def dump(inputs: Inputs) -> Iterator[Row]:
    for model in inputs.models(binary=True):
        golden = inputs.folder / "dumped.golden"
        golden.write_bytes(run(GOLDENDIFF, "dump", model.path))
        run(GOLDENDIFF, "diff", model.path, golden)
        row = replace(command(inputs, model, "dump", model.path), work="dump")
        yield from against_loading(inputs, model, replace(row, at_least=5, each_at_least=2))


def against_line_tools(
    inputs: Inputs, texts: Texts, targets: dict[str, float | None]
) -> Iterator[Row]:
    folders = (texts.old, texts.new)
    ours = time_in_memory(budget(inputs), "myers_benchmarks", "myers", *folders)["myers"]
    imara = ask_peers("lines", budget(inputs), *folders)
    row = Row("Myers, in memory", texts.group, texts.group, "imara-diff", ours["seconds"], 0)
    note = f"{ours['cost']:,.0f} lines against {imara['cost']:,}"
    row = replace(row, theirs=imara["seconds"], one_thread=row.ours, note=note)
    yield replace(row, at_least=targets["imara"])

    def timed(*words: Word) -> Timing:
        return time_process(budget(inputs), *words, *folders, status=1, limit=LINE_DIFF_LIMIT)

    whole = timed(PROGRAMS / "line_diff")
    if not whole.finished:
        raise RunError(f"our diff of {texts.group} did not finish")
    row = replace(row, work="Myers, whole process", ours=whole.seconds, one_thread=whole.seconds)
    tools = {"git": [*GIT_DIFF, "-a", "-U0"], "GNU": ["diff", "-r", "-a", "-U0"]}
    for name, words in tools.items():
        if name in targets:
            theirs = timed(*words, "--minimal")
            yield replace(
                row,
                against=f"{name} diff --minimal",
                theirs=theirs.seconds,
                at_least=targets[name],
                peak_bytes=whole.peak_bytes,
                note="" if theirs.finished else PEER_WAS_STOPPED,
            )


def myers(inputs: Inputs) -> Iterator[Row]:
    for texts in inputs.real_texts():
        yield from against_line_tools(inputs, texts, {"imara": 1.5, "git": 3, "GNU": 3})
    for texts in inputs.hard_texts():
        yield from against_line_tools(inputs, texts, {"imara": None, "GNU": 10})


def hard_scripts(inputs: Inputs) -> Iterator[Row]:
    """The whole command, on the scripts for which a minimal diff takes longest."""
    for old, new in inputs.hard_scripts():
        words = ("diff", old.path, new, "--threads", 1)
        ours = time_process(0, GOLDENDIFF, *words, status=1)
        row = Row("minimal diff of a script", old.group, old.name, "", ours.cpu_seconds, 0)
        row = replace(row, one_thread=ours.cpu_seconds, peak_bytes=ours.peak_bytes)
        if inputs.baseline:
            theirs = time_process(0, inputs.baseline, *words, status=1)
            yield replace(row, against="the baseline", theirs=theirs.cpu_seconds, at_least=4)
        else:
            theirs = time_process(
                0, *GIT_DIFF, "--minimal", old.path, new, status=1, limit=LINE_DIFF_LIMIT
            )
            row = replace(row, against="git diff --minimal", theirs=theirs.cpu_seconds)
            yield replace(row, note="" if theirs.finished else PEER_WAS_STOPPED)


def shapes(inputs: Inputs) -> Iterator[Row]:
    """The diff of each shape on the limits page that can be linear, with all of it edited."""
    folder = inputs.folder / "shape"
    folder.mkdir()
    words = ("diff", folder / "base.rbxmx", folder / "all.rbxmx", "--threads", 1)
    for name in LINEAR_SHAPES:
        timings = []
        for count in (inputs.small_count, inputs.large_count):
            write_versions(name, count, folder, ("base", "all"))
            timings.append(time_process(budget(inputs), GOLDENDIFF, *words, status=1))
        small, large = (timing.cpu_seconds for timing in timings)
        row = Row("ten times the size", "extreme shapes", name, "time of a tenth", large, small)
        yield replace(row, at_most=13, one_thread=large, peak_bytes=timings[1].peak_bytes)


def scaling(inputs: Inputs) -> Iterator[Row]:
    small, large = (
        diff_with(inputs, inputs.generated(count), "ours")
        for count in (inputs.small_count, inputs.large_count)
    )
    row = replace(large, work="ten times the instances")
    yield replace(row, against="time of a tenth", theirs=small.ours, at_most=12)
    row = replace(row, ours=large.peak_bytes or 0, theirs=small.peak_bytes or 0, unit="bytes")
    yield replace(row, against="peak of a tenth", at_most=11)
    row = replace(large, work="all cores", against="one thread")
    yield replace(row, theirs=large.one_thread or 0, at_least=1.6)


def memory(inputs: Inputs) -> Iterator[Row]:
    for model in inputs.models(binary=True):
        other = variant(model, "ours", inputs.folder)[0]
        row = diff_with(inputs, model, "ours")
        row = replace(row, work="peak of a binary diff", ours=row.peak_bytes or 0, unit="bytes")
        floor = time_in_memory(0.001, "model_benchmarks", "^floor/", other)["floor/1"]
        size = (
            decoding(inputs, model)["floor/1"]["decompressed_bytes"] + floor["decompressed_bytes"]
        )
        yield replace(row, against="both decompressed", theirs=size, at_most=1.5)
        loaded = peer_load(inputs, model)
        if loaded and loaded["instances"] <= MAX_INSTANCES_HELD_TWICE:
            theirs = time_process(0, PEERS, "hold", model.path, other).peak_bytes
            yield replace(row, against="rbx_binary, holding both", theirs=theirs, at_least=4)


def startup(inputs: Inputs) -> Iterator[Row]:
    old, new = (inputs.generated(count, "rbxmx") for count in (2, 3))
    row = command(inputs, old, "diff", old.path, new.path, status=1)
    yield against_git(inputs, old, new.path, replace(row, work="start-up", group="two tiny files"))


def check(inputs: Inputs) -> Iterator[Row]:
    count = 200 if inputs.quick else 5_000
    suite = inputs.folder / "suite"
    suite.mkdir()
    for number in range(count):
        model = inputs.generated(10 + number % 20, "rbxm", seed=number % 100)
        shutil.copy(model.path, suite / f"{number}.rbxm")
    run(GOLDENDIFF, "update", suite)
    if len(list(suite.glob("*.golden"))) != count:
        raise RunError("update did not write a golden for each file")
    row = command(inputs, Model(f"{count:,} small files", "suite", suite), "check", suite)
    row = replace(row, work="check", note=f"{count / row.ours:,.0f} files a second")
    yield replace(row, against="2,000 files a second", theirs=count / 2_000, at_least=1)
    loop = time_process(0, "sh", "-c", LOOP, GOLDENDIFF, suite)
    yield replace(row, against="a shell loop of diff", theirs=loop.seconds, at_least=10, note="")


def merge(inputs: Inputs) -> Iterator[Row]:
    for model in inputs.models(binary=True):
        ours = variant(model, "ours", inputs.folder)[0]
        theirs, their_count = variant(model, "theirs", inputs.folder)
        merged = inputs.folder / "merged.rbxl"
        words = ("merge", model.path, ours, theirs, "-o", merged)
        run(GOLDENDIFF, *words)
        if count_operations(ours, merged) != their_count:
            raise RunError(f"{model.name}: the merge does not add exactly their edits to ours")
        row = replace(command(inputs, model, *words), work="merge, 100 edits a side")
        yield replace(row, against="diff", theirs=diff_with(inputs, model, "ours").ours, at_most=4)


def terrain(inputs: Inputs) -> Iterator[Row]:
    """What one brush stroke adds to a diff of the place with the most terrain."""
    for path in shared_models("corpus/files/easy-games+chickynoid"):
        if path.name != "chickynoid.rbxl":
            continue
        model = Model("real, largest terrain", path.name, path)
        edited, sculpted = variant(model, "ours", inputs.folder)[0], inputs.folder / "sculpted.rbxl"
        planted = int(run(PROGRAMS / "make_inputs", "sculpt", edited, sculpted))
        report = json.loads(run(GOLDENDIFF, "diff", "--format=json", path, sculpted, statuses=(1,)))
        blob = next(c["blob"] for c in report["changes"] if c.get("property") == "SmoothGrid")
        if sum(t["count"] for region in blob["regions"] for t in region["voxels"]) != planted:
            raise RunError(f"the diff does not have the {planted} voxels that were changed")
        before, after = (
            time_process(budget(inputs, model), GOLDENDIFF, "diff", path, other, status=1)
            for other in (edited, sculpted)
        )
        added = after.cpu_seconds - before.cpu_seconds
        row = Row("a brush stroke, added to a diff", model.group, model.name, "CPU", added, 0.02)
        yield replace(row, at_most=1, note=f"{added * 1e3:.1f} ms of CPU")
        added = after.peak_bytes - before.peak_bytes
        row = replace(row, against="memory", ours=added, theirs=20e6, unit="bytes")
        yield replace(row, at_most=1, note=f"{added / 1e6:.1f} MB")


SECTIONS: dict[str, Callable[[Inputs], Iterator[Row]]] = {
    section.__name__: section
    for section in (
        decode,
        diff,
        history,
        chains,
        dump,
        myers,
        hard_scripts,
        shapes,
        scaling,
        memory,
        startup,
        check,
        merge,
        terrain,
    )
}
