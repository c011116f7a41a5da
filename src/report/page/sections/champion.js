// The champion playing: in each of its trials, alone or beside a recording or the untuned values.
import { boundOn, report, unitOf } from "../data.js";
import { choice, facts, html } from "../dom.js";
import { withUnit, words } from "../format.js";
import { clipOf, findClip } from "../player/clip.js";
import { Player } from "../player/player.js";
import { placeholderFor } from "./individual.js";

const COMPANIONS = /** @type {const} */ ([
  { kind: "recorded", option: "With recording", name: "Recorded", own: "Simulated" },
  { kind: "untuned", option: "With untuned", name: "Untuned", own: "Tuned" },
]);

/**
 * @param {Player} player
 * @param {import("../data.js").Individual} champion
 * @param {number} trial
 * @returns {HTMLElement | undefined} the choice of what to show it beside
 */
function showTrial(player, champion, trial) {
  const clip = clipOf(findClip(champion.id, trial));
  if (!clip) return void player.show([], placeholderFor(champion));
  const companions = COMPANIONS.filter(({ kind }) => findClip(champion.id, trial, kind));
  const compare = (/** @type {number} */ index) => {
    const companion = companions.at(index);
    const other = companion && clipOf(findClip(champion.id, trial, companion.kind));
    if (other)
      player.show([
        { clip: other, name: companion.name },
        { clip, name: companion.own },
      ]);
    else
      player.show([{ clip, name: report.run ? `Champion #${champion.id}` : report.outline.name }]);
  };
  compare(0);
  return companions.length
    ? choice("Comparison", [...companions.map(({ option }) => option), "Alone"], compare)
    : undefined;
}

export function championSection() {
  const { champion, measures } = report.outline;
  if (!champion) return undefined;
  const player = new Player();
  const comparison = html("div");
  const show = (/** @type {number} */ trial) =>
    comparison.replaceChildren(showTrial(player, champion, trial) ?? "");
  show(0);

  const options = (report.replays?.trials ?? []).flatMap((name, value) =>
    findClip(champion.id, value) ? [html("option", { value }, name)] : [],
  );
  const cases = html("select", { "aria-label": "Case or trial" }, ...options);
  cases.addEventListener("change", () => show(Number(cases.value)));

  /** @type {[string, number][]} */
  const body = champion.parts
    ? [
        ["parts", champion.parts],
        ["neurons", champion.neurons],
      ]
    : [];
  const figures = [
    ...(report.run ? [["born in generation", champion.generation]] : []),
    ...body,
    ...measures.map((one) => [one.name, one.value]),
  ];
  return html(
    "section",
    { id: "champion", "aria-label": "The champion" },
    html("div", { class: "toolbar" }, options.length > 1 && cases, comparison),
    report.replays && player.element,
    facts(
      "facts",
      figures.map(([name, value]) => [
        words(String(name)),
        boundOn(String(name)) + withUnit(Number(value), unitOf(String(name))),
      ]),
    ),
  );
}
