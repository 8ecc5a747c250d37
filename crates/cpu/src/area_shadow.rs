//! How much of an area light a point sees.
//!
//! An outline that looks wide is cut into cells of equal angle, with a cone each. Every cell, and every sample
//! within it, counts by the light that it gives the point.

use glam::{Vec2, Vec3};
use lampgrid_frame::PackedLight;
use lampgrid_scene::{Layers, Outline};
use lampgrid_trace::{Cone, DiscSamples, Ray};

use crate::lighting::Lighting;
use crate::occluders::Occluder;
use crate::point::Point;
use crate::shadow::{self, SLACK, Tints};
use crate::tracer;

/// A cell spans at most this many radians each way.
const WIDEST_CELL: f32 = 0.8;
/// An outline of a smaller slope is one cell.
const ONE_CELL_SLOPE: f32 = 0.35;

/// What of some light is seen, and all of it.
#[derive(Clone, Copy, Default)]
struct Sums {
    seen: Vec3,
    all: Vec3,
}

pub(crate) fn visibility(
    lighting: &Lighting,
    point: &Point,
    light: &PackedLight,
    cached: &mut Option<Occluder>,
) -> Vec3 {
    let mut test = Test { lighting, point, layers: light.caster_layers(), cached, sums: Sums::default() };
    light.for_each_outline(
        lighting.lights,
        point.position,
        light.shadow_nearness(point.position),
        |outline| {
            if lighting.settings.traces_cones() {
                test.add_by_cones(outline)
            } else {
                test.add_by_rays(outline)
            }
        },
    );
    // A colour that the light lacks, and every colour in a mask without tints, takes the share of all three.
    let Sums { seen, all } = test.sums;
    let overall = Vec3::splat(seen.element_sum() / all.element_sum().max(f32::MIN_POSITIVE));
    let shares = if lighting.plan.tinted_shadows {
        Vec3::select(all.cmpgt(Vec3::ZERO), seen / all, overall)
    } else {
        overall
    };
    shares.min(Vec3::ONE)
}

/// The middle of each cell along one `axis` of an outline, and half of its width.
fn cells_along(outline: &Outline, axis: Vec3, other: Vec3) -> impl Iterator<Item = [f32; 2]> + Clone {
    let center = outline.center;
    let nearest = center + other * (-center.dot(other) / other.length_squared()).clamp(-1.0, 1.0);
    let foot = -nearest.dot(axis) / axis.length_squared();
    let height = (nearest.cross(axis).length() / axis.length_squared()).max(1e-3);
    let [first, last] = if outline.slope() < ONE_CELL_SLOPE {
        [0.0; 2]
    } else {
        [-1.0, 1.0].map(|end| ((end - foot) / height).atan())
    };
    let count = (((last - first) / WIDEST_CELL).ceil() as u32).max(1);
    let cut = move |index: u32| match index {
        0 => -1.0,
        _ if index == count => 1.0,
        _ => foot + height * (first + (last - first) * index as f32 / count as f32).tan(),
    };
    (0..count).map(move |index| [0.5 * (cut(index + 1) + cut(index)), 0.5 * (cut(index + 1) - cut(index))])
}

/// In proportion to the light that comes along a ray of a cone. The ray's length accounts for the outline's slant.
#[inline]
fn weight_along(direction: Vec3, zenith: Vec3) -> f32 {
    let squared = direction.length_squared();
    let height = if zenith == Vec3::ZERO { squared.sqrt() } else { zenith.dot(direction) };
    height.max(0.0) / (squared * squared)
}

/// What the `open` samples, with their tints, give of the light of the `risen` ones.
fn open_share(cone: &Cone, zenith: Vec3, risen: u64, open: u64, tints: &Tints) -> Vec3 {
    if open == 0 || open == risen && tints.is_clear() {
        return Vec3::splat(f32::from(open != 0));
    }
    let mut seen = Vec3::ZERO;
    let mut all = 0.0;
    for sample in DiscSamples::indices(risen) {
        let weight = weight_along(cone.ray(cone.samples().point(sample)).direction, zenith);
        all += weight;
        seen += tints.of(sample) * (weight * f32::from(open >> sample & 1 != 0));
    }
    seen / all.max(f32::MIN_POSITIVE)
}

