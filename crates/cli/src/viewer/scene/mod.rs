//! A scene in the window: what is asked of it, and what is done about that.

mod camera;
mod frames;
mod input;
mod lamps;
mod panel;
mod picker;
mod solo;
mod view_options;
mod watched_scene;
mod workbench;

use std::f32::consts::PI;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::Ui;
use lampgrid::glam::{DVec3, Vec2, Vec3};
use lampgrid::{Emitters, Explainer, Light, Settings, Show, ToneMap, View};

use self::camera::CameraController;
use self::frames::{Frames, frame_size};
use self::panel::{Answer, Panel, Tab};
use self::picker::Picker;
use self::view_options::view_options;
use self::workbench::{Edit, Workbench, free_path};
use super::presenter::Presenter;
use super::widgets::Escape;
use super::{Args, Exhibit};
use crate::account::Account;
use crate::args::Size;
use crate::report::{self, say};

/// A new light stands this share of the way from the surface in the middle of the view to the camera.
const NEW_LIGHT_STANDOFF: f32 = 0.3;

enum Request {
    Edit(Edit),
    AddLight,
    /// Keeps the metered exposure.
    HoldExposure,
    Explain([u32; 2]),
    Save,
    Screenshot,
    CopyView,
    OwnCamera,
}

#[derive(Clone, Copy, PartialEq)]
enum Closing {
    No,
    /// The user is being asked about unsaved edits.
    Asking,
    OnceSaved,
    Yes,
}

pub struct Session {
    args: Args,
    bench: Workbench,
    controller: CameraController,
    picker: Picker,
    explainer: Explainer,
    panel: Panel,
    frames: Frames,
    /// Those of the last frame.
    settings: Settings,
    /// The time of the pose, once there is one.
    seconds: Option<f64>,
    holds_shortcut: bool,
    /// Whether a drag, or the typing in a field, goes on.
    is_in_gesture: bool,
    to_copy: Option<String>,
    escape: Escape,
    closing: Closing,
}

/// The surface in the middle of a view.
fn surface_ahead(picker: &mut Picker, bench: &Workbench, view: &View) -> Option<DVec3> {
    let middle = 0.5 * Vec2::new(view.whole().width as f32, view.whole().height as f32);
    picker.surface_at(bench.scene(), view, middle).map(|(_, at)| at)
}

/// The scene's camera, as the options place it.
fn own_camera(args: &Args, bench: &Workbench, picker: &mut Picker) -> Result<CameraController> {
    let middle = bench.scene().bounds().center();
    let mut camera = *bench.watched.source.view(args.size)?.camera();
    if args.path.is_none() {
        camera = args.shot.view.place(camera, middle, 0.0)?;
    }
    let pivot = surface_ahead(picker, bench, &View::new(camera, args.size.width, args.size.height)?)
        .unwrap_or(middle);
    let distance = Some(pivot.distance(camera.position) as f32).filter(|it| it.is_normal()).unwrap_or(1.0);
    Ok(CameraController::new(camera, distance))
}

impl Session {
    pub fn new(args: Args) -> Result<Self> {
        let bench = Workbench::open(&args)?;
        let mut picker = Picker::default();
        let settings = args.settings.live(bench.watched.source.look());
        settings.validate()?;
        Ok(Self {
            controller: own_camera(&args, &bench, &mut picker)?,
            panel: Panel::new(&args, settings.clone()),
            seconds: args.shot.time(),
            args,
            bench,
            picker,
            explainer: Explainer::default(),
            frames: Frames::default(),
            settings,
            holds_shortcut: false,
            is_in_gesture: false,
            to_copy: None,
            escape: Escape::default(),
            closing: Closing::No,
        })
    }

