//! What Minecraft has renamed since 1.13. Saves and imported maps are both read through this table.

use crate::Block;

/// A registry in which the game has changed a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Registry {
    Blocks,
    Items,
    EntityKinds,
    Effects,
    Biomes,
}

use Registry::{Biomes, Blocks, EntityKinds, Items};

/// Oldest first: the data version from which the new name holds, the registries, the old name and the new one. The
/// version is a release's, unless the old name was given to something else, which needs the exact snapshot.
const RENAMES: &[(i32, &[Registry], &str, &str)] = &[
    // 18w43a
    (1902, &[Blocks, Items], "stone_slab", "smooth_stone_slab"),
    // 1.14
    (1952, &[Blocks, Items], "sign", "oak_sign"),
    (1952, &[Blocks], "wall_sign", "oak_wall_sign"),
    (1952, &[Items], "rose_red", "red_dye"),
    (1952, &[Items], "cactus_green", "green_dye"),
    (1952, &[Items], "dandelion_yellow", "yellow_dye"),
    // 1.16
    (2566, &[EntityKinds], "zombie_pigman", "zombified_piglin"),
    (2566, &[Items], "zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"),
    (2566, &[Biomes], "nether", "nether_wastes"),
    // 1.17
    (2724, &[Blocks, Items], "grass_path", "dirt_path"),
    // 1.18, which merged most variants of a biome into it
    (2860, &[Biomes], "badlands_plateau", "badlands"),
    (2860, &[Biomes], "modified_badlands_plateau", "badlands"),
    (2860, &[Biomes], "bamboo_jungle_hills", "bamboo_jungle"),
    (2860, &[Biomes], "birch_forest_hills", "birch_forest"),
    (2860, &[Biomes], "dark_forest_hills", "dark_forest"),
    (2860, &[Biomes], "deep_warm_ocean", "warm_ocean"),
    (2860, &[Biomes], "desert_hills", "desert"),
    (2860, &[Biomes], "desert_lakes", "desert"),
    (2860, &[Biomes], "giant_spruce_taiga", "old_growth_spruce_taiga"),
    (2860, &[Biomes], "giant_spruce_taiga_hills", "old_growth_spruce_taiga"),
    (2860, &[Biomes], "giant_tree_taiga", "old_growth_pine_taiga"),
    (2860, &[Biomes], "giant_tree_taiga_hills", "old_growth_pine_taiga"),
    (2860, &[Biomes], "gravelly_mountains", "windswept_gravelly_hills"),
    (2860, &[Biomes], "modified_gravelly_mountains", "windswept_gravelly_hills"),
    (2860, &[Biomes], "jungle_edge", "sparse_jungle"),
    (2860, &[Biomes], "modified_jungle_edge", "sparse_jungle"),
    (2860, &[Biomes], "jungle_hills", "jungle"),
    (2860, &[Biomes], "modified_jungle", "jungle"),
    (2860, &[Biomes], "lofty_peaks", "jagged_peaks"),
    (2860, &[Biomes], "mountains", "windswept_hills"),
    (2860, &[Biomes], "mountain_edge", "windswept_hills"),
    (2860, &[Biomes], "mushroom_field_shore", "mushroom_fields"),
    (2860, &[Biomes], "shattered_savanna", "windswept_savanna"),
    (2860, &[Biomes], "shattered_savanna_plateau", "windswept_savanna"),
    (2860, &[Biomes], "snowcapped_peaks", "frozen_peaks"),
    (2860, &[Biomes], "snowy_taiga_hills", "snowy_taiga"),
    (2860, &[Biomes], "snowy_taiga_mountains", "snowy_taiga"),
    (2860, &[Biomes], "snowy_tundra", "snowy_plains"),
    (2860, &[Biomes], "snowy_mountains", "snowy_plains"),
    (2860, &[Biomes], "stone_shore", "stony_shore"),
    (2860, &[Biomes], "swamp_hills", "swamp"),
    (2860, &[Biomes], "taiga_hills", "taiga"),
    (2860, &[Biomes], "taiga_mountains", "taiga"),
    (2860, &[Biomes], "tall_birch_forest", "old_growth_birch_forest"),
    (2860, &[Biomes], "tall_birch_hills", "old_growth_birch_forest"),
    (2860, &[Biomes], "wooded_badlands_plateau", "wooded_badlands"),
    (2860, &[Biomes], "modified_wooded_badlands_plateau", "wooded_badlands"),
    (2860, &[Biomes], "wooded_hills", "forest"),
    (2860, &[Biomes], "wooded_mountains", "windswept_forest"),
    // 1.20
    (3463, &[Items], "pottery_shard_archer", "archer_pottery_sherd"),
    (3463, &[Items], "pottery_shard_arms_up", "arms_up_pottery_sherd"),
    (3463, &[Items], "pottery_shard_prize", "prize_pottery_sherd"),
    (3463, &[Items], "pottery_shard_skull", "skull_pottery_sherd"),
    // 1.20.3
    (3698, &[Blocks, Items], "grass", "short_grass"),
    // 1.20.5
    (3837, &[Items], "scute", "turtle_scute"),
    // 1.21.2, which gave each wood a kind of boat. Oak was the default.
    (4080, &[EntityKinds], "boat", "oak_boat"),
    (4080, &[EntityKinds], "chest_boat", "oak_chest_boat"),
    // 1.21.4
    (4189, &[EntityKinds], "creaking_transient", "creaking"),
    // 1.21.5
    (4325, &[EntityKinds], "potion", "splash_potion"),
    // 1.21.9
    (4554, &[Blocks, Items], "chain", "iron_chain"),
];

