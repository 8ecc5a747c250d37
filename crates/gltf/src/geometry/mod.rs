//! Turns a glTF mesh into one [`Mesh`], with a part for each primitive.

mod attributes;
#[cfg(feature = "draco")]
mod draco;
mod primitive;
mod skin;
mod source;
mod tangents;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{Bounds, Deformer, Mesh, Morph};

use self::primitive::Primitive;
pub use self::skin::Skin;
use self::source::{Source, Topology};
use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{self, Index};
use crate::limits;

/// The primitive's topology and positions, unless it has nothing to draw.
fn drawn(data: &Data, mesh: Index, primitive: &json::Primitive) -> Result<Option<(Topology, Index)>> {
    let flaw = match (Topology::of(primitive)?, primitive.attributes.get("POSITION")) {
        (Some(topology), Some(&positions)) => return Ok(Some((topology, positions))),
        (None, _) => "points and lines are not drawn",
        (_, None) => "primitives without positions are not drawn",
    };
    data.warnings.add("mesh", mesh.0, flaw);
    Ok(None)
}

/// The materials of the primitives that a mesh draws.
pub fn materials_of(data: &Data, mesh: Index) -> Result<Vec<Option<Index>>> {
    let mut materials = Vec::new();
    for primitive in data.document.meshes.at(mesh)?.primitives.iter() {
        if drawn(data, mesh, primitive)?.is_some() {
            let material = primitive.material_in(data.variant);
            material.map(|index| data.document.materials.at(index)).transpose().within("mesh", mesh)?;
            materials.push(material);
        }
    }
    Ok(materials)
}

/// What the JSON alone says of a mesh.
#[derive(Clone, Copy)]
pub struct Outline {
    pub triangles: u64,
    pub bounds: Bounds,
    pub morph_targets: usize,
    pub has_joints: bool,
    /// No more than decoding it takes.
    pub least_bytes: u64,
}

impl Outline {
    pub const NOTHING: Self =
        Self { triangles: 0, bounds: Bounds::EMPTY, morph_targets: 0, has_joints: false, least_bytes: 0 };

    pub fn of(data: &Data, index: Index) -> Result<Self> {
        let mut outline = Self::NOTHING;
        for (i, primitive) in data.document.meshes.at(index)?.primitives.iter().enumerate() {
            outline.add(data, index, primitive).within("primitive", i).within("mesh", index)?;
        }
        Ok(outline)
    }

    fn add(&mut self, data: &Data, mesh: Index, primitive: &json::Primitive) -> Result<()> {
        self.morph_targets = self.morph_targets.max(primitive.targets.len());
        let Some((topology, positions)) = drawn(data, mesh, primitive)? else { return Ok(()) };
        let corners = data.count(primitive.indices.unwrap_or(positions))?;
        if topology == Topology::List && corners % 3 != 0 {
            data.warnings.add("mesh", mesh.0, "an incomplete last triangle is not drawn");
        }
        self.triangles += u64::from(topology.triangle_count(corners));
        // Indices may name only a few of the vertices.
        let bytes_a_corner = if primitive.indices.is_some() { size_of::<u32>() } else { size_of::<Vec3>() };
        self.least_bytes += u64::from(corners) * bytes_a_corner as u64;
        self.has_joints |= primitive.attributes.contains_key("JOINTS_0");
        let accessor = data.document.accessors.at(positions)?;
        let corner = |stored: &[Option<f32>]| match *stored {
            [Some(x), Some(y), Some(z)] => Some(Vec3::new(x, y, z).map(|stored| accessor.dequantize(stored))),
            _ => None,
        };
        let points = match (corner(&accessor.min), corner(&accessor.max)) {
            (Some(min), Some(max)) if min.is_finite() && max.is_finite() => {
                [min, max].map(<[f32; 3]>::from).concat()
            }
            _ => Source::open(data, primitive, topology, positions)?.0.positions()?,
        };
        let points = points.as_chunks().0.iter().map(|&point| Vec3::from_array(point).as_dvec3());
        self.bounds = self.bounds.union(Bounds::around(points));
        Ok(())
    }
}

/// A decoded mesh, before its materials have handles.
#[derive(Default)]
pub struct DecodedMesh {
    pub mesh: Mesh,
    /// Each part's triangle count and material.
    pub parts: Vec<(u32, Option<Index>)>,
    /// Its rest pose is left empty until it is taken.
    morphs: Vec<Morph>,
    skins: Vec<lampgrid_scene::Skin>,
}

impl DecodedMesh {
    pub fn read(data: &Data, index: Index) -> Result<Self> {
        let mut geometry = Self::default();
        for (i, primitive) in data.document.meshes.at(index)?.primitives.iter().enumerate() {
            geometry.add(data, index, primitive).within("primitive", i).within("mesh", index)?;
        }
        Ok(geometry)
    }

    /// May be called once.
    pub fn take_deformer(&mut self) -> Result<Arc<Deformer>> {
        let skins = std::mem::take(&mut self.skins);
        Ok(Arc::new(Deformer::new(self.mesh.pose.clone(), std::mem::take(&mut self.morphs), &skins)?))
    }

    fn add(&mut self, data: &Data, index: Index, json: &json::Primitive) -> Result<()> {
        let Some((topology, positions)) = drawn(data, index, json)? else { return Ok(()) };
        let opened = Source::open(data, json, topology, positions)?;
        if opened.1.is_empty() {
            return Ok(());
        }
        let warn = |flaw| data.warnings.add("mesh", index.0, flaw);
        let Primitive { mesh: new, morphs, skin } = Primitive::read(data, json, opened, &warn)?;
        let mesh = &mut self.mesh;
        let first = mesh.pose.positions.len();
        let end = first + new.pose.positions.len();
        limits::at_most(
            end.max(mesh.triangles.len() + new.triangles.len()) as u64,
            u32::MAX.into(),
            "vertices or triangles",
        )?;

        self.parts.push((new.triangles.len() as u32, json.material_in(data.variant)));
        self.morphs.extend(morphs.into_iter().map(|morph| Morph { first_vertex: first, ..morph }));
        self.skins.push(lampgrid_scene::Skin { vertices: first..end, ..skin });
        if first == 0 {
            *mesh = new;
            return Ok(());
        }
        mesh.triangles
            .extend(new.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first as u32)));
        mesh.pose.positions.extend(new.pose.positions);
        append(&mut mesh.pose.normals, &new.pose.normals, first..end, Vec3::ZERO);
        append(&mut mesh.pose.tangents, &new.pose.tangents, first..end, Vec4::ZERO);
        append(&mut mesh.colors, &new.colors, first..end, Vec4::ONE);
        for (uvs, new) in mesh.uvs.iter_mut().zip(&new.uvs) {
            append(uvs, new, first..end, Vec2::ZERO);
        }
        Ok(())
    }
}

/// Where only some primitives have an attribute, the others get `absent`.
fn append<T: Copy>(all: &mut Vec<T>, new: &[T], vertices: std::ops::Range<usize>, absent: T) {
    if !all.is_empty() || !new.is_empty() {
        all.resize(vertices.start, absent);
        all.extend_from_slice(new);
        all.resize(vertices.end, absent);
    }
}
