"""What Blender's glTF exporter calls. Exports that the add-on did not start are left as they are."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

import bpy

from . import light_motion, materials, objects, view, world
from .common import Json, Losses
from .light_table import LightTable
from .lights import is_portal

# Tells the loader that nothing was dropped unseen.
ADDON_FORMAT = 1


@dataclass
class Job:
    """One export."""

    losses: Losses = field(default_factory=Losses)
    failures: list[Exception] = field(default_factory=list)
    is_complete: bool = False


def hook(method: Callable[..., None]) -> Callable[..., None]:
    """The exporter would log a hook's exception and go on, so it is kept for the job's owner."""

    @functools.wraps(method)
    def guarded(self: "Hooks", *arguments: Any) -> None:
        if Hooks.job is None:
            return
        try:
            method(self, Hooks.job, *arguments)
        except Exception as error:
            Hooks.job.failures.append(error)

    return guarded


class Hooks:
    """The methods are in the order of their calls."""

    job: ClassVar[Job | None] = None
    lights: LightTable

    @hook
    def gather_asset_hook(self, job: Job, asset: Any, settings: Json) -> None:
        asset.extras = (asset.extras or {}) | {"lampgrid": {"addon": ADDON_FORMAT}}
        self.lights = LightTable(job.losses)

    @hook
    def gather_tree_filter_tag_hook(self, job: Job, tree: Any, settings: Json) -> None:
        objects.drop_unrendered(tree, bpy.context.view_layer)
        objects.drop_doubles(tree)

    @hook
    def vtree_after_filter_hook(self, job: Job, tree: Any, settings: Json) -> None:
        objects.put_camera_first(tree, bpy.context.scene.camera)
        # The exporter has turned the lights' nodes, and must not convert the lights too:
        # that of 5.0 fails on one that has a temperature or is not normalized.
        settings["gltf_lights"] = False

    @hook
    def gather_material_hook(self, job: Job, material: Any, source: bpy.types.Material, settings: Json) -> None:
        materials.scale_emission(material)
        materials.find_losses(source.original, job.losses)

    @hook
    def gather_scene_hook(self, job: Job, scene: Any, source: bpy.types.Scene, settings: Json) -> None:
        # Animations turn the lights' nodes only if this is set.
        settings["gltf_lights"] = True
        tree = settings["vtree"]
        for entry in tree.nodes.values():
            thing = entry.blender_object
            if thing is None and isinstance(entry.data, bpy.types.Light):
                job.losses.add(entry.original_object, "the lights that its geometry nodes make are not exported")
            if thing is None or entry.node is None or entry.blender_bone:
                continue
            objects.find_losses(thing, job.losses)
            if thing.type == "LIGHT" and not is_portal(thing.data):
                self.lights.add(thing, entry.node, entry.matrix_world)
        objects.mark_shadows(tree)
        found = world.extras(source.world, job.losses) | view.extras(source, job.losses)
        scene.extras = found | (scene.extras or {})

    @hook
    def gather_gltf_hook(self, job: Job, active: int, scenes: list[Any], animations: list[Any], settings: Json) -> None:
        if not settings["gltf_animations"]:
            return
        made = light_motion.animation(bpy.context.scene, self.lights.listed, job.losses)
        if animations and settings["gltf_animation_mode"] == "SCENE":
            for channel in made.channels:
                channel.sampler += len(animations[0].samplers)
            animations[0].channels += made.channels
            animations[0].samplers += made.samplers
        elif made.channels:
            animations.append(made)

    @hook
    def gather_gltf_extensions_hook(self, job: Job, document: Any, settings: Json) -> None:
        self.lights.write(document)
        job.is_complete = True
