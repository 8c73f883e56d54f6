//! Tests that go through `open_template`, on files that they write themselves and on other people's samples.

mod anvil;
mod bad_input;
mod fixtures;
mod renames;
mod samples;
mod schematics;
