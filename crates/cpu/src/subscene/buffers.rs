//! Shadows between parts through shadow buffers, which no part has to wait for another to make.
//!
//! A light's buffer is one level of its [`Map`], with the faces one below the other.

use glam::{IVec2, UVec2, Vec3};
use lampgrid_composite::{Layer, ShadowBuffer, ShadowBuffers};
use lampgrid_frame::{PackedLight, RenderError};
use lampgrid_pages::{Map, Page, Receiver};
use rayon::prelude::*;

use super::part::Subscene;
use crate::external::Shade;
use crate::pages::{draw_page, filtered, map_of};

/// The faces of a point or spot light have at most 256 texels a side.
const FINEST_CUBE_LEVEL: i32 = 3;
/// The one face of a directional light has 4,096.
const PARALLEL_LEVEL: i32 = 7;

/// How a light's pages lie in its buffer. Every part works out the same.
struct Atlas {
    map: Map,
    level: i32,
    faces: u32,
    /// The first page's column and row.
    first: i32,
}

impl Atlas {
    /// Of a face, in pages.
    fn side(&self) -> u32 {
        1 << self.level
    }

    fn page_count(&self) -> u32 {
        self.side() * self.side() * self.faces
    }

    /// Pages are numbered row by row.
    fn page(&self, light: u32, index: u32) -> Page {
        let side = self.side();
        let x = (index % side) as i32 + self.first;
        let y = (index / side % side) as i32 + self.first;
        Page { light, face: (index / (side * side)) as u8, level: self.level as u8, x, y }
    }

    /// The texel at which a page starts.
    fn corner(&self, page: Page) -> Option<UVec2> {
        let in_face = UVec2::try_from(IVec2::new(page.x, page.y) - self.first).ok()?;
        let face_start = UVec2::Y * self.side() * u32::from(page.face);
        (in_face.max_element() < self.side()).then(|| (face_start + in_face) * Page::SIDE)
    }
}

impl Subscene<'_> {
    /// Whether the light with this number can reach any of the part, which otherwise has no use for its buffers.
    pub fn is_reached_by(&self, light: u32) -> bool {
        let bounds = self.lighting().bvh.bounds();
        self.lights.get(light as usize).is_some_and(|light| {
            let nearest = light.position.max(bounds.min.into()).min(bounds.max.into());
            nearest.distance(light.position) < light.range()
        })
    }

    /// Where this part begins to shadow, as each light sees it.
    pub fn shadow_buffers(&self) -> ShadowBuffers {
        let mut buffers = ShadowBuffers::default();
        for (light, id) in self.lights.iter().zip(0..).filter(|&(_, id)| self.is_reached_by(id)) {
            let buffer = self.atlas(light).and_then(|atlas| self.shadow_buffer(id, &atlas));
            buffers.lights.extend(buffer.map(|buffer| (id, buffer)));
        }
        buffers
    }

    /// The part's [`layer`](Self::layer) under the merged buffers of the other parts. Those hold no glass.
    pub fn layer_from_buffers(&self, buffers: &ShadowBuffers) -> Result<Layer, RenderError> {
        let atlases: Vec<Option<Atlas>> = self.lights.iter().map(|light| self.atlas(light)).collect();
        let visibility = |query: &Shade| {
            let atlas = atlases[query.light.0 as usize].as_ref()?;
            let buffer = buffers.lights.get(&query.light.0)?;
            let spot = atlas.map.locate(query.light.0, query.position, atlas.level);
            let corner = atlas.corner(spot.page)?;
            let receiver = Receiver { position: query.position, normal: query.normal, pixel_size: 0.0 };
            let depth_at = |texel: UVec2| buffer.distance(corner.x + texel.x, corner.y + texel.y);
            Some(filtered(&atlas.map, &receiver, spot, depth_at))
        };
        self.layer(|query| visibility(query).unwrap_or(1.0))
    }

    /// `None` if the light casts no shadow into the view.
    fn atlas(&self, light: &PackedLight) -> Option<Atlas> {
        if !self.lighting().is_shadowed(light) {
            return None;
        }
        let origin = self.plan.origin;
        let farthest_corner =
            (self.plan.bounds.min - origin).abs().max((self.plan.bounds.max - origin).abs());
        let scene_radius = farthest_corner.length() as f32;
        let map = map_of(light, scene_radius);
        if light.is_directional() {
            return Some(Atlas { map, level: PARALLEL_LEVEL, faces: 1, first: -1 << (PARALLEL_LEVEL - 1) });
        }
        let [right, up, forward] = self.view.axes();
        let from_eye = light.position - (self.view.camera().position - origin).as_vec3();
        let depth = forward.dot(from_eye);
        let range = light.range().min(2.0 * scene_radius + light.position.length());
        let is_off_screen = |(axis, pixels): (Vec3, u32)| {
            axis.dot(from_eye).abs() - range > 0.5 * pixels as f32 * self.pixel_size_at(depth + range)
        };
        if [right, up].into_iter().zip(self.size()).any(is_off_screen) {
            return None;
        }
        // A texel is a pixel wide at half of the light's range.
        let level = (range / (Page::SIDE as f32 * self.pixel_size_at(depth))).log2().ceil() as i32;
        Some(Atlas { map, level: level.clamp(0, FINEST_CUBE_LEVEL), faces: 6, first: 0 })
    }

    fn pixel_size_at(&self, depth: f32) -> f32 {
        self.view.pixel_size() * if self.view.is_orthographic() { 1.0 } else { depth.max(0.0) }
    }

    /// `None` if the part shadows none of it.
    fn shadow_buffer(&self, light: u32, atlas: &Atlas) -> Option<ShadowBuffer> {
        let lighting = &self.lighting();
        let bounds = lighting.bvh.bounds();
        let pages = (0..atlas.page_count()).into_par_iter().map(|index| atlas.page(light, index));
        let pages = pages.filter(|&page| atlas.map.may_show(page, bounds.min.into(), bounds.max.into()));
        let drawn: Vec<_> = pages.map(|page| (page, draw_page(lighting, &atlas.map, page))).collect();

        let width = atlas.side() * Page::SIDE;
        let height = width * atlas.faces;
        let mut distances = vec![f32::INFINITY; (width * height) as usize];
        for (page, depths) in drawn {
            let corner = atlas.corner(page)?;
            for (row, y) in depths.chunks(Page::SIDE as usize).zip(corner.y..) {
                distances[(y * width + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let shadows_any = distances.iter().any(|distance| distance.is_finite());
        ShadowBuffer::new([width, height], distances).ok().filter(|_| shadows_any)
    }
}
