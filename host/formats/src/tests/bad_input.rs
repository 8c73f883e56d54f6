use mortar_data::BlockState;
use mortar_nbt::kind;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::fixtures::*;
use crate::{open_template, write_schematic};

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    assert_mentions(&open_bytes(bytes).unwrap_err().to_string(), &["template: ", cause]);
}

#[test]
fn other_files_are_told_apart() {
    assert_refused(b"", "empty");
    assert_refused(b"hello", "format is unknown");
    assert_refused(b"PK\x03\x04", "zip");
    assert_refused(&gzip(b"hello"), "does not hold NBT");
    assert_refused(&tags().into_document(), "holds no blocks");
    assert_refused(&tags().compound("Data", tags()).into_document(), "level.dat");
    assert_refused(&tags().compound("Regions", tags()).into_document(), "Litematica");
    assert_refused(&tags().compound("Schematic", tags().int("Version", 4)).into_document(), "version 4");
    assert_mentions(&refusal(&folder(&[]).path().join("absent")), &["absent"]);
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(&[kind::COMPOUND, 0, 0].repeat(100_000), "too deeply nested");
    let lists = [kind::LIST, 0, 0, 0, 1].repeat(100_000);
    assert_refused(&tags().entry(kind::LIST, "deep", &[&lists]).into_document(), "too deeply nested");
}

#[test]
fn declared_sizes_are_not_believed() {
    let declaring = |kind, payload: &[&[u8]]| tags().entry(kind, "huge", payload).into_document();
    assert_refused(&declaring(kind::LONG_ARRAY, &[&i32::MAX.to_be_bytes()]), "declares 2147483647");
    assert_refused(&declaring(kind::LIST, &[&[kind::END], &i32::MAX.to_be_bytes()]), "declares 2147483647");
    let many = 17_000_000_u32;
    assert_refused(&declaring(kind::LIST, &[&[kind::BYTE], &many.to_be_bytes(), &vec![0; many as usize]]), "too large");
    assert_refused(&sponge_v2(V1_21, [65_535, 1, 65_535], &["stone"], &[0]), "too large");
    assert_refused(&sponge_v2(V1_21, [1024, 256, 1024], &["stone"], &[0]), "too few blocks");
    assert_refused(&structure(V1_21, [i32::MAX, 320, i32::MAX], &["stone"], &[]), "too large");
    assert_refused(&structure(V1_21, [-1, 1, 1], &["stone"], &[]), "holds no blocks");
}

#[test]
fn references_to_nothing_are_refused() {
    assert_refused(&sponge_v2(V1_21, [1; 3], &["stone"], &[1]), "entry 1");
    assert_refused(&sponge_v2(V1_21, [1; 3], &["stone"], &[0x80; 9]), "palette lacks");
    assert_refused(&structure(V1_21, [1; 3], &["stone"], &[([0; 3], -1)]), "entry -1");
    assert_refused(&structure(V1_21, [1; 3], &["stone"], &[([0, 1, 0], 0)]), "outside");
    assert_refused(&zlib_region([(0, chunk(V1_21, 0, &["air", "stone"], |_| 2))]), "entry 2");
    assert_refused(&region(&[(0, 128 + ZLIB, Vec::new())]), "c.0.0.mcc");
}

#[test]
fn inflate_bombs_are_refused() {
    let zeros = vec![0; 33 << 20];
    for (scheme, bomb) in [(GZIP, gzip(&zeros)), (ZLIB, zlib(&zeros)), (LZ4, lz4(&zeros))] {
        assert_refused(&region(&[(0, scheme, bomb)]), "limit of 32 MiB");
    }
    assert_refused(&gzip(&vec![0; 257 << 20]), "limit of 256 MiB");
}

/// One small file of each kind. Most are not compressed, so that a changed byte reaches the readers.
fn valid_files() -> Vec<Vec<u8>> {
    let palette = ["minecraft:air", "minecraft:oak_log axis=x"];
    let document = |data_version| chunk(data_version, 0, &palette, |block| block % 2).into_document();
    vec![
        sponge_v2(V1_16, [2, 1, 2], &["air", "cauldron[level=1]"], &[0, 1, 1, 0]),
        write_schematic([3; 3], |_| BlockState::DIRT).unwrap(),
        structure(V1_21, [2; 3], &palette, &[([0; 3], 0), ([1; 3], 1)]),
        region(&[(0, UNCOMPRESSED, document(V1_13))]),
        region(&[(0, UNCOMPRESSED, document(V1_21))]),
        region(&[(0, ZLIB, zlib(&document(V1_16)))]),
        region(&[(0, LZ4, lz4(&document(V1_21)))]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_cut_file_is_called_truncated(file in prop::sample::select(valid_files()), cut: Index) {
        let world = folder(&[("r.0.0.mca", &file[..cut.index(file.len())])]);
        assert_mentions(&refusal(&world.path().join("r.0.0.mca")), &["r.0.0.mca: ", "truncated"]);
    }

    #[test]
    fn a_changed_zip_gives_its_own_blocks_or_an_error(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut file = zip(&[("map/region/r.0.0.mca", &stone_region())]);
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        let download = folder(&[("map.zip", &file)]);
        match open_template(&download.path().join("map.zip")) {
            Err(error) => assert_mentions(&error.to_string(), &["map.zip"]),
            Ok(template) => {
                let feet = template.terrain.spawn();
                prop_assert_eq!(block_at(&template, feet.x, feet.y - 1, feet.z), BlockState::STONE);
            }
        }
    }

    #[test]
    fn a_changed_file_is_read_or_refused_by_name(
        mut file in prop::sample::select(valid_files()),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        // A region is mostly empty header and block data, where a change shows little.
        let places: Vec<usize> = (0..file.len()).filter(|place| matches!(place, ..300 | 8192..8400)).collect();
        for (place, byte) in changes {
            file[*place.get(&places)] = byte;
        }
        let world = folder(&[("r.0.0.mca", &file)]);
        match open_template(&world.path().join("r.0.0.mca")) {
            Err(error) => assert_mentions(&error.to_string(), &["r.0.0.mca: "]),
            Ok(template) => {
                prop_assert!(template.terrain.spawn().is_in_world());
                for pos in template.terrain.chunk_positions() {
                    prop_assert!(template.terrain.chunk(pos).err().is_none_or(|error| error.contains("r.0.0.mca: ")));
                }
            }
        }
    }
}
