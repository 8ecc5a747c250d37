//! What lies over the picture, apart from the panel.

use egui::{Align2, Area, Color32, FontId, Frame, Key, Mesh, Modal, Sense, Ui, vec2};
use lampgrid::{Settings, Show, ToneMap};

/// The key to false colours, if they are on show.
pub fn legend(ui: &Ui, settings: &Settings) {
    const STEP: f32 = 26.0;
    const BAR_WIDTH: f32 = 18.0;
    const WIDTH: f32 = 76.0;
    if settings.tone_map != ToneMap::FalseColor {
        return;
    }
    let colors = ToneMap::FALSE_COLORS;
    let area = Area::new("legend".into()).anchor(Align2::RIGHT_BOTTOM, [-8.0; 2]).interactable(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.strong(if settings.show == Show::Irradiance { "lux" } else { "cd/m²" });
            let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, STEP * colors.len() as f32), Sense::hover());
            let mut bar = Mesh::default();
            for (index, (level, [red, green, blue])) in (0..).zip(colors) {
                let left = rect.left_bottom() - vec2(0.0, STEP * (index as f32 + 0.5));
                bar.colored_vertex(left, Color32::from_rgb(red, green, blue));
                bar.colored_vertex(left + vec2(BAR_WIDTH, 0.0), Color32::from_rgb(red, green, blue));
                if index > 0 {
                    bar.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
                    bar.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
                }
                let place = left + vec2(BAR_WIDTH + 4.0, 0.0);
                ui.painter().text(
                    place,
                    Align2::LEFT_CENTER,
                    level,
                    FontId::default(),
                    ui.visuals().text_color(),
                );
            }
            ui.painter().add(bar);
        });
    });
}

pub enum Answer {
    Save,
    Discard,
    Cancel,
}

/// Asks what is to become of unsaved edits.
pub fn ask_about_edits(ui: &Ui) -> Option<Answer> {
    let choices = [
        ("Save (S)", Key::S, Answer::Save),
        ("Discard (D)", Key::D, Answer::Discard),
        ("Cancel (Esc)", Key::Escape, Answer::Cancel),
    ];
    let asked = Modal::new("unsaved edits".into()).show(ui.ctx(), |ui| {
        ui.label("Save your edits before closing?");
        let mut answer = None;
        ui.horizontal(|ui| {
            for (label, key, choice) in choices {
                if ui.button(label).clicked() || ui.input(|input| input.key_pressed(key)) {
                    answer = Some(choice);
                }
            }
        });
        answer
    });
    asked.inner
}
