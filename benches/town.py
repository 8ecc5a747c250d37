#!/usr/bin/env python3
"""Write the benchmark scene: a night town with many punctual lights, as one GLB file. Needs numpy.

A block is 24 m square and holds a two-storey house, fences, trees, pillars and a cart. The town
grows with the light count, so the overlap of lights stays the same; --per-block raises the overlap
instead, and --levels stacks the blocks. Camera 0 sees the whole town, camera 1 stands in a street,
camera 2 inside a house. Animation 0 (4 s, looping) moves the carts and --moving percent of the lights.
"""
import argparse
import json
import math
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Json = dict[str, Any]

BLOCK = 24.0
STOREY = 3.0
TEXELS = 512


def box(lo: Sequence[float], hi: Sequence[float]) -> Array:
    corners = np.array([[(lo, hi)[i >> a & 1][a] for a in range(3)] for i in range(8)], float)
    quads = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
    return corners[[t for a, b, c, d in quads for t in ((a, b, c), (a, c, d))]]


def lathe(profile: Sequence[tuple[float, float]], sides: int) -> Array:
    """Triangles of a (radius, height) profile turned about the y axis."""
    turn = np.linspace(0, 2 * math.pi, sides, endpoint=False)
    rings = [np.stack([r * np.cos(turn), np.full(sides, y), -r * np.sin(turn)], 1) for r, y in profile]
    parts = []
    for low, high in zip(rings, rings[1:]):
        low2, high2 = np.roll(low, -1, 0), np.roll(high, -1, 0)
        parts += [np.stack([low, low2, high2], 1), np.stack([low, high2, high], 1)]
    tris = np.concatenate(parts)
    return tris[np.linalg.norm(face_cross(tris), axis=1) > 1e-9]


def face_cross(tris: Array) -> Array:
    return np.cross(tris[:, 1] - tris[:, 0], tris[:, 2] - tris[:, 0])


def turned(tris: Array, quarter: int) -> Array:
    c, s = [(1, 0), (0, 1), (-1, 0), (0, -1)][quarter]
    return tris @ np.array([[c, 0, -s], [0, 1, 0], [s, 0, c]], float)


def house() -> Array:
    parts = []
    for floor in (0, STOREY):
        wall = [box((-4.8, floor, 4.8), (5, floor + 0.9, 5)), box((-4.8, floor + 2.2, 4.8), (5, floor + 2.8, 5))]
        edges = [-4.8, -3.8, -2.2, -0.8, 0.8, 2.2, 3.8, 5]
        wall += [box((a, floor + 0.9, 4.8), (b, floor + 2.2, 5)) for a, b in zip(edges[::2], edges[1::2])]
        wall += [box((x - 0.04, floor + 0.9, 4.86), (x + 0.04, floor + 2.2, 4.94)) for x in (-3, 0, 3)]
        parts += [turned(np.concatenate(wall), q) for q in range(4)]
        parts.append(box((-5.2, floor + 2.8, -5.2), (5.2, floor + STOREY, 5.2)))
        parts += [box((1.4, floor, a), (1.6, floor + 2.8, b)) for a, b in ((-4.8, -0.6), (0.6, 4.8))]
        parts.append(box((-3, floor + 0.7, -1), (-1.5, floor + 0.78, 1)))
        parts += [box((x, floor, z), (x + 0.08, floor + 0.7, z + 0.08)) for x in (-3, -1.58) for z in (-1, 0.92)]
    return np.concatenate(parts)


def trunk() -> Array:
    return lathe([(0.2, 0), (0.14, 1.2), (0.1, 2.6), (0, 2.6)], 10)


def crown(rng: Generator) -> Array:
    parts, arc = [], np.linspace(0, math.pi, 7)
    for _ in range(9):
        r = rng.uniform(0.35, 0.6)
        ball = lathe([(r * math.sin(a), -r * math.cos(a)) for a in arc], 10)
        parts.append(ball + rng.uniform((-0.7, 2.3, -0.7), (0.7, 3.6, 0.7)))
    return np.concatenate(parts)


