//! The blocks and properties that Minecraft has renamed since 1.13.

/// A block as a file or a person names it, which may be as an older version of the game did.
pub struct NamedBlock<'a> {
    /// Without its namespace.
    pub name: &'a str,
    pub properties: Vec<(&'a str, &'a str)>,
}

/// Snapshot 18w43a of 1.14 gave the name `stone_slab` to a new block.
const NEW_STONE_SLAB_DATA_VERSION: i32 = 1902;

/// The version decides only where an old name is still in use. Other old names are mapped in a file of any version,
/// because editors often stamp theirs on blocks that they did not upgrade.
pub fn upgrade_block(block: &mut NamedBlock<'_>, data_version: i32) {
    match block.name {
        "stone_slab" if data_version < NEW_STONE_SLAB_DATA_VERSION => block.name = "smooth_stone_slab",
        "sign" => block.name = "oak_sign",
        "wall_sign" => block.name = "oak_wall_sign",
        "grass_path" => block.name = "dirt_path",
        "grass" => block.name = "short_grass",
        "chain" => block.name = "iron_chain",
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
