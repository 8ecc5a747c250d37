"""A light of Blender's as one of glTF's, with the brightness that Cycles gives it."""

import math
from dataclasses import dataclass
from pathlib import Path

import bpy
from mathutils import Vector

from . import ies
from .common import NITS_PER_UNIT, Json, Losses, data_uri
from .nodes import WHITE, Product, output_of, source_of

PUNCTUAL = "KHR_lights_punctual"
AREA = "EXT_lights_area"
IES = "EXT_lights_ies"

# What Cycles multiplies a light's power by, for each candela of its IES file.
CYCLES_FACTOR_PER_CANDELA = 4 * math.pi / 177.83
# Across a spot's soft edge, Cycles has a smooth step and glTF a square. The square passes as much light
# if it spans this share of the edge.
SQUARE_SPAN = 0.75
# What Cycles takes, in m², for a light that has no radius and is not normalized.
AREA_OF_A_POINT = 4.0
# glTF wants the inner cone strictly within the outer one.
LEAST_EDGE = 1e-4
SAME = 1e-3


@dataclass
class Converted:
    extension: str
    # The entry in the extension's list, or for a profile what the node says beside its index.
    fields: Json
    extras: Json
    profile_uri: str | None = None


def is_portal(light: bpy.types.Light) -> bool:
    """A portal only guides Cycles' rays, and gives no light."""
    return light.type == "AREA" and hasattr(light, "cycles") and light.cycles.is_portal


def convert(light: bpy.types.Light, scale: Vector, owner: bpy.types.ID, losses: Losses) -> Converted:
    """`scale` has the lengths of the light's own axes in the world."""
    shader = Product(owner, "TEX_IES", losses)
    output = output_of(light)
    tint = shader.of_shader(output.inputs["Surface"]) if output else WHITE
    tint = tint * Vector(light.color) * (Vector(light.temperature_color) if light.use_temperature else WHITE)
    power = tint * light.energy * 2**light.exposure * NITS_PER_UNIT
    if min(power) < 0:
        losses.add(owner, "negative light is not exported")
    peak = max(*tint, 0.0)
    color = [max(channel, 0.0) / peak if peak else 1.0 for channel in tint]
    strength = max(*power, 0.0)
    extras: Json = {} if light.use_shadow else {"castShadow": False}

    profile_uri = shader.texture and _profile_uri(shader.texture, light, owner, losses)
    if light.type == "AREA":
        outline, area = _outline(light, scale, owner, losses)
        nits = strength / math.pi / (area if light.normalize and area else 1.0)
        return Converted(AREA, {**outline, "color": color, "intensity": nits}, extras)
    if light.type == "SUN":
        radius = light.angle / 2
        disc = math.pi * math.sin(radius) ** 2
        lux = strength * (1.0 if light.normalize or not disc else disc)
        return Converted(
            PUNCTUAL, {"type": "directional", "color": color, "intensity": lux}, {**extras, "radius": radius}
        )

    extras["radius"] = light.shadow_soft_size
    sphere = 4 * math.pi * light.shadow_soft_size**2 or AREA_OF_A_POINT
    candela = strength / (4 * math.pi) * (1.0 if light.normalize else sphere)
    if profile_uri:
        return Converted(IES, {"color": color, "multiplier": candela * CYCLES_FACTOR_PER_CANDELA}, extras, profile_uri)
    fields = {"type": light.type.lower(), "color": color, "intensity": candela}
    if light.type == "SPOT":
        fields["spot"] = _cone(light)
        if max(scale) - min(scale) > SAME * max(scale):
            losses.add(owner, "its uneven scale does not stretch its cone")
    return Converted(PUNCTUAL, fields, extras)


def _cone(light: bpy.types.SpotLight) -> Json:
    outer = min(light.spot_size / 2, math.pi / 2)
    edge = SQUARE_SPAN * light.spot_blend * (1 - math.cos(outer))
    inner = min(math.acos(math.cos(outer) + edge), outer - LEAST_EDGE)
    return {"innerConeAngle": inner, "outerConeAngle": outer}


def _outline(light: bpy.types.AreaLight, scale: Vector, owner: bpy.types.ID, losses: Losses) -> tuple[Json, float]:
    """Its shape, which lampgrid will grow by the largest scale, and its area in the world."""
    width = light.size * scale.x
    height = (light.size_y if light.shape in ("RECTANGLE", "ELLIPSE") else light.size) * scale.y
    if light.spread < math.pi - SAME:
        losses.add(owner, "its spread is not exported, so it shines to all sides")
    if width * height == 0:
        losses.add(owner, "it has no area, and gives no light")
        return {"type": "rect", "size": 0.0}, 0.0
    if light.shape in ("SQUARE", "RECTANGLE"):
        return {"type": "rect", "size": height / max(scale), "rect": {"aspect": width / height}}, width * height
    area = math.pi / 4 * width * height
    if math.isclose(width, height, rel_tol=SAME):
        return {"type": "disk", "size": height / max(scale)}, area
    losses.add(owner, "its ellipse becomes a rectangle of the same area")
    size = math.sqrt(area * height / width) / max(scale)
    return {"type": "rect", "size": size, "rect": {"aspect": width / height}}, area


def _profile_uri(node: bpy.types.Node, light: bpy.types.Light, owner: bpy.types.ID, losses: Losses) -> str | None:
    if light.type not in ("POINT", "SPOT"):
        losses.add(owner, "its IES profile is not exported; only a point or a spot can have one")
        return None
    if node.mode == "INTERNAL":
        content = node.ies.as_string().encode() if node.ies else b""
    else:
        try:
            content = Path(bpy.path.abspath(node.filepath, library=light.library)).read_bytes()
        except OSError as error:
            losses.add(owner, f'its IES file "{node.filepath}" cannot be read: {error.strerror}')
            return None
    try:
        profile = ies.as_cycles_shows(content)
    except ValueError as error:
        losses.add(owner, f"its IES profile is not exported, as {error}")
        return None
    if not profile.is_type_c:
        losses.add(owner, "its IES profile is of type A or B, which Cycles aims differently")
    if light.type == "SPOT":
        losses.add(owner, "its cone does not cut its IES profile")
    if source_of(node.inputs["Vector"]):
        losses.add(owner, "the vector of its IES node is not exported")
    return data_uri("application/x-ies-lm-63", profile.content)
