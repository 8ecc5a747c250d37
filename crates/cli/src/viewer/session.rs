//! What the viewer shows, and how input changes it.

use std::sync::Arc;

use anyhow::Result;
use egui::{Key, PointerButton, Response, Ui};
use lampgrid::glam::{Vec2, Vec3};
use lampgrid::{LiveBounce, LiveBouncer, RenderError, Stats, View};

use super::args::Args;
use super::camera::CameraController;
use super::panel::{Panel, TOOLS, Tool};
use super::picker::{Drag, Picker, light_markers};
use super::presenter::Presenter;
use super::watched_scene::WatchedScene;
use crate::args::Size;
use crate::args::choices::BounceMethod;
use crate::args::choices::SHOW;
use crate::report::{self, say};

/// The radius of a light's ring, in points.
const RING: f32 = 6.0;
const MAX_FRAME_SIDE: f32 = 8192.0;

pub struct Session {
    args: Args,
    watched: WatchedScene,
    controller: CameraController,
    picker: Picker,
    panel: Panel,
    bouncer: Option<LiveBouncer>,
    /// Those that are still to be drawn after the last change, for live bounce light.
    settling_frames: u32,
    seconds: f64,
    /// The last frame's view, and all else that it was drawn from.
    drawn: Option<(View, String)>,
    clicked: Option<[u32; 2]>,
}

impl Session {
    pub fn new(args: Args) -> Result<Self> {
        let watched = WatchedScene::open(&args)?;
        let mut picker = Picker::default();
        let scene = watched.source.scene();
        let view = watched.source.view(args.size)?;
        let middle = 0.5 * Vec2::new(args.size.width as f32, args.size.height as f32);
        let pivot =
            picker.surface_at(scene, &view, middle).map_or_else(|| scene.bounds().center(), |(_, at)| at);
        let distance =
            Some(pivot.distance(view.camera().position) as f32).filter(|it| it.is_normal()).unwrap_or(1.0);
        let settings = args.settings.live(watched.source.exposure_ev());
        settings.validate()?;
        let panel = Panel {
            tool: Tool::Orbit,
            playing: false,
            bounce: args.settings.indirect,
            resolution: 1.0,
            settings,
            stats: Stats::default(),
            unshot: None,
            pixel: None,
            scene_problem: None,
            frame_problem: None,
        };
        let controller = CameraController::new(*view.camera(), distance);
        let seconds = args.shot.time().unwrap_or(0.0);
        Ok(Self {
            args,
            watched,
            controller,
            picker,
            panel,
            bouncer: None,
            settling_frames: 0,
            seconds,
            drawn: None,
            clicked: None,
        })
    }

    /// Draws the interface, and follows the pointer and the keys.
    pub fn interact(&mut self, ui: &mut Ui) {
        let window =
            egui::Window::new("lampgrid").default_pos([8.0, 8.0]).default_width(240.0).default_height(560.0);
        window.vscroll(true).show(ui.ctx(), |ui| self.panel.show(ui));
        let response = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
        let mut outcome = self.follow_pointer(ui, &response);
        if !ui.ctx().text_edit_focused() {
            self.follow_keys(ui);
        }
        if self.panel.playing {
            self.seconds += f64::from(ui.input(|input| input.stable_dt));
            outcome = outcome.and(self.watched.source.pose(self.seconds));
        }
        if let Err(error) = outcome {
            self.panel.scene_problem = Some(format!("{error:#}"));
            self.panel.playing = false;
        }
    }

