//! A light's node and its definition, as `light.rs` reads them.

use glam::{DVec3, Vec3};
use lampgrid_scene::{Handle, Layers, Light, LightKind, Transform};

use super::nodes::{Draft, Seat, pointer_of};
use super::text::Text;
use crate::error::{ErrorKind, Result, invalid};
use crate::json::extras;
use crate::light::largest_scale;
use crate::names::{Family, LightSource};

const _: () = assert!(LightKind::COUNT == 7, "each kind of light is written");

/// What a node's `extras` say of its light.
const NODE_KEYS: [&str; 6] = [
    extras::RADIUS.name,
    extras::RANGE.name,
    extras::TILT.name,
    extras::CAST_SHADOW.name,
    extras::LIT_LAYERS.name,
    extras::CASTER_LAYERS.name,
];
/// The extensions allow no size of zero.
const LEAST_SIZE: f32 = 1e-6;

impl Family {
    fn extension(self) -> &'static str {
        match self {
            Self::Punctual => "KHR_lights_punctual",
            Self::Area => "EXT_lights_area",
            Self::Ies => "EXT_lights_ies",
        }
    }
}

/// A light of the file as it is before the edit.
#[derive(Clone, Copy)]
struct Before<'a> {
    family: Family,
    unit: f32,
    light: &'a Light,
}

/// The x and the z of a node that holds this light.
fn axes(light: &Light) -> [Vec3; 2] {
    match light.kind {
        LightKind::Tube { .. } => [light.direction, light.direction.any_orthonormal_vector()],
        _ => [light.right(), -light.direction],
    }
}

