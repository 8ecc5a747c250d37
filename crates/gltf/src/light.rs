//! `KHR_lights_punctual`.

use std::f32::consts::FRAC_PI_2;
use std::slice::from_mut;

use glam::{Mat3, Vec3};
use lampgrid_scene::{Light, LightKind};

use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{self, Index, extras};
use crate::tree::Tree;

/// Light `index` as the node at `ordinal` holds it.
pub fn convert(data: &Data, tree: &Tree, ordinal: u32, index: Index) -> Result<Light> {
    let placed = &tree.nodes[ordinal as usize];
    let json = data.document.lights().at(index).within("node", placed.node)?;
    check(json, |flaw| data.warnings.add("light", index.0, flaw));
    let mut light = Light::point(placed.world.translation, 0.0);
    light.direction = direction(tree.axes(&data.document.nodes, ordinal)).unwrap_or(light.direction);
    shine(json, placed.visible, &mut light);
    let node = &data.document.nodes[placed.node.get()];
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
    let inner = json.spot.inner_cone_angle;
    let outer = json.spot.outer_cone_angle;
    if json.kind == json::LightKind::Spot && !(0.0 <= inner && inner <= outer && outer <= FRAC_PI_2 + 1e-3) {
        warn("cone angles were clamped to 0 ≤ inner ≤ outer ≤ π/2");
    }
}

/// Lights shine down their node's −z.
#[inline]
pub fn direction(axes: Mat3) -> Option<Vec3> {
    (-axes.z_axis.as_dvec3()).try_normalize().map(|unit| unit.as_vec3())
}

/// Sets all that can be animated. Values are clamped, as a spline may overshoot its keys.
pub fn shine(json: &json::Light, visible: bool, light: &mut Light) {
    let outer_angle = json.spot.outer_cone_angle.clamp(0.0, FRAC_PI_2);
    light.kind = match json.kind {
        json::LightKind::Point => LightKind::Point,
        json::LightKind::Directional => LightKind::Directional,
        json::LightKind::Spot => {
            LightKind::Spot { inner_angle: json.spot.inner_cone_angle.max(0.0).min(outer_angle), outer_angle }
        }
    };
    light.color = Vec3::from(json.color).max(Vec3::ZERO);
    light.intensity = if visible { json.intensity.max(0.0) } else { 0.0 };
    let ends = json.kind != json::LightKind::Directional && json.range > 0.0 && json.range.is_finite();
    light.range = ends.then_some(json.range);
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
