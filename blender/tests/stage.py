"""A matt floor seen from above, and what the tests put on it."""

import json
import struct
import tempfile
import unittest
from pathlib import Path

import installed
from installed import bpy

GLB_JSON_LENGTH_AT = 12
GLB_JSON_AT = 20
SIDE = 64


def document_of(path):
    content = path.read_bytes()
    (length,) = struct.unpack_from("<I", content, GLB_JSON_LENGTH_AT)
    return json.loads(content[GLB_JSON_AT : GLB_JSON_AT + length])


def named(items, name):
    return next(item for item in items if item.get("name") == name)


def assign(thing, **settings):
    for key, value in settings.items():
        setattr(thing, key, value)
    return thing


def place(name, data, **settings):
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return assign(made, **settings)


def light(kind, name="Lamp", **settings):
    return place(name, assign(bpy.data.lights.new(name, kind), **settings), location=(0.2, 0.1, 1.5))


def nodes_of(owner):
    if bpy.app.version < (5, 0) or isinstance(owner, bpy.types.Light):
        owner.use_nodes = True
    return owner.node_tree.nodes


def feed(socket, kind, **settings):
    """Links a new node to an input."""
    node = assign(socket.id_data.nodes.new(kind), **settings)
    socket.id_data.links.new(node.outputs[0], socket)
    return node


def square(name, half, height, **inputs):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(-half, -half, 0), (half, -half, 0), (half, half, 0), (-half, half, 0)], [], [(0, 1, 2, 3)])
    mesh.materials.append(bpy.data.materials.new(name))
    for key, value in {"Specular_IOR_Level": 0.0, **inputs}.items():
        shader_of(mesh).inputs[key.replace("_", " ")].default_value = value
    return place(name, mesh, location=(0, 0, height))


def shader_of(mesh):
    return nodes_of(mesh.materials[0])["Principled BSDF"]


def background():
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    return nodes_of(world)["Background"]


class Stage(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.folder = Path(tempfile.mkdtemp(dir=installed.FOLDER))
        self.file = self.folder / "scene.glb"
        self.scene = assign(bpy.context.scene, frame_end=10)
        self.floor = square("Floor", 4, 0)
        lens = assign(bpy.data.cameras.new("Camera"), type="ORTHO", ortho_scale=4)
        self.scene.camera = place("Camera", lens, location=(0, 0, 0.5))
        assign(self.scene.render, resolution_x=SIDE, resolution_y=SIDE)

    def export(self, **options):
        """Gives the file's JSON, and keeps the warnings."""
        self.losses = installed.addon.export.export(self.file, **options)
        return document_of(self.file)

    def assert_lost(self, *words):
        self.assertTrue(any(all(word in loss for word in words) for loss in self.losses), f"{words}: {self.losses}")
