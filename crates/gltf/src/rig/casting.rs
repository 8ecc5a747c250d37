//! Chooses what of a loaded file goes on the stage, so that all that stands still can be forgotten.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::aims::{Aim, Aims, Property};
use super::clip::Rider;
use super::stage::{Content, Deformed, Local, Node, Stage, StagedCamera, StagedLight};
use crate::camera;
use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{Index, Interpolation};
use crate::layout::Layout;
use crate::material::Materials;
use crate::tree::{self, Tree};

/// What was put into the scene, and at which places.
#[derive(Default)]
pub struct Cast {
    pub contents: Vec<(u32, Content)>,
    pub deformed: Vec<(u32, Deformed)>,
    pub materials: Materials,
}

/// The stage, and where the file's items are on it.
pub struct Casting {
    pub stage: Stage,
    /// By place, and one more: how many of the stage's nodes come before.
    before: Vec<u32>,
    /// By place: something follows the node or one of its descendants.
    pub matters: Vec<bool>,
    /// By place: the nodes that only slide.
    pub riders: FxHashMap<u32, Rider>,
    pub deformed: FxHashMap<u32, u32>,
    pub lights: FxHashMap<Index, u32>,
    pub materials: FxHashMap<Index, u32>,
}

impl Casting {
    pub fn new(data: &Data, tree: &Tree, aims: &Aims, layout: Layout, mut cast: Cast) -> Result<Self> {
        let mut casting = Self {
            stage: Stage { step: 1, ..Stage::default() },
            before: Vec::new(),
            matters: vec![false; tree.places.len()],
            riders: FxHashMap::default(),
            deformed: FxHashMap::default(),
            lights: FxHashMap::default(),
            materials: FxHashMap::default(),
        };
        let cameras = camera_places(data, tree)?;
        casting.add_deformed(tree, &layout, &mut cast);
        cast.contents.sort_by_key(|&(place, _)| place);

        // Joints and cameras are looked up even if they never move.
        let mut staged = vec![false; tree.places.len()];
        let joints = casting.stage.skins.iter().flat_map(|(skin, _)| &skin.joints);
        joints.chain(cameras.iter().flatten()).for_each(|&place| staged[place as usize] = true);
        casting.matters.copy_from_slice(&staged);
        cast.contents.iter().for_each(|&(place, _)| casting.matters[place as usize] = true);
        for (place, placed) in tree.places.iter().enumerate().rev() {
            if let Some(parent) = placed.parent {
                casting.matters[parent as usize] |= casting.matters[place];
            }
        }
        let mut moving = vec![false; tree.places.len()];
        for (place, placed) in tree.places.iter().enumerate() {
            let carried = placed.parent.is_some_and(|parent| moving[parent as usize]);
            moving[place] = casting.matters[place] && (carried || aims.driven[place] > 0);
        }
        casting.find_riders(data, tree, aims, &cast, |place, parent| {
            !staged[place] && parent.is_none_or(|parent| !moving[parent as usize])
        });
        for (place, placed) in tree.places.iter().enumerate().filter(|&(place, _)| moving[place]) {
            staged[place] |= !casting.riders.contains_key(&(place as u32));
            placed.parent.into_iter().for_each(|parent| staged[parent as usize] = true);
        }
        casting.before.push(0);
        casting.before.extend(staged.iter().scan(0, |count, &staged| {
            *count += u32::from(staged);
            Some(*count)
        }));

        casting.add_fields(data, aims, &cast);
        casting.add_nodes(data, tree, &layout, &cast, &moving)?;
        for (skin, _) in &mut casting.stage.skins {
            skin.joints.iter_mut().for_each(|joint| *joint = casting.before[*joint as usize]);
        }
        for (index, (json, place)) in data.document.cameras.iter().zip(cameras).enumerate() {
            let staged = place.map(|place| StagedCamera {
                json: json.clone(),
                node: casting.before[place as usize],
                rest_rotation: camera::facing(tree.axes(&data.document.nodes, place)),
            });
            staged
                .as_ref()
                .map(|staged| staged.camera(&casting.stage))
                .transpose()
                .within("camera", index)?;
            casting.stage.cameras.push(staged);
        }
        Ok(casting)
    }

    /// The place's node on the stage.
    pub fn node(&self, place: u32) -> Option<u32> {
        Some(self.before[place as usize]).filter(|&node| node < self.before[place as usize + 1])
    }

