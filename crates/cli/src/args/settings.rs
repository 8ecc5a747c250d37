use lampgrid::{
    Assign, BackendChoice, Bits, BlockOverflow, BounceOptions, Capacity, DeviceChoice, Emitters, LiveBounce,
    Look, Order, Overflow, Plane, Quality, Ranking, Settings, Shadows, Show, SkyImage, Surfaces,
};

use super::choices::{self, BACKEND, BounceMethod};
use super::look::LookArgs;
use super::sky::one_of;
use super::values::{capacity, device, within};

/// How a frame is drawn. What is not given keeps the library's default.
#[derive(Clone, Debug, clap::Args)]
pub struct SettingsArgs {
    #[command(flatten)]
    pub look: LookArgs,
    /// What the image holds
    #[arg(long, help_heading = "Picture", default_value = "shaded", value_parser = choices::SHOW.parser())]
    pub show: Show,
    /// Samples a pixel, against jagged edges [default: 4 for a picture, 1 for timing and subscenes]
    #[arg(long, help_heading = "Picture", value_name = "N", value_parser = within(1..=256_u32))]
    pub samples: Option<u32>,
    /// Light each sample in every pixel, and not only at the edges of objects and shadows
    #[arg(long, help_heading = "Method", hide_short_help = true)]
    pub light_every_sample: bool,
    /// The most samples that a texture seen at a slant takes [default: 8]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", value_parser = within(1..=16_u32))]
    pub anisotropy: Option<u32>,
    /// Whether emissive surfaces give direct light [default: on, except in subscenes]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_parser = choices::EMITTERS.parser())]
    pub emitters: Option<Emitters>,
    /// Add bounce light and reflections
    #[arg(long, help_heading = "Picture")]
    pub indirect: bool,
    /// How bounce light is solved [default: live on a GPU and in the viewer, and otherwise radiosity]
    #[arg(long, help_heading = "Method", hide_short_help = true, requires = "indirect", value_parser = choices::BOUNCE.parser())]
    pub bounce: Option<BounceMethod>,
    /// Whether smooth surfaces show the scene [default: on with --indirect]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_parser = choices::SWITCH.parser())]
    pub reflections: Option<bool>,
    /// Whether overlapping instances share one tree, for a longer load and faster frames [default: on in view and bench]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_parser = choices::SWITCH.parser())]
    pub flatten: Option<bool>,
    /// The patches of live bounce light that span the image's height [default: 46]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", requires = "indirect", conflicts_with = "element_size", value_parser = within(4..=128_u32))]
    pub patch_rows: Option<u32>,
    /// The longest edge of an element of radiosity [default: chosen from the scene's area]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "METRES", requires = "indirect", value_parser = within(1e-9..=1e15_f32))]
    pub element_size: Option<f32>,

