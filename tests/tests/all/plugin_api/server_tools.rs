//! The calls that plugins for a whole server need: the clock, players who are away, permissions, names and looks.

use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::json;

use super::{ALEX, WORLD, answer, carried, listening, place, stack};

#[test]
fn a_simulations_clock_follows_the_ticks_and_the_console_and_a_servers_is_the_machines() {
    const NEW_YEAR_2026: u64 = 1_767_225_600_000;
    let (mut game, folder) = listening(&[]);
    game.run("tick step 20\n clock add 1.5m");
    assert_eq!(game.call(json!(["clock.now"])), NEW_YEAR_2026 + 91_000);
    assert_eq!(game.text("clock set 2026-01-02T01:00:00+01:00"), "It is 2026-01-02 00:00:00 UTC");
    assert_has(&game.refused("clock add 5"), &["try 30s"]);

    let millis = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let (mut game, before) = (Game::with_save(&folder), millis());
    let times = game.run(&format!("probe call {}", json!([["clock.now"], ["spin", 2_000_000], ["clock.now"]])));
    assert!((before..=millis()).contains(&times[0].as_u64().unwrap()) && times[0] == times[2], "{times}");
    assert_has(&game.refused("clock add 5m"), &["only a simulation"]);
}

#[test]
fn players_are_found_by_name_or_key_whether_online_or_not() {
    let (mut game, _folder) = listening(&[]);
    game.run("player Sam spawn 3.5 64 4.5\n player Kim spawn\n player Sam leave");
    let sam =
        json!({ "key": "stand-in:sam", "name": "Sam", "online": null, "place": place(3.5, 64.0, 4.5), "skin": null });
    assert_eq!(["SAM", "stand-in:sam"].map(|it| game.call(json!(["players.lookup", it]))), [sam.clone(), sam]);
    let key = game.call(json!(["players.key", ALEX]));
    assert_eq!(game.call(json!(["players.lookup", key]))["online"], ALEX);
    let mut names = |after, most| {
        let known = game.call(json!(["players.known", after, most]));
        json!(known.as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>())
    };
    assert_eq!([names(None, 2), names(Some("Kim"), 2)], [json!(["Alex", "Kim"]), json!(["Sam"])]);
}

#[test]
fn items_are_taken_all_or_not_at_all() {
    let (mut game, _folder) = listening(&[]);
    game.run("give Alex emerald 70\n give Alex emerald[custom_data={rare:1}] 5");
    assert_eq!(game.call(json!(["players.count-items", ALEX, stack("emerald", 0)])), 70);
    assert_eq!(
        [71, 66].map(|count| game.call(json!(["players.take-items", ALEX, stack("emerald", 1), count]))),
        [false, true]
    );
    game.call(json!(["players.set-inventory-slot", ALEX, 2, stack("egg", 16)]));
    assert_eq!(carried(&mut game, "Alex"), ["4 emerald", "16 egg"]);
    assert_eq!(game.call(json!(["players.inventory-slot", ALEX, 1])), stack("emerald", 4));
    assert_has(&game.error_of(json!(["players.inventory-slot", ALEX, 36])), &["0 to 35"]);
}

#[test]
fn a_plugins_permissions_hold_while_it_runs_and_a_line_run_for_a_player_has_only_theirs() {
    let (mut game, _folder) = listening(&[]);
    game.call(json!(["commands.run-as", ALEX, "give Alex stone"]));
    assert_has(&game.take_messages()[0], &["you may not use `give`"]);
    game.call(json!(["players.set-permissions", ALEX, ["mortar.command.gi*"]]));
    game.call(json!(["commands.run-as", ALEX, "give Alex stone"]));
    assert_eq!(carried(&mut game, "Alex"), ["1 stone"]);
    game.run("plugin disable probe");
    game.refused("as Alex give Alex stone");

    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    for step in [json!(["players.set-permissions", ALEX, ["*"]]), json!(["commands.run-as", ALEX, "list"])] {
        assert_has(&game.error_of(step), &["Denied", "run-commands"]);
    }
}

#[test]
fn a_kick_takes_effect_after_the_call() {
    let (mut game, _folder) = listening(&[]);
    let results = game.run(&format!("probe call {}", json!([["players.kick", ALEX, "&cBye"], ["players.online"]])));
    assert_eq!((&results[1], game.call(json!(["players.online"]))), (&json!([ALEX]), json!([])));
    game.take_log_with("Alex was kicked: Bye");
}

#[test]
fn a_plugins_command_wins_over_a_built_in_but_not_over_those_that_control_the_server() {
    let (mut game, _folder) = listening(&[]);
    let command = |path| {
        let command = json!({ "path": path, "help": "", "parameters": [], "repeat_last": 0, "needs_player": false, "reads_files": false });
        json!(["commands.register", command])
    };
    for path in ["stop", "op", "ban", "whitelist", "permission", "plugin", "as", "kick"] {
        assert_has(&game.error_of(command(path)), &["belongs to the server"]);
    }
    game.call(command("give"));
    assert_has(&game.refused("give"), &["no handler"]);
    game.run("mortar:give Alex stone\n MORTAR:time set noon");
    assert_eq!(
        (game.server.complete("mortar:gi").1, game.server.complete("mortar:give Al").1),
        (vec!["mortar:give".into()], vec!["Alex".into()])
    );

    // An alias must not make an admin run what they did not type.
    game.call(json!(["commands.add-alias", "hello", "kill"]));
    assert_has(&game.refused("hello Alex"), &["unknown command"]);
}

