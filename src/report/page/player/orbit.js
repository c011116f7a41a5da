// Turns and zooms the view by mouse, touch and keys.
import { clamp } from "../numbers.js";

/** @typedef {{yaw: number, pitch: number, zoom: number}} Orbit the user's changes to the view */

const RADIANS_PER_PIXEL = 0.008;
const RADIANS_PER_KEY = 0.12;
const ZOOM_PER_KEY = 1.2;

/**
 * @param {Orbit} orbit
 * @param {number} factor
 */
function zoom(orbit, factor) {
  orbit.zoom = clamp(orbit.zoom * factor, 0.2, 12);
}

/** @param {Orbit} orbit */
function resetOrbit(orbit) {
  Object.assign(orbit, { yaw: 0, pitch: 0, zoom: 1 });
}

/**
 * The keys that move the view.
 * @param {Orbit} orbit
 * @returns {Record<string, () => void>}
 */
export function orbitKeys(orbit) {
  return {
    ArrowLeft: () => (orbit.yaw += RADIANS_PER_KEY),
    ArrowRight: () => (orbit.yaw -= RADIANS_PER_KEY),
    ArrowUp: () => (orbit.pitch += RADIANS_PER_KEY),
    ArrowDown: () => (orbit.pitch -= RADIANS_PER_KEY),
    "+": () => zoom(orbit, ZOOM_PER_KEY),
    "=": () => zoom(orbit, ZOOM_PER_KEY),
    "-": () => zoom(orbit, 1 / ZOOM_PER_KEY),
    0: () => resetOrbit(orbit),
  };
}

/**
 * One pointer turns and two zoom. The wheel zooms only once the element has the focus, so that the
 * page still scrolls past it.
 * @param {HTMLElement} element
 * @param {Orbit} orbit
 * @param {() => void} changed
 */
export function orbitByPointer(element, orbit, changed) {
  /** @type {Map<number, number[]>} */
  const held = new Map();
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, [event.clientX, event.clientY]);
  });
  element.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
  element.addEventListener("pointermove", (event) => {
    const from = held.get(event.pointerId);
    if (!from) return;
    const to = [event.clientX, event.clientY];
    const other = [...held.values()].find((place) => place !== from);
    held.set(event.pointerId, to);
    if (other) {
      const [before, after] = [from, to].map(
        ([x, y]) => 1 + Math.hypot(x - other[0], y - other[1]),
      );
      zoom(orbit, after / before);
    } else {
      orbit.yaw -= (to[0] - from[0]) * RADIANS_PER_PIXEL;
      orbit.pitch += (to[1] - from[1]) * RADIANS_PER_PIXEL;
    }
    changed();
  });
  element.addEventListener(
    "wheel",
    (event) => {
      if (document.activeElement !== element && !event.ctrlKey) return;
      event.preventDefault();
      zoom(orbit, Math.exp(-clamp(event.deltaY, -60, 60) / 400));
      changed();
    },
    { passive: false },
  );
}
