// The top of the page: what the run was, and how it came out.
import { report, source } from "../data.js";
import { badge, facts, html } from "../dom.js";
import { counted, duration, number, percent } from "../format.js";
import { targetsMet } from "./goals.js";

/** @param {import("../data.js").Run} run */
export function stateOf(run) {
  if (run.running) return "running";
  return run.generations >= run.planned ? "finished" : "stopped";
}

/**
 * @param {string} figure
 * @param {string} rest
 */
function tile(figure, rest) {
  return html("span", {}, figure, html("small", {}, ` ${rest}`));
}

/** @param {import("../data.js").Run} run */
function remarks(run) {
  const { outline } = report;
  const reached = `after ${number(run.generations)} of ${counted(run.planned, "generation")}`;
  const list = [];
  if (run.running) list.push(`The run was still going on when this page was made, ${reached}.`);
  else if (run.generations < run.planned)
    list.push(`The run stopped ${reached}. Its evolve command resumes it.`);
  if (!outline.champion) {
    const reason = outline.individuals
      ? "every individual so far is void"
      : "the first generation is not complete";
    list.push(`There is no champion yet: ${reason}.`);
  }
  return list;
}

function verdict() {
  const { audit } = report;
  if (!audit) return "none";
  const kept =
    audit.pass_mark === undefined ? targetsMet(audit) : `keeps ${percent(audit.retained)}`;
  return html(
    "span",
    {},
    badge(audit.passed, audit.passed ? "passed" : "failed"),
    html("small", {}, ` ${kept}`),
  );
}

/**
 * @param {string} origin
 * @param {string[]} traits
 * @param {([string, import("../dom.js").Child] | false)[]} tiles
 * @param {string[]} notes
 */
function heading(origin, traits, tiles, notes) {
  const { name, description } = report.outline;
  return html(
    "header",
    { class: "summary" },
    html("p", { class: "source" }, origin),
    html("h1", {}, name),
    description && html("p", {}, description),
    html("ul", { class: "traits" }, ...traits.map((text) => html("li", {}, text))),
    facts("tiles", tiles),
    ...[...notes, ...report.notes].map((text) => html("p", { class: "note" }, text)),
  );
}

export function summary() {
  const { run, outline, run_count = 0, subject } = report;
  if (!run) {
    const fitness = tile(number(outline.champion?.fitness), outline.unit);
    return heading(
      source,
      [`task ${subject?.task}`],
      [
        ["Fitness", fitness],
        ["Audit", verdict()],
      ],
      [],
    );
  }
  const traits = [`task ${run.task}`, `method ${outline.method}`, `seed ${run.seed}`, stateOf(run)];
  if (outline.islands > 1) traits.splice(2, 0, counted(outline.islands, "island"));
  const planned = run.generations < run.planned ? `of ${number(run.planned)}` : "";
  return heading(
    run_count > 1 ? `The best of ${counted(run_count, "run")}: ${source}` : source,
    traits,
    [
      ["Best fitness", tile(number(run.fitness), run.fitness === null ? "" : outline.unit)],
      ["Audit", verdict()],
      ["Generations", tile(number(run.generations), planned)],
      ["Individuals", number(outline.individuals)],
      outline.simulated_seconds > 0 && ["Simulated", duration(outline.simulated_seconds)],
      ["CPU time", duration(run.cpu_seconds)],
    ],
    remarks(run),
  );
}