    fn serve(&mut self, request: Request, presenter: &mut Presenter) -> Result<()> {
        let view = self.frames.view().context("no frame has been drawn yet")?;
        match request {
            Request::Edit(edit) => self.bench.apply(edit)?,
            Request::AddLight => {
                let light = self.new_light(&view, self.exposure_ev(presenter)?);
                self.bench.apply(Edit::Add(light))?;
                self.panel.tab = Tab::Lights;
            }
            Request::HoldExposure => self.bench.apply(Edit::Exposure(Some(self.exposure_ev(presenter)?)))?,
            Request::Explain([x, y]) => {
                self.panel.pixel = Some(([x, y], self.explain(&view, [x, y])?));
                let listed = presenter.lights_at(x, y).unwrap_or_default();
                let shares: String =
                    listed.iter().map(|(id, share)| format!(" {}={share:.2}", id.0)).collect();
                report::print(format_args!("pixel {x},{y}:{shares}"))?;
            }
            Request::Save => self.save()?,
            Request::Screenshot => {
                let scene = self.args.path.as_deref().unwrap_or(Path::new("town"));
                let path = free_path(scene, "screenshot", "png".as_ref());
                lampgrid::save_picture(&presenter.backend().picture()?, &path)?;
                self.panel.tell(format!("wrote {}", path.display()));
            }
            Request::CopyView => {
                let options = view_options(&view, self.controller.pivot(), &self.settings, self.seconds);
                report::print(&options)?;
                self.panel.tell(format!("copied {options}"));
                self.to_copy = Some(options);
            }
            Request::OwnCamera => self.controller = own_camera(&self.args, &self.bench, &mut self.picker)?,
        }
        Ok(())
    }

    /// That of the last frame, before its stops.
    fn exposure_ev(&self, presenter: &mut Presenter) -> Result<f32> {
        Ok(self
            .settings
            .exposure_ev
            .map_or_else(|| presenter.backend().image().map(|it| it.metered_ev()), Ok)?)
    }

    /// In plain view, and bright enough to show a white surface ahead as white.
    fn new_light(&mut self, view: &View, exposure_ev: f32) -> Light {
        let eye = view.camera().position;
        let ahead = surface_ahead(&mut self.picker, &self.bench, view).unwrap_or(self.controller.pivot());
        let position = ahead.lerp(eye, NEW_LIGHT_STANDOFF.into());
        let lux = PI * exposure_ev.exp2();
        let mut light = Light::point(position, lux * position.distance_squared(ahead) as f32);
        light.direction = Vec3::NEG_Y;
        light
    }

    fn explain(&mut self, view: &View, pixel: [u32; 2]) -> Result<Option<Account>> {
        let (scene, editor) = (self.bench.scene(), self.bench.editor());
        let name = |handle| editor.name(editor.key(handle)?).map(str::to_owned);
        let explanation = self.explainer.explain(scene, view, pixel, &self.settings)?;
        Ok(explanation.map(|explanation| Account::new(&explanation, scene, editor.names(), name)))
    }

    fn save(&mut self) -> Result<()> {
        let will_close = std::mem::replace(&mut self.closing, Closing::No) == Closing::OnceSaved;
        let own = self.args.path.clone().context("the built-in town has no file to save")?;
        let typed = self.panel.file_name.trim();
        let path = if typed == own.to_string_lossy() { own } else { PathBuf::from(typed) };
        let left_out = self.bench.save(&path, &mut self.args)?;
        self.panel.tell(format!("saved {}", path.display()));
        if will_close && left_out.is_empty() {
            self.closing = Closing::Yes;
        }
        self.panel.warn(&left_out);
        Ok(())
    }

    fn follow_file(&mut self) -> Result<()> {
        if self.bench.watched.has_changed() {
            let lost = self.bench.reload(&self.args)?;
            self.panel.warn(&lost);
            self.panel.pixel = None;
            self.seconds.map(|seconds| self.bench.pose(seconds)).transpose()?;
        }
        Ok(())
    }

    fn frame_settings(&mut self) -> Settings {
        let mut settings = self.panel.settings.clone();
        let [shaded, other] = self.bench.exposures();
        settings.exposure_ev = if settings.show == Show::Shaded { shaded } else { other };
        settings.tone_map = self.bench.tone_map();
        if self.panel.shows_lux {
            settings.show = Show::Irradiance;
            settings.tone_map = ToneMap::FalseColor;
            settings.bloom = 0.0;
        }
        if self.bench.is_soloing() {
            settings.emitters = Emitters::Off;
        }
        settings.live_bounce = None;
        settings.reflections = self.args.settings.reflections.unwrap_or(false);
        // Emissive surfaces would still light the scene through it.
        if !self.panel.bounce || self.bench.is_soloing() {
            self.frames.stop_bounce();
        } else if let Err(error) =
            self.frames.add_bounce(self.bench.scene(), &self.args.settings, &mut settings)
        {
            self.panel.bounce = false;
            self.panel.report(Err(error));
        }
        settings
    }
}