def fence() -> Array:
    pickets = [box((x, 0, -0.02), (x + 0.12, 1.3, 0.02)) for x in np.arange(-2.5, 2.5, 0.32)]
    return np.concatenate(pickets + [box((-2.5, y, 0.02), (2.42, y + 0.08, 0.06)) for y in (0.35, 0.95)])


def cart() -> Array:
    wheel = lathe([(0, -0.05), (0.4, -0.05), (0.4, 0.05), (0, 0.05)], 14)[:, :, [2, 0, 1]]
    wheels = [wheel + (x, 0.4, z) for x in (-0.7, 0.7) for z in (-0.62, 0.62)]
    return np.concatenate([box((-1.1, 0.5, -0.55), (1.1, 1.3, 0.55))] + wheels)


def look_at(eye: Array, target: Array) -> list[float]:
    back = np.subtract(eye, target, dtype=float)
    back /= np.linalg.norm(back)
    right = np.cross((0, 1, 0), back)
    right /= np.linalg.norm(right)
    return [*right, 0, *np.cross(back, right), 0, *back, 0, *map(float, eye), 1]


def png(channels: Sequence[Array]) -> bytes:
    """A PNG file of four square channels, each from 0 to 1."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    texels = (255 * np.stack(channels, -1).clip(0, 1)).round().astype("u1")
    rows = b"".join(b"\0" + row.tobytes() for row in texels)
    header = struct.pack(">IIBBBBB", len(texels), len(texels), 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def masonry(rng: Generator) -> tuple[Array, Array]:
    """The height and the alpha of staggered blocks, which tile."""
    v, u = np.mgrid[:TEXELS, :TEXELS] / TEXELS
    columns, rows = rng.choice((2, 4, 8)), rng.choice((4, 8, 16))
    row, up = np.divmod(v * rows, 1)
    column, along = np.divmod((u * columns + row % 2 / 2) % columns, 1)
    joint = np.minimum(np.minimum(up, 1 - up) / rows, np.minimum(along, 1 - along) / columns)
    shade = rng.uniform(0.7, 1, (rows, columns))[row.astype(int), column.astype(int)]
    return np.minimum(joint * 100, 1) * shade + rng.normal(0, 0.02, u.shape), np.ones_like(u)


def foliage(rng: Generator) -> tuple[Array, Array]:
    """The height and the alpha of leaves, which tile and cover about half."""
    v, u = np.mgrid[:TEXELS, :TEXELS] / TEXELS
    height = np.zeros_like(u)
    for x, y, turn in rng.uniform(0, (1, 1, math.pi), (70, 3)):
        du, dv = (u - x + 0.5) % 1 - 0.5, (v - y + 0.5) % 1 - 0.5
        along, across = du * math.cos(turn) + dv * math.sin(turn), dv * math.cos(turn) - du * math.sin(turn)
        height = np.maximum(height, 1 - (along / 0.095) ** 2 - np.abs(across) / 0.04)
    return height, (height > 0).astype(float)


@dataclass
class Primitive:
    """Flat-shaded triangles: each vertex is a position, a normal and, if textured, a UV."""

    vertices: Array
    indices: Array
    material: int

    @staticmethod
    def of(tris: Array, material: int, textured: bool) -> "Primitive":
        normals = face_cross(tris)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        flat = np.hstack([tris.reshape(-1, 3), np.repeat(normals, 3, 0)]).round(6) + 0.0
        vertices, indices = np.unique(flat, axis=0, return_inverse=True)
        if textured:
            across = np.array([(2, 1), (0, 2), (0, 1)])[np.abs(vertices[:, 3:]).argmax(1)]
            vertices = np.hstack([vertices, np.take_along_axis(vertices, across, 1) / 1.5])
        return Primitive(vertices, indices.ravel(), material)


class Glb:
    def __init__(self) -> None:
        self.blob = bytearray()
        self.lights: list[Json] = []
        self.animation: Json = {"name": "night", "channels": [], "samplers": []}
        self.doc: Json = {k: [] for k in ("accessors", "bufferViews", "meshes", "materials", "nodes", "cameras")}

    def add(self, kind: str, item: Json) -> int:
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def view(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)})
        self.blob += data + bytes(-len(data) % 4)
        return view

    def accessor(self, values: ArrayLike, kind: str) -> int:
        array = np.asarray(values)
        whole = array.dtype.kind in "iu"
        array = array.astype("<u4" if whole else "<f4").reshape(len(array), -1)
        return self.add("accessors", {
            "bufferView": self.view(array.tobytes()), "componentType": 5125 if whole else 5126, "count": len(array),
            "type": kind, "min": array.min(0).tolist(), "max": array.max(0).tolist()})

    def texture(self, channels: Sequence[Array]) -> Json:
        image = self.add("images", {"bufferView": self.view(png(channels)), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def material(self, name: str, colour: Sequence[float], pattern: tuple[Array, Array] | None) -> int:
        """A pattern's height gives a base colour texture and a normal map, and its alpha a mask."""
        surface: Json = {"baseColorFactor": [*colour, 1], "metallicFactor": 0, "roughnessFactor": 0.85}
        material = {"name": name, "pbrMetallicRoughness": surface}
        if pattern is not None:
            height, alpha = pattern
            surface["baseColorTexture"] = self.texture([0.6 + 0.4 * height] * 3 + [alpha])
            down, right = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
            normal = np.stack([-right, down, np.ones_like(height)])
            material["normalTexture"] = self.texture([*(0.5 + 0.5 * normal / np.linalg.norm(normal, axis=0)), alpha * 0 + 1])
            if alpha.min() < 1:
                material.update(alphaMode="MASK", doubleSided=True)
        return self.add("materials", material)

    def mesh(self, name: str, primitives: Sequence[Primitive]) -> int:
        """Each call stores the vertices anew."""
        stored = []
        for primitive in primitives:
            vertices = primitive.vertices
            attributes = {"POSITION": self.accessor(vertices[:, :3], "VEC3"), "NORMAL": self.accessor(vertices[:, 3:6], "VEC3")}
            if vertices.shape[1] > 6:
                attributes["TEXCOORD_0"] = self.accessor(vertices[:, 6:], "VEC2")
            indices = self.accessor(primitive.indices, "SCALAR")
            stored.append({"attributes": attributes, "indices": indices, "material": primitive.material})
        return self.add("meshes", {"name": name, "primitives": stored})

    def node(self, at: Array, yaw: float = 0.0, **fields: Any) -> int:
        fields.setdefault("rotation", [0, math.sin(yaw / 2), 0, math.cos(yaw / 2)])
        return self.add("nodes", {"translation": [round(float(v), 4) for v in at], **fields})

    def light(self, at: Array, light: Json) -> int:
        self.lights.append(light)
        down: Json = {"rotation": [-math.sqrt(0.5), 0, 0, math.sqrt(0.5)]} if light["type"] == "spot" else {}
        return self.node(at, extensions={"KHR_lights_punctual": {"light": len(self.lights) - 1}}, **down)

    def animate(self, node: int, path: str, times: int, keys: Array) -> None:
        samplers = self.animation["samplers"]
        samplers.append({"input": times, "output": self.accessor(keys, f"VEC{keys.shape[1]}")})
        self.animation["channels"].append({"sampler": len(samplers) - 1, "target": {"node": node, "path": path}})

    def camera(self, name: str, eye: Array, target: Array, far: float) -> None:
        lens = {"type": "perspective", "perspective": {"yfov": 0.8, "aspectRatio": 16 / 9, "znear": 0.1, "zfar": far}}
        self.add("nodes", {"name": name, "matrix": look_at(eye, target), "camera": self.add("cameras", lens)})

    def write(self, path: Path) -> None:
        """The file appears whole or not at all."""
        children = {child for node in self.doc["nodes"] for child in node.get("children", ())}
        roots = [node for node in range(len(self.doc["nodes"])) if node not in children]
        self.doc.update(
            asset={"version": "2.0"}, scene=0, scenes=[{"nodes": roots}],
            buffers=[{"byteLength": len(self.blob)}], animations=[self.animation],
            extensionsUsed=["KHR_lights_punctual"], extensions={"KHR_lights_punctual": {"lights": self.lights}})
        text = json.dumps(self.doc, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        draft = path.with_name(f".{path.name}.part")
        with draft.open("wb") as out:
            out.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.blob)))
            out.write(struct.pack("<I4s", len(text), b"JSON") + text)
            out.write(struct.pack("<I4s", len(self.blob), b"BIN\0") + self.blob)
        draft.replace(path)


