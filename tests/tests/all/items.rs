//! Item components, in commands, plugins, the save and the bundled games.

use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::{Value, json};

use crate::{
    games::{empty_inventory, id_of, throw},
    upgrade::folder_of_1_0_0,
};

const TYPED: &str = r#"iron_sword[enchantments={sharpness:5, "minecraft:unbreaking":3}, damage=10, !weapon,
    custom_data={owner:'Alex ] "R&D"', kills:7L}, custom_name={text:"Old Faithful", color:gold}]"#;
const SWORD: &str = concat!(
    r#"minecraft:iron_sword[custom_data={kills:7L,owner:"Alex ] \"R&D\""},"#,
    r#"custom_name={color:"gold",text:"Old Faithful"},damage=10,enchantments={sharpness:5,unbreaking:3},!weapon]"#
);

fn give_sword(game: &mut Game) {
    game.run(&format!("give Alex {} 1", TYPED.replace('\n', " ")));
}

fn sword() -> Value {
    json!({ "item": SWORD, "count": 1, "name": "&6Old Faithful", "lore": [] })
}

fn carried(game: &mut Game) -> Vec<Value> {
    let alex = id_of(game, "Alex");
    let slots = game.call(json!(["players.inventory", alex]));
    slots.as_array().unwrap().iter().filter(|slot| !slot.is_null()).cloned().collect()
}

#[test]
fn commands_take_components_and_status_shows_them() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    give_sword(&mut game);
    game.run("player Alex equip iron_boots[ damage = 3 ]");
    let status = game.run("player Alex status");
    assert_eq!(status["inventory"], json!([{ "item": SWORD, "count": 1 }]));
    assert_eq!(status["equipment"], json!([SWORD, "minecraft:iron_boots[damage=3]"]));
    assert_has(&game.text("player Alex status"), &[&format!("1 {}", SWORD.trim_start_matches("minecraft:"))]);

    assert_has(&game.refused("give Alex bow[enchantments={powr:1}]"), &["did you mean power?"]);
    assert_has(&game.refused("give Alex bow[damge=1]"), &["did you mean damage?"]);
    assert_has(&game.refused("give Alex bow[damage=1 2"), &["expected `,` or `]`, at character 14"]);
    assert_eq!(game.server.complete("give Alex bow[damage=1, unb"), (10, vec!["bow[damage=1, unbreakable=".into()]));
}

#[test]
fn given_stacks_merge_only_with_their_like() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ngive Alex stone 3\ngive Alex stone[max_stack_size=5] 4\ngive Alex stone 3");
    game.run("give Alex stone[max_stack_size=5b] 3");
    let counts: Vec<_> = carried(&mut game).iter().map(|stack| stack["count"].clone()).collect();
    assert_eq!(counts, [6, 5, 2]);
}

#[test]
fn what_a_plugin_reads_it_can_write_anywhere_and_a_restart_keeps() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\nsetblock 5 64 5 chest");
    give_sword(&mut game);
    assert_eq!(carried(&mut game), [sword()]);
    let labelled = json!({ "item": "minecraft:bow[damage=2]", "count": 1, "name": "&A&lYew&r", "lore": ["", "&&"] });
    let (alex, world) = (id_of(&mut game, "Alex"), game.call(json!(["worlds.main-world"])));
    let zombie = game.run("summon zombie 90 64 90")["id"].take();
    game.call(json!(["players.set-inventory", alex, [sword(), labelled]]));
    game.call(json!(["blocks.set-chest-items", world, block(5, 64, 5), [sword()]]));
    game.call(json!(["entities.set-equipment", zombie, "MainHand", sword()]));
    let dropped = game.call(json!(["entities.drop-items", world, point(20.0, 64.0, 20.0), sword()]));
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(carried(&mut game), [sword(), labelled]);
    assert_eq!(game.call(json!(["blocks.chest-items", world, block(5, 64, 5)]))[0], sword());
    assert_eq!(game.call(json!(["entities.equipment", zombie, "MainHand"])), sword());
    assert_eq!(game.call(json!(["entities.dropped-items", dropped])), sword());
}

