"""Prints `N passed, N failed` for the test cases of a run, and exits 1 if any failed.

Usage: test_totals.py STATUS FOLDER, where STATUS is the runners' exit status and FOLDER holds
Bazel's build events (*.json) and pytest's JUnit reports (*.xml).
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def count_cases(report: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for case in ElementTree.parse(report).iter("testcase"):
        tags = {child.tag for child in case}
        if tags & {"failure", "error"}:
            counts["failed"] += 1
        elif "skipped" in tags or case.get("status") == "notrun":
            counts["skipped"] += 1
        else:
            counts["passed"] += 1
    return counts


def count_programs(events: Path) -> Iterator[Counter[str]]:
    for line in events.read_text().splitlines():
        if result := json.loads(line).get("testResult"):
            counts: Counter[str] = Counter()
            for output in result.get("testActionOutput", []):
                if output["name"] == "test.xml":
                    counts = count_cases(Path(unquote(urlparse(output["uri"]).path)))
            # A program can fail after its last case, as it does on a leak.
            if result["status"] != "PASSED":
                counts["failed"] = max(counts["failed"], 1)
            yield counts


def main(status: int, folder: Path) -> int:
    counts: Counter[str] = Counter()
    for report in folder.glob("*.xml"):
        counts += count_cases(report)
    for events in folder.glob("*.json"):
        counts = sum(count_programs(events), counts)
    # A test that does not build has no result.
    failed = max(counts["failed"], int(status != 0))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {failed} failed{skipped}")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), Path(sys.argv[2])))
