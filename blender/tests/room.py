"""Compares the room, through the add-on and `render --indirect`, with Cycles.

Pictures are kept in FOLDER, and are made again when what they come from changes. `blender_room` must be importable.
"""

import argparse
import contextlib
import hashlib
import inspect
import io
import itertools
import os
from pathlib import Path

import installed
import numpy as np
import pictures
import room_variants
from installed import bpy
from room_variants import blender_room

SOURCES = blender_room.SOURCES
BLOCK = 16
TOLERANCE = 0.1
TARGET_SHARE = 0.9
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
ALL = "all"
VARIANTS = {"as-built": room_variants.as_built, "unbiased": room_variants.unbiased, "matt": room_variants.matt}
SAMPLES = {"as-built": 32, "unbiased": 32, "matt": 64}
# Where the target is missed, the share and the median ratio that were measured; docs/blender.md gives the reasons.
KNOWN_MISSES = {
    ("as-built", "point"): (0.36, 0.95),
    ("as-built", "spot"): (0.60, 1.05),
    ("as-built", "sun"): (0.00, 0.27),
    ("as-built", "area"): (0.85, 1.03),
    ("as-built", "sign"): (0.53, 1.09),
    ("as-built", "world"): (0.07, 2.00),
    ("as-built", ALL): (0.69, 1.01),
    ("unbiased", "point"): (0.03, 0.62),
    ("unbiased", "spot"): (0.80, 0.96),
    ("unbiased", "sun"): (0.57, 0.92),
    ("unbiased", "sign"): (0.81, 0.99),
    ("unbiased", "world"): (0.83, 0.98),
    ("unbiased", ALL): (0.38, 0.86),
    ("matt", "point"): (0.60, 1.03),
}
# How much worse either may be, for another processor's noise.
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
    origins = [*room_origins(), f"{bpy.app.version} {SAMPLES[variant]}".encode()]
    return kept(folder, f"cycles-{variant}-{source}", origins, lambda: two_halves(SAMPLES[variant]))


def by_lampgrid(folder, variant, source):
    seen = "as-built" if variant == "unbiased" else variant
    VARIANTS[seen](SOURCES if source == ALL else (source,))
    return kept(folder, f"lampgrid-{seen}-{source}", lampgrid_origins(), lambda: pictures.by_lampgrid("--indirect"))


def room_origins():
    return [Path(inspect.getfile(module)).read_bytes() for module in (blender_room, room_variants)]


def lampgrid_origins():
    """The exported file will not do, since its bytes differ from one export to the next."""
    files = [*sorted(Path(inspect.getfile(installed.addon)).parent.glob("*.py")), Path(installed.PROGRAM)]
    return [*room_origins(), *map(Path.read_bytes, files)]


def compare(folder, variant, source):
    """Gives a row of the table, and whether it passes."""
    ours, our_seconds = by_lampgrid(folder, variant, source)
    halves, their_seconds = by_cycles(folder, variant, source)
    first, second = (pictures.blocks(half, BLOCK) @ LUMINANCE for half in halves)
    ratios = pictures.blocks(ours, BLOCK) @ LUMINANCE / ((first + second) / 2)
    share = np.mean(np.abs(ratios - 1) <= TOLERANCE)
    noise = np.quantile(np.abs(first - second) / (first + second), TARGET_SHARE)
    passes = share >= TARGET_SHARE or is_known_miss(variant, source, share, np.median(ratios))
    verdict = "met" if share >= TARGET_SHARE else "missed, as known" if passes else "FAILED"
    figures = f"{share:7.1%} {np.median(ratios):7.2f} {noise:6.1%} {their_seconds:7.0f} s {our_seconds:7.0f} s"
    return f"{variant:9} {source:6} {figures}  {verdict}", passes


def is_known_miss(variant, source, share, median):
    if (variant, source) not in KNOWN_MISSES:
        return False
    known_share, known_median = KNOWN_MISSES[variant, source]
    return share >= known_share - SLACK and abs(np.log(median)) <= abs(np.log(known_median)) + SLACK


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--sources", nargs="+", choices=[*SOURCES, ALL], default=[*SOURCES, ALL])
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    # The exporter logs every mesh.
    with contextlib.redirect_stdout(io.StringIO()):
        cases = itertools.product(arguments.variants, arguments.sources)
        results = [compare(arguments.folder, *case) for case in cases]
    print(f"The target: {TARGET_SHARE:.0%} of the blocks within {TOLERANCE:.0%} of Cycles' luminance.")
    print("room      source  within  median  noise    Cycles  lampgrid")
    print(*(row for row, _ in results), sep="\n")
    return 0 if all(passes for _, passes in results) else 1


if __name__ == "__main__":
    installed.leave(main())
