#!/usr/bin/env python3
"""Count each backend's wrong pixels against an independent ray tracer, with default options.

Without --all it takes every small case and one view of each kind of large scene, at a quarter of the pixels.
For each image past its limit, WORK gets a picture of the reference, the image and the wrong pixels.
"""
import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from _common import BACKENDS, Failure, finish, parser, run

LEVELS = {"zdm2": "zdm2/zdm2.glb", "dungeon": "dungeon/dungeon.gltf", "truck-town": "truck-town/town_model.gltf"}
TOWNS = {"town-1024": (1024,), "dense-256": (256, "--per-block", 64), "endless-64": (64, "--no-range")}


@dataclass(frozen=True)
class Shot:
    scene: str
    most_percent: float
    camera: int = 0
    time: float | None = None

    def name(self) -> str:
        return f"{self.scene}-{self.camera}" + ("" if self.time is None else f"-at-{self.time:g}s")

    def options(self, size: str) -> list[object]:
        return ["--size", size, "--camera", self.camera, *([] if self.time is None else ["--time", self.time])]


LARGE = [
    *(Shot(level, 0.5, camera) for level in LEVELS for camera in (0, 1)),
    *(Shot(town, 0.5, camera, time) for town in ("town-1024", "dense-256") for camera in (0, 1, 2) for time in (None, 1.3)),
    *(Shot("endless-64", 1, camera) for camera in (0, 1, 2)),
]
QUICK = {"zdm2-0", "dungeon-1", "truck-town-0", "town-1024-0-at-1.3s", "dense-256-1", "endless-64-2"}


def scene_file(args: argparse.Namespace, scene: str) -> Path:
    path, tools = args.work / f"{scene}.glb", args.shared / "tools"
    if not path.exists() and scene in LEVELS:
        run(sys.executable, tools / "light_level.py", args.shared / "data/scenes" / LEVELS[scene], 1000, path)
    elif not path.exists():
        run(sys.executable, tools / "make_town.py", TOWNS[scene][0], path, *TOWNS[scene][1:])
    return path


def check(args: argparse.Namespace, shot: Shot) -> list[bool]:
    tool, scene = (sys.executable, args.shared / "tools/reference.py"), scene_file(args, shot.scene)
    options, truth = shot.options("640x360" if args.all else "320x180"), args.work / f"{shot.name()}.exr"
    run(*tool, "render", scene, truth, *options)
    passed, cells = [], []
    for backend in BACKENDS:
        image = args.work / f"{shot.name()}-{backend}.exr"
        try:
            run(args.lampgrid, "render", scene, "-o", image, "--show", "irradiance", "--backend", backend, *options)
        except Failure as failure:
            passed.append(False)
            cells.append(f"FAILED: {failure}")
            continue
        percent = float(run(*tool, "compare", truth, image).split("%")[0])
        passed.append(percent <= shot.most_percent)
        cells.append(f"{percent:.3f}%" + ("" if passed[-1] else " FAILED"))
        if not passed[-1]:
            run(*tool, "compare", truth, image, "--picture", image.with_suffix(".png"))
    print(f"| {shot.name()} | {shot.most_percent:g}% | {' | '.join(cells)} |")
    return passed


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--all", action="store_true", help="every view, at 640x360")
    arguments.add_argument("scenes", nargs="*", help="only these")
    args = arguments.parse_intermixed_args()
    run(sys.executable, args.shared / "tools/make_cases.py", args.work)
    cases = sorted({path.stem for path in args.work.glob("*.glb")} - {*LEVELS, *TOWNS})
    shots = [*(Shot(case, 0.1) for case in cases), Shot("caster-leaves", 0.1, time=2)]
    shots += [shot for shot in LARGE if args.all or shot.name() in QUICK]
    if unknown := set(args.scenes) - {shot.scene for shot in shots}:
        arguments.error(f"there is no scene {', '.join(sorted(unknown))}")
    print(f"| scene and camera | at most | {' | '.join(BACKENDS)} |\n|---|--:|--:|--:|")
    finish([passed for shot in shots if not args.scenes or shot.scene in args.scenes for passed in check(args, shot)])


if __name__ == "__main__":
    main()
