"""What the file holds, what is said to be lost, and what is left untouched."""

from unittest import mock

from installed import addon
from stage import Stage, assign, background, bpy, document_of, feed, light, named, nodes_of, place, shader_of, square


def slide(thing):
    thing.keyframe_insert("location", frame=1)
    thing.location.x += 1
    thing.keyframe_insert("location", frame=10)
    return thing


class Contents(Stage):
    def test_a_plain_scene_loses_nothing_and_says_so(self):
        light("AREA")
        background()
        self.assertEqual(self.export()["asset"]["extras"], {"lampgrid": {"addon": 1}})
        self.assertEqual(self.losses, [])

    def test_exposure_makes_blenders_one_white(self):
        for transform, tone_map, stops in (
            ("Standard", "standard", 0),
            ("AgX", "agx", 2),
            ("Khronos PBR Neutral", "neutral", -1),
        ):
            assign(self.scene.view_settings, view_transform=transform, exposure=stops)
            extras = self.export()["scenes"][0]["extras"]
            self.assertEqual(extras["toneMap"], tone_map)
            self.assertAlmostEqual(683 * 2 ** -extras["exposure"] / 1.2, 2**stops)

    def test_custom_properties_are_kept_and_win(self):
        self.scene["fog"] = 0.25
        self.scene["exposure"] = 3
        light("POINT", use_shadow=False).data["radius"] = 0.5
        document = self.export()
        self.assertEqual([document["scenes"][0]["extras"][key] for key in ("fog", "exposure")], [0.25, 3])
        self.assertEqual(
            document["extensions"]["KHR_lights_punctual"]["lights"][0]["extras"], {"castShadow": False, "radius": 0.5}
        )

    def test_lights_take_their_objects_names(self):
        name = 'L"ampe\\ ❤ $(x)'
        place(name, light("POINT").data)
        self.assertEqual(
            {each["name"] for each in self.export()["extensions"]["KHR_lights_punctual"]["lights"]}, {"Lamp", name}
        )

    def test_the_active_camera_is_the_first(self):
        self.scene.camera = place("Zoom", bpy.data.cameras.new("Zoom"), parent=self.floor)
        self.assertEqual([camera["name"] for camera in self.export()["cameras"]], ["Zoom", "Camera"])

    def test_only_what_renders_is_exported(self):
        light("POINT", "Hidden").hide_render = True
        light("AREA", "Portal").data.cycles.is_portal = True
        library = bpy.data.collections.new("Library")
        self.scene.collection.children.link(library)
        library.objects.link(bpy.data.objects.new("Panel", bpy.data.lights.new("Panel", "AREA")))
        bpy.context.view_layer.layer_collection.children["Library"].exclude = True
        for scale in (1, 2):
            place("Copy", None, instance_type="COLLECTION", instance_collection=library, scale=(scale,) * 3)
        extensions = self.export()["extensions"]
        self.assertEqual(list(extensions), ["EXT_lights_area"])
        dim, bright = sorted(each["intensity"] for each in extensions["EXT_lights_area"]["lights"])
        self.assertAlmostEqual(bright / dim, 4, places=4)

    def test_geometry_nodes_give_their_instances_and_text_is_not_doubled(self):
        place("Text", assign(bpy.data.curves.new("Text", "FONT"), body="A"))
        group = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
        group.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
        scatter = feed(group.nodes.new("NodeGroupOutput").inputs[0], "GeometryNodeInstanceOnPoints")
        feed(scatter.inputs["Points"], "GeometryNodeMeshLine").inputs["Count"].default_value = 3
        feed(scatter.inputs["Instance"], "GeometryNodeMeshCube")
        self.floor.modifiers.new("Scatter", "NODES").node_group = group
        self.assertEqual(sum("mesh" in node for node in self.export()["nodes"]), 4)

    def test_all_motion_is_exported(self):
        slide(self.floor)
        slide(square("Lid", 1, 1))
        self.assertEqual([len(each["channels"]) for each in self.export()["animations"]], [2])
        self.assertEqual([len(each["channels"]) for each in self.export(animations="ACTIONS")["animations"]], [1, 1])

    def test_blenders_own_export_is_as_without_the_add_on(self):
        light("AREA")
        square("Sign", 1, 1, Emission_Strength=5)
        self.export()
        bpy.ops.export_scene.gltf(filepath=str(self.file), export_lights=True)
        document = document_of(self.file)
        self.assertNotIn("extras", document["asset"])
        self.assertNotIn("EXT_lights_area", document["extensionsUsed"])
        self.assertEqual(
            named(document["materials"], "Sign")["extensions"]["KHR_materials_emissive_strength"],
            {"emissiveStrength": 5},
        )


