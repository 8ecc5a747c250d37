//! Turns edits into work: patches to retire and make, form factors to check, light to shoot again.

use lampgrid_scene::Light;
use rayon::prelude::*;

use crate::direct::may_light;
use crate::meshing::{Mesher, average_material, boost};
use crate::patch::State;
use crate::queue::{Entry, MANY_VOLUMES, Volume};
use crate::system::System;
use crate::triangle::Aabb;
use crate::world::{Edits, Object, in_range};

/// A patch gathers again if this much of its view has changed, whatever its stored rays say.
const NOTICEABLE: f32 = 0.05;

impl System {
    pub fn apply(&mut self, edits: &Edits) {
        edits.recolored.iter().for_each(|&instance| self.recolor(instance));
        let before = edits.replaced.iter().filter_map(|(_, old)| old.as_ref());
        let after = edits.replaced.iter().filter_map(|&(instance, _)| self.world.object(instance));
        let around = |object: &Object| Volume::around(object, 8.0 * self.scale.ray_offset(&object.aabb));
        let volumes: Vec<Volume> = before.chain(after).map(around).collect();
        let volumes = (volumes.len() <= MANY_VOLUMES).then_some(volumes);
        self.doubt_direct_light(edits, volumes.as_deref());
        if !edits.replaced.is_empty() {
            self.replace(edits, volumes);
        }
        self.patches.accounts.iter_mut().filter(|account| account.fragile).for_each(|it| it.gather_again());
    }

    /// No form factor changes, but a patch that starts or stops emitting needs another number of rays.
    fn recolor(&mut self, instance: u32) {
        let Some(object) = self.world.object(instance) else { return };
        let boost = boost(&self.world, object, &self.scale);
        let patches = &mut self.patches;
        let mut ids = Vec::new();
        patches.trees[instance as usize]
            .as_flattened()
            .iter()
            .for_each(|root| root.for_each_patch(&mut |id| ids.push(id)));
        for id in ids {
            let at = id as usize;
            let old_boost = patches.geometry[id as usize].boost;
            average_material(&self.world, &mut patches.geometry[at], &mut patches.accounts[at], boost);
            if patches.geometry[at].boost != old_boost {
                patches.accounts[at].inherited = patches.irradiance(id);
                patches.accounts[at].state = State::Bare;
                patches.take_back(id);
            }
        }
    }

    /// Marks the patches that an edited light reaches, or that lie in an edited object's shadow.
    fn doubt_direct_light(&mut self, edits: &Edits, volumes: Option<&[Volume]>) {
        let origin = self.scale.origin;
        let world = &self.world;
        let both = |&(index, old): &(u32, Option<Light>)| [old, world.lights[index as usize]];
        let edited: Vec<Light> = edits.lights.iter().flat_map(both).flatten().collect();
        let causes_for = |object: &Object| {
            let mut causes: Vec<(&Light, Option<&Volume>, bool)> = edited
                .iter()
                .filter(|light| in_range(light, origin, &object.aabb))
                .map(|light| (light, None, true))
                .collect();
            for light in object.lights.iter().filter_map(|&light| world.lights[light as usize].as_ref()) {
                let obstacles =
                    volumes.into_iter().flatten().filter(|volume| in_range(light, origin, &volume.aabb));
                causes.extend(obstacles.map(|volume| (light, Some(volume), false)));
                causes.extend(volumes.is_none().then_some((light, None, false)));
            }
            causes
        };
        let causes: Vec<_> = world
            .objects
            .par_iter()
            .map(|object| object.as_ref().map_or_else(Vec::new, causes_for))
            .collect();
        let patches = self.patches.accounts.par_iter_mut().zip(&self.patches.geometry);
        patches.filter(|(account, _)| account.is_live()).for_each(|(account, patch)| {
            let mut causes = causes[patch.instance as usize].iter();
            if let Some(&(.., urgent)) =
                causes.find(|(light, obstacle, _)| may_light(light, origin, patch, *obstacle))
            {
                account.needs_light = true;
                account.urgent |= urgent;
            }
        });
    }

    /// Removes the old objects and adds the new, as one entry of the queue.
    fn replace(&mut self, edits: &Edits, mut volumes: Option<Vec<Volume>>) {
        let position = self.queue.end();
        let replaced: Vec<u32> = edits.replaced.iter().map(|edit| edit.0).collect();
        let boxes: Vec<Aabb> =
            volumes.as_ref().map_or(vec![Aabb::ALL], |all| all.iter().map(|it| it.aabb).collect());
        let mut mesher = Mesher { world: &self.world, scale: self.scale, position, retired: Vec::new() };
        let recut = mesher.remesh(&mut self.patches, &replaced, &boxes);
        let objects = volumes.as_ref().map_or(0, Vec::len);
        if let Some(volumes) = &mut volumes {
            let recut = recut.into_iter().filter(|aabb| !aabb.is_empty());
            volumes.extend(recut.map(|aabb| Volume::of(aabb, 8.0 * self.scale.ray_offset(&aabb))));
        }

        let patches = self.patches.accounts.par_iter_mut().zip(&self.patches.geometry);
        patches.filter(|(account, _)| account.has_rays()).for_each(|(account, patch)| {
            // Surfaces that were only meshed anew send and hide the same light as before.
            let weighed = |(index, volume): (usize, &Volume)| {
                Some(volume.exposure(patch)? * if index < objects { 1.0 } else { 0.1 })
            };
            let sum =
                |volumes: &Vec<Volume>| volumes.iter().enumerate().filter_map(weighed).reduce(|a, b| a + b);
            if let Some(exposure) = volumes.as_ref().map_or(Some(1.0), sum) {
                account.behind.get_or_insert(position);
                account.exposure = (account.exposure + exposure).min(1.0);
                if exposure > NOTICEABLE {
                    account.gather_again();
                }
            }
        });
        self.queue.push(Entry { volumes, retired: mesher.retired });
    }
}