    fn follow_keys(&mut self, ui: &Ui) {
        let panel = &mut self.panel;
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        panel.tool = TOOLS.iter().find(|tool| pressed(tool.1)).map_or(panel.tool, |tool| tool.0);
        panel.playing ^= pressed(Key::Space);
        panel.bounce ^= pressed(Key::B);
        if pressed(Key::V) {
            let shows = SHOW.0.iter().map(|row| row.1).cycle();
            panel.settings.show =
                shows.skip_while(|&show| show != panel.settings.show).nth(1).unwrap_or_default();
        }
        let axis = |[less, more]: [Key; 2]| {
            ui.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
        };
        let step = Vec3::from_array([[Key::A, Key::D], [Key::Q, Key::E], [Key::W, Key::S]].map(axis));
        self.controller.travel(
            step * ui.input(|input| input.stable_dt.min(0.1) * if input.modifiers.shift { 2.0 } else { 0.5 }),
        );
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response) -> Result<()> {
        let Some((view, _)) = self.drawn else { return Ok(()) };
        let scale = view.whole().width as f32 / response.rect.width();
        let pixel_of = |at: egui::Pos2| Vec2::new(at.x, at.y) * scale;
        let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y);
        let pointer = response.interact_pointer_pos();
        let scroll = ui.input(|input| input.smooth_scroll_delta.y);
        let shift = ui.input(|input| input.modifiers.shift);
        let start = ui.input(|input| input.pointer.press_origin());
        if response.hovered() && scroll != 0.0 {
            self.controller.zoom((-0.003 * scroll).exp());
        }
        if response.clicked() {
            self.clicked = pointer.map(|at| pixel_of(at).as_uvec2().into());
        }
        let scene = self.watched.source.scene_mut();
        match (self.panel.tool, pointer.filter(|_| response.dragged())) {
            (_, None) => {}
            _ if response.dragged_by(PointerButton::Middle) => {
                self.controller.travel((drag * Vec2::new(-1.0, 1.0) / response.rect.height()).extend(0.0))
            }
            _ if response.dragged_by(PointerButton::Secondary) => self.controller.look(drag),
            (Tool::Orbit, _) => self.controller.orbit(drag),
            (Tool::Fly, _) => self.controller.look(drag),
            (Tool::Move, Some(at)) => {
                if response.drag_started() {
                    self.picker.pick(scene, &view, pixel_of(start.unwrap_or(at)), 1.5 * RING * scale);
                }
                let drag = if shift { Drag::Vertical } else { Drag::Horizontal };
                self.picker.drag(scene, &view, pixel_of(at), drag)?;
            }
        }
        for (_, pixel) in if self.panel.tool == Tool::Move { light_markers(scene, &view) } else { Vec::new() }
        {
            ui.painter().circle_stroke((pixel / scale).to_array().into(), RING, (1.5, egui::Color32::YELLOW));
        }
        Ok(())
    }

    /// Draws a frame if anything has changed, and says whether more change is to be expected soon.
    pub fn advance(&mut self, presenter: &mut Presenter, window: Size) -> Result<bool> {
        if let Some(outcome) = self.watched.reload(&self.args) {
            self.panel.scene_problem = outcome.err().map(|error| format!("{error:#}"));
            self.panel.scene_problem.iter().for_each(|problem| say(format_args!("warning: {problem}")));
        }
        if let Err(error) = self.follow_bounce() {
            self.panel.scene_problem = Some(error.to_string());
            self.panel.bounce = false;
        }
        let panel = &mut self.panel;
        let scene = self.watched.source.scene();
        let [width, height] = frame_size(window, panel.resolution);
        let view = View::new(self.controller.camera, width, height)?;
        let mut settings = panel.settings.clone();
        let bounce = settings.bounce.take();
        let edits = [
            scene.lights().revision(),
            scene.instances().revision(),
            scene.meshes().revision(),
            scene.materials().revision(),
        ];
        let now = Some((view, format!("{:?}", (edits, settings, bounce.as_ref().map(Arc::as_ptr)))));
        let changed = std::mem::replace(&mut self.drawn, now) != self.drawn;
        let wanted = if panel.settings.live_bounce.is_some() { LiveBounce::FRAMES_TO_SETTLE } else { 0 };
        let is_settling = self.settling_frames > 0;
        self.settling_frames = if changed { wanted } else { self.settling_frames.saturating_sub(1) };
        if changed || is_settling {
            match presenter.backend().draw(scene, &view, &panel.settings) {
                Ok(stats) => {
                    panel.stats = stats;
                    panel.frame_problem = None;
                }
                Err(
                    error @ (RenderError::DeviceLost | RenderError::Validation(_) | RenderError::Driver(_)),
                ) => return Err(error.into()),
                Err(error) => panel.frame_problem = Some(error.to_string()),
            }
        }
        let clicked = self.clicked.take();
        if let Some([x, y]) = clicked.or(panel.pixel.as_ref().filter(|_| changed).map(|(pixel, _)| *pixel)) {
            panel.pixel = presenter.lights_at(x, y).ok().map(|lights| ([x, y], lights));
        }
        if let Some(([x, y], lights)) = panel.pixel.as_ref().filter(|_| clicked.is_some()) {
            let lights: Vec<String> =
                lights.iter().map(|(id, visibility)| format!(" {}={visibility:.2}", id.0)).collect();
            report::print(format_args!("pixel {x},{y}:{}", lights.concat()))?;
        }
        Ok(changed
            || is_settling
            || clicked.is_some()
            || panel.playing
            || panel.unshot.is_some_and(|unshot| unshot > 0.01))
    }

    fn follow_bounce(&mut self) -> Result<(), lampgrid::Error> {
        let panel = &mut self.panel;
        let bouncer = self.bouncer.take();
        panel.settings.bounce = None;
        panel.unshot = None;
        let options = &self.args.settings;
        let is_radiosity = options.bounce_method() == Some(BounceMethod::Radiosity);
        panel.settings.live_bounce = (panel.bounce && !is_radiosity).then(|| options.live_bounce());
        panel.settings.reflections = options.reflections.unwrap_or(panel.bounce);
        if panel.bounce && is_radiosity {
            let mut bouncer =
                bouncer.map_or_else(|| LiveBouncer::start(self.args.settings.bounce_options()), Ok)?;
            panel.settings.bounce = bouncer.update(self.watched.source.scene())?;
            panel.unshot = bouncer.unshot();
            self.bouncer = Some(bouncer);
        }
        Ok(())
    }
}

/// The window's size times `resolution`, shrunk further if one frame cannot hold it.
fn frame_size(window: Size, resolution: f32) -> [u32; 2] {
    let sides = Vec2::new(window.width as f32, window.height as f32);
    let fits_a_side = MAX_FRAME_SIDE / sides.max_element();
    // A little less, so that rounding cannot pass the limit.
    let fits_the_area = 0.999 * (View::CHUNK_PIXELS as f32 / sides.element_product()).sqrt();
    let scale = resolution.min(fits_a_side).min(fits_the_area);
    (sides * scale).max(Vec2::ONE).as_uvec2().into()
}
