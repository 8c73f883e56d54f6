use std::fs;

use mortar_data::{BlockPos, BlockState, ChunkPos};
use mortar_nbt::{CompoundWriter, kind};

use super::fixtures::*;
use crate::open_template;

#[test]
fn every_layout_and_index_width_is_read() {
    let names: Vec<&str> = BlockState::names().collect();
    for data_version in [V1_13, V1_15, V1_16, V1_21] {
        for kinds in [2, 16, 17, 33, 100, 200, 300] {
            let index_at = |block: usize| block * 7 % kinds;
            let region = zlib_region([(31 + 32 * 2, chunk(data_version, 3, &names[..kinds], index_at))]);
            let world = folder(&[("region/r.-1.0.mca", &region)]);
            let terrain = open_template(world.path()).unwrap().terrain;
            assert_eq!(terrain.chunk_positions(), [ChunkPos::new(-1, 2)]);
            let chunk = terrain.chunk(ChunkPos::new(-1, 2)).unwrap().unwrap();
            for block in 0..4096 {
                let pos = BlockPos::new(block % 16, 48 + block / 256, block / 16 % 16);
                assert_eq!(chunk.get(pos).name(), names[index_at(block as usize)], "{data_version}, {kinds} kinds");
            }
        }
    }
}

#[test]
fn every_compression_is_read() {
    let document = solid_chunk(-4, "gold_block").into_document();
    let region = region(&[
        (0, GZIP, gzip(&document)),
        (1, ZLIB, zlib(&document)),
        (2, UNCOMPRESSED, document.clone()),
        (3, LZ4, lz4(&document)),
        (4, 128 + ZLIB, Vec::new()),
    ]);
    let world = folder(&[("r.0.1.mca", &region), ("c.4.32.mcc", &zlib(&document))]);
    let template = open_template(world.path()).unwrap();
    for x in 0..5 {
        assert_eq!(block_at(&template, x * 16, -64, 512), block("gold_block"), "chunk {x}");
    }
}

#[test]
fn regions_are_found_in_every_kind_of_folder() {
    for place in ["region", ".", "DIM-1/region", "DIM1/region"] {
        let world = folder(&[(&format!("{place}/r.0.0.mca"), &stone_region()), (&format!("{place}/r.1.0.mca"), &[])]);
        assert_eq!(block_at(&open_template(world.path()).unwrap(), 0, 0, 0), BlockState::STONE, "{place}");
    }
    let nether = zlib_region([(0, solid_chunk(0, "netherrack"))]);
    let both = folder(&[("region/r.0.0.mca", &stone_region()), ("DIM-1/region/r.0.0.mca", &nether)]);
    assert_eq!(block_at(&open_template(both.path()).unwrap(), 0, 0, 0), BlockState::STONE);
    assert_mentions(&refusal(folder(&[("notes.txt", b"")]).path()), &["no region files"]);
}

#[test]
fn a_renamed_region_keeps_its_place() {
    let world = folder(&[("arena", &zlib_region([(1, solid_chunk(0, "stone").int("xPos", -31).int("zPos", 64))]))]);
    let template = open_template(&world.path().join("arena")).unwrap();
    assert_eq!(template.terrain.chunk_positions(), [ChunkPos::new(-31, 64)]);
}

#[test]
fn only_finished_chunks_are_used() {
    let with_status = |status| tags().int("DataVersion", V1_21).string("Status", status);
    let retrogen = tags().string("target_status", "minecraft:spawn");
    let chunks = [
        (with_status("minecraft:full"), true),
        (with_status("minecraft:features"), false),
        (with_status("minecraft:spawn"), false),
        (with_status("minecraft:spawn").compound("UpgradeData", tags()), true),
        (with_status("minecraft:empty").compound("below_zero_retrogen", retrogen), true),
    ];
    let world = folder(&[("r.0.0.mca", &zlib_region(chunks.iter().map(|(chunk, _)| chunk.clone()).enumerate()))]);
    let terrain = open_template(world.path()).unwrap().terrain;
    for (x, (_, is_used)) in (0..).zip(chunks) {
        assert_eq!(terrain.chunk(ChunkPos::new(x, 0)).unwrap().is_some(), is_used, "chunk {x}");
    }
}

