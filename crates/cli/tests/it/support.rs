use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// A folder with awkward letters in its name, which holds `scene.gltf`.
pub struct Desk(tempfile::TempDir);

/// From the camera: a plate, a pane of red glass that slides, and the floor, under two lamps.
pub fn scene() -> Value {
    let lamp = |at: [f32; 3]| json!({"translation": at, "extensions": {"KHR_lights_punctual": {"light": 0}}});
    let matt = |color: [f32; 4]| json!({"baseColorFactor": color, "metallicFactor": 0});
    let mesh = |material: u32| json!({"primitives": [{"attributes": {"POSITION": 0}, "material": material}]});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2, 3, 4, 5]}],
        "nodes": [
            {"mesh": 0, "scale": [4, 4, 4]},
            {"mesh": 1, "translation": [1.1, 0.2, 1]},
            {"name": "Plate", "mesh": 0, "translation": [2, 0.1, 2], "scale": [0.5, 0.5, 0.5]},
            lamp([2.5, 0.5, 4.0]),
            lamp([-2.0, 1.0, 3.0]),
            {"name": "Front", "camera": 0, "translation": [0, 0, 9]},
        ],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
        "meshes": [mesh(0), mesh(1)],
        "materials": [
            {"pbrMetallicRoughness": matt([0.6, 0.6, 0.6, 1.0])},
            {"pbrMetallicRoughness": matt([1.0, 0.0, 0.0, 0.5]), "alphaMode": "BLEND"},
        ],
        "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 50, "range": 20}]}},
        "buffers": [{"uri": "scene.bin", "byteLength": 104}],
        "bufferViews": [{"buffer": 0, "byteLength": 104}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC3"},
        ],
    })
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("it's \u{e9} $x ").tempdir().unwrap());
        let square = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
        let numbers = square.into_iter().chain([0, 2, 1, 0, 1, -2, 0, 1_i8]);
        desk.write("scene.bin", numbers.flat_map(|it| f32::from(it).to_le_bytes()).collect::<Vec<u8>>());
        desk.write("scene.gltf", scene().to_string());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A word that starts with `@` becomes the whole path of that file.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lampgrid"));
        let words =
            line.split(' ').map(|word| word.strip_prefix('@').map_or(word.into(), |name| self.path(name)));
        command.current_dir(self.0.path()).args(words);
        command
    }

    /// Standard output and standard error.
    #[track_caller]
    pub fn expect(&self, status: i32, line: &str) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {}", said[1]);
        said
    }

    /// The one line that it fails with must hold `cause`.
    #[track_caller]
    pub fn refuse(&self, line: &str, cause: &str) {
        let [out, error] = self.expect(1, line);
        assert!(
            out.is_empty()
                && error.lines().count() == 1
                && error.starts_with("error: ")
                && error.contains(cause),
            "{error}"
        );
    }

    pub fn exr(&self, name: &str) -> Vec<[f32; 4]> {
        lampgrid_composite::Layer::read(fs::File::open(self.path(name)).unwrap()).unwrap().color
    }

    /// It must have three channels, or four with `N` of 4.
    pub fn pixels<const N: usize>(&self, name: &str) -> Vec<[u8; N]> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        assert_eq!(reader.output_color_type().0.samples(), N);
        let mut pixels = vec![[0; N]; reader.output_buffer_size().unwrap() / N];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        pixels
    }

    pub fn png(&self, name: &str) -> Vec<[u8; 3]> {
        self.pixels(name)
    }
}
