import assert from "node:assert/strict";
import { test } from "node:test";

import { Resolution } from "../page/dist/resolution.js";

globalThis.devicePixelRatio = 1;

/** The heights of the last frames on a device that takes so long over 1920×1080. */
function lastRows(msAtFullSize) {
  const resolution = new Resolution({ clientWidth: 1920, clientHeight: 1080 }, undefined);
  const rows = Array.from({ length: 100 }, () => {
    const [width, height] = resolution.size;
    resolution.follow({ ms: (msAtFullSize * width * height) / (1920 * 1080) });
    return height;
  });
  return [...new Set(rows.slice(50))];
}

test("the picture settles at a size that the device draws in time, and no larger than the screen", () => {
  assert.deepEqual([1, 20, 100, 400, 1e5].map(lastRows), [[1080], [1080], [540], [270], [135]]);
});
