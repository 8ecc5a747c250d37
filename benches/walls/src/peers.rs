//! The same queries, asked of each library.

use std::fmt::Write as _;
use std::hint::black_box;
use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::Instant;

use geo::Area;
use geo_visibility::Visibility;
use lampgrid_walls::{DVec2, View, Walls};

use crate::scenes::Scene;

const ROUNDS: usize = 9;

/// Seconds of set-up and of one query, and the area seen from each eye that was tried.
pub struct Run {
    pub set_up: f64,
    pub query: f64,
    pub areas: Vec<f64>,
}

/// The seconds that `work` takes for each item, in the best of several rounds.
pub fn best<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    let round = |_| {
        let start = Instant::now();
        items.iter().for_each(|item| drop(black_box(work(item))));
        start.elapsed().as_secs_f64() / items.len() as f64
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}

pub fn lampgrid(scene: &Scene) -> Run {
    let start = Instant::now();
    let walls = Walls::from_walls(scene.walls.iter().copied()).unwrap();
    let set_up = start.elapsed().as_secs_f64();
    let seen = |eye: &DVec2| walls.visibility(View::at(*eye)).unwrap();
    let query = best(&scene.eyes, |eye| seen(eye).polygon().unwrap());
    Run { set_up, query, areas: scene.eyes.iter().map(|eye| seen(eye).area()).collect() }
}

pub fn cgal(scene: &Scene, kernel: &str) -> Run {
    let mut input = format!("{}\n", scene.walls.len());
    for [a, b] in scene.walls.iter().map(|wall| wall.ends) {
        writeln!(input, "{} {} {} {}", a.x, a.y, b.x, b.y).unwrap();
    }
    writeln!(input, "{}", scene.eyes.len()).unwrap();
    for eye in &scene.eyes {
        writeln!(input, "{} {}", eye.x, eye.y).unwrap();
    }
    let mut program = Command::new(env!("CGAL_PROGRAM"));
    program.args([kernel, &ROUNDS.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = program.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "CGAL failed: {}", output.status);
    let numbers: Vec<f64> =
        String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect();
    Run { set_up: numbers[0], query: numbers[1], areas: numbers[2..].to_vec() }
}

/// It sweeps every wall for each query, so it is given only the first few eyes.
pub fn geo_visibility(scene: &Scene) -> Run {
    let lines: Vec<_> = scene
        .walls
        .iter()
        .map(|wall| geo::Line::new(wall.ends[0].to_array(), wall.ends[1].to_array()))
        .collect();
    let eyes = &scene.eyes[..(50_000 / lines.len()).max(2)];
    let seen = |eye: &DVec2| geo::Point::new(eye.x, eye.y).visibility(lines.as_slice());
    Run {
        set_up: 0.0,
        query: best(eyes, seen),
        areas: eyes.iter().map(|eye| seen(eye).unsigned_area()).collect(),
    }
}
