//! The lights, and two trees over their boxes (`shaders/lib/light_tree.wgsl`).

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
    packed: Store<PackedLight>,
    nodes: Store<Node>,
    /// Of the lights with bounds, and of those without.
    trees: [BoxTree; 2],
    /// The origin and the cut-off that `packed` was made for, and whether the trees are kept up.
    made_for: (DVec3, f32, bool),
    seen: Mark,
}

impl Lights {
    pub fn roots(&self) -> [u32; 2] {
        self.trees.each_ref().map(BoxTree::root)
    }

    pub fn upload(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        plan: &Plan,
        searched: bool,
    ) -> Result<()> {
        let (table, made_for) = (scene.lights(), (plan.origin, plan.cutoff_lux, searched));
        match table.edited_since(self.seen).filter(|_| self.made_for == made_for) {
            Some(edited) => edited.iter().for_each(|&index| self.enter(scene, index)),
            None => {
                *self = Self { made_for, ..Self::default() };
                (0..table.index_end()).for_each(|index| self.enter(scene, index));
            }
        }
        self.seen = table.mark();
        self.trees.iter_mut().for_each(|tree| tree.settle(&mut self.nodes));
        commands.mirror("lights", &self.packed)?;
        commands.mirror("light_nodes", &self.nodes)?;
        self.packed.forget_edits();
        self.nodes.forget_edits();
        Ok(())
    }

    #[inline]
    fn enter(&mut self, scene: &Scene, index: u32) {
        let (origin, cutoff_lux, searched) = self.made_for;
        let light = scene.lights().at(index);
        let light = light.map_or(PackedLight::zeroed(), |light| PackedLight::new(light, origin, cutoff_lux));
        let old = std::mem::replace(self.packed.edit(index), light);
        if !searched {
            return;
        }
        let tree_of =
            |light: &PackedLight| (light.reach > 0.0).then_some(usize::from(light.reach > BOUNDLESS));
        if let Some(left) = tree_of(&old).filter(|&tree| Some(tree) != tree_of(&light)) {
            self.trees[left].remove(&mut self.nodes, index);
        }
        if let Some(tree) = tree_of(&light) {
            let half = Vec3::splat(light.reach);
            let aabb = Aabb::padded(light.position - half, light.position + half);
            self.trees[tree].put(&mut self.nodes, index, aabb, light.position - old.position);
        }
    }
}
