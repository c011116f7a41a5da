// Reads out a plot's points under the pointer or the arrow keys, and picks them by click or Enter.
import { html } from "../dom.js";
import { clamp, least } from "../numbers.js";

/**
 * @typedef {object} Target
 * @property {number} x
 * @property {number} y
 * @property {string[]} lines a heading, then details
 * @property {object} [curve] the same for all points of one line, which come from left to right
 * @property {number[]} [size] of the box around it, outside which it is never chosen
 * @property {() => void} [pick]
 */

const REACH = 60; // pixels

/**
 * Of each curve, the point that is nearest across, and how far the curve itself passes from the
 * pointer. Curves need not have their points at the same places.
 * @param {Target[]} targets
 * @param {number} x
 * @param {number} y
 */
function nearestOnCurves(targets, x, y) {
  return [...new Set(targets.map(({ curve }) => curve))].map((curve) => {
    const points = targets.filter((target) => target.curve === curve);
    const target = least(points, (point) => Math.abs(point.x - x)) ?? points[0];
    const next = points.findIndex((point) => point.x > x);
    if (next < 1) return { target, gap: Math.hypot(target.x - x, target.y - y) };
    const [from, to] = [points[next - 1], points[next]];
    return {
      target,
      gap: Math.abs(from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x) - y),
    };
  });
}

export class Cursor {
  /** @type {Target[]} */
  targets = [];
  #index = -1;
  #spot = html("div", { class: "spot", hidden: "" });
  #readout = html("div", { class: "readout", role: "status", hidden: "" });

  /**
   * @param {HTMLElement} area
   * @param {boolean} byColumn it reads the nearest curve, however far that is
   */
  constructor(area, byColumn) {
    this.area = area;
    this.byColumn = byColumn;
    area.append(this.#spot, this.#readout);
    area.addEventListener("pointermove", (event) => this.#show(this.#under(event)));
    area.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#show());
    area.addEventListener("blur", () => this.#show());
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("click", (event) => {
      const target = this.#under(event);
      this.#show(target);
      target?.pick?.();
    });
  }

  /** @param {MouseEvent} event */
  #under(event) {
    const { left, top } = this.area.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    if (this.byColumn) return least(nearestOnCurves(this.targets, x, y), ({ gap }) => gap)?.target;
    return least(this.targets, (target) => {
      const [across, down] = [Math.abs(x - target.x), Math.abs(y - target.y)];
      const [width, height] = target.size ?? [2 * REACH, 2 * REACH];
      return across <= width / 2 && down <= height / 2 ? Math.hypot(across, down) : Infinity;
    });
  }

  /** @param {number} direction 1 is down */
  #beyond(direction) {
    const from = this.targets[this.#index];
    if (!from) return this.targets[0];
    const cost = (/** @type {Target} */ { x, y }) =>
      (y - from.y) * direction > 0 ? Math.hypot(3 * (x - from.x), y - from.y) : Infinity;
    return least(this.targets, cost) ?? from;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const last = this.targets.length - 1;
    const at = (/** @type {number} */ index) => this.targets[clamp(index, 0, last)];
    const pick = this.targets[this.#index]?.pick;
    if (event.key === "ArrowRight") this.#show(at(this.#index + 1));
    else if (event.key === "ArrowLeft") this.#show(at(this.#index < 0 ? last : this.#index - 1));
    else if (event.key === "ArrowDown") this.#show(this.#beyond(1));
    else if (event.key === "ArrowUp") this.#show(this.#beyond(-1));
    else if (event.key === "Home") this.#show(at(0));
    else if (event.key === "End") this.#show(at(last));
    else if (event.key === "Escape") this.#show();
    else if (pick && (event.key === "Enter" || event.key === " ")) pick();
    else return;
    event.preventDefault();
  }

  /** @param {Target} [target] none hides the cursor */
  #show(target) {
    const readout = this.#readout;
    this.#index = target ? this.targets.indexOf(target) : -1;
    this.#spot.hidden = readout.hidden = !target;
    this.area.style.cursor = target?.pick ? "pointer" : "";
    if (!target) return;
    readout.replaceChildren(...target.lines.map((text) => html("div", {}, text)));
    const [width, height] = [readout.offsetWidth, readout.offsetHeight];
    const left = clamp(target.x - width / 2, 0, this.area.clientWidth - width);
    const top = target.y > height ? target.y - height - 14 : target.y + 14;
    readout.style.translate = `${left}px ${top}px`;
    this.#spot.style.translate = `${target.x}px ${target.y}px`;
  }
}
