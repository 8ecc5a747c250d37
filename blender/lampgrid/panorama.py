"""An image of Blender's as the `data:` URI of an .hdr or .exr file."""

from pathlib import Path

import bpy
import numpy as np

from .common import data_uri

RADIANCE = "image/vnd.radiance"
MEDIA_TYPES = {b"#?": RADIANCE, b"\x76\x2f\x31\x01": "image/x-exr"}
UNCONVERTED_SPACES = ("Linear Rec.709", "Non-Color")
EXPONENT_BIAS = 128
MANTISSA_STEPS = 256
LEAST_VALUE = 1e-32


def uri(image: bpy.types.Image) -> str | None:
    """Its own file if lampgrid reads that as Blender does, and otherwise its pixels."""
    content = _file_of(image)
    for magic, media_type in MEDIA_TYPES.items():
        if content.startswith(magic):
            return data_uri(media_type, content)
    return data_uri(RADIANCE, _radiance_file(_linear_pixels(image))) if all(image.size) else None


def _file_of(image: bpy.types.Image) -> bytes:
    if image.source != "FILE" or image.is_dirty or image.colorspace_settings.name not in UNCONVERTED_SPACES:
        return b""
    if image.packed_file:
        return image.packed_file.data
    try:
        return Path(bpy.path.abspath(image.filepath, library=image.library)).read_bytes()
    except OSError:
        return b""


def _linear_pixels(image: bpy.types.Image) -> np.ndarray:
    """Rows of RGB from the top. Blender has converted an image of floats, and left one of bytes as it was."""
    width, height = image.size
    stored = np.empty(len(image.pixels), dtype=np.float32)
    image.pixels.foreach_get(stored)
    pixels = np.broadcast_to(stored.reshape(height, width, -1)[::-1, :, :3], (height, width, 3))
    if image.is_float or image.colorspace_settings.name in UNCONVERTED_SPACES:
        return pixels
    return np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)


def _radiance_file(pixels: np.ndarray) -> bytes:
    """Without run lengths: three mantissas and their common exponent for each pixel."""
    pixels = np.nan_to_num(pixels).clip(min=0)
    peaks = pixels.max(axis=2, keepdims=True)
    _, exponents = np.frexp(peaks.clip(min=LEAST_VALUE))
    mantissas = np.round(np.ldexp(pixels, -exponents) * MANTISSA_STEPS)
    coded = np.concatenate([mantissas, exponents + EXPONENT_BIAS], axis=2) * (peaks > LEAST_VALUE)
    height, width, _ = pixels.shape
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n"
    return header.encode() + coded.clip(max=MANTISSA_STEPS - 1).astype(np.uint8).tobytes()
