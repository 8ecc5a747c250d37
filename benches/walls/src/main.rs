//! Times lampgrid-walls, CGAL and geo-visibility on the same walls, and prints Markdown tables.

mod peers;
mod scenes;

use lampgrid_walls::{DVec2, Lighting, View, Wall, Walls};
use peers::{Run, best};
use scenes::{Kind, scene};

const KINDS: [Kind; 3] = [Kind::Rooms, Kind::Scatter, Kind::Crossing];
const COUNTS: [usize; 2] = [1_000, 100_000];
const EYES: usize = 1_000;
const RADIUS: f64 = 4.0;

fn main() {
    against_peers();
    radius_and_edits();
}

fn against_peers() {
    println!("Microseconds a query (milliseconds of set-up)\n");
    println!("| map | walls | lampgrid | CGAL, inexact | CGAL, exact | geo-visibility |");
    println!("|---|--:|--:|--:|--:|--:|");
    for kind in KINDS {
        for count in COUNTS {
            let scene = scene(kind, count, EYES);
            let (ours, exact) = (peers::lampgrid(&scene), peers::cgal(&scene, "exact"));
            let wrong = |run: &Run| {
                let pairs = run.areas.iter().zip(&exact.areas);
                pairs.filter(|(area, truth)| !(-1e-6..1e-6).contains(&(*area / *truth - 1.0))).count()
            };
            assert_eq!(wrong(&ours), 0, "areas differ from CGAL's exact ones");
            let cell = |run: &Run| {
                let times = format!("{:.1} ({:.1})", run.query * 1e6, run.set_up * 1e3);
                match wrong(run) {
                    0 => times,
                    wrong => format!("{times}, {wrong} of {} failed", run.areas.len()),
                }
            };
            let [inexact, geo] = if kind == Kind::Crossing {
                ["unsupported"; 2].map(String::from)
            } else {
                [cell(&peers::cgal(&scene, "inexact")), cell(&peers::geo_visibility(&scene))]
            };
            println!("| {kind:?} | {count} | {} | {inexact} | {} | {geo} |", cell(&ours), cell(&exact));
        }
    }
}

fn radius_and_edits() {
    println!("\nMicroseconds, with a radius of {RADIUS}\n");
    println!(
        "| map | walls | query, one district | query, anywhere | move a wall | move and relight | lamps relit |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for kind in KINDS {
        for count in COUNTS {
            let scene = scene(kind, count, EYES);
            let mut walls = Walls::from_walls(scene.walls.iter().copied()).unwrap();
            let view = |eye: DVec2| View::at(eye).with_radius(RADIUS);
            // Every disc lies wholly among the walls, so that each query has as much to see.
            let [district, anywhere] = [22.0, scene.side - 2.0 * RADIUS - 1.0].map(|width| {
                let views: Vec<_> =
                    scene.eyes.iter().map(|eye| view(eye / scene.side * width + RADIUS)).collect();
                best(&views, |view| walls.visibility(*view).unwrap().polygon().unwrap()) * 1e6
            });

            let mut lighting = Lighting::new(walls.clone());
            let mut random = fastrand::Rng::with_seed(2);
            for _ in 0..count / 10 {
                lighting.add_lamp(view(DVec2::new(random.f64(), random.f64()) * scene.side)).unwrap();
            }
            lighting.update();
            let movers: Vec<_> = walls.iter().step_by(count / 500).take(480).collect();
            let mut moved = |wall: &Wall| {
                let step = DVec2::new(random.f64(), random.f64()) - 0.5;
                Wall::new(wall.ends[0] + step, wall.ends[1] + step)
            };
            let bare = best(&movers, |(id, wall)| walls.set(*id, moved(wall)).unwrap()) * 1e6;
            let (mut moves, mut relit) = (0.0, 0.0);
            let lit = best(&movers, |(id, wall)| {
                lighting.set_wall(*id, moved(wall)).unwrap();
                moves += 1.0;
                relit += lighting.update().len() as f64;
            }) * 1e6;
            let lamps = relit / moves;
            println!(
                "| {kind:?} | {count} | {district:.1} | {anywhere:.1} | {bare:.1} | {lit:.1} | {lamps:.1} |"
            );
        }
    }
}
