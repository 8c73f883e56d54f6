//! The host's own commands, with the JSON fields that scripts rely on.

use mortar_tests::{Folder, Game};
use serde_json::{Value, json};

fn fields(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|&key| object[key].clone()).collect()
}

#[test]
fn blocks_are_set_filled_and_named_in_full() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("block 0 63 0")["block"], "minecraft:grass_block[snowy=false]");
    assert_eq!(
        game.run("/setblock -1 64 -1 OAK_LOG\nblock -1 64 -1 world"),
        json!({ "block": "minecraft:oak_log[axis=y]", "biome": "minecraft:plains", "sky_light": 0, "block_light": 0 })
    );
    game.run("fill 0 64 0 4 68 4 minecraft:stone\nfill 0 64 0 4 68 4 glass hollow");
    assert_eq!([game.text("block 4 66 2"), game.text("block 2 66 2")], ["minecraft:glass", "minecraft:air"]);
    assert_eq!(game.run("fill 0 64 0 4 68 4 dirt replace air")["blocks"], 3 * 3 * 3);
    assert_eq!(game.run("fill 0 64 0 4 68 4 stone keep")["blocks"], 0);
    assert!(game.refused("setblock 2 66 2 stone keep").contains("keeps its dirt"));
    assert_eq!([game.text("block 4 66 2"), game.text("block 2 66 2")], ["minecraft:glass", "minecraft:dirt"]);
    assert!(game.refused("setblock 0 320 0 stone").contains("outside the world"));
    assert!(game.refused("fill 0 0 0 9999 99 9999 stone").contains("at most"));
}

#[test]
fn entities_are_listed_and_picked_by_selectors() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    let id = game.run("summon zombie 3 64 4.25")["id"].clone();
    game.run("summon pig\nworld create other\nin other summon minecraft:zombie\nplayer Alex spawn");
    assert_eq!(
        game.run(&format!("entities {id}")),
        json!([{
            "id": id, "type": "minecraft:zombie", "name": null, "world": "world", "x": 3.5, "y": 64.0, "z": 4.25,
            "health": 20.0, "max_health": 20.0, "owner": null,
        }])
    );
    let counts =
        ["", "@a", "@e[type=zombie]", "@e[type=zombie, world=other]", "@e[type=!zombie]", "@e[limit=3]", "Alex"]
            .map(|targets| game.run(&format!("entities {targets}")).as_array().unwrap().len());
    assert_eq!(game.run("entities @p")[0]["name"], "Alex");
    assert_eq!(counts, [4, 1, 2, 1, 2, 3, 1]);
    assert_eq!(fields(&game.run("worlds")[0], &["name", "owner", "players", "entities"]), json!(["world", null, 1, 3]));

    assert_eq!(game.run(&format!("damage {id} 7.5\nentities {id}"))[0]["health"], 12.5);
    game.run("kill @e[type=zombie]");
    assert!(game.refused(&format!("kill {id}")).contains("no entity"));
}

#[test]
fn a_stand_in_walks_and_fights_as_time_is_stepped() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn 0 64 0\nplayer Alex walk 10 64 0\ntick step 3s\nplayer Alex status");
    assert_eq!(fields(&alex, &["x", "y", "activity"]), json!([10.5, 64.0, "idle"]));

    game.run("summon zombie 20 64 0\nsummon zombie 20 64 9\nplayer Alex equip iron_sword");
    assert_eq!(game.run("player Alex attack @e[type=zombie,limit=1]")["dealt"], 6.0);
    game.run("player Alex fight @e[type=zombie]\ntick step 20s");
    assert_eq!(game.run("entities @e[type=zombie]"), json!([]));
}

#[test]
fn a_player_comes_back_with_their_items_where_they_left() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 7 64 7\ngive Alex stone 70\nplayer Alex use 8 63 7\nplayer Alex leave");
    assert_eq!(game.text("block 8 64 7"), "minecraft:stone");
    let alex = game.run("player alex spawn\nplayer Alex status");
    let stacks = json!([{ "item": "minecraft:stone", "count": 63 }, { "item": "minecraft:stone", "count": 6 }]);
    assert_eq!(fields(&alex, &["name", "x", "inventory"]), json!(["Alex", 7.5, stacks]));
}

