// Shapes that fill the unit cube around the origin.

/**
 * @typedef {object} Geometry
 * @property {Int16Array} positions From -0.5 to 0.5, in 65,534ths.
 * @property {Uint16Array} indices Three for each triangle, counter-clockwise from outside.
 * @property {Uint8Array} [colors]
 */

/**
 * @param {Vector[]} points
 * @param {number[]} indices
 * @returns {Geometry}
 */
function geometryOf(points, indices) {
  const positions = Int16Array.from(points.flat(), (number) => Math.round(number * 65534));
  return { positions, indices: Uint16Array.from(indices) };
}

/**
 * From corners of the cube. In a corner's digit, 4 is +X, 2 is +Y and 1 is +Z.
 * @param {string} digits
 */
function shapeOfCorners(digits) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
    [4, 2, 1].map((bit) => (corner & bit ? 0.5 : -0.5)),
  );
  return geometryOf(corners, [...digits.replace(/ /g, "")].map(Number));
}

/**
 * Turns an outline about an axis.
 * @param {[radius: number, height: number][]} outline From the bottom up.
 * @param {number} sideCount
 * @param {number} axis
 */
function turnedShape(outline, sideCount, axis) {
  /** @type {Vector[]} */
  const points = [];
  /** @type {number[]} */
  const indices = [];
  outline.forEach(([radius, height], ring) => {
    for (let side = 0; side < sideCount; ++side) {
      const angle = (2 * Math.PI * side) / sideCount;
      const point = [height, radius * Math.cos(angle), radius * Math.sin(angle)];
      points.push([0, 1, 2].map((each) => point[(each + 3 - axis) % 3]));
      if (ring === 0) continue;
      const [here, next] = [side, (side + 1) % sideCount].map((each) => ring * sideCount + each);
      if (outline[ring - 1][0] > 0) indices.push(here - sideCount, next - sideCount, next);
      if (radius > 0) indices.push(here - sideCount, next, here);
    }
  });
  return geometryOf(points, indices);
}

function ballShape() {
  const RING_COUNT = 8;
  /** @type {[number, number][]} */
  const outline = Array.from({ length: RING_COUNT + 1 }, (_, ring) => {
    const angle = (Math.PI * ring) / RING_COUNT;
    return [ring === RING_COUNT ? 0 : Math.sin(angle) / 2, -Math.cos(angle) / 2];
  });
  return turnedShape(outline, 16, 1);
}

/** @param {number} axis */
function cylinderShape(axis) {
  /** @type {[number, number][]} */
  const outline = [
    [0, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [0, 0.5],
  ];
  return turnedShape(outline, 16, axis);
}

const BLOCK = shapeOfCorners("045 051 237 276 157 173 026 064 013 032 467 475");

// By PartShape. A wedge rises towards +Z, and a corner wedge towards +X and -Z.
const PLAIN_SHAPES = [
  ballShape(),
  BLOCK,
  cylinderShape(0),
  shapeOfCorners("045 051 157 173 037 074 013 475"),
  shapeOfCorners("045 051 064 465 016 156"),
  cylinderShape(1),
  BLOCK,
];

// These are drawn as lines or as a point, and not as triangles.
const BOX_EDGES = shapeOfCorners("01 23 45 67 02 13 46 57 04 15 26 37");
const DIAGONAL = shapeOfCorners("07");
const CENTRE = geometryOf([[0, 0, 0]], [0]);
