// The map of elites: a cell for each kind of individual, shaded by fitness, with its portrait.
import { ACCENT, ramp } from "../colours.js";
import { report } from "../data.js";
import { svg } from "../dom.js";
import { inUnit, number } from "../format.js";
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
  const picture = portrait(leader, [x + 5, y + 5], [width - 10, height - FIGURE_HEIGHT - 8]);
  const ink = { fill: share > 0.55 ? "#1d2230" : "#ffffff", "fill-opacity": 1, "font-size": 11 };
  const baseline = picture ? y + height - FIGURE_HEIGHT / 2 - 2 : y + height / 2;
  return svg(
    "g",
    { "data-individual": leader.id },
    box([x + 1, y + 1], [x + width - 1, y + height - 1], shade(share), { rx: 5 }),
    picture,
    label(x + width / 2, baseline, number(leader.fitness, width < 48 ? 2 : 3), "middle", ink),
  );
}

/**
 * @param {Niches} niches
 * @param {Leader} chosen
 * @param {(leader: Leader) => void} choose
 * @returns {import("../plot/figure.js").Plot}
 */
export function elitesPlot({ leaders, axes }, chosen, choose) {
  const [across, up = { name: "", labels: [""] }] = axes;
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
    height: (width) => up.labels.length * clamp(cellWidth(width), 46, 76) + FOOT,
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

      across.labels.forEach((text, column) => {
        root.append(
          label(left + (column + 0.5) * size[0], bottom + 12, shorten(text, size[0]), "middle"),
        );
        up.labels.forEach((_, row) =>
          root.append(frame(corner([column, row]), { "fill-opacity": 0.05 })),
        );
      });
      up.labels.forEach((text, row) =>
        root.append(label(left - 6, bottom - (row + 0.5) * size[1], text, "end")),
      );
      root.append(
        label((left + width) / 2, height - 8, shorten(across.name, width - left), "middle"),
        label(0, 0, shorten(up.name, bottom), "middle", {
          transform: `translate(7 ${bottom / 2}) rotate(-90)`,
        }),
        ...leaders.map((one) =>
          cell(
            one,
            corner(one.cell),
            size,
            best > worst ? (one.fitness - worst) / (best - worst) : 1,
          ),
        ),
        frame(corner(chosen.cell), { fill: "none", stroke: ACCENT, "stroke-width": 3 }),
      );
      return [...leaders]
        .sort((a, b) => b.cell[1] - a.cell[1] || a.cell[0] - b.cell[0])
        .map((one) => {
          const [x, y] = corner(one.cell);
          const lines = [
            `#${one.id}: ${fitnessOf(one)}`,
            ...axes.map(({ name, labels }, i) => `${name} ${labels[one.cell[i]]}`),
          ];
          return { x: x + size[0] / 2, y: y + size[1] / 2, size, lines, pick: () => choose(one) };
        });
    },
  };
}
