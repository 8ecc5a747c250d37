use crate::Layer;
use crate::error::{CompositeError, Result};
use crate::layer::over;

/// A pixel of a layer that lets something through.
#[derive(Clone, Copy, Debug)]
struct Veil {
    pixel: u32,
    depth: f32,
    color: [f32; 4],
    unlit: [f32; 4],
}

/// Merges layers by depth, one at a time. It holds one image and the pixels that are partly clear,
/// and the result does not depend on the order.
#[derive(Clone, Debug)]
pub struct Stack {
    /// The nearest opaque surface.
    solid: Layer,
    veils: Vec<Veil>,
}

/// Equal depths go by colour, so that the order in which they came does not matter.
fn nearness(depth: f32, color: [f32; 4], other_depth: f32, other: [f32; 4]) -> std::cmp::Ordering {
    depth.total_cmp(&other_depth).then_with(|| other.map(f32::to_bits).cmp(&color.map(f32::to_bits)))
}

impl Stack {
    /// An empty image of this width and height.
    pub fn new(size: [u32; 2]) -> Result<Self> {
        let solid = Layer::whole(size);
        solid.validate().map(|()| Self { solid, veils: Vec::new() })
    }

    /// Merges one more layer.
    pub fn add(&mut self, layer: &Layer) -> Result<()> {
        layer.validate()?;
        let pixels = self.solid.pixels();
        let solid = &mut self.solid;
        if layer.size != solid.size {
            return Err(CompositeError::Size { found: layer.size, expected: solid.size });
        }
        let length = |has: usize, needs: usize| if has + needs > 0 { pixels } else { 0 };
        solid.color.resize(length(solid.color.len(), layer.color.len()), [0.0; 4]);
        solid.unlit.resize(length(solid.unlit.len(), layer.unlit.len()), [0.0; 4]);
        solid.depth.resize(length(solid.depth.len(), layer.depth.len()), Layer::FAR);
        solid.exposure_ev = solid.exposure_ev.into_iter().chain(layer.exposure_ev).reduce(f32::max);

        let [x, y, width, _] = layer.window.map(|value| value as usize);
        let mut won = Vec::new();
        for own in 0..layer.pixels() {
            let pixel = (y + own / width) * solid.size[0] as usize + x + own % width;
            let depth = layer.depth.get(own).copied().unwrap_or(0.0);
            let bare = [0.0, 0.0, 0.0, f32::from(depth < Layer::FAR)];
            let color = layer.color.get(own).copied().unwrap_or(bare);
            let unlit = layer.unlit.get(own).copied().unwrap_or_default();
            let held = solid.color.get(pixel).copied().unwrap_or_default();
            let nothing = if held[3] > 0.0 { 0.0 } else { Layer::FAR };
            let held_depth = solid.depth.get(pixel).copied().unwrap_or(nothing);
            if color[3] < 1.0 {
                self.veils.extend((color != [0.0; 4] || unlit != [0.0; 4]).then_some(Veil {
                    pixel: pixel as u32,
                    depth,
                    color,
                    unlit,
                }));
            } else if nearness(depth, color, held_depth, held).is_lt() {
                solid.color.get_mut(pixel).into_iter().for_each(|held| *held = color);
                solid.unlit.get_mut(pixel).into_iter().for_each(|held| *held = unlit);
                solid.depth.get_mut(pixel).into_iter().for_each(|held| *held = depth);
                won.extend((!layer.words.is_empty()).then_some((own, pixel)));
            }
        }
        for (name, words) in layer.words.iter().filter(|(_, words)| !words.is_empty()) {
            let held = solid.words.entry(name.clone()).or_insert_with(|| vec![0; pixels]);
            won.iter().for_each(|&(own, pixel)| held[pixel] = words[own]);
        }
        Ok(())
    }

    /// The whole image. Its depth is that of the nearest thing in each pixel.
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
            solid
                .color
                .get_mut(pixel)
                .into_iter()
                .for_each(|held| *held = over(veil.color, veil.color[3], *held));
            solid
                .unlit
                .get_mut(pixel)
                .into_iter()
                .for_each(|held| *held = over(veil.unlit, veil.color[3], *held));
        }
        self.solid
    }
}
