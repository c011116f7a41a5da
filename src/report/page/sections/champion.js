// The champion playing: in each of its trials, alone or beside a recording or the untuned values.
import { report } from "../data.js";
import { choice, facts, html } from "../dom.js";
import { number, words } from "../format.js";
import { clipOf, findTake } from "../player/clip.js";
import { Player } from "../player/player.js";
import { excuseFor } from "./specimen.js";

const RIVALS = /** @type {const} */ ([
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
  const clip = clipOf(findTake(champion.id, trial));
  if (!clip) return void player.show([], excuseFor(champion));
  const rivals = RIVALS.filter(({ kind }) => findTake(champion.id, trial, kind));
  const compare = (/** @type {number} */ index) => {
    const rival = rivals.at(index);
    const other = rival && clipOf(findTake(champion.id, trial, rival.kind));
    if (other)
      player.show([
        { clip: other, name: rival.name },
        { clip, name: rival.own },
      ]);
    else player.show([{ clip, name: `Champion #${champion.id}` }]);
  };
  compare(0);
  return rivals.length
    ? choice("Comparison", [...rivals.map(({ option }) => option), "Alone"], compare)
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

  const options = (report.footage?.trials ?? []).flatMap((name, value) =>
    findTake(champion.id, value) ? [html("option", { value }, name)] : [],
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
    ["born in generation", champion.generation],
    ...body,
    ...measures.map((one) => [one.name, one.value]),
  ];
  return html(
    "section",
    { id: "champion", "aria-label": "The champion" },
    html("div", { class: "toolbar" }, options.length > 1 && cases, comparison),
    player.element,
    facts(
      "facts",
      figures.map(([name, value]) => [words(String(name)), number(Number(value))]),
    ),
  );
}
