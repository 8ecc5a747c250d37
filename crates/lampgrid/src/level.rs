use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lampgrid_gltf::{GltfError, Loaded};

use crate::daylight::Daylight;
use crate::framing::Framing;
use crate::probe::Probe;
use crate::{
    Bounds, Camera, Error, GltfOptions, Handle, Instance, Names, Rig, Scene, Settings, ToneMap, View, lamps,
};

/// How a [`Level`] is opened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// What is loaded from the file.
    pub gltf: GltfOptions,
    /// The file's camera to look through. By default it is the first that the scene uses, or else one
    /// that frames the scene.
    pub camera: Option<usize>,
    /// The same by its [name](Names::find_camera), which comes first.
    pub camera_name: Option<String>,
    /// Gives a scene that has no light of any kind a sun and a sky. It is on by default.
    pub default_light: bool,
    /// Counts every emissive material as light, as suits bounce light.
    pub emission_lights: bool,
    /// Counts those of over 1 cd/m² as light, as suits [emitters](crate::Settings::emitters). Dimmer ones are mostly
    /// details of a model that needs other light. It is on by default.
    pub bright_emission_lights: bool,
    /// Lets a light out of a small glowing object that seals it in, such as a lantern, and suns in through
    /// an unlit dome. Those objects move to [layers](crate::Layers) that no other is on. It is on by default.
    pub open_lamps: bool,
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self {
            gltf: GltfOptions::default(),
            camera: None,
            camera_name: None,
            default_light: true,
            emission_lights: false,
            bright_emission_lights: true,
            open_lamps: true,
        }
    }
}

/// A glTF file that is ready to draw: it has a camera and light, even if the file has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// What is drawn and what shines. It may be edited freely.
    pub scene: Scene,
    /// The file's cameras and animations; [`Rig::pose`] plays one.
    pub rig: Rig,
    /// One line for each kind of flaw in the file that was mended, and of feature that was left out.
    pub warnings: Vec<String>,
    /// One line for each thing that the file lacks and was given.
    pub notes: Vec<String>,
    /// The box around the whole scene at rest, even where only a [part](GltfOptions::subscene) is loaded.
    pub bounds: Bounds,
    /// The file itself, then every file that its buffers and images lie in.
    pub files: Vec<PathBuf>,
    /// The exposure that the file asks for, or that suits the default light.
    pub exposure_ev: Option<f32>,
    /// The names of the file's material variants, of which [`GltfOptions::variant`] chooses one.
    pub variants: Vec<String>,
    /// The tone map that the file asks for.
    pub tone_map: Option<ToneMap>,
    /// What the file calls its lights, objects and cameras.
    pub names: Names,
    viewpoint: Viewpoint,
}

#[derive(Clone, Debug)]
enum Viewpoint {
    File(usize),
    Chosen(Framing),
}

