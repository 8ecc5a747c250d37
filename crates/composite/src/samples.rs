//! Channels that OpenEXR's writer reads where they lie, so that writing needs no copy of an image.

use exr::block::lines::LineRefMut;
use exr::image::write::samples::{SamplesWriter, WritableSamples};
use exr::math::RoundingMode;
use exr::meta::attribute::{LevelMode, SampleType};
use exr::meta::header::Header;
use exr::prelude::f16;

#[derive(Clone, Copy)]
pub(crate) enum Samples<'a> {
    /// One component of each colour.
    Component(&'a [[f32; 4]], usize),
    Floats(&'a [f32]),
    Words(&'a [u32]),
    /// A shadow buffer's depths, with 1 where nothing shadows.
    Clamped(&'a [f32]),
    /// 1 where a shadow buffer has a depth, and else 0.
    Covered(&'a [f32]),
}

impl Samples<'_> {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Component(colors, _) => colors.is_empty(),
            Self::Floats(values) | Self::Clamped(values) | Self::Covered(values) => values.is_empty(),
            Self::Words(words) => words.is_empty(),
        }
    }
}

pub(crate) struct Rows<'a> {
    samples: Samples<'a>,
    width: usize,
}

impl<'a> WritableSamples<'_> for Samples<'a> {
    type Writer = Rows<'a>;

    fn sample_type(&self) -> SampleType {
        match self {
            Self::Component(..) | Self::Floats(_) | Self::Clamped(_) => SampleType::F32,
            Self::Words(_) => SampleType::U32,
            Self::Covered(_) => SampleType::F16,
        }
    }

    fn infer_level_modes(&self) -> (LevelMode, RoundingMode) {
        (LevelMode::Singular, RoundingMode::Down)
    }

    fn create_samples_writer(&self, header: &Header) -> Rows<'a> {
        Rows { samples: *self, width: header.layer_size.width() }
    }
}

impl SamplesWriter for Rows<'_> {
    fn extract_line(&self, line: LineRefMut<'_>) {
        let start = line.location.position.y() * self.width + line.location.position.x();
        let written = match self.samples {
            Samples::Component(colors, component) => line.write_samples(|x| colors[start + x][component]),
            Samples::Floats(values) => line.write_samples(|x| values[start + x]),
            Samples::Words(words) => line.write_samples(|x| words[start + x]),
            Samples::Clamped(depths) => line.write_samples(|x| depths[start + x].min(1.0)),
            Samples::Covered(depths) => {
                line.write_samples(|x| f16::from(u8::from(depths[start + x].is_finite())))
            }
        };
        debug_assert!(written.is_ok(), "a line is sized for its samples");
    }
}
