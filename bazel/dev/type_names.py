"""Finds C++ types that share a name. Such a pair links without a word, then corrupts memory."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


def linked_types(file: Path) -> Iterator[str]:
    """The types that `file` defines outside anonymous namespaces. It must be formatted."""
    namespaces: list[str] = []
    for line in file.read_text().splitlines():
        if opening := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            namespaces.append(opening[1])
        elif line.startswith("}  // namespace") and namespaces:
            namespaces.pop()
        elif all(namespaces) and (
            definition := re.match(r"(?:class|struct|enum class|enum) (\w+) (?:final )?[{:]", line)
        ):
            yield "::".join([*namespaces, definition[1]])


def check(files: list[Path]) -> bool:
    """Prints the clashes, and returns whether there were none."""
    files_by_type: defaultdict[str, set[str]] = defaultdict(set)
    for file in files:
        for name in linked_types(file):
            files_by_type[name].add(str(file))
    clashes = {name: places for name, places in files_by_type.items() if len(places) > 1}
    for name, places in clashes.items():
        print(f"{name} is defined in {' and '.join(sorted(places))}; rename one")
    return not clashes
