/** A scene, and what its switches mean. */

import type { Fog, Light, LightId, Scene } from "lampgrid";

import { plus } from "./orbit.js";

/** For a file whose lights are all hard: a bulb's radius as a share of the scene's size, and a sun's in radians. */
const BULB_SHARE = 0.005;
const SUN_RADIUS = 0.03;
/** For a file without fog: the optical depth of the way across the scene. */
const FOG_DEPTH = 0.4;
/** How many times that way it reaches, since the camera may stand outside. */
const FOG_REACH = 2;

const PUNCTUAL: readonly Light["kind"][] = ["point", "spot", "directional"];

export class Exhibit {
  /** Whether the scene came with them. */
  readonly hasSoftLights: boolean;
  readonly hasFog: boolean;

  readonly #softRadii = new Map<LightId, number>();
  readonly #fog: Fog;

  constructor(readonly scene: Scene) {
    const bounds = scene.bounds;
    const across = (bounds && Math.hypot(...plus(bounds.max, bounds.min, -1))) || 1;
    const lights = scene.lightIds().map((id) => ({ id, ...scene.light(id) }));
    const punctual = lights.filter(({ kind }) => PUNCTUAL.includes(kind));
    const soft = punctual.filter(({ radius }) => radius > 0);
    this.hasSoftLights = soft.length > 0;
    for (const { id, kind, radius } of this.hasSoftLights ? soft : punctual) {
      this.#softRadii.set(id, radius || (kind === "directional" ? SUN_RADIUS : BULB_SHARE * across));
    }
    this.hasFog = scene.fog !== null;
    this.#fog = scene.fog ?? { density: FOG_DEPTH / across, range: FOG_REACH * across };
  }

  setSoft(isOn: boolean): void {
    this.#softRadii.forEach((radius, id) => this.scene.setLight(id, { radius: isOn ? radius : 0 }));
  }

  setFog(isOn: boolean): void {
    this.scene.fog = isOn ? this.#fog : null;
  }
}
