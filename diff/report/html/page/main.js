const SMALL_TREE_SIZE = 100; // A larger tree starts with only its changes listed.
const FILE_STATES = ["", "added", "removed", "edited"]; // Classes, by FileDiff::State.
/** @type {ViewName[]} */
const VIEWS = ["changes", "old", "new"];

/**
 * @typedef {object} Index The JSON in the element `index`.
 * @property {string} summary
 * @property {boolean} isList Whether it is of two folders or revisions, and not of two files.
 * @property {{title: string, summary: string, state: number, hasData: boolean}[]} files
 */

/** @param {string} id */
function readJson(id) {
  return JSON.parse(byId(id).textContent || "");
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// Ties the panes together. A selection in any of them goes through `go`.
class Page {
  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    // Back keeps the theme, also one that was chosen since.
    this.address = new Address((settings) => {
      this.applyLook({ ...settings, theme: this.look.theme || settings.theme });
      this.applyPlace(settings);
    });
    const settings = this.address.read();
    this.isPlain = Boolean(settings.plain);
    /** @type {Settings} Those that do not say what is selected. */
    this.look = {};
    this.fileIndex = -1;
    this.failure = ""; // Why the file cannot be shown.
    this.report = new FileReport(NO_DATA, false);
    /** @type {Target} */
    this.target = {};
    this.explorer = new Explorer((node) => this.go({ node }));
    this.details = new Details(this);
    this.pictures = new Pictures(
      (node, movesCamera) => this.go({ node }, movesCamera),
      (camera) => tellHost({ goldendiff: "camera", camera }),
    );
    this.darkQuery = matchMedia("(prefers-color-scheme: dark)");
    this.showHeader(settings.title);
    this.listen();
    this.applyLook(settings);
    this.applyPlace(settings);
  }

  /** @param {string | undefined} givenTitle */
  showHeader(givenTitle) {
    const { summary, files, isList } = this.index;
    const title = givenTitle ? printable(givenTitle) : isList ? "" : files[0].title;
    byId("title").textContent = title;
    byId("summary").textContent = this.isPlain ? "" : summary;
    document.title = `${title || summary} - goldendiff`;
    byId("panes").hidden = !files.some((file) => isList || file.hasData);
    byId("files").hidden = !isList;
    byId("stepping").hidden = byId("key-help").hidden = this.isPlain;
    files.forEach((file, index) => {
      const made = button(FILE_STATES[file.state], "", () => this.goToFile(index));
      made.append(element("b", "", file.title), element("span", "faint", file.summary));
      byId("files").append(made);
    });
  }

  listen() {
    const { documentElement } = document;
    this.darkQuery.onchange = () => this.applyLook(this.look, true);
    byId("theme").onclick = () =>
      this.changeLook({ theme: documentElement.dataset.theme === "dark" ? "light" : "dark" });
    byId("home").onclick = () => this.go({});
    byId("search").oninput = byId("only-changes").onchange = () => this.filter();
    byId("previous").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("show-tree").onclick = () => {
      setPressed(byId("show-tree"), document.body.classList.toggle("shows-tree"));
      this.explorer.select(this.explorer.selected);
    };
    for (const each of findAll(byId("views"), "button")) {
      each.onclick = () => this.changeLook({ view: each.dataset.view });
    }
  }

  /** @param {Settings} settings */
  applyLook({ theme = "", view = "", panes = "" }, isForced = false) {
    const look = { theme, view: view === "old" || view === "new" ? view : "", panes };
    if (!isForced && JSON.stringify(look) === JSON.stringify(this.look)) return;
    this.look = look;
    const isDark = theme ? theme === "dark" : this.darkQuery.matches;
    Object.assign(document.documentElement.dataset, { theme: isDark ? "dark" : "light", panes });
    this.pictures.view = VIEWS.find((name) => name === view) || "changes";
    this.pictures.isAlone = panes === "picture";
    this.pictures.arrange();
  }

  /** @param {Settings} changes */
  changeLook(changes) {
    this.applyLook({ ...this.look, ...changes });
    this.writeAddress(false);
  }

  cycleView() {
    this.changeLook({ view: VIEWS[(VIEWS.indexOf(this.pictures.view) + 1) % VIEWS.length] });
  }

  /** @param {Settings} settings */
  applyPlace({ file, entry, at, line }) {
    const { files } = this.index;
    if (files.length === 0) return;
    this.openFile(
      Math.max(
        0,
        files.findIndex(({ title }) => title === file),
      ),
    );
    const { report } = this;
    const entryIndex = report.entries[Number(entry) - 1] ? Number(entry) - 1 : undefined;
    const node = at ? nodeAtAddress(report, at) : ROOT;
    if (node === undefined && !this.failure) {
      this.select({});
      this.details.showMessage("That instance is in neither version of this file.");
      this.pictures.select(undefined, true);
      return;
    }
    this.select(
      at || entry ? { entry: entryIndex, node, line: Number(line) || 0 } : this.firstTarget(),
    );
    this.writeAddress(false);
  }

  /** With one change there is nothing to choose from. */
  firstTarget() {
    const { changes, entries } = this.report;
    return changes.length === 1 && entries.length === 1 ? { entry: 0 } : {};
  }

  /** @param {number} index */
  openFile(index) {
    if (index === this.fileIndex) return;
    this.fileIndex = index;
    const buttons = findAll(byId("files"), "button");
    buttons.forEach((each, number) => setPressed(each, number === index));
    if (this.index.isList) buttons[index].scrollIntoView({ block: "nearest" });
    try {
      this.failure = "";
      this.load(this.index.files[index].hasData ? readJson(`file-${index}`) : NO_DATA);
    } catch (error) {
      this.failure = messageOf(error);
      this.load(NO_DATA);
    }
  }

  /** @param {FileData} data */
  load(data) {
    this.report = new FileReport(data, this.isPlain);
    this.explorer.open(this.report);
    this.details.open(this.report);
    this.pictures.open(this.report, this.fileIndex);
    inputById("only-changes").checked = !this.isPlain && this.report.size > SMALL_TREE_SIZE;
    this.filter();
  }

  /** @param {number} index */
  goToFile(index) {
    if (!this.index.files[index]) return;
    this.openFile(index);
    this.go(this.firstTarget());
  }

  query() {
    return inputById("search").value.trim();
  }

  filter() {
    this.explorer.filter(this.query(), inputById("only-changes").checked);
    this.showPosition();
  }

  /** @param {Target} target */
  go(target, movesCamera = true) {
    if (this.fileIndex < 0) return;
    this.select(target, movesCamera);
    this.writeAddress(true);
  }

  /** @param {Target} target */
  select(target, movesCamera = true) {
    const { report, details } = this;
    this.target = target;
    const { entry, node = ROOT } = target;
    const members = entry === undefined ? [] : report.entries[entry].members;
    const nodes = node === ROOT ? members : [node];
    this.explorer.select(report.commonAncestor(nodes));
    this.showPosition();
    this.pictures.select(nodes, movesCamera);
    if (this.failure) {
      const advice = "Write the report again, or use the text report.";
      details.showMessage(
        `This file's changes cannot be shown: ${this.failure}. ${advice}`,
        "failure",
      );
    } else if (report.size === 0) {
      details.showMessage(this.index.files[this.fileIndex].summary);
    } else {
      details.show(nodes.length === 1 ? { ...target, node: nodes[0] } : target);
    }
  }

  /**
   * @param {Target} target
   * @returns {Settings}
   */
  settingsFor({ entry, node = ROOT, line }) {
    return {
      file: this.index.isList && this.fileIndex >= 0 ? this.index.files[this.fileIndex].title : "",
      entry: entry === undefined ? "" : String(entry + 1),
      at: node === ROOT ? "" : JSON.stringify(this.report.pathOf(node)),
      line: line ? String(line) : "",
      ...this.look,
      plain: this.isPlain ? "1" : "",
    };
  }

  /** @param {Target} target */
  linkTo(target) {
    return Address.linkTo(this.settingsFor(target));
  }

  /** @param {boolean} isStep */
  writeAddress(isStep) {
    this.address.write(this.settingsFor(this.target), isStep);
  }

  /** The selected entry, or the cause that the selected instance belongs to. -1 for neither. */
  currentEntry() {
    const { entry, node = ROOT } = this.target;
    if (entry !== undefined) return entry;
    return this.report.entries.findIndex((each) => !each.arrivals && each.members.includes(node));
  }

  /**
   * Goes to the next or the previous entry, or match of the search, and around at the ends.
   * @param {number} direction
   */
  step(direction) {
    const count = this.report.entries.length;
    if (this.query()) return this.explorer.step(direction);
    const current = this.currentEntry();
    const from = current < 0 && direction < 0 ? 0 : current;
    if (count > 0) this.go({ entry: (from + direction + count) % count });
  }

  /**
   * Past the last hunk in the pane, it goes on in the next edited script.
   * @param {number} direction
   */
  stepHunk(direction) {
    const { report, details } = this;
    if (details.stepHunk(direction)) return;
    const edited = report.changes.filter((node) => report.editedTextsOf(node).length > 0);
    this.explorer.step(direction, edited);
    details.stepHunk(direction);
  }

  showPosition() {
    const { steps, selected } = this.explorer;
    const [number, total] = this.query()
      ? [steps.indexOf(selected) + 1, counted(steps.length, "match", "matches")]
      : [this.currentEntry() + 1, counted(this.report.entries.length, "entry", "entries")];
    byId("position").textContent = number ? `${grouped(number)} of ${total}` : total;
  }
}

/**
 * Undefined if there is no such node, as when the address was edited or cut short.
 * @param {FileReport} report
 * @param {string} at
 */
function nodeAtAddress(report, at) {
  try {
    return report.nodeAt(JSON.parse(at));
  } catch (error) {
    return undefined;
  }
}

addEventListener("error", ({ error, message }) => {
  if (!error) return; // A browser also reports here that it put off a ResizeObserver.
  byId("status").textContent = `The page has failed, so it may not show every change. ${message}`;
  byId("status").className = "failure";
  byId("status").hidden = false;
});
byId("status").hidden = true;
const page = new Page(readJson("index"));
Object.assign(window, { page }); // For the tests.
listenForKeys(page);
listenToHost(page);
if (page.address.isOwn) byId("tree").focus();
