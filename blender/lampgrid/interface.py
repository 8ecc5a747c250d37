"""The two menu items, and the preferences."""

from collections.abc import Callable
from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import preview
from .common import ExportError
from .export import ACTIONS, TIMELINE, export

ANIMATIONS = (
    (TIMELINE, "Timeline", "One animation of all that plays in the scene's frame range"),
    (ACTIONS, "Each Action", "An animation for each action, those in NLA tracks included"),
)


# Blender takes properties from a class's annotations. They are calls, which mypy refuses in the usual syntax.
class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(name="Program", subtype="FILE_PATH", description="If empty, lampgrid on the PATH"),
        "indirect": BoolProperty(
            name="Bounce Light", default=True, description="Preview with bounce light and reflections"
        ),
    }

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")
        self.layout.prop(self, "indirect")


class Export(bpy.types.Operator, ExportHelper):
    """Save the scene as glTF, with its lights, world and exposure"""

    bl_idname = "export_scene.lampgrid"
    bl_label = "Export for lampgrid"
    filename_ext = ".glb"
    __annotations__ = {
        "filter_glob": StringProperty(default="*.glb", options={"HIDDEN"}),
        "animations": EnumProperty(name="Animations", items=ANIMATIONS, default=TIMELINE),
    }

    def execute(self, context: bpy.types.Context) -> set[str]:
        path = Path(bpy.path.abspath(self.filepath))
        if path.suffix.lower() != self.filename_ext:
            self.report({"ERROR"}, f'"{self.filepath}" must end in {self.filename_ext}')
            return {"CANCELLED"}
        return _reported(self, lambda: export(path, self.animations))


class Preview(bpy.types.Operator):
    """Open the scene in lampgrid's viewer, which then follows each save"""

    bl_idname = "render.lampgrid_preview"
    bl_label = "Preview in lampgrid"

    def execute(self, context: bpy.types.Context) -> set[str]:
        chosen = context.preferences.addons[__package__].preferences
        return _reported(self, lambda: preview.show(chosen.program, ["--indirect"] if chosen.indirect else []))


def _reported(operator: bpy.types.Operator, work: Callable[[], list[str]]) -> set[str]:
    try:
        losses = work()
    except ExportError as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    for loss in losses:
        operator.report({"WARNING"}, loss)
    if len(losses) > 1:
        # The status bar shows only the last report.
        operator.report({"WARNING"}, f"{len(losses)} things are not exported; the Info editor lists them")
    return {"FINISHED"}


def draw_export_item(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(Export.bl_idname, text="glTF for lampgrid (.glb)")


def draw_preview_item(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.separator()
    menu.layout.operator(Preview.bl_idname)


CLASSES = (Preferences, Export, Preview)
