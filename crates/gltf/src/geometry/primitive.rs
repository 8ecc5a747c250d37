//! One primitive, decoded and mended.

use glam::Vec4;
use lampgrid_scene::{Influence, Mesh, Morph, Skin};

use super::attributes::{self, TOLERANCE, Warn, replace_non_finite, vectors};
use super::source::Source;
use super::tangents;
use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{self, Shape};

pub struct Primitive {
    /// It has no parts yet.
    pub mesh: Mesh,
    pub morphs: Vec<Morph>,
    pub skin: Skin,
}

impl Primitive {
    /// `warn` takes each flaw that is mended.
    pub fn read(
        data: &Data,
        json: &json::Primitive,
        (source, triangles): (Source, Vec<[u32; 3]>),
        warn: Warn,
    ) -> Result<Self> {
        let mut mesh = Mesh::default();
        mesh.triangles = triangles;
        mesh.pose.positions = vectors(source.positions()?);
        mesh.pose.normals = attributes::normals(&source, warn)?;
        // glTF ignores tangents where there are no normals.
        if !mesh.pose.normals.is_empty() {
            mesh.pose.tangents = attributes::tangents(&source, warn)?;
        }
        for (uvs, name) in mesh.uvs.iter_mut().zip(["TEXCOORD_0", "TEXCOORD_1"]) {
            *uvs = attributes::uvs(&source, name, warn)?;
        }
        mesh.colors = attributes::colors(&source, warn)?;
        let skin = skin(&source, mesh.pose.positions.len(), warn)?;
        let mut primitive = Self { morphs: morphs(&source, json, &mesh, warn)?, mesh, skin };

        let material =
            json.material_in(data.variant).map(|index| data.document.materials.at(index)).transpose()?;
        if let Some(normal_map) = material.and_then(|material| material.normal_texture.as_ref()) {
            primitive.supply_tangents(data, normal_map.uv_set())?;
        }
        Ok(primitive)
    }

    fn supply_tangents(&mut self, data: &Data, uv_set: usize) -> Result<()> {
        let Mesh { pose, uvs, colors, triangles, .. } = &mut self.mesh;
        let mapped = uvs.get(uv_set).filter(|uvs| !uvs.is_empty());
        let Some(mapped) = mapped.filter(|_| pose.tangents.is_empty() && !pose.normals.is_empty()) else {
            return Ok(());
        };
        data.budget.borrow(tangents::BYTES_A_TRIANGLE * triangles.len() as u64)?;
        let (generated, copied) = tangents::generate(pose, mapped, triangles);
        // A copied vertex has five attributes, two more for each morph target, and its influences.
        let per_vertex = 5 + 2 * self.morphs.len() + self.skin.per_vertex;
        data.budget.spend::<Vec4>(generated.len() + copied.len() * per_vertex)?;
        pose.tangents = generated;
        append_copies(&mut pose.positions, 1, &copied);
        append_copies(&mut pose.normals, 1, &copied);
        append_copies(colors, 1, &copied);
        uvs.iter_mut().for_each(|uvs| append_copies(uvs, 1, &copied));
        for morph in &mut self.morphs {
            append_copies(&mut morph.positions, 1, &copied);
            append_copies(&mut morph.normals, 1, &copied);
        }
        append_copies(&mut self.skin.influences, self.skin.per_vertex, &copied);
        Ok(())
    }
}

fn append_copies<T: Copy>(values: &mut Vec<T>, per_vertex: usize, vertices: &[u32]) {
    if !values.is_empty() {
        for start in vertices.iter().map(|&vertex| vertex as usize * per_vertex) {
            values.extend_from_within(start..start + per_vertex);
        }
    }
}

fn morphs(source: &Source, json: &json::Primitive, mesh: &Mesh, warn: Warn) -> Result<Vec<Morph>> {
    let morphs = json.targets.iter().enumerate().map(|(target, attributes)| {
        if attributes.keys().any(|name| name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) {
            warn("morph targets for texture coordinates and colours are ignored");
        }
        let offsets = |name: &str, base: usize| match attributes.get(name).filter(|_| base > 0) {
            Some(&index) => {
                let mut values = source.accessor(index, Shape::Vec3).within("morph target", target)?;
                if replace_non_finite(&mut values, 0.0) {
                    warn("a NaN or an infinity in a morph target is taken as 0");
                }
                Result::Ok(vectors(values))
            }
            None => Ok(Vec::new()),
        };
        Ok(Morph {
            target,
            first_vertex: 0,
            positions: offsets("POSITION", mesh.pose.positions.len())?,
            normals: offsets("NORMAL", mesh.pose.normals.len())?,
            tangents: offsets("TANGENT", mesh.pose.tangents.len())?,
        })
    });
    morphs.collect()
}

fn skin(source: &Source, vertices: usize, warn: Warn) -> Result<Skin> {
    let mut sets = Vec::new();
    loop {
        let set = sets.len();
        let joints = source.attribute(&format!("JOINTS_{set}"), Shape::Vec4)?;
        let mut weights = source.attribute(&format!("WEIGHTS_{set}"), Shape::Vec4)?;
        if replace_non_finite(&mut weights, 0.0) {
            warn("a NaN or an infinity in its joint weights is taken as 0");
        }
        match (joints.is_empty(), weights.is_empty()) {
            (true, true) => break,
            (false, false) => sets.push((joints, weights)),
            _ => return Err(invalid(format_args!("it has only one of JOINTS_{set} and WEIGHTS_{set}"))),
        }
    }
    let mut influences = Vec::with_capacity(4 * sets.len() * vertices);
    let mut mended = false;
    for vertex in 0..if sets.is_empty() { 0 } else { vertices } {
        let start = influences.len();
        for (joints, weights) in &sets {
            let four = 4 * vertex..4 * vertex + 4;
            influences
                .extend(four.map(|i| Influence { joint: joints[i] as u32, weight: weights[i].max(0.0) }));
        }
        let own = &mut influences[start..];
        let sum: f32 = own.iter().map(|influence| influence.weight).sum();
        mended |= (sum - 1.0).abs() > TOLERANCE;
        if sum > 0.0 {
            own.iter_mut().for_each(|influence| influence.weight /= sum);
        } else {
            own[0].weight = 1.0;
        }
    }
    if mended {
        warn("joint weights that do not sum to 1 were normalised");
    }
    Ok(Skin { vertices: 0..vertices, per_vertex: 4 * sets.len(), influences })
}
