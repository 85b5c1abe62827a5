"""Prints the table of docs/real-commits.md: how long each kind of diff is for real commits.

usage: history_table.py GOLDENDIFF FOLDER

FOLDER has one folder for each pair, which holds `old.EXT` and `new.EXT`.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

GIT_DIFF = ["git", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--text", "-U3"]


class Lengths(NamedTuple):
    report: int
    goldens: int
    xml: int


def output_of(*command: str | Path) -> bytes:
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode not in (0, 1):  # 1 means "different".
        sys.exit(f"{' '.join(map(str, command))} ended with status {result.returncode}")
    return result.stdout


def is_binary(model: Path) -> bool:
    return model.read_bytes().startswith(b"<roblox!")


def measure(goldendiff: str, pair: Path, scratch: Path) -> Lengths:
    models = [next(pair.glob(f"{side}.*")) for side in ("old", "new")]
    goldens = [scratch / f"{model.stem}.golden" for model in models]
    for model, golden in zip(models, goldens, strict=True):
        golden.write_bytes(output_of(goldendiff, "dump", "--no-config", model))
    xml = models
    # Both sides go through one writer, or every line would differ in its spelling.
    if any(map(is_binary, models)):
        xml = [scratch / f"{model.stem}.rbxlx" for model in models]
        for model, copy in zip(models, xml, strict=True):
            output_of(goldendiff, "convert", model, copy)
    return Lengths(
        output_of(goldendiff, "diff", "--no-config", *models).count(b"\n"),
        output_of(*GIT_DIFF, *goldens).count(b"\n"),
        output_of(*GIT_DIFF, *xml).count(b"\n"),
    )


def print_row(title: str, counts: list[int]) -> None:
    print(f"| {title} | {' | '.join(f'{count:,}' for count in counts)} |", flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print("| Pair | Our report | `git diff` of goldens | `git diff` of XML |")
    print("| --- | ---: | ---: | ---: |")
    rows = []
    for pair in sorted(path for path in Path(sys.argv[2]).iterdir() if path.is_dir()):
        with tempfile.TemporaryDirectory() as scratch:
            rows.append(measure(sys.argv[1], pair, Path(scratch)))
        converted = any(map(is_binary, pair.glob("*.rbx*")))
        print_row(f"`{pair.name.replace('+', '/')}`{' †' if converted else ''}", list(rows[-1]))
    columns = list(zip(*rows, strict=True))
    print_row("**Median**", [statistics.median_high(column) for column in columns])
    print_row("**Total**", [sum(column) for column in columns])


if __name__ == "__main__":
    main()
