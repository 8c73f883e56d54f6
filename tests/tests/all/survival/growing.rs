//! Farms and trees.

use mortar_tests::Game;

use super::{block, count, folder, mine, with_alex};
use crate::games::inventory;

fn has_in_row(game: &mut Game, y: i32, z: i32, start: &str) -> usize {
    (1..=20).filter(|x| block(game, &format!("{x} {y} {z}")).starts_with(start)).count()
}

fn leaves_around(game: &mut Game) -> usize {
    (65..72).flat_map(|y| (-2..=2).map(move |z| (y, z))).map(|(y, z)| has_in_row(game, y, z, "oak_leaves")).sum()
}

/// Has Alex plant a sapling at 3 64 0, and feed it until it is a tree.
fn raise_a_tree(game: &mut Game) {
    game.run("give Alex oak_sapling\nplayer Alex use 3 63 0\ngive Alex bone_meal 64");
    game.step_until(60, |game| {
        game.run("player Alex use 3 64 0");
        block(game, "3 64 0").starts_with("oak_log")
    });
}

#[test]
fn a_hoe_seeds_and_bone_meal_make_wheat() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run("give Alex wooden_hoe\ngive Alex wheat_seeds\ngive Alex bone_meal 9\nplayer Alex use 2 63 0");
    game.run("player Alex hold 1\nplayer Alex use 2 63 0\nplayer Alex hold 2");
    assert_eq!(block(&mut game, "2 64 0"), "wheat[age=0]");
    (0..9).for_each(|_| drop(game.run("player Alex use 2 64 0")));
    assert!((5..=7).contains(&count(&mut game, "bone_meal")));
    mine(&mut game, "2 64 0");
    assert!(inventory(&mut game, "Alex").contains(&"1 wooden_hoe[damage=1]".to_owned()));
    assert!(count(&mut game, "wheat") == 1 && (1..=4).contains(&count(&mut game, "wheat_seeds")));
}

#[test]
fn watered_rows_grow_dark_ones_do_not_and_dry_farmland_turns_to_dirt() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run(
        "fill 1 63 2 20 63 2 water
         fill 1 63 3 20 63 5 farmland
         fill 1 64 4 20 64 4 wheat
         fill 0 62 -11 21 66 -9 stone
         fill 1 63 -10 20 63 -10 farmland[moisture=7]
         fill 1 64 -10 20 64 -10 wheat
         fill 1 63 12 20 63 12 farmland
         tick step 8000",
    );
    assert!(has_in_row(&mut game, 63, 3, "farmland[moisture=7]") >= 18);
    assert!(has_in_row(&mut game, 64, 4, "wheat[age=0]") <= 9);
    assert_eq!(has_in_row(&mut game, 64, -10, "wheat[age=0]"), 20);
    assert!(has_in_row(&mut game, 63, 12, "dirt") >= 18);
}

#[test]
fn a_planted_cane_grows_and_a_wild_one_stays_out_of_the_save() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run(
        "fill 1 63 2 20 63 2 water
         fill 1 64 3 20 64 3 sugar_cane
         fill 2 64 1 20 64 1 sugar_cane[age=15]
         give Alex sugar_cane
         player Alex use 1 63 1",
    );
    assert_eq!(block(&mut game, "1 64 1"), "sugar_cane[age=1]");
    game.step(4_000);
    assert!(has_in_row(&mut game, 65, 1, "sugar_cane") >= 14);
    assert_eq!(has_in_row(&mut game, 64, 3, "sugar_cane[age=0]"), 20);
}

#[test]
fn a_felled_trees_leaves_decay_and_placed_ones_stay() {
    let folder = folder();
    let mut game = with_alex(&folder);
    raise_a_tree(&mut game);
    let crown = leaves_around(&mut game);
    assert!(crown > 40, "{crown}");
    game.run("clear Alex\ngive Alex oak_leaves\nplayer Alex use 3 64 0 south\ngive Alex shears");
    game.run("player Alex break 3 65 0\ntick step 500");
    assert_eq!(leaves_around(&mut game), crown);
    for y in 64..70 {
        game.attempt(&format!("player Alex break 3 {y} 0"));
    }
    let carried = inventory(&mut game, "Alex");
    game.step(500);
    assert_eq!((leaves_around(&mut game), block(&mut game, "3 64 1").contains("persistent=true")), (0, true));
    // The leaves went in Alex's name, but not by the shears.
    assert!(carried.iter().all(|stack| inventory(&mut game, "Alex").contains(stack)));
    assert_eq!(count(&mut game, "oak_leaves"), 0);
}

#[test]
fn a_claim_stops_a_strangers_hoe_and_branches_and_lets_its_owner_farm() {
    let folder = folder().with_plugin("claims");
    let mut game = with_alex(&folder);
    game.run("player Sam spawn 3 64 -3\nas Sam claim\ngive Alex iron_hoe\nplayer Alex use 1 63 -1\nclear Alex");
    game.run("give Sam iron_hoe\nplayer Sam use 1 63 -2");
    assert!(
        block(&mut game, "1 63 -1").starts_with("grass_block") && block(&mut game, "1 63 -2").starts_with("farmland")
    );
    raise_a_tree(&mut game);
    let mut leaves_at = |z| (65..72).map(|y| has_in_row(&mut game, y, z, "oak_leaves")).sum::<usize>();
    assert_eq!((leaves_at(-1), leaves_at(1) > 10), (0, true));
}
