//! Takes surfaces from an engine's own depth and normals.

use ash::vk;
use glam::Mat4;

use super::Passes;
use crate::engine::GBuffer;
use crate::gpu::{Binding, Commands, Result};
use crate::shaders::feature::IRRADIANCE;
use crate::shaders::{IMPORT_SURFACES, shared};

shared! {
    struct Import {
        eye_from_clip: Mat4,
        empty_depth: f32,
        depth_step: f32,
        unsigned_normals: u32,
        has_albedo: u32,
    }
}

impl Passes<'_> {
    pub(super) fn import(&self, commands: &mut Commands, given: &GBuffer) -> Result<()> {
        let job = Import {
            eye_from_clip: (Mat4::from_quat(given.rotation).as_dmat4()
                * given.clip_from_view.as_dmat4().inverse())
            .as_mat4(),
            empty_depth: given.empty_depth(),
            depth_step: given.depth_bits.map_or(0.0, |bits| (-f32::from(bits)).exp2()),
            unsigned_normals: given.unsigned_normals.into(),
            has_albedo: given.albedo.is_some().into(),
        };
        self.make_gbuffer(commands)?;
        if self.plan.unlit {
            commands.fill(&[("unlit", 16 * self.pixels(), 0)])?;
        }
        let views = [given.depth, given.normals, given.albedo.unwrap_or(given.normals)];
        for (name, view) in ["given_depth", "given_normals", "given_albedo"].into_iter().zip(views) {
            let info = vk::DescriptorImageInfo::default().image_view(view).image_layout(given.layout);
            commands.lend(name, Binding::Image(info));
        }
        commands.dispatch(&IMPORT_SURFACES, self.features(IRRADIANCE), &job, self.each_pixel())?;
        commands.end_pass("resolve");
        Ok(())
    }
}
