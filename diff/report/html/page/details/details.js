const SCRIPTS_PER_BATCH = 10;
const NARROW_PANE_WIDTH = 640; // Below it a script has one column. As in page.css.

// The lower pane: all entries, one entry with its members, or one instance.
class Details {
  /** @param {ConstructorParameters<typeof Lists>[1]} page */
  constructor(page) {
    this.page = page;
    this.pane = byId("details");
    this.report = new FileReport(NO_DATA, false);
    this.lists = new Lists(this.report, page);
    this.isNarrow = false;
    this.fill = () => {};
    new ResizeObserver(() => {
      if (this.isNarrow !== this.pane.offsetWidth < NARROW_PANE_WIDTH) this.refill();
    }).observe(this.pane);
  }

  /** @param {FileReport} report */
  open(report) {
    this.report = report;
    this.lists = new Lists(report, this.page);
  }

  /** @param {Target} target */
  show({ entry, node = ROOT, line = 0 }) {
    if (node !== ROOT) this.fill = () => this.addInstance(node, line);
    else if (entry !== undefined) this.fill = () => this.addEntry(entry);
    else this.fill = () => this.addOverview();
    this.refill();
  }

  /** @param {string} text */
  showMessage(text, className = "faint") {
    this.fill = () => this.pane.append(element("p", className, text));
    this.refill();
  }

  refill() {
    this.isNarrow = this.pane.offsetWidth < NARROW_PANE_WIDTH;
    this.pane.replaceChildren();
    this.pane.scrollTop = 0;
    this.fill();
    const wanted = this.pane.querySelector(".current");
    if (wanted) this.scrollTo(wanted);
  }

  /**
   * @param {string} heading
   * @param {Node} content
   */
  addSection(heading, content) {
    this.pane.append(element("h3", "", heading), content);
  }

  /** @param {(entry: Entry) => boolean} test */
  entriesWhere(test) {
    return this.report.entries.flatMap((entry, index) => (test(entry) ? [index] : []));
  }

  addOverview() {
    const { lists, report } = this;
    const notices = this.entriesWhere((entry) => "arrivals" in entry);
    const causes = this.entriesWhere((entry) => !entry.arrivals);
    if (notices.length > 0) this.addSection("What came in", lists.entries(notices));
    if (causes.length > 0) this.addSection("What changed", lists.entries(causes));
    else this.addSection("Contents", lists.instances(report.children(ROOT), ROOT));
  }

  /** @param {number} entry */
  addEntry(entry) {
    const { lists, report } = this;
    const { members, arrivals } = report.entries[entry];
    this.pane.append(lists.entry(entry, ROOT, INSTANCES_PER_BATCH));
    if (arrivals) return;
    const ancestor = report.commonAncestor(members);
    const root = ancestor === members[0] ? report.parents[ancestor] : ancestor;
    const place = root === ROOT ? "" : ` in ${lists.pathText(root, ROOT)}`;
    const heading = counted(members.length, "instance") + place;
    this.addSection(heading, lists.instances(members, root, entry));
    const edited = members.filter((node) => report.editedTextsOf(node).length > 0);
    appendInBatches(this.pane, edited, SCRIPTS_PER_BATCH, (node) => {
      const texts = report.editedTextsOf(node).map((text) => this.textSection(text, 0));
      return element("div", "script", this.heading(node), ...texts);
    });
  }

  /**
   * @param {ShownText} text
   * @param {number} line
   */
  textSection(text, line) {
    return new TextTable(text, this.report.pool, this.isNarrow, line).section;
  }

  /** @param {number} node */
  heading(node) {
    const { report } = this;
    const heading = element("h2", "", element("span", "faint", report.className(node)), " ");
    for (const ancestor of report.lineage(report.parents[node])) {
      const link = this.lists.link({ node: ancestor }, "faint", report.name(ancestor));
      heading.append(link, element("span", "faint", "."));
    }
    heading.append(element("span", "", report.name(node)));
    const { name, words } = MARKS[report.marks[node]];
    if (!report.isPlain && (name || report.changesBelow[node] === 0)) {
      heading.append(element("span", `badge ${name}`, words));
    }
    return heading;
  }

  /**
   * @param {number} node
   * @param {number} line
   */
  addInstance(node, line) {
    const { report, lists, pane } = this;
    const { changed, content } = report.data.details[node] || { changed: [] };
    const isWhole = report.isPlain || report.marks[node] >= Mark.ADDED;
    const holdsChanges = report.changesBelow[node] > 0;
    pane.append(this.heading(node));
    // An entry about this instance's properties alone would only repeat the table.
    const entries = this.entriesWhere(
      ({ members, arrivals }) =>
        members.some((member) => report.contains(node, member)) &&
        Boolean(arrivals || isWhole || holdsChanges || members.length > 1),
    );
    const own = holdsChanges ? [] : entries;
    if (own.length > 0) pane.append(lists.entries(own, node));
    if (changed.length > 0) pane.append(changedTable(report, changed));
    for (const text of report.textsOf(node)) pane.append(this.textSection(text, line));
    if (holdsChanges) {
      const inside = report.changes.filter((each) => each !== node && report.contains(node, each));
      this.addSection("Changes here", lists.entries(entries, node));
      this.addSection(counted(inside.length, "changed instance"), lists.instances(inside, node));
    }
    if (content && content.length > 0) {
      const kind = isWhole ? "Properties" : "Unchanged properties";
      this.addSection(`${kind}, apart from defaults`, contentTable(report, content));
    } else if (!content && (isWhole || report.marks[node] !== Mark.NONE)) {
      const why = "Its other properties are left out to keep this page small.";
      pane.append(element("p", "faint", `${why} --verbose includes them.`));
    }
    const children = holdsChanges && !isWhole ? [] : report.children(node);
    if (children.length > 0) this.addSection("Contents", lists.instances(children, node));
  }

  /**
   * Goes to the next or the previous hunk in the pane. False if there is none.
   * @param {number} direction
   * @returns {boolean}
   */
  stepHunk(direction) {
    const { pane } = this;
    const stops = findAll(pane, ".hunk, .current, .text .more, .script + .more");
    const ordered = direction > 0 ? stops : stops.reverse();
    const current = ordered.findIndex((stop) => stop.matches(".current"));
    const next = ordered[current + 1];
    if (!next) return false;
    if (next.matches(".more")) {
      next.click();
      return this.stepHunk(direction);
    }
    if (current >= 0) ordered[current].classList.remove("current");
    next.classList.add("current");
    this.scrollTo(next);
    return true;
  }

  /**
   * Unlike scrollIntoView, this leaves a page around the report's frame where it is.
   * @param {Element} row
   */
  scrollTo(row) {
    const { pane } = this;
    const top = row.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += top - pane.clientHeight / 4;
  }
}
