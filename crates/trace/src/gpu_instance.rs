use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat3, Vec3, Vec4};
use lampgrid_scene::{Instance, Layers};

/// An instance as rays meet it. All zeros stands for one that is hidden or removed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct GpuInstance {
    /// In xyz, the rows of the inverse linear part. In w, the translation from the hierarchy's
    /// origin, which is subtracted first, so that no precision is lost far from it.
    pub object_from_world: [Vec4; 3],
    /// The root of the mesh's tree.
    pub root: u32,
    /// The instance's layers in the low byte, [`PRESENT`](Self::PRESENT) and [`MIRRORED`](Self::MIRRORED),
    /// and in the third byte the exponent of its size as a float.
    pub flags: u32,
    /// The mesh's index in the scene.
    pub mesh: u32,
    /// The greatest factor by which the linear part can lengthen a coordinate.
    pub stretch: f32,
    /// In xyz, the rows of the linear part. In w, the same translation again.
    pub world_from_object: [Vec4; 3],
}

impl GpuInstance {
    /// The instance is drawn.
    pub const PRESENT: u32 = 1 << 8;
    /// The transform reverses the winding of triangles.
    pub const MIRRORED: u32 = 1 << 9;
    /// Its pieces in the [flat tree](crate::SceneBvh::flatten), if there is one, stand for it.
    pub(crate) const FLATTENED: u32 = 1 << 10;

    /// `None` if the transform leaves nothing with an area.
    #[inline]
    pub(crate) fn new(instance: &Instance, origin: DVec3, root: u32, size: f32) -> Option<Self> {
        let mut linear = instance.transform.linear;
        if linear.determinant() == 0.0 {
            linear = thickened(linear);
        }
        let inverse = linear.try_inverse().filter(Mat3::is_finite)?;
        let translation = (instance.transform.translation - origin).as_vec3();
        let rows = |matrix: Mat3| [0, 1, 2].map(|row| matrix.row(row).extend(translation[row]));
        let mirrored = if linear.determinant() < 0.0 { Self::MIRRORED } else { 0 };
        Some(Self {
            object_from_world: rows(inverse),
            root,
            flags: u32::from(instance.layers.0)
                | Self::PRESENT
                | mirrored
                | (size.abs().to_bits() >> 23) << 16,
            mesh: instance.mesh.index(),
            stretch: (linear.abs() * Vec3::ONE).max_element(),
            world_from_object: rows(linear),
        })
    }

    #[inline]
    pub(crate) fn is_flattened(&self) -> bool {
        self.flags & Self::FLATTENED != 0
    }

    /// See [`Instance::layers`].
    #[inline]
    pub fn layers(&self) -> Layers {
        Layers(self.flags as u8)
    }

    /// Where the object's origin lies, from the hierarchy's origin.
    #[inline]
    pub fn translation(&self) -> Vec3 {
        let [x, y, z] = &self.object_from_world;
        Vec3::new(x.w, y.w, z.w)
    }

    /// A vector of the world in the object's space.
    #[inline]
    pub fn vector_to_object(&self, vector: Vec3) -> Vec3 {
        times(&self.object_from_world, vector)
    }

    /// A vector of the object in the world.
    #[inline]
    pub fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        times(&self.world_from_object, vector)
    }

    /// A normal of the object in the world, not of unit length.
    #[inline]
    pub fn normal_to_world(&self, normal: Vec3) -> Vec3 {
        let [x, y, z] = self.object_from_world.map(Vec4::truncate);
        x * normal.x + y * normal.y + z * normal.z
    }
}

/// The product of a matrix, given by its rows, and a vector.
#[inline]
fn times([x, y, z]: &[Vec4; 3], vector: Vec3) -> Vec3 {
    Vec3::new(x.truncate().dot(vector), y.truncate().dot(vector), z.truncate().dot(vector))
}

/// A scale of 0 along one axis flattens an object but leaves it visible. Rays need an inverse, so
/// that axis gets a hair's breadth.
fn thickened(linear: Mat3) -> Mat3 {
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let own = linear.col(axis);
        let next = linear.col((axis + 1) % 3);
        let last = linear.col((axis + 2) % 3);
        if own == Vec3::ZERO { next.cross(last).normalize_or_zero() * (1e-7 * next.length()) } else { own }
    });
    Mat3::from_cols(x, y, z)
}
