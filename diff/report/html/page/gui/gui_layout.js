// Works out where Roblox would put the elements of a user interface.

/**
 * @typedef {[node: number, parent: number, defaults: number, properties: number][]} GuiSide
 *   The elements in the order of the file. The last two numbers are indexes into the pool.
 * @typedef {{root: number, isChanged: boolean, old: GuiSide, new: GuiSide}} Gui
 * @typedef {Record<string, any>} GuiProperties By their names in Roblox. An enum is its item's
 *   name, and a UDim, UDim2, Vector2, Color3 or keypoint is an array of its numbers.
 * @typedef {number[]} Pair Along x, and along y.
 */

const SCREEN_SIZE = [1280, 720];
const MAX_GUI_DEPTH = 60;
const AXES = [0, 1];
const AXIS_NAMES = ["X", "Y"];
/** @type {Record<string, number>} */
const ALIGNMENTS = { Left: 0, Top: 0, Center: 0.5, Right: 1, Bottom: 1 };

/** @type {(udim: number[] | undefined, length: number) => number} */
const resolveUDim = (udim, length) => (udim ? udim[0] * length + udim[1] : 0);

/** @type {(udim2: number[], area: Pair) => Pair} */
const resolveUDim2 = (udim2, area) =>
  AXES.map((axis) => resolveUDim(udim2.slice(2 * axis), area[axis]));

// A screen, a folder or an element, with the UI modifiers that it holds.
class GuiBox {
  /**
   * @param {number} node
   * @param {string} name
   * @param {GuiProperties} properties
   * @param {number} depth
   */
  constructor(node, name, properties, depth) {
    this.node = node;
    this.name = name;
    this.properties = properties;
    this.depth = depth;
    this.isElement = "AnchorPoint" in properties;
    this.isVisible = properties.Visible !== false;
    /** @type {GuiBox[]} */
    this.children = [];
    /** @type {Record<string, GuiProperties | undefined>} By class. */
    this.modifiers = {};
    /** @type {number[]} */
    this.modifierNodes = [];
    this.position = [0, 0]; // Within its parent.
    this.size = [0, 0];
    this.contentStart = [0, 0];
    this.contentSize = [0, 0];
    this.laidOutFor = "";
  }

  /**
   * The root's box. Undefined if this side lacks the GUI.
   * @param {GuiSide} elements
   * @param {any[]} pool
   * @param {(node: number) => string} nameOf
   * @returns {GuiBox | undefined}
   */
  static treeOf(elements, pool, nameOf) {
    /** @type {Map<number, GuiBox>} */
    const boxes = new Map();
    for (const [node, parentNode, defaults, own] of elements) {
      const properties = { ...pool[defaults], ...pool[own] };
      const parent = boxes.get(parentNode);
      if (node !== parentNode && (!parent || parent.depth >= MAX_GUI_DEPTH)) continue;
      if (parent && properties.ClassName.startsWith("UI")) {
        parent.modifierNodes.push(node);
        if (properties.Enabled !== false) parent.modifiers[properties.ClassName] = properties;
        continue;
      }
      const box = new GuiBox(node, nameOf(node), properties, parent ? parent.depth + 1 : 0);
      boxes.set(node, box);
      if (parent) parent.children.push(box);
    }
    return boxes.values().next().value;
  }

  /** @returns {GuiBox[]} Itself, and all below it. */
  all() {
    return [this, ...this.children.flatMap((child) => child.all())];
  }

  scale() {
    return this.modifiers.UIScale ? this.modifiers.UIScale.Scale : 1;
  }

  layOutAsRoot() {
    const { ClassName, CanvasSize, Size } = this.properties;
    // A billboard's scale is in studs, whose size on the screen depends on the distance.
    const BILLBOARD_STUD = [60, 60];
    if (ClassName === "SurfaceGui") this.layOut(CanvasSize);
    else if (ClassName === "BillboardGui") this.layOut(resolveUDim2(Size, BILLBOARD_STUD));
    else this.placeFreely(SCREEN_SIZE, [0, 0]);
  }

  /** @param {Pair} area Of its parent. */
  wantedSize(area) {
    const { Size, SizeConstraint } = this.properties;
    if (!this.isElement) return area;
    const axis = ["RelativeXX", "RelativeYY"].indexOf(SizeConstraint);
    return resolveUDim2(Size, axis < 0 ? area : [area[axis], area[axis]]);
  }

