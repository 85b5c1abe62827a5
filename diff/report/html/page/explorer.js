const ROW_HEIGHT = 22; // As in page.css.
const INDENT = 14;
const MAX_REVEALED_COUNT = 100; // With more changes, the tree opens only as far as each entry.

// The tree. Only the rows in sight are elements, so its size costs the browser nothing.
class Explorer {
  /** @param {(node: number) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.viewport = byId("tree");
    this.report = new FileReport(NO_DATA, false);
    this.selected = ROOT;
    /** @type {number[]} The nodes that have a row. */
    this.rows = [];
    /** @type {number[]} The matches of the search, or else the changes. */
    this.steps = [];
    this.listed = new Uint8Array();
    this.expanded = new Uint8Array();
    this.viewport.onscroll = () => this.draw();
    // On the press, since a redraw replaces the row before a click can end on it.
    this.viewport.onmousedown = (event) => this.pressRow(event);
    new ResizeObserver(() => this.draw()).observe(this.viewport);
  }

  /** @param {FileReport} report */
  open(report) {
    this.report = report;
    this.selected = ROOT;
    this.viewport.scrollTop = 0;
  }

  /**
   * Lists what fits the filters, and opens the way to it.
   * @param {string} query
   * @param {boolean} onlyChanges
   */
  filter(query, onlyChanges) {
    const { report } = this;
    /** @param {number} node */
    const passes = (node) => !onlyChanges || report.marks[node] + report.changesBelow[node] > 0;
    this.steps = query ? searchNodes(report, query).filter(passes) : report.changes;
    // What a match holds is listed too, so that it can be opened.
    this.listed = new Uint8Array(report.size);
    for (const node of query ? this.steps : report.children(ROOT)) {
      if (this.listed[node]) continue;
      for (let each = node; each < report.ends[node]; ++each) this.listed[each] = +passes(each);
    }
    this.expanded = new Uint8Array(report.size);
    const revealed =
      query || this.steps.length <= MAX_REVEALED_COUNT
        ? this.steps
        : report.entries.map(({ members }) => report.commonAncestor(members));
    for (const node of revealed) this.reveal(node);
    if (!query) this.reveal(this.selected);
    if (!query && report.children(ROOT).length === 1) this.expanded[0] = 1;
    this.layOut();
  }

  /** @param {number} node */
  reveal(node) {
    if (node === ROOT) return;
    const { parents } = this.report;
    this.listed[node] = 1;
    for (let up = parents[node]; up !== ROOT; up = parents[up]) {
      this.listed[up] = this.expanded[up] = 1;
    }
  }

  /** @param {number} node */
  select(node) {
    this.selected = node;
    this.reveal(node);
    this.layOut();
    if (node === ROOT) return;
    const { viewport } = this;
    const top = this.rows.indexOf(node) * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - viewport.clientHeight;
    const nearest = Math.min(top, Math.max(lowest, viewport.scrollTop));
    const isJump = Math.abs(nearest - viewport.scrollTop) > 2 * ROW_HEIGHT;
    viewport.scrollTop = isJump ? top - viewport.clientHeight / 3 : nearest;
    this.draw();
    viewport.scrollLeft = this.report.depths[node] * INDENT - viewport.clientWidth / 2;
  }

  /**
   * Goes to the next or the previous of the nodes, and around at the ends.
   * @param {number} direction
   */
  step(direction, nodes = this.steps) {
    const ordered = direction > 0 ? nodes : [...nodes].reverse();
    const beyond = ordered.find((node) => (node - this.selected) * direction > 0);
    if (nodes.length > 0) this.onSelect(beyond === undefined ? ordered[0] : beyond);
  }

  /** @param {number} count How many rows down to move the selection. */
  moveBy(count) {
    const { rows } = this;
    const index = Math.max(0, Math.min(rows.length - 1, rows.indexOf(this.selected) + count));
    if (rows.length > 0) this.onSelect(rows[index]);
  }

  rowsInSight() {
    return Math.floor(this.viewport.clientHeight / ROW_HEIGHT);
  }

  moveInwards() {
    if (this.selected === ROOT || this.expanded[this.selected]) this.moveBy(1);
    else if (this.hasListedChildren(this.selected)) this.toggle(this.selected);
  }

  moveOutwards() {
    const { selected, report } = this;
    if (this.expanded[selected]) this.toggle(selected);
    else if (report.parents[selected] >= 0) this.onSelect(report.parents[selected]);
  }

  layOut() {
    const { ends, size } = this.report;
    this.rows = [];
    for (let node = 0; node < size;) {
      if (this.listed[node]) this.rows.push(node);
      node = this.listed[node] && this.expanded[node] ? node + 1 : ends[node];
    }
    byId("rows").style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.viewport.scrollTop / ROW_HEIGHT);
    const inSight = this.rows.slice(first, first + this.rowsInSight() + 2);
    byId("rows").replaceChildren(...inSight.map((node, index) => this.rowOf(node, first + index)));
    this.viewport.setAttribute("aria-activedescendant", `node-${this.selected}`);
  }

  /** @param {number} node */
  hasListedChildren(node) {
    return this.listed.subarray(node + 1, this.report.ends[node]).includes(1);
  }

  /**
   * @param {number} node
   * @param {number} index
   */
  rowOf(node, index) {
    const { report } = this;
    const mark = MARKS[report.marks[node]];
    const twisty = element("span", "twisty");
    twisty.style.marginLeft = `${report.depths[node] * INDENT}px`;
    const row = element(
      "div",
      `row ${mark.name}`,
      element("span", "sign", mark.sign),
      twisty,
      iconOf(report.className(node)),
      element("span", "name", report.name(node)),
      element("span", "faint", remarkOn(report, node, !this.expanded[node])),
    );
    row.id = `node-${node}`;
    row.title = report.className(node);
    row.dataset.node = String(node);
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.setAttribute("role", "treeitem");
    row.setAttribute("aria-level", String(report.depths[node] + 1));
    row.setAttribute("aria-selected", String(node === this.selected));
    if (this.hasListedChildren(node)) {
      row.setAttribute("aria-expanded", String(this.expanded[node] === 1));
    }
    return row;
  }

  /** @param {number} node */
  toggle(node) {
    this.expanded[node] ^= 1;
    this.layOut();
  }

  /** @param {MouseEvent} event */
  pressRow(event) {
    const row = targetIn(event, ".row");
    if (!row || event.button !== 0) return;
    event.preventDefault();
    this.viewport.focus();
    const node = Number(row.dataset.node);
    if (targetIn(event, ".twisty") || event.detail === 2) this.toggle(node);
    else this.onSelect(node);
  }
}

/**
 * A few words on what changed at a node.
 * @param {FileReport} report
 * @param {number} node
 * @param {boolean} countsInside
 */
function remarkOn(report, node, countsInside) {
  const labels = report
    .changedLabels(node)
    .map((label) => (label === "Name" ? `was ${report.oldName(node)}` : label));
  const remarks = labels.length > 3 ? [counted(labels.length, "property", "properties")] : labels;
  if (countsInside && report.changesBelow[node] > 0) {
    remarks.push(`${counted(report.changesBelow[node], "change")} inside`);
  }
  return remarks.join(", ");
}
