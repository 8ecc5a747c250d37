use glam::Vec4;

use crate::error::{CompositeError, Result, require};
use crate::{Layer, memory};

/// A pixel of a layer that lets something through.
#[derive(Clone, Copy, Debug)]
struct Veil {
    pixel: u32,
    depth: f32,
    color: [f32; 4],
    unlit: [f32; 4],
    /// Of each channel behind it.
    passed: [f32; 4],
}

/// Merges layers by depth, one at a time. It holds one image and the pixels that are partly clear,
/// and the result does not depend on the order.
#[derive(Clone, Debug)]
pub struct Stack {
    /// The nearest opaque surface.
    solid: Layer,
    veils: Vec<Veil>,
    /// Of the layers so far.
    samples: Option<u32>,
}

/// Equal depths go by colour, so that the order in which they came does not matter.
fn nearness(depth: f32, color: [f32; 4], other_depth: f32, other: [f32; 4]) -> std::cmp::Ordering {
    depth.total_cmp(&other_depth).then_with(|| other.map(f32::to_bits).cmp(&color.map(f32::to_bits)))
}

/// For each pixel that lies in both windows, its index in each.
fn shared_pixels(windows: [[u32; 4]; 2]) -> impl Iterator<Item = [usize; 2]> {
    let [a, b] = windows;
    let shared = move |axis: usize| a[axis].max(b[axis])..(a[axis] + a[axis + 2]).min(b[axis] + b[axis + 2]);
    let pixels = shared(1).flat_map(move |y| shared(0).map(move |x| (x, y)));
    pixels.map(move |(x, y)| windows.map(|[left, top, width, _]| ((y - top) * width + (x - left)) as usize))
}

impl Stack {
    /// An empty image of this width and height.
    pub fn new(size: [u32; 2]) -> Result<Self> {
        Self::of_window(size, [0, 0, size[0], size[1]])
    }

    /// Holds only this column, row, width and height of the image, and passes over the rest of each
    /// layer. An image too large for memory can so be merged band by band.
    pub fn of_window(size: [u32; 2], window: [u32; 4]) -> Result<Self> {
        let solid = Layer { window, ..Layer::empty(size) };
        solid.validate().map(|()| Self { solid, veils: Vec::new(), samples: None })
    }

    /// Merges one more layer. After an error about memory, the stack is of no further use.
    pub fn add(&mut self, layer: &Layer) -> Result<()> {
        layer.validate()?;
        if layer.size != self.solid.size {
            return Err(CompositeError::Size { found: layer.size, expected: self.solid.size });
        }
        let samples = *self.samples.get_or_insert(layer.samples);
        require(layer.samples == samples, "layers with different numbers of samples cannot be merged")?;
        self.make_room_for(layer)?;
        let solid = &mut self.solid;
        solid.exposure_ev = solid.exposure_ev.into_iter().chain(layer.exposure_ev).reduce(f32::max);

        let mut words: Vec<_> = solid
            .words
            .iter_mut()
            .filter_map(|(name, held)| Some((held, layer.words.get(name).filter(|words| !words.is_empty())?)))
            .collect();
        for [own, pixel] in shared_pixels([layer.window, solid.window]) {
            let depth = layer.depth.get(own).copied().unwrap_or(0.0);
            let bare = [0.0, 0.0, 0.0, f32::from(depth < Layer::FAR)];
            let color = layer.color.get(own).copied().unwrap_or(bare);
            let unlit = layer.unlit.get(own).copied().unwrap_or_default();
            let held = solid.color.get(pixel).copied().unwrap_or_default();
            let nothing = if held[3] > 0.0 { 0.0 } else { Layer::FAR };
            let held_depth = solid.depth.get(pixel).copied().unwrap_or(nothing);
            if color[3] < 1.0 {
                if color != [0.0; 4] || unlit != [0.0; 4] {
                    let clear = 1.0 - color[3];
                    let passed = layer.passed.get(own).map_or([clear; 4], |&[r, g, b, _]| [r, g, b, clear]);
                    memory::push(&mut self.veils, Veil { pixel: pixel as u32, depth, color, unlit, passed })?;
                }
            } else if nearness(depth, color, held_depth, held).is_lt() {
                solid.color.get_mut(pixel).into_iter().for_each(|held| *held = color);
                solid.unlit.get_mut(pixel).into_iter().for_each(|held| *held = unlit);
                solid.depth.get_mut(pixel).into_iter().for_each(|held| *held = depth);
                words.iter_mut().for_each(|(held, words)| held[pixel] = words[own]);
            }
        }
        Ok(())
    }

    /// Gives the image every channel that `layer` has.
    fn make_room_for(&mut self, layer: &Layer) -> Result<()> {
        let solid = &mut self.solid;
        let pixels = solid.pixels();
        let length = |given: usize| if given > 0 { pixels } else { 0 };
        memory::grow(&mut solid.color, length(layer.color.len()), [0.0; 4])?;
        memory::grow(&mut solid.unlit, length(layer.unlit.len()), [0.0; 4])?;
        memory::grow(&mut solid.depth, length(layer.depth.len()), Layer::FAR)?;
        for (name, _) in layer.words.iter().filter(|(_, words)| !words.is_empty()) {
            memory::grow(solid.words.entry(name.clone()).or_default(), pixels, 0)?;
        }
        Ok(())
    }

    /// The merged image. Its depth is that of the nearest thing in each pixel.
    pub fn finish(mut self) -> Layer {
        let solid = &mut self.solid;
        self.veils.sort_unstable_by(|a, b| {
            a.pixel.cmp(&b.pixel).then(nearness(b.depth, b.color, a.depth, a.color))
        });
        for veil in &self.veils {
            let pixel = veil.pixel as usize;
            if let Some(depth) = solid.depth.get_mut(pixel) {
                if veil.depth > *depth {
                    continue;
                }
                *depth = veil.depth;
            }
            for (colors, front) in [(&mut solid.color, veil.color), (&mut solid.unlit, veil.unlit)] {
                if let Some(held) = colors.get_mut(pixel) {
                    *held = (Vec4::from(front) + Vec4::from(veil.passed) * Vec4::from(*held)).into();
                }
            }
        }
        solid.samples = self.samples.unwrap_or(1);
        self.solid
    }
}
