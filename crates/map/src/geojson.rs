use glam::DVec2;
use lampgrid_walls::Region;
use serde_json::{Value, json};

/// A region as a GeoJSON geometry (RFC 7946): a `Polygon` if it is one piece, else a `MultiPolygon`.
pub fn to_geojson(region: &Region) -> String {
    geometry(region).to_string()
}

/// Regions as a GeoJSON `FeatureCollection`. Each name is its feature's `id` and its property `name`.
pub fn to_geojson_features(regions: &[(&str, &Region)]) -> String {
    let feature = |(name, region): &(&str, &Region)| json!({ "type": "Feature", "id": name, "properties": { "name": name }, "geometry": geometry(region) });
    json!({ "type": "FeatureCollection", "features": Value::from_iter(regions.iter().map(feature)) })
        .to_string()
}

fn geometry(region: &Region) -> Value {
    let closed = |ring: &Vec<DVec2>| ring.iter().chain(ring.first()).map(DVec2::to_array).collect();
    let polygons: Vec<Vec<Vec<[f64; 2]>>> =
        region.polygons().iter().map(|rings| rings.iter().map(closed).collect()).collect();
    match polygons.as_slice() {
        [polygon] => json!({ "type": "Polygon", "coordinates": polygon }),
        _ => json!({ "type": "MultiPolygon", "coordinates": polygons }),
    }
}
