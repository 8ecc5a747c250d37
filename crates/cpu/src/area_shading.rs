//! What a surface reflects of an area light.

use glam::{FloatExt, Vec2, Vec3};
use lampgrid_frame::Highlight;
use lampgrid_scene::Outline;

use crate::brdf::{Brdf, LEAST_ALPHA};

/// A light has the highlight of a point up to the first of these slopes, in widths of the lobe, and one of its own
/// shape from the second.
const SHAPED_SLOPES: [f32; 2] = [0.25, 0.75];
/// A mirror shows an emitter in the detail that it has from this share of its distance.
const MIRROR_NEARNESS: f32 = 0.1;

/// What a receiver makes of the light that reaches it.
pub(crate) trait Response {
    /// For each lux that faces a light in this direction.
    fn to_point(&self, to_light: Vec3) -> Vec3;

    /// For each cd/m² of an outline.
    fn to_outline(&self, outline: &Outline) -> Vec3;

    /// The same without what a ray shows already, since an emitter is a surface too.
    fn to_emitter(&self, outline: &Outline) -> Vec3 {
        self.to_outline(outline)
    }

    /// An emitter takes its distance to be this many times what it is.
    fn nearness(&self) -> f32;
}

/// The lux on this normal, or facing each light if it is zero.
pub(crate) struct Irradiance(pub Vec3);

impl Response for Irradiance {
    #[inline]
    fn to_point(&self, to_light: Vec3) -> Vec3 {
        Vec3::splat(if self.0 == Vec3::ZERO { 1.0 } else { self.0.dot(to_light) })
    }

    fn to_outline(&self, outline: &Outline) -> Vec3 {
        let mut white = *outline;
        white.luminance = Vec3::ONE;
        white.irradiance(self.0)
    }

    fn nearness(&self) -> f32 {
        1.0
    }
}

/// The luminance that leaves towards the eye, of lights on the eye's side.
pub(crate) struct Reflection<'a> {
    pub brdf: &'a Brdf,
    pub smooth_normal: Vec3,
    pub to_eye: Vec3,
    /// How much of the base's highlight and of the coat's a ray stands for.
    pub mirrored: Vec2,
}

impl Response for Reflection<'_> {
    #[inline]
    fn to_point(&self, to_light: Vec3) -> Vec3 {
        self.brdf.reflected(self.smooth_normal, self.to_eye, to_light)
    }

    fn to_outline(&self, outline: &Outline) -> Vec3 {
        self.in_part(outline, Vec2::ONE)
    }

    fn to_emitter(&self, outline: &Outline) -> Vec3 {
        self.in_part(outline, 1.0 - self.mirrored)
    }

    fn nearness(&self) -> f32 {
        nearness_on(self.brdf)
    }
}

impl Reflection<'_> {
    /// With these `shares` of the base's highlight and the coat's.
    fn in_part(&self, outline: &Outline, shares: Vec2) -> Vec3 {
        let Self { brdf, smooth_normal, to_eye, .. } = *self;
        let (to_light, lux) = outline.light_vector(brdf.shading_normal).normalize_and_length();
        if lux == 0.0 {
            return Vec3::ZERO;
        }
        let coat = if brdf.coat.strength > 0.0 { brdf.coat.share(to_eye) } else { 0.0 };
        let shaped = Vec2::new(
            shaped_share(outline, brdf.shading_normal, to_eye, brdf.roughness),
            if coat > 0.0 {
                shaped_share(outline, brdf.coat.normal, to_eye, brdf.coat.roughness)
            } else {
                0.0
            },
        );
        let mut sum = lux * brdf.reflected_in_part(smooth_normal, to_eye, to_light, shares * (1.0 - shaped));
        let shaped = shares * shaped;
        if shaped.x > 0.0 && brdf.specular + brdf.metallic > 0.0 {
            let (highlight, grazing) = shaped_highlight(outline, brdf.shading_normal, to_eye, brdf.roughness);
            let tint = brdf.fresnel(grazing).lerp(brdf.color.lerp(Vec3::ONE, grazing), brdf.metallic);
            sum += tint * (highlight * shaped.x * (1.0 - coat));
        }
        if shaped.y > 0.0 {
            sum +=
                shaped_highlight(outline, brdf.coat.normal, to_eye, brdf.coat.roughness).0 * shaped.y * coat;
        }
        sum
    }
}

/// The same of lights behind glass: the highlight of their mirror image, in its tint.
pub(crate) struct Transmission<'a> {
    pub brdf: &'a Brdf,
    pub to_eye: Vec3,
}

impl Response for Transmission<'_> {
    fn to_point(&self, to_light: Vec3) -> Vec3 {
        self.brdf.transmitted(self.to_eye, to_light)
    }

    fn to_outline(&self, outline: &Outline) -> Vec3 {
        let Self { brdf, to_eye } = *self;
        let normal = brdf.shading_normal;
        let vector = outline.light_vector(-normal);
        let mirrored = outline.mapped(|vector| vector.reflect(normal));
        let (highlight, grazing) = shaped_highlight(&mirrored, normal, to_eye, brdf.roughness);
        let entering = brdf.tint() * (1.0 - brdf.fresnel(grazing).max_element());
        let as_point = vector.length() * self.to_point(vector.normalize_or(normal));
        as_point.lerp(entering * highlight, shaped_share(outline, normal, to_eye, brdf.roughness))
    }

    fn to_emitter(&self, outline: &Outline) -> Vec3 {
        self.to_outline(outline) * self.brdf.frost()
    }

    fn nearness(&self) -> f32 {
        nearness_on(self.brdf)
    }
}

fn nearness_on(brdf: &Brdf) -> f32 {
    (4.0 * brdf.roughness * brdf.roughness).clamp(MIRROR_NEARNESS, 1.0)
}

/// What GGX reflects of an outline of 1 cd/m² if its Fresnel factor is 1, and the share of that which Schlick's term has.
fn shaped_highlight(outline: &Outline, normal: Vec3, to_eye: Vec3, roughness: f32) -> (f32, f32) {
    let lobe = Highlight::new(normal, to_eye, roughness);
    (lobe.albedo * lobe.covered_by(outline), lobe.grazing / lobe.albedo)
}

/// How much of its highlight has the outline's shape. A lobe narrows sideways as the view grazes.
fn shaped_share(outline: &Outline, normal: Vec3, to_eye: Vec3, roughness: f32) -> f32 {
    let width = (roughness * roughness).max(LEAST_ALPHA) * normal.dot(to_eye).abs().lerp(1.0, roughness);
    let [least, most] = SHAPED_SLOPES;
    ((outline.slope() / width.max(1e-6) - least) / (most - least)).clamp(0.0, 1.0)
}
