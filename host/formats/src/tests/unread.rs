//! What a map holds that is not read or not acted on is named once.

use mortar_nbt::CompoundWriter;

use super::fixtures::*;
use crate::{Template, open_template};

const KINDS: [&str; 3] = ["loot tables", "but has no effect", "entities such as"];
const LOOT: &str = r#"{id:"minecraft:chest",LootTable:"minecraft:chests/igloo_chest"}"#;
const LOCKED: &str = r#"{id:"minecraft:chest",Lock:"Key"}"#;

fn pig() -> CompoundWriter {
    tags().string("id", "minecraft:pig")
}

#[track_caller]
fn assert_each_kind_is_named_once(template: &Template) {
    let warnings = all_warnings(template);
    assert_eq!(KINDS.map(|kind| warnings.iter().filter(|line| line.contains(kind)).count()), [1; 3], "{warnings:?}");
}

#[test]
fn a_world_names_its_loot_idle_data_and_entities_once() {
    let furnished = || chunk_holding(V1_21, "chest", &[LOOT, LOCKED, LOOT]);
    let files: [(&str, &[u8]); 3] = [
        ("region/r.0.0.mca", &zlib_region([(0, solid_chunk(0, "stone")), (9, furnished()), (20, furnished())])),
        ("entities/r.0.0.mca", &zlib_region([(0, tags().list("Entities", [pig()]))])),
        ("level.dat", &level_with_spawn(0, 64, 0)),
    ];
    for (_keep, path) in folder_and_zip(&files) {
        assert_each_kind_is_named_once(&open_template(&path).unwrap());
    }
}

#[test]
fn a_chunk_of_1_16_names_them() {
    let section = tags().int("Y", 0).list("Palette", [palette_entry("chest")]);
    let level = (tags().string("Status", "full").list("Entities", [pig()]).list("Sections", [section]))
        .list("TileEntities", [LOOT, LOCKED].map(|snbt| from_snbt(snbt).int("x", 0).int("y", 0).int("z", 0)));
    let region = zlib_region([(0, tags().int("DataVersion", V1_16).compound("Level", level))]);
    let world = folder(&[("r.0.0.mca", &region)]);
    assert_each_kind_is_named_once(&open_template(world.path()).unwrap());
}

#[test]
fn schematics_and_structures_name_them_even_after_a_flood_of_other_warnings() {
    let unknown = || ["chest".to_owned()].into_iter().chain((0..200).map(|number| format!("some_mod:block_{number}")));
    let palette = || unknown().zip(0..).fold(tags(), |entries, (name, index)| entries.int(&name, index));
    let sponge = |version| {
        let sized = tags().short("Width", 1).short("Height", 1).short("Length", 1);
        sized.int("Version", version).int("DataVersion", V1_21).list("Entities", [pig()])
    };
    let contents = || [LOOT, LOCKED].map(|snbt| from_snbt(snbt).vector("Pos", [0; 3]));
    let v2 = sponge(2).compound("Palette", palette()).byte_array("BlockData", &[0]).list("BlockEntities", contents());
    let v3_blocks = (tags().compound("Palette", palette()).byte_array("Data", &[0]))
        .list("BlockEntities", contents().map(|data| tags().vector("Pos", [0; 3]).compound("Data", data)));
    let v3 = tags().compound("Schematic", sponge(3).compound("Blocks", v3_blocks));
    let structure = (tags().int("DataVersion", V1_21).vector("size", [1; 3]).list("entities", [pig()]))
        .list("palette", unknown().map(|name| palette_entry(&name)))
        .list("blocks", contents().map(|data| tags().vector("pos", [0; 3]).int("state", 0).compound("nbt", data)));
    for file in [v2, v3, structure] {
        assert_each_kind_is_named_once(&open_bytes(&file.into_document()).unwrap());
    }
}

#[test]
fn other_block_data_is_named() {
    let clickable = r#"{front_text:{messages:[{text:"Go",click_event:{action:"run_command",command:"spawn"}}]}}"#;
    for (block, snbt, warning) in [
        ("command_block", r#"{Command:"say hello"}"#, "command blocks is kept, but has no effect"),
        ("stone", r#"{Command:"say hello"}"#, "no longer there is not read"),
        ("oak_sign", clickable, "the commands on signs are not read"),
    ] {
        let world = folder(&[("r.0.0.mca", &zlib_region([(0, chunk_holding(V1_21, block, &[snbt]))]))]);
        assert_mentions(&all_warnings(&open_template(world.path()).unwrap()).concat(), &[warning]);
    }
}

#[test]
fn nothing_is_named_where_nothing_is_lost() {
    let chests = [r#"{id:"minecraft:chest",Items:[]}"#, r#"{Items:[{Slot:0b,id:"minecraft:apple"}]}"#];
    let region = zlib_region([(0, chunk_holding(V1_21, "chest", &chests))]);
    let world =
        folder(&[("region/r.0.0.mca", &region), ("entities/r.0.0.mca", &[0; 8192]), ("DIM1/region/r.0.0.mca", &[])]);
    assert_eq!(all_warnings(&open_template(world.path()).unwrap()), [""; 0]);
}

#[test]
fn other_dimensions_and_misnamed_regions_are_named() {
    let region = stone_region();
    let files = [
        "region/r.0.0.mca",
        "region/r.1.0 (1).mca",
        "DIM-1/region/r.0.0.mca",
        "dimensions/minecraft/the_end/region/r.0.0.mca",
        "dimensions/pack/moon/region/r.0.0.mca",
    ];
    for (_keep, path) in folder_and_zip(&files.map(|name| (name, region.as_slice()))) {
        let [dimensions, misnamed] = all_warnings(&open_template(&path).unwrap()).try_into().unwrap();
        assert_mentions(&dimensions, &["other dimensions are not read", "DIM-1", "the_end", "moon"]);
        assert_mentions(&misnamed, &["r.1.0 (1).mca", "not read"]);
    }
}
