use base64::Engine;
use glam::Vec3;
use lampgrid_gltf::{GltfError, Loaded};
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

    /// Keys at 0, 2 and 4 s.
    pub fn animate(&mut self, target: Value, interpolation: &str, shape: &str, values: &[f32]) {
        let input = self.floats("SCALAR", &[0.0, 2.0, 4.0]);
        let output = self.floats(shape, values);
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        self.0["animations"] =
            json!([{"samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}]);
    }

    pub fn load(&self) -> Result<Loaded, GltfError> {
        lampgrid_gltf::load_bytes(self.0.to_string().as_bytes(), None, &Default::default())
    }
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
