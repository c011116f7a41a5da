// The variety that the search kept: its species, its map of elites, or its best survivors.
import { SERIES } from "../colours.js";
import { report } from "../data.js";
import { axisChooser, html, section } from "../dom.js";
import { counted, inUnit, number, words } from "../format.js";
import { findClip } from "../player/clip.js";
import { Figure, figure } from "../plot/figure.js";
import { bar, rowPlot } from "../plot/rows.js";
import { elitesPlot, placeOnMap } from "./elites.js";
import { cards, fitnessOf, IndividualPanel } from "./individual.js";

/** @import { Leader, Niches } from "../data.js" */

/** @param {Leader} leader */
function nameOf({ label, island, id }) {
  if (!label) return `#${id}`;
  return report.outline.islands > 1 ? `${label}, island ${island}` : label;
}

/** @param {Leader[]} leaders */
function speciesFigure(leaders) {
  const rows = leaders.map((one) =>
    bar(nameOf(one), one.fitness, SERIES[2], number(one.fitness), [
      fitnessOf(one),
      counted(one.size, "survivor"),
    ]),
  );
  const axis = {
    name: inUnit("fitness", report.outline.unit),
    values: [0, ...leaders.map((one) => one.fitness)],
  };
  return figure(rowPlot({ title: "The best of each species", rows, axis }));
}

/**
 * @param {Niches} niches
 * @param {IndividualPanel} panel
 * @param {Leader} first
 */
function map(niches, panel, first) {
  let shown = niches.axes.length > 1 ? [0, 1] : [0];
  let chosen = first;
  const show = (/** @type {Leader} */ one) => {
    chosen = one;
    panel.show(one, "Elite", placeOnMap(niches, one));
    drawn.draw(elitesPlot(niches, shown, one, choose));
  };
  const choose = (/** @type {Leader} */ one) => {
    show(one);
    panel.reveal();
  };
  /** @type {Figure} */
  const drawn = new Figure(elitesPlot(niches, shown, first, choose));
  show(first);
  const chooser = axisChooser(
    niches.axes.map(({ name }) => words(name)),
    (pair) => {
      shown = pair;
      drawn.draw(elitesPlot(niches, shown, chosen, choose));
    },
  );
  const cells = niches.axes.reduce((count, axis) => count * axis.labels.length, 1);
  const lead = chooser
    ? `The map has ${niches.axes.length} axes. Each cell shows the best over those that are not drawn.`
    : `Each cell keeps the best of its kind: ${niches.leaders.length} of ${cells} are filled.`;
  return section(
    "elites",
    "The map of elites",
    `${lead} Choose one to see it.`,
    chooser,
    html("div", { class: "split" }, drawn.element, panel.element),
  );
}

export function nichesSection() {
  const { niches } = report;
  if (!niches) return undefined;
  const { kind, leaders } = niches;
  const panel = new IndividualPanel();
  // The champion is already playing above.
  const first = leaders.slice(1).find(({ id }) => findClip(id)) ?? leaders[0];
  if (kind === "cells" && niches.axes.length) return map(niches, panel, first);

  const show = (/** @type {Leader} */ one) => {
    panel.show(one, one.label ? `Best of ${one.label}:` : "Survivor");
    gallery.mark(one);
  };
  const gallery = cards(leaders, "grid", nameOf, (one) => {
    show(one);
    panel.reveal();
  });
  show(first);
  const split = html("div", { class: "split" }, gallery.element, panel.element);
  if (kind === "survivors") {
    const lead = "The best of those that the search keeps for breeding. Choose one to see it.";
    return section("survivors", "The survivors", lead, split);
  }
  const lead =
    "Similar genomes compete with each other first, so several designs last. Choose one to see it.";
  return section("species", "The species", lead, split, speciesFigure(leaders));
}
