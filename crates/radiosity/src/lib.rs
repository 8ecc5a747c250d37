//! Bounce light that follows edits to a scene, by the radiosity redistribution of George, Sillion
//! and Greenberg (1990).
//!
//! A [`Solver`] follows a [`Scene`](lampgrid_scene::Scene), and works in slices. After an edit it
//! corrects the light that it has, rather than starting again.
//!
//! ```
//! use glam::{DVec3, Vec2, Vec3};
//! use lampgrid_radiosity::{Budget, Options, Side, Solver};
//! use lampgrid_scene::{Instance, Light, Material, Mesh, Scene, Transform};
//!
//! let mut scene = Scene::new();
//! let red = scene.add_material(Material::diffuse(Vec3::new(0.8, 0.1, 0.1)))?;
//! let slab = scene.add_mesh(Mesh::cuboid(Vec3::new(-1.0, -0.1, -1.0), Vec3::new(1.0, 0.0, 1.0), red))?;
//! let floor = scene.add_instance(Instance::new(slab, Transform::IDENTITY))?;
//! let roof = scene.add_instance(Instance::new(slab, Transform::from_translation(DVec3::Y)))?;
//! scene.add_light(Light::point(DVec3::new(0.0, 0.5, 0.0), 40.0))?;
//!
//! let mut solver = Solver::new(Options::default().with_element_size(0.5))?;
//! let mut under_the_roof = |scene: &Scene| {
//!     solver.sync(scene)?;
//!     while !solver.step(Budget::Rays(100_000)).converged {}
//!     let lux = solver.solution().irradiance(roof.index(), 4, Side::Front, Vec2::splat(0.3));
//!     Ok::<_, lampgrid_radiosity::RadiosityError>(lux)
//! };
//! assert!(under_the_roof(&scene)?.x > 10.0);
//! scene.remove_instance(floor)?;
//! assert_eq!(under_the_roof(&scene)?, Vec3::ZERO);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod direct;
mod edit;
mod emitters;
mod form_factors;
mod gather;
mod material;
mod meshing;
mod nearby;
mod options;
mod patch;
mod patches;
mod pattern;
mod queue;
mod region;
mod scale;
mod schedule;
mod shape;
mod sky;
mod smooth;
mod solution;
mod solver;
mod survey;
mod system;
mod tracer;
mod triangle;
mod weld;
mod world;

pub use options::{Budget, Options, Progress, RadiosityError, Statistics, Strategy};
pub use solution::{Piece, Side, Solution};
pub use solver::Solver;
