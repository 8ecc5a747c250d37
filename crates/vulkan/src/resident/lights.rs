//! The lights, and two trees over their boxes (`shaders/lib/light_tree.wgsl`).

use std::borrow::Cow;

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use lampgrid_frame::{PackedLight, Plan};
use lampgrid_scene::{Mark, Scene};
use lampgrid_trace::{Aabb, BoxTree, Node, Store};

use crate::gpu::{Commands, Result};

/// Lights that reach further than this are kept apart, since their boxes would spoil a tree.
const BOUNDLESS: f32 = 1e9;

#[derive(Default)]
pub(crate) struct Lights {
    /// Only while some pass searches them.
    trees: Option<Trees>,
    /// The origin and the cut-off that the device's lights were made for.
    made_for: (DVec3, f32),
    seen: Mark,
}

#[derive(Default)]
struct Trees {
    nodes: Store<Node>,
    /// Of the lights with bounds, and of those without.
    trees: [BoxTree; 2],
    positions: Vec<Vec3>,
}

impl Lights {
    pub fn roots(&self) -> [u32; 2] {
        self.trees.as_ref().map_or([0; 2], |it| it.trees.each_ref().map(BoxTree::root))
    }

    pub fn upload(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        plan: &Plan,
        searched: bool,
    ) -> Result<()> {
        let (table, made_for) = (scene.lights(), (plan.origin, plan.cutoff_lux));
        let packed = |index: u32| {
            let light = table.at(index);
            light.map_or(PackedLight::zeroed(), |light| PackedLight::new(light, plan.origin, plan.cutoff_lux))
        };
        let lost =
            commands.buffer("lights", u64::from(table.index_end()) * size_of::<PackedLight>() as u64)?;
        let kept = !lost && self.made_for == made_for && self.trees.is_some() == searched;
        let edited = match table.edited_since(self.seen).filter(|_| kept) {
            Some(edited) => Cow::Borrowed(edited),
            None => {
                *self = Self { made_for, trees: searched.then(Trees::default), seen: Mark::default() };
                (0..table.index_end()).collect()
            }
        };
        if table.only_moved_since(std::mem::replace(&mut self.seen, table.mark())) {
            commands.scatter::<PackedLight, Vec3>("lights", &edited, |index| {
                table.at(index).map_or(Vec3::ZERO, |light| PackedLight::position_of(light, plan.origin))
            })?;
        } else {
            commands.scatter::<PackedLight, _>("lights", &edited, packed)?;
        }
        let Some(trees) = &mut self.trees else { return Ok(()) };
        trees.positions.resize(table.index_end() as usize, Vec3::ZERO);
        edited.iter().for_each(|&index| trees.enter(index, &packed(index)));
        trees.trees.iter_mut().for_each(|tree| tree.settle(&mut trees.nodes));
        commands.mirror("light_nodes", &trees.nodes)?;
        trees.nodes.forget_edits();
        Ok(())
    }
}

impl Trees {
    #[inline]
    fn enter(&mut self, index: u32, light: &PackedLight) {
        let motion = light.position - std::mem::replace(&mut self.positions[index as usize], light.position);
        for (tree, boundless) in self.trees.iter_mut().zip([false, true]) {
            if light.reach > 0.0 && boundless == (light.reach > BOUNDLESS) {
                let aabb = Aabb::padded(light.position - light.reach, light.position + light.reach);
                tree.put(&mut self.nodes, index, aabb, motion);
            } else {
                tree.remove(&mut self.nodes, index);
            }
        }
    }
}
