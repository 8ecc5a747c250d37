//! The light of the sky without its suns, and the background. [`SkySampling`] has the rules.

use bytemuck::Zeroable;
use glam::{Mat3, Vec2};
use lampgrid_frame::{Show, SkySampling};

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::encoder::Result;
use crate::gpu::{Gpu, over_grid};
use crate::interface::{
    Receivers, SkyFrame, SkyGatherParams, SkyLight, SkyRayParams, SkyShadeParams, SkySums, TILE_SIDE, call,
};

/// So that no dispatch is long, and lavapipe's turns suffice.
const RAYS_A_DISPATCH: u32 = 16;
const ALONG_ROWS: [u32; 2] = [1, 0];
const ALONG_COLUMNS: [u32; 2] = [0, 1];

/// How much of the sky some receivers see.
pub(crate) struct SkyShadows {
    sky_light: SkyLight,
    sums: SkySums,
    place: SkyShadeParams,
}

/// `None` if no sky shows. `part` is that of the directions.
fn sky_light(
    gpu: &mut Gpu,
    inputs: &Inputs,
    kind: ReceiverKind,
    sampling: &SkySampling,
    part: u32,
) -> Result<Option<SkyLight>> {
    let show = inputs.settings.show;
    let shown = inputs.scene.sky().filter(|_| matches!(show, Show::Shaded | Show::Irradiance));
    let Some((sky, on_device)) = shown.zip(inputs.on_device.sky.as_ref()) else { return Ok(None) };
    let traced = sampling.view(inputs.view)?.region();
    let frame = SkyFrame {
        image_from_world: Mat3::from_quat(sky.rotation).to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]),
        levels: on_device.levels,
        total: sky.image.total().to_array(),
        intensity: sky.intensity,
        first_lobe: on_device.first_lobe,
        first_direction: on_device.texel_of_direction(sampling.directions, part),
        shows_background: (sky.visible && show == Show::Shaded && kind == ReceiverKind::Pixels).into(),
        parts: sampling.parts,
        spacing: sampling.spacing,
        rays: sampling.rays,
        gloss_rays: sampling.gloss_rays,
        loose_weight: sampling.loose_weight(),
        least_cosine: SkySampling::LEAST_COSINE,
        most_slope: SkySampling::MOST_SLOPE,
        near_spacings: SkySampling::NEAR_SPACINGS,
        least_frost: SkySampling::LEAST_FROST,
        shared_gloss: SkySampling::SHARED_GLOSS,
        spread_gloss: SkySampling::SPREAD_GLOSS,
        matt_gloss: SkySampling::MATT_GLOSS,
        first_pixel: [traced.x, traced.y],
    };
    Ok(Some(SkyLight {
        sky: gpu.upload("the sky", &[frame])?,
        sky_texels: on_device.texels.clone(),
        sky_background: on_device.background.clone(),
    }))
}

/// With any contents.
fn sums(gpu: &mut Gpu, array: &ReceiverArray) -> Result<SkySums> {
    Ok(SkySums {
        open_sums: gpu.buffer("the sky's sums", array.count())?,
        whole_sums: gpu.buffer("the sky's sums", array.count())?,
    })
}

impl SkyShadows {
    /// Of the sample at `offset`. A region's border is drawn here, since its pixels lend their rays.
    pub fn of_pixels(
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        receivers: &Receivers,
        offset: Vec2,
    ) -> Result<Option<Self>> {
        if inputs.scene.sky().is_none() {
            return Ok(None);
        }
        let sampling = &SkySampling::of_pixels(inputs.scene, inputs.view, inputs.settings);
        let part = sampling.part_at(inputs.settings, offset);
        let Some(sky_light) = sky_light(gpu, inputs, pixels.kind, sampling, part)? else { return Ok(None) };
        let view = &sampling.view(inputs.view)?;
        if view == inputs.view {
            return Self::trace(gpu, inputs, pixels, receivers, sampling, sky_light).map(Some);
        }
        let bordered = &Inputs { view, ..*inputs };
        let array = &ReceiverArray::new(gpu, bordered, pixels.kind, bordered.size(), offset)?;
        let hits = super::surfaces::surfaces(gpu, bordered, array, offset)?;
        let gbuffer = super::resolve::resolve(gpu, bordered, array, &hits)?;
        let mut shadows = Self::trace(gpu, bordered, array, &gbuffer.receivers, sampling, sky_light)?;
        let [inner, outer] = [inputs.view.region(), view.region()];
        shadows.place.corner = [inner.x - outer.x, inner.y - outer.y];
        Ok(Some(shadows))
    }

