//! The light that the scene's lights shoot at a patch, which is what it then reflects.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_scene::{Light, LightKind};
use lampgrid_trace::{DiscSamples, Ray};

use crate::material::MAX_LUX;
use crate::patch::Patch;
use crate::pattern::{mix, mix_floats, samples, unit};
use crate::queue::Volume;
use crate::scale::Scale;
use crate::triangle::Triangle;
use crate::world::World;

/// A light's shadow rays on a whole patch, at most; all its lights share three times as many.
const SAMPLES: f32 = 16.0;
/// The rays from one point to an area light, out of a pattern of many more.
const AREA_RAYS: u32 = 4;
/// How often a patch is halved to follow the peak under a light that nearly touches it.
const MAX_HALVINGS: u32 = 14;

/// The mean shadowed irradiance on a patch, in lux.
pub fn direct_light(world: &World, scale: &Scale, patch: &Patch) -> Vec3 {
    let Some(object) = world.object(patch.instance) else { return Vec3::ZERO };
    let center = patch.triangle.center();
    let radius = patch.triangle.radius();
    let lights = object.lights.iter().filter_map(|&light| world.lights[light as usize].as_ref());
    let lights = lights.filter(|light| light.lit_layers.meets(object.instance.layers));
    let weighed = lights
        .filter_map(|light| Some((light, strength(light, scale.origin, center, radius, patch.normal)?)));
    let total: f32 = weighed.clone().map(|(_, strength)| strength).sum();
    let most = (SAMPLES * scale.elements_in(patch.triangle.area())).clamp(4.0, SAMPLES);

    let mut lux = Vec3::ZERO;
    for (light, strength) in weighed {
        let seed = mix_floats(
            patch.seed,
            &(light.position - object.instance.transform.translation).as_vec3().to_array(),
        );
        let wanted = 3.0 * most * strength / total;
        // Among very many lights, the weak are heard now and then, and the louder for it.
        let chance = (16.0 * wanted).min(1.0);
        if unit(mix(seed, 1)) < chance {
            let count = (wanted.max(1.0).min(most) as u32).next_power_of_two();
            let shot = Shot { world, origin: scale.origin, patch, light };
            lux += shot.mean(&patch.triangle, seed, count, MAX_HALVINGS) / chance;
        }
    }
    lux.min(Vec3::splat(MAX_LUX))
}

/// A rough measure of what a light gives a patch, or `None` if it surely gives nothing.
fn strength(light: &Light, origin: DVec3, center: Vec3, radius: f32, normal: Vec3) -> Option<f32> {
    let peak = light.peak_intensity().min(MAX_LUX);
    if light.kind == LightKind::Directional {
        return (normal.dot(light.direction) < 0.0 && peak > 0.0).then_some(peak);
    }
    let offset = (light.position - origin).as_vec3() - center;
    let in_range = offset.length() - radius < light.effective_range(0.0);
    (in_range && normal.dot(offset) > -light.kind.extent() && peak > 0.0)
        .then(|| peak / (offset.length_squared() + radius * radius))
}

/// Whether `light` may reach `patch` and, if an obstacle is given, by way of it.
pub fn may_light(light: &Light, origin: DVec3, patch: &Patch, obstacle: Option<&Volume>) -> bool {
    let center = patch.triangle.center();
    let radius = patch.triangle.radius();
    strength(light, origin, center, radius, patch.normal).is_some()
        && obstacle.is_none_or(|obstacle| {
            let (path, length) = match light.kind {
                LightKind::Directional => (-light.direction, f32::INFINITY),
                _ => ((light.position - origin).as_vec3() - center, 1.0),
            };
            obstacle.meets(Ray::new(center, path, length), radius + patch.ray_offset + light.kind.extent())
        })
}

struct Shot<'a> {
    world: &'a World,
    origin: DVec3,
    patch: &'a Patch,
    light: &'a Light,
}

