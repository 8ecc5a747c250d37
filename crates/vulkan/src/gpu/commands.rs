//! Records passes. Buffers and images go by the names that the shaders give them.

use std::sync::Arc;

use ash::vk;
use bytemuck::Pod;
use lampgrid_frame::RenderError;
use rustc_hash::FxHashMap;

use super::pipeline::Pipeline;
use super::{Buffer, Device, Image, ImageKind, InFlight, Result, Shader, TexelView};

/// Dispatches over a row of items are this many groups wide, as `item_index` in the shaders knows.
const GROUPS_A_ROW: u64 = 32_768;

/// What lasts from frame to frame.
#[derive(Default)]
pub(crate) struct Resources {
    /// With the bytes of each that are in use, which is all that shaders see.
    buffers: FxHashMap<&'static str, (Arc<Buffer>, u64)>,
    images: FxHashMap<&'static str, Arc<Image>>,
    pipelines: FxHashMap<(&'static str, u32, vk::CullModeFlags), Arc<Pipeline>>,
}

impl Resources {
    /// Forgets every buffer and image.
    pub fn clear(&mut self) {
        self.buffers.clear();
        self.images.clear();
    }

    /// A buffer, and how much of it is in use.
    pub fn range(&self, name: &str) -> Option<vk::DescriptorBufferInfo> {
        self.buffers.get(name).map(|(buffer, range)| vk::DescriptorBufferInfo {
            buffer: buffer.raw,
            offset: 0,
            range: *range,
        })
    }
}

/// How many workgroups a dispatch has.
#[derive(Clone, Copy)]
pub(crate) enum Groups {
    /// Of 64, to cover this many items.
    Items(u64),
    /// Of 8 × 8, to cover this width and height.
    Pixels(u32, u32),
    /// As many as the first three words of this buffer say.
    From(&'static str),
}

/// What a shader's name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Buffer(vk::DescriptorBufferInfo),
    Texels(vk::BufferView),
    Image(vk::DescriptorImageInfo),
    Structure(vk::AccelerationStructureKHR),
}

/// A command buffer being recorded. Each command sees all that those before it wrote.
pub(crate) struct Commands<'a> {
    pub device: &'a Device,
    pub(super) raw: vk::CommandBuffer,
    pub(super) frame: &'a mut InFlight,
    resources: &'a mut Resources,
    /// Bindings for the next dispatch alone.
    pub(super) lent: Vec<(&'static str, Binding)>,
}

fn unknown(name: &str) -> RenderError {
    RenderError::Driver(format!("a pass needs `{name}`, which no pass has made"))
}

impl<'a> Commands<'a> {
    /// # Safety
    ///
    /// `raw` must be recording, outside any render pass, for as long as the result lives. The device
    /// must have finished whatever was last recorded with `frame`.
    pub unsafe fn new(
        device: &'a Device,
        raw: vk::CommandBuffer,
        frame: &'a mut InFlight,
        resources: &'a mut Resources,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { frame.restart(raw)? };
        frame.held.extend(resources.buffers.values().map(|(buffer, _)| buffer.clone() as _));
        frame.held.extend(resources.images.values().map(|image| image.clone() as _));
        let mut commands = Self { device, raw, frame, resources, lent: Vec::new() };
        commands.barrier();
        commands.end_pass("");
        Ok(commands)
    }

    /// Gives the time since the last call to `pass`.
    pub fn end_pass(&mut self, pass: &'static str) {
        // SAFETY: the command buffer is recording.
        unsafe { self.frame.end_pass(self.raw, pass) };
        if self.device.is_software() {
            // Lavapipe reads its clock at the next barrier.
            self.barrier();
        }
    }

