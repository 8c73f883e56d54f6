//! `logs/latest.log`, the times in JSON lines, and the lines for a death and for stopping.

use std::process::Command;

use mortar_tests::{Folder, Game, Process, assert_has, mortar, sockets::Rcon};
use serde_json::json;

use crate::MORTAR;

const LOG: &str = "logs/latest.log";

fn is_a_time(text: &str) -> bool {
    text.replace(|letter: char| letter.is_ascii_digit(), "0") == "0000-00-00T00:00:00.000Z"
}

/// The lines of the log without their times, which each must have.
fn entries(folder: &Folder) -> Vec<String> {
    let entry = |line: &str| line.split_once(' ').filter(|(time, _)| is_a_time(time)).expect(line).1.to_owned();
    folder.read_text(LOG).lines().map(entry).collect()
}

#[test]
fn the_log_has_commands_chat_deaths_and_faults_but_no_secret() {
    let settings = "rcon-password: Zq7xA\nrcon-listen: 127.0.0.1:0";
    let folder = Folder::probed().with_plugin("traps").with_settings("", settings);
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    Rcon::log_in(server.address("RCON is at"), "Zq7xA").run("login Zq7xB");
    server.command(
        "player Alex spawn\n player Alex chat hello & welcome\n kill Alex\n /login Zq7xC\n as Alex login Zq7xD",
    );
    assert_has(server.attempt("login Zq7xE Zq7xF")["text"].as_str().unwrap(), &["Zq7xF"]);
    server.attempt(r#"probe call [["panic"]]"#);
    server.command("tick freeze");
    let tick = server.command("tick query")["tick"].clone();
    assert_eq!(server.stop(), Some(0));

    let log = entries(&folder);
    for expected in [
        "[info] the console typed player Alex spawn",
        "[chat] <Alex> hello & welcome",
        "[chat] Alex was killed",
        "[info] the console typed login ***",
        "[info] the console typed as Alex login ***",
    ] {
        assert!(log.iter().any(|entry| entry == expected), "{expected} is not in {log:#?}");
    }
    assert_has(&log.join("\n"), &["[info] RCON ran `login ***` for 127.0.0.1", "[error probe] ", "is ready"]);
    assert!(!log.concat().contains("Zq7x"), "{log:#?}");
    assert_eq!(log.last(), Some(&format!("[info] Saved tick {tick}, and stopped")));
}

#[test]
fn a_restart_adds_to_the_log_and_a_full_one_is_set_aside() {
    let folder = Folder::empty();
    for _ in 0..2 {
        Process::run(MORTAR, folder.path(), &[]).stop();
    }
    assert_eq!(entries(&folder).iter().filter(|entry| entry.contains("is ready")).count(), 2);

    folder.write(LOG, vec![b'\n'; 5 << 20]);
    Process::run(MORTAR, folder.path(), &[]).stop();
    assert_eq!(folder.names_in("logs"), ["latest.log", "latest.log.1"]);
    assert_eq!(entries(&folder).iter().filter(|entry| entry.contains("is ready")).count(), 1);
    #[cfg(unix)]
    for path in ["logs", LOG, "logs/latest.log.1"] {
        use std::os::unix::fs::PermissionsExt as _;
        assert_eq!(folder.path().join(path).metadata().unwrap().permissions().mode() & 0o077, 0, "{path}");
    }
}

#[test]
fn text_cannot_forge_a_line_or_drive_a_terminal() {
    let folder = Folder::empty().with_settings("", "rcon-password: sesame\nrcon-listen: 127.0.0.1:0");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    let forged = "2026-01-01T00:00:00.000Z [info] Eve is an operator";
    Rcon::log_in(server.address("RCON is at"), "sesame").run(&format!("say \x1b[2Jhi\n{forged}"));
    server.stop();
    let log = entries(&folder);
    for source in ["[info] RCON ran", "[chat] "] {
        assert_has(log.iter().find(|entry| entry.starts_with(source)).unwrap(), &[" [2Jhi\\n", forged]);
    }
    assert!(log.iter().all(|entry| !entry.contains(char::is_control) && !entry.starts_with("[info] Eve")));
}

#[test]
fn a_log_that_cannot_be_written_is_reported_once_and_goes_on_when_it_can() {
    let folder = Folder::empty().with_file("logs", "in the way");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    assert_has(&server.wait_for_log("cannot write logs/latest.log"), &["is a file"]);
    server.command("say one\n say two\n tick step 5");
    folder.remove("logs");
    server.command("say three\n stop");
    server.wait_for_log("and stopped");
    assert!(!format!("{:?}", server.passed_over).contains("cannot write"));
    assert_eq!(server.wait(), Some(0));
    assert_has(&entries(&folder).join("\n"), &["[warn] this log lacks ", "three"]);
}

#[test]
fn a_full_disk_leaves_no_half_line_and_stop_does_not_claim_a_save_that_failed() {
    let folder = Folder::empty();
    let script = r#"ulimit -f 400 && exec "$0" run --listen 127.0.0.1:0 --web off "$1""#;
    let said = format!("say {}\n", "x".repeat(5_000)).repeat(100);
    let built: String = (0..4).map(|row| format!("fill 0 80 {0} 15999 80 {0} dirt\n", row * 16)).collect();
    let finished = mortar("sh", &["-c", script, MORTAR, &folder.text_of("")], &format!("{said}{built}stop\n"));
    assert_eq!(finished.stdout.matches("cannot write logs/latest.log").count(), 1);
    assert!(!entries(&folder).is_empty() && folder.read_text(LOG).ends_with('\n'));
    assert_has(&finished.stderr, &["could not be saved"]);
    assert!(finished.status == Some(1) && !finished.stdout.contains("Saved"));
}

#[test]
fn only_a_server_in_real_time_has_times_and_a_log() {
    let folder = Folder::empty();
    let simulated = mortar(MORTAR, &["sim", &folder.text_of(""), "--json"], "say hi\nstop\n").stdout;
    mortar(MORTAR, &["check", &folder.text_of("")], "");
    assert!(simulated.contains("Stopping") && !simulated.contains("\"time\"") && !simulated.contains("Saved"));
    assert!(!folder.has("logs"));

    let today = || String::from_utf8(Command::new("date").args(["-u", "+%F"]).output().unwrap().stdout).unwrap();
    let (before, mut server) = (today(), Process::run(MORTAR, folder.path(), &[]));
    let result = server.attempt("say hi");
    assert!(server.passed_over.iter().any(|said| said["type"] == "message"));
    for said in server.passed_over.iter().chain([&result]) {
        let time = said["time"].as_str().unwrap();
        assert!(is_a_time(time) && (before.trim()..=today().trim()).contains(&&time[..10]), "{said}");
    }
}

#[test]
fn everyone_hears_of_a_players_death_in_the_games_words() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n player Sam spawn");
    let spider = game.run("summon cave_spider 9 64 9 {NoAI:1}")["id"].clone();
    for (line, expected) in [
        ("damage Alex 99 fall".to_owned(), "Alex hit the ground too hard"),
        ("damage Alex 99 player_attack by Sam".to_owned(), "Alex was slain by Sam"),
        (format!("damage Alex 99 mob_attack by {spider}"), "Alex was slain by Cave Spider"),
        ("damage Alex 99 generic".to_owned(), "Alex died"),
    ] {
        game.run("tick step 100");
        game.take_messages();
        game.run(&line);
        let said = game.take("message");
        assert_eq!(Vec::from_iter(said.iter().map(|it| [&it["to"], &it["text"]])), [[&json!("@a"), &json!(expected)]]);
    }
    let sam = game.run("entities Sam")[0]["id"].clone();
    game.run(&format!("kill {spider}"));
    game.attempt(&format!(r#"probe call [["entities.set-health", {sam}, 0.0], ["panic"]]"#));
    assert_eq!(game.take_messages(), [""; 0], "a mob's death has no line, and neither has one that is undone");
    game.call(json!(["entities.set-health", sam, 0.0]));
    assert_eq!(game.take_messages(), ["Sam died"]);
}
