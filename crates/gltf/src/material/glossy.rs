//! `KHR_materials_pbrSpecularGlossiness`, converted to the metallic-roughness surface that reflects
//! as much, both diffusely and head-on. The conversion is not linear, so textures are baked anew.

use glam::{UVec2, Vec2, Vec3, Vec4};
use lampgrid_scene::luminance;
use lampgrid_scene::{Material, Texture, linear_from_srgb, srgb_from_linear};
use rayon::prelude::*;

use crate::data::{Encoding, texels_with_mipmaps};
use crate::error::Result;
use crate::json::Glossy;
use crate::limits;

/// What the core model's dielectric reflects head-on: an index of refraction of 1.5.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;

/// The factors that go into baked textures. Alpha stays a factor.
#[derive(Clone, Copy)]
pub struct Factors {
    diffuse: Vec3,
    /// With the glossiness in w.
    specular: Vec4,
}

impl Factors {
    pub fn of(json: &Glossy) -> Self {
        let diffuse = json.diffuse_factor.map_or(Vec4::ONE, Vec4::from).truncate();
        let specular = Vec3::from(json.specular_factor).extend(json.glossiness_factor);
        Self {
            diffuse: diffuse.clamp(Vec3::ZERO, Vec3::ONE),
            specular: specular.clamp(Vec4::ZERO, Vec4::ONE),
        }
    }

    /// Whether it is no metal, whatever its diffuse colour.
    pub fn is_dielectric(&self) -> bool {
        self.specular.truncate().max_element() <= DIELECTRIC_REFLECTANCE
    }

    pub fn bits(&self) -> [[u32; 4]; 2] {
        [self.diffuse.extend(1.0), self.specular].map(|factor| factor.to_array().map(f32::to_bits))
    }
}

/// Sets the base colour, metalness, roughness and specular weight. A material that has a
/// metallic-roughness texture has been [baked](bake).
pub fn set_factors(json: &Glossy, material: &mut Material) {
    let factors = Factors::of(json);
    let alpha = json.diffuse_factor.map_or(1.0, |[.., alpha]| alpha.clamp(0.0, 1.0));
    let specular = factors.specular.truncate();
    let is_baked = material.metallic_roughness_texture.is_some();
    let surface = if is_baked {
        Surface { color: Vec3::ONE, metallic: 1.0 }
    } else if factors.is_dielectric() {
        Surface { color: factors.diffuse, metallic: 0.0 }
    } else {
        Surface::matching(factors.diffuse, specular)
    };
    material.base_color = surface.color.extend(alpha);
    material.metallic = surface.metallic;
    material.roughness = if is_baked { 1.0 } else { 1.0 - factors.specular.w };
    material.specular = (specular.max_element() / DIELECTRIC_REFLECTANCE).min(1.0);
}

struct Surface {
    color: Vec3,
    metallic: f32,
}

impl Surface {
    /// With F for a dielectric's reflectance, a base colour c and a metalness m reflect
    /// `D = c·(1 − F)·(1 − m)` diffusely and `S = F·(1 − m) + c·m` head-on. Without c, that is
    /// `F·m² + (D/(1 − F) + S − 2F)·m + F − S = 0`.
    fn matching(diffuse: Vec3, specular: Vec3) -> Self {
        const F: f32 = DIELECTRIC_REFLECTANCE;
        let diffuse = diffuse * (1.0 - specular.max_element()) / (1.0 - F);
        let head_on = luminance(specular).max(F);
        let linear = luminance(diffuse) + head_on - 2.0 * F;
        let discriminant = linear * linear + 4.0 * F * (head_on - F);
        let root = ((discriminant.sqrt() - linear) / (2.0 * F)).clamp(0.0, 1.0);
        let metallic = if head_on > F { root } else { 0.0 };

        let from_diffuse = diffuse / (1.0 - metallic).max(f32::EPSILON);
        let from_specular = (specular - F * (1.0 - metallic)) / metallic.max(f32::EPSILON);
        let color = from_diffuse.lerp(from_specular, metallic * metallic);
        Self { color: color.clamp(Vec3::ZERO, Vec3::ONE), metallic }
    }
}

/// The size of what is baked from images of these sizes.
pub fn baked_size(sizes: impl IntoIterator<Item = [u32; 2]>) -> [u32; 2] {
    sizes.into_iter().map(UVec2::from).fold(UVec2::ONE, UVec2::max).into()
}

/// The base colour and metallic-roughness textures, from the diffuse and specular-glossiness ones.
pub fn bake(factors: Factors, sources: [Option<&Texture>; 2]) -> Result<[Texture; 2]> {
    let size = baked_size(sources.iter().flatten().map(|texture| texture.size()));
    let [width, height] = size;
    let blank = || -> Result<Vec<[u8; 4]>> {
        let mut texels = limits::with_capacity(texels_with_mipmaps(size))?;
        texels.resize(width as usize * height as usize, [0; 4]);
        Ok(texels)
    };
    let mut colors = blank()?;
    let mut finishes = blank()?;
    let [diffuse, specular] = sources.map(|texture| texture.map(Image::new));
    colors.par_iter_mut().zip(&mut finishes).enumerate().for_each(|(index, (color, finish))| {
        let texel = UVec2::new(index as u32 % width, index as u32 / width);
        let uv = (texel.as_vec2() + 0.5) / UVec2::from(size).as_vec2();
        let diffuse = diffuse.as_ref().map_or(Vec4::ONE, |image| image.sample(uv));
        let specular = factors.specular * specular.as_ref().map_or(Vec4::ONE, |image| image.sample(uv));
        let surface = Surface::matching(factors.diffuse * diffuse.truncate(), specular.truncate());
        *color = codes(surface.color.map(srgb_from_linear).extend(diffuse.w));
        *finish = codes(Vec4::new(1.0, 1.0 - specular.w, surface.metallic, 1.0));
    });
    Ok([Encoding::Srgb.texture(width, height, colors)?, Encoding::Linear.texture(width, height, finishes)?])
}

fn codes(values: Vec4) -> [u8; 4] {
    values.to_array().map(|value| (255.0 * value).round() as u8)
}

/// The finest level of an sRGB texture.
struct Image<'a> {
    size: UVec2,
    texels: &'a [[u8; 4]],
    linear_from_code: [f32; 256],
}

impl<'a> Image<'a> {
    fn new(texture: &'a Texture) -> Self {
        let linear_from_code = std::array::from_fn(|code| linear_from_srgb(code as f32 / 255.0));
        Self { size: texture.size().into(), texels: texture.texels(), linear_from_code }
    }

    fn texel(&self, at: UVec2) -> Vec4 {
        let at = at.min(self.size - 1);
        let [color @ .., alpha] = self.texels[(at.y * self.size.x + at.x) as usize];
        Vec3::from(color.map(|code| self.linear_from_code[usize::from(code)]))
            .extend(f32::from(alpha) / 255.0)
    }

    fn sample(&self, uv: Vec2) -> Vec4 {
        let position = (uv * self.size.as_vec2() - 0.5).max(Vec2::ZERO);
        let corner = position.as_uvec2();
        let weights = position.fract();
        let row = |left: UVec2| self.texel(left).lerp(self.texel(left + UVec2::X), weights.x);
        row(corner).lerp(row(corner + UVec2::Y), weights.y)
    }
}
