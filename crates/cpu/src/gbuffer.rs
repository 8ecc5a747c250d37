//! From a pixel's ray to the position and material that it meets.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};
use lampgrid_frame::Show;
use lampgrid_scene::{AlphaMode, TextureUse};
use lampgrid_trace::Hit;
use rayon::prelude::*;

use crate::brdf::{Brdf, Coat};
use crate::intersection::Intersection;
use crate::lighting::Lighting;
use crate::mirror::Mirror;
use crate::point::{AsPoint, Point};
use crate::sheen::Sheen;
use crate::smoothing::Facet;
use crate::texture;
use crate::tracer;
use crate::viewport::{Sights, Viewport};

/// One pixel of the G-buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// Along the camera's ray, from the near plane.
    pub distance: f32,
    /// Its position is already lifted. Its normal is the triangle's own, turned to the camera.
    pub point: Point,
    lifted_by: f32,
    pub brdf: Brdf,
    /// A blended surface's alpha, and otherwise 1.
    pub coverage: f32,
    /// How much of the base's highlight and of the coat's a [ray](Mirror) stands for.
    pub mirrored: Vec2,
    /// What it reflects of light that has no direction.
    pub matt_color: Vec3,
    /// Emission, reflected ambient light, and the gloss of bounce light.
    pub glow: Vec3,
    /// Lux that pass through no mask: bounce light, and a full cell's residual irradiance.
    pub unmasked_lux: Vec3,
    pub is_unlit: bool,
}

impl AsPoint for Surface {
    fn point(&self) -> Option<&Point> {
        Some(&self.point)
    }
}

impl Surface {
    /// The receiver on its other side.
    pub fn back(&self) -> Point {
        let Point { position, normal, .. } = self.point;
        let position = position - normal * (2.0 * self.lifted_by);
        Point { position, normal: -normal, smooth_normal: -normal, bulge: 0.0, ..self.point }
    }
}

/// The solid surface of each pixel.
pub(crate) fn draw(lighting: &Lighting, viewport: &Viewport) -> Vec<Option<Surface>> {
    (0..viewport.pixel_count()).into_par_iter().map(|pixel| solid_at(lighting, viewport, pixel)).collect()
}

pub(crate) fn solid_at(lighting: &Lighting, viewport: &Viewport, pixel: usize) -> Option<Surface> {
    let hit = tracer::nearest_solid(lighting, viewport.ray(pixel))?;
    surface_at(lighting, viewport, pixel, &hit)
}

/// What a pixel's ray shows at `hit`.
pub(crate) fn surface_at<S: Sights>(
    lighting: &Lighting,
    sights: &S,
    pixel: usize,
    hit: &Hit,
) -> Option<Surface> {
    let met = Intersection::new(lighting, hit)?;
    let material = met.face.material;
    let mut texels = [Vec4::ONE; 5];
    let mut finish_texels = [Vec4::ONE; 7];
    if lighting.settings.show == Show::Shaded && material.used_textures().next().is_some() {
        let footprint = met.footprint(sights, pixel);
        let sample = |used| texture::sample(lighting.scene, used, &footprint, lighting.settings.anisotropy);
        texels = material.textures().map(|used| used.map_or(Vec4::ONE, sample));
        finish_texels = material.finish_textures().map(|used| used.map_or(Vec4::ONE, sample));
    }
    let [base_color, metallic_roughness, normal_texel, occlusion, emission] = texels;
    let [specular, specular_color, coat, coat_roughness, coat_normal, sheen, sheen_roughness] = finish_texels;

    let side = if hit.front { 1.0 } else { -1.0 };
    let outward = met.outward_normal();
    let facet = met.facet(outward);
    let is_cut_out = material.alpha_mode != AlphaMode::Opaque;
    let winding = if facet.is_reversed(is_cut_out) { -1.0 } else { 1.0 };
    let vertex_normal = met.vertex_normal(outward) * winding;
    let mapped = |used: &Option<TextureUse>, texel: Vec4, scale: f32| {
        let bump = (2.0 * texel.truncate() - 1.0) * Vec3::new(scale, scale, 1.0);
        side * used.as_ref().map_or(vertex_normal, |used| met.mapped_normal(vertex_normal, used, bump))
    };
    let normal = outward * side;
    let ray = sights.ray_beside(pixel, Vec2::ZERO);
    let (position, lifted_by) = met.position_and_lift(ray, hit.distance, outward);
    let mut point =
        Point { layers: met.instance.layers(), ..Point::new(position + normal * lifted_by, normal) };
    if lighting.settings.show == Show::Shaded {
        let corner_normals = facet.corner_normals.map(|corner| corner * (winding * side));
        point.smooth_normal = vertex_normal * side;
        point.bulge = Facet { normal, corner_normals, ..facet }.bulge(met.weights, lifted_by);
    }
    let color = (met.face.color(met.weights) * base_color).clamp(Vec4::ZERO, Vec4::ONE);
    let ambient = lighting.scene.ambient() * (1.0 + (occlusion.x - 1.0) * material.occlusion_strength);
    let bounce = lighting.settings.bounce.as_ref();
    let bounce_lux =
        bounce.map(|bounce| bounce.lux(hit.instance, met.triangle.source, hit.front, met.weights));
    let brdf = Brdf {
        shading_normal: mapped(&material.normal_texture, normal_texel, material.normal_scale),
        color: color.truncate(),
        metallic: (material.metallic * metallic_roughness.z).clamp(0.0, 1.0),
        roughness: (material.roughness * metallic_roughness.y).clamp(0.0, 1.0),
        specular: (material.specular * specular.w).clamp(0.0, 1.0),
        reflectance: saturate(material.reflectance() * specular_color.truncate()),
        transmission: material.transmission.clamp(0.0, 1.0),
        sheen: Sheen {
            color: saturate(material.sheen_color * sheen.truncate()),
            roughness: (material.sheen_roughness * sheen_roughness.w).clamp(0.0, 1.0),
        },
        coat: Coat {
            strength: (material.clearcoat * coat.x).clamp(0.0, 1.0),
            roughness: (material.clearcoat_roughness * coat_roughness.y).clamp(0.0, 1.0),
            normal: mapped(&material.clearcoat_normal_texture, coat_normal, material.clearcoat_normal_scale),
        },
    };
    let to_eye = -ray.direction.normalize();
    let emission = material.emission * emission.truncate() * (1.0 - brdf.coat.share(to_eye));
    let has_mirror_ray = S::SHOWS_MIRRORS && lighting.plan.reflects;
    let mirrored = if has_mirror_ray { Mirror::of(&brdf, to_eye).shares } else { Vec2::ZERO };
    let matt_color = brdf.diffuse_color() - brdf.color * (brdf.metallic * mirrored.x);
    let bounce_gloss = bounce_lux.map_or(Vec3::ZERO, |lux| brdf.gloss_gain(to_eye, mirrored.x) * lux / PI);
    Some(Surface {
        mirrored,
        distance: hit.distance,
        point,
        lifted_by,
        brdf,
        coverage: if material.alpha_mode == AlphaMode::Blend { color.w } else { 1.0 },
        matt_color,
        glow: emission + matt_color * ambient + bounce_gloss,
        unmasked_lux: bounce_lux.unwrap_or(Vec3::ZERO),
        is_unlit: material.unlit,
    })
}

fn saturate(color: Vec3) -> Vec3 {
    color.clamp(Vec3::ZERO, Vec3::ONE)
}
