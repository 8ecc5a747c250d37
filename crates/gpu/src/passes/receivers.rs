//! An array of points to light, and what its passes are told (`shaders/lib/{frame,receivers}.wgsl`).

use bytemuck::Zeroable;
use glam::{DVec3, Vec2};
use lampgrid_frame::{Assign, Bits, Quality, Shadows, Show};

use super::Inputs;
use crate::encoder::{Buffer, Format, Groups, Result, TextureDesc, TextureUsage};
use crate::gpu::{Gpu, over_grid};
use crate::interface::{
    COARSE_SPACING, Colors, Counters, FINISH_LAYER, Features, Frame, Lists, RECEIVER_TEXTURE_ROWS, Receivers,
    TILE_SIDE,
};

/// The strictest alignment that an API asks of a bound buffer's offset.
const BINDING_ALIGNMENT: u32 = 256;
/// Stands for a far plane at infinity, and can still be multiplied.
const FARTHEST: f32 = 1e30;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ReceiverKind {
    Pixels,
    /// Of blended surfaces.
    Fragments,
    /// The far sides of those that let light through.
    Backs,
    /// A caller's own.
    Points,
    /// The slices of the columns of fog.
    Fog,
    /// The points from which live bounce light leaves.
    Sources,
    /// What mirror rays have met.
    Mirrored,
}

pub(crate) struct ReceiverArray {
    pub kind: ReceiverKind,
    /// Columns and rows.
    pub size: [u32; 2],
    pub features: Features,
    pub frame: Buffer<Frame>,
    pub counters: Buffer<Counters>,
}

/// What is known of each receiver, and the light that it has gathered.
#[derive(Clone)]
pub(crate) struct GBuffer {
    pub receivers: Receivers,
    pub colors: Colors,
}

impl ReceiverArray {
    /// `offset` is that of the sample from each pixel's centre.
    pub fn new(
        gpu: &mut Gpu,
        inputs: &Inputs,
        kind: ReceiverKind,
        size: [u32; 2],
        offset: Vec2,
    ) -> Result<Self> {
        Ok(Self {
            kind,
            size,
            features: features(gpu, inputs, kind),
            frame: gpu.upload("the frame", &[frame(inputs, size, offset)])?,
            counters: gpu.zeroed("the counters", 1_u32)?,
        })
    }

    pub fn count(&self) -> u32 {
        self.size[0] * self.size[1]
    }

    /// The columns and rows of its tiles.
    pub fn tiles(&self) -> [u32; 2] {
        self.size.map(|side| side.div_ceil(TILE_SIDE))
    }

    /// Where the tiles' spans lie in [`Lists::spans`].
    pub fn tile_spans(&self) -> std::ops::Range<u64> {
        let [columns, rows] = self.tiles();
        let first = first_tile_span(self.size);
        first.into()..(first + columns * rows).into()
    }

    pub fn each(&self) -> Groups<'static> {
        over_grid(self.size)
    }

    /// The columns and rows of the lattice of `shaders/lib/coarse.wgsl`.
    pub fn coarse_size(&self) -> [u32; 2] {
        self.size.map(|side| side.div_ceil(COARSE_SPACING) + 1)
    }

    /// Of a texture with a texel for each of its points.
    pub fn coarse_desc(&self, format: Format) -> TextureDesc {
        TextureDesc::single(format, self.coarse_size(), TextureUsage::Storage)
    }

    /// Workgroups for so many rows of tiles.
    pub fn each_in(&self, rows: u32) -> Groups<'static> {
        Groups::Known([self.tiles()[0], rows])
    }

    /// Of a texture with a texel for each receiver, where `receiver_texel` finds it.
    pub fn texture_desc(&self, format: Format) -> TextureDesc {
        let [columns, rows] = self.size;
        let folded = [columns * rows.div_ceil(RECEIVER_TEXTURE_ROWS), rows.min(RECEIVER_TEXTURE_ROWS)];
        TextureDesc::single(format, folded, TextureUsage::Storage)
    }

    /// With any contents.
    pub fn gbuffer(&self, gpu: &mut Gpu) -> Result<GBuffer> {
        let thresholds = self.texture_desc(Format::R32Float);
        let thresholds =
            if self.features.has_residual { thresholds } else { TextureDesc { size: [1, 1], ..thresholds } };
        let layers = FINISH_LAYER + u32::from(self.features.has_finishes);
        let receivers = Receivers {
            positions: gpu.buffer("the receivers", self.count())?,
            gbuffer_materials: gpu.texture(
                "the receivers' materials",
                self.texture_desc(Format::Rgba32Uint).with_layers(layers),
            )?,
            fade_thresholds: gpu.texture("the fade thresholds", thresholds)?,
        };
        Ok(GBuffer { receivers, colors: self.colors(gpu)? })
    }

    /// With any contents.
    pub fn colors(&self, gpu: &mut Gpu) -> Result<Colors> {
        let unlit_count = if self.features.has_unlit { self.count() } else { 0 };
        Ok(Colors {
            radiance: gpu.buffer("the radiance", self.count())?,
            unlit: gpu.buffer("the unlit colours", unlit_count)?,
        })
    }

    /// With any contents, and room for so many ids.
    pub fn lists(&self, gpu: &mut Gpu, ids: u64) -> Result<Lists> {
        Ok(Lists {
            light_ids: gpu.buffer("the lists of lights", ids)?,
            spans: gpu.buffer("the receivers' spans", self.tile_spans().end)?,
        })
    }
}

