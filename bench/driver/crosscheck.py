"""Has the rbx_binary and rbx_xml crates load what we write, and compare it with the original."""

from collections import Counter
from pathlib import Path

from bench.driver.inputs import Inputs, shared_models
from bench.driver.tools import GOLDENDIFF, RunError, ask_peers, run

DISAGREE = "copies that disagree"
COPIES = {
    "LZ4": ("copy.rbxl", "--compression=lz4"),
    "zstd": ("copy.rbxl", "--compression=zstd"),
    "XML": ("copy.rbxlx",),
}
# What rbx_xml says about values that the format allows.
KNOWN_REFUSALS = {
    "Invalid character U+00": "rbx_xml refuses &#N; for a control byte",
    "UniqueId::from_str": "rbx_xml refuses a UniqueId whose top bit is set",
}


def originals(inputs: Inputs) -> list[Path]:
    edge_cases = inputs.folder / "edge-cases"
    run(GOLDENDIFF, "generate", "--edge-cases", "-o", edge_cases)
    real = shared_models("corpus") + shared_models("vectors/rbx-test-files")
    generated = [inputs.generated(5_000).path, *sorted(edge_cases.iterdir())]
    return (real[::10] if inputs.quick else real) + generated


def crosscheck(inputs: Inputs) -> bool:
    """Prints each disagreement and the totals, and returns whether there was none."""
    totals: Counter[str] = Counter()
    for original in originals(inputs):
        label = f"{original.parent.name}/{original.name}"
        try:
            ask_peers("hold", original)
        except RunError as error:
            print(f"{label}: skipped: {error.cause}")
            totals["originals that the crates cannot load"] += 1
            continue
        for kind, (name, *options) in COPIES.items():
            copy = inputs.folder / name
            try:
                run(GOLDENDIFF, "convert", original, copy, *options)
                findings = ask_peers("compare", original, copy)
            except RunError as error:
                causes = [cause for text, cause in KNOWN_REFUSALS.items() if text in error.cause]
                print(f"{label} as {kind}: {error.cause}")
                totals[f"copies not compared: {causes[0]}" if causes else DISAGREE] += 1
                continue
            totals["values that are equal"] += findings["properties"]
            totals["gaps filled with a default"] += findings["filled"]
            for cause, count in findings["explained"].items():
                totals[f"values that differ because {cause}"] += count
            if findings["different"]:
                print(f"{label} as {kind}: differs in {', '.join(findings['different'])}")
            totals[DISAGREE if findings["different"] else "copies that agree"] += 1
    for what, count in sorted(totals.items()):
        print(f"{count:>12,} {what}")
    return not totals[DISAGREE]
