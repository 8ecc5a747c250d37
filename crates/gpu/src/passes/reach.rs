//! Makes room for one band's masks, and writes them.

use std::mem::offset_of;

use lampgrid_frame::Quality;

use super::Inputs;
use super::beams::beams;
use super::pages::ShadowMaps;
use super::prune::prune;
use super::reach_soft::{by_lattice, soft_lights};
use super::receivers::{ReceiverArray, ReceiverKind};

use crate::Masks;
use crate::capacities::Band;
use crate::encoder::{Buffer, Format, Groups, Result, Texture, TextureDesc, TextureUsage};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    BandParams, Beams, Counters, Features, Lists, OCCLUDERS_A_ROW, ReachParams, ReachPass, Receivers, call,
};

/// At the end of the masks' buffer, for the queue's length and capacity.
pub(crate) const SPARE_WORDS: u32 = 2;
const MOST_CACHED_OCCLUDERS: u64 = 1 << 23;
const LEAST_ROWS_TO_SHARE: u32 = 400;
/// The most steps of one cone to an emitter: where pixels share them, and where turns run short.
const SHARED_EMITTER_STEPS: u32 = 96;
const EMITTER_STEPS_IN_SOFTWARE: u32 = 640;
/// More slots than any list has.
pub(super) const ALL_SLOTS: u32 = 1 << 24;

/// Where visibility comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// By the device's ray queries, if the scene has an acceleration structure.
    Rays,
    Maps(&'a ShadowMaps),
    /// An engine's own commands.
    Written,
}

/// Receivers with their lists of lights, and the words that a band's masks go into.
#[derive(Clone, Copy)]
pub(crate) struct Clustered<'a> {
    pub array: &'a ReceiverArray,
    pub receivers: &'a Receivers,
    pub lists: &'a Lists,
    /// Where the room for the tiles' pruned lists starts in those, if there is any.
    pub first_tile_id: Option<u32>,
    pub masks: &'a ReachPass,
}

impl Clustered<'_> {
    /// As an engine sees them while they hold `band`.
    pub fn exported(&self, inputs: &Inputs, band: Band) -> Masks {
        let spans = &self.lists.spans;
        Masks {
            lights: inputs.on_device.lights.records.slice().clone(),
            lists: self.lists.light_ids.slice().clone(),
            pixel_lists: spans.part(0..self.array.count().into()).slice().clone(),
            points: self.receivers.positions.slice().clone(),
            tiles: spans.part(self.array.tile_spans()).slice().clone(),
            words: self.masks.masks.slice().clone(),
            bits: inputs.plan.mask_bits,
            tinted: inputs.plan.tinted_shadows,
            origin: inputs.plan.origin,
            rows: band.receiver_rows(self.array.size[1]),
        }
    }
}

/// What the passes that test one band's shadows share.
#[derive(Clone)]
pub(super) struct Tests<'a> {
    pub clustered: Clustered<'a>,
    pub features: Features,
    pub params: ReachParams,
    pub beams: Beams,
}

/// Lavapipe 22 ends an invocation's loops after 65,535 turns, so there it takes few rays.
fn slots_an_invocation(gpu: &Gpu, inputs: &Inputs, array: &ReceiverArray) -> u32 {
    let has_many_rays = array.features.has_soft_lights && !inputs.settings.traces_cones();
    match (array.features.in_software, has_many_rays || gpu.supervision.spares_turns) {
        (true, true) => 1,
        (true, false) => u32::BITS,
        (false, _) => ALL_SLOTS,
    }
}

fn uses_lattice(inputs: &Inputs, array: &ReceiverArray) -> bool {
    inputs.settings.quality == Quality::Fast
        && array.kind == ReceiverKind::Pixels
        && array.features.has_shadows
}