def models(glb: Glb, rng: Generator, textured: bool) -> dict[str, list[Primitive]]:
    """What a block is made of. Textures have random numbers of their own, so they move nothing."""
    def primitive(name: str, tris: Array, colour: Sequence[float]) -> Primitive:
        paint = foliage if name == "leaves" else masonry
        pattern = paint(np.random.default_rng(zlib.crc32(name.encode()))) if textured else None
        return Primitive.of(tris, glb.material(name, colour, pattern), textured)

    pillar = [(0.4, 0), (0.4, 0.3), (0.26, 0.4), (0.24, 1.6), (0.2, 3), (0.36, 3.2), (0.36, 3.4), (0, 3.4)]
    barrel = [(0.3, 0), (0.37, 0.25), (0.39, 0.45), (0.37, 0.65), (0.3, 0.9), (0, 0.9)]
    leaves, green = crown(rng), (0.25, 0.45, 0.2)
    made = {name: [primitive(name, tris, colour)] for name, tris, colour in [
        ("ground", box((-12, -0.2, -12), (12, 0, 12)), (0.45, 0.43, 0.4)), ("house", house(), (0.75, 0.68, 0.58)),
        ("tree", trunk() if textured else np.concatenate([trunk(), leaves]), green),
        ("fence", fence(), (0.7, 0.7, 0.66)), ("cart", cart(), (0.55, 0.2, 0.15)),
        ("pillar", lathe(pillar, 16), (0.7, 0.7, 0.72)), ("barrel", lathe(barrel, 14), (0.45, 0.3, 0.15))]}
    if textured:
        made["tree"].append(primitive("leaves", leaves, green))
    return made


