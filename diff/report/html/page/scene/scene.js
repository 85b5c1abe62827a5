// How many triangles of unchanged parts are drawn, with a graphics card and without one.
const TRIANGLE_BUDGETS = { fast: 4000000, slow: 300000 };
const SOFTWARE_RENDERER = /SwiftShader|llvmpipe|Basic Render|Software/;
const TRIANGLES_PER_PART = 25; // What a part costs apart from its triangles.
const HEADROOM = 3; // Studs that a cut leaves above the focus.
const LEAST_FRAMED_DISTANCE = 14;
/** @type {Record<number, string>} By Mark. */
const VOXEL_WORDS = { 2: "repainted", 5: "terrain added", 6: "dug out" };

/**
 * @typedef {object} CameraNews What the views in neighbouring frames tell each other.
 * @property {Pose} [pose] After the user has moved the camera.
 * @property {number[]} [extents] Of what a view frames, so that all can frame the same.
 */

// The 3D view. It draws only when something has changed.
class Scene {
  /**
   * Null without WebGL.
   * @param {(node: number) => void} onSelect
   * @param {(news: CameraNews) => void} onCamera
   */
  static create(onSelect, onCamera) {
    const gl = /** @type {HTMLCanvasElement} */ (byId("canvas")).getContext("webgl2");
    if (!gl) return null;
    const about = gl.getExtension("WEBGL_debug_renderer_info");
    const isSlow = about && SOFTWARE_RENDERER.test(gl.getParameter(about.UNMASKED_RENDERER_WEBGL));
    return new Scene(gl, TRIANGLE_BUDGETS[isSlow ? "slow" : "fast"], onSelect, onCamera);
  }

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} budget
   * @param {(node: number) => void} onSelect
   * @param {(news: CameraNews) => void} onCamera
   */
  constructor(gl, budget, onSelect, onCamera) {
    this.budget = budget;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    this.onCamera = onCamera;
    this.painter = new Painter(gl);
    this.camera = new Camera();
    /** @type {Looks | undefined} */
    this.looks = undefined;
    /** @type {ViewName} */
    this.view = "changes";
    /** @type {number[]} */
    this.selection = [];
    this.lacksSelection = false;
    /** @type {number[]} Of what is framed, along the sides of the view. */
    this.extents = this.camera.sides(1, 1).map(() => -Infinity);
    this.isFitted = false; // Until the user moves the camera, it follows the canvas's size.
    this.drawIsDue = false;
    const onMove = () => {
      this.isFitted = false;
      onCamera({ pose: this.camera.pose });
      this.requestDraw();
    };
    listenForGestures(this.canvas, this.camera, onMove, (event) => {
      const node = this.nodeAt(event.offsetX, event.offsetY);
      if (node !== undefined) onSelect(node);
    });
    new ResizeObserver(() => {
      const { canvas } = this;
      if (
        canvas.clientHeight === 0 ||
        String(this.pixelSize()) === `${canvas.width},${canvas.height}`
      )
        return;
      if (this.isFitted) this.fit();
      else this.requestDraw();
    }).observe(this.canvas);
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => {
      const { passes, ceiling } = this.painter;
      this.painter = Object.assign(new Painter(gl), { ceiling });
      this.painter.load(passes);
      this.requestDraw();
    });
  }

  /**
   * @param {World} world
   * @param {number[] | undefined} selection Its parts. Undefined for an instance that is not there.
   * @param {ViewName} view
   * @param {boolean} movesCamera
   */
  show(world, selection, view, movesCamera) {
    const isNew = !this.looks || this.looks.world !== world;
    const looks = (this.looks = this.looks && !isNew ? this.looks : new Looks(world));
    this.view = view;
    this.selection = selection || [];
    this.lacksSelection = !selection;
    if (movesCamera || isNew) this.fit();
    this.cut(world, movesCamera || isNew);
    const { ceiling } = this.painter;
    /** @param {number} part */
    const isCutAway = (part) =>
      ceiling < Infinity &&
      (view !== "changes" || world.mark(part) === Mark.NONE) &&
      world.bottom(part) > ceiling &&
      !world.isTerrain(part);
    const inView = world.all.filter((part) => looks.isIn(part, view) && !isCutAway(part));
    const drawn = this.withinBudget(world, inView);
    const ink = getComputedStyle(this.canvas).color.split(/\D+/).slice(1, 4).map(Number);
    this.painter.load(looks.passes(drawn, this.selection, view, ink));
    this.describe(looks, drawn, inView.length - drawn.length + world.data.omittedCount);
    this.requestDraw();
  }

  /**
   * Every change and all terrain, and as many of the nearest other parts as can be drawn quickly.
   * @param {World} world
   * @param {number[]} parts
   */
  withinBudget(world, parts) {
    /** @param {number} part */
    const isOptional = (part) => world.mark(part) === Mark.NONE && !world.isTerrain(part);
    /** @param {number} part */
    const cost = (part) => TRIANGLES_PER_PART + world.triangleCount(part);
    const others = parts.filter(isOptional);
    const total = others.reduce((sum, part) => sum + cost(part), 0);
    if (total <= this.budget) return parts;
    // What looks largest from the camera's target comes first.
    const { target, distance } = this.camera.pose;
    const worth = new Float32Array(world.all.length);
    for (const part of others) {
      const away = Math.hypot(...plus(world.position(part), target, -1)) + distance / 10;
      worth[part] = Math.hypot(...world.size(part)) / away / Math.sqrt(cost(part));
    }
    for (const part of this.selection) worth[part] += 1;
    others.sort((a, b) => worth[b] - worth[a]);
    let left = this.budget;
    const kept = others.filter((part) => (left -= cost(part)) >= 0);
    return parts.filter((part) => !isOptional(part)).concat(kept);
  }

  sides() {
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    return this.camera.sides(aspect, this.selection.length > 0 ? 0.7 : 0.88);
  }

  /**
   * The changes in the selection or in the whole file, on both sides. Or else all of it.
   * @param {World} world
   */
  focus(world) {
    if (this.lacksSelection) return [];
    const scope = this.selection.length > 0 ? this.selection : world.all;
    const changed = scope.filter((part) => world.mark(part) !== Mark.NONE);
    return changed.length > 0 ? changed : withoutOutliers(world, scope);
  }

  /**
   * Cuts the world off just above the focus, if the user asks for that or a roof hides it.
   * @param {World} world
   * @param {boolean} decides Whether to look for a roof.
   */
  cut(world, decides) {
    const choice = inputById("cut");
    // A click on a part moves neither the camera nor the cut.
    if (!decides && choice.checked === this.painter.ceiling < Infinity) return;
    const focus = this.focus(world);
    const height = extentsOf(world, focus, [[0, 1, 0]])[0] + HEADROOM;
    if (decides) choice.checked = isRoofedOver(world, focus, this.camera.eye(), height);
    this.painter.ceiling = choice.checked && focus.length > 0 ? height : Infinity;
  }

  fit() {
    if (!this.looks) return;
    const { world } = this.looks;
    const extents = extentsOf(world, this.focus(world), this.sides());
    this.isFitted = true;
    this.frame(extents);
    this.onCamera({ extents });
  }

  /** @param {number[]} extents */
  frame(extents) {
    if (extents.every(Number.isFinite))
      this.camera.fit(this.sides(), extents, LEAST_FRAMED_DISTANCE);
    this.extents = extents;
    this.requestDraw();
  }

  /** @param {CameraNews} news */
  follow({ pose, extents }) {
    if (pose) {
      this.camera.pose = pose;
      this.isFitted = false;
      this.requestDraw();
    } else if (extents) {
      const both = extents.map((extent, index) => Math.max(extent, this.extents[index]));
      this.frame(both);
      if (both.some((extent, index) => extent > extents[index])) this.onCamera({ extents: both });
    }
  }

  /**
   * Fills the legend with what is drawn.
   * @param {Looks} looks
   * @param {number[]} drawn
   * @param {number} omittedCount
   */
  describe(looks, drawn, omittedCount) {
    const { world } = looks;
    /** @type {Map<string, string>} From words to their class. */
    const keys = new Map();
    for (const part of this.view === "changes" ? drawn : []) {
      const mark = world.mark(part);
      const isVoxel = world.side(part) === Side.NEITHER;
      if (mark) keys.set(isVoxel ? VOXEL_WORDS[mark] : MARKS[mark].words, MARKS[mark].name);
    }
    const shapes = new Set(drawn.map((part) => world.shape(part)));
    const finishes = [...shapes].map((shape) => looks.finish(shape));
    if (finishes.includes(Finish.HULLS)) keys.set("collision shape in place of a mesh", "hulls");
    if (finishes.includes(Finish.STAND_IN)) keys.set("box in place of a mesh", "stand-in");
    const omitted = `${counted(omittedCount, "small or distant part")} not drawn.`;
    const cut = this.painter.ceiling < Infinity ? "Cut off above." : "";
    showLegend(keys, `${cut} ${omittedCount > 0 ? omitted : ""}`);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nodeAt(x, y) {
    const { width, clientWidth, clientHeight } = this.canvas;
    const [left, bottom] = [x, clientHeight - y].map((n) => Math.floor((n * width) / clientWidth));
    const id = this.painter.pick(this.camera, Math.max(left, 0), Math.max(bottom, 0));
    return id && this.looks ? this.looks.world.node(id - 1) : undefined;
  }

  pixelSize() {
    const { clientWidth, clientHeight } = this.canvas;
    return [clientWidth, clientHeight].map((length) => Math.round(length * devicePixelRatio));
  }

  requestDraw() {
    if (this.drawIsDue) return;
    this.drawIsDue = true;
    requestAnimationFrame(() => {
      this.drawIsDue = false;
      const { canvas } = this;
      const [width, height] = this.pixelSize();
      if (width === 0 || height === 0) return;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      this.painter.draw(this.camera);
      performance.mark("scene drawn");
    });
  }
}
