//! How frames are drawn, and what they take.

use egui::Ui;
use lampgrid::Capacity;

use super::{Frames, Panel};
use crate::args::choices;
use crate::viewer::widgets::{amount, choose, number, optional, row};

const USUAL_CAPACITY: u32 = 16;

impl Panel {
    pub(super) fn show_rendering(&mut self, ui: &mut Ui, frames: &Frames) {
        let stats = &frames.stats;
        let settings = &mut self.settings;
        choose(ui, "show (V)", &mut settings.show, &choices::SHOW);
        choose(ui, "quality", &mut settings.quality, &choices::QUALITY);
        choose(ui, "shadows", &mut settings.shadows, &choices::SHADOWS);
        choose(ui, "assign", &mut settings.assign, &choices::ASSIGN);
        let mut capacity = settings.capacity.limit();
        optional(ui, "capacity", &mut capacity, USUAL_CAPACITY, |ui, lights| {
            _ = number(ui, lights, 1..=u32::MAX, 0.2, "")
        });
        settings.capacity =
            capacity.and_then(|lights| Capacity::at_most(lights).ok()).unwrap_or(Capacity::UNLIMITED);
        optional(ui, "cell size", &mut settings.cell_size, stats.cell_size.max(1e-6), |ui, size| {
            amount(ui, size, 1e-6..=1e15, " m");
        });
        row(ui, "resolution", |ui| _ = number(ui, &mut self.resolution, 0.1..=1.0, 0.01, " ×"));
        ui.separator();
        ui.label(format!(
            "{} lights in {} cells, at most {} in one",
            stats.lights, stats.cells, stats.most_lights_in_a_cell
        ));
        ui.label(format!(
            "shadows: {}; {} MiB",
            choices::SHADOWS.name(stats.shadows),
            stats.gpu_memory_bytes >> 20
        ));
        if let Some(unshot) = frames.unshot() {
            ui.label(format!("bounce light: {:.1}% unshot", 100.0 * unshot));
        }
        stats.pass_ms.iter().for_each(|(pass, ms)| _ = ui.monospace(format!("{ms:8.2} ms  {pass}")));
    }
}
