/** What the page says: progress, problems and the frame time. */

import { LampgridError, type Failure, type Frame, type Progress, type Size } from "lampgrid";

import { dom } from "./dom.js";

const BYTES_A_MEGABYTE = 1e6;
/** Figures that changed in every frame could not be read. */
const READOUT_MS = 250;

const ADVICE: Partial<Record<Failure, string>> = {
  "no-webgpu": "This page draws with WebGPU. Try a recent Chrome or Edge, with graphics acceleration on.",
  "device-lost": "Reload the page to start again.",
};

let lastReadout = -Infinity;

/** Work of unknown length. */
export function showWork(text: string): void {
  dom.loading.hidden = false;
  dom.loadingText.textContent = text;
  dom.loadingBar.removeAttribute("value");
}

export function showProgress(name: string, { loaded, total }: Progress): void {
  if (loaded === total) {
    showWork(`Preparing ${name}…`);
    return;
  }
  showWork(`Loading ${name}: ${(loaded / BYTES_A_MEGABYTE).toFixed(1)} MB`);
  if (total !== undefined) {
    dom.loadingBar.value = loaded / total;
  }
}

export function hideWork(): void {
  dom.loading.hidden = true;
}

export function showProblem(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  const sentence = message.charAt(0).toUpperCase() + message.slice(1).replace(/\.?$/, ".");
  const advice = error instanceof LampgridError ? ADVICE[error.code] : undefined;
  dom.problemText.textContent = advice ? `${sentence} ${advice}` : sentence;
  dom.problem.hidden = false;
}

/** A problem after which nothing more can be drawn. */
export function showEnd(error: unknown): void {
  hideWork();
  showProblem(error);
  dom.dismiss.hidden = true;
  dom.controls.disabled = true;
  dom.frameTime.textContent = "";
  dom.picture.ariaBusy = "false";
}

export function hideProblem(): void {
  dom.problem.hidden = true;
}

export function showNotes(notes: readonly string[]): void {
  const item = (note: string): HTMLElement =>
    Object.assign(document.createElement("li"), { textContent: note });
  dom.notes.replaceChildren(...notes.map(item));
}

export function showFrame(frame: Frame, [width, height]: Size, isLast: boolean): void {
  dom.lightCount.value = frame.lights.toLocaleString("en");
  dom.lights.ariaValueText = dom.lightCount.value;
  if (!isLast && performance.now() - lastReadout < READOUT_MS) {
    return;
  }
  lastReadout = performance.now();
  const onDevice = frame.gpuMs === undefined ? "" : ` (GPU ${frame.gpuMs.toFixed(1)})`;
  dom.frameTime.textContent = `${frame.ms.toFixed(1)} ms${onDevice} at ${width}×${height}`;
}
