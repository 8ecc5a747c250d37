//! What the controls of a light need to work out.

use std::f32::consts::FRAC_PI_4;

use lampgrid::glam::{Mat3, Quat, Vec3};
use lampgrid::{Light, LightKind};

use crate::args::choices::Choices;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Point,
    Spot,
    Sun,
    Rectangle,
    Disc,
    Sphere,
    Tube,
}

const _: () = assert!(LightKind::COUNT == KINDS.0.len(), "the viewer offers each kind of light");

pub const KINDS: Choices<Kind> = Choices(&[
    ("point", Kind::Point, "shines all round"),
    ("spot", Kind::Spot, "shines in a cone"),
    ("sun", Kind::Sun, "shines from afar"),
    ("rectangle", Kind::Rectangle, "a panel"),
    ("disc", Kind::Disc, "a round panel"),
    ("sphere", Kind::Sphere, "a globe"),
    ("tube", Kind::Tube, "a neon tube"),
]);

/// The fit of the Planckian locus holds between these.
pub const KELVIN: std::ops::RangeInclusive<f32> = 1667.0..=25_000.0;

impl Kind {
    pub fn of(light: &Light) -> Self {
        match light.kind {
            LightKind::Spot { .. } => Self::Spot,
            LightKind::Directional => Self::Sun,
            LightKind::Rectangle { .. } => Self::Rectangle,
            LightKind::Disc { .. } => Self::Disc,
            LightKind::Sphere { .. } => Self::Sphere,
            LightKind::Tube { .. } => Self::Tube,
            _ => Self::Point,
        }
    }
}

/// A light of another kind that gives about as much at the distance `reach`. It has no profile.
pub fn converted(light: &Light, kind: Kind, reach: f32) -> Light {
    const SIZE_OVER_REACH: f32 = 0.25;
    const THINNESS: f32 = 0.05;
    let size = SIZE_OVER_REACH * reach;
    let mut new = *light;
    new.profile = None;
    new.kind = match kind {
        Kind::Point => LightKind::Point,
        Kind::Spot => LightKind::Spot { inner_angle: 0.5 * FRAC_PI_4, outer_angle: FRAC_PI_4 },
        Kind::Sun => LightKind::Directional,
        Kind::Rectangle => LightKind::Rectangle { right: light.right(), width: size, height: size },
        Kind::Disc => LightKind::Disc { radius: 0.5 * size },
        Kind::Sphere => LightKind::Sphere { radius: 0.5 * size },
        Kind::Tube => LightKind::Tube { radius: THINNESS * size, length: 2.0 * size },
    };
    let candela =
        |kind: LightKind| if kind.is_directional() { reach * reach } else { kind.candela_per_intensity() };
    new.intensity *= candela(light.kind) / candela(new.kind);
    if light.kind.is_directional() != new.kind.is_directional() {
        new.radius = 0.0;
        new.range = None;
    }
    new
}

/// It turns the shortest way, so a panel's side and a profile go along.
pub fn aimed(light: &Light, direction: Vec3) -> Light {
    let Some(direction) = direction.try_normalize() else { return *light };
    let turned = Quat::from_rotation_arc(light.direction.normalize(), direction) * light.right();
    let side = turned.reject_from(direction).normalize();
    let mut new = *light;
    new.direction = direction;
    new.profile.iter_mut().for_each(|profile| profile.right = side);
    if let LightKind::Rectangle { right, .. } = &mut new.kind {
        *right = side;
    }
    new
}

/// The linear sRGB of a black body, with a brightest channel of 1. The cubics are those of Kang et al. (2002).
pub fn color_of_temperature(kelvin: f32) -> Vec3 {
    const SRGB_FROM_XYZ: Mat3 =
        Mat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);
    let cubic = |terms: [f32; 4], at: f32| terms.iter().fold(0.0, |sum, term| sum * at + term);
    let x_terms = if kelvin <= 4000.0 {
        [-0.266_124, -0.234_359, 0.877_696, 0.179_91]
    } else {
        [-3.025_847, 2.107_038, 0.222_635, 0.240_39]
    };
    let y_terms = match kelvin {
        ..=2222.0 => [-1.106_381, -1.348_11, 2.185_558, -0.202_197],
        ..=4000.0 => [-0.954_948, -1.374_186, 2.091_37, -0.167_489],
        _ => [3.081_758, -5.873_387, 3.751_13, -0.370_015],
    };
    let x = cubic(x_terms, 1000.0 / kelvin);
    let y = cubic(y_terms, x);
    let color = (SRGB_FROM_XYZ * Vec3::new(x, y, 1.0 - x - y)).max(Vec3::ZERO);
    color / color.max_element()
}

#[cfg(test)]
mod tests {
    use lampgrid::glam::DVec3;

    use super::*;

    #[test]
    fn temperatures_have_the_colours_of_the_standard_illuminants() {
        assert!(color_of_temperature(2856.0).abs_diff_eq(Vec3::new(1.0, 0.448, 0.126), 0.01));
        assert!(color_of_temperature(6504.0).abs_diff_eq(Vec3::ONE, 0.07));
    }

    #[test]
    fn every_kind_becomes_every_other_as_bright_and_can_be_aimed_any_way() {
        let first = Light::point(DVec3::ZERO, 36.0);
        for (&(_, one, _), &(_, other, _)) in
            KINDS.0.iter().flat_map(|one| KINDS.0.iter().map(move |other| (one, other)))
        {
            let light = converted(&converted(&first, one, 3.0), other, 3.0);
            let place = if other == Kind::Tube { DVec3::X } else { DVec3::NEG_Z };
            assert!((light.incident(3.0 * place).lux.x / 4.0 - 1.0).abs() < 0.1);
            for direction in [Vec3::Z, Vec3::X, Vec3::new(1.0, -2.0, 0.3), Vec3::ZERO] {
                aimed(&light, direction).validate().unwrap();
            }
        }
    }
}