#[test]
fn the_spawn_comes_from_level_dat_or_the_ground() {
    let spawn_with = |level: &[u8]| {
        let world = folder(&[("region/r.0.0.mca", &stone_region()), ("level.dat", level)]);
        let template = open_template(world.path()).unwrap();
        (template.terrain.spawn(), template.warnings.len())
    };
    let before_1_21_9 = |y| level_dat(tags().int("SpawnX", 3).int("SpawnY", y).int("SpawnZ", 5));
    assert_eq!(spawn_with(&before_1_21_9(70)), (BlockPos::new(3, 70, 5), 0));
    assert_eq!(spawn_with(&before_1_21_9(2)), (BlockPos::new(3, 16, 5), 0), "raised out of the stone");
    let pos = tags().entry(kind::INT_ARRAY, "pos", &[[3, -9, 80, 4].map(i32::to_be_bytes).as_flattened()]);
    assert_eq!(spawn_with(&level_dat(tags().compound("spawn", pos))), (BlockPos::new(-9, 80, 4), 0));
    assert_eq!(spawn_with(&before_1_21_9(70)[..20]), (BlockPos::new(8, 16, 8), 1), "a damaged file is a warning");
}

#[test]
fn the_spawn_is_under_the_nethers_roof() {
    let layer = |block: usize| match block / 256 {
        15 => 2,
        0 | 14 => 1,
        _ => 0,
    };
    let region = zlib_region([(0, chunk(V1_21, 7, &["air", "netherrack", "bedrock"], layer))]);
    let world = folder(&[("DIM-1/region/r.0.0.mca", &region)]);
    assert_eq!(open_template(world.path()).unwrap().terrain.spawn(), BlockPos::new(8, 113, 8));
}

#[test]
fn chunks_are_read_when_asked_for_and_report_then() {
    let packed = |chunk: CompoundWriter| zlib(&chunk.into_document());
    let far_region = region(&[
        (0, ZLIB, packed(solid_chunk(0, "create:cogwheel"))),
        (1, ZLIB, b"not zlib".to_vec()),
        (2, ZLIB, packed(chunk(V1_12, 0, &["stone"], |_| 0))),
        (3, ZLIB, packed(solid_chunk(20, "stone"))),
    ]);
    let level = level_dat(tags().int("SpawnX", 0).int("SpawnY", 64).int("SpawnZ", 0));
    let world = folder(&[("r.0.0.mca", &stone_region()), ("r.1.0.mca", &far_region), ("level.dat", &level)]);
    let template = open_template(world.path()).unwrap();
    let terrain = &template.terrain;
    assert!(template.warnings.is_empty());

    assert_eq!(block_at(&template, 512, 0, 0), BlockState::STONE);
    assert_mentions(&terrain.take_warnings().concat(), &["create:cogwheel", "stone"]);
    assert_eq!(block_at(&template, 512, 0, 0), BlockState::STONE);
    assert!(terrain.take_warnings().is_empty(), "each is said once");

    assert_mentions(&terrain.chunk(ChunkPos::new(33, 0)).unwrap_err(), &["r.1.0.mca", "chunk 33 0", "damaged"]);
    assert_mentions(&terrain.chunk(ChunkPos::new(34, 0)).unwrap_err(), &["chunk 34 0", "too old"]);
    assert_eq!(terrain.chunk(ChunkPos::new(35, 0)).unwrap().unwrap().non_air_count(), 0);
    assert_mentions(&terrain.take_warnings().concat(), &["above y=319"]);
    assert_eq!(terrain.chunk(ChunkPos::new(i32::MAX, i32::MIN)), Ok(None));
}

#[test]
fn a_world_before_1_13_is_too_old() {
    let world = folder(&[("region/r.0.0.mca", &zlib_region([(0, chunk(V1_12, 0, &["stone"], |_| 0))]))]);
    assert_mentions(&refusal(world.path()), &["too old", "Optimize World"]);
    assert_mentions(&refusal(folder(&[("region/r.0.0.mcr", b"")]).path()), &["too old"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_world() {
    use std::os::unix::fs::symlink;

    let root = folder(&[("other/r.0.0.mca", &stone_region()), ("world/backup", &stone_region())]);
    let at = |name: &str| root.path().join(name);
    symlink(at("other"), at("world/region")).unwrap();
    assert_mentions(&refusal(&at("world")), &["region", "leads out"]);

    fs::remove_file(at("world/region")).unwrap();
    symlink(at("world/backup"), at("world/r.0.0.mca")).unwrap();
    symlink(at("world"), at("shortcut")).unwrap();
    assert_eq!(block_at(&open_template(&at("shortcut")).unwrap(), 0, 0, 0), BlockState::STONE);

    symlink(at("other/r.0.0.mca"), at("world/r.1.0.mca")).unwrap();
    assert_mentions(&refusal(&at("world")), &["r.1.0.mca", "leads out"]);
}
