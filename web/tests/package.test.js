/* global lampgrid, canvas, failureOf, renderer, lastDevice */

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import {
  assertAgrees,
  brightness,
  canvasOf,
  fair,
  onCpu,
  packageTab,
  site,
  unlike,
  work,
} from "./support.js";

const tab = await packageTab("index");
await tab.route("**/fair.glb", (route) => route.fulfill({ path: fair }));
await tab.evaluate(async () => {
  // No more than every WebGPU device has.
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function () {
    return requestDevice.call(this);
  };
  window.renderer = await lampgrid.Renderer.open(canvas);
});

function assertAllMatch(texts, patterns) {
  assert.equal(texts.length, patterns.length);
  patterns.forEach((pattern, index) => assert.match(texts[index], pattern));
}

test("the whole site is at most 3 MB gzipped", (test) => {
  const paths = readdirSync(site, { recursive: true }).map((path) => join(site, path));
  const files = paths.filter((path) => statSync(path).isFile());
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  test.diagnostic(`${bytes} bytes`);
  assert.ok(files.some((path) => path.endsWith("renderer_bg.wasm")));
  assert.ok(bytes <= 3e6);
});

test("within WebGPU's default limits, skins, leaves, glass and textures agree with the CPU", async (test) => {
  const { frame, progress } = await tab.evaluate(async () => {
    const progress = [];
    const scene = await lampgrid.Scene.load("/fair.glb", { onProgress: (it) => progress.push(it) });
    scene.pose(1.5);
    return { frame: await renderer.draw(scene, { size: [160, 90] }), progress };
  });
  const picture = await canvasOf(tab, "fair-posed");
  assertAgrees(test, picture, onCpu("fair-posed", picture, "render", fair, "--time", "1.5"));
  assert.deepEqual(progress.at(-1), {
    what: "file",
    loaded: statSync(fair).size,
    total: statSync(fair).size,
  });
  assert.equal(frame.lights, 16);
  assert.ok(frame.ms > 0);
  assert.deepEqual(tab.complaints, []);
});

/** A floor with a smaller square over it, a camera and one light. */
function writeStage(name, light, position) {
  const corners = new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1]);
  const down = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  const uri = `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString("base64")}`;
  const stage = JSON.stringify({
    asset: { version: "2.0" },
    buffers: [{ uri, byteLength: corners.byteLength }],
    bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] },
    ],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0 } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    cameras: [{ type: "perspective", perspective: { yfov: 0.8, znear: 0.1 } }],
    extensions: { KHR_lights_punctual: { lights: [light] } },
    nodes: [
      { mesh: 0, scale: [5, 1, 5] },
      { mesh: 0, translation: [0, 1, 0], scale: [0.5, 1, 0.5] },
      { camera: 0, translation: [0, 8, 0], rotation: down },
      { extensions: { KHR_lights_punctual: { light: 0 } }, translation: position, rotation: down },
    ],
    scenes: [{ nodes: [0, 1, 2, 3] }],
  });
  const path = join(work, `${name}.gltf`);
  writeFileSync(path, stage);
  return { path, stage };
}

test("an edited light draws as it would from a file", async (test) => {
  const { stage } = writeStage("white", { type: "point", intensity: 10 }, [-2, 3, 0]);
  const spot = { type: "spot", intensity: 40, range: 9, color: [1, 0.5, 0.2], spot: { outerConeAngle: 0.9 } };
  const { path } = writeStage("orange", spot, [1, 3, 1]);
  const afterEdit = async (name, edit) => {
    await tab.evaluate(edit, stage);
    await tab.evaluate(() => renderer.draw(window.scene, { size: [96, 64], exposure: 0 }));
    return canvasOf(tab, name);
  };

  const before = await afterEdit("unedited", async (stage) => {
    window.scene = await lampgrid.Scene.load(new Blob([stage]));
  });
  const edited = await afterEdit("edited", () => {
    const [id] = window.scene.lightIds();
    window.scene.setLight(id, { kind: "spot", direction: [0, -2, 0], outerAngle: 0.9, color: [1, 0.5, 0.2] });
    window.scene.setLight(id, { intensity: 40, range: 9 });
    window.scene.moveLight(id, [1, 3, 1]);
  });
  assertAgrees(test, edited, onCpu("edited", edited, "render", path, "--exposure", "0"));
  assert.ok(unlike(before, edited, 4) > 0.5);

  const removed = await afterEdit("removed", () => {
    window.kept = window.scene.light(0);
    window.scene.removeLight(0);
  });
  assert.equal(brightness(removed), 0);
  const added = await afterEdit("added", () => window.scene.addLight(window.kept));
  assert.equal(unlike(added, edited, 0), 0);
  assert.deepEqual(tab.complaints, []);
});

