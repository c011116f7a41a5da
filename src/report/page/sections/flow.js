// How a crowd flowed in each case: N-t curves, density maps and the fundamental diagram.
import { ACCENT, BLUE, GREY, ramp, SERIES } from "../colours.js";
import { report } from "../data.js";
import { html, section, svg } from "../dom.js";
import { number } from "../format.js";
import { clamp, extent } from "../numbers.js";
import { axes } from "../plot/axes.js";
import { figure } from "../plot/figure.js";
import { drawSeries, linePlot } from "../plot/lines.js";
import { box, dot, label, pathThrough, ring } from "../plot/marks.js";
import { weidmann } from "./density.js";

/** @import { Flow, FlowCase } from "../data.js" */
/** @import { Plot } from "../plot/figure.js" */

const heat = ramp(["#fff3c4", "#ffc23d", "#f2703a", "#c22a55", "#4a1260"]);
const LEVELS = 24; // of colour; neighbouring cells of one level are drawn as one box
const THOUSANDTHS = 1000;
const FOOT = 22; // pixels under a map

/** @param {FlowCase} one */
function sourcesOf({ simulated, recorded }) {
  return [
    { name: "simulated", flow: simulated },
    ...(recorded ? [{ name: "recorded", flow: recorded }] : []),
  ];
}

/** @param {FlowCase} one */
function crossingsFigure(one) {
  const curves = sourcesOf(one).flatMap(({ name, flow }) =>
    flow.gauges
      .filter(({ kind }) => kind !== "area")
      .map((gauge, index) => ({
        name: one.recorded ? `${gauge.name}, ${name}` : gauge.name,
        colour: SERIES[index % SERIES.length],
        dashed: name === "recorded",
        x: gauge.x,
        y: gauge.y,
      }))
      .filter(({ x }) => x.length),
  );
  if (!curves.length) return undefined;
  const plot = linePlot({
    title: "People who have passed",
    keys: curves.map(({ name, colour, dashed }) => ({
      name,
      colour,
      mark: dashed ? "dashed" : "line",
    })),
    series: curves.map((curve) => ({
      ...curve,
      describe: (i) => [curve.name, `${number(curve.y[i])} after ${number(curve.x[i])} s`],
    })),
    across: { name: "time (s)", values: [0] },
    up: { name: "people", values: [0], whole: true },
  });
  return figure(plot, "An N-t curve for each line and exit. Its slope is the flow.");
}

/** @param {FlowCase} one */
function diagramFigure(one) {
  const points = sourcesOf(one).flatMap(({ name: source, flow }) =>
    flow.gauges
      .filter(({ kind }) => kind === "area")
      .flatMap(({ name, x, y }) => x.map((density, i) => ({ source, name, density, speed: y[i] }))),
  );
  if (!points.length) return undefined;
  const densest = Math.max(1, extent(points.map(({ density }) => density))[1]);
  const densities = Array.from({ length: 60 }, (_, i) => (densest * i) / 59);
  /** @type {Plot} */
  const plot = {
    title: "Fundamental diagram",
    keys: [
      { name: "simulated", colour: ACCENT, mark: "dot" },
      ...(one.recorded
        ? [/** @type {const} */ ({ name: "recorded", colour: BLUE, mark: "ring" })]
        : []),
      { name: "Weidmann's relation", colour: GREY, mark: "dashed" },
    ],
    height: (width) => clamp(0.5 * width, 240, 360),
    draw(root, width, height) {
      const up = {
        name: "speed (m/s)",
        values: [0, weidmann(0), ...points.map(({ speed }) => speed)],
      };
      const frame = axes(root, width, height, { name: "density (1/m²)", values: [0, densest] }, up);
      drawSeries(
        root,
        { colour: GREY, x: densities, y: densities.map(weidmann), dashed: true },
        frame,
      );
      return points.map(({ source, name, density, speed }) => {
        const [x, y] = [frame.x(density), frame.y(speed)];
        root.append(
          source === "recorded"
            ? ring([x, y], 2.5, BLUE)
            : dot([x, y], 3, ACCENT, { "fill-opacity": 0.7 }),
        );
        return {
          x,
          y,
          lines: [`${name}, ${source}`, `${number(speed)} m/s at ${number(density)} per m²`],
        };
      });
    },
  };
  return figure(plot, "Each point is one second in a measuring area.");
}

