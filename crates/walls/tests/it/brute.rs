//! Slow answers that share no code with the crate.

use lampgrid_walls::{DVec2, Wall};

/// Whether `to` is seen from `from`, in integers: it is if a point moved a hair to its left or to
/// its right, and a little towards the eye, is reached without meeting a wall. Coordinates are
/// multiples of 1/4 within ±16.
pub fn sees(walls: &[Wall], from: DVec2, to: DVec2) -> bool {
    let whole = |point: DVec2| [point.x, point.y].map(|value| (value * 4.0) as i128);
    let grown = |point: DVec2| whole(point).map(|value| value << 44);
    let side = |a: [i128; 2], b: [i128; 2], c: [i128; 2]| {
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
    };
    let eye = grown(from);
    let [x, y] = grown(to);
    let [dx, dy] = whole(to - from);
    [-1, 1].into_iter().any(|hair| {
        let target = [x - (dx << 22) - dy * hair, y - (dy << 22) + dx * hair];
        !walls.iter().filter(|wall| !wall.open).any(|wall| {
            let [a, b] = wall.ends.map(grown);
            side(a, b, eye) * side(a, b, target) < 0 && side(eye, target, a) * side(eye, target, b) < 0
        })
    })
}

/// How far a ray runs from `eye` before it meets a wall that is not in line with the eye.
pub fn depth(walls: &[Wall], eye: DVec2, angle: f64) -> f64 {
    let unit = DVec2::from_angle(angle);
    let hit = |wall: &Wall| {
        let [a, b] = wall.ends.map(|end| end - eye);
        let distance = a.perp_dot(b) / unit.perp_dot(b - a);
        (!wall.open && unit.perp_dot(a) * unit.perp_dot(b) < 0.0 && distance > 0.0).then_some(distance)
    };
    walls.iter().filter_map(hit).fold(f64::INFINITY, f64::min)
}
