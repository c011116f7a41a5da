// Reads the clips that clip.c writes, and gives their poses at any time.
import { report } from "../data.js";
import { clamp } from "../numbers.js";
import { between, direction, distance, inner, times, unit } from "./vector.js";

/** @import { Stage, Take } from "../data.js" */
/** @import { Vector } from "./vector.js" */

/** @typedef {{form: (typeof FORMS)[number], group: number, size: Vector}} Actor */

/**
 * @typedef {object} Pose
 * @property {Actor} actor
 * @property {(typeof STATES)[number]} state
 * @property {Vector} position
 * @property {number[]} turn a box's quaternion, or the direction that an agent faces
 * @property {number} speed
 * @property {Pose} [before] in the frame before, unless it has just appeared or jumped
 * @property {Pose} [after]
 */

const FORMS = /** @type {const} */ (["box", "boid", "person", "marker"]);
const STATES = /** @type {const} */ (["normal", "touching", "waiting", "panicking", "fallen"]);
const NUMBERS = { box: 7, boid: 5, person: 3, marker: 3 };
const RADIANS_PER_STEP = (2 * Math.PI) / 256;
/** m/s. A person who seems faster has left a looped corridor at one end to enter at the other. */
const FASTEST_WALK = 10;

class Reader {
  #at = 0;

  /** @param {string} base64 */
  constructor(base64) {
    this.bytes = new DataView(
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer,
    );
  }

  get finished() {
    return this.#at >= this.bytes.byteLength;
  }

  /** LEB128. */
  integer() {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.bytes.getUint8(this.#at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  signed() {
    const folded = this.integer();
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  }

  float() {
    return this.bytes.getFloat32((this.#at += 4) - 4, true);
  }
}

/** @typedef {{actor: Actor, numbers: number[], changes: number[], pose?: Pose}} Trace */

/**
 * @param {Reader} reader
 * @returns {Trace}
 */
function readNewcomer(reader) {
  const form = FORMS[reader.integer()];
  const actor = {
    form,
    group: reader.integer(),
    size: [reader.float(), reader.float(), reader.float()],
  };
  const numbers = Array.from({ length: NUMBERS[form] }, () => reader.signed());
  return { actor, numbers, changes: numbers.map(() => 0) };
}

/**
 * @param {Trace} trace
 * @param {Pose["state"]} state
 * @param {Take} take
 */
function nextPose({ actor, numbers, pose: before }, state, take) {
  const isPerson = actor.form === "person";
  const position = times([numbers[0], numbers[1], isPerson ? 0 : numbers[2]], take.step);
  const [yaw = 0, pitch = 0] = numbers.slice(isPerson ? 2 : 3);
  const turn =
    actor.form === "box"
      ? unit(numbers.slice(3))
      : direction(yaw * RADIANS_PER_STEP, pitch * RADIANS_PER_STEP);
  /** @type {Pose} */
  const pose = { actor, state, position, turn, speed: 0 };
  if (!before) return pose;
  const speed = distance(position, before.position) / take.interval;
  if (isPerson && speed > FASTEST_WALK) return pose;
  before.speed = pose.speed = speed;
  before.after = pose;
  pose.before = before;
  return pose;
}

/** @param {Take} take */
function readFrames(take) {
  const reader = new Reader(take.frames);
  /** @type {Map<number, Trace>} */
  const traces = new Map();
  const frames = [];
  while (!reader.finished) {
    const poses = [];
    for (let left = reader.integer(), id = -2; left > 0; left--) {
      const tag = reader.integer();
      id += 1 + Math.floor(tag / 16);
      const known = tag % 2 ? undefined : traces.get(id);
      known?.numbers.forEach((_, i) => (known.numbers[i] += known.changes[i] += reader.signed()));
      const trace = known ?? readNewcomer(reader);
      trace.pose = nextPose(trace, STATES[(tag % 16) >> 1], take);
      traces.set(id, trace);
      poses.push(trace.pose);
    }
    frames.push(poses);
  }
  return frames;
}

/**
 * @param {Pose} pose
 * @param {number} share of the way to the next frame
 * @returns {Pose}
 */
function advance(pose, share) {
  if (!pose.after) return pose;
  let { turn } = pose.after;
  // A quaternion and its negative are the same rotation; take the nearer one.
  if (turn.length === 4 && inner(turn, pose.turn) + turn[3] * pose.turn[3] < 0)
    turn = turn.map((part) => -part);
  const position = between(pose.position, pose.after.position, share);
  return { ...pose, position, turn: unit(between(pose.turn, turn, share)) };
}

export class Clip {
  /**
   * @param {Take} take
   * @param {Stage} stage
   */
  constructor(take, stage) {
    this.take = take;
    this.stage = stage;
    this.frames = readFrames(take);
    this.duration = (this.frames.length - 1) * take.interval;
    this.isCreature = stage.medium === "land" || stage.medium === "water";
  }

  /**
   * As a number of frames, not always a whole one.
   * @param {number} time
   */
  place(time) {
    return clamp(time / this.take.interval, 0, this.frames.length - 1);
  }

  /** @param {number} time */
  posesAt(time) {
    const place = this.place(time);
    return this.frames[Math.floor(place)].map((pose) => advance(pose, place % 1));
  }
}

/** @type {Map<Take, Clip>} */
const clips = new Map();

/**
 * @param {number} id
 * @param {number} trial
 * @param {Take["kind"]} kind
 */
export function findTake(id, trial = 0, kind = "simulated") {
  return report.footage?.clips.find(
    (take) => take.id === id && take.trial === trial && take.kind === kind,
  );
}

/** @param {Take | undefined} take */
export function clipOf(take) {
  if (!take || !report.footage) return undefined;
  if (!clips.has(take)) clips.set(take, new Clip(take, report.footage.stages[take.stage]));
  return clips.get(take);
}
