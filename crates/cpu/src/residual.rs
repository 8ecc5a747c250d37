//! Residual irradiance: what the lights that full cells drop would have given.
//!
//! Each corner of a cell has a probe. Its fade threshold is the most that any light dropped around it
//! gives there, and it holds the light below that threshold as an ambient cube. Surfaces interpolate
//! both, so that no border between cells shows.

use glam::{DVec3, IVec3, Vec3};
use lampgrid_cluster::{Capacity, Cell, CellId, CellLists};
use lampgrid_frame::RenderError;
use lampgrid_scene::Layers;
use lampgrid_trace::Ray;
use rayon::prelude::*;

use crate::clusters::{CellSet, Clusters, list_lights};
use crate::gbuffer::Surface;
use crate::lighting::Lighting;
use crate::point::{kept_in_air, may_fade, threshold_weight};
use crate::{shadow, tracer};

/// A probe lies this far from its corner, in cells, since walls are often built on round numbers.
const NUDGE: DVec3 = DVec3::new(0.0113, 0.0079, 0.0053);

/// Irradiance on the faces +u, −u, +v, −v, +normal and −normal of the grid.
#[derive(Default)]
struct AmbientCube([Vec3; 6]);

impl AmbientCube {
    fn face(direction: Vec3, axis: usize) -> usize {
        2 * axis + usize::from(direction[axis] < 0.0)
    }

    fn add(&mut self, lux: Vec3, towards: Vec3) {
        for axis in 0..3 {
            self.0[Self::face(towards, axis)] += lux * towards[axis].abs();
        }
    }

    fn irradiance(&self, normal: Vec3) -> Vec3 {
        (0..3).map(|axis| self.0[Self::face(normal, axis)] * normal[axis].powi(2)).sum()
    }
}

#[derive(Default)]
struct Probe {
    position: Vec3,
    fade_threshold: f32,
    unshadowed: AmbientCube,
    shadowed: AmbientCube,
}

/// The cells that touch any probe, with their lights before and after the capacity.
struct Neighborhood {
    cells: CellSet,
    all: CellLists,
    kept: CellLists,
}

/// From a cell's least corner to each of its eight.
fn corner_steps() -> impl Iterator<Item = IVec3> {
    (0..8).map(|corner| IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2))
}

fn moved(cell: Cell, step: IVec3) -> Cell {
    (IVec3::from(cell) + step).into()
}

/// `cells`, and those up to one step on from them along each axis, in the direction of `sign`.
fn widened(cells: &[Cell], sign: i32) -> CellSet {
    let mut set = CellSet::default();
    for &cell in cells {
        for step in corner_steps() {
            set.insert(moved(cell, sign * step));
        }
    }
    set
}

fn to_grid(lighting: &Lighting, vector: Vec3) -> Vec3 {
    let plane = lighting.plan.grid.plane();
    Vec3::from_array([plane.u(), plane.v(), plane.normal()].map(|axis| axis.as_vec3().dot(vector)))
}

/// Sets each surface's fade threshold, and adds the residual to its unmasked light.
pub(crate) fn run(
    lighting: &Lighting,
    gbuffer: &mut [Option<Surface>],
    clusters: &Clusters,
) -> Result<(), RenderError> {
    let corners = widened(&clusters.occupied.cells, 1);
    let cells = widened(&corners.cells, -1);
    let all = list_lights(lighting, &cells.cells, Capacity::UNLIMITED)?;
    let kept = list_lights(lighting, &cells.cells, lighting.settings.capacity)?;
    let neighborhood = Neighborhood { cells, all, kept };
    let probes: Vec<Probe> =
        corners.cells.par_iter().map(|&corner| probe_at(lighting, corner, &neighborhood)).collect();
    gbuffer.par_iter_mut().flatten().for_each(|surface| {
        interpolate(lighting, surface, |corner| corners.find(corner).map(|id| &probes[id.0 as usize]));
    });
    Ok(())
}

/// `corner` is the cell whose least corner it is.
fn probe_at(lighting: &Lighting, corner: Cell, Neighborhood { cells, all, kept }: &Neighborhood) -> Probe {
    let plan = lighting.plan;
    let local = (IVec3::from(corner).as_dvec3() + NUDGE) * plan.grid.cell_size();
    let position = (plan.grid.plane().world_from_local(local) - plan.origin).as_vec3();
    let dropped_from =
        |cell: CellId| all.get(cell).iter().filter(move |id| kept.get(cell).binary_search(id).is_err());
    let dropped = corner_steps().filter_map(|step| cells.find(moved(corner, -step))).flat_map(dropped_from);
    let fading = dropped.map(|&id| lighting.light(id)).filter(|light| may_fade(light));
    let fade_threshold =
        fading.map(|light| lighting.incident(light, position).lux.max_element()).fold(0.0, f32::max);

    let mut probe = Probe { position, fade_threshold, ..Probe::default() };
    let Some(cell) = cells.find(corner).filter(|_| fade_threshold > 0.0) else { return probe };
    for &id in all.get(cell) {
        let light = lighting.light(id);
        let incident = lighting.incident(light, position);
        let peak_lux = incident.lux.max_element();
        let faded = 1.0 - threshold_weight(light, peak_lux, fade_threshold);
        let kept = kept_in_air(light, position, &incident, plan.cutoff_lux);
        let lux = incident.lux * lighting.profile_share(id, position) * (faded * kept);
        if lux.max_element() <= 0.0 {
            continue;
        }
        let towards = to_grid(lighting, incident.towards);
        probe.unshadowed.add(lux, towards);
        let mut visibility = Vec3::ONE;
        if lighting.is_shadowed(light) {
            visibility =
                tracer::transmittance(lighting, shadow::ray(position, &incident), light.caster_layers());
        }
        probe.shadowed.add(lux * visibility, towards);
    }
    probe
}

/// The brightness comes from all eight probes, and the shadow only from those that the surface sees.
fn interpolate<'a>(lighting: &Lighting, surface: &mut Surface, probe_at: impl Fn(Cell) -> Option<&'a Probe>) {
    let grid = &lighting.plan.grid;
    let position = surface.point.position;
    let world = lighting.in_world(position);
    let cell = grid.cell_at(world);
    let in_cells = grid.plane().local_from_world(world) / grid.cell_size();
    let fraction = (in_cells - IVec3::from(cell).as_dvec3()).as_vec3();
    let normal = to_grid(lighting, surface.point.normal);
    let mut total = Vec3::ZERO;
    let mut seen_unshadowed = Vec3::ZERO;
    let mut seen_shadowed = Vec3::ZERO;
    for step in corner_steps() {
        let Some(probe) = probe_at(moved(cell, step)).filter(|probe| probe.fade_threshold > 0.0) else {
            continue;
        };
        let weights = Vec3::select(step.cmpeq(IVec3::ONE), fraction, 1.0 - fraction);
        let weight = weights.max(Vec3::ZERO).element_product();
        let unshadowed = weight * probe.unshadowed.irradiance(normal);
        surface.point.fade_threshold += weight * probe.fade_threshold;
        total += unshadowed;
        let to_probe = Ray::new(position, probe.position - position, 1.0);
        let is_seen = || !lighting.has_shadows() || tracer::is_clear(lighting, to_probe, Layers::ALL);
        if unshadowed.max_element() > 0.0 && is_seen() {
            seen_unshadowed += unshadowed;
            seen_shadowed += weight * probe.shadowed.irradiance(normal);
        }
    }
    surface.unmasked_lux += total * (seen_shadowed / seen_unshadowed.max(Vec3::splat(1e-30)));
}
