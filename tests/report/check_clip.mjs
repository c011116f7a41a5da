// Usage: node check_clip.mjs PAGE.html TRACK.csv
// Decodes the champion's clip with the page's own code, and compares it with the exported track.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

const [page, track] = process.argv.slice(2).map((path) => readFileSync(path, 'utf8'));
const [data, script] = [...page.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(
  (match) => match[1],
);
const document = { getElementById: () => ({ textContent: data }) };
const { clipOf, findTake } = runInNewContext(script.replace('load("main")', 'load("clip")'), {
  document,
  atob,
});
const clip = clipOf(findTake(JSON.parse(data).outline.champion.id));

/** @type {Map<number, number[][]>} the rows of each tick that is also a frame */
const frames = new Map();
for (const line of track.trim().split('\n').slice(1)) {
  const [, time, , ...numbers] = line.split(',').map(Number);
  const frame = Math.round(time / clip.take.interval);
  if (Math.abs(frame * clip.take.interval - time) < 1e-4)
    frames.set(frame, [...(frames.get(frame) ?? []), numbers]);
}
assert.ok(frames.size > 3, 'the track is too short to tell');

for (const [frame, rows] of frames) {
  /** @type {{position: number[], turn: number[], actor: {form: string, size: number[]}}[]} */
  const poses = clip.frames[frame].filter(
    (/** @type {any} */ pose) => pose.actor.form !== 'marker',
  );
  assert.equal(poses.length, rows.length, `shapes in frame ${frame}`);
  poses.forEach(({ position, turn, actor }, i) => {
    const [w, x, y, z] = rows[i].slice(3);
    const ahead = [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)];
    const wanted = actor.form === 'box' ? [w, x, y, z] : ahead;
    const where = `of shape ${i} in frame ${frame}`;
    assert.ok(
      turn.every((part, k) => Math.abs(part - wanted[k]) < 0.02),
      `turn ${where}`,
    );
    assert.ok(
      position.every((part, k) => Math.abs(part - rows[i][k]) < 0.51 * clip.take.step),
      `position ${where}`,
    );
    assert.ok(
      actor.size.every((part, k) => Math.abs(part - rows[i][7 + k]) < 1e-4),
      `size ${where}`,
    );
  });
}
