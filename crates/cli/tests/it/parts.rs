use std::fs;

use serde_json::{Value, json};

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

/// Under the blended pane lies one of green glass, and each object is a part.
fn scene_with_two_panes() -> String {
    let mut scene = scene();
    let glass = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.9, 0.4, 1.0], "metallicFactor": 0, "roughnessFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}},
    });
    push(&mut scene["materials"], glass);
    let mesh =
        push(&mut scene["meshes"], json!({"primitives": [{"attributes": {"POSITION": 0}, "material": 2}]}));
    let node = push(&mut scene["nodes"], json!({"mesh": mesh, "translation": [-1.3, 0.3, 0.5]}));
    push(&mut scene["scenes"][0]["nodes"], node.into());
    scene.to_string()
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// The pixels in which a channel is off by more than a mask's rounding explains.
fn far_off(a: &[[f32; 4]], b: &[[f32; 4]]) -> usize {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| (0..4).any(|i| (a[i] - b[i]).abs() > 0.01)).count()
}

#[test]
fn subscenes_have_samples_and_the_shadows_of_glass_on_every_backend() {
    let desk = Desk::new();
    desk.write("scene.gltf", scene_with_two_panes());
    let line = "render scene.gltf --size 64x48";
    desk.expect(0, &format!("{line} --backend cpu --samples 3 -o whole.exr"));
    let whole = desk.exr("whole.exr");
    for lack in ["--samples 1", "--samples 3 --no-glass-shadows"] {
        desk.expect(0, &format!("{line} --backend cpu {lack} -o lesser.exr"));
        assert!(far_off(&desk.exr("lesser.exr"), &whole) > 100, "{lack}");
    }
    let backends = [("cpu", true), ("vulkan", cfg!(feature = "vulkan")), ("wgpu", cfg!(feature = "wgpu"))];
    for (backend, _) in backends.into_iter().filter(|&(_, is_built)| is_built) {
        let options = format!("--backend {backend} --samples 3 --split subscenes:4 --parts kept");
        assert!(desk.expect(0, &format!("{line} {options} -o joined.exr"))[1].contains("parts: 0 of"));
        let log = String::from_utf8(desk.read("kept/mask-0.log")).unwrap();
        assert!(log.contains(&format!("({backend} backend)")), "{log}");
        let wrong = far_off(&desk.exr("joined.exr"), &whole);
        assert!(wrong <= if backend == "cpu" { 0 } else { 3 }, "{backend}: {wrong}");
    }
    for part in 0..2 {
        desk.expect(
            0,
            &format!("{line} --backend cpu --samples 3 -o {part}.exr --subscene {part}/2 --parts shared"),
        );
    }
    desk.expect(0, "composite 1.exr 0.exr -o joined.exr");
    assert_eq!(far_off(&desk.exr("joined.exr"), &whole), 0);
}

#[test]
fn a_lantern_whose_panes_lie_in_several_subscenes_lets_its_light_out() {
    let mut scene = scene();
    let glow = push(&mut scene["materials"], json!({"emissiveFactor": [1, 1, 1]}));
    let pane = push(
        &mut scene["meshes"],
        json!({"primitives": [{"attributes": {"POSITION": 0}, "material": glow}]}),
    );
    let half_root = std::f32::consts::FRAC_1_SQRT_2;
    let turns = [[0.0, half_root, 0.0, half_root], [half_root, 0.0, 0.0, half_root], [0.0, 0.0, 0.0, 1.0]];
    for (axis, turn) in turns.into_iter().enumerate() {
        for side in [-0.1, 0.1] {
            let mut at = [-2.0, 1.0, 3.0];
            at[axis] += side;
            let node = json!({"mesh": pane, "translation": at, "rotation": turn, "scale": [0.1, 0.1, 0.1]});
            let node = push(&mut scene["nodes"], node);
            push(&mut scene["scenes"][0]["nodes"], node.into());
        }
    }
    let desk = Desk::new();
    desk.write("scene.gltf", scene.to_string());
    let line = "render scene.gltf --size 48x32 --samples 1 --backend cpu --time 0.5";
    desk.expect(0, &format!("{line} -o whole.exr"));
    desk.expect(0, &format!("{line} -o sealed.exr --sealed-lamps"));
    let whole = desk.exr("whole.exr");
    assert!(far_off(&desk.exr("sealed.exr"), &whole) > 300);
    let [_, said] = desk.expect(0, &format!("{line} -o joined.exr --split subscenes:4"));
    assert!(said.contains("shine out"), "{said}");
    assert_eq!(far_off(&desk.exr("joined.exr"), &whole), 0);
}