def block_light(rng: Generator, slot: int) -> tuple[Array, Json]:
    """Place in the block and glTF light for one slot: rooms, street spots, then lanterns."""
    colour = [(1, 0.72, 0.42), (1, 0.85, 0.65), (0.55, 0.72, 1), (1, 0.45, 0.3), (0.6, 1, 0.75)][rng.integers(5)]
    light: Json = {"type": "point", "color": colour, "intensity": round(rng.uniform(20, 60), 2), "range": round(rng.uniform(6, 9), 2)}
    side = slot % 4
    if slot % 16 < 4:
        at = (rng.uniform(-3.5, -0.5) if side & 1 else rng.uniform(2.6, 3.8), 1.9 + STOREY * (side >> 1), rng.uniform(-3, 3))
        return np.array(at), light
    if slot % 16 < 8:
        light.update(type="spot", intensity=round(rng.uniform(120, 200), 2), range=10.0,
                     spot={"innerConeAngle": 0.5, "outerConeAngle": round(rng.uniform(0.8, 1.1), 3)})
        return turned(np.array([rng.uniform(-8, 8), 5.0, 10.0]), side), light
    depth = rng.uniform(5.7, 6.1) if slot % 16 < 12 else rng.uniform(9.3, 9.9)
    return turned(np.array([rng.uniform(-4.5, 4.5), rng.uniform(0.9, 1.9), depth]), side), light


def blocks_on_a_side(args: argparse.Namespace) -> int:
    return math.ceil(math.sqrt(math.ceil(args.lights / args.per_block / args.levels)))


