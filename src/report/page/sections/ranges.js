// How well the data pin down each fitted value.
import { ACCENT, BLUE, GREY } from "../colours.js";
import { report } from "../data.js";
import { badge, html, section, table } from "../dom.js";
import { number, percent, withUnit } from "../format.js";
import { figure } from "../plot/figure.js";
import { box, dot } from "../plot/marks.js";
import { rowPlot } from "../plot/rows.js";
import { scale } from "../plot/axes.js";

/** @typedef {import("../data.js").FittedValue} FittedValue */

/** @param {FittedValue} value */
function rangeOf({ plausible: { low, high }, unit = "" }) {
  return `${number(low)} to ${withUnit(high, unit)}`;
}

/**
 * @param {FittedValue} value
 * @returns {import("../plot/rows.js").Row}
 */
function row(value) {
  const { path, bounds, after, plausible, unit = "" } = value;
  const share = scale({ low: bounds[0], high: bounds[1], ticks: [] }, 0, 1, value.scale === "log");
  return {
    name: path.replace(/^groups\./, ""),
    value: share(after),
    text: withUnit(after, unit),
    details: [
      `plausible: ${rangeOf(value)}`,
      `bounds: ${number(bounds[0])} to ${number(bounds[1])}`,
    ],
    draw: (x, y) => [
      box(
        [x(share(plausible.low)) - 1, y - 7],
        [x(share(plausible.high)) + 1, y + 7],
        plausible.pinned ? BLUE : GREY,
        { "fill-opacity": 0.35 },
      ),
      dot([x(share(after)), y], 4.5, ACCENT),
    ],
  };
}

export function rangesSection() {
  const values = report.audit?.values ?? [];
  if (!values.length) return undefined;
  const loose = values.filter(({ plausible }) => !plausible.pinned).length;
  const plot = rowPlot({
    title: "Plausible ranges",
    keys: [
      { name: "fitted", colour: ACCENT, mark: "dot" },
      { name: "pinned down", colour: BLUE, mark: "band" },
      { name: "not pinned down", colour: GREY, mark: "band" },
    ],
    rows: values.map(row),
    axis: { name: "of the way between its bounds", values: [0, 1], format: percent },
  });
  const rows = values.map((value) => [
    html("code", {}, value.path),
    withUnit(value.after, value.unit ?? "", 4),
    rangeOf(value),
    badge(value.plausible.pinned, value.plausible.pinned ? "pinned down" : "not pinned down"),
  ]);
  return section(
    "ranges",
    "How sure the fit is",
    "Other values within a plausible range fit the data about as well. " +
      (loose
        ? `The data do not pin down ${loose} of the ${values.length}.`
        : "The data pin down every value."),
    figure(plot),
    table("Plausible ranges", ["Setting", "Fitted#", "Plausible#", "Verdict"], rows),
  );
}