#[test]
fn completions_can_depend_on_the_sender() {
    let (mut game, _folder) = listening(&[]);
    game.call(json!(["commands.set-suggestions", "fruit", ["pear"]]));
    answer(&mut game, "complete", json!(["plum", "fig"]));
    game.run("op Alex");
    assert_eq!(game.run("player Alex complete probe echo 1 1 Red p")["words"], json!(["pear", "plum"]));
    assert_eq!(game.server.complete("probe echo 1 1 Red ").1, ["fig", "pear", "plum"]);
    assert_eq!(
        game.take_heard_of("complete"),
        [json!([ALEX, "probe echo 1 1 Red p"]), json!([null, "probe echo 1 1 Red "])]
    );
}

#[test]
fn worlds_tell_and_take_their_settings_and_keep_them() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.run("world create hub\n setblock 0 64 0 torch\n fill 9 64 9 9 66 9 stone");
    game.call(json!(["worlds.set-weather", 2, "Thunder"]));
    game.call(json!(["worlds.set-spawn", 2, point(1.0, 70.0, 2.0)]));
    game.call(json!(["worlds.set-difficulty", 2, "hard"]));
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!(game.call(json!(["worlds.all"])), json!([1, 2]));
    assert_eq!(
        game.call(json!(["worlds.settings", 2])),
        json!({ "dimension": "overworld", "day_runs": true, "weather": "Thunder" })
    );
    let info = game.call(json!(["worlds.info", 2]));
    assert_eq!((&info["spawn"], &info["difficulty"]), (&point(1.0, 70.0, 2.0), &json!("hard")));
    assert_eq!(game.call(json!(["worlds.biome-at", WORLD, block(0, 64, 0)])), "minecraft:plains");
    // A torch gives 14, and each block takes 1.
    assert_eq!(game.call(json!(["worlds.light-at", WORLD, block(-3, 64, 0)])), json!({ "sky": 15, "block": 11 }));
    assert_eq!(game.call(json!(["worlds.safe-footing", WORLD, point(5.5, 66.0, 5.5)])), point(5.5, 64.0, 5.5));
}

#[test]
fn a_ray_meets_the_nearest_shape_or_body_and_tells_the_side() {
    let (mut game, _folder) = listening(&[]);
    game.run("setblock 8 64 0 stone_slab\n summon pig 4.5 64 0.5");
    let mut cast = |y: f64, meets_entities: bool| {
        let ray = json!({ "start": point(0.5, y, 0.5), "end": point(16.5, y, 0.5), "meets_entities": meets_entities, "ignored": ALEX });
        game.call(json!(["combat.cast-ray", WORLD, ray]))
    };
    assert_eq!(
        cast(64.25, false),
        json!({ "position": point(8.0, 64.25, 0.5), "face": "West", "block": block(8, 64, 0), "entity": null })
    );
    assert_eq!((cast(64.75, false), cast(64.25, true)["entity"].take()), (json!(null), json!(2)));
}

#[test]
fn attributes_change_blows_armour_and_pace() {
    let (mut game, _folder) = listening(&[]);
    game.run("summon pig 3 64 3");
    for (id, name, value) in [(ALEX, "attack_damage", 5.0), (ALEX, "movement_speed", 0.2), (2, "minecraft:armor", 20.0)]
    {
        game.call(json!(["entities.set-attribute", id, name, value]));
        assert_eq!(game.call(json!(["entities.attribute", id, name])), value);
    }
    // 20 points against a hit of 5 count as 17.5, of 25.
    game.run("player Alex attack 2");
    assert!((game.take_heard_of("damage")[0][1].as_f64().unwrap() - 1.5).abs() < 1e-9);
    game.run("player Alex walk 0.5 64 -90\n tick step 20");
    assert!((game.run("player Alex status")["z"].as_f64().unwrap() + 2.0 * 4.317 - 0.5).abs() < 0.5);
    game.call(json!(["entities.set-attribute", ALEX, "movement_speed", null]));
    assert_eq!(game.call(json!(["entities.attribute", ALEX, "movement_speed"])), 0.1);
    assert_has(&game.error_of(json!(["entities.set-attribute", 2, "armor", 31])), &["from 0 to 30"]);
}

#[test]
fn names_pages_of_keys_and_the_fuel_that_is_left() {
    let (mut game, _folder) = listening(&[]);
    assert_eq!(game.call(json!(["names.resolve", "sound", "ENTITY.PIG.HURT"])), "minecraft:entity.pig.hurt");
    assert_has(&game.error_of(json!(["names.resolve", "particle", "flme"])), &["NotFound", "flame"]);
    assert_eq!(game.call(json!(["names.stack-size", "egg"])), 16);

    ["a", "k/1", "k/2", "k/3", "z"].iter().for_each(|key| drop(game.call(json!(["state.set", key, ""]))));
    let pages = [json!(null), json!("a"), json!("k/2"), json!("m")]
        .map(|after| game.call(json!(["state.keys-after", "k/", after, 2])));
    assert_eq!(pages, [json!(["k/1", "k/2"]), json!(["k/1", "k/2"]), json!(["k/3"]), json!([])]);

    let left =
        game.run(&format!("probe call {}", json!([["budget.fuel-left"], ["spin", 1_000_000], ["budget.fuel-left"]])));
    let [first, second] = [0, 2].map(|step| left[step].as_u64().unwrap());
    assert!((149_000_000..150_000_000).contains(&first) && first - second > 1_000_000, "{left}");
}
