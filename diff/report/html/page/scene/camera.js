const HALF_VIEW = Math.tan((35 / 2) * (Math.PI / 180)); // Half the view's height, one stud away.
const LEAST_DISTANCE = 0.2;
const STEEPEST_PITCH = 1.55;

/** @typedef {{target: Vector, distance: number, yaw: number, pitch: number}} Pose */

// A camera that circles a target.
class Camera {
  constructor() {
    /** @type {Pose} From the front right, and above: Roblox's models face -Z. */
    this.pose = { target: [0, 0, 0], distance: 10, yaw: 2.3, pitch: 0.55 };
  }

  /** Right, up and back. */
  axes() {
    const { yaw, pitch } = this.pose;
    const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    const level = Math.cos(pitch);
    const back = [level * Math.sin(yaw), Math.sin(pitch), level * Math.cos(yaw)];
    return [right, cross(back, right), back];
  }

  eye() {
    return plus(this.pose.target, this.axes()[2], this.pose.distance);
  }

  /**
   * Both are shares of the view's height, to the right and down.
   * @param {number} x
   * @param {number} y
   */
  turn(x, y) {
    const { pose } = this;
    pose.yaw -= 3 * x;
    pose.pitch = Math.max(-STEEPEST_PITCH, Math.min(STEEPEST_PITCH, pose.pitch + 3 * y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { pose } = this;
    const [right, up] = this.axes();
    const height = 2 * pose.distance * HALF_VIEW;
    pose.target = plus(plus(pose.target, right, -x * height), up, y * height);
  }

  /** @param {number} factor Of the distance. */
  zoom(factor) {
    this.pose.distance = Math.max(LEAST_DISTANCE, this.pose.distance * factor);
  }

  /**
   * The outward directions of the view's sides: right, left, top, bottom, front and back.
   * @param {number} aspect
   * @param {number} fill The share of the view to use.
   */
  sides(aspect, fill) {
    const [right, up, back] = this.axes();
    /** @type {(axis: Vector, slope: number) => Vector[]} */
    const pair = (axis, slope) => [plus(back, axis, 1 / slope), plus(back, axis, -1 / slope)];
    const front = plus([0, 0, 0], back, -1);
    return [...pair(right, fill * HALF_VIEW * aspect), ...pair(up, fill * HALF_VIEW), front, back];
  }

  /**
   * Keeps the direction, and comes as near as leaves everything within the view's sides.
   * @param {Vector[]} sides
   * @param {number[]} extents How far the things to show reach along each of the sides.
   * @param {number} leastDistance
   */
  fit(sides, extents, leastDistance) {
    const [right, up, back] = this.axes();
    const [toRight, toLeft, toTop, toBottom, toFront, toBack] = extents;
    // The eye is where two opposite sides meet, once both touch what is shown.
    const x = (toRight - toLeft) / 2 / dot(sides[0], right);
    const y = (toTop - toBottom) / 2 / dot(sides[2], up);
    const z = Math.max(toRight + toLeft, toTop + toBottom) / 2;
    const middle = (toBack - toFront) / 2;
    this.pose.target = plus(plus(plus([0, 0, 0], right, x), up, y), back, middle);
    this.pose.distance = Math.max(leastDistance, z - middle);
  }
}
