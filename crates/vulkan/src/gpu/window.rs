//! Shows frames in a window, under an `egui` interface. The picture never leaves the device.

use std::any::Any;
use std::sync::Arc;

use ash::vk;
use egui_ash_renderer::allocator::DefaultAllocator;
use egui_ash_renderer::{DynamicRendering, RenderMode, Renderer};
use lampgrid_frame::{DeviceChoice, Opened, RenderError};
use lampgrid_gpu::encoder::{Format, TextureDesc, TextureUsage};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::image::{Image, ONE_PICTURE, transition};
use super::surface::Surface;
use super::swapchain::Swapchain;
use super::{Device, Result, raw_buffer};
use crate::Headless;

type Layout = vk::ImageLayout;

/// A backend whose frames can be shown in a window.
pub struct Window {
    /// The order is that of dropping: the swapchain waits for the device, and the window goes last.
    swapchain: Swapchain,
    interface: Renderer<DefaultAllocator>,
    picture: Option<Image>,
    backend: Headless,
    _window: Arc<dyn Any>,
}

fn driver(error: impl ToString) -> RenderError {
    RenderError::Driver(error.to_string())
}

impl Window {
    /// Opens the best device that can present to `window`.
    pub fn new(window: Arc<impl HasDisplayHandle + HasWindowHandle + 'static>) -> Result<Self> {
        Ok(Self::open(window, &DeviceChoice::default())?.value)
    }

    /// Opens one of the [`devices`](crate::devices) that can present to `window`.
    pub fn open(
        window: Arc<impl HasDisplayHandle + HasWindowHandle + 'static>,
        choice: &DeviceChoice,
    ) -> Result<Opened<Self>> {
        let display = window.display_handle().map_err(driver)?.as_raw();
        let handle = window.window_handle().map_err(driver)?.as_raw();
        // SAFETY: the result holds the window.
        let surface = unsafe { Surface::new(display, handle) }?;
        let Opened { value: device, passed_over } = surface.open_device(choice)?;
        // SAFETY: the surface has opened the device.
        let swapchain = unsafe { Swapchain::new(&device, surface) }?;
        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: swapchain.format.format,
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let interface = Renderer::with_default_allocator(
            &device.0.instance,
            device.0.physical,
            device.raw().clone(),
            mode,
            Default::default(),
        );
        let value = Self {
            swapchain,
            interface: interface.map_err(driver)?,
            picture: None,
            backend: Headless::on(&device)?,
            _window: window,
        };
        Ok(Opened { value, passed_over })
    }

    /// What draws the frames.
    pub fn backend(&mut self) -> &mut Headless {
        &mut self.backend
    }

    /// Stretches the backend's last frame over a window of `size` pixels, and draws the interface on it.
    /// It says whether the window could take an image.
    pub fn present(
        &mut self,
        size: [u32; 2],
        context: &egui::Context,
        output: egui::FullOutput,
    ) -> Result<bool> {
        let queue = &self.backend.0.queue().queue;
        let mut textures = output.textures_delta;
        let (set, free) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        for (id, delta) in set.iter().flat_map(|(id, deltas)| deltas.iter().map(move |delta| (*id, delta))) {
            self.interface.set_texture(queue.raw, queue.pool, id, delta).map_err(driver)?;
        }
        let index = self.swapchain.acquire(size)?;
        if let Some(index) = index {
            self.draw(
                index,
                &context.tessellate(output.shapes, output.pixels_per_point),
                output.pixels_per_point,
            )?;
            // SAFETY: `draw` has waited for its commands, which end in the layout for presenting.
            unsafe { self.swapchain.present(self.backend.0.queue().queue.raw, index) }?;
        }
        free.into_iter().try_for_each(|id| self.interface.free_texture(id)).map_err(driver)?;
        Ok(index.is_some())
    }

    fn draw(&mut self, index: u32, shapes: &[egui::ClippedPrimitive], pixels_per_point: f32) -> Result<()> {
        let (device, extent) = (self.backend.device().clone(), self.swapchain.extent);
        let mut frame = None;
        if let Ok(outputs) = self.backend.0.outputs() {
            let size = [outputs.region.width, outputs.region.height];
            let desc = TextureDesc::single(Format::Rgba8Unorm, size, TextureUsage::Uploaded);
            if self.picture.as_ref().is_none_or(|picture| picture.desc != desc) {
                self.picture = Some(Image::new(&device, &desc)?);
            }
            frame = Some(raw_buffer(&outputs.picture)?);
        }
        let frame = frame.zip(self.picture.as_ref());
        let (target, view) = self.swapchain.images[index as usize];
        let load = if frame.is_some() { vk::AttachmentLoadOp::LOAD } else { vk::AttachmentLoadOp::CLEAR };
        let colors = [vk::RenderingAttachmentInfo::default()
            .image_view(view)
            .image_layout(Layout::COLOR_ATTACHMENT_OPTIMAL)
            .load_op(load)];
        let rendering =
            vk::RenderingInfo::default().render_area(extent.into()).layer_count(1).color_attachments(&colors);
        // SAFETY: the queue gives a command buffer that is recording, and waits for it while all that it
        // names is still held here.
        self.backend.0.queue_mut().queue.run(|recording| unsafe {
            let raw = recording.commands();
            let change = |layouts| transition(&device, raw, target, ONE_PICTURE, layouts);
            change([Layout::UNDEFINED, Layout::TRANSFER_DST_OPTIMAL]);
            if let Some((buffer, picture)) = frame {
                stretch(&device, raw, buffer, picture, target, extent);
            }
            change([Layout::TRANSFER_DST_OPTIMAL, Layout::COLOR_ATTACHMENT_OPTIMAL]);
            device.raw().cmd_begin_rendering(raw, &rendering);
            let drawn = self.interface.cmd_draw(raw, extent, pixels_per_point, shapes);
            device.raw().cmd_end_rendering(raw);
            change([Layout::COLOR_ATTACHMENT_OPTIMAL, Layout::PRESENT_SRC_KHR]);
            drawn.map_err(driver)
        })
    }
}

/// # Safety
///
/// `raw` must be recording, `buffer` must hold a picture of the size of `picture`, and `target` must
/// have `extent` and be ready for a transfer.
unsafe fn stretch(
    device: &Device,
    raw: vk::CommandBuffer,
    buffer: vk::Buffer,
    picture: &Image,
    target: vk::Image,
    extent: vk::Extent2D,
) {
    let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
    let [width, height] = picture.desc.size;
    let copy = vk::BufferImageCopy::default().image_subresource(layer).image_extent(vk::Extent3D {
        width,
        height,
        depth: 1,
    });
    let corners = |x: u32, y: u32| [vk::Offset3D::default(), vk::Offset3D { x: x as i32, y: y as i32, z: 1 }];
    let blit = vk::ImageBlit::default()
        .src_subresource(layer)
        .dst_subresource(layer)
        .src_offsets(corners(width, height))
        .dst_offsets(corners(extent.width, extent.height));
    let (source, destination) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);
    // SAFETY: the caller's promise.
    unsafe {
        transition(device, raw, picture.raw, ONE_PICTURE, [Layout::UNDEFINED, destination]);
        device.raw().cmd_copy_buffer_to_image(raw, buffer, picture.raw, destination, &[copy]);
        transition(device, raw, picture.raw, ONE_PICTURE, [destination, source]);
        device.raw().cmd_blit_image(
            raw,
            picture.raw,
            source,
            target,
            destination,
            &[blit],
            vk::Filter::LINEAR,
        );
    }
}
