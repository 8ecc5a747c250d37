import { open_renderer, type RawRenderer } from "../wasm/renderer.js";
import { Owned, toJson } from "./border.js";
import type { LoadOptions } from "./download.js";
import { LampgridError, messageOf } from "./error.js";
import { loadModule } from "./module.js";
import type { DrawOptions, Frame } from "./records.js";
import type { Scene } from "./scene.js";

/** Each try gives more room to whatever ran short, so a few are enough. */
const MOST_TRIES = 64;
/** The one pass that the host times. */
const HOST_PASS = "update";
/** How long a failed frame waits to hear whether the device was lost. */
const LOSS_NOTICE_MS = 200;

interface Report {
  complete: boolean;
  counts: Omit<Frame, "ms" | "gpuMs">;
}

/** Draws scenes on a canvas, through a WebGPU device of its own. */
export class Renderer {
  /** Is fulfilled if the device is lost, after which a new renderer is needed. Scenes stay good. */
  readonly lost: Promise<LampgridError>;

  readonly #owned: Owned<RawRenderer>;
  readonly #canvas: HTMLCanvasElement;
  #loss: LampgridError | undefined;
  #lastDraw: Promise<unknown> = Promise.resolve();

  private constructor(raw: RawRenderer, canvas: HTMLCanvasElement) {
    this.#owned = new Owned(raw, "renderer");
    this.#canvas = canvas;
    this.lost = new Promise((fulfil) => {
      void this.#owned.raw.lost().then((reason) => {
        if (this.#owned.isOpen) {
          this.#loss = new LampgridError("device-lost", "the graphics device was lost", reason);
          fulfil(this.#loss);
        }
      });
    });
  }

  /**
   * Opens the browser's fastest adapter, for a canvas that has no context of another kind.
   *
   * @throws {@link LampgridError} `no-webgpu` or `download`.
   */
  static async open(canvas: HTMLCanvasElement, options: LoadOptions = {}): Promise<Renderer> {
    if (!("gpu" in navigator) || !navigator.gpu) {
      const insecure = "WebGPU needs a page that comes over HTTPS, or from localhost";
      throw new LampgridError("no-webgpu", isSecureContext ? "this browser has no WebGPU" : insecure);
    }
    await loadModule(options);
    const raw = await open_renderer(canvas).catch((error: unknown) => {
      throw new LampgridError("no-webgpu", `WebGPU cannot be started: ${messageOf(error)}`, error);
    });
    if (!raw) {
      throw new LampgridError("no-webgpu", "this browser has WebGPU, but offers no graphics adapter for it");
    }
    return new Renderer(raw, canvas);
  }

  /**
   * Draws a frame, after any that were asked for before, and is fulfilled when the canvas has it. A frame that runs
   * short of room is drawn again, so the canvas only ever shows whole ones; after a failure it keeps the last.
   *
   * @throws {@link LampgridError} `device-lost`.
   */
  draw(scene: Scene, options: DrawOptions = {}): Promise<Frame> {
    const drawn = this.#lastDraw.then(() => this.#drawWhole(scene, options));
    this.#lastDraw = drawn.catch(() => undefined);
    return drawn;
  }

  /** Frees the device and all its memory. */
  close(): void {
    if (this.#owned.isOpen) {
      this.#owned.raw.destroy();
      this.#owned.close();
    }
  }

  get #raw(): RawRenderer {
    if (this.#loss) {
      throw this.#loss;
    }
    return this.#owned.raw;
  }

  async #drawWhole(scene: Scene, options: DrawOptions): Promise<Frame> {
    const start = performance.now();
    const json = toJson({ ...options, size: options.size ?? [this.#canvas.width, this.#canvas.height] });
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { complete, counts } = await this.#finish(this.#raw.submit(scene.raw, json));
      if (complete) {
        this.#raw.present();
        return { ms: performance.now() - start, gpuMs: deviceMs(counts.passMs), ...counts };
      }
    }
    throw new Error("the device has no room for this frame");
  }

  async #finish(accepted: Promise<void>): Promise<Report> {
    try {
      await Promise.all([accepted, this.#raw.idle()]);
      let report = this.#raw.report();
      while (report === undefined) {
        await this.#raw.idle();
        report = this.#raw.report();
      }
      return JSON.parse(report) as Report;
    } catch (error) {
      // A lost device fails its reads before it says that it is lost.
      await Promise.race([this.lost, new Promise((resume) => setTimeout(resume, LOSS_NOTICE_MS))]);
      this.#raw.forget();
      throw error;
    }
  }
}

function deviceMs(passMs: Record<string, number>): number | undefined {
  const times = Object.entries(passMs).filter(([pass]) => pass !== HOST_PASS);
  return times.length === 0 ? undefined : times.reduce((sum, [, ms]) => sum + ms, 0);
}
