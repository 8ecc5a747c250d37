//! Keeps an instance from shadowing chosen lights, by moving it to a spare layer that they ignore.

use std::collections::HashMap;

use glam::DVec3;

use crate::{Error, Handle, Instance, Layers, Light, Scene};

/// How many of a layer's latest members a new one is kept away from.
const COMPARED: usize = 256;

/// A light also shines through the other members of its layer, so those are chosen far apart.
pub(crate) struct Exemptions {
    /// The layers that no instance was on, each with its members' places.
    spare: Vec<(Layers, Vec<DVec3>)>,
    moved: HashMap<Handle<Instance>, Layers>,
    ignored: HashMap<Handle<Light>, u8>,
}

impl Exemptions {
    pub fn new(scene: &Scene) -> Self {
        let used = scene.instances().iter().fold(Layers::FIRST.0, |used, (_, it)| used | it.layers.0);
        let spare = (0..u8::BITS).map(|bit| Layers(1 << bit)).filter(|layer| !layer.meets(Layers(used)));
        let spare = spare.map(|layer| (layer, Vec::new())).collect();
        Self { spare, moved: HashMap::new(), ignored: HashMap::new() }
    }

    /// Whether it can be done: an instance whose layers the file has chosen keeps them.
    pub fn add(&mut self, scene: &Scene, light: Handle<Light>, handle: Handle<Instance>) -> bool {
        let Some(instance) = scene.instances().get(handle).filter(|it| it.layers == Layers::FIRST) else {
            return false;
        };
        let known = self.moved.get(&handle).copied();
        let Some(layer) = known.or_else(|| self.join_farthest(scene.instance_bounds(instance).center()))
        else {
            return false;
        };
        self.moved.insert(handle, layer);
        *self.ignored.entry(light).or_default() |= layer.0;
        true
    }

    /// Gives the layer of this instance no more members, unless it is the last.
    pub fn close_layer_of(&mut self, handle: Handle<Instance>) {
        if self.spare.len() > 1 {
            self.spare.retain(|(layer, _)| self.moved.get(&handle) != Some(layer));
        }
    }

    fn join_farthest(&mut self, place: DVec3) -> Option<Layers> {
        let nearest = |members: &[DVec3]| {
            let distances = members.iter().rev().take(COMPARED).map(|other| other.distance_squared(place));
            distances.fold(f64::INFINITY, f64::min)
        };
        let rooms = self.spare.iter_mut().map(|layer| (nearest(&layer.1), layer));
        let (_, (layer, members)) = rooms.max_by(|a, b| a.0.total_cmp(&b.0))?;
        members.push(place);
        Some(*layer)
    }

    /// To every other light, the spare layers are as the first is.
    pub fn apply(self, scene: &mut Scene) -> Result<(), Error> {
        let taken = self.moved.values().fold(0, |taken, layer| taken | layer.0);
        if taken == 0 {
            return Ok(());
        }
        for (handle, layers) in self.moved {
            if let Some(mut instance) = scene.instances().get(handle).copied() {
                instance.layers = layers;
                scene.set_instance(handle, instance)?;
            }
        }
        let as_first =
            |mask: Layers| if mask.meets(Layers::FIRST) { mask.0 | taken } else { mask.0 & !taken };
        let lights: Vec<_> = scene.lights().iter().map(|(handle, light)| (handle, *light)).collect();
        for (handle, mut light) in lights {
            let ignored = self.ignored.get(&handle).copied().unwrap_or(0);
            light.lit_layers = Layers(as_first(light.lit_layers));
            light.caster_layers = Layers(as_first(light.caster_layers) & !ignored);
            scene.set_light(handle, light)?;
        }
        Ok(())
    }
}
