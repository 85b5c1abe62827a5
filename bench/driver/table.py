"""Measurements, and the table of their ratios."""

from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Row:
    """One kind of work on one input, beside one thing that it is compared with."""

    work: str
    group: str
    input: str
    against: str
    ours: float  # The figure that the target judges.
    theirs: float
    at_least: float | None = None  # The target for theirs / ours...
    at_most: float | None = None  # ...or for ours / theirs. A row with neither only informs.
    # If set, the target is for the total of the group, and each input need only reach this.
    each_at_least: float | None = None
    one_thread: float | None = None  # Our seconds of CPU.
    all_cores: float | None = None  # Our seconds by the clock.
    peak_bytes: int | None = None
    unit: str = "seconds"  # Of `ours` and `theirs`: or "bytes".
    note: str = ""

    def ratio_of(self, ours: float, theirs: float) -> float:
        return ours / theirs if self.at_most is not None else theirs / ours

    @property
    def ratio(self) -> float:
        return self.ratio_of(self.ours, self.theirs)

    @property
    def met(self) -> bool | None:
        if self.at_most is not None:
            return self.ratio <= self.at_most
        least = self.each_at_least or self.at_least
        return None if least is None else self.ratio >= least


def spell(amount: float | None, unit: str = "seconds") -> str:
    if amount is None:
        return ""
    if unit == "bytes":
        return f"{amount / 1e6:,.0f} MB"
    return f"{amount:.3g} s" if amount >= 0.9995 else f"{amount * 1e3:.3g} ms"


def _total(amounts: list[float | None]) -> float | None:
    return None if None in amounts else sum(amount or 0 for amount in amounts)


def _cells(rows: list[Row]) -> list[str]:
    first = rows[0]
    theirs = sum(row.theirs for row in rows)
    ratio = first.ratio_of(sum(row.ours for row in rows), theirs)
    notes = sorted({row.note for row in rows if row.note})
    met_count = sum(bool(row.met) for row in rows)
    if first.at_most is not None:
        target, worst = f"at most {first.at_most:g} times", max(rows, key=lambda row: row.ratio)
    else:
        target = f"{first.at_least:g} times better" if first.at_least else ""
        worst = min(rows, key=lambda row: row.ratio)
    met = f"{met_count} of {len(rows)}" if len(rows) > 1 else "yes" if met_count else "no"
    if first.each_at_least and first.at_least:
        target += f", each {first.each_at_least:g}"
        met = "yes" if ratio >= first.at_least and met_count == len(rows) else "no"
    if len(rows) > 1:
        notes.insert(0, f"worst {worst.ratio:.2f}: {worst.input}")
    return [
        first.work,
        first.group,
        spell(_total([row.one_thread for row in rows])),
        spell(_total([row.all_cores for row in rows])),
        spell(max(row.peak_bytes or 0 for row in rows) or None, "bytes"),
        f"{first.against}: {spell(theirs, first.unit)}",
        f"{ratio:.2f}",
        target,
        met if target else "",
        "; ".join(notes),
    ]


def markdown(rows: list[Row]) -> str:
    """A line for each group of inputs, with its total times and its largest peak."""
    comparisons = list(dict.fromkeys((row.work, row.against) for row in rows))
    ordered = sorted(rows, key=lambda row: comparisons.index((row.work, row.against)))
    heads = ["Work", "Input", "One thread", "All cores", "Peak"]
    heads += ["Against", "Ratio", "Target", "Met", "Notes"]
    lines = [heads, ["---"] * len(heads)]
    for _, group in groupby(ordered, lambda row: (row.work, row.against, row.group)):
        lines.append(_cells(list(group)))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    widths[-1] = 0
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
