// Scales with round ticks, and the pair of axes that most plots have.
import { number } from "../format.js";
import { extent } from "../numbers.js";
import { label, rule, shorten, textWidth } from "./marks.js";

/**
 * @typedef {object} Axis
 * @property {(number | null | undefined)[]} values that it has to cover
 * @property {string} [name]
 * @property {boolean} [logarithmic]
 * @property {boolean} [tight] it ends at the values, not at round numbers
 * @property {boolean} [whole] ticks are whole numbers
 * @property {(value: number) => string} [format]
 */

/** @typedef {{low: number, high: number, ticks: number[]}} Range */

/**
 * @param {Axis} axis
 * @param {number} count about how many ticks
 * @returns {Range}
 */
function linearRange(axis, count) {
  let [low, high] = extent(axis.values);
  if (high - low <= 1e-9 * Math.abs(high)) {
    const margin = Math.abs(high) / 10 || 1;
    [low, high] = [low && low - margin, high + margin];
  }
  const rough = Math.max((high - low) / count, axis.whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= 0.8 * rough) ?? 10);
  if (!axis.tight) [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const ticks = [];
  for (let i = Math.ceil(low / step - 1e-6); i <= high / step + 1e-6; i++) ticks.push(i * step);
  return { low, high, ticks };
}

/**
 * @param {Axis} axis
 * @param {number} count
 * @returns {Range}
 */
export function rangeOf(axis, count) {
  if (!axis.logarithmic) return linearRange(axis, count);
  const [low, high] = extent(axis.values.filter((value) => Number(value) > 0));
  if (high < 10 * low || !low) return linearRange({ ...axis, tight: true }, count);
  const values = [Math.log10(low), Math.log10(high)];
  const powers = linearRange({ values, tight: true, whole: true }, count).ticks;
  const factors = values[1] - values[0] <= count / 2 ? [0.2, 0.5, 1, 2, 5] : [1];
  const ticks = new Set(
    powers.flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`))),
  );
  return { low, high, ticks: [...ticks].filter((tick) => tick >= low && tick <= high) };
}

/**
 * From values to pixels.
 * @param {Range} range
 * @param {number} from
 * @param {number} to
 * @param {boolean} logarithmic
 */
export function scale({ low, high }, from, to, logarithmic = false) {
  const bend = logarithmic && low > 0 ? Math.log : Number;
  return (/** @type {number} */ value) =>
    from + ((bend(Math.max(value, low)) - bend(low)) / (bend(high) - bend(low))) * (to - from);
}

/**
 * @param {Axis} axis
 * @param {number} tick
 */
export function tickText(axis, tick) {
  if (axis.format) return axis.format(tick);
  if (Math.abs(tick) < 1e5 || tick % 1000) return number(tick, 6);
  return tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 });
}

/**
 * Draws the grid and the labels, and gives the two scales.
 * @param {SVGElement} root
 * @param {number} width
 * @param {number} height
 * @param {Axis} across
 * @param {Axis} up
 */
export function axes(root, width, height, across, up) {
  const [top, bottom, right] = [12, height - (across.name ? 40 : 22), width - 16];
  const upRange = rangeOf(up, Math.max(3.5, (bottom - top) / 50));
  const tickWidth = Math.max(16, ...upRange.ticks.map((tick) => textWidth(tickText(up, tick))));
  const left = tickWidth + (up.name ? 32 : 10);
  const acrossRange = rangeOf(across, Math.max(2, (right - left) / 80));
  const x = scale(acrossRange, left, right, across.logarithmic);
  const y = scale(upRange, bottom, top, up.logarithmic);

  for (const tick of upRange.ticks) {
    root.append(rule([left, y(tick)], [right, y(tick)]));
    root.append(label(left - 8, y(tick), tickText(up, tick), "end"));
  }
  root.append(rule([left, bottom], [right, bottom], 0.35));
  for (const tick of acrossRange.ticks) {
    root.append(rule([x(tick), bottom], [x(tick), bottom + 4], 0.35));
    root.append(label(x(tick), bottom + 14, tickText(across, tick), "middle"));
  }
  if (across.name) root.append(label((left + right) / 2, height - 8, across.name, "middle"));
  if (up.name) {
    const turned = { transform: `translate(7 ${(top + bottom) / 2}) rotate(-90)` };
    root.append(label(0, 0, shorten(up.name, height), "middle", turned));
  }
  return { x, y, left, right, top, bottom };
}
