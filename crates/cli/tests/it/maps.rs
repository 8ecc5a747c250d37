use serde_json::{Value, json};

use crate::support::*;

/// Eight squares by four from (−2, 0), with a wall at x = 1, a door in it and a lamp to its left.
pub fn desk() -> Desk {
    let desk = Desk::new();
    let point = |x: i32, y: i32| json!({"x": x, "y": y});
    let map = json!({
        "resolution": {"map_origin": point(-2, 0), "map_size": point(8, 4), "pixels_per_grid": 10},
        "line_of_sight": [[point(1, -9), point(1, 1)], [point(1, 3), point(1, 9)]],
        "portals": [{"bounds": [point(1, 1), point(1, 3)]}],
        "lights": [{"position": point(-1, 2), "range": 9, "color": "ffffffff"}],
        "environment": {"ambient_light": "ff202020"},
    });
    desk.write("inn.DD2VTT", format!("\u{feff}{map:#}"));
    desk
}

#[test]
fn visible_is_clipped_by_the_map_unless_it_has_a_radius() {
    let desk = desk();
    // A disc of radius 4, less the segment beyond the wall.
    for (radius, area) in [("", 12.0), (" --radius 4", 40.439)] {
        let geometry: Value =
            serde_json::from_str(&desk.expect(0, &format!("visible inn.DD2VTT --from -1,2{radius}"))[0])
                .unwrap();
        let ring: Vec<[f64; 2]> = serde_json::from_value(geometry["coordinates"][0].clone()).unwrap();
        let found: f64 = ring.windows(2).map(|it| 0.5 * (it[0][0] * it[1][1] - it[0][1] * it[1][0])).sum();
        assert!((found - area).abs() < 0.01, "{found}");
    }
    desk.expect(2, "visible inn.DD2VTT");
    desk.refuse("visible scene.gltf --from 0,0", "scene.gltf");
}

#[test]
fn a_map_is_lit_up_to_its_walls_and_seen_up_to_them() {
    let desk = desk();
    let sides = |options: &str| {
        desk.expect(0, &format!("render inn.DD2VTT -o map.png{options}"));
        [20, 40].map(|x| desk.png("map.png")[15 * 80 + x][0])
    };
    let [lit, dim] = sides("");
    let [hidden, seen] = sides(" --from 3,2");
    assert!(lit > 2 * dim && dim > 0 && (hidden, seen) == (0, dim), "{lit} {dim} {hidden} {seen}");
    desk.expect(2, "render inn.DD2VTT -o map.png --indirect");
}

/// The least and the greatest x of each of the features.
fn spans(desk: &Desk, options: &str) -> Vec<[f64; 2]> {
    fn xs(value: &Value) -> Vec<f64> {
        value[0].as_f64().map_or_else(|| value.as_array().unwrap().iter().flat_map(xs).collect(), |x| vec![x])
    }
    let printed: Value =
        serde_json::from_str(&desk.expect(0, &format!("visible inn.DD2VTT {options}"))[0]).unwrap();
    let features =
        printed["features"].as_array().unwrap().iter().map(|it| xs(&it["geometry"]["coordinates"]));
    features
        .map(|xs| [f64::min, f64::max].map(|end| xs.iter().copied().reduce(end).unwrap_or(0.0).round()))
        .collect()
}

#[test]
fn a_game_is_kept_between_calls() {
    let desk = desk();
    assert_eq!(spans(&desk, "--game g --token 4,2,darkvision=1"), [[-2.0, 1.0], [3.0, 5.0], [3.0, 5.0]]);
    assert_eq!(spans(&desk, "--game g --open 0")[1], [-2.0, 6.0]);
    assert_eq!(
        spans(&desk, "--game g --shut 0 --token -1,2,cone=90,facing=0")[1..],
        [[-1.0, 1.0], [-2.0, 6.0]]
    );
    desk.expect(0, "render inn.DD2VTT --game g --overlay -o fog.png");
    assert_eq!(
        [(25, 20), (60, 20), (33, 1)].map(|(x, y)| desk.pixels::<4>("fog.png")[80 * y + x][3]),
        [0, 153, 255]
    );
    desk.expect(0, "render inn.DD2VTT --game g -o view.png");
    assert!(desk.png("view.png")[80 * 20 + 25][0] > 100 && desk.png("view.png")[80 + 33] == [0; 3]);

    let kept = desk.read("g");
    desk.expect(2, "visible inn.DD2VTT --game g --from 1,2");
    desk.refuse("render inn.DD2VTT --game n.png -o ./n.png", "one of the inputs");
    desk.refuse("visible inn.DD2VTT --game g --open 1", "no door 1");
    desk.refuse("visible inn.DD2VTT --game scene.gltf", "not a saved game");
    desk.expect(2, "visible inn.DD2VTT --game g --token 1,2,torc=3");
    desk.expect(2, "render scene.gltf -o a.png --game g");
    assert_eq!((desk.read("g"), desk.read("scene.gltf")), (kept, scene().to_string().into_bytes()));
}

#[test]
fn a_wall_may_stop_one_thing_from_one_side() {
    let desk = desk();
    // On a walk down the picture, the left is towards +x.
    for (words, lit, seen) in
        [("light", 0.0, 0.0), ("sight", 1.0, 0.0), ("left", 1.0, 1.0), ("sight,right", 1.0, 0.0)]
    {
        let found = spans(&desk, &format!("--token -1,2 --wall 0,-1,0,5,{words}"));
        assert_eq!([found[0][1], found[1][1]], [lit, seen], "{words}");
    }
}

#[test]
fn a_place_far_off_the_map_gets_a_warning() {
    let desk = desk();
    for line in
        ["visible inn.DD2VTT --from", "visible inn.DD2VTT --token", "render inn.DD2VTT -o a.png --from"]
    {
        let warns = |place: &str| desk.expect(0, &format!("{line} {place}"))[1].contains("far off the map");
        assert!(warns("500,500") && !warns("6.5,2"), "{line}");
    }
}
