//! Morph targets and skins, applied in that order.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3A, Mat4, Vec3, Vec3A};

use crate::error::{count, finite, in_range};
use crate::{Bounds, Pose, SceneError};

/// Bounds grow by this fraction of their coordinates, which covers the rounding of a blend.
const ROUNDING: f32 = 1e-5;

/// What one morph target adds to a run of vertices. Any list may be empty.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    /// Which of the weights scales it. Several runs may share one.
    pub target: usize,
    /// Where the run starts.
    pub first_vertex: usize,
    /// Added to the positions.
    pub positions: Vec<Vec3>,
    /// Added to the normals.
    pub normals: Vec<Vec3>,
    /// Added to the tangents.
    pub tangents: Vec<Vec3>,
}

/// One joint's share of a vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// Its place among the joints' matrices.
    pub joint: u32,
    /// At least 0. Those of one vertex are scaled to sum to 1.
    pub weight: f32,
}

/// The joints that move a run of vertices. A vertex whose weights are all 0 follows joint 0.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// Runs must be in order, and must not overlap. A vertex in none stays where it is.
    pub vertices: Range<usize>,
    /// How many influences each vertex has.
    pub per_vertex: usize,
    /// Those of the first vertex, then those of the second, and so on.
    pub influences: Vec<Influence>,
}

/// A box by its centre and half its size.
#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    center: Vec3A,
    half_size: Vec3A,
}

impl Extent {
    fn of(bounds: Bounds) -> Option<Self> {
        let extent = Self { center: bounds.center().as_vec3a(), half_size: (0.5 * bounds.size()).as_vec3a() };
        (!bounds.is_empty()).then_some(extent)
    }
}

/// A mesh's rest pose with its morph targets and its skin. Any number of meshes may share one.
#[derive(Debug)]
pub struct Deformer {
    rest: Pose,
    morphs: Vec<Morph>,
    influences: Vec<Influence>,
    /// Where each vertex's influences start, and where the last one's end.
    influence_starts: Vec<usize>,
    /// Of all the vertices at rest.
    whole: Option<Extent>,
    /// Of those that each joint moves, and of those that none does.
    by_joint: Vec<(Option<u32>, Extent)>,
    /// Of each morph's offsets, and of no offset.
    by_morph: Vec<Extent>,
}

/// The state of one mesh's [`Deformer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deformation {
    /// What is deformed.
    pub deformer: Arc<Deformer>,
    /// What each joint does to the rest pose. With none, the skin does nothing.
    pub joints: Vec<Mat4>,
    /// Of the morph targets. Any that are missing are 0.
    pub weights: Vec<f32>,
}

impl Deformation {
    /// The rest pose: no joints and no weights.
    pub fn new(deformer: Arc<Deformer>) -> Self {
        Self { deformer, joints: Vec::new(), weights: Vec::new() }
    }

    /// Checks it and finds its bounds. This needs no scene, so any number of threads can do it at once.
    pub fn check(self) -> Result<CheckedDeformation, SceneError> {
        self.deformer.check(&self.joints, &self.weights)?;
        let bounds = self.deformer.bounds(&self.joints, &self.weights)?;
        Ok(CheckedDeformation { deformation: self, bounds })
    }
}

/// A [`Deformation`] that is ready for [`Scene::set_deformation`](crate::Scene::set_deformation).
#[derive(Clone, Debug)]
pub struct CheckedDeformation {
    pub(crate) deformation: Deformation,
    pub(crate) bounds: Bounds,
}

impl Deformer {
    /// The most joints that a skin may name.
    pub const MAX_JOINTS: u32 = 1 << 16;

