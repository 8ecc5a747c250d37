//! Bevy's values as lampgrid's, whose `glam` is another.

use bevy::prelude::*;
use lampgrid_frame::{Emitters, LiveBounce, Settings};

use crate::{Fog, Lampgrid, Quality, Shadows};

/// The shading pass reads all rows' masks at once, so they may take the largest binding that wgpu has.
const MASK_MEMORY_MIB: u32 = 2047;

pub(crate) fn vec3(vector: impl Into<[f32; 3]>) -> glam::Vec3 {
    glam::Vec3::from_array(vector.into())
}

pub(crate) fn mat4(matrix: Mat4) -> glam::Mat4 {
    glam::Mat4::from_cols_array(&matrix.to_cols_array())
}

pub(crate) fn rgb(color: Color) -> glam::Vec3 {
    vec3(color.to_linear().to_vec3())
}

pub(crate) fn transform(transform: &GlobalTransform) -> lampgrid_scene::Transform {
    lampgrid_scene::Transform {
        linear: glam::Mat3::from_cols_array(&transform.affine().matrix3.to_cols_array()),
        translation: vec3(transform.translation()).as_dvec3(),
    }
}

pub(crate) fn fog(fog: Fog) -> lampgrid_scene::Fog {
    let mut converted = lampgrid_scene::Fog::even(fog.density);
    converted.color = rgb(fog.color).min(glam::Vec3::ONE);
    converted.anisotropy = fog.anisotropy;
    converted.range = fog.range;
    converted.base_height = fog.base_height.into();
    converted.falloff_height = fog.falloff_height;
    converted
}

pub(crate) fn settings(options: &Lampgrid) -> Settings {
    let mut settings = Settings::default();
    settings.shadows = match options.shadows {
        Shadows::Off => lampgrid_frame::Shadows::Off,
        Shadows::Hard | Shadows::Soft => lampgrid_frame::Shadows::Rays,
    };
    settings.quality = match options.quality {
        Quality::Exact => lampgrid_frame::Quality::Exact,
        Quality::Fast => lampgrid_frame::Quality::Fast,
    };
    settings.live_bounce = options.bounce.then(LiveBounce::default);
    settings.shared_shadows = true;
    settings.flatten = options.flatten;
    settings.emitters = Emitters::Off;
    // Bevy's lights all have a range, and Bevy exposes the picture.
    settings.cutoff_lux = Some(0.0);
    settings.exposure_ev = Some(0.0);
    settings.band_memory_mib = MASK_MEMORY_MIB;
    settings
}
