//! The lights, their tie keys, and two trees over their boxes.

use std::borrow::Cow;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use lampgrid_cluster::{TIE_KEY_WORDS, tie_key};
use lampgrid_frame::{Assign, EmitterLights, Order, PackedLight, Plan, Settings};
use lampgrid_scene::{Light, LightId, Revision, Scene};
use lampgrid_trace::{Aabb, BoxTree, Node, Store};

use super::every_index;
use super::profiles::ProfileRecords;
use crate::encoder::{Buffer, Result};
use crate::gpu::Gpu;
use crate::mirror::{Mirror, scatter};

/// Lights with a longer range than this are kept apart, since their boxes would spoil a tree.
const BOUNDLESS: f32 = 1e9;

type TieKey = [u32; TIE_KEY_WORDS];

pub(crate) struct DeviceLights {
    /// By id, and then what the emitters and the profiles are made of.
    pub records: Buffer<PackedLight>,
    /// One more than the highest id.
    pub count: u32,
    /// Only where cells have a capacity.
    pub tie_keys: Option<Buffer<TieKey>>,
    /// Only where cells look for their lights.
    pub trees: Option<LightTrees>,
}

pub(crate) struct LightTrees {
    pub nodes: Buffer<Node>,
    pub bounded_root: u32,
    pub boundless_root: u32,
}

/// All that the device's copy depends on beside the lights.
#[derive(Clone, Default, PartialEq)]
struct MadeFor {
    origin: DVec3,
    cutoff_lux: f32,
    has_trees: bool,
    has_tie_keys: bool,
    emitter_count: u32,
    /// Only where there are emitters, whose ids follow.
    scene_lights: u32,
    profiles: ProfileRecords,
}

#[derive(Default)]
pub(super) struct Lights {
    records: Mirror<PackedLight>,
    tie_keys: Mirror<TieKey>,
    trees: Trees,
    made_for: MadeFor,
    seen: Revision,
    emitters: Option<Arc<EmitterLights>>,
}

impl Lights {
    pub fn upload(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        plan: &Plan,
        settings: &Settings,
    ) -> Result<DeviceLights> {
        // A light can walk neither through the frustum's cells nor through fine ones, only try them all.
        let cannot_walk = settings.assign == Assign::Frustum || plan.has_fine_cells;
        let natural = if cannot_walk { Order::CellMajor } else { Order::LightMajor };
        let table = scene.lights();
        let emitters = &plan.emitters;
        let first_emitter = table.index_end();
        let count = first_emitter + emitters.count();
        let emitters_end = first_emitter + emitters.records().len() as u32;
        let made_for = MadeFor {
            profiles: ProfileRecords::new(scene, emitters_end)?,
            emitter_count: emitters.count(),
            scene_lights: if emitters.count() > 0 { table.index_end() } else { 0 },
            origin: plan.origin,
            cutoff_lux: plan.cutoff_lux,
            has_trees: settings.order.unwrap_or(natural) == Order::CellMajor,
            has_tie_keys: settings.capacity.limit().is_some(),
        };
        let profiles = &made_for.profiles;
        let record_count = profiles.end().unwrap_or(emitters_end);
        let records = self.records.resize(gpu, "the lights", record_count.into())?;
        let key_count = if made_for.has_tie_keys { count } else { 0 };
        let tie_keys = self.tie_keys.resize(gpu, "the lights' tie keys", key_count.into())?;
        let is_kept = !records.is_lost && !tie_keys.is_lost && self.made_for == made_for;
        let mut edited = match table.edited_since(self.seen).filter(|_| is_kept) {
            Some(edited) => Cow::Borrowed(edited),
            None => {
                self.trees = Trees::default();
                self.seen = Revision::default();
                self.emitters = None;
                for (first, table) in profiles.tables(scene) {
                    let indices: Vec<u32> = (first..).take(table.len()).collect();
                    scatter(gpu, &records.buffer, &indices, |index| table[(index - first) as usize])?;
                }
                Cow::Owned(every_index(table))
            }
        };

        let record = |light: &Light| PackedLight::new(light, plan.origin, plan.cutoff_lux);
        let packed = |index: u32| {
            if index >= first_emitter {
                return emitters.records()[(index - first_emitter) as usize];
            }
            table
                .at(index)
                .map_or(PackedLight::zeroed(), |light| profiles.mounted(index, light, record(light)))
        };
        if table.only_moved_since(self.seen) {
            scatter(gpu, &records.buffer, &edited, |index| {
                table.at(index).map_or(Vec3::ZERO, |light| PackedLight::position_of(light, plan.origin))
            })?;
        } else {
            scatter(gpu, &records.buffer, &edited, packed)?;
            if profiles.end().is_some() {
                let mounts: Vec<u32> = edited.iter().map(|index| profiles.first_mount + index).collect();
                scatter(gpu, &records.buffer, &mounts, |mount| {
                    let light = table.at(mount - profiles.first_mount);
                    light.map_or(PackedLight::zeroed(), |light| profiles.mount(scene, light, record(light)))
                })?;
            }
        }
        let are_emitters_kept =
            self.emitters.replace(emitters.clone()).is_some_and(|kept| Arc::ptr_eq(&kept, emitters));
        if !are_emitters_kept && emitters_end > first_emitter {
            scatter(gpu, &records.buffer, &(first_emitter..emitters_end).collect::<Vec<_>>(), packed)?;
            edited.to_mut().extend(first_emitter..count);
        }
        if made_for.has_tie_keys {
            scatter(gpu, &tie_keys.buffer, &edited, |index| {
                table.at(index).or_else(|| emitters.get(LightId(index))).map(tie_key).unwrap_or_default()
            })?;
        }
        self.made_for = made_for.clone();
        self.seen = table.revision();
        Ok(DeviceLights {
            records: records.buffer,
            count,
            tie_keys: made_for.has_tie_keys.then_some(tie_keys.buffer),
            trees: made_for.has_trees.then(|| self.trees.follow(gpu, count, &edited, packed)).transpose()?,
        })
    }
}

#[derive(Default)]
struct Trees {
    nodes: Store<Node>,
    mirror: Mirror<Node>,
    bounded: BoxTree,
    boundless: BoxTree,
    /// By id.
    positions: Vec<Vec3>,
}

impl Trees {
    fn follow(
        &mut self,
        gpu: &mut Gpu,
        count: u32,
        edited: &[u32],
        packed: impl Fn(u32) -> PackedLight,
    ) -> Result<LightTrees> {
        self.positions.resize(count as usize, Vec3::ZERO);
        for &index in edited {
            self.enter(index, &packed(index));
        }
        self.bounded.settle(&mut self.nodes);
        self.boundless.settle(&mut self.nodes);
        let nodes = self.mirror.follow(gpu, "the trees of lights", &self.nodes)?;
        self.nodes.forget_edits();
        Ok(LightTrees { nodes, bounded_root: self.bounded.root(), boundless_root: self.boundless.root() })
    }

    #[inline]
    fn enter(&mut self, index: u32, light: &PackedLight) {
        let motion = light.position - std::mem::replace(&mut self.positions[index as usize], light.position);
        let range = light.range();
        let (own, other) = if range > BOUNDLESS {
            (&mut self.boundless, &mut self.bounded)
        } else {
            (&mut self.bounded, &mut self.boundless)
        };
        other.remove(&mut self.nodes, index);
        if range > 0.0 {
            let aabb = Aabb::padded(light.position - range, light.position + range);
            own.put(&mut self.nodes, index, aabb, motion);
        } else {
            own.remove(&mut self.nodes, index);
        }
    }
}
