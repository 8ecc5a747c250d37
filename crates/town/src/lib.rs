//! The night town of lampgrid's demos, with any number of lights.
//!
//! ```
//! let mut town = lampgrid_town::Town::new(100)?;
//! town.pose(1.5)?;
//! assert_eq!(town.scene().lights().len(), 100);
//! assert_eq!(town.regrown(30)?.scene().lights().len(), 30);
//! # Ok::<(), lampgrid_scene::SceneError>(())
//! ```

mod night;
mod people;
mod shapes;

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::{DVec3, IVec2, Quat, Vec3, dvec3, vec3};
use lampgrid_scene::{
    Camera, Handle, Instance, Layers, Light, Material, Mesh, Scene, SceneError, Sky, Transform,
};

use self::people::People;
use self::shapes::{HOUSE, STOREY, Shape};

type Result<T> = std::result::Result<T, SceneError>;

const BLOCK: f32 = 19.0;
/// Bulbs are on a layer that casts no shadow, since each has its light inside.
const BULBS: Layers = Layers(2);
const BULB_RADIUS: f32 = 0.09;
const NEON_NITS: f32 = 70.0;
/// Blocks further from the square than this have no signs and hard shadows, which keeps the town quick to draw.
const DETAIL_WITHIN: f32 = 30.0;
/// A town starts so many blocks before the square, beside the camera. One of fewer lights than this would end before it
/// came into view, and starts with the square.
const BLOCKS_BEFORE_SQUARE: i32 = 2;
const FEW_LIGHTS: u32 = 256;
const WARM: [Vec3; 2] = [vec3(1.0, 0.56, 0.22), vec3(1.0, 0.74, 0.44)];
const FESTIVE: [Vec3; 4] =
    [vec3(1.0, 0.2, 0.28), vec3(0.15, 0.75, 1.0), vec3(1.0, 0.5, 0.1), vec3(0.4, 1.0, 0.5)];

struct Cart {
    body: Handle<Instance>,
    lantern: Handle<Light>,
    middle: DVec3,
    phase: f64,
}

/// Houses, fences and trees under a moonlit sky, in mist, with people and carts that move.
pub struct Town {
    scene: Scene,
    carts: Vec<Cart>,
    people: People,
}

struct Meshes {
    ground: Handle<Mesh>,
    storeys: [Handle<Mesh>; 3],
    roof: Handle<Mesh>,
    fence: Handle<Mesh>,
    rotunda: Handle<Mesh>,
    tree: [Handle<Mesh>; 2],
    lamp_post: Handle<Mesh>,
    cart: Handle<Mesh>,
    bulb: Handle<Mesh>,
    signs: Vec<Handle<Mesh>>,
}

impl Meshes {
    fn add_to(scene: &mut Scene, random: &mut Rng) -> Result<Self> {
        // Unlit, since an emissive bulb would be a second light.
        let mut bright = Material::diffuse(vec3(1.0, 0.95, 0.85));
        bright.unlit = true;
        let bright = scene.add_material(bright)?;
        let bulb = scene.add_mesh(Shape::default().ball(Vec3::ZERO, BULB_RADIUS).mesh(bright))?;
        let mut signs = Vec::new();
        for color in FESTIVE {
            let mut neon = Material::diffuse(Vec3::ZERO);
            neon.emission = NEON_NITS * color * color;
            let neon = scene.add_material(neon)?;
            signs.push(scene.add_mesh(shapes::sign().mesh(neon))?);
        }
        let mut add = |shape: Shape, color: [f32; 3]| {
            let material = scene.add_material(Material::diffuse(color.into()))?;
            scene.add_mesh(shape.mesh(material))
        };
        let half = 0.5 * BLOCK;
        Ok(Self {
            ground: add(Shape::default().block([-half, -0.2, -half], [half, 0.0, half]), [0.5, 0.48, 0.46])?,
            storeys: [
                add(shapes::storey(), [0.78, 0.7, 0.58])?,
                add(shapes::storey(), [0.7, 0.5, 0.4])?,
                add(shapes::storey(), [0.58, 0.64, 0.68])?,
            ],
            roof: add(shapes::roof(), [0.42, 0.22, 0.17])?,
            fence: add(shapes::fence(), [0.6, 0.58, 0.52])?,
            rotunda: add(shapes::rotunda(), [0.72, 0.7, 0.66])?,
            tree: [add(shapes::trunk(), [0.3, 0.2, 0.12])?, add(shapes::crown(random), [0.2, 0.42, 0.16])?],
            lamp_post: add(shapes::lamp_post(), [0.06, 0.06, 0.07])?,
            cart: add(shapes::cart(), [0.5, 0.18, 0.12])?,
            bulb,
            signs,
        })
    }
}

