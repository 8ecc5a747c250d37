//! Why a pixel is dark.

use egui::{Button, Label, ScrollArea, Ui};

use super::{Panel, Tab, Workbench};
use crate::account::lux_text;

const ROWS_IN_VIEW: f32 = 16.0;

impl Panel {
    pub(super) fn show_pixel(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.checkbox(&mut self.shows_lux, "false colour, in lux").on_hover_text("L");
        ui.separator();
        let (x, y, account) = match &self.pixel {
            Some(([x, y], Some(account))) => (x, y, account),
            Some(([x, y], None)) => {
                ui.label(format!("Pixel {x}, {y} shows no surface."));
                return;
            }
            None => {
                ui.label("Click the picture to see what lights a pixel, and what does not.");
                return;
            }
        };
        ui.strong(format!("{} of direct light", lux_text(account.lux())));
        ui.label(format!("Pixel {x}, {y} shows {:?} at {:.2}.", account.object, account.position));
        account.others().for_each(|(name, lux)| _ = ui.label(format!("{} from {name}", lux_text(lux))));
        let height = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().max_height(ROWS_IN_VIEW * height).auto_shrink([false, true]);
        area.show_rows(ui, height, account.lights.len(), |ui, rows| {
            for light in account.lights.get(rows).unwrap_or_default() {
                ui.horizontal(|ui| {
                    if ui.add(Button::new(&light.name).small().truncate()).on_hover_text("Edit it").clicked()
                    {
                        bench.chosen = bench.editor().key(light.handle);
                        self.tab = Tab::Lights;
                    }
                    if light.lux > 0.0 {
                        ui.strong(lux_text(light.lux));
                    }
                    ui.add(Label::new(light.why()).truncate());
                });
            }
        });
    }
}
