use base64::Engine;
use glam::Vec3;
use image::DynamicImage;
use lampgrid_gltf::{GltfError, Loaded, Options};
use lampgrid_scene::Material;
use serde_json::{Value, json};

pub struct File(pub Value);

impl File {
    /// One triangle on node 0, and a light on node 1.
    pub fn new() -> Self {
        let mut file = Self(json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
            "buffers": [], "bufferViews": [], "accessors": [],
        }));
        file.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        file
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!(
            "data:application/octet-stream;base64,{}",
            base64::prelude::BASE64_STANDARD.encode(bytes)
        );
        let buffer = self.push("buffers", json!({"byteLength": bytes.len(), "uri": uri}));
        self.push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": count, "type": shape}),
        )
    }

    pub fn floats(&mut self, shape: &str, values: &[f32]) -> usize {
        let width = shape.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap());
        self.accessor(shape, 5126, values.len() / width, &bytes_of(values))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    /// Adds an item to a list that the file may not have yet.
    pub fn append(&mut self, list: &str, item: Value) -> usize {
        if self.0[list].is_null() {
            self.0[list] = json!([]);
        }
        self.push(list, item)
    }

    /// Adds an animation with keys at 0, 2 and 4 s.
    pub fn animate(&mut self, target: Value, interpolation: &str, shape: &str, values: &[f32]) {
        let input = self.floats("SCALAR", &[0.0, 2.0, 4.0]);
        let output = self.floats(shape, values);
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        self.append(
            "animations",
            json!({"samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}),
        );
    }

    /// Adds an image and a texture, and gives a material's reference to them.
    pub fn texture(&mut self, image: Value) -> Value {
        let source = self.append("images", image);
        json!({"index": self.append("textures", json!({"source": source}))})
    }

    pub fn embedded_texture(&mut self, bytes: &[u8]) -> Value {
        let view = self.view(bytes);
        self.texture(json!({"bufferView": view}))
    }

    /// Gives the triangle a new material.
    pub fn paint(&mut self, material: Value) {
        self.primitive()["material"] = self.append("materials", material).into();
    }

    pub fn load(&self) -> Result<Loaded, GltfError> {
        self.load_with(|_| {})
    }

    pub fn load_strictly(&self) -> Result<Loaded, GltfError> {
        self.load_with(|options| options.strict = true)
    }

    pub fn load_with(&self, choose: impl FnOnce(&mut Options)) -> Result<Loaded, GltfError> {
        let mut options = Options::default();
        choose(&mut options);
        lampgrid_gltf::load_bytes(self.0.to_string().as_bytes(), None, &options)
    }
}

pub fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.into().write_to(std::io::Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
    bytes
}

/// The material of each instance's first part.
pub fn materials(loaded: &Loaded) -> Vec<&Material> {
    let scene = &loaded.scene;
    let meshes = scene.instances().iter().map(|(_, instance)| scene.meshes().get(instance.mesh).unwrap());
    meshes.map(|mesh| scene.materials().get(mesh.parts[0].material).unwrap()).collect()
}

pub fn bytes_of(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Every visible triangle, in the world.
pub fn triangles(loaded: &Loaded) -> Vec<[Vec3; 3]> {
    let visible =
        loaded.scene.instances().iter().map(|(_, instance)| instance).filter(|instance| instance.visible);
    let placed = visible.flat_map(|instance| {
        let mesh = loaded.scene.meshes().get(instance.mesh).unwrap();
        mesh.triangles.iter().map(|corners| {
            corners.map(|i| instance.transform.point(mesh.pose.positions[i as usize]).as_vec3())
        })
    });
    placed.collect()
}

/// The area that faces +z, less that which faces away.
pub fn area(loaded: &Loaded) -> f32 {
    triangles(loaded).iter().map(|[a, b, c]| 0.5 * (b - a).cross(c - a).z).sum()
}