struct Builder {
    town: Town,
    meshes: Meshes,
    random: Rng,
    lights: usize,
    /// Of the block being built.
    center: Vec3,
}

impl Builder {
    fn place(&mut self, mesh: Handle<Mesh>, at: Vec3, turn: Quat) -> Result<Handle<Instance>> {
        let mut instance = Instance::new(mesh, Transform::new((self.center + at).into(), turn, Vec3::ONE));
        if mesh == self.meshes.bulb {
            instance.layers = BULBS;
        }
        self.town.scene.add_instance(instance)
    }

    /// Adds a light in the block, unless the town has all of its own.
    fn shine(&mut self, at: Vec3, mut light: Light) -> Result<Option<Handle<Light>>> {
        light.position = (self.center + at).into();
        light.caster_layers = Layers::FIRST;
        let wanted = self.town.scene.lights().len() < self.lights;
        wanted.then(|| self.town.scene.add_light(light)).transpose()
    }

    fn lantern(&mut self, at: Vec3, light: Light) -> Result<()> {
        let radius = if self.center.length() < DETAIL_WITHIN { BULB_RADIUS } else { 0.0 };
        if self.shine(at, light.with_radius(radius))?.is_some() {
            self.place(self.meshes.bulb, at, Quat::IDENTITY)?;
        }
        Ok(())
    }

    fn point(&mut self, candela: f32, range: f32, colors: &[Vec3]) -> Light {
        let color = colors[self.random.u8(..colors.len() as u8) as usize];
        Light::point(DVec3::ZERO, candela).with_range(range).with_color(color)
    }

    fn spread(&mut self, half: f32) -> f32 {
        half * (2.0 * self.random.f32() - 1.0)
    }

    fn house(&mut self) -> Result<()> {
        let mesh = self.meshes.storeys[self.random.u8(..3) as usize];
        let storeys = self.random.u8(1..=2);
        for floor in (0..storeys).map(|storey| STOREY * f32::from(storey)) {
            self.place(mesh, floor * Vec3::Y, Quat::IDENTITY)?;
            let at = vec3(self.spread(1.5), floor + 2.3, self.spread(1.5));
            let light = self.point(150.0, 13.0, &WARM);
            self.shine(at, light)?;
        }
        self.place(self.meshes.roof, STOREY * f32::from(storeys) * Vec3::Y, Quat::IDENTITY)?;
        if self.center.length() < DETAIL_WITHIN {
            // A random `usize` would make another town on a 32-bit machine.
            let sign = self.meshes.signs[self.random.u64(..self.meshes.signs.len() as u64) as usize];
            let turn = quarters()[self.random.u64(..2) as usize];
            self.place(sign, turn * vec3(HOUSE - 0.4, 2.1, HOUSE + 0.8), turn)?;
        }
        for turn in quarters() {
            self.place(self.meshes.fence, turn * vec3(0.0, 0.0, HOUSE + 2.3), turn)?;
            if self.random.u8(..3) > 0 {
                let at = turn * vec3(self.spread(2.5), 1.5, HOUSE + 1.3);
                let light = self.point(22.0, 8.0, &FESTIVE);
                self.lantern(at, light)?;
            }
        }
        Ok(())
    }

    fn square(&mut self) -> Result<()> {
        self.place(self.meshes.rotunda, Vec3::ZERO, Quat::IDENTITY)?;
        for (color, third) in FESTIVE.into_iter().zip([0.0, 1.0, 2.0]) {
            let light = self.point(70.0, 14.0, &[color]);
            self.lantern(Quat::from_rotation_y(third * TAU / 3.0) * vec3(0.7, 2.0, 0.0), light)?;
        }
        Ok(())
    }

