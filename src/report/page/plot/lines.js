// Plots of lines, each with bands around it.
import { svg } from "../dom.js";
import { clamp } from "../numbers.js";
import { axes } from "./axes.js";
import { DASHED, dot, line, pathThrough } from "./marks.js";

/** @import { Axis } from "./axes.js" */

/**
 * @typedef {object} Series
 * @property {string} colour
 * @property {number[]} x
 * @property {(?number)[]} y
 * @property {(?number)[][][]} [bands] each a lower and an upper edge
 * @property {boolean} [dashed]
 * @property {(index: number) => string[]} [describe] makes its points readable
 */

/**
 * @param {number[]} across
 * @param {(?number)[]} up
 * @param {ReturnType<typeof axes>} frame
 */
function place(across, up, { x, y }) {
  return up.flatMap((value, i) => (value === null ? [] : [[x(across[i]), y(value)]]));
}

/**
 * @param {SVGElement} root
 * @param {Series} series
 * @param {ReturnType<typeof axes>} frame
 * @returns {import("./cursor.js").Target[]}
 */
export function drawSeries(root, series, frame) {
  const { colour, describe } = series;
  for (const [lower, upper] of series.bands ?? []) {
    const edge = [...place(series.x, upper, frame), ...place(series.x, lower, frame).reverse()];
    root.append(svg("path", { d: pathThrough(edge), fill: colour, "fill-opacity": 0.15 }));
  }
  const points = place(series.x, series.y, frame);
  root.append(series.dashed ? line(points, colour, 1.5, DASHED) : line(points, colour, 2.25));
  if (points.length && !series.dashed) root.append(dot(points[points.length - 1], 3.5, colour));
  if (!describe) return [];
  return series.y.flatMap((value, i) => {
    if (value === null) return [];
    return [{ x: frame.x(series.x[i]), y: frame.y(value), lines: describe(i), curve: series }];
  });
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {import("./marks.js").Key[]} options.keys
 * @param {Series[]} options.series
 * @param {Partial<Axis>} options.across its values are added to those of the series
 * @param {Partial<Axis>} options.up likewise
 * @param {number} [options.height]
 * @returns {import("./figure.js").Plot}
 */
export function linePlot({ title, keys, series, across, up, height }) {
  const xs = series.flatMap((one) => one.x).concat(/** @type {number[]} */ (across.values ?? []));
  const ys = series.flatMap((one) => [...one.y, ...(one.bands ?? []).flat(2)]);
  return {
    title,
    keys,
    byColumn: true,
    height: (width) => height ?? clamp(0.5 * width, 240, 360),
    draw(root, width, tall) {
      const upward = { ...up, values: [...ys, ...(up.values ?? [])] };
      const frame = axes(root, width, tall, { tight: true, ...across, values: xs }, upward);
      return series.flatMap((one) => drawSeries(root, one, frame));
    },
  };
}
