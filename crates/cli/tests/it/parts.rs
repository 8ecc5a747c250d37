use std::fs;

use crate::support::*;

fn differing(a: &[[f32; 4]], b: &[[f32; 4]]) -> usize {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| (0..4).any(|i| (a[i] - b[i]).abs() > 1e-3)).count()
}

#[test]
fn joined_tiles_are_the_undivided_image() {
    let desk = Desk::new();
    for (size, count, format) in
        [("37x23", 1, "exr"), ("37x23", 5, "png"), ("7x3", 11, "exr"), ("2x2", 4, "exr")]
    {
        desk.expect(0, &format!("render scene.gltf --size {size} -o whole.{format}"));
        desk.expect(
            0,
            &format!("render @scene.gltf --size {size} -o @joined.{format} --split tiles:{count} --jobs 2"),
        );
        assert!(
            desk.read(&format!("whole.{format}")) == desk.read(&format!("joined.{format}")),
            "{size} {count}"
        );
    }
}

#[test]
fn composite_takes_any_order_and_names_what_is_wrong() {
    let desk = Desk::new();
    for (name, options) in [
        ("0", "--tile 0/3"),
        ("1", "--tile 1/3"),
        ("2", "--tile 2/3"),
        ("late", "--tile 1/3 --time 1"),
        ("whole", "--show shaded"),
    ] {
        desk.expect(0, &format!("render scene.gltf --size 31x17 {options} -o {name}.exr"));
    }
    desk.expect(0, "composite 2.exr 0.exr 1.exr -o joined.exr");
    assert_eq!(desk.exr("joined.exr"), desk.exr("whole.exr"));
    desk.write("cut.exr", &desk.read("1.exr")[..600]);
    desk.refuse("composite 0.exr 2.exr -o out.png", "missing: [1]");
    desk.refuse("composite 0.exr 1.exr 1.exr 2.exr -o out.png", "both part 1");
    desk.refuse("composite 0.exr cut.exr 2.exr -o out.png", "cut.exr: it is cut off");
    desk.refuse("composite 0.exr late.exr 2.exr -o out.png", "late.exr is from another");
    desk.refuse("composite 0.exr 1.exr 2.exr -o 1.exr", "one of the inputs");
    assert!(!desk.path("out.png").exists());
}

#[test]
fn a_rerun_does_only_what_is_missing_cut_off_or_stale() {
    let desk = Desk::new();
    let line = "render scene.gltf --size 31x17 -o out.png --split tiles:4 --parts @kept";
    assert!(desk.expect(0, line)[1].contains("0 of 4"));
    let first = desk.read("out.png");
    fs::remove_file(desk.path("kept/tile-0.exr")).unwrap();
    desk.write("kept/tile-2.exr", &desk.read("kept/tile-2.exr")[..500]);
    let [_, said] = desk.expect(0, line);
    assert!(
        said.contains("2 of 4") && said.contains("tile-2.exr") && desk.read("out.png") == first,
        "{said}"
    );
    desk.write("scene.gltf", scene().to_string().replace(":50", ":60"));
    assert!(desk.expect(0, line)[1].contains("0 of 4"));
}

#[cfg(feature = "vulkan")]
#[test]
fn tiles_of_another_backend_are_neither_reused_nor_joined() {
    let desk = Desk::new();
    let line = "render scene.gltf --size 16x8 --samples 1";
    desk.expect(0, &format!("{line} -o out.png --split tiles:2 --parts kept --backend cpu"));
    desk.expect(0, &format!("{line} -o 1.exr --tile 1/2 --backend vulkan"));
    desk.refuse("composite kept/tile-0.exr 1.exr -o out.png", "1.exr is from another");
    let [_, said] =
        desk.expect(0, &format!("{line} -o out.png --split tiles:2 --parts kept --backend vulkan"));
    assert!(said.contains("0 of 2"), "{said}");
}

#[test]
fn shadows_and_glass_cross_between_subscenes() {
    // Each of the three objects is a part, and the glass lies between the other two.
    let desk = Desk::new();
    let line = "render @scene.gltf --size 96x64 --samples 1 --no-glass-shadows";
    desk.expect(0, &format!("{line} -o whole.exr"));
    desk.expect(0, &format!("{line} -o unshadowed.exr --shadows off"));
    let whole = desk.exr("whole.exr");
    assert!(differing(&desk.exr("unshadowed.exr"), &whole) > 200);
    for (options, most) in [("subscenes:3", 0), ("subscenes:5", 0), ("subscenes:3 --exchange buffers", 60)] {
        desk.expect(0, &format!("{line} -o @joined.exr --split {options}"));
        assert!(
            differing(&desk.exr("joined.exr"), &whole) <= most,
            "{options}: {}",
            differing(&desk.exr("joined.exr"), &whole)
        );
    }
    (0..2).for_each(|part| {
        _ = desk.expect(0, &format!("{line} -o {part}.exr --subscene {part}/2 --parts shared"))
    });
    desk.expect(0, "composite 1.exr 0.exr -o joined.exr");
    assert_eq!(differing(&desk.exr("joined.exr"), &whole), 0);
}
