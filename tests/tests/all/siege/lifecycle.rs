//! Reloads, restarts and replays in mid-siege.

use std::{
    io::Write as _,
    process::{Command, Stdio},
};

use mortar_tests::{assert_has, assert_reloads_change_nothing};

use super::*;
use crate::MORTAR;

/// Digging, climbing, filling, every variant, a goal that moves and a wall that changes behind the horde's back.
fn mid_siege() -> String {
    let variants = ["sprinter", "leaper", "bomber", "screamer", "healer", "juggernaut", "necromancer", "splitter"];
    let variants: String = variants.iter().map(|variant| format!("siege spawn 1 0 64 12 {variant}\n")).collect();
    format!(
        "fill -6 62 -6 6 63 6 water\n {} player Alex spawn 0 64 0\n effect give Alex resistance 1000 4
        fill 20 64 0 20 70 0 obsidian\n {} siege spawn 12 0 64 10\n siege spawn 4 24 64 0\n {variants}
        siege start\n siege phase 12\n time set night\n tick step 90
        player Alex walk 2 64 -2\n fill -3 64 3 3 66 3 oak_planks\n damage @e[type=zombie,limit=24] 19 magic\n tick step 120",
        hut("stone"),
        villager("20 71 0"),
    )
}

#[test]
fn reloads_in_mid_siege_change_nothing() {
    assert_reloads_change_nothing(&folder(), "siege", |game| {
        game.run(&mid_siege());
        assert!(count(game, "blocks_broken") > 0 && count(game, "blocks_placed") > 0);
    });
}

#[test]
fn a_restart_in_mid_siege_changes_nothing() {
    let [straight, restarted] = [false, true].map(|restarts| {
        let folder = folder();
        let mut game = Game::with_save(&folder);
        game.run(&format!("{} {} siege spawn 3 0 64 6", hut("iron_block"), villager("0 64 0")));
        game.step_until(100, |game| !breaches(game).is_empty());
        game.step(4);
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        game.step_until(200, villager_is_hurt);
        (game.tick(), zombies(&mut game, "x"), game.run("siege status"))
    });
    assert_eq!(straight, restarted);
}

#[test]
fn a_replay_has_the_same_hashes_with_either_solver() {
    let (folder, elsewhere) = (folder(), Folder::empty());
    let recording = elsewhere.path().join("siege.recording");
    let run = |solver: &str, command: &mut Command, input: &str| {
        let mut child =
            command.env("MORTAR_SOLVER", solver).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    // A small field, since the GPU may be a software one.
    let lines = format!("siege config flowMargin 8\n siege config flowRecomputeInterval 40\n {}", mid_siege());
    run("cpu", Command::new(MORTAR).arg("sim").arg(folder.path()).arg("--record").arg(&recording), &lines);
    let replayed = run("gpu", Command::new(MORTAR).arg("replay").arg(&recording), "");
    assert_has(&replayed, &["Every hash matches"]);
}

#[test]
fn an_idle_plugin_does_next_to_nothing() {
    let folder = folder();
    let mut game = scene(
        &folder,
        &format!("{} time set night\n siege spawn 5 9 64 0\n tick step 20\n siege stop", villager("0 64 0")),
    );
    let (before, _) = fuel(&game);
    game.step(100);
    assert!(fuel(&game).0 - before < 100 * 5_000);
    assert_eq!(count(&mut game, "zombies"), 0);
}

#[test]
fn zombies_dig_to_a_second_goal_far_from_the_first() {
    let folder = folder();
    let far_hut =
        "fill 997 64 -3 1003 67 3 stone hollow\n fill 998 64 -2 1002 64 2 air\n player Alex spawn 1000 64 0\n";
    let mut game = scene(&folder, &format!("{} {} {far_hut}", hut("bedrock"), villager("0 64 0")));
    game.run("siege spawn 20 0 64 10\n siege spawn 2 1010 64 0");
    game.step_until(300, |game| health(game, "Alex") < 20.0);
}
