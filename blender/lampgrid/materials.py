"""Puts emission in the unit of the lights, and names the nodes that glTF has no place for."""

from typing import Any

import bpy

from .common import NITS_PER_UNIT, Losses, is_animated
from .nodes import output_of, source_of, upstream

STRENGTH = "KHR_materials_emissive_strength"
# Of Blender's textures and surfaces, the exporter reads only these.
READ_NODES = ("TEX_IMAGE", "TEX_COORD", "BSDF_PRINCIPLED", "BSDF_TRANSPARENT")
UNREAD_PREFIXES = ("TEX_", "BSDF_", "SUBSURFACE_", "EEVEE_", "VALTORGB", "BLACKBODY", "BUMP", "HUE_SAT", "CURVE_RGB")


def scale_emission(material: Any) -> None:
    from io_scene_gltf2.io.com.gltf2_io_extensions import Extension

    if not any(material.emissive_factor or ()):
        return
    old = material.extensions.get(STRENGTH)
    strength = old.extension.get("emissiveStrength", 1.0) if old else 1.0
    material.extensions[STRENGTH] = Extension(STRENGTH, {"emissiveStrength": strength * NITS_PER_UNIT}, required=False)


def find_losses(material: bpy.types.Material, losses: Losses) -> None:
    if is_animated(material):
        losses.add(material, "its animation is not exported")
    output = output_of(material)
    if output is None:
        return
    for name in ("Volume", "Displacement"):
        if source_of(output.inputs[name]):
            losses.add(material, f"its {name.lower()} is not shown")
    for node in upstream(output):
        if node.type.startswith(UNREAD_PREFIXES) and node.type not in READ_NODES:
            losses.add(material, f'the node "{node.name}" is not exported')