/// In a smaller picture, neighbouring pixels have too little in common.
fn shares_cones(inputs: &Inputs, array: &ReceiverArray) -> bool {
    inputs.settings.shared_shadows
        && array.kind != ReceiverKind::Points
        && array.features.has_shadows
        && array.features.has_soft_lights
        && inputs.settings.traces_cones()
        && inputs.view.whole().height >= LEAST_ROWS_TO_SHARE
}

pub(crate) fn reach(
    gpu: &mut Gpu,
    inputs: &Inputs,
    clustered: Clustered,
    source: Source,
    band: Band,
) -> Result<()> {
    let Clustered { array, lists, masks, .. } = clustered;
    let slots = slots_an_invocation(gpu, inputs, array);
    let Band { first_row, rows } = band;
    let has_lattice = uses_lattice(inputs, array);
    let walks_hierarchy = matches!(source, Source::Rays) && inputs.on_device.acceleration_structure.is_none();
    let lattice_takes_hard = has_lattice && walks_hierarchy;
    if slots < u32::BITS || lattice_takes_hard || matches!(source, Source::Written) {
        gpu.encoder.clear(masks.masks.slice())?;
    }
    if band.first_row > 0 {
        let word = (offset_of!(Counters, band_words) / size_of::<u32>()) as u64;
        gpu.encoder.clear(array.counters.cast::<u32>().part(word..word + 1).slice())?;
    }
    let is_shared = shares_cones(inputs, array) && !matches!(source, Source::Written);
    let of_pixels = array.kind == ReceiverKind::Pixels;
    let spares_emitters = is_shared && inputs.plan.emitters.count() > 0;
    let skips_lost_glints =
        inputs.settings.shared_shadows && inputs.on_device.has_transmission && array.features.of_fragments;
    let features = Features {
        lattice_takes_hard,
        lattice_takes_emitters: spares_emitters && of_pixels && !has_lattice,
        queues_emitters: spares_emitters && !of_pixels,
        emitter_steps: match (spares_emitters, gpu.supervision.spares_turns) {
            (true, _) => SHARED_EMITTER_STEPS,
            (false, true) => EMITTER_STEPS_IN_SOFTWARE,
            (false, false) => 0,
        },
        // A lattice's coarsest points do what the beams' corners would.
        cuts_beams: is_shared && of_pixels && !has_lattice,
        skips_lost_glints,
        // Only those need the material, and other receivers then share their pipelines.
        of_fragments: skips_lost_glints,
        has_finishes: skips_lost_glints && array.features.has_finishes,
        ..array.features
    };
    // Cones are faster in a shader that knows no area lights.
    let has_area_lights =
        if features.lattice_takes_emitters { inputs.plan.shaped_lights } else { features.has_area_lights };
    let for_cones = Features { has_area_lights, ..features };
    let params = ReachParams { first_row, slots, rows, spacing: 1 };
    let tests =
        &Tests { clustered, features, params, beams: beams(gpu, inputs, clustered, &for_cones, band)? };
    // After the beams, whose choice of lights must not depend on whether there is room to prune.
    if matches!(source, Source::Rays) && features.has_shadows && !gpu.supervision.spares_turns {
        prune(gpu, inputs, clustered, band)?;
    }

    let [columns, _] = array.tiles();
    let reach_groups: Buffer<u32> = gpu.buffer("the workgroups that write masks", 3_u32)?;
    let groups = if slots == ALL_SLOTS {
        array.each_in(band.rows)
    } else {
        gpu.write(&reach_groups, &[columns, band.rows, 1])?;
        Groups::Indirect(reach_groups.slice())
    };
    let room = BandParams { first_row, rows, capacity: masks.masks.len() as u32 - SPARE_WORDS, slots };
    let ReceiverArray { frame, counters, .. } = array;
    let make_room = call::SlotsOfTiles { counters, frame, lists, params: room, reach_groups: &reach_groups };
    gpu.dispatch(&array.features, &make_room, over_items(columns * rows))?;
    gpu.end_pass("slots");

    match source {
        Source::Rays if lattice_takes_hard => {}
        Source::Rays => by_rays(gpu, inputs, tests, groups)?,
        Source::Maps(maps) => by_maps(gpu, inputs, clustered, maps, params, groups)?,
        Source::Written => gpu.encoder.write_masks(&clustered.exported(inputs, band))?,
    }
    gpu.end_pass("reach");
    match source {
        Source::Written => Ok(()),
        _ if lattice_takes_hard || has_lattice && array.features.has_soft_lights => {
            by_lattice(gpu, inputs, tests)
        }
        _ => {
            soft_lights(gpu, inputs, &Tests { features: for_cones, ..tests.clone() }, groups)?;
            if features.lattice_takes_emitters {
                by_lattice(gpu, inputs, tests)?;
            }
            Ok(())
        }
    }
}

