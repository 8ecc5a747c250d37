//! Times the solver on a glTF file.
//!
//! ```text
//! bounce solve SCENE SIZE [RAYS]    time to 5% unshot and to the end; elements and memory
//! bounce edit SCENE SIZE SECONDS [TOLERANCE]
//!                                   error against time, as CSV, after the first object that
//!                                   animation 0 moves has jumped to its place at SECONDS; the
//!                                   tolerance must be well below the share of light that changes
//! ```

use std::error::Error;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use lampgrid_radiosity::{Budget, Options, Side, Solution, Solver, Strategy};
use lampgrid_scene::Scene;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const PROBES: f64 = 200_000.0;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let options = |size: &str| size.parse().map(|size| Options::default().with_element_size(size));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["solve", file, size] => solve(file, options(size)?),
        ["solve", file, size, rays] => solve(file, options(size)?.with_rays(rays.parse()?)),
        ["edit", file, size, seconds] => edit(file, options(size)?, seconds.parse()?),
        ["edit", file, size, seconds, tolerance] => {
            let mut options = options(size)?;
            options.tolerance = tolerance.parse()?;
            edit(file, options, seconds.parse()?)
        }
        _ => {
            eprintln!("usage: bounce solve SCENE SIZE [RAYS] | bounce edit SCENE SIZE SECONDS [TOLERANCE]");
            Ok(())
        }
    }
}

fn solve(file: &str, options: Options) -> Outcome {
    let scene = lampgrid_gltf::load(file, &Default::default())?.scene;
    let start = Instant::now();
    let mut solver = Solver::new(options)?;
    solver.sync(&scene)?;
    println!("{:6.2} s  cut into patches", start.elapsed().as_secs_f32());
    while solver.step(Budget::Time(Duration::from_millis(50))).unshot > 0.05 {}
    println!("{:6.2} s  5% unshot", start.elapsed().as_secs_f32());
    let progress = solver.step(Budget::Unlimited);
    let pieces = solver.solution().pieces().len();
    println!(
        "{:6.2} s  converged, {:.3}% unshot, {pieces} pieces",
        start.elapsed().as_secs_f32(),
        100.0 * progress.unshot
    );
    println!("{:?}", solver.statistics());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    Ok(())
}

/// Points spread evenly over the fronts of all triangles: instance, triangle and weights.
struct Probes(Vec<(u32, u32, Vec2)>);

impl Probes {
    fn over(scene: &Scene) -> Self {
        let mut areas = Vec::new();
        for (handle, instance) in scene.instances().iter() {
            let Some(mesh) = scene.meshes().get(instance.mesh) else { continue };
            for (corners, triangle) in mesh.triangles.iter().zip(0..) {
                let [a, b, c] = corners.map(|it| instance.transform.point(mesh.pose.positions[it as usize]));
                areas.push((handle.index(), triangle, (b - a).cross(c - a).length()));
            }
        }
        let density = PROBES / areas.iter().map(|it| it.2).sum::<f64>();
        let mut random = fastrand::Rng::with_seed(1);
        let mut probes = Vec::new();
        for (instance, triangle, area) in areas {
            for _ in 0..(area * density + random.f64()) as u32 {
                let at = Vec2::new(random.f32(), random.f32());
                probes.push((instance, triangle, if at.element_sum() < 1.0 { at } else { 1.0 - at }));
            }
        }
        Self(probes)
    }

    fn read(&self, solution: &Solution) -> Vec<Vec3> {
        self.0
            .iter()
            .map(|&(instance, triangle, at)| solution.irradiance(instance, triangle, Side::Front, at))
            .collect()
    }
}

fn distance(one: &[Vec3], other: &[Vec3]) -> f64 {
    one.iter().zip(other).map(|(a, b)| f64::from((*a - *b).abs().element_sum())).sum()
}

/// The light at growing times until the solver has converged. Each time covers the sync, the steps
/// so far and one reading of the solution.
fn record(solver: &mut Solver, scene: &Scene, probes: &Probes) -> Outcome<Vec<(f64, Vec<Vec3>)>> {
    let start = Instant::now();
    solver.sync(scene)?;
    let mut spent = start.elapsed();
    let mut readings = Vec::new();
    while !solver.progress().converged {
        let start = Instant::now();
        solver.step(Budget::Time(spent.mul_f64(0.07).max(Duration::from_millis(4))));
        let stepped = start.elapsed();
        let solution = solver.solution();
        readings.push(((spent + start.elapsed()).as_secs_f64(), probes.read(&solution)));
        spent += stepped;
    }
    Ok(readings)
}

fn edit(file: &str, options: Options, seconds: f32) -> Outcome {
    let mut loaded = lampgrid_gltf::load(file, &Default::default())?;
    loaded.rig.pose(&mut loaded.scene, 0, 0.0)?;
    let before = loaded.scene.clone();
    loaded.rig.pose(&mut loaded.scene, 0, seconds.into())?;
    let mut instances = loaded.scene.instances().iter();
    let (moved, place) = instances
        .find(|(handle, now)| before.instances().get(*handle) != Some(now))
        .ok_or("nothing moves")?;
    let probes = Probes::over(&before);

    let mut runs = Vec::new();
    let mut old = Vec::new();
    let mut after = Scene::new();
    for (name, strategy) in
        [("redistribute first", Strategy::RedistributeFirst), ("interleave", Strategy::Interleave)]
    {
        let mut solver = Solver::new(options.with_strategy(strategy))?;
        after = before.clone();
        solver.sync(&after)?;
        solver.step(Budget::Unlimited);
        old = probes.read(&solver.solution());
        after.move_instance(moved, place.transform)?;
        runs.push((name, record(&mut solver, &after, &probes)?));
    }
    let mut solver = Solver::new(options)?;
    runs.push(("restart", record(&mut solver, &after, &probes)?));

    // Every run is measured against the restart's end, in shares of the whole change.
    let truth = probes.read(&solver.solution());
    let change = distance(&old, &truth);
    let whole = distance(&vec![Vec3::ZERO; truth.len()], &truth);
    eprintln!(
        "{} elements; the move changes {:.2}% of the light",
        solver.statistics().elements,
        100.0 * change / whole
    );
    println!("run,seconds,error");
    for (name, readings) in &runs {
        let errors: Vec<(f64, f64)> =
            readings.iter().map(|(time, light)| (*time, distance(light, &truth) / change)).collect();
        errors.iter().for_each(|(time, error)| println!("{name},{time:.4},{error:.5}"));
        let good = errors.windows(2).rfind(|pair| pair[0].1 > 0.1 && pair[1].1 <= 0.1).map(|pair| {
            let [(early, above), (late, below)] = [pair[0], pair[1]];
            early + (late - early) * (above - 0.1) / (above - below)
        });
        let (end, left) = errors.last().ok_or("nothing changed")?;
        eprintln!(
            "{name}: 90% good after {:.3} s; converged after {end:.2} s, with {:.1}% left",
            good.unwrap_or(f64::NAN),
            100.0 * left
        );
    }
    Ok(())
}
