#!/usr/bin/env python3
"""Hang each public IES file in the middle of a cube, and compare the light on its six walls with the file's candela."""
import base64
import json
import math
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from _common import BACKENDS, Array, finish, parser, read_exr, run

SIDE = 48
MOST_ERROR = 0.02
# Errors are measured against at least this share of the peak.
FLOOR = 0.01
TYPE_B = 2
# Each camera's right, up and backward axes, as columns.
VIEWS = [np.roll(np.diag([sign, 1.0, sign]), turn, axis=0) for turn in range(3) for sign in (1.0, -1.0)]


class Web(NamedTuple):
    kind: int
    vertical: Array
    horizontal: Array
    candela: Array


def read_web(path: Path) -> Web:
    tilt, _, rest = path.read_bytes().partition(b"TILT=")[2].partition(b"\n")
    numbers = np.array(rest.replace(b",", b" ").replace(b"\x1a", b"").split(), float)
    if tilt.strip() == b"INCLUDE":
        numbers = numbers[2 + 2 * int(numbers[1]):]
    rows, planes, kind = (int(number) for number in numbers[3:6])
    vertical, horizontal, values = np.split(numbers[13:13 + rows + planes + rows * planes], [rows, rows + planes])
    return Web(kind, vertical, horizontal, values.reshape(planes, rows) * numbers[2] * numbers[10])


def candela_towards(web: Web, x: float, y: float, z: float) -> float:
    if web.kind == TYPE_B:
        vertical, horizontal = math.degrees(math.atan2(x, -z)), abs(math.degrees(math.asin(y)))
    else:
        vertical, horizontal = math.degrees(math.acos(-z)), abs(math.degrees(math.atan2(y, x)))
        horizontal = min(horizontal, 180 - horizontal) if web.horizontal[-1] == 90 else horizontal
    in_planes = [np.interp(vertical, web.vertical, plane, left=0, right=0) for plane in web.candela]
    return float(np.interp(horizontal, web.horizontal, in_planes))


def write_room(path: Path, ies: str) -> None:
    wall = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, -1, -1], [1, 1, -1], [-1, 1, -1]], "<f4")
    matrices = [np.block([[view, np.zeros((3, 1))], [np.eye(4)[3]]]).T.ravel().tolist() for view in VIEWS]
    nodes: list[object] = [{"matrix": matrix, "mesh": 0, "camera": index} for index, matrix in enumerate(matrices)]
    nodes.append({"extensions": {"EXT_lights_ies": {"light": 0}}})
    path.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["EXT_lights_ies"],
        "extensions": {"EXT_lights_ies": {"lights": [{"uri": ies}]}},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "cameras": [{"type": "perspective", "perspective": {"yfov": math.pi / 2, "znear": 0.1}}] * len(VIEWS),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, -1]}],
        "bufferViews": [{"buffer": 0, "byteLength": wall.nbytes}],
        "buffers": [{"byteLength": wall.nbytes, "uri": "data:application/octet-stream;base64," + base64.b64encode(wall.tobytes()).decode()}],
    }))


def main() -> None:
    args = parser(__doc__).parse_args()
    steps = (np.arange(SIDE) + 0.5) / SIDE * 2 - 1
    points = np.stack([*np.meshgrid(steps, -steps), -np.ones((SIDE, SIDE))], -1).reshape(-1, 3)
    distances = np.linalg.norm(points, axis=1)
    scene, image = args.work / "room.gltf", args.work / "wall.exr"
    passed = []
    for number, path in enumerate(sorted((args.shared / "data/ies").glob("*.ies"))):
        shutil.copyfile(path, args.work / path.name)
        write_room(scene, path.name)
        web = read_web(path)
        worst = 0.0
        for camera, view in enumerate(VIEWS):
            # Each file meets every backend.
            backend = BACKENDS[(number + camera) % len(BACKENDS)]
            shot = ("--size", f"{SIDE}x{SIDE}", "--camera", camera, "--show", "irradiance", "--cutoff", 0, "--shadows", "off")
            run(args.lampgrid, "render", scene, "-o", image, "--backend", backend, *shot)
            measured = read_exr(image)[..., 1].ravel() * distances**3
            expected = np.array([candela_towards(web, *way) for way in points @ view.T / distances[:, None]])
            worst = max(worst, (abs(measured - expected) / np.maximum(expected, FLOOR * web.candela.max())).max())
        passed.append(worst <= MOST_ERROR)
        print(f"{'ok  ' if passed[-1] else 'FAIL'} {path.name}: off by at most {worst:.3%}")
    finish(passed)


if __name__ == "__main__":
    main()
