// Lists of entries and of instances, in which each item is a link.

const ENTRIES_PER_BATCH = 100;
const INSTANCES_PER_BATCH = 200;
const FIRST_ARRIVAL_COUNT = 4;
const MAX_PATH_STEPS = 12;

/**
 * @typedef {object} Target What a link selects.
 * @property {number} [entry] Its index.
 * @property {number} [node]
 * @property {number} [line]
 */

class Lists {
  /**
   * @param {FileReport} report
   * @param {{go: (target: Target) => void, linkTo: (target: Target) => string}} page
   */
  constructor(report, page) {
    this.report = report;
    this.page = page;
  }

  /**
   * @param {Target} target
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  link(target, className, ...children) {
    const link = element("a", className, ...children);
    // Finding a path takes a walk through its siblings, so it waits until someone may want it.
    link.href = "#";
    link.onpointerenter = link.onfocus = () => (link.href = this.page.linkTo(target));
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.page.go(target);
    };
    return link;
  }

  /**
   * @param {number} node
   * @param {number} root The path starts below it.
   */
  pathText(node, root) {
    const names = this.report
      .lineage(node)
      .filter((step) => step > root || step === node)
      .map((step) => this.report.name(step));
    if (names.length > MAX_PATH_STEPS) names.splice(1, names.length - MAX_PATH_STEPS, "…");
    return names.join(".");
  }

  /**
   * @param {number[]} nodes
   * @param {number} root Their paths start below it.
   * @param {number} [entry] The one that they are members of.
   */
  instances(nodes, root, entry) {
    const { report } = this;
    const list = element("div", "instances");
    appendInBatches(list, nodes, INSTANCES_PER_BATCH, (node) => {
      const mark = MARKS[report.marks[node]];
      const insideCount = report.ends[node] - node - 1;
      const isWhole = report.marks[node] >= Mark.ADDED || report.isPlain;
      const remark =
        isWhole && insideCount > 0
          ? `${grouped(insideCount)} inside`
          : remarkOn(report, node, false);
      return this.link(
        { entry, node },
        `instance ${mark.name}`,
        element("span", "sign", mark.sign),
        iconOf(report.className(node)),
        element("span", "name", this.pathText(node, root)),
        element("span", "faint", [report.className(node), remark].filter(Boolean).join(": ")),
      );
    });
    return list;
  }

  /**
   * @param {number} entry
   * @param {number} root Leaves out what came in elsewhere.
   * @param {number} firstCount
   */
  arrivals(entry, root, firstCount) {
    const { kind, arrivals = [] } = this.report.entries[entry];
    const inside = arrivals.filter(([node]) => this.report.contains(root, node));
    const list = element("div", "lines");
    appendInBatches(list, inside, firstCount, ([node, line, text]) => {
      const what = phraseElement([text], "b", kind === "asset" ? BARE_ASSET_ID : ASSET_IN_TEXT);
      const place = this.pathText(node, ROOT) + (line ? ` line ${line}` : "");
      const link = this.link({ entry, node, line }, "place", place);
      return element("div", "", what, text ? " in " : "", link);
    });
    return list;
  }

  /** @param {number} entry */
  entry(entry, root = ROOT, arrivalCount = FIRST_ARRIVAL_COUNT) {
    const { sign, subject, lines, mark, arrivals, members } = this.report.entries[entry];
    const what = arrivals ? this.arrivals(entry, root, arrivalCount) : element("div", "lines");
    for (const line of arrivals ? [] : lines) {
      what.append(element("div", "", phraseElement(line, "b")));
    }
    const all = arrivals ? arrivals.map(([node]) => node) : members;
    const hereCount = all.filter((node) => this.report.contains(root, node)).length;
    const here =
      hereCount < all.length ? element("span", "faint", ` (${grouped(hereCount)} here)`) : "";
    const row = element(
      "div",
      `entry ${mark === undefined ? "notice" : MARKS[mark].name}`,
      element("span", "sign", sign),
      this.link({ entry }, "subject", phraseElement(subject, "b"), here),
      what,
    );
    row.onclick = (event) => {
      const isSelectingText = String(getSelection()) !== "";
      if (!targetIn(event, "a, button") && !isSelectingText) this.page.go({ entry });
    };
    return row;
  }

  /** @param {number[]} entries Their indexes. */
  entries(entries, root = ROOT) {
    const list = element("div", "entries");
    appendInBatches(list, entries, ENTRIES_PER_BATCH, (entry) => this.entry(entry, root));
    return list;
  }
}
