"""The file's lists of lights, and the nodes that hold them."""

import math
from dataclasses import dataclass
from typing import Any

import bpy
from mathutils import Matrix, Quaternion, Vector

from .common import Json, Losses
from .lights import IES, Converted, convert

# Cycles has a profile's first plane along the light's −y, and glTF along +x.
PROFILE_TURN = Quaternion((0.0, 0.0, 1.0), -math.pi / 2)


@dataclass
class Listed:
    light: bpy.types.Light
    owner: bpy.types.ID
    scale: Vector
    converted: Converted
    index: int


class LightTable:
    """Each object gets a light of its own, with its name, since its scale and its place are part of it."""

    def __init__(self, losses: Losses) -> None:
        self.losses = losses
        self.lists: dict[str, list[Json]] = {}
        self.listed: list[Listed] = []

    def add(self, thing: bpy.types.Object, node: Any, matrix: Matrix) -> None:
        """`matrix` is the exporter's, which has turned the light's y into its z."""
        from io_scene_gltf2.blender.com.extras import generate_extras
        from io_scene_gltf2.io.com.gltf2_io_extensions import Extension

        scale = Vector([matrix.col[axis].xyz.length for axis in (0, 2, 1)])
        converted = convert(thing.data, scale, thing, self.losses)
        extras = converted.extras | (generate_extras(thing.data) or {})
        entries = self.lists.setdefault(converted.extension, [])
        if converted.extension == IES:
            entry = {"uri": converted.profile_uri}
            if entry not in entries:
                entries.append(entry)
            held = {"light": entries.index(entry), **converted.fields}
            node = _turned_child(node, extras | (node.extras or {}))
        else:
            held = {"light": len(entries)}
            entries.append({"name": thing.name, **converted.fields, "extras": extras})
        node.extensions = (node.extensions or {}) | {
            converted.extension: Extension(converted.extension, held, required=False)
        }
        self.listed.append(Listed(thing.data, thing, scale, converted, held["light"]))

    def write(self, document: Any) -> None:
        for extension, entries in self.lists.items():
            document.extensions[extension] = {"lights": entries}


def _turned_child(parent: Any, extras: Json) -> Any:
    from io_scene_gltf2.io.com.gltf2_io import Node

    rotation = [PROFILE_TURN.x, PROFILE_TURN.y, PROFILE_TURN.z, PROFILE_TURN.w]
    child = Node.from_dict({"name": parent.name, "rotation": rotation})
    child.extras = extras
    parent.children.append(child)
    return child
