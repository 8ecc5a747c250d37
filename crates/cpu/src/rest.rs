//! The smooth term of full cells. `shaders/rest.wgsl` explains it.

use glam::{DVec3, IVec3, Vec3};
use lampgrid_cluster::{Capacity, Cell, CellId, CellLists};
use lampgrid_frame::RenderError;
use lampgrid_scene::Layers;
use lampgrid_trace::Ray;
use rayon::prelude::*;

use crate::assign::{CellSet, Clusters};
use crate::light::Incident;
use crate::stage::Stage;
use crate::surface::Surface;

const NUDGE: DVec3 = DVec3::new(0.0113, 0.0079, 0.0053);

/// Faces are +u, −u, +v, −v, +normal, −normal.
#[derive(Default)]
struct Corner {
    position: Vec3,
    floor: f32,
    unshadowed: [Vec3; 6],
    shadowed: [Vec3; 6],
}

fn steps() -> impl Iterator<Item = IVec3> {
    (0..8).map(|corner| IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2))
}

fn moved(cell: Cell, step: IVec3) -> Cell {
    (IVec3::from(cell) + step).into()
}

/// `cells`, and those up to one step on from them along each axis.
fn widened(cells: &[Cell], sign: i32) -> CellSet {
    let mut set = CellSet::default();
    cells.iter().for_each(|&cell| steps().for_each(|step| _ = set.insert(moved(cell, sign * step))));
    set
}

impl Stage<'_> {
    /// Sets each surface's floor, and adds to its smooth light.
    pub fn rest(&self, surfaces: &mut [Option<Surface>], clusters: &Clusters) -> Result<(), RenderError> {
        let places = widened(&clusters.occupied.cells, 1);
        let beside = widened(&places.cells, -1);
        let lists = [
            self.lists(&beside.cells, Capacity::UNLIMITED)?,
            self.lists(&beside.cells, self.settings.capacity)?,
        ];
        let corners: Vec<Corner> =
            places.cells.par_iter().map(|&place| self.corner(place, &beside, &lists)).collect();
        surfaces.par_iter_mut().flatten().for_each(|surface| {
            self.gather(surface, |place| places.find(place).map(|id| &corners[id.0 as usize]));
        });
        Ok(())
    }

    fn to_grid(&self, vector: Vec3) -> Vec3 {
        let plane = self.plan.grid.plane();
        Vec3::from_array([plane.u(), plane.v(), plane.normal()].map(|axis| axis.as_vec3().dot(vector)))
    }

    fn corner(&self, place: Cell, cells: &CellSet, [all, kept]: &[CellLists; 2]) -> Corner {
        let local = (IVec3::from(place).as_dvec3() + NUDGE) * self.plan.grid.cell_size();
        let position = (self.plan.grid.plane().world_from_local(local) - self.plan.origin).as_vec3();
        let dropped_from =
            |cell: CellId| all.get(cell).iter().filter(move |id| kept.get(cell).binary_search(id).is_err());
        let dropped = steps().filter_map(|step| cells.find(moved(place, -step))).flat_map(dropped_from);
        let floor = dropped
            .map(|&id| Incident::new(self.light(id), position))
            .filter(Incident::may_fade)
            .fold(0.0, |floor, arriving| arriving.lux.max_element().max(floor));
        let mut corner = Corner { position, floor, ..Corner::default() };
        for &id in cells.find(place).filter(|_| floor > 0.0).map_or(&[][..], |cell| all.get(cell)) {
            let arriving = Incident::new(self.light(id), position);
            let faded = 1.0 - arriving.above_floor(floor);
            let lux = arriving.lux * (faded * arriving.above_cutoff(arriving.towards, self.plan.cutoff_lux));
            if lux.max_element() <= 0.0 {
                continue;
            }
            let tested = self.shadowed() && arriving.casts_shadow();
            let seen = !tested || self.is_clear(arriving.shadow_ray(position), arriving.caster_layers());
            for (axis, cosine) in self.to_grid(arriving.towards).to_array().into_iter().enumerate() {
                let face = 2 * axis + usize::from(cosine < 0.0);
                corner.unshadowed[face] += lux * cosine.abs();
                corner.shadowed[face] += lux * (cosine.abs() * f32::from(seen));
            }
        }
        corner
    }

    fn gather<'a>(&self, surface: &mut Surface, corner_at: impl Fn(Cell) -> Option<&'a Corner>) {
        let (grid, world) = (&self.plan.grid, self.in_world(surface.position));
        let place = grid.cell_at(world);
        let within = (grid.plane().local_from_world(world) / grid.cell_size()
            - IVec3::from(place).as_dvec3())
        .as_vec3();
        let normal = self.to_grid(surface.normal);
        let on_surface = |faces: &[Vec3; 6]| -> Vec3 {
            (0..3).map(|axis| faces[2 * axis + usize::from(normal[axis] < 0.0)] * normal[axis].powi(2)).sum()
        };
        let [mut whole, mut seen, mut seen_shadowed] = [Vec3::ZERO; 3];
        for step in steps() {
            let Some(corner) = corner_at(moved(place, step)).filter(|corner| corner.floor > 0.0) else {
                continue;
            };
            let weight =
                Vec3::select(step.cmpeq(IVec3::ONE), within, 1.0 - within).max(Vec3::ZERO).element_product();
            let unshadowed = weight * on_surface(&corner.unshadowed);
            surface.floor += weight * corner.floor;
            whole += unshadowed;
            let ray = Ray::new(surface.position, corner.position - surface.position, 1.0);
            if unshadowed.max_element() > 0.0 && (!self.shadowed() || self.is_clear(ray, Layers::ALL)) {
                seen += unshadowed;
                seen_shadowed += weight * on_surface(&corner.shadowed);
            }
        }
        surface.smooth_lux += whole * (seen_shadowed / seen.max(Vec3::splat(1e-30)));
    }
}
