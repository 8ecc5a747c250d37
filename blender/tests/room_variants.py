"""The room of the test data's `blender_room.py`, and two changes to it that tell why the renderers differ."""

import math

import blender_room
import installed
from installed import bpy

MANY_BOUNCES = 32


def as_built(sources):
    blender_room.build(sources)
    installed.enable()
    render = bpy.context.scene.render
    render.resolution_x = 480
    render.resolution_y = 270


def unbiased(sources):
    """Only Cycles sees these changes. It follows light to the end, and counts that through the pane once."""
    as_built(sources)
    cycles = bpy.context.scene.cycles
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = MANY_BOUNCES
    cycles.sample_clamp_indirect = 0
    pane = bpy.data.objects["Pane"]
    pane.visible_diffuse = False
    pane.visible_glossy = False


def matt(sources):
    """Also without what the two model differently: the gloss of paint and wood, and light through the shade."""
    unbiased(sources)
    for material in bpy.data.materials:
        inputs = material.node_tree.nodes["Principled BSDF"].inputs
        if material.name not in ("Glass", "Chrome"):
            inputs["Specular IOR Level"].default_value = 0
            inputs["Transmission Weight"].default_value = 0


def add_portal():
    """It changes only the noise of the world's light."""
    pane = bpy.data.objects["Pane"]
    light = bpy.data.lights.new("Portal", "AREA")
    light.shape = "RECTANGLE"
    _, light.size_y, light.size = pane.scale
    light.cycles.is_portal = True
    portal = bpy.data.objects.new("Portal", light)
    portal.location = pane.location
    portal.rotation_euler.y = -math.pi / 2
    bpy.context.scene.collection.objects.link(portal)
