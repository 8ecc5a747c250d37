"""Reads the shader nodes of a light or a world, as far as they come to one colour."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import bpy
from mathutils import Vector

from .common import Losses

WHITE = Vector((1.0, 1.0, 1.0)).freeze()
BLACK = Vector((0.0, 0.0, 0.0)).freeze()
LUMINANCE = Vector((0.2126, 0.7152, 0.0722)).freeze()
# From this version on, materials and worlds always use their nodes.
ALWAYS_NODES = (5, 0)


def output_of(owner: bpy.types.ID) -> bpy.types.Node | None:
    """The output node that Cycles takes, if the owner uses nodes."""
    has_switch = isinstance(owner, bpy.types.Light) or bpy.app.version < ALWAYS_NODES
    if owner.node_tree is None or (has_switch and not owner.use_nodes):
        return None
    return owner.node_tree.get_output_node("CYCLES")


def source_of(socket: bpy.types.NodeSocket) -> bpy.types.NodeSocket | None:
    """The output that feeds an input, past reroutes and muted nodes."""
    link = next((link for link in socket.links if link.is_valid and not link.is_muted), None)
    if link is None:
        return None
    node = link.from_node
    if node.type == "REROUTE":
        return source_of(node.inputs[0])
    if node.mute:
        passed = [inner.from_socket for inner in node.internal_links if inner.to_socket == link.from_socket]
        return source_of(passed[0]) if passed else None
    return link.from_socket


def upstream(node: bpy.types.Node) -> Iterator[bpy.types.Node]:
    """Every node that feeds this one, those within groups included."""
    seen = {node}
    waiting = [node]
    while waiting:
        current = waiting.pop()
        feeders = [source.node for source in map(source_of, current.inputs) if source]
        if current.type == "GROUP" and current.node_tree:
            feeders += [inner for inner in current.node_tree.nodes if inner.type == "GROUP_OUTPUT"]
        for feeder in feeders:
            if feeder not in seen:
                seen.add(feeder)
                waiting.append(feeder)
                yield feeder


def blackbody(kelvin: float) -> Vector:
    """Blender gives its own table only through a light."""
    probe = bpy.data.lights.new("lampgrid", "POINT")
    try:
        probe.use_temperature = True
        probe.temperature = kelvin
        return Vector(probe.temperature_color)
    finally:
        bpy.data.lights.remove(probe)


@dataclass
class Product:
    """Reads a shader as a colour times at most one texture node of the type `texture_type`."""

    owner: bpy.types.ID
    texture_type: str
    losses: Losses
    texture: bpy.types.Node | None = field(default=None, init=False)

    def of_shader(self, socket: bpy.types.NodeSocket) -> Vector:
        source = source_of(socket)
        if source is None:
            return BLACK
        node = source.node
        if node.type in ("EMISSION", "BACKGROUND"):
            return self.of_input(node.inputs["Color"]) * self.of_input(node.inputs["Strength"])
        shaders = [each for each in node.inputs if each.type == "SHADER" and source_of(each)]
        if shaders:
            self.losses.add(self.owner, f'of the node "{node.name}", only the first shader is exported')
            return self.of_shader(shaders[0])
        if node.type == self.texture_type:
            return self.of_input(socket)
        self.losses.add(self.owner, f'the node "{node.name}" is not exported; plain white takes its place')
        return WHITE

    def of_input(self, socket: bpy.types.NodeSocket) -> Vector:
        source = source_of(socket)
        color = source and self._of_output(source)
        if source and color is None:
            self.losses.add(self.owner, f'the node "{source.node.name}" is not exported; the value under its link is')
        color = _stored(socket) if color is None else color
        is_grey = min(color) == max(color)
        return WHITE * color.dot(LUMINANCE) if socket.type == "VALUE" and not is_grey else color

    def _of_output(self, socket: bpy.types.NodeSocket) -> Vector | None:
        node = socket.node
        if node.type in ("RGB", "VALUE"):
            return _stored(socket)
        if node.type == "BLACKBODY":
            return blackbody(self.of_input(node.inputs["Temperature"]).x)
        if node.type == "LIGHT_FALLOFF" and socket.identifier == "Quadratic":
            return self.of_input(node.inputs["Strength"])
        if node.type == "MATH" and node.operation == "MULTIPLY" and not node.use_clamp:
            return self.of_input(node.inputs[0]) * self.of_input(node.inputs[1])
        if node.type == self.texture_type and self.texture is None:
            self.texture = node
            return self.of_input(node.inputs["Strength"]) if "Strength" in node.inputs else WHITE
        return None


def _stored(socket: bpy.types.NodeSocket) -> Vector:
    if socket.type == "SHADER":
        return WHITE
    return WHITE * socket.default_value if socket.type == "VALUE" else Vector(socket.default_value[:3])
