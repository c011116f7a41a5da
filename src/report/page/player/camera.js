// A perspective camera, and tracing what it sees onto a canvas.
import { add, between, cross, cut, direction, inner, subtract } from "./vector.js";

/** @import { Vector } from "./vector.js" */

export class Camera {
  /**
   * @param {object} view
   * @param {Vector} view.centre what it looks at
   * @param {number} view.range its distance from there
   * @param {number} view.yaw the direction from there to the camera
   * @param {number} view.pitch
   * @param {number} view.focal the pixels that a metre takes, one metre away
   * @param {number} view.width of the picture
   * @param {number} view.height
   */
  constructor({ centre, range, yaw, pitch, focal, width, height }) {
    this.centre = centre;
    this.range = range;
    this.pitch = pitch;
    this.width = width;
    this.height = height;
    this.back = direction(yaw, pitch);
    this.right = direction(yaw + Math.PI / 2, 0);
    this.up = cross(this.back, this.right);
    this.eye = add(centre, this.back, range);
    this.focal = focal;
    this.near = range / 50;
  }

  /** @param {Vector} point */
  depth(point) {
    return inner(subtract(this.eye, point), this.back);
  }

  /**
   * Its place in the picture, and the pixels that a metre takes there: 0 behind the camera.
   * @param {Vector} point
   */
  project(point) {
    const offset = subtract(point, this.eye);
    const depth = -inner(offset, this.back);
    const zoom = depth > 0.99 * this.near ? this.focal / depth : 0;
    return [
      this.width / 2 + inner(offset, this.right) * zoom,
      this.height / 2 - inner(offset, this.up) * zoom,
      zoom,
    ];
  }

  /**
   * The corners, in the picture, of as much of a polygon as is in front of the camera.
   * @param {Vector[]} points
   */
  outline(points) {
    return cut(points, (point) => this.depth(point) - this.near).map((point) =>
      this.project(point),
    );
  }

  /**
   * @param {CanvasPath} path
   * @param {Vector[]} points
   */
  tracePolygon(path, points) {
    this.outline(points).forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
  }

  /**
   * @param {CanvasPath} path
   * @param {Vector[]} points
   */
  traceLine(path, points) {
    let before = 0;
    points.forEach((point, i) => {
      const depth = this.depth(point) - this.near;
      if (i && depth >= 0 !== before >= 0) {
        const [x, y] = this.project(between(points[i - 1], point, before / (before - depth)));
        if (depth >= 0) path.moveTo(x, y);
        else path.lineTo(x, y);
      }
      if (depth >= 0) {
        const [x, y] = this.project(point);
        if (i) path.lineTo(x, y);
        else path.moveTo(x, y);
      }
      before = depth;
    });
  }
}
