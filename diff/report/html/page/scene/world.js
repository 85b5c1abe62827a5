// What the 3D view draws, read from the JSON in the element `world-N`. A part is its index among
// the records of part_record.h. The changed ones come first, and then the nearest to them.

/**
 * @typedef {object} WorldData
 * @property {string} parts The records, in Base64.
 * @property {number} omittedCount Of unchanged parts that have no record.
 * @property {{origin: number, positions: string, indices: string, colors: string}[]} meshes
 *   As mesh_table.h packs them, in Base64.
 */

/** @typedef {number[]} Vector Three numbers. */

const Side = { BOTH: 0, OLD: 1, NEW: 2, NEITHER: 3 };
const Shape = { BALL: 0, BLOCK: 1, WEDGE: 3, CORNER_WEDGE: 4, STAND_IN: 6, FIRST_MESH: 7 };
const Origin = { SURFACE: 0, HULLS: 1, TERRAIN: 2 };
const RECORD_SIZE = 48;
// Where each field starts in a record.
const Field = { POSITION: 4, SIZE: 16, ROTATION: 28, SHAPE: 40, SIDE: 42, MARK: 43, COLOR: 44 };
const ROTATION_UNIT = 32767;

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let offset = 0; offset < text.length; ++offset) bytes[offset] = text.charCodeAt(offset);
  return bytes;
}

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vector, b: Vector, scale: number) => Vector} */
const plus = (a, b, scale) => [a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]];

class World {
  /**
   * @param {WorldData} data
   * @param {FileReport} report
   */
  constructor(data, report) {
    this.data = data;
    this.report = report;
    this.bytes = bytesOf(data.parts);
    this.view = new DataView(this.bytes.buffer);
    this.all = Array.from({ length: this.bytes.length / RECORD_SIZE }, (_, part) => part);
  }

  /** @param {number} part */
  node(part) {
    return this.view.getUint32(part * RECORD_SIZE, true);
  }

  /** @param {number} offset */
  vectorAt(offset) {
    const { view } = this;
    return [0, 4, 8].map((step) => view.getFloat32(offset + step, true));
  }

  /** @param {number} part */
  position(part) {
    return this.vectorAt(part * RECORD_SIZE + Field.POSITION);
  }

  /** @param {number} part */
  size(part) {
    return this.vectorAt(part * RECORD_SIZE + Field.SIZE);
  }

  /**
   * The directions of the part's own x, y and z.
   * @param {number} part
   */
  axes(part) {
    const start = part * RECORD_SIZE + Field.ROTATION;
    /** @param {number} index */
    const cell = (index) => this.view.getInt16(start + 2 * index, true) / ROTATION_UNIT;
    const top = [cell(0), cell(1), cell(2)];
    const middle = [cell(3), cell(4), cell(5)];
    return cross(top, middle).map((bottom, axis) => [top[axis], middle[axis], bottom]);
  }

  /**
   * The point of the part's box that is nearest to another.
   * @param {number} part
   * @param {Vector} other
   */
  nearestPoint(part, other) {
    const [centre, size] = [this.position(part), this.size(part)];
    return this.axes(part).reduce((point, axis, index) => {
      const wanted = dot(plus(other, centre, -1), axis);
      return plus(point, axis, Math.max(-size[index] / 2, Math.min(size[index] / 2, wanted)));
    }, centre);
  }

  /**
   * Whether the line between two points passes through the part's box.
   * @param {number} part
   * @param {Vector} start
   * @param {Vector} end
   */
  isCrossed(part, start, end) {
    const [offset, path] = [plus(start, this.position(part), -1), plus(end, start, -1)];
    const size = this.size(part);
    // Most parts lie farther from the line than they reach.
    const aside = cross(offset, path);
    if (dot(aside, aside) > (dot(size, size) / 4) * dot(path, path)) return false;
    let [entry, exit] = [0, 1];
    this.axes(part).forEach((axis, index) => {
      const shares = [-0.5, 0.5].map(
        (side) => (side * size[index] - dot(offset, axis)) / dot(path, axis),
      );
      entry = Math.max(entry, Math.min(...shares));
      exit = Math.min(exit, Math.max(...shares));
    });
    return entry <= exit;
  }

  /** @param {number} part */
  bottom(part) {
    const size = this.size(part);
    const drop = this.axes(part).reduce(
      (sum, [, up], index) => sum + Math.abs(up * size[index]),
      0,
    );
    return this.position(part)[1] - drop / 2;
  }

  /** @param {number} part */
  shape(part) {
    return this.view.getUint16(part * RECORD_SIZE + Field.SHAPE, true);
  }

  /** @param {number} part */
  side(part) {
    return this.bytes[part * RECORD_SIZE + Field.SIDE];
  }

  /** @param {number} part */
  mark(part) {
    return this.report.isPlain ? Mark.NONE : this.bytes[part * RECORD_SIZE + Field.MARK];
  }

  /**
   * Red, green, blue and opacity, each up to 255.
   * @param {number} part
   */
  color(part) {
    const { bytes } = this;
    const start = part * RECORD_SIZE + Field.COLOR;
    return [bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3]];
  }

  /**
   * Undefined for a shape that is no mesh.
   * @param {number} shape
   */
  origin(shape) {
    return shape < Shape.FIRST_MESH ? undefined : this.data.meshes[shape - Shape.FIRST_MESH].origin;
  }

  /** @param {number} part */
  isTerrain(part) {
    return this.origin(this.shape(part)) === Origin.TERRAIN;
  }

  /** @param {number} part */
  triangleCount(part) {
    const BASE64_PER_TRIANGLE = 8;
    const shape = this.shape(part);
    if (shape < Shape.FIRST_MESH) return PLAIN_SHAPES[shape].indices.length / 3;
    return this.data.meshes[shape - Shape.FIRST_MESH].indices.length / BASE64_PER_TRIANGLE;
  }

  /**
   * The parts in the nodes. A node with none, such as a decal, stands for the part that holds it.
   * @param {number[]} nodes In order.
   */
  partsOf(nodes) {
    const { report } = this;
    const isInside = new Uint8Array(report.size);
    for (const node of nodes) if (!isInside[node]) isInside.fill(1, node, report.ends[node]);
    const inside = this.all.filter((part) => isInside[this.node(part)]);
    if (inside.length > 0) return inside;
    const holders = nodes.filter((node) => !report.isScript(node));
    const parents = new Set(holders.map((node) => report.parents[node]));
    return this.all.filter((part) => parents.has(this.node(part)) && !this.isTerrain(part));
  }
}
