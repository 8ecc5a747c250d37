//! The size of the cells changes no picture.

use lampgrid::glam::{DVec3, dvec3};
use lampgrid::*;

use crate::support::*;

#[test]
fn tiny_cells_give_the_same_light_or_are_refused() {
    for (at, least_allowed) in [(DVec3::ZERO, 1e-7), (dvec3(2e4, 0.0, 0.0), 1e-4)] {
        let scene = base(at).scene;
        let view = floor_view(at, 7.0, 16);
        for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
            let truth = eye.see(&scene, &view);
            for size in [1e-2, 1e-4, 1e-6, 1e-7, 1e-8, 1e-9] {
                eye.settings.cell_size = Some(size);
                let drawn = eye.renderer.render(&scene, &view, &eye.settings);
                if size >= least_allowed {
                    assert_eq!(beyond_a_percent(&drawn.unwrap(), &truth), 0.0, "{:?}, {size}", eye.renderer);
                } else {
                    assert!(drawn.unwrap_err().to_string().contains("too small"), "{size}");
                }
            }
        }
    }
}

#[test]
fn chosen_cells_reach_a_scene_however_far_out_it_lies() {
    let far = dvec3(1e11, 0.0, -1e11);
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        let [near, far] = [DVec3::ZERO, far].map(|at| eye.see(&base(at).scene, &floor_view(at, 7.0, 16)));
        assert_eq!(beyond_a_percent(&far, &near), 0.0, "{:?}", eye.renderer);
    }
}

/// Otherwise every light is tried on every cell, which takes minutes in software.
#[test]
fn cells_that_are_far_smaller_than_the_lights_count_as_fine() {
    let scene = base(DVec3::ZERO).scene;
    let has_fine_cells = |(cell_size, overflow)| {
        let mut settings = Settings::default();
        settings.capacity = Capacity::at_most(4).unwrap();
        settings.overflow = overflow;
        settings.cell_size = cell_size;
        let plan =
            lampgrid_frame::Planner::default().plan(&scene, &floor_view(DVec3::ZERO, 7.0, 16), &settings);
        plan.unwrap().has_fine_cells
    };
    assert_eq!(
        [None, Some(2.0), Some(0.1)].map(|size| has_fine_cells((size, Overflow::Drop))),
        [false, false, true]
    );
    // Blending chooses an eighth of the natural size.
    assert_eq!([None, Some(2.0)].map(|size| has_fine_cells((size, Overflow::Blend))), [true, false]);
}
