//! A game server with no GPU asks whether a thief stands in the light.

use anyhow::Result;
use glam::{DVec3, Vec3, dvec3};
use lampgrid_cluster::{Capacity, Clusters, Grid, Light, LightId, Plane};
use lampgrid_scene::{Instance, Layers, Material, Mesh, Scene, Transform};
use lampgrid_trace::{Ray, SceneBvh};

struct Street {
    lamps: Vec<Light>,
    clusters: Clusters,
    geometry: SceneBvh,
}

impl Street {
    /// Only the lamps of the point's own cell are tried, however many the street has.
    fn lux_at(&self, point: DVec3) -> f32 {
        let arrivals = self.clusters.at(point).iter().map(|id| self.lamps[id.0 as usize].incident(point));
        let from = (point - self.geometry.origin()).as_vec3();
        let seen = arrivals
            .filter(|it| !self.geometry.any(Ray::new(from, it.towards, it.distance), Layers::ALL, |_| true));
        seen.fold(0.0, |lux, arrival| lux + arrival.lux.max_element())
    }
}

fn main() -> Result<()> {
    let lamp = |number: u32| Light::point(dvec3(20.0 * f64::from(number), 3.0, 0.0), 100.0).with_range(10.0);
    let lamps: Vec<Light> = (0..10_000).map(lamp).collect();
    let clusters = Clusters::assign(&Grid::flat(Plane::XZ, 4.0)?, &lamps, Capacity::UNLIMITED)?;
    let mut street = Street { lamps, clusters, geometry: SceneBvh::default() };

    let mut scene = Scene::new();
    let wood = scene.add_material(Material::default())?;
    let cart = scene.add_mesh(Mesh::cuboid(Vec3::new(1.0, 0.0, -1.0), Vec3::new(2.0, 2.5, 1.0), wood))?;
    let cart = scene.add_instance(Instance::new(cart, Transform::IDENTITY))?;
    let thief = dvec3(3.0, 1.0, 0.0);
    street.geometry.sync(&scene, DVec3::ZERO);
    println!("behind the cart: {:.1} lux", street.lux_at(thief));

    scene.move_instance(cart, Transform::from_translation(5.0 * DVec3::Z))?;
    street.geometry.sync(&scene, DVec3::ZERO);
    println!("the cart has gone: {:.1} lux", street.lux_at(thief));

    street.lamps[0].intensity = 0.0;
    street.clusters.set(LightId(0), street.lamps[0])?;
    println!("the lamp is out: {:.1} lux", street.lux_at(thief));
    Ok(())
}
