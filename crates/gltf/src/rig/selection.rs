//! Selects the animated nodes for the [`Stage`], so that all that stands still can be forgotten.

use std::ops::Range;

use lampgrid_scene::{Handle, Instance};
use rustc_hash::FxHashMap;

use super::deform::Deformed;
use super::nodes::{Change, Local, Node};
use super::slides::Rider;
use super::stage::{Content, Stage, StagedCamera, StagedLight, StagedMaterial};
use crate::camera;
use crate::channels::{ChannelTarget, ChannelTargets, Property};
use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{Index, Interpolation};
use crate::layout::Layout;
use crate::material::Materials;
use crate::tree::{self, Tree};

/// What was put into the scene, and under which nodes.
#[derive(Default)]
pub struct SceneItems {
    pub contents: Vec<(u32, Content)>,
    pub deformed: Vec<(u32, Deformed)>,
    pub materials: Materials,
    /// The instances that belong to other parts.
    pub lent: Vec<Handle<Instance>>,
}

/// The stage, and where the file's items are on it.
pub struct NodeSelection {
    pub stage: Stage,
    /// By ordinal, and one more: how many of the stage's nodes come before.
    before: Vec<u32>,
    /// By ordinal: something follows the node or one of its descendants.
    pub matters: Vec<bool>,
    /// By ordinal: the nodes that only slide.
    pub riders: FxHashMap<u32, Rider>,
    pub deformed: FxHashMap<u32, u32>,
    pub lights: FxHashMap<Index, u32>,
    pub materials: FxHashMap<Index, u32>,
}

impl NodeSelection {
    pub fn new(
        data: &Data,
        tree: &Tree,
        targets: &ChannelTargets,
        layout: Layout,
        mut added: SceneItems,
    ) -> Result<Self> {
        let mut selection = Self {
            stage: Stage { step: 1, ..Stage::default() },
            before: Vec::new(),
            matters: vec![false; tree.nodes.len()],
            riders: FxHashMap::default(),
            deformed: FxHashMap::default(),
            lights: FxHashMap::default(),
            materials: FxHashMap::default(),
        };
        let cameras = camera_ordinals(data, tree)?;
        selection.add_deformed(tree, &layout, &mut added);
        added.contents.sort_by_key(|&(ordinal, _)| ordinal);

        // Joints and cameras are looked up even if they never move.
        let mut staged = vec![false; tree.nodes.len()];
        let joints = selection.stage.skins.iter().flat_map(|skin| &skin.joints);
        joints.chain(cameras.iter().flatten()).for_each(|&ordinal| staged[ordinal as usize] = true);
        selection.matters.copy_from_slice(&staged);
        added.contents.iter().for_each(|&(ordinal, _)| selection.matters[ordinal as usize] = true);
        for (ordinal, placed) in tree.nodes.iter().enumerate().rev() {
            if let Some(parent) = placed.parent {
                selection.matters[parent as usize] |= selection.matters[ordinal];
            }
        }
        let mut moving = vec![false; tree.nodes.len()];
        for (ordinal, placed) in tree.nodes.iter().enumerate() {
            let carried = placed.parent.is_some_and(|parent| moving[parent as usize]);
            moving[ordinal] = selection.matters[ordinal] && (carried || targets.driven[ordinal] > 0);
        }
        selection.find_riders(data, tree, targets, &added, |ordinal, parent| {
            !staged[ordinal] && parent.is_none_or(|parent| !moving[parent as usize])
        });
        for (ordinal, placed) in tree.nodes.iter().enumerate().filter(|&(ordinal, _)| moving[ordinal]) {
            staged[ordinal] |= !selection.riders.contains_key(&(ordinal as u32));
            placed.parent.into_iter().for_each(|parent| staged[parent as usize] = true);
        }
        selection.before.push(0);
        selection.before.extend(staged.iter().scan(0, |count, &staged| {
            *count += u32::from(staged);
            Some(*count)
        }));

        selection.add_fields(data, targets, &added);
        selection.add_nodes(data, tree, &layout, &added, &moving)?;
        for skin in &mut selection.stage.skins {
            skin.joints.iter_mut().for_each(|joint| *joint = selection.before[*joint as usize]);
        }
        for (index, ordinal) in (0..).zip(cameras) {
            let staged = ordinal.map(|ordinal| selection.stage_camera(data, tree, Index(index), ordinal));
            selection.stage.cameras.push(staged.transpose()?.flatten());
        }
        Ok(selection)
    }

    /// `None` if its lens cannot exist.
    fn stage_camera(
        &self,
        data: &Data,
        tree: &Tree,
        index: Index,
        ordinal: u32,
    ) -> Result<Option<StagedCamera>> {
        let mut json = data.document.cameras[index.get()].clone();
        camera::mend(&mut json, |flaw| data.warnings.add("camera", index.0, flaw));
        let staged = StagedCamera {
            json,
            node: self.before[ordinal as usize],
            rest_rotation: camera::facing(tree.axes(&data.document.nodes, ordinal)),
        };
        let checked = staged.camera(&self.stage).within("camera", index);
        Ok(data.warnings.optional("camera", index.0, checked)?.map(|_| staged))
    }

    /// The ordinal's node on the stage.
    pub fn node(&self, ordinal: u32) -> Option<u32> {
        Some(self.before[ordinal as usize]).filter(|&node| node < self.before[ordinal as usize + 1])
    }

    pub fn subtree(&self, tree: &Tree, ordinal: u32) -> Range<u32> {
        self.before[ordinal as usize]..self.before[tree.nodes[ordinal as usize].end as usize]
    }

