//! What the viewer shows, and how input changes it.

use std::sync::Arc;

use anyhow::Result;
use egui::{Key, PointerButton, Response, Ui};
use lampgrid::glam::{Vec2, Vec3};
use lampgrid::{Backend, LiveBouncer, RenderError, Stats, View};
use lampgrid_vulkan::Headless;

use super::Args;
use super::camera::Pilot;
use super::hand::{Hand, marks};
use super::panel::{Panel, TOOLS, Tool};
use super::source::Source;
use crate::args::Size;
use crate::args::choices::SHOW;
use crate::report::{self, say};

/// The radius of a light's ring, in points.
const RING: f32 = 6.0;

pub struct Session {
    args: Args,
    source: Source,
    pilot: Pilot,
    hand: Hand,
    panel: Panel,
    bouncer: Option<LiveBouncer>,
    seconds: f64,
    /// The last frame's view, and all else that it was drawn from.
    drawn: Option<(View, String)>,
    clicked: Option<[u32; 2]>,
}

impl Session {
    pub fn new(args: Args) -> Result<Self> {
        let (source, mut hand) = (Source::open(&args)?, Hand::default());
        let (scene, view) = (source.subject.scene(), source.subject.view(args.size)?);
        let middle = 0.5 * Vec2::new(args.size.width as f32, args.size.height as f32);
        let pivot = hand.touch(scene, &view, middle).map_or_else(|| scene.bounds().center(), |(_, at)| at);
        let distance =
            Some(pivot.distance(view.camera().position) as f32).filter(|it| it.is_normal()).unwrap_or(1.0);
        let settings = args.settings.live(source.subject.exposure_ev());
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
            problems: [None, None],
        };
        let (pilot, seconds) = (Pilot::new(*view.camera(), distance), args.shot.time().unwrap_or(0.0));
        Ok(Self { args, source, pilot, hand, panel, bouncer: None, seconds, drawn: None, clicked: None })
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
            outcome = outcome.and(self.source.subject.pose(self.seconds));
        }
        if let Err(error) = outcome {
            (self.panel.problems[0], self.panel.playing) = (Some(format!("{error:#}")), false);
        }
    }

    fn follow_keys(&mut self, ui: &Ui) {
        let (panel, pressed) = (&mut self.panel, |key| ui.input(|input| input.key_pressed(key)));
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
        self.pilot.travel(
            step * ui.input(|input| input.stable_dt.min(0.1) * if input.modifiers.shift { 2.0 } else { 0.5 }),
        );
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response) -> Result<()> {
        let Some((view, _)) = self.drawn else { return Ok(()) };
        let scale = view.whole().width as f32 / response.rect.width();
        let pixel_of = |at: egui::Pos2| Vec2::new(at.x, at.y) * scale;
        let (drag, pointer) =
            (Vec2::new(response.drag_delta().x, response.drag_delta().y), response.interact_pointer_pos());
        let (scroll, shift, start) =
            ui.input(|it| (it.smooth_scroll_delta.y, it.modifiers.shift, it.pointer.press_origin()));
        if response.hovered() && scroll != 0.0 {
            self.pilot.zoom((-0.003 * scroll).exp());
        }
        if response.clicked() {
            self.clicked = pointer.map(|at| pixel_of(at).as_uvec2().into());
        }
        let scene = self.source.subject.scene_mut();
        match (self.panel.tool, pointer.filter(|_| response.dragged())) {
            (_, None) => {}
            _ if response.dragged_by(PointerButton::Middle) => {
                self.pilot.travel((drag * Vec2::new(-1.0, 1.0) / response.rect.height()).extend(0.0))
            }
            _ if response.dragged_by(PointerButton::Secondary) => self.pilot.look(drag),
            (Tool::Orbit, _) => self.pilot.orbit(drag),
            (Tool::Fly, _) => self.pilot.look(drag),
            (Tool::Move, Some(at)) => {
                if response.drag_started() {
                    self.hand.take(scene, &view, pixel_of(start.unwrap_or(at)), 1.5 * RING * scale);
                }
                self.hand.drag(scene, &view, pixel_of(at), shift)?;
            }
        }
        for (_, pixel) in if self.panel.tool == Tool::Move { marks(scene, &view) } else { Vec::new() } {
            ui.painter().circle_stroke((pixel / scale).to_array().into(), RING, (1.5, egui::Color32::YELLOW));
        }
        Ok(())
    }

    /// Draws a frame if anything has changed, and says whether more change is to be expected soon.
    pub fn advance(&mut self, backend: &mut Headless, window: Size) -> Result<bool> {
        if let Some(outcome) = self.source.reload(&self.args) {
            self.panel.problems[0] = outcome.err().map(|error| format!("{error:#}"));
            self.panel.problems[0].iter().for_each(|problem| say(format_args!("warning: {problem}")));
        }
        if let Err(error) = self.follow_bounce() {
            (self.panel.problems[0], self.panel.bounce) = (Some(error.to_string()), false);
        }
        let (panel, scene) = (&mut self.panel, self.source.subject.scene());
        let (sides, pixels) =
            (Vec2::new(window.width as f32, window.height as f32), View::CHUNK_PIXELS as f32);
        let share = panel
            .resolution
            .min(8192.0 / sides.max_element())
            .min(0.999 * (pixels / sides.element_product()).sqrt());
        let [width, height] = (sides * share).max(Vec2::ONE).as_uvec2().into();
        let (view, mut settings) = (View::new(self.pilot.camera, width, height)?, panel.settings.clone());
        let bounce = settings.bounce.take();
        let edits = [
            scene.lights().mark(),
            scene.instances().mark(),
            scene.meshes().mark(),
            scene.materials().mark(),
        ];
        let now = Some((view, format!("{:?}", (edits, settings, bounce.as_ref().map(Arc::as_ptr)))));
        let changed = std::mem::replace(&mut self.drawn, now) != self.drawn;
        if changed {
            match backend.draw(scene, &view, &panel.settings) {
                Ok(stats) => (panel.stats, panel.problems[1]) = (stats, None),
                Err(
                    error @ (RenderError::DeviceLost | RenderError::Validation(_) | RenderError::Driver(_)),
                ) => return Err(error.into()),
                Err(error) => panel.problems[1] = Some(error.to_string()),
            }
        }
        let clicked = self.clicked.take();
        if let Some([x, y]) = clicked.or(panel.pixel.as_ref().filter(|_| changed).map(|(pixel, _)| *pixel)) {
            panel.pixel = backend.lights_at(x, y).ok().map(|lights| ([x, y], lights));
        }
        if let Some(([x, y], lights)) = panel.pixel.as_ref().filter(|_| clicked.is_some()) {
            let lights: Vec<String> =
                lights.iter().map(|(id, share)| format!(" {}={share:.2}", id.0)).collect();
            report::print(format_args!("pixel {x},{y}:{}", lights.concat()))?;
        }
        Ok(changed || clicked.is_some() || panel.playing || panel.unshot.is_some_and(|unshot| unshot > 0.01))
    }

    fn follow_bounce(&mut self) -> Result<(), lampgrid::Error> {
        let (panel, bouncer) = (&mut self.panel, self.bouncer.take());
        (panel.settings.bounce, panel.unshot) = (None, None);
        if panel.bounce {
            let mut bouncer =
                bouncer.map_or_else(|| LiveBouncer::start(self.args.settings.bounce_options()), Ok)?;
            (panel.settings.bounce, panel.unshot) =
                (bouncer.update(self.source.subject.scene())?, bouncer.unshot());
            self.bouncer = Some(bouncer);
        }
        Ok(())
    }
}
