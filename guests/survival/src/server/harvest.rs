//! What breaks and deaths yield: items and experience.

use std::collections::BTreeMap;

use mortar_sdk::entities::Slot;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use mortar_sdk::{Loot, LootSource};

use super::{Survival, gear, hunger, is_on, leaves};
use crate::rules::drops::{self, Tool};
use crate::rules::loot::{self, Kill};
use crate::rules::{Items, hunger::EXHAUSTION_FROM_DIGGING, plain, wear, wildlife};

const MOST_STACKS: usize = 64;
const CAUSES_OF_FIRE: [&str; 5] = ["on_fire", "in_fire", "lava", "campfire", "fireball"];
/// Fire hurts once a second, so what it has hurt within this long still burns.
const BURNING_TICKS: u64 = 21;
const MOST_SCORCHED: usize = 256;

/// The mobs that fire has just hurt, each with the tick. They are gone by the time that their loot is decided.
pub struct Scorched(Durable<BTreeMap<EntityId, u64>>);

impl Scorched {
    pub fn open() -> Result<Self> {
        Ok(Self(Durable::open("scorched")?))
    }

    pub fn forget_old(&mut self, now: u64) {
        if self.0.values().any(|&tick| tick + BURNING_TICKS < now) {
            self.0.edit().retain(|_, tick| *tick + BURNING_TICKS >= now);
        }
    }
}

pub fn note_fire(survival: &mut Survival, hit: Damage, dealt: Option<f64>) -> Result {
    let is_fire = dealt.is_some() && CAUSES_OF_FIRE.contains(&hit.cause.as_str());
    // Nothing is known of one that this hit has killed.
    let has_meat =
        |info: entities::EntityInfo| survival.lands.has(info.in_world) && !wildlife::is_monster(plain(&info.kind));
    if is_fire && survival.scorched.0.len() < MOST_SCORCHED && entities::info(hit.target).ok().is_none_or(has_meat) {
        survival.scorched.0.edit().insert(hit.target, worlds::current_tick());
    }
    Ok(())
}

pub fn change_loot(survival: &mut Survival, loot: Loot) -> Result<Option<Vec<ItemStack>>> {
    if !survival.lands.has(loot.in_world) {
        return Ok(None);
    }
    let mut stacks = match &loot.source {
        LootSource::Block(block) => of_block(survival, &loot, *block),
        LootSource::Death(kind) => of_mob(survival, &loot, plain(kind)),
    };
    stacks.iter_mut().for_each(|stacks| stacks.truncate(MOST_STACKS));
    Ok(stacks)
}

pub fn give_experience(player: EntityId, points: u32) {
    if let Some(before) = players::experience(player).ok().filter(|_| points > 0) {
        // A player who has the most that there is keeps it.
        let _ = players::set_experience(player, before.saturating_add(points));
        let _ = display::play_sound_to(player, "entity.experience_orb.pickup", 0.1, 1.0);
    }
}

fn of_block(survival: &Survival, loot: &Loot, state: BlockState) -> Option<Vec<ItemStack>> {
    // Another plugin sees to what its own mobs dig.
    let owner = loot.actor.and_then(|actor| entities::info(actor).ok()?.owner);
    if loot.items.is_empty() && owner.is_some_and(|owner| owner != Survival::NAME) {
        return None;
    }
    let block = survival.palette.of(state);
    let player = loot.actor.filter(|&actor| !(block.is_leaves() && leaves::decay_in_the_name_of(actor)));
    let digger = player.and_then(|player| Some((player, players::info(player).ok()?.game_mode)));
    if digger.is_some_and(|(_, mode)| mode != GameMode::Survival) {
        return None;
    }
    let digger = digger.map(|(player, _)| player);
    let held = digger.and_then(gear::held_by);
    let item = held.as_ref().map_or("air", ItemStack::item_name);
    let level = |enchantment| held.as_ref().map_or(0, |held| held.enchantment_level(enchantment));
    let tool = Tool {
        is_shears: item == "shears",
        has_silk_touch: level("silk_touch") > 0,
        fortune: level("fortune"),
        // A blast needs no tool, and the host has then found a yield.
        is_too_weak: loot.items.is_empty() && blocks::harvests(item, state) != Ok(true),
    };
    let (yields, mut dice) = (is_on(loot.in_world, "block_drops"), Dice::from_stream());
    if let Some(digger) = digger {
        hunger::tire(digger, EXHAUSTION_FROM_DIGGING);
        give_experience(digger, if yields { drops::experience(&block, tool, &mut dice) } else { 0 });
        if block.hardness != 0.0 || tool.is_shears {
            gear::wear_out(digger, Slot::MainHand, wear::from_digging);
        }
    }
    let usual = loot.items.iter().map(|stack| u32::from(stack.count)).sum();
    drops::of_block(&block, tool, usual, &mut dice).filter(|_| yields).map(stacked)
}

fn of_mob(survival: &Survival, loot: &Loot, kind: &str) -> Option<Vec<ItemStack>> {
    let victim = loot.victim.filter(|&victim| !survival.herds.is_baby(victim))?;
    if loot.victims_owner.as_ref().is_some_and(|owner| owner != Survival::NAME) || !is_on(loot.in_world, "mob_drops") {
        return None;
    }
    let killer = loot.actor.filter(|&actor| players::info(actor).is_ok());
    let weapon = killer.and_then(gear::held_by);
    let level = |enchantment| weapon.as_ref().map_or(0, |weapon| weapon.enchantment_level(enchantment));
    let was_burning = survival.scorched.0.contains_key(&victim) || level("fire_aspect") > 0 || level("flame") > 0;
    let (kill, mut dice) =
        (Kill { is_by_player: killer.is_some(), looting: level("looting"), was_burning }, Dice::from_stream());
    killer.into_iter().for_each(|killer| give_experience(killer, loot::experience(kind, &mut dice)));
    Some([loot.items.clone(), stacked(loot::of_mob(kind, kill, &mut dice))].concat())
}

fn stacked(drops: Vec<Items>) -> Vec<ItemStack> {
    let mut stacks = Vec::new();
    for (item, count) in drops.into_iter().filter(|(_, count)| *count > 0) {
        // A name that the game lacks drops nothing.
        let Ok(size) = names::stack_size(&item).map(u32::from) else { continue };
        let counts = (0..count).step_by(size as usize).map(|taken| size.min(count - taken) as u8);
        stacks.extend(counts.map(|count| ItemStack { count, ..ItemStack::of(&item) }));
    }
    stacks
}
