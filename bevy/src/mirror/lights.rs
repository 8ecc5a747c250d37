//! Bevy's lights as lampgrid's.

use std::any::TypeId;
use std::f32::consts::{FRAC_PI_2, PI};

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::light::SunDisk;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use bytemuck::{Pod, Zeroable};
use lampgrid_scene::{Handle, Light, LightKind, Scene, SceneError};

use super::Mirror;
use crate::Unshadowed;
use crate::to_lampgrid::{rgb, vec3};

/// Bevy spreads a light's lumens over the whole sphere, a spot's too.
const CANDELA_A_LUMEN: f32 = 1.0 / (4.0 * PI);

/// Where the shading pass finds a light. The entities are the render world's.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Point(Entity),
    Spot(Entity),
    Sun(Entity),
    /// Bevy keeps only eight, so these are handed over.
    Rectangle(Rectangle),
}

/// The twin of `Rectangle` in `rectangle.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rectangle {
    position: Vec4,
    half_width: Vec4,
    half_height: Vec4,
    /// The luminance, and the range.
    emitted: Vec4,
}

/// What a camera asks of the lights.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Aspect {
    pub is_soft: bool,
    pub layers: RenderLayers,
}

struct Lamp {
    handle: Handle<Light>,
    light: Light,
    layers: RenderLayers,
    source: Source,
}

#[derive(Default)]
pub(crate) struct Lights {
    lamps: HashMap<(Entity, TypeId), Lamp>,
    /// That in which the scene holds them.
    aspect: Aspect,
}

impl Aspect {
    fn of(&self, mut light: Light, layers: &RenderLayers) -> Light {
        if !self.is_soft {
            light.radius = 0.0;
        }
        if !self.layers.intersects(layers) {
            light.intensity = 0.0;
        }
        light
    }
}

impl Lights {
    /// The id of each light on some of these layers, and where it is found.
    pub fn sources(&self, layers: &RenderLayers) -> impl Iterator<Item = (usize, Source)> {
        let shown = self.lamps.values().filter(move |lamp| lamp.layers.intersects(layers));
        shown.map(|lamp| (lamp.handle.index() as usize, lamp.source))
    }

    /// Makes the scene's lights those of a camera. It costs nothing while all cameras ask for the same.
    pub fn show(&mut self, scene: &mut Scene, aspect: Aspect) -> Result<(), SceneError> {
        if aspect == self.aspect {
            return Ok(());
        }
        self.aspect = aspect;
        self.lamps
            .values()
            .try_for_each(|lamp| update(scene, lamp.handle, self.aspect.of(lamp.light, &lamp.layers)))
    }

    fn set(
        &mut self,
        scene: &mut Scene,
        key: (Entity, TypeId),
        light: Light,
        layers: RenderLayers,
        source: Source,
    ) -> Result<(), SceneError> {
        light.validate()?;
        let shown = self.aspect.of(light, &layers);
        let handle = match self.lamps.get(&key) {
            Some(lamp) => update(scene, lamp.handle, shown).map(|()| lamp.handle)?,
            None => scene.add_light(shown)?,
        };
        self.lamps.insert(key, Lamp { handle, light, layers, source });
        Ok(())
    }

    fn remove(&mut self, scene: &mut Scene, key: (Entity, TypeId)) {
        if let Some(lamp) = self.lamps.remove(&key) {
            scene.remove_light(lamp.handle).ok();
        }
    }
}

/// By the cheapest edit that does it.
fn update(scene: &mut Scene, handle: Handle<Light>, light: Light) -> Result<(), SceneError> {
    let mut moved = *scene.lights().get(handle).ok_or(SceneError::Missing("light"))?;
    if moved == light {
        return Ok(());
    }
    moved.position = light.position;
    if moved == light { scene.move_light(handle, light.position) } else { scene.set_light(handle, light) }
}

pub(super) trait BevyLight: Component {
    fn light(&self, transform: &GlobalTransform, disk: Option<&SunDisk>) -> Light;

    fn source(in_render_world: Entity, light: &Light) -> Source;
}

/// Bevy's glTF loader gives a spot its range as its radius, which nobody means.
fn bulb_radius(radius: f32, range: f32) -> f32 {
    if radius < range { radius } else { 0.0 }
}

impl BevyLight for PointLight {
    fn light(&self, transform: &GlobalTransform, _: Option<&SunDisk>) -> Light {
        Light::point(vec3(transform.translation()).as_dvec3(), self.intensity * CANDELA_A_LUMEN)
            .with_color(rgb(self.color))
            .with_range(self.range)
            .with_radius(bulb_radius(self.radius, self.range))
    }

    fn source(in_render_world: Entity, _: &Light) -> Source {
        Source::Point(in_render_world)
    }
}

