/** @typedef {"scene" | "gui" | "none"} PictureName */

/**
 * @param {Map<string, string>} keys From words to their class.
 * @param {string} note
 */
function showLegend(keys, note) {
  const sorted = [...keys].sort(([a], [b]) => a.localeCompare(b));
  const swatches = sorted.map(([words, className]) => element("span", `key ${className}`, words));
  byId("legend").replaceChildren(...swatches, element("span", "faint", note.trim()));
}

// The upper pane. It shows the selection in 3D or as a GUI, and makes way if there is no picture.
class Pictures {
  /**
   * @param {(node: number, movesCamera: boolean) => void} onSelect
   * @param {(news: CameraNews) => void} onCamera
   */
  constructor(onSelect, onCamera) {
    this.onSelect = onSelect;
    this.onCamera = onCamera;
    this.report = new FileReport(NO_DATA, false);
    this.fileIndex = 0;
    /** @type {World | undefined} Read when it is first needed. */
    this.world = undefined;
    /** @type {Scene | null | undefined} Null without WebGL. */
    this.scene = undefined;
    this.guiView = new GuiView((node) => onSelect(node, false));
    /** @type {number[] | undefined} Empty for the whole file, and undefined for what it lacks. */
    this.nodes = [];
    /** @type {ViewName} */
    this.view = "changes";
    /** @type {PictureName} What suits the selection. */
    this.suited = "none";
    /** @type {PictureName | undefined} The user's choice. Only "none" outlasts a selection. */
    this.chosen = undefined;
    /** @type {Gui | undefined} */
    this.gui = undefined;
    this.isAlone = false; // Whether the page shows no other pane.
    this.movesCamera = false;
    this.drawIsDue = false;
    for (const name of /** @type {PictureName[]} */ (["scene", "gui"])) {
      byId(`show-${name}`).onclick = () => {
        this.chosen = this.shown() === name ? "none" : name;
        this.arrange();
      };
    }
    byId("fit").onclick = () => this.fit();
    byId("cut").onchange = byId("gui-hidden").onchange = () => this.arrange();
    byId("gui-choice").onchange = () => onSelect(Number(inputById("gui-choice").value), true);
  }

  /**
   * @param {FileReport} report
   * @param {number} fileIndex
   */
  open(report, fileIndex) {
    this.report = report;
    this.fileIndex = fileIndex;
    this.world = undefined;
    this.gui = undefined;
    const { hasWorld, guis } = report.data;
    byId("show-scene").hidden = !hasWorld;
    byId("show-gui").hidden = guis.length === 0;
    byId("views").hidden = report.isPlain;
    byId("gui-choice").replaceChildren();
    for (const { root } of guis) {
      const names = report
        .lineage(root)
        .slice(-3)
        .map((node) => report.name(node));
      byId("gui-choice").append(new Option(names.join("."), String(root)));
    }
  }

  readWorld() {
    this.world = this.world || new World(readJson(`world-${this.fileIndex}`), this.report);
    return this.world;
  }

  /**
   * @param {number[] | undefined} nodes
   * @param {boolean} movesCamera
   */
  select(nodes, movesCamera) {
    const shown = this.shown();
    this.nodes = nodes;
    this.movesCamera = this.movesCamera || movesCamera;
    this.suited = nodes ? this.suitedTo(nodes) : "none";
    // A click in a picture leaves that picture in place.
    if (this.chosen !== "none") this.chosen = movesCamera ? undefined : shown;
    this.arrange();
  }

  /**
   * @param {number[]} nodes
   * @returns {PictureName}
   */
  suitedTo(nodes) {
    const { report } = this;
    const { guis, hasWorld, changesWorld } = report.data;
    if (nodes.length === 0) {
      this.gui = guis[0];
      return changesWorld ? "scene" : this.gui && this.gui.isChanged ? "gui" : "none";
    }
    if (nodes.every((node) => report.editedTextsOf(node).length > 0 && report.isScript(node)))
      return "none";
    const drawing = findGui(report, nodes, "draws");
    const inside = findGui(report, nodes, "inside");
    this.gui = drawing || inside || this.gui || guis[0];
    if (drawing) return "gui";
    if (hasWorld && this.readWorld().partsOf(nodes).length > 0) return "scene";
    return inside ? "gui" : "none";
  }

  /** @returns {PictureName} */
  shown() {
    if (!this.isAlone) return this.chosen || this.suited;
    return this.suited === "none" && this.report.data.hasWorld ? "scene" : this.suited;
  }

  arrange() {
    const shown = this.shown();
    byId("picture").hidden = shown === "none";
    byId("picture").dataset.shows = shown;
    setPressed(byId("show-scene"), shown === "scene");
    setPressed(byId("show-gui"), shown === "gui");
    for (const each of findAll(byId("views"), "button"))
      setPressed(each, each.dataset.view === this.view);
    if (this.drawIsDue) return;
    // A picture takes longer than all the rest, so the other panes are painted first.
    this.drawIsDue = true;
    requestAnimationFrame(() => setTimeout(() => this.draw()));
  }

  draw() {
    this.drawIsDue = false;
    const { report, gui, nodes } = this;
    const view = report.isPlain ? "new" : this.view;
    byId("no-picture").hidden = true;
    byId("legend").replaceChildren();
    if (byId("stage").clientHeight === 0) return;
    try {
      if (this.shown() === "scene") {
        this.drawScene(view);
      } else if (gui) {
        inputById("gui-choice").value = String(gui.root);
        this.guiView.show(report, gui, nodes || [], view);
      }
    } catch (error) {
      this.showFailure(`This picture cannot be drawn: ${messageOf(error)}.`);
    }
  }

  /** @param {ViewName} view */
  drawScene(view) {
    if (this.scene === undefined) {
      this.scene = Scene.create((node) => this.onSelect(node, false), this.onCamera);
    }
    if (!this.scene) {
      return this.showFailure(
        "The 3D view needs WebGL 2, which this browser lacks or has turned off.",
      );
    }
    const { nodes } = this;
    const world = this.readWorld();
    this.scene.show(world, nodes && world.partsOf(nodes), view, this.movesCamera);
    this.movesCamera = false;
  }

  /** @param {string} text */
  showFailure(text) {
    byId("no-picture").textContent = `${text} The rest of the report works without it.`;
    byId("no-picture").hidden = false;
  }

  fit() {
    if (this.scene && this.shown() === "scene") this.scene.fit();
  }
}
