//! Lights columns of fog as any receivers are lit, and lays them over pixels and fragments.

use bytemuck::Zeroable;
use glam::{UVec2, Vec2};
use lampgrid_frame::FogGrid;

use super::Inputs;
use super::reach::{ALL_SLOTS, Clustered};
use super::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::capacities::Band;
use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_grid};
use crate::interface::{Fog, FogColumn, FogColumnParams, FogOverParams, Hits, QUARTERS, ReachParams, call};

const _: () = assert!(QUARTERS == FogGrid::QUARTERS);

/// A frame's fog, which all its samples share.
pub(crate) struct FogVolume {
    grid: FogGrid,
    fog: Buffer<Fog>,
    columns: Buffer<FogColumn>,
    /// For each slice: its own light, and after [`sum`](Self::sum) that of the slices before it too.
    scattered: Buffer<[f32; 4]>,
}

/// The columns and rows of a grid's receivers.
fn receivers_of(grid: &FogGrid) -> [u32; 2] {
    [grid.size.x, grid.size.y * grid.slices]
}

impl FogVolume {
    /// With any contents.
    pub fn new(gpu: &mut Gpu, inputs: &Inputs, fog: &lampgrid_scene::Fog, grid: FogGrid) -> Result<Self> {
        let packed = Fog {
            color: fog.color.to_array(),
            density: fog.density,
            anisotropy: fog.anisotropy,
            range: fog.range,
            base_height: (fog.base_height - inputs.plan.origin.y).clamp(-1e17, 1e17) as f32,
            inverse_falloff: fog.falloff_height.map_or(0.0, f32::recip),
            first_column: grid.first.to_array(),
            size: grid.size.to_array(),
            spacing: grid.spacing,
            slices: grid.slices,
            ..Zeroable::zeroed()
        };
        let columns = u64::from(grid.size.element_product());
        Ok(Self {
            grid,
            fog: gpu.upload("the fog", &[packed])?,
            columns: gpu.buffer("the columns of fog", columns)?,
            scattered: gpu.buffer("the slices of fog", columns * u64::from(grid.slices))?,
        })
    }

    /// The columns end at the scene's solid surfaces, or else at those that an engine has `handed_over`.
    pub fn receivers(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        handed_over: Option<(&ReceiverArray, &GBuffer)>,
    ) -> Result<(ReceiverArray, GBuffer)> {
        let Self { grid, fog, columns, .. } = self;
        let array = ReceiverArray::new(gpu, inputs, ReceiverKind::Fog, receivers_of(grid), Vec2::ZERO)?;
        let params = FogColumnParams { first_pixel: grid.pixel_of(UVec2::ZERO, inputs.view).to_array() };
        let each_column = over_grid(grid.size.to_array());
        if let Some((pixels, GBuffer { receivers, .. })) = handed_over {
            let end = call::FogColumnsByPixels { columns, fog, frame: &pixels.frame, params, receivers };
            gpu.dispatch(&array.features, &end, each_column)?;
        } else {
            let (attributes, bvh) = (&inputs.on_device.attributes, &inputs.on_device.bvh);
            let end = call::FogColumnsByRays { attributes, bvh, columns, fog, frame: &array.frame, params };
            gpu.dispatch(&array.features, &end, each_column)?;
        }
        let gbuffer = array.gbuffer(gpu)?;
        let place = call::FogReceivers {
            columns,
            fog,
            frame: &array.frame,
            materials_out: &gbuffer.receivers.gbuffer_materials,
            receivers: &gbuffer.receivers,
        };
        gpu.dispatch(&array.features, &place, array.each())?;
        Ok((array, gbuffer))
    }

    /// Adds up the light that one band's masks let through.
    pub fn scatter(&self, gpu: &mut Gpu, inputs: &Inputs, clustered: Clustered, band: Band) -> Result<()> {
        let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
        let scatter = call::FogScatter {
            columns: &self.columns,
            fog: &self.fog,
            frame: &array.frame,
            lights: &inputs.on_device.lights.records,
            lists,
            params: ReachParams { first_row: band.first_row, slots: ALL_SLOTS, rows: band.rows, spacing: 1 },
            reach_pass,
            receivers,
            scattered: &self.scattered,
        };
        gpu.dispatch(&array.features, &scatter, array.each_in(band.rows))
    }

    pub fn sum(&self, gpu: &mut Gpu) -> Result<()> {
        let sum = call::FogSum { fog: &self.fog, scattered: &self.scattered };
        gpu.run(&sum, over_grid(self.grid.size.to_array()))
    }

    pub fn lay_over_pixels(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let Self { fog, columns, scattered, .. } = self;
        let GBuffer { receivers, colors } = gbuffer;
        let params = self.params_for(inputs);
        let over =
            call::FogOverPixels { colors, columns, fog, frame: &pixels.frame, params, receivers, scattered };
        gpu.dispatch(&pixels.features, &over, pixels.each())?;
        gpu.end_pass("veil");
        Ok(())
    }

    pub fn lay_over_fragments(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        fragments: &ReceiverArray,
        gbuffer: &GBuffer,
        hits: &Hits,
    ) -> Result<()> {
        let Self { fog, columns, scattered, .. } = self;
        let GBuffer { receivers, colors } = gbuffer;
        let params = self.params_for(inputs);
        let frame = &fragments.frame;
        let over = call::FogOverFragments { colors, columns, fog, frame, hits, params, receivers, scattered };
        gpu.dispatch(&fragments.features, &over, fragments.each())
    }

    fn params_for(&self, inputs: &Inputs) -> FogOverParams {
        FogOverParams { corner: self.grid.corner_of(inputs.view).to_array() }
    }
}