impl BevyLight for SpotLight {
    fn light(&self, transform: &GlobalTransform, _: Option<&SunDisk>) -> Light {
        let position = vec3(transform.translation()).as_dvec3();
        let outer_angle = self.outer_angle.abs().min(FRAC_PI_2);
        let inner_angle = self.inner_angle.abs().min(outer_angle);
        Light::spot(position, forward(transform), self.intensity * CANDELA_A_LUMEN, inner_angle, outer_angle)
            .with_color(rgb(self.color))
            .with_range(self.range)
            .with_radius(bulb_radius(self.radius, self.range))
    }

    fn source(in_render_world: Entity, _: &Light) -> Source {
        Source::Spot(in_render_world)
    }
}

impl BevyLight for DirectionalLight {
    fn light(&self, transform: &GlobalTransform, disk: Option<&SunDisk>) -> Light {
        Light::directional(forward(transform), self.illuminance)
            .with_color(rgb(self.color))
            .with_radius(0.5 * disk.unwrap_or_default().angular_size)
    }

    fn source(in_render_world: Entity, _: &Light) -> Source {
        Source::Sun(in_render_world)
    }
}

impl BevyLight for RectLight {
    fn light(&self, transform: &GlobalTransform, _: Option<&SunDisk>) -> Light {
        let axes = transform.affine().matrix3;
        let size = glam::vec2(self.width * axes.x_axis.length(), self.height * axes.y_axis.length());
        let position = vec3(transform.translation()).as_dvec3();
        let direction = vec3(axes.y_axis.cross(axes.x_axis));
        let nits = self.intensity / (PI * size.x * size.y);
        Light::rectangle(position, direction, vec3(axes.x_axis), size, nits)
            .with_color(rgb(self.color))
            .with_range(self.range)
    }

    fn source(_: Entity, light: &Light) -> Source {
        let LightKind::Rectangle { right, width, height } = light.kind else {
            return Source::Rectangle(Rectangle::zeroed());
        };
        let with = |vector: glam::Vec3, last: f32| Vec4::from_array(vector.extend(last).to_array());
        Source::Rectangle(Rectangle {
            position: with(light.position.as_vec3(), 0.0),
            half_width: with(0.5 * width * right, 0.0),
            half_height: with(0.5 * height * right.cross(light.direction), 0.0),
            emitted: with(light.color * light.intensity, light.range.unwrap_or(f32::MAX)),
        })
    }
}

/// Unlike `GlobalTransform::forward`, it bears a scale of zero.
fn forward(transform: &GlobalTransform) -> glam::Vec3 {
    vec3(-transform.affine().matrix3.z_axis)
}

type Row<L> = (
    &'static L,
    &'static GlobalTransform,
    &'static InheritedVisibility,
    Option<RenderEntity>,
    Option<&'static RenderLayers>,
    Option<&'static SunDisk>,
    Has<Unshadowed>,
);

type Edited<L> = (
    With<L>,
    Or<(
        Changed<L>,
        Changed<GlobalTransform>,
        Changed<InheritedVisibility>,
        Changed<RenderLayers>,
        Changed<SunDisk>,
        Added<Unshadowed>,
        Added<Disabled>,
    )>,
);

#[derive(SystemParam)]
pub(super) struct Changes<'w, 's, L: BevyLight> {
    edited: Query<'w, 's, Entity, (Edited<L>, Allow<Disabled>)>,
    lights: RemovedComponents<'w, 's, L>,
    layers: RemovedComponents<'w, 's, RenderLayers>,
    disks: RemovedComponents<'w, 's, SunDisk>,
    unshadowed: RemovedComponents<'w, 's, Unshadowed>,
    disabled: RemovedComponents<'w, 's, Disabled>,
}

pub(super) fn follow<L: BevyLight>(
    mut mirror: ResMut<Mirror>,
    mut changes: Extract<Changes<L>>,
    rows: Extract<Query<Row<L>>>,
) {
    let Mirror { scene, lights, layers: bits, .. } = &mut *mirror;
    let changes = &mut *changes;
    let changed = (changes.edited.iter())
        .chain(changes.lights.read())
        .chain(changes.layers.read())
        .chain(changes.disks.read())
        .chain(changes.unshadowed.read())
        .chain(changes.disabled.read());
    for entity in changed {
        let key = (entity, TypeId::of::<L>());
        let row = rows.get(entity).ok().filter(|(_, _, visibility, ..)| visibility.get());
        let Some((of_bevy, transform, _, in_render_world, layers, disk, is_unshadowed)) = row else {
            lights.remove(scene, key);
            continue;
        };
        let mut light = of_bevy.light(transform, disk).with_shadow(!is_unshadowed);
        light.caster_layers = bits.of(layers);
        let source = L::source(in_render_world.unwrap_or(Entity::PLACEHOLDER), &light);
        if let Err(error) = lights.set(scene, key, light, layers.unwrap_or_default().clone(), source) {
            warn_once!("lampgrid leaves out the light {entity}, and any like it: {error}");
            lights.remove(scene, key);
        }
    }
}
