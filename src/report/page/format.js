// Numbers and names as text for people.

/**
 * @param {number | null | undefined} value
 * @param {number} digits significant ones
 */
export function number(value, digits = 3) {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(digits)));
  if (size >= 1e9 || (size > 0 && size < 1e-4)) text = value.toExponential(1);
  else if (size >= 1000) text = Math.round(value).toLocaleString("en");
  return text.replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + number(value);
}

/**
 * @param {number | null | undefined} share
 * @param {number} decimals
 */
export function percent(share, decimals = 0) {
  if (share === null || share === undefined || !Number.isFinite(share)) return "–";
  return `${(100 * share).toFixed(decimals).replace("-", "−")}%`;
}

/** @param {string} unit such as "m/s^2" */
export function typeset(unit) {
  return unit.replaceAll("^2", "²").replaceAll("^3", "³");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${number(seconds, 2)} s`;
  if (seconds < 7200) return `${number(seconds / 60, 2)} min`;
  return seconds < 172_800 ? `${number(seconds / 3600, 2)} h` : `${number(seconds / 86_400)} days`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number | null | undefined} value
 * @param {string} unit
 * @param {number} digits
 */
export function withUnit(value, unit, digits = 3) {
  return Number.isFinite(value)
    ? `${number(value, digits)} ${typeset(unit).replace(/^1\//, "/")}`.trim()
    : "–";
}

/**
 * The name of an axis.
 * @param {string} name
 * @param {string} unit
 */
export function inUnit(name, unit) {
  return unit ? `${name} (${typeset(unit)})` : name;
}

/** @param {string} key such as "nearest_neighbour" */
export function words(key) {
  return key.replaceAll("_", " ");
}

/**
 * A name that is safe for a file, and in a shell without quotes.
 * @param {string} text
 */
export function fileName(text) {
  const parts = text.toLowerCase().match(/[a-z0-9]+/g) ?? ["run"];
  return parts.join("-").slice(0, 80);
}

/**
 * One word for a POSIX shell.
 * @param {string} text
 */
export function shellWord(text) {
  return /^[\w./:=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