/// Aligned, so that an engine can bind the tiles' spans alone.
fn first_tile_span([columns, rows]: [u32; 2]) -> u32 {
    (columns * rows).next_multiple_of(BINDING_ALIGNMENT / size_of::<[u32; 2]>() as u32)
}

fn features(gpu: &Gpu, inputs: &Inputs, kind: ReceiverKind) -> Features {
    let Inputs { plan, settings, on_device, .. } = *inputs;
    Features {
        tests_materials: plan.masked || plan.blended || plan.shadowless,
        has_alpha_textures: (plan.masked || plan.translucent_shadows) && on_device.has_alpha_textures,
        has_flat_tree: on_device.flat_roots.is_some(),
        bank_images: on_device.banks[0].images,
        has_spilled_texels: on_device.banks.len() > 1,
        has_finishes: plan.finishes && settings.show == Show::Shaded,
        has_unlit: plan.unlit,
        // In a fast frame only pixels are worth a penumbra, fog never is, and sources only for area lights.
        has_soft_lights: plan.soft
            && kind != ReceiverKind::Fog
            && (kind != ReceiverKind::Sources || plan.area_lights)
            && (kind == ReceiverKind::Pixels || settings.quality == Quality::Exact),
        has_area_lights: plan.area_lights,
        has_profiles: !inputs.scene.profiles().is_empty(),
        is_fast: settings.quality == Quality::Fast,
        lattice_takes_hard: false,
        lattice_takes_emitters: false,
        queues_emitters: false,
        skips_lost_glints: false,
        emitter_steps: 0,
        cuts_beams: false,
        filters_light: plan.translucent_shadows,
        tints_light: plan.tinted_shadows,
        wide_masks: plan.mask_bits != Bits::One
            || plan.tinted_shadows
            || plan.soft
            || gpu.supervision.spares_turns,
        has_residual: settings.blends_overflow() && (!plan.shares_overflow || gpu.supervision.spares_turns),
        has_bounce: settings.bounce.is_some(),
        has_shadows: settings.shadows != Shadows::Off,
        shows_irradiance: settings.show != Show::Shaded,
        frustum_cells: settings.assign == Assign::Frustum,
        hybrid_maps: settings.shadows == Shadows::Hybrid,
        in_software: gpu.capabilities().is_software,
        of_fragments: matches!(kind, ReceiverKind::Fragments | ReceiverKind::Backs),
        of_rays: matches!(kind, ReceiverKind::Sources | ReceiverKind::Mirrored),
        reflects: match kind {
            ReceiverKind::Pixels => plan.solids_reflect,
            ReceiverKind::Fragments => plan.reflects,
            _ => false,
        },
        of_backs: kind == ReceiverKind::Backs,
        may_lack_normals: matches!(kind, ReceiverKind::Points | ReceiverKind::Fog),
    }
}

fn frame(inputs: &Inputs, size: [u32; 2], offset: Vec2) -> Frame {
    let Inputs { view, plan, settings, on_device, .. } = *inputs;
    let [right, up, forward] = view.axes().map(|axis| axis.to_array());
    let plane = plan.grid.plane();
    let per_cell = |axis: DVec3| (axis / plan.grid.cell_size()).as_vec3().to_array();
    Frame {
        eye: inputs.eye().to_array(),
        near: view.camera().near,
        right,
        far: view.camera().far.min(FARTHEST),
        up,
        pixel_size: view.pixel_size(),
        forward,
        orthographic: view.is_orthographic().into(),
        grid_u: per_cell(plane.u()),
        cell_size: plan.grid.cell_size() as f32,
        grid_v: per_cell(plane.v()),
        cutoff_lux: plan.cutoff_lux,
        grid_normal: per_cell(plane.normal()),
        capacity: settings.capacity.limit().unwrap_or(u32::MAX),
        ambient: inputs.scene.ambient().to_array(),
        mask_bits: plan.mask_bits.count(),
        first_sample: (view.first_center() + offset).to_array(),
        size,
        bvh_root: on_device.bvh_root,
        casters_root: on_device.flat_roots.map_or(0, |roots| roots.casters),
        loose_root: on_device.flat_roots.map_or(0, |roots| roots.loose),
        shadowless_root: on_device.flat_roots.map_or(0, |roots| roots.shadowless),
        instances: on_device.instance_count,
        first_tile_span: first_tile_span(size),
        scene_radius: inputs.bounds.min.abs().max(inputs.bounds.max.abs()).length(),
        soft_rays: settings.soft_rays,
        anisotropy: settings.anisotropy as f32,
        caster_radius: plan.changes.as_ref().map_or(0.0, |changes| changes.radius),
        ..Zeroable::zeroed()
    }
}
