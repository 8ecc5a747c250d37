//! The order of a load: nodes, layout, meshes, materials, instances, lights, and last the rig.

use std::collections::BTreeSet;
use std::sync::Arc;

use lampgrid_scene::{Bounds, Handle, Instance, Mesh, Part, Scene};
use rayon::prelude::*;

use crate::channels::ChannelTargets;
use crate::data::Data;
use crate::error::{ErrorKind, Result, Within};
use crate::geometry::{DecodedMesh, DeformationData};
use crate::json::{self, Document, Index, extras};
use crate::layout::{Layout, PlannedInstance};
use crate::loaded::Loaded;
use crate::material::{self, Materials};
use crate::options::Options;
use crate::rig::{Content, Deformed, Rig, SceneItems};
use crate::tree::Tree;
use crate::{extensions, light};

pub fn build(data: &Data, options: &Options) -> Result<Loaded> {
    if let Some((part, parts)) = options.subscene.filter(|(part, parts)| part >= parts) {
        return Err(ErrorKind::Request
            .because(format_args!("there is no part {part} of {parts}; parts count from 0")));
    }
    let mut warnings = extensions::check(data.document)?;
    let chosen = choose_scene(data.document, options.scene)?;
    let tree = Tree::new(data, chosen)?;
    let targets = ChannelTargets::new(data, &tree)?;
    let mut layout = Layout::new(data, &tree, &targets)?;
    let whole =
        options.subscene.map(|(part, parts)| layout.keep_part(data, &tree, part, parts)).transpose()?;

    let mut scene = Scene::new();
    let (forms, materials) = decode_meshes(data, &layout, &mut scene)?;
    let mut added = SceneItems { materials, ..SceneItems::default() };
    let mut bounds = Bounds::EMPTY;
    let moving = targets.moving(&tree);
    let nodes = layout.instances.chunk_by(|a, b| a.ordinal == b.ordinal);
    for of_node in still_first(nodes, |of_node| moving[of_node[0].ordinal as usize]) {
        let node = tree.nodes[of_node[0].ordinal as usize].node;
        let forms = &forms[of_node[0].mesh.get()];
        let node_bounds = add_instances(data, &tree, &layout, of_node, forms, &mut scene, &mut added);
        bounds = bounds.union(node_bounds.within("node", node)?);
    }
    for ordinal in still_first(0..tree.scene_length, |&ordinal| moving[ordinal]) {
        add_light(data, &tree, &targets, ordinal, &mut scene, &mut added)?;
    }
    let rig = Rig::new(data, &tree, &targets, layout, added)?;

    let mut exposure_ev = None;
    if let Some((index, json)) = chosen {
        exposure_ev = json.extras.get(&extras::EXPOSURE, &data.warnings, "scene", index as u32);
        scene.set_ambient(
            json.extras.get(&extras::AMBIENT, &data.warnings, "scene", index as u32).unwrap_or_default(),
        )?;
    }
    warnings.extend(data.warnings.lines());
    warnings.extend(targets.warning());
    Ok(Loaded { scene, rig, warnings, bounds: whole.unwrap_or(bounds), files: data.files(), exposure_ev })
}

fn choose_scene(document: &Document, asked: Option<usize>) -> Result<Option<(usize, &json::Scene)>> {
    let scenes = &document.scenes;
    match (asked, document.scene) {
        (Some(index), _) => scenes.get(index).map(|scene| Some((index, scene))).ok_or_else(|| {
            ErrorKind::Request
                .because(format_args!("there is no scene {index}; the file has {}", scenes.len()))
        }),
        (None, Some(index)) => Ok(Some((index.get(), scenes.at(index)?))),
        (None, None) => Ok(scenes.iter().enumerate().next()),
    }
}

/// A decoded mesh, in the forms that its nodes need.
#[derive(Default)]
struct MeshForms {
    /// In the scene, with the box that counts towards the scene's.
    rigid: Option<(Handle<Mesh>, Bounds)>,
    /// For each deformed node to copy.
    deformable: Option<Box<(Mesh, Arc<DeformationData>)>>,
}

/// How the nodes use a mesh.
#[derive(Clone, Copy, Default)]
struct MeshUse {
    rigid: bool,
    deformed: bool,
}

