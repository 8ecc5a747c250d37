//! Exact shadows between parts: depths are merged first, and every part writes a mask for what is seen.

use glam::Vec3;
use lampgrid_composite::Layer;
use lampgrid_frame::{RenderError, Show};
use rayon::prelude::*;

use super::Subscene;
use crate::light::Incident;
use crate::stage::Shade;

const POINT: [&str; 6] = ["point.x", "point.y", "point.z", "normal.x", "normal.y", "normal.z"];
const MISFIT: RenderError = RenderError::Invalid("the receivers or masks are not those of this view");

/// Which of a pixel's surfaces receives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    /// The solid one.
    Solid,
    /// The nearest blended one. Any behind it is shadowed by its own part alone.
    Blended,
}

fn mask_channel(word: usize) -> String {
    format!("mask{word}")
}

/// The position and normal that a layer of receivers has for a pixel.
struct Points<'a>(&'a [f32], Vec<&'a [u32]>);

impl<'a> Points<'a> {
    fn of(receivers: &'a Layer, size: [u32; 2]) -> Result<Self, RenderError> {
        let channels: Vec<&[u32]> =
            POINT.iter().filter_map(|&name| Some(&receivers.words.get(name)?[..])).collect();
        let pixels = size[0] as usize * size[1] as usize;
        let whole = channels.len() == 6
            && channels.iter().all(|it| it.len() == pixels)
            && receivers.depth.len() == pixels;
        (receivers.size == size && (whole || receivers.depth.is_empty()))
            .then_some(Self(&receivers.depth, channels))
            .ok_or(MISFIT)
    }

    fn at(&self, pixel: usize) -> Option<[Vec3; 2]> {
        let vector = |first: usize| {
            Vec3::from_array([0, 1, 2].map(|axis| f32::from_bits(self.1[first + axis][pixel])))
        };
        (*self.0.get(pixel)? < Layer::FAR).then(|| [vector(0), vector(3)])
    }
}

impl Subscene<'_> {
    /// The part's nearest points. Merge those of all parts by depth.
    pub fn receivers(&self, sheet: Sheet) -> Layer {
        if sheet == Sheet::Blended && !(self.plan.blended && self.settings.show == Show::Shaded) {
            return Layer::empty(self.size());
        }
        let points: Vec<Option<(f32, [Vec3; 2])>> = self.on_stage(&self.view, None, |stage| {
            let surface = |pixel: usize| match sheet {
                Sheet::Solid => stage.solid_at(pixel),
                Sheet::Blended => stage.layers(pixel, f32::INFINITY).next().map(|(_, surface)| surface),
            };
            let pixels = (0..self.view.region().pixels()).into_par_iter();
            pixels.map(|pixel| surface(pixel).map(|it| (it.distance, [it.position, it.normal]))).collect()
        });
        let mut layer = Layer::whole(self.size());
        layer.depth = points
            .iter()
            .map(|point| point.map_or(Layer::FAR, |it| it.0 + self.view.camera().near))
            .collect();
        for (place, name) in POINT.into_iter().enumerate() {
            let words = points.iter().map(|point| point.map_or(0, |it| it.1[place / 3][place % 3].to_bits()));
            layer.words.insert(name.to_owned(), words.collect());
        }
        layer
    }

    /// What this part lets through to the merged `receivers`. Slots are the same in every part.
    pub fn mask(&self, receivers: &Layer) -> Result<Layer, RenderError> {
        let (points, bits) = (Points::of(receivers, self.size())?, self.plan.mask_bits);
        self.on_stage(&self.view, None, |stage| {
            let positions = (0..points.0.len()).map(|pixel| points.at(pixel).map(|[position, _]| position));
            let clusters = stage.assign(positions, self.settings.capacity)?;
            let longest = clusters.lists.spans().iter().map(|span| span.range().len()).max().unwrap_or(0);
            let (mut layer, slots) = (Layer::whole(self.size()), 32 / bits.count() as usize);
            for word in 0..longest.div_ceil(slots) {
                let words = (0..points.0.len()).into_par_iter().map(|pixel| {
                    let Some([position, normal]) = points.at(pixel) else { return 0 };
                    let ids = clusters.of_point(pixel).iter().skip(word * slots).take(slots);
                    ids.zip(0..).fold(0, |packed, (&id, slot)| {
                        let arriving = Incident::new(stage.light(id), position);
                        let faces = arriving.above_cutoff(normal, self.plan.cutoff_lux) > 0.0;
                        let share = if faces { stage.traced_share(position, &arriving) } else { 1.0 };
                        packed | bits.quantize(share) << (slot * bits.count())
                    })
                });
                layer.words.insert(mask_channel(word), words.collect());
            }
            Ok(layer)
        })
    }

    /// Leaves in `mask` only what `other` lets through as well.
    pub fn combine(&self, mask: &mut Layer, other: &Layer) -> Result<(), RenderError> {
        mask.words.keys().eq(other.words.keys()).then_some(()).ok_or(MISFIT)?;
        let mut pairs = mask.words.values_mut().zip(other.words.values());
        pairs.try_for_each(|(own, others)| self.plan.mask_bits.combine_min(own, others)).map_err(|_| MISFIT)
    }

    /// The part's [`layer`](Self::layer), from the merged receivers and the combined mask of the solid
    /// sheet and of the blended one.
    pub fn layer_from_masks(&self, sheets: [(&Layer, &Layer); 2]) -> Result<Layer, RenderError> {
        let points = [Points::of(sheets[0].0, self.size())?, Points::of(sheets[1].0, self.size())?];
        let words = sheets
            .map(|(_, mask)| (0..).map_while(|word| mask.words.get(&mask_channel(word))).collect::<Vec<_>>());
        let bits = self.plan.mask_bits;
        self.layer_before(&sheets[0].0.depth, &|shade: &Shade| {
            let (sheet, slots) = (usize::from(shade.blended), 32 / bits.count());
            let is_receiver =
                points[sheet].at(shade.pixel).is_some_and(|[position, _]| position == shade.position);
            let word =
                words[sheet].get((shade.slot.0 / slots) as usize).and_then(|words| words.get(shade.pixel));
            word.filter(|_| is_receiver)
                .map_or(1.0, |&word| bits.get(&[word], lampgrid_reach::Slot(shade.slot.0 % slots)))
        })
    }
}
