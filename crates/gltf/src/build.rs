//! The order of a load: nodes, layout, meshes, materials, instances, lights, and last the rig.

use std::collections::BTreeSet;
use std::sync::Arc;

use lampgrid_scene::{Bounds, Handle, Instance, Mesh, Part, Scene};
use rayon::prelude::*;

use crate::data::Data;
use crate::error::{ErrorKind, Result, Within};
use crate::geometry::{Flesh, Geometry};
use crate::json::{self, Document, Index, extras};
use crate::layout::{Layout, Placement};
use crate::material::{self, Materials};
use crate::rig::{Aims, Cast, Content, Deformed, Rig};
use crate::tree::Tree;
use crate::{Loaded, Options, extensions, light};

pub fn build(data: &Data, options: &Options) -> Result<Loaded> {
    if let Some((part, parts)) = options.subscene.filter(|(part, parts)| part >= parts) {
        return Err(ErrorKind::Request
            .because(format_args!("there is no part {part} of {parts}; parts count from 0")));
    }
    let mut warnings = extensions::check(data.document)?;
    let chosen = choose_scene(data.document, options.scene)?;
    let tree = Tree::new(data, chosen)?;
    let aims = Aims::new(data, &tree)?;
    let mut layout = Layout::new(data, &tree, &aims)?;
    let whole =
        options.subscene.map(|(part, parts)| layout.keep_part(data, &tree, part, parts)).transpose()?;

    let mut scene = Scene::new();
    let (stock, materials) = decode_meshes(data, &layout, &mut scene)?;
    let mut cast = Cast { materials, ..Cast::default() };
    let mut bounds = Bounds::EMPTY;
    let moving = aims.moving(&tree);
    let nodes = layout.placements.chunk_by(|a, b| a.place == b.place);
    for of_node in still_first(nodes, |of_node| moving[of_node[0].place as usize]) {
        let node = tree.places[of_node[0].place as usize].node;
        let stock = &stock[of_node[0].mesh.get()];
        let added = add_instances(data, &tree, &layout, of_node, stock, &mut scene, &mut cast);
        bounds = bounds.union(added.within("node", node)?);
    }
    for place in still_first(0..tree.scene_length, |&place| moving[place]) {
        add_light(data, &tree, &aims, place, &mut scene, &mut cast)?;
    }
    let rig = Rig::new(data, &tree, &aims, layout, cast)?;

    let mut exposure_ev = None;
    if let Some((index, json)) = chosen {
        exposure_ev = json.extras.get(&extras::EXPOSURE, &data.warnings, "scene", index as u32);
        scene.set_ambient(
            json.extras.get(&extras::AMBIENT, &data.warnings, "scene", index as u32).unwrap_or_default(),
        )?;
    }
    warnings.extend(data.warnings.lines());
    warnings.extend(aims.warning());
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
struct Stock {
    /// In the scene, with the box that counts towards the scene's.
    rigid: Option<(Handle<Mesh>, Bounds)>,
    /// For each deformed node to copy.
    pliable: Option<Box<(Mesh, Arc<Flesh>)>>,
}

fn decode_meshes(data: &Data, layout: &Layout, scene: &mut Scene) -> Result<(Vec<Stock>, Materials)> {
    // Whether each mesh is used rigidly, and whether deformed.
    let mut uses = vec![[false; 2]; data.document.meshes.len()];
    for placement in &layout.placements {
        uses[placement.mesh.get()][usize::from(layout.deformations.contains_key(&placement.place))] = true;
    }
    let needed: Vec<Index> =
        (0..uses.len() as u32).map(Index).filter(|mesh| uses[mesh.get()] != [false; 2]).collect();
    let decoded: Vec<_> = needed.par_iter().map(|&mesh| Geometry::read(data, mesh)).collect();
    let decoded = decoded.into_iter().collect::<Result<Vec<_>>>()?;
    let used: BTreeSet<_> = decoded.iter().flat_map(|geometry| &geometry.parts).map(|part| part.1).collect();
    let materials = material::add_all(data, scene, used)?;

    let mut stock: Vec<Stock> = uses.iter().map(|_| Stock::default()).collect();
    for (index, mut geometry) in needed.into_iter().zip(decoded) {
        let parts =
            geometry.parts.iter().map(|&(triangles, index)| Part { triangles, material: materials[&index] });
        geometry.mesh.parts = parts.collect();
        let ([rigid, deformed], stock) = (uses[index.get()], &mut stock[index.get()]);
        if deformed {
            let flesh = geometry.take_flesh();
            let mut template = if rigid { geometry.mesh.clone() } else { std::mem::take(&mut geometry.mesh) };
            template.pose = Default::default();
            stock.pliable = Some(Box::new((template, flesh)));
        }
        if rigid {
            let handle = scene.add_mesh(geometry.mesh).within("mesh", index)?;
            let bounds = trusted(layout.outline(index).bounds, scene.mesh_bounds(handle));
            stock.rigid = Some((handle, bounds));
        }
    }
    Ok((stock, materials))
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
    placements: &[Placement],
    stock: &Stock,
    scene: &mut Scene,
    cast: &mut Cast,
) -> Result<Bounds> {
    let place = placements[0].place;
    let placed = &tree.places[place as usize];
    let (mesh, mesh_bounds, skinned) =
        match (layout.deformations.get(&place), stock.pliable.as_deref(), stock.rigid) {
            (Some(deformation), Some((template, flesh)), _) => {
                data.budget.spend::<[f32; 18]>(flesh.rest.positions.len())?;
                data.budget.spend::<[u32; 3]>(template.triangles.len())?;
                let (pose, skinned) = layout.rest_pose(tree, deformation, flesh)?;
                let mut own = template.clone();
                own.pose = pose;
                let mesh = scene.add_mesh(own)?;
                let (flesh, deformation) = (flesh.clone(), deformation.clone());
                cast.deformed.push((place, Deformed { mesh, flesh, deformation, instance: None }));
                (mesh, scene.mesh_bounds(mesh), skinned)
            }
            (.., Some((mesh, bounds))) => (mesh, bounds, None),
            _ => return Ok(Bounds::EMPTY),
        };
    let mut bounds = Bounds::EMPTY;
    for placement in placements {
        let mut instance = Instance::new(mesh, skinned.unwrap_or_else(|| layout.transform(tree, placement)));
        (instance.visible, instance.layers) = (placed.visible, placed.layers);
        let handle = scene.add_instance(instance)?;
        if placed.visible {
            bounds = bounds.union(mesh_bounds.transformed(&instance.transform));
        }
        let content = match (cast.deformed.last_mut().filter(|_| skinned.is_some()), placement.copy) {
            (Some((_, deformed)), _) => Content::Skinned(*deformed.instance.insert(handle)),
            (None, Some(copy)) => Content::Copy(handle, copy),
            (None, None) => Content::Instance(handle),
        };
        cast.contents.push((place, content));
    }
    Ok(bounds)
}

fn add_light(
    data: &Data,
    tree: &Tree,
    aims: &Aims,
    place: usize,
    scene: &mut Scene,
    cast: &mut Cast,
) -> Result<()> {
    let held = &data.document.nodes[tree.places[place].node.get()].extensions.punctual;
    if let Some(index) = held.as_ref().filter(|_| aims.can_show(place)).map(|held| held.light) {
        let light = light::convert(data, tree, place as u32, index)?;
        let handle = scene.add_light(light).within("light", index)?;
        cast.contents.push((place as u32, Content::Light(handle, index.0)));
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
