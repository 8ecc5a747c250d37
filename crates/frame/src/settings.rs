use std::sync::Arc;

use lampgrid_scene::{Bounds, ToneMap};
use lampgrid_trace::DiscSamples;

use crate::error::require;
use crate::{
    Bits, BlockOverflow, Bounce, Capacity, Emitters, LiveBounce, Order, Plane, RenderError, SkySampling,
};

/// What the image holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// Luminance in cd/m².
    #[default]
    Shaded,
    /// Lux on each triangle's own normal, at the pixel's centre. Ambient light and blended
    /// surfaces are left out.
    Irradiance,
    /// The lights of each pixel's cell, from blue for one, through green for 16, to red for 256.
    Lights,
    /// The cells themselves: each has a colour of its own.
    Cells,
    /// The mask: each light that reaches a pixel adds a colour of its own.
    Mask,
    /// The luminance that the scene's [fog](lampgrid_scene::Fog) scatters to the camera from its lights.
    Fog,
}

/// The source of reachability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shadows {
    /// The fastest on the device; for [`Show::Irradiance`], the fastest that is exact.
    #[default]
    Auto,
    /// A ray to each light, which is exact.
    Rays,
    /// Cached virtual shadow maps. Rays serve lights with a radius, and pages that are not there.
    Maps,
    /// Maps, but rays where a light's map would be tiny.
    Hybrid,
    /// Nothing blocks any light.
    Off,
}

impl Shadows {
    /// Whether this source draws shadow maps.
    pub fn uses_maps(self) -> bool {
        matches!(self, Self::Maps | Self::Hybrid)
    }
}

/// How much of their exactness shadows give up for speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Every pixel tests every light that faces it.
    #[default]
    Exact,
    /// A GPU tests a lattice of pixels, and those between only where their neighbours disagree. A shadow
    /// that is a pixel wide may be missed. The CPU backend stays exact.
    Fast,
}

/// How lights find their pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assign {
    /// Cubes in layers over [`Settings::plane`], which stay put as the camera moves.
    #[default]
    Grid,
    /// Tiles of 32 × 32 pixels, in slices that deepen exponentially.
    Frustum,
    /// A rasterised box around each light. There is no mask, and so no shadow.
    Proxies,
    /// An RGBA8 index texture over the scene: up to 8 lights a block, and 255 in view.
    Blocks,
}

/// How visible surfaces are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surfaces {
    /// The faster on the device.
    #[default]
    Auto,
    /// By rasterising.
    Raster,
    /// By a ray for each pixel.
    Rays,
}

/// What a full cell does with its weakest lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// Fades them into smooth, shadowed residual irradiance, so that no border shows and no brightness is lost.
    #[default]
    Blend,
    /// Leaves them out.
    Drop,
}

/// How a full cell ranks its lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// By intensity ÷ distance².
    #[default]
    InverseSquare,
    /// By distance alone.
    Distance,
}

impl From<Ranking> for lampgrid_cluster::Impact {
    fn from(ranking: Ranking) -> Self {
        match ranking {
            Ranking::InverseSquare => Self::Intensity,
            Ranking::Distance => Self::Distance,
        }
    }
}