impl Level {
    /// Opens a `.gltf` or `.glb` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &OpenOptions::default())
    }

    /// Opens a `.gltf` or `.glb` file with these options.
    pub fn open_with(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::prepare(options, |gltf| lampgrid_gltf::load(path, gltf).map_err(unread(path)))
    }

    /// Opens the contents of a file that needs no other. Errors call it by `name`.
    pub fn from_bytes(name: &str, bytes: &[u8], options: &OpenOptions) -> Result<Self, Error> {
        Self::prepare(options, |gltf| {
            lampgrid_gltf::load_bytes(bytes, None, gltf).map_err(unread(name.as_ref()))
        })
    }

    fn prepare(
        options: &OpenOptions,
        load: impl Fn(&GltfOptions) -> Result<Loaded, Error>,
    ) -> Result<Self, Error> {
        let mut gltf = options.gltf.clone();
        gltf.lend_lamps = options.open_lamps;
        let Loaded {
            mut scene,
            rig,
            warnings,
            bounds,
            lent,
            files,
            mut exposure_ev,
            variants,
            tone_map,
            names,
            mut notes,
            ..
        } = load(&gltf)?;
        let first = || (0..rig.camera_count()).find(|&index| rig.camera(index).is_some());
        let find = |name: &String| names.find_camera(name).ok_or_else(|| Error::NoCameraNamed(name.clone()));
        let index = options.camera_name.as_ref().map(find).transpose()?.or(options.camera).or_else(first);
        let camera = index.map(|index| file_camera(&rig, index, Probe::ASPECT)).transpose()?;
        let is_lit =
            !scene.lights().is_empty() || scene.sky().is_some() || scene.ambient().max_element() > 0.0;
        let dark = options.default_light && !is_lit;
        let brightest = scene.materials().iter().map(|(_, it)| it.emission.max_element()).fold(0.0, f32::max);
        let glows =
            options.emission_lights && brightest > 0.0 || options.bright_emission_lights && brightest > 1.0;
        let dark = dark && !glows;
        if options.open_lamps {
            notes.extend(lamps::open(&mut scene, bounds)?);
        }

        let viewpoint = if let Some(index) = index.filter(|_| !dark) {
            Viewpoint::File(index)
        } else {
            // Every part of a scene must make the same choices, so they are made from the whole.
            let mut whole = gltf.subscene.take().map(|_| load(&gltf)).transpose()?;
            if let Some(whole) = whole.as_mut().filter(|_| options.open_lamps) {
                lamps::open(&mut whole.scene, bounds)?;
            }
            let probe = Probe::new(whole.as_ref().map_or(&scene, |whole| &whole.scene));
            let (viewpoint, camera) = match index.zip(camera) {
                Some((index, camera)) => (Viewpoint::File(index), camera),
                None => {
                    let framing = Framing::of(&probe);
                    (Viewpoint::Chosen(framing), framing.camera(Probe::ASPECT))
                }
            };
            if dark {
                Daylight::facing(&probe, &camera).add_to(&mut scene)?;
                exposure_ev.get_or_insert(Daylight::EXPOSURE_EV);
                notes.push("the scene has no light, so a sun and a sky were added".to_owned());
                if options.open_lamps {
                    notes.extend(lamps::open(&mut scene, bounds)?);
                }
            }
            viewpoint
        };
        give_back(&mut scene, lent)?;
        Ok(Self {
            scene,
            rig,
            warnings,
            notes,
            bounds,
            files,
            exposure_ev,
            variants,
            tone_map,
            names,
            viewpoint,
        })
    }

    /// What the camera sees in the present pose, in an image of this size. An image narrower than the
    /// camera's [own shape](Self::aspect) sees more above and below, so that nothing is cropped.
    pub fn view(&self, width: u32, height: u32) -> Result<View, Error> {
        let aspect = width.max(1) as f32 / height.max(1) as f32;
        let camera = match &self.viewpoint {
            Viewpoint::File(index) => file_camera(&self.rig, *index, aspect)?,
            Viewpoint::Chosen(framing) => framing.camera(aspect),
        };
        Ok(View::new(camera, width, height)?)
    }

    /// The width ÷ height of the image that the file's camera asks for, if it asks for one.
    pub fn aspect(&self) -> Option<f32> {
        match self.viewpoint {
            Viewpoint::File(index) => self.rig.camera_aspect(index),
            Viewpoint::Chosen(_) => None,
        }
    }

    /// The default settings, with the level's [exposure](Self::exposure_ev) and tone map.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.exposure_ev = self.exposure_ev;
        settings.tone_map = self.tone_map.unwrap_or_default();
        settings
    }
}

fn unread(path: &Path) -> impl Fn(GltfError) -> Error {
    |cause| Error::Read { path: path.to_owned(), cause }
}

/// Removes the instances of other parts, and the meshes that only they have.
fn give_back(scene: &mut Scene, lent: Vec<Handle<Instance>>) -> Result<(), Error> {
    if lent.is_empty() {
        return Ok(());
    }
    let mut meshes = HashSet::new();
    for handle in lent {
        meshes.insert(scene.remove_instance(handle)?.mesh);
    }
    for (_, instance) in scene.instances().iter() {
        meshes.remove(&instance.mesh);
    }
    for mesh in meshes {
        scene.remove_mesh(mesh)?;
    }
    Ok(())
}

fn file_camera(rig: &Rig, index: usize, aspect: f32) -> Result<Camera, Error> {
    let count = rig.camera_count();
    rig.camera_fitting(index, aspect).ok_or(if index < count {
        Error::UnusableCamera(index)
    } else {
        Error::NoCamera { index, count }
    })
}
