#!/usr/bin/env python3
"""Count wrong pixels against an independent ray tracer: each backend with default options, and shadow maps.

Without --all it takes every small case and one view of each kind of large scene, and those at a quarter of the pixels.
The fair and the stained glass are judged by the last frame that `lampgrid bench` times, with their skins, cut-outs,
glass and soft lights. With --all, so is live bounce light.
For each image past its limit, WORK gets a picture of the reference, the image and the wrong pixels.
"""
import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from _common import BACKENDS, Failure, finish, parser, read_exr, run

LEVELS = {"zdm2": "zdm2/zdm2.glb", "dungeon": "dungeon/dungeon.gltf", "truck-town": "truck-town/town_model.gltf"}
TOWNS = {"town-64": (64,), "town-256": (256,), "town-1024": (1024,), "dense-256": (256, "--per-block", 64), "endless-64": (64, "--no-range")}
MAPS = ("--backend", "vulkan", "--shadows", "maps")


@dataclass(frozen=True)
class Shot:
    scene: str
    most_percent: float
    camera: int = 0
    time: float | None = None
    most_with_maps: float | None = None
    options: tuple[object, ...] = ()
    most_step: float = 1

    def name(self) -> str:
        time = "" if self.time is None else f"-at-{self.time:g}s"
        return f"{self.scene}-{self.camera}{time}" + "".join(f" {word}" for word in self.options)

    def view(self, whole: bool) -> list[object]:
        size = "160x90" if "--indirect" in self.options else "640x360" if whole or self.most_with_maps or self.options else "320x180"
        return ["--size", size, "--camera", self.camera, *([] if self.time is None else ["--time", self.time])]


CAMERAS = (0, 1, 2)
LARGE = [
    *(Shot(level, 0.5, camera, most_with_maps=2) for level in LEVELS for camera in (0, 1)),
    *(Shot("town-256", 0.5, camera, most_with_maps=2) for camera in CAMERAS),
    *(Shot(town, 0.5, camera, time) for town in ("town-1024", "dense-256") for camera in CAMERAS for time in (None, 1.3)),
    *(Shot("endless-64", 1, camera) for camera in CAMERAS),
    Shot("crowd", 1, options=("--capacity", 16, "--cell", 2), most_step=0.01),
    *(Shot("dense-256", 5, camera, options=("--capacity", 16)) for camera in CAMERAS),
    *(Shot("bounce-room", 3, time=time, options=("--indirect",)) for time in (0, 2)),
    Shot("town-64", 10, 2, options=("--indirect", "--element-size", 0.5)),
]
QUICK = {"zdm2-0", "dungeon-1", "town-256-0", "town-1024-0-at-1.3s", "dense-256-1", "endless-64-2", "crowd-0 --capacity 16 --cell 2",
         "dense-256-2 --capacity 16"}
REAL = [*(Shot("fair-64", 2, camera) for camera in CAMERAS), Shot("stained", 2)]
QUICK_REAL = {"fair-64-1", "stained-0"}
STILL = {"stained"}
REAL_TOLERANCE = 0.02
TOLERANCE = 0.05
LIVE_OPTIONS = ("--indirect", "--bounce", "live")
LIVE = [Shot("bounce-room", 5, options=LIVE_OPTIONS), *(Shot("town-64", 5, camera, options=LIVE_OPTIONS) for camera in (1, 2))]


def scene_file(args: argparse.Namespace, scene: str) -> Path:
    path, tools = args.work / f"{scene}.glb", args.shared / "tools"
    if not path.exists() and scene in LEVELS:
        run(sys.executable, tools / "light_level.py", args.shared / "data/scenes" / LEVELS[scene], 1000, path)
    elif not path.exists() and scene == "fair-64":
        run(sys.executable, tools / "make_fair.py", 64, path, "--people", 48)
    elif not path.exists() and scene == "stained":
        run(sys.executable, tools / "make_studio.py", args.work / "studio")
        (args.work / "studio" / path.name).replace(path)
    elif not path.exists():
        run(sys.executable, tools / "make_town.py", TOWNS[scene][0], path, *TOWNS[scene][1:])
    return path


def largest_step(image: Path, truth: Path) -> float:
    """Between neighbouring pixels that show a surface, on the reference's scale."""
    ours, theirs = read_exr(image)[..., :3], read_exr(truth)
    scaled = np.where(theirs[..., 3:] > 0, ours / (ours + np.median(theirs[..., :3][theirs[..., :3] > 0])), np.nan)
    return max(float(np.nanmax(np.abs(np.diff(scaled, axis=axis)))) for axis in (0, 1))


