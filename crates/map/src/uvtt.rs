//! The Universal VTT format, versions 0.2 to 1.0. Only `resolution.map_size` is required.

use glam::{DVec2, Vec3};
use lampgrid_scene::linear_from_srgb;
use lampgrid_walls::{MAX_COORDINATE, Wall};
use serde::Deserialize;

use crate::blanks::{List, or_none};
use crate::{Lamp, Map, MapError, Picture};

#[derive(Deserialize)]
#[serde(expecting = "an object with a resolution")]
struct File {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: List<List<Point>>,
    #[serde(default)]
    objects_line_of_sight: List<List<Point>>,
    #[serde(default)]
    portals: List<Portal>,
    #[serde(default, deserialize_with = "or_none")]
    environment: Option<Environment>,
    #[serde(default)]
    lights: List<Light>,
    #[serde(default, deserialize_with = "or_none")]
    image: Option<String>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default, deserialize_with = "or_none")]
    map_origin: Option<Point>,
    map_size: Point,
    #[serde(default, deserialize_with = "or_none")]
    pixels_per_grid: Option<Amount>,
}

#[derive(Deserialize)]
struct Portal {
    #[serde(default)]
    bounds: List<Point>,
    #[serde(default, deserialize_with = "or_none")]
    closed: Option<bool>,
}

#[derive(Default, Deserialize)]
struct Environment {
    #[serde(default, deserialize_with = "or_none")]
    baked_lighting: Option<bool>,
    #[serde(default, deserialize_with = "or_none")]
    ambient_light: Option<Color>,
}

#[derive(Deserialize)]
struct Light {
    position: Point,
    range: Amount,
    #[serde(default, deserialize_with = "or_none")]
    intensity: Option<Amount>,
    #[serde(default, deserialize_with = "or_none")]
    color: Option<Color>,
    #[serde(default, deserialize_with = "or_none")]
    shadows: Option<bool>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: Coordinate,
    y: Coordinate,
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x.0, point.y.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Coordinate(f64);

impl TryFrom<f64> for Coordinate {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let valid = value.abs() <= MAX_COORDINATE;
        valid.then_some(Self(value)).ok_or_else(|| format!("{value:?} is beyond ±{MAX_COORDINATE:e}"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Amount(f64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let valid = (0.0..=1e9).contains(&value);
        valid.then_some(Self(value)).ok_or_else(|| format!("{value:?} is not from 0 to 1e9"))
    }
}

/// Linear RGB, from sRGB written as AARRGGBB or RRGGBB. Alpha is ignored.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Color(Vec3);

impl Color {
    /// What an absent or blank colour means.
    const WHITE: Self = Self(Vec3::ONE);
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        if digits.is_empty() {
            return Ok(Self::WHITE);
        }
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if matches!(digits.len(), 6 | 8) => {
                Ok(Self(rgb.map(|channel| linear_from_srgb(f32::from(channel) / 255.0)).into()))
            }
            _ => Err(format!("{text:?} is not a colour in hexadecimal AARRGGBB")),
        }
    }
}

fn stretches(line: &[Point]) -> impl Iterator<Item = Wall> {
    line.windows(2).map(|pair| Wall::new(pair[0], pair[1]))
}

/// Without the mark that some editors put first.
pub(crate) fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Map, MapError> {
    let text = str::from_utf8(without_byte_order_mark(bytes)).map_err(MapError::Encoding)?;
    let file: File = serde_json::from_str(text).map_err(MapError::Format)?;
    let walls = |lines: List<List<Point>>| lines.0.iter().flat_map(|line| stretches(&line.0)).collect();
    let portals = file.portals.0.iter().flat_map(|portal| {
        stretches(&portal.bounds.0).map(|wall| wall.with_open(portal.closed == Some(false)))
    });
    let lamps = file.lights.0.into_iter().map(|light| Lamp {
        color: light.color.unwrap_or(Color::WHITE).0,
        intensity: light.intensity.map_or(1.0, |intensity| intensity.0 as f32),
        casts_shadow: light.shadows.unwrap_or(true),
        ..Lamp::new(light.position, light.range.0)
    });
    let environment = file.environment.unwrap_or_default();
    Ok(Map {
        origin: file.resolution.map_origin.map_or(DVec2::ZERO, DVec2::from),
        size: file.resolution.map_size.into(),
        pixels_per_square: file
            .resolution
            .pixels_per_grid
            .map(|scale| scale.0)
            .filter(|&scale| scale > 0.0)
            .unwrap_or(64.0),
        walls: walls(file.line_of_sight),
        outlines: walls(file.objects_line_of_sight),
        portals: portals.collect(),
        lamps: lamps.collect(),
        ambient: environment.ambient_light.unwrap_or(Color::WHITE).0,
        baked_lighting: environment.baked_lighting.unwrap_or(false),
        picture: file.image.map(Picture::new),
    })
}
