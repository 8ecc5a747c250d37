"""The unit, and what every part of an export shares."""

import base64
from typing import Any

import bpy

# A radiance of 1 in Blender, in cd/m². Lights, emission, the world and the exposure all take it.
NITS_PER_UNIT = 683.0

Json = dict[str, Any]


class ExportError(Exception):
    """Nothing was written. The text is for the user."""


class Losses:
    """What an export could not carry, each once, in the order found."""

    def __init__(self) -> None:
        self._found: dict[str, None] = {}

    def add(self, owner: bpy.types.ID, loss: str) -> None:
        kind = owner.type if isinstance(owner, bpy.types.Object) else owner.id_type
        self._found[f'{kind.lower()} "{owner.name}": {loss}'] = None

    def messages(self) -> list[str]:
        return list(self._found)


def data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode('ascii')}"


def is_animated(owner: bpy.types.ID) -> bool:
    """Whether keys or drivers move its own properties, or those of its nodes."""
    holders = (owner, getattr(owner, "node_tree", None))
    motions = [getattr(holder, "animation_data", None) for holder in holders]
    return any(motion and (motion.action or motion.drivers or motion.nla_tracks) for motion in motions)
