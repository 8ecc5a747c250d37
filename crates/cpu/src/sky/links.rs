//! Which neighbouring pixels lie on one surface, with no wall between them.

use lampgrid_frame::SkySampling;
use lampgrid_scene::Layers;
use lampgrid_trace::Ray;

use crate::gbuffer::Surface;
use crate::lighting::Lighting;
use crate::point::Point;
use crate::tracer;

/// What a pixel is to the next of its row or column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Apart,
    Joined,
    /// By a wall that the camera does not see, since it is edge on or culled.
    Walled,
}

fn is_one_surface(from: &Point, to: &Point) -> bool {
    let step = to.position - from.position;
    let height = 0.5 * step.dot(from.normal + to.normal);
    from.normal.dot(to.normal) >= SkySampling::LEAST_COSINE
        && height.abs() <= SkySampling::MOST_SLOPE * step.length()
}

/// The ray runs `lift` above the surface.
fn is_clear(lighting: &Lighting, from: &Point, to: &Point, lift: f32) -> bool {
    let [start, end] = [from, to].map(|point| point.position + point.normal * lift);
    tracer::is_clear(lighting, Ray::new(start, end - start, 1.0), Layers::ALL)
}

/// The links between some pixels in a line, where a pixel's side is `pixel_size` of a point. One ray tries
/// them all, and only if that fails does each get its own.
pub(super) fn of_span(
    lighting: &Lighting,
    span: &[Option<&Surface>],
    pixel_size: impl Fn(&Point) -> f32,
) -> Vec<Link> {
    let ends = |from: usize, to: usize| Some((&span[from]?.point, &span[to]?.point));
    let joined = |link: usize| ends(link, link + 1).filter(|(from, to)| is_one_surface(from, to));
    let has_no_wall = |(from, to): (&Point, &Point)| {
        is_clear(lighting, from, to, SkySampling::MOST_SLOPE * pixel_size(from))
    };
    let count = span.len() - 1;
    let is_open = (0..count).all(|link| joined(link).is_some()) && ends(0, count).is_some_and(has_no_wall);
    let link = |link: usize| match joined(link) {
        None => Link::Apart,
        Some(pair) if is_open || has_no_wall(pair) => Link::Joined,
        Some(_) => Link::Walled,
    };
    (0..count).map(link).collect()
}