/// How a frame is drawn. Whatever is `None` is chosen from the scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// What the image holds.
    pub show: Show,
    /// The source of reachability.
    pub shadows: Shadows,
    /// How exact shadows are.
    pub quality: Quality,
    /// How lights find their pixels.
    pub assign: Assign,
    /// Whether cells look for lights, or lights for cells. The result is the same.
    pub order: Option<Order>,
    /// How visible surfaces are found.
    pub surfaces: Surfaces,
    /// The most lights that a cell keeps. By default none is dropped.
    pub capacity: Capacity,
    /// What a full cell does with the others.
    pub overflow: Overflow,
    /// Which lights a full cell keeps.
    pub ranking: Ranking,
    /// The plane that the grid lies on. Cells are cubes, so it matters little which way is up.
    pub plane: Plane,
    /// The side of a cell.
    pub cell_size: Option<f32>,
    /// A light fades out as it falls from twice this many lux to this many. It is chosen only if
    /// some light has no range, as no emitter has; 0 keeps all light.
    pub cutoff_lux: Option<f32>,
    /// EV100; higher is darker. `None` meters the image.
    pub exposure_ev: Option<f32>,
    /// The stops by which the picture is brighter than that exposure makes it.
    pub exposure_stops: f32,
    /// The picture's curve.
    pub tone_map: ToneMap,
    /// The share of the picture's light, from 0 to 1, that is spread into a glow. It stays within the view's region.
    pub bloom: f32,
    /// Samples a pixel, from 1 to 256, for [`Show::Shaded`].
    pub samples: u32,
    /// Whether each sample is lit in every pixel. Otherwise three in four are lit [only at edges](crate::Guiding),
    /// and a shadow that is thinner than a pixel is sampled more coarsely.
    pub light_every_sample: bool,
    /// Bits of the mask for each light.
    pub mask_bits: Option<Bits>,
    /// Rays to a light with a radius, from 1 to 128.
    pub soft_rays: u32,
    /// Whether one cone stands in for the default 64 [`soft_rays`](Self::soft_rays). It gives the same
    /// picture many times faster.
    pub soft_cones: bool,
    /// Whether blended and transmissive surfaces dim and tint the light that passes them. Otherwise they
    /// cast no shadow.
    pub translucent_shadows: bool,
    /// Whether shadow rays use the device's ray queries, where it has them.
    pub ray_queries: bool,
    /// The pool of shadow maps in MiB, from 1 to 1,024. It takes at most a quarter of a device's memory.
    pub shadow_memory_mib: u32,
    /// The most pages of shadow maps that a frame draws. Rays stand in for the rest.
    pub pages_a_frame: Option<u32>,
    /// The most samples that a texture seen at a slant takes, from 1 to 16.
    pub anisotropy: u32,
    /// The device memory for textures in MiB, at least 1; they lose their finest levels to fit.
    /// `None` is what the device can spare.
    pub texture_memory_mib: Option<u32>,
    /// The memory in MiB, at least 1, that the masks or the blended fragments of one band of rows may
    /// take on a GPU. A frame that needs more is lit in several bands.
    pub band_memory_mib: u32,
    /// The milliseconds for which a backend with its own queue keeps the device busy at one time, as far as it
    /// can tell. Longer frames are submitted in pieces. `None` is 250 on a GPU, and no limit in software.
    pub submission_ms: Option<f32>,
    /// Blocks along each side of the scene for [`Assign::Blocks`], from 8 to 128.
    pub blocks: u32,
    /// What a full block does.
    pub block_overflow: BlockOverflow,
    /// The most columns of fog along the image's longer side, from 16 to 1,024.
    pub fog_columns: u32,
    /// The receivers along each, from 4 to 256.
    pub fog_slices: u32,
    /// The directions along which a sky's shadows are tested: 64, 256, 1,024 or 4,096.
    pub sky_directions: u32,
    /// The side of the squares of pixels that [share them out](SkySampling): 1, 2, 4, 8 or 16.
    pub sky_spacing: Option<u32>,
    /// Whether emissive surfaces are lights. They are not while [`bounce`](Self::bounce) [has their light](Bounce::has_emission).
    pub emitters: Emitters,
    /// Bounce light to add. A backend reads it again only when it is another `Arc`.
    pub bounce: Option<Arc<Bounce>>,
    /// Bounce light that a GPU backend works out itself, in place of that.
    pub live_bounce: Option<LiveBounce>,
    /// Whether neighbouring pixels share work on shadows, on a GPU: on soft ones, on long lists of lights, and on the
    /// lights that a full cell drops. That is faster, but a region then differs slightly from the whole. On every backend,
    /// emitters among many lights also fade out sooner, unless [`cutoff_lux`](Self::cutoff_lux) is given.
    pub shared_shadows: bool,
    /// Whether instances that overlap and stand still get [one flat tree](lampgrid_trace::SceneBvh::flatten). The first frame
    /// then takes longer, and the others less. Once it is built, a renderer keeps it for that scene.
    pub flatten: bool,
    /// Whether smooth surfaces show the lit scene.
    pub reflections: bool,
    /// The box from which choices are made. Parts of one scene choose alike if each has the whole's.
    pub scene_bounds: Option<Bounds>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            show: Show::default(),
            shadows: Shadows::default(),
            quality: Quality::default(),
            assign: Assign::default(),
            order: None,
            surfaces: Surfaces::default(),
            capacity: Capacity::UNLIMITED,
            overflow: Overflow::default(),
            ranking: Ranking::default(),
            plane: Plane::XZ,
            cell_size: None,
            cutoff_lux: None,
            exposure_ev: None,
            exposure_stops: 0.0,
            tone_map: ToneMap::default(),
            bloom: 0.0,
            samples: 1,
            light_every_sample: false,
            mask_bits: None,
            soft_rays: DiscSamples::COUNT,
            soft_cones: true,
            translucent_shadows: true,
            ray_queries: true,
            shadow_memory_mib: 256,
            pages_a_frame: None,
            anisotropy: 8,
            texture_memory_mib: None,
            band_memory_mib: 256,
            submission_ms: None,
            blocks: 128,
            block_overflow: BlockOverflow::default(),
            fog_columns: 240,
            fog_slices: 32,
            sky_directions: SkySampling::DIRECTIONS,
            sky_spacing: None,
            emitters: Emitters::default(),
            shared_shadows: false,
            flatten: false,
            bounce: None,
            live_bounce: None,
            reflections: false,
            scene_bounds: None,
        }
    }
}

