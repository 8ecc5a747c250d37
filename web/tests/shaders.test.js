import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { packageTab } from "./support.js";

const PROGRAMS = new URL("../../crates/gpu/generated/", import.meta.url);

test("Chromium, which is stricter than naga, accepts every program that needs no ray queries", async () => {
  const names = readdirSync(PROGRAMS).filter((name) => name.endsWith(".wgsl"));
  const programs = names.map((name) => ({ name, code: readFileSync(new URL(name, PROGRAMS), "utf8") }));
  const portable = programs.filter(({ code }) => !code.includes("enable wgpu_ray_query"));
  assert.ok(portable.length > 50);

  const tab = await packageTab("index");
  const objections = await tab.evaluate(async (programs) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const objections = [];
    for (const { name, code } of programs) {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      const near = ({ offset }) => code.slice(offset, offset + 60);
      objections.push(
        ...messages.map((it) => `${name}:${it.lineNum}: ${it.type}: ${it.message}, at ${near(it)}`),
      );
    }
    return objections;
  }, portable);
  assert.deepEqual(objections, []);
});
