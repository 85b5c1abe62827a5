"""A chart of the whole diff of two files beside what other tools need."""

from html import escape

from bench.driver.table import Row, spell

WIDTH, LINE_HEIGHT, LABEL_WIDTH, BAR_WIDTH = 640, 24, 230, 330
OURS, THEIRS, TEXT = "#d9a400", "#8b949e", "#768390"  # Legible on a light page and on a dark one.
PANELS = {"diff binary, 100 edits": "Binary", "diff XML, 100 edits": "XML"}


def svg(rows: list[Row]) -> str:
    """A panel for each encoding and group of inputs, each with its own scale."""
    shapes = []
    y = 0
    for work, encoding in PANELS.items():
        of_work = [row for row in rows if row.work == work]
        for group in dict.fromkeys(row.group for row in of_work):
            members = [row for row in of_work if row.group == group]
            bars = [
                ("goldendiff, diff of two", sum(row.ours for row in members), OURS),
                (members[0].against, sum(row.theirs for row in members), THEIRS),
            ]
            size = f" ({len(members)} files together)" if len(members) > 1 else ""
            title = f"{encoding}: {group}{' instances' if group[-1].isdigit() else size}"
            y += LINE_HEIGHT
            shapes.append(f'<text y="{y}" font-weight="bold">{escape(title)}</text>')
            for label, seconds, color in bars:
                y += LINE_HEIGHT
                length = BAR_WIDTH * seconds / max(bar[1] for bar in bars)
                shapes += [
                    f'<text y="{y}">{escape(label)}</text>',
                    f'<rect x="{LABEL_WIDTH}" y="{y - 13}" width="{length:.1f}" height="16" '
                    f'fill="{color}"/>',
                    f'<text x="{LABEL_WIDTH + length + 6:.1f}" y="{y}">{spell(seconds)}</text>',
                ]
            y += LINE_HEIGHT // 3
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 4}" '
        f'font-family="sans-serif" font-size="14" fill="{TEXT}">'
    )
    return "\n".join([head, *shapes, "</svg>\n"])
