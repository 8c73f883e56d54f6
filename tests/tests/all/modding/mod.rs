//! A modder's loop, outside the repository, as the docs tell it.

mod foreign_components;
mod interpreted;
mod released_source;
mod rust;
mod scripts;
mod sign_shop;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use mortar_tests::{Folder, assert_has};

use crate::MORTAR;

/// Joins a page's blocks of code in one language.
fn blocks_of(page: &str, language: &str) -> String {
    let fence = format!("```{language}\n");
    let blocks = page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    blocks.collect::<Vec<_>>().join("\n")
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Copies a project, without what a build has left in it.
fn copy_project(source: &Path, folder: &Folder, to: &str) {
    for entry in source.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path() {
            _ if name == ".mortar" || name.ends_with(".wasm") => {}
            path if path.is_dir() => copy_project(&path, folder, &format!("{to}/{name}")),
            path => folder.write(&format!("{to}/{name}"), fs::read(path).unwrap()),
        }
    }
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(MORTAR);
    // All Rust projects share the bundled plugins' folder, so none may be named as a guest is.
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

#[track_caller]
fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read_text(file);
    assert_has(&text, &[from]);
    folder.write(file, text.replace(from, to));
}

/// Finds the line of a file that holds some text.
#[track_caller]
fn line_of(folder: &Folder, file: &str, text: &str) -> usize {
    folder.read_text(file).lines().position(|line| line.contains(text)).unwrap() + 1
}

/// Says whether a component holds the path of a folder.
fn names_folder(component: &[u8], folder: &Path) -> bool {
    String::from_utf8_lossy(component).contains(folder.join("").to_str().unwrap())
}

/// `mortar build --watch`, until this is dropped.
struct Watching(Child);

impl Watching {
    fn start(folder: &Folder, project: &str) -> Self {
        Self(command(folder, &format!("build {project} --into server --watch")).stdout(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn mistakes_are_named_and_nothing_is_overwritten() {
    let folder = Folder::empty().with_file("taken/notes.txt", "mine");
    assert_has(&mortar(&folder, "new taken", 1), &["already there"]);
    assert_has(&mortar(&folder, "new My_Game", 1), &["lower-case", "my-game"]);
    assert_has(&mortar(&folder, "new stop", 1), &["server's own commands"]);
    assert_has(&mortar(&folder, "build taken", 1), &["no Cargo.toml", "mortar new"]);
    mortar(&folder, "new fresh", 0);
    assert_has(&mortar(&folder, "build fresh --into taken", 1), &["not a server folder"]);
    assert_eq!(folder.read_text("taken/notes.txt"), "mine");
}
