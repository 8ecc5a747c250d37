//! Times what must not slow down: a memory over 100,000 steps, and walls that all cross.

use std::f64::consts::{PI, TAU};
use std::time::Instant;

use lampgrid_walls::{DVec2, Lighting, Memory, View, Wall, Walls, WallsError, plugs};

const STEPS: u32 = 100_000;
/// A step's time is the mean of so many around it.
const TIMED_STEPS: u32 = 200;
const ROOM: DVec2 = DVec2::new(20.0, 10.0);

/// A row of rooms, each with a partition and two lamps.
fn rooms(count: u32) -> Result<Lighting, WallsError> {
    let mut map = Lighting::default();
    for corner in (0..count).map(|room| ROOM.with_y(0.0) * f64::from(room)) {
        let walls =
            [[0.0, 0.0, 20.0, 0.0], [0.0, 10.0, 20.0, 10.0], [0.0, 2.0, 0.0, 10.0], [10.0, 0.0, 10.0, 6.0]];
        for [x, y, far_x, far_y] in walls {
            map.add_wall(Wall::new(corner + DVec2::new(x, y), corner + DVec2::new(far_x, far_y)))?;
        }
        for lamp in [DVec2::new(5.0, 4.0), DVec2::new(14.0, 7.0)] {
            map.add_lamp(View::at(corner + lamp).with_radius(6.0))?;
        }
    }
    Ok(map)
}

/// A token paces to and fro, and goes on to the next room after every `stay` steps.
fn pace(name: &str, stay: u32) -> Result<(), WallsError> {
    let map = rooms(STEPS.div_ceil(stay))?;
    let mut memory = Memory::new();
    let mut times = Vec::new();
    for step in 0..STEPS {
        let sway = (DVec2::new(0.031, 0.0473) * f64::from(step)).map(f64::sin);
        let eye = ROOM * (0.5 + 0.45 * sway + DVec2::X * f64::from(step / stay));
        let seen = map.sight(View::at(eye).with_radius(4.0))?.region()?;
        let started = Instant::now();
        memory.update(seen);
        times.push(1e3 * started.elapsed().as_secs_f64());
    }
    let mean = |last: u32| {
        times[(last - TIMED_STEPS) as usize..last as usize].iter().sum::<f64>() / f64::from(TIMED_STEPS)
    };
    let corners: usize = memory.explored().polygons().iter().flatten().map(Vec::len).sum();
    let [early, late] = [1000 + TIMED_STEPS / 2, STEPS].map(mean);
    println!("{name}: {early:.2} ms at step 1,000 and {late:.2} ms at step 100,000, with {corners} corners");
    Ok(())
}

fn crowd(name: &str, eye: DVec2, wall: impl Fn(DVec2) -> Wall) -> Result<(), WallsError> {
    const PRIME: u64 = 7919;
    for count in [2_000, 20_000, 200_000] {
        let direction =
            |index: u64| DVec2::from_angle(TAU * (index * PRIME % count) as f64 / count as f64 + 0.1);
        let list: Vec<Wall> = (0..count).map(direction).map(&wall).collect();
        let started = Instant::now();
        let seen = Walls::from_walls(list.iter().copied())?.visibility(View::at(eye).with_radius(200.0))?;
        let corners = seen.region()?.polygons().iter().flatten().map(Vec::len).sum::<usize>();
        let query = started.elapsed();
        plugs(&list, 0.01)?;
        println!(
            "{count} walls {name}: {query:.0?} for {corners} corners, and {:.0?} for gaps",
            started.elapsed() - query
        );
    }
    Ok(())
}

fn main() -> Result<(), WallsError> {
    let tangent = |out: DVec2| Wall::new(10.0 * out - 35.0 * out.perp(), 10.0 * out + 35.0 * out.perp());
    let diameter = |out: DVec2| {
        let out = DVec2::from_angle(0.5 * out.to_angle().rem_euclid(2.0 * PI));
        Wall::new(20.0 * out, -20.0 * out)
    };
    crowd("that ring the eye", DVec2::new(1.0, 2.0), tangent)?;
    crowd("through a point, from outside", DVec2::new(-45.0, 0.5), diameter)?;
    crowd("through a point, from among them", DVec2::new(3.0, 0.5), diameter)?;
    pace("in one room", STEPS)?;
    pace("through 500 rooms", TIMED_STEPS)
}
