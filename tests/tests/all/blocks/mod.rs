//! What blocks do by themselves, under the eyes of plugins and across restarts.

mod plugins;
mod protection;

use mortar_tests::{Folder, Game};

/// Names the block at a place in the main world, without its properties.
fn name_at(game: &mut Game, place: &str) -> String {
    let block = game.run(&format!("block {place}"))["block"].take();
    block.as_str().unwrap().trim_start_matches("minecraft:").split('[').next().unwrap().to_owned()
}

fn count(game: &mut Game, kind: &str) -> usize {
    game.run(&format!("entities @e[type={kind}]")).as_array().unwrap().len()
}

#[test]
fn a_restart_in_mid_flow_fall_and_fuse_ends_as_a_game_that_ran_on() {
    let [undisturbed, restarted] = [false, true].map(|restarts| {
        let folder = Folder::empty();
        let mut game = Game::with_save(&folder);
        game.run("setblock 0 70 0 water\n setblock 9 64 0 lava\n fill -20 100 0 -20 104 0 sand");
        game.run("fill 30 64 30 31 64 31 tnt\n setblock 29 64 30 fire\n setblock 2000 64 0 water\n tick step 22");
        assert_eq!([count(&mut game, "falling_block"), count(&mut game, "tnt")], [5, 1]);
        if restarts {
            let before = game.hash();
            game.stop();
            game = Game::with_save(&folder);
            assert_eq!(game.hash(), before);
        }
        game.run("tick step 200\n player Alex spawn 2000 64 20\n tick step 10");
        let places = ["-20 68 0", "-7 64 0", "31 63 31", "2001 64 0"];
        assert_eq!(places.map(|place| name_at(&mut game, place)), ["sand", "water", "air", "water"]);
        game.hash()
    });
    assert_eq!(undisturbed, restarted);
}

#[test]
fn the_console_starts_updates_unless_it_is_told_strict() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("setblock 0 70 0 sand\n setblock 2 70 0 sand strict\n fill 20 64 0 22 64 0 water");
    game.run("fill 40 64 0 42 64 0 water strict\n tick step 30");
    let places = ["0 70 0", "2 70 0", "19 64 0", "39 64 0"];
    assert_eq!(places.map(|place| name_at(&mut game, place)), ["air", "sand", "water", "air"]);
}

#[test]
fn a_huge_fill_runs_over_at_its_edges_at_a_bounded_pace() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("fill -60 100 -60 59 139 59 water\n tick step 5");
    let fallen = game.run("fill -60 99 -60 59 99 59 air strict")["blocks"].as_u64().unwrap();
    assert!((1..=1_024).contains(&fallen), "{fallen}");
}
