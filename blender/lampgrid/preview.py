"""The viewer that runs beside Blender, and the file that it follows."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import bpy

from .common import ExportError
from .export import export

POLL_SECONDS = 0.5
# Of what a failed viewer printed.
SHOWN_LINES = 5


@dataclass
class Viewer:
    process: subprocess.Popen[bytes]
    file: Path
    log: Path
    losses: list[str]


viewer: Viewer | None = None


def show(program: str, options: list[str]) -> list[str]:
    """Exports, and starts the viewer unless it runs. Gives what the export lost."""
    global viewer
    if viewer and viewer.process.poll() is None:
        viewer.losses = export(viewer.file)
        return viewer.losses
    found = _find(program)
    folder = Path(tempfile.mkdtemp(prefix="lampgrid-", dir=bpy.app.tempdir))
    file = folder / f"{Path(bpy.data.filepath).stem or 'untitled'}.glb"
    log = folder / "viewer.log"
    losses = export(file)
    try:
        with log.open("wb") as output:
            command = [found, "view", str(file), "--animation", "all", *options]
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except OSError as error:
        raise ExportError(f"cannot start {found}: {error.strerror}") from error
    viewer = Viewer(process, file, log, losses)
    if not bpy.app.timers.is_registered(watch):
        bpy.app.timers.register(watch, first_interval=POLL_SECONDS, persistent=True)
    return losses


def _find(program: str) -> str:
    found = shutil.which(bpy.path.abspath(program) if program else "lampgrid")
    if found is None:
        problem = f"{program} is not a program" if program else "there is no lampgrid on the PATH"
        raise ExportError(f"{problem}; choose the program in the add-on's preferences")
    return found


@bpy.app.handlers.persistent
def after_save(*_: object) -> None:
    if viewer is None or viewer.process.poll() is not None:
        return
    try:
        losses = export(viewer.file)
    except ExportError as error:
        tell("lampgrid still shows the last export", str(error).splitlines())
        return
    new = [loss for loss in losses if loss not in viewer.losses]
    viewer.losses = losses
    if new:
        tell("lampgrid cannot show all of the scene", new)


def watch() -> float | None:
    """A timer, which ends with the viewer and says why if that failed."""
    global viewer
    if viewer and viewer.process.poll() is None:
        return POLL_SECONDS
    if viewer and viewer.process.returncode != 0:
        lines = viewer.log.read_text(encoding="utf-8", errors="replace").splitlines()
        tell(f"lampgrid ended with status {viewer.process.returncode}", lines[-SHOWN_LINES:])
    viewer = None
    return None


def stop_watching() -> None:
    """The viewer stays open, since it may hold unsaved edits."""
    global viewer
    viewer = None
    if bpy.app.timers.is_registered(watch):
        bpy.app.timers.unregister(watch)


def tell(title: str, lines: list[str]) -> None:
    """Handlers and timers have no operator to report through."""
    print(title, *lines, sep="\n  ")
    manager = bpy.context.window_manager
    if bpy.app.background or not manager.windows:
        return

    def draw(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
        for line in lines:
            menu.layout.label(text=line, translate=False)

    with bpy.context.temp_override(window=bpy.context.window or manager.windows[0]):
        manager.popup_menu(draw, title=title, icon="ERROR")
