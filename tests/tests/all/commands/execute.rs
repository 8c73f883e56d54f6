use mortar_tests::{Folder, Game};
use serde_json::json;

use super::{heard, names, place_of};

#[test]
fn as_changes_who_acts_and_at_changes_where() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 5 64 5\n world create other\n in other player Bo spawn -7 64 3");
    game.run("execute as Alex run setblock ~ 70 ~ stone");
    assert_eq!([game.text("block 0 70 0"), game.text("block 5 70 5")], ["minecraft:stone", "minecraft:air"]);
    assert_eq!(game.run("execute as @a at @s run setblock ~ ~5 ~ gold_block")["count"], 2);
    assert_eq!([game.text("block 5 69 5"), game.text("block -7 69 3 other")], ["minecraft:gold_block"; 2]);
    game.run("execute in other positioned 1 80 2 positioned ~1 ~ ~ run tp Alex ~ ~ ~");
    assert_eq!(place_of(&mut game, "Alex"), json!(["other", 2.5, 80.0, 2.5]));
    game.run("execute in minecraft:overworld positioned as Bo rotated 90 0 run tp Alex ^ ^ ^2");
    assert_eq!(place_of(&mut game, "Alex"), json!(["world", -8.5, 64.0, 3.5]));
    heard(&mut game);
    game.run("execute as @a run say hi");
    assert_eq!(heard(&mut game), ["@a: [Alex] hi", "@a: [Bo] hi"]);
    assert_eq!(names(&mut game, "entities @a"), ["Alex", "Bo"], "no stand-in was made for the console");
}

#[test]
fn tests_decide_whether_the_command_runs() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 0 64 0\n setblock 3 64 3 oak_stairs[facing=east,half=top]");
    heard(&mut game);
    for (steps, runs) in [
        ("if entity Alex", true),
        ("if entity Nobody", false),
        ("unless entity @e[type=pig]", true),
        ("at Alex if block ~ ~-1 ~ minecraft:grass_block", true),
        ("if block 3 64 3 oak_stairs[facing=east]", true),
        ("if block 3 64 3 oak_stairs[facing=west]", false),
        ("unless block 3 64 3 oak_stairs", false),
        ("as @e[type=pig]", false),
    ] {
        game.run(&format!("execute {steps} run say yes"));
        assert_eq!(heard(&mut game).len(), usize::from(runs), "{steps}");
    }
    assert_eq!(game.text("execute if entity @a"), "The test passed");
    assert_eq!(game.refused("execute if entity @e[type=pig]"), "the test failed");
    assert!(
        game.refused("execute as @e[type=pig] store result score a b run say x").contains("no such step as `store`")
    );
    assert!(game.refused("execute as Alex").contains("ends with `run"));
}

#[test]
fn it_lends_no_permission_and_cannot_run_away() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n player Boss spawn\n op Boss\n permission add Alex mortar.command.execute");
    assert!(game.refused("as Alex execute as Boss run op Alex").contains("you may not use `op`"));
    assert!(game.refused("as Alex execute as Boss run etd join tutorial").contains("only operators"));
    game.run("execute as Alex run give @s diamond");
    assert_eq!(game.run("clear Alex diamond 0")["count"], 1);

    (0..40).for_each(|_| drop(game.run("summon pig")));
    assert!(game.refused("execute as @e as @e run summon pig").contains("at most 1024 times"));
    assert!(game.refused("execute as @e run in world execute as @e run summon pig").contains("at most 1024 times"));
    assert_eq!(names(&mut game, "entities @e[type=pig]").len(), 40);
    // The second run finds its pig gone.
    game.run("execute as @e[type=pig] run kill @e[type=pig]");
    assert!(game.refused("execute as @a at @s run tp @s ~ ~ ~ ~ nowhere").contains("PITCH must be a number"));
}
