//! `MORTAR_TRACE` prints what it names to standard error, and changes nothing else.

use std::{
    fs::File,
    io::{Read as _, Write as _},
    net::TcpStream,
    process::Command,
};

use mortar_tests::{Folder, Process, assert_has};

use crate::MORTAR;

/// What a server writes to standard error while it ticks, runs a plugin's command, saves and is sent a bad packet.
fn trace_of(setting: &str) -> String {
    let folder = Folder::empty().with_plugin("greeter").with_file("server.yml", "velocity-secret: hunter2222\n");
    let mut command = Command::new(MORTAR);
    command.arg("run").arg(folder.path()).args(["--json", "--listen", "127.0.0.1:0", "--web", "off"]);
    command.env("MORTAR_TRACE", setting).stderr(File::create(folder.path().join("trace.txt")).unwrap());
    let mut server = Process::start(&mut command);
    let mut client = TcpStream::connect(server.address("listening on")).unwrap();
    client.write_all(&[1, 0x7f]).unwrap();
    client.read_to_end(&mut Vec::new()).unwrap();
    drop(client);
    server.attempt("visits hunter3333");
    server.command("tick step 2\n save-all");
    assert_eq!(server.stop(), Some(0));
    folder.read_text("trace.txt")
}

#[test]
fn all_traces_every_kind_of_work_and_no_secret_or_argument() {
    let trace = trace_of("all");
    assert_has(&trace, &["tick{number=", r#"stage{name="simulation"}"#, r#"call{plugin="greeter" what="`visits`"}"#]);
    assert_has(&trace, &["write{serial=", "connection{address=127.0.0.1}", "turned away", "time.busy="]);
    assert!(!trace.contains("hunter"));
}

#[test]
fn only_what_is_named_is_traced() {
    let trace = trace_of("Saves");
    assert!(!trace.is_empty() && trace.lines().all(|line| line.contains(" saves: ")), "{trace}");
    assert_eq!(trace_of(""), "");
}

#[test]
fn a_mistyped_name_is_refused() {
    let folder = Folder::empty();
    let output =
        Command::new(MORTAR).arg("init").arg(folder.path()).env("MORTAR_TRACE", "ticks,save").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["MORTAR_TRACE", "`save`", "saves"]);
}