#[test]
fn the_console_gets_a_stand_in_only_when_a_command_needs_one() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("summon pig\nlist")["players"], json!([]));
    assert_eq!(game.run("world create other\nin other tp 5 64 5\nlist")["players"], json!(["console"]));
    assert_eq!(game.run("summon cow ~1 ~ ~\nentities @e[type=cow]")[0]["world"], "other");
}

#[test]
fn players_need_to_be_operators_for_most_commands() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nas Alex list");
    assert!(game.refused("as Alex op Alex").contains("operators"));
    assert!(!game.text("as Alex help").contains("summon"));
    assert_eq!(game.run("op Alex\nas Alex gamemode creative\nplayer Alex status")["game_mode"], "creative");
    assert_eq!(game.run("damage Alex 5")["dealt"], 0.0);
}

#[test]
fn the_day_runs_and_regeneration_is_a_setting() {
    let folder = Folder::empty().with_file("server.yml", "regeneration-ticks: 10\n");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ndamage Alex 10\ntime set midnight\ntick step 30");
    assert_eq!(game.run("player Alex status")["health"], 13.0);
    assert_eq!(game.run("time add 6000\ntime query daytime")["time"], 30);
}

#[test]
fn mistakes_are_explained() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    for (line, explanation) in [
        ("sumon zombie", "did you mean `summon`?"),
        ("tick frezee", "did you mean `tick freeze`?"),
        ("plugin", "one of: disable, enable, info, purge, reload"),
        ("summon zombi", "did you mean zombie?"),
        ("setblock 1 2", "X Y Z is missing\nusage: setblock X Y Z BLOCK"),
        ("summon pig 1 NaN 1", "Y must be a number"),
        ("hash now", "`now` is one word too many"),
        ("in wrld hash", "did you mean world?"),
        ("kill @e[typ=pig]", "limit, owner and world, not `typ`"),
        ("tick step soon", "not a time"),
        ("exit", "did you mean `stop`?"),
        ("plugin list", "did you mean `plugins`?"),
        ("tp @s Bob", "Bob"),
        ("map nope", "no world"),
    ] {
        let refusal = game.refused(line);
        assert!(refusal.contains(explanation), "`{line}` gave: {refusal}");
    }
}

#[test]
fn commands_and_arguments_complete() {
    let folder = Folder::empty().with_plugin("greeter");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    for (line, start, words) in [
        ("/vis", 1, &["visits"][..]),
        ("plugin re", 7, &["reload"]),
        ("plugin reload ", 14, &["greeter"]),
        ("as Alex summon zombie_v", 15, &["zombie_villager"]),
        ("setblock ~ ~ ~ minecraft:obsi", 15, &["obsidian"]),
        ("player Alex e", 12, &["equip"]),
    ] {
        assert_eq!(game.server.complete(line), (start, words.iter().map(|word| word.to_string()).collect()), "{line}");
    }
}

#[test]
fn the_map_shows_terrain_and_who_is_on_it() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("fill -4 64 -4 3 64 -4 stone\nfill 2 63 2 3 63 3 water\nsummon zombie -3 64 2\nplayer Alex spawn 0 64 0");
    let map = game.text("map world 0 0 4");
    assert_eq!(map.lines().skip(1).take(4).collect::<Vec<_>>(), ["########", "........", "....@...", ".Z....~~"]);
    assert!(map.ends_with("@ Alex  Z zombie"), "{map}");
}

#[test]
fn the_example_plugin_greets_and_remembers() {
    let folder = Folder::empty().with_plugin("greeter");
    mortar_tests::assert_reloads_change_nothing(&folder, "greeter", |game| {
        game.run("player Alex spawn\ntick step 10\nplayer Alex leave\nplayer Alex spawn");
        assert_eq!(game.take_messages(), ["Welcome, Alex! This is visit 1.", "Welcome, Alex! This is visit 2."]);
        assert_eq!(game.run("visits Alex"), json!({ "visits": 2 }));
    });
}
