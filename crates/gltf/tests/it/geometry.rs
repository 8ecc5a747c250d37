use glam::Vec3;
use lampgrid_scene::Layers;
use serde_json::json;

use crate::support::*;

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, corners) in [(5, [0., 0., 1., 0., 0., 1., 1., 1.]), (6, [0., 0., 1., 0., 1., 1., 0., 1.])] {
        let mut file = File::new();
        let positions =
            file.floats("VEC3", &corners.chunks(2).flat_map(|it| [it[0], it[1], 0.0]).collect::<Vec<_>>());
        *file.primitive() = json!({"mode": mode, "attributes": {"POSITION": positions}});
        assert_eq!(area(&file.load().unwrap()), 1.0);
    }
}

#[test]
fn sparse_interleaved_and_quantized_accessors_give_the_plain_triangle() {
    let plain = triangles(&File::new().load().unwrap());
    let mut files = [File::new(), File::new(), File::new()];
    let indices = files[0].view(&[1, 2]);
    let values = files[0].view(&bytes_of(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0]));
    let sparse = json!({"count": 2, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    files[0].push("accessors", json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse}));
    files[1].accessor("VEC3", 5126, 3, &bytes_of(&[9., 0., 0., 0., 9., 1., 0., 0., 9., 0., 1., 0.]));
    files[1].0["bufferViews"][1]["byteStride"] = json!(16);
    files[1].0["accessors"][1]["byteOffset"] = json!(4);
    files[2].accessor("VEC3", 5120, 3, &[0, 0, 0, 0, 127, 0, 0, 0, 0, 127, 0, 0]);
    files[2].0["bufferViews"][1]["byteStride"] = json!(4);
    files[2].0["accessors"][1]["normalized"] = json!(true);
    for mut file in files {
        file.primitive()["attributes"]["POSITION"] = json!(1);
        assert_eq!(triangles(&file.load().unwrap()), plain);
    }
}

#[test]
#[cfg(all(feature = "draco", feature = "meshopt"))]
fn compressed_meshes_are_the_sheet_that_went_in() {
    for name in ["draco", "meshopt-ext", "meshopt-khr"] {
        let loaded = lampgrid_gltf::load(format!("tests/files/{name}.glb"), &Default::default()).unwrap();
        assert!(triangles(&loaded).len() == 32 && (area(&loaded) - 16.0).abs() < 0.02, "{name}");
    }
}

#[test]
fn instancing_visibility_and_the_choice_of_scene_decide_what_is_there() {
    let mut file = File::new();
    let places = file.floats("VEC3", &[0.0, 0.0, 1.0, 0.0, 0.0, 2.0, 0.0, 0.0, 3.0]);
    file.0["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    assert_eq!(
        triangles(&file.load().unwrap()).iter().map(|it| it[0].z).collect::<Vec<_>>(),
        [1.0, 2.0, 3.0]
    );

    file.push("nodes", json!({"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}));
    file.push("nodes", json!({"mesh": 0}));
    file.push("nodes", json!({"mesh": 0}));
    file.0["scene"] = file.push("scenes", json!({"nodes": [2, 4]})).into();
    let loaded = file.load().unwrap();
    assert_eq!((triangles(&loaded).len(), loaded.scene.lights().len()), (1, 0));
}

#[test]
fn extras_set_what_gltf_has_no_field_for() {
    let mut file = File::new();
    file.0["extensions"]["KHR_lights_punctual"]["lights"][0]["extras"] =
        json!({"radius": 0.25, "castShadow": false, "litLayers": [0, 2], "casterLayers": 1});
    file.0["nodes"][0]["extras"] = json!({"layers": [2]});
    file.0["scenes"][0]["extras"] = json!({"ambient": [1, 2, 3], "exposure": 4});
    let loaded = file.load().unwrap();
    let light = loaded.scene.lights().at(0).unwrap();
    assert_eq!(
        (light.radius, light.casts_shadow, light.lit_layers, light.caster_layers),
        (0.25, false, Layers(5), Layers(2))
    );
    assert_eq!(loaded.scene.instances().at(0).unwrap().layers, Layers(4));
    assert_eq!((loaded.scene.ambient(), loaded.exposure_ev), (Vec3::new(1.0, 2.0, 3.0), Some(4.0)));
}

#[test]
fn subscenes_share_out_every_instance_and_each_has_the_lights() {
    let mut file = File::new();
    let places = file.floats("VEC3", &(0..60_u8).map(f32::from).collect::<Vec<_>>());
    file.0["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    let whole = file.load().unwrap();
    let mut options = lampgrid_gltf::Options::default();
    let parts = (0..3).flat_map(|part| {
        options.subscene = Some((part, 3));
        let loaded = lampgrid_gltf::load_bytes(file.0.to_string().as_bytes(), None, &options).unwrap();
        assert!(loaded.scene.lights().len() == 1 && (6..=7).contains(&loaded.scene.instances().len()));
        triangles(&loaded)
    });
    assert_eq!(parts.collect::<Vec<_>>(), triangles(&whole));
}
