//! What players hold and wear, as they use it up.

use mortar_sdk::ItemUse;
use mortar_sdk::entities::Slot;
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::{Survival, hunger, is_mortal, notes::Note, pass_over};
use crate::rules::{hunger::EXHAUSTION_FROM_A_HIT, wear};

/// Whether a player's shield has just stopped a hit. The hit's strength comes in the next event.
const HAS_BLOCKED: Note = Note("has-blocked");

pub fn hit_settled(survival: &mut Survival, hit: Damage, dealt: Option<f64>) -> Result {
    let is_resident = |&player: &EntityId| is_mortal(player) && survival.lands.holds(player);
    let target = Some(hit.target).filter(is_resident);
    if dealt.is_none() {
        target.into_iter().for_each(|target| wear_shield(target, hit.amount));
        return Ok(());
    }
    if let Some(striker) = hit.attacker.filter(|_| hit.cause == "player_attack").filter(is_resident) {
        hunger::tire(striker, EXHAUSTION_FROM_A_HIT);
        wear_out(striker, Slot::MainHand, wear::from_striking);
    }
    if let Some(target) = target.filter(|_| !wear::goes_through_armour(&hit.cause)) {
        hunger::tire(target, EXHAUSTION_FROM_A_HIT);
        for slot in [Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet] {
            wear_out(target, slot, |item| wear::from_being_hit(item, hit.amount));
        }
    }
    Ok(())
}

pub fn item_used(survival: &mut Survival, ItemUse { player, item, off_hand }: ItemUse) -> Result {
    match item.item_name() {
        _ if !is_mortal(player) || !survival.lands.holds(player) => {}
        "shield" => HAS_BLOCKED.set(player, 1.0),
        name @ ("bow" | "crossbow" | "flint_and_steel") => {
            wear_out(player, if off_hand { Slot::OffHand } else { Slot::MainHand }, |held| (held == name).into());
        }
        _ => {}
    }
    Ok(())
}

pub fn held_by(player: EntityId) -> Option<ItemStack> {
    entities::equipment(player, Slot::MainHand).ok()?
}

/// Takes one of what a player holds, unless they are in creative mode.
pub fn use_up_one(player: EntityId) -> Result {
    let Some(held) = held_by(player).filter(|_| is_mortal(player)) else { return Ok(()) };
    let rest = (held.count > 1).then(|| ItemStack { count: held.count - 1, ..held });
    Ok(entities::set_equipment(player, Slot::MainHand, rest.as_ref())?)
}

/// Wears what is in a slot by as much as `wear_of` says for its name.
pub fn wear_out(player: EntityId, slot: Slot, wear_of: impl Fn(&str) -> u32) {
    let attempt = || -> Result {
        let Some(item) = entities::equipment(player, slot)? else { return Ok(()) };
        let wear = wear_of(item.item_name());
        if wear == 0 {
            return Ok(());
        }
        let own = item.component("max_damage").and_then(|most| most.parse().ok());
        let Some(durability) = own.or(names::durability(item.item_name())?) else { return Ok(()) };
        let worn = wear::worn(item, wear, durability, &mut Dice::from_stream());
        entities::set_equipment(player, slot, worn.as_ref())?;
        if worn.is_none() {
            let place = entities::locate(player)?;
            display::play_sound(place.in_world, place.position, "entity.item.break", 1.0, 1.0)?;
        }
        Ok(())
    };
    pass_over(attempt());
}

fn wear_shield(player: EntityId, stopped: f64) {
    if HAS_BLOCKED.of(player) > 0.0 {
        HAS_BLOCKED.set(player, 0.0);
        let is_in_main_hand = held_by(player).is_some_and(|held| held.item_name() == "shield");
        let slot = if is_in_main_hand { Slot::MainHand } else { Slot::OffHand };
        wear_out(player, slot, |held| if held == "shield" { wear::from_blocking(stopped) } else { 0 });
    }
}
