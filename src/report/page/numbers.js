// Small statistics.

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * The least and the greatest of those that are numbers; 0 and 0 if none is.
 * @param {(number | null | undefined)[]} values
 */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (typeof value !== "number" || !Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? [low, high] : [0, 0];
}

/**
 * Interpolated; 0 for no values.
 * @param {number[]} values
 * @param {number} share
 */
export function quantile(values, share) {
  if (!values.length) return 0;
  const sorted = Float64Array.from(values).sort();
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (sorted[Math.ceil(place)] - below) * (place % 1);
}

/**
 * Up to `most` items, evenly spread, with the first and the last.
 * @template Item
 * @param {Item[]} items
 * @param {number} most at least 2
 */
export function spread(items, most) {
  if (items.length <= most) return items;
  return Array.from(
    { length: most },
    (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))],
  );
}

/**
 * The item that scores lowest; undefined if none scores below Infinity.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} score
 */
export function least(items, score) {
  let lowest = Infinity;
  let found;
  for (const item of items) {
    const value = score(item);
    if (value < lowest) [lowest, found] = [value, item];
  }
  return found;
}
