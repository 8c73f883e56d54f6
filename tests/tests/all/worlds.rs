//! Templates in `worlds/`, and importing other people's.

use std::path::{Path, PathBuf};

use mortar_data::BlockState;
use mortar_formats::write_schematic;
use mortar_tests::{Folder, Game, assert_has, maps::region, samples};

fn stone_platform() -> Vec<u8> {
    write_schematic([5, 3, 4], |at| if at.y == 0 { BlockState::STONE } else { BlockState::AIR }).unwrap()
}

#[test]
fn worlds_load_by_name_and_the_settings_name_the_main_one() {
    let folder =
        Folder::empty().with_file("worlds/hub.schem", stone_platform()).with_file("server.yml", "main-world: hub");
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn\ntick step 20\nplayer Alex status");
    assert_eq!((alex["world"].as_str(), alex["y"].as_f64()), (Some("hub"), Some(1.0)));

    folder.write("worlds/later.schem", stone_platform());
    assert_eq!(game.text("world load later\nblock 4 0 3 later"), "minecraft:stone");
    assert_eq!(game.run("world import copy worlds/hub.schem")["blocks"], 5 * 4);
    assert!(game.refused("world import copy worlds/hub.schem").contains("already"));
}

#[test]
fn a_broken_template_affects_only_its_own_world() {
    let whole = stone_platform();
    let folder =
        Folder::empty().with_file("worlds/cut.schem", &whole[..whole.len() / 2]).with_file("worlds/fine.schem", &whole);
    let mut game = Game::sim(&folder);
    let logs = game.take_logs();
    assert!(logs.len() == 1 && logs[0].starts_with("worlds/cut.schem: truncated"), "{logs:?}");
    assert_eq!(game.text("block 0 0 0 fine"), "minecraft:stone");
}

#[test]
fn every_sample_imports_or_is_too_old() {
    let Some(samples) = samples() else { return };
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let paths: Vec<PathBuf> = entries(&samples.join("worlds")).iter().flat_map(|format| entries(format)).collect();
    assert!(paths.len() >= 11);

    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    for (number, path) in paths.iter().enumerate() {
        let line = format!("world import sample{number} {}", path.display());
        if path.ends_with("1.12.2") || path.extension().is_some_and(|extension| extension == "schematic") {
            assert!(game.refused(&line).contains("too old"), "{line}");
        } else {
            assert!(game.run(&line)["blocks"].as_u64() > Some(0), "{line}");
        }
    }
    let logs = game.take_logs();
    let names_a_limit = |line: &String| ["not read", "kept, but", "not rolled"].iter().any(|end| line.contains(end));
    assert!(logs.iter().all(names_a_limit), "{logs:#?}");
    assert!(logs.iter().any(|line| line.contains("item frames")), "what is not read is named");
}

#[test]
fn no_map_in_worlds_is_passed_over_in_silence() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("My Map/region/r.0.0.mca", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, &region(0, "stone")).unwrap();
    let folder = Folder::empty()
        .with_file("worlds/packed.zip", zip.finish().unwrap().into_inner())
        .with_file("worlds/deep/My Map/region/r.0.0.mca", region(0, "stone"))
        .with_file("worlds/house.dat", stone_platform())
        .with_file("worlds/arena (1).nbt", stone_platform())
        .with_file("worlds/castle.litematic", "?!")
        .with_file("worlds/pocket.mcstructure", "?!")
        .with_file("worlds/README.txt", "Maps go here");
    let mut game = Game::sim(&folder);
    for world in ["packed", "deep", "house", "arena_1"] {
        assert_eq!(game.text(&format!("block 0 0 0 {world}")), "minecraft:stone");
    }
    let logs = game.take_logs().join("\n");
    assert_has(&logs, &["worlds/castle.litematic", "Litematica", "worlds/pocket.mcstructure", "Bedrock"]);
    assert!(!logs.contains("README"), "{logs}");
}
