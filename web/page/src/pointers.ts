/** Mouse, pen and touch. */

import type { Orbit } from "./orbit.js";

const RADIANS_A_PIXEL = 0.005;
const ZOOM_A_PIXEL = 0.0015;
const PIXELS_A_LINE = 30;
const PRIMARY_BUTTON = 1;

interface Point {
  x: number;
  y: number;
}

/** `steer` gives the camera, and is called only when that is about to move. */
export function followPointers(canvas: HTMLCanvasElement, steer: () => Orbit): void {
  const pressed = new Map<number, Point>();
  const pan = (x: number, y: number): void =>
    steer().travel([-x / canvas.clientHeight, y / canvas.clientHeight, 0]);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  for (const end of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(end, (event) => pressed.delete(event.pointerId));
  }
  canvas.addEventListener("pointermove", (event) => {
    const from = pressed.get(event.pointerId);
    if (!from) {
      return;
    }
    const to = { x: event.clientX, y: event.clientY };
    const x = to.x - from.x;
    const y = to.y - from.y;
    const other = [...pressed.values()].find((point) => point !== from);
    pressed.set(event.pointerId, to);
    if (other) {
      // The middle of two fingers moves half as far as one of them.
      pan(x / 2, y / 2);
      steer().zoom(gap(from, other) / gap(to, other));
    } else if (event.buttons === PRIMARY_BUTTON && !event.shiftKey) {
      steer().turn(-RADIANS_A_PIXEL * x, RADIANS_A_PIXEL * y);
    } else {
      pan(x, y);
    }
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    steer().zoom(Math.exp(ZOOM_A_PIXEL * pixels));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** At least a pixel, so that it can divide. */
function gap(a: Point, b: Point): number {
  return Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
}
