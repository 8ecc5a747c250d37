//! The record `Light`, any part of which is also an edit.

use std::f32::consts::FRAC_PI_4;

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Light, LightKind};
use serde::{Deserialize, Deserializer, Serialize};
use wasm_bindgen::JsError;

use crate::Result;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Point,
    Spot,
    Directional,
    Rectangle,
    Disc,
    Sphere,
    Tube,
}

const _: () = assert!(LightKind::COUNT == 7, "a new kind of light needs its fields here");

impl Kind {
    /// Its shape until fields say otherwise: glTF's cone, or 1 across.
    fn default_shape(self) -> LightKind {
        match self {
            Self::Point => LightKind::Point,
            Self::Spot => LightKind::Spot { inner_angle: 0.0, outer_angle: FRAC_PI_4 },
            Self::Directional => LightKind::Directional,
            Self::Rectangle => LightKind::Rectangle { right: Vec3::X, width: 1.0, height: 1.0 },
            Self::Disc => LightKind::Disc { radius: 0.5 },
            Self::Sphere => LightKind::Sphere { radius: 0.5 },
            Self::Tube => LightKind::Tube { radius: 0.5, length: 1.0 },
        }
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LightFields {
    kind: Option<Kind>,
    position: Option<[f64; 3]>,
    direction: Option<[f32; 3]>,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    /// `Some(None)` is endless.
    #[serde(deserialize_with = "given")]
    range: Option<Option<f32>>,
    radius: Option<f32>,
    casts_shadow: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inner_angle: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outer_angle: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f32>,
}

/// Tells `null` from an absent field.
fn given<'de, D: Deserializer<'de>>(json: D) -> std::result::Result<Option<Option<f32>>, D::Error> {
    Option::deserialize(json).map(Some)
}

impl LightFields {
    pub fn of(light: &Light) -> Self {
        let common = |kind: Kind, radius: f32| Self {
            kind: Some(kind),
            position: Some(light.position.into()),
            direction: Some(light.direction.into()),
            color: Some(light.color.into()),
            intensity: Some(light.intensity),
            range: Some(light.range),
            radius: Some(radius),
            casts_shadow: Some(light.casts_shadow),
            ..Self::default()
        };
        match light.kind {
            LightKind::Spot { inner_angle, outer_angle } => Self {
                inner_angle: Some(inner_angle),
                outer_angle: Some(outer_angle),
                ..common(Kind::Spot, light.radius)
            },
            LightKind::Directional => common(Kind::Directional, light.radius),
            LightKind::Rectangle { right, width, height } => Self {
                right: Some(right.into()),
                width: Some(width),
                height: Some(height),
                ..common(Kind::Rectangle, light.radius)
            },
            LightKind::Disc { radius } => common(Kind::Disc, radius),
            LightKind::Sphere { radius } => common(Kind::Sphere, radius),
            LightKind::Tube { radius, length } => Self { length: Some(length), ..common(Kind::Tube, radius) },
            _ => common(Kind::Point, light.radius),
        }
    }

    /// A white point light of 1 cd at the origin, but for these fields.
    pub fn light(self) -> Result<Light> {
        self.applied_to(Light::point(DVec3::ZERO, 1.0))
    }

    pub fn applied_to(mut self, mut light: Light) -> Result<Light> {
        if let Some(kind) = self.kind.filter(|&kind| Self::of(&light).kind != Some(kind)) {
            light.kind = kind.default_shape();
        }
        if let Some(direction) = self.direction {
            let unit = Vec3::from(direction).try_normalize();
            light.direction =
                unit.ok_or_else(|| JsError::new("a light's direction must have some length"))?;
        }
        take(&mut self.position, &mut light.position);
        take(&mut self.color, &mut light.color);
        take(&mut self.intensity, &mut light.intensity);
        take(&mut self.range, &mut light.range);
        take(&mut self.casts_shadow, &mut light.casts_shadow);
        self.take_shape(&mut light.kind);
        take(&mut self.radius, &mut light.radius);
        self.require_no_shape()?;

        let squared = light.right();
        if let LightKind::Rectangle { right, .. } = &mut light.kind {
            *right = squared;
        }
        Ok(light)
    }

    fn take_shape(&mut self, kind: &mut LightKind) {
        match kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                take(&mut self.inner_angle, inner_angle);
                take(&mut self.outer_angle, outer_angle);
            }
            LightKind::Rectangle { right, width, height } => {
                take(&mut self.right, right);
                take(&mut self.width, width);
                take(&mut self.height, height);
            }
            LightKind::Disc { radius } | LightKind::Sphere { radius } => take(&mut self.radius, radius),
            LightKind::Tube { radius, length } => {
                take(&mut self.radius, radius);
                take(&mut self.length, length);
            }
            _ => {}
        }
    }

    fn require_no_shape(&self) -> Result<()> {
        let left = [
            self.inner_angle.and(Some("innerAngle")),
            self.outer_angle.and(Some("outerAngle")),
            self.right.and(Some("right")),
            self.width.and(Some("width")),
            self.height.and(Some("height")),
            self.length.and(Some("length")),
        ];
        match left.into_iter().flatten().next() {
            Some(name) => Err(JsError::new(&format!("this kind of light has no `{name}`"))),
            None => Ok(()),
        }
    }
}

/// Moves a field that was given into its place.
fn take<Given: Into<T>, T>(field: &mut Option<Given>, place: &mut T) {
    if let Some(value) = field.take() {
        *place = value.into();
    }
}
