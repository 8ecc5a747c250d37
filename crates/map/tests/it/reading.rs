use std::f64::consts::PI;

use lampgrid_map::{Map, to_geojson};
use serde_json::{Value, json};

use crate::{edited, point, read, two_rooms};

fn area(map: &Map, eye: [f64; 2], radius: Option<f64>) -> f64 {
    (map.visible(eye, radius).unwrap().area() * 1e6).round() / 1e6
}

#[test]
fn walls_outlines_and_closed_portals_block_sight() {
    let eye = [-2.0, 12.0];
    assert_eq!(area(&read(&two_rooms()).unwrap(), eye, None), 16.0);
    assert_eq!(area(&edited("/portals/0/closed", json!(false)).unwrap(), eye, None), 24.0);
    let outline = json!([[point(-1.0, 0.0), point(-1.0, 20.0)]]);
    assert_eq!(area(&edited("/objects_line_of_sight", outline).unwrap(), eye, None), 12.0);
}

#[test]
fn the_edge_clips_only_without_a_radius() {
    let map = read(&two_rooms()).unwrap();
    assert!((area(&map, [-4.0, 10.0], Some(2.0)) - 4.0 * PI).abs() < 1e-3);
    assert_eq!(area(&map, [-4.0, 10.0], None), 16.0);
    assert_eq!(area(&map, [-4.0, 12.0], Some(0.0)), 0.0);
}

#[test]
fn geojson_rings_are_closed_and_in_the_files_coordinates() {
    let map = read(&two_rooms()).unwrap();
    let geometry = |radius| to_geojson(&map.visible([-2.0, 12.0], radius).unwrap()).parse::<Value>().unwrap();
    let room = geometry(None);
    let ring = room["coordinates"][0].as_array().unwrap();
    assert_eq!((&room["type"], ring.len(), ring.first()), (&json!("Polygon"), 5, ring.last()));
    assert!(ring.contains(&json!([-4.0, 10.0])));
    assert_eq!(geometry(Some(0.0)), json!({ "type": "MultiPolygon", "coordinates": [] }));
}

#[test]
fn other_ways_to_save_a_map_read_the_same() {
    let clean = read(&two_rooms()).unwrap();
    let windows = format!("\u{feff}{:#}\n", two_rooms()).replace('\n', "\r\n");
    assert_eq!(Map::from_slice(windows.as_bytes()).unwrap(), clean);
    for (pointer, value) in [
        ("/lights/0/color", json!("#FF0000")),
        ("/lights/0/intensity", Value::Null),
        ("/objects_line_of_sight", Value::Null),
        ("/objects_line_of_sight", json!([[], [point(1.0, 1.0)]])),
        ("/resolution/pixels_per_grid", json!(10.0)),
        ("/format", json!("1.0")),
        ("/image", Value::Null),
    ] {
        assert_eq!(edited(pointer, value).unwrap(), clean, "{pointer}");
    }
}

#[test]
fn a_blank_colour_is_like_an_absent_one() {
    for blank in ["", " ", "#"] {
        let lamp = edited("/lights/0/color", json!(blank)).unwrap();
        assert_eq!(lamp, edited("/lights/0/color", Value::Null).unwrap());
        let ambient = edited("/environment", json!({ "ambient_light": blank })).unwrap();
        assert_eq!(ambient, edited("/environment", json!({})).unwrap());
    }
}

#[test]
fn a_bad_file_gets_a_message_that_names_the_cause() {
    for (pointer, value, words) in [
        ("", json!({ "asset": {} }), "missing field `resolution`"),
        ("/resolution/map_size/x", json!(0), "map_size must be above 0"),
        ("/line_of_sight/0/0/x", json!(1e300), "1e300 is beyond"),
        ("/line_of_sight/0/0/x", json!("1,5"), "\"1,5\", expected f64 at line 1"),
        ("/lights/0/range", json!(-2), "-2.0 is not from 0"),
        ("/lights/0/color", json!("red"), "\"red\" is not a colour"),
    ] {
        let message = edited(pointer, value).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(Map::from_slice(b"\xff\xfe{\0}\0").unwrap_err().to_string().contains("UTF-8"));
    let text = two_rooms().to_string();
    assert!((0..text.len()).all(|end| Map::from_slice(&text.as_bytes()[..end]).is_err()));
}

#[test]
fn an_optional_field_may_be_empty_in_any_way() {
    let optional = [
        "/resolution/map_origin",
        "/resolution/pixels_per_grid",
        "/line_of_sight",
        "/line_of_sight/0",
        "/objects_line_of_sight",
        "/portals",
        "/portals/0/bounds",
        "/portals/0/closed",
        "/environment",
        "/environment/baked_lighting",
        "/environment/ambient_light",
        "/lights",
        "/lights/0/intensity",
        "/lights/0/color",
        "/lights/0/shadows",
        "/image",
    ];
    for pointer in optional {
        let absent = edited(pointer, Value::Null).unwrap();
        for empty in [json!(""), json!([]), json!({})] {
            assert_eq!(edited(pointer, empty).unwrap(), absent, "{pointer}");
        }
    }
}
