#!/usr/bin/env python3
"""Compare the light that fog scatters with an independent ray tracer's, on each backend."""
import sys

from _common import BACKENDS, finish, parser, run

DENSITY = 0.05
MOST_PERCENT = 5


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--size", default="128x72")
    arguments.add_argument("--seed", type=int, default=1)
    args = arguments.parse_args()
    tool = (sys.executable, args.shared / "tools/reference.py")
    run(sys.executable, args.shared / "tools/make_studio.py", args.work, "--seed", args.seed)
    scene, truth, image = (args.work / name for name in ("beams.glb", "truth.exr", "image.exr"))
    shot = ("--size", args.size, "--fog", DENSITY)
    run(*tool, "render", scene, truth, *shot)
    passed = []
    for backend in BACKENDS:
        run(args.lampgrid, "render", scene, "-o", image, "--show", "fog", "--backend", backend, *shot)
        percent = float(run(*tool, "compare", truth, image).split("%")[0])
        passed.append(percent <= MOST_PERCENT)
        print(f"beams on {backend}: {percent:.3f}% wrong pixels of {MOST_PERCENT}%" + ("" if passed[-1] else " FAILED"))
    finish(passed)


if __name__ == "__main__":
    main()
