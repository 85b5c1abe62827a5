/* exported textTable */
/* global appendInBatches, counted, element, emphasized */

const CONTEXT_LINE_COUNT = 4;
const ROWS_PER_BATCH = 1000;

// Pairs each run of removed lines with the added lines that follow it. A row is {old, new, same},
// each side {number, phrase} or absent, or else {gap}.
function pairLines(lines) {
  const rows = [];
  const numbers = { old: 0, new: 0 };
  const nextRow = { old: 0, new: 0 };
  let side = "old";
  for (const [sign, phrase] of lines) {
    if (sign === " " || sign === "@") {
      const count = sign === "@" ? phrase : 1;
      numbers.old += count;
      numbers.new += count;
      rows.push(
        sign === "@"
          ? { gap: count }
          : {
              same: true,
              old: { number: numbers.old, phrase },
              new: { number: numbers.new, phrase },
            },
      );
      nextRow.old = nextRow.new = rows.length;
      continue;
    }
    // A backslash is a note on the line before it.
    if (sign !== "\\") side = sign === "-" ? "old" : "new";
    if (nextRow[side] === rows.length) rows.push({});
    rows[nextRow[side]++][side] = { number: sign === "\\" ? "" : ++numbers[side], phrase };
  }
  return rows;
}

// Replaces the middle of each long run of unchanged rows by {folded}.
function foldRows(rows) {
  const shown = [];
  for (let start = 0; start < rows.length; ) {
    let end = start;
    while (end < rows.length && rows[end].same) ++end;
    const first = start === 0 ? 0 : start + CONTEXT_LINE_COUNT;
    const last = end === rows.length ? end : end - CONTEXT_LINE_COUNT;
    if (last - first > CONTEXT_LINE_COUNT) {
      shown.push(...rows.slice(start, first), { folded: rows.slice(first, last) });
      start = last;
    }
    shown.push(...rows.slice(start, end + 1));
    start = end + 1;
  }
  return shown;
}

function cellsOf(row, side) {
  const line = row[side];
  if (!line) return [element("td", "absent"), element("td", "absent")];
  const kind = row.same ? "" : side === "old" ? "removed" : "added";
  return [
    element("td", `number ${kind}`, line.number),
    element("td", line.number ? kind : "faint", emphasized(line.phrase, "mark")),
  ];
}

// An edited text has two sides. Any other has one: the old if it was removed.
function textTable(text) {
  const rows = pairLines(text.lines);
  const sides = text.edited ? ["old", "new"] : [rows.some((row) => !row.new) ? "old" : "new"];
  const wideRow = (content) => {
    const cell = element("td", "fold", content);
    cell.colSpan = 2 * sides.length;
    return element("tr", "", cell);
  };
  const rowOf = (row) => {
    if (row.gap) return wideRow(`${counted(row.gap, "unchanged line")}, which --verbose includes`);
    if (!row.folded) return element("tr", "", ...sides.flatMap((side) => cellsOf(row, side)));
    const button = element("button", "", `Show ${counted(row.folded.length, "unchanged line")}`);
    const fold = wideRow(button);
    button.onclick = () => {
      const unfolded = document.createDocumentFragment();
      appendInBatches(unfolded, row.folded, ROWS_PER_BATCH, rowOf, wideRow);
      fold.replaceWith(unfolded);
    };
    return fold;
  };
  const body = element("tbody");
  appendInBatches(body, foldRows(rows), ROWS_PER_BATCH, rowOf, wideRow);
  const columns = sides.flatMap(() => [element("col", "number"), element("col")]);
  const table = element("table", "text", element("colgroup", "", ...columns), body);
  table.onmousedown = (event) => {
    const cell = event.target.closest("td");
    if (cell) table.dataset.side = cell.cellIndex < 2 ? "old" : "new";
  };
  return table;
}