    /// Checks them, and measures what each joint and each morph can move.
    pub fn new(rest: Pose, morphs: Vec<Morph>, skins: &[Skin]) -> Result<Self, SceneError> {
        let vertices = rest.positions.len();
        rest.validate(vertices)?;
        for morph in &morphs {
            for offsets in [&morph.positions, &morph.normals, &morph.tangents] {
                let fits = morph.first_vertex.saturating_add(offsets.len()) <= vertices;
                in_range(fits, "a morph target runs past the last vertex")?;
                finite(offsets.iter().all(|offset| offset.is_finite()), "morph targets")?;
            }
        }
        let (influences, influence_starts) = list_influences(skins, vertices)?;
        let around = |points: &[Vec3]| Bounds::around(points.iter().map(|point| point.as_dvec3()));
        let of_morph = |morph: &Morph| Extent::of(around(&morph.positions).union(around(&[Vec3::ZERO])));
        let by_morph = morphs.iter().filter_map(of_morph).collect();
        let whole = Extent::of(around(&rest.positions));
        let mut deformer =
            Self { rest, morphs, influences, influence_starts, whole, by_joint: Vec::new(), by_morph };
        deformer.by_joint = deformer.measure_joints();
        Ok(deformer)
    }

    /// The pose before any morph target or joint.
    pub fn rest(&self) -> &Pose {
        &self.rest
    }

    /// The morph targets.
    pub fn morphs(&self) -> &[Morph] {
        &self.morphs
    }

    /// The joints that move a vertex, with weights above 0 that sum to 1.
    #[inline]
    pub fn influences(&self, vertex: usize) -> &[Influence] {
        match self.influence_starts.get(vertex..) {
            Some(&[start, end, ..]) => &self.influences[start..end],
            _ => &[],
        }
    }

    /// One more than the highest joint that moves a vertex.
    pub fn joint_count(&self) -> usize {
        self.by_joint.last().and_then(|&(joint, _)| joint).map_or(0, |joint| joint as usize + 1)
    }

    /// The vertices under these joints and weights, as [`Deformation`] describes them.
    pub fn pose(&self, joints: &[Mat4], weights: &[f32]) -> Result<Pose, SceneError> {
        self.check(joints, weights)?;
        Ok(self.pose_checked(joints, weights))
    }

    pub(crate) fn check(&self, joints: &[Mat4], weights: &[f32]) -> Result<(), SceneError> {
        if !joints.is_empty() && joints.len() < self.joint_count() {
            count("joints", joints.len(), self.joint_count())?;
        }
        finite(joints.iter().all(Mat4::is_finite) && weights.iter().all(|it| it.is_finite()), "positions")
    }

    pub(crate) fn pose_checked(&self, joints: &[Mat4], weights: &[f32]) -> Pose {
        let mut pose = self.rest.clone();
        for morph in &self.morphs {
            if let Some(&weight) = weights.get(morph.target).filter(|&&weight| weight != 0.0) {
                add_morph(&mut pose, morph, weight);
            }
        }
        if !joints.is_empty() {
            for vertex in 0..pose.positions.len() {
                let shares = self.influences(vertex).iter().map(|it| joints[it.joint as usize] * it.weight);
                if let Some(blend) = shares.reduce(|sum, share| sum + share) {
                    skin_vertex(&mut pose, vertex, blend);
                }
            }
        }
        pose.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        for tangent in &mut pose.tangents {
            *tangent =
                tangent.truncate().try_normalize().map(|unit| unit.extend(tangent.w)).unwrap_or_default();
        }
        pose
    }

    /// A box that holds the [`pose`](Self::pose), at a cost that follows the joints and not the vertices.
    /// A blended vertex lies between the places where its joints would each put it.
    pub(crate) fn bounds(&self, joints: &[Mat4], weights: &[f32]) -> Result<Bounds, SceneError> {
        let Some(whole) = self.whole else { return Ok(Bounds::EMPTY) };
        let mut morphed = Extent::default();
        for (morph, offsets) in self.morphs.iter().zip(&self.by_morph) {
            let weight = weights.get(morph.target).copied().unwrap_or(0.0);
            morphed.center += weight * offsets.center;
            morphed.half_size += weight.abs() * offsets.half_size;
        }
        let unskinned = [(None, whole)];
        let mut min = Vec3A::INFINITY;
        let mut max = Vec3A::NEG_INFINITY;
        for &(joint, extent) in if joints.is_empty() { &unskinned } else { &self.by_joint[..] } {
            let matrix = joint.map_or(Mat4::IDENTITY, |joint| joints[joint as usize]);
            let linear = Mat3A::from_mat4(matrix).abs();
            let center = extent.center + morphed.center;
            let half_size = extent.half_size + morphed.half_size;
            let rounding =
                ROUNDING * (linear * (center.abs() + half_size) + Vec3A::from_vec4(matrix.w_axis).abs());
            let center = Mat3A::from_mat4(matrix) * center + Vec3A::from_vec4(matrix.w_axis);
            let half_size = linear * half_size + rounding;
            finite((center.abs() + half_size).is_finite(), "positions")?;
            min = min.min(center - half_size);
            max = max.max(center + half_size);
        }
        Ok(Bounds { min: min.as_dvec3(), max: max.as_dvec3() })
    }

