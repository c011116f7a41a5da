// A flock's or crowd's goals: wanted, untuned and reached.
import { BAD, GOOD, GREY } from "../colours.js";
import { boundOn, report, unitOf } from "../data.js";
import { badge, section, table } from "../dom.js";
import { counted, typeset, withUnit, words } from "../format.js";
import { clamp } from "../numbers.js";
import { figure } from "../plot/figure.js";
import { box, dot, line, ring } from "../plot/marks.js";
import { rowPlot } from "../plot/rows.js";

/** @import { Audit, Goal } from "../data.js" */

const FARTHEST = 6; // tolerances; what lies beyond is drawn there
const MOST_ROWS = 60;

/** @param {Goal} goal */
function nameOf(goal) {
  const several = (report.audit?.cases?.length ?? 0) > 1;
  return `${several ? `${goal.case}: ` : ""}${words(goal.measure)}${goal.held_out ? " (held out)" : ""}`;
}

/**
 * @param {Goal} goal
 * @param {number | null | undefined} value
 * @param {number} [digits]
 */
function amount(goal, value, digits) {
  return withUnit(value, unitOf(goal.measure), digits);
}

/**
 * How many tolerances a value lies below or above what was wanted.
 * @param {Goal} goal
 * @param {number} value
 */
function miss({ target, at_least, at_most, tolerance = 1 }, value) {
  const nearest = target ?? clamp(value, at_least ?? -Infinity, at_most ?? Infinity);
  return clamp((value - nearest) / tolerance, -FARTHEST, FARTHEST);
}

/**
 * @param {Goal} goal
 * @returns {import("../plot/rows.js").Row}
 */
function row(goal) {
  const { reached, untuned } = goal;
  const value = reached === null ? FARTHEST : miss(goal, reached);
  return {
    name: nameOf(goal),
    text: amount(goal, reached),
    details: [
      `wanted: ${wanted(goal)}`,
      `untuned: ${amount(goal, untuned)}`,
      `reached: ${amount(goal, reached, 4)}`,
    ],
    value,
    draw(x, y) {
      const marks = /** @type {SVGElement[]} */ ([
        box([x(-1), y - 9], [x(1), y + 9], GOOD, { "fill-opacity": 0.2 }),
      ]);
      if (untuned !== undefined) {
        const start = [x(miss(goal, untuned)), y];
        marks.push(
          line([start, [x(value), y]], GREY, 1.5, { "stroke-opacity": 0.5 }),
          ring(start, 4, GREY),
        );
      }
      return reached === null ? marks : [...marks, dot([x(value), y], 5.5, goal.met ? GOOD : BAD)];
    },
  };
}

/** @param {Goal} goal */
function wanted(goal) {
  const [text, unit] = [goal.wanted.replace("+-", "±"), unitOf(goal.measure)];
  return goal.kind === "target" && !text.endsWith(unit) ? `${text} ${typeset(unit)}` : text;
}

/** @param {Goal[]} targets */
function targetsFigure(targets) {
  const values = targets.flatMap((goal) =>
    [goal.reached, goal.untuned].map((value) => miss(goal, value ?? NaN)),
  );
  const rows = targets.map(row);
  return figure(
    rowPlot({
      title: "Distance from each target",
      keys: [
        { name: "within tolerance", colour: GOOD, mark: "band" },
        { name: "untuned", colour: GREY, mark: "ring" },
        { name: "met", colour: GOOD, mark: "dot" },
        { name: "missed", colour: BAD, mark: "dot" },
      ],
      rows,
      axis: {
        name: `tolerances, up to ${FARTHEST}`,
        values: [-2, 2, ...values, ...rows.map((one) => one.value)],
        whole: true,
        tight: true,
      },
    }),
  );
}

/**
 * A goal without weight is a condition of the audit, and worth a mention only when it fails.
 * @param {Audit | undefined} audit
 */
function goalsOf(audit) {
  return (audit?.goals ?? []).filter((goal) => goal.weight !== 0 || !goal.met);
}

/**
 * "3 of 4 targets"; nothing if there are none.
 * @param {Audit} audit
 */
export function targetsMet(audit) {
  const targets = goalsOf(audit).filter((goal) => goal.kind === "target");
  return targets.length
    ? `${targets.filter((goal) => goal.met).length} of ${counted(targets.length, "target")}`
    : "";
}

export function goalsSection() {
  const goals = goalsOf(report.audit);
  if (!goals.length) return undefined;
  const targets = goals.filter((goal) => goal.kind === "target");
  const rows = goals.map((goal) => [
    nameOf(goal),
    wanted(goal),
    amount(goal, goal.untuned),
    boundOn(
      goal.measure,
      report.audit?.cases?.find(({ name }) => name === goal.case),
    ) + amount(goal, goal.reached, 4),
    amount(goal, goal.deviation, 2),
    goal.kind === "target" && badge(goal.met, goal.met ? "met" : "missed"),
  ]);
  return section(
    "goals",
    "The goals",
    `Means over ${counted(report.audit?.trial_count ?? 0, "seed")} that the search never saw.`,
    targets.length > 0 && targetsFigure(targets.slice(0, MOST_ROWS)),
    table("Goals", ["Goal", "Wanted#", "Untuned#", "Reached#", "Deviation#", "Verdict"], rows),
  );
}
