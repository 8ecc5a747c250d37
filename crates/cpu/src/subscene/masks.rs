//! Exact shadows between parts: depths are merged first, and every part writes a mask for what is seen.

use glam::Vec3;
use lampgrid_composite::Layer;
use lampgrid_frame::RenderError;
use lampgrid_reach::Slot;
use lampgrid_scene::LightId;
use rayon::prelude::*;

use super::part::Subscene;
use crate::external::Shade;
use crate::point::Point;
use crate::{blend, clusters, gbuffer, shadow};

const POSITION_CHANNELS: [&str; 3] = ["point.x", "point.y", "point.z"];
const NORMAL_CHANNELS: [&str; 3] = ["normal.x", "normal.y", "normal.z"];
const SMOOTH_CHANNELS: [&str; 3] = ["smooth.x", "smooth.y", "smooth.z"];
const BULGE_CHANNEL: &str = "bulge";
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

/// The points that a layer of receivers holds.
#[derive(Default)]
struct ReceiverImage<'a> {
    depths: &'a [f32],
    positions: [&'a [u32]; 3],
    normals: [&'a [u32]; 3],
    /// Smooth normals and bulges. Receivers without them are flat.
    smoothing: Option<([&'a [u32]; 3], &'a [u32])>,
}

impl<'a> ReceiverImage<'a> {
    fn of(receivers: &'a Layer, size: [u32; 2]) -> Result<Self, RenderError> {
        if receivers.size != size {
            return Err(MISFIT);
        }
        if receivers.depth.is_empty() {
            return Ok(Self::default());
        }
        let channel = |name: &str| receivers.words.get(name).map_or(&[][..], Vec::as_slice);
        let positions = POSITION_CHANNELS.map(channel);
        let normals = NORMAL_CHANNELS.map(channel);
        let pixels = size[0] as usize * size[1] as usize;
        let whole = receivers.depth.len() == pixels
            && positions.iter().chain(&normals).all(|channel| channel.len() == pixels);
        let smoothing =
            Some((SMOOTH_CHANNELS.map(channel), channel(BULGE_CHANNEL))).filter(|(normals, bulges)| {
                normals.iter().chain([bulges]).all(|channel| channel.len() == pixels)
            });
        whole.then_some(Self { depths: &receivers.depth, positions, normals, smoothing }).ok_or(MISFIT)
    }

    fn at(&self, pixel: usize) -> Option<Point> {
        let vector =
            |channels: [&[u32]; 3]| Vec3::from_array(channels.map(|words| f32::from_bits(words[pixel])));
        self.depths.get(pixel).filter(|&&depth| depth < Layer::FAR)?;
        let mut point = Point::new(vector(self.positions), vector(self.normals));
        if let Some((normals, bulges)) = self.smoothing {
            point.smooth_normal = vector(normals);
            point.bulge = f32::from_bits(bulges[pixel]);
        }
        Some(point)
    }
}

impl Subscene<'_> {
    /// The part's nearest points. Merge those of all parts by depth.
    pub fn receivers(&self, sheet: Sheet) -> Layer {
        if sheet == Sheet::Blended && !self.draws_blended() {
            return Layer::empty(self.size());
        }
        let lighting = &self.lighting();
        let viewport = &self.viewport(&self.view);
        let nearest = (0..viewport.pixel_count()).into_par_iter().map(|pixel| {
            let surface = match sheet {
                Sheet::Solid => gbuffer::solid_at(lighting, viewport, pixel),
                Sheet::Blended => blend::layers(lighting, viewport, pixel, f32::INFINITY).next(),
            };
            let nothing = (Layer::FAR, Point::new(Vec3::ZERO, Vec3::ZERO));
            surface.map_or(nothing, |it| (viewport.depth(it.distance), it.point))
        });
        let (depths, points): (Vec<f32>, Vec<Point>) = nearest.unzip();
        let mut layer = Layer::whole(self.size());
        layer.depth = depths;
        let mut store = |name: &str, value: &dyn Fn(&Point) -> f32| {
            layer.words.insert(name.to_owned(), points.iter().map(|point| value(point).to_bits()).collect());
        };
        for axis in 0..3 {
            store(POSITION_CHANNELS[axis], &|point| point.position[axis]);
            store(NORMAL_CHANNELS[axis], &|point| point.normal[axis]);
            store(SMOOTH_CHANNELS[axis], &|point| point.smooth_normal[axis]);
        }
        store(BULGE_CHANNEL, &|point| point.bulge);
        layer
    }

    /// What this part lets through to the merged `receivers`. Slots are the same in every part.
    pub fn mask(&self, receivers: &Layer) -> Result<Layer, RenderError> {
        let points = ReceiverImage::of(receivers, self.size())?;
        let pixels = 0..points.depths.len();
        let positions = pixels.clone().map(|pixel| Some(points.at(pixel)?.position));
        let clusters = clusters::assign(&self.lighting(), positions, self.settings.capacity)?;
        let slots = self.slots_a_word() as usize;
        let mut layer = Layer::whole(self.size());
        for word in 0..clusters.longest_list().div_ceil(slots) {
            let words = pixels.clone().into_par_iter().map(|pixel| {
                let lights = clusters.lights_at(pixel).chunks(slots).nth(word);
                points.at(pixel).zip(lights).map_or(0, |(point, lights)| self.mask_word(&point, lights))
            });
            layer.words.insert(mask_channel(word), words.collect());
        }
        Ok(layer)
    }

    /// Leaves in `mask` only what `other` lets through as well.
    pub fn combine(&self, mask: &mut Layer, other: &Layer) -> Result<(), RenderError> {
        if !mask.words.keys().eq(other.words.keys()) {
            return Err(MISFIT);
        }
        let mut pairs = mask.words.values_mut().zip(other.words.values());
        pairs.try_for_each(|(own, others)| self.plan.mask_bits.combine_min(own, others)).map_err(|_| MISFIT)
    }

    /// The part's [`layer`](Self::layer), from the merged receivers and the combined mask of the solid
    /// sheet and of the blended one.
    pub fn layer_from_masks(&self, sheets: [(&Layer, &Layer); 2]) -> Result<Layer, RenderError> {
        let [(solid, _), (blended, _)] = sheets;
        let points = [ReceiverImage::of(solid, self.size())?, ReceiverImage::of(blended, self.size())?];
        let channels = sheets
            .map(|(_, mask)| (0..).map_while(|word| mask.words.get(&mask_channel(word))).collect::<Vec<_>>());
        let slots = self.slots_a_word();
        let visibility = |query: &Shade| {
            let sheet = usize::from(query.blended);
            points[sheet].at(query.pixel).filter(|point| point.position == query.position)?;
            let word = *channels[sheet].get((query.slot.0 / slots) as usize)?.get(query.pixel)?;
            Some(self.plan.mask_bits.get(&[word], Slot(query.slot.0 % slots)))
        };
        self.layer_before(&solid.depth, &|query| visibility(query).unwrap_or(1.0))
    }

    fn slots_a_word(&self) -> u32 {
        u32::BITS / self.plan.mask_bits.count()
    }

    fn mask_word(&self, point: &Point, lights: &[LightId]) -> u32 {
        let lighting = &self.lighting();
        let bits = self.plan.mask_bits;
        lights.iter().zip(0..).fold(0, |word, (&id, slot)| {
            let light = lighting.light(id);
            let matters = point.weight(light, &light.incident(point.position), self.plan.cutoff_lux) > 0.0;
            let visibility =
                if matters { shadow::visibility(lighting, point, light, &mut None) } else { Vec3::ONE };
            word | bits.quantize(visibility.x) << (slot * bits.count())
        })
    }
}