    /// Makes sure of a buffer of `bytes`, and says whether its contents are lost.
    pub fn buffer(&mut self, name: &'static str, bytes: u64) -> Result<bool> {
        // Never less than one item of any array.
        let (bytes, limit) = (bytes.max(512), self.device.buffer_limit());
        if bytes > limit {
            return Err(RenderError::TooLarge { what: name, needed: bytes, limit, unit: "bytes" });
        }
        let old = self.resources.buffers.get_mut(name);
        let size = match old {
            Some((buffer, used)) if (bytes..4 * bytes).contains(&buffer.size) => {
                *used = bytes;
                return Ok(false);
            }
            // What has grown once is likely to grow again.
            Some((buffer, _)) if buffer.size < bytes => bytes.max(buffer.size + buffer.size / 4).min(limit),
            _ => bytes,
        };
        let buffer = Arc::new(Buffer::on_device(self.device, size)?);
        self.frame.held.push(buffer.clone());
        self.resources.buffers.insert(name, (buffer, bytes));
        Ok(true)
    }

    /// Makes sure of an image of this width, height and layers, and says whether its contents are lost.
    pub fn image(&mut self, name: &'static str, kind: ImageKind, size: [u32; 3]) -> Result<bool> {
        if self.resources.images.get(name).is_some_and(|image| image.size == size) {
            return Ok(false);
        }
        let image = Arc::new(Image::new(self.device, kind, size)?);
        self.transition(&image, vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL);
        self.frame.held.push(image.clone());
        self.resources.images.insert(name, image);
        Ok(true)
    }

    pub(super) fn transition(&self, image: &Image, from: vk::ImageLayout, to: vk::ImageLayout) {
        // SAFETY: the command buffer is recording, and the frame holds the image.
        unsafe { super::image::transition(self.device, self.raw, image.raw, image.kind, [from, to]) };
    }

    /// Lets the next dispatch see the buffer `actual` as `name`.
    pub fn with(&mut self, name: &'static str, actual: &str) -> Result<&mut Self> {
        let range = self.range(actual)?;
        Ok(self.lend(name, Binding::Buffer(range)))
    }

    /// Lets the next dispatch see something that lasts until the frame is finished.
    pub fn lend(&mut self, name: &'static str, binding: Binding) -> &mut Self {
        self.lent.push((name, binding));
        self
    }

    /// Lets go of buffers and images that later frames will not need.
    pub fn discard(&mut self, names: &[&str]) {
        for &name in names {
            self.resources.buffers.remove(name);
            self.resources.images.remove(name);
        }
    }

    pub fn resources(&self) -> &Resources {
        self.resources
    }

    /// Lets the caller record commands of its own, between barriers.
    pub fn hand_over(&mut self, record: impl FnOnce(vk::CommandBuffer)) {
        record(self.raw);
        self.barrier();
    }

    /// Runs a compute shader, specialised for `features`.
    pub fn dispatch(
        &mut self,
        shader: &Shader,
        features: u32,
        push: &impl Pod,
        groups: Groups,
    ) -> Result<()> {
        let pipeline = self.pipeline(shader, features, vk::CullModeFlags::NONE, |device| {
            Pipeline::compute(device, shader, features)
        })?;
        self.bind(vk::PipelineBindPoint::COMPUTE, &pipeline, shader, bytemuck::bytes_of(push))?;
        let device = self.device.raw();
        // SAFETY: the pipeline and all its bindings are bound. Chunks and buffers are small enough that
        // no count passes the 65,535 that Vulkan promises.
        unsafe {
            match groups {
                Groups::Items(items) => {
                    let groups = items.div_ceil(64);
                    device.cmd_dispatch(
                        self.raw,
                        groups.min(GROUPS_A_ROW) as u32,
                        groups.div_ceil(GROUPS_A_ROW) as u32,
                        1,
                    );
                }
                Groups::Pixels(width, height) => {
                    device.cmd_dispatch(self.raw, width.div_ceil(8), height.div_ceil(8), 1)
                }
                Groups::From(name) => device.cmd_dispatch_indirect(self.raw, self.range(name)?.buffer, 0),
            }
        }
        self.barrier();
        Ok(())
    }

    pub(super) fn range(&self, name: &str) -> Result<vk::DescriptorBufferInfo> {
        self.resources.range(name).ok_or_else(|| unknown(name))
    }

