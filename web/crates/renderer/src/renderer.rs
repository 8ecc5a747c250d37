//! A WebGPU device and a canvas. A frame takes three calls, since a browser cannot wait:
//! [`submit`](RawRenderer::submit), [`report`](RawRenderer::report) and [`present`](RawRenderer::present).

use js_sys::{Function, Promise};
use lampgrid::{LiveBounce, RenderError};
use lampgrid_wgpu::{Report, Stages, USEFUL_FEATURES};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlCanvasElement;
use wgpu::{CurrentSurfaceTexture, ErrorFilter, Features};

use crate::options::DrawOptions;
use crate::{RawScene, Result};

/// Surfaces are found by rays, which need none of these.
const RASTER_FEATURES: Features = Features::INDIRECT_FIRST_INSTANCE.union(Features::FLOAT32_BLENDABLE);

/// What the class `Renderer` holds.
#[wasm_bindgen]
pub struct RawRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    canvas: HtmlCanvasElement,
    is_configured: bool,
    stages: Stages,
    /// That of the frame last submitted.
    picture: Option<wgpu::Texture>,
}

/// Opens the browser's fastest adapter, with all its limits. It gives nothing if there is none.
#[wasm_bindgen]
pub async fn open_renderer(canvas: HtmlCanvasElement) -> Result<Option<RawRenderer>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let fastest = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let Ok(adapter) = instance.request_adapter(&fastest).await else { return Ok(None) };
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
    let desc = wgpu::DeviceDescriptor {
        label: Some("lampgrid"),
        required_features: adapter.features() & USEFUL_FEATURES.difference(RASTER_FEATURES),
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&desc).await?;
    let stages = Stages::new(&device, &queue)?;
    Ok(Some(RawRenderer { device, queue, surface, canvas, is_configured: false, stages, picture: None }))
}

/// A promise that is fulfilled through the function that `start` is given.
fn promise_of(mut start: impl FnMut(Function)) -> Promise {
    Promise::new(&mut |fulfil, _| start(fulfil))
}

#[wasm_bindgen]
impl RawRenderer {
    /// Gives the browser's reason once the device is lost or destroyed. Call it once.
    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn lost(&self) -> Promise {
        promise_of(|fulfil| {
            self.device
                .set_device_lost_callback(move |_, reason| _ = fulfil.call1(&JsValue::NULL, &reason.into()));
        })
    }

    /// Records and submits a frame. The promise fails if the browser objects to any of it, after which
    /// [`forget`](Self::forget) must be called.
    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn submit(&mut self, scene: &RawScene, options: &str) -> Result<Promise> {
        let options: DrawOptions = serde_json::from_str(options)?;
        let view = options.view(scene)?;
        let settings = options.settings(scene);
        let whole = view.whole();
        if view.chunks().count() > 1 {
            let size = format!("{}×{}", whole.width, whole.height);
            return Err(JsError::new(&format!(
                "{size} is too large: a canvas has at most 8,388,608 pixels, and 8,192 a side"
            )));
        }

        let invalid = self.device.push_error_scope(ErrorFilter::Validation);
        let out_of_memory = self.device.push_error_scope(ErrorFilter::OutOfMemory);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let outputs = self.stages.record(&mut encoder, scene.scene(), &view, &settings)?;
        self.queue.submit([encoder.finish()]);
        self.picture = Some(outputs.picture.texture().clone());
        let out_of_memory = out_of_memory.pop();
        let invalid = invalid.pop();
        Ok(future_to_promise(async move {
            // Lack of memory comes first, since it causes the others.
            let failure = match (out_of_memory.await, invalid.await) {
                (Some(_), _) => RenderError::OutOfMemory,
                (None, Some(error)) => RenderError::Driver(error.to_string()),
                (None, None) => return Ok(JsValue::UNDEFINED),
            };
            Err(JsError::from(failure).into())
        }))
    }

    /// Is fulfilled once the device has done all that was submitted.
    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn idle(&self) -> Promise {
        promise_of(|fulfil| self.queue.on_submitted_work_done(move || _ = fulfil.call0(&JsValue::NULL)))
    }

    /// What the submitted frame did, or nothing while it is still to be read back.
    pub fn report(&mut self) -> Result<Option<String>> {
        let Some(Report { stats, complete, .. }) = self.stages.report()? else { return Ok(None) };
        let passes = stats.pass_ms.iter().map(|&(pass, ms)| (pass.to_owned(), ms.into()));
        let counts = json!({
            "lights": stats.lights,
            "emitters": stats.emitters,
            "passMs": serde_json::Map::from_iter(passes),
            "gpuMemoryBytes": stats.gpu_memory_bytes,
            "textureLevelsDropped": stats.texture_levels_dropped,
            "framesToSettle": if stats.patches > 0 { LiveBounce::FRAMES_TO_SETTLE } else { 0 },
        });
        Ok(Some(json!({ "complete": complete, "counts": counts }).to_string()))
    }

    /// Copies the submitted frame to the canvas, which takes its size.
    pub fn present(&mut self) -> Result<()> {
        let picture = self.picture.take().ok_or(RenderError::NoFrame)?;
        let size = picture.size();
        if !self.is_configured || [self.canvas.width(), self.canvas.height()] != [size.width, size.height] {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: picture.format(),
                width: size.width,
                height: size.height,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 1,
                alpha_mode: wgpu::CompositeAlphaMode::Opaque,
                view_formats: Vec::new(),
            };
            self.surface.configure(&self.device, &configuration);
            self.is_configured = true;
        }
        let CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() else {
            return Err(JsError::new("the canvas gives no texture to draw on"));
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(picture.as_image_copy(), target.texture.as_image_copy(), size);
        self.queue.submit([encoder.finish()]);
        target.present();
        Ok(())
    }

    /// Gives up all that the device holds, since some of it could not be made.
    pub fn forget(&mut self) -> Result<()> {
        self.stages = Stages::new(&self.device, &self.queue)?;
        Ok(())
    }

    /// Frees the device's memory at once.
    pub fn destroy(&self) {
        self.device.destroy();
    }
}
