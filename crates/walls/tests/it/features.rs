#[cfg(feature = "mint")]
#[test]
fn mint_points_are_accepted() {
    let a = mint::Point2 { x: 1.0, y: 2.0 };
    let b = mint::Vector2 { x: 3.0, y: 4.0 };
    assert_eq!(lampgrid_walls::Wall::new(a, b), lampgrid_walls::Wall::new([1.0, 2.0], [3.0, 4.0]));
}

#[cfg(feature = "serde")]
#[test]
fn a_memory_is_saved_with_its_version_and_checked_when_read() {
    use lampgrid_walls::{Memory, Region};

    let mut memory = Memory::new();
    memory.update(Region::rectangle([0.0, 0.0], [2.0, 1.5]).unwrap());
    let saved = serde_json::to_string(&memory).unwrap();
    assert_eq!(serde_json::from_str::<Memory>(&saved).unwrap(), memory);
    assert!(serde_json::from_str::<Memory>(&saved.replace("v1", "v2")).is_err());
    assert!(serde_json::from_str::<Memory>(&saved.replace("1.5", "1e300")).is_err());
}
