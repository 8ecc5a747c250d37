//! Skinned figures that stroll in circles.

use std::f32::consts::PI;
use std::sync::Arc;

use fastrand::Rng;
use glam::{Mat4, Quat, Vec3, vec3};
use lampgrid_scene::{Deformer, Handle, Influence, Instance, Material, Mesh, Scene, Skin, Transform};

use crate::Result;
use crate::shapes::Shape;

const COUNT: u8 = 26;
const COATS: [Vec3; 4] =
    [vec3(0.6, 0.15, 0.12), vec3(0.15, 0.25, 0.5), vec3(0.7, 0.62, 0.45), vec3(0.2, 0.2, 0.22)];
const METRES_A_SECOND: f32 = 0.9;
const STRIDE_METRES: f32 = 1.3;
/// Where each limb hangs from, its length and radius, and the radians by which it swings.
const LIMBS: [(Vec3, f32, f32, f32); 4] = [
    (vec3(-0.1, 0.9, 0.0), 0.9, 0.09, 0.4),
    (vec3(0.1, 0.9, 0.0), 0.9, 0.09, -0.4),
    (vec3(-0.25, 1.42, 0.0), 0.62, 0.06, -0.35),
    (vec3(0.25, 1.42, 0.0), 0.62, 0.06, 0.35),
];

struct Walker {
    mesh: Handle<Mesh>,
    body: Handle<Instance>,
    radius: f32,
    first_angle: f32,
    /// 1 or −1.
    way: f32,
}

pub struct People {
    deformer: Arc<Deformer>,
    walkers: Vec<Walker>,
}

/// Joint 0 is the trunk's, and the limbs' follow.
fn figure() -> (Shape, Skin) {
    let trunk = [[0.0, 0.7], [0.24, 0.7], [0.17, 1.1], [0.22, 1.42], [0.06, 1.5], [0.05, 1.58]];
    let mut shape = Shape::default().lathe(Vec3::ZERO, 8, &trunk).ball(1.66 * Vec3::Y, 0.12);
    let mut influences = vec![Influence { joint: 0, weight: 1.0 }; shape.vertex_count()];
    for ((top, length, radius, _), joint) in LIMBS.into_iter().zip(1..) {
        shape = shape.lathe(top, 6, &[[0.0, -length], [0.7 * radius, -length], [radius, 0.0], [0.0, 0.04]]);
        influences.resize(shape.vertex_count(), Influence { joint, weight: 1.0 });
    }
    (shape, Skin { vertices: 0..influences.len(), per_vertex: 1, influences })
}

impl People {
    /// They circle the origin.
    pub fn add_to(scene: &mut Scene, random: &mut Rng) -> Result<Self> {
        let (shape, skin) = figure();
        let mut rest = None;
        let mut walkers = Vec::new();
        for (index, coat) in (0..COUNT).zip(COATS.into_iter().cycle()) {
            let mesh = shape.clone().mesh(scene.add_material(Material::diffuse(coat))?);
            rest.get_or_insert_with(|| mesh.pose.clone());
            let mesh = scene.add_mesh(mesh)?;
            let body = scene.add_instance(Instance::new(mesh, Transform::IDENTITY))?;
            let radius = 4.3 + 3.2 * f32::from(index) / f32::from(COUNT);
            let way = if random.bool() { 1.0 } else { -1.0 };
            walkers.push(Walker { mesh, body, radius, first_angle: 2.4 * f32::from(index), way });
        }
        Ok(Self {
            deformer: Arc::new(Deformer::new(rest.unwrap_or_default(), Vec::new(), &[skin])?),
            walkers,
        })
    }

    pub fn pose(&self, scene: &mut Scene, seconds: f64) -> Result<()> {
        for walker in &self.walkers {
            let angle = walker.first_angle + walker.way * METRES_A_SECOND * seconds as f32 / walker.radius;
            let turn = Quat::from_rotation_y(angle);
            scene.move_instance(
                walker.body,
                Transform::new((turn * Vec3::X * walker.radius).into(), turn, Vec3::ONE),
            )?;
            let step = (2.0 * PI * angle * walker.radius / STRIDE_METRES).sin();
            let limbs = LIMBS.map(|(top, .., swing)| {
                Mat4::from_translation(top)
                    * Mat4::from_rotation_x(swing * step)
                    * Mat4::from_translation(-top)
            });
            let joints = std::iter::once(Mat4::IDENTITY).chain(limbs).collect();
            scene.deform_mesh(walker.mesh, &self.deformer, joints, Vec::new())?;
        }
        Ok(())
    }
}
