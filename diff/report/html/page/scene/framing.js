// Chooses what the camera must have in view.

const LEAST_OVERSIZE = 200; // In studs. A smaller part is always framed whole.

/**
 * How far the parts reach along each side of the view. A part that dwarfs the others, such as a
 * baseplate or a deep shaft, counts only with its point nearest to them.
 * @param {World} world
 * @param {number[]} parts
 * @param {Vector[]} sides
 */
function extentsOf(world, parts, sides) {
  const extents = sides.map(() => -Infinity);
  const [low, high] = [Infinity, -Infinity].map((number) => [number, number, number]);
  /** @type {(point: Vector, reach: (side: Vector) => number) => void} */
  const include = (point, reach) =>
    sides.forEach((side, index) => {
      extents[index] = Math.max(extents[index], dot(point, side) + reach(side));
    });
  const bySize = parts
    .map((part) => ({ part, length: Math.hypot(...world.size(part)) }))
    .sort((a, b) => a.length - b.length);
  bySize.forEach(({ part, length }, index) => {
    const dwarfs = length > LEAST_OVERSIZE && length > 3 * Math.hypot(...plus(high, low, -1));
    if (dwarfs && index >= parts.length / 5) {
      include(world.nearestPoint(part, plus(low, plus(high, low, -1), 0.5)), () => 0);
      return;
    }
    const position = world.position(part);
    const [axes, size] = [world.axes(part), world.size(part)];
    include(position, (side) =>
      axes.reduce((sum, axis, each) => sum + Math.abs(dot(axis, side) * size[each]) / 2, 0),
    );
    position.forEach((along, axis) => {
      low[axis] = Math.min(low[axis], along - length / 2);
      high[axis] = Math.max(high[axis], along + length / 2);
    });
  });
  return extents;
}

/**
 * Leaves out the few parts that lie far from the rest.
 * @param {World} world
 * @param {number[]} parts
 */
function withoutOutliers(world, parts) {
  if (parts.length < 20) return parts;
  const positions = parts.map((part) => world.position(part));
  /** @type {(numbers: number[], share: number) => number} */
  const quantile = (numbers, share) =>
    Float32Array.from(numbers).sort()[Math.floor(share * numbers.length)];
  const centre = [0, 1, 2].map((axis) =>
    quantile(
      positions.map((point) => point[axis]),
      0.5,
    ),
  );
  const reaches = parts.map(
    (part, index) =>
      Math.hypot(...plus(positions[index], centre, -1)) + Math.hypot(...world.size(part)) / 2,
  );
  const limit = 2 * quantile(reaches, 0.85);
  return parts.filter((_, index) => reaches[index] <= limit);
}

/**
 * Whether other parts hide most of these from the eye, above a height.
 * @param {World} world
 * @param {number[]} parts
 * @param {Vector} eye
 * @param {number} height
 */
function isRoofedOver(world, parts, eye, height) {
  const SAMPLE_COUNT = 12;
  const stride = Math.ceil(parts.length / SAMPLE_COUNT);
  const points = parts
    .filter((_, index) => index % stride === 0)
    .map((part) => world.position(part));
  const roofs = world.all.filter(
    (part) =>
      world.color(part)[3] > 230 &&
      world.position(part)[1] + Math.hypot(...world.size(part)) / 2 > height &&
      !world.isTerrain(part),
  );
  const covered = points.filter((point) => {
    if (eye[1] <= height) return false;
    const sight = plus(eye, point, -1);
    const start = plus(point, sight, (height - point[1]) / sight[1]);
    return roofs.some((part) => world.isCrossed(part, start, eye));
  });
  return covered.length > 0.6 * points.length;
}
