#!/usr/bin/env python3
"""Compare a panel's highlights on a row of balls with Mitsuba 3. Needs: pip install mitsuba numpy OpenEXR pillow

  highlights.py LAMPGRID OUT.png [--backend NAME] [--width PIXELS] [--paths N]

The balls are white metal, from a mirror to wholly rough. For each, prints lampgrid's light over Mitsuba's, and the
summed difference of their pixels over Mitsuba's sum. The picture has lampgrid's row above Mitsuba's.
"""
import argparse
import base64
import json
import math
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
import OpenEXR
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

ROUGHNESSES = (0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0)
# The renderer's sharpest highlight.
LEAST_ALPHA = 2e-3
RADIUS = 0.45
PLACES = np.arange(len(ROUGHNESSES)) - (len(ROUGHNESSES) - 1) / 2
EYE = (0.0, 0.0, 30.0)
PANEL = (1.0, 3.0, 3.0)
PANEL_SIZE = (4.0, 2.0)
NITS = 10.0


def ball() -> tuple[Array, Array]:
    """Unit vertices, and triangles."""
    rows, columns = 64, 128
    down, around = np.meshgrid(np.linspace(0, math.pi, rows + 1), np.linspace(0, math.tau, columns + 1), indexing="ij")
    vertices = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)], -1)
    corner = np.arange(vertices.size // 3).reshape(rows + 1, columns + 1)[:-1, :-1].reshape(-1, 1)
    triangles = corner + np.array([0, 1, columns + 2, 0, columns + 2, columns + 1])
    return vertices.reshape(-1, 3).astype("<f4"), triangles.astype("<u4")


def facing_the_balls() -> Array:
    """The panel's matrix, whose −z is where it shines."""
    back = np.array(PANEL) / np.linalg.norm(PANEL)
    right = np.cross((0, 1, 0), back)
    right /= np.linalg.norm(right)
    matrix = np.identity(4)
    matrix[:3] = np.stack([right, np.cross(back, right), back, np.array(PANEL)], 1)
    return matrix


def field_of_view() -> float:
    """Vertical, in radians. Each ball has a square of the image."""
    return 2 * math.atan(0.5 / EYE[2])


def gltf() -> dict[str, Any]:
    vertices, triangles = ball()
    data = vertices.tobytes() + triangles.tobytes()
    panel = {"type": "rect", "size": PANEL_SIZE[1], "rect": {"aspect": PANEL_SIZE[0] / PANEL_SIZE[1]}, "intensity": NITS}
    nodes: list[dict[str, Any]] = [{"mesh": index, "translation": [x, 0, 0], "scale": [RADIUS] * 3} for index, x in enumerate(PLACES)]
    nodes.append({"camera": 0, "translation": EYE})
    nodes.append({"matrix": facing_the_balls().T.ravel().tolist(), "extensions": {"EXT_lights_area": {"light": 0}}})
    surface = {"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1}
    return {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["EXT_lights_area"],
        "extensions": {"EXT_lights_area": {"lights": [panel]}},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "cameras": [{"type": "perspective", "perspective": {"yfov": field_of_view(), "znear": 1}}],
        "meshes": [{"primitives": [{**surface, "material": index}]} for index in range(len(ROUGHNESSES))],
        "materials": [{"pbrMetallicRoughness": {"roughnessFactor": roughness}} for roughness in ROUGHNESSES],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(vertices), "min": [-1] * 3, "max": [1] * 3},
            {"bufferView": 0, "byteOffset": vertices.nbytes, "componentType": 5125, "type": "SCALAR", "count": triangles.size},
        ],
    }


def by_lampgrid(program: Path, backend: str, side: int) -> Array:
    with tempfile.TemporaryDirectory() as folder:
        scene, image = Path(folder) / "balls.gltf", Path(folder) / "balls.exr"
        scene.write_text(json.dumps(gltf()))
        options = ["--size", f"{side * len(PLACES)}x{side}", "--samples", "16", "--light-every-sample", "--cutoff", "0"]
        subprocess.run([str(program), "render", str(scene), "-o", str(image), "--backend", backend, *options], check=True)
        return np.array(OpenEXR.File(str(image), separate_channels=True).channels()["G"].pixels, float)


def by_mitsuba(side: int, paths: int) -> Array:
    mi.set_variant("scalar_rgb")
    transform = mi.ScalarTransform4f
    # Its rectangle runs from −1 to 1, and shines along +z.
    to_panel = facing_the_balls() @ np.diag([-PANEL_SIZE[0] / 2, PANEL_SIZE[1] / 2, -1, 1])
    film = {"type": "hdrfilm", "width": side * len(PLACES), "height": side, "rfilter": {"type": "box"}}
    scene: dict[str, Any] = {
        "type": "scene",
        "integrator": {"type": "direct"},
        "sensor": {"type": "perspective", "fov_axis": "y", "fov": math.degrees(field_of_view()), "film": film,
                   "sampler": {"type": "multijitter"}, "to_world": transform().look_at(EYE, (0, 0, 0), (0, 1, 0))},
        "panel": {"type": "rectangle", "to_world": transform(to_panel.tolist()),
                  "emitter": {"type": "area", "radiance": {"type": "rgb", "value": NITS}}},
    }
    for index, (x, roughness) in enumerate(zip(PLACES, ROUGHNESSES, strict=True)):
        metal = {"type": "roughconductor", "material": "none", "distribution": "ggx", "alpha": max(roughness**2, LEAST_ALPHA)}
        scene[f"ball{index}"] = {"type": "sphere", "center": [float(x), 0, 0], "radius": RADIUS, "bsdf": metal}
    return np.array(mi.render(mi.load_dict(scene), spp=paths), float)[..., 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lampgrid", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--width", type=int, default=672)
    parser.add_argument("--paths", type=int, default=256)
    args = parser.parse_args()
    side = args.width // len(PLACES)
    ours, theirs = by_lampgrid(args.lampgrid, args.backend, side), by_mitsuba(side, args.paths)
    print("| roughness | light over Mitsuba's | difference, % |\n|--:|--:|--:|")
    for roughness, our_ball, their_ball in zip(ROUGHNESSES, np.hsplit(ours, len(PLACES)), np.hsplit(theirs, len(PLACES)), strict=True):
        total = their_ball.sum()
        print(f"| {roughness} | {our_ball.sum() / total:.3f} | {100 * np.abs(our_ball - their_ball).sum() / total:.1f} |")
    both = np.vstack([ours, theirs])
    Image.fromarray((255 * (both / (both + 0.2 * NITS)) ** (1 / 2.2)).astype("u1")).save(args.out)


if __name__ == "__main__":
    main()