impl<'a> Draft<'a> {
    fn source(&self, handle: Handle<Light>) -> Result<&'a LightSource> {
        self.names
            .light_source(handle)
            .ok_or_else(|| ErrorKind::Request.because("the light is not from this file"))
    }

    pub fn remove_light(&mut self, handle: Handle<Light>) -> Result<()> {
        let source = self.source(handle)?;
        self.node(source.node as usize)?.remove_within("extensions", source.family.extension());
        Ok(())
    }

    pub fn add_light(
        &mut self,
        name: &str,
        light: &Light,
        copy_of: Option<(Handle<Light>, Light)>,
    ) -> Result<()> {
        let mut seat = Seat::under(self.add_node(name, None)?, Transform::IDENTITY);
        let [right, back] = axes(light);
        self.translate(&seat, light.position)?;
        self.turn(&mut seat, right, back)?;
        let Some((handle, original)) = &copy_of else { return self.define(&seat, None, light) };
        let source = self.source(*handle)?;
        self.copy_light(source, seat.node)?;
        if source.family != Family::Ies {
            let index = self.definition_index(seat.node, source.family)?;
            *self.holders.entry((source.family, index)).or_default() += 1;
        }
        self.define(&seat, Some(Before { family: source.family, unit: source.unit, light: original }), light)
    }

    pub fn set_light(
        &mut self,
        handle: Handle<Light>,
        name: Option<&str>,
        from: &Light,
        to: &Light,
    ) -> Result<()> {
        let source = self.source(handle)?;
        let mut seat = self.seat(source.node as usize);
        let [right, back] = axes(to);
        let is_turned = axes(from) != [right, back];
        let is_moved = is_turned || from.position != to.position;
        if is_moved {
            self.warn_if_turning(seat.node, &self.names.light(handle).unwrap_or_default());
        }
        let changes_node = is_moved || name.is_some() || from.kind.is_area() != to.kind.is_area();
        if changes_node && !self.moves_alone(seat.node) {
            let child = self.add_node(&self.names.light(handle).unwrap_or_default(), Some(seat.node))?;
            self.copy_light(source, child)?;
            self.remove_light(handle)?;
            seat = Seat::under(child, seat.world);
        }
        if let Some(name) = name {
            self.node(seat.node)?.set("name", name)?;
        }
        if from.position != to.position {
            self.translate(&seat, to.position - from.position)?;
        }
        if is_turned {
            self.turn(&mut seat, right, back)?;
        }
        let is_resized = to.kind.is_area() && !same(largest_scale(seat.world.linear), self.scale_of(source));
        if is_resized || unplaced(from) != unplaced(to) {
            self.define(&seat, Some(Before { family: source.family, unit: source.unit, light: from }), to)?;
        }
        Ok(())
    }

    fn scale_of(&self, source: &LightSource) -> f32 {
        largest_scale(self.seat(source.node as usize).world.linear)
    }

    /// Makes another node hold the same light.
    fn copy_light(&mut self, source: &LightSource, other: usize) -> Result<()> {
        let mut node = self.node(source.node as usize)?.clone();
        let copy = self.node(other)?;
        let keys = NODE_KEYS.map(|key| ("extras", key));
        for (outer, key) in keys.into_iter().chain([("extensions", source.family.extension())]) {
            if let Some(value) = node.remove_within(outer, key) {
                *copy.member(outer)?.member(key)? = value;
            }
        }
        Ok(())
    }

    fn held(&mut self, node: usize, family: Family) -> Result<&mut Text> {
        self.node(node)?.member("extensions")?.member(family.extension())
    }

    fn definitions(&mut self, family: Family) -> Result<&mut Text> {
        self.text.member("extensions")?.member(family.extension())?.member("lights")
    }

    fn definition_index(&mut self, node: usize, family: Family) -> Result<usize> {
        self.held(node, family)?.member("light")?.read().ok_or_else(|| invalid("its node has no such light"))
    }

    /// The index of a definition that no other node holds. A copy is animated as its original is.
    fn own_definition(&mut self, node: usize, family: Family) -> Result<usize> {
        let index = self.definition_index(node, family)?;
        let Some(holders) = self.holders.get_mut(&(family, index)).filter(|holders| **holders > 1) else {
            return Ok(index);
        };
        *holders -= 1;
        let copy = self.definitions(family)?.item(index)?.clone();
        let own = self.hold_new(node, family, copy)?;
        let [old, new] =
            [index, own].map(|index| format!("/extensions/{}/lights/{index}/", family.extension()));
        for (number, animation) in self.document.animations.iter().enumerate() {
            for (channel, json) in animation.channels.iter().enumerate() {
                let Some(field) = pointer_of(json).and_then(|pointer| pointer.strip_prefix(&old)) else {
                    continue;
                };
                let channels = self.text.member("animations")?.item(number)?.member("channels")?;
                let mut copy = channels.item(channel)?.clone();
                let pointer = copy.member("target")?.member("extensions")?.member("KHR_animation_pointer")?;
                pointer.set("pointer", format!("{new}{field}"))?;
                channels.push(copy)?;
            }
        }
        Ok(own)
    }

    fn hold_new(&mut self, node: usize, family: Family, definition: Text) -> Result<usize> {
        let index = self.definitions(family)?.push(definition)?;
        self.held(node, family)?.set("light", index)?;
        let used = self.text.member("extensionsUsed")?;
        if !used.read::<Vec<String>>().unwrap_or_default().iter().any(|name| name == family.extension()) {
            used.push(Text::of(family.extension())?)?;
        }
        Ok(index)
    }

    /// Writes all of a light but its place.
    fn define(&mut self, seat: &Seat, before: Option<Before>, light: &Light) -> Result<()> {
        let profile = |light: &Light| light.profile.map(|profile| profile.id);
        if light.profile.is_some() && profile(light) != before.and_then(|before| profile(before.light)) {
            return Err(ErrorKind::Unsupported.because("a new profile cannot be saved"));
        }
        let has_ies = before.is_some_and(|before| before.family == Family::Ies) && light.profile.is_some();
        let family = match light.kind {
            LightKind::Point if has_ies => Family::Ies,
            _ if has_ies => {
                return Err(ErrorKind::Unsupported.because("only a point light can have an IES profile"));
            }
            kind if kind.is_area() => Family::Area,
            _ => Family::Punctual,
        };
        let kept = before.filter(|before| before.family == family);
        let index = match (kept, family) {
            (Some(_), Family::Ies) => None,
            (Some(_), _) => Some(self.own_definition(seat.node, family)?),
            (None, _) => Some(self.redefine(seat.node, before.map(|before| before.family), family)?),
        };
        let mut node = std::mem::replace(self.node(seat.node)?, Text::blank());
        let from = kept.map(|before| before.light);
        if let Some(index) = index {
            let definition = self.definitions(family)?.item(index)?;
            write_brightness(definition, "intensity", 1.0, from, light)?;
            write_shape(definition, largest_scale(seat.world.linear), from, light)?;
            write_extras(&mut node, Some(definition), before.map(|before| before.light), light)?;
        } else {
            let held = node.member("extensions")?.member(family.extension())?;
            write_brightness(held, "multiplier", before.map_or(1.0, |before| before.unit), from, light)?;
            write_range_among_extras(&mut node, from, light)?;
            write_extras(&mut node, None, from, light)?;
        }
        *self.node(seat.node)? = node;
        Ok(())
    }

    /// Gives a node a light of another family, with the name and the `extras` of its old one.
    fn redefine(&mut self, node: usize, old: Option<Family>, new: Family) -> Result<usize> {
        let mut definition = Text::blank();
        if let Some(old) = old.filter(|&old| old != Family::Ies) {
            let index = self.definition_index(node, old)?;
            let mut former = self.definitions(old)?.item(index)?.clone();
            former.remove_within("extras", extras::SHAPE.name);
            former.remove_within("extras", extras::RANGE.name);
            for key in ["name", "extras"] {
                if let Some(value) = former.remove(key) {
                    *definition.member(key)? = value;
                }
            }
        }
        if let Some(old) = old {
            self.node(node)?.remove_within("extensions", old.extension());
        }
        self.hold_new(node, new, definition)
    }
}

