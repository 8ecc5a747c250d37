#!/usr/bin/env python3
"""Count wrong pixels in the open yard under each sky, against an independent ray tracer.

The reference is slow, so by default it is drawn small and with fewer rays; --whole takes 320×180 and 4,096.
"""
import sys

from _common import BACKENDS, Failure, finish, parser, run

MOST_PERCENT = 2
TOLERANCE = 0.02


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--whole", action="store_true")
    arguments.add_argument("--seed", type=int, default=1)
    args = arguments.parse_args()
    size, rays = ("320x180", 4096) if args.whole else ("96x54", 2048)
    reference = [sys.executable, args.shared / "tools/reference.py"]
    run(sys.executable, args.shared / "tools/make_studio.py", args.work, "--seed", args.seed)
    scene = args.work / "open.glb"
    passed = []
    for sky in sorted((args.shared / "data/skies").glob("*.hdr")):
        truth = args.work / f"{sky.stem}.exr"
        run(*reference, "render", scene, truth, "--size", size, "--real", rays, "--sky", sky)
        for backend in BACKENDS:
            image = args.work / f"{sky.stem}-{backend}.exr"
            try:
                run(args.lampgrid, "render", scene, "-o", image, "--size", size, "--show", "irradiance", "--sky", sky, "--backend", backend)
                verdict = run(*reference, "compare", truth, image, "--tolerance", TOLERANCE, "--picture", image.with_suffix(".png")).strip()
                passed.append(float(verdict.partition("%")[0]) <= MOST_PERCENT)
            except Failure as failure:
                verdict = str(failure)
                passed.append(False)
            print(f"{'ok  ' if passed[-1] else 'FAIL'} {sky.stem} on {backend}: {verdict}")
    finish(passed)


if __name__ == "__main__":
    main()
