//! Recipes and furnaces.

use mortar_tests::{Game, assert_has};

use super::{RECIPES, block, count, folder, gather, status, with_alex};

const FURNACE: &str = "0 64 2";

/// Has Alex, who has nothing else, shift-click what is to be smelted and the fuel into a new furnace.
fn load(game: &mut Game, input: &str, fuel: &str) {
    game.run(&format!(
        "give Alex {input}
         give Alex {fuel}
         setblock {FURNACE} furnace[facing=east]
         player Alex use {FURNACE}
         player Alex click 30 shift
         player Alex click 31 shift"
    ));
}

fn contents(game: &mut Game) -> Vec<String> {
    let items = game.run(&format!("block {FURNACE}"))["items"].take();
    let stacks = items.as_array().unwrap().iter();
    stacks.map(|it| format!("{} {}", it["count"], it["item"].as_str().unwrap().replace("minecraft:", ""))).collect()
}

#[test]
fn logs_of_two_woods_make_a_table_and_a_pickaxe() {
    let folder = folder();
    let mut game = with_alex(&folder);
    assert_eq!(game.take_logs().iter().find(|line| line.contains("recipes.yml")), None);
    game.run(
        "give Alex stripped_birch_log
         give Alex oak_log 2
         player Alex craft birch_planks 4
         player Alex craft oak_planks 8
         player Alex craft stick 4
         player Alex craft crafting_table
         setblock 1 64 1 crafting_table
         player Alex craft wooden_pickaxe",
    );
    let planks = count(&mut game, "oak_planks") + count(&mut game, "birch_planks");
    assert_eq!((count(&mut game, "wooden_pickaxe"), count(&mut game, "stick"), planks), (1, 2, 3));
}

#[test]
fn an_admins_recipes_count_beside_one_with_a_mistake() {
    let recipes = "remove: [stick]
recipes:
  - {makes: diamond, ingredients: [dirt, drit]}
  - {makes: torch, count: 8, ingredients: [planks, coal], replace: true}
  - {makes: leather, smelt: rotten_flesh}
fuels: {paper: 200}";
    let folder = folder().with_file(RECIPES, recipes);
    let mut game = with_alex(&folder);
    assert_has(&game.take_log_with("recipes.yml:3"), &["drit", "dirt"]);
    load(&mut game, "rotten_flesh 2", "paper");
    game.run("player Alex close\ngive Alex oak_planks 3\ngive Alex coal\nplayer Alex craft torch 8\ntick step 500");
    game.refused("player Alex craft stick 4");
    assert_eq!(count(&mut game, "torch"), 8);
    assert_eq!(contents(&mut game), ["1 rotten_flesh", "1 leather"]);
}

#[test]
fn an_item_takes_200_ticks_and_a_coal_smelts_eight_whether_anyone_looks_or_not() {
    let folder = folder();
    let mut game = with_alex(&folder);
    load(&mut game, "raw_gold 10", "coal");
    game.step(199);
    assert_eq!(block(&mut game, FURNACE), "furnace[facing=east,lit=true]");
    assert_eq!(contents(&mut game), ["10 raw_gold"]);
    game.step(1);
    assert_eq!(contents(&mut game), ["9 raw_gold", "1 gold_ingot"]);
    game.run("player Alex close\ntick step 1400");
    assert_eq!(block(&mut game, FURNACE), "furnace[facing=east,lit=false]");
    assert_eq!(contents(&mut game), ["2 raw_gold", "8 gold_ingot"]);

    game.run(&format!("player Alex use {FURNACE}\nplayer Alex click 2 shift\nplayer Alex close"));
    assert_eq!((count(&mut game, "gold_ingot"), game.run("xp query Alex points")["points"].as_u64()), (8, Some(1)));
    assert_eq!(game.run("xp query Alex levels")["levels"], 1);
}

#[test]
fn a_furnace_makes_up_for_a_restart_and_an_absence_and_spills_when_broken() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn 0 64 0");
    load(&mut game, "sand 5", "lava_bucket");
    game.run("tick step 100\nplayer Alex leave\ntick step 300");
    game.stop();

    let mut game = Game::with_save(&folder);
    game.run("tick step 300\nplayer Alex spawn 0 64 0\ntick step 1");
    assert_eq!(contents(&mut game), ["2 sand", "1 bucket", "3 glass"]);
    game.run(&format!("player Alex break {FURNACE}\ntick step 400"));
    gather(&mut game);
    assert_eq!(["sand", "bucket", "glass"].map(|item| count(&mut game, item)), [2, 1, 3]);
    assert_eq!((status(&mut game)["world"].as_str(), game.faults()), (Some("world"), 0));
}
