//! The light at a pixel, in words.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Explanation, Handle, Light, Names, Reason, Scene, luminance};
use serde_json::{Value, json};

pub struct Account {
    pub object: String,
    pub position: DVec3,
    normal: Vec3,
    pub lights: Vec<Entry>,
    pub emitter_lux: f32,
    pub sky_lux: f32,
}

pub struct Entry {
    pub handle: Handle<Light>,
    pub name: String,
    pub lux: f32,
    unshadowed_lux: f32,
    distance: f64,
    reason: Option<Reason>,
    occluder: Option<String>,
}

/// With three digits that count, or all of a larger whole number.
pub fn lux_text(lux: f32) -> String {
    let decimals = if lux > 0.0 { (2.0 - lux.log10().floor()).clamp(0.0, 9.0) as usize } else { 0 };
    format!("{lux:.decimals$} lx")
}

impl Account {
    /// `light_name` knows the lights of the file, and any that were added.
    pub fn new(
        explanation: &Explanation,
        scene: &Scene,
        names: &Names,
        light_name: impl Fn(Handle<Light>) -> Option<String>,
    ) -> Self {
        let object = |handle| names.instance(handle).unwrap_or_else(|| format!("object {}", handle.index()));
        let unnamed = |handle: Handle<Light>| {
            if scene.is_sun_of_sky(handle) {
                "a sun of the sky".to_owned()
            } else {
                format!("light {}", handle.index())
            }
        };
        let lights = explanation.lights.iter().map(|given| Entry {
            handle: given.light,
            name: light_name(given.light).unwrap_or_else(|| unnamed(given.light)),
            lux: luminance(given.lux),
            unshadowed_lux: luminance(given.unshadowed_lux),
            distance: given.distance,
            reason: given.reason,
            occluder: if let Some(Reason::Blocked(occluder)) = given.reason {
                occluder.map(object)
            } else {
                None
            },
        });
        Self {
            object: explanation.instance.map(object).unwrap_or_default(),
            position: explanation.position,
            normal: explanation.normal,
            lights: lights.collect(),
            emitter_lux: luminance(explanation.emitter_lux),
            sky_lux: luminance(explanation.sky_lux),
        }
    }

    /// All direct light.
    pub fn lux(&self) -> f32 {
        self.lights.iter().map(|light| light.lux).sum::<f32>() + self.emitter_lux + self.sky_lux
    }

    /// The sources that are no single light, if they give any.
    pub fn others(&self) -> impl Iterator<Item = (&'static str, f32)> {
        [("emissive surfaces", self.emitter_lux), ("the sky", self.sky_lux)]
            .into_iter()
            .filter(|&(_, lux)| lux > 0.0)
    }

    pub fn to_json(&self) -> Value {
        let light = |light: &Entry| {
            json!({
                "name": light.name,
                "index": light.handle.index(),
                "distance": light.distance,
                "lux": light.lux,
                "unshadowed_lux": light.unshadowed_lux,
                "reason": light.reason.map(|reason| words_of(reason).0),
                "blocked_by": light.occluder,
            })
        };
        json!({
            "object": self.object,
            "position": self.position.to_array(),
            "normal": self.normal.to_array(),
            "lux": self.lux(),
            "emitter_lux": self.emitter_lux,
            "sky_lux": self.sky_lux,
            "lights": Value::from_iter(self.lights.iter().map(light)),
        })
    }
}

/// For programs, and for people.
fn words_of(reason: Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Off => ("off", "switched off"),
        Reason::OtherLayer => ("other_layer", "lights another layer"),
        Reason::OutOfRange => ("out_of_range", "out of range"),
        Reason::OutsideCone => ("outside_cone", "outside the cone"),
        Reason::FacingAway => ("facing_away", "the surface faces away"),
        Reason::TooFaint => ("too_faint", "below the cut-off"),
        _ => ("blocked", "blocked"),
    }
}

impl Entry {
    /// Empty if all of its light arrives.
    pub fn why(&self) -> String {
        let words = self.reason.map_or("", |reason| words_of(reason).1);
        let by = self.occluder.as_ref().map(|name| format!(" by {name:?}")).unwrap_or_default();
        if self.reason.is_some() && self.lux > 0.0 {
            format!("{:.0}% {words}{by}", 100.0 * (1.0 - self.lux / self.unshadowed_lux))
        } else {
            format!("{words}{by}")
        }
    }
}
