//! The chosen light's fields.

use egui::Ui;
use lampgrid::glam::Vec3;
use lampgrid::{Light, LightKind};

use super::{Edit, Panel, Workbench};
use crate::viewer::scene::lamps::{KELVIN, KINDS, Kind, aimed, color_of_temperature, converted};
use crate::viewer::widgets::{amount, choose, color, degrees, number, optional, row};

const LENGTHS: std::ops::RangeInclusive<f32> = 1e-6..=1e6;
/// What a drag of one point moves a light by, as a share of its reach.
const MOVING_SPEED: f64 = 0.01;
/// A new range, over the reach.
const USUAL_RANGE: f32 = 4.0;

impl Panel {
    pub(super) fn show_light(&mut self, ui: &mut Ui, bench: &Workbench, reach: f32) {
        let Some((key, &before)) = bench.chosen.zip(bench.chosen_light()) else { return };
        ui.separator();
        let mut name = bench.editor().name(key).unwrap_or_default().to_owned();
        row(ui, "name", |ui| {
            if ui.text_edit_singleline(&mut name).changed() {
                self.edit(Edit::Rename(name));
            }
        });
        let mut kind = Kind::of(&before);
        choose(ui, "kind", &mut kind, &KINDS);
        let mut light = if kind == Kind::of(&before) { before } else { converted(&before, kind, reach) };
        row(ui, "colour", |ui| {
            color(ui, &mut light.color);
            ui.label("or");
            if number(ui, &mut self.kelvin, KELVIN, 20.0, " K") | ui.small_button("set").clicked() {
                light.color = color_of_temperature(self.kelvin);
            }
        });
        let unit = match kind {
            Kind::Sun => " lx",
            Kind::Point | Kind::Spot => " cd",
            _ => " cd/m²",
        };
        row(ui, "intensity", |ui| _ = amount(ui, &mut light.intensity, 0.0..=1e15, unit));
        if kind != Kind::Sun {
            optional(ui, "range", &mut light.range, USUAL_RANGE * reach, |ui, range| {
                _ = amount(ui, range, LENGTHS, " m")
            });
        }
        show_shape(ui, &mut light);
        show_place(ui, &mut light, reach);
        row(ui, "shadow", |ui| _ = ui.checkbox(&mut light.casts_shadow, ""));
        if light != before {
            self.edit(Edit::Change(light));
        }
    }
}

fn show_shape(ui: &mut Ui, light: &mut Light) {
    let length =
        |ui: &mut Ui, label: &str, value: &mut f32| row(ui, label, |ui| _ = amount(ui, value, LENGTHS, " m"));
    match &mut light.kind {
        LightKind::Rectangle { width, height, .. } => {
            length(ui, "width", width);
            length(ui, "height", height);
        }
        LightKind::Disc { radius } | LightKind::Sphere { radius } => length(ui, "radius", radius),
        LightKind::Tube { radius, length: long } => {
            length(ui, "radius", radius);
            length(ui, "length", long);
        }
        LightKind::Directional => row(ui, "radius", |ui| _ = degrees(ui, &mut light.radius, 0.0..=45.0)),
        _ => row(ui, "radius", |ui| _ = amount(ui, &mut light.radius, 0.0..=*LENGTHS.end(), " m")),
    }
    if let LightKind::Spot { inner_angle, outer_angle } = &mut light.kind {
        row(ui, "cone", |ui| {
            if degrees(ui, inner_angle, 0.0..=90.0) {
                *outer_angle = outer_angle.max(*inner_angle);
            }
            ui.label("to");
            if degrees(ui, outer_angle, 0.1..=90.0) {
                *inner_angle = inner_angle.min(*outer_angle);
            }
            ui.label("each side");
        });
    }
}

fn show_place(ui: &mut Ui, light: &mut Light, reach: f32) {
    if !light.kind.is_directional() {
        row(ui, "position", |ui| {
            for axis in 0..3 {
                number(ui, &mut light.position[axis], -1e15..=1e15, MOVING_SPEED * f64::from(reach), "");
            }
        });
    }
    if matches!(light.kind, LightKind::Point | LightKind::Sphere { .. }) && light.profile.is_none() {
        return;
    }
    let mut heading = light.direction.x.atan2(-light.direction.z);
    let mut pitch = light.direction.y.clamp(-1.0, 1.0).asin();
    row(ui, "aim", |ui| {
        let is_turned = degrees(ui, &mut heading, -360.0..=360.0);
        ui.label("round,");
        if degrees(ui, &mut pitch, -89.9..=89.9) || is_turned {
            *light = aimed(
                light,
                Vec3::new(heading.sin() * pitch.cos(), pitch.sin(), -heading.cos() * pitch.cos()),
            );
        }
        ui.label("up");
    });
}
