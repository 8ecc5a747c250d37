//! The names of the library's enums on the command line. A new variant needs one more row.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lampgrid::{
    Assign, BackendChoice, Bits, BlockOverflow, Emitters, Order, Overflow, Plane, Quality, Ranking, Shadows,
    Show, Surfaces, ToneMap,
};

/// Each choice's name, value and help.
pub struct Choices<T: 'static>(pub &'static [(&'static str, T, &'static str)]);

impl<T: Copy + PartialEq + Send + Sync> Choices<T> {
    pub fn parser(&self) -> impl TypedValueParser<Value = T> + use<T> {
        let rows = self.0;
        let names = PossibleValuesParser::new(
            rows.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help)),
        );
        names.try_map(move |name| {
            rows.iter().find(|row| row.0 == name).map(|row| row.1).ok_or("no such choice")
        })
    }

    pub fn name(&self, value: T) -> &'static str {
        self.0.iter().find(|row| row.1 == value).map_or("unknown", |row| row.0)
    }
}

pub const BACKEND: Choices<BackendChoice> = Choices(&[
    ("auto", BackendChoice::Auto, "the best device present"),
    ("vulkan", BackendChoice::Vulkan, "the best Vulkan device, or else an error"),
    ("wgpu", BackendChoice::Wgpu, "wgpu's best adapter: Vulkan, Metal or Direct3D 12"),
    ("cpu", BackendChoice::Cpu, "threads on the CPU"),
]);

pub const EMITTERS: Choices<Emitters> = Choices(&[
    ("on", Emitters::On, "they are lights, with shadows"),
    ("off", Emitters::Off, "they only glow, and give bounce light"),
]);

/// How bounce light is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BounceMethod {
    Radiosity,
    Live,
}

pub const BOUNCE: Choices<BounceMethod> = Choices(&[
    ("radiosity", BounceMethod::Radiosity, "to the end, on the CPU"),
    ("live", BounceMethod::Live, "a little in each frame, on the GPU"),
]);

pub const SWITCH: Choices<bool> = Choices(&[("on", true, "it is drawn"), ("off", false, "it is left out")]);

pub const SHOW: Choices<Show> = Choices(&[
    ("shaded", Show::Shaded, "the picture, in cd/m²"),
    ("irradiance", Show::Irradiance, "lux on flat normals, at each pixel's centre"),
    ("lights", Show::Lights, "lights a cell: blue for 1, green for 16, red for 256"),
    ("cells", Show::Cells, "a colour for each cell of the grid"),
    ("mask", Show::Mask, "a colour for each light that reaches the pixel"),
    ("fog", Show::Fog, "the light that fog scatters to the camera, in cd/m²"),
]);

pub const TONE_MAP: Choices<ToneMap> = Choices(&[
    ("standard", ToneMap::Standard, "true up to a half; brighter colours keep their hue"),
    ("agx", ToneMap::Agx, "near to Blender's: low in contrast, and bright colours turn white"),
    ("neutral", ToneMap::Neutral, "Khronos PBR Neutral, for true material colours"),
    ("false-color", ToneMap::FalseColor, "a colour for each power of ten; lux with --show irradiance"),
]);

pub const SHADOWS: Choices<Shadows> = Choices(&[
    ("auto", Shadows::Auto, "the fastest on the device"),
    ("rays", Shadows::Rays, "a ray to each light, which is exact"),
    ("maps", Shadows::Maps, "cached virtual shadow maps"),
    ("hybrid", Shadows::Hybrid, "maps, but rays where a map would be tiny"),
    ("off", Shadows::Off, "nothing blocks any light"),
]);

pub const QUALITY: Choices<Quality> = Choices(&[
    ("exact", Quality::Exact, "every pixel tests every light that faces it"),
    ("fast", Quality::Fast, "a GPU tests a lattice of pixels, and more only where those disagree"),
]);

pub const ASSIGN: Choices<Assign> = Choices(&[
    ("grid", Assign::Grid, "cubes that stay put as the camera moves"),
    ("frustum", Assign::Frustum, "tiles of 32×32 pixels, in exponential slices"),
    ("proxies", Assign::Proxies, "a rasterised box for each light; no shadows"),
    ("blocks", Assign::Blocks, "an index texture: up to 8 lights a block, and 255 in view"),
]);

pub const BLOCK_OVERFLOW: Choices<BlockOverflow> = Choices(&[
    ("weakest", BlockOverflow::DropWeakest, "drop the light of least impact"),
    ("newcomer", BlockOverflow::RefuseNewcomer, "keep the lights that came first"),
]);

pub const ORDER: Choices<Order> = Choices(&[
    ("cell-major", Order::CellMajor, "each cell finds its lights"),
    ("light-major", Order::LightMajor, "each light finds its cells"),
]);

pub const OVERFLOW: Choices<Overflow> = Choices(&[
    ("blend", Overflow::Blend, "fade them into a smooth term"),
    ("drop", Overflow::Drop, "leave them out"),
]);

pub const RANKING: Choices<Ranking> = Choices(&[
    ("inverse-square", Ranking::InverseSquare, "by intensity ÷ distance²"),
    ("distance", Ranking::Distance, "by distance alone"),
]);

pub const PLANE: Choices<Plane> = Choices(&[
    ("xz", Plane::XZ, "the ground, where y is up"),
    ("xy", Plane::XY, "the ground, where z is up"),
    ("yz", Plane::YZ, "the ground, where x is up"),
]);

pub const SURFACES: Choices<Surfaces> = Choices(&[
    ("auto", Surfaces::Auto, "the faster on the device; rays for pictures that are kept"),
    ("raster", Surfaces::Raster, "by rasterising"),
    ("rays", Surfaces::Rays, "by a ray for each pixel"),
]);

pub const MASK_BITS: Choices<Bits> = Choices(&[
    ("1", Bits::One, "lit or not"),
    ("2", Bits::Two, "4 levels"),
    ("4", Bits::Four, "16 levels"),
    ("8", Bits::Eight, "256 levels"),
]);
