// Usage: node check_clip.mjs PAGE.html TRACK.csv [VIEW_JSON]
// Decodes the champion's clip with the page's own code, and compares it with the exported track,
// and its camera with that of the viewer's picture of 160 x 100.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

const [page, track] = process.argv.slice(2, 4).map((path) => readFileSync(path, 'utf8'));
const [data, script] = [...page.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(
  (match) => match[1],
);
const document = { getElementById: () => ({ textContent: data }) };
const { clipOf, findClip } = runInNewContext(script.replace('load("main")', 'load("clip")'), {
  document,
  atob,
});
const clip = clipOf(findClip(JSON.parse(data).outline.champion.id));

/** @type {Map<number, number[][]>} the rows of each tick that is also a frame */
const frames = new Map();
for (const line of track.trim().split('\n').slice(1)) {
  const [, time, , ...numbers] = line.split(',').map(Number);
  const frame = Math.round(time / clip.data.interval);
  if (Math.abs(frame * clip.data.interval - time) < 1e-4)
    frames.set(frame, [...(frames.get(frame) ?? []), numbers]);
}
assert.ok(frames.size > 3, 'the track is too short to tell');

for (const [frame, rows] of frames) {
  /** @type {{position: number[], turn: number[], form: string, size: number[]}[]} */
  const poses = clip.frames[frame];
  assert.equal(poses.length, rows.length, `shapes in frame ${frame}`);
  poses.forEach(({ position, turn, form, size }, i) => {
    const wanted = rows[i].slice(3, 7);
    const slack = { box: 0.004, boid: 0.03, person: 0.06 }[form] ?? 0;
    const where = `of shape ${i} in frame ${frame}`;
    assert.ok(
      turn.every((part, k) => Math.abs(part - wanted[k]) < slack),
      `turn ${where}`,
    );
    assert.ok(
      position.every((part, k) => Math.abs(part - rows[i][k]) < 0.51 * clip.data.step),
      `position ${where}`,
    );
    assert.ok(
      size.every((part, k) => Math.abs(part - rows[i][7 + k]) < 1e-4),
      `size ${where}`,
    );
  });
}

if (process.argv[4]) {
  const { time, panes } = JSON.parse(process.argv[4]);
  const { target, distance, yaw, pitch } = panes[0].camera;
  const camera = clip.cameraAt(time, 160, 100, { yaw: 0, pitch: 0, zoom: 1 });
  const [turn, dip] = [yaw, pitch].map((angle) => (angle * Math.PI) / 180);
  const back = [-Math.cos(turn) * Math.cos(dip), -Math.sin(turn) * Math.cos(dip), Math.sin(dip)];
  const miss = Math.hypot(...back.map((part, k) => target[k] + distance * part - camera.eye[k]));
  assert.ok(miss < 0.03 * distance, `the page's eye is ${miss} m from the viewer's`);
}