#[test]
fn a_plugin_is_refused_bad_components_and_a_mob_large_ones() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, zombie) = (game.run("player Alex spawn")["id"].take(), game.run("summon zombie")["id"].take());
    let stack = |item: &str| json!({ "item": item, "count": 1, "lore": [] });
    assert_has(&game.error_of(json!(["players.give", alex, stack("bow[damage=x]")])), &["Invalid: damage: expected"]);
    let heavy = stack(&format!("bow[custom_data={{a:{}}}]", "x".repeat(600)));
    assert_has(&game.error_of(json!(["entities.set-equipment", zombie, "MainHand", heavy])), &["at most 512 bytes"]);
    assert_eq!(carried(&mut game), [Value::Null; 0]);
}

/// The bundled plugins as they are built now, and as they were built for 1.0.0.
const BOTH_BUILDS: [fn() -> Folder; 2] = [built_now, folder_of_1_0_0];

fn built_now() -> Folder {
    Folder::bundled().with_settings("", "")
}

/// Plays a game from `joining` to `quitting`, with a restart in the middle of it and without.
fn assert_the_sword_comes_back(builds: &[fn() -> Folder], joining: &str, during: impl Fn(&mut Game), quitting: &str) {
    for restarts in [false, true] {
        for folder in builds.iter().map(|build| build().with_plugin("probe")) {
            let mut game = Game::with_save(&folder);
            game.run("player Alex spawn");
            give_sword(&mut game);
            game.run(&format!("{joining}\ntick step 10"));
            during(&mut game);
            if restarts {
                game.stop();
                game = Game::with_save(&folder);
            }
            game.run(&format!("tick step 10\n{quitting}\ntick step 130"));
            assert_eq!((carried(&mut game), game.faults()), (vec![sword()], 0));
        }
    }
}

#[test]
fn an_enchanted_worn_sword_comes_back_whole_from_eternal_td() {
    let is_put_away = |game: &mut Game| assert!(!carried(game).contains(&sword()));
    assert_the_sword_comes_back(&BOTH_BUILDS, "as Alex etd join orchard", is_put_away, "as Alex etd quit");
}

#[test]
fn an_enchanted_worn_sword_comes_back_whole_from_tourments() {
    // Tourments writes the whole inventory back when it takes its shield away.
    let joining = "as Alex tourments play ramparts";
    assert_the_sword_comes_back(
        &BOTH_BUILDS,
        joining,
        |game| assert_eq!(carried(game), [sword()]),
        "as Alex tourments quit",
    );

    // What is dropped in a level goes through the plugin's own state. The plugin of 1.0.0 gives no dropped item back.
    let drops_it = |game: &mut Game| {
        empty_inventory(game, "Alex");
        throw(game, "Alex", SWORD);
        game.run("in tourments_1 tp Alex 14 64 0");
    };
    assert_the_sword_comes_back(&[built_now], joining, drops_it, "as Alex tourments quit");
}

#[test]
fn a_filled_item_keeps_its_contents_when_placed_or_stays_in_the_hand() {
    let folder = Folder::empty();
    let diamonds = r#"{slot:3,item:{id:"diamond",count:5}}"#;
    let before_components = r#"custom_data={BlockEntityTag:{Items:[{Slot:3b,id:"diamond",Count:5b}]}}"#;
    for (item, is_placed) in [
        (format!("shulker_box[container=[{diamonds}]]"), true),
        (format!("red_shulker_box[{before_components}]"), true),
        (format!("shulker_box[container=[{diamonds},{diamonds}]]"), false),
        (format!("hopper[container=[{diamonds}]]"), false),
    ] {
        let mut game = Game::sim(&folder);
        game.run(&format!("player Alex spawn\ngive Alex {item}\nplayer Alex use 2 63 0"));
        let expected = if is_placed { json!([{ "item": "minecraft:diamond", "count": 5 }]) } else { json!(null) };
        assert_eq!(game.run("block 2 64 0")["items"], expected, "{item}");
        assert_eq!(game.run("player Alex status")["inventory"] == json!([]), is_placed, "{item}");
    }
}
