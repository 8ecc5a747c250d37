use lampgrid_reach::{Bits, MaskImage, ReachError, Slot};
use proptest::prelude::*;

use crate::pixel::any_bits;

#[derive(Clone, Debug)]
struct Shape {
    width: u32,
    height: u32,
    bits: Bits,
    slots: Vec<u32>,
}

/// Tiles differ in stride, and some have none.
fn any_shape() -> impl Strategy<Value = Shape> {
    (0..27_u32, 0..20_u32, any_bits(), prop::array::uniform12(prop_oneof![Just(0), 0..70_u32])).prop_map(
        |(width, height, bits, most)| {
            let count = |n: u32| most[(n / width / 8 * 4 + n % width / 8) as usize].saturating_sub(n % 5);
            Shape { width, height, bits, slots: (0..width * height).map(count).collect() }
        },
    )
}

fn value(seed: u32, x: u32, y: u32, slot: u32) -> f32 {
    ((seed + 3 * x + 5 * y + 7 * slot) % 11) as f32 / 10.0
}

impl Shape {
    fn blank(&self) -> MaskImage {
        MaskImage::from_slot_counts(self.width, self.height, self.bits, &self.slots).unwrap()
    }

    fn count(&self, x: u32, y: u32) -> u32 {
        self.slots[(y * self.width + x) as usize]
    }

    fn each_slot(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let pixels = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        pixels.flat_map(|(x, y)| (0..self.count(x, y)).map(move |slot| (x, y, slot)))
    }

    fn filled(&self, seed: u32) -> MaskImage {
        let mut image = self.blank();
        self.each_slot()
            .for_each(|(x, y, slot)| image.set(x, y, Slot(slot), value(seed, x, y, slot)).unwrap());
        image
    }
}

/// The same masks, with the tiles in reverse order and gaps between them.
fn scattered(image: &MaskImage) -> MaskImage {
    let mut tiles = image.tiles().to_vec();
    let mut words = Vec::new();
    for [first, stride] in tiles.iter_mut().rev() {
        words.push(u32::MAX);
        let start = std::mem::replace(first, if *stride == 0 { u32::MAX } else { words.len() as u32 });
        words.extend(&image.words()[start as usize..][..*stride as usize * 64]);
    }
    MaskImage::from_raw(image.width(), image.height(), image.bits(), tiles, words).unwrap()
}

#[test]
fn words_lie_where_the_shaders_expect_them() {
    let mut slots = [1; 12 * 9];
    slots[2 * 12 + 9] = 6;
    let mut image = MaskImage::from_slot_counts(12, 9, Bits::Eight, &slots).unwrap();
    assert_eq!(image.tiles(), [[0, 1], [64, 2], [192, 1], [256, 1]]);
    image.set(9, 2, Slot(5), 1.0).unwrap();
    assert_eq!(image.pixel(9, 2).collect::<Vec<_>>(), [0, 0xff00]);
    assert_eq!(image.into_raw().1[64 + 64 + 2 * 8 + 1], 0xff00);
}

#[test]
fn bad_parts_are_refused() {
    let raw = |tiles: &[[u32; 2]]| MaskImage::from_raw(16, 8, Bits::One, tiles.to_vec(), vec![0; 128]).err();
    assert_eq!(raw(&[[64, 1], [0, 1]]), None);
    assert_eq!(raw(&[[0, 1]]), Some(ReachError::Count { what: "tiles", found: 1, expected: 2 }));
    assert_eq!(raw(&[[0, 1], [65, 1]]), Some(ReachError::TileOutside(1)));
    assert_eq!(raw(&[[u32::MAX, u32::MAX], [0, 0]]), Some(ReachError::TileOutside(0)));
    assert_eq!(raw(&[[63, 1], [0, 1]]), Some(ReachError::TilesOverlap(1, 0)));
    assert_eq!(MaskImage::from_slot_counts(1, 1, Bits::Eight, &[u32::MAX]), Err(ReachError::TooLarge));
    assert!(matches!(
        MaskImage::from_slot_counts(u32::MAX, u32::MAX, Bits::One, &[]),
        Err(ReachError::Count { .. })
    ));
}

#[test]
fn nothing_is_written_outside_a_pixel() {
    let blank = MaskImage::from_slot_counts(9, 1, Bits::Eight, &[4; 9]).unwrap();
    let mut image = blank.clone();
    assert_eq!(image.set(9, 0, Slot(0), 1.0), Err(ReachError::Pixel(9, 0)));
    assert_eq!(image.set(0, 0, Slot(4), 1.0), Err(ReachError::Slot(4)));
    assert_eq!(image.tiles_mut()[0].set(8, 0, Slot(0), 1.0), Err(ReachError::Pixel(8, 0)));
    assert_eq!(image.tiles_mut()[1].set(8, 0, Slot(4), 1.0), Err(ReachError::Slot(4)));
    assert_eq!(image.words(), blank.words());
    assert_eq!(image.get(u32::MAX, 0, Slot(0)), 0.0);
}

#[test]
fn unlike_images_do_not_combine() {
    let image = |width, bits, slots| {
        MaskImage::from_slot_counts(width, 1, bits, &vec![slots; width as usize]).unwrap()
    };
    let mut ours = image(2, Bits::One, 1);
    assert_eq!(ours.combine_min(&image(3, Bits::One, 1)), Err(ReachError::Mismatch("size")));
    assert_eq!(ours.combine_min(&image(2, Bits::Two, 1)), Err(ReachError::Mismatch("bits a light")));
    assert_eq!(ours.combine_min(&image(2, Bits::One, 33)), Err(ReachError::Mismatch("words a pixel")));
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn an_image_round_trips_wherever_its_tiles_lie(shape in any_shape()) {
        let image = scattered(&shape.filled(0));
        let full = shape.bits.quantize(1.0) as f32;
        for (x, y, slot) in shape.each_slot() {
            prop_assert_eq!(image.get(x, y, Slot(slot)), shape.bits.quantize(value(0, x, y, slot)) as f32 / full);
        }
        prop_assert_eq!(image == shape.blank(), shape.filled(0).words().iter().all(|&word| word == 0));
    }

    #[test]
    fn threads_fill_tiles_as_one_fills_slots(shape in any_shape()) {
        let mut image = scattered(&shape.filled(1));
        let shape = &shape;
        std::thread::scope(|scope| {
            for mut tile in image.tiles_mut() {
                scope.spawn(move || for (x, y) in tile.pixels() {
                    tile.pack(x, y, (0..shape.count(x, y)).map(|slot| value(2, x, y, slot))).unwrap();
                });
            }
        });
        prop_assert_eq!(image, shape.filled(2));
    }

    #[test]
    fn images_combine_slot_by_slot(shape in any_shape()) {
        let a = shape.filled(0);
        let b = scattered(&shape.filled(4));
        let mut least = a.clone();
        least.combine_min(&b).unwrap();
        for (x, y, slot) in shape.each_slot() {
            prop_assert_eq!(least.get(x, y, Slot(slot)), a.get(x, y, Slot(slot)).min(b.get(x, y, Slot(slot))));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn the_reached_slots_are_those_above_zero(shape in any_shape(), seed in 0..11_u32) {
        let image = shape.filled(seed);
        for (x, y, _) in shape.each_slot().filter(|&(_, _, slot)| slot == 0) {
            let all = (0..shape.count(x, y)).map(|slot| (Slot(slot), image.get(x, y, Slot(slot))));
            prop_assert!(image.reached(x, y).eq(all.filter(|&(_, value)| value > 0.0)));
        }
    }
}
