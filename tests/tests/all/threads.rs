//! The game is the same on any number of threads.

use std::process::Command;

use mortar_tests::{Folder, Game, Process, all_plugins, assert_has};
use mortar_world::Threads;

use crate::MORTAR;

#[test]
fn all_the_games_together_have_the_same_hashes_on_one_two_and_seven_threads() {
    let folder = Folder::bundled().with_settings("", "");
    let [one, two, seven] = [1, 2, 7].map(|threads: usize| {
        let mut game = Game::sim(&folder);
        game.server.universe_mut().threads = Threads::new(threads.try_into().unwrap()).unwrap();
        game.run(&format!("{}\n{}", all_plugins::OPENING, all_plugins::new_games(0)));
        game.run("player Settler spawn\n as Settler survival\n tick step 5");
        // Many batches of zombies, which jostle, fall, burn and swim, and others on land that is made as they walk.
        game.run("fill 8 64 10 12 64 14 lava\n fill -14 62 8 -8 63 14 water\n fill -6 55 24 6 63 28 air");
        game.run("siege spawn 20000 0 64 20\n execute as Settler at @s run siege spawn 3000 ~ ~ ~12");
        let mut hashes = Vec::new();
        for _ in 0..10 {
            all_plugins::MOVES.into_iter().for_each(|line| drop(game.attempt(line)));
            game.step(12);
            hashes.push(game.hash());
        }
        assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
        let zombies = game.server.universe().entities.count();
        assert!(zombies > 20_000, "only {zombies} entities are left");
        hashes
    });
    assert_eq!(one, two);
    assert_eq!(one, seven);
}

#[test]
fn a_recording_from_seven_threads_replays_on_one() {
    let (folder, elsewhere) = (Folder::bundled().with_settings("", ""), Folder::empty());
    let recording = elsewhere.path().join("recording");
    let mut command = Command::new(MORTAR);
    command.args(["run", "--json", "--listen", "127.0.0.1:0", "--web", "off"]).arg(folder.path());
    let mut server = Process::start(command.arg("--record").arg(&recording).env("MORTAR_THREADS", "7"));
    server.command("tick freeze\n player Alex spawn 0 64 0\n siege spawn 9000 0 64 20\n tick step 15");
    assert_eq!(server.stop(), Some(0));

    let replay = |threads: &str| {
        let output =
            Command::new(MORTAR).arg("replay").arg(&recording).env("MORTAR_THREADS", threads).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert_has(&replay(" 1 "), &["Every hash matches"]);
    for wrong in ["0", "-1", "many", "1000"] {
        assert_has(&replay(wrong), &[&format!("MORTAR_THREADS: `{wrong}` is not a whole number from 1 to 256")]);
    }
}
