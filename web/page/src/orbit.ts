/** A camera that circles a point. Up is +y. */

import type { Camera, Vec3 } from "lampgrid";

const STEEPEST_PITCH = 1.55;
/** The near plane is no further than this share of the way to the target. */
const NEAR_SHARE = 0.05;
/** How far it may zoom in and out, as a factor. */
const MOST_ZOOM = 1e4;

export function plus(point: Vec3, way: Vec3, times: number): Vec3 {
  return [point[0] + times * way[0], point[1] + times * way[1], point[2] + times * way[2]];
}

export class Orbit {
  readonly #start: Camera;
  readonly #startDistance: number;
  #target: Vec3;
  #yaw: number;
  #pitch: number;
  #zoom = 1;

  constructor(start: Camera) {
    const [x, y, z] = plus(start.position, start.target, -1);
    this.#start = start;
    this.#startDistance = Math.hypot(x, y, z);
    this.#target = start.target;
    this.#yaw = Math.atan2(x, z);
    this.#pitch = 0;
    this.turn(0, Math.atan2(y, Math.hypot(x, z)));
  }

  get camera(): Camera {
    const { fovY, halfHeight, near = Infinity } = this.#start;
    return {
      position: plus(this.#target, this.#back, this.#distance),
      target: this.#target,
      fovY,
      halfHeight: halfHeight === undefined ? undefined : halfHeight * this.#zoom,
      near: Math.min(near, NEAR_SHARE * this.#distance),
    };
  }

  /** Circles to the right and up, in radians. */
  turn(right: number, up: number): void {
    this.#yaw += right;
    this.#pitch = Math.max(-STEEPEST_PITCH, Math.min(STEEPEST_PITCH, this.#pitch + up));
  }

  /** Moves along its own axes, by shares of its distance to the target. */
  travel([right, up, back]: Vec3): void {
    const sin = Math.sin(this.#yaw);
    const cos = Math.cos(this.#yaw);
    const lean = Math.sin(this.#pitch);
    let target = plus(this.#target, [cos, 0, -sin], right * this.#distance);
    target = plus(target, [-sin * lean, Math.cos(this.#pitch), -cos * lean], up * this.#distance);
    this.#target = plus(target, this.#back, back * this.#distance);
  }

  /** A factor below 1 comes nearer. */
  zoom(factor: number): void {
    this.#zoom = Math.max(1 / MOST_ZOOM, Math.min(MOST_ZOOM, this.#zoom * factor));
  }

  /** An orthographic camera zooms in place, lest it pass through the scene. */
  get #distance(): number {
    return this.#startDistance * (this.#start.halfHeight === undefined ? this.#zoom : 1);
  }

  get #back(): Vec3 {
    const level = Math.cos(this.#pitch);
    return [level * Math.sin(this.#yaw), Math.sin(this.#pitch), level * Math.cos(this.#yaw)];
  }
}
