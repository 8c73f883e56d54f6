//! Tests that go through `open_template`, on files that they write themselves and on other people's samples.

mod anvil;
mod archive;
mod bad_input;
mod biomes;
mod block_entities;
mod changed_files;
mod damaged_land;
mod downloads;
mod exports;
mod fingerprints;
mod fixtures;
mod new_versions;
mod renames;
mod samples;
mod schematics;
mod unread;
