//! `KHR_lights_punctual`, `EXT_lights_area` and `EXT_lights_ies`.

use std::f32::consts::FRAC_PI_2;
use std::slice::from_mut;

use glam::{Mat3, Vec2, Vec3};
use lampgrid_scene::{Light, LightKind, ProfileId, Scene};

use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{self, Area, AreaShape, Index, extras};
use crate::tree::Tree;

/// Light `index` as the node at `ordinal` holds it.
pub fn convert(
    data: &Data,
    tree: &Tree,
    ordinal: u32,
    index: Index,
    profile: Option<ProfileId>,
    scene: &Scene,
) -> Result<Light> {
    let placed = &tree.nodes[ordinal as usize];
    let json = data.document.lights().at(index).within("node", placed.node)?;
    check(json, |flaw| data.warnings.add("light", index.0, flaw));
    let mut light = Light::point(placed.world.translation, 0.0);
    if let Some(id) = profile {
        light = light.with_profile(id, Vec3::X);
    }
    turn(json, tree.axes(&data.document.nodes, ordinal), largest_scale(placed.world.linear), &mut light);
    if matches!(json.kind, json::LightKind::Area(_)) {
        json.extras.get(&extras::SHAPE, &data.warnings, "light", index.0);
        json.extras.get(&extras::RANGE, &data.warnings, "light", index.0);
    }
    shine(json, placed.visible, scene, &mut light);
    let node = &data.document.nodes[placed.node.get()];
    if matches!(json.kind, json::LightKind::Ies { .. }) {
        node.extras.get(&extras::TILT, &data.warnings, "node", placed.node.0);
        node.extras.get(&extras::RANGE, &data.warnings, "node", placed.node.0);
    }
    for (own, kind, owner) in [(&json.extras, "light", index.0), (&node.extras, "node", placed.node.0)] {
        let warnings = &data.warnings;
        light.radius = own.get(&extras::RADIUS, warnings, kind, owner).unwrap_or(light.radius);
        light.casts_shadow =
            own.get(&extras::CAST_SHADOW, warnings, kind, owner).unwrap_or(light.casts_shadow);
        light.lit_layers = own.get(&extras::LIT_LAYERS, warnings, kind, owner).unwrap_or(light.lit_layers);
        light.caster_layers =
            own.get(&extras::CASTER_LAYERS, warnings, kind, owner).unwrap_or(light.caster_layers);
    }
    Ok(light)
}

fn check(json: &json::Light, warn: impl Fn(&'static str)) {
    if json.intensity < 0.0 || json.color.iter().any(|&channel| channel < 0.0) {
        warn("a negative colour or intensity is taken as 0");
    }
    if json.range <= 0.0 && json.kind != json::LightKind::Directional {
        warn("a range of 0 or less is taken as endless");
    }
    if matches!(json.kind, json::LightKind::Area(area) if area.size <= 0.0 || area.aspect <= 0.0) {
        warn("an area light whose size or aspect is 0 or less gives no light");
    }
    let inner = json.spot.inner_cone_angle;
    let outer = json.spot.outer_cone_angle;
    if json.kind == json::LightKind::Spot && !(0.0 <= inner && inner <= outer && outer <= FRAC_PI_2 + 1e-3) {
        warn("cone angles were clamped to 0 ≤ inner ≤ outer ≤ π/2");
    }
}

/// What an area light is scaled by.
pub fn largest_scale(axes: Mat3) -> f32 {
    axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length())
}

/// Sets all that follows from its node's axes. A panel's width, a tube and a profile's right lie along their x.
#[inline]
pub fn turn(json: &json::Light, axes: Mat3, scale: f32, light: &mut Light) {
    light.direction = direction(axes).unwrap_or(light.direction);
    if let Some(profile) = &mut light.profile {
        profile.right = axes.x_axis;
    }
    let json::LightKind::Area(Area { shape, size, aspect }) = json.kind else { return };
    let height = size.max(0.0) * scale;
    let width = aspect.max(0.0) * height;
    let panel = Light::rectangle(light.position, light.direction, axes.x_axis, Vec2::new(width, height), 0.0);
    let radius = 0.5 * height;
    light.kind = match shape {
        AreaShape::Rectangle => panel.kind,
        AreaShape::Disc => LightKind::Disc { radius },
        AreaShape::Sphere => LightKind::Sphere { radius },
        AreaShape::Tube => {
            light.direction = panel.right();
            LightKind::Tube { radius, length: width }
        }
    };
}

/// Lights shine down their node's −z.
#[inline]
fn direction(axes: Mat3) -> Option<Vec3> {
    (-axes.z_axis.as_dvec3()).try_normalize().map(|unit| unit.as_vec3())
}

/// Sets all that can be animated. Values are clamped, as a spline may overshoot its keys.
pub fn shine(json: &json::Light, visible: bool, scene: &Scene, light: &mut Light) {
    let outer_angle = json.spot.outer_cone_angle.clamp(0.0, FRAC_PI_2);
    light.kind = match json.kind {
        json::LightKind::Area(_) => light.kind,
        json::LightKind::Point | json::LightKind::Ies { .. } => LightKind::Point,
        json::LightKind::Directional => LightKind::Directional,
        json::LightKind::Spot => {
            LightKind::Spot { inner_angle: json.spot.inner_cone_angle.max(0.0).min(outer_angle), outer_angle }
        }
    };
    light.color = Vec3::from(json.color).max(Vec3::ZERO);
    light.intensity = if visible { unit(json, scene, light) * json.intensity.max(0.0) } else { 0.0 };
    let ends = json.kind != json::LightKind::Directional && json.range > 0.0 && json.range.is_finite();
    light.range = ends.then_some(json.range);
}

/// The intensity that the file's 1 stands for.
#[inline]
pub fn unit(json: &json::Light, scene: &Scene, light: &Light) -> f32 {
    match (json.kind, scene.profile_of(light)) {
        (json::LightKind::Ies { tilt, .. }, Some(profile)) => {
            profile.peak() * tilt.map_or(1.0, |it| profile.tilt_factor(it))
        }
        _ => 1.0,
    }
}

/// What an animation pointer's `path` names within a light.
pub fn field<'a>(json: &'a mut json::Light, path: &str) -> Option<&'a mut [f32]> {
    Some(match path {
        "color" => &mut json.color,
        "intensity" => from_mut(&mut json.intensity),
        "range" => from_mut(&mut json.range),
        "spot/innerConeAngle" => from_mut(&mut json.spot.inner_cone_angle),
        "spot/outerConeAngle" => from_mut(&mut json.spot.outer_cone_angle),
        _ => return None,
    })
}
