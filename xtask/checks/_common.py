"""What the checks share: their arguments, running programs, and reading images."""
import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import OpenEXR
from numpy.typing import NDArray

Array = NDArray[Any]

BACKENDS = ("cpu", "vulkan", "wgpu")


class Failure(Exception):
    """A program did not do what was asked."""


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    result.add_argument("lampgrid", type=Path, help="the program")
    result.add_argument("shared", type=Path, help="the folder of test data and reference tools")
    result.add_argument("work", type=Path, help="a folder for what is made")
    return result


def run(*command: object) -> str:
    """A program's standard output. If it fails, its last line is raised."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace", timeout=1800)
    if done.returncode != 0:
        raise Failure((done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1])
    return done.stdout


def read_exr(path: Path) -> Array:
    """Rows of RGBA."""
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    return np.stack([channels[name].pixels for name in "RGBA"], -1).astype(float)


def finish(passed: list[bool]) -> NoReturn:
    print(f"{sum(passed)} passed, {len(passed) - sum(passed)} failed")
    sys.exit(0 if passed and all(passed) else 1)
