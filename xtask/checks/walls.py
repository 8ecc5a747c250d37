#!/usr/bin/env python3
"""Compare the areas that `lampgrid visible` gives on the public maps with polygon subtraction."""
import json
import random
import sys

import shapely

from _common import finish, parser, run

POINTS = 100
MOST_PERCENT = 0.2


def main() -> None:
    args = parser(__doc__).parse_args()
    sys.path.insert(0, str(args.shared / "tools"))
    import reference_2d

    passed: list[bool] = []
    for path in sorted((args.shared / "data/maps").glob("*.dd2vtt")):
        facts, walls, chance = json.loads(run(args.lampgrid, "info", path, "--json")), reference_2d.walls(path), random.Random(1)
        errors = []
        for _ in range(POINTS):
            x, y = (low + size * chance.random() for low, size in zip(facts["origin"], facts["size"]))
            radius = chance.uniform(2, 30)
            ours = shapely.from_geojson(run(args.lampgrid, "visible", path, "--from", f"{x},{y}", "--radius", radius))
            errors.append(100 * abs(ours.area / reference_2d.visible(walls, complex(x, y), radius).area - 1))
        passed.append(max(errors) <= MOST_PERCENT)
        print(f"{path.stem}: areas differ by at most {max(errors):.4f}%" + ("" if passed[-1] else " FAILED"))
    finish(passed)


if __name__ == "__main__":
    main()
