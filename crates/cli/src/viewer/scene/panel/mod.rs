//! The panel: what is always there, and its tabs.

mod light;
mod list;
mod overlays;
mod pixel;
mod rendering;
mod world;

use anyhow::Result;
use egui::{Button, Key, Ui};
use lampgrid::Settings;

use self::list::LightList;
pub use self::overlays::{Answer, ask_about_edits, legend};
use super::Request;
use super::frames::Frames;
use super::workbench::{Edit, Workbench};
use crate::account::Account;
use crate::report::say;
use crate::viewer::Args;
use crate::viewer::widgets::{self, PROBLEM};

/// What a drag with the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Orbit,
    Fly,
    Move,
    Aim,
}

pub const TOOLS: [(Tool, Key, &str, &str); 4] = [
    (Tool::Orbit, Key::Num1, "1 orbit", "Drag to orbit, scroll to zoom. Click a pixel for its lights."),
    (Tool::Fly, Key::Num2, "2 fly", "Drag to look. W A S D move, Q and E sink and rise."),
    (Tool::Move, Key::Num3, "3 move", "Drag a light's ring or an object. With Shift, up and down."),
    (Tool::Aim, Key::Num4, "4 aim", "Click where the chosen light is to shine."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Lights,
    World,
    Pixel,
    Rendering,
    File,
}

pub const TABS: [(Tab, Key, &str); 5] = [
    (Tab::Lights, Key::F1, "Lights"),
    (Tab::World, Key::F2, "World"),
    (Tab::Pixel, Key::F3, "Pixel"),
    (Tab::Rendering, Key::F4, "Rendering"),
    (Tab::File, Key::F5, "File"),
];

/// What the panel sets and shows.
pub struct Panel {
    pub tool: Tool,
    pub tab: Tab,
    pub playing: bool,
    pub bounce: bool,
    pub shows_lux: bool,
    /// The fraction of the window's width and height that is rendered.
    pub resolution: f32,
    pub settings: Settings,
    /// The one that was clicked, and the light on its surface.
    pub pixel: Option<([u32; 2], Option<Account>)>,
    pub is_pixel_stale: bool,
    pub file_name: String,
    pub(super) requests: Vec<Request>,
    pub problems: Vec<String>,
    news: String,
    list: LightList,
    kelvin: f32,
    sky_file: String,
}

impl Panel {
    pub fn new(args: &Args, settings: Settings) -> Self {
        const HALOGEN_KELVIN: f32 = 3200.0;
        Self {
            tool: Tool::Orbit,
            tab: Tab::Lights,
            playing: false,
            bounce: args.settings.indirect,
            shows_lux: false,
            resolution: 1.0,
            settings,
            pixel: None,
            is_pixel_stale: false,
            file_name: args.path.as_ref().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default(),
            requests: Vec::new(),
            problems: Vec::new(),
            news: String::new(),
            list: LightList::default(),
            kelvin: HALOGEN_KELVIN,
            sky_file: String::new(),
        }
    }

    /// Here and on standard error.
    pub fn tell(&mut self, news: String) {
        say(&news);
        self.news = news;
    }

    /// They take the place of the earlier ones.
    pub fn warn(&mut self, problems: &[String]) {
        problems.iter().for_each(|problem| say(format_args!("warning: {problem}")));
        self.problems = problems.to_vec();
    }

    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.warn(&[format!("{error:#}")]);
        }
    }

    /// `reach` is a distance that suits a light in the present view.
    pub fn show(&mut self, ui: &Ui, bench: &mut Workbench, frames: &Frames, reach: f32) {
        widgets::panel(ui, |ui| {
            self.show_head(ui, bench);
            self.problems
                .iter()
                .chain(&frames.problem)
                .for_each(|problem| _ = ui.colored_label(PROBLEM, problem));
            ui.separator();
            match self.tab {
                Tab::Lights => {
                    self.show_list(ui, bench);
                    self.show_light(ui, bench, reach);
                }
                Tab::World => self.show_world(ui, bench),
                Tab::Pixel => self.show_pixel(ui, bench),
                Tab::Rendering => self.show_rendering(ui, frames),
                Tab::File => self.show_file(ui, bench),
            }
            if !self.news.is_empty() {
                ui.separator();
                ui.small(&self.news);
            }
        });
    }

    fn ask(&mut self, ui: &mut Ui, button: Button, keys: &str, request: Request) {
        if ui.add(button).on_hover_text(keys).clicked() {
            self.requests.push(request);
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.requests.push(Request::Edit(edit));
    }

    fn show_head(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.horizontal(|ui| {
            TOOLS.iter().for_each(|&(tool, _, name, _)| _ = ui.selectable_value(&mut self.tool, tool, name));
        });
        ui.small(TOOLS[self.tool as usize].3);
        ui.horizontal(|ui| {
            let [done, undone] = bench.editor().steps();
            ui.add_enabled_ui(done > 0, |ui| {
                self.ask(ui, Button::new("Undo"), "Ctrl+Z", Request::Edit(Edit::Undo))
            });
            ui.add_enabled_ui(undone > 0, |ui| {
                self.ask(ui, Button::new("Redo"), "Ctrl+Y", Request::Edit(Edit::Redo))
            });
            let is_unsaved = bench.would_lose_edits();
            ui.add_enabled_ui(is_unsaved, |ui| self.ask(ui, Button::new("Save"), "Ctrl+S", Request::Save));
            ui.checkbox(&mut self.playing, "play").on_hover_text("Space");
            ui.checkbox(&mut self.bounce, "bounce").on_hover_text("Bounce light and reflections (B)");
        });
        ui.horizontal(|ui| {
            for (tab, key, name) in TABS {
                ui.selectable_value(&mut self.tab, tab, name).on_hover_text(key.name());
            }
        });
    }

    fn show_file(&mut self, ui: &mut Ui, bench: &Workbench) {
        if bench.editor().path().is_some() {
            ui.text_edit_singleline(&mut self.file_name);
            self.ask(ui, Button::new("Save under this name"), "Ctrl+S", Request::Save);
            ui.small(
                "Only your edits change in the file. Unsaved ones are kept when another program writes it.",
            );
        } else {
            ui.label("The built-in town has no file to save.");
        }
        ui.separator();
        self.ask(ui, Button::new("Save a screenshot"), "P", Request::Screenshot);
        self.ask(ui, Button::new("Copy the view as options for render"), "C", Request::CopyView);
        self.ask(ui, Button::new("Go back to the scene's camera"), "Home", Request::OwnCamera);
    }
}
