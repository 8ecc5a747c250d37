//! Makes an edit again on a value that has changed meanwhile, by an animation or in a newer file.

use super::state::Value;
use crate::{Fog, Light, LightKind, SkyEdit};

fn take<T: PartialEq + Copy>(field: &mut T, from: T, to: T) {
    if from != to {
        *field = to;
    }
}

/// `base`, with each field in which `to` differs from `from`.
pub(super) fn merged(mut base: Light, from: &Light, to: &Light) -> Light {
    // A rectangle's side and its direction must stay square.
    let is_panel = |light: &Light| matches!(light.kind, LightKind::Rectangle { .. });
    if (from.kind, from.direction) != (to.kind, to.direction) && (is_panel(&base) || is_panel(to)) {
        base.kind = to.kind;
        base.direction = to.direction;
    }
    take(&mut base.kind, from.kind, to.kind);
    take(&mut base.direction, from.direction, to.direction);
    take(&mut base.position, from.position, to.position);
    take(&mut base.color, from.color, to.color);
    take(&mut base.intensity, from.intensity, to.intensity);
    take(&mut base.range, from.range, to.range);
    take(&mut base.radius, from.radius, to.radius);
    take(&mut base.casts_shadow, from.casts_shadow, to.casts_shadow);
    take(&mut base.lit_layers, from.lit_layers, to.lit_layers);
    take(&mut base.caster_layers, from.caster_layers, to.caster_layers);
    base.profile = base.profile.filter(|_| from.profile.is_none() || to.profile.is_some());
    if let (Some(profile), Some(from), Some(to)) = (&mut base.profile, from.profile, to.profile) {
        take(&mut profile.right, from.right, to.right);
    }
    base
}

pub(super) fn merged_fog(mut base: Fog, from: &Fog, to: &Fog) -> Fog {
    take(&mut base.density, from.density, to.density);
    take(&mut base.color, from.color, to.color);
    take(&mut base.anisotropy, from.anisotropy, to.anisotropy);
    take(&mut base.range, from.range, to.range);
    take(&mut base.base_height, from.base_height, to.base_height);
    take(&mut base.falloff_height, from.falloff_height, to.falloff_height);
    base
}

/// What makes `now` of a file that has the `saved` sky, unless that save has lost what `now` is made from.
pub(super) fn sky_since(saved: &SkyEdit, now: &SkyEdit) -> Option<SkyEdit> {
    let mut since = now.clone();
    if now.source.is_none() {
        since.intensity /= saved.intensity;
        since.degrees -= saved.degrees;
    }
    Some(since).filter(|since| now.source.is_some() || saved.source.is_none() && since.intensity.is_finite())
}

/// `base`, changed as `from` was changed into `to`. Places move by the same step.
pub(super) fn replayed(base: &Value, from: &Value, to: &Value) -> Value {
    match (base, from, to) {
        _ if base == from => to.clone(),
        (Value::Light(Some((_, base))), Value::Light(Some((_, from))), Value::Light(Some((name, to)))) => {
            let mut light = merged(*base, from, to);
            light.position = base.position + (to.position - from.position);
            Value::Light(Some((name.clone(), light)))
        }
        (Value::Place(base), Value::Place(from), Value::Place(to)) => Value::Place(*base + (*to - *from)),
        _ => to.clone(),
    }
}
