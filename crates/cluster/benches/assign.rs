//! Assigns the lights of the benchmark town to 2 m cells, on one thread.

#[path = "../tests/it/town.rs"]
mod town;

use std::error::Error;
use std::hint::black_box;

use criterion::Criterion;
use lampgrid_cluster::glam::{DVec3, dvec3};
use lampgrid_cluster::*;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let grid = Grid::flat(Plane::XZ, 2.0)?;
    let lights = town::town_lights(16_384);
    all_cells(&mut criterion, &grid, &lights)?;
    moves(&mut criterion, &grid, &lights)?;
    chosen_cells(&mut criterion)?;
    plain_loop(&mut criterion, &grid, &lights)?;
    criterion.final_summary();
    Ok(())
}

fn all_cells(criterion: &mut Criterion, flat: &Grid, lights: &[Light]) -> Outcome {
    for (name, grid, options) in [
        ("light-major", *flat, Options::default()),
        ("cell-major", *flat, Options::default().with_order(Order::CellMajor)),
        ("capacity 8", *flat, Capacity::at_most(8)?.into()),
        ("layered", Grid::layered(Plane::XZ, 2.0)?, Options::default()),
    ] {
        let mut clusters = Clusters::assign(&grid, lights, options)?;
        criterion.bench_function(&format!("build/{name}"), |bencher| {
            bencher.iter(|| clusters.reassign(black_box(lights)).expect("the lights were accepted before"));
        });
    }
    Ok(())
}

/// Each frame a different hundredth of the lights moves, out to a random bearing from its home.
fn moves(criterion: &mut Criterion, grid: &Grid, lights: &[Light]) -> Outcome {
    for metres in [0.2, 2.0, 20.0] {
        let mut clusters = Clusters::assign(grid, lights, Options::default())?;
        let mut random = fastrand::Rng::with_seed(2);
        let bearings = (0..997).map(|_| (random.f64() * std::f64::consts::TAU).sin_cos());
        let steps: Vec<DVec3> = bearings.map(|(sin, cos)| metres * dvec3(cos, 0.0, sin)).collect();
        let mut steps = steps.iter().cycle();
        let mut firsts = (0..100).cycle();
        criterion.bench_function(&format!("move 1%/{metres} m"), |bencher| {
            bencher.iter(|| {
                let moving = (firsts.next().unwrap_or(0)..lights.len()).step_by(100);
                for (id, step) in moving.zip(&mut steps) {
                    let mut light = lights[id];
                    light.position += *step;
                    clusters.set(LightId(id as u32), light).expect("the light is valid");
                }
            });
        });
    }
    Ok(())
}

/// A million cubes at street level, among 262,144 lights.
fn chosen_cells(criterion: &mut Criterion) -> Outcome {
    let grid = Grid::layered(Plane::XZ, 2.0)?;
    let lights = town::town_lights(262_144);
    let cells: Vec<_> =
        CellBox { min: Cell::new(-500, -500, 0), max: Cell::new(499, 499, 0) }.cells().collect();
    let mut lists = CellLists::default();
    for (name, order) in [("light-major", Order::LightMajor), ("cell-major", Order::CellMajor)] {
        let options = Options::default().with_order(order);
        criterion.bench_function(&format!("chosen/{name}"), |bencher| {
            let lights = (0..).map(LightId).zip(lights.iter().copied());
            bencher.iter(|| {
                lists.assign(&grid, &cells, lights.clone(), &options).expect("the lights are valid")
            });
        });
    }
    Ok(())
}

/// Tests every light's disc against every lit cell.
fn plain_loop(criterion: &mut Criterion, grid: &Grid, lights: &[Light]) -> Outcome {
    let clusters = Clusters::assign(grid, lights, Options::default())?;
    let centers: Vec<_> = clusters.spans().map(|(cell, _)| grid.center(cell).as_vec3()).collect();
    let discs: Vec<_> =
        lights.iter().map(|light| (light.position.as_vec3(), light.effective_range(0.0).powi(2))).collect();
    let half = 0.5 * grid.cell_size() as f32;
    let mut ids = Vec::new();
    let mut ends = Vec::new();
    criterion.bench_function("plain loop", |bencher| {
        bencher.iter(|| {
            ids.clear();
            ends.clear();
            for center in &centers {
                for (id, (position, squared)) in (0_u32..).zip(&discs) {
                    let [x, z] =
                        [position.x - center.x, position.z - center.z].map(|to| (to.abs() - half).max(0.0));
                    if x * x + z * z <= *squared {
                        ids.push(id);
                    }
                }
                ends.push(ids.len());
            }
            black_box((&ids, &ends));
        });
    });
    Ok(())
}
