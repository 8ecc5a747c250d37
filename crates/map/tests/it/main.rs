//! Tests of the crate through its public API.

mod game;
mod reading;
mod rendering;
mod shadows;

use lampgrid_map::{Map, MapError};
use serde_json::{Value, json};

fn point(x: f64, y: f64) -> Value {
    json!({ "x": x, "y": y })
}

/// A dark map from (−4, 10) to (4, 14). A wall along x = 0 has a closed door in its middle, and a red
/// lamp stands to its left.
fn two_rooms() -> Value {
    json!({
        "format": 0.3,
        "resolution": { "map_origin": point(-4.0, 10.0), "map_size": point(8.0, 4.0), "pixels_per_grid": 10 },
        "line_of_sight": [[point(0.0, 10.0), point(0.0, 11.5)], [point(0.0, 12.5), point(0.0, 14.0)]],
        "objects_line_of_sight": [],
        "portals": [{ "bounds": [point(0.0, 11.5), point(0.0, 12.5)], "closed": true }],
        "environment": { "baked_lighting": false, "ambient_light": "ff000000" },
        "lights": [{ "position": point(-2.0, 12.0), "range": 5, "intensity": 1, "color": "ffff0000", "shadows": true }],
        "image": "",
    })
}

fn read(file: &Value) -> Result<Map, MapError> {
    Map::from_slice(file.to_string().as_bytes())
}

/// The two rooms, with the value at a JSON pointer replaced.
fn edited(pointer: &str, value: Value) -> Result<Map, MapError> {
    let mut file = two_rooms();
    *file.pointer_mut(pointer).unwrap() = value;
    read(&file)
}
