//! A recording is all that a replay needs.

use mortar_tests::{Finished, Folder, Game, Process, assert_has, guest, hostile::TO_MID_WAVE, mortar};

use crate::{MORTAR, drop_in::reworded};

const FILE: &str = "game.recording";
/// A frame starts with its length and its checksum.
const FRAME_HEADER_BYTES: usize = 8;

#[test]
fn a_real_time_game_replays_without_its_folder() {
    let limits = "  probe: {fuel-per-tick: 1000000000000, milliseconds-per-tick: 100}\ngrants: {probe: [write-files]}";
    let folder = Folder::bundled().with_plugin("probe").with_settings("", limits);
    let mut earlier = Game::with_save(&folder);
    earlier.run(&format!("{TO_MID_WAVE}\n in world fill 0 70 0 40 70 40 gold_block"));
    earlier.stop();

    let elsewhere = Folder::empty();
    let mut server = Process::run(MORTAR, folder.path(), &["--record", elsewhere.path().join(FILE).to_str().unwrap()]);
    server.command("in world summon pig 20 72 20\n etd place basic 4 4");
    for (ending, cause) in [(r#"["spin", 1000000000000]"#, "ran out of time"), (r#"["recurse"]"#, "overflowed")] {
        server.attempt(&format!(r#"probe call [["files.copy-to-state", "config.yml", "lost"], {ending}]"#));
        server.wait_for_log(cause);
    }
    for content in ["first", "second"] {
        folder.write("plugins/Probe/config.yml", content);
        server.command(&format!(
            r#"probe call [["files.copy-to-state", "config.yml", "{content}"], ["files.write", "a", "b"]]"#
        ));
    }
    folder.write("plugins/eternal-td.wasm", reworded(&folder.read("plugins/eternal-td.wasm")));
    folder.write("plugins/ledger.wasm", guest("ledger"));
    server.wait_for_log("swapped in eternal-td");
    server.wait_for_log("loaded ledger");
    server.command(
        r#"ledger pave
        etd reload
        probe call [["timers.set", "end", 10]]"#,
    );
    server.wait_for_log("heard [\"timer\"");
    let last = server.command("tick freeze\n backup\n hash")["hash"].take();
    assert_eq!(server.stop(), Some(0));
    drop(folder);

    let replayed = replay(&elsewhere);
    assert_has(&replayed.stdout, &["Every hash matches", last.as_str().unwrap(), "ran out of time", "overflowed"]);
    assert_eq!(replayed.status, Some(0));
}

#[test]
fn the_first_tick_that_differs_is_named() {
    // The start and the first 7 ticks of one game, then the rest of one whose pig stands elsewhere.
    let [ours, theirs] =
        ["0", "5"].map(|x| frames(&record(&format!("summon pig {x} 64 0\ntick step 20\n")).read(FILE)));
    let later = 2 * (20 - 7);
    let spliced = [&ours[..ours.len() - later], &theirs[theirs.len() - later..]].concat().concat();
    let replayed = replay(&Folder::empty().with_file(FILE, spliced));
    assert_has(&replayed.stdout, &["Tick 8 differs"]);
    assert_eq!(replayed.status, Some(1));
}

#[test]
fn a_file_that_is_cut_short_replays_as_far_as_it_goes_and_a_damaged_one_is_refused() {
    let folder = record("tick step 20\n");
    let mut bytes = folder.read(FILE);
    folder.write(FILE, &bytes[..bytes.len() - 3]);
    assert_has(&replay(&folder).stdout, &["Replayed 19 ticks", "cut short"]);

    *bytes.last_mut().unwrap() ^= 1;
    for (content, cause) in [(&bytes[..], "is damaged"), (&bytes[..30], "ends before"), (b"text", "not a recording")] {
        folder.write(FILE, content);
        let replayed = replay(&folder);
        assert_has(&replayed.stderr, &[cause]);
        assert_eq!(replayed.status, Some(1));
    }
}

#[test]
fn recording_replaces_no_other_file() {
    let folder = Folder::empty().with_file(FILE, "precious");
    assert_has(&simulate(&folder, "").stderr, &["is not a recording"]);
    assert_eq!(folder.read_text(FILE), "precious");
}

fn record(script: &str) -> Folder {
    let folder = Folder::empty();
    assert_eq!(simulate(&folder, script).status, Some(0));
    folder
}

fn simulate(folder: &Folder, script: &str) -> Finished {
    let file = folder.path().join(FILE);
    mortar(MORTAR, &["sim", folder.path().to_str().unwrap(), "--record", file.to_str().unwrap()], script)
}

fn replay(folder: &Folder) -> Finished {
    mortar(MORTAR, &["replay", folder.path().join(FILE).to_str().unwrap(), "--verbose"], "")
}

/// The signature's line, then each frame. A tick is two frames: its input and its hash.
fn frames(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let signature_bytes = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let mut frames = vec![bytes.split_off(..signature_bytes).unwrap().to_vec()];
    while let Some(&length) = bytes.first_chunk() {
        frames.push(bytes.split_off(..FRAME_HEADER_BYTES + u32::from_le_bytes(length) as usize).unwrap().to_vec());
    }
    frames
}
