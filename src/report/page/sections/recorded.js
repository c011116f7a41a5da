// The figures of recordings, or stated ones, against those of the simulation.
import { ACCENT, BLUE } from "../colours.js";
import { report, unitOf } from "../data.js";
import { html, section, table } from "../dom.js";
import { inUnit, number, percent, withUnit, words } from "../format.js";
import { figure } from "../plot/figure.js";
import { box, line } from "../plot/marks.js";
import { rowPlot } from "../plot/rows.js";

/**
 * @typedef {object} Pair
 * @property {string} place the case
 * @property {string} measure
 * @property {number} recorded
 * @property {number} simulated NaN if the simulation gave none
 * @property {number} deviation
 */

const MOST_ROWS = 40;

/**
 * @param {import("../data.js").Case} one
 * @returns {Pair[]}
 */
function pairsOf({ name, held_out, recorded = {}, simulated, deviation, errors }) {
  return Object.keys(errors ?? recorded).map((measure) => ({
    place: `${name ?? "the recording"}${held_out ? " (held out)" : ""}`,
    measure,
    recorded: recorded[measure] ?? NaN,
    simulated: simulated[measure] ?? NaN,
    deviation: deviation[measure] ?? 0,
  }));
}

/** @param {Pair} pair */
function errorOf({ recorded, simulated }) {
  const error = simulated / recorded - 1;
  return (error > 0 && error < Infinity ? "+" : "") + percent(error, 1);
}

/**
 * @param {Pair} pair
 * @param {string} name
 * @param {number} unit what counts as 1 along the axis
 * @returns {import("../plot/rows.js").Row}
 */
function row(pair, name, unit) {
  const [recorded, simulated, deviation] = [pair.recorded, pair.simulated || 0, pair.deviation].map(
    (value) => value / unit,
  );
  return {
    name,
    text: errorOf(pair),
    details: [
      `recorded: ${withUnit(pair.recorded, unitOf(pair.measure))}`,
      `simulated: ${number(pair.simulated)} ± ${withUnit(pair.deviation, unitOf(pair.measure), 2)}`,
    ],
    value: simulated,
    draw: (x, y) => [
      box([x(0), y - 10], [x(recorded), y - 1], BLUE),
      box([x(0), y + 1], [x(simulated), y + 10], ACCENT),
      line(
        [
          [x(simulated - deviation), y + 5.5],
          [x(simulated + deviation), y + 5.5],
        ],
        "currentColor",
        1.2,
      ),
    ],
  };
}

/**
 * @param {string} title
 * @param {Pair[]} pairs
 * @param {boolean} relative rows are measures, each as a share of its recorded value
 */
function comparison(title, pairs, relative) {
  const scaleOf = (/** @type {Pair} */ pair) => (relative ? pair.recorded : 1);
  const values = pairs.flatMap((pair) =>
    [pair.recorded, pair.simulated + pair.deviation].map((value) => value / scaleOf(pair)),
  );
  const { measure } = pairs[0];
  const name = relative ? "share of the recorded value" : inUnit(words(measure), unitOf(measure));
  return figure(
    rowPlot({
      title,
      keys: [
        { name: "recorded", colour: BLUE, mark: "bar" },
        { name: "simulated, ± a deviation", colour: ACCENT, mark: "bar" },
      ],
      rows: pairs
        .slice(0, MOST_ROWS)
        .map((pair) => row(pair, relative ? words(pair.measure) : pair.place, scaleOf(pair))),
      axis: { name, values: [0, ...values], format: relative ? percent : undefined },
      rowHeight: 32,
    }),
  );
}

export function recordedSection() {
  const { cases = [], mean_error: errors = {} } = report.audit ?? {};
  const pairs = cases.flatMap(pairsOf).filter((pair) => pair.recorded);
  if (!pairs.length) return undefined;
  const several = new Set(pairs.map((pair) => pair.place)).size > 1;
  const figures = several
    ? [...new Set(pairs.map((pair) => pair.measure))].map((measure) =>
        comparison(
          `Recorded and simulated ${words(measure)}`,
          pairs.filter((pair) => pair.measure === measure),
          false,
        ),
      )
    : [comparison("Recorded and simulated", pairs, true)];
  const rows = pairs.map((pair) => [
    ...(several ? [pair.place] : []),
    words(pair.measure),
    withUnit(pair.recorded, unitOf(pair.measure), 4),
    withUnit(pair.simulated, unitOf(pair.measure), 4),
    errorOf(pair),
  ]);
  const headings = [...(several ? ["Case"] : []), "Measure", "Recorded#", "Simulated#", "Error#"];

  let lead = "The simulated figures are means over the audit's seeds.";
  if (errors.fitted !== undefined)
    lead += ` The mean error is ${percent(errors.fitted, 1)} on what was fitted`;
  if (errors.held_out !== undefined)
    lead += `, and ${percent(errors.held_out, 1)} on the cases held out`;
  const all = html(
    "div",
    { class: "pairs" },
    ...figures,
    table("Recorded against simulated", headings, rows),
  );
  return section("recordings", "Recorded against simulated", lead.replace(/\.?$/, "."), all);
}
