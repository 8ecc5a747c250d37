use serde_json::{Value, json};

use crate::support::*;

/// Eight squares by four from (−2, 0), with a wall at x = 1 and a lamp to its left.
fn desk() -> Desk {
    let desk = Desk::new();
    let point = |x: i32, y: i32| json!({"x": x, "y": y});
    let map = json!({
        "resolution": {"map_origin": point(-2, 0), "map_size": point(8, 4), "pixels_per_grid": 10},
        "line_of_sight": [[point(1, -9), point(1, 9)]],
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
