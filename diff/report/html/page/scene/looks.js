// Decides how each part looks, and gathers those that look alike into the painter's passes.

// By Mark: red, green and blue.
const MARK_COLORS = [
  [],
  [],
  [255, 184, 48],
  [64, 140, 255],
  [178, 110, 255],
  [52, 208, 100],
  [255, 64, 64],
];
const NEUTRAL_GREY = [176, 180, 188];
const MAX_OUTLINE_COUNT = 60;
const MAX_DOT_COUNT = 500;
const MAX_TRAIL_COUNT = 50;
const HIDDEN_OPACITY = 0.45; // Of a change that is seen through what covers it.
// Where faces lie in one plane, what is new wins over what was there, and both over the rest.
const Rank = { GHOST: 5, UNCHANGED: 6 };
const RANK_OF_MARK = [Rank.UNCHANGED, Rank.UNCHANGED, 2, 3, 4, 1, Rank.GHOST];

/**
 * @typedef {"changes" | SideName} ViewName
 * @typedef {object} Look
 * @property {number} part
 * @property {number[]} color With its opacity.
 * @property {number} rank
 * @property {Batch["meshColors"]} meshColors
 */

/** @type {(a: number[], b: number[], share: number) => number[]} */
const mixed = (a, b, share) => [0, 1, 2].map((each) => a[each] + (b[each] - a[each]) * share);

class Looks {
  /** @param {World} world */
  constructor(world) {
    this.world = world;
    /** @type {Map<number, Geometry>} By shape. */
    this.meshes = new Map();
  }

  /**
   * Whether the view draws the part, if it is near enough.
   * @param {number} part
   * @param {ViewName} view
   */
  isIn(part, view) {
    const side = this.world.side(part);
    if (view !== "changes")
      return side === Side.BOTH || side === (view === "old" ? Side.OLD : Side.NEW);
    return side !== Side.OLD || this.world.mark(part) !== Mark.NONE;
  }

  /**
   * In its own colour. Among the changes that is paler, so that only they stand out.
   * @param {number} part
   * @param {ViewName} view
   * @returns {Look}
   */
  ownLook(part, view) {
    const color = this.world.color(part);
    const rank = Rank.UNCHANGED;
    if (view !== "changes") return { part, color, rank, meshColors: [1, 1] };
    const saturation = this.world.isTerrain(part) ? 0.6 : 0.22;
    const grey = 105 + 0.5 * dot(color, [0.3, 0.6, 0.1]);
    const pale = mixed([grey, grey, grey], color, saturation);
    return { part, color: [...pale, color[3]], rank, meshColors: [saturation, 1] };
  }

  /**
   * @param {number} part
   * @param {boolean} isDimmed
   * @returns {Look}
   */
  markedLook(part, isDimmed) {
    const { world } = this;
    const mark = world.mark(part);
    const isGone = mark === Mark.REMOVED || world.side(part) === Side.OLD;
    // An invisible part is often a large zone, which would hide all that it holds.
    const isFaint = world.color(part)[3] < 50 || (isGone && mark !== Mark.REMOVED);
    const color = mixed(MARK_COLORS[mark], NEUTRAL_GREY, isDimmed ? 0.6 : 0);
    const opacity = isFaint ? 70 : isGone ? 150 : 255;
    const rank = isGone ? Rank.GHOST : RANK_OF_MARK[mark];
    return { part, color: [...color, opacity], rank, meshColors: [0, 0] };
  }

  /**
   * @param {number[]} parts
   * @param {number[]} selection
   * @param {ViewName} view
   * @param {number[]} ink The colour of the selection's outline.
   * @returns {Pass[]}
   */
  passes(parts, selection, view, ink) {
    const { world } = this;
    const selected = new Set(selection);
    /** @param {number} part */
    const isMarked = (part) => view === "changes" && world.mark(part) !== Mark.NONE;
    const dims = selection.some(isMarked);
    const marked = parts
      .filter(isMarked)
      .map((part) => this.markedLook(part, dims && !selected.has(part)));
    const others = parts.filter((part) => !isMarked(part)).map((part) => this.ownLook(part, view));
    /** @param {Look} look */
    const isSolid = ({ color }) => color[3] > 230;
    /** @param {Look} look */
    const isClear = (look) => !isSolid(look) && look.color[3] > 0;
    const solids = this.batches(marked.filter(isSolid));
    const ghosts = this.batches(marked.filter(isClear));

    const outlined = selection.filter((part) => this.isIn(part, view) && !world.isTerrain(part));
    const outlines = (outlined.length > MAX_OUTLINE_COUNT ? [] : outlined).map((part) => ({
      ...this.ownLook(part, view),
      color: [...ink, 255],
    }));
    // With few unchanged parts, little can be covered.
    const covered = marked.length > 20 * others.length ? [] : solids.concat(ghosts);
    const hidden =
      marked.length > 0
        ? covered
        : this.batches(others.filter(({ part }) => outlines.length > 0 && selected.has(part)));
    const dots = this.lonely(
      marked.filter((look) => isSolid(look) || world.mark(look.part) === Mark.REMOVED),
    );
    const opaqueDots = dots.map((look) => ({ ...look, color: [...look.color.slice(0, 3), 255] }));
    return [
      { batches: solids.concat(this.batches(others.filter(isSolid))) },
      { batches: ghosts, opacity: 1 },
      { batches: this.batches(others.filter(isClear)), opacity: 1, isUnpickable: true },
      { batches: hidden, opacity: HIDDEN_OPACITY, isOnTop: true },
      { batches: this.batchOf(opaqueDots, CENTRE, Finish.DOT), isOnTop: true },
      {
        batches: [
          ...this.trails(marked, selected),
          ...this.batchOf(outlines, BOX_EDGES, Finish.LINE),
        ],
        isOnTop: true,
        isUnpickable: true,
      },
    ];
  }

