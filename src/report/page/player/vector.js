// Vectors as arrays of three numbers, and quaternions as [w, x, y, z]. z is up.

/** @typedef {number[]} Vector */

/** @type {(a: Vector, b: Vector, factor?: number) => Vector} */
export const add = (a, b, factor = 1) => [
  a[0] + factor * b[0],
  a[1] + factor * b[1],
  a[2] + factor * b[2],
];

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vector, factor: number) => Vector} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(a: Vector, b: Vector) => number} */
export const inner = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(inner(a, a));

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => length(subtract(a, b));

/**
 * This and the next work on quaternions too.
 * @type {(a: Vector, b: Vector, share: number) => Vector}
 */
export const between = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);

/** @param {Vector} a */
export function unit(a) {
  const size = Math.hypot(...a) || 1;
  return a.map((value) => value / size);
}

/**
 * @param {number[]} quaternion
 * @param {Vector} vector
 */
export function rotate([w, ...axis], vector) {
  const twice = times(cross(axis, vector), 2);
  return add(add(vector, twice, w), cross(axis, twice));
}

/**
 * @param {number} yaw radians anticlockwise from +x
 * @param {number} pitch radians above the horizon
 */
export function direction(yaw, pitch) {
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

/**
 * The part of a polygon where `height`, a linear function, is not negative.
 * @param {Vector[]} points
 * @param {(point: Vector) => number} height
 */
export function cut(points, height) {
  const heights = points.map(height);
  return points.flatMap((point, i) => {
    const next = (i + 1) % points.length;
    const kept = heights[i] >= 0 ? [point] : [];
    if (heights[i] >= 0 === heights[next] >= 0) return kept;
    return [...kept, between(point, points[next], heights[i] / (heights[i] - heights[next]))];
  });
}
