"""Which objects are rendered, which cast shadows, and what else of theirs is lost.

`tree` is the exporter's own: its `nodes`, by id, each pair an object with the glTF node made of it.
"""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy_extras.anim_utils import action_get_channelbag_for_slot

from .common import Losses, is_animated

LIGHT_FACTORS = ("diffuse_factor", "specular_factor")


def drop_unrendered(tree: Any, view_layer: bpy.types.ViewLayer) -> None:
    """The exporter overlooks excluded collections, and those within a hidden one."""
    rendered = set(_rendered(view_layer.layer_collection))
    waiting = list(tree.roots)
    while waiting:
        entry = tree.nodes[waiting.pop()]
        instanced = [
            child for child in entry.children if entry.children_type.get(child) == entry.CHILDREN_IS_IN_COLLECTION
        ]
        if entry.blender_object not in rendered:
            entry.keep_tag = False
            for child in instanced:
                tree.recursive_filter_tag(child, parent_keep_tag=False)
        if entry.blender_object.instance_type == "COLLECTION" or not entry.blender_object.is_instancer:
            waiting += set(entry.children) - set(instanced)


def drop_doubles(tree: Any) -> None:
    """While it seeks the instances of geometry nodes, the exporter takes text, curves and other instances again."""
    for entry in tree.nodes.values():
        if entry.blender_object is None and not has_geometry_nodes(entry.original_object):
            entry.keep_tag = False


def has_geometry_nodes(thing: bpy.types.Object) -> bool:
    return any(modifier.type == "NODES" for modifier in thing.modifiers)


def _rendered(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.Object]:
    if layer.collection.hide_render:
        return
    if not layer.exclude:
        yield from layer.collection.objects
    for child in layer.children:
        yield from _rendered(child)


def mark_shadows(tree: Any) -> None:
    """In lampgrid children inherit `castShadow`, and in Blender they do not."""
    waiting = [(root, True) for root in tree.roots]
    while waiting:
        uuid, inherited = waiting.pop()
        entry = tree.nodes[uuid]
        thing = entry.blender_object or getattr(entry, "original_object", None)
        casts = inherited
        if thing and getattr(entry.node, "mesh", None):
            casts = thing.visible_shadow and not _is_in_shadowless_instance(tree, entry)
            if casts != inherited:
                entry.node.extras = {"castShadow": casts} | (entry.node.extras or {})
        waiting += [(child, casts) for child in entry.children]


def _is_in_shadowless_instance(tree: Any, entry: Any) -> bool:
    while entry.parent_uuid is not None:
        parent = tree.nodes[entry.parent_uuid]
        is_instanced = parent.children_type.get(entry.uuid) == entry.CHILDREN_IS_IN_COLLECTION
        if is_instanced and not parent.blender_object.visible_shadow:
            return True
        entry = parent
    return False


def put_camera_first(tree: Any, camera: bpy.types.Object | None) -> None:
    """lampgrid starts from the first camera that it meets."""
    entry = next((each for each in tree.nodes.values() if camera and each.blender_object == camera), None)
    while entry:
        parent = tree.nodes.get(entry.parent_uuid)
        siblings = parent.children if parent else tree.roots
        siblings.insert(0, siblings.pop(siblings.index(entry.uuid)))
        entry = parent


def _is_driven(thing: bpy.types.Object, path: str) -> bool:
    motion = thing.animation_data
    if motion is None:
        return False
    keyed = action_get_channelbag_for_slot(motion.action, motion.action_slot)
    return bool(motion.drivers.find(path) or (keyed and keyed.fcurves.find(path)))


def find_losses(thing: bpy.types.Object, losses: Losses) -> None:
    data = thing.data
    linking = thing.light_linking
    found = {"light linking": linking.receiver_collection or linking.blocker_collection}
    found["animated visibility"] = _is_driven(thing, "hide_render")
    if thing.type == "CAMERA":
        found["panoramic lens"] = data.type not in ("PERSP", "ORTHO")
        found["shift"] = data.shift_x or data.shift_y
        found["depth of field"] = data.dof.use_dof
        found["animated lens"] = is_animated(data)
    elif thing.type == "LIGHT":
        found["influence"] = any(getattr(data, factor) != 1 for factor in LIGHT_FACTORS)
        found["ray visibility"] = not (thing.visible_diffuse and thing.visible_glossy)
    elif thing.type in ("VOLUME", "CURVES", "POINTCLOUD", "GREASEPENCIL"):
        found["geometry"] = True
    elif thing.type != "EMPTY":
        found["ray visibility, but for shadows"] = not (
            thing.visible_camera and thing.visible_diffuse and thing.visible_glossy
        )
        found["holdout or shadow catcher"] = thing.is_holdout or thing.is_shadow_catcher
        has_modifiers = any(modifier.type != "ARMATURE" for modifier in thing.modifiers)
        found["shape keys, as it has modifiers"] = has_modifiers and getattr(data, "shape_keys", None)
        found["modifiers that only a render shows"] = any(
            it.show_render and not it.show_viewport for it in thing.modifiers
        )
    for name in (name for name, is_used in found.items() if is_used):
        losses.add(thing, f"the export leaves out its {name}")