    pub(super) fn find_image(&self, name: &str) -> Result<&Image> {
        self.resources.images.get(name).map(|image| &**image).ok_or_else(|| unknown(name))
    }

    pub(super) fn pipeline(
        &mut self,
        shader: &Shader,
        features: u32,
        cull: vk::CullModeFlags,
        make: impl FnOnce(&Device) -> Result<Pipeline>,
    ) -> Result<Arc<Pipeline>> {
        let key = (shader.name, features, cull);
        let pipeline = match self.resources.pipelines.get(&key) {
            Some(pipeline) => pipeline.clone(),
            None => self.resources.pipelines.entry(key).or_insert(Arc::new(make(self.device)?)).clone(),
        };
        self.frame.held.push(pipeline.clone());
        Ok(pipeline)
    }

    pub(super) fn bind(
        &mut self,
        point: vk::PipelineBindPoint,
        pipeline: &Pipeline,
        shader: &Shader,
        push: &[u8],
    ) -> Result<()> {
        let set = self.frame.descriptor_set(pipeline.set_layout)?;
        let named =
            |&(kind, name): &(vk::DescriptorType, &str)| match self.lent.iter().find(|lent| lent.0 == name) {
                Some(&(_, binding)) => Ok(binding),
                None if kind == vk::DescriptorType::SAMPLED_IMAGE => {
                    let info = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
                    Ok(Binding::Image(info.image_view(self.find_image(name)?.view)))
                }
                None => self.range(name).map(Binding::Buffer),
            };
        let mut bindings = shader.bindings.iter().map(named).collect::<Result<Vec<_>>>()?;
        self.lent.clear();
        for (number, binding) in bindings.iter_mut().enumerate() {
            if let (Binding::Buffer(buffer), Some(words)) =
                (*binding, shader.texel_words(self.device, number))
            {
                // SAFETY: the passes that read texels are lent only whole buffers of the backend's own.
                let view = unsafe { TexelView::new(self.device, buffer, words) }?;
                *binding = Binding::Texels(view.raw);
                self.frame.held.push(Arc::new(view));
            }
        }
        let mut structures = vec![vk::WriteDescriptorSetAccelerationStructureKHR::default(); bindings.len()];
        let writes =
            bindings.iter().zip(&mut structures).enumerate().map(|(number, (binding, structure))| {
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(number as u32);
                let write = write.descriptor_type(shader.kind(self.device, number)).descriptor_count(1);
                match binding {
                    Binding::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                    Binding::Texels(view) => write.texel_buffer_view(std::slice::from_ref(view)),
                    Binding::Image(info) => write.image_info(std::slice::from_ref(info)),
                    Binding::Structure(raw) => {
                        *structure = structure.acceleration_structures(std::slice::from_ref(raw));
                        write.push_next(structure)
                    }
                }
            });
        let device = self.device.raw();
        // SAFETY: the set has the pipeline's layout, and the frame holds all that it names.
        unsafe {
            device.update_descriptor_sets(&writes.collect::<Vec<_>>(), &[]);
            device.cmd_bind_pipeline(self.raw, point, pipeline.raw);
            device.cmd_bind_descriptor_sets(self.raw, point, pipeline.layout, 0, &[set], &[]);
            if !push.is_empty() {
                device.cmd_push_constants(self.raw, pipeline.layout, pipeline.stages, 0, push);
            }
        }
        Ok(())
    }

    pub(super) fn barrier(&self) {
        self.barrier_for(
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
    }

    pub(super) fn barrier_for(&self, stages: vk::PipelineStageFlags, access: vk::AccessFlags) {
        let barrier = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(access)];
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        // SAFETY: the command buffer is recording, outside any render pass.
        unsafe {
            self.device.raw().cmd_pipeline_barrier(
                self.raw,
                all,
                stages,
                Default::default(),
                &barrier,
                &[],
                &[],
            )
        };
    }
}
