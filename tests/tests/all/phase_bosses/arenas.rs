//! The blocks that a boss sets go through the hooks, and come back.

use mortar_tests::assert_reloads_change_nothing;
use serde_json::json;

use super::*;
use crate::games::{plugin_figure, put_sign, sign_at};

const REGIONAL: &str = "isRegionalBoss: true\nspawnCooldown: 9";

fn builder(on_spawn: &str, on_removal: &str) -> Folder {
    bosses(&[("a", &format!("{REGIONAL}\nonSpawnBlockStates: [{on_spawn}]\nonRemoveBlockStates: [{on_removal}]"))])
}

fn blocks_at<const N: usize>(game: &mut Game, places: [&str; N]) -> [String; N] {
    places.map(|place| block(game, place).split('[').next().unwrap().to_owned())
}

#[test]
fn the_marshal_gives_back_a_building_however_he_goes_and_across_a_restart() {
    for (restarts, ending) in [(false, "em kill"), (true, "em kill"), (true, "kill @e[type=wither_skeleton]")] {
        let folder = Folder::bundled();
        let mut game = Game::with_save(&folder);
        game.run("fill -10 64 -10 10 65 10 oak_planks\nfill -3 64 -3 3 65 3 air\nplayer console spawn 0 64 0");
        game.run("em place boss cinder_marshal.yml\ntick step 2");
        assert_eq!(blocks_at(&mut game, ["10 64 0", "10 65 0"]), ["polished_blackstone_bricks", "shroomlight"]);
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        game.run(&format!("{ending}\ntick step 2"));
        // Only the clearing in the middle is not planks.
        assert_eq!(game.run("fill -10 64 -10 10 65 10 oak_planks")["blocks"], 7 * 7 * 2, "{ending}");
    }
}

#[test]
fn doors_bedrock_water_and_full_chests_are_as_they_were() {
    let folder = builder("'2,0,0/glass', '3,0,0/air', '4,0,0/glass', '5,0,0/glass'", "").with_plugin("probe");
    let mut game = Game::sim(&folder);
    game.run("setblock 2 64 0 oak_door[half=lower]\nsetblock 2 65 0 oak_door[half=upper]\nsetblock 3 64 0 bedrock");
    game.run("setblock 4 64 0 water\nsetblock 5 64 0 chest");
    let (world, chest) = (game.call(json!(["worlds.main-world"])), mortar_tests::block(5, 64, 0));
    game.call(json!(["blocks.set-chest-items", world, chest, [{ "item": "diamond", "count": 1, "lore": [] }]]));
    let places = ["2 64 0", "2 65 0", "3 64 0", "4 64 0", "5 64 0"];
    game.run("player console spawn 0 64 0\nem place boss a");
    assert_eq!(blocks_at(&mut game, places), ["glass", "oak_door", "air", "glass", "chest"]);
    game.run("em kill");
    assert_eq!(blocks_at(&mut game, places), ["oak_door", "oak_door", "bedrock", "water", "chest"]);
    assert_eq!(game.call(json!(["blocks.chest-items", world, chest]))[0]["count"], 1);
}

#[test]
fn a_bosss_water_dries_up_and_a_pit_that_it_ran_into_is_filled_in() {
    let folder = builder("'4,0,0/water', '6,-1,0/air'", "");
    let mut game = Game::sim(&folder);
    game.run("player console spawn 0 64 0\nem place boss a\ntick step 30");
    let places = ["4 64 0", "5 64 0", "6 63 0"];
    assert_eq!(blocks_at(&mut game, places), ["water"; 3]);
    game.run("em kill\ntick step 100");
    assert_eq!(blocks_at(&mut game, places), ["air", "air", "grass_block"]);
}

#[test]
fn a_sign_comes_back_with_its_text_whether_or_not_the_hooks_let_it_be_replaced() {
    let folder = builder("'2,0,0/glass'", "").with_plugin("probe");
    for (answer, during) in [("Allow", "glass"), ("Deny", "oak_sign")] {
        let mut game = Game::sim(&folder);
        let sign = put_sign(&mut game, [2, 64, 0]);
        game.on("probe", "allow-place", json!([["answer", answer]]));
        game.run("player console spawn 0 64 0\nem place boss a");
        assert_eq!(blocks_at(&mut game, ["2 64 0"]), [during]);
        game.run("em kill");
        assert_eq!(sign_at(&mut game, "world", [2, 64, 0]), sign, "{answer}");
    }
}

#[test]
fn what_the_removal_list_sets_stays_and_so_does_what_a_player_built() {
    let folder = builder("'2,0,0/iron_bars', '4,0,0/glass', '5,0,0/glass'", "'2,0,0/air', '3,0,0/gold_block'");
    let mut game = Game::sim(&folder);
    game.run(
        "setblock 2 64 0 iron_bars[north=true]\nfill 4 64 0 5 64 0 dirt\nplayer console spawn 0 64 0\nem place boss a",
    );
    game.run("setblock 4 64 0 bricks\nsetblock 5 64 0 air\nem kill");
    assert_eq!(blocks_at(&mut game, ["2 64 0", "3 64 0", "4 64 0", "5 64 0"]), ["air", "gold_block", "bricks", "dirt"]);
}

