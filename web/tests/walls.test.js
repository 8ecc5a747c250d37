/* global lampgrid, failureOf */

import assert from "node:assert/strict";
import { test } from "node:test";

import { packageTab } from "./support.js";

const tab = await packageTab("walls");
const fetched = [];
tab.on("request", (request) => fetched.push(request.url().split("/").pop()));
await tab.evaluate(() => delete Navigator.prototype.gpu);

test("a door hides what lies behind it until it opens, with no GPU and no renderer", async () => {
  const found = await tab.evaluate(async () => {
    const walls = await lampgrid.Walls.create([{ from: [1, -1], to: [1, 1] }]);
    const look = () => {
      const seen = walls.visibility({ eye: [0, 0], radius: 2 });
      return [seen.area, seen.contains([1.5, 0]), walls.lineOfSight([0, 0], [1.5, 0])];
    };
    const closed = look();
    walls.setOpen(0, true);
    return { closed, open: look() };
  });
  assert.ok(Math.abs(found.closed[0] - (3 * Math.PI + 1)) < 1e-9);
  assert.ok(Math.abs(found.open[0] - 4 * Math.PI) < 1e-9);
  assert.deepEqual([found.closed.slice(1), found.open.slice(1)].flat(), [false, false, true, true]);
  assert.deepEqual(fetched, ["walls_bg.wasm"]);
});

test("outlines follow walls that are added, moved and removed", async () => {
  const found = await tab.evaluate(async () => {
    const walls = await lampgrid.Walls.create();
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ];
    const ids = corners.map((from, index) => walls.add({ from, to: corners[(index + 1) % 4] }));
    const eye = new Float32Array([0, 0]);
    const room = walls.visibility({ eye }).polygon();
    const quarter = walls.visibility({ eye, cone: { direction: [1, 0], halfAngle: Math.PI / 4 } }).area;
    walls.set(ids[1], { from: [0.5, -1], to: [0.5, 1] });
    const narrowed = walls.visibility({ eye }).area;
    walls.remove(ids[1]);
    return { room, areas: [quarter, narrowed], breached: walls.visibility({ eye }).area };
  });
  assert.deepEqual(found.room.map(String).sort(), ["-1,-1", "-1,1", "1,-1", "1,1"]);
  assert.deepEqual(
    found.areas.map((area) => area.toFixed(9)),
    ["1.000000000", "3.000000000"],
  );
  assert.equal(found.breached, Infinity);
});

test("bad walls, views and ids are refused by name", async () => {
  const failures = await tab.evaluate(async () => {
    const walls = await lampgrid.Walls.create([{ from: [1, -1], to: [1, 1] }]);
    walls.remove(0);
    return Promise.all(
      [
        () => walls.add({ from: [NaN, 0], to: [1, 1] }),
        () => walls.add({ from: [0, 0], to: [1, 1], opne: true }),
        () => walls.setOpen(0, true),
        () => walls.remove(undefined),
        () => walls.visibility({ eye: [0, 0], radius: -1 }),
        () => walls.close(),
        () => walls.remove(0),
      ].map(failureOf),
    );
  });
  const expected = [/NaN/, /`opne`/, /wall/, /whole number/, /radius/, /no failure/, /closed/];
  expected.forEach((pattern, index) => assert.match(failures[index], pattern));
});
