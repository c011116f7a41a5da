// Boids as darts with trails, and people as pegs coloured by their speed.
import { ramp } from "../colours.js";
import { stroke } from "./scenery.js";
import { groupColour } from "./solids.js";
import { add, inner } from "./vector.js";

/** @import { Camera } from "./camera.js" */
/** @import { Clip, Pose } from "./clip.js" */
/** @typedef {CanvasRenderingContext2D} Context */

export const BRISK_WALK = 1.5; // m/s: the top of the ramp
export const SPEED_COLOURS = ["#d6294f", "#ff7a3d", "#f2bd2e", "#2dbdb6", "#3d7df5"];
const speedColour = ramp(SPEED_COLOURS);
const headingColour = ramp([
  "#ffc94d",
  "#ff7a59",
  "#ff6bb5",
  "#a98bff",
  "#4dc3ff",
  "#5cf0c0",
  "#ffc94d",
]);

const TRAIL_FRAMES = 6;
const MOST_WITH_TRAILS = 500;
const SHOULDERS = 1.05; // m above the floor
const HEAD = 1.45;

/**
 * @param {Pose} pose
 * @param {Clip} clip
 */
function boidColour({ actor, turn }, clip) {
  if (clip.stage.groups.length > 1) return groupColour(actor.group);
  return headingColour((Math.atan2(turn[1], turn[0]) / (2 * Math.PI) + 1) % 1);
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose[]} poses
 * @param {Clip} clip
 */
export function paintTrails(context, camera, poses, clip) {
  if (poses.length > MOST_WITH_TRAILS) return;
  context.globalAlpha = 0.16;
  for (const pose of poses) {
    if (pose.actor.form !== "boid") continue;
    const points = [pose.position];
    for (let past = pose.before; past && points.length <= TRAIL_FRAMES; past = past.before)
      points.push(past.position);
    for (const share of [1, 0.5]) {
      stroke(
        context,
        camera,
        points.slice(0, 1 + share * TRAIL_FRAMES),
        boidColour(pose, clip),
        1.4,
      );
    }
  }
  context.globalAlpha = 1;
}

/**
 * Never so small that it cannot be seen.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose} pose
 * @param {Clip} clip
 */
function paintBoid(context, camera, pose, clip) {
  const [x, y, zoom] = camera.project(pose.position);
  if (!zoom) return;
  const [across, down] = [inner(pose.turn, camera.right), -inner(pose.turn, camera.up)];
  const size = Math.max(
    0.8 * pose.actor.size[0] * zoom,
    Math.min(camera.height, camera.width) / 110,
    1.5,
  );
  const [long, wide] = [size * Math.max(0.45, Math.hypot(across, down)), 0.55 * size];
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(down, across));
  context.beginPath();
  context.moveTo(1.2 * long, 0);
  context.lineTo(-long, wide);
  context.lineTo(-0.5 * long, 0);
  context.lineTo(-long, -wide);
  context.fillStyle = boidColour(pose, clip);
  context.fill();
  context.restore();
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose} pose
 */
function paintPerson(context, camera, { actor, position, turn, speed, state }) {
  const fallen = state === "fallen";
  const along = fallen ? turn : [0, 0, 1];
  const foot = add(position, [0, 0, actor.size[0] / 2]);
  const [x, y, zoom] = camera.project(add(foot, along, HEAD - actor.size[0] / 2));
  const width = Math.max(2, actor.size[0] * zoom);
  const body = [foot, add(foot, along, SHOULDERS - actor.size[0] / 2)];
  if (width > 4) stroke(context, camera, body, "#23284299", width + 1);
  stroke(context, camera, body, fallen ? "#7a2e8f" : speedColour(speed / BRISK_WALK), width - 0.5);
  if (width <= 4) return;
  context.beginPath();
  context.arc(x, y, 0.3 * width, 0, 2 * Math.PI);
  context.fillStyle = state === "panicking" ? "#f5443b" : "#fbf7ee";
  context.strokeStyle = "#232842cc";
  context.lineWidth = 1;
  context.fill();
  context.stroke();
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Pose} pose
 * @param {Clip} clip
 */
export function paintAgent(context, camera, pose, clip) {
  if (pose.actor.form === "boid") paintBoid(context, camera, pose, clip);
  if (pose.actor.form === "person") paintPerson(context, camera, pose);
}
