// A plot on its card: drawn to fit, read by pointer or keys, and saved as an SVG file.
import { report } from "../data.js";
import { button, download, html, svg } from "../dom.js";
import { fileName } from "../format.js";
import { Cursor } from "./cursor.js";
import { box, FONT, FONT_SIZE, label, legend, shorten } from "./marks.js";

/** @import { Target } from "./cursor.js" */
/** @import { Key } from "./marks.js" */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {Key[]} keys
 * @property {(width: number) => number} height
 * @property {(root: SVGElement, width: number, height: number) => Target[]} draw
 * @property {boolean} [byColumn] the cursor follows the pointer across, along the nearest curve
 */

const SAVED = { width: 720, margin: 20, titleHeight: 32, ink: "#1d2230", paper: "#ffffff" };

/**
 * @param {Plot} plot
 * @param {number} width
 */
function compose(plot, width) {
  const keys = legend(plot.keys, width);
  const height = Math.round(plot.height(width));
  const body = svg("g", { transform: `translate(0 ${keys.height})` });
  const targets = plot.draw(body, width, height);
  return {
    content: svg("g", { "font-family": FONT, "font-size": FONT_SIZE }, keys.element, body),
    height: keys.height + height,
    targets: targets.map((target) => ({ ...target, y: target.y + keys.height })),
  };
}

/**
 * The same on every screen and in either theme.
 * @param {Plot} plot
 */
function asFile(plot) {
  const { margin, titleHeight } = SAVED;
  const drawn = compose(plot, SAVED.width);
  const [width, height] = [SAVED.width + 2 * margin, drawn.height + titleHeight + 2 * margin];
  drawn.content.setAttribute("transform", `translate(${margin} ${margin + titleHeight})`);
  const bold = { "font-size": 15, "font-weight": 600, "fill-opacity": 1 };
  drawn.content.append(label(0, -22, shorten(plot.title, 0.7 * SAVED.width), "start", bold));
  const root = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, color: SAVED.ink },
    svg("title", {}, plot.title),
    box([0, 0], [width, height], SAVED.paper),
    drawn.content,
  );
  // XML has no way to write most control characters.
  return new XMLSerializer()
    .serializeToString(root)
    .replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "?");
}

export class Figure {
  #picture = svg("svg", { "aria-hidden": "true", width: 0, height: 0 });
  #width = 0;

  /**
   * @param {Plot} plot
   * @param {string} [caption]
   * @param {HTMLElement} [tool] goes beside the title
   */
  constructor(plot, caption, tool) {
    this.plot = plot;
    const area = html(
      "div",
      {
        class: "plot",
        tabindex: 0,
        role: "application",
        "aria-roledescription": "plot",
        "aria-label": `${plot.title}. The arrow keys read its values.`,
      },
      this.#picture,
    );
    this.cursor = new Cursor(area, plot.byColumn ?? false);
    const save = button(
      { class: "save", "aria-label": `Save as SVG: ${plot.title}`, title: "Save as SVG" },
      () =>
        download(
          `${fileName(`${report.outline.name} ${plot.title}`)}.svg`,
          "image/svg+xml",
          asFile(this.plot),
        ),
      "SVG",
    );
    this.element = html(
      "figure",
      { class: "card" },
      html("div", { class: "heading" }, html("h3", {}, plot.title), tool, save),
      area,
      caption && html("figcaption", {}, caption),
    );
    // Drawing changes the area's height, which an observer may not do to what it observes.
    const gauge = area.appendChild(html("div"));
    new ResizeObserver(() => {
      this.#width = gauge.clientWidth;
      this.draw();
    }).observe(gauge);
  }

  /** @param {Plot} plot in place of the one before */
  draw(plot = this.plot) {
    this.plot = plot;
    if (!this.#width) return;
    const drawn = compose(plot, this.#width);
    this.#picture.replaceChildren(drawn.content);
    this.#picture.setAttribute("viewBox", `0 0 ${this.#width} ${drawn.height}`);
    this.#picture.setAttribute("width", String(this.#width));
    this.#picture.setAttribute("height", String(drawn.height));
    this.cursor.targets = drawn.targets;
  }
}

/**
 * For a plot that never changes.
 * @param {Plot} plot
 * @param {string} [caption]
 */
export function figure(plot, caption) {
  return new Figure(plot, caption).element;
}
