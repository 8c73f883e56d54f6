//! The plugin carries its default files, so it is rebuilt when they change.

fn main() {
    println!("cargo::rerun-if-changed=../../plugins/Survival");
}
