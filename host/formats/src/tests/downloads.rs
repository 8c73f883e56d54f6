//! Maps in the shapes that people download them in.

use mortar_data::{BlockPos, BlockState};

use super::fixtures::*;
use crate::open_template;

fn dirt_structure() -> Vec<u8> {
    gzip(&structure(V1_21, [1; 3], &["dirt"], &[([0; 3], 0)]))
}

fn dirt_schematic() -> Vec<u8> {
    gzip(&sponge_v2(V1_21, [1; 3], &["dirt"], &[0]))
}

#[test]
fn a_world_is_found_at_any_depth_of_a_folder_or_a_zip() {
    for top in ["", "My Map/", "download/saves/My Map/", ".minecraft/saves/map/"] {
        let files: [(&str, &[u8]); 6] = [
            (&format!("{top}region/r.0.0.mca"), &stone_region()),
            (&format!("{top}region/r.-1.0.mca"), &solid_region("sand")),
            (&format!("{top}level.dat"), &level_with_spawn(3, 70, 5)),
            (&format!("{top}generated/minecraft/structures/hut.nbt"), &dirt_structure()),
            (&format!("__MACOSX/{top}region/._r.0.0.mca"), b"\0\x05\x16\x07"),
            ("Read me.txt", b"\nEnjoy"),
        ];
        for (_keep, path) in folder_and_zip(&files) {
            let template = open_template(&path).unwrap();
            assert_eq!([0, -512].map(|x| block_at(&template, x, 0, 0).name()), ["stone", "sand"], "{top}");
            assert_eq!(template.terrain.spawn(), BlockPos::new(3, 70, 5));
            assert_eq!(template.warnings, [""; 0]);
        }
    }
}

#[test]
fn a_zip_is_read_in_place_with_its_oversized_chunks() {
    let chunk = zlib(&solid_chunk(0, "dirt").into_document());
    let region = region(&[(0, 128 + ZLIB, Vec::new())]);
    let packed = zip(&[("map\\region\\r.0.0.mca", &region), ("map\\region\\c.0.0.mcc", &chunk)]);
    let download = folder(&[("map", &packed)]);
    assert_eq!(block_at(&open_template(&download.path().join("map")).unwrap(), 0, 0, 0), BlockState::DIRT);
    assert_eq!(download.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_structure_named_dat_opens() {
    let worlds = folder(&[("arena.dat", &dirt_structure())]);
    assert_eq!(block_at(&open_template(&worlds.path().join("arena.dat")).unwrap(), 0, 0, 0), BlockState::DIRT);
}

#[test]
fn the_only_schematic_or_structure_in_a_folder_opens() {
    for (name, bytes) in [
        ("arena.schem", dirt_schematic()),
        ("files/ARENA.schematic", dirt_schematic()),
        ("arena (1).nbt", dirt_structure()),
        ("arena.dat", dirt_structure()),
        ("arena.mca", solid_region("dirt")),
    ] {
        for (_keep, path) in folder_and_zip(&[(name, &bytes), ("shot.png", b"\x89PNG"), ("LICENSE", b"\nMIT")]) {
            let template = open_template(&path).unwrap();
            assert_eq!(block_at(&template, 0, 0, 0), BlockState::DIRT, "{name}");
            assert_eq!(template.warnings, [""; 0]);
        }
    }
}

#[test]
fn several_maps_are_listed() {
    let files: [(&str, &[u8]); 3] = [
        ("pack/day/region/r.0.0.mca", &stone_region()),
        ("pack/lobby.schem", &dirt_schematic()),
        ("pack/night/region/r.0.0.mca", &stone_region()),
    ];
    for (_keep, path) in folder_and_zip(&files) {
        assert_mentions(&refusal(&path).replace('\\', "/"), &["3 maps (pack/day, pack/lobby.schem, pack/night)"]);
    }
}

#[test]
fn a_world_without_regions_is_not_taken_for_one_of_its_structures() {
    let world = folder(&[("level.dat", &level_with_spawn(0, 0, 0)), ("generated/hut.nbt", &dirt_structure())]);
    assert_mentions(&refusal(world.path()), &["no region files"]);
}

#[test]
fn other_formats_are_named() {
    let bedrock: [(&str, &[u8]); 2] = [("db/CURRENT", b"MANIFEST-000002\n"), ("level.dat", b"\x0a\0\0\0\0\0\0\0")];
    let mut tar = vec![0; 1024];
    tar[..4].copy_from_slice(b"map/");
    tar[257..262].copy_from_slice(b"ustar");
    let files = [
        ("a.litematic", gzip(&tags().int("Version", 6).compound("Regions", tags()).into_document()), "Litematica"),
        ("a.mcworld", zip(&bedrock), "Bedrock Edition world"),
        ("a.mcstructure", b"\x0a\0\0\x03\x0e\0format_version\x01\0\0\0\0".to_vec(), "Bedrock Edition structure"),
        ("a.rar", b"Rar!\x1a\x07\x01\0".to_vec(), "RAR archive"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "7z archive"),
        ("a.tar.gz", gzip(&tar), "tar archive"),
        ("a.tar", tar, "tar archive"),
    ];
    for (name, bytes, format) in files {
        assert_mentions(&open_bytes(&bytes).unwrap_err().to_string(), &[format]);
        let worlds = folder(&[(name, &bytes)]);
        assert_mentions(&refusal(&worlds.path().join(name)), &[name, format]);
        assert_mentions(&refusal(worlds.path()), &[name, format]);
    }
    assert_mentions(&refusal(folder(&bedrock).path()), &["Bedrock Edition world"]);
    assert_mentions(&refusal(folder(&[("a.tar.xz", b"\xfd7zXZ\0")]).path()), &["tar archive"]);
}

#[test]
fn a_map_that_is_passed_over_for_another_is_named() {
    let files: [(&str, &[u8]); 3] =
        [("arena.litematic", b"any"), ("arena.schem", &dirt_schematic()), ("more.zip", &zip(&[("a", b"")]))];
    for (_keep, path) in folder_and_zip(&files) {
        let [first, second] = open_template(&path).unwrap().warnings.try_into().unwrap();
        assert_mentions(&first, &["arena.litematic is not read", "Litematica"]);
        assert_mentions(&second, &["more.zip is not read", "zip archive inside"]);
    }
}

#[test]
fn the_search_stops_eight_folders_down() {
    let at_depth = |depth| folder(&[(&format!("{}a.schem", "in/".repeat(depth)), &dirt_schematic())]);
    open_template(at_depth(8).path()).unwrap();
    assert_mentions(&refusal(at_depth(9).path()), &["more than 8 folders down"]);
}
