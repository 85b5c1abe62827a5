"""The programs that the driver runs, and the ways in which it times them."""

import json
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "bazel-bin" / "bench"
GOLDENDIFF = ROOT / "bazel-bin" / "apps" / "cli" / "goldendiff"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "goldendiff" / "peers"
PEERS = CACHE / "release" / "peers"
GIT_DIFF = ["git", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-renames"]

Word = str | Path | int | float


class RunError(Exception):
    """A program failed, or gave a wrong answer."""

    def __init__(self, what: str, cause: str = "") -> None:
        super().__init__(f"{what}: {cause}" if cause else what)
        self.cause = cause


def run(*command: Word, statuses: tuple[int, ...] = (0,)) -> bytes:
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, check=False)
    if result.returncode not in statuses:
        message = result.stderr.decode(errors="replace").strip()
        raise RunError(f"{' '.join(words)} ended with status {result.returncode}", message)
    return result.stdout


def build_peers() -> None:
    manifest = ROOT / "bench" / "peers" / "Cargo.toml"
    options = ["--release", "--locked", f"--manifest-path={manifest}", f"--target-dir={CACHE}"]
    subprocess.run(["cargo", "build", *options], check=True)


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    finished: bool  # If not, `seconds` is the limit at which it was stopped.


def time_process(budget: float, *command: Word, status: int = 0, limit: int = 120) -> Timing:
    """The median of as many runs as fit in `budget` seconds, and of at least one."""
    result = json.loads(run(PROGRAMS / "stopwatch", budget, limit, *command))
    if result["status"] not in (status, -signal.SIGALRM):
        raise RunError(f"{' '.join(map(str, command))} ended with status {result['status']}")
    finished = result["status"] == status
    return Timing(result["seconds"], result["cpu_seconds"], result["peak_bytes"], finished)


def time_in_memory(
    budget: float, program: str, names: str, *arguments: Word
) -> dict[str, dict[str, Any]]:
    """Google Benchmark's median of three for each stage that gave no error, with its CPU time as
    `seconds`."""
    output = run(
        PROGRAMS / program,
        f"--benchmark_filter={names}",
        f"--benchmark_min_time={budget / 3}",
        "--benchmark_repetitions=3",
        "--benchmark_format=json",
        *arguments,
    )
    return {
        stage["run_name"].removesuffix("/real_time"): {"seconds": stage["cpu_time"] / 1e3, **stage}
        for stage in json.loads(output)["benchmarks"]
        if stage.get("aggregate_name") == "median"
    }


def ask_peers(*arguments: Word) -> dict[str, Any]:
    return dict(json.loads(run(PEERS, *arguments)))
