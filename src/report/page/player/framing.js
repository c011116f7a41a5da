// Where the camera stands for a clip: following a creature or a flock, or before a fixed scene.
import { clamp, extent, least, quantile, spread } from "../numbers.js";
import { Camera } from "./camera.js";
import { cornersOf } from "./solids.js";
import { add, between, distance, length, mean, subtract } from "./vector.js";

/** @import { Clip, Pose } from "./clip.js" */
/** @import { Vector } from "./vector.js" */

/** @typedef {{yaw: number, pitch: number, zoom: number}} Orbit the user's changes to the view */

const PITCHES = { land: 0.24, water: 0.3, air: 0.5, plane: 1.15, floor: 1.0 };
const LOWEST_PITCHES = { land: 0.04, water: -1.5, air: -1.5, plane: 0.15, floor: 0.15 };
const HIGHEST_PITCH = 1.55;
const STEADYING = 0.8; // s either side, over which a following camera averages
const FROM_SOUTH = -Math.PI / 2;

/** @param {Pose[]} poses */
function bodies(poses) {
  return poses.filter((pose) => pose.actor.form !== "marker");
}

/**
 * @param {Vector[]} path
 * @param {number} reach in frames
 */
function steady(path, reach) {
  return path.map((_, i) => {
    const shared = Math.min(reach, i + 2, path.length + 1 - i);
    return mean(path.slice(Math.max(0, i - shared), i + shared + 1));
  });
}

/**
 * @param {Pose[]} poses
 * @param {Vector} centre
 * @param {number} share of the shapes that have to be within it
 */
function radiusOf(poses, centre, share) {
  const reaches = poses.map(({ position, actor }) => {
    const margin = actor.form === "box" ? 0.42 * length(actor.size) : 6 * actor.size[0];
    return distance(position, centre) + margin;
  });
  return quantile(reaches, share) || 1;
}

/**
 * The corners of the box around the scenery and, without a floor plan, around most of the motion.
 * @param {Clip} clip
 */
function sceneCorners(clip) {
  const points = clip.stage.scenery.flatMap(({ points, radius }) =>
    points.flatMap((point) => [-radius, radius].map((side) => add(point, [side, side, 0]))),
  );
  const frames = clip.stage.medium === "floor" && points.length ? [] : spread(clip.frames, 30);
  const visited = frames.flatMap((poses) => poses.map((pose) => pose.position));
  const [low, high] = [0, 1].map((end) =>
    [0, 1, 2].map((axis) => {
      const usual = [0.02, 0.98].map((share) =>
        quantile(
          visited.map((point) => point[axis]),
          share,
        ),
      );
      return extent([...points.map((point) => point[axis]), ...(visited.length ? usual : [])])[end];
    }),
  );
  return cornersOf(between(low, high, 0.5), subtract(high, low), [1, 0, 0, 0]);
}

export class Framing {
  /** @param {Clip} clip */
  constructor(clip) {
    this.clip = clip;
    const frames = clip.frames.map(bodies);
    const reach = Math.round(STEADYING / clip.take.interval);
    /** The middle of the shapes in each frame. */
    this.path = frames.map((poses) => mean(poses.map((pose) => pose.position)));
    const { stage, take } = clip;
    const isFixed =
      stage.medium === "floor" || stage.scenery.length > 0 || take.kind === "recorded";
    this.corners = isFixed ? sceneCorners(clip) : undefined;
    this.centres = isFixed ? [] : steady(this.path, reach);
    if (clip.stage.medium === "land") {
      const height = mean(this.path)[2];
      for (const centre of this.centres) centre[2] = height;
    }
    const radii = this.centres.map((centre, i) =>
      radiusOf(frames[i], centre, clip.isCreature ? 1 : 0.92),
    );
    const whole = quantile(radii, 0.95);
    // As vectors, so that they can be steadied as the centres are.
    this.radii = clip.isCreature
      ? radii.map(() => [whole])
      : steady(
          radii.map((radius) => [radius, 0, 0]),
          3 * reach,
        );
    const [east, north] = subtract(this.path[this.path.length - 1], this.path[0]);
    /** A traveller is seen from its side and a little ahead, going to the right. */
    this.yaw = isFixed ? FROM_SOUTH : Math.atan2(north, east) + FROM_SOUTH + 0.45;
  }

  /**
   * @param {number} time
   * @param {number} width
   * @param {number} height
   */
  #usualView(time, width, height) {
    const { corners, clip } = this;
    const view = {
      centre: [0, 0, 0],
      range: 1,
      yaw: this.yaw,
      pitch: PITCHES[clip.stage.medium],
      width,
      height,
    };
    if (corners) {
      const centre = mean(corners);
      const quarters = clip.stage.medium === "air" ? [0] : [0, Math.PI / 2];
      const fitted = quarters.map((quarter) => {
        const turned = { ...view, centre, yaw: view.yaw + quarter };
        return { ...turned, range: 1.12 * new Camera(turned).rangeToSee(corners) || 1, quarter };
      });
      return least(fitted, (one) => one.range * (1 + one.quarter / 10)) ?? view;
    }
    const place = clip.place(time);
    const at = (/** @type {Vector[]} */ list) =>
      between(list[Math.floor(place)], list[Math.ceil(place)], place % 1);
    const room = width > 1.3 * height ? 3.0 : 3.4;
    return { ...view, centre: at(this.centres), range: room * at(this.radii)[0] };
  }

  /**
   * Also keeps the orbit's pitch within what the scene allows.
   * @param {number} time
   * @param {number} width
   * @param {number} height
   * @param {Orbit} orbit
   */
  camera(time, width, height, orbit = { yaw: 0, pitch: 0, zoom: 1 }) {
    const view = this.#usualView(time, width, height);
    const pitch = clamp(
      view.pitch + orbit.pitch,
      LOWEST_PITCHES[this.clip.stage.medium],
      HIGHEST_PITCH,
    );
    orbit.pitch = pitch - view.pitch;
    return new Camera({
      ...view,
      pitch,
      yaw: view.yaw + orbit.yaw,
      range: view.range / orbit.zoom,
    });
  }
}

/** @type {WeakMap<Clip, Framing>} */
const framings = new WeakMap();

/** @param {Clip} clip */
export function framingOf(clip) {
  const framing = framings.get(clip) ?? new Framing(clip);
  framings.set(clip, framing);
  return framing;
}
