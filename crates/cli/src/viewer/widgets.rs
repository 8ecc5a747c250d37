//! Controls that change a value only when the user does.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Color32, ComboBox, DragValue, Ui};
use lampgrid::glam::Vec3;

use crate::args::choices::Choices;

pub const PANEL_WIDTH: f32 = 290.0;
pub const PROBLEM: Color32 = Color32::LIGHT_RED;
/// What a drag of one point changes an amount by, as a share of it.
const RELATIVE_SPEED: f64 = 0.01;

/// The panel that floats over the window's left.
pub fn panel(ui: &Ui, contents: impl FnOnce(&mut Ui)) {
    const MARGIN: f32 = 8.0;
    const FRAME_HEIGHT: f32 = 64.0;
    let window =
        egui::Window::new("lampgrid").default_pos([MARGIN; 2]).min_width(PANEL_WIDTH).max_width(PANEL_WIDTH);
    window.default_height(ui.max_rect().height() - FRAME_HEIGHT).vscroll(true).show(ui.ctx(), contents);
}

pub fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    const LABEL_WIDTH: f32 = 72.0;
    ui.horizontal(|ui| {
        let width = ui.label(label).rect.width();
        ui.add_space((LABEL_WIDTH - width).max(0.0));
        contents(ui);
    });
}

pub fn number<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    speed: f64,
    unit: &str,
) -> bool {
    let mut edited = *value;
    let field =
        DragValue::new(&mut edited).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit);
    let is_changed = ui.add(field).changed();
    if is_changed {
        *value = edited;
    }
    is_changed
}

/// A number of any size that is not negative. A drag changes it in proportion.
pub fn amount<T: Numeric>(ui: &mut Ui, value: &mut T, range: RangeInclusive<T>, unit: &str) -> bool {
    const LEAST_SPEED: f64 = 1e-4;
    number(ui, value, range, (RELATIVE_SPEED * value.to_f64()).max(LEAST_SPEED), unit)
}

pub fn degrees(ui: &mut Ui, radians: &mut f32, range: RangeInclusive<f32>) -> bool {
    let mut degrees = radians.to_degrees();
    let is_changed = number(ui, &mut degrees, range, 0.5, "°");
    if is_changed {
        *radians = degrees.to_radians();
    }
    is_changed
}

pub fn color(ui: &mut Ui, color: &mut Vec3) {
    let mut edited = color.to_array();
    if ui.color_edit_button_rgb(&mut edited).changed() {
        *color = Vec3::from_array(edited).clamp(Vec3::ZERO, Vec3::ONE);
    }
}

/// A tick box, and the control of a value that is `usual` when the box is first ticked.
pub fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    row(ui, label, |ui| {
        let mut is_given = value.is_some();
        ui.checkbox(&mut is_given, "");
        *value = is_given.then(|| value.take().unwrap_or(usual));
        if let Some(value) = value {
            control(ui, value);
        }
    });
}

pub fn choose<T: Copy + PartialEq + Send + Sync>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    choices: &Choices<T>,
) {
    row(ui, label, |ui| {
        ComboBox::from_id_salt(label).selected_text(choices.name(*value)).show_ui(ui, |ui| {
            for &(name, choice, help) in choices.0 {
                ui.selectable_value(value, choice, name).on_hover_text(help);
            }
        });
    });
}

/// The keys that went down in this frame, each with the modifiers of its own moment, which a slow frame may not end with.
pub fn presses(input: &egui::InputState) -> impl Iterator<Item = (egui::Key, egui::Modifiers)> {
    input.events.iter().filter_map(|event| match *event {
        egui::Event::Key { key, modifiers, pressed: true, .. } => Some((key, modifiers)),
        _ => None,
    })
}

/// Whether a key went down on its own, and was not typed into a field.
pub fn pressed(ui: &Ui, key: egui::Key) -> bool {
    !ui.ctx().text_edit_focused()
        && ui.input(|input| presses(input).any(|(down, modifiers)| down == key && !modifiers.command))
}

/// Escape closes the window, unless it has just left a field or a menu.
#[derive(Default)]
pub struct Escape {
    was_busy: bool,
}

impl Escape {
    /// Once in each frame, after the interface is drawn.
    pub fn closes(&mut self, ui: &Ui) -> bool {
        let is_busy = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        !std::mem::replace(&mut self.was_busy, is_busy) && pressed(ui, egui::Key::Escape)
    }
}
