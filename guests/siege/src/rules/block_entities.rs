//! The blocks that `breakProtectBlockEntities` spares.

/// Each stands for itself and for its kinds, as `chest` does for `trapped_chest`.
const KINDS: &[&str] = &[
    "banner",
    "barrel",
    "beacon",
    "bed",
    "bee_nest",
    "beehive",
    "bell",
    "brewing_stand",
    "campfire",
    "chest",
    "chiseled_bookshelf",
    "comparator",
    "conduit",
    "copper_golem_statue",
    "crafter",
    "creaking_heart",
    "daylight_detector",
    "decorated_pot",
    "dispenser",
    "dropper",
    "enchanting_table",
    "furnace",
    "head",
    "hopper",
    "jukebox",
    "lectern",
    "sculk_catalyst",
    "sculk_sensor",
    "sculk_shrieker",
    "shelf",
    "shulker_box",
    "sign",
    "skull",
    "smoker",
    "spawner",
    "suspicious_gravel",
    "suspicious_sand",
    "vault",
];

/// Says whether the game keeps data with a block. `name` has no namespace and no properties.
pub fn has_block_entity(name: &str) -> bool {
    let is_of = |kind: &&str| name.strip_suffix(kind).is_some_and(|rest| rest.is_empty() || rest.ends_with('_'));
    name != "piston_head" && KINDS.iter().any(is_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_go_by_whole_words() {
        assert!(["chest", "trapped_chest", "red_bed", "oak_shelf"].into_iter().all(has_block_entity));
        assert!(!["bookshelf", "bedrock", "piston_head"].into_iter().any(has_block_entity));
    }
}
