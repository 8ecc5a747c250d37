#!/usr/bin/env python3
"""Render every public glTF file with no options on both backends, which must agree.

Animated files are also drawn in a pose. WORK gets contact sheets: the CPU's picture, Vulkan's, and where any backend differs.
"""
import argparse
import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from _common import BACKENDS, Array, Failure, finish, parser, run

REFUSED = {"Compatibility_05": "FAKE_materials_quantumRendering"}
POSE_SECONDS = 0.7
# A pixel differs where a channel is off by a twentieth. Rasterised and traced edges may part by a sample.
STEP = 13
MOST_PERCENT = 1.0
# A picture in which less than this share is brighter than STEP shows nothing.
LEAST_SHOWN_PERCENT = 0.1
SHEET_COLUMNS, SHEET_ROWS = 2, 6


def is_refused(args: argparse.Namespace, path: Path) -> bool:
    try:
        run(args.lampgrid, "render", path, "-o", args.work / "refused.png")
    except Failure as failure:
        print(f"{path.stem}: {failure}")
        return REFUSED[path.stem] in str(failure) and not (args.work / "refused.png").exists()
    print(f"{path.stem}: FAILED: it was not refused")
    return False


def picture(args: argparse.Namespace, path: Path, name: str, backend: str, options: list[object]) -> Array:
    out = args.work / f"{name}-{backend}.png"
    run(args.lampgrid, "render", path, "-o", out, "--size", args.size, "--backend", backend, *options)
    return np.asarray(Image.open(out).convert("RGB"))


def agree(args: argparse.Namespace, path: Path, name: str, options: list[object], strips: list[Image.Image]) -> bool:
    try:
        cpu, *on_gpus = (picture(args, path, name, backend, options) for backend in BACKENDS)
    except Failure as failure:
        print(f"{name}: FAILED: {failure}")
        return False
    differs = np.abs(cpu.astype(int) - np.stack(on_gpus)).max((0, -1)) > STEP
    percent, shown = 100 * differs.mean(), 100 * (cpu.max(-1) > STEP).mean()
    passed = bool(percent <= MOST_PERCENT and shown >= LEAST_SHOWN_PERCENT)
    print(f"{name}: {percent:.2f}% of the pixels differ, {shown:.0f}% show something" + ("" if passed else " FAILED"))
    strips.append(Image.fromarray(np.hstack([cpu, on_gpus[0], np.where(differs[..., None], np.uint8([255, 0, 0]), cpu // 4)])))
    ImageDraw.Draw(strips[-1]).text((2 * cpu.shape[1] + 4, 2), name, fill="white")
    return passed


def write_sheets(strips: list[Image.Image], folder: Path) -> None:
    count = SHEET_COLUMNS * SHEET_ROWS
    for first in range(0, len(strips), count):
        width, height = strips[0].width + 4, strips[0].height + 4
        sheet = Image.new("RGB", (SHEET_COLUMNS * width, SHEET_ROWS * height), "grey")
        for index, strip in enumerate(strips[first:first + count]):
            sheet.paste(strip, (index % SHEET_COLUMNS * width + 2, index // SHEET_COLUMNS * height + 2))
        sheet.save(folder / f"sheet-{first // count}.png")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--size", default="192x108", metavar="WxH")
    arguments.add_argument("names", nargs="*", help="only the files in these folders")
    args = arguments.parse_intermixed_args()
    files = sorted(path for kind in ("formats", "scenes") for path in (args.shared / "data" / kind).glob("*/*.gl*"))
    passed: list[bool] = []
    strips: list[Image.Image] = []
    for path in (path for path in files if not args.names or path.parent.name in args.names):
        name = path.parent.name
        if path.stem in REFUSED:
            passed.append(is_refused(args, path))
            continue
        passed.append(agree(args, path, name, [], strips))
        if passed[-1] and json.loads(run(args.lampgrid, "info", path, "--json"))["animations"]:
            passed.append(agree(args, path, f"{name}-posed", ["--time", POSE_SECONDS], strips))
    write_sheets(strips, args.work)
    finish(passed)


if __name__ == "__main__":
    main()
