#!/usr/bin/env python3
"""Count wrong pixels under area lights and emissive surfaces, against an independent ray tracer, on each backend.

Without --all the images are small, since the reference takes minutes at full size.
For each image past the limit, WORK gets a picture of the reference, the image and the wrong pixels.
"""
import argparse
import sys
from pathlib import Path

from _common import BACKENDS, Failure, finish, parser, run

MOST_PERCENT = 2
TOLERANCE = 0.02
RAYS = 256
# Each scene, with its size in a brief check.
SCENES = {"panels": "96x54", "neon": "48x27", "signs": "64x36"}


def check(args: argparse.Namespace, name: str) -> list[bool]:
    tool = (sys.executable, args.shared / "tools/reference.py")
    scene: Path = args.work / f"{name}.glb"
    truth, image = args.work / "truth.exr", args.work / "image.exr"
    size = ("--size", "320x180" if args.all else SCENES[name])
    run(*tool, "render", scene, truth, *size, "--real", RAYS)
    compare = (*tool, "compare", truth, image, "--tolerance", TOLERANCE)
    passed, cells = [], []
    for backend in BACKENDS:
        try:
            run(args.lampgrid, "render", scene, "-o", image, "--show", "irradiance", *size, "--backend", backend)
        except Failure as failure:
            passed.append(False)
            cells.append(f"FAILED: {failure}")
            continue
        percent = float(run(*compare).split("%")[0])
        passed.append(percent <= MOST_PERCENT)
        cells.append(f"{percent:.3f}% of {MOST_PERCENT}%" + ("" if passed[-1] else " FAILED"))
        if not passed[-1]:
            run(*compare, "--picture", args.work / f"{name} {backend}.png")
    print(f"| {name} | {' | '.join(cells)} |")
    return passed


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--all", action="store_true", help="at full size")
    arguments.add_argument("--seed", type=int, default=1, help="of the scenes")
    args = arguments.parse_args()
    run(sys.executable, args.shared / "tools/make_studio.py", args.work, "--seed", args.seed)
    run(sys.executable, args.shared / "tools/make_fair.py", 16, args.work / "signs.glb", "--signs", 4, "--seed", args.seed)
    print(f"| scene | {' | '.join(BACKENDS)} |\n|---|{'--:|' * len(BACKENDS)}")
    finish([passed for name in SCENES for passed in check(args, name)])


if __name__ == "__main__":
    main()
