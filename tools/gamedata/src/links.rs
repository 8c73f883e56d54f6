//! Which blocks, items and sounds belong together. The game's data says so only by their names.

use anyhow::Result;

use crate::{dataset::Dataset, registries::names, source::Source};

pub fn links(dataset: &Dataset) -> Result<Source> {
    let (blocks, items) = (names(dataset, "blocks")?, names(dataset, "items")?);
    let (entities, sounds) = (names(dataset, "entities")?, names(dataset, "sounds")?);
    let mut source = Source::default();
    source.line("// An id past the end of its registry means that there is none.");
    source.array("BLOCK_OF_ITEM", "u16", items.iter().map(|item| id_in(&blocks, placed_by(item))));
    source.array("ITEM_OF_BLOCK", "u16", blocks.iter().map(|block| id_in(&items, item_of(block).as_deref())));
    source.array("WALL_FORM", "u16", blocks.iter().map(|block| id_in(&blocks, wall_form(block).as_deref())));
    let is_glass = |&id: &usize| blocks[id].trim_end_matches("_pane").ends_with("glass");
    source.array("GLASS", "u16", (0..blocks.len()).filter(is_glass));
    for occasion in ["ambient", "death", "hurt", "shoot"] {
        let ids = entities.iter().map(|kind| id_in(&sounds, Some(&format!("entity.{kind}.{occasion}"))));
        source.array(&format!("{}_SOUND", occasion.to_uppercase()), "u16", ids);
    }
    Ok(source)
}

fn id_in(names: &[String], name: Option<&str>) -> usize {
    names.iter().position(|known| Some(known.as_str()) == name).unwrap_or(u16::MAX.into())
}

fn placed_by(item: &str) -> Option<&str> {
    Some(match item {
        // These share a name with a block that they do not place.
        "air" | "wheat" => return None,
        "beetroot_seeds" => "beetroots",
        "carrot" => "carrots",
        "cocoa_beans" => "cocoa",
        "glow_berries" => "cave_vines",
        "lava_bucket" => "lava",
        "melon_seeds" => "melon_stem",
        "pitcher_pod" => "pitcher_crop",
        "potato" => "potatoes",
        "powder_snow_bucket" => "powder_snow",
        "pumpkin_seeds" => "pumpkin_stem",
        "redstone" => "redstone_wire",
        "string" => "tripwire",
        "sweet_berries" => "sweet_berry_bush",
        "torchflower_seeds" => "torchflower_crop",
        "water_bucket" => "water",
        "wheat_seeds" => "wheat",
        name => name,
    })
}

fn item_of(block: &str) -> Option<String> {
    (block != "air").then(|| block.replace("wall_", ""))
}

fn wall_form(block: &str) -> Option<String> {
    ["torch", "sign", "banner"].iter().find_map(|kind| Some(format!("{}wall_{kind}", block.strip_suffix(kind)?)))
}