#[test]
fn a_protection_plugin_can_refuse_every_block_of_a_boss() {
    let lists = "onSpawnBlockStates: ['2,0,0/glass', '3,0,0/glass', '4,0,0/glass']";
    let folder = bosses(&[("a", &format!("{REGIONAL}\n{lists}\npowers: [corpse.yml]"))]).with_plugin("probe");
    for (hook, during, corpse) in [
        ("allow-place", ["air", "dirt", "barrier"], "air"),
        ("allow-break", ["glass", "dirt", "barrier"], "bone_block"),
    ] {
        let mut game = Game::sim(&folder);
        game.on("probe", hook, json!([["answer", "Deny"]]));
        game.run("setblock 3 64 0 dirt\nsetblock 4 64 0 barrier\nplayer console spawn 0 64 0\nem place boss a");
        assert_eq!(blocks_at(&mut game, ["2 64 0", "3 64 0", "4 64 0"]), during, "{hook}");
        game.run("kill @e[type=zombie]");
        assert_eq!(blocks_at(&mut game, ["2 64 0", "3 64 0", "4 64 0", "0 64 0"]), ["air", "dirt", "barrier", corpse]);
    }
}

#[test]
fn a_reset_takes_back_the_later_phases_blocks() {
    let first = format!("{REGIONAL}\nspawnLocations: ['world,0,64,0']\nonSpawnBlockStates: ['2,0,2/glass']");
    let folder = two_phases(&first, "onSpawnBlockStates: ['2,0,2/bricks', '3,-1,2/bricks']");
    let mut game = with_alex(&folder);
    game.step(1);
    hit(&mut game, 500.0);
    assert_eq!(blocks_at(&mut game, ["2 64 2", "3 63 2"]), ["bricks", "bricks"]);
    walk_away(&mut game);
    assert_eq!(blocks_at(&mut game, ["2 64 2", "3 63 2"]), ["glass", "grass_block"]);
    game.run("em kill");
    assert_eq!(block(&mut game, "2 64 2"), "air");
}

#[test]
fn two_bosses_on_one_spot_leave_nothing_of_each_other() {
    let folder = builder("'2,-1,0/glass'", "");
    write_boss(&folder, "b", &format!("{REGIONAL}\nentityType: HUSK\nonSpawnBlockStates: ['2,-1,0/bricks']"));
    for order in [["zombie", "husk"], ["husk", "zombie"]] {
        let mut game = Game::sim(&folder);
        game.run("player console spawn 0 64 0\nem place boss a\nem place boss b");
        order.iter().for_each(|kind| drop(game.run(&format!("kill @e[type={kind}]"))));
        assert_eq!(blocks_at(&mut game, ["2 63 0"]), ["grass_block"]);
    }
}

#[test]
fn the_largest_arena_comes_and_goes_within_the_fuel_even_if_its_boss_dies_half_way() {
    let cube = (0..4_096).map(|n| format!("'{},{},{}/glass'", 16 + n % 16, n / 256 - 16, n / 16 % 16));
    let folder = builder(&cube.collect::<Vec<_>>().join(","), "");
    for ticks in [3, 20] {
        assert_reloads_change_nothing(&folder, "phase-bosses", |game| {
            game.run("fill 16 48 0 31 63 15 stone\nplayer console spawn 0 64 0\nem place boss a\ntick step 1");
            game.step(ticks);
            assert_eq!(block(game, "31 63 15") == "glass", ticks == 20);
            game.run("em kill\ntick step 40");
            assert_eq!(game.run("fill 16 48 0 31 63 15 stone")["blocks"], 0);
            assert!(plugin_figure(game, "phase-bosses", "stored_bytes") < 100_000, "only the file is kept");
        });
    }
}

#[test]
fn an_arena_in_thousands_of_chunks_fits_the_fuel_too() {
    let field: Vec<String> = (0..4_096).map(|n| format!("'{},-1,{}/glass'", n % 64 * 15, n / 64 * 15)).collect();
    let folder = builder(&field.join(","), "");
    let mut game = Game::sim(&folder);
    game.run("player console spawn 0 64 0\nem place boss a\ntick step 20");
    assert_eq!(block(&mut game, "945 63 945"), "glass");
    game.run("em kill\ntick step 20");
    assert_eq!(
        (blocks_at(&mut game, ["945 63 945", "15 63 0"]), game.faults()),
        (["grass_block"; 2].map(String::from), 0)
    );
}

#[test]
fn old_block_names_are_mapped() {
    let old = "'1,0,2/minecraft:grass', '2,0,2/GRASS_PATH', '3,0,2/chain[axis=x]', '4,0,2/cauldron[level=2]', \
               '5,0,2/cobblestone_wall[east=true]'";
    let folder = builder(old, "");
    let mut game = Game::sim(&folder);
    game.run("player console spawn 0 64 0\nem place boss a");
    assert_eq!(
        blocks_at(&mut game, ["1 64 2", "2 64 2", "3 64 2", "4 64 2", "5 64 2"]),
        ["short_grass", "dirt_path", "iron_chain", "water_cauldron", "cobblestone_wall"]
    );
    assert!(block(&mut game, "5 64 2").contains("east=low"));
}