/**
 * @param {Flow} flow
 * @param {Flow["storeys"][number]} storey
 * @param {string} title
 * @param {number} top the density of the darkest colour, in thousandths
 * @returns {Plot}
 */
function mapPlot({ columns, rows, cell, corner }, { densities, outlines }, title, top) {
  // A plan that is longer from south to north is turned, to use the width of the page.
  const turned = rows > columns;
  const [long, short] = turned ? [rows, columns] : [columns, rows];
  const scaleFor = (/** @type {number} */ width) => Math.min(width / long, 380 / short);
  return {
    title,
    keys: [0, 0.25, 0.5, 0.75, 1].map((share) => ({
      name: number((share * top) / THOUSANDTHS, 2) + (share < 1 ? "" : " per m²"),
      colour: heat(share),
      mark: "bar",
    })),
    height: (width) => scaleFor(width) * short + FOOT + 6,
    draw(root, width) {
      const scale = scaleFor(width);
      const place = (/** @type {number[]} */ [x, y]) =>
        turned ? [scale * y, 6 + scale * x] : [scale * x, 6 + scale * (rows - y)];
      const levels = densities.map((density) => Math.ceil((LEVELS * density) / top));
      const square = { rx: 0, "shape-rendering": "crispEdges" };
      for (let start = 0, end = 1; start < levels.length; start = end++) {
        while (end % columns && levels[end] === levels[start]) end++;
        const [x, y] = [start % columns, Math.floor(start / columns)];
        if (levels[start])
          root.append(
            box(
              place([x, y]),
              place([x + end - start, y + 1]),
              heat(levels[start] / LEVELS),
              square,
            ),
          );
      }
      const d = outlines.map((points) => `${pathThrough(points.map(place))}Z`).join("");
      const size = `${number(long * cell)} m by ${number(short * cell)} m, in cells of ${cell} m`;
      root.append(
        svg("path", { d, fill: "none", stroke: "currentColor", "stroke-width": 1.2 }),
        label(0, scale * short + FOOT - 2, turned ? `${size}; +y is to the right` : size),
      );
      return densities.flatMap((density, index) => {
        const middle = [(index % columns) + 0.5, Math.floor(index / columns) + 0.5];
        const [x, y] = place(middle);
        const where = middle.map((part, axis) => number(corner[axis] + part * cell, 4)).join(", ");
        const lines = [`${number(density / THOUSANDTHS)} per m²`, `at ${where} m`];
        return density ? [{ x, y, size: [scale, scale], lines }] : [];
      });
    },
  };
}

/** @param {FlowCase} one */
function mapFigures(one) {
  const sources = sourcesOf(one);
  const top = extent(
    sources.flatMap(({ flow }) => flow.storeys.flatMap(({ densities }) => densities)),
  )[1];
  if (!top) return [];
  return sources.flatMap(({ name, flow }) =>
    flow.storeys.map((storey) => {
      const which = [one.recorded && name, flow.storeys.length > 1 && storey.name].filter(Boolean);
      return figure(mapPlot(flow, storey, ["Mean density", ...which].join(", "), top));
    }),
  );
}

export function flowSection() {
  const cases = report.flow ?? [];
  if (!cases.length) return undefined;
  const body = html("div", { class: "stack" });
  const show = (/** @type {FlowCase} */ one) => {
    const { whole, duration } = one.simulated;
    const cut = `This covers the first ${number(duration)} s. The export command gives all of the trial.`;
    body.replaceChildren(
      whole ? "" : html("p", { class: "note" }, cut),
      html("div", { class: "pairs" }, crossingsFigure(one), diagramFigure(one)),
      html("div", { class: "pairs" }, ...mapFigures(one)),
    );
  };
  const list = html(
    "select",
    { "aria-label": "Case to analyse" },
    ...cases.map(({ name }, value) => html("option", { value }, name)),
  );
  list.addEventListener("change", () => show(cases[Number(list.value)]));
  show(cases[0]);
  return section(
    "flow",
    "How the crowd flowed",
    "When people passed each line and exit, how fast they walked at each density, and where they gathered.",
    cases.length > 1 && html("div", { class: "toolbar" }, list),
    body,
  );
}
