use lampgrid_map::walls::{Blocking, Cone, DVec2, Seen, Side, Stops, View, Wall};
use lampgrid_map::{Game, Map, MapError, RenderOptions, Token};
use serde_json::json;

use crate::{edited, point, read, two_rooms};

const LEFT: [f64; 2] = [-2.0, 12.0];
const RIGHT: [f64; 2] = [2.0, 12.0];

fn game_with(tokens: &[Token]) -> Game {
    let mut game = Game::new(read(&two_rooms()).unwrap()).unwrap();
    game.set_tokens(tokens).unwrap();
    game.look().unwrap();
    game
}

fn token(position: [f64; 2], edit: impl FnOnce(&mut Token)) -> Token {
    let mut token = Token::at(position);
    edit(&mut token);
    token
}

/// The pixel of a point, at the two rooms' own size.
fn pixel([x, y]: [f64; 2]) -> (u32, u32) {
    ((10.0 * (x + 4.0)) as u32, (10.0 * (y - 10.0)) as u32)
}

#[test]
fn tokens_see_by_lamps_torches_and_darkvision_within_their_sight() {
    let sees = |tokens: &[Token]| {
        let game = game_with(tokens);
        [[-2.0, 13.0], [2.5, 12.0], [3.5, 12.0], [1.5, 12.0]].map(|at| game.memory().at(at) == Seen::Now)
    };
    let east = Cone { direction: DVec2::X, half_angle: 0.5 };
    assert_eq!(sees(&[Token::at(RIGHT)]), [false; 4]);
    assert_eq!(sees(&[token(RIGHT, |it| it.darkvision = 1.0)]), [false, true, false, true]);
    assert_eq!(sees(&[token(RIGHT, |it| it.torch = 9.0), Token::at(LEFT)]), [true; 4]);
    assert_eq!(
        sees(&[token(RIGHT, |it| (it.torch, it.sight) = (9.0, Some(1.0)))]),
        [false, true, false, true]
    );
    assert_eq!(
        sees(&[token(RIGHT, |it| (it.torch, it.cone) = (9.0, Some(east)))]),
        [false, true, true, false]
    );

    let mut game = game_with(&[Token::at(RIGHT)]);
    assert!(game.set_tokens(&[token(LEFT, |it| it.torch = -1.0)]).is_err());
    game.set_ambient(Some(1.0)).unwrap();
    game.look().unwrap();
    assert_eq!((game.memory().now().area().round(), game.lit().unwrap().area()), (16.0, 32.0));
}

#[test]
fn a_saved_game_goes_on_and_its_pictures_show_three_states() {
    let mut game = game_with(&[Token::at(LEFT)]);
    game.set_door(0, true).unwrap();
    game.add_wall(Wall::new([-3.0, 0.0], [-3.0, 20.0]), Blocking::new(Stops::Sight, Side::Both)).unwrap();
    game.forget();
    game.look().unwrap();
    let saved = format!("\u{feff}{}\r\n", game.to_json().unwrap());

    let mut game = Game::from_json(read(&two_rooms()).unwrap(), saved.as_bytes()).unwrap();
    assert!(game.map().portals[0].open && game.light_at(RIGHT).x > 0.0);
    game.set_door(0, false).unwrap();
    game.look().unwrap();
    let places = [[-2.0, 13.0], RIGHT, [1.0, 10.5], [-3.5, 12.0]];
    assert_eq!(places.map(|at| game.memory().at(at)), [Seen::Now, Seen::Before, Seen::Never, Seen::Never]);
    let overlay = game.fog_overlay(None).unwrap();
    assert_eq!(places.map(|at| overlay[pixel(at)][3]), [0, 153, 255, 255]);
    let view = game.players_view(None).unwrap();
    let [seen, remembered, unseen, _] = places.map(|at| view[pixel(at)].0);
    assert!(seen[0] > 120 && seen[1] < 20 && (20..60).contains(&remembered[0]), "{seen:?} {remembered:?}");
    assert_eq!((remembered, unseen), ([remembered[0]; 3], [0; 3]));
}

#[test]
fn a_game_of_version_1_opens_and_others_are_refused_by_name() {
    let saved = json!({
        "lampgridGame": 1,
        "corners": [[-4, 10], [4, 14]],
        "doors": [{"ends": [[0, 11.5], [0, 12.5]], "open": true}],
        "walls": [[{"ends": [[1, 0], [1, 20]], "open": false}, {"stops": "light", "from": "left"}]],
        "ambient": 0.05,
        "tokens": [{"position": [2, 12], "sight": 3, "cone": {"direction": [1, 0], "half_angle": 1}, "darkvision": 1, "torch": 0}],
        "explored": {"v1": [[[[0, 10], [1, 10], [1, 12], [0, 12]]]]},
    })
    .to_string();
    let open = |map: Map, text: &str| Game::from_json(map, text.as_bytes());
    let map = read(&two_rooms()).unwrap();
    let game = open(map.clone(), &saved).unwrap();
    assert_eq!(
        (game.memory().explored().area(), game.tokens()[0].sight, game.added_walls().len()),
        (2.0, Some(3.0), 1)
    );
    assert!(matches!(
        open(map.clone(), &saved.replace("Game\":1", "Game\":2")),
        Err(MapError::SavedVersion(2))
    ));
    assert!(matches!(open(edited("/portals", json!([])).unwrap(), &saved), Err(MapError::OtherMap)));
    assert!((0..saved.len()).all(|end| open(map.clone(), &saved[..end]).is_err()));
}

#[test]
fn a_door_that_misses_its_wall_by_a_hair_is_tight_and_leaves_nothing_when_it_opens() {
    let map = edited("/portals/0/bounds", json!([point(0.001, 11.505), point(-0.002, 12.499_99)])).unwrap();
    let beyond = |region: &lampgrid_map::walls::Region| {
        region.polygons().iter().flatten().flatten().any(|it| it.x > 0.01)
    };
    assert!(!beyond(&map.visible(LEFT, None).unwrap()));
    let mut game = Game::new(map).unwrap();
    assert!(!beyond(&game.lit().unwrap()));
    game.set_door(0, true).unwrap();
    let clean = Game::new(edited("/portals", json!([])).unwrap()).unwrap();
    assert!((game.lit().unwrap().area() - clean.lit().unwrap().area()).abs() < 1e-9);
    assert!(matches!(game.set_door(1, true), Err(MapError::NoDoor { index: 1, count: 1 })));
}

#[test]
fn in_pictures_an_outlined_object_shows_and_its_own_lamp_shines_out() {
    let around = |x: f64| {
        json!([[
            point(x - 0.4, 11.6),
            point(x + 0.4, 11.6),
            point(x + 0.4, 12.4),
            point(x - 0.4, 12.4),
            point(x - 0.4, 11.6)
        ]])
    };
    let mut options = RenderOptions::default();
    options.observer = Some(View::at([-3.5, 12.0]));
    let is_lit = |x: f64, places: [[f64; 2]; 2]| {
        let image = edited("/objects_line_of_sight", around(x)).unwrap().render(&options).unwrap();
        places.map(|at| image[pixel(at)][0] > 0)
    };
    assert_eq!(is_lit(-1.0, [[-1.0, 12.0], [-0.3, 12.0]]), [true, false]);
    assert_eq!(is_lit(-2.0, [[-2.0, 12.0], [-3.0, 13.0]]), [true, true]);
}
