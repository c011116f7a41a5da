// Whether the groups of runs differ: a sentence, an interval and a test for each pair.
import { ACCENT, GREY } from "../colours.js";
import { report } from "../data.js";
import { badge, choice, html, section, table } from "../dom.js";
import { inUnit, number, percent, signed, withUnit, words } from "../format.js";
import { figure } from "../plot/figure.js";
import { dot, line } from "../plot/marks.js";
import { rowPlot } from "../plot/rows.js";

/** @import { Comparison } from "../data.js" */

const MOST_SENTENCES = 6;
const MOST_ROWS = 30;

/** @param {Comparison} pair */
function nameOf({ groups }) {
  const [first, second] = groups.map((index) => report.groups?.[index]?.label ?? `group ${index}`);
  const key = first.slice(0, first.indexOf("=") + 1);
  return `${first} against ${second.startsWith(key) ? second.slice(key.length) : second}`;
}

/** @param {Comparison} pair */
function intervalOf({ interval: [low, high] }) {
  return low === null ? "–" : `${number(low)} to ${number(high)}`;
}

/** @param {Comparison[]} pairs of one measure */
function differencesFigure(pairs) {
  /** @type {import("../plot/rows.js").Row[]} */
  const rows = pairs.map((pair) => ({
    name: nameOf(pair),
    value: pair.difference ?? 0,
    text: signed(pair.difference ?? 0),
    details: [withUnit(pair.difference, pair.unit), `interval: ${intervalOf(pair)}`],
    draw(x, y) {
      const colour = pair.significant ? ACCENT : GREY;
      const ends = pair.interval.flatMap((end) => (end === null ? [] : [[x(end), y]]));
      return [line(ends, colour, 2.5), dot([x(pair.difference ?? 0), y], 5, colour)];
    },
  }));
  const values = [0, ...pairs.flatMap((pair) => [pair.difference, ...pair.interval])];
  return figure(
    rowPlot({
      title: `Differences in ${words(pairs[0].measure)}`,
      keys: [
        { name: "shown by the rank test", colour: ACCENT, mark: "dot" },
        { name: "not shown", colour: GREY, mark: "dot" },
      ],
      rows,
      axis: { name: inUnit("first median minus second", pairs[0].unit), values },
    }),
    `Lines are ${percent(pairs[0].confidence, 1)} bootstrap intervals.`,
  );
}

/** @param {Comparison[]} pairs */
function findings(pairs) {
  const clearest = [...pairs].sort((a, b) => (a.p ?? 2) - (b.p ?? 2));
  const drawn = pairs.filter((pair) => pair.difference !== null).slice(0, MOST_ROWS);
  const rows = pairs.map((pair) => [
    nameOf(pair),
    words(pair.measure),
    pair.difference === null ? "–" : withUnit(pair.difference, pair.unit),
    intervalOf(pair),
    number(pair.effect_size, 2),
    number(pair.p_corrected, 2),
    pair.significant ? badge(true, "differ") : "not shown",
  ]);
  return [
    ...clearest
      .slice(0, MOST_SENTENCES)
      .map(({ sentence }) => html("p", { class: "note" }, sentence)),
    ...[...new Set(drawn.map(({ measure }) => measure))].map((measure) =>
      differencesFigure(drawn.filter((pair) => pair.measure === measure)),
    ),
    table(
      "Pairs of groups",
      ["Pair", "In", "Difference#", "Interval#", "Effect size#", "p#", "Verdict"],
      rows,
    ),
  ];
}

export function comparisonsSection() {
  const { comparisons } = report;
  if (!comparisons?.evaluations.length) return undefined;
  const body = html("div", { class: "stack" });
  const lists = [comparisons.evaluations, comparisons.cpu, comparisons.end];
  const show = (/** @type {number} */ index) => body.replaceChildren(...findings(lists[index]));
  show(0);
  return section(
    "comparison",
    "Do the groups differ?",
    "The effect size is the share of pairs of runs in which the first group is higher. " +
      "p is that of the Mann–Whitney test, corrected for the number of pairs of groups.",
    html(
      "div",
      { class: "toolbar" },
      choice("Compared at", ["Equal evaluations", "Equal CPU time", "The end"], show),
    ),
    body,
  );
}
