"""How the scene is shown, as the `exposure` and `toneMap` of its extras."""

import math

import bpy

from .common import NITS_PER_UNIT, Json, Losses

# At an EV100 of 0, this many cd/m² are white.
WHITE_AT_EV_0 = 1.2
TONE_MAPS = {"Standard": "standard", "AgX": "agx", "Khronos PBR Neutral": "neutral"}
NEAREST_TO_OTHERS = "AgX"


def extras(scene: bpy.types.Scene, losses: Losses) -> Json:
    view = scene.view_settings
    transform = view.view_transform
    if transform not in TONE_MAPS:
        losses.add(scene, f'{NEAREST_TO_OTHERS} takes the place of its view transform "{transform}"')
        transform = NEAREST_TO_OTHERS
    others = {
        "look": view.look != "None",
        "gamma": view.gamma != 1,
        "colour curves": view.use_curve_mapping,
        "white balance": view.use_white_balance,
        "transparent film": scene.render.film_transparent,
        "changes of camera": any(marker.camera for marker in scene.timeline_markers),
    }
    for name in (name for name, is_used in others.items() if is_used):
        losses.add(scene, f"the export leaves out its {name}")
    stops = view.exposure
    if scene.render.engine == "CYCLES" and scene.cycles.film_exposure > 0:
        stops += math.log2(scene.cycles.film_exposure)
    return {"exposure": math.log2(NITS_PER_UNIT / WHITE_AT_EV_0) - stops, "toneMap": TONE_MAPS[transform]}
