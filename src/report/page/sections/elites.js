// The map of elites: a cell for each kind of individual, shaded by fitness, with its portrait.
import { ACCENT, ramp } from "../colours.js";
import { report, unitOf } from "../data.js";
import { svg } from "../dom.js";
import { inUnit, number, words } from "../format.js";
import { clamp, extent } from "../numbers.js";
import { clipOf, findClip } from "../player/clip.js";
import { bodyFaces, visiblePolygons } from "../player/solids.js";
import { box, label, pathThrough, shorten, textWidth } from "../plot/marks.js";
import { fitnessOf } from "./individual.js";

/** @import { Leader, Niches } from "../data.js" */

const SHADES = ["#20294a", "#27568a", "#3f9aa8", "#b9dfc0", "#fdf3cf"];
const shade = ramp(SHADES);
const FOOT = 42; // pixels under the cells
const FIGURE_HEIGHT = 16;
const SMALLEST_WITH_TEXT = [26, 14]; // pixels of a cell
const SMALLEST_WITH_PORTRAIT = 34;
const TALLEST_MAP = 620;

/**
 * A creature as vector art that fills a box; nothing for a flock, or without a clip.
 * @param {Leader} leader
 * @param {number[]} corner
 * @param {number[]} size
 */
function portrait({ id }, corner, size) {
  const clip = clipOf(findClip(id));
  if (!clip?.hasBodies) return undefined;
  const time = clip.highlight;
  const camera = clip.cameraAt(time, 100, 100);
  const polygons = visiblePolygons(bodyFaces(clip.posesAt(time)), camera, clip);
  const spans = [0, 1].map((axis) =>
    extent(polygons.flatMap(({ outline }) => outline.map((point) => point[axis]))),
  );
  const zoom = Math.min(...spans.map(([low, high], axis) => size[axis] / (high - low || 1)));
  const place = (/** @type {number[]} */ point) =>
    spans.map(
      ([low, high], axis) =>
        corner[axis] + size[axis] / 2 + (point[axis] - (low + high) / 2) * zoom,
    );
  const faces = polygons.map(({ outline, colour }) =>
    svg("path", { d: `${pathThrough(outline.map(place))}Z`, fill: colour, stroke: colour }),
  );
  return svg("g", { "stroke-width": 0.4, "stroke-linejoin": "round" }, ...faces);
}

/**
 * @param {Leader} leader
 * @param {number[]} corner
 * @param {number[]} size
 * @param {number} share of the way from the worst fitness to the best
 */
function cell(leader, [x, y], [width, height], share) {
  const picture =
    Math.min(width, height) >= SMALLEST_WITH_PORTRAIT &&
    portrait(leader, [x + 5, y + 5], [width - 10, height - FIGURE_HEIGHT - 8]);
  const ink = { fill: share > 0.55 ? "#1d2230" : "#ffffff", "fill-opacity": 1, "font-size": 11 };
  const baseline = picture ? y + height - FIGURE_HEIGHT / 2 - 2 : y + height / 2;
  return svg(
    "g",
    { "data-individual": leader.id },
    box([x + 1, y + 1], [x + width - 1, y + height - 1], shade(share), { rx: 5 }),
    picture,
    width >= SMALLEST_WITH_TEXT[0] &&
      height >= SMALLEST_WITH_TEXT[1] &&
      label(x + width / 2, baseline, number(leader.fitness, width < 48 ? 2 : 3), "middle", ink),
  );
}

/**
 * @param {Niches["axes"][number]} axis
 */
function nameOf({ name, labels }) {
  const unit =
    name === "fitness"
      ? report.outline.unit
      : (report.parameters?.find(({ path }) => path === name)?.unit ?? unitOf(name));
  return inUnit(words(name), labels[0].endsWith(unit) ? "" : unit);
}

/**
 * @param {Niches} niches
 * @param {Leader} leader
 * @returns {[string, string][]}
 */
export function placeOnMap({ axes }, { cell }) {
  return axes.map((axis, i) => [nameOf(axis), axis.labels[cell[i]]]);
}

/**
 * The best leader in each cell of the two axes that are drawn, and its place along those.
 * @param {Leader[]} leaders best first
 * @param {number[]} shown
 */
