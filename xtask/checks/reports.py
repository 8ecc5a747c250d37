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


def main() -> None:
    args = parser(__doc__).parse_args()
    command = [sys.executable, args.shared / "tools" / "check_reports.py", args.lampgrid, *CASES, "--backend"]
    finish([subprocess.run([*command, backend]).returncode == 0 for backend in BACKENDS])


if __name__ == "__main__":
    main()
