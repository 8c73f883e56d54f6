use std::{fs::File, mem, path::Path};

use mortar_data::{BlockPos, DATA_VERSION};
use mortar_world::blocks::StoredChunk;
use tempfile::TempDir;

use crate::{
    Batch, SAVE_FILE, SaveError, SaveReader, SaveWriter, Saver, ScratchCopy, inspect,
    migration::{Migration, UpgradedRows},
    rows::{self, CHUNK, HEADER, KINDS, pack, unpack},
    schema::v2,
    version::Version,
};

/// A save of format 1 whose whole game is in its log.
fn played() -> TempDir {
    let (folder, file) = (TempDir::new().unwrap(), "/../../tests/released/1.0.0/played.zip");
    let file = File::open(env!("CARGO_MANIFEST_DIR").to_owned() + file).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(folder.path()).unwrap();
    folder
}

/// Returns the format, and every row as the simulation gets it.
fn game_in(copy: Result<ScratchCopy, SaveError>) -> (i32, Vec<String>) {
    let ScratchCopy { reader, .. } = &copy.unwrap();
    let all = UpgradedRows::of(reader, Version::of(reader).unwrap()).unwrap();
    let keys = KINDS.iter().flat_map(|kind| all.keys(kind).unwrap().into_iter().map(move |key| (kind, key)));
    let rows = keys.map(|(kind, key)| format!("{key} {:?}", all.row(kind, &key).unwrap().unwrap()));
    (reader.format().unwrap(), rows.collect())
}

fn edit<T: serde::Serialize + serde::de::DeserializeOwned>(
    save: &Path,
    kind: &'static str,
    key: &str,
    edit: fn(&mut T),
) {
    let mut value = unpack(&SaveReader::open(save).unwrap().row(kind, key).unwrap().unwrap()).unwrap();
    edit(&mut value);
    let mut batch = Batch::default();
    batch.set(kind, key.to_owned(), Some(pack(&value).unwrap()));
    SaveWriter::open(save).unwrap().write(&batch).unwrap();
}

#[test]
fn a_crash_after_any_step_loses_nothing() {
    for steps in 1..=3 {
        let folder = played();
        let save = folder.path().join(SAVE_FILE);
        let (_, game) = game_in(ScratchCopy::of(&save));
        assert!(game.len() > 10 && game_in(ScratchCopy::without_log(&save)).1.is_empty());

        let old = SaveReader::open(&save).unwrap();
        let migration = Migration::write(folder.path(), &old, Version::of(&old).unwrap()).unwrap();
        (steps >= 2).then(|| migration.compare(&old).unwrap());
        drop(old);
        (steps >= 3).then(|| migration.keep_old().unwrap());
        // A crash tidies nothing away.
        mem::forget(migration);
        assert!(game_in(ScratchCopy::of(&save)) == (1, game.clone()), "after {steps} steps");

        let note = Saver::open(folder.path()).unwrap().migration.unwrap();
        assert!(game_in(ScratchCopy::without_log(&save)) == (2, game.clone()), "after {steps} steps");
        let kept = folder.path().join(note.rsplit(' ').next().unwrap());
        assert!(game_in(ScratchCopy::without_log(&kept)) == (1, game), "after {steps} steps");
    }
}

#[test]
fn a_new_file_that_reads_back_otherwise_is_refused() {
    let folder = played();
    let save = folder.path().join(SAVE_FILE);
    let old = SaveReader::open(&save).unwrap();
    let migration = Migration::write(folder.path(), &old, Version::of(&old).unwrap()).unwrap();
    edit::<v2::Chunk>(&save.with_extension("partial"), CHUNK, "1/1/0", |chunk| {
        chunk.block_entities[0].1.items[0].0 += 1
    });
    assert_eq!(migration.compare(&old).unwrap_err().to_string(), "the row chunk 1/1/0 did not read back as it was");
}

#[test]
fn a_save_of_an_older_game_gets_todays_names() {
    const MINECRAFT_1_13: i32 = 1631;
    let folder = played();
    let save = folder.path().join(SAVE_FILE);
    drop(Saver::open(folder.path()).unwrap());
    edit::<v2::Header>(&save, HEADER, "", |header| header.data_version = MINECRAFT_1_13);
    edit::<v2::Chunk>(&save, CHUNK, "1/0/0", |chunk| chunk.sections[0].palette[0] = "stone_slab[type=top]".into());
    edit::<v2::Chunk>(&save, CHUNK, "1/1/0", |chunk| chunk.block_entities[0].1.items[0].1.item = "rose_red".into());
    assert!(inspect(&ScratchCopy::of(&save).unwrap().reader).unwrap().is_sound());

    assert!(Saver::open(folder.path()).unwrap().migration.unwrap().contains("migrated to Minecraft"));
    // Chunks are read long after the header was written again, so their rows must have changed too.
    let reader = SaveReader::open(&save).unwrap();
    assert_eq!(Version::of(&reader).unwrap(), Version::CURRENT);
    let row = |kind, key| reader.row(kind, key).unwrap().unwrap();
    let StoredChunk { chunk, .. } = rows::decode(&row(CHUNK, "1/0/0"), Version::CURRENT).unwrap();
    assert_eq!(chunk.get(BlockPos::new(0, -64, 0)).name(), "smooth_stone_slab");
    let StoredChunk { chunk, .. } = rows::decode(&row(CHUNK, "1/1/0"), Version::CURRENT).unwrap();
    assert_eq!(chunk.block_entities.get(BlockPos::new(20, 64, 3)).unwrap().items[0].1.item.name(), "red_dye");
}

#[test]
fn a_save_of_a_newer_game_is_refused_and_is_not_called_damaged() {
    let folder = played();
    let save = folder.path().join(SAVE_FILE);
    drop(Saver::open(folder.path()).unwrap());
    edit::<v2::Header>(&save, HEADER, "", |header| header.data_version = DATA_VERSION + 1);
    let before = std::fs::read(&save).unwrap();

    let refusal = Saver::open(folder.path()).err().unwrap().to_string();
    assert!(refusal.contains("newer Minecraft") && refusal.ends_with("update Mortar"), "{refusal}");
    assert!(matches!(inspect(&SaveReader::open(&save).unwrap()), Err(SaveError::NewerGame(_))));
    assert!(std::fs::read(&save).unwrap() == before);
}
