"""The world as the `sky` of the scene's extras."""

import math

import bpy
from mathutils import Vector

from . import panorama
from .common import NITS_PER_UNIT, Json, Losses, is_animated
from .nodes import Product, output_of, source_of

SAME = 1e-4


def extras(world: bpy.types.World | None, losses: Losses) -> Json:
    if world is None:
        return {}
    if is_animated(world):
        losses.add(world, "its animation is not exported")
    output = output_of(world)
    if output is None:
        return _plain(Vector(world.color))
    if source_of(output.inputs["Volume"]):
        losses.add(world, "its volume is not exported; give the scene a custom property `fog`")
    shader = Product(world, "TEX_ENVIRONMENT", losses)
    tint = shader.of_shader(output.inputs["Surface"])
    node = shader.texture
    if node is None or max(tint) <= 0:
        return _plain(tint)
    if node.projection != "EQUIRECTANGULAR":
        losses.add(world, "its mirror ball is not exported; use an equirectangular image")
        return {}
    uri = node.image and panorama.uri(node.image)
    if not uri:
        losses.add(world, f'its image "{node.image.name}" cannot be read' if node.image else "it has no image")
        return {}
    return {
        "sky": uri,
        "skyIntensity": max(tint) * NITS_PER_UNIT,
        "skyRotation": math.degrees(_turn(node, world, losses)),
    }


def _plain(color: Vector) -> Json:
    return {"sky": [max(channel, 0.0) * NITS_PER_UNIT for channel in color]} if max(color) > 0 else {}


def _turn(node: bpy.types.Node, world: bpy.types.World, losses: Losses) -> float:
    """How far the mappings before `node` turn the image about the vertical, anticlockwise from above."""
    source = source_of(node.inputs["Vector"])
    if source is None or (source.node.type == "TEX_COORD" and source.identifier == "Generated"):
        return 0.0
    mapping = source.node
    if mapping.type != "MAPPING":
        losses.add(world, f'the node "{mapping.name}" is not exported')
        return 0.0
    settings = [each for each in mapping.inputs if each.identifier != "Vector" and each.enabled]
    values = {each.identifier: Vector(each.default_value) for each in settings}
    rotation = values["Rotation"]
    scale = values["Scale"]
    is_even = min(scale) > 0 and max(scale) - min(scale) < SAME
    is_level = rotation.xy.length < SAME and values.get("Location", Vector()).length < SAME
    if not is_even or not is_level or any(map(source_of, settings)):
        losses.add(world, f'of the node "{mapping.name}", only the value of the rotation about Z is exported')
    # A texture mapping turns the image. The others turn the direction in which it is looked up.
    own = rotation.z if mapping.vector_type == "TEXTURE" else -rotation.z
    return own + _turn(mapping, world, losses)
