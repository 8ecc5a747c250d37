//! What the keys and the pointer do outside the panel.

use egui::{Color32, Key, Modifiers, PointerButton, Pos2, Response, Ui};
use lampgrid::View;
use lampgrid::glam::{Vec2, Vec3};

use super::lamps::aimed;
use super::panel::{TABS, TOOLS, Tab, Tool};
use super::picker::{Drag, Picked, light_at, light_markers, pixel_of};
use super::workbench::Edit;
use super::{Request, Session};
use crate::args::choices::SHOW;
use crate::viewer::widgets::{pressed, presses};

/// The radius of a light's ring, in points.
const RING: f32 = 6.0;
/// What `+` and `-` multiply a light by: half a stop.
const BRIGHTNESS_STEP: f32 = std::f32::consts::SQRT_2;

impl Session {
    pub(super) fn follow_keys(&mut self, ui: &Ui) {
        self.holds_shortcut |= ui.input(|input| presses(input).any(|(_, modifiers)| modifiers.command));
        let with = |modifiers: Modifiers, key: Key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if with(Modifiers::COMMAND, Key::S) {
            self.panel.requests.push(Request::Save);
        }
        if ui.ctx().text_edit_focused() {
            return;
        }
        let pressed = |key: Key| pressed(ui, key);
        let scaled = |factor: f32| {
            let mut light = *self.bench.chosen_light()?;
            light.intensity *= factor;
            Some(Request::Edit(Edit::Change(light)))
        };
        let is_redo = with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || with(Modifiers::COMMAND, Key::Y);
        let requests = [
            is_redo.then_some(Request::Edit(Edit::Redo)),
            with(Modifiers::COMMAND, Key::Z).then_some(Request::Edit(Edit::Undo)),
            with(Modifiers::COMMAND, Key::D).then_some(Request::Edit(Edit::Duplicate)),
            pressed(Key::Delete).then_some(Request::Edit(Edit::Remove)),
            pressed(Key::N).then_some(Request::AddLight),
            pressed(Key::P).then_some(Request::Screenshot),
            pressed(Key::C).then_some(Request::CopyView),
            pressed(Key::Home).then_some(Request::OwnCamera),
            scaled(BRIGHTNESS_STEP).filter(|_| pressed(Key::Plus) || pressed(Key::Equals)),
            scaled(BRIGHTNESS_STEP.recip()).filter(|_| pressed(Key::Minus)),
        ];
        let panel = &mut self.panel;
        panel.requests.extend(requests.into_iter().flatten());
        panel.tool = TOOLS.iter().find(|tool| pressed(tool.1)).map_or(panel.tool, |tool| tool.0);
        panel.tab = TABS.iter().find(|tab| pressed(tab.1)).map_or(panel.tab, |tab| tab.0);
        panel.playing ^= pressed(Key::Space);
        panel.bounce ^= pressed(Key::B);
        panel.shows_lux ^= pressed(Key::L);
        self.bench.is_alone ^= pressed(Key::I);
        if pressed(Key::V) {
            let shows = SHOW.0.iter().map(|row| row.1).cycle();
            panel.settings.show =
                shows.skip_while(|&show| show != panel.settings.show).nth(1).unwrap_or_default();
        }
        self.fly(ui);
    }

    fn fly(&mut self, ui: &Ui) {
        const LONGEST_STEP_SECONDS: f32 = 0.1;
        let step = ui.input(|input| {
            let axis =
                |[less, more]: [Key; 2]| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
            let speed = if input.modifiers.shift { 2.0 } else { 0.5 };
            let way = Vec3::from_array([[Key::A, Key::D], [Key::Q, Key::E], [Key::W, Key::S]].map(axis));
            // A key of a shortcut may outlast its modifier.
            self.holds_shortcut = input.modifiers.command || (self.holds_shortcut && way != Vec3::ZERO);
            way * speed * input.stable_dt.min(LONGEST_STEP_SECONDS)
        });
        if !self.holds_shortcut {
            self.controller.travel(step);
        }
    }

