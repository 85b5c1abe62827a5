/* global Explorer, FileReport, PartList, PartScene, ROOT, byId, counted, element, showDetails */

const SMALL_TREE_SIZE = 100; // A larger tree starts with only its changes listed.
const FILE_STATES = ["", "added", "removed", "edited"]; // Classes, by FileDiff::State.

// Ties the panes together: a selection in any of them goes through `select`.
class Page {
  constructor({ summary, files }) {
    this.files = files;
    this.explorer = new Explorer((node) => this.select(node));
    byId("summary").textContent = summary;
    document.title = `goldendiff: ${summary}`;
    this.listFiles();
    this.listen();
    if (files.length > 0) this.openFile(0);
  }

  listFiles() {
    byId("panes").hidden = !this.files.some((file, index) => file.title || byId(`file-${index}`));
    byId("files").hidden = !this.files.some((file) => file.title);
    this.files.forEach(({ title, summary, state }, index) => {
      const button = element(
        "button",
        FILE_STATES[state],
        element("b", "", title),
        element("span", "faint", summary),
      );
      button.onclick = () => this.openFile(index);
      byId("files").append(button);
    });
  }

  listen() {
    const darkQuery = matchMedia("(prefers-color-scheme: dark)");
    this.setDark(darkQuery.matches);
    darkQuery.onchange = () => this.setDark(darkQuery.matches);
    byId("theme").onclick = () => this.setDark(!this.dark);
    byId("home").onclick = () => this.report && this.select(ROOT);
    byId("search").oninput = byId("only-changes").onchange = () => this.filter();
    byId("previous").onclick = () => this.explorer.step(-1);
    byId("next").onclick = () => this.explorer.step(1);
    byId("show-scene").onclick = () => this.setSceneWanted(!this.sceneWanted);
    for (const button of byId("modes").children) {
      button.onclick = () => {
        press(byId("modes"), button);
        this.scene.mode = button.dataset.mode;
        this.scene.build();
      };
    }
    document.onkeydown = (event) => this.pressKey(event);
  }

  setDark(dark) {
    this.dark = dark;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    if (this.scene) this.scene.build();
  }

  openFile(index) {
    if (!this.files[index]) return;
    this.fileIndex = index;
    press(byId("files"), byId("files").children[index]);
    byId("files").children[index].scrollIntoView({ block: "nearest" });
    const [data, parts] = [byId(`file-${index}`), byId(`parts-${index}`)];
    this.report = new FileReport(data ? data.textContent : '{"parents": [], "marks": []}');
    this.parts = parts && new PartList(parts.textContent);
    this.sceneWanted = false;
    this.explorer.open(this.report);
    byId("only-changes").checked = this.report.size > SMALL_TREE_SIZE;
    byId("show-scene").hidden = !this.parts;
    this.filter();
    // With one change there is nothing to choose from.
    this.select(this.report.changes.length === 1 ? this.report.changes[0] : ROOT);
    // Starting WebGL takes longer than all the rest, so the other panes are painted first.
    const showScene = () => this.setSceneWanted(Boolean(this.parts) && this.parts.changedCount > 0);
    requestAnimationFrame(() => setTimeout(showScene));
  }

  setSceneWanted(wanted) {
    this.sceneWanted = wanted;
    if (wanted && this.scene === undefined) {
      this.scene = PartScene.create((node) => this.select(node, false));
    }
    byId("show-scene").setAttribute("aria-pressed", wanted);
    byId("scene").hidden = !wanted || !this.scene;
    byId("no-webgl").hidden = !wanted || Boolean(this.scene);
    if (wanted && this.scene) this.scene.open(this.report, this.parts, this.explorer.selected);
  }

  filter() {
    this.query = byId("search").value.trim();
    this.explorer.filter(this.query, byId("only-changes").checked);
    this.showPosition();
  }

  select(node, movesCamera = true) {
    this.explorer.select(node);
    this.showPosition();
    if (this.report.size > 0) showDetails(this.report, node, (next) => this.select(next));
    else byId("details").replaceChildren(element("p", "faint", this.files[this.fileIndex].summary));
    if (this.sceneWanted && this.scene) this.scene.select(node, movesCamera);
  }

  showPosition() {
    const { steps, selected } = this.explorer;
    const total = this.query
      ? counted(steps.length, "match", "matches")
      : `${steps.length.toLocaleString("en")} changed`;
    const number = steps.indexOf(selected) + 1;
    byId("position").textContent = number ? `${number.toLocaleString("en")} of ${total}` : total;
  }

  pressKey(event) {
    if (!this.report || event.ctrlKey || event.metaKey || event.altKey) return;
    const search = byId("search");
    const actions =
      event.target === search
        ? {
            Enter: () => this.explorer.step(event.shiftKey ? -1 : 1),
            ArrowDown: () => byId("tree").focus(),
            Escape: () => {
              search.value = "";
              this.filter();
              this.explorer.select(this.explorer.selected);
              byId("tree").focus();
            },
          }
        : {
            j: () => this.explorer.step(1),
            k: () => this.explorer.step(-1),
            "]": () => this.openFile(this.fileIndex + 1),
            "[": () => this.openFile(this.fileIndex - 1),
            "/": () => search.focus(),
            Escape: () => this.select(ROOT),
          };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }
}

function press(group, pressed) {
  for (const button of group.children) button.setAttribute("aria-pressed", button === pressed);
}

window.page = new Page(JSON.parse(byId("index").textContent));
byId("tree").focus();
