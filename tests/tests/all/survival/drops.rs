//! What blocks and mobs drop, and what that costs the tool.

use mortar_tests::Game;
use serde_json::json;

use super::{count, entities, folder, gather, mine, status, with_alex};
use crate::games::inventory;

fn dig(game: &mut Game, block: &str) {
    game.run(&format!("setblock 1 64 0 {block}"));
    mine(game, "1 64 0");
}

fn has_experience(game: &mut Game) -> bool {
    game.run("xp query Alex points")["points"] != 0 || game.run("xp query Alex levels")["levels"] != 0
}

#[test]
fn a_block_drops_by_its_tool_which_wears_and_breaks() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run("give Alex wooden_pickaxe[damage=56]");
    dig(&mut game, "clay");
    dig(&mut game, "diamond_ore");
    assert_eq!(inventory(&mut game, "Alex"), ["1 wooden_pickaxe[damage=58]", "4 clay_ball"]);
    assert!(!has_experience(&mut game));
    dig(&mut game, "stone");
    assert_eq!(inventory(&mut game, "Alex"), ["1 cobblestone", "4 clay_ball"]);

    game.run("clear Alex\ngive Alex iron_pickaxe");
    dig(&mut game, "lapis_ore");
    assert!((4..=9).contains(&count(&mut game, "lapis_lazuli")) && has_experience(&mut game));
    game.run("clear Alex\ngive Alex shears");
    dig(&mut game, "oak_leaves");
    game.run("gamerule block_drops false");
    dig(&mut game, "oak_leaves");
    assert_eq!(inventory(&mut game, "Alex"), ["1 oak_leaves", "1 shears[damage=2]"]);
}

#[test]
fn blows_wear_the_weapon_and_hits_the_armour_but_falls_do_not() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run(
        "give Alex iron_axe
         player Alex equip iron_chestplate
         summon iron_golem 2 64 0 {NoAI:1}
         player Alex attack @e[type=iron_golem]
         damage Alex 9 mob_attack
         tick step 20
         damage Alex 4 fall",
    );
    let status = status(&mut game).to_string();
    assert!(status.contains("iron_axe[damage=2]") && status.contains("iron_chestplate[damage=2]"), "{status}");
}

#[test]
fn a_cow_drops_beef_which_fire_cooks_and_another_plugins_drops_nothing() {
    let folder = folder().with_plugin("probe");
    let mut game = with_alex(&folder);
    game.run("summon cow 5 64 0\ndamage @e[type=cow] 99 lava");
    gather(&mut game);
    assert!((1..=3).contains(&count(&mut game, "cooked_beef")) && !has_experience(&mut game));
    game.run("summon cow 5 64 0\ndamage @e[type=cow] 99 player_attack by Alex");
    gather(&mut game);
    assert!((1..=3).contains(&count(&mut game, "beef")) && has_experience(&mut game));

    let world = game.call(json!(["worlds.main-world"]));
    game.call(json!(["entities.spawn", world, "cow", mortar_tests::point(5.0, 64.0, 0.0)]));
    game.run("kill @e[type=cow]\ngamerule mob_drops false\nsummon cow 5 64 0\nkill @e[type=cow]\ntick step 1");
    assert_eq!(entities(&mut game, "type=item").len(), 0);
}