def block_centres(args: argparse.Namespace) -> Array:
    side = blocks_on_a_side(args)
    b, middle = np.arange(side * side * args.levels), (side - 1) / 2
    return (args.offset, 0, args.offset) + BLOCK * np.stack([b % side - middle, b // side ** 2 / 2, b // side % side - middle], 1)


def build(args: argparse.Namespace, furnish: Callable[[Glb, dict[str, list[Primitive]]], None] | None = None) -> Glb:
    """`furnish` may change the models before they are placed."""
    rng, glb = np.random.default_rng(args.seed), Glb()
    origin = np.array([args.offset, 0, args.offset])
    centres = block_centres(args)
    kinds = models(glb, rng, args.textured)
    if furnish:
        furnish(glb, kinds)
    shared = {} if args.own_meshes else {name: glb.mesh(name, primitives) for name, primitives in kinds.items()}
    phase = np.linspace(0, 2 * math.pi, 17)
    times = glb.accessor(np.linspace(0, 4, 17), "SCALAR")

    def place(name: str, at: Array, yaw: float = 0.0) -> int:
        return glb.node(at, yaw, mesh=shared[name] if shared else glb.mesh(name, kinds[name]))

    for centre in centres:
        place("ground", centre)
        place("house", centre)
        for q in range(4):
            def beside(x: float, z: float) -> Array:
                return centre + turned(np.array([x, 0, z]), q)
            place("tree", beside(rng.uniform(7, 8), rng.uniform(7, 8)), rng.uniform(0, 6.28))
            place("fence", beside(rng.uniform(-2, 2), 8.6), q * math.pi / 2)
            for x in (-3.5, 0.5):
                place("pillar", beside(x + rng.uniform(0, 3), 7.0))
            place("barrel", beside(rng.uniform(-5, 5), 7.9))
        path = centre + np.outer(np.sin(phase + rng.uniform(0, 6.28)), (6, 0, 0)) + (0, 0, 11.1)
        glb.animate(place("cart", path[0]), "translation", times, path)
    orbit = 0.2 * np.stack([np.cos(phase) - 1, 0 * phase, np.sin(phase)], 1)
    for i in range(args.lights):
        at, light = block_light(rng, i % args.per_block)
        at = at + centres[i // args.per_block]
        if args.no_range:
            del light["range"]
        node = glb.light(at, light)
        if (i + 1) * args.moving // 100 > i * args.moving // 100:
            glb.animate(node, "translation", times, at + orbit)
    span, first = blocks_on_a_side(args) * BLOCK, centres[0]
    glb.camera("overview", origin + span * np.array([0, 0.8, 0.75]), origin + (0, 0, 0.1 * span), 4 * span)
    glb.camera("street", first + (-11, 2.4, 12.6), first + (12, 1.2, 8), 4 * span)
    glb.camera("room", first + (-4.3, 1.7, -4.2), first + (1, 0.9, 2), 4 * span)
    return glb


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    result.add_argument("lights", type=int)
    result.add_argument("out", type=Path)
    result.add_argument("--per-block", type=int, default=16, help="lights in each block")
    result.add_argument("--moving", type=int, default=10, help="percent of the lights that animation 0 moves")
    result.add_argument("--seed", type=int, default=1)
    result.add_argument("--offset", type=float, default=0, help="metres from the origin, along x and z")
    result.add_argument("--levels", type=int, default=1, help="copies of the town, 12 m above one another")
    result.add_argument("--no-range", action="store_true", help="leave the lights' ranges out, as Blender does")
    result.add_argument("--own-meshes", action="store_true", help="give every instance a mesh and vertices of its own")
    result.add_argument("--textured", action="store_true", help="colour and normal textures, and alpha-masked leaves")
    return result


def arguments(options: argparse.ArgumentParser) -> argparse.Namespace:
    args = options.parse_args()
    if min(args.lights, args.per_block, args.levels) < 1:
        options.error("the lights, --per-block and --levels must each be at least 1")
    return args


def main() -> None:
    args = arguments(parser(__doc__))
    build(args).write(args.out)


if __name__ == "__main__":
    main()
