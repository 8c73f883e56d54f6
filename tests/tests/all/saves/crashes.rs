use std::{
    env,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use mortar_data::Random;
use mortar_tests::{Folder, Game, Process, assert_has, hostile::TO_MID_WAVE, sockets::get};

use super::SAVE;
use crate::MORTAR;

/// `MORTAR_KILL_ROUNDS` sets the number of rounds.
#[test]
fn after_sigkill_the_save_holds_one_whole_tick_and_the_wave_goes_on() {
    const ROUNDS_PER_GAME: u64 = 10;
    let rounds = env::var("MORTAR_KILL_ROUNDS").map_or(6, |rounds| rounds.parse().unwrap());
    let mut random = Random::new(1, "kills");
    for first in (0..rounds).step_by(ROUNDS_PER_GAME as usize) {
        let folder = Folder::bundled().with_plugin("ledger").with_settings("", "autosave-seconds: 1");
        let [mut game, mut witness] = [Game::with_save(&folder), Game::sim(&folder)];
        for game in [&mut game, &mut witness] {
            game.run(&format!("{TO_MID_WAVE}\n ledger pave"));
        }
        let paving_began = game.tick();
        game.stop();

        for round in first..rounds.min(first + ROUNDS_PER_GAME) {
            let promised_tick = kill_at_random(&folder, round, &mut random);
            let mut game = Game::with_save(&folder);
            assert!(game.tick() >= promised_tick, "round {round} lost a finished save");
            // This tick is not saved. It shows that the game goes on as if it had never stopped.
            game.step(1);
            assert!(game.tick() >= witness.tick(), "round {round} went back in time");
            witness.step(game.tick() - witness.tick());
            assert_eq!(game.hash(), witness.hash(), "round {round}");
            assert_eq!(game.run("etd status"), witness.run("etd status"));

            let paved = game.tick() - paving_began;
            assert!(paved > 400 || game.run("etd status")["state"] == "DEFENSIVE_PHASE");
            assert_eq!(game.run("ledger show")["paved"], paved);
            assert_eq!(game.run(&format!("block {paved} 100 0 world"))["block"], "minecraft:air");
            for x in 0..paved {
                assert_eq!(game.run(&format!("block {x} 100 0 world"))["block"], "minecraft:gold_block");
            }
        }
        assert!(witness.tick() > paving_began + 1);
    }
}

/// Kills a server that is starting, or saving as fast as it can. Returns a tick that it had said was saved.
fn kill_at_random(folder: &Folder, round: u64, random: &mut Random) -> u64 {
    let mut wait = |most_ms: u64| thread::sleep(Duration::from_micros(random.next_u64() % (most_ms * 1_000)));
    if round % 5 == 4 {
        let mut command = Command::new(MORTAR);
        let mut server = command
            .args(["run", "--listen", "127.0.0.1:0"])
            .arg(folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait(150);
        server.kill().and_then(|()| server.wait()).unwrap();
        return 0;
    }
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command("tick sprint 1");
    let promised_tick = server.attempt("save-all")["tick"].as_u64().unwrap();
    (0..40).for_each(|_| server.send("tick sprint 1\nsave-all"));
    wait(60);
    promised_tick
}

#[test]
fn a_running_server_saves_by_itself() {
    let folder = Folder::empty().with_settings("", "autosave-seconds: 1");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command("tick freeze\n world create marker");
    let is_saved = || {
        thread::sleep(Duration::from_millis(200));
        let copy = Folder::empty().with_file(SAVE, folder.read(SAVE));
        copy.write("saves/game.db-wal", folder.read("saves/game.db-wal"));
        Game::with_save(&copy).run("worlds")[1]["name"] == "marker"
    };
    assert!((0..600).any(|_| is_saved()));
}

#[test]
fn the_log_of_a_save_that_was_moved_away_is_not_applied_to_a_new_one() {
    let folder = Folder::empty();
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command("fill 0 70 0 99 70 99 stone\n save-all");
    drop(server);
    folder.remove(SAVE);
    assert_eq!(Game::with_save(&folder).run("block 0 70 0")["block"], "minecraft:air");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_last_good_save_stays() {
    let folder = Folder::empty();
    let script = r#"ulimit -f 400 && exec "$0" run --listen 127.0.0.1:0 --web 127.0.0.1:0 "$1" --json"#;
    let mut server = Process::start(Command::new("sh").args(["-c", script, MORTAR]).arg(folder.path()));
    let good = server.command("tick freeze\n setblock 0 70 0 stone\n save-all\n hash");
    (0..4).for_each(|row| drop(server.command(&format!("fill 0 80 {0} 15999 80 {0} dirt", row * 16))));

    assert_has(server.attempt("save-all")["text"].as_str().unwrap(), &["could not be saved", "full"]);
    assert_has(&server.wait_for_log("cannot save"), &[SAVE, "The last good save stays"]);
    let web = server.address("the web page is at");
    assert_has(&get(web, "/healthz"), &[" 503 ", "cannot save saves/game.db"]);
    assert_has(&get(web, "/metrics"), &["\nmortar_save_failing 1\n"]);
    assert_eq!(server.command("tick step 700\n block 5 80 0")["block"], "minecraft:dirt", "the game goes on");
    assert_eq!(server.stop(), Some(1));
    assert_eq!(Game::with_save(&folder).run("hash"), good);
}

#[cfg(unix)]
#[test]
fn a_plugin_hears_of_a_write_that_the_disk_refuses() {
    let folder = Folder::probed().with_settings("", "grants: {probe: [write-files]}");
    let script = r#"ulimit -f 2000 && exec "$0" run --listen 127.0.0.1:0 --web off "$1" --json"#;
    Game::with_save(&folder).stop();
    let mut server = Process::start(Command::new("sh").args(["-c", script, MORTAR]).arg(folder.path()));
    let answer = server.command(r#"probe call [["write-zeroes", "config.yml", 3000000]]"#);
    assert_has(answer[0]["Err"]["Invalid"].as_str().unwrap(), &["cannot write plugins/Probe/config.yml"]);
    assert_eq!(folder.read_text("plugins/Probe/config.yml"), "greeting: hello\n");
    assert_eq!(folder.names_in("plugins/Probe"), ["config.yml", "notes"]);
}
