//! Merging, against the answers of Duff's paper and against sorting by hand.

use std::io::{Cursor, ErrorKind};

use lampgrid_composite::{CompositeError, Label, Layer, Roll, ShadowBuffer, ShadowBuffers, Stack, coverage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn layer(size: [u32; 2], pixel: impl Fn(f32, f32) -> ([f32; 4], f32)) -> Layer {
    let mut layer = Layer::whole(size);
    (layer.color, layer.depth) =
        (0..size[0] * size[1]).map(|i| pixel((i % size[0]) as f32, (i / size[0]) as f32)).unzip();
    layer
}

fn merged<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> Layer {
    let mut stack = Stack::new([4, 3]).unwrap();
    layers.into_iter().for_each(|layer| stack.add(layer).unwrap());
    stack.finish()
}

fn bytes(layer: &Layer) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    layer.write(&mut file).unwrap();
    file.into_inner()
}

/// Depths are few, so that ties are common.
fn any_layer() -> impl Strategy<Value = Layer> {
    let pixel = (0.0..1_f32, prop::sample::select(&[0.0, 0.25, 1.0, 1.0][..]), 1..4_u8);
    prop::collection::vec(pixel, 12).prop_map(|pixels| {
        layer([4, 3], |x, y| {
            let (grey, alpha, depth) = pixels[(4.0 * y + x) as usize];
            ([grey * alpha, 0.0, 0.0, alpha], if alpha > 0.0 { depth.into() } else { Layer::FAR })
        })
    })
}

#[test]
fn coverage_has_duffs_answers() {
    let answers = [
        ([-1.0, 1.0, 1.0, 1.0], 0.125),
        ([-1.0, 3.0, 3.0, -1.0], 0.25),
        ([-1.0, 1.0, -1.0, 1.0], 0.5),
        ([-1.0; 4], 1.0),
    ];
    for (mut differences, share) in answers {
        for _ in 0..4 {
            differences.rotate_left(1);
            assert_eq!(coverage(differences), share);
            assert_eq!(coverage(differences.map(|it| -it)), 1.0 - share);
        }
    }
}

#[test]
fn planes_that_cross_share_the_pixel_where_they_do() {
    let white = layer([8, 3], |x, _| ([1.0; 4], 10.0 + x));
    let black = layer([8, 3], |_, _| ([0.0, 0.0, 0.0, 1.0], 13.75));
    let row: Vec<f32> = white.merge_smoothly(&black).unwrap().color[8..16].iter().map(|it| it[0]).collect();
    assert_eq!(row, [1.0, 1.0, 1.0, 1.0, 0.25, 0.0, 0.0, 0.0]);
}

#[test]
fn a_roll_names_what_is_missing_repeated_or_foreign() {
    let mut roll = Roll::default();
    roll.enter("a", Some(&Label::new("job", 0, 3))).unwrap();
    roll.enter("c", Some(&Label::new("job", 2, 3))).unwrap();
    assert!(matches!(roll.finish(), Err(CompositeError::Missing { first, .. }) if first == [1]));
    assert!(matches!(
        roll.enter("b", Some(&Label::new("job", 2, 3))),
        Err(CompositeError::Repeated { index: 2, .. })
    ));
    for label in [None, Some(Label::new("other", 1, 3)), Some(Label::new("job", 1, 4))] {
        assert!(matches!(roll.enter("b", label.as_ref()), Err(CompositeError::Mismatched { .. })));
    }
    roll.enter("b", Some(&Label::new("job", 1, 3))).unwrap();
    roll.finish().unwrap();
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let whole = bytes(&layer([5, 40], |x, y| ([x, y, 0.5, 1.0], x + y)));
    (0..whole.len())
        .for_each(|length| assert!(Layer::read(Cursor::new(&whole[..length])).is_err(), "{length}"));
}

#[test]
fn a_write_that_runs_out_of_room_anywhere_says_so() {
    let (layer, _) = stored();
    for room in 0..bytes(&layer).len() {
        let error = layer.write(Cursor::new(&mut vec![0; room][..])).unwrap_err();
        let is_full = matches!(&error, CompositeError::Write { kind: ErrorKind::WriteZero, .. });
        assert!(is_full, "{room}: {error:?}");
    }
}

#[test]
fn a_later_version_is_refused() {
    let mut file = bytes(&Layer::empty([2, 2]));
    let name = b"lampgridVersion\0int\0\x04\0\0\0";
    let at = file.windows(name.len()).position(|window| window == name).unwrap();
    file[at + name.len()] = 3;
    assert!(matches!(Layer::read(Cursor::new(file)), Err(CompositeError::Version(3))));
}

