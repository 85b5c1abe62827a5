"""Measures goldendiff beside its peers, and prints a table of ratios."""

import argparse
import json
import os
import sys
import tempfile
import time
from dataclasses import asdict, fields
from pathlib import Path

from bench.driver.chart import svg
from bench.driver.crosscheck import crosscheck
from bench.driver.inputs import Inputs, shared_models
from bench.driver.measurements import SECTIONS
from bench.driver.table import Row, markdown
from bench.driver.tools import RunError, build_peers


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--quick", action="store_true", help="use small inputs and few runs, to try the driver")
    add("--only", nargs="+", choices=SECTIONS, help="measure only these sections")
    add("--json", type=Path, metavar="FILE", help="also write every measurement as JSON")
    add("--chart", type=Path, metavar="FILE", help="also draw the diff times as SVG")
    add("--load", type=Path, metavar="FILE", help="start from the rows of an earlier --json")
    add("--baseline", type=Path, metavar="PROGRAM", help="an earlier build, for hard_scripts")
    add("--crosscheck", action="store_true", help="compare our files as other readers see them")
    return parser.parse_args()


def load_rows(path: Path) -> dict[str, list[Row]]:
    return {
        section: [Row(**{field.name: row[field.name] for field in fields(Row)}) for row in rows]
        for section, rows in json.loads(path.read_text())["sections"].items()
    }


def save_rows(sections: dict[str, list[Row]], path: Path) -> None:
    saved = {
        section: [{**asdict(row), "ratio": row.ratio, "met": row.met} for row in rows]
        for section, rows in sections.items()
    }
    path.write_text(json.dumps({"cores": os.cpu_count(), "sections": saved}, indent=1) + "\n")


def measure(arguments: argparse.Namespace, inputs: Inputs) -> bool:
    """Returns whether every answer was right. A missed target is only reported."""
    sections = load_rows(arguments.load) if arguments.load else {}
    all_right = True
    for name in arguments.only or ([] if arguments.load else SECTIONS):
        start = time.monotonic()
        sections[name] = []
        try:
            sections[name].extend(SECTIONS[name](inputs))
        except RunError as error:
            print(f"error: {name} stopped early: {error}", file=sys.stderr)
            all_right = False
        print(f"{name}: measured in {time.monotonic() - start:.0f} s", file=sys.stderr)
    rows = [row for section in sections.values() for row in section]
    print(markdown(rows), end="")
    if arguments.json:
        save_rows(sections, arguments.json)
    if arguments.chart:
        arguments.chart.write_text(svg(rows))
    return all_right


def main() -> int:
    arguments = parse_arguments()
    build_peers()
    if not shared_models("corpus"):
        print("GOLDENDIFF_SHARED names no corpus, so all inputs are generated.", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="goldendiff-bench-") as folder:
        inputs = Inputs(Path(folder), arguments.quick, arguments.baseline)
        return (
            0 if (crosscheck(inputs) if arguments.crosscheck else measure(arguments, inputs)) else 1
        )


if __name__ == "__main__":
    sys.exit(main())
