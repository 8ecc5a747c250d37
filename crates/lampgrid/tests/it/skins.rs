//! A mesh that a backend deforms looks as one that was handed over in that pose.

use std::sync::Arc;

use fastrand::Rng;
use lampgrid::glam::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4, dvec3, vec3};
use lampgrid::*;

use crate::agreement::for_seeds;
use crate::random;
use crate::support::*;

const SIDE: u32 = 9;

/// A coloured flag of three joints and two morph targets. Its last row is bound to none.
fn flag(material: Handle<Material>) -> (Mesh, Arc<Deformer>) {
    let uvs: Vec<_> =
        (0..SIDE * SIDE).map(|at| Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) / 8.0).collect();
    let corners = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let triangles = corners.flat_map(|at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]]);
    let mut mesh =
        Mesh::new(uvs.iter().map(|uv| 3.0 * vec3(uv.x, 0.0, uv.y)).collect(), triangles.collect(), material);
    mesh.pose.normals = vec![Vec3::Y; uvs.len()];
    mesh.pose.tangents = vec![Vec4::new(1.0, 0.0, 0.0, -1.0); uvs.len()];
    mesh.colors = uvs.iter().map(|uv| Vec4::new(uv.x, 1.0, uv.y, 1.0)).collect();
    let bound = &uvs[..(SIDE * (SIDE - 1)) as usize];
    let influences = bound.iter().flat_map(|uv| [(0, 1.0 - uv.x), (1, uv.x), (2, uv.y)]);
    let influences = influences.map(|(joint, weight)| Influence { joint, weight }).collect();
    let skin = Skin { vertices: 0..bound.len(), per_vertex: 3, influences };
    let morphs = [(0, 0), (1, 30)].map(|(target, first_vertex)| Morph {
        target,
        first_vertex,
        positions: (0..40).map(|at| Vec3::Y * (at as f32).sin() * 0.3).collect(),
        normals: vec![0.2 * Vec3::X; 40],
        tangents: Vec::new(),
    });
    let deformer = Deformer::new(mesh.pose.clone(), morphs.into(), &[skin]).unwrap();
    mesh.uvs[0] = uvs;
    (mesh, Arc::new(deformer))
}

fn joint(random: &mut Rng) -> Mat4 {
    let turn = Quat::from_rotation_z(random.f32() - 0.5) * Quat::from_rotation_x(random.f32() - 0.5);
    Mat4::from_scale_rotation_translation(vec3(0.7 + random.f32(), 1.0, 1.0), turn, Vec3::Y * random.f32())
}

fn holds_for(mut eye: Eye) {
    eye.settings.show = Show::Shaded;
    let mut plain = Eye::new(BackendChoice::Cpu, eye.settings.shadows);
    plain.settings.show = Show::Shaded;
    for_seeds(2, |random| {
        let mut scene = random::scene(random);
        let mut cloth = Material::diffuse(Vec3::ONE);
        cloth.double_sided = true;
        let bumps = Texture::new(1, 1, vec![[160, 100, 240, 255]], false).unwrap();
        cloth.normal_texture = Some(TextureUse::new(scene.add_texture(bumps)));
        let (mesh, deformer) = flag(scene.add_material(cloth).unwrap());
        let flags = [-4.0, -1.0, 2.0].map(|x| place(&mut scene, mesh.clone(), dvec3(x, 1.0, -1.0)));
        let flags = flags.map(|flag| scene.instances().get(flag).unwrap().mesh);
        let view = random::view(random, 80, 48);
        for step in 0..8 {
            // One stands still in each step, one is posed outright now and then, and the arrays grow.
            for &flag in flags.iter().cycle().skip(step).take(2) {
                let joints = if step == 5 { Vec::new() } else { (0..3).map(|_| joint(random)).collect() };
                scene.deform_mesh(flag, &deformer, joints, vec![random.f32(), -random.f32()]).unwrap();
            }
            match step % 4 {
                1 => scene.pose_mesh(flags[1], mesh.pose.clone()).unwrap(),
                2 => (0..4).for_each(|_| _ = place(&mut scene, mesh.clone(), -9.0 * DVec3::Y)),
                _ => {}
            }
            let image = eye.see(&scene, &view);
            let mut posed = scene.clone();
            for flag in flags {
                let pose = scene.meshes().get(flag).unwrap().pose.clone();
                posed.pose_mesh(flag, pose).unwrap();
                assert_eq!(scene.mesh_bounds(flag).union(posed.mesh_bounds(flag)), scene.mesh_bounds(flag));
            }
            let wrong = wrong(&image, &plain.see(&posed, &view));
            assert!(wrong < 0.3, "{:?}, step {step}: {wrong}%", eye.renderer);
        }
    });
}

#[test]
fn on_every_backend_and_with_ray_queries() {
    BACKENDS.into_iter().for_each(|backend| holds_for(Eye::new(backend, Shadows::Rays)));
}

#[test]
fn with_raster_and_maps() {
    let mut eye = Eye::new(BackendChoice::Vulkan, Shadows::Maps);
    eye.settings.surfaces = Surfaces::Raster;
    holds_for(eye);
}

#[test]
fn too_few_joints_and_endless_ones_are_refused() {
    let Base { mut scene, grey, .. } = base(DVec3::ZERO);
    let (mesh, deformer) = flag(grey);
    let flag = scene.add_mesh(mesh).unwrap();
    for joints in [vec![Mat4::IDENTITY; 2], vec![Mat4::NAN; 3], vec![Mat4::IDENTITY * f32::MAX; 3]] {
        assert!(scene.deform_mesh(flag, &deformer, joints, Vec::new()).is_err());
    }
    assert!(scene.deformation(flag.index()).is_none());
}
