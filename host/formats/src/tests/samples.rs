//! Real files by other people, from the folder named by `MORTAR_SAMPLES`.
//!
//! Chunk counts are from that folder's README. Block counts and position sums were taken with PrismarineJS's readers
//! (prismarine-provider-anvil and prismarine-nbt). What each file holds besides blocks was listed with nbtlib.

use std::{
    env, fs,
    io::{Write, stderr},
    path::PathBuf,
};

use mortar_data::{BlockBox, BlockPos, MAX_Y, MIN_Y};

use super::fixtures::*;
use crate::{Template, open_template};

/// Every finished column of this one ends in water at y=62.
const OPEN_SEA: &str = "anvil/1.18.2/r.0.0.mca";

const LOOT: &str = "loot tables";
const SHUT_IN: &str = "these blocks do not open";
const DATA: &str = "kept, but has no effect";
const ENTITIES: &str = "entities such as";

/// The count of blocks that are not air, and the sum of x + 3y + 7z over them, which shows that they are in place.
type Census = (u64, i64);

#[test]
fn anvil_samples_import() {
    let Some(worlds) = sample_worlds("anvil_samples_import") else { return };
    let samples = [
        ("anvil/1.16", 253, 253, (5_082_508, -1_174_404_247), &[LOOT, DATA, ENTITIES][..]),
        (OPEN_SEA, 280, 27, (853_540, 200_769_959), &[]),
        ("anvil/minestom-vanilla", 480, 102, (3_227_434, 4_558_976_994), &[LOOT, DATA]),
    ];
    for (name, stored, finished, census, unread) in samples {
        let template = open_template(&worlds.join(name)).unwrap();
        let positions = template.terrain.chunk_positions();
        assert_eq!(positions.len(), stored, "{name}");
        assert_eq!(
            positions.iter().filter_map(|&pos| template.terrain.chunk(pos).unwrap()).count(),
            finished,
            "{name}"
        );
        assert_imported(name, &template, census, unread);
    }
}

#[test]
fn schematic_and_structure_samples_import() {
    let Some(worlds) = sample_worlds("schematic_and_structure_samples_import") else { return };
    let samples = [
        ("schem/sponge-v2.schem", (2176, 289_842), &[][..]),
        ("schem/sponge-v3.schem", (2176, 289_842), &[]),
        ("schem/new_chest_test.schem", (126, 5172), &[]),
        ("schem/large_schematic.schem", (930_934, 1_325_390_945), &[SHUT_IN, DATA]),
        ("structure/run_down_house_left_side.nbt", (367, 18_868), &[LOOT, DATA, ENTITIES]),
        ("structure/deepslate_example.nbt", (12, 104), &[SHUT_IN]),
    ];
    for (name, census, unread) in samples {
        assert_imported(name, &open_template(&worlds.join(name)).unwrap(), census, unread);
    }
}

#[test]
fn a_zipped_sample_imports_as_its_folder_does() {
    let Some(worlds) = sample_worlds("a_zipped_sample_imports_as_its_folder_does") else { return };
    let region = fs::read(worlds.join(OPEN_SEA)).unwrap();
    let [plain, zipped] = folder_and_zip(&[("Sea/region/r.0.0.mca", &region)]).map(|(_keep, path)| {
        let template = open_template(&path).unwrap();
        (census(&template), template.terrain.spawn(), template.terrain.fingerprint())
    });
    assert_eq!(plain, zipped);
}

#[test]
fn old_samples_are_too_old() {
    let Some(worlds) = sample_worlds("old_samples_are_too_old") else { return };
    for name in ["anvil/1.12.2", "anvil/1.12.2/r.0.-1.mca", "schem/viking-house1.schematic"] {
        assert_mentions(&refusal(&worlds.join(name)), &[name, "too old", "To convert it"]);
    }
}

pub(super) fn sample_worlds(test: &str) -> Option<PathBuf> {
    let samples = env::var_os("MORTAR_SAMPLES");
    if samples.is_none() {
        // Not `eprintln!`, which the test harness hides.
        writeln!(stderr(), "{test}: skipped, MORTAR_SAMPLES is not set").unwrap();
    }
    samples.map(|folder| PathBuf::from(folder).join("worlds"))
}

fn assert_imported(name: &str, template: &Template, expected: Census, unread: &[&str]) {
    assert_eq!(census(template), expected, "{name}");
    let warnings = [template.warnings.clone(), template.terrain.take_warnings()].concat();
    assert_eq!(warnings.len(), unread.len(), "{warnings:?}");
    assert_mentions(&warnings.concat(), unread);
    let BlockPos { x, y, z } = template.terrain.spawn();
    let is_solid = |y| !block_at(template, x, y, z).collision_boxes().is_empty();
    assert_eq!([y - 1, y, y + 1].map(is_solid), [name != OPEN_SEA, false, false], "the spawn of {name}");
    assert!(name != OPEN_SEA || y == 63, "the spawn at sea is at y={y}");
}

fn census(template: &Template) -> Census {
    let (mut count, mut sum) = (0, 0);
    for pos in template.terrain.chunk_positions() {
        let Some(chunk) = template.terrain.chunk(pos).unwrap() else { continue };
        let corner = |offset, y| BlockPos::new(pos.x * 16 + offset, y, pos.z * 16 + offset);
        let blocks = BlockBox::between(corner(0, MIN_Y), corner(15, MAX_Y)).unwrap().positions();
        for BlockPos { x, y, z } in blocks.filter(|&block| !chunk.get(block).is_air()) {
            count += 1;
            sum += i64::from(x + 3 * y + 7 * z);
        }
    }
    (count, sum)
}