  /**
   * Leaves out the parts that stand in a crowd, whose shape their dots would only blur.
   * @param {Look[]} looks
   */
  lonely(looks) {
    const [CELL_SIZE, CROWD_COUNT] = [64, 5];
    if (looks.length <= MAX_DOT_COUNT) return looks;
    const cells = looks.map(({ part }) =>
      String(this.world.position(part).map((along) => Math.floor(along / CELL_SIZE))),
    );
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const cell of cells) counts.set(cell, (counts.get(cell) || 0) + 1);
    return looks.filter((_, index) => Number(counts.get(cells[index])) < CROWD_COUNT);
  }

  /** @param {Look[]} looks */
  batches(looks) {
    /** @type {Map<number, Look[]>} */
    const groups = new Map();
    for (const look of looks) {
      const key = this.world.shape(look.part) * (Rank.UNCHANGED + 1) + look.rank;
      const group = groups.get(key);
      if (group) group.push(look);
      else groups.set(key, [look]);
    }
    return [...groups.values()].flatMap((group) => {
      const shape = this.world.shape(group[0].part);
      return this.batchOf(group, this.geometry(shape), this.finish(shape));
    });
  }

  /**
   * One batch, or none if there is nothing to draw.
   * @param {Look[]} looks
   * @param {Geometry} geometry
   * @param {number} finish
   * @returns {Batch[]}
   */
  batchOf(looks, geometry, finish) {
    if (looks.length === 0) return [];
    const records = new Uint8Array(looks.length * RECORD_SIZE);
    const view = new DataView(records.buffer);
    looks.forEach(({ part, color }, index) => {
      const [from, to] = [part * RECORD_SIZE, index * RECORD_SIZE];
      records.set(this.world.bytes.subarray(from, from + RECORD_SIZE), to);
      records.set(color, to + Field.COLOR);
      view.setUint32(to, part + 1, true);
    });
    const [{ part, rank, meshColors }] = looks;
    const canBeCut = rank === Rank.UNCHANGED && !this.world.isTerrain(part);
    return [{ geometry, finish, records, rank, meshColors, canBeCut }];
  }

  /**
   * A line from where each part was to where it is. Of many, only the selected ones have one.
   * @param {Look[]} marked
   * @param {Set<number>} selected
   */
  trails(marked, selected) {
    const { world } = this;
    const all = marked.filter(
      ({ part }) => world.side(part) === Side.OLD && world.mark(part) === Mark.PLACED,
    );
    const some = all.length > MAX_TRAIL_COUNT ? all.filter(({ part }) => selected.has(part)) : all;
    const color = [...MARK_COLORS[Mark.PLACED], 255];
    const stride = Math.ceil(some.length / MAX_TRAIL_COUNT);
    const looks = some
      .filter((_, index) => index % stride === 0)
      .map((look) => ({ ...look, color }));
    const batches = this.batchOf(looks, DIAGONAL, Finish.LINE);
    looks.forEach(({ part }, index) => {
      // A part's new record follows its old one. The line is the diagonal of a box between them.
      const path = plus(world.position(part + 1), world.position(part), -1);
      const box = [...plus(world.position(part), path, 0.5), ...path];
      const [{ buffer }, start] = [batches[0].records, index * RECORD_SIZE];
      new Float32Array(buffer, start + Field.POSITION).set(box);
      new Int16Array(buffer, start + Field.ROTATION).set([
        ROTATION_UNIT,
        0,
        0,
        0,
        ROTATION_UNIT,
        0,
      ]);
    });
    return batches;
  }

  /** @param {number} shape */
  geometry(shape) {
    let geometry = PLAIN_SHAPES[shape] || this.meshes.get(shape);
    if (!geometry) {
      const { positions, indices, colors } = this.world.data.meshes[shape - Shape.FIRST_MESH];
      geometry = {
        positions: new Int16Array(bytesOf(positions).buffer),
        indices: new Uint16Array(bytesOf(indices).buffer),
        colors: colors ? bytesOf(colors) : undefined,
      };
      this.meshes.set(shape, geometry);
    }
    return geometry;
  }

  /** @param {number} shape */
  finish(shape) {
    if (shape === Shape.BALL) return Finish.BALL;
    if (shape === Shape.STAND_IN) return Finish.STAND_IN;
    if ([Shape.BLOCK, Shape.WEDGE, Shape.CORNER_WEDGE].includes(shape)) return Finish.EDGED;
    return this.world.origin(shape) === Origin.HULLS ? Finish.HULLS : Finish.PLAIN;
  }
}
