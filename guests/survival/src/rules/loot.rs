//! What mobs drop, and the experience for killing them.

use mortar_sdk::random::Dice;

use super::{Items, wildlife};

/// How a mob died.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kill {
    pub is_by_player: bool,
    pub looting: u8,
    pub was_burning: bool,
}

/// Returns each item with the least and the most of it. A least below 0 makes none more likely.
fn table(kind: &str) -> &'static [(&'static str, i32, i32)] {
    match kind {
        "cow" | "mooshroom" => &[("beef", 1, 3), ("leather", 0, 2)],
        "pig" => &[("porkchop", 1, 3)],
        "sheep" => &[("mutton", 1, 2)],
        "chicken" => &[("chicken", 1, 1), ("feather", 0, 2)],
        "rabbit" => &[("rabbit", 1, 1), ("rabbit_hide", 0, 1)],
        "cod" => &[("cod", 1, 1)],
        "salmon" => &[("salmon", 1, 1)],
        "squid" => &[("ink_sac", 1, 3)],
        "horse" | "donkey" | "mule" | "llama" => &[("leather", 0, 2)],
        "zombie" | "husk" | "drowned" | "zombie_villager" => &[("rotten_flesh", 0, 2)],
        "zombified_piglin" => &[("rotten_flesh", 0, 1), ("gold_nugget", 0, 1)],
        "skeleton" | "stray" | "bogged" | "parched" => &[("bone", 0, 2), ("arrow", 0, 2)],
        "wither_skeleton" => &[("bone", 0, 2), ("coal", -1, 1)],
        "creeper" => &[("gunpowder", 0, 2)],
        "spider" | "cave_spider" => &[("string", 0, 2), ("spider_eye", -1, 1)],
        "enderman" => &[("ender_pearl", 0, 1)],
        "witch" => &[("redstone", 4, 8)],
        "blaze" => &[("blaze_rod", 0, 1)],
        "ghast" => &[("gunpowder", 0, 2), ("ghast_tear", 0, 1)],
        "phantom" => &[("phantom_membrane", 0, 1)],
        "iron_golem" => &[("iron_ingot", 3, 5), ("poppy", 0, 2)],
        "snow_golem" => &[("snowball", 0, 15)],
        _ => &[],
    }
}

pub fn of_mob(kind: &str, kill: Kill, dice: &mut Dice) -> Vec<Items> {
    let looting = f64::from(kill.looting);
    let mut drops = Vec::new();
    for &(item, least, most) in table(kind) {
        if kill.is_by_player || !matches!(item, "spider_eye" | "blaze_rod" | "phantom_membrane") {
            let count = (dice.whole(0, most.abs_diff(least)) as i32 + least).max(0) as u32;
            let is_meat = matches!(item, "beef" | "porkchop" | "mutton" | "chicken" | "rabbit" | "cod" | "salmon");
            let item = if is_meat && kill.was_burning { format!("cooked_{item}") } else { item.to_owned() };
            drops.push((item, count + dice.between(0.0, looting).round() as u32));
        }
    }
    match kind {
        "sheep" => drops.push(("white_wool".to_owned(), 1)),
        "zombie" | "husk" | "zombie_villager" if kill.is_by_player && dice.chance(0.025 + 0.01 * looting) => {
            drops.push((["iron_ingot", "carrot", "potato"][dice.index(3)].to_owned(), 1));
        }
        _ => {}
    }
    drops
}

/// Returns the points for a player who has killed a grown mob.
pub fn experience(kind: &str, dice: &mut Dice) -> u32 {
    match kind {
        "blaze" | "evoker" | "guardian" | "elder_guardian" | "breeze" => 10,
        "ravager" | "piglin_brute" => 20,
        "vex" | "endermite" => 3,
        "slime" | "magma_cube" => 1,
        "iron_golem" | "snow_golem" => 0,
        _ if wildlife::is_monster(kind) => 5,
        _ if table(kind).is_empty() => 0,
        _ => dice.whole(1, 3),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn counts(kind: &str, kill: Kill, item: &str) -> Vec<u32> {
        let mut dice = Dice::with_seed(5);
        let count = |drops: Vec<Items>| drops.iter().filter(|(name, _)| name == item).map(|(_, count)| count).sum();
        (0..2_000).map(|_| count(of_mob(kind, kill, &mut dice))).collect::<BTreeSet<u32>>().into_iter().collect()
    }

    #[test]
    fn looting_adds_up_to_its_level_and_fire_cooks() {
        let plain = Kill::default();
        assert_eq!(counts("cow", plain, "beef"), [1, 2, 3]);
        assert_eq!(counts("cow", Kill { looting: 3, ..plain }, "beef"), [1, 2, 3, 4, 5, 6]);
        assert_eq!(counts("cow", Kill { was_burning: true, ..plain }, "beef"), [0]);
        assert_eq!(counts("cow", Kill { was_burning: true, ..plain }, "cooked_beef"), [1, 2, 3]);
        assert_eq!(counts("sheep", Kill { looting: 3, ..plain }, "white_wool"), [1]);
    }

    #[test]
    fn rare_loot_is_only_for_players() {
        let by_player = Kill { is_by_player: true, ..Kill::default() };
        for (kind, item) in [("spider", "spider_eye"), ("zombie", "carrot")] {
            assert_eq!((counts(kind, by_player, item), counts(kind, Kill::default(), item)), (vec![0, 1], vec![0]));
        }
    }
}
