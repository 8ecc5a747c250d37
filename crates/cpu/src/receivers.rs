//! Shadowed light at any array of points.

use glam::Vec3;
use lampgrid_frame::{Capacity, Receiver, RenderError};
use rayon::prelude::*;

use crate::lighting::Lighting;
use crate::point::{AsPoint, Point};
use crate::reach::{Mask, Sources};
use crate::{clusters, reach};

/// A receiver's rays start off its surface by this fraction of its largest coordinate plus a cell.
const LIFT: f32 = 1e-5;

/// Clusters the receivers with no capacity, fills their masks band by band, and gives what `shade`
/// makes of each receiver's index.
pub(crate) fn light<T: Send>(
    lighting: &Lighting,
    receivers: &[impl AsPoint],
    sources: Sources,
    shade: impl Fn(usize, &Mask) -> T + Sync,
) -> Result<Vec<T>, RenderError> {
    let positions = receivers.iter().map(|receiver| Some(receiver.point()?.position));
    let clusters = clusters::assign(lighting, positions, Capacity::UNLIMITED)?;
    let mut results = Vec::with_capacity(receivers.len());
    for band in reach::bands(lighting, &clusters) {
        let mask = reach::run(lighting, receivers, &clusters, band.clone(), sources)?;
        results.par_extend(band.into_par_iter().map(|index| shade(index, &mask)));
    }
    Ok(results)
}

/// The direct irradiance at each of some valid receivers.
pub(crate) fn irradiance(lighting: &Lighting, receivers: &[Receiver]) -> Result<Vec<Vec3>, RenderError> {
    let points: Vec<Point> = receivers.iter().map(|receiver| point_of(lighting, receiver)).collect();
    light(lighting, &points, Sources::default(), |index, mask| {
        mask.irradiance(lighting, index, &points[index])
    })
}

fn point_of(lighting: &Lighting, receiver: &Receiver) -> Point {
    let position = (receiver.position - lighting.plan.origin).as_vec3();
    // In double precision, where the square of any valid normal is finite and above zero.
    let normal = receiver.normal.map_or(Vec3::ZERO, |normal| normal.as_dvec3().normalize().as_vec3());
    let lift = LIFT * (position.abs().max_element() + lighting.plan.grid.cell_size() as f32);
    Point { lift, layers: receiver.layers, ..Point::new(position, normal) }
}
