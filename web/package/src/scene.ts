import { RawScene } from "../wasm/renderer.js";
import { Owned, toJson, whole } from "./border.js";
import { download, type LoadOptions } from "./download.js";
import { LampgridError, messageOf } from "./error.js";
import { loadModule } from "./module.js";
import type { Bounds, Camera, Fog, Light, LightId, Size, Vec3 } from "./records.js";

const MOST_TOWN_LIGHTS = 262_144;
/** The module has 4 GiB at most, and holds a file twice beside what it decodes to. */
const MOST_FILE_BYTES = 512 * 2 ** 20;

/** Everything that is drawn and everything that shines. It needs no GPU, and any renderer can draw it. */
export class Scene {
  readonly #owned: Owned<RawScene>;

  private constructor(raw: RawScene) {
    this.#owned = new Owned(raw, "scene");
  }

  /**
   * Loads a `.glb` file, or a `.gltf` that needs no other file. One without a camera or without any light is given
   * them.
   *
   * @param source An address, or a `File` or other `Blob`.
   * @throws {@link LampgridError} `download` or `bad-file`.
   */
  static async load(source: string | URL | Blob, options: LoadOptions = {}): Promise<Scene> {
    const name = source instanceof File ? source.name : source instanceof Blob ? "the file" : String(source);
    await loadModule(options);
    const bytes = await download(source, name, "file", options, MOST_FILE_BYTES);
    // Decoding holds this thread, so the last progress gets its turn to be painted.
    await new Promise((resume) => setTimeout(resume, 20));
    try {
      return new Scene(RawScene.load(name, bytes));
    } catch (error) {
      const hasTrapped = error instanceof WebAssembly.RuntimeError;
      const trap = `cannot read ${name}: the loader stopped, most likely for lack of memory`;
      throw new LampgridError("bad-file", hasTrapped ? trap : messageOf(error), error);
    }
  }

  /** The demo town, grown until it has this many lights. */
  static async town(lights: number, options: LoadOptions = {}): Promise<Scene> {
    const count = townLights(lights);
    await loadModule(options);
    return new Scene(RawScene.town(count));
  }

  /** @internal */
  get raw(): RawScene {
    return this.#owned.raw;
  }

  /** For a town, a new one with this many lights. It shares the sky, which is the slowest part to make. */
  regrown(lights: number): Scene {
    return new Scene(this.raw.regrown(townLights(lights)));
  }

  /** One line for each kind of flaw that was mended, of feature that was left out, and of thing that was added. */
  get notes(): string[] {
    return this.raw.notes();
  }

  /** The box around all that is drawn, or `null` if nothing is. */
  get bounds(): Bounds | null {
    const corners = Array.from(this.raw.bounds());
    const corner = (first: number): Vec3 => corners.slice(first, first + 3) as unknown as Vec3;
    return corners.length === 0 ? null : { min: corner(0), max: corner(3) };
  }

  /** Its own camera in the present pose, for a picture of this shape. */
  camera([width, height]: Size): Camera {
    return JSON.parse(this.raw.camera(whole(width, "the width"), whole(height, "the height"))) as Camera;
  }

  get isAnimated(): boolean {
    return this.raw.is_animated();
  }

  /** Poses its first animation for a time, looping. A scene without one stays as it is. */
  pose(seconds: number): void {
    this.raw.pose(seconds);
  }

  /** A copy; assign to change it. */
  get fog(): Fog | null {
    return JSON.parse(this.raw.fog()) as Fog | null;
  }

  set fog(fog: Fog | null) {
    this.raw.set_fog(toJson(fog));
  }

  /** Every light, in the order of their adding. */
  lightIds(): LightId[] {
    return Array.from(this.raw.light_numbers());
  }

  /** A copy of a light. */
  light(id: LightId): Light {
    return JSON.parse(this.raw.light(lightId(id))) as Light;
  }

  /** Adds a light. What is not given is that of a white, endless, hard point light of 1 cd at the origin. */
  addLight(light: Partial<Light>): LightId {
    return this.raw.add_light(toJson(light));
  }

  /** Changes the fields that are given. If one is refused, none changes. */
  setLight(id: LightId, changes: Partial<Light>): void {
    this.raw.set_light(lightId(id), toJson(changes));
  }

  /** Changes only the position, which is quicker. */
  moveLight(id: LightId, [x, y, z]: Vec3): void {
    this.raw.move_light(lightId(id), x, y, z);
  }

  removeLight(id: LightId): void {
    this.raw.remove_light(lightId(id));
  }

  /** Frees its memory now, rather than when it is collected. */
  close(): void {
    this.#owned.close();
  }
}

function lightId(id: LightId): number {
  return whole(id, "a light's id");
}

function townLights(lights: number): number {
  return whole(lights, "a town's lights", 1, MOST_TOWN_LIGHTS);
}
