//! The values that plugins give game rules, and what they can ask of the game's tables.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::{Value, json};

const WORLD: u32 = 1;

fn keeps_inventory(game: &mut Game) -> Value {
    game.run("gamerule keepInventory")["value"].take()
}

#[test]
fn a_plugins_value_counts_until_it_stops_or_the_admin_gives_another() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let set = json!(["worlds.set-usual-rules", WORLD, [["keep_inventory", 0], ["hunger", 1]]]);
    assert_eq!(game.call(json!(["worlds.rule", WORLD, "hunger"])), 0);
    game.call(set.clone());
    assert_eq!(game.call(json!(["worlds.rule", WORLD, "hunger"])), 1);
    assert_eq!(keeps_inventory(&mut game), false);

    game.run("plugin reload probe");
    assert_eq!(keeps_inventory(&mut game), false);
    game.run("plugin disable probe\n plugin enable probe");
    assert_eq!(keeps_inventory(&mut game), true);

    game.run("gamerule keepInventory true");
    game.call(set);
    assert_eq!(keeps_inventory(&mut game), true);
}

#[test]
fn a_bad_value_or_a_fault_changes_no_rule() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let set = |rules: Value| json!(["worlds.set-usual-rules", WORLD, rules]);
    assert_has(&game.error_of(set(json!([["keep_inventory", 0], ["pvp", 2]]))), &["pvp is 1 or 0, not 2"]);
    assert_has(&game.error_of(set(json!([["hungr", 1]]))), &["did you mean hunger?"]);
    game.refused(&format!("probe call {}", json!([set(json!([["keep_inventory", 0]])), ["panic"]])));
    assert_eq!(keeps_inventory(&mut game), true);
}

#[test]
fn tags_durability_and_harvests_are_the_games() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    assert_eq!(game.call(json!(["names.tag", "item", "coals"])), json!(["minecraft:coal", "minecraft:charcoal"]));
    assert_has(&game.call(json!(["names.tag", "entity", "#undead"])).to_string(), &["minecraft:zombie"]);
    assert_has(&game.error_of(json!(["names.tag", "block", "plank"])), &["did you mean planks?"]);
    for (item, uses) in [("wooden_pickaxe", json!(59)), ("stick[max_damage=5]", json!(5)), ("stick", Value::Null)] {
        assert_eq!(game.call(json!(["names.durability", item])), uses, "{item}");
    }
    let ore = game.call(json!(["blocks.state-of", "iron_ore"]));
    for (item, harvests) in [("air", false), ("wooden_pickaxe", false), ("stone_pickaxe[damage=3]", true)] {
        assert_eq!(game.call(json!(["blocks.harvests", item, ore])), harvests, "{item}");
    }
}
