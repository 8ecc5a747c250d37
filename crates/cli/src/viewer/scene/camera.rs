//! A camera that orbits a point, or flies. Up is +y.

use lampgrid::glam::{DVec3, EulerRot, Quat, Vec2, Vec3};
use lampgrid::{Camera, Lens};

const RADIANS_A_POINT: f32 = 0.005;

pub struct CameraController {
    pub camera: Camera,
    /// To the point that it orbits, which also sets its speed.
    pub distance: f32,
}

impl CameraController {
    pub fn new(mut camera: Camera, distance: f32) -> Self {
        camera.far = f32::INFINITY;
        Self { camera, distance }
    }

    pub fn pivot(&self) -> DVec3 {
        self.camera.position + (self.camera.rotation * Vec3::NEG_Z * self.distance).as_dvec3()
    }

    pub fn look(&mut self, drag: Vec2) {
        let (yaw, pitch, _) = self.camera.rotation.to_euler(EulerRot::YXZ);
        let turn = drag * RADIANS_A_POINT;
        self.camera.rotation =
            Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-1.55, 1.55), 0.0);
    }

    pub fn orbit(&mut self, drag: Vec2) {
        let pivot = self.pivot();
        self.look(drag);
        self.camera.position += pivot - self.pivot();
    }

    /// Moves along its own axes, by fractions of its distance.
    pub fn travel(&mut self, step: Vec3) {
        self.camera.position += (self.camera.rotation * step * self.distance).as_dvec3();
    }

    /// A factor below 1 comes nearer.
    pub fn zoom(&mut self, factor: f32) {
        if let Lens::Orthographic { half_height } = &mut self.camera.lens {
            *half_height = (*half_height * factor).clamp(1e-9, 1e15);
        } else if (1e-9..1e15).contains(&(self.distance * factor)) {
            self.travel(Vec3::Z * (factor - 1.0));
            self.distance *= factor;
            self.camera.near = self.camera.near.min(0.05 * self.distance);
        }
    }
}
