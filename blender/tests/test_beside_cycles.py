"""Each kind of light, through the add-on and the program, is as bright as in Cycles, and in the same place."""

import math

import numpy as np
import pictures
from stage import Stage, assign, background, bpy, feed, light, nodes_of, square

SAMPLES = 32
BLOCK = 8


def lopsided_profile():
    """Brightest in the plane at 30°, so that a turn or a mirror shows. Its steps are small, as Cycles draws curves through them."""
    angles = np.arange(0, 91, 5)
    planes = np.arange(0, 361, 5)
    candelas = 50 + 40 * np.outer(np.cos(np.radians(planes - 30)), np.sin(np.radians(angles)))
    rows = [(1, -1, 1, len(angles), len(planes), 1, 2, 0, 0, 0), (1, 1, 10), angles, planes, *candelas]
    return "IESNA:LM-63-2002\nTILT=NONE\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


class BesideCycles(Stage):
    def assert_matches(self, *options, tolerance=0.03):
        """No block is off by more than this share of the brightest."""
        ours = pictures.blocks(pictures.by_lampgrid(*options), BLOCK)
        theirs = pictures.blocks(pictures.by_cycles(SAMPLES), BLOCK)
        self.assertGreater(theirs.max(), 0.01)
        self.assertLess(np.abs(ours - theirs).max() / theirs.max(), tolerance)

    def test_point_with_temperature_and_exposure(self):
        light("POINT", energy=20, color=(1, 0.8, 0.9), use_temperature=True, temperature=3000, exposure=1)
        self.assert_matches()

    def test_point_that_is_not_normalized(self):
        lamp = light("POINT", energy=50, normalize=False)
        for lamp.data.shadow_soft_size in (0.0, 0.1):
            self.assert_matches()

    def test_light_with_nodes(self):
        emission = nodes_of(light("POINT", energy=20, color=(0.5, 1, 1)).data)["Emission"]
        emission.inputs["Strength"].default_value = 3
        feed(emission.inputs["Color"], "ShaderNodeBlackbody").inputs[0].default_value = 4000
        self.assert_matches()

    def test_spot(self):
        lamp = light("SPOT", energy=50, spot_size=1.4)
        lamp.rotation_euler = (0.2, 0.3, 0)
        for lamp.data.spot_blend in (0.0, 0.3):
            self.assert_matches(tolerance=0.06)

    def test_sun_with_its_penumbra(self):
        light("SUN", energy=2, angle=math.radians(20)).rotation_euler = (0.2, 0.1, 0)
        square("Roof", 1, 3, Base_Color=(0, 0, 0, 1))
        self.assert_matches()

    def test_point_with_its_penumbra(self):
        light("POINT", energy=100, shadow_soft_size=0.2).location.z = 3
        square("Roof", 0.3, 2, Base_Color=(0, 0, 0, 1))
        self.assert_matches()

    def test_stretched_rectangle(self):
        lamp = light("AREA", energy=20, shape="RECTANGLE", size=1, size_y=0.5)
        assign(lamp, scale=(2.5, 0.6, 4), rotation_euler=(0.3, 0, 0.5))
        for lamp.data.normalize in (True, False):
            self.assert_matches()

    def test_disc(self):
        light("AREA", energy=20, shape="DISK", size=2)
        self.assert_matches()

    def test_profile(self):
        lamp = light("POINT", energy=10, color=(1, 0.5, 0.2))
        lamp.rotation_euler.z = 0.4
        (self.folder / "lamp.ies").write_text(lopsided_profile())
        strength = nodes_of(lamp.data)["Emission"].inputs["Strength"]
        node = feed(strength, "ShaderNodeTexIES", mode="EXTERNAL", filepath=str(self.folder / "lamp.ies"))
        node.inputs["Strength"].default_value = 0.5
        self.assert_matches()

    def test_emission(self):
        square("Sign", 0.5, 1.5, Base_Color=(0, 0, 0, 1), Emission_Color=(1, 0.5, 0.2, 1), Emission_Strength=5)
        self.assert_matches()

    def test_shadow_visibility_is_not_inherited(self):
        light("SUN", energy=2, angle=0)
        parent = assign(square("Parent", 0.25, 2, Base_Color=(0, 0, 0, 1)), visible_shadow=False)
        assign(square("Child", 0.5, 0, Base_Color=(0, 0, 0, 1)), parent=parent, location=(1.25, 1.25, 0))
        self.assert_matches()

    def test_world_colour(self):
        inputs = background().inputs
        inputs["Color"].default_value = (0.2, 0.4, 0.9, 1)
        inputs["Strength"].default_value = 2
        self.assert_matches()

    def test_turned_world_image(self):
        bpy.data.objects.remove(self.floor)
        assign(self.scene.camera, rotation_euler=(math.pi / 2, 0, 0.3))
        assign(self.scene.camera.data, type="PERSP", lens=12)
        shader = background()
        shader.inputs["Strength"].default_value = 2
        texture = feed(shader.inputs["Color"], "ShaderNodeTexEnvironment")
        mapping = feed(texture.inputs["Vector"], "ShaderNodeMapping")
        feed(mapping.inputs["Vector"], "ShaderNodeTexCoord")
        mapping.inputs["Rotation"].default_value.z = 0.8
        up, around = np.mgrid[0:1:64j, 0:1:128j]
        pixels = np.dstack(
            [0.5 + 0.5 * np.sin(around * math.tau), 0.5 + 0.5 * np.cos(around * math.tau), up, up * 0 + 1]
        )
        for is_float, file_format, mapping.vector_type in ((True, "HDR", "POINT"), (False, "PNG", "TEXTURE")):
            image = bpy.data.images.new("Sky", 128, 64, float_buffer=is_float)
            image.pixels.foreach_set(pixels.astype(np.float32).ravel())
            assign(image, file_format=file_format, filepath_raw=str(self.folder / f"sky.{file_format.lower()}")).save()
            texture.image = bpy.data.images.load(image.filepath_raw)
            self.assert_matches()

    def test_a_light_that_moves_turns_and_brightens(self):
        lamp = light("AREA", energy=5, size=0.5)
        for frame in (1, 9):
            lamp.data.keyframe_insert("energy", frame=frame)
            lamp.data.keyframe_insert("color", frame=frame)
            lamp.keyframe_insert("rotation_euler", frame=frame)
            assign(lamp.data, energy=40, color=(1, 0.2, 0.2))
            lamp.rotation_euler.x = 1
        self.scene.frame_set(1)
        ours = pictures.by_lampgrid("--time", str(6 / self.scene.render.fps))
        self.scene.frame_set(6)
        np.testing.assert_allclose(
            pictures.blocks(ours, BLOCK), pictures.blocks(pictures.by_cycles(SAMPLES), BLOCK), atol=0.01
        )
