//! Which instances are worth flattening.

use std::collections::HashSet;

use glam::{Vec3A, Vec4};
use lampgrid_scene::{Handle, Instance, Scene};

use super::pieces::padding_of;
use crate::{Aabb, GpuInstance, Node, SceneBvh, Triangle};

/// It bounds the time and the memory of a build.
const MOST_TRIANGLES: u64 = 1 << 22;
/// About what a triangle adds, with its slices.
const NODES_A_TRIANGLE: f64 = 0.6;
/// Boxes are padded by at most this share of a typical triangle's size. With more, rays would meet too many.
const MOST_PADDING: f32 = 0.5;
/// That size is the median of so many.
const SIZED_TRIANGLES: usize = 15;
/// Flattening pays where a point of a surface lies in the boxes of this many instances, on average.
const LEAST_OVERLAP: f32 = 3.0;
/// The points that this is measured at.
const PROBES: u32 = 512;
/// 1 over the golden ratio. Its multiples spread evenly.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

/// None, unless they overlap. If not all fit in `room` nodes, those go first that are largest for their triangles.
pub(super) fn instances_to_flatten(
    bvh: &SceneBvh,
    scene: &Scene,
    restless: &HashSet<Handle<Instance>>,
    room: u64,
) -> Vec<Handle<Instance>> {
    let probes = probes(bvh);
    if overlap(bvh, &probes, |_| true) < LEAST_OVERLAP {
        return Vec::new();
    }
    let candidate = |(handle, instance): (Handle<Instance>, &Instance)| {
        let record = bvh.instances().get(handle.index() as usize).filter(|record| record.flags != 0)?;
        let is_still = scene.deformation(record.mesh).is_none() && !restless.contains(&handle);
        let triangles = bvh.mesh(record.mesh)?.triangles.len() as u64;
        let bounds = scene.instance_bounds(instance);
        let is_coarse = padding_of(record, bounds, bvh.origin()) <= MOST_PADDING * triangle_size(bvh, record);
        let worth = Aabb::relative(bounds, bvh.origin()).area() / triangles as f32;
        (is_still && is_coarse).then_some((handle, triangles, worth))
    };
    let mut candidates: Vec<_> = scene.instances().iter().filter_map(candidate).collect();
    candidates.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut left = MOST_TRIANGLES.min((room as f64 / NODES_A_TRIANGLE) as u64);
    candidates.retain(|&(_, triangles, _)| left.checked_sub(triangles).map(|rest| left = rest).is_some());
    let indices: HashSet<u32> = candidates.iter().map(|(handle, ..)| handle.index()).collect();
    if overlap(bvh, &probes, |index| indices.contains(&index)) < LEAST_OVERLAP {
        return Vec::new();
    }
    candidates.into_iter().map(|(handle, ..)| handle).collect()
}

/// The padding that the pieces of most of these instances can bear.
pub(super) fn padding_borne(bvh: &SceneBvh, instances: &[Handle<Instance>]) -> f32 {
    let records = instances.iter().map(|handle| &bvh.instances()[handle.index() as usize]);
    MOST_PADDING * median(records.map(|record| triangle_size(bvh, record)).collect())
}

/// About the longest side of the box of an instance's typical triangle.
fn triangle_size(bvh: &SceneBvh, record: &GpuInstance) -> f32 {
    let run = bvh.mesh(record.mesh).map_or(0..0, |tree| tree.triangles.clone());
    let step = run.len().div_ceil(SIZED_TRIANGLES).max(1);
    let size = |Triangle { a, b, c, .. }| (a.max(b).max(c) - a.min(b).min(c)).max_element();
    record.stretch * median(run.step_by(step).map(|index| size(bvh.triangles()[index as usize])).collect())
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// The centres of some triangles, of instances that are spread evenly over the indices.
fn probes(bvh: &SceneBvh) -> Vec<Vec3A> {
    let probe = |number: u32| {
        let place = (f64::from(number) * GOLDEN_STEP).fract() * bvh.instances().len() as f64;
        let record = bvh.instances().get(place as usize).filter(|record| record.flags != 0)?;
        let run = &bvh.mesh(record.mesh)?.triangles;
        let triangle =
            bvh.triangles().get(run.start as usize + (place.fract() * run.len() as f64) as usize)?;
        let center = ((triangle.a + triangle.b + triangle.c) / 3.0).extend(1.0);
        Some(Vec3A::from_array(record.world_from_object.map(|row: Vec4| row.dot(center))))
    };
    (0..PROBES).filter_map(probe).collect()
}

/// The mean number of counted instances whose boxes hold a probe.
fn overlap(bvh: &SceneBvh, probes: &[Vec3A], is_counted: impl Fn(u32) -> bool) -> f32 {
    let mut found = 0_usize;
    for &probe in probes {
        let mut stack = vec![bvh.root()];
        while let Some(child) = stack.pop() {
            if child >= Node::ITEM {
                found += usize::from(is_counted(child ^ Node::ITEM));
                continue;
            }
            let node = &bvh.nodes()[child as usize];
            let holding =
                (0..4).filter(|&lane| node.child_box(lane).contains(Aabb { min: probe, max: probe }));
            stack.extend(holding.map(|lane| node.children[lane]));
        }
    }
    found as f32 / probes.len().max(1) as f32
}