test("every kind of light is read back as it was given", async () => {
  const common = {
    position: [1, 2, 3],
    direction: [0, -1, 0],
    color: [1, 0.5, 0],
    intensity: 7,
    castsShadow: false,
  };
  const lights = [
    { kind: "point" },
    { kind: "spot", innerAngle: 0.25, outerAngle: 0.5 },
    { kind: "directional", range: null },
    { kind: "rectangle", right: [0, 0, 1], width: 2, height: 3 },
    { kind: "disc" },
    { kind: "sphere" },
    { kind: "tube", length: 4 },
  ].map((shape) => ({ ...common, range: 5, radius: 0.125, ...shape }));
  const read = await tab.evaluate((lights) => {
    const { scene } = window;
    return lights.map((light) => scene.light(scene.addLight(light)));
  }, lights);
  assert.deepEqual(read, lights);
});

test("what is out of range is refused by name, and harms nothing", async () => {
  const failures = await tab.evaluate(async () => {
    const scene = await lampgrid.Scene.load("/fair.glb");
    scene.removeLight(1);
    scene.addLight({});
    const works = [
      () => scene.setLight(1, { intensity: 2 }),
      () => scene.removeLight(undefined),
      () => scene.setLight(0, { colour: [1, 1, 1] }),
      () => scene.setLight(0, { intensity: NaN }),
      () => scene.setLight(0, { range: -1 }),
      () => scene.addLight({ kind: "point", width: 2 }),
      () => (scene.fog = { density: -1 }),
      () => scene.regrown(8),
      () => lampgrid.Scene.town(1e9),
      () => renderer.draw(scene, { size: [0, 10] }),
      () => renderer.draw(scene, { size: [8000, 8000] }),
      () => renderer.draw(scene, { samples: 0 }),
      () => renderer.draw(scene, { camera: { position: [0, 1, 0], target: [0, 1, 0] } }),
      () => renderer.draw(scene),
    ];
    return Promise.all(works.map(failureOf));
  });
  assertAllMatch(failures, [
    /not in the scene/,
    /id must be a whole number/,
    /`colour`/,
    /`intensity` is NaN/,
    /range must be above 0/,
    /no `width`/,
    /density/,
    /only a town/,
    /from 1 to 262144/,
    /sides must be/,
    /8000×8000 is too large/,
    /samples/,
    /target/,
    /no failure/,
  ]);
});

test("a file that cannot be loaded says why", async () => {
  const failures = await tab.evaluate(async () => {
    const whole = await (await fetch("/fair.glb")).blob();
    const needy = {
      asset: { version: "2.0" },
      buffers: [{ uri: "town.bin", byteLength: 36 }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ mesh: 0 }],
      scenes: [{ nodes: [0] }],
    };
    const sources = [
      "/absent.glb",
      new File([], "empty.glb"),
      new File([whole.slice(0, whole.size / 2)], "cut.glb"),
      new File([JSON.stringify(needy)], "needy.gltf"),
      new File(Array(513).fill(new Blob([new Uint8Array(2 ** 20)])), "huge.glb"),
    ];
    return Promise.all(sources.map((source) => failureOf(() => lampgrid.Scene.load(source))));
  });
  assertAllMatch(failures, [
    /^download: cannot read \/absent.glb: .*404/,
    /^bad-file: cannot read empty.glb: /,
    /^bad-file: cannot read cut.glb: /,
    /^bad-file: cannot read needy.gltf: .*town.bin/,
    /^bad-file: cannot read huge.glb: .*512 MiB/,
  ]);
});

test("a device that is lost in the middle of a frame fails it, and a new renderer draws the same scene", async () => {
  const failures = await tab.evaluate(
    async (stage) => {
      window.scene = await lampgrid.Scene.load(new Blob([stage]));
      await renderer.draw(window.scene, { size: [96, 64], exposure: 0 });
      const { submit } = lastDevice.queue;
      lastDevice.queue.submit = (commands) => {
        submit.call(lastDevice.queue, commands);
        lastDevice.destroy();
      };
      const draw = () => failureOf(() => renderer.draw(window.scene, { exposure: 0 }));
      const failures = [await draw(), await draw(), (await renderer.lost).code];
      renderer.close();
      window.renderer = await lampgrid.Renderer.open(canvas);
      return [...failures, await draw()];
    },
    writeStage("white", { type: "point", intensity: 10 }, [-2, 3, 0]).stage,
  );
  assertAllMatch(failures, [/^device-lost: /, /^device-lost: /, /^device-lost$/, /no failure/]);
  assert.ok(brightness(await canvasOf(tab, "reopened")) > 20);
});
