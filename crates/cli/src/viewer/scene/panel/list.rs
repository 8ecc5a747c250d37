//! The lights by name. Only the rows in view are laid out.

use egui::{Button, ScrollArea, TextEdit, Ui};
use lampgrid::LightKey;

use super::{Edit, Panel, Request, Workbench};

const ROWS_IN_VIEW: f32 = 6.0;

#[derive(Default)]
pub struct LightList {
    search: String,
    /// The search and the roster for which `found` holds.
    made_for: Option<(String, u64)>,
    found: Vec<LightKey>,
    /// The chosen light when the list was last shown.
    chosen: Option<LightKey>,
}

impl LightList {
    fn follow(&mut self, bench: &Workbench) {
        let now = Some((self.search.trim().to_lowercase(), bench.roster));
        if let Some((words, _)) = now.as_ref().filter(|_| now != self.made_for) {
            let matching = bench
                .editor()
                .lights()
                .filter(|(_, name)| words.is_empty() || name.to_lowercase().contains(words));
            self.found = matching.map(|(key, _)| key).collect();
            self.made_for = now;
        }
    }
}

impl Panel {
    pub(super) fn show_list(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal(|ui| {
            self.ask(ui, Button::new("Add"), "N", Request::AddLight);
            ui.add_enabled_ui(bench.chosen_light().is_some(), |ui| {
                self.ask(ui, Button::new("Duplicate"), "Ctrl+D", Request::Edit(Edit::Duplicate));
                self.ask(ui, Button::new("Delete"), "Delete", Request::Edit(Edit::Remove));
                ui.checkbox(&mut bench.is_alone, "alone").on_hover_text("Show only its direct light (I)");
            });
        });
        let list = &mut self.list;
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut list.search).hint_text("search").desired_width(160.0));
            list.follow(bench);
            ui.label(format!("{} found", list.found.len()));
        });
        let height = ui.spacing().interact_size.y;
        let pitch = height + ui.spacing().item_spacing.y;
        let mut area = ScrollArea::vertical().max_height(ROWS_IN_VIEW * pitch).auto_shrink([false, true]);
        if let Some(Ok(row)) =
            bench.chosen.filter(|_| bench.chosen != list.chosen).map(|key| list.found.binary_search(&key))
        {
            area = area.vertical_scroll_offset((row as f32 - 0.5 * ROWS_IN_VIEW).max(0.0) * pitch);
        }
        area.show_rows(ui, height, list.found.len(), |ui, rows| {
            for &key in list.found.get(rows).unwrap_or_default() {
                let name = bench.editor().name(key).unwrap_or_default();
                if ui.add(Button::selectable(bench.chosen == Some(key), name).truncate()).clicked() {
                    bench.chosen = Some(key);
                }
            }
        });
        list.chosen = bench.chosen;
    }
}
