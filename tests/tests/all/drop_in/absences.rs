//! A plugin whose file or data folder is away keeps everything, until it returns or is purged.

use mortar_data::BlockState;
use mortar_formats::write_schematic;
use mortar_tests::{Folder, Game, assert_has, point};
use serde_json::{Value, json};

const ARENA: &str = "plugins/Probe/arena.schem";

/// The probe has a world with Alex in it, a zombie, a timer and a key.
fn staged() -> (Folder, Game, Value) {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    folder.write(ARENA, write_schematic([9, 1, 9], |_| BlockState::STONE).unwrap());
    let alex = game.run("player Alex spawn")["id"].take();
    let arena = game.call(json!(["worlds.create", "arena", { "File": "arena.schem" }]));
    game.run(&format!(
        "in arena setblock 0 1 0 gold_block\n probe call {}",
        json!([
            ["entities.teleport", alex, arena, point(5.0, 1.0, 5.0)],
            ["entities.spawn", 1, "zombie", point(0.0, 64.0, 0.0)],
            ["timers.set", "later", 100],
            ["state.set", "kept", "yes"],
        ])
    ));
    let holdings = holdings(&mut game);
    (folder, game, holdings)
}

fn holdings(game: &mut Game) -> Value {
    game.run(r#"probe call [["entities.owned"], ["timers.remaining-ticks", "later"], ["state.get", "kept"]]"#)
}

#[test]
fn it_waits_across_a_restart_and_its_players_come_back_with_it() {
    for (path, named) in [
        ("plugins/probe.wasm", "plugins/probe.wasm"),
        ("plugins", "plugins/probe.wasm"),
        ("plugins/Probe", "plugins/Probe/"),
    ] {
        let (folder, mut game, before) = staged();
        folder.rename(path, "away");
        game.server.rescan_plugins();
        assert_has(&game.take_log_with("keeps everything"), &[named]);
        game.refused("probe call []");
        assert_eq!(game.run("entities Alex")[0]["world"], "world");
        game.stop();

        let mut game = Game::with_save(&folder);
        assert_eq!(game.state_of("probe"), "disabled");
        assert!(!folder.has(path), "{path} is not made anew");
        folder.rename("away", path);
        game.server.rescan_plugins();
        game.server.retry_closed_land();
        assert_eq!(holdings(&mut game), before, "{path}");
        assert_eq!(game.run("entities Alex")[0]["world"], "arena");
        assert_eq!(game.text("block 0 1 0 arena"), "minecraft:gold_block");
    }
}

#[test]
fn a_data_folder_that_has_just_gone_is_not_taken_for_an_empty_one() {
    let (folder, mut game, _) = staged();
    folder.write("server.yml", folder.read_text("server.yml") + "grants: {probe: [write-files]}");
    game.run("plugin reload probe");
    folder.rename("plugins/Probe", "away");
    for step in [json!(["files.read", "config.yml"]), json!(["files.entries", ""]), json!(["files.write", "a", "b"])] {
        assert_eq!(game.error_of(step), "Invalid: plugins/Probe/ is missing");
    }
    assert_has(&game.refused("plugin reload probe"), &["plugins/Probe/"]);
    assert!(!folder.has("plugins/Probe"));
}

#[test]
fn the_admin_may_go_on_with_the_default_files() {
    let (folder, mut game, before) = staged();
    folder.remove("plugins/Probe");
    game.server.rescan_plugins();
    game.run("plugin enable probe");
    assert_eq!(
        (holdings(&mut game), folder.read_text("plugins/Probe/config.yml")),
        (before, "greeting: hello\n".into())
    );
}

#[test]
fn a_purge_deletes_what_it_made_and_stored_but_not_its_files() {
    let (folder, mut game, _) = staged();
    folder.rename("plugins/probe.wasm", "away");
    game.server.rescan_plugins();
    let purged = game.run("plugin purge probe");
    assert_eq!((&purged["worlds"], &purged["entities"]), (&json!(1), &json!(1)));
    assert_eq!((game.run("plugins"), game.run("worlds").as_array().unwrap().len()), (json!([]), 1));
    game.stop();

    folder.rename("away", "plugins/probe.wasm");
    assert_eq!(holdings(&mut Game::with_save(&folder)), json!([[], null, null]));
    assert!(folder.has(ARENA));
    assert!(folder.has(&format!("saves/kept/{}/saves/game.db", folder.names_in("saves/kept")[0])));
}

#[test]
fn a_running_game_gives_its_players_their_things_back_before_it_is_purged() {
    let folder = Folder::bundled().with_settings("", "");
    let mut game = Game::sim(&folder);
    game.run("player Ann spawn\n give Ann diamond 5\n as Ann etd join tutorial\n plugin purge eternal-td");
    assert_eq!(game.run("player Ann status")["inventory"], json!([{ "item": "minecraft:diamond", "count": 5 }]));
}

#[test]
fn grants_outlast_a_missing_server_yml() {
    let folder = Folder::probed().with_settings("", "grants: {probe: [write-files]}");
    let mut game = Game::sim(&folder);
    folder.remove("server.yml");
    assert_eq!(game.run("plugin reload probe\n plugin info probe")["grants"], json!(["write-files"]));
}
