#!/usr/bin/env python3
"""Write the town of town.py as a game would fill it, as one GLB file. Needs numpy.

It adds skinned people in the streets, cut-out leaves on the trees and glass in the windows, and gives
every light a radius. A value of 0 leaves that one out. The cameras and animation 0 are the town's,
and the people walk on the spot in that animation.
"""
import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

import town
from town import Array, Glb, Json, Primitive

PEOPLE_IN_A_BLOCK = 12
RINGS, SIDES = 22, 20
KEYS, SECONDS, STRIDES = 49, 4, 4
LEAF_TEXELS, LEAVES_ON_A_CARD, CARD_METRES = 256, 14, 0.6
UNSIGNED_BYTE = 5121
SIGN_COLOURS, SIGN_NITS = ((1, 0.2, 0.4), (0.2, 0.9, 1), (1, 0.7, 0.2)), 100


@dataclass(frozen=True)
class Limb:
    """A spindle on two joints: one at its root, and one halfway. It hangs down if its length is negative."""

    root: tuple[float, float, float]
    length: float
    radius: float
    swing: float


BODY = [
    Limb((0, 0.9, 0), 0.55, 0.17, 0.05), Limb((0, 1.45, 0), 0.3, 0.12, 0.1),
    *(Limb((0.1 * side, 0.95, 0), -0.95, 0.09, -0.5 * side) for side in (-1, 1)),
    *(Limb((0.23 * side, 1.42, 0), -0.65, 0.05, 0.6 * side) for side in (-1, 1))]


def quads(corners: Array) -> Array:
    """Two triangles for each four corners."""
    return corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, *corners.shape[2:])


def see_through(glb: Glb, name: str, mode: str, roughness: float, **colour: object) -> int:
    surface = {"metallicFactor": 0, "roughnessFactor": roughness, **colour}
    return glb.add("materials", {"name": name, "alphaMode": mode, "doubleSided": True, "pbrMetallicRoughness": surface})


def leaf_cards(glb: Glb, count: int, rng: Generator) -> Primitive:
    """Squares that face every way and fill a crown, each with a spray of oval leaves."""
    steps = (np.arange(LEAF_TEXELS) + 0.5) / LEAF_TEXELS
    texels = steps + 1j * steps[:, None]
    alpha = np.zeros(texels.shape)
    for u, v, turn in rng.uniform((0.15, 0.15, 0), (0.85, 0.85, math.pi), (LEAVES_ON_A_CARD, 3)):
        on_leaf = (texels - complex(u, v)) * np.exp(-1j * turn)
        alpha[np.hypot(on_leaf.real / 0.14, on_leaf.imag / 0.06) < 1] = 1
    texture = glb.texture([np.full_like(alpha, value) for value in (0.35, 0.59, 0.24)] + [alpha])

    def unit(vectors: Array) -> Array:
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    outward, normal, other = unit(rng.normal(size=(3, count, 1, 3)))
    centre = outward * np.cbrt(rng.random((count, 1, 1))) * (1.4, 1.1, 1.4) + (0, 3.3, 0)
    right = unit(np.cross(normal, other))
    uv = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
    corners = centre + CARD_METRES * ((uv[:, :1] - 0.5) * right + (uv[:, 1:] - 0.5) * np.cross(normal, right))
    vertices = np.hstack([corners.reshape(-1, 3), np.repeat(normal[:, 0], 4, 0), np.tile(uv, (count, 1))])
    indices = quads(np.arange(4 * count).reshape(-1, 4)).ravel()
    return Primitive(vertices, indices, see_through(glb, "leaves", "MASK", 0.7, baseColorTexture=texture))


def panes(glb: Glb, opacity: float) -> Primitive:
    window = np.array([(-0.8, 0.9, 4.97), (0.8, 0.9, 4.97), (0.8, 2.2, 4.97), (-0.8, 2.2, 4.97)])
    wall = quads(np.array([window + (x, floor, 0) for x in (-3, 0, 3) for floor in (0, town.STOREY)]))
    glass = see_through(glb, "glass", "BLEND", 0.1, baseColorFactor=[0.6, 0.8, 0.9, opacity])
    return Primitive.of(np.concatenate([town.turned(wall, quarter) for quarter in range(4)]), glass, False)


def person(glb: Glb) -> int:
    """A smooth mesh of 5,040 triangles, in which limb i follows joints 2i and 2i + 1."""
    latitude = np.repeat(np.linspace(-0.49, 0.49, RINGS) * math.pi, SIDES)
    longitude = np.tile(np.arange(SIDES) * math.tau / SIDES, RINGS)
    sphere = np.stack([np.cos(latitude) * np.cos(longitude), np.sin(latitude), -np.cos(latitude) * np.sin(longitude)], 1)
    grid = np.arange(RINGS * SIDES).reshape(RINGS, SIDES)
    beside = np.roll(grid, -1, 1)
    faces = quads(np.stack([grid[:-1], beside[:-1], beside[1:], grid[1:]], -1).reshape(-1, 4))
    weights = np.zeros((len(sphere), 4))
    weights[:, 1] = (0.5 + 1.5 * sphere[:, 1]).clip(0, 1)
    weights[:, 0] = 1 - weights[:, 1]

    vertices, indices, joints = [], [], []
    for index, limb in enumerate(BODY):
        axes = np.array([limb.radius, limb.length / 2, limb.radius])
        normals = sphere / axes
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        vertices.append(np.hstack([(sphere + (0, 1, 0)) * axes + limb.root, normals]))
        indices.append(index * len(sphere) + (faces if limb.length > 0 else np.flip(faces, 1)))
        joints.append((2 * index + np.arange(4)) * (weights > 0))
    material = glb.material("person", (0.7, 0.5, 0.4), None)
    mesh = glb.mesh("person", [Primitive(np.concatenate(vertices), np.ravel(indices), material)])
    view = glb.view(np.array(joints, "u1").tobytes())
    glb.doc["meshes"][mesh]["primitives"][0]["attributes"].update(
        WEIGHTS_0=glb.accessor(np.tile(weights, (len(BODY), 1)), "VEC4"),
        JOINTS_0=glb.add("accessors", {"bufferView": view, "componentType": UNSIGNED_BYTE, "count": len(BODY) * len(sphere), "type": "VEC4"}))
    return mesh


