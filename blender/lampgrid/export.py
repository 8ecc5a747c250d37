"""Runs Blender's glTF exporter with the right boxes ticked. The file appears whole or not at all."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import bpy

from .common import ExportError, is_animated
from .hooks import Hooks, Job
from .objects import has_geometry_nodes

TIMELINE = "SCENE"
ACTIONS = "ACTIONS"
OPTIONS = {
    "export_format": "GLB",
    "export_lights": True,
    "export_cameras": True,
    "export_extras": True,
    "export_apply": True,
    "export_current_frame": True,
    "export_anim_scene_split_object": False,
    "use_active_scene": True,
    "use_renderable": True,
}


def export(path: Path, animations: str = TIMELINE) -> list[str]:
    """Writes the current scene, and gives a message for each thing that was lost."""
    if "io_scene_gltf2" not in bpy.context.preferences.addons:
        raise ExportError('enable the add-on "glTF 2.0 format", which this one builds on')
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".lampgrid-", dir=target.parent) as folder:
            draft = Path(folder) / "draft.glb"
            losses = _write(draft, animations)
            os.replace(draft, target)
    except OSError as error:
        raise ExportError(f"cannot write {path}: {error.strerror}") from error
    return losses


def _write(path: Path, animations: str) -> list[str]:
    scene = bpy.context.scene
    job = Hooks.job = Job()
    try:
        with _kept_as_it_is(scene):
            bpy.ops.export_scene.gltf(
                filepath=str(path),
                export_animations=_may_move(scene),
                export_animation_mode=animations,
                export_gn_mesh=any(map(has_geometry_nodes, scene.objects)),
                **OPTIONS,
            )
    except RuntimeError as error:
        raise ExportError(f"Blender's glTF exporter failed: {error}") from error
    finally:
        Hooks.job = None
    if job.failures:
        raise ExportError(f"the lighting could not be exported: {job.failures[0]!r}") from job.failures[0]
    if not job.is_complete:
        raise ExportError("Blender's glTF exporter did not call the add-on")
    return job.losses.messages()


def _may_move(scene: bpy.types.Scene) -> bool:
    """Sampling the timeline of a still scene would only take time."""
    drivable = (*bpy.data.objects, *bpy.data.lights, *bpy.data.shape_keys)
    return bool(bpy.data.actions or scene.rigidbody_world) or any(map(is_animated, drivable))


@contextlib.contextmanager
def _kept_as_it_is(scene: bpy.types.Scene) -> Iterator[None]:
    """The exporter leaves edit mode and steps through the frames, which also undoes moves that have no key yet."""
    frame = scene.frame_current
    subframe = scene.frame_subframe
    active = bpy.context.view_layer.objects.active
    mode = active.mode if active else "OBJECT"
    animated = [thing for thing in scene.objects if is_animated(thing)]
    bones = [bone for thing in animated if thing.pose for bone in thing.pose.bones]
    names = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")
    poses = [(part, name, tuple(getattr(part, name))) for part in animated + bones for name in names]
    lights = [light for light in bpy.data.lights if is_animated(light)]
    glows = [(light, light.energy, tuple(light.color)) for light in lights]
    try:
        yield
    finally:
        if (scene.frame_current, scene.frame_subframe) != (frame, subframe):
            scene.frame_set(frame, subframe=subframe)
        for part, name, value in poses:
            if tuple(getattr(part, name)) != value:
                setattr(part, name, value)
        for light, energy, color in glows:
            if (light.energy, tuple(light.color)) != (energy, color):
                light.energy = energy
                light.color = color
        if active and active.mode != mode:
            bpy.ops.object.mode_set(mode=mode)
