//! A modder's loop, outside the repository, as docs/tutorial.md tells it.

use std::{
    path::Path,
    process::{Child, Command, Stdio},
};

use mortar_tests::{Folder, Process, assert_has};

use crate::MORTAR;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

fn blocks_of(language: &str) -> String {
    let fence = format!("```{language}\n");
    let blocks = TUTORIAL.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    blocks.collect::<Vec<_>>().join("\n")
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(MORTAR);
    // The bundled plugins' folder, where the SDK's dependencies are already built.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("../guests"));
    command.current_dir(folder.path()).args(arguments.split(' '));
    command
}

/// All that it printed.
#[track_caller]
fn mortar(folder: &Folder, arguments: &str, status: i32) -> String {
    let output = command(folder, arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "mortar {arguments}: {printed}");
    printed
}

fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read_text(file);
    assert_has(&text, &[from]);
    folder.write(file, text.replace(from, to));
}

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_tutorial_works_in_rust() {
    let folder = Folder::empty().with_file("server/server.yml", "");
    mortar(&folder, "new hill", 0);
    assert!(folder.read_text("hill/src/lib.rs").lines().count() < 40);
    assert_has(&mortar(&folder, "test hill", 0), &["ok    hill/tests/greeting.txt", "1 passed, 0 failed"]);

    let mut server = Process::run(MORTAR, &folder.path().join("server"), &[]);
    let watching =
        Watching(command(&folder, "build hill --into server --watch").stdout(Stdio::null()).spawn().unwrap());
    server.wait_for_log("loaded hill");
    assert_eq!(server.attempt("hill Alex")["text"], "Hello, Alex! This is greeting 1.");
    edit(&folder, "hill/src/lib.rs", "Hello", "Howdy");
    server.wait_for_log("swapped in hill");
    assert_eq!(server.attempt("hill Alex")["text"], "Howdy, Alex! This is greeting 2.");
    drop(watching);

    let failure = [
        "FAIL  hill/tests/greeting.txt:3",
        "line:       hill\n",
        "expected:   Hello, world!",
        "happened:   Howdy, world!",
    ];
    assert_has(&mortar(&folder, "test hill", 1), &failure);

    folder.write("hill/src/lib.rs", blocks_of("rust"));
    folder.remove("hill/tests/greeting.txt");
    folder.write("hill/tests/round.txt", blocks_of("text"));
    let printed = mortar(&folder, "test hill", 0);
    assert!(!printed.contains("warning"), "{printed}");

    edit(&folder, "hill/src/lib.rs", "plugin!(Hill)", "plugin!(Hill, files = \"$CARGO_MANIFEST_DIR/data\")");
    for file in ["first.yml", "second.yml"] {
        folder.write(&format!("hill/data/{file}"), "lives: 3");
        mortar(&folder, "build hill", 0);
        let built = std::fs::read(folder.path().join("hill/hill.wasm")).unwrap();
        assert!(String::from_utf8_lossy(&built).contains(file), "{file} is not carried");
    }
}

#[test]
fn the_tutorial_works_in_python() {
    let folder = Folder::empty().with_file("server/server.yml", "");
    mortar(&folder, "new hill --lang python", 0);
    edit(&folder, "hill/world.wit", "}", "    export mortar:plugin/timer-events@1.0.0;\n}");
    edit(&folder, "hill/plugin.py", "import commands, state", "import commands, state, timers");
    // A global is the mistake that the second run of a test is there to find.
    let forgetful = "        timers.set(\"second\", 20, None)\n        SEEN.append(name)\n        name = SEEN[0] if name == \"first\" else name\n";
    edit(&folder, "hill/plugin.py", "        # Kept by", &format!("{forgetful}        # Kept by"));
    folder.write("hill/plugin.py", folder.read_text("hill/plugin.py") + "SEEN = []\n" + &blocks_of("python"));
    folder.write("hill/tests/timer.txt", "hill\ntick step 1s\nexpect The timer second fired");
    folder.write("hill/tests/memory.txt", "hill Sam\nhill first\nexpect Hello, Sam!");
    let told = [
        "ok    hill/tests/greeting.txt",
        "ok    hill/tests/timer.txt",
        "FAIL  hill/tests/memory.txt:3",
        "durable state",
    ];
    assert_has(&mortar(&folder, "test hill", 1), &told);

    mortar(&folder, "build hill --into server", 0);
    let mut server = Process::run(MORTAR, &folder.path().join("server"), &[]);
    assert_eq!(server.attempt("hill Alex")["text"], "Hello, Alex! This is greeting 1.");
}

#[test]
fn mistakes_are_named_and_nothing_is_overwritten() {
    let folder = Folder::empty().with_file("taken/notes.txt", "mine");
    assert_has(&mortar(&folder, "new taken", 1), &["already there"]);
    assert_has(&mortar(&folder, "new My_Game", 1), &["lower-case", "my-game"]);
    assert_has(&mortar(&folder, "new kill", 1), &["server's own commands"]);
    assert_has(&mortar(&folder, "build taken", 1), &["no Cargo.toml", "mortar new"]);
    mortar(&folder, "new fresh", 0);
    assert_has(&mortar(&folder, "build fresh --into taken", 1), &["not a server folder"]);
    assert_eq!(folder.read_text("taken/notes.txt"), "mine");
}
