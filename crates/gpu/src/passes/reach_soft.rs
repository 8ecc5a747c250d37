//! The passes that put shadow tests off to a queue: soft lights, and the lattice of a fast frame.

use super::Inputs;
use super::reach::{ALL_SLOTS, Clustered, Tests, occluder_cache};
use crate::encoder::{Groups, Result, Texture};
use crate::gpu::{Gpu, over_grid, over_items};
use crate::interface::{COARSEST_SPACING, ReachParams, TILE_SIDE, call};
use crate::scene_data::DeviceScene;

/// The tests that a queue may hold.
#[derive(Clone, Copy, PartialEq)]
enum Queued {
    Cones,
    RaysAndCones,
}

fn open_queue(gpu: &mut Gpu, clustered: Clustered) -> Result<()> {
    gpu.run(
        &call::QueueOpen { counters: &clustered.array.counters, reach_pass: clustered.masks },
        over_items(1_u32),
    )
}

fn drain_queue(
    gpu: &mut Gpu,
    inputs: &Inputs,
    tests: &Tests,
    occluder_cache: &Texture,
    queued: Queued,
) -> Result<()> {
    let &Tests { clustered, ref features, params, ref beams } = tests;
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let DeviceScene { attributes, bvh, disc, lights, .. } = inputs.on_device;
    let (lights, frame) = (&lights.records, &array.frame);
    let params = ReachParams { slots: 1, ..params };
    let queue_groups = &gpu.buffer("the workgroups for the queue", 3_u32)?;
    gpu.run(&call::QueueClose { counters: &array.counters, queue_groups, reach_pass }, over_items(1_u32))?;
    let groups = Groups::Indirect(queue_groups.slice());
    if let Some(disc) = disc {
        let cones = call::ReachByQueuedCones {
            attributes,
            beams,
            bvh,
            disc,
            frame,
            lights,
            lists,
            occluder_cache,
            params,
            reach_pass,
            receivers,
        };
        gpu.dispatch(features, &cones, groups)?;
    }
    // Last, since cones may leave their tests to rays.
    if queued == Queued::RaysAndCones {
        let rays = call::ReachByQueuedRays {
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
        gpu.dispatch(features, &rays, groups)?;
    }
    gpu.end_pass("queue");
    Ok(())
}

pub(super) fn soft_lights(gpu: &mut Gpu, inputs: &Inputs, tests: &Tests, groups: Groups) -> Result<()> {
    let &Tests { clustered, ref features, params, ref beams } = tests;
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let DeviceScene { attributes, bvh, disc, lights, .. } = inputs.on_device;
    let Some(disc) = disc.as_ref().filter(|_| array.features.has_soft_lights) else { return Ok(()) };
    let (lights, frame) = (&lights.records, &array.frame);
    if !inputs.settings.traces_cones() {
        let rays =
            call::ReachByManyRays { attributes, bvh, frame, lights, lists, params, reach_pass, receivers };
        gpu.dispatch(features, &rays, groups)?;
        gpu.end_pass("soft");
        return Ok(());
    }
    let occluder_cache = &occluder_cache(gpu, clustered)?;
    open_queue(gpu, clustered)?;
    let cones = call::ReachByCones {
        attributes,
        beams,
        bvh,
        disc,
        frame,
        lights,
        lists,
        occluder_cache,
        params,
        reach_pass,
        receivers,
    };
    gpu.dispatch(features, &cones, groups)?;
    gpu.end_pass("soft");
    let spares_emitters = features.emitter_steps > 0 && !features.lattice_takes_emitters;
    let queued = if spares_emitters { Queued::RaysAndCones } else { Queued::Cones };
    drain_queue(gpu, inputs, tests, occluder_cache, queued)
}

/// From the coarsest lattice to every pixel.
pub(super) fn by_lattice(gpu: &mut Gpu, inputs: &Inputs, tests: &Tests) -> Result<()> {
    let &Tests { clustered, ref features, params, .. } = tests;
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let DeviceScene { attributes, bvh, lights, .. } = inputs.on_device;
    let (lights, frame) = (&lights.records, &array.frame);
    let occluder_cache = &occluder_cache(gpu, clustered)?;
    for halvings in 0..=COARSEST_SPACING.ilog2() {
        let spacing = COARSEST_SPACING >> halvings;
        let params = ReachParams { slots: ALL_SLOTS, spacing, ..params };
        open_queue(gpu, clustered)?;
        let decide = call::ReachByLattice {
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
        let points = [array.size[0], TILE_SIDE * params.rows].map(|side| side.div_ceil(spacing));
        gpu.dispatch(features, &decide, over_grid(points))?;
        gpu.end_pass("lattice");
        drain_queue(gpu, inputs, tests, occluder_cache, Queued::RaysAndCones)?;
    }
    Ok(())
}
