/** Exact light and sight among the walls of a top-down map. It needs no GPU, and has a small module of its own. */

import start, { RawWalls, type RawVisibility } from "../wasm/walls.js";
import { Owned, toJson, whole } from "./border.js";
import { moduleLoader, type LoadOptions } from "./download.js";

const loadModule = moduleLoader(new URL("../wasm/walls_bg.wasm", import.meta.url), start);

/** Coordinates are within ±10¹⁵. */
export type Vec2 = readonly [x: number, y: number];

/** A straight wall of no thickness, which blocks from both sides. Walls may cross, touch and overlap. */
export interface Wall {
  from: Vec2;
  to: Vec2;
  /** An open wall, such as an open door, blocks nothing. */
  open?: boolean;
}

/** Walls are numbered from 0 in the order of their adding, and no number is used twice. */
export type WallId = number;

/** Where an observer looks from, or a lamp shines from. */
export interface View {
  eye: Vec2;
  /** By default it is endless. */
  radius?: number;
  /** The directions within `halfAngle` radians of an axis. By default it faces all round. */
  cone?: { direction: Vec2; halfAngle: number };
}

/** All that one view sees. It does not follow later edits. */
export interface Visibility {
  /** With true arcs. It is `Infinity` if an endless view escapes the walls. */
  readonly area: number;
  /** What is seen includes its own boundary. */
  contains(point: Vec2): boolean;
  /** Its outline, counter-clockwise when y is up. It throws if an endless view escapes the walls. */
  polygon(): Vec2[];
  /** Frees its memory now, rather than when it is collected. */
  close(): void;
}

/** A set of walls to look through. An edit takes time in the logarithm of their number. */
export class Walls {
  readonly #owned: Owned<RawWalls>;

  private constructor(walls: readonly Wall[]) {
    this.#owned = new Owned(new RawWalls(toJson(walls)), "set of walls");
  }

  /** Each of these walls has its index as its id. */
  static async create(walls: readonly Wall[] = [], options: LoadOptions = {}): Promise<Walls> {
    await loadModule(options);
    return new Walls(walls);
  }

  add(wall: Wall): WallId {
    return this.#owned.raw.add(toJson(wall));
  }

  /** Moves a wall by putting another in its place. */
  set(id: WallId, wall: Wall): void {
    this.#owned.raw.set(wallId(id), toJson(wall));
  }

  /** Opens or closes a wall as a door. */
  setOpen(id: WallId, open: boolean): void {
    this.#owned.raw.set_open(wallId(id), open);
  }

  remove(id: WallId): void {
    this.#owned.raw.remove(wallId(id));
  }

  /** Whether two points see each other. */
  lineOfSight([fromX, fromY]: Vec2, [toX, toY]: Vec2): boolean {
    return this.#owned.raw.line_of_sight(fromX, fromY, toX, toY);
  }

  /** All that a view sees, or lights. */
  visibility(view: View): Visibility {
    return visibilityOf(new Owned(this.#owned.raw.visibility(toJson(view)), "visibility"));
  }

  /** Frees its memory now, rather than when it is collected. */
  close(): void {
    this.#owned.close();
  }
}

function wallId(id: WallId): number {
  return whole(id, "a wall's id");
}

function visibilityOf(owned: Owned<RawVisibility>): Visibility {
  return {
    get area() {
      return owned.raw.area();
    },
    contains: ([x, y]) => owned.raw.contains(x, y),
    polygon() {
      const coordinates = owned.raw.polygon();
      const corner = (index: number): Vec2 => [coordinates[2 * index]!, coordinates[2 * index + 1]!];
      return Array.from({ length: coordinates.length / 2 }, (_, index) => corner(index));
    },
    close: () => owned.close(),
  };
}
