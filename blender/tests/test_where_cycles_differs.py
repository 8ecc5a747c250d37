"""Clear white glass can give no more light than arrives. These are the cases in which Cycles has it give more."""

import sys

import pictures
from stage import Stage, bpy, light, shader_of, square

SAMPLES = 32


class WhereCyclesDiffers(Stage):
    def gains(self, add_glass, roughness):
        """The floor's light with the glass over that without it, by Cycles and by lampgrid."""
        bare = pictures.by_cycles(SAMPLES).mean()
        paint = square("Glass", 0, 0, Base_Color=(1, 1, 1, 1), Specular_IOR_Level=0.5, Transmission_Weight=1).data
        shader_of(paint).inputs["Roughness"].default_value = roughness
        add_glass().data.materials.append(paint.materials[0])
        theirs = pictures.by_cycles(SAMPLES).mean() / bare
        ours = pictures.by_lampgrid().mean() / bare
        print(f"\n{self._testMethodName}: Cycles {theirs:.2f}, lampgrid {ours:.2f}", file=sys.__stderr__)
        return theirs, ours

    def test_a_rough_shade_of_one_sheet(self):
        lamp = light("POINT", energy=25, shadow_soft_size=0.04)
        self.scene.cycles.sample_clamp_indirect = 0

        def shade():
            bpy.ops.mesh.primitive_uv_sphere_add(radius=0.2, location=lamp.location)
            return bpy.context.object

        theirs, ours = self.gains(shade, roughness=0.8)
        self.assertGreater(theirs, 1.3)
        self.assertAlmostEqual(ours, 1, delta=0.03)

    def test_the_sun_through_a_pane_that_casts_no_shadow(self):
        light("SUN", energy=1, angle=0.035)

        def pane():
            bpy.ops.mesh.primitive_cube_add(location=(0, 0, 1), scale=(4, 4, 0.005))
            bpy.context.object.visible_shadow = False
            return bpy.context.object

        theirs, ours = self.gains(pane, roughness=0)
        self.assertGreater(theirs, 1.5)
        self.assertAlmostEqual(ours, 1, delta=0.03)
