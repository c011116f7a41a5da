// Plots with a named row for each item, and one scale across.
import { rangeOf, scale, tickText } from "./axes.js";
import { box, label, rule, shorten, textWidth } from "./marks.js";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} text at its right end
 * @property {string[]} details for the cursor
 * @property {number} value where the cursor rests
 * @property {(x: (value: number) => number, y: number) => SVGElement[]} draw
 */

const AXIS_HEIGHT = 40;

/**
 * @param {object} options
 * @param {string} options.title
 * @param {import("./marks.js").Key[]} [options.keys]
 * @param {Row[]} options.rows
 * @param {import("./axes.js").Axis} options.axis
 * @param {number} [options.rowHeight]
 * @returns {import("./figure.js").Plot}
 */
export function rowPlot({ title, keys = [], rows, axis, rowHeight = rows.length > 8 ? 24 : 36 }) {
  return {
    title,
    keys,
    height: () => rows.length * rowHeight + AXIS_HEIGHT,
    draw(root, width, height) {
      const nameWidth = Math.min(0.42 * width, Math.max(...rows.map((row) => textWidth(row.name))));
      const right = width - Math.max(...rows.map((row) => textWidth(row.text))) - 18;
      const bottom = height - AXIS_HEIGHT;
      const range = rangeOf(axis, Math.max(2, (right - nameWidth) / 80));
      const x = scale(range, nameWidth + 14, right);
      for (const tick of range.ticks) {
        root.append(rule([x(tick), 0], [x(tick), bottom], tick ? 0.1 : 0.4));
        root.append(label(x(tick), bottom + 12, tickText(axis, tick), "middle"));
      }
      const name = shorten(axis.name ?? "", width);
      const middle = Math.min((nameWidth + 14 + right) / 2, width - textWidth(name) / 2);
      root.append(label(middle, height - 8, name, "middle"));
      return rows.map((row, index) => {
        const y = (index + 0.5) * rowHeight;
        root.append(
          label(0, y, shorten(row.name, nameWidth), "start", { "fill-opacity": 1 }),
          ...row.draw(x, y),
          label(width, y, row.text, "end", { "fill-opacity": 1 }),
        );
        return { x: x(row.value), y, lines: [row.name, ...row.details] };
      });
    },
  };
}

/**
 * A row that is a bar from zero.
 * @param {string} name
 * @param {number} value
 * @param {string} colour
 * @param {string} text
 * @param {string[]} details
 * @returns {Row}
 */
export function bar(name, value, colour, text, details) {
  return {
    name,
    value,
    text,
    details,
    draw: (x, y) => [box([x(0), y - 8], [x(value), y + 8], colour)],
  };
}
