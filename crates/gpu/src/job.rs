//! What a frame is made from, and what it leaves.

use std::borrow::Cow;

use lampgrid_frame::{Assign, Region, RenderError, Settings, View};
use lampgrid_scene::Scene;

use crate::encoder::{BufferSlice, Result};
use crate::{GBuffer, Masks, Occlusion, OutputTextures};

/// The form in which a frame's light is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Buffers alone.
    Buffers,
    /// Copies in textures too.
    Textures,
}

/// What one frame is made from.
#[derive(Clone)]
pub struct Job<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) view: View,
    pub(crate) settings: Cow<'a, Settings>,
    pub(crate) gbuffer: Option<&'a GBuffer>,
    pub(crate) occlusion: Occlusion<'a>,
    pub(crate) delivery: Delivery,
    /// Whether the last frame's masks are used if they are still there.
    pub(crate) reuses_masks: bool,
    /// Whether it is only there to let live bounce light settle.
    pub(crate) is_settling: bool,
    /// Whether the lights that the pixels' masks let through are added up.
    pub(crate) shades: bool,
}

impl<'a> Job<'a> {
    /// One [chunk](View::chunk) of a view of a scene.
    pub fn new(scene: &'a Scene, view: &View, settings: &'a Settings) -> Self {
        Self {
            scene,
            view: *view,
            settings: Cow::Borrowed(settings),
            gbuffer: None,
            occlusion: Occlusion::Scene,
            delivery: Delivery::Buffers,
            reuses_masks: false,
            is_settling: false,
            shades: true,
        }
    }

    /// Surfaces that an engine has drawn. The scene gives the lights and the casters.
    pub fn over(scene: &'a Scene, gbuffer: &'a GBuffer, settings: &'a Settings) -> Result<Self> {
        Ok(Self { gbuffer: Some(gbuffer), ..Self::new(scene, &gbuffer.view()?, settings) })
    }

    /// The same frame, in another form.
    #[must_use]
    pub fn delivered_as(self, delivery: Delivery) -> Self {
        Self { delivery, ..self }
    }

    /// The same frame, for an engine that adds up the lights of the masks itself.
    #[must_use]
    pub fn unshaded(self) -> Self {
        Self { shades: false, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.view.chunk()?;
        self.settings.validate()?;
        let needs_own_surfaces = self.settings.samples > 1 || self.settings.assign == Assign::Proxies;
        if self.gbuffer.is_some() && needs_own_surfaces {
            return Err(RenderError::Invalid(
                "surfaces that are handed over take one sample, and no proxies",
            ));
        }
        let needs_materials = self.settings.live_bounce.is_some() || self.settings.reflections;
        if needs_materials && !matches!(self.occlusion, Occlusion::Scene) {
            return Err(RenderError::Unsupported(
                "live bounce light and reflections need a scene's materials, not bare casters",
            ));
        }
        let is_shadowed = self.settings.shadows != lampgrid_frame::Shadows::Off;
        if self.scene.sky().is_some() && is_shadowed && matches!(self.occlusion, Occlusion::Written) {
            return Err(RenderError::Unsupported(
                "written masks cannot shadow a sky; hand over casters instead",
            ));
        }
        Ok(())
    }
}

/// What a recorded frame leaves, until the next frame is recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// The pixels of the view that were drawn.
    pub region: Region,
    /// Four floats a pixel, in rows from the top: linear light, and coverage.
    pub radiance: BufferSlice,
    /// Four floats a pixel: colours that are not exposed, if any material is unlit.
    pub unlit: Option<BufferSlice>,
    /// Four bytes a pixel: exposed and tone-mapped sRGB.
    pub picture: BufferSlice,
    /// With [`Delivery::Textures`].
    pub textures: Option<OutputTextures>,
    /// Proxies have none.
    pub masks: Option<Masks>,
}
