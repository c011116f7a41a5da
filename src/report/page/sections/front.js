// The Pareto front: the best trade-offs between objectives. A click plays a point.
import { ACCENT, ramp } from "../colours.js";
import { report } from "../data.js";
import { axisChooser, html, section } from "../dom.js";
import { counted, inUnit, number, withUnit, words } from "../format.js";
import { clamp, extent, spread } from "../numbers.js";
import { findClip } from "../player/clip.js";
import { axes } from "../plot/axes.js";
import { Figure } from "../plot/figure.js";
import { dot, line, ring } from "../plot/marks.js";
import { cards, IndividualPanel } from "./individual.js";

/** @import { Front, FrontPoint } from "../data.js" */

const EXAMPLES = 8;
const shade = ramp(["#3f74e8", "#12a594", "#d99a0b"]);

/**
 * @param {Front} front
 * @param {FrontPoint} point
 * @returns {[string, string][]}
 */
function objectivesOf({ objectives }, { values }) {
  return objectives.map(({ name, unit }, i) => [words(name), withUnit(values[i], unit)]);
}

/**
 * @param {Front} front
 * @param {number[]} shown the objectives across and up; the next one, if any, gives the colour
 * @param {FrontPoint} chosen
 * @param {(point: FrontPoint) => void} choose
 * @returns {import("../plot/figure.js").Plot}
 */
function frontPlot(front, shown, chosen, choose) {
  const { objectives } = front;
  const points = [...front.points].sort((a, b) => a.values[shown[0]] - b.values[shown[0]]);
  const column = (/** @type {number} */ index) => points.map(({ values }) => values[index]);
  const third = [...objectives.keys()].find((index) => !shown.includes(index));
  const [low, high] = extent(column(third ?? 0));
  const colourOf = (/** @type {FrontPoint} */ { values }) =>
    third === undefined ? ACCENT : shade((values[third] - low) / (high - low));
  const [across, up] = shown.map((index) => {
    const { name, unit, maximised } = objectives[index];
    const better = maximised ? "higher" : "lower";
    return { name: `${inUnit(words(name), unit)}, ${better} is better`, values: column(index) };
  });
  return {
    title: "Pareto front",
    keys:
      third === undefined
        ? []
        : [low, high].map((value, end) => ({
            name: `${words(objectives[third].name)} ${withUnit(value, objectives[third].unit)}`,
            colour: shade(end),
            mark: "dot",
          })),
    height: (width) => clamp(0.7 * width, 280, 440),
    draw(root, width, height) {
      const { x, y } = axes(root, width, height, across, up);
      const place = (/** @type {FrontPoint} */ { values }) => [
        x(values[shown[0]]),
        y(values[shown[1]]),
      ];
      if (third === undefined)
        root.append(line(points.map(place), ACCENT, 1.2, { "stroke-opacity": 0.4 }));
      for (const point of points) {
        const opacity = findClip(point.id) || !report.replays ? 1 : 0.35;
        root.append(
          dot(place(point), 4.5, colourOf(point), {
            "data-individual": point.id,
            "fill-opacity": opacity,
          }),
        );
      }
      root.append(ring(place(chosen), 9, "currentColor"));
      return points.map((point) => ({
        x: place(point)[0],
        y: place(point)[1],
        lines: [`#${point.id}`, ...objectivesOf(front, point).map((pair) => pair.join(" "))],
        pick: () => choose(point),
      }));
    },
  };
}

export function frontSection() {
  const { front } = report;
  if (!front) return undefined;
  if (!front.points.length)
    return section(
      "front",
      "The trade-off",
      "No individual meets every target yet, so the front is empty.",
    );
  const panel = new IndividualPanel();
  let shown = [0, 1];
  let chosen = front.points[front.points.length >> 1];

  const show = (/** @type {FrontPoint} */ point) => {
    chosen = point;
    panel.show(point, "Trade-off", objectivesOf(front, point));
    examples.mark(point);
    drawn.draw(frontPlot(front, shown, point, choose));
  };
  const choose = (/** @type {FrontPoint} */ point) => {
    show(point);
    panel.reveal();
  };
  const describe = (/** @type {FrontPoint} */ point) =>
    objectivesOf(front, point).map(([, value]) => value);
  const playable = front.points.filter(({ id }) => findClip(id));
  const examples = cards(
    spread(playable, EXAMPLES),
    "strip",
    (one) => describe(one)[1],
    choose,
    (one) => describe(one)[0],
  );
  const chooser = axisChooser(
    front.objectives.map(({ name }) => words(name)),
    (pair) => {
      shown = pair;
      drawn.draw(frontPlot(front, shown, chosen, choose));
    },
  );
  const pale =
    report.replays && playable.length < front.points.length
      ? "Pale points have no replay in this page."
      : "";
  const drawn = new Figure(frontPlot(front, shown, chosen, choose), pale);
  show(chosen);

  const some =
    front.points.length < front.count ? `, of which ${number(front.points.length)} are drawn` : "";
  return section(
    "front",
    "The trade-off",
    `The front has ${counted(front.count, "individual")}${some}. None can be bettered in one ` +
      "objective without losing in another. Choose one to see it.",
    chooser,
    html("div", { class: "split" }, drawn.element, panel.element),
    playable.length > 1 && examples.element,
  );
}