impl Shot<'_> {
    fn mean(&self, part: &Triangle, seed: u32, count: u32, halvings: u32) -> Vec3 {
        let (sum, living) = self.sum(part, seed, count, halvings);
        if living > 0.0 { sum / living } else { self.at(self.patch.ray_origin(part, [0.3, 0.3].into())) }
    }

    /// The integrals of the irradiance and of 1 over the living points, if `part` has an area of 1.
    fn sum(&self, part: &Triangle, seed: u32, count: u32, halvings: u32) -> (Vec3, f32) {
        let distance = (self.light.position - self.origin).as_vec3().distance(part.center());
        if halvings > 0 && self.light.kind != LightKind::Directional && distance < 1.5 * part.radius() {
            let halves = part.halves(part.longest_edge().0);
            let [a, b] = [0, 1].map(|half| {
                self.sum(&halves[half], mix(seed, half as u32), (count / 2).max(4), halvings - 1)
            });
            return (0.5 * (a.0 + b.0), 0.5 * (a.1 + b.1));
        }
        let points = samples(seed, count).iter().map(|sample| part.at(sample.weights));
        let living = points
            .filter(|&point| self.patch.holds(point))
            .map(|point| point + self.patch.normal * self.patch.ray_offset);
        let weight = 1.0 / count as f32;
        living
            .fold((Vec3::ZERO, 0.0), |(sum, living), point| (sum + self.at(point) * weight, living + weight))
    }

    /// The exact irradiance, times the weighted share of a few rays that get through.
    fn by_area_light(&self, point: Vec3) -> Vec3 {
        let Some(outline) = self.light.outline(self.origin + point.as_dvec3()) else { return Vec3::ZERO };
        let normal = self.patch.normal;
        let pattern: fn(u32, u32) -> Vec2 =
            if outline.is_round { DiscSamples::spiral } else { DiscSamples::on_square };
        let first = mix_floats(self.patch.seed, &point.to_array()) % DiscSamples::COUNT;
        // Every few samples of the pattern span the light. More are taken only if those lie under the horizon.
        let indices = (0..DiscSamples::COUNT).map(|step| {
            (first + step.reverse_bits().rotate_left(DiscSamples::COUNT.ilog2())) % DiscSamples::COUNT
        });
        let paths = indices.map(|index| outline.point(pattern(index, DiscSamples::COUNT)));
        let mut seen = Vec3::ZERO;
        let mut all = 0.0;
        for path in paths.filter(|path| normal.dot(*path) > 0.0).take(AREA_RAYS as usize) {
            let (towards, distance) = path.normalize_and_length();
            let weight = normal.dot(towards) / distance.powi(3);
            let ray = Ray::new(point, towards, distance - 2.0 * self.patch.ray_offset);
            seen += weight * self.passed(ray);
            all += weight;
        }
        outline.irradiance(normal).min(Vec3::splat(MAX_LUX)) * (seen / all.max(f32::MIN_POSITIVE))
    }

    fn at(&self, point: Vec3) -> Vec3 {
        let profile = self.light.profile.and_then(|used| self.world.profiles[used.id.0 as usize].as_ref());
        let share =
            profile.map_or(Vec3::ONE, |profile| profile.share(self.light, self.origin + point.as_dvec3()));
        share * if self.light.kind.is_area() { self.by_area_light(point) } else { self.by_point_light(point) }
    }

    fn by_point_light(&self, point: Vec3) -> Vec3 {
        let incident = self.light.incident(self.origin + point.as_dvec3());
        let lux = incident.lux.min(Vec3::splat(MAX_LUX)) * self.patch.normal.dot(incident.towards).max(0.0);
        let ray = Ray::new(point, incident.towards, incident.distance - 2.0 * self.patch.ray_offset);
        if lux == Vec3::ZERO { lux } else { lux * self.passed(ray) }
    }

    fn passed(&self, ray: Ray) -> Vec3 {
        if self.light.casts_shadow {
            self.world.transmittance(ray, self.light.caster_layers)
        } else {
            Vec3::ONE
        }
    }
}
