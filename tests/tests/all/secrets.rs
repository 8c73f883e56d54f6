//! No secret leaves `server.yml`, and what holds players' data is for its owner alone.

use mortar_tests::{Folder, Process, assert_has, mortar};

use crate::MORTAR;

/// What each frame of a recording holds.
pub fn unpacked(recording: &[u8]) -> String {
    let (mut rest, mut text) = (&recording["Mortar recording 2\n".len()..], String::new());
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let frame;
        (frame, rest) = after.split_at(u32::from_le_bytes(header[..4].try_into().unwrap()) as usize);
        text += &String::from_utf8_lossy(&lz4_flex::decompress_size_prepended(frame).unwrap());
    }
    text
}

#[test]
fn no_secret_is_in_a_recording_or_the_log() {
    let secrets =
        "auth: velocity\nvelocity-secret: Zq7xA\nrcon-password: Zq7xB\n# rcon-password: Zq7xC\nrcon-listen: 0\n";
    let folder = Folder::empty().with_plugin("ledger").with_settings("", secrets);
    let recording = folder.text_of("game.rec");
    let mut server = Process::run(MORTAR, folder.path(), &["--record", &recording]);
    server.command("plugin reload ledger");
    folder.write("server.yml", "motd: Hi\nrcon-password:Zq7xD\nweb: on\n");
    server.command("plugin reload ledger");
    assert_has(&server.wait_for_log("server.yml:2"), &["rcon-password"]);
    let said = format!("{:?}", server.passed_over);
    assert_eq!(server.stop(), Some(0));

    let replayed = mortar(MORTAR, &["replay", &recording, "--verbose"], "");
    assert_eq!(replayed.status, Some(0));
    let checked = mortar(MORTAR, &["check", &folder.text_of("")], "");
    let recorded = unpacked(&folder.read("game.rec"));
    assert_has(&recorded, &["plugin reload ledger"]);
    assert!([recorded, said, replayed.stdout, checked.stdout].iter().all(|text| !text.contains("Zq7x")));
}

#[test]
fn an_earlier_recording_is_kept() {
    let folder = Folder::empty();
    for ticks in [3, 4, 5] {
        mortar(
            MORTAR,
            &["sim", &folder.text_of(""), "--record", &folder.text_of("game.rec")],
            &format!("tick step {ticks}"),
        );
    }
    for (file, ticks) in [("game.rec.1", 3), ("game.rec.2", 4), ("game.rec", 5)] {
        assert_has(
            &mortar(MORTAR, &["replay", &folder.text_of(file)], "").stdout,
            &[&format!("Replayed {ticks} ticks")],
        );
    }
}

#[cfg(unix)]
#[test]
fn saves_backups_recordings_and_settings_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt as _;

    let (folder, restored) = (Folder::bundled(), Folder::empty());
    folder.remove("plugins");
    let mut server = Process::run(MORTAR, folder.path(), &["--record", &folder.text_of("game.rec")]);
    let backup = server.command("backup")["file"].as_str().unwrap().to_owned();
    mortar(MORTAR, &["restore", &folder.text_of(&backup), &restored.text_of("")], "");
    let own = ["server.yml", "game.rec", "saves", "saves/game.db", "saves/game.db-wal", &backup]
        .map(|path| folder.path().join(path));
    for path in own.into_iter().chain(["server.yml", "saves/game.db"].map(|path| restored.path().join(path))) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}
