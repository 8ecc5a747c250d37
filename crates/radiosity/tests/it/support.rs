use std::f32::consts::PI;

use glam::{DVec3, Vec2, Vec3};
use lampgrid_radiosity::{Budget, Options, Side, Solution, Solver};
use lampgrid_scene::{Handle, Instance, Light, Material, Mesh, Scene, Transform};

pub fn grey(reflectance: f32, exitance: f32) -> Material {
    let mut material = Material::diffuse(Vec3::splat(reflectance));
    material.emission = Vec3::splat(exitance / PI);
    material
}

pub fn place(scene: &mut Scene, mesh: Mesh) -> Handle<Instance> {
    let mesh = scene.add_mesh(mesh).unwrap();
    scene.add_instance(Instance::new(mesh, Transform::IDENTITY)).unwrap()
}

/// A parallelogram that faces along `u × v`.
pub fn quad(scene: &mut Scene, corner: Vec3, u: Vec3, v: Vec3, material: Material) -> Handle<Instance> {
    let material = scene.add_material(material).unwrap();
    let corners = vec![corner, corner + u, corner + u + v, corner + v];
    place(scene, Mesh::new(corners, vec![[0, 1, 2], [0, 2, 3]], material))
}

pub fn cuboid(scene: &mut Scene, min: [f32; 3], max: [f32; 3], material: Material) -> Handle<Instance> {
    let material = scene.add_material(material).unwrap();
    place(scene, Mesh::cuboid(min.into(), max.into(), material))
}

/// A box from the origin to `size` that faces inwards: −x, +x, −y, +y, −z, +z.
pub fn room(scene: &mut Scene, size: Vec3, material: impl Fn(usize) -> Material) -> [Handle<Instance>; 6] {
    std::array::from_fn(|face| {
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(face / 2 + turn) % 3] * size);
        let (corner, u, v) = if face % 2 == 0 { (Vec3::ZERO, u, v) } else { (along, v, u) };
        quad(scene, corner, u, v, material(face))
    })
}

/// A room of 2 m with a lamp, and a box on its floor.
pub fn furnished() -> (Scene, Handle<Instance>) {
    let mut scene = Scene::new();
    room(&mut scene, Vec3::splat(2.0), |face| {
        Material::diffuse(Vec3::new(0.6, 0.3 + 0.07 * face as f32, 0.4))
    });
    scene.add_light(Light::point(DVec3::new(1.0, 1.7, 1.1), 10.0)).unwrap();
    let chest = cuboid(&mut scene, [-0.2, 0.0, -0.25], [0.2, 0.6, 0.25], grey(0.2, 0.0));
    scene.move_instance(chest, Transform::from_translation(DVec3::new(0.6, 0.0, 0.7))).unwrap();
    (scene, chest)
}

pub fn options(size: f32, rays: u32) -> Options {
    Options::default().with_element_size(size).with_rays(rays)
}

pub fn settle(solver: &mut Solver, scene: &Scene) -> Solution {
    solver.sync(scene).unwrap();
    assert!(solver.step(Budget::Unlimited).converged);
    solver.solution()
}

pub fn solve(scene: &Scene, options: Options) -> Solution {
    settle(&mut Solver::new(options).unwrap(), scene)
}

/// A point on the front of a triangle.
pub struct Probe {
    pub instance: u32,
    pub triangle: u32,
    pub weights: Vec2,
    pub position: Vec3,
    pub area: f32,
}

impl Probe {
    pub fn read(&self, solution: &Solution) -> Vec3 {
        solution.irradiance(self.instance, self.triangle, Side::Front, self.weights)
    }
}

/// The centres of the `side²` equal parts of every visible triangle.
pub fn probes(scene: &Scene, side: u32) -> Vec<Probe> {
    let mut probes = Vec::new();
    for (handle, instance) in scene.instances().iter().filter(|(_, instance)| instance.visible) {
        let mesh = scene.meshes().get(instance.mesh).unwrap();
        for (corners, triangle) in mesh.triangles.iter().zip(0..) {
            let [a, b, c] =
                corners.map(|it| instance.transform.point(mesh.pose.positions[it as usize]).as_vec3());
            let area = 0.5 * (b - a).cross(c - a).length() / (side * side) as f32;
            probes.extend((0..side * side).map(|cell| {
                let at = (Vec2::new((cell % side) as f32, (cell / side) as f32) + 1.0 / 3.0) / side as f32;
                let weights = if at.element_sum() < 1.0 { at } else { 1.0 - at };
                let position = a + (b - a) * weights.x + (c - a) * weights.y;
                Probe { instance: handle.index(), triangle, weights, position, area }
            }));
        }
    }
    probes
}

/// The mean red irradiance on an instance.
pub fn mean(scene: &Scene, solution: &Solution, instance: Handle<Instance>) -> f32 {
    let own = probes(scene, 32).into_iter().filter(|probe| probe.instance == instance.index());
    let sums: Vec2 = own.map(|probe| Vec2::new(probe.read(solution).x, 1.0) * probe.area).sum();
    sums.x / sums.y
}

/// The integral of the absolute difference, over that of `truth`.
pub fn error(scene: &Scene, solution: &Solution, truth: &Solution) -> f32 {
    let both = |probe: &Probe| {
        let got = probe.read(solution);
        let wanted = probe.read(truth);
        Vec2::new((got - wanted).abs().element_sum(), wanted.element_sum()) * probe.area
    };
    let sums: Vec2 = probes(scene, 12).iter().map(both).sum();
    sums.x / sums.y.max(1e-3)
}

#[track_caller]
pub fn assert_within_a_percent(got: f32, wanted: f32) {
    assert!((got / wanted - 1.0).abs() < 0.01, "{got} is not within 1% of {wanted}");
}
