//! The tokens' fields, and the game's.

use std::f64::consts::FRAC_PI_3;

use egui::Ui;
use lampgrid_map::Token;
use lampgrid_map::walls::{Cone, DVec2};

use super::Tabletop;
use crate::viewer::widgets::{PROBLEM, degrees, number, optional, row};

/// In squares.
const USUAL_SIGHT: f64 = 12.0;

impl Tabletop {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        ui.small("Drag a token. Click a door to open or shut it. N adds a token under the pointer.");
        ui.checkbox(&mut self.is_masters_view, "show the whole map (M)");
        let mut ambient = self.kept.game.ambient().max_element();
        row(ui, "ambient", |ui| {
            if number(ui, &mut ambient, 0.0..=1.0, 0.005, "") {
                self.change(|game| game.set_ambient(Some(ambient)));
            }
            ui.small("0 is night; from 0.1 all is lit");
        });
        self.problem.iter().for_each(|problem| _ = ui.colored_label(PROBLEM, problem));
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add a token").clicked() {
                let map = self.kept.game.map();
                self.add_token(map.origin + 0.5 * map.size);
            }
            for index in 0..self.kept.game.tokens().len() {
                ui.selectable_value(&mut self.chosen, Some(index), (index + 1).to_string());
            }
        });
        if let Some(index) = self.chosen.filter(|&index| index < self.kept.game.tokens().len()) {
            self.change_tokens(|tokens| show_token(ui, &mut tokens[index]));
            if ui.button("Remove it").on_hover_text("Delete").clicked() {
                self.remove_token();
            }
        }
        ui.separator();
        ui.menu_button("Forget what is explored…", |ui| {
            if ui.button("Yes, for good").clicked() {
                self.change(|game| {
                    game.forget();
                    Ok(())
                });
            }
        });
        match self.kept.path() {
            Some(path) => ui.small(format!("Each change is kept in {}.", path.display())),
            None => ui.small("Nothing is kept. To keep the game, start it with --game FILE."),
        };
    }
}

fn show_token(ui: &mut Ui, token: &mut Token) {
    let squares = |ui: &mut Ui, length: &mut f64| _ = number(ui, length, 0.0..=1e9, 0.05, " squares");
    row(ui, "place", |ui| _ = ui.label(format!("{:.2}", token.position)));
    optional(ui, "sight", &mut token.sight, USUAL_SIGHT, squares);
    row(ui, "darkvision", |ui| squares(ui, &mut token.darkvision));
    row(ui, "torch", |ui| squares(ui, &mut token.torch));
    optional(ui, "cone", &mut token.cone, Cone { direction: DVec2::X, half_angle: FRAC_PI_3 }, |ui, cone| {
        let mut angle = 2.0 * cone.half_angle as f32;
        if degrees(ui, &mut angle, 0.0..=360.0) {
            cone.half_angle = 0.5 * f64::from(angle);
        }
        ui.label("facing");
        let mut facing = cone.direction.to_angle() as f32;
        if degrees(ui, &mut facing, -360.0..=360.0) {
            cone.direction = DVec2::from_angle(facing.into());
        }
    });
}
