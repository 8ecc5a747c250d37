/** Keys that move the camera for as long as they are held. They go by place, so any layout has them together. */

import type { Orbit } from "./orbit.js";

/** Shares of the distance to the target, or radians. */
const STEP_A_SECOND = 0.6;
const SHIFT_FACTOR = 4;
/** A page that has stalled does not leap. */
const LONGEST_STEP_SECONDS = 0.25;

type Move = (orbit: Orbit, step: number) => void;

const MOVES: Partial<Record<string, Move>> = {
  KeyW: (orbit, step) => orbit.travel([0, 0, -step]),
  KeyS: (orbit, step) => orbit.travel([0, 0, step]),
  KeyA: (orbit, step) => orbit.travel([-step, 0, 0]),
  KeyD: (orbit, step) => orbit.travel([step, 0, 0]),
  KeyQ: (orbit, step) => orbit.travel([0, -step, 0]),
  KeyE: (orbit, step) => orbit.travel([0, step, 0]),
  ArrowLeft: (orbit, step) => orbit.turn(-step, 0),
  ArrowRight: (orbit, step) => orbit.turn(step, 0),
  ArrowDown: (orbit, step) => orbit.turn(0, -step),
  ArrowUp: (orbit, step) => orbit.turn(0, step),
};

/** `steer` gives the camera, and is called only when that is about to move. */
export function followKeys(steer: () => Orbit): void {
  const held = new Set<Move>();
  let isShifted = false;
  let movedUntil = 0;

  const advance = (): void => {
    const now = performance.now();
    const seconds = Math.min(LONGEST_STEP_SECONDS, (now - movedUntil) / 1000);
    movedUntil = now;
    held.forEach((move) => move(steer(), seconds * STEP_A_SECOND * (isShifted ? SHIFT_FACTOR : 1)));
  };
  const everyFrame = (): void => {
    advance();
    requestAnimationFrame(everyFrame);
  };
  everyFrame();

  addEventListener("keydown", (event) => {
    advance();
    isShifted = event.shiftKey;
    const move = MOVES[event.code];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isForSlider = event.code.startsWith("Arrow") && (event.target as Element).matches("[type=range]");
    if (move && !isShortcut && !isForSlider) {
      event.preventDefault();
      held.add(move);
    }
  });
  addEventListener("keyup", (event) => {
    advance();
    isShifted = event.shiftKey;
    const move = MOVES[event.code];
    if (move) {
      held.delete(move);
    }
  });
  addEventListener("blur", () => held.clear());
}