    /// What draws it
    #[arg(long, help_heading = "Method", default_value = "auto", value_parser = BACKEND.parser())]
    pub backend: BackendChoice,
    /// The backend's device, by its number in `lampgrid devices` or a part of its name [default: the best]
    #[arg(long, help_heading = "Method", value_name = "N|NAME", value_parser = device)]
    pub device: Option<DeviceChoice>,
    /// What decides whether a light reaches a pixel
    #[arg(long, help_heading = "Method", hide_short_help = true, default_value = "auto", value_parser = choices::SHADOWS.parser())]
    pub shadows: Shadows,
    /// How exact shadows are
    #[arg(long, help_heading = "Method", default_value = "exact", value_parser = choices::QUALITY.parser())]
    pub quality: Quality,
    /// How visible surfaces are found
    #[arg(long, help_heading = "Method", hide_short_help = true, default_value = "auto", value_parser = choices::SURFACES.parser())]
    pub surfaces: Surfaces,
    /// Rays to each light that has a radius [default: one cone, which stands for 64]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", value_parser = within(1..=128_u32))]
    pub soft_rays: Option<u32>,
    /// Directions along which the sky's shadows are tested [default: 256]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", value_parser = one_of(&SkyImage::DIRECTION_COUNTS))]
    pub sky_directions: Option<u32>,
    /// The side of the squares of pixels that share those out; 1 tests all in each pixel [default: by the image's size]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "PIXELS", value_parser = one_of(&[1, 2, 4, 8, 16]))]
    pub sky_spacing: Option<u32>,
    /// Bits of the mask for each light [default: 1; 4 with maps; 8 with soft shadows]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "BITS", value_parser = choices::MASK_BITS.parser())]
    pub mask_bits: Option<Bits>,
    /// Let blended surfaces and glass cast no shadow
    #[arg(long, help_heading = "Method", hide_short_help = true)]
    pub no_glass_shadows: bool,
    /// Trace in a compute shader even if the device has ray queries
    #[arg(long, help_heading = "Method", hide_short_help = true)]
    pub no_ray_queries: bool,
    /// The pool of shadow maps [default: 256]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "MIB", value_parser = within(1..=1024_u32))]
    pub shadow_memory: Option<u32>,
    /// The device memory for textures, which lose their finest levels to fit [default: what the device can spare]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "MIB", value_parser = within(1..=u32::MAX))]
    pub texture_memory: Option<u32>,
    /// The most pages of shadow maps that a frame draws; rays stand in for the rest
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N")]
    pub pages_a_frame: Option<u32>,
    /// Submit a frame in pieces of about this long, so that the system does not reset the GPU [default: 250]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "MS", value_parser = within(0.001..=1e9_f32))]
    pub submission_time: Option<f32>,

    /// How lights find their pixels
    #[arg(long, help_heading = "Cells", hide_short_help = true, default_value = "grid", value_parser = choices::ASSIGN.parser())]
    pub assign: Assign,
    /// The side of a cell [default: chosen from the lights]
    #[arg(long, help_heading = "Cells", hide_short_help = true, value_name = "METRES", value_parser = within(1e-9..=1e15_f32))]
    pub cell: Option<f32>,
    /// The most lights that a cell keeps [default: all]
    #[arg(long, help_heading = "Cells", hide_short_help = true, value_name = "K", value_parser = capacity)]
    pub capacity: Option<Capacity>,
    /// What a full cell does with its weakest lights
    #[arg(long, help_heading = "Cells", hide_short_help = true, default_value = "blend", value_parser = choices::OVERFLOW.parser())]
    pub overflow: Overflow,
    /// How a full cell ranks its lights
    #[arg(long, help_heading = "Cells", hide_short_help = true, default_value = "inverse-square", value_parser = choices::RANKING.parser())]
    pub ranking: Ranking,
    /// Which loop is the outer one; the image is the same
    #[arg(long, help_heading = "Cells", hide_short_help = true, value_parser = choices::ORDER.parser())]
    pub order: Option<Order>,
    /// The plane that the grid lies on
    #[arg(long, help_heading = "Cells", hide_short_help = true, default_value = "xz", value_parser = choices::PLANE.parser())]
    pub plane: Plane,
    /// Lights fade out below this; 0 keeps all light [default: chosen, if a light has no range]
    #[arg(long, help_heading = "Cells", hide_short_help = true, value_name = "LUX", value_parser = within(0.0..=1e30_f32))]
    pub cutoff: Option<f32>,
    /// Blocks along each side, for --assign blocks [default: 128]
    #[arg(long, help_heading = "Cells", hide_short_help = true, value_name = "N", value_parser = within(8..=128_u32))]
    pub blocks: Option<u32>,
    /// What a full block does
    #[arg(long, help_heading = "Cells", hide_short_help = true, default_value = "weakest", value_parser = choices::BLOCK_OVERFLOW.parser())]
    pub block_overflow: BlockOverflow,

    /// The most columns of fog along the image's longer side [default: 240]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", value_parser = within(16..=1024_u32))]
    pub fog_columns: Option<u32>,
    /// The points that are lit along each [default: 32]
    #[arg(long, help_heading = "Method", hide_short_help = true, value_name = "N", value_parser = within(4..=256_u32))]
    pub fog_slices: Option<u32>,
}

