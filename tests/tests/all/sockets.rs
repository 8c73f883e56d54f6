//! Silent sockets keep nobody out and starve no file, and a sprint can be stopped from anywhere.

use std::{io::Write as _, net::TcpStream, process::Command, thread, time::Duration};

use mortar_tests::{
    Folder, Process, assert_has,
    maps::region,
    sockets::{Rcon, connect, get, gets_closed},
};

use crate::MORTAR;

const PASSWORD: &str = "open-sesame";

fn serving(folder: Folder, open_files: u32) -> (Folder, Process) {
    let folder = folder.with_settings("", &format!("rcon-password: {PASSWORD}\nrcon-listen: 127.0.0.1:0"));
    let script =
        format!(r#"ulimit -n {open_files} && exec "$0" run --listen 127.0.0.1:0 --web 127.0.0.1:0 "$1" --json"#);
    let server = Process::start(Command::new("sh").args(["-c", &script, MORTAR]).arg(folder.path()));
    (folder, server)
}

#[test]
fn sockets_cannot_use_up_the_handles_that_files_need() {
    let land = Folder::empty().with_file("worlds/world/region/r.0.0.mca", region(0, "stone"));
    let (_folder, mut server) = serving(land.with_file("worlds/world/region/r.4.0.mca", region(4, "sand")), 256);
    let (game, web) = (server.address("listening on"), server.address("the web page is at"));
    // Each has begun a packet or a request, so none counts as silent.
    let begun = |address| Some(connect(address)).filter(|mut stream: &TcpStream| stream.write_all(b"G").is_ok());
    let _flood: Vec<_> = (0..260).filter_map(|_| begun(game)).chain((0..30).filter_map(|_| begun(web))).collect();
    assert_has(&get(web, "/healthz"), &["HTTP/1.1"]);
    for (x, block) in [(120, "minecraft:stone"), (2160, "minecraft:sand")] {
        assert_eq!(server.command(&format!("setblock {x} 16 120 dirt\n block {x} 0 120"))["block"], block);
    }
    server.command("backup");
}

#[test]
fn silent_sockets_give_way_to_real_clients_and_are_closed() {
    let (_folder, mut server) = serving(Folder::empty(), 256);
    let [game, web, rcon] = ["listening on", "the web page is at", "RCON is at"].map(|part| server.address(part));
    let mut admin = Rcon::log_in(rcon, PASSWORD);
    let silent: Vec<TcpStream> =
        [game, web, rcon].iter().flat_map(|&address| (0..110).map(move |_| connect(address))).collect();

    assert_has(&Rcon::log_in(rcon, PASSWORD).run("tick query"), &["Tick"]);
    assert_has(&get(web, "/metrics"), &["mortar_ticks_total"]);
    let mut ping = connect(game);
    // A handshake for the status, and the request for it.
    ping.write_all(&[6, 0, 1, 0, 0, 0, 1, 1, 0]).unwrap();
    assert_eq!(ping.peek(&mut [0]).unwrap(), 1);
    assert!(silent.iter().all(gets_closed));
    assert_has(&admin.run("backup"), &["Backed up to"]);
}

#[test]
fn rcon_and_piped_input_can_end_a_sprint() {
    let (_folder, mut server) = serving(Folder::empty(), 256);
    let mut admin = Rcon::log_in(server.address("RCON is at"), PASSWORD);
    let ends: [&mut dyn FnMut(&mut Process); 2] =
        [&mut |_| drop(admin.run("tick freeze")), &mut |server| server.send("tick sprint stop")];
    for end in ends {
        server.send("tick sprint 80000d");
        thread::sleep(Duration::from_secs(2));
        end(&mut server);
        let sprint = server.wait_for(|said| said["command"] == "tick sprint 80000d");
        assert!(sprint["data"]["ticks"].as_u64() < Some(80_000 * 24_000));
    }
    server.wait_for(|said| said["command"] == "tick sprint stop");

    // Lines that were written together are a script, and each takes its turn.
    server.send("tick sprint 20000\ntick freeze");
    assert_eq!(server.wait_for(|said| said["command"] == "tick sprint 20000")["data"]["ticks"], 20_000);
}
