//! What Minecraft has renamed since 1.13. Saves and imported maps are both read through this table.

use crate::BlockState;

/// A registry in which the game has changed a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Registry {
    Blocks,
    Items,
    EntityKinds,
    Effects,
}

use Registry::{Blocks, EntityKinds, Items};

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
    // 1.17
    (2724, &[Blocks, Items], "grass_path", "dirt_path"),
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
    block.name = current_name(Blocks, block.name, data_version, |name| BlockState::default_of(name).is_some());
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
                    Blocks => BlockState::parse_at(old, since - 1).map(BlockState::name),
                    Items => Item::parse_at(old, since - 1).map(Item::name),
                    EntityKinds => EntityKind::parse_at(old, since - 1).map(EntityKind::name),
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
