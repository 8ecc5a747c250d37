//! The view on show, as options for `render`.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Camera, Lens, Settings, Show, ToneMap, View};

use crate::args::choices::{SHOW, TONE_MAP};

/// To a ten-thousandth of `scale`.
fn point(point: DVec3, scale: f64) -> String {
    let decimals = (4.0 - scale.log10().floor()).clamp(0.0, 15.0) as usize;
    point.to_array().map(|it| format!("{it:.decimals$}")).join(",")
}

/// `seconds` is the time of the pose, if the animation has played.
pub fn view_options(view: &View, target: DVec3, settings: &Settings, seconds: Option<f64>) -> String {
    let camera = view.camera();
    let distance = camera.position.distance(target);
    let mut words =
        vec![format!("--eye {} --target {}", point(camera.position, distance), point(target, distance))];
    let up = camera.rotation * Vec3::Y;
    let upright = Camera::looking_at(camera.position, target, Vec3::Y, 1.0).rotation * Vec3::Y;
    words.extend((!up.abs_diff_eq(upright, 1e-4)).then(|| format!("--up {}", point(up.as_dvec3(), 1.0))));
    words.extend(match camera.lens {
        Lens::Perspective { fov_y } => Some(format!("--fov {:.3}", fov_y.to_degrees())),
        Lens::Orthographic { half_height } => Some(format!("--view-height {}", 2.0 * half_height)),
        _ => None,
    });
    words.push(format!("--size {}x{}", view.whole().width, view.whole().height));
    words.extend(seconds.map(|seconds| format!("--time {seconds:.4}")));
    words.extend(settings.exposure_ev.map(|ev| format!("--exposure {ev}")));
    words.extend((settings.exposure_stops != 0.0).then(|| format!("--stops {}", settings.exposure_stops)));
    words.extend(
        (settings.tone_map != ToneMap::Standard)
            .then(|| format!("--tone-map {}", TONE_MAP.name(settings.tone_map))),
    );
    words.extend((settings.bloom > 0.0).then(|| format!("--bloom {}", settings.bloom)));
    words.extend((settings.show != Show::Shaded).then(|| format!("--show {}", SHOW.name(settings.show))));
    words.extend(
        (settings.bounce.is_some() || settings.live_bounce.is_some()).then(|| "--indirect".to_owned()),
    );
    words.join(" ")
}
