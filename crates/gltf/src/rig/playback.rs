//! Plays several clips together, on one timeline.

use std::ops::Range;

use lampgrid_scene::Scene;

use super::clip::{Clip, merge_subtrees};
use super::stage::Stage;
use crate::error::{Result, Within};

/// Keys are in single precision, so a frame's time may pass the last one by this fraction of it.
const KEY_ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

#[derive(Clone, Debug, Default)]
pub struct Playback {
    /// Indices of clips. Where two drive one property, the later wins.
    pub animations: Vec<usize>,
    /// The stage's nodes that they can change.
    subtrees: Vec<Range<u32>>,
    /// Of the longest.
    duration: f64,
}

impl Playback {
    pub fn new(clips: &[Clip], animations: &[usize]) -> Self {
        let chosen = || animations.iter().map(|&animation| &clips[animation]);
        let mut subtrees = chosen().flat_map(|clip| clip.subtrees.iter().cloned()).collect();
        merge_subtrees(&mut subtrees);
        let duration = chosen().map(|clip| clip.duration).fold(0.0, f64::max);
        Self { animations: animations.to_vec(), subtrees, duration }
    }

    pub fn play(&self, clips: &mut [Clip], stage: &mut Stage, scene: &mut Scene, seconds: f64) -> Result<()> {
        let time = self.looped(seconds);
        for &animation in &self.animations {
            clips[animation].apply(stage, scene, time).within("animation", animation)?;
        }
        let updated = stage.update(scene, &self.subtrees);
        match self.animations[..] {
            [only] => updated.within("animation", only),
            _ => updated,
        }
    }

    pub fn rewind(&self, clips: &[Clip], stage: &mut Stage, scene: &mut Scene) -> Result<()> {
        for &animation in &self.animations {
            clips[animation].rewind(stage, scene).within("animation", animation)?;
        }
        Ok(())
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
