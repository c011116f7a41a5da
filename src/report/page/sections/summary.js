// The top of the page: what the run was, and how it came out.
import { report } from "../data.js";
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

function remarks() {
  const { run, outline, notes } = report;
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
  return [...list, ...notes].map((text) => html("p", { class: "note" }, text));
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

export function summary() {
  const { run, outline, run_count } = report;
  const traits = [`task ${run.task}`, `method ${outline.method}`, `seed ${run.seed}`, stateOf(run)];
  if (outline.islands > 1) traits.splice(2, 0, counted(outline.islands, "island"));
  const source = run_count > 1 ? `The best of ${counted(run_count, "run")}: ${run.path}` : run.path;
  return html(
    "header",
    { class: "summary" },
    html("p", { class: "source" }, source),
    html("h1", {}, outline.name),
    html("ul", { class: "traits" }, ...traits.map((text) => html("li", {}, text))),
    facts("tiles", [
      ["Best fitness", tile(number(run.fitness), run.fitness === null ? "" : outline.unit)],
      ["Audit", verdict()],
      [
        "Generations",
        tile(
          number(run.generations),
          run.generations < run.planned ? `of ${number(run.planned)}` : "",
        ),
      ],
      ["Individuals", number(outline.individuals)],
      ["Simulated", duration(outline.simulated_seconds)],
      ["CPU time", duration(run.cpu_seconds)],
    ]),
    ...remarks(),
  );
}
