"""Totals an lcov trace from standard input by folder, and fails below the target.

Usage: branch_coverage.py FILE_FOR_THE_UNCOVERED_LINES
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

FOLDERS = ["codec", "golden", "diff"]
TARGET_PERCENT = 90
TEST_CODE = re.compile(r"_test\.cc$|/test_\w+\.h$|/oracle/")

Branch = tuple[str, int, str]  # A file, a line, and one outcome of a condition there.


def read_branches(trace: Iterable[str]) -> dict[Branch, bool]:
    """Whether each branch of the product's code was taken."""
    taken: dict[Branch, bool] = {}
    file = ""
    for record in trace:
        kind, _, fields = record.strip().partition(":")
        if kind == "SF":
            file = os.path.relpath(fields)
        elif kind == "BRDA" and file.split("/")[0] in FOLDERS and not TEST_CODE.search(file):
            line, block, outcome, count = fields.split(",")
            taken[file, int(line), f"{block}.{outcome}"] = count not in ("-", "0")
    return taken


def main(listing: Path) -> int:
    taken = read_branches(sys.stdin)
    missed = Counter((file, line) for (file, line, _), hit in taken.items() if not hit)
    sources = {file: Path(file).read_text().splitlines() for file, _ in missed}
    listing.write_text(
        "".join(
            f"{file}:{line}: {count} missed: {sources[file][line - 1].strip()}\n"
            for (file, line), count in sorted(missed.items())
        )
    )
    enough = True
    for folder in FOLDERS:
        hits = [hit for (file, _, _), hit in taken.items() if file.startswith(f"{folder}/")]
        percent = 100 * sum(hits) / len(hits)
        print(f"{folder + '/':8}{percent:5.1f}%  {sum(hits)} of {len(hits)} branches")
        enough &= percent >= TARGET_PERCENT
    print(f"The target is {TARGET_PERCENT}%. The missed branches are in {listing}")
    return int(not enough)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