    fn add_deformed(&mut self, tree: &Tree, layout: &Layout, added: &mut SceneItems) {
        let stage = &mut self.stage;
        let mut skins = FxHashMap::default();
        for (ordinal, mut deformed) in added.deformed.drain(..) {
            let i = stage.deformed.len() as u32;
            if let Some(skin) = &mut deformed.deformation.skin {
                skin.0 = *skins.entry(*skin).or_insert_with(|| {
                    stage.skins.push(layout.skins[skin].clone());
                    stage.skins.len() as u32 - 1
                });
            }
            self.deformed.insert(ordinal, i);
            stage.deformed.push((tree.nodes[ordinal as usize].node, deformed));
        }
    }

    /// `is_free` tells, of an ordinal and its parent, that nothing else moves the node or looks it up.
    fn find_riders(
        &mut self,
        data: &Data,
        tree: &Tree,
        targets: &ChannelTargets,
        added: &SceneItems,
        is_free: impl Fn(usize, Option<u32>) -> bool,
    ) {
        for (animation, channels) in data.document.animations.iter().zip(&targets.channels) {
            for (channel, target) in animation.channels.iter().zip(channels) {
                let Some(ChannelTarget::Node(ordinal, Property::Translation)) = *target else { continue };
                let placed = &tree.nodes[ordinal as usize];
                let linear = animation.samplers[channel.sampler.get()].interpolation == Interpolation::Linear;
                let alone = targets.driven[ordinal as usize] == 1 && placed.end == ordinal + 1;
                if linear && alone && is_free(ordinal as usize, placed.parent) {
                    let from_here =
                        &added.contents[added.contents.partition_point(|&(other, _)| other < ordinal)..];
                    let mut contents = from_here.iter().take_while(|(other, _)| *other == ordinal);
                    match (contents.next(), contents.next()) {
                        (Some(&(_, Content::Instance(handle))), None) => {
                            self.riders.insert(ordinal, Rider::Instance(handle))
                        }
                        (Some(&(_, Content::Light(handle, _))), None) => {
                            self.riders.insert(ordinal, Rider::Light(handle))
                        }
                        _ => None,
                    };
                }
            }
        }
    }

    /// Stages the lights and materials that pointers write into.
    fn add_fields(&mut self, data: &Data, targets: &ChannelTargets, added: &SceneItems) {
        for &target in targets.channels.iter().flatten().flatten() {
            match target {
                ChannelTarget::Light(index, _) => drop(self.stage_light(data, index)),
                ChannelTarget::Material(index, _) if !self.materials.contains_key(&index) => {
                    let handles = added.materials.copies_of(index);
                    if !handles.is_empty() {
                        let json = data.document.materials[index.get()].clone();
                        self.materials.insert(index, self.stage.materials.len() as u32);
                        self.stage.materials.push(StagedMaterial { json, index, handles });
                    }
                }
                _ => {}
            }
        }
    }

    fn stage_light(&mut self, data: &Data, index: Index) -> u32 {
        *self.lights.entry(index).or_insert_with(|| {
            let json = data.document.lights()[index.get()].clone();
            self.stage.lights.push(StagedLight { json, index, copies: Vec::new() });
            self.stage.lights.len() as u32 - 1
        })
    }

    fn add_nodes(
        &mut self,
        data: &Data,
        tree: &Tree,
        layout: &Layout,
        added: &SceneItems,
        moving: &[bool],
    ) -> Result<()> {
        let mut contents = added.contents.iter().peekable();
        for (ordinal, placed) in (0..).zip(&tree.nodes) {
            let first = self.stage.contents.len() as u32;
            let node = self.node(ordinal);
            while let Some(&(_, mut content)) = contents.next_if(|(other, _)| *other == ordinal) {
                if node.is_none() || !moving[ordinal as usize] {
                    continue;
                }
                match &mut content {
                    Content::Light(_, index) => *index = self.stage_light(data, Index(*index)),
                    Content::Copy(_, copy) => {
                        self.stage.copies.push(layout.copies[*copy as usize]);
                        *copy = self.stage.copies.len() as u32 - 1;
                    }
                    _ => {}
                }
                self.stage.contents.push(content);
            }
            if node.is_some() {
                data.budget.spend::<(Node, Local)>(1)?;
                let json = &data.document.nodes[placed.node.get()];
                let (rotation, scale) = tree::rotation_and_scale(json);
                let local = Local { transform: tree::local(json), rotation, scale, shown: json.is_shown() };
                self.stage.rest.push(local);
                self.stage.nodes.push(Node {
                    local,
                    world: placed.world,
                    visible: placed.visible,
                    changed: 0,
                    pending: Change::default(),
                    parent: placed.parent.and_then(|parent| self.node(parent)),
                    contents: first..self.stage.contents.len() as u32,
                    index: placed.node,
                });
            }
        }
        for &(ordinal, content) in &added.contents {
            if let Content::Light(handle, index) = content
                && let Some(&staged) = self.lights.get(&Index(index))
            {
                let node = self.node(ordinal);
                self.stage.lights[staged as usize].copies.push((handle, node));
            }
        }
        Ok(())
    }
}

/// By camera: the first node of the scene that holds it.
fn camera_ordinals(data: &Data, tree: &Tree) -> Result<Vec<Option<u32>>> {
    let mut ordinals = vec![None; data.document.cameras.len()];
    for (ordinal, placed) in (0..).zip(&tree.nodes[..tree.scene_length]) {
        if let Some(index) = data.document.nodes[placed.node.get()].camera {
            data.document.cameras.at(index).within("node", placed.node)?;
            ordinals[index.get()].get_or_insert(ordinal);
        }
    }
    Ok(ordinals)
}