/// But for rounding.
fn same(one: f32, other: f32) -> bool {
    (one - other).abs() <= 1e-5 * one.abs()
}

/// A light with all that its node decides taken out.
fn unplaced(light: &Light) -> Light {
    let mut light = *light;
    light.position = DVec3::ZERO;
    light.direction = Vec3::NEG_Z;
    light.profile.iter_mut().for_each(|profile| profile.right = Vec3::X);
    if let LightKind::Rectangle { right, .. } = &mut light.kind {
        *right = Vec3::X;
    }
    light
}

/// A file's colours end at 1, so what is above that goes into the intensity.
fn write_brightness(owner: &mut Text, key: &str, unit: f32, from: Option<&Light>, to: &Light) -> Result<()> {
    let excess = to.color.max_element().max(1.0);
    if excess > 1.0 || from.is_none_or(|from| from.color != to.color) {
        owner.set("color", (to.color / excess).to_array())?;
    }
    if excess > 1.0 || from.is_none_or(|from| from.intensity != to.intensity) {
        owner.set(key, to.intensity * excess / unit.max(f32::MIN_POSITIVE))?;
    }
    Ok(())
}

fn set_or_remove_extra(owner: &mut Text, key: &str, value: Option<impl serde::Serialize>) -> Result<()> {
    match value {
        Some(value) => owner.member("extras")?.set(key, value)?,
        None => _ = owner.remove_within("extras", key),
    }
    Ok(())
}

fn finite_range(light: &Light) -> Option<f32> {
    light.range.filter(|range| range.is_finite() && !light.kind.is_directional())
}

fn write_range_among_extras(owner: &mut Text, from: Option<&Light>, to: &Light) -> Result<()> {
    if from.is_none_or(|from| from.range != to.range) {
        set_or_remove_extra(owner, extras::RANGE.name, finite_range(to))?;
    }
    Ok(())
}

