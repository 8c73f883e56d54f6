//! An admin's own map, turning the lobby off, and adding it to an old folder.

use mortar_tests::{Game, assert_has, mortar};
use serde_json::json;

use super::{CONFIG, LOBBY, carried, folder, furniture, in_the_lobby, names_of_games, status, world_of};
use crate::{MORTAR, upgrade::folder_of_1_0_0};

fn places_of_figures(game: &mut Game) -> Vec<[f64; 3]> {
    let figures = furniture(game).into_iter().filter(|entity| entity["type"] != "minecraft:text_display");
    let mut places: Vec<_> = figures.map(|it| ["x", "y", "z"].map(|axis| it[axis].as_f64().unwrap())).collect();
    places.sort_by(|a, b| a.partial_cmp(b).unwrap());
    places
}

#[test]
fn on_the_bundled_map_each_figure_has_a_pedestal() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    let places = places_of_figures(&mut game);
    assert_eq!(places.len(), 7);
    for [x, y, z] in places.into_iter().map(|place| place.map(f64::floor)) {
        let below = game.run(&format!("block {x} {} {z} {LOBBY}", y - 1.0));
        assert_eq!(below["block"], "minecraft:chiseled_quartz_block");
    }
}

#[test]
fn another_world_can_be_the_lobby_with_stands_of_its_own() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    folder.write(CONFIG, "world: hamlet\nstands: [[42, 8, 40], [38, 8, 40]]");
    game.run("hub reload");
    assert_eq!((furniture(&mut game).len(), carried(&mut game, "Alex").len()), (0, 0));
    game.run("as Alex hub");
    assert_eq!(world_of(&mut game, "Alex"), "hamlet");
    assert_eq!(places_of_figures(&mut game), [[38.5, 8.0, 40.5], [42.5, 8.0, 40.5]]);
    assert_eq!(game.run("player Alex break 40 7 40")["broken"], false);
}

#[test]
fn turned_off_it_guards_nothing_and_still_lists_the_games() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    folder.write(CONFIG, "enabled: false");
    assert_has(&game.refused("as Alex hub reload"), &["lobby.admin"]);
    game.run("hub reload\ndamage Alex 5 magic");
    assert_eq!((status(&mut game, "Alex")["health"].take(), furniture(&mut game).len()), (json!(15.0), 0));
    assert_eq!((carried(&mut game, "Alex").len(), names_of_games(&mut game).len()), (0, 6));
    assert_has(&game.refused("as Alex hub"), &["no lobby"]);
}

#[test]
fn a_broken_file_changes_nothing_and_a_missing_map_is_named() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    folder.write(CONFIG, "enabled: false\nfacing: up");
    assert_has(&game.refused("hub reload"), &["config.yml:2"]);
    game.run("as Alex hub");

    folder.write(CONFIG, "world: nowhere");
    game.run("hub reload");
    assert_has(&game.take_log_with("nowhere"), &["plugins/Lobby/config.yml", "worlds/"]);
    assert_has(&game.refused("as Alex hub"), &["nowhere"]);
    game.run("world create nowhere\nas Alex hub");
    assert_eq!((world_of(&mut game, "Alex"), game.faults()), ("nowhere".into(), 0));
}

#[test]
fn a_folder_of_1_0_0_gets_the_lobby_only_when_its_admin_adds_it() {
    let folder = folder_of_1_0_0().with_file("worlds/notes.txt", "");
    assert_has(&mortar(MORTAR, &["upgrade", &folder.text_of("")], "").stdout, &["This folder lacks lobby"]);
    assert!(["plugins/lobby.wasm", "plugins/Lobby", "worlds/skyhaven.schem"].iter().all(|path| !folder.has(path)));

    assert_eq!(mortar(MORTAR, &["init", &folder.text_of("")], "").status, Some(0));
    let mut game = in_the_lobby(&folder);
    assert_eq!((world_of(&mut game, "Alex"), names_of_games(&mut game).len()), (LOBBY.into(), 6));
}
