//! Packs, extracts and combines a 1920×1080 image of masks with 16 lights a pixel.

use std::hint::black_box;

use criterion::Criterion;
use lampgrid_reach::{Bits, MaskImage, ReachError, Slot};

const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;
const SLOTS: u32 = 16;

fn main() -> Result<(), ReachError> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let values: Vec<f32> = (0..SLOTS + 8).map(|n| (n % 5) as f32 / 4.0).collect();
    for bits in [Bits::One, Bits::Eight] {
        let mut group = criterion.benchmark_group(format!("{} bit", bits.count()));
        let mut image =
            MaskImage::from_slot_counts(WIDTH, HEIGHT, bits, &vec![SLOTS; (WIDTH * HEIGHT) as usize])?;
        group.bench_function("pack", |bencher| {
            bencher.iter(|| {
                for mut tile in image.tiles_mut() {
                    for (x, y) in tile.pixels() {
                        let values = &black_box(&values)[x as usize % 8..][..SLOTS as usize];
                        tile.pack(x, y, values.iter().copied()).expect("the pixel has room");
                    }
                }
            });
        });
        group.bench_function("extract", |bencher| {
            let pixel = |x, y| (0..SLOTS).map(|slot| image.get(x, y, Slot(slot))).sum::<f32>();
            bencher.iter(|| (0..HEIGHT).map(|y| (0..WIDTH).map(|x| pixel(x, y)).sum::<f32>()).sum::<f32>());
        });
        let other = image.clone();
        group.bench_function("combine", |bencher| bencher.iter(|| image.combine_min(black_box(&other))));
    }
    criterion.final_summary();
    Ok(())
}
