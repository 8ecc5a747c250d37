//! A glTF file from anywhere on the disk.

use std::path::{Path, PathBuf};

use bevy::asset::RecursiveDependencyLoadState;
use bevy::gltf::{Gltf, GltfLoaderSettings};
use bevy::prelude::*;

/// An asset plug-in for the file's folder, and the file's name in it.
pub fn locate(file: &Path) -> Result<(AssetPlugin, PathBuf)> {
    let path = file.canonicalize().map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or("that is not a file")?;
    Ok((AssetPlugin { file_path: folder.to_string_lossy().into_owned(), ..default() }, name.into()))
}

#[derive(Resource)]
pub struct Level(pub Handle<Gltf>);

impl Level {
    pub fn load(world: &World, name: PathBuf) -> Self {
        let with_source = |settings: &mut GltfLoaderSettings| settings.include_source = true;
        Self(world.resource::<AssetServer>().load_builder().with_settings(with_source).load(name))
    }

    /// The file, once it has loaded or failed to.
    pub fn loaded<'a>(&self, world: &'a World) -> Option<Result<&'a Gltf>> {
        match world.resource::<AssetServer>().recursive_dependency_load_state(&self.0) {
            RecursiveDependencyLoadState::Failed(error) => Some(Err(error.to_string().into())),
            RecursiveDependencyLoadState::Loaded => world.resource::<Assets<Gltf>>().get(&self.0).map(Ok),
            _ => None,
        }
    }
}

/// Spawns the file's scene, and plays its first animation in a loop.
pub fn spawn(world: &mut World, level: &Level) -> Result {
    let gltf = level.loaded(world).ok_or("the file has not loaded")??;
    let scene = gltf.default_scene.as_ref().or(gltf.scenes.first()).ok_or("the file has no scene")?.id();
    let clip = gltf.animations.first().cloned();
    world.resource_scope(|world, mut spawner: Mut<WorldInstanceSpawner>| spawner.spawn_sync(world, scene))?;

    let Some((graph, node)) = clip.map(AnimationGraph::from_clip) else { return Ok(()) };
    let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
    let mut players = Vec::new();
    for (entity, mut player) in world.query::<(Entity, &mut AnimationPlayer)>().iter_mut(world) {
        player.play(node).repeat();
        players.push((entity, AnimationGraphHandle(graph.clone())));
    }
    world.insert_batch(players);
    Ok(())
}