struct Test<'a> {
    lighting: &'a Lighting<'a>,
    point: &'a Point,
    layers: Layers,
    cached: &'a mut Option<Occluder>,
    sums: Sums,
}

impl Test<'_> {
    /// The ray to an outline's centre, and its axes at a distance of 1.
    fn aim_at(&self, outline: &Outline) -> (Ray, [Vec3; 2]) {
        let apex = self.point.ray_origin(outline.center.normalize_or(self.point.normal));
        let to_center = outline.center + (self.point.position - apex);
        let (towards, distance) = to_center.normalize_and_length();
        let normal = outline.axes[0].cross(outline.axes[1]).normalize_or(towards);
        // It stops short of the outline's plane by its rounding error, as a light may lie on a surface.
        let slack = SLACK * (apex.abs().max_element() + distance) / normal.dot(to_center).abs();
        let length = distance * (1.0 - outline.clearance - slack).max(0.0);
        (Ray::new(apex, towards, length), outline.axes.map(|axis| axis / distance))
    }

    fn add_by_cones(&mut self, outline: &Outline) {
        let [u, v] = outline.axes;
        let rows = cells_along(outline, v, u);
        for [x, half_width] in cells_along(outline, u, v) {
            for [y, half_height] in rows.clone() {
                self.add_cell(outline, Vec2::new(x, y), Vec2::new(half_width, half_height));
            }
        }
    }

    fn add_cell(&mut self, outline: &Outline, middle: Vec2, half_size: Vec2) {
        let mut cell = *outline;
        cell.center = outline.point(middle);
        cell.axes = [outline.axes[0] * half_size.x, outline.axes[1] * half_size.y];
        cell.is_round &= half_size == Vec2::ONE;
        let (axis, radii) = self.aim_at(&cell);
        let cone =
            if cell.is_round { Cone::to_ellipse(axis, radii) } else { Cone::to_parallelogram(axis, radii) };
        let cone = if outline.is_fitted { cone } else { cone.never_cut_off() };
        let zenith = self.point.zenith(axis.direction);
        let mut risen = cone.above_horizon(zenith);
        if risen == 0 {
            return;
        }
        let mut lux = cell.irradiance(zenith);
        if outline.is_round && !cell.is_round {
            let at = |sample: usize| {
                middle + half_size * cone.samples().point(sample) / DiscSamples::SQUARE_CORNER
            };
            let is_within = |sample: &usize| at(*sample).length_squared() <= 1.0;
            let within =
                DiscSamples::indices(risen).filter(is_within).fold(0, |word, sample| word | 1 << sample);
            lux *= open_share(&cone, zenith, risen, within, &Tints::default());
            risen = within;
        }
        let (open, tints) = shadow::open_samples(self.lighting, &cone, risen, self.layers, self.cached);
        self.sums.seen += lux * open_share(&cone, zenith, risen, open, &tints);
        self.sums.all += lux;
    }

    fn add_by_rays(&mut self, outline: &Outline) {
        let (axis, [u, v]) = self.aim_at(outline);
        let zenith = self.point.zenith(axis.direction);
        let count = self.lighting.settings.soft_rays;
        let pattern = if outline.is_round { DiscSamples::spiral } else { DiscSamples::on_square };
        let mut seen = Vec3::ZERO;
        let mut all = 0.0;
        for at in (0..count).map(|index| pattern(index, count)) {
            let ray = Ray { direction: axis.direction + u * at.x + v * at.y, ..axis };
            let weight = weight_along(ray.direction, zenith);
            if weight > 0.0 {
                seen += weight * tracer::transmittance(self.lighting, ray, self.layers);
                all += weight;
            }
        }
        if all > 0.0 {
            let lux = outline.irradiance(zenith);
            self.sums.seen += lux * seen / all;
            self.sums.all += lux;
        }
    }
}