    /// In the order of the joints, after the vertices that none moves.
    fn measure_joints(&self) -> Vec<(Option<u32>, Extent)> {
        let joint_count = self.influences.iter().map(|it| it.joint as usize + 1).max().unwrap_or(0);
        let mut moved = vec![Bounds::EMPTY; joint_count];
        let mut unmoved = Bounds::EMPTY;
        for (vertex, position) in self.rest.positions.iter().enumerate() {
            let point = Bounds::around([position.as_dvec3()]);
            if self.influences(vertex).is_empty() {
                unmoved = unmoved.union(point);
            }
            for influence in self.influences(vertex) {
                let bounds = &mut moved[influence.joint as usize];
                *bounds = bounds.union(point);
            }
        }
        let all = [(None, unmoved)].into_iter().chain((0..).map(Some).zip(moved));
        all.filter_map(|(joint, bounds)| Some((joint, Extent::of(bounds)?))).collect()
    }
}

/// Those above 0, and where each vertex's start.
fn list_influences(skins: &[Skin], vertices: usize) -> Result<(Vec<Influence>, Vec<usize>), SceneError> {
    let mut listed = Vec::new();
    let mut starts = Vec::new();
    for Skin { vertices: run, per_vertex, influences } in skins {
        let follows = starts.len() <= run.start && run.start <= run.end && run.end <= vertices;
        in_range(follows, "a skin's runs must be in order, and within the mesh")?;
        count("influences", influences.len(), per_vertex.saturating_mul(run.len()))?;
        starts.resize(run.start, listed.len());
        for index in 0..run.len() {
            starts.push(listed.len());
            let own = &influences[index * per_vertex..][..*per_vertex];
            let sum: f32 = own.iter().map(|it| it.weight).sum();
            finite(sum.is_finite(), "weights")?;
            in_range(own.iter().all(|it| it.weight >= 0.0), "a joint's weight cannot be negative")?;
            let moving = own.iter().filter(|it| it.weight > 0.0);
            listed.extend(moving.map(|it| Influence { weight: it.weight / sum, ..*it }));
            listed.extend((sum == 0.0).then_some(Influence { joint: 0, weight: 1.0 }));
        }
    }
    starts.push(listed.len());
    in_range(
        listed.iter().all(|it| it.joint < Deformer::MAX_JOINTS),
        "a skin may have at most 65,536 joints",
    )?;
    Ok((listed, starts))
}

fn add_morph(pose: &mut Pose, morph: &Morph, weight: f32) {
    for (values, offsets) in [(&mut pose.positions, &morph.positions), (&mut pose.normals, &morph.normals)] {
        for (value, offset) in values.iter_mut().skip(morph.first_vertex).zip(offsets) {
            *value += weight * *offset;
        }
    }
    for (tangent, offset) in pose.tangents.iter_mut().skip(morph.first_vertex).zip(&morph.tangents) {
        *tangent += (weight * *offset).extend(0.0);
    }
}

#[inline]
fn skin_vertex(pose: &mut Pose, vertex: usize, matrix: Mat4) {
    let linear = Mat3A::from_mat4(matrix);
    pose.positions[vertex] = linear * pose.positions[vertex] + matrix.w_axis.truncate();
    if let Some(normal) = pose.normals.get_mut(vertex) {
        // The cofactors are the inverse transpose up to a factor, and exist at a scale of zero too.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = linear;
        *normal =
            Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * *normal * linear.determinant().signum();
    }
    if let Some(tangent) = pose.tangents.get_mut(vertex) {
        *tangent = (linear * tangent.truncate()).extend(tangent.w);
    }
}
