//! How tools, weapons and armour wear out.

use mortar_sdk::{ItemStack, random::Dice};

const DIGGING_TOOLS: [&str; 4] = ["_pickaxe", "_axe", "_shovel", "_hoe"];
const ARMOUR: [&str; 4] = ["_helmet", "_chestplate", "_leggings", "_boots"];
/// Armour does not soften these, so they neither wear it nor make a player hungry.
const CAUSES_THROUGH_ARMOUR: [&str; 19] = [
    "cramming",
    "dragon_breath",
    "drown",
    "ender_pearl",
    "fall",
    "fly_into_wall",
    "freeze",
    "generic",
    "generic_kill",
    "in_wall",
    "indirect_magic",
    "magic",
    "on_fire",
    "out_of_world",
    "outside_border",
    "sonic_boom",
    "stalagmite",
    "starve",
    "wither",
];

/// Returns the wear from digging a block that does not break at a touch.
pub fn from_digging(item: &str) -> u32 {
    match item {
        "shears" => 1,
        "trident" | "mace" => 2,
        _ if item.ends_with("_sword") => 2,
        _ => is_one_of(&DIGGING_TOOLS, item).into(),
    }
}

/// Returns the wear from landing a blow.
pub fn from_striking(item: &str) -> u32 {
    match item {
        _ if is_one_of(&DIGGING_TOOLS, item) => 2,
        "trident" | "mace" => 1,
        _ => is_one_of(&["_sword", "_spear"], item).into(),
    }
}

/// Returns the wear on what is worn, from a hit of this strength before armour.
pub fn from_being_hit(item: &str, amount: f64) -> u32 {
    if is_one_of(&ARMOUR, item) && amount > 0.0 { (amount / 4.0).max(1.0) as u32 } else { 0 }
}

/// Returns the wear on a shield that has stopped a hit.
pub fn from_blocking(amount: f64) -> u32 {
    if amount >= 3.0 { (amount + 1.0) as u32 } else { 0 }
}

pub fn goes_through_armour(cause: &str) -> bool {
    CAUSES_THROUGH_ARMOUR.contains(&cause)
}

/// Returns an item after some wear, or `None` if it breaks, as it does at `durability`.
pub fn worn(item: ItemStack, wear: u32, durability: u32, dice: &mut Dice) -> Option<ItemStack> {
    let by_unbreaking = 1.0 / (f64::from(item.enchantment_level("unbreaking")) + 1.0);
    let chance = if is_one_of(&ARMOUR, item.item_name()) { 0.6 + 0.4 * by_unbreaking } else { by_unbreaking };
    // No item outlasts this many points at once, whatever its unbreaking.
    let wear = (0..wear.min(10_000)).filter(|_| dice.chance(chance)).count() as u32;
    if wear == 0 || item.component("unbreakable").is_some() {
        return Some(item);
    }
    let before: u32 = item.component("damage").and_then(|damage| damage.parse().ok()).unwrap_or(0);
    let damage = before.saturating_add(wear);
    (damage < durability).then(|| item.with_component("damage", damage))
}

fn is_one_of(endings: &[&str], item: &str) -> bool {
    endings.iter().any(|ending| item.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uses(item: &str, durability: u32) -> usize {
        let mut dice = Dice::with_seed(9);
        let lives = std::iter::successors(Some(ItemStack::of(item)), |it| worn(it.clone(), 1, durability, &mut dice));
        lives.take(10_000).count()
    }

    #[test]
    fn a_wooden_pickaxe_digs_59_blocks() {
        assert_eq!(uses("wooden_pickaxe", 59), 59);
        assert_eq!(uses("wooden_pickaxe[damage=50]", 59), 9);
        assert_eq!(uses("wooden_pickaxe[unbreakable={}]", 59), 10_000);
    }

    #[test]
    fn unbreaking_iii_makes_a_tool_last_four_times_as_long_and_armour_143_percent() {
        assert!((5_800..6_700).contains(&uses("diamond_pickaxe[enchantments={unbreaking:3}]", 1_561)));
        assert!((700..810).contains(&uses("diamond_chestplate[enchantments={unbreaking:3}]", 528)));
    }

    #[test]
    fn the_wrong_job_costs_double() {
        assert_eq!(["iron_axe", "iron_sword", "bow"].map(from_digging), [1, 2, 0]);
        assert_eq!(["iron_axe", "iron_sword", "shears"].map(from_striking), [2, 1, 0]);
        assert_eq!([3.0, 9.0].map(|amount| from_being_hit("iron_boots", amount)), [1, 2]);
        assert_eq!((from_being_hit("elytra", 9.0), [2.0, 3.0, 6.5].map(from_blocking)), (0, [0, 4, 7]));
    }
}
