//! A scene's sky: from its `extras`, or else from `EXT_lights_image_based`.

use glam::{Quat, Vec2, Vec3};
use lampgrid_scene::{Sky, SkyError, SkyImage, Texture, linear_from_srgb};

use crate::data::{Data, Encoding};
use crate::error::{GltfError, Result, Within, invalid};
use crate::json::sky::SkySource;
use crate::json::{self, Index, extras};
use crate::limits;

/// A larger cube would add nothing to the background.
const LARGEST_FACE: u32 = 2048;
/// The panorama's width, which has a texel for each around a cube's middle, is at most this.
const WIDEST_PANORAMA: usize = 4096;

impl From<SkyError> for GltfError {
    fn from(error: SkyError) -> Self {
        invalid(error)
    }
}

pub fn read(data: &Data, index: u32, scene: &json::Scene) -> Result<Option<Sky>> {
    let warnings = &data.warnings;
    let sky = match (scene.extras.get(&extras::SKY, warnings, "scene", index), &scene.extensions.image_based)
    {
        (Some(SkySource::Color(luminance)), _) => Sky::new(SkyImage::uniform(luminance)?),
        (Some(SkySource::Uri(uri)), _) => {
            let bytes = data.bytes_at(&uri, SkyImage::MAX_FILE_BYTES).within("sky", &uri)?;
            Sky::new(SkyImage::decode(&bytes).within("sky", uri)?)
        }
        (None, Some(held)) => image_based(data, held.light).within("image-based light", held.light)?,
        (None, None) => return Ok(None),
    };
    let intensity = scene.extras.get(&extras::SKY_INTENSITY, warnings, "scene", index).unwrap_or(1.0);
    let degrees = scene.extras.get(&extras::SKY_ROTATION, warnings, "scene", index).unwrap_or(0.0);
    let intensity = intensity * sky.intensity;
    let rotation = Quat::from_rotation_y(degrees.to_radians()) * sky.rotation;
    Ok(Some(sky.with_intensity(intensity).with_rotation(rotation)))
}

fn image_based(data: &Data, index: Index) -> Result<Sky> {
    let light = data.document.image_lights().at(index)?;
    let finest = light.specular_images.first().ok_or_else(|| invalid("it has no images"))?;
    let faces = finest.iter().map(|&image| Face::read(data, image)).collect::<Result<Vec<Face>>>()?;
    let width = (4 * faces[0].size[0] as usize).min(WIDEST_PANORAMA);
    let image = SkyImage::from_fn(width, |direction| {
        let (face, place) = on_cube(direction);
        faces[face].sample(place)
    })?;
    let rotation = light.rotation.map_or(Quat::IDENTITY, Quat::from_array);
    Ok(Sky::new(image).with_intensity(light.intensity.unwrap_or(1.0)).with_rotation(rotation).validated()?)
}

/// The face of a cube map, and the place in its unit square from the top left of the saved image. That is
/// OpenGL's layout, with each image upside down.
fn on_cube(direction: Vec3) -> (usize, Vec2) {
    let Vec3 { x, y, z } = direction;
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [s, t] = [[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face];
    (face, 0.5 + 0.5 * Vec2::new(s, -t) / direction[axis].abs())
}

struct Face {
    size: [u32; 2],
    /// RGBD: the luminance is the sRGB colour over the alpha.
    texture: Texture,
}

impl Face {
    fn read(data: &Data, image: Index) -> Result<Self> {
        let size = data.image_header(image)?.size;
        limits::at_most(size[0].max(size[1]).into(), LARGEST_FACE.into(), "pixels on a side of a cube")?;
        Ok(Self { size, texture: data.texture(image, Encoding::Srgb)? })
    }

    fn luminance(&self, column: u32, row: u32) -> Vec3 {
        let [width, height] = self.size;
        let [color @ .., divisor] =
            self.texture.texels()[(row.min(height - 1) * width + column.min(width - 1)) as usize];
        let linear = Vec3::from_array(color.map(|byte| linear_from_srgb(f32::from(byte) / 255.0)));
        linear * 255.0 / f32::from(divisor.max(1))
    }

    fn sample(&self, place: Vec2) -> Vec3 {
        let at = (place * glam::UVec2::from(self.size).as_vec2() - 0.5).max(Vec2::ZERO);
        let first = at.as_uvec2();
        let in_row =
            |row: u32| self.luminance(first.x, row).lerp(self.luminance(first.x + 1, row), at.x.fract());
        in_row(first.y).lerp(in_row(first.y + 1), at.y.fract())
    }
}
