// Writes the compressed test files: a sheet of 4×4 squares in z = 0, with u = x/4 and v = y/4.
//
//   npm install gltfpack draco3dgltf @gltf-transform/core @gltf-transform/extensions && node make.mjs
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";

const points = [...Array(25).keys()].map((i) => [i % 5, Math.floor(i / 5)]);
const corners = points.flatMap(([x, y], i) => (x < 4 && y < 4 ? [i, i + 1, i + 6, i, i + 6, i + 5] : []));
const document = new Document();
const buffer = document.createBuffer();
const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const sheet = document
  .createPrimitive()
  .setIndices(accessor("SCALAR", new Uint16Array(corners)))
  .setAttribute("POSITION", accessor("VEC3", new Float32Array(points.flatMap(([x, y]) => [x, y, 0]))))
  .setAttribute("NORMAL", accessor("VEC3", new Float32Array(points.flatMap(() => [0, 0, 1]))))
  .setAttribute("TEXCOORD_0", accessor("VEC2", new Float32Array(points.flatMap(([x, y]) => [x / 4, y / 4]))));
document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(sheet)));

const io = new NodeIO()
  .registerExtensions([KHRDracoMeshCompression])
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
await io.write("plain.glb", document);
for (const kind of ["ext", "khr"]) {
  execFileSync("npx", ["gltfpack", "-i", "plain.glb", "-o", `meshopt-${kind}.glb`, "-cc", "-ce", kind, "-kv", "-vtf"]);
}
rmSync("plain.glb");
document.createExtension(KHRDracoMeshCompression).setRequired(true);
await io.write("draco.glb", document);
