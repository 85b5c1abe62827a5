"""The files that are measured: real ones where they are present, and generated ones."""

import json
import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from bench.driver.tools import GOLDENDIFF, PROGRAMS, RunError, run
from bench.shapes import script

# The LCS table that judges a diff takes time by the square of this.
MAX_GOLDEN_LINES = 30_000


@dataclass(frozen=True)
class Model:
    group: str
    name: str
    path: Path

    @property
    def is_binary(self) -> bool:
        with self.path.open("rb") as file:
            return file.read(8) == b"<roblox!"


@dataclass(frozen=True)
class Texts:
    group: str
    old: Path  # Two folders with the same file names.
    new: Path


def shared_models(folder: str) -> list[Path]:
    shared = os.environ.get("GOLDENDIFF_SHARED")
    paths = sorted(Path(shared, folder).rglob("*.rbx[lm]*")) if shared else []
    return [path for path in paths if path.suffix in (".rbxl", ".rbxm", ".rbxlx", ".rbxmx")]


def count_operations(old: Path, new: Path) -> int:
    report = run(GOLDENDIFF, "diff", "--format", "json", old, new, statuses=(0, 1))
    return len(json.loads(report, object_hook=lambda entry: entry.get("changes")))


@cache
def variant(model: Model, kind: str, folder: Path) -> tuple[Path, int]:
    """A changed copy and the size of its diff, which is checked against the edits made."""
    path = folder / f"{kind}-{model.name}{'.rbxl' if model.is_binary else '.rbxlx'}"
    planted = int(run(PROGRAMS / "make_inputs", "variant", kind, model.path, path))
    found = count_operations(model.path, path)
    # Two edits among look-alikes now and then read as one.
    if found < planted * 0.97:
        raise RunError(f"{model.name}: {planted} edits were made, but the diff has {found}")
    return path, found


class Inputs:
    """Makes each input in `folder` when it is first asked for."""

    def __init__(self, folder: Path, quick: bool, baseline: Path | None = None) -> None:
        self.baseline = baseline  # An earlier build of the command.
        self.folder = folder
        self.quick = quick
        self.small_count, self.large_count = (2_000, 20_000) if quick else (100_000, 1_000_000)

    def generated(self, count: int, extension: str = "rbxl", seed: int = 1) -> Model:
        path = self.folder / f"generated-{count}-{seed}.{extension}"
        if not path.exists():
            run(GOLDENDIFF, "generate", "--seed", seed, "--instances", count, "-o", path)
        return Model(f"generated, {count:,}", path.name, path)

    def models(self, binary: bool) -> list[Model]:
        """The largest real files, then generated places. A million instances of XML are 2.5 GB."""
        real = [Model("real, largest", path.name, path) for path in shared_models("corpus/files")]
        real = [model for model in real if model.is_binary == binary]
        real.sort(key=lambda model: -model.path.stat().st_size)
        counts = [self.small_count, self.large_count] if binary else [self.small_count]
        generated = [self.generated(count, "rbxl" if binary else "rbxlx") for count in counts]
        return real[: 1 if self.quick else 5] + generated

    @cached_property
    def history(self) -> list[tuple[Model, Path]]:
        pairs = [
            (Model("real, history", old.parent.name, old), next(old.parent.glob("new.*")))
            for old in shared_models("corpus/history")
            if old.stem == "old"
        ]
        return pairs[::7] if self.quick else pairs

    @cached_property
    def chains(self) -> list[tuple[Model, Path]]:
        """Consecutive revisions that are both over 500 kB."""
        pairs = [
            (Model("real, chains", f"{old.parent.name}/{old.stem}", old), new)
            for old, new in pairwise(shared_models("chains"))
            if old.parent == new.parent and min(old.stat().st_size, new.stat().st_size) > 500_000
        ]
        return pairs[::20] if self.quick else pairs

    def hard_scripts(self) -> Iterator[tuple[Model, Path]]:
        chance = random.Random(1)
        unit = 2_000 if self.quick else 100_000
        lines = [f"local value{n} = {n}\n" if n % 3 else "end\n" for n in range(3 * unit)]
        tables = [[f"  {chance.randrange(256)},\n" for _ in range(2 * unit)] for _ in range(2)]
        for name, sides in (
            (f"{3 * unit:,} lines, shuffled", [lines, chance.sample(lines, len(lines))]),
            (f"{2 * unit:,} lines of 256 kinds", tables),
        ):
            old, new = (self.folder / f"{name} {side}.rbxmx" for side in ("old", "new"))
            for path, side in zip((old, new), sides, strict=True):
                path.write_text(f'<roblox version="4">{script("".join(side))}</roblox>')
            yield Model(name, name, old), new

    def _text_folders(self, group: str) -> Texts:
        texts = Texts(group, self.folder / group / "old", self.folder / group / "new")
        texts.old.mkdir(parents=True)
        texts.new.mkdir()
        return texts

    def real_texts(self) -> list[Texts]:
        scripts, goldens = self._text_folders("real scripts"), self._text_folders("real goldens")
        for old, new in self.history:
            prefixes = (scripts.old / old.name, scripts.new / old.name)
            run(PROGRAMS / "make_inputs", "scripts", old.path, new, *prefixes)
            before, after = run(GOLDENDIFF, "dump", old.path), run(GOLDENDIFF, "dump", new)
            if before != after and max(before.count(b"\n"), after.count(b"\n")) <= MAX_GOLDEN_LINES:
                (goldens.old / old.name).write_bytes(before)
                (goldens.new / old.name).write_bytes(after)
        return [texts for texts in (scripts, goldens) if any(texts.old.iterdir())]

    def hard_texts(self) -> list[Texts]:
        count = 5_000 if self.quick else 100_000
        chance = random.Random(1)

        def draw(distinct: int) -> list[int]:
            return [int(chance.random() * distinct) for _ in range(count)]

        # New lines come from the same stock as old ones, so few can be set aside as one-sided.
        lines = draw(count // 5)
        changed = [
            new if chance.random() < 0.5 else old
            for old, new in zip(lines, draw(count // 5), strict=True)
        ]
        result = []
        for name, sides in (("half changed", (lines, changed)), ("4 distinct", (draw(4), draw(4)))):
            texts = self._text_folders(f"generated, {count:,} lines, {name}")
            for folder, side in zip((texts.old, texts.new), sides, strict=True):
                (folder / "text").write_text("".join(f"local value = {n}\n" for n in side))
            result.append(texts)
        return result
