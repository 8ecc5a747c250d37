//! Shadows between parts through shadow buffers, which no part has to wait for another to make.
//!
//! A light's buffer is one level of its [`Map`], with the faces one below the other.

use glam::{IVec2, UVec2, Vec3};
use lampgrid_composite::{Layer, ShadowBuffer, ShadowBuffers};
use lampgrid_frame::{PackedLight, RenderError, Shadows};
use lampgrid_pages::{Map, Page, Receiver};
use rayon::prelude::*;

use super::Subscene;
use crate::pages::{filtered, map_of};
use crate::stage::Shade;

/// Faces of 256 texels, and of 4,096 for parallel light.
const FINEST: [i32; 2] = [3, 7];

/// How a light's pages lie in its buffer. Every part works out the same.
struct Atlas {
    map: Map,
    level: i32,
    faces: u8,
    /// The first page's column and row.
    first: i32,
}

impl Atlas {
    fn side(&self) -> u32 {
        1 << self.level
    }

    fn corner(&self, page: Page) -> Option<UVec2> {
        let at = UVec2::try_from(IVec2::new(page.x, page.y) - self.first)
            .ok()
            .filter(|at| at.max_element() < self.side())?;
        Some((at + UVec2::Y * self.side() * u32::from(page.face)) * Page::SIDE)
    }
}

impl Subscene<'_> {
    /// `None` if the light casts no shadow into the view.
    fn atlas(&self, light: &PackedLight) -> Option<Atlas> {
        let (bounds, parallel) = (self.plan.bounds, light.flags & PackedLight::DIRECTIONAL != 0);
        let radius =
            (bounds.min - self.plan.origin).abs().max((bounds.max - self.plan.origin).abs()).length() as f32;
        let [right, up, forward] = self.view.axes();
        let offset = light.position - (self.view.camera().position - self.plan.origin).as_vec3();
        let pixel_at = |depth: f32| {
            self.view.pixel_size() * if self.view.is_orthographic() { 1.0 } else { depth.max(0.0) }
        };
        let (depth, reach) = (forward.dot(offset), light.range().min(2.0 * radius + light.position.length()));
        let beside = |(axis, pixels): (Vec3, u32)| {
            axis.dot(offset).abs() - reach > 0.5 * pixels as f32 * pixel_at(depth + reach)
        };
        let unseen = !parallel && [right, up].into_iter().zip(self.size()).any(beside);
        let casts = light.flags & PackedLight::CASTS_SHADOW != 0 && self.settings.shadows != Shadows::Off;
        // A texel is a pixel wide at half of the light's reach.
        let wanted = (reach / (Page::SIDE as f32 * pixel_at(depth))).log2().ceil() as i32;
        let (level, faces) = if parallel { (FINEST[1], 1) } else { (wanted.clamp(0, FINEST[0]), 6) };
        let first = if parallel { -1 << (level - 1) } else { 0 };
        (casts && !unseen).then(|| Atlas { map: map_of(light, radius), level, faces, first })
    }

    /// Whether the light with this number can reach any of the part, which otherwise has no use for its buffers.
    pub fn is_reached_by(&self, light: u32) -> bool {
        let bounds = self.planner.bvh().bounds();
        let reaches = |light: &PackedLight| {
            light.position.max(bounds.min.into()).min(bounds.max.into()).distance(light.position)
                < light.range()
        };
        self.lights.get(light as usize).is_some_and(reaches)
    }

    /// Where this part begins to shadow, as each light sees it.
    pub fn shadow_buffers(&self) -> ShadowBuffers {
        let (bounds, mut buffers) = (self.planner.bvh().bounds(), ShadowBuffers::default());
        for (light, id) in self.lights.iter().zip(0..).filter(|&(_, id)| self.is_reached_by(id)) {
            let Some(atlas) = self.atlas(light) else { continue };
            let (side, faces) = (atlas.side(), u32::from(atlas.faces));
            let page = |index: u32| {
                let [x, y] = [index % side, index / side % side].map(|at| at as i32 + atlas.first);
                Page { light: id, face: (index / (side * side)) as u8, level: atlas.level as u8, x, y }
            };
            let pages = (0..side * side * faces).into_par_iter().map(page);
            let pages = pages.filter(|&page| atlas.map.may_show(page, bounds.min.into(), bounds.max.into()));
            let drawn: Vec<_> = self.on_stage(&self.view, None, |stage| {
                pages.map(|page| (page, stage.depths(&atlas.map, page))).collect()
            });
            let size = [side * Page::SIDE, side * Page::SIDE * faces];
            let mut distances = vec![f32::INFINITY; (size[0] * size[1]) as usize];
            for (corner, depths) in
                drawn.iter().filter_map(|(page, depths)| Some((atlas.corner(*page)?, depths)))
            {
                for (row, y) in depths.chunks(Page::SIDE as usize).zip(corner.y..) {
                    distances[(y * size[0] + corner.x) as usize..][..row.len()].copy_from_slice(row);
                }
            }
            if distances.iter().any(|distance| distance.is_finite()) {
                buffers.lights.extend(ShadowBuffer::new(size, distances).map(|buffer| (id, buffer)));
            }
        }
        buffers
    }

    /// The part's [`layer`](Self::layer) under the merged buffers of the other parts.
    pub fn layer_from_buffers(&self, buffers: &ShadowBuffers) -> Result<Layer, RenderError> {
        let atlases: Vec<Option<Atlas>> = self.lights.iter().map(|light| self.atlas(light)).collect();
        let share = |shade: &Shade| {
            let (atlas, buffer) =
                (atlases[shade.light.0 as usize].as_ref()?, buffers.lights.get(&shade.light.0)?);
            let spot = atlas.map.locate(shade.light.0, shade.position, atlas.level);
            let (corner, receiver) = (
                atlas.corner(spot.page)?,
                Receiver { position: shade.position, normal: shade.normal, pixel_size: 0.0 },
            );
            Some(filtered(&atlas.map, &receiver, spot, |texel| {
                buffer.distance(corner.x + texel.x, corner.y + texel.y)
            }))
        };
        self.layer(|shade| share(shade).unwrap_or(1.0))
    }
}