def check(args: argparse.Namespace, shot: Shot) -> list[bool]:
    tool, scene = (sys.executable, args.shared / "tools/reference.py"), scene_file(args, shot.scene)
    truth, image, view = args.work / "truth.exr", args.work / "image.exr", shot.view(args.all)
    run(*tool, "render", scene, truth, *view, *(["--indirect", 1024] if "--indirect" in shot.options else []))

    def wrong(*options: object) -> float:
        run(args.lampgrid, "render", scene, "-o", image, "--show", "irradiance", *view, *shot.options, *options)
        return float(run(*tool, "compare", truth, image).split("%")[0])

    trials: list[tuple[tuple[str, ...], float]] = [(("--backend", backend), shot.most_percent) for backend in BACKENDS]
    if shot.most_with_maps:
        trials.append((MAPS, min(shot.most_with_maps, max(wrong("--backend", "cpu", "--shadows", "off") / 5, 0.02))))
    passed, cells = [], []
    for options, most in trials:
        try:
            percent = wrong(*options)
        except Failure as failure:
            passed.append(False)
            cells.append(f"FAILED: {failure}")
            continue
        step = largest_step(image, truth) if shot.most_step < 1 else 0
        passed.append(percent <= most and step <= shot.most_step)
        cells.append(f"{percent:.3f}% of {most:.3g}%" + (f", step {step:.4f}" if step else "") + ("" if passed[-1] else " FAILED"))
        if not passed[-1]:
            run(*tool, "compare", truth, image, "--picture", args.work / f"{shot.name()} {options[-1]}.png")
    print(f"| {shot.name()} | {' | '.join(cells)} |")
    return passed


def check_timed(args: argparse.Namespace, shot: Shot) -> list[bool]:
    tool, scene = (sys.executable, args.shared / "tools/reference.py"), scene_file(args, shot.scene)
    size, rays = ("320x180", 512) if args.all else ("80x45", 256)
    method, frames, tolerance = ("--real", rays), 2, REAL_TOLERANCE
    if shot in LIVE:
        size, method, frames, tolerance = "160x90", ("--indirect", 1024), 60, TOLERANCE
    view = ("--size", size, "--camera", shot.camera)
    image = args.work / "image.exr"
    passed, cells = [], []
    for backend in BACKENDS:
        if shot in LIVE and backend == "cpu":
            cells.append("")
            continue
        try:
            timed = (*shot.options, "--animate", "--frames", frames, "--json", "--show", "irradiance", "-o", image)
            time = json.loads(run(args.lampgrid, "bench", scene, *view, *timed, "--backend", backend))["last_time"]
        except Failure as failure:
            passed.append(False)
            cells.append(f"FAILED: {failure}")
            continue
        truth = args.work / f"{shot.name()} {size} at {time}.exr"
        if not truth.exists():
            run(*tool, "render", scene, truth, *view, *method, *(() if shot.scene in STILL else ("--time", time)))
        compare = (*tool, "compare", truth, image, "--tolerance", tolerance)
        percent = float(run(*compare).split("%")[0])
        passed.append(percent <= shot.most_percent)
        cells.append(f"{percent:.3f}% of {shot.most_percent:.3g}%" + ("" if passed[-1] else " FAILED"))
        if not passed[-1]:
            run(*compare, "--picture", args.work / f"{shot.name()} {backend}.png")
    print(f"| {shot.name()} | {' | '.join(cells)} |")
    return passed


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--all", action="store_true", help="every view, at full size")
    arguments.add_argument("scenes", nargs="*", help="only these")
    args = arguments.parse_intermixed_args()
    run(sys.executable, args.shared / "tools/make_cases.py", args.work)
    cases = sorted({path.stem for path in args.work.glob("*.glb")} - {*LEVELS, *TOWNS, *(shot.scene for shot in REAL)})
    slow = () if args.all else ("crowd",)
    shots = [*(Shot(case, 0.1, most_with_maps=None if case in slow else 0.4) for case in cases), Shot("caster-leaves", 0.1, 0, 2, 0.4)]
    shots += [shot for shot in LARGE if args.all or shot.name() in QUICK]
    shots += [shot for shot in REAL if args.all or shot.name() in QUICK_REAL]
    shots += LIVE if args.all else []
    if unknown := set(args.scenes) - {shot.scene for shot in shots}:
        arguments.error(f"there is no scene {', '.join(sorted(unknown))}")
    print(f"| scene and camera | {' | '.join(BACKENDS)} | maps |\n|---|{'--:|' * (len(BACKENDS) + 1)}")
    chosen = [shot for shot in shots if not args.scenes or shot.scene in args.scenes]
    finish([passed for shot in chosen for passed in (check_timed if shot in REAL + LIVE else check)(args, shot)])


if __name__ == "__main__":
    main()
