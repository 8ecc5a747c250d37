"""Samples the colour, intensity and cone of lights on each frame, for KHR_animation_pointer."""

from typing import Any

import bpy
import numpy as np

from .common import Json, Losses, is_animated
from .light_table import Listed
from .lights import IES, Converted, convert

POINTER = "KHR_animation_pointer"
PATHS = ("color", "intensity", "spot/innerConeAngle", "spot/outerConeAngle")


def animation(scene: bpy.types.Scene, lights: list[Listed], losses: Losses) -> Any:
    """An animation with a channel for each value that changes. It may have none."""
    from io_scene_gltf2.io.com.gltf2_io import Animation

    made = Animation(channels=[], extensions=None, extras=None, name="Lights", samplers=[])
    moving = [listed for listed in lights if is_animated(listed.light)]
    if not moving:
        return made
    frames = range(max(scene.frame_start, 0), scene.frame_end + 1)
    samples: list[list[Converted]] = [[] for _ in moving]
    for frame in frames:
        scene.frame_set(frame)
        for listed, taken in zip(moving, samples):
            taken.append(convert(listed.light, listed.scale, listed.owner, losses))
    seconds = [frame * scene.render.fps_base / scene.render.fps for frame in frames]
    for listed, taken in zip(moving, samples):
        if any(_fixed_part(each) != _fixed_part(listed.converted) for each in taken):
            losses.add(listed.owner, "only the colour, power and cone of a light without a profile are animated")
        if any(each.extension == IES or each.fields["type"] != listed.converted.fields.get("type") for each in taken):
            continue
        for path in PATHS:
            values = [_at(each.fields, path) for each in taken]
            if any(value != _at(listed.converted.fields, path) for value in values):
                pointer = f"/extensions/{listed.converted.extension}/lights/{listed.index}/{path}"
                _add_channel(made, pointer, seconds, values)
    return made


def _fixed_part(light: Converted) -> tuple[Json, Json]:
    movable = () if light.extension == IES else [path.split("/")[0] for path in PATHS]
    return {key: value for key, value in light.fields.items() if key not in movable}, light.extras


def _at(fields: Json, path: str) -> Any:
    group, _, key = path.rpartition("/")
    return (fields.get(group, {}) if group else fields).get(key)


def _add_channel(made: Any, pointer: str, seconds: list[float], values: list[Any]) -> None:
    from io_scene_gltf2.io.com.gltf2_io import AnimationChannel, AnimationChannelTarget, AnimationSampler
    from io_scene_gltf2.io.com.gltf2_io_extensions import Extension

    extensions = {POINTER: Extension(POINTER, {"pointer": pointer}, required=False)}
    target = AnimationChannelTarget(extensions=extensions, extras=None, node=None, path="pointer")
    made.channels.append(AnimationChannel(extensions=None, extras=None, sampler=len(made.samplers), target=target))
    keys = _accessor(seconds)
    made.samplers.append(AnimationSampler(None, None, input=keys, interpolation="LINEAR", output=_accessor(values)))


def _accessor(values: list[Any]) -> Any:
    from io_scene_gltf2.io.com.constants import ComponentType, DataType
    from io_scene_gltf2.io.com.gltf2_io import Accessor
    from io_scene_gltf2.io.exp.binary_data import BinaryData

    rows = np.array(values, dtype="<f4").reshape(len(values), -1)
    made = Accessor.from_dict(
        {
            "componentType": int(ComponentType.Float),
            "count": len(rows),
            "type": DataType.vec_type_from_num(rows.shape[1]),
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
    )
    made.buffer_view = BinaryData(rows.tobytes())
    return made
