//! Loads any bytes as glTF, and plays what they hold.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = lampgrid_gltf::Options::default();
    options.memory_limit = 256 << 20;
    if let Ok(mut loaded) = lampgrid_gltf::load_bytes(bytes, None, &options) {
        for animation in 0..loaded.rig.animation_count().min(4) {
            _ = loaded.rig.pose(&mut loaded.scene, animation, 0.7);
            _ = loaded.rig.camera(0);
        }
    }
});
