//! The recipes of `docs/deploying.md`, variables in `server.yml`, and the address for a monitor.

use std::{
    io::{Read as _, Write as _},
    process::Command,
};

use mortar_tests::{
    Folder, Process, assert_has, mortar,
    sockets::{Rcon, connect, get},
};

use crate::{MORTAR, secrets::unpacked};

const PAGE: &str = include_str!("../../../docs/deploying.md");
/// YAML would make much of these characters.
const PASSWORD: &str = "Zq7x: [a] #'\"${B}";
const ON_LOOPBACK: [&str; 5] = ["--json", "--listen", "127.0.0.1:0", "--web", "off"];

fn line_of_page(start: &str) -> &'static str {
    PAGE.lines().find_map(|line| line.strip_prefix(start)).unwrap()
}

#[cfg(unix)]
#[test]
fn the_unit_and_the_image_serve_without_input_and_save_on_sigterm() {
    let settings = PAGE.split("```").find_map(|block| block.strip_prefix("yaml")).unwrap();
    let unit = line_of_page("ExecStart=/usr/local/bin/mortar ").split(' ').map(str::to_owned).collect();
    let image: Vec<String> = serde_json::from_str(line_of_page("CMD ")).unwrap();
    for (arguments, variable) in [(unit, line_of_page("Environment=")), (image, line_of_page("ENV "))] {
        // The recipe's paths are taken to start at this folder.
        let (root, (name, cache)) = (Folder::empty(), variable.split_once('=').unwrap());
        let (folder, cache) = (&arguments[1][1..], &cache[1..]);
        root.write(&format!("{folder}/server.yml"), format!("{settings}rcon-listen: 0\n"));
        root.write(&format!("{folder}/plugins/greeter.wasm"), mortar_tests::guest("greeter"));
        let start = || {
            let mut command = Command::new("/bin/sh");
            command.args(["-c", r#"exec "$@" </dev/null"#, "sh", MORTAR, &arguments[0], &root.text_of(folder)]);
            let variables = [("RCON_PASSWORD", PASSWORD), ("METRICS_LISTEN", "127.0.0.1:0")];
            Process::start(command.args(ON_LOOPBACK).env_clear().envs(variables).env(name, root.text_of(cache)))
        };

        let mut server = start();
        assert_has(&get(server.address("/metrics"), "/metrics"), &["mortar_plugin_running{plugin=\"greeter\"} 1"]);
        Rcon::log_in(server.address("RCON is at"), PASSWORD).run("setblock 1 70 1 stone");
        let kill = Command::new("sh").args(["-c", "kill -TERM $0", &server.id().to_string()]).status();
        assert!(kill.unwrap().success());
        assert_eq!(server.wait(), Some(0));
        assert!(!root.names_in(cache).is_empty());
        let mut server = start();
        assert_eq!(Rcon::log_in(server.address("RCON is at"), PASSWORD).run("block 1 70 1"), "minecraft:stone");
    }
}

#[test]
fn the_address_for_a_monitor_serves_two_routes_under_any_name() {
    let folder = Folder::empty().with_settings("", "metrics-listen: 127.0.0.1:0");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    let address = server.address("/metrics and /healthz are at");
    let (mut stream, mut response) = (connect(address), String::new());
    write!(stream, "GET /metrics HTTP/1.1\r\nHost: mortar:25581\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    assert_has(&response, &["200 OK", "mortar_ticks_total"]);
    // A busy machine may have held the tick up.
    let health = get(address, "/healthz");
    assert!(health.ends_with("ok\n") || health.contains("no tick for"), "{health}");
    for path in ["/", "/page.js", "/api/status", "/api/terrain?world=1&west=0&north=0&step=1&top=0"] {
        assert_has(&get(address, path), &["404 Not Found"]);
    }

    let second = Folder::empty().with_settings("", &format!("metrics-listen: {address}"));
    let refused = mortar(MORTAR, &["run", &second.text_of(""), "--listen", "127.0.0.1:0", "--web", "off"], "stop\n");
    assert_eq!(refused.status, Some(1));
    assert_has(&refused.stderr, &[&format!("cannot serve metrics on {address}")]);
}

#[test]
fn variables_stay_out_of_files_and_a_recording_replays_without_them() {
    let settings = "main-world: ${TEST_WORLD}\nrcon-password: ${TEST_PASSWORD}\nrcon-listen: 0\n\
                    secrets:\n  ledger:\n    hook: https://example.org/${TEST_PASSWORD}";
    let folder = Folder::empty().with_plugin("ledger").with_settings("", settings);
    let recording = folder.text_of("game.rec");
    let mut command = Command::new(MORTAR);
    command.args(["run", &folder.text_of(""), "--record", &recording]).args(ON_LOOPBACK);
    let mut server = Process::start(command.envs([("TEST_WORLD", "hub"), ("TEST_PASSWORD", PASSWORD)]));
    assert_eq!(server.command("plugin reload ledger\n worlds")[0]["name"], "hub");
    let backup = server.command("backup")["file"].as_str().unwrap().to_owned();
    let said = format!("{:?}", server.passed_over);
    assert_eq!(server.stop(), Some(0));

    let replayed = mortar(MORTAR, &["replay", &recording, "--verbose"], "");
    assert_eq!(replayed.status, Some(0), "{}", replayed.stderr);
    assert_has(&replayed.stdout, &["hub"]);
    assert!([unpacked(&folder.read("game.rec")), said, replayed.stdout].iter().all(|text| !text.contains("Zq7x")));

    let restored = Folder::empty();
    assert_eq!(mortar(MORTAR, &["restore", &folder.text_of(&backup), &restored.text_of("")], "").status, Some(0));
    assert_eq!(restored.read("server.yml"), folder.read("server.yml"));
    let refused = mortar(MORTAR, &["sim", &restored.text_of("")], "");
    assert_eq!(refused.status, Some(1));
    assert_has(&refused.stderr, &["server.yml:3", "TEST_WORLD is not set", "server.yml:4", "TEST_PASSWORD is not set"]);
}
