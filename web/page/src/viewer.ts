/** Draws a frame whenever what the controls ask for has changed. */

import { LampgridError, type Renderer, type Scene } from "lampgrid";

import { dom } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { Orbit } from "./orbit.js";
import type { Resolution } from "./resolution.js";
import { hideWork, showFrame, showNotes, showProblem, showWork } from "./status.js";

/** The town's sky is dim, and so needs few rays. */
const TOWN_SKY_DIRECTIONS = 64;
const TOWN_NAME = "A town at night. Every light casts a shadow.";
/** Animation slows down, rather than leap, on a device that takes longer over a frame. */
const LONGEST_STEP_SECONDS = 0.25;

/** The slider is logarithmic. */
export function lightsOnSlider(): number {
  return Math.round(2 ** dom.lights.valueAsNumber);
}

export class Viewer {
  #town: Exhibit;
  #townLights = lightsOnSlider();
  #shown: Exhibit;
  /** Those that a frame may still be drawing. */
  #retired: Scene[] = [];
  /** Until the visitor steers, the scene's own camera is used, which may be animated. */
  #orbit: Orbit | undefined;
  #seconds = 0;
  #hasChanged = true;
  /** Whether a switch has changed since the last frame was begun. The next may have shaders to compile. */
  #hasSwitched = false;
  #framesToSettle = 0;
  /** How many files are being read. */
  #loads = 0;

  constructor(
    private readonly renderer: Renderer,
    private readonly resolution: Resolution,
    town: Scene,
  ) {
    this.#town = new Exhibit(town);
    this.#shown = this.#town;
    this.showTown();
  }

  showTown(): void {
    this.#show(this.#town, TOWN_NAME);
  }

  /** Shows a scene once it has loaded. Until then, and if it fails, the present one stays. */
  async showFile(name: string, loading: Promise<Scene | undefined>): Promise<void> {
    this.#loads++;
    dom.picture.ariaBusy = "true";
    try {
      const scene = await loading;
      if (scene) {
        this.#show(new Exhibit(scene), name);
      }
    } catch (error) {
      showProblem(error);
    } finally {
      this.#loads--;
      this.redraw();
    }
  }

  /** Call it when a switch has changed. */
  followSwitches(): void {
    this.#shown.setSoft(dom.soft.checked);
    this.#shown.setFog(dom.fog.checked);
    this.#hasSwitched = true;
    showWork("Preparing to draw…");
    this.redraw();
  }

  /** The camera, to move. */
  steer(): Orbit {
    this.redraw();
    return (this.#orbit ??= new Orbit(this.#shown.scene.camera(this.resolution.size)));
  }

  resetView(): void {
    this.#orbit = undefined;
    this.redraw();
  }

  redraw(): void {
    this.#hasChanged = true;
    dom.picture.ariaBusy = "true";
  }

  /** It ends only by failing, when the device is lost. */
  async run(): Promise<never> {
    let last = performance.now();
    for (;;) {
      const nextPaint = new Promise(requestAnimationFrame);
      const now = performance.now();
      try {
        await this.#advance(Math.min(LONGEST_STEP_SECONDS, (now - last) / 1000));
      } catch (error) {
        if (error instanceof LampgridError && error.code === "device-lost") {
          throw error;
        }
        // The next change tries again.
        showProblem(error);
        dom.play.checked = false;
        this.#framesToSettle = 0;
      }
      if (!this.#hasSwitched && this.#loads === 0) {
        hideWork();
      }
      dom.picture.ariaBusy = String(!this.#isAtRest);
      last = now;
      await nextPaint;
    }
  }

  get #isPlaying(): boolean {
    return dom.play.checked && this.#shown.scene.isAnimated;
  }

  get #isAtRest(): boolean {
    return !this.#hasChanged && this.#framesToSettle === 0 && !this.#isPlaying && this.#loads === 0;
  }

  #show(exhibit: Exhibit, name: string): void {
    if (this.#shown !== this.#town) {
      this.#retired.push(this.#shown.scene);
    }
    this.#shown = exhibit;
    dom.sceneName.textContent = name;
    dom.lights.disabled = exhibit !== this.#town;
    dom.town.hidden = exhibit === this.#town;
    dom.soft.checked = exhibit.hasSoftLights;
    dom.fog.checked = exhibit.hasFog;
    dom.play.disabled = !exhibit.scene.isAnimated;
    showNotes(exhibit.scene.notes);
    this.resetView();
    this.followSwitches();
  }

  /** A slider that is dragged regrows the town once a frame, however many events it sends. */
  #followSlider(): void {
    if (this.#shown !== this.#town || this.#townLights === lightsOnSlider()) {
      return;
    }
    this.#townLights = lightsOnSlider();
    const regrown = new Exhibit(this.#town.scene.regrown(this.#townLights));
    regrown.setSoft(dom.soft.checked);
    regrown.setFog(dom.fog.checked);
    regrown.scene.pose(this.#seconds);
    this.#retired.push(this.#town.scene);
    this.#town = regrown;
    this.#shown = regrown;
  }

  async #advance(seconds: number): Promise<void> {
    this.#retired.splice(0).forEach((scene) => scene.close());
    const hasChanged = this.#hasChanged || this.#isPlaying;
    if (!hasChanged && this.#framesToSettle === 0) {
      return;
    }
    this.#hasChanged = false;
    this.#hasSwitched = false;
    this.#followSlider();
    if (this.#isPlaying) {
      this.#seconds += seconds;
      this.#shown.scene.pose(this.#seconds);
    }
    const options = this.resolution.options;
    const frame = await this.renderer.draw(this.#shown.scene, {
      ...options,
      camera: this.#orbit?.camera,
      bounce: dom.bounce.checked,
      skyDirections: this.#shown === this.#town ? TOWN_SKY_DIRECTIONS : undefined,
    });
    this.#framesToSettle = hasChanged ? frame.framesToSettle : this.#framesToSettle - 1;
    if (this.resolution.follow(frame)) {
      this.redraw();
    }
    showFrame(frame, options.size, this.#isAtRest);
  }
}
