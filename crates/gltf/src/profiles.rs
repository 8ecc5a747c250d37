//! The IES profiles and the pictures of lights. Each is read when a light first needs it.

use std::collections::HashMap;

use glam::Vec3;
use lampgrid_scene::{Profile, ProfileError, ProfileId, Scene, linear_from_srgb};

use crate::data::{Data, Encoding};
use crate::error::{GltfError, Result, Within, invalid};
use crate::json::{self, Index, extras};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Ies(u32),
    Image(u32),
}

#[derive(Default)]
pub struct Profiles(HashMap<Source, ProfileId>);

impl From<ProfileError> for GltfError {
    fn from(error: ProfileError) -> Self {
        invalid(error)
    }
}

impl Profiles {
    /// That of the light with this index, if it has one.
    pub fn of_light(&mut self, data: &Data, index: Index, scene: &mut Scene) -> Result<Option<ProfileId>> {
        let light = data.document.lights().at(index)?;
        let image = light.extras.get(&extras::PROJECTED_IMAGE, &data.warnings, "light", index.0);
        let source = match (light.kind, image) {
            (json::LightKind::Ies { file, .. }, _) => Source::Ies(file.0),
            (_, Some(image)) => Source::Image(image.0),
            _ => return Ok(None),
        };
        if let Some(&id) = self.0.get(&source) {
            return Ok(Some(id));
        }
        let profile = match source {
            Source::Ies(file) => read_ies(data, Index(file))?,
            Source::Image(image) => read_picture(data, Index(image)).within("light", index)?,
        };
        data.budget.spend::<Vec3>(profile.layout().length as usize)?;
        Ok(Some(*self.0.entry(source).or_insert(scene.add_profile(profile).id())))
    }
}

fn read_ies(data: &Data, index: Index) -> Result<Profile> {
    let file = data.document.ies_files().at(index)?;
    let parsed = |bytes: &[u8]| Ok(Profile::from_ies(bytes)?);
    let at_uri =
        |uri: &str| data.bytes_at(uri, Profile::MAX_FILE_BYTES as u64).and_then(|bytes| parsed(&bytes));
    let profile: Result<Profile> = match (file.buffer_view, &file.uri) {
        (Some(view), _) => data.view(view).and_then(|bytes| parsed(&bytes)),
        (None, Some(uri)) if crate::data::is_data_uri(uri) => at_uri(uri),
        (None, Some(uri)) => at_uri(uri).within("file", uri),
        (None, None) => Err(invalid("it has neither a URI nor a buffer view")),
    };
    profile.within("IES profile", index)
}

/// What is transparent in it lets no light through.
fn read_picture(data: &Data, image: Index) -> Result<Profile> {
    data.budget.admit_passing(data.image_header(image)?.greatest_bytes())?;
    let texture = data.texture(image, Encoding::Srgb)?;
    let is_fine_enough =
        |level: &u32| texture.level_size(*level).iter().any(|&side| side as usize >= Profile::PICTURE_SIDE);
    let level = (0..texture.level_count()).rfind(is_fine_enough).unwrap_or(0);
    let color = |texel: &[u8; 4]| {
        let [red, green, blue, alpha] = texel.map(|byte| f32::from(byte) / 255.0);
        (Vec3::new(red, green, blue).map(linear_from_srgb) * alpha).min(Vec3::ONE)
    };
    let colors: Vec<Vec3> = texture.texels()[texture.level_range(level)].iter().map(color).collect();
    let [width, height] = texture.level_size(level);
    Ok(Profile::from_picture(width as usize, height as usize, &colors)?)
}
