//! A game on a map, in the window.

mod board;
mod panel;

use std::path::Path;

use anyhow::Result;
use egui::{ColorImage, TextureHandle, TextureOptions, Ui};
use lampgrid_map::Token;

use self::board::Board;
use super::presenter::Presenter;
use super::widgets::{self, Escape};
use super::{Args, Exhibit};
use crate::args::Size;
use crate::game_file::{KeptGame, ambient_level, read_map};
use crate::report::say;

/// The longer side of the picture, at rest and while something is dragged. The map is lit on the CPU.
const MOST_PIXELS: f32 = 2048.0;
const MOST_PIXELS_IN_MOTION: f32 = 512.0;
/// The game master sees the map in at least this light.
const MASTERS_LIGHT: f32 = 0.3;

pub struct Tabletop {
    kept: KeptGame,
    /// Whether the whole map shows, under thin fog.
    is_masters_view: bool,
    chosen: Option<usize>,
    held: Option<usize>,
    /// The map, and the fog over it.
    layers: Vec<TextureHandle>,
    /// The size and the view that they were drawn for, unless the game has changed since.
    drawn: Option<([u32; 2], bool)>,
    is_unsaved: bool,
    /// The last save failed. Closing tries once more.
    has_failed: bool,
    problem: Option<String>,
    escape: Escape,
    is_closed: bool,
}

impl Tabletop {
    pub fn open(path: &Path, args: &Args) -> Result<Self> {
        let kept = KeptGame::open(read_map(path)?, &args.game, ambient_level(args.shot.ambient)?)?;
        Ok(Self {
            is_masters_view: kept.game.tokens().is_empty(),
            kept,
            chosen: None,
            held: None,
            layers: Vec::new(),
            drawn: None,
            is_unsaved: true,
            has_failed: false,
            problem: None,
            escape: Escape::default(),
            is_closed: false,
        })
    }

    /// Makes a change to the game, after which the tokens look again.
    fn change(&mut self, edit: impl FnOnce(&mut lampgrid_map::Game) -> Result<(), lampgrid_map::MapError>) {
        let game = &mut self.kept.game;
        self.problem = edit(game).and_then(|()| game.look()).err().map(|error| error.to_string());
        self.drawn = None;
        self.is_unsaved = true;
    }

    fn change_tokens(&mut self, edit: impl FnOnce(&mut Vec<Token>)) {
        let mut tokens = self.kept.game.tokens().to_vec();
        edit(&mut tokens);
        if tokens != self.kept.game.tokens() {
            self.change(|game| game.set_tokens(&tokens));
        }
    }

    fn draw(&mut self, ui: &Ui, size: [u32; 2]) -> Result<()> {
        let game = &mut self.kept.game;
        let sides = size.map(|side| side as usize);
        let mut images = Vec::new();
        if self.is_masters_view {
            images.push(ColorImage::from_rgb(sides, &game.whole_view(Some(size), MASTERS_LIGHT)?));
            if !game.memory().explored().is_empty() {
                images.push(ColorImage::from_rgba_unmultiplied(sides, &game.fog_overlay(Some(size))?));
            }
        } else {
            images.push(ColorImage::from_rgb(sides, &game.players_view(Some(size))?));
        }
        self.layers = images
            .into_iter()
            .map(|image| ui.ctx().load_texture("map", image, TextureOptions::LINEAR))
            .collect();
        Ok(())
    }

    /// Says whether all is kept that can be.
    fn save(&mut self) -> bool {
        if !std::mem::take(&mut self.is_unsaved) {
            return true;
        }
        let failure = self.kept.save().err();
        self.has_failed = failure.is_some();
        if let Some(error) = &failure {
            say(format_args!("warning: {error:#}"));
            self.problem = Some(format!("{error:#}"));
        }
        failure.is_none()
    }
}

impl Exhibit for Tabletop {
    fn interact(&mut self, ui: &mut Ui) {
        let board = Board::new(self.kept.game.map(), ui.max_rect());
        widgets::panel(ui, |ui| self.show_panel(ui));
        let response = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
        self.follow_input(ui, &response, &board);

        let is_in_motion =
            ui.ctx().dragged_id().is_some() && ui.input(|input| input.pointer.is_decidedly_dragging());
        let pixels = board.rect.size() * ui.pixels_per_point();
        let most = if is_in_motion { MOST_PIXELS_IN_MOTION } else { MOST_PIXELS };
        let pixels = pixels * (most / pixels.max_elem()).min(1.0);
        let size = [pixels.x, pixels.y].map(|side| (side.round() as u32).max(1));
        let wanted = Some((size, self.is_masters_view));
        if std::mem::replace(&mut self.drawn, wanted) != wanted
            && let Err(error) = self.draw(ui, size)
        {
            self.problem = Some(format!("{error:#}"));
        }
        self.paint(ui, &board);
        if !is_in_motion {
            self.save();
        }
        if self.escape.closes(ui) {
            self.ask_to_close();
        }
    }

    fn advance(&mut self, _: &mut Presenter, _: Size) -> Result<bool> {
        Ok(false)
    }

    fn ask_to_close(&mut self) {
        let was_told = self.has_failed;
        self.is_unsaved |= was_told;
        self.is_closed = self.save() || was_told;
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn rescue(&mut self) {
        self.is_unsaved |= self.has_failed;
        self.save();
    }
}
