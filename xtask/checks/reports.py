#!/usr/bin/env python3
"""Try the situations that users of other renderers report, on every backend."""
import subprocess
import sys

from _common import BACKENDS, finish, parser

CASES = (
    "smooth-sphere", "hollow-model", "glass-pane", "glass-window", "textured-lantern", "sky-dome", "blended-leaf",
    "soft-wall-lamp", "bent-normals", "decal-in-one-mesh", "wide-ground", "clip-per-object", "absent-texture",
    "small-emitter",
)
MAP_CASES = ("door-gap", "outlined-pillar")


def main() -> None:
    args = parser(__doc__).parse_args()
    command = [sys.executable, args.shared / "tools" / "check_reports.py", args.lampgrid]
    runs = [MAP_CASES, *((*CASES, "--backend", backend) for backend in BACKENDS)]
    finish([subprocess.run([*command, *words]).returncode == 0 for words in runs])


if __name__ == "__main__":
    main()
