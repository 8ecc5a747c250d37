use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Rgb, RgbImage};
use lampgrid_map::walls::View;
use lampgrid_map::{Map, MapError, RenderOptions};
use serde_json::json;

use crate::{edited, read, two_rooms};

const BLACK: [u8; 3] = [0; 3];
const LEFT_ROOM: (u32, u32) = (20, 20);
const BEHIND_DOOR: (u32, u32) = (46, 20);
const BEHIND_WALL: (u32, u32) = (46, 5);

fn render(map: &Map, change: impl FnOnce(&mut RenderOptions)) -> Result<RgbImage, MapError> {
    let mut options = RenderOptions::default();
    change(&mut options);
    map.render(&options)
}

fn lit_places(map: &Map) -> [bool; 3] {
    let image = render(map, |_| ()).unwrap();
    [LEFT_ROOM, BEHIND_DOOR, BEHIND_WALL].map(|place| image[place].0 != BLACK)
}

/// Its top half is yellow, and its bottom half blue.
fn picture(format: ImageFormat, scale: u32) -> (RgbImage, String) {
    let half = |y: u32| if y < 2 * scale { Rgb([200, 200, 0]) } else { Rgb([0, 0, 200]) };
    let image = RgbImage::from_fn(8 * scale, 4 * scale, |_, y| half(y));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    (image, BASE64_STANDARD.encode(bytes.into_inner()))
}

#[test]
fn light_stops_at_walls_and_closed_doors() {
    assert_eq!(lit_places(&read(&two_rooms()).unwrap()), [true, false, false]);
    assert_eq!(lit_places(&edited("/portals/0/closed", json!(false)).unwrap()), [true, true, false]);
    assert_eq!(lit_places(&edited("/lights/0/shadows", json!(false)).unwrap()), [true; 3]);
    assert_eq!(lit_places(&edited("/lights/0/range", json!(0)).unwrap()), [false; 3]);
    assert_eq!(lit_places(&edited("/lights/0/range", json!(1e9)).unwrap()), [true, false, false]);
}

#[test]
fn a_lamp_has_its_colour_and_fades() {
    let image = render(&read(&two_rooms()).unwrap(), |_| ()).unwrap();
    let [red, green, blue] = image[LEFT_ROOM].0;
    assert!(red >= 140 && (green, blue) == (0, 0));
    assert!(image[(0, 0)][0] < 120);
}

#[test]
fn an_observer_sees_only_what_is_lit_and_in_line() {
    let map = edited("/portals/0/closed", json!(false)).unwrap();
    let all = render(&map, |_| ()).unwrap();
    let seen = render(&map, |options| options.observer = Some(View::at([3.0, 12.0]))).unwrap();
    assert_eq!([seen[LEFT_ROOM], seen[BEHIND_DOOR]], [all[LEFT_ROOM], all[BEHIND_DOOR]]);
    assert!(all[(30, 3)].0 != BLACK && seen[(30, 3)].0 == BLACK && seen[BEHIND_WALL].0 == BLACK);
}

#[test]
fn a_picture_of_any_format_and_scale_covers_the_map() {
    for (format, scale) in [(ImageFormat::Png, 3), (ImageFormat::Jpeg, 10), (ImageFormat::WebP, 50)] {
        let map = edited("/image", json!(picture(format, scale).1)).unwrap();
        let image = render(&map, |options| options.ambient = Some(1.0)).unwrap();
        let near =
            |place, expected: [u8; 3]| image[place].0.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 6);
        assert!(near((70, 5), [200, 200, 0]) && near((70, 35), [0, 0, 200]), "{format:?}");
    }
}

#[test]
fn baked_lighting_is_not_applied_twice() {
    let (original, text) = picture(ImageFormat::Png, 10);
    let wrapped = format!("data:image/png;base64,{}\r\n{}", &text[..76], text[76..].trim_end_matches('='));
    let mut map = edited("/image", json!(wrapped)).unwrap();
    map.baked_lighting = true;
    assert_eq!(render(&map, |_| ()).unwrap(), original);
    assert_eq!(render(&map, |options| options.ambient = Some(0.0)).unwrap()[BEHIND_WALL].0, BLACK);
}

#[test]
fn the_map_keeps_its_shape_in_any_frame() {
    let map = edited("/environment/ambient_light", json!("ffffffff")).unwrap();
    let sized = |size: [u32; 2]| render(&map, |options| options.size = Some(size));
    let square = sized([40, 40]).unwrap();
    assert_eq!([9, 10, 29, 30].map(|y| square[(5, y)].0 != BLACK), [false, true, true, false]);
    for size in [[1, 1], [1280, 1], [1, 720], [79, 41]] {
        assert_eq!(sized(size).unwrap().dimensions(), size.into());
    }
    for size in [[0, 5], [5, 16_385]] {
        assert!(matches!(sized(size), Err(MapError::ImageSize(..))));
    }
}

#[test]
fn a_broken_picture_fails_the_drawing_but_not_sight() {
    for text in ["not base64!", "AAAA", &picture(ImageFormat::Png, 10).1[..60]] {
        let map = edited("/image", json!(text)).unwrap();
        assert!(matches!(render(&map, |_| ()), Err(MapError::Picture(_))));
        assert!(map.visible([1.0, 11.0], None).is_ok());
    }
}

#[test]
fn too_large_a_picture_is_refused_from_its_header() {
    const START_OF_FRAME: [u8; 2] = [0xff, 0xc0];
    const HEIGHT_AND_WIDTH: std::ops::Range<usize> = 5..9;
    let mut jpeg = BASE64_STANDARD.decode(picture(ImageFormat::Jpeg, 1).1).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == START_OF_FRAME).unwrap();
    // It is within the limit as RGB, and past it as RGBA.
    jpeg[frame..][HEIGHT_AND_WIDTH].copy_from_slice([17_000_u16.to_be_bytes(); 2].as_flattened());
    let map = edited("/image", json!(BASE64_STANDARD.encode(jpeg))).unwrap();
    let message = render(&map, |_| ()).unwrap_err().to_string();
    assert!(message.contains("17000x17000"), "{message}");
}
