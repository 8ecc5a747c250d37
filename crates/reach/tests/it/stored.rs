use lampgrid_reach::{Bits, MaskImage, Slot};
use serde_json::{from_value, json, to_value};

#[test]
fn a_stored_image_round_trips_and_is_checked() {
    let mut image = MaskImage::from_slot_counts(2, 1, Bits::Two, &[3, 20]).unwrap();
    image.set(1, 0, Slot(19), 1.0).unwrap();
    assert_eq!(from_value::<MaskImage>(to_value(&image).unwrap()).unwrap(), image);
    for (field, bad) in [("bits", json!(3)), ("words", json!([1])), ("width", json!(9))] {
        let mut stored = to_value(&image).unwrap();
        stored[field] = bad;
        assert!(from_value::<MaskImage>(stored).is_err(), "{field}");
    }
}
