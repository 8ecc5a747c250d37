/* global lastDevice */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";

import { assertAgrees, brightness, canvasOf, fair, home, newTab, onCpu, unlike, work } from "./support.js";

const tab = await newTab({ hasTouch: true });
await tab.addInitScript(() => {
  window.progressTexts = [];
  const note = () => window.progressTexts.push(document.querySelector("#loading-text")?.textContent);
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
});
await tab.goto(`${home}?lights=64&rows=54`);
afterEach(() => assert.deepEqual(tab.complaints, []));

/** The canvas, once the page has nothing more to draw. */
async function atRest(name) {
  await tab.waitForSelector("canvas[aria-busy=false]");
  assert.equal(await tab.isVisible("#problem"), false, await tab.textContent("#problem-text"));
  return canvasOf(tab, name);
}

async function problemOn(tab) {
  await tab.waitForSelector("#problem:visible");
  return tab.textContent("#problem-text");
}

/** These are what the page chooses for so small a picture. */
function townOnCpu(name, like, lights) {
  return onCpu(name, like, "demo", "--lights", String(lights), "--fog-columns", "16");
}

async function drop(name, bytes) {
  const dataTransfer = await tab.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await tab.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("the town shows by itself, after progress and with its frame time, and agrees with the CPU", async (test) => {
  const picture = await atRest("town-64");
  await tab.screenshot({ path: join(work, "page.png") });
  assertAgrees(test, picture, townOnCpu("town-64", picture, 64));
  assert.match(await tab.textContent("#frame-time"), /^[\d.]+ ms.* at 96×54$/);
  assert.equal(await tab.textContent("#light-count"), "64");
  assert.match(
    (await tab.evaluate(() => window.progressTexts)).join(),
    /Loading lampgrid: [\d.]+ MB.*Preparing/,
  );
  assert.equal(await tab.isVisible("#loading"), false);
});

test("the slider grows the town", async (test) => {
  const before = await atRest("town-64");
  await tab.getByLabel("Lights").fill("9");
  const picture = await atRest("town-512");
  assert.equal(await tab.textContent("#light-count"), "512");
  assertAgrees(test, picture, townOnCpu("town-512", picture, 512));
  assert.ok(unlike(before, picture, 4) > 0.1);
});

test("the switches clear the fog and harden the shadows, and bring both back", async () => {
  const both = await atRest("town-512");
  await tab.getByLabel("Fog").uncheck();
  const clear = await atRest("clear");
  assert.ok(unlike(both, clear, 4) > 0.2);
  await tab.getByLabel("Soft shadows").uncheck();
  assert.ok(unlike(clear, await atRest("hard"), 4) > 0.01);
  await tab.getByLabel("Fog").check();
  await tab.getByLabel("Soft shadows").check();
  assert.equal(unlike(both, await atRest("soft-again"), 1), 0);
});

test("animation moves the town until it is stopped", async () => {
  const before = await atRest("town-512");
  await tab.getByLabel("Animate").check();
  await tab.waitForFunction(
    (first) => document.querySelector("canvas").toDataURL() !== first,
    await tab.evaluate(() => document.querySelector("canvas").toDataURL()),
  );
  await tab.getByLabel("Animate").uncheck();
  assert.ok(unlike(before, await atRest("animated"), 0) > 0);
});

test("a chosen file agrees with the CPU", async (test) => {
  const chooser = tab.waitForEvent("filechooser");
  await tab.getByText("Open a .glb").click();
  await (await chooser).setFiles(fair);
  await tab.getByText("fair.glb", { exact: true }).waitFor();
  const picture = await atRest("fair");
  assertAgrees(test, picture, onCpu("fair", picture, "render", fair));
  assert.equal(await tab.textContent("#light-count"), "16");
  assert.ok(await tab.getByLabel("Lights").isDisabled());
});

test("a file's shadows harden as the CPU's do", async (test) => {
  const soft = await atRest("fair");
  await tab.getByLabel("Soft shadows").uncheck();
  const hard = await atRest("fair-hard");
  assertAgrees(test, hard, onCpu("fair-hard", hard, "render", fair, "--light-radius", "0"));
  assert.ok(unlike(soft, hard, 4) > 0.01);
});

test("mouse, touch and keys each move the camera, which can be reset", async () => {
  const start = await atRest("fair-hard");
  const cdp = await tab.context().newCDPSession(tab);
  const touch = async (...places) => {
    for (const [index, xs] of places.entries()) {
      const touchPoints = xs.map((x, id) => ({ x, y: 400, id }));
      await cdp.send("Input.dispatchTouchEvent", {
        type: index === 0 ? "touchStart" : "touchMove",
        touchPoints,
      });
    }
    await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const drag = async (button) => {
    await tab.mouse.move(600, 400);
    await tab.mouse.down({ button });
    await tab.mouse.move(700, 400);
    await tab.mouse.up({ button });
  };
  const gestures = {
    orbit: () => drag("left"),
    pan: () => drag("right"),
    // It halves the distance.
    wheel: () => tab.mouse.move(600, 400).then(() => tab.mouse.wheel(0, -Math.LN2 / 0.0015)),
    finger: () => touch([600], [700]),
    pinch: () => touch([550, 650], [500, 700]),
    fly: () => tab.keyboard.press("KeyW", { delay: 300 }),
    arrow: () => tab.keyboard.press("ArrowLeft", { delay: 300 }),
  };
  const after = {};
  for (const [name, gesture] of Object.entries(gestures)) {
    await gesture();
    // The browser hands pointers' moves to the page with its next frame.
    await tab.evaluate(
      () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
    );
    after[name] = await atRest(name);
    assert.ok(unlike(start, after[name], 8) > 0.05, name);
    await tab.getByText("Reset view").click();
  }
  assert.equal(unlike(start, await atRest("reset"), 0), 0);
  assert.ok(unlike(after.orbit, after.pan, 8) > 0.05);
  assert.ok(unlike(after.orbit, after.finger, 8) < 0.01);
});

test("the canvas follows the window's shape", async () => {
  await tab.setViewportSize({ width: 540, height: 540 });
  await tab.waitForSelector("canvas[width='54']");
  assert.ok(brightness(await atRest("square")) > 5);
  await tab.setViewportSize({ width: 960, height: 540 });
  await tab.waitForSelector("canvas[width='96']");
});

test("a bad file gets a message with its name as text, and the scene stays", async () => {
  const before = await atRest("fair-hard");
  await drop("<b>notes.glb", Buffer.from("These are not triangles."));
  assert.match(await problemOn(tab), /^Cannot read <b>notes.glb: .+\.$/);
  await tab.getByText("Close").click();
  assert.equal(unlike(before, await atRest("kept"), 0), 0);
});

test("a dropped file is shown, and bounce light brightens it", async () => {
  await drop("dropped.glb", readFileSync(fair));
  await tab.getByText("dropped.glb", { exact: true }).waitFor();
  await tab.getByLabel("Soft shadows").uncheck();
  const direct = await atRest("dropped");
  await tab.getByLabel("Bounce light").check();
  const bounced = await atRest("bounced");
  assert.ok(brightness(bounced) > 1.02 * brightness(direct));
  await tab.getByLabel("Bounce light").uncheck();
  assert.equal(unlike(direct, await atRest("direct-again"), 0), 0);
});

test("the town comes back", async () => {
  await tab.getByRole("button", { name: "Town" }).click();
  await atRest("town-again");
  assert.equal(await tab.textContent("#light-count"), "512");
  assert.ok(await tab.getByLabel("Lights").isEnabled());
});

test("a lost device gets a message", async () => {
  await tab.evaluate(() => lastDevice.destroy());
  assert.equal(await problemOn(tab), "The graphics device was lost. Reload the page to start again.");
  assert.ok(await tab.getByLabel("Fog").isDisabled());
});

test("no WebGPU, no adapter, no code and a bad address each get a message", async () => {
  const cases = [
    [/^This browser has no WebGPU\./, (tab) => tab.addInitScript(() => delete Navigator.prototype.gpu)],
    [
      /no graphics adapter/,
      (tab) => tab.addInitScript(() => (GPU.prototype.requestAdapter = async () => null)),
    ],
    [/^Cannot read lampgrid's code/, (tab) => tab.route("**/*.wasm", (route) => route.abort())],
    [/lights must be a whole number from 4 to 32768/, () => {}, "?lights=many"],
  ];
  for (const [message, prepare, query = ""] of cases) {
    const other = await newTab();
    await prepare(other);
    await other.goto(home + query);
    assert.match(await problemOn(other), message);
    assert.equal(await other.isVisible("#loading"), false);
    await other.close();
  }
});
