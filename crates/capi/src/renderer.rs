//! Rendering to memory, and the light at points.

use std::ffi::{c_char, c_void};

use lampgrid::glam::Vec3;
use lampgrid::{BackendChoice, DeviceChoice, Image, Layers, Receiver, Renderer};

use crate::border::{self, Growing, Out, OutArray, OutList, struct_size};
use crate::camera::{LampgridCamera, read_view};
use crate::registry::Registry;
use crate::scene::{LampgridScene, with_scene};
use crate::settings::{LampgridSettings, read_settings};
use crate::status::{Failure, LampgridStatus, Result, guard, unknown};
use crate::values::{LampgridLayers, LampgridPoint, LampgridVec3, layers, unless_zero};

/// Draws scenes on a device of its own. It keeps what it made from a scene, so the next frame costs only its edits.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridRenderer {
    pub id: u64,
}

static RENDERERS: Registry<Renderer> = Registry::new("renderer");

/// One of the `LAMPGRID_BACKEND_` constants.
pub type LampgridBackend = u32;
/// The best GPU, or else the CPU.
pub const LAMPGRID_BACKEND_AUTO: LampgridBackend = 0;
/// Threads on the CPU.
pub const LAMPGRID_BACKEND_CPU: LampgridBackend = 1;
/// A Vulkan 1.3 device.
pub const LAMPGRID_BACKEND_VULKAN: LampgridBackend = 2;
/// An adapter of wgpu, in a library that was built with that feature.
pub const LAMPGRID_BACKEND_WGPU: LampgridBackend = 3;

/// One of the `LAMPGRID_FORMAT_` constants. Rows run from the top, with no gaps.
pub type LampgridFormat = u32;
/// Four bytes a pixel: exposed and tone-mapped sRGB, and 255.
pub const LAMPGRID_FORMAT_RGBA8: LampgridFormat = 0;
/// Four floats a pixel: linear light before exposure, with unlit colours added, and coverage.
pub const LAMPGRID_FORMAT_RGBA32F: LampgridFormat = 1;

/// A point at which light is measured. By default it is on the first layer, and has no normal.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridReceiver {
    pub struct_size: u32,
    /// Only lights that light one of these count.
    pub layers: LampgridLayers,
    /// It may lie exactly on a triangle.
    pub position: LampgridPoint,
    /// The way that it faces, of any length. With zero it faces each light in turn.
    pub normal: LampgridVec3,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridReceiver {}

impl Default for LampgridReceiver {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            layers: Layers::FIRST.0.into(),
            position: LampgridPoint::default(),
            normal: LampgridVec3::default(),
        }
    }
}

impl TryFrom<LampgridReceiver> for Receiver {
    type Error = Failure;

    fn try_from(given: LampgridReceiver) -> Result<Self> {
        let mut receiver = Self::in_air(given.position.into());
        receiver.normal = unless_zero(Vec3::from(given.normal));
        receiver.layers = layers(given.layers)?;
        Ok(receiver)
    }
}

/// Fills a receiver of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_receiver_defaults(
    receiver: *mut LampgridReceiver,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(receiver, size) }
}

/// Starts a backend. `device` is optional: a part of the name of the device to use. `settings` are what it will
/// mostly draw with, which guides `LAMPGRID_BACKEND_AUTO`; each frame may have others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_renderer_create(
    backend: LampgridBackend,
    device: *const c_char,
    settings: *const LampgridSettings,
    renderer: *mut LampgridRenderer,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, settings) = unsafe { (Out::new(renderer, "renderer")?, read_settings(settings)?) };
        let device = if device.is_null() {
            DeviceChoice::default()
        } else {
            // SAFETY: the caller's promise.
            DeviceChoice::named(&unsafe { border::text(device, "device") }?.to_string_lossy())
        };
        let backend = match backend {
            LAMPGRID_BACKEND_AUTO => BackendChoice::Auto,
            LAMPGRID_BACKEND_CPU => BackendChoice::Cpu,
            LAMPGRID_BACKEND_VULKAN => BackendChoice::Vulkan,
            LAMPGRID_BACKEND_WGPU => BackendChoice::Wgpu,
            other => return Err(unknown("backend", other)),
        };
        let renderer = Renderer::open(backend, &device, &settings)?.value;
        out.set(LampgridRenderer { id: RENDERERS.add(renderer) });
        Ok(())
    })
}

/// Frees the renderer and its device. A null handle is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_renderer_destroy(renderer: LampgridRenderer) -> LampgridStatus {
    guard(|| RENDERERS.destroy(renderer.id))
}

/// Lists the bytes of the device's name, with the zero that ends it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_renderer_device_name(
    renderer: LampgridRenderer,
    items: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        RENDERERS.with(renderer.id, |renderer| out.set_text(renderer.device_name()))
    })
}

/// Draws an image into `pixels`, which has room for `size` bytes, and returns once it is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_render(
    renderer: LampgridRenderer,
    scene: LampgridScene,
    camera: *const LampgridCamera,
    settings: *const LampgridSettings,
    width: u32,
    height: u32,
    format: LampgridFormat,
    pixels: *mut c_void,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (view, settings) = unsafe { (read_view(camera, width, height)?, read_settings(settings)?) };
        // SAFETY: the caller's promise.
        let out = unsafe { OutArray::new(pixels.cast::<u8>(), size, "pixels") }?;
        let pixel_size = match format {
            LAMPGRID_FORMAT_RGBA8 => size_of::<[u8; 4]>(),
            LAMPGRID_FORMAT_RGBA32F => size_of::<[f32; 4]>(),
            other => return Err(unknown("format", other)),
        };
        out.require(view.whole().pixels().saturating_mul(pixel_size))?;
        let image = RENDERERS.with(renderer.id, |renderer| {
            with_scene(scene, |held| Ok(renderer.render(&held.scene, &view, &settings)?))
        })?;
        if format == LAMPGRID_FORMAT_RGBA8 {
            out.copy(image.develop(&settings.look()).pixels.as_flattened());
        } else {
            out.copy(bytemuck::cast_slice(&with_unlit(image)));
        }
        Ok(())
    })
}

fn with_unlit(image: Image) -> Vec<[f32; 4]> {
    let [mut pixels, unlit] = image.into_parts();
    for (pixel, color) in pixels.iter_mut().zip(unlit) {
        (Vec3::from_slice(pixel) + Vec3::from_slice(&color)).write_to_slice(pixel);
    }
    pixels
}

/// Gives the shadowed lux at each of `count` receivers. Ambient and bounce light are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_light_at(
    renderer: LampgridRenderer,
    scene: LampgridScene,
    settings: *const LampgridSettings,
    receivers: *const LampgridReceiver,
    count: usize,
    lux: *mut LampgridVec3,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, settings, receivers) = unsafe {
            let out = OutArray::new(lux, count, "lux")?;
            (out, read_settings(settings)?, border::read_all(receivers, count, "receivers")?)
        };
        let receivers = receivers.into_iter().map(Receiver::try_from).collect::<Result<Vec<_>>>()?;
        let lux = RENDERERS.with(renderer.id, |renderer| {
            with_scene(scene, |held| Ok(renderer.light_at(&held.scene, &receivers, &settings)?))
        })?;
        out.fill(lux.into_iter().map(LampgridVec3::from));
        Ok(())
    })
}