impl Settings {
    /// The default of [`submission_ms`](Self::submission_ms). Windows resets a GPU after 2 s, and Intel's Linux
    /// driver after 640 ms.
    pub const SUBMISSION_MS_ON_A_GPU: f32 = 250.0;

    /// With [`reflections`](Self::reflections), a surface is a mirror up to the first roughness, and none from the second.
    pub const MIRROR_ROUGHNESS: [f32; 2] = [0.15, 0.35];

    /// Checks every field.
    pub fn validate(&self) -> Result<(), RenderError> {
        let cell = self.cell_size.is_none_or(|size| (1e-9..=1e15).contains(&size));
        require(cell, "the cell size must be from 1e-9 to 1e15")?;
        let cutoff = self.cutoff_lux.is_none_or(|lux| lux >= 0.0 && lux.is_finite());
        require(cutoff, "the cut-off must be finite and not negative")?;
        require(
            self.exposure_ev.is_none_or(|ev| ev.abs() <= 64.0),
            "the exposure must be from -64 to 64 EV",
        )?;
        require(self.exposure_stops.abs() <= 32.0, "the exposure can be shifted by at most 32 stops")?;
        require((0.0..=1.0).contains(&self.bloom), "the bloom must be from 0 to 1")?;
        require((1..=256).contains(&self.samples), "a pixel takes from 1 to 256 samples")?;
        require((1..=1024).contains(&self.shadow_memory_mib), "shadow maps take from 1 to 1,024 MiB")?;
        require((1..=16).contains(&self.anisotropy), "the anisotropy must be from 1 to 16")?;
        require(self.texture_memory_mib != Some(0), "textures take at least 1 MiB")?;
        require(self.band_memory_mib >= 1, "a band of rows takes at least 1 MiB")?;
        require(self.submission_ms.is_none_or(|ms| ms > 0.0), "a submission takes more than 0 ms")?;
        require((8..=128).contains(&self.blocks), "a side has from 8 to 128 blocks")?;
        require((16..=1024).contains(&self.fog_columns), "fog has from 16 to 1,024 columns a side")?;
        require((4..=256).contains(&self.fog_slices), "a column of fog has from 4 to 256 slices")?;
        SkySampling::validate(self)?;
        self.live_bounce.iter().try_for_each(LiveBounce::validate)?;
        require(self.bounce.is_none() || self.live_bounce.is_none(), "bounce light is either given or live")?;
        let few = self.capacity.limit().is_none_or(|lights| lights <= 8);
        require(few || self.assign != Assign::Blocks, "a block holds at most 8 lights")?;
        if self.assign == Assign::Proxies {
            let unshadowed = matches!(self.shadows, Shadows::Auto | Shadows::Off);
            require(
                unshadowed,
                "proxies cannot cast shadows; assign lights by the grid, the frustum or blocks",
            )?;
            let listless = matches!(self.show, Show::Shaded | Show::Irradiance | Show::Fog)
                && self.capacity.limit().is_none();
            require(listless, "proxies have no lists and no mask to limit or to show")?;
        }
        require((1..=128).contains(&self.soft_rays), "a soft shadow takes from 1 to 128 rays")
    }