    pub(super) fn follow_pointer(&mut self, ui: &Ui, response: &Response) {
        const ZOOM_A_POINT: f32 = 0.003;
        let Some(view) = self.frames.view() else { return };
        let scale = view.whole().width as f32 / response.rect.width();
        let pixel = |at: Pos2| Vec2::new(at.x, at.y) * scale;
        let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y);
        let scroll = ui.input(|input| input.smooth_scroll_delta.y);
        if response.hovered() && scroll != 0.0 {
            self.controller.zoom((-ZOOM_A_POINT * scroll).exp());
        }
        self.draw_markers(ui, &view, scale);
        let Some(at) = response.interact_pointer_pos().map(pixel) else { return };
        let tolerance = 1.5 * RING * scale;
        match self.panel.tool {
            _ if response.dragged_by(PointerButton::Middle) => {
                self.controller.travel((drag * Vec2::new(-1.0, 1.0) / response.rect.height()).extend(0.0));
            }
            _ if response.dragged_by(PointerButton::Secondary) => self.controller.look(drag),
            Tool::Aim if response.clicked() || response.dragged() => self.aim_at(&view, at),
            _ if response.clicked() => self.click(&view, at, tolerance),
            _ if !response.dragged() => {}
            Tool::Move => {
                if response.drag_started() {
                    let start = ui.input(|input| input.pointer.press_origin()).map_or(at, pixel);
                    self.picker.pick(self.bench.scene(), &view, start, tolerance);
                }
                let is_vertical = ui.input(|input| input.modifiers.shift);
                self.drag_to(&view, at, if is_vertical { Drag::Vertical } else { Drag::Horizontal });
            }
            Tool::Fly => self.controller.look(drag),
            _ => self.controller.orbit(drag),
        }
    }

    fn click(&mut self, view: &View, at: Vec2, tolerance: f32) {
        let ring = (self.panel.tool == Tool::Move).then(|| light_at(self.bench.scene(), view, at, tolerance));
        if let Some(handle) = ring.flatten() {
            self.bench.chosen = self.bench.editor().key(handle);
            self.panel.tab = Tab::Lights;
        } else {
            self.panel.requests.push(Request::Explain(at.as_uvec2().into()));
            self.panel.tab = Tab::Pixel;
        }
    }

    fn aim_at(&mut self, view: &View, at: Vec2) {
        let target = self.picker.surface_at(self.bench.scene(), view, at);
        if let Some((light, (_, target))) = self.bench.chosen_light().zip(target) {
            let light = aimed(light, (target - light.position).as_vec3());
            self.panel.requests.push(Request::Edit(Edit::Change(light)));
        }
    }

    fn drag_to(&mut self, view: &View, at: Vec2, drag: Drag) {
        let edit = match self.picker.drag(view, at, drag) {
            Some((Picked::Instance(handle), step)) => Some(Edit::Move(handle, step)),
            Some((Picked::Light(handle), step)) => {
                self.bench.chosen = self.bench.editor().key(handle);
                self.bench.chosen_light().copied().map(|mut light| {
                    light.position += step;
                    Edit::Change(light)
                })
            }
            None => None,
        };
        self.panel.requests.extend(edit.map(Request::Edit));
    }

    fn draw_markers(&self, ui: &Ui, view: &View, scale: f32) {
        /// The line along the chosen light's direction, as a share of its distance.
        const ARROW: f64 = 0.12;
        let point = |pixel: Vec2| Pos2::from((pixel / scale).to_array());
        let painter = ui.painter();
        if self.panel.tool == Tool::Move {
            for (_, pixel) in light_markers(self.bench.scene(), view) {
                painter.circle_stroke(point(pixel), RING, (1.5, Color32::YELLOW));
            }
        }
        if let Some(pixel) = self.panel.pixel.as_ref().filter(|_| self.panel.tab == Tab::Pixel).map(|it| it.0)
        {
            painter.circle_stroke(
                point(Vec2::new(pixel[0] as f32, pixel[1] as f32)),
                0.5 * RING,
                (1.0, Color32::GREEN),
            );
        }
        let Some(light) = self.bench.chosen_light() else { return };
        let Some(middle) = pixel_of(view, light.position) else { return };
        let stroke = (2.0, Color32::from_rgb(255, 128, 0));
        painter.circle_stroke(point(middle), 1.5 * RING, stroke);
        let length = ARROW * light.position.distance(view.camera().position);
        let tip = pixel_of(view, light.position + length * light.direction.as_dvec3());
        if let Some(tip) = tip.filter(|_| light.kind != lampgrid::LightKind::Point || light.profile.is_some())
        {
            painter.line_segment([point(middle), point(tip)], stroke);
        }
    }
}
