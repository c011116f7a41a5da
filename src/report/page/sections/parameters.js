// A flock's or crowd's tuned values over the generations.
import { ACCENT, GREY } from "../colours.js";
import { report } from "../data.js";
import { html, section, table } from "../dom.js";
import { number, typeset, withUnit } from "../format.js";
import { figure } from "../plot/figure.js";
import { linePlot } from "../plot/lines.js";

/** @import { Parameter } from "../data.js" */

/**
 * How many leading names, such as "groups" and "birds", all the paths share and can do without.
 * @param {Parameter[]} parameters
 */
function sharedNames(parameters) {
  const paths = parameters.map(({ path }) => path.split("."));
  let count = 0;
  while (
    count < 2 &&
    paths.every((names) => names.length > count + 1 && names[count] === paths[0][count])
  )
    count++;
  return count;
}

/**
 * @param {Parameter} parameter
 * @param {string} title
 */
function history({ history: { generation, best, low, high }, ...parameter }, title) {
  const { unit, untuned } = parameter;
  const describe = (/** @type {number} */ i) => [
    `Generation ${number(generation[i])}`,
    `champion: ${withUnit(best[i], unit)}`,
    `tried: ${number(low[i])} to ${number(high[i])}`,
  ];
  const plot = linePlot({
    title,
    keys: [],
    series: [
      {
        colour: GREY,
        x: [0, generation[generation.length - 1]],
        y: [untuned, untuned],
        dashed: true,
      },
      { colour: ACCENT, x: generation, y: best, bands: [[low, high]], describe },
    ],
    across: { name: "generation", whole: true },
    up: {
      name: typeset(unit),
      values: [parameter.low, parameter.high],
      logarithmic: parameter.logarithmic,
      tight: true,
    },
    height: 170,
  });
  return figure(plot);
}

export function parametersSection() {
  const { parameters } = report;
  if (!parameters) return undefined;
  const shared = sharedNames(parameters);
  const rows = parameters.map(({ path, untuned, tuned, unit, low, high }) => [
    html("code", {}, path),
    number(untuned, 7),
    html("b", {}, number(tuned, 7)),
    typeset(unit),
    `${number(low, 7)} to ${number(high, 7)}${tuned === low || tuned === high ? ", at a bound" : ""}`,
  ]);
  return section(
    "parameters",
    "The parameters over time",
    "The line is the champion's value, the band holds 80% of the values tried, " +
      "and the dashes are the untuned value.",
    html(
      "div",
      { class: "multiples" },
      ...parameters.map((one) => history(one, one.path.split(".").slice(shared).join("."))),
    ),
    table("Tuned values", ["Setting", "Untuned#", "Tuned#", "Unit", "Bounds"], rows),
  );
}
