use lampgrid_reach::{Bits, ReachError, Slot};
use proptest::prelude::*;

pub fn any_bits() -> impl Strategy<Value = Bits> {
    prop::sample::select(vec![Bits::One, Bits::Two, Bits::Four, Bits::Eight])
}

fn packed(bits: Bits, values: &[f32]) -> Vec<u32> {
    let mut words = vec![u32::MAX; bits.words_for(values.len() as u32) as usize];
    bits.pack(values.iter().copied(), &mut words).unwrap();
    words
}

#[test]
fn slots_fill_the_low_bits_of_the_low_word_first() {
    assert_eq!(packed(Bits::One, &[1.0, 0.49, 0.5]), [0b101]);
    assert_eq!(packed(Bits::Two, &[1.0, 0.34, 0.0, 0.6]), [0b10_00_01_11]);
    assert_eq!(packed(Bits::Eight, &[1.0, 0.5, 0.0, 0.2, 1.0 / 255.0]), [0x3300_80ff, 1]);
}

#[test]
fn values_out_of_range_leave_other_slots_alone() {
    assert_eq!(packed(Bits::Four, &[7.0, -1.0, f32::NAN, f32::INFINITY]), [0xf00f]);
}

#[test]
fn what_does_not_fit_is_refused() {
    assert_eq!(Bits::new(3), Err(ReachError::Bits(3)));
    assert_eq!(Bits::Eight.pack([1.0; 5], &mut [0]), Err(ReachError::Slot(4)));
    assert_eq!(Bits::Eight.set(&mut [0], Slot(u32::MAX), 1.0), Err(ReachError::Slot(u32::MAX)));
    assert_eq!(Bits::Eight.get(&[u32::MAX], Slot(4)), 0.0);
    assert_eq!(Bits::One.combine_min(&mut [0], &[0, 0]), Err(ReachError::Mismatch("length")));
    assert_eq!(Bits::Eight.words_for(u32::MAX), 1 << 30);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn masks_round_trip(bits in any_bits(), values in prop::collection::vec(0.0..=1.0_f32, 0..200)) {
        let words = packed(bits, &values);
        let full = ((1 << bits.count()) - 1) as f32;
        let mut one_by_one = vec![0; words.len()];
        for (slot, &value) in (0..).map(Slot).zip(&values) {
            prop_assert_eq!(bits.get(&words, slot), (value * full + 0.5).floor() / full);
            bits.set(&mut one_by_one, slot, 1.0 - value).unwrap();
            bits.set(&mut one_by_one, slot, value).unwrap();
        }
        prop_assert_eq!(&one_by_one, &words);
        prop_assert_eq!(packed(bits, &bits.unpack(&words).collect::<Vec<_>>()), words);
    }

    #[test]
    fn combining_takes_each_slots_minimum(bits in any_bits(), a: [u32; 3], b: [u32; 3]) {
        let mut least = a;
        bits.combine_min(&mut least, &b).unwrap();
        prop_assert!(bits.unpack(&least).eq(bits.unpack(&a).zip(bits.unpack(&b)).map(|(a, b)| a.min(b))));
    }
}
