"""Runs the commands on extreme shapes at two sizes, to show what grows faster than the input.

    python3 bench/shapes.py bazel-bin/apps/cli/goldendiff [--sizes 100000 1000000] [SHAPE...]

For each shape and command it prints the CPU time and peak memory at each size. It exits with 1 if a
command crashes, runs out of time or gives a wrong exit status.
"""

import argparse
import base64
import multiprocessing
import os
import random
import re
import resource
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

# Gives the Nth element's edit: 0 for none.
Edit = Callable[[int], int]
Shape = Callable[[int, Edit], Iterable[str]]
SHAPES: dict[str, Shape] = {}
DEEPEST = 2000


def shape(function: Shape) -> Shape:
    SHAPES[function.__name__] = function
    return function


def opening(class_name: str, name: str, properties: str = "", referent: int | str = "") -> str:
    return (
        f'<Item class="{class_name}" referent="r{referent}"><Properties>'
        f'<string name="Name">{name}</string>{properties}</Properties>'
    )


def leaf(class_name: str, name: str, properties: str = "", referent: int | str = "") -> str:
    return opening(class_name, name, properties, referent) + "</Item>\n"


def number(name: str, value: int) -> str:
    return f'<int64 name="{name}">{value}</int64>'


def blob(name: str, content: bytes) -> str:
    return f'<BinaryString name="{name}">{base64.b64encode(content).decode()}</BinaryString>'


def script(source: str) -> str:
    return leaf("Script", "Script", f'<ProtectedString name="Source">{source}</ProtectedString>')