def add_people(glb: Glb, count: int, blocks: Array, rng: Generator) -> None:
    """Each has a skin and keys of their own. They fill the blocks nearest to cameras 1 and 2 first."""
    mesh = person(glb)
    unbind = np.tile(np.eye(4), (2 * len(BODY), 1, 1))
    unbind[:, 3, :3] -= [np.add(limb.root, (0, height, 0)) for limb in BODY for height in (0, limb.length / 2)]
    skin: Json = {"inverseBindMatrices": glb.accessor(unbind, "MAT4")}
    times = glb.accessor(np.linspace(0, SECONDS, KEYS), "SCALAR")
    nearest = sorted(blocks, key=lambda centre: math.dist(centre, blocks[0]))

    def joint(at: Array, angles: Array, **fields: object) -> int:
        node = glb.node(at, 0, **fields)
        glb.animate(node, "rotation", times, np.outer(np.sin(angles / 2), (1, 0, 0, 0)) + np.outer(np.cos(angles / 2), (0, 0, 0, 1)))
        return node

    for index in range(count):
        x, z, yaw, start = rng.uniform((-9, 9.2, 0, 0), (9, 10.3, math.tau, math.tau))
        stride = start + np.linspace(0, STRIDES * math.tau, KEYS)
        joints = []
        for limb in BODY:
            middle = joint(np.array([0, limb.length / 2, 0]), abs(limb.swing) * np.cos(stride / 2) ** 2)
            joints += [joint(np.array(limb.root), limb.swing * np.sin(stride), children=[middle]), middle]
        block = nearest[index // PEOPLE_IN_A_BLOCK % len(nearest)]
        glb.node(block + town.turned(np.array([x, 0, z]), index % 4), yaw, children=joints[::2])
        glb.add("nodes", {"mesh": mesh, "skin": glb.add("skins", skin | {"joints": joints})})


def add_signs(glb: Glb, count: int, blocks: Array, rng: Generator) -> None:
    """Glowing boards on each house's walls."""
    meshes = []
    for colour in SIGN_COLOURS:
        glow = {"emissiveFactor": colour, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": SIGN_NITS}}}
        material = glb.add("materials", {"name": "sign", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, **glow})
        meshes.append(glb.mesh("sign", [Primitive.of(town.box((-0.6, 0, 0), (0.6, 0.3, 0.05)), material, False)]))
    for block in blocks:
        for index in range(count):
            storey, wall = divmod(index % 8, 4)
            on_wall = np.array([rng.uniform(-4, 4), 2.3 + town.STOREY * storey, 5.3])
            glb.node(block + town.turned(on_wall, wall), wall * math.pi / 2, mesh=int(rng.choice(meshes)))


def main() -> None:
    parser = town.parser(__doc__)
    parser.add_argument("--people", type=int, default=200, help="figures of 5,040 triangles and 12 joints")
    parser.add_argument("--leaves", type=int, default=600, help="cut-out cards on each tree, in place of its solid crown")
    parser.add_argument("--radius", type=float, default=0.1, help="of every light, in metres")
    parser.add_argument("--glass", type=float, default=0.25, help="the opacity of a blended pane in each window")
    parser.add_argument("--signs", type=int, default=0, help="glowing boards on each house")
    args = town.arguments(parser)
    if not all(0 <= value < math.inf for value in (args.people, args.leaves, args.signs, args.radius)) or not 0 <= args.glass <= 1:
        parser.error("--people, --leaves, --signs and --radius must be at least 0, and --glass from 0 to 1")
    leaves_rng, people_rng, signs_rng = (np.random.default_rng([args.seed, stream]) for stream in (1, 2, 3))

    def furnish(glb: Glb, models: dict[str, list[Primitive]]) -> None:
        if args.leaves:
            trunk = Primitive.of(town.trunk(), models["tree"][0].material, args.textured)
            models["tree"] = [trunk, leaf_cards(glb, args.leaves, leaves_rng)]
        if args.glass:
            models["house"].append(panes(glb, args.glass))

    glb = town.build(args, furnish)
    if args.radius:
        for light in glb.lights:
            light["extras"] = {"radius": args.radius}
    if args.people:
        add_people(glb, args.people, town.block_centres(args), people_rng)
    if args.signs:
        add_signs(glb, args.signs, town.block_centres(args), signs_rng)
    glb.write(args.out)


if __name__ == "__main__":
    main()
