#!/usr/bin/env python3
"""Compare the sky's highlights on a row of white metal balls, from mirror to rough, with Mitsuba's.

Needs numpy, mitsuba, OpenEXR and pillow. For each ball it prints the mean of |a - b| over the mean of b, after
both images are mapped to L / (L + M), M being the median of Mitsuba's. It also prints how the two balls' total
light compares. WORK gets both images, Mitsuba's above.
"""
import argparse
import json
import math
import subprocess
from pathlib import Path
from typing import Any

import mitsuba
import numpy as np
import OpenEXR
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

ROUGHNESSES = (0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0)
# From centre to centre, in radii.
GAP = 2.5
# The side of the square around each ball, in pixels.
CELL = 80
# Pixels this near a ball's rim are left out, in radii.
RIM = 0.05
LEAST_ALPHA = 2e-3
CAMERA_DISTANCE = 10


def centre(ball: int) -> list[float]:
    return [GAP * (ball - (len(ROUGHNESSES) - 1) / 2), 0, 0]


def write_scene(path: Path, rings: int = 64) -> None:
    down, around = np.meshgrid(np.linspace(0, math.pi, rings + 1), np.linspace(0, 2 * math.pi, 2 * rings + 1), indexing="ij")
    points = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)], -1).astype("f4")
    grid = np.arange(down.size, dtype="u4").reshape(down.shape)
    corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[:-1, :-1], grid[1:, 1:], grid[1:, :-1]], -1)
    path.with_suffix(".bin").write_bytes(points.tobytes() + corners.tobytes())
    balls = range(len(ROUGHNESSES))
    lens = {"xmag": GAP * len(balls) / 2, "ymag": GAP / 2, "znear": 0.1, "zfar": 100}
    path.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [*balls, len(balls)]}],
        "nodes": [*({"mesh": ball, "translation": centre(ball)} for ball in balls), {"camera": 0, "translation": [0, 0, CAMERA_DISTANCE]}],
        "cameras": [{"type": "orthographic", "orthographic": lens}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1, "material": ball}]} for ball in balls],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 1, "roughnessFactor": roughness}} for roughness in ROUGHNESSES],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": down.size, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]},
            {"bufferView": 1, "componentType": 5125, "count": corners.size, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes}, {"buffer": 0, "byteOffset": points.nbytes, "byteLength": corners.nbytes}],
        "buffers": [{"uri": path.with_suffix(".bin").name, "byteLength": points.nbytes + corners.nbytes}],
    }))


def by_mitsuba(sky: Path, samples: int) -> Array:
    mitsuba.set_variant("scalar_rgb")
    transform = mitsuba.ScalarTransform4f
    half_width = GAP * len(ROUGHNESSES) / 2
    scene: dict[str, Any] = {
        "type": "scene",
        "integrator": {"type": "direct"},
        "sky": {"type": "envmap", "filename": str(sky), "to_world": transform().rotate([0, 1, 0], 90)},
        "camera": {
            "type": "orthographic",
            "to_world": transform().look_at([0, 0, CAMERA_DISTANCE], [0, 0, 0], [0, 1, 0]).scale([half_width, half_width, 1]),
            "film": {"type": "hdrfilm", "width": CELL * len(ROUGHNESSES), "height": CELL, "rfilter": {"type": "box"}},
            "sampler": {"type": "multijitter"},
        },
    }
    for ball, roughness in enumerate(ROUGHNESSES):
        metal = {"type": "roughconductor", "distribution": "ggx", "alpha": max(roughness ** 2, LEAST_ALPHA)}
        scene[f"ball{ball}"] = {"type": "sphere", "center": centre(ball), "bsdf": metal}
    return np.array(mitsuba.render(mitsuba.load_dict(scene), spp=samples))


def by_lampgrid(program: Path, sky: Path, work: Path, options: list[str]) -> Array:
    write_scene(work / "balls.gltf")
    size = f"{CELL * len(ROUGHNESSES)}x{CELL}"
    command = [program, "render", work / "balls.gltf", "-o", work / "balls.exr", "--sky", sky, "--size", size, "--samples", 16]
    subprocess.run([*map(str, command), "--light-every-sample", *options], check=True)
    channels = OpenEXR.File(str(work / "balls.exr"), separate_channels=True).channels()
    return np.stack([channels[name].pixels for name in "RGB"], -1).astype(float)


def report(truth: Array, image: Array, picture: Path) -> None:
    across = (np.arange(CELL) + 0.5 - CELL / 2) * GAP / CELL
    inside = np.hypot(*np.meshgrid(across, across)) < 1 - RIM
    middle = np.median(truth[np.tile(inside, len(ROUGHNESSES))])
    for ball, roughness in enumerate(ROUGHNESSES):
        expected, found = (whole[:, CELL * ball:CELL * (ball + 1)][inside] for whole in (truth, image))
        shown, mine = (light / (light + middle) for light in (expected, found))
        error = np.abs(mine - shown).mean() / shown.mean()
        print(f"roughness {roughness:4}: error {100 * error:4.1f}%, total light {100 * (found.sum() / expected.sum() - 1):+5.1f}%")
    both = np.vstack([truth, image])
    Image.fromarray((255 * (both / (both + 2 * middle)) ** (1 / 2.2)).astype("u1")).save(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lampgrid", type=Path, help="the program")
    parser.add_argument("sky", type=Path, help="an .hdr or .exr panorama")
    parser.add_argument("work", type=Path, help="a folder for what is made; Mitsuba's image is kept there")
    parser.add_argument("--paths", type=int, default=1024, help="Mitsuba's samples a pixel")
    args, options = parser.parse_known_args()
    args.work.mkdir(parents=True, exist_ok=True)
    kept = args.work / f"{args.sky.stem}-{args.paths}.npy"
    if not kept.exists():
        np.save(kept, by_mitsuba(args.sky, args.paths))
    report(np.load(kept), by_lampgrid(args.lampgrid, args.sky, args.work, options), args.work / f"{args.sky.stem}.png")


if __name__ == "__main__":
    main()
