//! The templates of the bundled dungeons. Their files, which are written by hand, give the same sizes and places.

mod catacombs;
mod crypt;
mod masonry;

use anyhow::Result;

use crate::canvas::World;

/// Each with its path in the data folder.
pub fn templates() -> Result<Vec<(String, World)>> {
    let rooms = catacombs::ROOMS.iter().map(|room| (format!("catacombs/{}", room.id), room.paint()));
    let canvases = [("crypt".to_owned(), crypt::paint())].into_iter().chain(rooms);
    canvases.map(|(name, canvas)| Ok((format!("templates/{name}.schem"), canvas.finish()?))).collect()
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use crate::tests::unpack;

    #[test]
    fn the_committed_templates_are_what_the_generator_builds() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugins/Dungeons");
        for (path, world) in super::templates().unwrap() {
            let is_same = unpack(&fs::read(folder.join(&path)).unwrap()) == unpack(&world.schematic().unwrap());
            assert!(is_same, "{path} is out of date; run `cargo run -p mortar-levels -- dungeons plugins/Dungeons`");
        }
    }
}
