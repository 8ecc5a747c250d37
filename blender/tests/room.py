"""Compares the room, through the add-on and `render --indirect`, with Cycles.

Pictures are kept in FOLDER, and are made again when what they come from changes. `blender_room` must be importable.
"""

import argparse
import hashlib
import os
import sys
from pathlib import Path

import installed
import numpy as np
import pictures
import room_variants
from blender_room import SOURCES
from installed import bpy

BLOCK = 16
TOLERANCE = 0.1
TARGET_SHARE = 0.9
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
ALL = "all"
VARIANTS = {"as-built": room_variants.as_built, "unbiased": room_variants.unbiased, "matt": room_variants.matt}
SAMPLES = {"as-built": 32, "unbiased": 32, "matt": 64}
# Where the target is missed, the share that was measured; docs/blender.md gives the reasons.
KNOWN_MISSES: dict[tuple[str, str], float] = {}
# How far below that a share may fall, for another processor's noise.
SLACK = 0.03


def processor_seconds():
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def kept(folder, name, origins, render):
    """A picture, and the processor's seconds that it took."""
    file = folder / f"{name}-{hashlib.sha256(b''.join(origins)).hexdigest()[:16]}.npz"
    if not file.exists():
        started = processor_seconds()
        picture = render()
        np.savez(folder / "draft.npz", picture=picture, seconds=processor_seconds() - started)
        os.replace(folder / "draft.npz", file)
    with np.load(file) as stored:
        return stored["picture"], float(stored["seconds"])


def two_halves(samples):
    """They have different seeds, so their difference is Cycles' own noise."""
    halves = []
    for bpy.context.scene.cycles.seed in (0, 1):
        halves.append(pictures.by_cycles(samples // 2))
    return np.array(halves)


def by_cycles(folder, variant, source):
    if source == ALL and variant != "as-built":
        # Without clamping, light adds up.
        parts = [by_cycles(folder, variant, each) for each in SOURCES]
        return sum(halves for halves, _ in parts), sum(seconds for _, seconds in parts)
    VARIANTS[variant](SOURCES if source == ALL else (source,))
    if source == "world" and variant != "as-built":
        room_variants.add_portal()
    scripts = [Path(sys.modules[name].__file__ or "").read_bytes() for name in ("blender_room", "room_variants")]
    origins = [*scripts, f"{bpy.app.version} {SAMPLES[variant]}".encode()]
    return kept(folder, f"cycles-{variant}-{source}", origins, lambda: two_halves(SAMPLES[variant]))


def by_lampgrid(folder, variant, source):
    VARIANTS[variant](SOURCES if source == ALL else (source,))
    origins = [pictures.exported().read_bytes(), Path(installed.PROGRAM).read_bytes()]
    return kept(folder, f"lampgrid-{source}", origins, lambda: pictures.by_lampgrid("--indirect"))


def compare(folder, variant, source):
    """Gives a row of the table, and whether it passes."""
    ours, our_seconds = by_lampgrid(folder, variant, source)
    halves, their_seconds = by_cycles(folder, variant, source)
    first, second = (pictures.blocks(half, BLOCK) @ LUMINANCE for half in halves)
    ratios = pictures.blocks(ours, BLOCK) @ LUMINANCE / ((first + second) / 2)
    share = np.mean(np.abs(ratios - 1) <= TOLERANCE)
    noise = np.quantile(np.abs(first - second) / (first + second), TARGET_SHARE)
    known = KNOWN_MISSES.get((variant, source))
    passes = share >= (TARGET_SHARE if known is None else known - SLACK)
    verdict = "met" if share >= TARGET_SHARE else "missed, as known" if passes else "FAILED"
    figures = f"{share:7.1%} {np.median(ratios):7.2f} {noise:6.1%} {their_seconds:7.0f} s {our_seconds:7.0f} s"
    return f"{variant:9} {source:6} {figures}  {verdict}", passes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--sources", nargs="+", choices=[*SOURCES, ALL], default=[*SOURCES, ALL])
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    results = [
        compare(arguments.folder, variant, source) for variant in arguments.variants for source in arguments.sources
    ]
    print(f"The target: {TARGET_SHARE:.0%} of the blocks within {TOLERANCE:.0%} of Cycles' luminance.")
    print("room      source  within  median  noise    Cycles  lampgrid")
    print(*(row for row, _ in results), sep="\n")
    return 0 if all(passes for _, passes in results) else 1


installed.leave(main())