  /**
   * @param {Pair} area
   * @param {Pair} start
   */
  placeFreely(area, start) {
    const wanted = this.wantedSize(area);
    this.layOut(wanted.map(Math.abs), area);
    const { Position, AnchorPoint } = this.properties;
    const anchored = this.isElement ? resolveUDim2(Position, area) : [0, 0];
    this.position = AXES.map((axis) => {
      const anchor = this.isElement ? AnchorPoint[axis] : 0;
      // With a negative size, an element reaches the other way from its position.
      const share = wanted[axis] < 0 ? 1 - anchor : anchor;
      return start[axis] + anchored[axis] - share * this.size[axis] * this.scale();
    });
  }

  /**
   * Takes the size as far as its constraints allow, and places its children.
   * @param {Pair} wanted
   * @param {Pair} area Of its parent.
   */
  layOut(wanted, area = wanted) {
    // A parent that grows lays out its children again, which would double the work at each level.
    if (this.laidOutFor === String(wanted)) return;
    this.laidOutFor = String(wanted);
    this.size = this.constrained(wanted, area);
    const needed = this.placeChildren();
    const { AutomaticSize = "" } = this.properties;
    if (!AXIS_NAMES.some((name) => AutomaticSize.includes(name))) return;
    const width = AutomaticSize.includes("X")
      ? Math.max(area[0], this.contentSize[0])
      : this.contentSize[0];
    const text = guiTextOf(this);
    const textSize = text && !this.properties.TextScaled ? text.measure(text.size, width) : [0, 0];
    const grown = this.size.map((length, axis) => {
      const lack = Math.max(needed[axis], textSize[axis]) - this.contentSize[axis];
      return length + (AutomaticSize.includes(AXIS_NAMES[axis]) ? Math.max(lack, 0) : 0);
    });
    this.size = this.constrained(grown, area);
    this.placeChildren();
  }

  /**
   * @param {Pair} size
   * @param {Pair} area
   */
  constrained(size, area) {
    const { UIAspectRatioConstraint: aspect, UISizeConstraint: limits } = this.modifiers;
    if (limits) {
      // JSON has null for infinity.
      const most = limits.MaxSize.map((/** @type {?number} */ n) => (n === null ? Infinity : n));
      size = AXES.map((axis) => Math.max(limits.MinSize[axis], Math.min(most[axis], size[axis])));
    }
    if (!aspect || !(aspect.AspectRatio > 0)) return size;
    const ratio = aspect.AspectRatio;
    const dominant = aspect.DominantAxis === "Height" ? size[1] * ratio : size[0];
    const width =
      aspect.AspectType === "ScaleWithParentSize"
        ? Math.min(dominant, area[0], area[1] * ratio)
        : Math.min(size[0], size[1] * ratio);
    return [width, width / ratio];
  }

  /** Returns how much room the visible ones take. */
  placeChildren() {
    const { UIPadding: padding = {}, UIListLayout, UIPageLayout, UIGridLayout } = this.modifiers;
    const { ClassName, CanvasSize } = this.properties;
    const canvas = ClassName === "ScrollingFrame" ? resolveUDim2(CanvasSize, this.size) : [0, 0];
    const outer = AXES.map((axis) => Math.max(this.size[axis], canvas[axis]));
    /** @param {string[]} edges */
    const inset = (edges) =>
      AXES.map((axis) => resolveUDim(padding[`Padding${edges[axis]}`], outer[axis]));
    const [start, end] = [inset(["Left", "Top"]), inset(["Right", "Bottom"])];
    const area = AXES.map((axis) => Math.max(0, outer[axis] - start[axis] - end[axis]));
    this.contentStart = start;
    this.contentSize = area;

    const visible = this.children.filter((child) => child.isVisible && child.isElement);
    const list = UIListLayout || UIPageLayout;
    const arranged = new Set(list || UIGridLayout ? visible : []);
    for (const child of this.children) if (!arranged.has(child)) child.placeFreely(area, start);
    if (list) return arrangeList(visible, list, area, start);
    if (UIGridLayout) return arrangeGrid(visible, UIGridLayout, area, start);
    return AXES.map((axis) =>
      visible.reduce(
        (most, { position, size }) => Math.max(most, position[axis] + size[axis] - start[axis]),
        0,
      ),
    );
  }
}
