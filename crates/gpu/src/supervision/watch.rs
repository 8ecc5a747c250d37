//! Finds out whether a software device has cut a program's loops short.
//!
//! Lavapipe gives an invocation 65,535 turns for all its loops, after which each loop runs once and no more. So
//! a watched invocation ends with a loop of two turns, and names its program in a texel if it gets only one.

use super::wrapper::{EntryPoint, Wrapper};
use crate::ALL_PROGRAMS;
use crate::encoder::{
    BindingKind, Buffer, Finished, Format, Program, Result, Texture, TextureDesc, TextureShape, TextureUsage,
};
use crate::gpu::{Gpu, over_items};
use crate::interface::call;

/// Its binding is a texture because programs have no storage buffer to spare.
pub(crate) const WATCHED: Wrapper = Wrapper {
    name: "watched",
    binding: BindingKind::WriteTexture(TextureShape::Single, Format::R32Uint),
    variable: "var watch_verdict: texture_storage_2d<r32uint, write>",
    write: write_entry_point,
};

fn write_entry_point(program: &Program, entry: &EntryPoint, outer: &str, inner: &str) -> String {
    let verdict = 1 + ALL_PROGRAMS.iter().take_while(|other| other.name != program.name).count();
    let names = entry.builtins().filter_map(|(_, declaration)| declaration.split(':').next());
    let arguments = names.collect::<Vec<&str>>().join(", ");
    let EntryPoint { workgroup_size, parameters, .. } = entry;
    // The loop's length comes from the texture's width, so that no compiler unrolls it.
    format!(
        "@compute @workgroup_size({workgroup_size}) fn {outer}({parameters}) {{ \
            {inner}({arguments}); \
            let width = textureDimensions(watch_verdict).x; \
            var turns = 0u; \
            while turns <= width {{ turns++; }} \
            if turns < 2u {{ textureStore(watch_verdict, vec2u(0u), vec4u({verdict}u)); }} \
        }}\n"
    )
}

/// The texel that one recording's watched programs write to.
pub(crate) struct Watch {
    pub verdict: Texture,
}

impl Watch {
    pub fn start(gpu: &mut Gpu) -> Result<Self> {
        let desc = TextureDesc::single(Format::R32Uint, [1, 1], TextureUsage::Storage);
        let verdict = gpu.texture("the watch's verdict", desc)?;
        gpu.run(&call::WatchStart { verdict_out: &verdict }, over_items(1_u32))?;
        Ok(Self { verdict })
    }

    /// Gives where the verdict will be read back.
    pub fn end(self, gpu: &mut Gpu) -> Result<usize> {
        let verdict_word: &Buffer<u32> = &gpu.single("the watch's verdict")?;
        gpu.run(&call::WatchEnd { verdict: &self.verdict, verdict_word }, over_items(1_u32))?;
        gpu.encoder.read_back(verdict_word.slice())
    }
}

impl Finished {
    /// The last program that was cut short, if there is a `verdict` and it names one.
    pub(crate) fn cut_short(&self, verdict: Option<usize>) -> Result<Option<&'static str>> {
        let Some(readback) = verdict else { return Ok(None) };
        let index = self.value::<u32>(readback)?.checked_sub(1);
        Ok(index.and_then(|index| ALL_PROGRAMS.get(index as usize)).map(|program| program.name))
    }
}