def shuffled(count: int, edit: Edit) -> list[int]:
    """An edited version has another order than the base."""
    return random.Random(edit(count // 4)).sample(range(count), count)


@shape
def namesakes(count: int, edit: Edit) -> Iterator[str]:
    for i in shuffled(count, edit):
        position = f"<X>{i % 1000 * 4}</X><Y>{edit(i) * (1 + i % 7) / 8}</Y><Z>{i // 1000 * 4}</Z>"
        yield leaf("Part", "Part", f'<CoordinateFrame name="CFrame">{position}</CoordinateFrame>')


@shape
def identical_siblings(count: int, edit: Edit) -> Iterator[str]:
    for i in range(count):
        yield leaf("IntValue", "Value", number("Value", edit(i)))


@shape
def renames(count: int, edit: Edit) -> Iterator[str]:
    for i in shuffled(count, edit):
        yield leaf("IntValue", f"N{i}_{edit(i)}", number("Value", i // 4))


@shape
def moves(count: int, edit: Edit) -> Iterator[str]:
    for folder in range(3):
        yield opening("Folder", f"F{folder}") + leaf("Folder", f"Stays{folder}")
        yield from (
            leaf("IntValue", "V", number("Value", i // 4))
            for i in range(count)
            if edit(i) == folder
        )
        yield "</Item>"


@shape
def properties(count: int, edit: Edit) -> Iterator[str]:
    yield leaf("Thing", "A", "".join(number(f"P{i}", 1 + edit(i)) for i in range(count)))


@shape
def added_properties(count: int, edit: Edit) -> Iterator[str]:
    """Each edit adds a property, between those of the others."""
    names = (f"P{i}_{edit(i)}" for i in range(count))
    yield leaf("Thing", "A", "".join(number(name, 1) for name in names))


@shape
def a_property_each(count: int, edit: Edit) -> Iterator[str]:
    for i in range(count):
        yield leaf("Thing", "A", number(f"P{i}", 1 + edit(i)))


@shape
def classes(count: int, edit: Edit) -> Iterator[str]:
    for i in range(count):
        yield leaf(f"Class{i}", "A", number("Value", 1 + edit(i)))


@shape
def attributes(count: int, edit: Edit) -> Iterator[str]:
    entries = (struct.pack("<I9sBd", 9, b"A%08d" % i, 6, edit(i)) for i in range(count))
    yield leaf(
        "Folder", "A", blob("AttributesSerialize", struct.pack("<I", count) + b"".join(entries))
    )


@shape
def tags(count: int, edit: Edit) -> Iterator[str]:
    names = (b"tag %d %d" % (i, edit(i)) for i in range(count))
    yield leaf("Folder", "A", blob("Tags", b"\0".join(names)))


@shape
def script_lines(count: int, edit: Edit) -> Iterator[str]:
    """Every other line is `end`, and is never edited."""
    yield script("".join(f"do f({i}, {edit(i)})\nend\n" for i in range(count // 2)))


@shape
def repetitive_script(count: int, edit: Edit) -> Iterator[str]:
    """Four kinds of line. Editing all gives an unrelated text, the worst for a minimal diff."""
    kinds = random.Random(1).choices(range(4), k=3 * count)
    lines = (
        (kinds[i] + (edit(i) and 1 + kinds[i + edit(i) * count] % 3)) % 4 for i in range(count)
    )
    yield script("".join(f"f({kind})\n" for kind in lines))


@shape
def one_line(count: int, edit: Edit) -> Iterator[str]:
    """100 bytes for each element."""
    yield script("".join(f"f({i:9}, {edit(i)}) {'g() ' * 21}" for i in range(count)))


@shape
def reference_chain(count: int, edit: Edit) -> Iterator[str]:
    """Look-alikes that each point to the next. An edit points further."""
    for i in shuffled(count, edit):
        target = f"r{i + 1 + edit(i)}" if i + 1 + edit(i) < count else "null"
        yield leaf("ObjectValue", "Link", f'<Ref name="Value">{target}</Ref>', i)


@shape
def reference_hub(count: int, edit: Edit) -> Iterator[str]:
    """One instance that points to all the others. An edit removes a target."""
    kept = [i for i in range(count) if edit(i) != 1]
    links = "".join(f'<Ref name="To{i}">r{i}</Ref>' for i in kept)
    yield leaf("Thing", "Hub", links)
    for i in kept:
        yield leaf("IntValue", f"N{i}", number("Value", edit(i)), i)


@shape
def deep_chains(count: int, edit: Edit) -> Iterator[str]:
    for first in range(0, count, DEEPEST):
        for i in range(first, first + DEEPEST):
            yield opening("IntValue", "V", number("Value", i * 4 + edit(i)))
        yield "</Item>" * DEEPEST


@shape
def deep_renames(count: int, edit: Edit) -> Iterator[str]:
    """In each chain, an instance points to its parent. An edit changes its name and its value."""
    for first in range(0, count, DEEPEST):
        for i in range(first, first + DEEPEST):
            link = f'<Ref name="To">r{max(i - 1, first)}</Ref>'
            yield opening("Part", "ABC"[edit(i)], number("Value", i * 4 + edit(i)) + link, i)
        yield "</Item>" * DEEPEST


@shape
def deep_crowd(count: int, edit: Edit) -> Iterator[str]:
    """Siblings at the bottom of one chain, which point out of it."""
    yield leaf("Folder", "Target", referent="target")
    yield opening("Folder", "F") * (DEEPEST - 1)
    for i in range(count):
        yield leaf("Thing", f"N{i}", number("Value", edit(i)) + '<Ref name="To">rtarget</Ref>')
    yield "</Item>" * (DEEPEST - 1)


@shape
def unknown_elements(count: int, edit: Edit) -> Iterator[str]:
    for i in range(count):
        yield f"<E{i}>{edit(i)}</E{i}>\n"


EDITS: dict[str, Callable[[int, int], int]] = {
    "base": lambda _i, _count: 0,
    "one": lambda i, count: int(i == count // 4),
    "all": lambda _i, _count: 1,
    "rival": lambda _i, _count: 2,
}


def write_versions(name: str, count: int, folder: Path, versions: Iterable[str] = EDITS) -> None:
    def write(version: str) -> None:
        with open(folder / f"{version}.rbxmx", "w") as file:
            file.write('<roblox version="4">\n')
            file.writelines(SHAPES[name](count, lambda i: EDITS[version](i, count)))
            file.write("</roblox>\n")

    for version in versions:
        write(version)


# Each with the exit statuses that are right. The later ones read what the earlier ones write.
COMMANDS = {
    "convert base.rbxmx base.rbxm": (0,),
    "convert all.rbxmx all.rbxm": (0,),
    "convert base.rbxm back.rbxmx": (0,),
    "dump base.rbxmx -o base.golden": (0,),
    "dump base.rbxmx -f json": (0,),
    "diff base.rbxmx base.rbxm": (0,),
    "diff base.golden base.rbxmx": (0,),
    "diff base.rbxmx one.rbxmx": (1,),
    "diff base.rbxmx one.rbxmx --ordered": (1,),
    "diff base.rbxm all.rbxm": (1,),
    "diff base.rbxmx all.rbxmx": (1,),
    "diff base.rbxmx all.rbxmx -f json": (1,),
    "diff base.rbxmx all.rbxmx -f markdown": (1,),
    "diff base.rbxmx all.rbxmx -f html": (1,),
    "merge base.rbxmx one.rbxmx all.rbxmx -o merged.rbxmx": (0, 1),
    "merge base.rbxmx all.rbxmx rival.rbxmx -o merged.rbxmx": (0, 1),
    "merge base.rbxmx all.rbxmx rival.rbxmx -o merged.rbxmx --theirs": (0,),
}


@dataclass
class Cost:
    seconds: float
    megabytes: int
    remark: str = ""
    failed: bool = False

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:5} MB {self.remark:8}"


def measure(program: Path, command: str, folder: Path, limit_seconds: int) -> Cost:
    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (limit_seconds, limit_seconds))
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [program, *command.split()],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=set_limits,
        )
        _, wait_status, usage = os.wait4(process.pid, 0)
        status = process.returncode = os.waitstatus_to_exitcode(wait_status)
        errors.seek(0)
        message = errors.read().decode(errors="replace")
    cost = Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1000)
    if status == 2 and ("past the limit" in message or "cannot hold" in message):
        cost.remark = "refused"
    elif status == 2 and "No such file" in message:
        cost.remark = "no input"
    elif status not in COMMANDS[command]:
        cost.remark, cost.failed = f"EXIT {status}", True
    return cost


def measure_shape(name: str, count: int, arguments: argparse.Namespace) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        # The kernel counts a parent's memory towards a child's peak, so this one must stay small.
        writer = multiprocessing.Process(target=write_versions, args=(name, count, Path(folder)))
        writer.start()
        writer.join()
        return {
            command: measure(arguments.program.resolve(), command, Path(folder), arguments.timeout)
            for command in COMMANDS
            if re.search(arguments.filter, command)
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--sizes", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--filter", default="", help="a regular expression that selects commands")
    parser.add_argument("--timeout", type=int, default=120, help="CPU seconds for one command")
    arguments = parser.parse_intermixed_args()
    failed = False
    for name in arguments.shapes or SHAPES:
        by_size = [measure_shape(name, count, arguments) for count in arguments.sizes]
        print(name, *arguments.sizes)
        for command in by_size[0]:
            print(" ", *(costs[command] for costs in by_size), command, flush=True)
        failed |= any(cost.failed for costs in by_size for cost in costs.values())
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
