// What lies behind everything: sky and ground, open water, dusk, or a dark table.
import { add, distance } from "./vector.js";

/** @import { Camera } from "./camera.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const TILE_REACH = 16; // tiles either side of the centre
const MOTES = 220;

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {number} from height in the picture
 * @param {number} to
 * @param {string[]} colours
 */
function wash(context, camera, from, to, colours) {
  const gradient = context.createLinearGradient(0, from, 0, to);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  context.fillStyle = gradient;
  context.fillRect(0, 0, camera.width, camera.height);
}

/** @param {Camera} camera */
function horizonOf(camera) {
  return camera.height / 2 - camera.focal * Math.tan(camera.pitch);
}

/**
 * A chequer on z = 0 that fades with distance, so that travel shows.
 * @param {Context} context
 * @param {Camera} camera
 * @param {string} colour
 * @param {number} opacity
 * @param {number} side of a tile
 */
function chequer(context, camera, colour, opacity, side) {
  const [column, row] = camera.centre.map((value) => Math.floor(value / side));
  const middle = [camera.centre[0], camera.centre[1], 0];
  context.fillStyle = colour;
  for (let i = column - TILE_REACH; i <= column + TILE_REACH; i++) {
    for (let j = row - TILE_REACH + ((i + row) & 1); j <= row + TILE_REACH; j += 2) {
      const corner = [i * side, j * side, 0];
      const nearness = 1 - distance(corner, middle) / (TILE_REACH * side);
      if (nearness <= 0) continue;
      context.globalAlpha = opacity * nearness;
      context.beginPath();
      camera.tracePolygon(
        context,
        [
          [0, 0, 0],
          [1, 0, 0],
          [1, 1, 0],
          [0, 1, 0],
        ].map((step) => add(corner, step, side)),
      );
      context.fill();
    }
  }
  context.globalAlpha = 1;
}

/**
 * Specks that stand still in the world, and repeat, so that some are always near.
 * @param {Context} context
 * @param {Camera} camera
 * @param {number} period after which they repeat
 * @param {number} opacity
 */
function motes(context, camera, period, opacity) {
  context.fillStyle = "#e4f6ff";
  for (let i = 0; i < MOTES; i++) {
    const point = camera.centre.map((middle, axis) => {
      const seed = Math.sin(12.9898 * i + 78.233 * axis + 1) * 43758.5453;
      const share = seed - middle / period;
      return middle + (share - Math.floor(share) - 0.5) * period;
    });
    const [x, y, zoom] = camera.project(point);
    context.globalAlpha = opacity * Math.max(0, 1 - (2 * distance(point, camera.centre)) / period);
    context.beginPath();
    context.arc(x, y, Math.min(5, (zoom * period) / 650), 0, 2 * Math.PI);
    context.fill();
  }
  context.globalAlpha = 1;
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {number} time
 */
function sunbeams(context, { width, height }, time) {
  const gradient = context.createLinearGradient(0, 0, 0, 0.8 * height);
  gradient.addColorStop(0, "#d5f6ff14");
  gradient.addColorStop(1, "#d5f6ff00");
  context.fillStyle = gradient;
  for (let i = 0; i < 9; i++) {
    const x = width * (i / 8 + 0.04 * Math.sin(0.4 * time + 2.4 * i));
    const [half, foot] = [width * (0.022 + 0.014 * Math.sin(5 * i)), 1.45 * x - 0.32 * width];
    context.beginPath();
    context.moveTo(x - half, 0);
    context.lineTo(x + half, 0);
    context.lineTo(foot + 3 * half, height);
    context.lineTo(foot - 3 * half, height);
    context.fill();
  }
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {import("../data.js").Stage["medium"]} medium
 * @param {number} time
 * @param {number} size of the scene, which does not change with the time or the zoom
 */
export function paintBackdrop(context, camera, medium, time, size) {
  const { height } = camera;
  const horizon = horizonOf(camera);
  const sway = 0.3 * height * camera.pitch;
  if (medium === "land") {
    const colours = ["#8cc4f7", "#c9e2f6", "#fdf6ea", "#efdfc3", "#e8d3b0"];
    wash(context, camera, horizon - 0.22 * height, horizon + 0.22 * height, colours);
    chequer(context, camera, "#8c6f45", 0.2, size < 1 ? 0.5 : 1);
  } else if (medium === "water") {
    wash(context, camera, -0.2 * height - sway, 1.3 * height - sway, [
      "#3fbfd4",
      "#0e6b94",
      "#062647",
    ]);
    sunbeams(context, camera, time);
    motes(context, camera, 8 * size, 0.9);
  } else if (medium === "air") {
    wash(context, camera, -sway, 1.55 * height - sway, [
      "#0d1330",
      "#1b2148",
      "#3a3765",
      "#9c5668",
    ]);
    motes(context, camera, 9 * size, 0.5);
  } else {
    wash(context, camera, 0, height, ["#141a2c", "#222b45"]);
    if (medium === "plane")
      chequer(context, camera, "#8099e6", 0.07, 2 ** Math.round(Math.log2(size / 2.5)));
  }
}