    fn trace(
        gpu: &mut Gpu,
        inputs: &Inputs,
        array: &ReceiverArray,
        receivers: &Receivers,
        sampling: &SkySampling,
        sky_light: SkyLight,
    ) -> Result<Self> {
        let place = SkyShadeParams { columns: array.size[0], ..Zeroable::zeroed() };
        let mut shadows = Self { sky_light, sums: sums(gpu, array)?, place };
        let gloss_rays = if array.features.shows_irradiance { 0 } else { sampling.gloss_rays };
        let at_once = if gpu.supervision.spares_turns { 1 } else { RAYS_A_DISPATCH };
        let groups = over_grid(array.size.map(|side| side.next_multiple_of(TILE_SIDE * sampling.spacing)));
        for first_ray in (0..(sampling.rays + gloss_rays).max(1)).step_by(at_once as usize) {
            let rays = call::SkyRays {
                attributes: &inputs.on_device.attributes,
                bvh: &inputs.on_device.bvh,
                frame: &array.frame,
                params: SkyRayParams { first_ray, end_ray: first_ray + at_once },
                receivers,
                sky_light: &shadows.sky_light,
                sky_sums: &shadows.sums,
            };
            gpu.dispatch(&array.features, &rays, groups)?;
        }
        gpu.end_pass("sky");
        if sampling.spacing > 1 {
            for axis in [ALONG_ROWS, ALONG_COLUMNS] {
                shadows.sums = shadows.gathered(gpu, inputs, array, receivers, sampling.spacing, axis)?;
            }
        }
        Ok(shadows)
    }

    fn gathered(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        receivers: &Receivers,
        spacing: u32,
        axis: [u32; 2],
    ) -> Result<SkySums> {
        let (frame, sky_light) = (&pixels.frame, &self.sky_light);
        let params = SkyGatherParams { axis };
        let sky_links = &gpu.buffer("the sky's links", pixels.count())?;
        let link = call::SkyLink {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame,
            params,
            receivers,
            sky_light,
            sky_links,
        };
        // A region may start within a span.
        let spans = |side: u32| side.div_ceil(spacing) + 1;
        let [columns, rows] = pixels.size;
        let grid = if axis == ALONG_ROWS { [spans(columns), rows] } else { [columns, spans(rows)] };
        gpu.dispatch(&pixels.features, &link, over_grid(grid))?;
        gpu.end_pass("links");
        let gathered = sums(gpu, pixels)?;
        let gather = call::SkyGather {
            frame,
            open_out: &gathered.open_sums,
            params,
            receivers,
            sky_light,
            sky_links,
            sky_sums: &self.sums,
            whole_out: &gathered.whole_sums,
        };
        gpu.dispatch(&pixels.features, &gather, pixels.each())?;
        gpu.end_pass("gather");
        Ok(gathered)
    }

    /// Adds the light, also where receivers have since borrowed a guide's.
    pub fn shade(&self, gpu: &mut Gpu, array: &ReceiverArray, gbuffer: &GBuffer) -> Result<()> {
        let shade = call::SkyShade {
            colors: &gbuffer.colors,
            frame: &array.frame,
            params: self.place,
            receivers: &gbuffer.receivers,
            sky_light: &self.sky_light,
            sky_sums: &self.sums,
        };
        gpu.dispatch(&array.features, &shade, array.each())?;
        gpu.end_pass("shade");
        Ok(())
    }
}

/// Adds the sky's light to fragments or points, which share no rays.
pub(crate) fn light_singly(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
) -> Result<()> {
    let sampling = &match array.kind {
        ReceiverKind::Points => SkySampling::of_points(inputs.settings),
        _ => SkySampling::of_fragments(inputs.settings),
    };
    light(gpu, inputs, array, gbuffer, sampling)
}

/// Adds it to the hits of the pixels' mirror rays, which share theirs as the pixels do.
pub(crate) fn light_image(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
) -> Result<()> {
    light(gpu, inputs, array, gbuffer, &SkySampling::of_pixels(inputs.scene, inputs.view, inputs.settings))
}

fn light(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
    sampling: &SkySampling,
) -> Result<()> {
    let Some(sky_light) = sky_light(gpu, inputs, array.kind, sampling, 0)? else { return Ok(()) };
    SkyShadows::trace(gpu, inputs, array, &gbuffer.receivers, sampling, sky_light)?.shade(gpu, array, gbuffer)
}