impl Exhibit for Session {
    fn interact(&mut self, ui: &mut Ui) {
        self.to_copy.take().into_iter().for_each(|text| ui.ctx().copy_text(text));
        if ui.input(|input| input.pointer.any_pressed()) || !self.is_in_gesture {
            self.bench.close_step();
        }
        let reach = NEW_LIGHT_STANDOFF * self.controller.distance;
        self.panel.show(ui, &mut self.bench, &self.frames, reach);
        panel::legend(ui, &self.settings);
        let response = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
        let escapes = self.escape.closes(ui);
        if self.closing == Closing::Asking {
            self.closing = match panel::ask_about_edits(ui) {
                Some(Answer::Save) => Closing::OnceSaved,
                Some(Answer::Discard) => Closing::Yes,
                Some(Answer::Cancel) => Closing::No,
                None => Closing::Asking,
            };
            self.panel.requests.extend((self.closing == Closing::OnceSaved).then_some(Request::Save));
            return;
        }
        self.follow_pointer(ui, &response);
        self.follow_keys(ui);
        self.is_in_gesture = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        if escapes {
            self.ask_to_close();
            ui.ctx().request_repaint();
        }
        if self.panel.playing {
            let seconds = self
                .seconds
                .insert(self.seconds.unwrap_or(0.0) + f64::from(ui.input(|input| input.stable_dt)));
            let outcome = self.bench.pose(*seconds);
            self.panel.playing = outcome.is_ok();
            self.panel.report(outcome);
        }
    }

    fn advance(&mut self, presenter: &mut Presenter, window: Size) -> Result<bool> {
        let requests = std::mem::take(&mut self.panel.requests);
        let is_asked = !requests.is_empty();
        for request in requests {
            self.panel.problems.clear();
            let outcome = self.serve(request, presenter);
            self.panel.report(outcome);
        }
        let outcome = self.follow_file().and_then(|()| self.bench.follow_solo());
        self.panel.report(outcome);

        let [width, height] = frame_size(window, self.panel.resolution);
        let view = View::new(self.controller.camera, width, height)?;
        let has_moved = self.frames.view() != Some(view);
        self.settings = self.frame_settings();
        let is_changed = self.frames.draw(presenter.backend(), self.bench.scene(), view, &self.settings)?;
        self.panel.is_pixel_stale |= is_changed;
        self.panel.pixel.take_if(|_| has_moved);
        let is_watched = self.panel.tab == Tab::Pixel && !self.panel.playing && self.panel.is_pixel_stale;
        if let Some(pixel) = self.panel.pixel.as_ref().filter(|_| is_watched).map(|(pixel, _)| *pixel) {
            self.panel.pixel = self.explain(&view, pixel).ok().map(|account| (pixel, account));
            self.panel.is_pixel_stale = false;
        }
        Ok(is_changed
            || is_asked
            || is_watched && self.panel.pixel.is_some()
            || self.panel.playing
            || self.frames.is_settling())
    }

    fn ask_to_close(&mut self) {
        self.closing = if self.bench.would_lose_edits() { Closing::Asking } else { Closing::Yes };
    }

    fn is_closed(&self) -> bool {
        self.closing == Closing::Yes
    }

    fn rescue(&mut self) {
        let Some(scene) = self.args.path.clone().filter(|_| self.bench.would_lose_edits()) else { return };
        let path = free_path(&scene, "rescued", scene.extension().unwrap_or_default());
        match self.bench.watched.editor.save(&path) {
            Ok(_) => say(format_args!("note: the unsaved edits are in {}", path.display())),
            Err(error) => say(format_args!("warning: {error}")),
        }
    }
}
