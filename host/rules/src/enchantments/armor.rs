//! The enchantments of what is worn.

use mortar_data::{Enchantment, EquipmentSlot, ItemStack};
use mortar_world::{Damage, Details, Index, Universe};

use super::{Dice, level};
use crate::combat::{self, CAUSES_OF_FIRE};

const MOST_POINTS: f64 = 20.0;
const CAUSES_THROUGH_PROTECTION: &[&str] = &["generic_kill", "out_of_world", "sonic_boom", "starve"];
const CAUSES_OF_BLASTS: &[&str] = &["bad_respawn_point", "explosion", "fireworks", "player_explosion"];
const CAUSES_OF_FALLS: &[&str] = &["ender_pearl", "fall", "stalagmite"];
const CAUSES_OF_SHOTS: &[&str] = &[
    "arrow",
    "fireball",
    "mob_projectile",
    "thrown",
    "trident",
    "unattributed_fireball",
    "wind_charge",
    "wither_skull",
];
/// Each enchantment, its points for a level, and the causes that it guards against.
const SPECIAL_PROTECTIONS: [(Enchantment, f64, &[&str]); 4] = [
    (Enchantment::BLAST_PROTECTION, 2.0, CAUSES_OF_BLASTS),
    (Enchantment::FEATHER_FALLING, 3.0, CAUSES_OF_FALLS),
    (Enchantment::FIRE_PROTECTION, 2.0, CAUSES_OF_FIRE),
    (Enchantment::PROJECTILE_PROTECTION, 2.0, CAUSES_OF_SHOTS),
];

/// Returns the share of a hit that gets through the wearer's protection. Each point stops 4 %.
pub(crate) fn share_of_damage(wearer: &Details, cause: &str) -> f64 {
    if CAUSES_THROUGH_PROTECTION.contains(&cause) {
        return 1.0;
    }
    let special = SPECIAL_PROTECTIONS.iter().filter(|(.., causes)| causes.contains(&cause));
    let special: f64 = special.map(|&(enchantment, points, _)| points * worn_levels(wearer, enchantment)).sum();
    1.0 - (special + worn_levels(wearer, Enchantment::PROTECTION)).min(MOST_POINTS) / 25.0
}

/// Returns the share of a hit's push that the wearer feels.
pub(crate) fn share_of_push(wearer: &Details, cause: &str) -> f64 {
    let levels =
        if CAUSES_OF_BLASTS.contains(&cause) { worn_levels(wearer, Enchantment::BLAST_PROTECTION) } else { 0.0 };
    (1.0 - 0.15 * levels).max(0.0)
}

/// Returns the share of its time that a fire burns on the wearer.
pub(super) fn share_of_burning(wearer: &Details) -> f64 {
    (1.0 - 0.15 * worn_levels(wearer, Enchantment::FIRE_PROTECTION)).max(0.0)
}

/// Lets thorns hurt whoever struck or shot the wearer. As in the game, only the worst of several pricks counts.
pub(crate) fn prick(universe: &mut Universe, wearer: Index, attacker: Index) {
    let (entities, tick) = (&universe.entities, universe.clock.tick);
    let (wearer_id, attacker_id) = (entities.id(wearer), entities.id(attacker));
    let mut dice = Dice::new(tick, wearer_id, attacker_id.0);
    let pricks = EquipmentSlot::ALL.into_iter().filter_map(|slot| {
        let chance = 0.15 * entities.details(wearer).enchantment_level(slot, Enchantment::THORNS);
        (chance > 0.0 && dice.between(0.0, 1.0) < chance).then(|| dice.between(1.0, 5.0))
    });
    if let Some(amount) = pricks.reduce(f64::max) {
        // The attacker was just found, and the amount is ours.
        let _ = combat::request_damage(universe, Damage::new(attacker_id, amount, "thorns", Some(wearer_id)));
    }
}

/// Whether a player outside creative mode is unable to take this off.
pub(crate) fn is_bound(worn: Option<&ItemStack>) -> bool {
    level(worn, Enchantment::BINDING_CURSE) > 0.0
}

fn worn_levels(wearer: &Details, enchantment: Enchantment) -> f64 {
    EquipmentSlot::ARMOR.into_iter().map(|slot| wearer.enchantment_level(slot, enchantment)).sum()
}