class Losses(Stage):
    def test_each_is_named(self):
        light("AREA", "Softbox", spread=1, shape="ELLIPSE", size_y=2)
        light("POINT", "Darkener", energy=-5)
        strength = nodes_of(light("POINT", "Bollard").data)["Emission"].inputs["Strength"]
        feed(strength, "ShaderNodeTexIES", mode="EXTERNAL", filepath=str(self.folder / "absent.ies"))
        cut = bpy.data.texts.new("cut.ies")
        cut.write("TILT=NONE\n1 -1 1 7 9 1 2 0 0 0 1 1 10 0 15")
        feed(nodes_of(light("POINT", "Sconce").data)["Emission"].inputs["Strength"], "ShaderNodeTexIES", ies=cut)
        feed(background().inputs["Color"], "ShaderNodeTexSky")
        feed(shader_of(self.floor.data).inputs["Base Color"], "ShaderNodeTexNoise")
        self.floor.visible_camera = False
        self.floor.keyframe_insert("hide_render")
        self.scene.camera.data.shift_x = 0.1
        self.scene.view_settings.view_transform = "Filmic"
        self.export()
        self.assert_lost('light "Softbox"', "spread")
        self.assert_lost('light "Softbox"', "ellipse")
        self.assert_lost('light "Darkener"', "negative")
        self.assert_lost('light "Bollard"', "absent.ies")
        self.assert_lost('light "Sconce"', "cut short")
        self.assert_lost('world "World"', "Sky Texture")
        self.assert_lost('material "Floor"', "Noise Texture")
        self.assert_lost('mesh "Floor"', "ray visibility")
        self.assert_lost('mesh "Floor"', "animated visibility")
        self.assert_lost('camera "Camera"', "shift")
        self.assert_lost('scene "Scene"', "Filmic")

    def test_an_absent_sky_is_named(self):
        image = assign(bpy.data.images.new("Dusk", 1, 1), source="FILE", filepath=str(self.folder / "absent.hdr"))
        feed(background().inputs["Color"], "ShaderNodeTexEnvironment", image=image)
        self.assertNotIn("sky", self.export()["scenes"][0]["extras"])
        self.assert_lost("Dusk", "cannot be read")


class Safety(Stage):
    def test_the_scene_is_left_as_it_was(self):
        lamp = slide(light("POINT", use_temperature=True, temperature=2000))
        lamp.data.keyframe_insert("energy", frame=1)
        feed(nodes_of(lamp.data)["Emission"].inputs["Color"], "ShaderNodeBlackbody")
        self.scene.frame_set(4, subframe=0.5)
        lamp.location.y = 7
        lamp.data.energy = 77
        bpy.context.view_layer.objects.active = self.floor
        bpy.ops.object.mode_set(mode="EDIT")

        def state():
            blocks = sorted(map(repr, bpy.data.user_map()))
            lamp_state = (tuple(lamp.location), lamp.data.energy, tuple(lamp.data.color))
            return blocks, lamp_state, self.scene.frame_float, self.floor.mode, list(self.scene.keys())

        before = state()
        self.export()
        self.assertEqual(state(), before)

    def test_a_failure_in_a_hook_keeps_the_old_file(self):
        self.file.write_bytes(b"old")
        with mock.patch.object(addon.world, "extras", side_effect=KeyError("socket")):
            with self.assertRaisesRegex(RuntimeError, "could not be exported.*socket"):
                bpy.ops.export_scene.lampgrid(filepath=str(self.file))
        self.assertEqual(self.file.read_bytes(), b"old")
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_a_bad_path_is_an_error(self):
        with self.assertRaisesRegex(RuntimeError, "cannot write.*absent"):
            bpy.ops.export_scene.lampgrid(filepath=str(self.folder / "absent/scene.glb"))
        with self.assertRaisesRegex(RuntimeError, "must end in .glb"):
            bpy.ops.export_scene.lampgrid(filepath=str(self.folder / "scene.blend"))
