use lampgrid_grid::glam::DVec3;
use lampgrid_grid::{Grid, Plane};
use serde_json::{from_value, json, to_value};

#[test]
fn a_stored_grid_round_trips_and_is_checked() {
    let grid =
        Grid::covering(Plane::new(DVec3::X, DVec3::ONE).unwrap(), [DVec3::ZERO, DVec3::ONE], 0.25).unwrap();
    assert_eq!(from_value::<Grid>(to_value(grid).unwrap()).unwrap(), grid);
    for (field, bad) in
        [("/cell_size", json!(0)), ("/plane/u", json!([2, 0, 0])), ("/bounds/max/i", json!(-99))]
    {
        let mut stored = to_value(grid).unwrap();
        *stored.pointer_mut(field).unwrap() = bad;
        assert!(from_value::<Grid>(stored).is_err(), "{field}");
    }
}