    fn street(&mut self) -> Result<()> {
        for (turn, quarter) in quarters().into_iter().zip(0..) {
            let corner = turn * vec3(6.3, 0.0, 6.3);
            // No tree stands between the camera and the square.
            if (quarter % 2 == 0) != (self.center == Vec3::ZERO) {
                let spin = Quat::from_rotation_y(self.spread(3.0));
                self.meshes.tree.into_iter().try_for_each(|mesh| self.place(mesh, corner, spin).map(drop))?;
                let light = self.point(9.0, 6.0, &WARM);
                self.lantern(corner + turn * vec3(0.7, 1.3, 0.7), light)?;
            } else {
                self.place(self.meshes.lamp_post, corner, turn)?;
                let light = Light::spot(DVec3::ZERO, Vec3::NEG_Y, 55.0, 0.4, 1.0).with_range(9.0);
                self.lantern(corner + turn * vec3(0.0, 4.2, 0.9), light.with_color(vec3(0.75, 0.85, 1.0)))?;
            }
        }
        let middle = vec3(0.0, 0.0, 0.5 * BLOCK);
        let light = self.point(14.0, 6.0, &WARM);
        if let Some(lantern) = self.shine(middle, light)? {
            let body = self.place(self.meshes.cart, middle, Quat::IDENTITY)?;
            let middle = (self.center + middle).into();
            let phase = self.spread(3.0).into();
            self.town.carts.push(Cart { body, lantern, middle, phase });
        }
        Ok(())
    }
}

fn quarters() -> [Quat; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|quarter| Quat::from_rotation_y(quarter * FRAC_PI_2))
}

impl Town {
    /// The point that its [`camera`](Self::camera) faces.
    pub const FOCUS: DVec3 = dvec3(-7.0, 4.2, -5.0);
    /// The exposure that it is meant to be seen with.
    pub const EXPOSURE_EV: f32 = 0.3;

    /// A town that grows away from the camera until it has this many lights, the moon among them.
    pub fn new(lights: u32) -> Result<Self> {
        Self::under(Some(night::sky()?), lights)
    }

    /// A new town under this one's sky, which is the slowest part to make.
    pub fn regrown(&self, lights: u32) -> Result<Self> {
        Self::under(self.scene.sky().cloned(), lights)
    }

    fn under(sky: Option<Sky>, lights: u32) -> Result<Self> {
        let mut scene = Scene::new();
        let mut random = Rng::with_seed(7);
        let meshes = Meshes::add_to(&mut scene, &mut random)?;
        night::add_to(&mut scene, sky)?;
        let people = People::add_to(&mut scene, &mut random)?;
        let town = Self { scene, carts: Vec::new(), people };
        let mut builder = Builder { town, meshes, random, lights: lights as usize, center: Vec3::ZERO };
        let corner = if lights < FEW_LIGHTS { 0 } else { BLOCKS_BEFORE_SQUARE };
        let diagonals = (0..).flat_map(|sum| (0..=sum).map(move |x| corner - IVec2::new(x, sum - x)));
        for block in diagonals {
            builder.center = BLOCK * vec3(block.x as f32, 0.0, block.y as f32);
            builder.place(builder.meshes.ground, Vec3::ZERO, Quat::IDENTITY)?;
            if (block.x + 3 * block.y) % 7 == 0 { builder.square() } else { builder.house() }?;
            builder.street()?;
            if builder.town.scene.lights().len() >= builder.lights {
                break;
            }
        }
        builder.town.pose(0.0)?;
        Ok(builder.town)
    }

    /// What is drawn and what shines.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, to edit.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// Moves the people and the carts to where they are after `seconds`. A lantern that has been removed is
    /// passed over.
    pub fn pose(&mut self, seconds: f64) -> Result<()> {
        for cart in &self.carts {
            let position = cart.middle + 6.0 * (0.4 * seconds + cart.phase).sin() * DVec3::X;
            self.scene.move_instance(cart.body, Transform::from_translation(position))?;
            if self.scene.lights().get(cart.lantern).is_some() {
                self.scene.move_light(cart.lantern, position + 1.1 * DVec3::Y)?;
            }
        }
        self.people.pose(&mut self.scene, seconds)
    }

    /// The view over the square.
    pub fn camera() -> Camera {
        Camera::looking_at(dvec3(15.0, 12.0, 11.5), Self::FOCUS, Vec3::Y, 0.92)
    }
}

#[test]
fn a_town_of_any_size_has_lights_in_its_square() {
    let mut town = Town::new(2).unwrap();
    for lights in [4, 30, 100, FEW_LIGHTS - 1, FEW_LIGHTS] {
        town = town.regrown(lights).unwrap();
        let is_in_square = |light: &Light| !light.kind.is_directional() && light.position.length() < 3.0;
        assert!(town.scene().lights().iter().any(|(_, light)| is_in_square(light)), "{lights}");
    }
}
