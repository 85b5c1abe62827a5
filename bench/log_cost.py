"""Compares `goldendiff log` with `git log -p` through our goldens, by CPU time and peak memory.

usage: log_cost.py GOLDENDIFF FOLDER [PATH]

FOLDER holds the revisions of one file, in the order of their names. PATH is an instance to follow.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3


def measure(*command: str) -> tuple[float, float]:
    """The CPU seconds of a command with all that it starts, and the most megabytes of any one."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        while process.stdout.read(1 << 16):
            pass
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def commit_each(revisions: list[Path], name: str) -> None:
    subprocess.run(["git", "init", "--quiet"], check=True)
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for revision in revisions:
        shutil.copyfile(revision, name)
        subprocess.run(["git", "add", name], check=True)
        subprocess.run(["git", *identity, "commit", "--quiet", "-m", revision.name], check=True)


def check_answer(goldendiff: str, revisions: list[Path], name: str) -> None:
    """The log must list the first revision, and each that differs from the one before."""
    log = json.loads(subprocess.check_output([goldendiff, "log", "--format", "json", name]))
    expected = [revisions[0].name] + [
        new.name
        for old, new in itertools.pairwise(revisions)
        if subprocess.call([goldendiff, "diff", "--quiet", old, new]) != 0
    ]
    if [entry["subject"] for entry in reversed(log["commits"])] != expected:
        sys.exit("the log disagrees with the diffs")


def main(goldendiff: str, revisions: list[Path], paths: list[str]) -> None:
    name = "file" + revisions[0].suffix
    commit_each(revisions, name)
    # With no cache, as on the first run.
    Path(".git/info/attributes").write_text(f"{name} diff=golden\n")
    textconv = f"diff.golden.textconv='{goldendiff}' git textconv"
    commands = {
        "git log -p": ["git", "-c", textconv, "log", "-p", name],
        "goldendiff log": [goldendiff, "log", name],
        **{f"goldendiff log, {path}": [goldendiff, "log", name, path] for path in paths},
        **{f"goldendiff blame, {path}": [goldendiff, "blame", name, path] for path in paths},
        "goldendiff dump, of the largest revision": [
            goldendiff,
            "dump",
            str(max(revisions, key=lambda revision: revision.stat().st_size)),
        ],
    }
    print("| Command | CPU time | Peak memory |\n| --- | ---: | ---: |")
    for label, command in commands.items():
        runs = [measure(*command) for _ in range(ROUNDS)]
        seconds, megabytes = (statistics.median(column) for column in zip(*runs, strict=True))
        print(f"| {label} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)
    # Last, because a child's peak memory starts from ours.
    check_answer(goldendiff, revisions, name)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, files = os.path.abspath(sys.argv[1]), sorted(Path(sys.argv[2]).resolve().iterdir())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(program, files, sys.argv[3:])
