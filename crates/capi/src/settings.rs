//! How a frame is drawn.

use lampgrid::{Capacity, Emitters, LiveBounce, Quality, Settings, Shadows, Show};

use crate::border::{self, Growing, struct_size};
use crate::status::{Failure, LampgridStatus, Result, unknown};
use crate::values::{LampgridBool, unless_zero};

/// One of the `LAMPGRID_SHOW_` constants.
pub type LampgridShow = u32;
/// Luminance in nits.
pub const LAMPGRID_SHOW_SHADED: LampgridShow = 0;
/// Direct lux on each triangle's own normal.
pub const LAMPGRID_SHOW_IRRADIANCE: LampgridShow = 1;
/// The lights of each pixel's cell, from blue for one, through green for 16, to red for 256.
pub const LAMPGRID_SHOW_LIGHTS: LampgridShow = 2;
/// Each cell in a colour of its own.
pub const LAMPGRID_SHOW_CELLS: LampgridShow = 3;
/// Each light that reaches a pixel adds a colour of its own.
pub const LAMPGRID_SHOW_MASK: LampgridShow = 4;

/// One of the `LAMPGRID_SHADOWS_` constants.
pub type LampgridShadows = u32;
/// The fastest on the device.
pub const LAMPGRID_SHADOWS_AUTO: LampgridShadows = 0;
/// A ray to each light, which is exact.
pub const LAMPGRID_SHADOWS_RAYS: LampgridShadows = 1;
/// Cached virtual shadow maps, on a GPU.
pub const LAMPGRID_SHADOWS_MAPS: LampgridShadows = 2;
/// Maps, but rays where a light's map would be tiny.
pub const LAMPGRID_SHADOWS_HYBRID: LampgridShadows = 3;
/// Nothing blocks any light.
pub const LAMPGRID_SHADOWS_OFF: LampgridShadows = 4;

/// How a frame is drawn. Wherever a function takes settings, null stands for the defaults.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridSettings {
    pub struct_size: u32,
    /// What the image holds.
    pub show: LampgridShow,
    pub shadows: LampgridShadows,
    /// Whether a GPU may miss a shadow that is a pixel wide, for speed.
    pub fast: LampgridBool,
    /// Samples a pixel, from 1 to 256.
    pub samples: u32,
    /// Whether `exposure_ev` is used. Otherwise the image is metered.
    pub has_exposure: LampgridBool,
    /// EV100; higher is darker.
    pub exposure_ev: f32,
    /// Whether `cutoff_lux` is used. Otherwise it is chosen from the scene, if some light has no range.
    pub has_cutoff: LampgridBool,
    /// A light fades out as it falls from twice this many lux to this many; 0 keeps all light.
    pub cutoff_lux: f32,
    /// The side of a cell; 0 is chosen from the scene.
    pub cell_size: f32,
    /// The most lights that a cell keeps; 0 drops none.
    pub capacity: u32,
    /// Rays to a light with a radius, from 1 to 128. One cone stands in for the default 64.
    pub soft_rays: u32,
    /// Whether neighbouring pixels share work on soft shadows, on a GPU, and emitters fade out sooner. It suits real time.
    pub shared_shadows: LampgridBool,
    /// Whether emissive surfaces are lights.
    pub emitters: LampgridBool,
    /// Whether smooth surfaces show the lit scene.
    pub reflections: LampgridBool,
    /// Whether a GPU works out bounce light, a little in every frame.
    pub live_bounce: LampgridBool,
    /// `lampgrid_render` first draws so many frames of bounce light alone. A still scene settles in 24.
    pub settling_frames: u32,
    /// The pool of shadow maps, from 1 to 1,024 MiB.
    pub shadow_memory_mib: u32,
    /// Textures lose their finest levels to fit this; 0 is what the device can spare.
    pub texture_memory_mib: u32,
    /// Whether instances that overlap and stand still share one tree, for a longer first frame and faster ones after it.
    pub flatten: LampgridBool,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridSettings {}