function bestInCells(leaders, shown) {
  /** @type {Map<string, {leader: Leader, at: number[]}>} */
  const cells = new Map();
  for (const leader of leaders) {
    const at = cellOf(leader, shown);
    if (!cells.has(String(at))) cells.set(String(at), { leader, at });
  }
  return [...cells.values()];
}

/**
 * @param {Leader} leader
 * @param {number[]} shown
 */
function cellOf({ cell }, [across, up]) {
  return [cell[across], cell[up] ?? 0];
}

/**
 * @param {Niches} niches
 * @param {number[]} shown the axes across and, if there are several, up
 * @param {Leader} chosen
 * @param {(leader: Leader) => void} choose
 * @returns {import("../plot/figure.js").Plot}
 */
export function elitesPlot(niches, shown, chosen, choose) {
  const { leaders } = niches;
  const cells = bestInCells(leaders, shown);
  const [across, up = { name: "", labels: [""] }] = shown.map((index) => niches.axes[index]);
  const [worst, best] = extent(leaders.map((one) => one.fitness));
  const left = Math.max(...up.labels.map(textWidth)) + 30;
  const cellWidth = (/** @type {number} */ width) => (width - left) / across.labels.length;
  return {
    title: "Map of elites",
    keys: [
      { name: number(worst), colour: shade(0), mark: "bar" },
      { name: number((worst + best) / 2), colour: shade(0.5), mark: "bar" },
      {
        name: `${number(best)}: ${inUnit("fitness", report.outline.unit)}`,
        colour: shade(1),
        mark: "bar",
      },
    ],
    height: (width) =>
      Math.min(up.labels.length * clamp(cellWidth(width), 46, 76), TALLEST_MAP) + FOOT,
    draw(root, width, height) {
      const bottom = height - FOOT;
      const size = [cellWidth(width), bottom / up.labels.length];
      const corner = (/** @type {number[]} */ [column, row]) => [
        left + column * size[0],
        bottom - (row + 1) * size[1],
      ];
      const frame = (
        /** @type {number[]} */ [x, y],
        /** @type {import("../dom.js").Attributes} */ style,
      ) =>
        box([x + 1, y + 1], [x + size[0] - 1, y + size[1] - 1], "currentColor", {
          rx: 5,
          ...style,
        });

      // Where the bins are narrow, only some of them are labelled.
      const needed = [Math.max(...across.labels.map(textWidth)) + 8, FIGURE_HEIGHT];
      const strides = needed.map((room, axis) => Math.ceil(room / size[axis]));
      across.labels.forEach((text, column) => {
        const middle = Math.min(left + (column + 0.5) * size[0], width - textWidth(text) / 2);
        if (column % strides[0] === 0) root.append(label(middle, bottom + 12, text, "middle"));
        if (size[0] < SMALLEST_WITH_TEXT[1] || size[1] < SMALLEST_WITH_TEXT[1]) return;
        up.labels.forEach((_, row) =>
          root.append(frame(corner([column, row]), { "fill-opacity": 0.05 })),
        );
      });
      up.labels.forEach((text, row) => {
        if (row % strides[1] === 0)
          root.append(label(left - 6, bottom - (row + 0.5) * size[1], text, "end"));
      });
      root.append(
        label((left + width) / 2, height - 8, shorten(nameOf(across), width - left), "middle"),
        label(0, 0, shorten(nameOf(up), bottom), "middle", {
          transform: `translate(7 ${bottom / 2}) rotate(-90)`,
        }),
        ...cells.map(({ leader, at }) =>
          cell(
            leader,
            corner(at),
            size,
            best > worst ? (leader.fitness - worst) / (best - worst) : 1,
          ),
        ),
        frame(corner(cellOf(chosen, shown)), { fill: "none", stroke: ACCENT, "stroke-width": 3 }),
      );
      return [...cells]
        .sort((a, b) => b.at[1] - a.at[1] || a.at[0] - b.at[0])
        .map(({ leader, at }) => {
          const [x, y] = corner(at);
          const where = placeOnMap(niches, leader).map((pair) => pair.join(": "));
          const lines = [`#${leader.id}: ${fitnessOf(leader)}`, ...where];
          return {
            x: x + size[0] / 2,
            y: y + size[1] / 2,
            size,
            lines,
            pick: () => choose(leader),
          };
        });
    },
  };
}
