//! Exposure and its meter. `shaders/tone.wgsl` is the twin.

use crate::Region;

/// The meter has a bin for each quarter stop from 2⁻³² to 2³².
const BINS: usize = 256;
const BINS_A_STOP: f32 = 4.0;
/// The stops from the first bin up to a luminance of 1.
const STOPS_BELOW_ONE: f32 = 32.0;
/// The meter averages from the first of these quantiles to the second.
const QUANTILES: [f32; 2] = [0.5, 0.95];
/// The luminance that saturates a sensor of ISO 100 at an EV of 0.
const SATURATION: f32 = 1.2;
/// What lies this many bins below the brightest hundredth counts as black. It is often mere rounding,
/// as where a light grazes a plane.
const BLACK: usize = 64;
/// What the metered luminance is shown as.
const KEY: f32 = 0.2;

/// What luminance is multiplied by at this EV100, so that a sensor of ISO 100 saturates at 1.
pub fn exposure_scale(ev: f32) -> f32 {
    (-ev).exp2() / SATURATION
}

/// The meter reads every so many pixels each way.
pub fn meter_stride(region: Region) -> u32 {
    region.width.max(region.height).div_ceil(192).max(1)
}

/// A float's exponent and the top two bits of its mantissa count quarter stops.
fn bin_of(luminance: f32) -> usize {
    let quarter_stops = |value: f32| (value.to_bits() >> 21) as usize;
    quarter_stops(luminance).saturating_sub(quarter_stops((-STOPS_BELOW_ONE).exp2())).min(BINS - 1)
}

/// The EV100 that suits these luminances. It averages the brighter half without the brightest
/// twentieth, so neither a night's dark nor its lamps decide it.
pub(crate) fn meter(luminances: impl Iterator<Item = f32>) -> f32 {
    let mut histogram = [0u32; BINS];
    for luminance in luminances.filter(|&luminance| luminance > 0.0) {
        histogram[bin_of(luminance)] += 1;
    }
    let all = histogram.iter().sum::<u32>();
    let mut darker = 0;
    let bright = histogram.iter().position(|count| {
        darker += count;
        darker >= all - all / 100
    });
    histogram[..bright.unwrap_or(0).saturating_sub(BLACK)].fill(0);
    let total = histogram.iter().sum::<u32>() as f32;
    let [low, high] = QUANTILES.map(|quantile| quantile * total);
    let mut below = 0.0;
    let mut sum = 0.0;
    for (bin, count) in histogram.into_iter().enumerate() {
        let above = below + count as f32;
        sum += bin as f32 * (above.min(high) - f32::max(below, low)).max(0.0);
        below = above;
    }
    let mean_bin = sum / (high - low) + 0.5;
    let scale = if total == 0.0 { 1.0 } else { KEY * (STOPS_BELOW_ONE - mean_bin / BINS_A_STOP).exp2() };
    -(SATURATION * scale).log2()
}

#[test]
fn pixels_that_are_black_but_for_rounding_are_not_metered() {
    for (level, dark) in [(1e-3, 10), (1.0, 300), (1e5, 3000)] {
        let lit = (1..=100_u8).map(|step| level * f32::from(step));
        assert_eq!(meter(lit.clone().chain(std::iter::repeat_n(1e-6 * level, dark))), meter(lit));
    }
}