/// Returns today's name for what a file of `data_version` calls `name`, which has no namespace.
///
/// The version decides only where an old name is still in use. Other old names are mapped in a file of any version,
/// because editors often stamp theirs on names that they did not upgrade.
pub(crate) fn current_name(registry: Registry, name: &str, data_version: i32, is_in_use: fn(&str) -> bool) -> &str {
    RENAMES.iter().fold(name, |name, &(since, registries, old, new)| {
        let applies = name == old && registries.contains(&registry) && (data_version < since || !is_in_use(old));
        if applies { new } else { name }
    })
}

/// A block as a file or a person names it, which may be as an older version of the game did.
pub struct NamedBlock<'a> {
    /// The name has no namespace.
    pub name: &'a str,
    /// Each property is a name and a value.
    pub properties: Vec<(&'a str, &'a str)>,
}

/// Gives a block from a file of `data_version` the name and the properties that it has today.
pub fn upgrade_block(block: &mut NamedBlock<'_>, data_version: i32) {
    block.name = current_name(Blocks, block.name, data_version, |name| Block::find(name).is_some());
    // None of these old properties is still in use, so they need no version.
    match block.name {
        "torchflower_crop" if block.properties == [("age", "2")] => {
            *block = NamedBlock { name: "torchflower", properties: Vec::new() };
        }
        "cauldron" => upgrade_cauldron(block),
        "jigsaw" => replace_properties(block, jigsaw_orientation),
        "creaking_heart" => replace_properties(block, creaking_heart_state),
        name if name.ends_with("_wall") => replace_properties(block, wall_side),
        _ => {}
    }
}

/// 1.17 made a cauldron with water in it a block of its own.
fn upgrade_cauldron(block: &mut NamedBlock<'_>) {
    block.properties.retain(|&property| property != ("level", "0"));
    if block.properties.iter().any(|&(name, _)| name == "level") {
        block.name = "water_cauldron";
    }
}

type Property<'a> = (&'a str, &'a str);

fn replace_properties<'a>(block: &mut NamedBlock<'a>, replace: fn(Property<'a>) -> Property<'a>) {
    block.properties.iter_mut().for_each(|property| *property = replace(*property));
}

/// Changed in 1.16.
fn wall_side(property: Property<'_>) -> Property<'_> {
    match property {
        (side @ ("north" | "south" | "east" | "west"), "true") => (side, "low"),
        (side @ ("north" | "south" | "east" | "west"), "false") => (side, "none"),
        current => current,
    }
}

/// Changed in 1.16.
fn jigsaw_orientation(property: Property<'_>) -> Property<'_> {
    let orientation = match property {
        ("facing", "down") => "down_south",
        ("facing", "up") => "up_north",
        ("facing", "north") => "north_up",
        ("facing", "south") => "south_up",
        ("facing", "west") => "west_up",
        ("facing", "east") => "east_up",
        current => return current,
    };
    ("orientation", orientation)
}

/// Changed in 1.21.4 and again in 1.21.5.
fn creaking_heart_state(property: Property<'_>) -> Property<'_> {
    let state = match property {
        ("creaking", "disabled") | ("active", "false") => "uprooted",
        ("creaking", "dormant") => "dormant",
        ("creaking", "active") | ("active", "true") => "awake",
        current => return current,
    };
    ("creaking_heart_state", state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DATA_VERSION, EntityKind, Item};

    #[test]
    fn every_old_name_leads_to_one_that_the_game_has() {
        assert!(RENAMES.is_sorted_by_key(|&(since, ..)| since));
        for &(since, registries, old, _) in RENAMES {
            for registry in registries {
                let found = match registry {
                    Blocks => crate::BlockState::parse_at(old, since - 1).map(crate::BlockState::name),
                    Items => Item::parse_at(old, since - 1).map(Item::name),
                    EntityKinds => EntityKind::parse_at(old, since - 1).map(EntityKind::name),
                    Biomes => crate::Biome::parse_at(old, since - 1).map(crate::Biome::name),
                    Registry::Effects => crate::Effect::parse_at(old, since - 1).map(crate::Effect::name),
                };
                assert!(found.is_ok_and(|new| new != old), "{old}");
            }
        }
    }

    #[test]
    fn the_version_decides_only_for_a_name_that_is_still_in_use() {
        let item = |name, data_version| Item::find_at(name, data_version).map(Item::name);
        assert_eq!(item("minecraft:stone_slab", 1631), Some("smooth_stone_slab"));
        assert_eq!(item("minecraft:stone_slab", 1952), Some("stone_slab"));
        assert_eq!(item("minecraft:rose_red", DATA_VERSION), Some("red_dye"));
        assert_eq!(item("minecraft:potion", 1631), Some("potion"), "only the entity was renamed");
        assert_eq!(item("othermod:grass", 1631), None);
    }
}
