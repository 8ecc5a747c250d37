/** Starts the page, and connects its controls. */

import { Renderer, Scene, type Progress } from "lampgrid";

import { dom } from "./dom.js";
import { followKeys } from "./keys.js";
import { followPointers } from "./pointers.js";
import { Resolution } from "./resolution.js";
import { hideProblem, showEnd, showProgress } from "./status.js";
import { lightsOnSlider, Viewer } from "./viewer.js";

const MOST_ROWS = 2048;

/** A whole number from the page's address. */
function parameter(name: string, least: number, most: number): number | undefined {
  const text = new URLSearchParams(location.search).get(name);
  if (text === null) {
    return undefined;
  }
  const value = Number(text);
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`in the address, ${name} must be a whole number from ${least} to ${most}`);
  }
  return value;
}

function followFiles(viewer: Viewer): void {
  let latest: File | undefined;
  const open = (file: File | undefined): void => {
    if (!file || dom.controls.disabled) {
      return;
    }
    latest = file;
    hideProblem();
    const loading = Scene.load(file, { onProgress: (progress) => showProgress(file.name, progress) });
    // A small file may overtake a large one that was chosen before it.
    const unlessReplaced = (scene: Scene): Scene | undefined =>
      file === latest ? scene : void scene.close();
    void viewer.showFile(file.name, loading.then(unlessReplaced));
  };
  dom.choose.addEventListener("click", () => dom.file.click());
  dom.file.addEventListener("change", () => {
    open(dom.file.files?.[0]);
    // So that the same file can be chosen again after an edit.
    dom.file.value = "";
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    open(files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0]);
  });
}

function connect(viewer: Viewer): void {
  for (const control of [dom.soft, dom.bounce, dom.fog]) {
    control.addEventListener("change", () => viewer.followSwitches());
  }
  for (const control of [dom.lights, dom.play]) {
    control.addEventListener("input", () => viewer.redraw());
  }
  dom.town.addEventListener("click", () => viewer.showTown());
  dom.reset.addEventListener("click", () => viewer.resetView());
  dom.dismiss.addEventListener("click", hideProblem);
  addEventListener("resize", () => viewer.redraw());
  followPointers(dom.picture, () => viewer.steer());
  followKeys(() => viewer.steer());
  followFiles(viewer);
  dom.controls.disabled = false;
}

async function run(): Promise<never> {
  const resolution = new Resolution(dom.picture, parameter("rows", 1, MOST_ROWS));
  const lights = parameter("lights", 2 ** Number(dom.lights.min), 2 ** Number(dom.lights.max));
  if (lights !== undefined) {
    dom.lights.valueAsNumber = Math.log2(lights);
  }
  dom.play.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  const onProgress = (progress: Progress): void => showProgress("lampgrid", progress);
  const renderer = await Renderer.open(dom.picture, { onProgress });
  const viewer = new Viewer(renderer, resolution, await Scene.town(lightsOnSlider()));
  connect(viewer);
  throw await Promise.race([viewer.run(), renderer.lost]);
}

run().catch(showEnd);
