//! The panel: settings, pass times, and the lights of a pixel.

use egui::{Color32, ComboBox, Slider, Ui};
use lampgrid::{Capacity, LightId, Settings, Stats};

use crate::args::choices::{self, Choices};

/// What a drag with the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Orbit,
    Fly,
    Move,
}

pub const TOOLS: [(Tool, egui::Key, &str, &str); 3] = [
    (Tool::Orbit, egui::Key::Num1, "1 orbit", "Drag to orbit, scroll to zoom. Click a pixel for its lights."),
    (Tool::Fly, egui::Key::Num2, "2 fly", "Drag to look. W A S D move, Q and E sink and rise."),
    (Tool::Move, egui::Key::Num3, "3 move", "Drag a light's ring or an object. With Shift, up and down."),
];

/// A pixel, and how much of each light of its cell reaches it.
type Inspected = ([u32; 2], Vec<(LightId, f32)>);

/// What the panel sets and shows.
pub struct Panel {
    pub tool: Tool,
    pub playing: bool,
    pub bounce: bool,
    /// The fraction of the window's width and height that is rendered.
    pub resolution: f32,
    pub settings: Settings,
    pub stats: Stats,
    pub unshot: Option<f32>,
    pub pixel: Option<Inspected>,
    /// Why the scene could not be read again, posed or lit.
    pub scene_problem: Option<String>,
    /// Why the last frame could not be drawn.
    pub frame_problem: Option<String>,
}

fn choose<T: Copy + PartialEq + Send + Sync>(ui: &mut Ui, label: &str, value: &mut T, choices: &Choices<T>) {
    ComboBox::from_label(label).selected_text(choices.name(*value)).show_ui(ui, |ui| {
        for &(name, choice, help) in choices.0 {
            ui.selectable_value(value, choice, name).on_hover_text(help);
        }
    });
}

/// A slider for a value that is otherwise chosen.
fn optional(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<f32>,
    chosen: f32,
    slider: impl Fn(&mut f32) -> Slider,
) {
    ui.horizontal(|ui| {
        let mut given = value.is_some();
        let mut number = value.unwrap_or(chosen);
        ui.checkbox(&mut given, label);
        ui.add_enabled(given, slider(&mut number));
        *value = given.then_some(number);
    });
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            TOOLS.iter().for_each(|&(tool, _, name, _)| _ = ui.selectable_value(&mut self.tool, tool, name))
        });
        ui.small(TOOLS[self.tool as usize].3);
        ui.checkbox(&mut self.playing, "animate (Space)");
        ui.separator();
        self.show_settings(ui);
        for problem in self.scene_problem.iter().chain(&self.frame_problem) {
            ui.colored_label(Color32::LIGHT_RED, problem);
        }
        if let Some(([x, y], lights)) = &self.pixel {
            ui.separator();
            let reaching = lights.iter().filter(|(_, visibility)| *visibility > 0.0).count();
            ui.strong(format!("pixel {x}, {y}: {reaching} of {} lights reach it", lights.len()));
            ui.horizontal_wrapped(|ui| {
                for (id, visibility) in lights {
                    let color = if *visibility > 0.0 { Color32::YELLOW } else { Color32::GRAY };
                    ui.colored_label(color, id.0.to_string())
                        .on_hover_text(format!("{:.0}%", 100.0 * visibility));
                }
            });
        }
        ui.separator();
        let stats = &self.stats;
        ui.label(format!(
            "{} lights in {} cells, at most {} in one",
            stats.lights, stats.cells, stats.most_lights_in_a_cell
        ));
        ui.label(format!(
            "shadows: {}; {} MiB",
            choices::SHADOWS.name(stats.shadows),
            stats.gpu_memory_bytes >> 20
        ));
        stats.pass_ms.iter().for_each(|(pass, ms)| _ = ui.monospace(format!("{ms:8.2} ms  {pass}")));
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        let settings = &mut self.settings;
        choose(ui, "show (V)", &mut settings.show, &choices::SHOW);
        choose(ui, "shadows", &mut settings.shadows, &choices::SHADOWS);
        choose(ui, "assign", &mut settings.assign, &choices::ASSIGN);
        let mut capacity = settings.capacity.limit().map(|lights| lights as f32);
        optional(ui, "capacity", &mut capacity, 16.0, |it| {
            Slider::new(it, 1.0..=256.0).integer().logarithmic(true).clamping(egui::SliderClamping::Edits)
        });
        settings.capacity =
            capacity.and_then(|lights| Capacity::at_most(lights as u32).ok()).unwrap_or(Capacity::UNLIMITED);
        optional(ui, "cell size", &mut settings.cell_size, self.stats.cell_size.max(1e-6), |it| {
            Slider::new(it, 0.05..=500.0).logarithmic(true).clamping(egui::SliderClamping::Never)
        });
        optional(ui, "exposure", &mut settings.exposure_ev, 0.0, |it| {
            Slider::new(it, -10.0..=20.0).clamping(egui::SliderClamping::Edits)
        });
        ui.add(Slider::new(&mut self.resolution, 0.1..=1.0).text("resolution"));
        let unshot =
            self.unshot.map(|fraction| format!(", {:.1}% unshot", 100.0 * fraction)).unwrap_or_default();
        ui.checkbox(&mut self.bounce, format!("bounce light (B){unshot}"));
    }
}
