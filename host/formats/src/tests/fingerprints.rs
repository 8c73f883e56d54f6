//! Saves store a template's fingerprint, so the pinned numbers must never change.
//!
//! They were computed with the reference xxHash library, on files built by a separate program.

use super::fixtures::*;
use crate::open_template;

/// Not compressed, so that its bytes do not depend on a library.
fn plain_region(block: &str, padding: usize) -> Vec<u8> {
    let states = tags().list("palette", [tags().string("Name", block)]);
    let chunk = tags().list("sections", [tags().int("Y", 0).compound("block_states", states)]);
    [region(&[(0, UNCOMPRESSED, chunk.into_document())]), vec![7; padding]].concat()
}

fn fingerprint(files: &[(&str, &[u8])]) -> u64 {
    let [plain, zipped] =
        folder_and_zip(files).map(|(_keep, path)| open_template(&path).unwrap().terrain.fingerprint());
    assert_eq!(plain, zipped);
    plain
}

#[test]
fn fingerprints_are_pinned() {
    // XXH3-64 over each region, by x and then z: x and z as i32, then its length and the XXH3-64 of its first
    // 256 KiB as u64. All are little-endian.
    let world: [(&str, &[u8]); 2] =
        [("r.0.0.mca", &plain_region("stone", 0)), ("r.-1.2.mca", &plain_region("dirt", 300 << 10))];
    assert_eq!(fingerprint(&world), 0xcfc7_dd8a_7583_37a1);
    // XXH3-64 of the unpacked file.
    assert_eq!(fingerprint(&[("a.schem", &gzip(&sponge_v2(4671, [1; 3], &["stone"], &[0])))]), 0xc315_d9bd_6c5f_6d78);
    assert_eq!(
        fingerprint(&[("a.nbt", &gzip(&structure(4671, [1; 3], &["stone"], &[([0; 3], 0)])))]),
        0xd6d1_391d_568c_59ec
    );
}

#[test]
fn a_copy_has_the_same_fingerprint_wherever_its_spawn_is() {
    let region = stone_region();
    let original = fingerprint(&[("region/r.0.0.mca", &region)]);
    assert_eq!(
        fingerprint(&[("copy/region/r.0.0.mca", &region), ("copy/level.dat", &level_with_spawn(1, 99, 1))]),
        original
    );
    assert_eq!(open_bytes(&region).unwrap().terrain.fingerprint(), original);
}

#[test]
fn another_map_or_version_has_another_fingerprint() {
    let dirt = plain_region("dirt", 300 << 10);
    let mut saved_again = dirt.clone();
    saved_again[4096 + 3] = 1;
    let mut fingerprints = [
        fingerprint(&[("r.0.0.mca", &dirt)]),
        fingerprint(&[("r.0.0.mca", &saved_again)]),
        fingerprint(&[("r.0.0.mca", &plain_region("sand", 300 << 10))]),
        fingerprint(&[("r.0.0.mca", &plain_region("dirt", 304 << 10))]),
        fingerprint(&[("r.0.1.mca", &dirt)]),
        fingerprint(&[("r.1.0.mca", &dirt)]),
        fingerprint(&[("r.0.0.mca", &dirt), ("r.1.0.mca", &dirt)]),
    ];
    fingerprints.sort_unstable();
    assert!(fingerprints.is_sorted_by(|a, b| a < b), "{fingerprints:x?}");
}
