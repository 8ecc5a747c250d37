"""Exports glTF with the lighting that Blender's exporter drops, and previews it in lampgrid."""

import bpy

from . import interface, preview
from .hooks import Hooks

# Blender's glTF exporter seeks this name in every enabled add-on.
glTF2ExportUserExtension = Hooks


def register() -> None:
    for each in interface.CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_export.append(interface.draw_export_item)
    bpy.types.TOPBAR_MT_render.append(interface.draw_preview_item)
    bpy.app.handlers.save_post.append(preview.after_save)


def unregister() -> None:
    preview.stop_watching()
    bpy.app.handlers.save_post.remove(preview.after_save)
    bpy.types.TOPBAR_MT_render.remove(interface.draw_preview_item)
    bpy.types.TOPBAR_MT_file_export.remove(interface.draw_export_item)
    for each in reversed(interface.CLASSES):
        bpy.utils.unregister_class(each)