/// Its kind, its sizes before its node's `scale`, and its range.
fn write_shape(definition: &mut Text, scale: f32, from: Option<&Light>, to: &Light) -> Result<()> {
    let (kind, shape, size, width) = match to.kind {
        LightKind::Rectangle { width, height, .. } => ("rect", None, height, Some(width)),
        LightKind::Disc { radius } => ("disk", None, 2.0 * radius, None),
        LightKind::Sphere { radius } => ("disk", Some("sphere"), 2.0 * radius, None),
        LightKind::Tube { radius, length } => ("rect", Some("tube"), 2.0 * radius, Some(length)),
        _ => return write_punctual_shape(definition, from, to),
    };
    let size = size.max(LEAST_SIZE);
    let set_number = |owner: &mut Text, key: &str, number: f32| {
        let old = owner.find(key).and_then(|old| old.read()).unwrap_or(1.0);
        if same(old, number) { Ok(()) } else { owner.set(key, number) }
    };
    definition.set("type", kind)?;
    set_number(definition, "size", size / scale.max(LEAST_SIZE))?;
    match width {
        Some(width) if definition.find("rect").is_none() => {
            definition.member("rect")?.set("aspect", width.max(LEAST_SIZE) / size)?;
        }
        Some(width) => set_number(definition.member("rect")?, "aspect", width.max(LEAST_SIZE) / size)?,
        None => _ = definition.remove("rect"),
    }
    set_or_remove_extra(definition, extras::SHAPE.name, shape)?;
    write_range_among_extras(definition, from, to)
}

fn write_punctual_shape(definition: &mut Text, from: Option<&Light>, to: &Light) -> Result<()> {
    if from.is_none_or(|from| from.kind != to.kind) {
        if let Some([inner, outer]) = to.kind.cone_angles() {
            // The extension wants the inner cone to be the narrower.
            let outer = outer.clamp(LEAST_SIZE, std::f32::consts::FRAC_PI_2.next_down());
            definition.set("type", "spot")?;
            definition.member("spot")?.set("innerConeAngle", inner.min(outer.next_down()))?;
            definition.member("spot")?.set("outerConeAngle", outer)?;
        } else {
            definition.set("type", if to.kind.is_directional() { "directional" } else { "point" })?;
            definition.remove("spot");
        }
    }
    if from.is_none_or(|from| finite_range(from) != finite_range(to)) {
        definition.set_some("range", finite_range(to))?;
    }
    Ok(())
}

/// A key goes to the definition, unless the node has it already.
fn write_extras(
    node: &mut Text,
    mut definition: Option<&mut Text>,
    from: Option<&Light>,
    to: &Light,
) -> Result<()> {
    let values = |light: &Light| {
        let list =
            |layers: Layers| Text::of(Vec::from_iter((0..u8::BITS).filter(|bit| layers.0 >> bit & 1 == 1)));
        Result::Ok([
            (extras::RADIUS.name, Text::of(light.radius)?),
            (extras::CAST_SHADOW.name, Text::of(light.casts_shadow)?),
            (extras::LIT_LAYERS.name, list(light.lit_layers)?),
            (extras::CASTER_LAYERS.name, list(light.caster_layers)?),
        ])
    };
    let before = values(from.unwrap_or(&Light::point(DVec3::ZERO, 0.0)))?;
    for ((key, new), (_, old)) in values(to)?.into_iter().zip(before) {
        if new.to_string() != old.to_string() {
            let is_on_node = node.find("extras").and_then(|extras| extras.find(key)).is_some();
            let owner = definition.as_deref_mut().filter(|_| !is_on_node).unwrap_or(&mut *node);
            *owner.member("extras")?.member(key)? = new;
        }
    }
    if let Some(definition) = definition.filter(|_| to.profile.is_none()) {
        definition.remove_within("extras", extras::PROJECTED_IMAGE.name);
    }
    Ok(())
}
