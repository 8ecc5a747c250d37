// A server, a browser and the CPU backend. `cargo xtask web` sets the variables that are read here.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

function variable(name) {
  assert.ok(process.env[name], `${name} is not set; run \`cargo xtask web\``);
  return process.env[name];
}

export const site = variable("LAMPGRID_SITE");
/** It holds fair.glb, and gets every picture that is compared. */
export const work = variable("LAMPGRID_WORK");
export const fair = join(work, "fair.glb");

/** WebGPU on SwiftShader. With only the first two, drawing to a canvas loses the device. */
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // It takes longer over a large shader than Chromium lets a GPU be silent.
  "--disable-gpu-watchdog",
];
const PATIENCE_MS = 600_000;
/** The site lies in a folder, as it does on most hosts. */
const FOLDER = "/some/folder";

const files = sirv(site);
const server = createServer((request, response) => {
  if (request.url === "/blank") {
    response
      .writeHead(200, { "content-type": "text/html" })
      .end('<link rel="icon" href="data:,"><canvas></canvas>');
  } else if (request.url.startsWith(FOLDER)) {
    request.url = request.url.slice(FOLDER.length);
    files(request, response);
  } else {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
export const home = `${origin}${FOLDER}/`;

const browser = await chromium.launch({ executablePath: variable("CHROMIUM"), args: SOFTWARE_WEBGPU });
after(async () => {
  await browser.close();
  server.close();
});

/** A tab whose `complaints` are its uncaught errors and what the browser warns of. */
export async function newTab(options = {}) {
  const tab = await browser.newPage({
    viewport: { width: 960, height: 540 },
    reducedMotion: "reduce",
    ...options,
  });
  tab.setDefaultTimeout(PATIENCE_MS);
  tab.complaints = [];
  tab.on("pageerror", (error) => tab.complaints.push(error.message));
  tab.on("console", (message) => {
    if (["warning", "error"].includes(message.type())) {
      tab.complaints.push(message.text());
    }
  });
  await tab.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (desc) {
      return (window.lastDevice = await requestDevice.call(this, desc));
    };
  });
  return tab;
}

/** A tab with a canvas, in which one of the package's entry points is `lampgrid`. */
export async function packageTab(entry) {
  const tab = await newTab();
  await tab.goto(`${origin}/blank`);
  await tab.evaluate(async (address) => {
    window.lampgrid = await import(address);
    window.canvas = document.querySelector("canvas");
    window.failureOf = (work) =>
      Promise.resolve()
        .then(work)
        .then(
          () => "no failure",
          (error) => `${error.code ?? "plain"}: ${error.message}`,
        );
  }, `${home}lampgrid/dist/${entry}.js`);
  return tab;
}

/** What the canvas holds, which is also saved under `name`. */
export async function canvasOf(tab, name) {
  const address = await tab.evaluate(() => document.querySelector("canvas").toDataURL());
  const bytes = Buffer.from(address.split(",")[1], "base64");
  writeFileSync(join(work, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** What the command line draws on the CPU, at the size of `like`. */
export function onCpu(name, like, ...command) {
  const path = join(work, `${name}-cpu.png`);
  const options = [
    "--backend",
    "cpu",
    "--samples",
    "1",
    "--size",
    `${like.width}x${like.height}`,
    "-o",
    path,
  ];
  execFileSync(variable("LAMPGRID_PROGRAM"), [...command, ...options], { stdio: "pipe" });
  return PNG.sync.read(readFileSync(path));
}

/** The share of pixels in which some channel differs by more than `levels` of 255. */
export function unlike(a, b, levels) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > levels);
  }
  return count / (a.width * a.height);
}

/** The mean level, from 0 to 255. */
export function brightness({ data }) {
  const colors = data.filter((_, at) => at % 4 < 3);
  return colors.reduce((sum, level) => sum + level, 0) / colors.length;
}

/** All but one pixel in 200 must be within 4 levels of 255. */
export function assertAgrees(test, picture, reference) {
  const share = unlike(picture, reference, 4);
  test.diagnostic(`${(100 * share).toFixed(2)}% of pixels differ from the CPU's by over 4 levels`);
  assert.ok(brightness(reference) > 5, "the reference is black");
  assert.ok(share <= 0.005, `${share} of the pixels differ; see ${work}`);
}
