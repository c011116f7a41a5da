// What plots are drawn with. Styles are attributes and ink is currentColor, so that a plot follows
// the page's theme and still stands alone as a file.
import { svg } from "../dom.js";

/** @import { Attributes } from "../dom.js" */

export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
export const FONT_SIZE = 12;

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `${FONT_SIZE}px ${FONT}`;

/** @param {string} text */
export function textWidth(text) {
  return ruler?.measureText(text).width ?? 0.6 * FONT_SIZE * text.length;
}

/**
 * Cuts text in the middle until it fits.
 * @param {string} text
 * @param {number} width
 */
export function shorten(text, width) {
  const letters = [...text];
  let shown = text;
  for (let kept = Math.min(letters.length - 1, 200); kept > 1 && textWidth(shown) > width; kept--) {
    shown = `${letters.slice(0, kept >> 1).join("")}…${letters.slice((kept >> 1) - kept).join("")}`;
  }
  return shown;
}

/** @param {number} value */
export function pixel(value) {
  return Math.round(value * 10) / 10;
}

/**
 * Text whose middle height is at `y`.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {"start" | "middle" | "end"} anchor
 * @param {Attributes} style
 */
export function label(x, y, text, anchor = "start", style = {}) {
  const place = { x: pixel(x), y: pixel(y + 0.35 * FONT_SIZE), "text-anchor": anchor };
  return svg("text", { ...place, fill: "currentColor", "fill-opacity": 0.72, ...style }, text);
}

/** @param {number[][]} points */
export function pathThrough(points) {
  return points.map(([x, y], i) => `${i ? "L" : "M"}${pixel(x)} ${pixel(y)}`).join("");
}

/**
 * @param {number[][]} points
 * @param {string} colour
 * @param {number} width
 * @param {Attributes} style
 */
export function line(points, colour, width, style = {}) {
  const ends = { "stroke-linejoin": "round", "stroke-linecap": "round" };
  const d = pathThrough(points);
  return svg("path", { d, fill: "none", stroke: colour, "stroke-width": width, ...ends, ...style });
}

/**
 * A faint line of the grid.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} opacity
 */
export function rule(from, to, opacity = 0.1) {
  return line([from, to], "currentColor", 1, { "stroke-opacity": opacity });
}

/**
 * @param {number[]} corner
 * @param {number[]} opposite
 * @param {string} colour
 * @param {Attributes} style
 */
export function box([x1, y1], [x2, y2], colour, style = {}) {
  const place = { x: pixel(Math.min(x1, x2)), y: pixel(Math.min(y1, y2)) };
  const size = { width: pixel(Math.abs(x2 - x1)), height: pixel(Math.abs(y2 - y1)) };
  return svg("rect", { ...place, ...size, rx: 2, fill: colour, ...style });
}

/**
 * @param {number[]} centre
 * @param {number} radius
 * @param {string} colour
 * @param {Attributes} style
 */
export function dot([x, y], radius, colour, style = {}) {
  return svg("circle", { cx: pixel(x), cy: pixel(y), r: radius, fill: colour, ...style });
}

/**
 * @param {number[]} centre
 * @param {number} radius
 * @param {string} colour
 */
export function ring(centre, radius, colour) {
  return dot(centre, radius, "none", { stroke: colour, "stroke-width": 1.8 });
}

export const DASHED = { "stroke-dasharray": "4 5" };

/** @typedef {{name: string, colour: string, mark: keyof typeof SAMPLES}} Key */

/** @satisfies {Record<string, (x: number, y: number, colour: string) => SVGElement>} */
const SAMPLES = {
  line: (x, y, colour) =>
    line(
      [
        [x, y],
        [x + 14, y],
      ],
      colour,
      2.5,
    ),
  dashed: (x, y, colour) =>
    line(
      [
        [x, y],
        [x + 14, y],
      ],
      colour,
      1.5,
      DASHED,
    ),
  band: (x, y, colour) => box([x, y - 5], [x + 14, y + 5], colour, { "fill-opacity": 0.25 }),
  bar: (x, y, colour) => box([x + 2, y - 5], [x + 12, y + 5], colour),
  dot: (x, y, colour) => dot([x + 7, y], 4.5, colour),
  ring: (x, y, colour) => ring([x + 7, y], 4, colour),
};

/**
 * Lays the keys out in as many rows as they need.
 * @param {Key[]} keys
 * @param {number} width
 */
export function legend(keys, width) {
  const [rowHeight, sampleWidth, gap] = [20, 20, 16];
  const element = svg("g");
  let [x, y] = [1, rowHeight / 2];
  for (const key of keys) {
    const name = shorten(key.name, width - sampleWidth);
    const needed = sampleWidth + textWidth(name);
    if (x > 1 && x + needed > width) [x, y] = [1, y + rowHeight];
    element.append(SAMPLES[key.mark](x, y, key.colour), label(x + sampleWidth, y, name));
    x += needed + gap;
  }
  return { element, height: keys.length ? y + rowHeight * 0.8 : 0 };
}
