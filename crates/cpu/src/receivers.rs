//! Shadowed light at any array of points.

use glam::Vec3;
use lampgrid_frame::{Capacity, Receiver, RenderError};
use lampgrid_scene::LightId;
use rayon::prelude::*;

use crate::clusters::Clusters;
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
    let clusters = cluster(lighting, receivers)?;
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
        mask.irradiance(lighting, index, &points[index]) + crate::sky::on_point(lighting, &points[index])
    })
}

/// Gives `visit` each receiver's index, with each light that reaches it and its visibility.
pub(crate) fn visit_lights(
    lighting: &Lighting,
    receivers: &[impl AsPoint],
    clusters: &Clusters,
    visit: &mut dyn FnMut(usize, LightId, Vec3),
) -> Result<(), RenderError> {
    for band in reach::bands(lighting, clusters) {
        let mask = reach::run(lighting, receivers, clusters, band.clone(), Sources::default())?;
        for index in band {
            mask.visible_lights(index).for_each(|(light, share)| visit(index, light, share));
        }
    }
    Ok(())
}

/// The lights of each receiver's cell, with no capacity.
pub(crate) fn cluster(lighting: &Lighting, receivers: &[impl AsPoint]) -> Result<Clusters, RenderError> {
    let positions = receivers.iter().map(|receiver| Some(receiver.point()?.position));
    clusters::assign(lighting, positions, Capacity::UNLIMITED)
}

pub(crate) fn point_of(lighting: &Lighting, receiver: &Receiver) -> Point {
    let position = (receiver.position - lighting.plan.origin).as_vec3();
    let [normal, smooth_normal] = receiver.unit_normals();
    let lift = LIFT * (position.abs().max_element() + lighting.plan.grid.cell_size() as f32);
    let bulge = if receiver.bulge < 0.0 { receiver.bulge - 2.0 * lift } else { receiver.bulge };
    Point { lift, smooth_normal, bulge, layers: receiver.layers, ..Point::new(position, normal) }
}
