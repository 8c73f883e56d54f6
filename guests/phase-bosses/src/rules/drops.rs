//! What the game's own mobs drop, without Looting and without their rare equipment.

use mortar_sdk::random::Dice;

/// The mobs, an item, and the least and the most of it. A count below 1 is nothing.
#[rustfmt::skip]
const DROPS: [(&[&str], &str, i32, i32); 50] = [
    (&["zombie", "husk", "drowned", "zombie_villager"], "rotten_flesh", 0, 2),
    (&["zombie_horse", "zombie_nautilus", "camel_husk"], "rotten_flesh", 2, 3),
    (&["zoglin"], "rotten_flesh", 1, 3),
    (&["zombified_piglin"], "rotten_flesh", 0, 1), (&["zombified_piglin"], "gold_nugget", 0, 1),
    (&["skeleton", "stray", "bogged", "parched", "wither_skeleton", "skeleton_horse"], "bone", 0, 2),
    (&["skeleton", "stray", "bogged", "parched"], "arrow", 0, 2),
    (&["wither_skeleton"], "coal", -1, 1),
    (&["spider", "cave_spider", "cat"], "string", 0, 2), (&["spider", "cave_spider"], "spider_eye", -1, 1),
    (&["strider"], "string", 2, 5),
    (&["creeper", "ghast"], "gunpowder", 0, 2), (&["ghast"], "ghast_tear", 0, 1),
    (&["enderman"], "ender_pearl", 0, 1),
    (&["blaze"], "blaze_rod", 0, 1), (&["breeze"], "breeze_rod", 1, 2),
    (&["slime"], "slime_ball", 0, 2), (&["magma_cube"], "magma_cream", -2, 1),
    (&["phantom"], "phantom_membrane", 0, 1),
    (&["guardian", "elder_guardian"], "prismarine_shard", 0, 2), (&["elder_guardian"], "wet_sponge", 1, 1),
    (&["shulker"], "shulker_shell", 0, 1),
    (&["witch"], "redstone", 4, 8),
    (&["vindicator", "evoker"], "emerald", 0, 1), (&["evoker"], "totem_of_undying", 1, 1),
    (&["ravager"], "saddle", 1, 1),
    (&["wither"], "nether_star", 1, 1), (&["warden"], "sculk_catalyst", 1, 1),
    (&["iron_golem"], "iron_ingot", 3, 5), (&["iron_golem"], "poppy", 0, 2),
    (&["snow_golem"], "snowball", 0, 15), (&["copper_golem"], "copper_ingot", 1, 3),
    (&["hoglin"], "porkchop", 2, 4), (&["hoglin"], "leather", 0, 1),
    (&["cow", "mooshroom", "horse", "donkey", "mule", "llama", "trader_llama"], "leather", 0, 2),
    (&["cow", "mooshroom"], "beef", 1, 3),
    (&["pig"], "porkchop", 1, 3),
    (&["sheep"], "mutton", 1, 2), (&["sheep"], "white_wool", 1, 1),
    (&["chicken"], "chicken", 1, 1), (&["chicken"], "feather", 0, 2), (&["parrot"], "feather", 1, 2),
    (&["rabbit"], "rabbit", 1, 1), (&["rabbit"], "rabbit_hide", 0, 1),
    (&["polar_bear"], "cod", 0, 2), (&["dolphin"], "cod", 0, 1),
    (&["squid"], "ink_sac", 1, 3), (&["glow_squid"], "glow_ink_sac", 1, 3),
    (&["panda"], "bamboo", 1, 1), (&["turtle"], "seagrass", 0, 2),
];

pub fn roll(kind: &str, dice: &mut Dice) -> Vec<(&'static str, u8)> {
    let own = DROPS.iter().filter(|(kinds, ..)| kinds.contains(&kind));
    let rolled = own.map(|&(_, item, least, most)| (item, least + dice.index((most - least + 1) as usize) as i32));
    rolled.filter(|&(_, count)| count > 0).map(|(name, count)| (name, count as u8)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_zombie_drops_up_to_two_rotten_flesh_and_a_pillager_nothing() {
        let mut dice = Dice::with_seed(1);
        let outcomes: BTreeSet<_> = (0..100).map(|_| roll("zombie", &mut dice)).collect();
        assert_eq!(outcomes, [vec![], vec![("rotten_flesh", 1)], vec![("rotten_flesh", 2)]].into());
        assert_eq!(roll("pillager", &mut dice), []);
    }
}