    pub fn subtree(&self, tree: &Tree, place: u32) -> Range<u32> {
        self.before[place as usize]..self.before[tree.places[place as usize].end as usize]
    }

    fn add_deformed(&mut self, tree: &Tree, layout: &Layout, cast: &mut Cast) {
        let (stage, mut skins) = (&mut self.stage, FxHashMap::default());
        for (place, mut deformed) in cast.deformed.drain(..) {
            let i = stage.deformed.len() as u32;
            if let Some(skin) = &mut deformed.deformation.skin {
                skin.0 = *skins.entry(*skin).or_insert_with(|| {
                    let (staged, skin) = (stage.skins.len() as u32, layout.skins[skin].clone());
                    cast.contents.extend(skin.joints.iter().map(|&joint| (joint, Content::Joint(staged))));
                    stage.skins.push((skin, Vec::new()));
                    staged
                });
                stage.skins[skin.get()].1.push(i);
            }
            self.deformed.insert(place, i);
            stage.deformed.push((tree.places[place as usize].node, deformed));
        }
    }

    /// `is_free` tells, of a place and its parent, that nothing else moves the node or looks it up.
    fn find_riders(
        &mut self,
        data: &Data,
        tree: &Tree,
        aims: &Aims,
        cast: &Cast,
        is_free: impl Fn(usize, Option<u32>) -> bool,
    ) {
        for (animation, channels) in data.document.animations.iter().zip(&aims.channels) {
            for (channel, aim) in animation.channels.iter().zip(channels) {
                let Some(Aim::Node(place, Property::Translation)) = *aim else { continue };
                let placed = &tree.places[place as usize];
                let linear = animation.samplers[channel.sampler.get()].interpolation == Interpolation::Linear;
                let alone = aims.driven[place as usize] == 1 && placed.end == place + 1;
                if linear && alone && is_free(place as usize, placed.parent) {
                    let from_here =
                        &cast.contents[cast.contents.partition_point(|&(other, _)| other < place)..];
                    let mut contents = from_here.iter().take_while(|(other, _)| *other == place);
                    match (contents.next(), contents.next()) {
                        (Some(&(_, Content::Instance(handle))), None) => {
                            self.riders.insert(place, Rider::Instance(handle))
                        }
                        (Some(&(_, Content::Light(handle, _))), None) => {
                            self.riders.insert(place, Rider::Light(handle))
                        }
                        _ => None,
                    };
                }
            }
        }
    }

    /// Stages the lights and materials that pointers write into.
    fn add_fields(&mut self, data: &Data, aims: &Aims, cast: &Cast) {
        for &aim in aims.channels.iter().flatten().flatten() {
            match aim {
                Aim::Light(index, _) => drop(self.stage_light(data, index)),
                Aim::Material(index, _) if !self.materials.contains_key(&index) => {
                    if let Some(&handle) = cast.materials.get(&Some(index)) {
                        self.materials.insert(index, self.stage.materials.len() as u32);
                        self.stage.materials.push((
                            index,
                            data.document.materials[index.get()].clone(),
                            handle,
                        ));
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
        cast: &Cast,
        moving: &[bool],
    ) -> Result<()> {
        let mut contents = cast.contents.iter().peekable();
        for (place, placed) in (0..).zip(&tree.places) {
            let (first, node) = (self.stage.contents.len() as u32, self.node(place));
            while let Some(&(_, mut content)) = contents.next_if(|(other, _)| *other == place) {
                if node.is_none() || !moving[place as usize] {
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
                    parent: placed.parent.and_then(|parent| self.node(parent)),
                    contents: first..self.stage.contents.len() as u32,
                    index: placed.node,
                });
            }
        }
        for &(place, content) in &cast.contents {
            if let Content::Light(handle, index) = content
                && let Some(&staged) = self.lights.get(&Index(index))
            {
                let node = self.node(place);
                self.stage.lights[staged as usize].copies.push((handle, node));
            }
        }
        Ok(())
    }
}

/// By camera: the first node of the scene that holds it.
fn camera_places(data: &Data, tree: &Tree) -> Result<Vec<Option<u32>>> {
    let mut places = vec![None; data.document.cameras.len()];
    for (place, placed) in (0..).zip(&tree.places[..tree.scene_length]) {
        if let Some(index) = data.document.nodes[placed.node.get()].camera {
            data.document.cameras.at(index).within("node", placed.node)?;
            places[index.get()].get_or_insert(place);
        }
    }
    Ok(places)
}
