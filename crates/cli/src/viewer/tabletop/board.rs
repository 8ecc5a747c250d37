//! Where the map lies in the window, and its tokens and doors under the pointer.

use egui::{Align2, Color32, FontId, Key, Pos2, Rect, Response, Ui, pos2, vec2};
use lampgrid_map::walls::{DVec2, Seen, Wall};
use lampgrid_map::{Map, Token};

use super::Tabletop;
use crate::viewer::widgets::{PANEL_WIDTH, pressed};

/// In points: a token's least radius, and how near a door a click counts.
const TOKEN: f32 = 9.0;
const DOOR_REACH: f32 = 8.0;
/// In squares.
const NEW_TORCH: f64 = 4.0;
/// The game master sees through fog of this opacity.
const MASTERS_FOG: f32 = 0.6;

pub struct Board {
    pub rect: Rect,
    origin: DVec2,
    points_a_square: f64,
}

impl Board {
    /// As large as it fits beside the panel.
    pub fn new(map: &Map, window: Rect) -> Self {
        const MARGIN: f32 = 30.0;
        let room = window.with_min_x((PANEL_WIDTH + MARGIN).min(0.5 * window.width()));
        let points_a_square =
            (DVec2::new(room.width().into(), room.height().into()) / map.size).min_element();
        let size = (map.size * points_a_square).as_vec2();
        Self {
            rect: Rect::from_center_size(room.center(), vec2(size.x, size.y)),
            origin: map.origin,
            points_a_square,
        }
    }

    fn point_of(&self, place: DVec2) -> Pos2 {
        let offset = ((place - self.origin) * self.points_a_square).as_vec2();
        self.rect.min + vec2(offset.x, offset.y)
    }

    /// It is on the map.
    fn place_of(&self, point: Pos2) -> DVec2 {
        let offset = self.rect.clamp(point) - self.rect.min;
        self.origin + DVec2::new(offset.x.into(), offset.y.into()) / self.points_a_square
    }

    fn token_radius(&self) -> f32 {
        TOKEN.max(0.4 * self.points_a_square as f32)
    }

    /// In points.
    fn distance_to(&self, door: &Wall, point: Pos2) -> f32 {
        let [start, end] = door.ends.map(|end| self.point_of(end));
        let along = (point - start).dot(end - start) / start.distance_sq(end).max(f32::MIN_POSITIVE);
        start.lerp(end, along.clamp(0.0, 1.0)).distance(point)
    }
}

impl Tabletop {
    pub(super) fn add_token(&mut self, place: DVec2) {
        let mut token = Token::at(place);
        token.torch = NEW_TORCH;
        self.chosen = Some(self.kept.game.tokens().len());
        self.change_tokens(|tokens| tokens.push(token));
    }

    pub(super) fn remove_token(&mut self) {
        if let Some(index) = self.chosen.take().filter(|&index| index < self.kept.game.tokens().len()) {
            self.change_tokens(|tokens| _ = tokens.remove(index));
        }
    }

    /// The players' view tells nothing of doors that they have not come to.
    fn is_known(&self, door: &Wall) -> bool {
        /// In squares.
        const STEP: f64 = 0.05;
        let [start, end] = door.ends;
        let aside = STEP * (end - start).perp().normalize_or_zero();
        let is_explored = |along: f64, side: DVec2| {
            self.kept.game.memory().at(start.lerp(end, along) + side) != Seen::Never
        };
        self.is_masters_view
            || [0.1, 0.5, 0.9]
                .into_iter()
                .any(|along| is_explored(along, aside) || is_explored(along, -aside))
    }

    pub(super) fn follow_input(&mut self, ui: &Ui, response: &Response, board: &Board) {
        self.is_masters_view ^= pressed(ui, Key::M);
        if pressed(ui, Key::N) {
            self.add_token(board.place_of(response.hover_pos().unwrap_or(board.rect.center())));
        }
        if pressed(ui, Key::Delete) {
            self.remove_token();
        }
        let Some(at) = response.interact_pointer_pos() else { return };
        let token_at = |point: Pos2| {
            let tokens = self.kept.game.tokens();
            tokens
                .iter()
                .rposition(|token| board.point_of(token.position).distance(point) <= board.token_radius())
        };
        if response.drag_started() {
            self.held = token_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(at));
            self.chosen = self.held.or(self.chosen);
        } else if response.clicked() {
            match token_at(at) {
                Some(index) => self.chosen = Some(index),
                None => self.click_door(board, at),
            }
        }
        if let Some(index) = self.held.filter(|_| response.dragged() || response.drag_stopped()) {
            self.change_tokens(|tokens| {
                tokens.get_mut(index).into_iter().for_each(|it| it.position = board.place_of(at))
            });
        }
    }

    fn click_door(&mut self, board: &Board, at: Pos2) {
        let doors = self.kept.game.map().portals.iter().enumerate();
        let near = doors.filter(|(_, door)| board.distance_to(door, at) <= DOOR_REACH && self.is_known(door));
        let nearest = near.min_by(|a, b| board.distance_to(a.1, at).total_cmp(&board.distance_to(b.1, at)));
        if let Some((index, is_open)) = nearest.map(|(index, door)| (index, door.open)) {
            self.change(|game| game.set_door(index, !is_open));
        }
    }

    pub(super) fn paint(&self, ui: &Ui, board: &Board) {
        let painter = ui.painter();
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        for (layer, opacity) in self.layers.iter().zip([1.0, MASTERS_FOG]) {
            painter.image(layer.id(), board.rect, whole, Color32::WHITE.gamma_multiply(opacity));
        }
        let game = &self.kept.game;
        let line = |wall: &Wall, width: f32, color: Color32| {
            painter.line_segment(wall.ends.map(|end| board.point_of(end)), (width, color));
        };
        for door in game.map().portals.iter().filter(|door| self.is_known(door)) {
            line(door, 3.0, if door.open { Color32::LIGHT_GREEN } else { Color32::ORANGE });
        }
        for (wall, _) in game.added_walls().iter().filter(|_| self.is_masters_view) {
            line(wall, 2.0, Color32::LIGHT_BLUE);
        }
        for (index, token) in game.tokens().iter().enumerate() {
            let middle = board.point_of(token.position);
            let rim = if self.chosen == Some(index) { Color32::YELLOW } else { Color32::WHITE };
            painter.circle(middle, board.token_radius(), Color32::from_rgb(40, 80, 170), (2.0, rim));
            painter.text(middle, Align2::CENTER_CENTER, index + 1, FontId::default(), Color32::WHITE);
        }
    }
}
