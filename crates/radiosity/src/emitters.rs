//! Bright patches, at which the final gather aims rays, because too few would find them by chance. They are
//! emissive surfaces, and the footprints of lights, such as the table under a lamp.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use lampgrid_trace::Ray;

use crate::patch::{Account, Patch};
use crate::patches::Patches;
use crate::pattern::{mix_floats, samples};
use crate::tracer::Tracer;

/// Only the most powerful are aimed at.
const MOST: usize = 1024;
/// An emitter counts as bright at this many times the scene's mean radiosity.
const BRIGHT: f32 = 8.0;

struct Emitter {
    id: u32,
    center: Vec3,
    radius: f32,
    normal: Vec3,
    power: f32,
    /// What aimed rays take from it, in lux.
    exitance: Vec3,
}

#[derive(Default)]
pub struct Emitters {
    /// Neighbours follow one another.
    list: Vec<Emitter>,
    /// By patch id, the index in the list.
    indices: Vec<u16>,
    /// Differs when the emissive surfaces in the list do.
    pub signature: u32,
}

impl Emitters {
    /// `exitance` gives the light of a patch that counts.
    pub fn find(patches: &Patches, mean_radiosity: f32, exitance: fn(&Account) -> Vec3) -> Self {
        let accounts = patches.accounts.iter().zip(&patches.geometry).zip(0..);
        let bright = accounts.filter(|((account, _), _)| {
            account.is_live() && exitance(account).element_sum() > BRIGHT * mean_radiosity
        });
        let mut list: Vec<Emitter> = bright
            .map(|((account, patch), id)| Emitter {
                id,
                center: patch.triangle.center(),
                radius: patch.triangle.radius(),
                normal: patch.normal,
                power: exitance(account).element_sum() * account.area,
                exitance: exitance(account),
            })
            .collect();
        let order = |emitter: &Emitter| {
            let patch = &patches.geometry[emitter.id as usize];
            (patch.instance, patch.source, patch.back, emitter.center.to_array().map(f32::to_bits))
        };
        list.sort_by(|a, b| b.power.total_cmp(&a.power).then_with(|| order(a).cmp(&order(b))));
        list.truncate(MOST);
        list.sort_by_key(order);
        let mut indices = vec![u16::MAX; if list.is_empty() { 0 } else { patches.geometry.len() }];
        list.iter().zip(0..).for_each(|(emitter, index)| indices[emitter.id as usize] = index);
        let emissive = list.iter().filter(|it| it.exitance != patches.accounts[it.id as usize].footprint());
        let signature = emissive.fold(0, |hash, it| mix_floats(hash, &it.center.extend(it.power).to_array()));
        Self { list, indices, signature }
    }

    /// The emitters worth aiming at from `patch`, whose light is about `lux`. One that is near for
    /// its size is left to chance, which finds it well enough.
    pub fn seen_from(&self, patch: &Patch, lux: f32) -> Option<Targets<'_>> {
        let center = patch.triangle.center();
        let radius = patch.triangle.radius();
        let mut total = 0.0;
        let sums = self.list.iter().map(|emitter| {
            let (towards, distance) = (emitter.center - center).normalize_and_length();
            let cosines = [
                patch.normal.dot(towards) + emitter.radius / distance,
                radius / distance - emitter.normal.dot(towards),
            ];
            if distance > 1.5 * (radius + emitter.radius) {
                total +=
                    emitter.power * cosines[0].max(0.0) * cosines[1].max(0.0) / (PI * distance * distance);
            }
            total
        });
        let sums: Vec<f32> = sums.collect();
        (total > 0.01 * lux && total.is_normal()).then_some(Targets { emitters: self, sums, total })
    }
}

/// The emitters as one patch weighs them.
pub struct Targets<'a> {
    emitters: &'a Emitters,
    /// The running sum of their weights.
    sums: Vec<f32>,
    total: f32,
}

impl Targets<'_> {
    fn weight(&self, index: usize) -> f32 {
        self.sums[index] - index.checked_sub(1).map_or(0.0, |before| self.sums[before])
    }

    /// What aimed rays account for of this patch's radiosity.
    #[inline]
    pub fn covered(&self, id: u32) -> Vec3 {
        let index = self.emitters.indices.get(id as usize).map(|&index| usize::from(index));
        let aimed = index.filter(|&index| index < self.sums.len() && self.weight(index) > 0.0);
        aimed.map_or(Vec3::ZERO, |index| self.emitters.list[index].exitance)
    }

    pub fn any_in_sight(&self, tracer: &Tracer, patch: &Patch) -> bool {
        samples(patch.seed, 16).iter().zip(0_u8..).any(|(it, step)| {
            let origin = patch.ray_origin(&patch.triangle, it.weights);
            let choice = (f32::from(step) + 0.5) / 16.0;
            self.sample(tracer, origin, patch.normal, choice, it.weights) != Vec3::ZERO
        })
    }

    /// One estimate of their irradiance at `origin`. `choice` picks the emitter, and `weights` the point.
    pub fn sample(&self, tracer: &Tracer, origin: Vec3, normal: Vec3, choice: f32, weights: Vec2) -> Vec3 {
        let index = self.sums.partition_point(|&sum| sum <= choice * self.total);
        let Some(&Emitter { id, exitance, .. }) = self.emitters.list.get(index) else { return Vec3::ZERO };
        let emitter = &tracer.patches.geometry[id as usize];
        let account = &tracer.patches.accounts[id as usize];
        let path = emitter.ray_origin(&emitter.triangle, weights) - origin;
        let (towards, distance) = path.normalize_and_length();
        let form_factor = normal.dot(towards).max(0.0) * (-emitter.normal.dot(towards)).max(0.0)
            / (PI * distance * distance);
        if !form_factor.is_normal() || tracer.world.is_blocked(Ray::new(origin, path, 1.0)) {
            return Vec3::ZERO;
        }
        exitance * (form_factor * account.area * (self.total / self.weight(index)))
    }
}
