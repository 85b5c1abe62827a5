/* exported Explorer */
/* global MARKS, Mark, ROOT, byId, counted, element, iconOf, signOf */

const ROW_HEIGHT = 22; // As in page.css.
const INDENT = 14;

// The tree. Only the rows in sight are elements, so its size costs the browser nothing.
class Explorer {
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.viewport = byId("tree");
    this.rows = []; // The listed nodes.
    this.viewport.onscroll = () => this.draw();
    this.viewport.onkeydown = (event) => this.pressKey(event);
    // On the press, since a redraw replaces the row before a click can end on it.
    this.viewport.onmousedown = (event) => this.pressRow(event);
    new ResizeObserver(() => this.draw()).observe(this.viewport);
  }

  open(report) {
    this.report = report;
    this.selected = ROOT;
    this.viewport.scrollTop = 0;
  }

  // Lists what fits the filters, and opens the way to each of the steps.
  filter(query, onlyChanges) {
    const { report } = this;
    const isMarked = (node) => report.marks[node] !== Mark.NONE;
    this.steps = query ? report.search(query) : report.changes;
    if (query && onlyChanges) this.steps = this.steps.filter(isMarked);
    this.listed = Uint8Array.from(report.marks, (mark) => !query && (mark > 0 || !onlyChanges));
    this.expanded = new Uint8Array(report.size);
    for (const node of this.steps) this.reveal(node);
    if (this.selected !== ROOT && !query) this.reveal(this.selected);
    this.layOut();
  }

  reveal(node) {
    const { parents } = this.report;
    this.listed[node] = 1;
    for (let up = parents[node]; up !== ROOT; up = parents[up]) {
      this.listed[up] = this.expanded[up] = 1;
    }
  }

  select(node) {
    this.selected = node;
    if (node !== ROOT) this.reveal(node);
    this.layOut();
    if (node === ROOT) return;
    const { viewport } = this;
    const top = this.rows.indexOf(node) * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - viewport.clientHeight;
    viewport.scrollTop = Math.min(top, Math.max(lowest, viewport.scrollTop));
    this.draw();
    viewport.scrollLeft = this.report.depths[node] * INDENT - viewport.clientWidth / 2;
  }

  // Goes to the next or the previous change or match, and around at the ends.
  step(direction) {
    const steps = direction > 0 ? this.steps : [...this.steps].reverse();
    const beyond = steps.find((node) => (node - this.selected) * direction > 0);
    if (steps.length > 0) this.onSelect(beyond === undefined ? steps[0] : beyond);
  }

  layOut() {
    const { ends, size } = this.report;
    this.rows = [];
    for (let node = 0; node < size; ) {
      if (this.listed[node]) this.rows.push(node);
      node = this.listed[node] && this.expanded[node] ? node + 1 : ends[node];
    }
    byId("rows").style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.viewport.scrollTop / ROW_HEIGHT);
    const inSight = this.rows.slice(first, first + this.viewport.clientHeight / ROW_HEIGHT + 2);
    byId("rows").replaceChildren(...inSight.map((node, index) => this.rowOf(node, first + index)));
    this.viewport.setAttribute("aria-activedescendant", `node-${this.selected}`);
  }

  hasListedChildren(node) {
    return this.listed.subarray(node + 1, this.report.ends[node]).includes(1);
  }

  remarkOn(node) {
    const { report } = this;
    const labels = report.changedLabels(node);
    const remarks = labels.length > 2 ? [counted(labels.length, "property", "properties")] : labels;
    if (report.changesBelow[node] > 0 && !this.expanded[node]) {
      remarks.push(`${counted(report.changesBelow[node], "change")} inside`);
    }
    return remarks.join(", ");
  }

  rowOf(node, index) {
    const { report } = this;
    const mark = report.marks[node];
    const twisty = element("span", "twisty");
    twisty.style.marginLeft = `${report.depths[node] * INDENT}px`;
    const row = element(
      "div",
      `row ${MARKS[mark].name}`,
      signOf(mark),
      twisty,
      iconOf(report.className(node)),
      element("span", "name", report.name(node)),
      element("span", "faint", this.remarkOn(node)),
    );
    row.id = `node-${node}`;
    row.title = report.className(node);
    row.dataset.node = node;
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.setAttribute("role", "treeitem");
    row.setAttribute("aria-level", report.depths[node] + 1);
    row.setAttribute("aria-selected", node === this.selected);
    if (this.hasListedChildren(node)) row.setAttribute("aria-expanded", this.expanded[node] === 1);
    return row;
  }

  toggle(node) {
    this.expanded[node] ^= 1;
    this.layOut();
  }

  pressRow(event) {
    const row = event.target.closest(".row");
    if (!row || event.button !== 0) return;
    event.preventDefault();
    this.viewport.focus();
    const node = Number(row.dataset.node);
    if (event.target.matches(".twisty") || event.detail === 2) this.toggle(node);
    else this.onSelect(node);
  }

  pressKey(event) {
    const { rows, selected } = this;
    const index = rows.indexOf(selected);
    const opens = index >= 0 && this.hasListedChildren(selected);
    const go = (node) => node >= 0 && this.onSelect(node);
    const actions = {
      ArrowDown: () => go(rows[index + 1]),
      ArrowUp: () => go(rows[index - 1]),
      Home: () => go(rows[0]),
      End: () => go(rows[rows.length - 1]),
      ArrowRight: () =>
        opens && (this.expanded[selected] ? go(rows[index + 1]) : this.toggle(selected)),
      ArrowLeft: () =>
        opens && this.expanded[selected]
          ? this.toggle(selected)
          : go(this.report.parents[selected]),
    };
    if (!actions[event.key] || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  }
}
