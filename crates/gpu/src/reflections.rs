//! What smooth receivers show of the scene: one ray each, whose hits are lit as any receivers are.

use glam::Vec2;

use crate::capacities::Further;
use crate::encoder::{Buffer, Result};
use crate::gpu::Gpu;
use crate::interface::{Colors, call};
use crate::order::{Order, for_fragments};
use crate::passes::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::passes::{self, Inputs};

pub(crate) struct Reflections {
    weights: Buffer<[f32; 4]>,
    colors: Colors,
}

impl Order<'_> {
    /// `None` if none of these receivers can be a mirror.
    pub fn reflect(
        &mut self,
        gpu: &mut Gpu,
        array: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<Option<Reflections>> {
        if !array.features.reflects {
            return Ok(None);
        }
        gpu.as_one_pass("mirrors", |gpu| self.light_mirrored(gpu, array, gbuffer)).map(Some)
    }

    fn light_mirrored(
        &mut self,
        gpu: &mut Gpu,
        array: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<Reflections> {
        let settings = &for_fragments(self.inputs.settings);
        let inputs = &Inputs { settings, ..self.inputs };
        let found = passes::resolve::ray_hits(gpu, array)?;
        let weights = gpu.buffer("the mirrors' weights", array.count())?;
        let rays = call::ReflectionRays {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame: &array.frame,
            hits: &found,
            mirror_weights: &weights,
            receivers: &gbuffer.receivers,
        };
        gpu.dispatch(&array.features, &rays, array.each())?;

        let mirrored = &ReceiverArray::new(gpu, inputs, ReceiverKind::Mirrored, array.size, Vec2::ZERO)?;
        let met = passes::resolve::resolve(gpu, inputs, mirrored, &found)?;
        let of_pixels = array.kind == ReceiverKind::Pixels;
        let which = if of_pixels { Further::MirroredByPixels } else { Further::MirroredByFragments };
        self.light_further(gpu, inputs, which, (mirrored, &met), |gpu, clustered, band| {
            passes::shade::shade(gpu, inputs, clustered, &met.colors, band)
        })?;
        if of_pixels {
            passes::sky::light_image(gpu, inputs, mirrored, &met)?;
        } else {
            passes::sky::light_singly(gpu, inputs, mirrored, &met)?;
        }
        self.add_bounce(gpu, mirrored, &met)?;
        Ok(Reflections { weights, colors: met.colors })
    }
}

impl Reflections {
    pub fn add_to(&self, gpu: &mut Gpu, array: &ReceiverArray, colors: &Colors) -> Result<()> {
        let add = call::ReflectionAdd {
            colors,
            frame: &array.frame,
            mirror_weights: &self.weights,
            mirrored_radiance: &self.colors.radiance,
            mirrored_unlit: &self.colors.unlit,
        };
        gpu.dispatch(&array.features, &add, array.each())?;
        gpu.end_pass("mirrors");
        Ok(())
    }
}
