//! A template's files change, vanish or cannot be opened while it is in use.

use std::{
    fs::{self, File},
    path::Path,
    thread,
    time::Duration,
};

use mortar_data::{BlockState, ChunkPos};

use super::fixtures::*;
use crate::{Template, open_template};

/// Chunk 0 0 is past the first 256 KiB. Two such regions of blocks with names equally long differ only there.
fn long_region(block: &str) -> Vec<u8> {
    let filler = [solid_chunk(0, "stone").into_document(), vec![0; 300 << 10]].concat();
    region(&[(1, UNCOMPRESSED, filler), (0, UNCOMPRESSED, solid_chunk(0, block).into_document())])
}

/// Makes each change to `file`, which holds dirt at 0 0 0, and undoes it. `other` holds sand there.
fn assert_changes_are_errors(template: &Template, file: &Path, other: &[u8]) {
    let (original, aside) = (fs::read(file).unwrap(), file.with_extension("aside"));
    let assert_noticed = |change: &str| {
        // The second place is empty in the original, and need not be in another map.
        for x in [0, 7] {
            assert_mentions(&chunk_error(template, x, 0), &["r.0.0.mca", "the world was opened"]);
        }
        fs::write(file, &original).unwrap();
        assert_eq!(block_at(template, 0, 0, 0), BlockState::DIRT, "after it was {change}");
        assert_eq!(template.terrain.chunk(ChunkPos::new(7, 0)), Ok(None));
    };
    // A file's times are trusted only once they are a little old.
    thread::sleep(Duration::from_millis(60));
    assert_eq!(block_at(template, 0, 0, 0), BlockState::DIRT);

    let modified = fs::metadata(file).unwrap().modified().unwrap();
    fs::write(file, other).unwrap();
    File::options().write(true).open(file).unwrap().set_modified(modified).unwrap();
    assert_noticed("overwritten, keeping its time");

    for len in [0, original.len() / 2, original.len() - 1] {
        fs::write(file, &original[..len]).unwrap();
        assert_noticed("truncated");
    }

    fs::write(&aside, other).unwrap();
    fs::rename(&aside, file).unwrap();
    assert_noticed("replaced");

    fs::rename(file, &aside).unwrap();
    assert_noticed("moved away");
}

#[test]
fn a_changed_region_is_an_error_until_the_original_is_back() {
    for name in ["", "region/r.0.0.mca"] {
        let world = folder(&[("region/r.0.0.mca", &long_region("dirt"))]);
        let template = open_template(&world.path().join(name)).unwrap();
        assert_changes_are_errors(&template, &world.path().join("region/r.0.0.mca"), &long_region("sand"));
    }
}

#[test]
fn a_changed_zip_is_an_error_until_the_original_is_back() {
    let packed = |block| zip(&[("region/r.0.0.mca", &long_region(block))]);
    let download = folder(&[("map.zip", &packed("dirt"))]);
    let path = download.path().join("map.zip");
    assert_changes_are_errors(&open_template(&path).unwrap(), &path, &packed("sand"));
}

#[test]
fn a_changed_oversized_chunk_is_an_error() {
    let chunk = |block| solid_chunk(0, block).into_document();
    let region = region(&[(0, 128 + UNCOMPRESSED, Vec::new())]);
    let world = folder(&[("r.0.0.mca", &region), ("c.0.0.mcc", &chunk("dirt"))]);
    let template = open_template(world.path()).unwrap();
    fs::write(world.path().join("c.0.0.mcc"), chunk("sand")).unwrap();
    assert_mentions(&chunk_error(&template, 0, 0), &["c.0.0.mcc", "has changed"]);
    fs::write(world.path().join("c.0.0.mcc"), chunk("dirt")).unwrap();
    assert_eq!(block_at(&template, 0, 0, 0), BlockState::DIRT);
}

#[test]
fn a_world_that_is_moved_or_swapped_is_an_error_until_it_is_back() {
    let worlds =
        folder(&[("a/region/r.0.0.mca", &solid_region("dirt")), ("b/region/r.0.0.mca", &solid_region("sand"))]);
    let rename = |from, to| fs::rename(worlds.path().join(from), worlds.path().join(to)).unwrap();
    let template = open_template(&worlds.path().join("a")).unwrap();
    rename("a", "aside");
    assert_mentions(&chunk_error(&template, 0, 0), &["r.0.0.mca", "moved or deleted"]);
    rename("b", "a");
    assert_mentions(&chunk_error(&template, 0, 0), &["r.0.0.mca", "has changed"]);
    rename("a", "b");
    rename("aside", "a");
    assert_eq!(block_at(&template, 0, 0, 0), BlockState::DIRT);
}

#[cfg(unix)]
#[test]
fn a_read_without_file_handles_can_be_tried_again() {
    use std::{env, iter, process::Command};

    // Using up the handles would fail the other tests, so this one runs again in a process of its own.
    const IS_ALONE: &str = "MORTAR_TEST_FEW_HANDLES";
    if env::var_os(IS_ALONE).is_none() {
        let mut child = Command::new("sh");
        child.args(["-c", r#"ulimit -n 64 && exec "$0" --exact "$1""#]).arg(env::current_exe().unwrap());
        let output = child.arg(thread::current().name().unwrap()).env(IS_ALONE, "1").output().unwrap();
        return assert_mentions(&String::from_utf8_lossy(&output.stdout), &["ok. 1 passed"]);
    }
    let world = folder(&[("region/r.0.0.mca", &stone_region())]);
    let template = open_template(world.path()).unwrap();
    let handles: Vec<File> = iter::from_fn(|| File::open(world.path()).ok()).collect();
    assert_mentions(&chunk_error(&template, 0, 0), &["r.0.0.mca", "Too many open files"]);
    assert_mentions(&refusal(world.path()), &["Too many open files"]);
    drop(handles);
    assert_eq!(block_at(&template, 0, 0, 0), BlockState::STONE);
    open_template(world.path()).unwrap();
}