impl Default for LampgridSettings {
    fn default() -> Self {
        let usual = Settings::default();
        Self {
            struct_size: struct_size::<Self>(),
            show: LAMPGRID_SHOW_SHADED,
            shadows: LAMPGRID_SHADOWS_AUTO,
            fast: (usual.quality == Quality::Fast).into(),
            samples: usual.samples,
            has_exposure: usual.exposure_ev.is_some().into(),
            exposure_ev: usual.exposure_ev.unwrap_or_default(),
            has_cutoff: usual.cutoff_lux.is_some().into(),
            cutoff_lux: usual.cutoff_lux.unwrap_or_default(),
            cell_size: usual.cell_size.unwrap_or_default(),
            capacity: usual.capacity.limit().unwrap_or_default(),
            soft_rays: usual.soft_rays,
            shared_shadows: usual.shared_shadows.into(),
            emitters: (usual.emitters != Emitters::Off).into(),
            reflections: usual.reflections.into(),
            live_bounce: usual.live_bounce.is_some().into(),
            settling_frames: LiveBounce::default().settling_frames,
            shadow_memory_mib: usual.shadow_memory_mib,
            texture_memory_mib: usual.texture_memory_mib.unwrap_or_default(),
            flatten: usual.flatten.into(),
        }
    }
}

/// Zero is no limit.
pub(crate) fn capacity(lights: u32) -> Capacity {
    Capacity::at_most(lights).unwrap_or(Capacity::UNLIMITED)
}

impl TryFrom<LampgridSettings> for Settings {
    type Error = Failure;

    fn try_from(given: LampgridSettings) -> Result<Self> {
        let mut settings = Self::default();
        settings.show = match given.show {
            LAMPGRID_SHOW_SHADED => Show::Shaded,
            LAMPGRID_SHOW_IRRADIANCE => Show::Irradiance,
            LAMPGRID_SHOW_LIGHTS => Show::Lights,
            LAMPGRID_SHOW_CELLS => Show::Cells,
            LAMPGRID_SHOW_MASK => Show::Mask,
            other => return Err(unknown("thing to show", other)),
        };
        settings.shadows = match given.shadows {
            LAMPGRID_SHADOWS_AUTO => Shadows::Auto,
            LAMPGRID_SHADOWS_RAYS => Shadows::Rays,
            LAMPGRID_SHADOWS_MAPS => Shadows::Maps,
            LAMPGRID_SHADOWS_HYBRID => Shadows::Hybrid,
            LAMPGRID_SHADOWS_OFF => Shadows::Off,
            other => return Err(unknown("source of shadows", other)),
        };
        settings.quality = if given.fast != 0 { Quality::Fast } else { Quality::Exact };
        settings.samples = given.samples;
        settings.exposure_ev = (given.has_exposure != 0).then_some(given.exposure_ev);
        settings.cutoff_lux = (given.has_cutoff != 0).then_some(given.cutoff_lux);
        settings.cell_size = unless_zero(given.cell_size);
        settings.capacity = capacity(given.capacity);
        settings.soft_rays = given.soft_rays;
        settings.shared_shadows = given.shared_shadows != 0;
        settings.flatten = given.flatten != 0;
        settings.emitters = if given.emitters != 0 { Emitters::Auto } else { Emitters::Off };
        settings.reflections = given.reflections != 0;
        let mut bounce = LiveBounce::default();
        bounce.settling_frames = given.settling_frames;
        settings.live_bounce = (given.live_bounce != 0).then_some(bounce);
        settings.shadow_memory_mib = given.shadow_memory_mib;
        settings.texture_memory_mib = unless_zero(given.texture_memory_mib);
        settings.validate()?;
        Ok(settings)
    }
}

pub(crate) unsafe fn read_settings(settings: *const LampgridSettings) -> Result<Settings> {
    // SAFETY: the caller's promise.
    unsafe { border::read_optional(settings, "settings") }?.unwrap_or_default().try_into()
}

/// Fills settings of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_settings_defaults(
    settings: *mut LampgridSettings,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(settings, size) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_those_of_rust() {
        let through_c = Settings::try_from(LampgridSettings::default()).unwrap();
        assert_eq!(format!("{through_c:?}"), format!("{:?}", Settings::default()));
    }
}