    /// These settings with [`Shadows::Auto`] decided, for a device on which maps are or are not the faster.
    #[must_use]
    pub fn with_source_chosen(&self, maps_are_faster: bool) -> Self {
        let shadows = match self.shadows {
            Shadows::Auto if self.assign == Assign::Proxies => Shadows::Off,
            Shadows::Auto if maps_are_faster && self.show != Show::Irradiance => Shadows::Maps,
            Shadows::Auto => Shadows::Rays,
            chosen => chosen,
        };
        Self { shadows, ..self.clone() }
    }

    /// These settings as [`Backend::light_at`](crate::Backend::light_at) takes them: direct irradiance
    /// from every light, shadowed by rays unless shadows are off.
    #[must_use]
    pub fn for_receivers(&self) -> Self {
        Self {
            show: Show::Irradiance,
            shadows: if self.shadows == Shadows::Off { Shadows::Off } else { Shadows::Rays },
            quality: Quality::Exact,
            assign: Assign::Grid,
            capacity: Capacity::UNLIMITED,
            samples: 1,
            bounce: None,
            live_bounce: None,
            reflections: false,
            ..self.clone()
        }
    }

    /// Whether a light with a radius is tested by one [cone](lampgrid_trace::Cone), rather than ray by ray.
    pub fn traces_cones(&self) -> bool {
        self.soft_cones && self.soft_rays == DiscSamples::COUNT
    }

    /// Whether emissive surfaces give direct light.
    pub fn lights_by_emitters(&self) -> bool {
        self.emitters != Emitters::Off && !self.bounce.as_ref().is_some_and(|bounce| bounce.has_emission())
    }

    /// Whether full cells get the residual irradiance of [`Overflow::Blend`].
    pub fn blends_overflow(&self) -> bool {
        self.capacity.limit().is_some() && self.overflow == Overflow::Blend && self.assign == Assign::Grid
    }

    /// Where each sample lies, in pixels from the pixel's centre: a rank-1 lattice, whose mean is the centre.
    pub fn sample_offsets(&self) -> Vec<glam::Vec2> {
        let count = if self.show == Show::Shaded { self.samples.clamp(1, 256) } else { 1 };
        let coprime = |step: &u32| (2..=*step).all(|d| !(step.is_multiple_of(d) && count.is_multiple_of(d)));
        let step = ((0.382 * count as f32).round() as u32..).find(coprime).unwrap_or(1);
        // With four, the lattice is a diagonal; the rotated grid is better.
        let row = |i: u32| if count == 4 { [1, 3, 0, 2][i as usize] } else { i * step % count };
        (0..count).map(|i| (glam::uvec2(i, row(i)).as_vec2() + 0.5) / count as f32 - 0.5).collect()
    }
}