fn by_rays(gpu: &mut Gpu, inputs: &Inputs, tests: &Tests, groups: Groups) -> Result<()> {
    let &Tests { clustered, ref features, params, .. } = tests;
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let scene = inputs.on_device;
    let (attributes, bvh, lights, frame) =
        (&scene.attributes, &scene.bvh, &scene.lights.records, &array.frame);
    if let Some(structure) = &scene.acceleration_structure {
        let query = call::ReachByQueries {
            attributes,
            bvh,
            frame,
            lights,
            lists,
            params,
            reach_pass,
            receivers,
            structure,
        };
        return gpu.dispatch(features, &query, groups);
    }
    let occluder_cache = &occluder_cache(gpu, clustered)?;
    let trace = call::ReachByRays {
        attributes,
        bvh,
        frame,
        lights,
        lists,
        occluder_cache,
        params,
        reach_pass,
        receivers,
    };
    gpu.dispatch(features, &trace, groups)
}

/// The pool hands back the last frame's, with what that left in it.
pub(super) fn occluder_cache(gpu: &mut Gpu, clustered: Clustered) -> Result<Texture> {
    let label = match clustered.array.kind {
        ReceiverKind::Pixels => "the pixels' occluder cache",
        ReceiverKind::Fragments => "the fragments' occluder cache",
        ReceiverKind::Backs => "the far sides' occluder cache",
        ReceiverKind::Points => "the points' occluder cache",
        ReceiverKind::Sources => "the sources' occluders",
        ReceiverKind::Mirrored => "the mirrored surfaces' occluders",
        ReceiverKind::Fog => "the fog's occluder cache",
    };
    let entries = (clustered.masks.masks.len() / 2).next_power_of_two().min(MOST_CACHED_OCCLUDERS) as u32;
    let size = [2 * OCCLUDERS_A_ROW, entries.div_ceil(OCCLUDERS_A_ROW)];
    gpu.texture(label, TextureDesc::single(Format::R32Uint, size, TextureUsage::Storage))
}

fn by_maps(
    gpu: &mut Gpu,
    inputs: &Inputs,
    clustered: Clustered,
    maps: &ShadowMaps,
    params: ReachParams,
    groups: Groups,
) -> Result<()> {
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let scene = inputs.on_device;
    let (lights, frame) = (&scene.lights.records, &array.frame);
    let ShadowMaps { depths: page_depths, pool: page_pool, table: page_table } = maps;
    let fallback_groups = &gpu.zeroed("the workgroups that lack pages", 3_u32)?;
    let look_up = call::ReachByMaps {
        fallback_groups,
        frame,
        lights,
        lists,
        page_depths,
        page_pool,
        page_table,
        params,
        reach_pass,
        receivers,
    };
    gpu.dispatch(&array.features, &look_up, groups)?;
    let trace = call::ReachWithoutPages {
        attributes: &scene.attributes,
        bvh: &scene.bvh,
        frame,
        lights,
        lists,
        page_pool,
        page_table,
        params,
        reach_pass,
        receivers,
    };
    gpu.dispatch(&array.features, &trace, Groups::Indirect(fallback_groups.slice()))
}
