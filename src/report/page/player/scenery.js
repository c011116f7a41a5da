// The fixed things of a scene: floor plans, obstacles, paths and targets.
import { cornersOf, facesOf, paintSolids } from "./solids.js";
import { add, between, subtract } from "./vector.js";

/** @import { Scenery, Stage } from "../data.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const STONE = "#7d86b4";
const SLAB = 0.3; // m: how thick a floor is drawn

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {number[][]} points
 * @param {string} colour
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(context, camera, points, colour, width, dashes = []) {
  context.beginPath();
  camera.traceLine(context, points);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {number[][][]} rings one inside another is a hole
 * @param {string} colour
 */
function fill(context, camera, rings, colour) {
  context.beginPath();
  for (const ring of rings) camera.tracePolygon(context, ring);
  context.fillStyle = colour;
  context.fill("evenodd");
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Scenery[]} scenery
 */
function paintFloor(context, camera, scenery) {
  const rings = scenery
    .filter(({ kind }) => kind === "floor" || kind === "hole")
    .map(({ points }) => points);
  const lowered = (/** @type {number[]} */ point) => add(point, [0, 0, -SLAB]);
  for (const ring of rings) {
    for (let i = 1; i < ring.length; i++) {
      fill(
        context,
        camera,
        [[ring[i - 1], ring[i], lowered(ring[i]), lowered(ring[i - 1])]],
        "#77819a",
      );
    }
  }
  fill(context, camera, rings, "#f3f0e9");
}

/** @param {Scenery} item */
function boxCorners({ points: [low, high] }) {
  return cornersOf(between(low, high, 0.5), subtract(high, low), [1, 0, 0, 0]);
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Scenery} item
 */
function paintSphere(context, camera, { points, radius }) {
  const [x, y, zoom] = camera.project(points[0]);
  const size = radius * zoom;
  const gradient = context.createRadialGradient(x - size / 3, y - size / 2, 0, x, y, size);
  gradient.addColorStop(0, "#aeb5dc");
  gradient.addColorStop(1, "#4b5384");
  context.fillStyle = gradient;
  context.beginPath();
  context.arc(x, y, size, 0, 2 * Math.PI);
  context.fill();
}

/** @type {Record<string, (context: Context, camera: Camera, item: Scenery) => void>} */
const MARKINGS = {
  exit: (context, camera, { points }) => fill(context, camera, [points], "#2fbf8799"),
  area(context, camera, { points }) {
    fill(context, camera, [points], "#4c7fe022");
    stroke(context, camera, points, "#4c7fe0", 1, [4, 4]);
  },
  line: (context, camera, { points }) => stroke(context, camera, points, "#4c7fe0", 2),
  wall: (context, camera, { points }) => stroke(context, camera, points, "#aeb5dc", 4),
  path(context, camera, { points, radius }) {
    stroke(context, camera, points, "#c4cbf514", (2 * radius * camera.focal) / camera.range);
    stroke(context, camera, points, "#c4cbf588", 1, [5, 6]);
  },
  bounds(context, camera, item) {
    const corners = boxCorners(item);
    corners.forEach((corner, bits) => {
      for (const bit of [1, 2, 4]) {
        if (!(bits & bit)) stroke(context, camera, [corner, corners[bits | bit]], "#c4cbf544", 1);
      }
    });
  },
  target(context, camera, { points, radius }) {
    const [x, y, zoom] = camera.project(points[0]);
    if (!zoom) return;
    context.beginPath();
    context.arc(x, y, Math.max(6, radius * zoom), 0, 2 * Math.PI);
    context.fillStyle = "#2fbf8726";
    context.strokeStyle = "#2fbf87";
    context.lineWidth = 1.5;
    context.fill();
    context.stroke();
  },
};

/**
 * Paints what lies under the agents, and gives the obstacles, which have to be sorted in with them.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Stage} stage
 * @returns {{depth: number, paint: () => void}[]}
 */
export function paintScenery(context, camera, { medium, scenery }) {
  if (medium === "floor") paintFloor(context, camera, scenery);
  for (const item of scenery) MARKINGS[item.kind]?.(context, camera, item);
  return scenery.flatMap((item) => {
    if (item.kind !== "sphere" && item.kind !== "box") return [];
    const middle = between(item.points[0], item.points[item.points.length - 1], 0.5);
    const paint = () =>
      item.kind === "sphere"
        ? paintSphere(context, camera, item)
        : paintSolids(context, facesOf(boxCorners(item), STONE), camera);
    return [{ depth: medium === "plane" ? Number.MAX_VALUE : camera.depth(middle), paint }];
  });
}