impl SettingsArgs {
    /// The scene's `own` look is meant for its shaded picture alone.
    pub fn look(&self, own: Look) -> Look {
        self.look.over(if self.show == Show::Shaded { own } else { Look::default() })
    }

    /// The settings for a frame that is timed or shown live.
    pub fn live(&self, own: Look) -> Settings {
        let mut settings = Settings::default();
        settings.show = self.show;
        let look = self.look(own);
        settings.exposure_ev = look.exposure_ev;
        settings.exposure_stops = look.exposure_stops;
        settings.tone_map = look.tone_map;
        settings.bloom = look.bloom;
        settings.samples = self.samples.unwrap_or(1);
        settings.light_every_sample = self.light_every_sample;
        settings.emitters = self.emitters.unwrap_or_default();
        settings.shared_shadows = true;
        settings.flatten = self.flatten.unwrap_or(true);
        settings.reflections = self.reflections.unwrap_or(self.indirect);
        settings.live_bounce = (self.bounce_method() == Some(BounceMethod::Live)).then(|| self.live_bounce());
        settings.shadows = self.shadows;
        settings.quality = self.quality;
        settings.surfaces = self.surfaces;
        settings.soft_rays = self.soft_rays.unwrap_or(settings.soft_rays);
        settings.soft_cones = self.soft_rays.is_none();
        settings.mask_bits = self.mask_bits;
        settings.assign = self.assign;
        settings.cell_size = self.cell;
        settings.capacity = self.capacity.unwrap_or(settings.capacity);
        settings.overflow = self.overflow;
        settings.ranking = self.ranking;
        settings.order = self.order;
        settings.plane = self.plane;
        settings.cutoff_lux = self.cutoff;
        settings.translucent_shadows = !self.no_glass_shadows;
        settings.ray_queries = !self.no_ray_queries;
        settings.shadow_memory_mib = self.shadow_memory.unwrap_or(settings.shadow_memory_mib);
        settings.texture_memory_mib = self.texture_memory;
        settings.anisotropy = self.anisotropy.unwrap_or(settings.anisotropy);
        settings.pages_a_frame = self.pages_a_frame;
        settings.submission_ms = self.submission_time;
        settings.blocks = self.blocks.unwrap_or(settings.blocks);
        settings.block_overflow = self.block_overflow;
        settings.sky_directions = self.sky_directions.unwrap_or(settings.sky_directions);
        settings.sky_spacing = self.sky_spacing;
        settings.fog_columns = self.fog_columns.unwrap_or(settings.fog_columns);
        settings.fog_slices = self.fog_slices.unwrap_or(settings.fog_slices);
        settings
    }

    /// The settings for a picture that is kept, which is anti-aliased unless `--samples` says otherwise.
    pub fn still(&self, own: Look) -> Settings {
        let mut settings = self.live(own);
        settings.samples = self.samples.unwrap_or(4);
        settings.shared_shadows = false;
        settings.flatten = self.flatten.unwrap_or(false);
        settings.live_bounce = settings.live_bounce.map(LiveBounce::settled);
        // Timing both ways would cost more than it saves, and the parts of one picture must choose alike.
        if settings.surfaces == Surfaces::Auto {
            settings.surfaces = Surfaces::Rays;
        }
        settings
    }

    pub fn device(&self) -> DeviceChoice {
        self.device.clone().unwrap_or_default()
    }

    /// The one that is named, or that another option is of.
    pub fn bounce_method(&self) -> Option<BounceMethod> {
        let by_size = self.element_size.map(|_| BounceMethod::Radiosity);
        self.bounce.or(by_size).or(self.patch_rows.map(|_| BounceMethod::Live))
    }

    pub fn live_bounce(&self) -> LiveBounce {
        let mut options = LiveBounce::default();
        options.rows = self.patch_rows.unwrap_or(options.rows);
        options
    }

    pub fn bounce_options(&self) -> BounceOptions {
        let mut options = BounceOptions::default();
        options.element_size = self.element_size;
        options.direct_emission = self.emitters == Some(Emitters::Off);
        options
    }
}
