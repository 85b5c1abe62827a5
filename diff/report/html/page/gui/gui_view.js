const LARGEST_GUI_ZOOM = 2;
const READABLE_GUI_ZOOM = 0.5; // Below it, the view closes in on what is selected or changed.
const LEAST_GUI_REGION = [360, 200];
const GUI_MARGIN = 12;

/** @typedef {{start: Pair, end: Pair}} Region */

/**
 * Undefined if there are none.
 * @param {Region[]} regions
 * @returns {Region | undefined}
 */
function regionAround(regions) {
  if (regions.length === 0) return undefined;
  return regions.reduce((a, b) => ({
    start: AXES.map((axis) => Math.min(a.start[axis], b.start[axis])),
    end: AXES.map((axis) => Math.max(a.end[axis], b.end[axis])),
  }));
}

/**
 * The GUI that draws one of the nodes, or that lies inside one.
 * @param {FileReport} report
 * @param {number[]} nodes
 * @param {"draws" | "inside"} relation
 */
function findGui(report, nodes, relation) {
  const wanted = new Set(nodes);
  return report.data.guis.find((gui) =>
    relation === "draws"
      ? gui.old.concat(gui.new).some(([node]) => wanted.has(node))
      : report.lineage(gui.root).some((node) => wanted.has(node)),
  );
}

// A GUI before and after, with its changed elements outlined.
class GuiView {
  /** @param {(node: number) => void} onSelect */
  constructor(onSelect) {
    this.pane = byId("gui");
    /** @type {Region | undefined} All that is painted. */
    this.whole = undefined;
    /** @type {Region | undefined} What is selected, or else what changed. */
    this.focus = undefined;
    this.pane.onclick = (event) => {
      const drawn = targetIn(event, ".gui-box");
      if (drawn) onSelect(Number(drawn.dataset.node));
    };
    byId("gui-whole").onchange = () => this.zoom();
    new ResizeObserver(() => this.zoom()).observe(this.pane);
  }

  /**
   * @param {FileReport} report
   * @param {Gui} gui
   * @param {number[]} selection
   * @param {ViewName} view
   */
  show(report, gui, selection, view) {
    /** @type {SideName[]} */
    const sides = view === "changes" ? ["old", "new"] : [view];
    const trees = sides.map((side) => {
      /** @param {number} node */
      const nameOf = (node) => (side === "old" ? report.oldName(node) : report.name(node));
      return { side, root: GuiBox.treeOf(gui[side], report.pool, nameOf) };
    });
    const boxes = trees.flatMap(({ root }) => (root ? root.all() : []));
    const selected = new Set(selection);
    const picked = boxes.filter((box) =>
      [box.node, ...box.modifierNodes].some((node) => selected.has(node)),
    );
    const changed = boxes.filter((box) => markOfBox(report, box) > Mark.RESAVED);
    const wanted = picked.some((box) => box.depth > 0) ? picked : changed;
    const isRevealed = revealWanted(report, boxes, wanted);
    const isBare = inputById("gui-hidden").checked || !visibleAmong(boxes).some(isPainted);
    if (isBare) boxes.forEach(unhide);
    this.pane.classList.toggle("bare", isBare);

    /** @type {Map<GuiBox, HTMLElement>} */
    const drawnBoxes = new Map();
    // A GUI that only one file holds takes the whole pane.
    const shown = trees.filter(({ root }) => root || trees.length === 1);
    this.pane.replaceChildren(
      ...shown.map(({ side, root }) => {
        const screen = element("div", "gui-screen");
        if (root) {
          root.layOutAsRoot();
          const isGlobal = root.properties.ZIndexBehavior === "Global";
          screen.append(drawGuiBox(root, isGlobal, (box, drawn) => drawnBoxes.set(box, drawn)));
        }
        const caption = !root
          ? "Not in this file"
          : view !== "changes"
            ? ""
            : side === "old"
              ? "Old"
              : "New";
        return element("figure", side, screen, caption && element("figcaption", "", caption));
      }),
    );

    /** @type {Map<string, string>} */
    const keys = new Map();
    for (const [box, drawn] of drawnBoxes) {
      drawn.dataset.node = String(box.node);
      drawn.title = `${box.properties.ClassName} ${box.name}`;
      const mark = view === "changes" && box.isElement ? markOfBox(report, box) : Mark.NONE;
      if (mark <= Mark.RESAVED) continue;
      drawn.classList.add("outlined", MARKS[mark].name);
      keys.set(MARKS[mark].words, MARKS[mark].name);
    }
    /** @param {GuiBox[]} some */
    const drawnOf = (some) =>
      some.filter((box) => box.isElement).flatMap((box) => drawnBoxes.get(box) || []);
    for (const drawn of drawnOf(picked)) drawn.classList.add("selected");
    this.measure(drawnOf(wanted));
    const hiddenCount = new Set(
      changed.filter((box) => !drawnBoxes.has(box)).map((box) => box.node),
    ).size;
    const notes = [
      isRevealed || isBare ? "Also shows what is hidden in the file." : "",
      hiddenCount > 0 ? `${counted(hiddenCount, "changed element")} hidden.` : "",
    ];
    showLegend(keys, notes.join(" "));
    this.zoom();
  }