fn decode_meshes(data: &Data, layout: &Layout, scene: &mut Scene) -> Result<(Vec<MeshForms>, Materials)> {
    let mut uses = vec![MeshUse::default(); data.document.meshes.len()];
    for planned in &layout.instances {
        let is_deformed = layout.deformations.contains_key(&planned.ordinal);
        let used = &mut uses[planned.mesh.get()];
        used.deformed |= is_deformed;
        used.rigid |= !is_deformed;
    }
    let is_needed = |mesh: &Index| uses[mesh.get()].rigid || uses[mesh.get()].deformed;
    let needed: Vec<Index> = (0..uses.len() as u32).map(Index).filter(is_needed).collect();
    let decoded: Vec<_> = needed.par_iter().map(|&mesh| DecodedMesh::read(data, mesh)).collect();
    let decoded = decoded.into_iter().collect::<Result<Vec<_>>>()?;
    let used: BTreeSet<_> = decoded.iter().flat_map(|geometry| &geometry.parts).map(|part| part.1).collect();
    let materials = material::add_all(data, scene, used)?;

    let mut forms: Vec<MeshForms> = uses.iter().map(|_| MeshForms::default()).collect();
    for (index, mut geometry) in needed.into_iter().zip(decoded) {
        let parts =
            geometry.parts.iter().map(|&(triangles, index)| Part { triangles, material: materials[&index] });
        geometry.mesh.parts = parts.collect();
        let MeshUse { rigid, deformed } = uses[index.get()];
        let forms = &mut forms[index.get()];
        if deformed {
            let deformation_data = geometry.take_deformation_data();
            let mut template = if rigid { geometry.mesh.clone() } else { std::mem::take(&mut geometry.mesh) };
            template.pose = Default::default();
            forms.deformable = Some(Box::new((template, deformation_data)));
        }
        if rigid {
            let handle = scene.add_mesh(geometry.mesh).within("mesh", index)?;
            let bounds = trusted(layout.outline(index).bounds, scene.mesh_bounds(handle));
            forms.rigid = Some((handle, bounds));
        }
    }
    Ok((forms, materials))
}

/// A subscene knows only the declared boxes of other parts' meshes, and must frame the same view
/// as the whole. So those count here too, unless they are plainly wrong.
fn trusted(declared: Bounds, found: Bounds) -> Bounds {
    let slack = 0.01 * found.size().max_element();
    let holds =
        (declared.min - slack).cmple(found.min).all() && (declared.max + slack).cmpge(found.max).all();
    if holds { declared } else { found }
}

/// Adds one node's instances, and gives the box around those that are visible.
fn add_instances(
    data: &Data,
    tree: &Tree,
    layout: &Layout,
    instances: &[PlannedInstance],
    forms: &MeshForms,
    scene: &mut Scene,
    added: &mut SceneItems,
) -> Result<Bounds> {
    let ordinal = instances[0].ordinal;
    let placed = &tree.nodes[ordinal as usize];
    let (mesh, mesh_bounds, skinned) =
        match (layout.deformations.get(&ordinal), forms.deformable.as_deref(), forms.rigid) {
            (Some(deformation), Some((template, deformation_data)), _) => {
                data.budget.spend::<[f32; 18]>(deformation_data.rest.positions.len())?;
                data.budget.spend::<[u32; 3]>(template.triangles.len())?;
                let (pose, skinned) = layout.rest_pose(tree, deformation, deformation_data)?;
                let mut own = template.clone();
                own.pose = pose;
                let mesh = scene.add_mesh(own)?;
                let deformation_data = deformation_data.clone();
                let deformation = deformation.clone();
                added
                    .deformed
                    .push((ordinal, Deformed { mesh, deformation_data, deformation, instance: None }));
                (mesh, scene.mesh_bounds(mesh), skinned)
            }
            (.., Some((mesh, bounds))) => (mesh, bounds, None),
            _ => return Ok(Bounds::EMPTY),
        };
    let mut bounds = Bounds::EMPTY;
    for planned in instances {
        let mut instance = Instance::new(mesh, skinned.unwrap_or_else(|| layout.transform(tree, planned)));
        instance.visible = placed.visible;
        instance.layers = placed.layers;
        let handle = scene.add_instance(instance)?;
        if placed.visible {
            bounds = bounds.union(mesh_bounds.transformed(&instance.transform));
        }
        let content = match (added.deformed.last_mut().filter(|_| skinned.is_some()), planned.copy) {
            (Some((_, deformed)), _) => Content::Skinned(*deformed.instance.insert(handle)),
            (None, Some(copy)) => Content::Copy(handle, copy),
            (None, None) => Content::Instance(handle),
        };
        added.contents.push((ordinal, content));
    }
    Ok(bounds)
}

fn add_light(
    data: &Data,
    tree: &Tree,
    targets: &ChannelTargets,
    ordinal: usize,
    scene: &mut Scene,
    added: &mut SceneItems,
) -> Result<()> {
    let held = &data.document.nodes[tree.nodes[ordinal].node.get()].extensions.punctual;
    if let Some(index) = held.as_ref().filter(|_| targets.can_show(ordinal)).map(|held| held.light) {
        let light = light::convert(data, tree, ordinal as u32, index)?;
        let handle = scene.add_light(light).within("light", index)?;
        added.contents.push((ordinal as u32, Content::Light(handle, index.0)));
    }
    Ok(())
}

/// What moves is stored together, since a frame's update waits on memory more than on arithmetic.
fn still_first<T>(
    items: impl Iterator<Item = T> + Clone,
    moves: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = T> {
    items.clone().filter(move |item| !moves(item)).chain(items.filter(moves))
}
