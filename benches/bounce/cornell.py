#!/usr/bin/env python3
"""Compare the Cornell box with Mitsuba 3. Needs: pip install mitsuba numpy OpenEXR pillow

  cornell.py LAMPGRID SHARED OUT.png [--size PIXELS] [--paths N]

Prints each wall's mean radiance by both, over the pixels that show only that wall, and writes the
two pictures side by side, lampgrid's on the left. Exits with 1 if a mean is off by more than 5%.
"""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
import OpenEXR
from PIL import Image

WALLS = ("floor", "ceiling", "back_wall", "left_wall", "right_wall")


def build(file: Path, size: int, folder: Path) -> tuple["mi.Scene", dict[str, tuple[np.ndarray, np.ndarray]]]:
    """Mitsuba's scene, and each shape's reflectance and emitted radiance."""
    import gltf_scene

    doc, buffers = gltf_scene.read(file)
    scene, colours = {"type": "scene", "integrator": {"type": "path", "max_depth": -1}}, {}
    for node in doc["nodes"]:
        if "camera" in node:
            world = gltf_scene.matrix_of(node)
            scene["sensor"] = {
                "type": "perspective", "fov_axis": "y", "near_clip": 0.01,
                "fov": np.degrees(doc["cameras"][node["camera"]]["perspective"]["yfov"]),
                "to_world": mi.ScalarTransform4f().look_at(world[:3, 3], world[:3, 3] - world[:3, 2], world[:3, 1]),
                "film": {"type": "hdrfilm", "width": size, "height": size, "rfilter": {"type": "box"}}}
            continue
        (primitive,) = doc["meshes"][node["mesh"]]["primitives"]
        corners = gltf_scene.primitive_triangles(primitive, lambda index: gltf_scene.accessor(doc, buffers, index))
        lines = [f"v {x} {y} {z}" for x, y, z in corners.reshape(-1, 3)]
        lines += [f"f {first} {first + 1} {first + 2}" for first in range(1, len(lines), 3)]
        path = folder / f"{node['mesh']}.obj"
        path.write_text("\n".join(lines) + "\n")
        material = doc["materials"][primitive["material"]]
        strength = material.get("extensions", {}).get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        reflectance = np.array(material["pbrMetallicRoughness"]["baseColorFactor"][:3], float)
        radiance = strength * np.array(material.get("emissiveFactor", (0, 0, 0)), float)
        diffuse = {"type": "diffuse", "reflectance": {"type": "rgb", "value": reflectance.tolist()}}
        shape = {"type": "obj", "filename": str(path), "face_normals": True, "bsdf": {"type": "twosided", "both": diffuse}}
        if radiance.any():
            shape["emitter"] = {"type": "area", "radiance": {"type": "rgb", "value": radiance.tolist()}}
        scene[node["name"]], colours[node["name"]] = shape, (reflectance, radiance)
    return mi.load_dict(scene, optimize=False), colours


def shapes_seen(scene: "mi.Scene", size: int) -> np.ndarray:
    """The name of the shape at each pixel's centre."""
    def name(x: int, y: int) -> str:
        ray, _ = scene.sensors()[0].sample_ray(0, 0, ((x + 0.5) / size, (y + 0.5) / size), (0.5, 0.5))
        hit = scene.ray_intersect(ray)
        shape: Any = hit.shape
        return str(shape.id()) if hit.is_valid() else ""
    return np.array([[name(x, y) for x in range(size)] for y in range(size)])


def main(args: argparse.Namespace) -> int:
    sys.path.insert(0, str(args.shared / "tools"))
    mi.set_variant("scalar_rgb")
    file = args.shared / "data/scenes/cornell-box/cornell-box.gltf"
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / "irradiance.exr"
        subprocess.run([args.lampgrid, "render", file, "-o", image, "--size", f"{args.size}x{args.size}",
                        "--backend", "cpu", "--indirect", "--show", "irradiance"], check=True)
        channels = OpenEXR.File(str(image), separate_channels=True).channels()
        irradiance = np.stack([channels[name].pixels for name in "RGB"], -1).astype(float)
        scene, colours = build(file, args.size, Path(folder))
    theirs, seen = np.array(mi.render(scene, spp=args.paths))[..., :3], shapes_seen(scene, args.size)
    ours = np.zeros_like(irradiance)
    for name, (reflectance, radiance) in colours.items():
        ours[seen == name] = irradiance[seen == name] * reflectance / np.pi + radiance

    inner = np.all([np.roll(seen, (y, x), (0, 1)) == seen for y in (-1, 0, 1) for x in (-1, 0, 1)], 0)
    worst = 0.0
    for wall in WALLS:
        mine, reference = (picture[inner & (seen == wall)].mean(0) for picture in (ours, theirs))
        off = 100 * (mine / reference - 1)
        worst = np.maximum(worst, np.abs(off).max())
        print(f"{wall:11} {mine.round(4)} against {reference.round(4)}: {off.round(2)}%")
    both = np.clip(1.5 * np.hstack([ours, theirs]), 0, 1) ** (1 / 2.2)
    Image.fromarray((255 * both + 0.5).astype("u1")).save(args.out, optimize=True)
    return int(not worst <= 5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lampgrid")
    parser.add_argument("shared", type=Path)
    parser.add_argument("out")
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--paths", type=int, default=256)
    sys.exit(main(parser.parse_args()))
