use mortar_tests::{Folder, Game};
use serde_json::json;

use super::{heard, status};

fn two_players(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn 0 64 0\n player Bo spawn 100 64 0");
    heard(&mut game);
    game
}

#[test]
fn anyone_whispers_and_emotes_and_their_text_stays_text() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    for command in ["msg", "tell", "w", "minecraft:tell"] {
        assert_eq!(game.text(&format!("as Alex {command} bo R&D &cnow")), "You whisper to Bo: R&D &cnow");
        assert_eq!(heard(&mut game), ["Bo: Alex whispers to you: R&D &cnow"]);
    }
    assert_eq!(game.refused("as Alex msg @a spam"), "name one player");
    game.run("as Alex me waves &l\n msg @a[name=Bo] hello\n broadcast &6Gold");
    assert_eq!(heard(&mut game), ["@a: * Alex waves &l", "Bo: Server whispers to you: hello", "@a: Gold"]);
}

#[test]
fn text_components_reach_chat_and_the_screen() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    game.run(r#"tellraw @a[name=Bo] ["",{"text":"Won: ","color":"gold"},{"selector":"@p"},{"text":"!","bold":true}]"#);
    game.run("tellraw Alex {text:'It\\'s',extra:[' SNBT']}\n title Alex times 10 3s 20");
    game.run("title Alex subtitle \"Below\"\n title Alex title {\"text\":\"Above\"}\n title Bo actionbar Bar\n title @a reset");
    assert_eq!(heard(&mut game), ["Bo: Won: Alex!", "Alex: It's SNBT", "Alex: Below", "Alex: Above", "Bo: Bar"]);
    assert!(game.refused("tellraw @a {text:'a',color:'rouge'}").contains("color must be"));
    game.refused("tellraw @a {\"text\":\"open");
}

#[test]
fn a_sound_carries_16_blocks_for_each_unit_of_volume() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    let mut hearers =
        |rest: &str| game.run(&format!("playsound minecraft:entity.wither.spawn hostile @a {rest}"))["count"].clone();
    assert_eq!([hearers(""), hearers("0 64 0 6"), hearers("0 64 0 7"), hearers("~ ~ ~ 1 2 0.5")], [1, 1, 2, 2]);
    assert!(game.refused("playsound entity.wither.spawn master Bo").contains("too far"));
    assert!(game.refused("playsound entity.wither.spawn master Alex ~ ~ ~ 1 3").contains("pitch"));
    game.run("stopsound @a * entity.wither.spawn\n particle flame\n particle dust{color:[1,0,0],scale:2} ~ ~1 ~ 0.5 0.5 0.5 0 20 force @a");
    assert!(game.refused("particle flaem").contains("flame"));
}

#[test]
fn clear_takes_what_it_names_and_no_more() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    game.run("give Alex stone 100\n give Alex iron_sword[damage=3,unbreakable={}]\n give Alex iron_sword\n give Alex stone_sword");
    game.run("player Alex equip iron_helmet");
    let mut taken = |rest: &str| game.run(&format!("clear Alex {rest}"))["count"].as_u64().unwrap();
    assert_eq!([taken("stone 0"), taken("minecraft:stone 70"), taken("stone 0")], [100, 70, 30]);
    assert_eq!([taken("iron_sword[damage=3]"), taken("#minecraft:swords"), taken(""), taken("*")], [1, 2, 31, 0]);
}

#[test]
fn enchant_keeps_to_the_games_rules() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    game.run("give Alex iron_sword[damage=9]\n enchant @a minecraft:sharpness 5\n enchant Alex unbreaking");
    let sword = "minecraft:iron_sword[damage=9,enchantments={sharpness:5,unbreaking:1}]";
    let held = status(&mut game, "Alex")["inventory"][0]["item"].as_str().unwrap().to_owned();
    assert_eq!(mortar_data::ItemStack::parse(&held, 1), mortar_data::ItemStack::parse(sword, 1));
    for (rest, cause) in [
        ("Alex smite", "already has sharpness"),
        ("Alex knockback 3", "goes up to 2"),
        ("Alex power", "does not go on iron_sword"),
        ("Bo sharpness", "hold nothing"),
    ] {
        assert!(game.refused(&format!("enchant {rest}")).contains(cause), "{rest}");
    }
}

#[test]
fn experience_follows_the_games_table() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    let mut after = |line: &str| {
        game.run(line);
        json!([game.run("xp query Alex levels")["levels"], game.run("experience query Alex points")["points"]])
    };
    // Level 30 takes 1,395 points, and 112 more lead to 31.
    assert_eq!(after("xp add Alex 1395"), json!([30, 0]));
    assert_eq!(after("xp set Alex 56 points"), json!([30, 56]));
    assert_eq!(after("xp add Alex -14 levels"), json!([16, 21]));
    assert_eq!(after("xp add Alex -99 levels"), json!([0, 0]));
    assert_eq!(after("xp set Alex 2147483647 levels")[0], 21_863);
    assert_eq!(after("xp add Alex -2147483647"), json!([0, 0]));
    assert!(game.refused("xp set Alex 7").contains("fewer than 7 points"));
}

#[test]
fn an_infinite_effect_outlasts_a_timed_one() {
    let folder = Folder::empty();
    let mut game = two_players(&folder);
    game.run("effect give Alex minecraft:speed infinite 1 true\n effect give Alex strength\n tick step 31s");
    assert_eq!(status(&mut game, "Alex")["effects"], json!(["minecraft:speed"]));
}

#[test]
fn a_command_that_mortar_lacks_names_the_nearest_thing() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    assert!(game.refused("scoreboard players add @a kills 1").starts_with("Mortar has no `scoreboard`; `tag`"));
    assert!(game.refused("minecraft:clone 0 0 0 1 1 1 5 5 5").contains("`fill`"));
    assert_eq!(game.refused("gp"), "unknown command `gp`; `help` lists them");
    assert_eq!(game.run("version")["minecraft"], "1.21.11");
    assert_eq!(Game::sim_with_seed(&folder, 42).run("seed")["seed"], "42");
    assert_eq!(game.server.complete("minecraft:tellr").1, ["minecraft:tellraw"]);
    assert_eq!(game.server.complete("execute as @a run gamer").1, ["gamerule"]);
}
