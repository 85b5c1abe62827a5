const ROWS_PER_BATCH = 1000;

// A script or another text. An edited one has its two sides in two columns, or in one if the pane
// is narrow.
class TextTable {
  /**
   * @param {ShownText} text
   * @param {any[]} pool
   * @param {boolean} isNarrow
   * @param {number} wantedLine Of the new text, to unfold and mark. 0 for none.
   */
  constructor(text, pool, isNarrow, wantedLine) {
    /** @param {number | undefined} index */
    const exact = (index) => (index === undefined ? undefined : new ExactText(pool[index]));
    this.exact = { old: exact(text.old), new: exact(text.new) };
    this.isEdited = Boolean(text.lines);
    this.isPaired = this.isEdited && !isNarrow;
    this.wantedLine = wantedLine;

    const sides = /** @type {SideName[]} */ (["old", "new"]);
    const held = sides.flatMap((side) => {
      const whole = this.exact[side];
      return whole ? [{ side, whole }] : [];
    });
    const rows = text.lines
      ? foldRows(rowsOfEdit(text.lines, this.exact.new, this.isPaired), wantedLine)
      : rowsOfWholeText(held[0].whole, held[0].side);
    const body = element("tbody");
    this.appendRows(body, rows, wantedLine);
    const columns = sides
      .slice(this.isPaired ? 0 : 1)
      .flatMap(() => [element("col", "number"), element("col")]);
    const table = element("table", "text", element("colgroup", "", ...columns), body);
    table.classList.toggle("paired", this.isPaired);
    table.onmousedown = (event) => {
      const cell = targetIn(event, "td");
      if (cell && cell.dataset.side) table.dataset.side = cell.dataset.side;
    };
    EXACT_TEXTS.set(table, this.exact);

    const heading = element("h3", "text-heading", element("span", "", text.heading.join("")));
    for (const { side, whole } of held) {
      heading.append(copyButton(this.isEdited ? `Copy ${side}` : "Copy", whole.text));
    }
    this.section = element("div", "", heading, table);
  }

  /**
   * @param {ParentNode} parent
   * @param {TextRow[]} rows
   */
  appendRows(parent, rows, extraCount = 0) {
    const rowOf = this.rowOf.bind(this);
    appendInBatches(parent, rows, ROWS_PER_BATCH + extraCount, rowOf, this.wideRow.bind(this));
  }

  /** @param {HTMLElement | string} content */
  wideRow(content) {
    const cell = element("td", "fold", content);
    cell.colSpan = this.isPaired ? 4 : 2;
    return element("tr", "", cell);
  }

  /**
   * @param {TextRow} row
   * @returns {HTMLElement}
   */
  rowOf(row) {
    const { gap, folded } = row;
    if (gap) return this.wideRow(`${counted(gap, "unchanged line")}, which --verbose includes`);
    if (folded) {
      const fold = this.wideRow(
        button("", `Show ${counted(folded.length, "unchanged line")}`, () => {
          const unfolded = document.createDocumentFragment();
          this.appendRows(unfolded, folded);
          fold.replaceWith(unfolded);
        }),
      );
      return fold;
    }
    /** @type {SideName[]} */
    const sides = this.isPaired ? ["old", "new"] : [row.new ? "new" : "old"];
    const cells = sides.flatMap((side) => this.cellsOf(row, side));
    const made = element("tr", row.startsHunk ? "hunk" : "", ...cells);
    if (this.wantedLine && row.new && row.new.number === this.wantedLine) {
      made.classList.add("current");
    }
    return made;
  }

  /**
   * @param {TextRow} row
   * @param {SideName} side
   */
  cellsOf(row, side) {
    const line = row[side];
    if (!line) return [element("td", "absent"), element("td", "absent")];
    const kind = row.isSame || !this.isEdited ? "" : side === "old" ? "removed" : "added";
    const number = element("td", `number ${kind}`, String(line.number || ""));
    const code = element("td", line.number ? `code ${kind}` : "remark");
    code.append(phraseElement(line.phrase, "mark"));
    number.dataset.side = code.dataset.side = side;
    // In one column, an unchanged line stands for both sides.
    for (const each of /** @type {SideName[]} */ (this.isPaired ? [side] : ["old", "new"])) {
      const own = row[each];
      if (own && own.number) code.dataset[each] = String(own.number);
    }
    return [number, code];
  }
}
