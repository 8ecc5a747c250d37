//! The order of a load: nodes, layout, meshes, materials, instances, lights, and last the rig.

use lampgrid_scene::{Bounds, Instance, Mesh, Scene};

use crate::channels::ChannelTargets;
use crate::data::Data;
use crate::error::{ErrorKind, Result, Within, invalid};
use crate::json::{self, Document, extras};
use crate::layout::{Layout, PlannedInstance};
use crate::loaded::Loaded;
use crate::meshes::{self, MeshForm, MeshUse, Meshes};
use crate::names::Names;
use crate::options::Options;
use crate::profiles::Profiles;
use crate::rig::{Content, Deformed, Rig, SceneItems};
use crate::tree::Tree;
use crate::{extensions, lending, light};

const STRICT: &str = "strict loading refuses it for this warning";
const PLAIN_EXPORT: &str = "Blender's plain export drops area lights, the radii of lights, IES profiles, the world and \
    the exposure, and can leave emission 683 times too dim; lampgrid's add-on keeps them";

pub fn build(data: &Data, options: &Options) -> Result<Loaded> {
    if let Some((part, parts)) = options.subscene.filter(|(part, parts)| part >= parts) {
        return Err(ErrorKind::Request
            .because(format_args!("there is no part {part} of {parts}; parts count from 0")));
    }
    let mut warnings = extensions::check(data.document)?;
    if let Some(ignored) = warnings.first().filter(|_| options.strict) {
        return Err(ErrorKind::Unsupported.because(format_args!("{STRICT}: {ignored}")));
    }
    let chosen = choose_scene(data.document, options.scene)?;
    let tree = Tree::new(data, chosen)?;
    let targets = ChannelTargets::new(data, &tree)?;
    let mut layout = Layout::new(data, &tree, &targets)?;
    let whole =
        options.subscene.map(|(part, parts)| layout.mark_part(data, &tree, part, parts)).transpose()?;
    if whole.is_some() {
        layout.instances = if options.lend_lamps {
            lending::choose(data, &tree, &layout.instances)?
        } else {
            layout.instances.iter().copied().filter(|planned| planned.is_own).collect()
        };
    }

    let mut scene = Scene::new();
    let Meshes { forms, materials } = meshes::add_all(data, &tree, &layout, &mut scene)?;
    let mut added = SceneItems { materials, ..SceneItems::default() };
    let mut bounds = Bounds::EMPTY;
    let moving = targets.moving(&tree);
    let nodes = layout.instances.chunk_by(|a, b| a.ordinal == b.ordinal);
    for of_node in still_first(nodes, |of_node| moving[of_node[0].ordinal as usize]) {
        let node = tree.nodes[of_node[0].ordinal as usize].node;
        let form = &forms[&MeshUse::of(&tree, &layout, &of_node[0])];
        let node_bounds = add_instances(data, &tree, &layout, of_node, form, &mut scene, &mut added);
        bounds = bounds.union(node_bounds.within("node", node)?);
    }
    let mut profiles = Profiles::default();
    for ordinal in still_first(0..tree.scene_length, |&ordinal| moving[ordinal]) {
        add_light(data, &tree, &targets, ordinal, &mut profiles, &mut scene, &mut added)?;
    }
    let lent = std::mem::take(&mut added.lent);
    let names = Names::new(data.document, &tree, &scene, &added.contents, chosen.map(|(index, _)| index));
    let rig = Rig::new(data, &tree, &targets, layout, added)?;

    let mut exposure_ev = None;
    let mut tone_map = None;
    if let Some((index, json)) = chosen {
        exposure_ev = json.extras.get(&extras::EXPOSURE, &data.warnings, "scene", index as u32);
        tone_map = json.extras.get(&extras::TONE_MAP, &data.warnings, "scene", index as u32);
        scene.set_fog(crate::fog::convert(&json.extras, &data.warnings, index as u32))?;
        scene.set_sky(crate::sky::read(data, index as u32, json)?)?;
        scene.set_ambient(
            json.extras.get(&extras::AMBIENT, &data.warnings, "scene", index as u32).unwrap_or_default(),
        )?;
    }
    warnings.extend(data.warnings.lines());
    warnings.extend(targets.warning());
    if let Some(first) = warnings.first().filter(|_| options.strict) {
        return Err(data
            .warnings
            .first_left_out()
            .unwrap_or_else(|| invalid(format_args!("{STRICT}: {first}"))));
    }
    let variants = data.document.variant_names();
    Ok(Loaded {
        scene,
        rig,
        warnings,
        variants,
        bounds: whole.unwrap_or(bounds),
        lent,
        files: data.files(),
        exposure_ev,
        tone_map,
        names,
        notes: note_on_export(&data.document.asset).into_iter().collect(),
    })
}

fn note_on_export(asset: &json::Asset) -> Option<String> {
    let is_from_blender =
        asset.generator.get().is_some_and(|name| name.starts_with("Khronos glTF Blender I/O"));
    (is_from_blender && asset.extras.peek(&extras::ADD_ON).is_none()).then(|| PLAIN_EXPORT.to_owned())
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

/// Adds one node's instances, and gives the box around those that are visible.
fn add_instances(
    data: &Data,
    tree: &Tree,
    layout: &Layout,
    instances: &[PlannedInstance],
    form: &MeshForm,
    scene: &mut Scene,
    added: &mut SceneItems,
) -> Result<Bounds> {
    let ordinal = instances[0].ordinal;
    let placed = &tree.nodes[ordinal as usize];
    let mut skinned = None;
    let (mesh, mesh_bounds) = match form {
        MeshForm::Rigid(mesh, bounds) => (*mesh, *bounds),
        MeshForm::Deformable(template, deformer) => {
            meshes::spend_on_copy(data, template, deformer.rest().positions.len())?;
            let deformation = layout.deformations[&ordinal].clone();
            let (pose, skin_transform) = layout.rest_pose(tree, &deformation, deformer)?;
            skinned = skin_transform;
            let mut own = Mesh::clone(template);
            own.pose = pose;
            let mesh = scene.add_mesh(own)?;
            let deformer = deformer.clone();
            added.deformed.push((ordinal, Deformed { mesh, deformer, deformation, instance: None }));
            (mesh, scene.mesh_bounds(mesh))
        }
    };
    let mut bounds = Bounds::EMPTY;
    for planned in instances {
        let mut instance = Instance::new(mesh, skinned.unwrap_or_else(|| layout.transform(tree, planned)));
        instance.visible = placed.visible;
        instance.layers = placed.layers;
        let handle = scene.add_instance(instance)?;
        added.lent.extend((!planned.is_own).then_some(handle));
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
    profiles: &mut Profiles,
    scene: &mut Scene,
    added: &mut SceneItems,
) -> Result<()> {
    let node = tree.nodes[ordinal].node;
    for held in
        data.document.lights_of(&data.document.nodes[node.get()]).filter(|_| targets.can_show(ordinal))
    {
        let index = held.within("node", node)?;
        let profile = profiles.of_light(data, index, scene)?;
        let light = light::convert(data, tree, ordinal as u32, index, profile, scene)?;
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
