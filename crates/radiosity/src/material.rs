//! The solver's copy of a material, and its colours at a point.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{AlphaMode, Material, Mesh, Scene, Texture, TextureUse, Wrap, linear_from_srgb};

use crate::pattern::{mix_floats, unit};

/// A closed room that reflected everything would never settle.
const MAX_REFLECTANCE: f32 = 0.95;
/// A surface that transmits this share of the light counts as glass.
const CLEAR_TRANSMISSION: f32 = 0.5;
/// Keeps every sum of light finite in single precision.
pub const MAX_LUX: f32 = 1e20;

#[derive(PartialEq)]
pub struct DiffuseMaterial {
    pub source: Material,
    color: Option<Texture>,
    glow: Option<Texture>,
}

/// A point of a mesh.
#[derive(Clone, Copy)]
pub struct SurfacePoint<'a> {
    pub mesh: &'a Mesh,
    pub triangle: u32,
    pub weights: Vec2,
}

impl SurfacePoint<'_> {
    /// A vertex attribute here, if the mesh has it.
    pub fn blend<T>(&self, values: &[T]) -> Option<T>
    where
        T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
    {
        let [a, b, c] = self.mesh.triangles[self.triangle as usize].map(|vertex| values.get(vertex as usize));
        Some(*a? * (1.0 - self.weights.x - self.weights.y) + *b? * self.weights.x + *c? * self.weights.y)
    }
}

impl DiffuseMaterial {
    pub fn new(scene: &Scene, material: &Material) -> Self {
        let texture = |used: Option<TextureUse>| scene.textures().get(used?.texture).cloned();
        let color = texture(material.base_color_texture);
        let glow = texture(material.emission_texture);
        Self { source: material.clone(), color, glow }
    }

    pub fn is_opaque(&self) -> bool {
        self.source.alpha_mode == AlphaMode::Opaque && !self.is_glass()
    }

    /// Glass receives light, and neither reflects nor emits it. It filters only the lights' own.
    fn is_glass(&self) -> bool {
        self.source.transmission * (1.0 - self.source.metallic) >= CLEAR_TRANSMISSION
    }

    /// The share of each colour of a light that it lets through.
    pub fn passed(&self, surface_point: SurfacePoint) -> Vec3 {
        if !self.source.casts_shadow {
            Vec3::ONE
        } else if self.source.is_translucent() {
            self.source.transmittance(self.base_color(surface_point))
        } else {
            Vec3::splat(f32::from(!self.blocks(surface_point)))
        }
    }

    pub fn emits(&self) -> bool {
        self.source.emission.max_element() > 0.0 && !self.is_glass()
    }

    /// Whether one point of `mesh` tells its colours everywhere.
    pub fn is_plain(&self, mesh: &Mesh) -> bool {
        self.color.is_none() && self.glow.is_none() && mesh.colors.is_empty()
    }

    /// Whether a change from this material to `other` leaves every form factor and shadow as it is.
    pub fn blocks_like(&self, other: &Self) -> bool {
        let mine = &self.source;
        let theirs = &other.source;
        let same_holes = || {
            (mine.base_color.w, mine.base_color_texture, &self.color)
                == (theirs.base_color.w, theirs.base_color_texture, &other.color)
        };
        let is_filter = mine.is_translucent() || theirs.is_translucent();
        let same_filter = || {
            same_holes()
                && (mine.base_color, mine.transmission, mine.metallic)
                    == (theirs.base_color, theirs.transmission, theirs.metallic)
        };
        (mine.alpha_mode, mine.double_sided, mine.casts_shadow)
            == (theirs.alpha_mode, theirs.double_sided, theirs.casts_shadow)
            && self.is_glass() == other.is_glass()
            && if is_filter { same_filter() } else { self.is_opaque() || same_holes() }
    }

    /// The share of bounce rays that it stops here. That share of it reflects and emits; the rest is a hole.
    pub fn coverage(&self, surface_point: SurfacePoint) -> f32 {
        match self.source.alpha_mode {
            _ if self.is_glass() => 0.0,
            AlphaMode::Opaque => 1.0,
            _ => self.source.coverage(self.base_color(surface_point).w),
        }
    }

    /// Where it covers a part, the point decides, so a stored ray always gets the same answer.
    pub fn blocks(&self, surface_point: SurfacePoint) -> bool {
        unit(mix_floats(surface_point.triangle, &surface_point.weights.to_array()))
            < self.coverage(surface_point)
    }

    pub fn reflectance(&self, surface_point: SurfacePoint) -> Vec3 {
        self.base_color(surface_point).truncate().max(Vec3::ZERO).min(Vec3::splat(MAX_REFLECTANCE))
    }

    /// The exitance, in lux, of a Lambertian emitter.
    pub fn emission(&self, surface_point: SurfacePoint) -> Vec3 {
        let luminance =
            self.source.emission * texel(&self.glow, &self.source.emission_texture, surface_point).truncate();
        (luminance * std::f32::consts::PI).max(Vec3::ZERO).min(Vec3::splat(MAX_LUX))
    }

    fn base_color(&self, surface_point: SurfacePoint) -> Vec4 {
        let tint = surface_point.blend(&surface_point.mesh.colors).unwrap_or(Vec4::ONE);
        self.source.base_color * tint * texel(&self.color, &self.source.base_color_texture, surface_point)
    }
}

/// The nearest texel, in linear RGB. Patches average many.
fn texel(texture: &Option<Texture>, used: &Option<TextureUse>, surface_point: SurfacePoint) -> Vec4 {
    let (Some(texture), Some(used)) = (texture, used) else { return Vec4::ONE };
    let uv = used.transform.transform_point2(
        surface_point.blend(&surface_point.mesh.uvs[used.uv_set as usize]).unwrap_or_default(),
    );
    let [x, y] = [0, 1].map(|axis| {
        let inside = match used.sampler.wrap[axis] {
            Wrap::Clamp => uv[axis],
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            _ => uv[axis].rem_euclid(1.0),
        };
        ((inside * texture.size()[axis] as f32) as u32).min(texture.size()[axis] - 1)
    });
    let stored =
        Vec4::from_array(texture.texels()[(y * texture.size()[0] + x) as usize].map(f32::from)) / 255.0;
    if texture.is_srgb() { stored.truncate().map(linear_from_srgb).extend(stored.w) } else { stored }
}