  /**
   * Finds the regions to zoom to, while the GUI is at its own size.
   * @param {HTMLElement[]} wanted
   */
  measure(wanted) {
    /** @param {Element} drawn */
    const regionOf = (drawn) => {
      const screen = (drawn.closest(".gui-screen") || drawn).getBoundingClientRect();
      const { left, top, right, bottom } = drawn.getBoundingClientRect();
      return {
        start: [left - screen.x, top - screen.y],
        end: [right - screen.x, bottom - screen.y],
      };
    };
    for (const list of findAll(this.pane, ".scrolls")) {
      const first = wanted.find((drawn) => list.contains(drawn));
      if (!first) continue;
      const [inner, outer] = [regionOf(first), regionOf(list)];
      const [x, y] = AXES.map((axis) =>
        Math.min(inner.end[axis] - outer.end[axis], inner.start[axis] - outer.start[axis]),
      );
      list.scrollBy(x, y);
    }
    // What is clipped takes no more room than the outermost element that clips it.
    /** @type {(drawn: Element) => Element} */
    const clipped = (drawn) => {
      const clip = drawn.parentElement && drawn.parentElement.closest(".clips");
      const [inner, outer] = [regionOf(drawn), regionOf(clip || drawn)];
      const spills = AXES.some(
        (axis) => inner.start[axis] < outer.start[axis] || inner.end[axis] > outer.end[axis],
      );
      return clip && spills ? clipped(clip) : drawn;
    };
    const painted = findAll(this.pane, ".painted, .outlined").concat(wanted);
    this.whole = regionAround(painted.map(clipped).map(regionOf));
    this.focus = regionAround(wanted.map(clipped).map(regionOf));
  }

  zoom() {
    const figures = findAll(this.pane, "figure");
    const { clientWidth, clientHeight } = this.pane;
    const whole = this.whole || { start: [0, 0], end: SCREEN_SIZE };
    /** @type {(region: Region, least: Pair) => {region: Region, zoom: number, room: Pair}} */
    const bestFit = (region, least) => {
      const rooms = [
        [clientWidth / figures.length, clientHeight],
        [clientWidth, clientHeight / figures.length],
      ];
      const [beside, stacked] = rooms.map((room) => {
        const zooms = AXES.map(
          (axis) =>
            (room[axis] - 2 * GUI_MARGIN) /
            Math.max(least[axis], region.end[axis] - region.start[axis]),
        );
        return { region, room, zoom: Math.max(0.01, Math.min(LARGEST_GUI_ZOOM, ...zooms)) };
      });
      return stacked.zoom > beside.zoom ? stacked : beside;
    };
    let fit = bestFit(whole, [1, 1]);
    if (this.focus && fit.zoom < READABLE_GUI_ZOOM && !inputById("gui-whole").checked) {
      const close = bestFit(this.focus, LEAST_GUI_REGION);
      if (close.zoom > fit.zoom) fit = close;
    }
    const { region, zoom, room } = fit;
    this.pane.classList.toggle("stacked", room[1] < clientHeight);
    this.pane.style.setProperty("--zoom", String(zoom));
    const shift = AXES.map((axis) => {
      // The view stays within the GUI where it can.
      const half = (room[axis] / 2 - GUI_MARGIN) / zoom;
      const [least, most] = [whole.start[axis] + half, whole.end[axis] - half];
      const wanted = (region.start[axis] + region.end[axis]) / 2;
      const centre = least > most ? (least + most) / 2 : Math.max(least, Math.min(most, wanted));
      return `${room[axis] / 2 - centre * zoom}px`;
    });
    for (const screen of findAll(this.pane, ".gui-screen")) {
      screen.style.transform = `translate(${shift}) scale(${zoom})`;
    }
  }
}

/**
 * A change to a modifier, such as a UICorner, is a change to its element.
 * @param {FileReport} report
 * @param {GuiBox} box
 */
function markOfBox(report, { node, modifierNodes }) {
  const own = report.isChange(node) ? report.marks[node] : Mark.NONE;
  const isRestyled = modifierNodes.some(
    (each) => report.isChange(each) && report.marks[each] > Mark.RESAVED,
  );
  return Math.max(own, isRestyled ? Mark.EDITED : Mark.NONE);
}
