/** Chooses the picture's size so that frames stay quick on any device. */

import type { DrawOptions, Frame, Size } from "lampgrid";

/** Each has about twice the pixels of the one before. */
const ROWS = [135, 190, 270, 380, 540, 760, 1080, 1440];
const FIRST_STEP = 2;
/** Further apart than a factor of two, so that it does not go back and forth. */
const QUICK_MS = 14;
const SLOW_MS = 40;
/** The quickest of so many frames is judged, since compiling a shader slows one down. */
const FRAMES_JUDGED = 4;
const MOST_COLUMNS = 4096;

/** What suits a picture of 1920×1080. */
const PIXELS_A_FOG_COLUMN = 8;
const PIXELS_A_PATCH = 24;
const FEWEST_FOG_COLUMNS = 16;
const FEWEST_PATCH_ROWS = 4;

export class Resolution {
  #step = FIRST_STEP;
  #times: number[] = [];

  /** @param fixedRows A height to keep, whatever the frames take. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly fixedRows: number | undefined,
  ) {}

  get size(): Size {
    const aspect = Math.max(1, this.canvas.clientWidth) / Math.max(1, this.canvas.clientHeight);
    const rows = Math.min(this.fixedRows ?? Math.min(this.#rows, this.#screenRows), MOST_COLUMNS / aspect);
    return [Math.max(1, Math.round(rows * aspect)), Math.max(1, Math.round(rows))];
  }

  /** Fog and bounce light cost by their own grids, so those shrink with the picture. */
  get options(): DrawOptions & { size: Size } {
    const size = this.size;
    return {
      size,
      fogColumns: Math.max(FEWEST_FOG_COLUMNS, Math.round(Math.max(...size) / PIXELS_A_FOG_COLUMN)),
      patchRows: Math.max(FEWEST_PATCH_ROWS, Math.round(size[1] / PIXELS_A_PATCH)),
    };
  }

  /** Notes a frame's time, and says whether the size has changed. */
  follow(frame: Frame): boolean {
    this.#times.push(frame.gpuMs ?? frame.ms);
    if (this.fixedRows !== undefined || this.#times.length < FRAMES_JUDGED) {
      this.#times = this.#times.slice(-FRAMES_JUDGED);
      return false;
    }
    const ms = Math.min(...this.#times.splice(0));
    const before = this.#step;
    if (ms > SLOW_MS && this.#step > 0) {
      this.#step--;
    } else if (ms < QUICK_MS && this.#step < ROWS.length - 1 && this.#rows < this.#screenRows) {
      this.#step++;
    }
    return this.#step !== before;
  }

  get #rows(): number {
    return ROWS[this.#step]!;
  }

  get #screenRows(): number {
    return this.canvas.clientHeight * devicePixelRatio;
  }
}
