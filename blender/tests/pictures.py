"""Renders the current scene with Cycles and with lampgrid, in Blender's unit, and compares the two."""

import subprocess
from pathlib import Path

from installed import FOLDER, PROGRAM, bpy

import numpy as np

NITS_PER_UNIT = 683


def read(path: Path) -> np.ndarray:
    image = bpy.data.images.load(str(path))
    width, height = image.size
    pixels = np.empty(len(image.pixels), dtype=np.float32)
    image.pixels.foreach_get(pixels)
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, -1)[::-1, :, :3]


def by_cycles(samples: int) -> np.ndarray:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples = samples
    scene.cycles.use_denoising = False
    scene.cycles.use_adaptive_sampling = False
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(FOLDER / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    return read(FOLDER / "cycles.exr")


def exported() -> Path:
    file = FOLDER / "scene.glb"
    bpy.ops.export_scene.lampgrid(filepath=str(file))
    return file


def by_lampgrid(*options: str) -> np.ndarray:
    scene = bpy.context.scene
    file = exported()
    picture = FOLDER / "lampgrid.exr"
    size = f"{scene.render.resolution_x}x{scene.render.resolution_y}"
    command = [PROGRAM, "render", str(file), "-o", str(picture), "--size", size, "--backend", "cpu", "--strict"]
    subprocess.run([*command, *options], check=True)
    return read(picture) / NITS_PER_UNIT


def blocks(picture: np.ndarray, side: int) -> np.ndarray:
    """The mean colour of each whole block."""
    rows = picture.shape[0] // side
    columns = picture.shape[1] // side
    return picture[: rows * side, : columns * side].reshape(rows, side, columns, side, 3).mean(axis=(1, 3))
