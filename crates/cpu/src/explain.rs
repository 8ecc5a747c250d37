//! Why a pixel is as bright or as dark as it is.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::RenderError;
use lampgrid_scene::{Handle, Instance, Light, LightId};
use lampgrid_trace::{DiscSamples, Ray};
use rustc_hash::FxHashMap;

use crate::area_shading::Irradiance;
use crate::lighting::Lighting;
use crate::point::Point;
use crate::viewport::Viewport;
use crate::{gbuffer, reach, receivers, shadow, sky, tracer};

/// Of the lights that give nothing, so many are listed.
const MOST_DARK_LIGHTS: usize = 32;
/// Where the middle of a light is in plain view, its occluder is sought along so many other rays.
const FURTHER_RAYS: u32 = 64;

/// The direct light at one point of a surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The object that the pixel shows.
    pub instance: Option<Handle<Instance>>,
    /// The point on it.
    pub position: DVec3,
    /// The unit normal on which its light falls.
    pub normal: Vec3,
    /// Every light that gives some, from the strongest; then the 32 nearest that give none.
    pub lights: Vec<Contribution>,
    /// The lux from all emissive surfaces, in linear RGB.
    pub emitter_lux: Vec3,
    /// The lux from the sky, without its suns.
    pub sky_lux: Vec3,
}

/// What one light gives a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// The light.
    pub light: Handle<Light>,
    /// How far away it is. That of a directional light is 0.
    pub distance: f64,
    /// What arrives, in linear RGB.
    pub lux: Vec3,
    /// What would arrive if nothing cast a shadow.
    pub unshadowed_lux: Vec3,
    /// Why nothing arrives, or less than that.
    pub reason: Option<Reason>,
}

/// Why a light does not reach a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Its intensity or its colour is zero.
    Off,
    /// It does not light the layers that the object is on.
    OtherLayer,
    /// The point is past its range.
    OutOfRange,
    /// The point is outside its cone, behind its panel, or where its profile is dark.
    OutsideCone,
    /// It is behind the surface.
    FacingAway,
    /// It would give less than the [cut-off](lampgrid_frame::Settings::cutoff_lux).
    TooFaint,
    /// Something stands between them: this object, if a ray has found it.
    Blocked(Option<Handle<Instance>>),
}

/// The viewport has one pixel.
pub(crate) fn pixel(lighting: &Lighting, viewport: &Viewport) -> Result<Option<Explanation>, RenderError> {
    let Some(hit) = tracer::nearest_solid(lighting, viewport.ray(0)) else { return Ok(None) };
    let Some(surface) = gbuffer::surface_at(lighting, viewport, 0, &hit) else { return Ok(None) };
    let point = &surface.point;
    let position = lighting.in_world(point.position);
    let lux = |id: LightId, share: Vec3| reach::term(lighting, point, id, share, &Irradiance(point.facing()));

    let mut shares = FxHashMap::default();
    let mut emitter_lux = Vec3::ZERO;
    receivers::visit_lights(
        lighting,
        &[*point],
        &receivers::cluster(lighting, &[*point])?,
        &mut |_, id, share| {
            if lighting.plan.emitters.get(id).is_some() {
                emitter_lux += lux(id, share);
            } else {
                shares.insert(id, share);
            }
        },
    )?;

    let contribution = |(handle, light): (Handle<Light>, &Light)| Contribution {
        light: handle,
        distance: if light.kind.is_directional() { 0.0 } else { light.position.distance(position) },
        lux: shares.get(&handle.id()).map_or(Vec3::ZERO, |&share| lux(handle.id(), share)),
        unshadowed_lux: Vec3::ZERO,
        reason: None,
    };
    let mut lights: Vec<Contribution> = lighting.scene.lights().iter().map(contribution).collect();
    lights.sort_by(|a, b| {
        b.lux.element_sum().total_cmp(&a.lux.element_sum()).then(a.distance.total_cmp(&b.distance))
    });
    lights.truncate(lights.partition_point(|it| it.lux != Vec3::ZERO) + MOST_DARK_LIGHTS);
    for listed in &mut lights {
        let Some(light) = lighting.scene.lights().get(listed.light) else { continue };
        let id = listed.light.id();
        listed.unshadowed_lux = lux(id, Vec3::ONE).max(Vec3::ZERO);
        listed.reason = if listed.unshadowed_lux == Vec3::ZERO {
            Some(why_unlit(lighting, point, id, light))
        } else {
            (listed.lux != listed.unshadowed_lux)
                .then(|| Reason::Blocked(occluder(lighting, point, id, light)))
        };
    }
    Ok(Some(Explanation {
        instance: lighting.scene.instances().handle_at(hit.instance),
        position,
        normal: point.facing(),
        lights,
        emitter_lux,
        sky_lux: sky::on_point(lighting, point),
    }))
}

fn why_unlit(lighting: &Lighting, point: &Point, id: LightId, light: &Light) -> Reason {
    let position = lighting.in_world(point.position);
    let range = light.range.filter(|_| !light.kind.is_directional());
    if light.color * light.intensity == Vec3::ZERO {
        Reason::Off
    } else if !light.lit_layers.meets(point.layers) {
        Reason::OtherLayer
    } else if range.is_some_and(|range| light.position.distance(position) >= f64::from(range)) {
        Reason::OutOfRange
    } else if light.incident(position).lux * lighting.profile_share(id, point.position) == Vec3::ZERO {
        Reason::OutsideCone
    } else if light.irradiance(position, point.facing()) == Vec3::ZERO {
        Reason::FacingAway
    } else {
        Reason::TooFaint
    }
}

/// The first object on the way to the light's middle, or else to some other part of it.
fn occluder(lighting: &Lighting, point: &Point, id: LightId, light: &Light) -> Option<Handle<Instance>> {
    let origin = point.ray_origin(lighting.light(id).incident(point.position).towards);
    let axis = shadow::ray(origin, &lighting.light(id).incident(origin));
    let size = if light.kind.is_area() { light.kind.extent() } else { light.radius };
    let slope = if light.kind.is_directional() { size.tan() } else { size / axis.length };
    let [across, up] = lampgrid_scene::axes_across(axis.direction);
    let spread = (0..FURTHER_RAYS).map(|index| slope * DiscSamples::spiral(index, FURTHER_RAYS));
    let rays = std::iter::once(Vec2::ZERO)
        .chain(spread)
        .map(|offset| Ray::new(origin, axis.direction + across * offset.x + up * offset.y, axis.length));
    let mut risen = rays.filter(|ray| point.zenith(axis.direction).dot(ray.direction) > 0.0);
    let hit = risen.find_map(|ray| tracer::nearest_filter(lighting, ray, light.caster_layers))?;
    lighting.scene.instances().handle_at(hit.instance)
}
