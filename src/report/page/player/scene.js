// One moment of a clip, painted from back to front.
import { html } from "../dom.js";
import { clamp, quantile } from "../numbers.js";
import { paintAgent, paintTrails } from "./agents.js";
import { paintBackdrop } from "./backdrop.js";
import { framingOf } from "./framing.js";
import { paintScenery, stroke } from "./scenery.js";
import { bodyFaces, paintSolids, SUN } from "./solids.js";
import { add, distance, inner, subtract } from "./vector.js";

/** @import { Camera } from "./camera.js" */
/** @import { Clip, Pose } from "./clip.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * The light that a creature follows. Out of the picture, it glows at the edge nearest to it.
 * @param {Context} context
 * @param {Camera} camera
 * @param {number[]} position
 */
function paintLight(context, camera, position) {
  const { width, height } = camera;
  const [x, y, zoom] = camera.project(position);
  const offset = subtract(position, camera.eye);
  const away = zoom
    ? [x - width / 2, y - height / 2]
    : [inner(offset, camera.right), -inner(offset, camera.up)];
  const beyond =
    Math.max(Math.abs(away[0]) / width, Math.abs(away[1]) / height, zoom ? 0.5 : 1e-9) * 2;
  const [left, top] = [width / 2 + away[0] / beyond, height / 2 + away[1] / beyond];
  const radius = clamp(0.6 * zoom, height / 16, height / 6);
  const glow = context.createRadialGradient(left, top, 0, left, top, radius);
  glow.addColorStop(0.12, "#fffdf0");
  glow.addColorStop(0.24, "#ffb627e6");
  glow.addColorStop(1, "#ffb62700");
  context.fillStyle = glow;
  context.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose[]} poses
 * @param {Clip} clip
 * @param {number} time
 */
function paintCreature(context, camera, poses, clip, time) {
  const faces = bodyFaces(poses);
  const path = framingOf(clip).path.slice(0, 1 + clip.place(time));
  if (clip.stage.medium === "water") {
    stroke(context, camera, path, "#d5f6ff80", 2);
  } else {
    stroke(
      context,
      camera,
      path.map(([x, y]) => [x, y, 0]),
      "#ffffffcc",
      2.5,
    );
    context.beginPath();
    for (const { points, normal } of faces) {
      if (inner(normal, SUN) > 0)
        camera.tracePolygon(
          context,
          points.map((point) => add(point, SUN, -point[2] / SUN[2])),
        );
    }
    context.fillStyle = "#3c3f6355";
    context.fill();
  }
  const light = poses.find((pose) => pose.actor.form === "marker")?.position;
  const isNear = light && camera.depth(light) < camera.range;
  if (light && !isNear) paintLight(context, camera, light);
  paintSolids(context, faces, camera);
  if (light && isNear) paintLight(context, camera, light);
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose[]} poses
 * @param {Clip} clip
 */
function paintCrowd(context, camera, poses, clip) {
  const obstacles = paintScenery(context, camera, clip.stage);
  paintTrails(context, camera, poses, clip);
  const agents = poses.map((pose) => ({
    depth: camera.depth(pose.position),
    paint: () => paintAgent(context, camera, pose, clip),
  }));
  for (const { paint } of [...obstacles, ...agents].sort((a, b) => b.depth - a.depth)) paint();
}

/**
 * @param {Context} context
 * @param {Clip} clip
 * @param {number} time
 * @param {number} width
 * @param {number} height
 * @param {import("./framing.js").Orbit} [orbit]
 */
export function paintScene(context, clip, time, width, height, orbit) {
  const framing = framingOf(clip);
  const camera = framing.camera(time, width, height, orbit);
  const { corners, radii } = framing;
  const size = corners
    ? distance(corners[0], corners[7]) / 3 || 1
    : quantile(
        radii.map(([radius]) => radius),
        0.5,
      );
  context.save();
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  context.lineJoin = context.lineCap = "round";
  paintBackdrop(context, camera, clip.stage.medium, time, size);
  if (clip.isCreature) paintCreature(context, camera, clip.posesAt(time), clip, time);
  else paintCrowd(context, camera, clip.posesAt(time), clip);
  context.restore();
}

/**
 * A small picture from the middle of a clip; blank without one.
 * @param {Clip | undefined} clip
 */
export function still(clip) {
  const [width, height, sharpness] = [160, 110, 2];
  const canvas = html("canvas", {
    width: sharpness * width,
    height: sharpness * height,
    "aria-hidden": "true",
  });
  const context = canvas.getContext("2d");
  context?.scale(sharpness, sharpness);
  if (clip && context) paintScene(context, clip, clip.duration / 2, width, height);
  return canvas;
}
