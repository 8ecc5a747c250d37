//! Exact shadows between parts: depths are merged first, and every part writes a mask for what is seen.

use glam::Vec3;
use lampgrid_composite::Layer;
use lampgrid_frame::{Backend, Receiver, RenderError};
use lampgrid_scene::LightId;
use rayon::prelude::*;

use super::channels::{Channels, Form, MISFIT};
use super::part::Subscene;
use crate::clusters::Clusters;
use crate::external::{External, Shade};
use crate::point::Point;
use crate::{blend, gbuffer, receivers};

const POSITION_CHANNELS: [&str; 3] = ["point.x", "point.y", "point.z"];
const NORMAL_CHANNELS: [&str; 3] = ["normal.x", "normal.y", "normal.z"];
const SMOOTH_CHANNELS: [&str; 3] = ["smooth.x", "smooth.y", "smooth.z"];
const BULGE_CHANNEL: &str = "bulge";
/// A device is given the points of so many pixels at a time.
const BATCH_PIXELS: usize = 1 << 18;

/// Takes a pixel, a light that reaches it, and its visibility.
type Visit<'a> = &'a mut dyn FnMut(usize, LightId, Vec3);

/// Which of a pixel's surfaces receives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    /// The solid one.
    Solid,
    /// The nearest blended one. Any behind it is shadowed by its own part alone.
    Blended,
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
        self.mask_by(receivers, |points, clusters, visit| {
            receivers::visit_lights(&self.lighting(), points, clusters, visit)
        })
    }

    /// The same [`mask`](Self::mask), with its shadows traced by `backend`.
    pub fn mask_on(&self, backend: &mut dyn Backend, receivers: &Layer) -> Result<Layer, RenderError> {
        let eye = self.view.camera().position;
        self.mask_by(receivers, |points, _, visit| {
            for (batch, first) in points.chunks(BATCH_PIXELS).zip((0..).step_by(BATCH_PIXELS)) {
                let covered = (first..)
                    .zip(batch)
                    .filter_map(|(pixel, point)| Some((pixel, self.receiver(point.as_ref()?))));
                let (pixels, batch): (Vec<usize>, Vec<Receiver>) = covered.unzip();
                let mut by_pixel = |index: usize, light, visibility| {
                    if let Some(&pixel) = pixels.get(index) {
                        visit(pixel, light, visibility);
                    }
                };
                backend.lights_reaching(self.scene, eye, &batch, &self.settings, &mut by_pixel)?;
            }
            Ok(())
        })
    }

    /// Leaves in `mask` only what `other` lets through as well.
    pub fn combine(&self, mask: &mut Layer, other: &Layer) -> Result<(), RenderError> {
        let product = Channels::of(mask).product(&Channels::of(other))?;
        product.move_into(mask);
        Ok(())
    }

    /// The part's [`layer`](Self::layer), from the merged receivers and the combined mask of the solid
    /// sheet and of the blended one. The masks of all parts must have been combined, this one's too.
    pub fn layer_from_masks(&self, sheets: [(&Layer, &Layer); 2]) -> Result<Layer, RenderError> {
        let [(solid, _), (blended, _)] = sheets;
        let points = [ReceiverImage::of(solid, self.size())?, ReceiverImage::of(blended, self.size())?];
        let masks = sheets.map(|(_, mask)| Channels::of(mask));
        let visibility = |query: &Shade| {
            let sheet = usize::from(query.blended);
            points[sheet].at(query.pixel).filter(|point| point.position == query.position)?;
            masks[sheet].get(query.pixel, query.slot.0 as usize)
        };
        let external = |query: &Shade| visibility(query).map_or(External::Limit(1.0), External::Whole);
        self.layer_before(&solid.depth, &external, masks[0].form.max(masks[1].form))
    }

    fn receiver(&self, point: &Point) -> Receiver {
        let mut receiver = Receiver::on_surface(self.lighting().in_world(point.position), point.normal);
        receiver.smooth_normal = Some(point.smooth_normal);
        receiver.bulge = point.bulge;
        receiver.layers = point.layers;
        receiver
    }

    /// The lists are always made here, so that a slot means the same light whatever has traced it.
    fn mask_by(
        &self,
        receivers: &Layer,
        trace: impl FnOnce(&[Option<Point>], &Clusters, Visit) -> Result<(), RenderError>,
    ) -> Result<Layer, RenderError> {
        let image = ReceiverImage::of(receivers, self.size())?;
        let points: Vec<Option<Point>> = (0..image.depths.len()).map(|pixel| image.at(pixel)).collect();
        let clusters = receivers::cluster(&self.lighting(), &points)?;
        let mut channels = Channels::dark(Form::of(&self.plan), clusters.longest_list(), points.len());
        trace(&points, &clusters, &mut |pixel, light, visibility| {
            if let Ok(slot) = clusters.lights_at(pixel).binary_search(&light) {
                channels.set(pixel, slot, visibility);
            }
        })?;
        let mut layer = Layer::whole(self.size());
        channels.move_into(&mut layer);
        Ok(layer)
    }
}