#[test]
fn samples_are_merged_apart_and_glass_tints_what_is_behind_it() {
    let of_samples = |color: [f32; 4], depths: [f32; 2], passed: Option<[f32; 4]>| {
        let [mut first, second] = depths.map(|depth| {
            let mut sample = layer([1, 1], |_, _| (color, depth));
            sample.passed = passed.into_iter().collect();
            sample
        });
        first.push_sample(&second).unwrap();
        Layer::read(Cursor::new(bytes(&first))).unwrap()
    };
    let wall = of_samples([1.0; 4], [2.0, 2.0], None);
    let glass = of_samples([0.0, 0.0, 0.0, 0.5], [3.0, 1.0], Some([1.0, 0.5, 0.0, 0.0]));
    let mut stack = Stack::new([1, 2]).unwrap();
    stack.add(&wall).unwrap();
    stack.add(&glass).unwrap();
    assert!(stack.add(&Layer::empty([1, 2])).is_err());
    let mean = stack.finish().mean().unwrap();
    assert_eq!((mean.size, mean.color, mean.depth), ([1, 1], vec![[1.0, 0.75, 0.5, 1.0]], vec![1.0]));
}

fn stored() -> (Layer, ShadowBuffers) {
    let mut layer = layer([2, 2], |x, y| ([x, y, 0.25, 1.0], 3.0 + x));
    layer.size = [5, 4];
    layer.window = [3, 1, 2, 2];
    layer.unlit = vec![[0.5, 0.25, 0.0, 0.0]; 4];
    layer.label = Some(Label::new("job", 1, 2));
    layer.exposure_ev = Some(-2.5);
    layer.words.insert("mask0".into(), vec![0, 1, u32::MAX, 7]);
    let mut buffers = ShadowBuffers::default();
    buffers.lights.insert(7, ShadowBuffer::new([3, 1], vec![2.0, f32::INFINITY, 6.0]).unwrap());
    buffers.label.clone_from(&layer.label);
    (layer, buffers)
}

#[test]
fn files_of_version_1_open_whole() {
    let (layer, buffers) = stored();
    assert_eq!(Layer::read(Cursor::new(include_bytes!("files/layer-1.exr"))).unwrap(), layer);
    assert_eq!(
        ShadowBuffers::read(Cursor::new(include_bytes!("files/shadows-1.exr")), |_| true).unwrap(),
        buffers
    );
}

#[test]
fn what_is_written_is_read_back() {
    let (layer, buffers) = stored();
    let mut file = Cursor::new(Vec::new());
    for layer in [layer, Layer::empty([9, 9])] {
        assert_eq!(Layer::read(Cursor::new(bytes(&layer))).unwrap(), layer);
    }
    buffers.write(&mut file).unwrap();
    assert_eq!(ShadowBuffers::read(Cursor::new(file.into_inner()), |_| true).unwrap(), buffers);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn merging_does_not_depend_on_the_order(
        (layers, shuffled) in prop::collection::vec(any_layer(), 1..5).prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
    ) {
        prop_assert_eq!(merged(&layers), merged(&shuffled));
    }

    #[test]
    fn a_window_merges_as_it_does_within_the_whole(mut layers in prop::collection::vec(any_layer(), 1..5), x in 0..3_u32, y in 0..2_u32) {
        let mut tile = layer([2, 1], |x, _| ([x, 1.0, 0.0, 1.0], 1.5));
        tile.size = [4, 3];
        tile.window = [1, 2, 2, 1];
        layers.push(tile);
        let mut stack = Stack::of_window([4, 3], [x, y, 2, 2]).unwrap();
        layers.iter().for_each(|layer| stack.add(layer).unwrap());
        let whole = merged(&layers);
        let expected = [0, 1, 4, 5].map(|offset| whole.color[(4 * y + x + offset) as usize]);
        prop_assert_eq!(stack.finish().color, expected);
    }

    #[test]
    fn a_pixel_is_the_sum_of_what_the_nearer_layers_let_through(mut layers in prop::collection::vec(any_layer(), 1..5)) {
        layers.iter_mut().zip(0_u8..).for_each(|(layer, i)| layer.depth[0] += 0.1 * f32::from(i));
        let got = merged(&layers).color[0];
        layers.sort_by(|a, b| a.depth[0].total_cmp(&b.depth[0]));
        let (red, through) = layers.iter().fold((0.0, 1.0), |(red, through), it| (red + through * it.color[0][0], through * (1.0 - it.color[0][3])));
        prop_assert!((got[0] - red).abs() < 1e-6 && (got[3] - (1.0 - through)).abs() < 1e-6);
    }

    #[test]
    fn merged_shadow_buffers_have_the_nearer_distance(pairs in prop::collection::vec([1.0..12_f32, 3.0..90_f32], 6)) {
        let cut = |distance: f32| if (distance as u32).is_multiple_of(3) { f32::INFINITY } else { distance };
        let [a, b] = [0, 1].map(|side| ShadowBuffer::new([6, 1], pairs.iter().map(|pair| cut(pair[side])).collect()).unwrap());
        let both = a.merged(&b).unwrap();
        for (pair, x) in pairs.iter().zip(0..) {
            let got = both.distance(x, 0);
            let nearer = cut(pair[0]).min(cut(pair[1]));
            prop_assert!(got == nearer || (got - nearer).abs() < 1e-4);
            prop_assert!(both.depth(x, 0).is_none_or(|depth| (0.0..=1.0).contains(&depth)));
        }
    }
}

#[test]
fn an_error_can_be_caught_while_unwinding() {
    let error = CompositeError::Write { kind: ErrorKind::StorageFull, message: "full".into() };
    assert_eq!(std::panic::catch_unwind(|| error.to_string()).unwrap(), "full");
}
