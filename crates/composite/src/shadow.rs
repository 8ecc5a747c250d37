use std::collections::BTreeMap;

use crate::Label;
use crate::error::{Result, require};

/// For each texel of a light's view, the depth at which some objects begin to shadow.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowBuffer {
    pub(crate) size: [u32; 2],
    pub(crate) range: [f32; 2],
    /// From 0 to 1 over the range, or infinite where nothing shadows.
    pub(crate) depths: Vec<f32>,
}

impl ShadowBuffer {
    /// From the distance to the nearest object in each texel, which is infinite where there is none.
    pub fn new(size: [u32; 2], mut distances: Vec<f32>) -> Result<Self> {
        let texels = size[0] as usize * size[1] as usize;
        require(
            texels > 0 && distances.len() == texels,
            "a shadow buffer needs one distance for each texel",
        )?;
        let finite = distances.iter().copied().filter(|distance| distance.is_finite());
        let range = [finite.clone().reduce(f32::min), finite.reduce(f32::max)].map(Option::unwrap_or_default);
        let span = (range[1] - range[0]).max(f32::MIN_POSITIVE);
        for value in &mut distances {
            *value = if value.is_finite() { (*value - range[0]) / span } else { f32::INFINITY };
        }
        Ok(Self { size, range, depths: distances })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The least and the greatest distance of its objects.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// A texel's depth, from 0 to 1 over the range; `None` where nothing shadows.
    pub fn depth(&self, x: u32, y: u32) -> Option<f32> {
        let depth =
            self.depths.get(y as usize * self.size[0] as usize + x as usize).filter(|_| x < self.size[0]);
        depth.copied().filter(|depth| depth.is_finite())
    }

    /// The distance from which a texel is in shadow.
    pub fn distance(&self, x: u32, y: u32) -> f32 {
        self.depth(x, y)
            .map_or(f32::INFINITY, |depth| self.range[0] + depth * (self.range[1] - self.range[0]))
    }

    /// The buffer of both sets of objects. The two must share their projection, but not their range.
    pub fn merged(&self, other: &Self) -> Result<Self> {
        require(self.size == other.size, "shadow buffers of different sizes cannot be merged")?;
        let texels = (0..self.size[1]).flat_map(|y| (0..self.size[0]).map(move |x| (x, y)));
        Self::new(self.size, texels.map(|(x, y)| self.distance(x, y).min(other.distance(x, y))).collect())
    }
}

/// The shadow buffers of one part of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShadowBuffers {
    /// By the light's number. A light that the part cannot block has none.
    pub lights: BTreeMap<u32, ShadowBuffer>,
    /// Which part it is.
    pub label: Option<Label>,
}

impl ShadowBuffers {
    /// Adds another part's shadows.
    pub fn merge(&mut self, other: Self) -> Result<()> {
        for (light, buffer) in other.lights {
            let merged = self.lights.get(&light).map(|held| held.merged(&buffer)).transpose()?;
            self.lights.insert(light, merged.unwrap_or(buffer));
        }
        Ok(())
    }
}
