//! Plays several clips together, on one timeline.

use lampgrid_scene::Scene;

use super::clip::{Clip, merge_subtrees};
use super::nodes::Batches;
use super::stage::Stage;
use crate::error::{Result, Within};

/// Keys are in single precision, so a frame's time may pass the last one by this fraction of it.
const KEY_ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// Less work than this, counted in nodes, does not repay waking other threads and fetching what they wrote.
const PARALLEL: usize = 131_072;
/// A joint turns, and has a matrix and a box to work out.
const NODES_A_JOINT: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Playback {
    /// Indices of clips. Where two drive one property, the later wins.
    pub animations: Vec<usize>,
    /// The stage's nodes that they can change.
    batches: Batches,
    /// Those of [`Stage::deformed`] that have a joint among them.
    skinned: Vec<u32>,
    in_parallel: bool,
    /// Of the longest.
    duration: f64,
}

impl Playback {
    /// The stage is at rest.
    pub fn new(clips: &[Clip], stage: &Stage, animations: &[usize]) -> Self {
        let chosen = || animations.iter().map(|&animation| &clips[animation]);
        let mut subtrees = chosen().flat_map(|clip| clip.subtrees.iter().cloned()).collect();
        merge_subtrees(&mut subtrees);
        let batches = Batches::new(&stage.nodes, &subtrees);

        let can_move = |joint: &u32| {
            let next = subtrees.partition_point(|subtree| subtree.end <= *joint);
            subtrees.get(next).is_some_and(|subtree| subtree.contains(joint))
        };
        let moving: Vec<bool> = stage.skins.iter().map(|skin| skin.joints.iter().any(can_move)).collect();
        let mut skinned = Vec::new();
        let mut work = batches.size();
        for (i, (_, deformed)) in (0..).zip(&stage.deformed) {
            if let Some(skin) = deformed.deformation.skin.filter(|skin| moving[skin.get()]) {
                skinned.push(i);
                work += NODES_A_JOINT * stage.skins[skin.get()].joints.len();
            }
        }
        let duration = chosen().map(|clip| clip.duration).fold(0.0, f64::max);
        Self { animations: animations.to_vec(), batches, skinned, in_parallel: work >= PARALLEL, duration }
    }

    pub fn play(&self, clips: &mut [Clip], stage: &mut Stage, scene: &mut Scene, seconds: f64) -> Result<()> {
        let time = self.looped(seconds);
        for &animation in &self.animations {
            clips[animation].apply(stage, scene, time).within("animation", animation)?;
        }
        let updated = self.update(clips, &self.animations, stage, scene);
        match self.animations[..] {
            [only] => updated.within("animation", only),
            _ => updated,
        }
    }

    pub fn rewind(&self, clips: &[Clip], stage: &mut Stage, scene: &mut Scene) -> Result<()> {
        for &animation in &self.animations {
            clips[animation].rewind(stage, scene).within("animation", animation)?;
        }
        self.update(clips, &[], stage, scene)
    }

    /// Lets the `driving` clips pose the nodes, and carries all changes into the scene.
    fn update(&self, clips: &[Clip], driving: &[usize], stage: &mut Stage, scene: &mut Scene) -> Result<()> {
        let step = stage.step;
        let mut update = || {
            let stale = self.batches.update(&mut stage.nodes, step, self.in_parallel, |first, nodes| {
                driving.iter().for_each(|&animation| clips[animation].drive(first, nodes, step));
            });
            stage.stale.nodes.extend(stale.into_iter().flatten());
            stage.write(scene, &self.skinned, self.in_parallel)
        };
        // Within the pool, its threads stay awake from one parallel step to the next.
        if self.in_parallel { rayon::scope(|_| update()) } else { update() }
    }

    /// The first pass includes its end, so that the time of the last key shows that key.
    fn looped(&self, seconds: f64) -> f64 {
        if self.duration <= 0.0 {
            0.0
        } else if (0.0..=self.duration * (1.0 + KEY_ROUNDING)).contains(&seconds) {
            seconds
        } else {
            seconds.rem_euclid(self.duration)
        }
    }
}
