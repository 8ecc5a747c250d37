//! Reads an animation's keys into a [`Clip`]. Channels that move nothing loaded are not read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::clip::{Clip, Field, Track, merge_subtrees};
use super::keys::Cursor;
use super::selection::NodeSelection;
use super::slides::{Slide, Slides};
use crate::channels::{ChannelTarget, Property};
use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{Animation, Curve, Index, Interpolation, Shape};
use crate::tree::{self, Tree, unit_rotation};

struct Compiler<'a, 'd> {
    data: &'a Data<'d>,
    tree: &'a Tree,
    selection: &'a mut NodeSelection,
    clip: Clip,
    /// By timeline.
    slides: BTreeMap<u32, Vec<Slide>>,
}

pub fn compile(
    data: &Data,
    tree: &Tree,
    selection: &mut NodeSelection,
    json: &Animation,
    targets: &[Option<ChannelTarget>],
) -> Result<Clip> {
    let mut compiler = Compiler { data, tree, selection, clip: Clip::default(), slides: BTreeMap::new() };
    let timelines = compiler.read_timelines(json)?;
    for (i, (channel, target)) in json.channels.iter().zip(targets).enumerate() {
        if let Some(target) = *target {
            let curve = &json.samplers[channel.sampler.get()];
            compiler.add(target, curve, timelines[&curve.input]).within("channel", i)?;
        }
    }
    let Compiler { mut clip, slides, .. } = compiler;
    for (timeline, slides) in slides {
        clip.slides.push(Slides::new(timeline, clip.timelines[timeline as usize].0.len(), slides));
    }
    clip.node_tracks.sort_by_key(|&(_, node, _)| node);
    interleave(&mut clip);
    merge_subtrees(&mut clip.subtrees);
    Ok(clip)
}

/// Stores the tracks of each timeline time by time, so that a frame reads a few rows straight through.
fn interleave(clip: &mut Clip) {
    let of_nodes = clip.node_tracks.iter_mut().map(|(track, ..)| track);
    let of_fields = clip.field_tracks.iter_mut().map(|(track, ..)| track);
    let mut groups: BTreeMap<(u32, usize), Vec<&mut Track>> = BTreeMap::new();
    for track in of_nodes.chain(of_fields) {
        groups.entry((track.timeline, rows_per_key(track.interpolation))).or_default().push(track);
    }
    let mut values = Vec::with_capacity(clip.values.len());
    for ((timeline, rows_per_key), tracks) in groups {
        let rows = clip.timelines[timeline as usize].0.len() * rows_per_key;
        let stride: usize = tracks.iter().map(|track| track.width as usize).sum();
        let mut start = values.len();
        values.resize(start + rows * stride, 0.0);
        for track in tracks {
            let width = track.width as usize;
            for (row, numbers) in clip.values[track.start..].chunks(width).take(rows).enumerate() {
                values[start + row * stride..][..width].copy_from_slice(numbers);
            }
            *track = Track { start, stride, ..*track };
            start += width;
        }
    }
    clip.values = values;
}

fn rows_per_key(interpolation: Interpolation) -> usize {
    if interpolation == Interpolation::CubicSpline { 3 } else { 1 }
}

impl Compiler<'_, '_> {
    /// Each input accessor's timeline. Equal times share one, and so one search a frame.
    fn read_timelines(&mut self, json: &Animation) -> Result<FxHashMap<Index, u32>> {
        let mut by_accessor = FxHashMap::default();
        let mut by_times = std::collections::HashMap::new();
        for (i, curve) in json.samplers.iter().enumerate() {
            if by_accessor.contains_key(&curve.input) {
                continue;
            }
            let times = self.data.all_floats(curve.input, Shape::Scalar).within("sampler", i)?;
            let Some(&last) = times.last().filter(|_| times.is_sorted()) else {
                let problem =
                    format_args!("the times in accessor {} are absent or go backwards", curve.input);
                return Err(invalid(problem)).within("sampler", i);
            };
            self.clip.duration = self.clip.duration.max(last.into());
            let bits: Vec<u32> = times.iter().map(|time| time.to_bits()).collect();
            let timeline = *by_times.entry(bits).or_insert_with(|| {
                self.clip.timelines.push((times, Cursor::default()));
                self.clip.timelines.len() as u32 - 1
            });
            by_accessor.insert(curve.input, timeline);
        }
        Ok(by_accessor)
    }

