//! Writes edits into a file's own text, so that all else in it survives.

mod lights;
mod nodes;
mod scene;
mod text;

use std::path::{Path, PathBuf};

use glam::{DVec3, Vec3};
use lampgrid_scene::{Fog, Handle, Instance, Light, ToneMap};

use self::nodes::Draft;
use self::text::{Text, offset_in};
use crate::container;
use crate::error::{ErrorKind, GltfError, Within, invalid};
use crate::names::Names;

/// A change to a file. Handles are those of the scene as it was loaded, and each stands in at most one edit, apart from
/// the original of a copy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Adds a light to the scene.
    AddLight {
        /// The name of its node.
        name: String,
        /// The light.
        light: Light,
        /// A light of the file, as it was loaded, whose profile, `extras` and extensions it takes.
        copy_of: Option<(Handle<Light>, Light)>,
    },
    /// Writes those fields of a light that differ. Other nodes that hold the same light keep it as it is.
    SetLight {
        /// Which one.
        handle: Handle<Light>,
        /// A new name for its node.
        name: Option<String>,
        /// What it was.
        from: Light,
        /// What it is to be. Its node moves by the difference of the positions.
        to: Light,
    },
    /// Takes a light off its node.
    RemoveLight(Handle<Light>),
    /// Moves an instance's node by this much in the world.
    MoveInstance(Handle<Instance>, DVec3),
    /// Changes the sky.
    Sky(SkyEdit),
    /// Sets or removes the fog.
    Fog(Option<Fog>),
    /// Sets or removes the EV100.
    Exposure(Option<f32>),
    /// Sets the tone map.
    ToneMap(ToneMap),
}

/// Where a sky comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SkySource {
    /// There is no sky.
    None,
    /// This luminance from all around, in cd/m².
    Color(Vec3),
    /// An `.hdr` or `.exr` panorama. One that lies outside the scene's folder is saved into the scene's file.
    File(PathBuf),
}

/// A sky, as changes to the scene's own. The default changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkyEdit {
    /// What takes the place of the scene's own.
    pub source: Option<SkySource>,
    /// A factor on its light.
    pub intensity: f32,
    /// A turn about +y, anticlockwise from above.
    pub degrees: f32,
}

impl Default for SkyEdit {
    fn default() -> Self {
        Self { source: None, intensity: 1.0, degrees: 0.0 }
    }
}

/// What [`rewrite`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewritten {
    /// The whole of the new file.
    pub bytes: Vec<u8>,
    /// One line for each edit that the file has no way to hold, or may not hold as it was seen.
    pub left_out: Vec<String>,
}

/// The contents of a `.gltf` or `.glb` file with `edits`, for saving in `folder`. `names` are those that it was loaded with.
///
/// No item changes its index, and buffers, unknown extensions and the text of all that is not edited stay as they are.
pub fn rewrite(file: &[u8], names: &Names, edits: &[Edit], folder: &Path) -> Result<Rewritten, GltfError> {
    let (range, _) = container::parts(&mut std::io::Cursor::new(file), file.len() as u64)?;
    let range = range.start as usize..range.end as usize;
    let whole = str::from_utf8(&file[range.clone()]).map_err(|error| {
        invalid(format_args!("its JSON is not UTF-8, so saving would change its text: {error}"))
    })?;
    let json = container::trimmed(whole).trim_ascii_end();
    let document = container::parse(json)?;
    if document.nodes.len() != names.node_count() {
        return Err(ErrorKind::Request.because("it is not the file that the scene was loaded from"));
    }
    let mut draft = Draft::new(&document, names, Text::Whole(json.to_owned()))?;

    // Copies are made of the originals, before those change.
    let (additions, changes): (Vec<&Edit>, _) =
        edits.iter().partition(|edit| matches!(edit, Edit::AddLight { .. }));
    for edit in additions.into_iter().chain(changes) {
        match edit {
            Edit::AddLight { name, light, copy_of } => {
                draft.add_light(name, light, *copy_of).within("light", name)?
            }
            Edit::SetLight { handle, name, from, to } => {
                let known = names.light(*handle).unwrap_or_default();
                draft.set_light(*handle, name.as_deref(), from, to).within("light", known)?;
            }
            Edit::RemoveLight(handle) => draft.remove_light(*handle)?,
            Edit::MoveInstance(handle, offset) => draft.move_instance(*handle, *offset)?,
            Edit::Sky(sky) => draft.set_sky(sky, folder).within("the scene's", "sky")?,
            Edit::Fog(fog) => draft.set_fog(fog.as_ref()).within("the scene's", "fog")?,
            Edit::Exposure(ev) => draft.set_exposure(*ev).within("the scene's", "exposure")?,
            Edit::ToneMap(tone_map) => draft.set_tone_map(*tone_map).within("the scene's", "tone map")?,
        }
    }

    let start = offset_in(whole, json);
    let tail = if range.start == 0 { &whole[start + json.len()..] } else { "" };
    let text = format!("{}{}{tail}", &whole[..start], draft.text);
    Ok(Rewritten { bytes: container::with_text(file, range, text)?, left_out: draft.left_out })
}
