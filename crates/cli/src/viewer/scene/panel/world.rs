//! The sky, the fog and the look.

use egui::{TextEdit, Ui};
use lampgrid::glam::Vec3;
use lampgrid::{Fog, SkyEdit, SkySource};

use super::{Edit, Panel, Request, Workbench};
use crate::args::choices::{Choices, TONE_MAP};
use crate::viewer::widgets::{amount, choose, color, number, optional, row};

/// A clear day's, with a brightest channel of 1.
const SKY_BLUE: Vec3 = Vec3::new(0.4, 0.6, 1.0);
const USUAL_FOG: f32 = 0.02;
const USUAL_FOG_HEIGHT: f32 = 2.0;
/// All but false colour, which is a way of looking and not the scene's.
const SCENE_TONE_MAPS: Choices<lampgrid::ToneMap> = Choices(TONE_MAP.0.split_at(3).0);

impl Panel {
    pub(super) fn show_world(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.strong("Sky");
        self.show_sky(ui, bench);
        ui.separator();
        ui.strong("Fog");
        let mut fog = bench.scene().fog();
        show_fog(ui, &mut fog);
        if fog != bench.scene().fog() {
            self.edit(Edit::Fog(fog));
        }
        ui.separator();
        ui.strong("Look");
        self.show_look(ui, bench);
    }

    fn show_sky(&mut self, ui: &mut Ui, bench: &Workbench) {
        let before = bench.editor().sky();
        let mut sky = before.clone();
        let from = |source: Option<SkySource>| {
            let mut sky = SkyEdit::default();
            sky.source = source;
            sky
        };
        ui.horizontal(|ui| {
            if ui.selectable_label(sky.source.is_none(), "the scene's").clicked() {
                sky = from(None);
            }
            if ui.selectable_label(sky.source == Some(SkySource::None), "none").clicked() {
                sky = from(Some(SkySource::None));
            }
            if ui.selectable_label(matches!(sky.source, Some(SkySource::Color(_))), "a colour").clicked() {
                sky = from(Some(SkySource::Color(SKY_BLUE)));
                sky.intensity = bench.exposures()[0].unwrap_or(0.0).exp2();
            }
        });
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.sky_file)
                .hint_text("an .hdr or .exr file")
                .desired_width(200.0);
            let is_entered =
                ui.add(field).lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.button("Load").clicked() || is_entered {
                sky = from(Some(SkySource::File(self.sky_file.trim().into())));
            }
        });
        if let Some(SkySource::Color(luminance)) = &mut sky.source {
            row(ui, "colour", |ui| color(ui, luminance));
        }
        if bench.scene().sky().is_some() {
            row(ui, "intensity", |ui| _ = amount(ui, &mut sky.intensity, 0.0..=1e10, " ×"));
            row(ui, "rotation", |ui| _ = number(ui, &mut sky.degrees, -360.0..=360.0, 0.5, "°"));
        }
        if sky != *before {
            self.edit(Edit::Sky(sky));
        }
    }

    fn show_look(&mut self, ui: &mut Ui, bench: &Workbench) {
        let [before, _] = bench.exposures();
        let mut exposure = before;
        optional(ui, "exposure", &mut exposure, 0.0, |ui, ev| _ = number(ui, ev, -64.0..=64.0, 0.05, " EV"));
        match (before, exposure) {
            (None, Some(_)) => self.requests.push(Request::HoldExposure),
            (None, None) => _ = ui.small("The picture is metered. Tick the box to keep its exposure."),
            _ if exposure != before => self.edit(Edit::Exposure(exposure)),
            _ => {}
        }
        let mut tone_map = bench.tone_map();
        choose(ui, "tone map", &mut tone_map, &SCENE_TONE_MAPS);
        if tone_map != bench.tone_map() {
            self.edit(Edit::ToneMap(tone_map));
        }
        row(ui, "stops", |ui| _ = number(ui, &mut self.settings.exposure_stops, -32.0..=32.0, 0.05, ""));
        row(ui, "bloom", |ui| _ = number(ui, &mut self.settings.bloom, 0.0..=1.0, 0.002, ""));
        ui.small("Stops and bloom are not saved; the view's options have them.");
    }
}

fn show_fog(ui: &mut Ui, fog: &mut Option<Fog>) {
    optional(ui, "density", fog, Fog::even(USUAL_FOG), |ui, fog| {
        _ = amount(ui, &mut fog.density, 0.0..=1e9, " /m")
    });
    let Some(fog) = fog else { return };
    row(ui, "colour", |ui| color(ui, &mut fog.color));
    row(ui, "anisotropy", |ui| {
        _ = number(ui, &mut fog.anisotropy, -Fog::MOST_ANISOTROPY..=Fog::MOST_ANISOTROPY, 0.01, "")
    });
    row(ui, "range", |ui| _ = amount(ui, &mut fog.range, 1e-3..=1e15, " m"));
    optional(ui, "thins over", &mut fog.falloff_height, USUAL_FOG_HEIGHT, |ui, height| {
        amount(ui, height, 1e-3..=1e15, " m");
        ui.label("from");
        number(ui, &mut fog.base_height, -1e15..=1e15, 0.05, " m");
    });
}
