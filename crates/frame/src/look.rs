//! From linear light to a picture.

use std::borrow::Cow;

use glam::Vec3;
use lampgrid_scene::{ToneMap, srgb_from_linear};

use crate::bloom::{BloomLevel, bloomed};
use crate::exposure::exposure_scale;
use crate::tone_curves::shown;
use crate::{Image, Picture, Settings};

/// What a picture has where nothing was drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// The sky, or else black.
    #[default]
    Opaque,
    /// Nothing. Glow, fog and a [visible sky](lampgrid_scene::Sky::visible) get the least alpha that can carry their light.
    Transparent,
}

/// How an [`Image`] becomes a [`Picture`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// See [`Settings::exposure_ev`].
    pub exposure_ev: Option<f32>,
    /// See [`Settings::exposure_stops`].
    pub exposure_stops: f32,
    /// The curve.
    pub tone_map: ToneMap,
    /// See [`Settings::bloom`].
    pub bloom: f32,
    /// Whether the picture has alpha.
    pub background: Background,
}

impl Look {
    /// The default look, with this exposure. `None` meters the image.
    pub fn exposed(exposure_ev: Option<f32>) -> Self {
        Self { exposure_ev, ..Self::default() }
    }

    fn pixel(&self, scale: f32, lit: [f32; 4], unlit: Vec3) -> [u8; 4] {
        let light = Vec3::from_slice(&lit);
        let alpha = match self.background {
            Background::Opaque => 1.0,
            Background::Transparent => (light * scale + unlit).max_element().max(lit[3]).clamp(0.0, 1.0),
        };
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        if byte(alpha) == 0 {
            return [0; 4];
        }
        let color = shown(self.tone_map, light / alpha, scale) + unlit / alpha;
        color.map(srgb_from_linear).extend(alpha).to_array().map(byte)
    }
}

impl Settings {
    /// How a backend makes its picture with these settings.
    pub fn look(&self) -> Look {
        let Self { exposure_ev, exposure_stops, tone_map, bloom, .. } = *self;
        Look { exposure_ev, exposure_stops, tone_map, bloom, background: Background::Opaque }
    }
}

impl Image {
    /// Exposes and tone-maps the image. `None` meters it.
    pub fn to_picture(&self, exposure_ev: Option<f32>) -> Picture {
        self.develop(&Look::exposed(exposure_ev))
    }

    /// Likewise, with any look.
    pub fn develop(&self, look: &Look) -> Picture {
        let scale =
            exposure_scale(look.exposure_ev.unwrap_or_else(|| self.metered_ev()) - look.exposure_stops);
        let [width, height] = [self.region().width, self.region().height];
        let levels = BloomLevel::pyramid([width, height], look.bloom);
        let lit =
            if levels.is_empty() { Cow::from(self.pixels()) } else { bloomed(self.pixels(), &levels).into() };
        let unlit =
            self.unlit().iter().map(|color| Vec3::from_slice(color)).chain(std::iter::repeat(Vec3::ZERO));
        let pixels = lit.iter().zip(unlit).map(|(&lit, unlit)| look.pixel(scale, lit, unlit));
        Picture { width, height, pixels: pixels.collect() }
    }
}
