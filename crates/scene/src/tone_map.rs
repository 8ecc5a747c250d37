/// How linear light becomes the colours of a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMap {
    /// Leaves colours below a half as they are. Brighter ones keep their hue, approach 1 and slowly pale.
    #[default]
    Standard,
    /// Troy Sobotka's AgX, near to Blender's: low in contrast, and bright colours turn white.
    Agx,
    /// Khronos PBR Neutral, which shows materials in their own colours.
    Neutral,
    /// A [colour for each power of ten](Self::FALSE_COLORS) of the luminance or the lux, whatever the exposure.
    FalseColor,
}

impl ToneMap {
    /// Each level, with its sRGB colour. Between them, colours are blended by the logarithm.
    pub const FALSE_COLORS: [(f32, [u8; 3]); 8] = [
        (0.01, [0, 0, 0]),
        (0.1, [85, 0, 136]),
        (1.0, [0, 68, 255]),
        (10.0, [0, 204, 204]),
        (100.0, [51, 204, 0]),
        (1e3, [255, 238, 0]),
        (1e4, [255, 34, 0]),
        (1e5, [255, 255, 255]),
    ];
}
