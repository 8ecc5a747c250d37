use lampgrid_cluster::{Impact, Options, Order};
use serde_json::{from_value, json, to_value};

#[test]
fn stored_options_round_trip_with_defaults_for_the_rest() {
    let options: Options = from_value(json!({"capacity": 16, "order": "CellMajor"})).unwrap();
    let options: Options = from_value(to_value(options).unwrap()).unwrap();
    assert_eq!(
        (options.capacity.limit(), options.order, options.cutoff_lux),
        (Some(16), Order::CellMajor, 0.0)
    );
    assert!(from_value::<Options>(json!({"capacity": 0})).is_err());
    assert!(to_value(options.with_impact(Impact::custom(|_, _| 1.0))).is_err());
}