    fn add(&mut self, target: ChannelTarget, curve: &Curve, timeline: u32) -> Result<()> {
        let selection = &*self.selection;
        let weights = |i: u32, one: Option<usize>| {
            let all = 0..selection.stage.deformed[i as usize].1.deformation.weights.len();
            Field::Weights(i, one.map_or(all, |one| one..one.saturating_add(1)))
        };
        let fields: Vec<Field> = match target {
            ChannelTarget::Node(ordinal, property) => {
                return self.add_node(ordinal, property, curve, timeline);
            }
            ChannelTarget::Weights(ordinal, one) => {
                selection.deformed.get(&ordinal).map(|&i| weights(i, one)).into_iter().collect()
            }
            ChannelTarget::MeshWeights(mesh) => {
                let nodes =
                    selection.stage.deformed.iter().map(|(node, _)| &self.data.document.nodes[node.get()]);
                let users =
                    (0..).zip(nodes).filter(|(_, node)| node.mesh == Some(mesh) && node.weights.is_none());
                users.map(|(i, _)| weights(i, None)).collect()
            }
            ChannelTarget::Light(index, path) => vec![Field::Light(selection.lights[&index], path.into())],
            ChannelTarget::Material(index, path) => selection
                .materials
                .get(&index)
                .map(|&i| Field::Material(i, path.into()))
                .into_iter()
                .collect(),
            ChannelTarget::Camera(index, path) => vec![Field::Camera(index.0, path.into())],
        };
        for field in fields {
            let Some(rest) = field.of(&mut self.selection.stage).filter(|rest| !rest.is_empty()) else {
                continue;
            };
            let rest = Box::<[f32]>::from(&*rest);
            let shape = match (&field, rest.len()) {
                (Field::Weights(..), _) | (_, 1) => Shape::Scalar,
                (_, 2) => Shape::Vec2,
                (_, 3) => Shape::Vec3,
                _ => Shape::Vec4,
            };
            let values = self.values(curve, timeline, shape, rest.len())?;
            let track = self.track(&values, curve.interpolation, timeline, rest.len())?;
            self.clip.field_tracks.push((track, field, rest));
        }
        Ok(())
    }

    fn add_node(&mut self, ordinal: u32, property: Property, curve: &Curve, timeline: u32) -> Result<()> {
        if !self.selection.matters[ordinal as usize] {
            return Ok(());
        }
        let shape = match property {
            Property::Translation | Property::Scale => Shape::Vec3,
            Property::Rotation => Shape::Vec4,
            Property::Visible => Shape::Scalar,
        };
        let mut values = self.values(curve, timeline, shape, shape.width())?;
        if let Some(&rider) = self.selection.riders.get(&ordinal) {
            let placed = &self.tree.nodes[ordinal as usize];
            let parent = placed.parent.and_then(|parent| self.selection.node(parent));
            let rest = tree::local(&self.data.document.nodes[placed.node.get()]).translation;
            self.slides.entry(timeline).or_default().push(Slide { rider, parent, rest, keys: values });
        } else if let Some(node) = self.selection.node(ordinal) {
            let interpolation = match (property, curve.interpolation) {
                (Property::Visible, Interpolation::Linear) => Interpolation::Step,
                (Property::Rotation, Interpolation::Linear) => {
                    values.as_chunks_mut().0.iter_mut().for_each(|key| *key = unit_rotation(*key).to_array());
                    Interpolation::Linear
                }
                (_, interpolation) => interpolation,
            };
            let track = self.track(&values, interpolation, timeline, shape.width())?;
            self.clip.node_tracks.push((track, node, property));
            self.clip.subtrees.push(self.selection.subtree(self.tree, ordinal));
        }
        Ok(())
    }

    /// `width` numbers for each key.
    fn values(&self, curve: &Curve, timeline: u32, shape: Shape, width: usize) -> Result<Vec<f32>> {
        let values = self.data.all_floats(curve.output, shape)?;
        let rows = rows_per_key(curve.interpolation);
        let found = values.len();
        let needed = self.clip.timelines[timeline as usize].0.len() * rows * width;
        if found != needed {
            return Err(invalid(format_args!(
                "accessor {} has {found} numbers where its keys need {needed}",
                curve.output
            )));
        }
        Ok(values)
    }

    fn track(
        &mut self,
        values: &[f32],
        interpolation: Interpolation,
        timeline: u32,
        width: usize,
    ) -> Result<Track> {
        self.data.budget.spend::<(Track, Field)>(1)?;
        let start = self.clip.values.len();
        self.clip.values.extend_from_slice(values);
        Ok(Track { timeline, start, stride: width, width: width as u32, interpolation })
    }
}
