//! The loop in Rust.

use std::env::home_dir;

use mortar_tests::{Folder, Process, assert_has, guest};

use super::{Watching, blocks_of, edit, line_of, mortar, names_folder};
use crate::MORTAR;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const SOURCE: &str = "hill/src/lib.rs";

#[test]
fn the_tutorial_works() {
    let folder = Folder::empty().with_file("server/server.yml", "");
    mortar(&folder, "new hill", 0);
    assert!(folder.read_text(SOURCE).lines().count() < 40);
    assert_has(&mortar(&folder, "test hill", 0), &["ok    hill/tests/greeting.txt", "1 passed, 0 failed"]);
    mortar(&folder, "build hill", 0);
    let built = folder.read("hill/hill.wasm");
    assert!(!names_folder(&built, folder.path()) && !names_folder(&built, &home_dir().unwrap()));

    let mut server = Process::run(MORTAR, &folder.path().join("server"), &[]);
    let watching = Watching::start(&folder, "hill");
    server.wait_for_log("loaded hill");
    assert_eq!(server.attempt("hill Alex")["text"], "Hello, Alex! This is greeting 1.");
    let printing = r#"println!("room for {}", 5 - name.len() as u32); let count ="#;
    folder.write(SOURCE, folder.read_text(SOURCE).replace("Hello", "Howdy").replace("let count =", printing));
    server.wait_for_log("swapped in hill");
    assert_eq!(server.attempt("hill Alex")["text"], "Howdy, Alex! This is greeting 2.");
    server.wait_for_log("room for 1");
    drop(watching);

    assert_eq!(server.attempt("hill Herbert")["ok"], false);
    let place = format!("src/lib.rs:{}", line_of(&folder, SOURCE, "room for"));
    assert_has(&server.wait_for_log("undone"), &["subtract with overflow", &place]);
    assert_eq!(server.attempt("hill Alex")["data"]["count"], 3);

    let failure =
        ["FAIL  hill/tests/greeting.txt:3", "line:       hill\n", "expected:   Hello, world!", "Howdy, world!"];
    assert_has(&mortar(&folder, "test hill", 1), &failure);

    folder.write(SOURCE, blocks_of(TUTORIAL, "rust"));
    folder.remove("hill/tests/greeting.txt");
    folder.write("hill/tests/round.txt", blocks_of(TUTORIAL, "text"));
    let printed = mortar(&folder, "test hill", 0);
    assert!(!printed.contains("warning"), "{printed}");

    // A running server takes up a new `start` handler with the files that it reads.
    folder.write("hill/data/first.yml", "lives: 3");
    edit(&folder, SOURCE, "plugin!(Hill)", "plugin!(Hill, files = \"$CARGO_MANIFEST_DIR/data\")");
    let reading = r#"on.start(|_| Ok(log::info(format!("files: {}", files::entries("")?.len())))); on.timer("#;
    edit(&folder, SOURCE, "on.timer(", reading);
    mortar(&folder, "build hill --into server", 0);
    server.wait_for_log("files: 1");
    folder.write("hill/data/second.yml", "lives: 4");
    mortar(&folder, "build hill --into server", 0);
    server.wait_for_log("files: 2");
    assert_eq!(folder.read_text("server/plugins/hill/second.yml"), "lives: 4");
}

#[test]
fn a_bundled_plugin_names_no_folder_of_the_builder() {
    let component = guest("greeter");
    assert!(String::from_utf8_lossy(&component).contains("~/.cargo/registry/"), "it has no paths to trim");
    assert!(!names_folder(&component, &home_dir().unwrap()));
}
