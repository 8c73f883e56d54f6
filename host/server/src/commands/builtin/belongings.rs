//! Taking and enchanting players' items, and their experience.

use anyhow::{Result, anyhow, bail, ensure};
use mortar_data::{Enchantment, EquipmentSlot, Item, ItemStack, take_from};
use mortar_rules::players;
use mortar_runtime::Runtime;
use mortar_world::{Details, Entities, Index, Player};
use serde_json::json;

use super::targets::{describe, players_or_sender, targets};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

/// A client takes the points as a signed number.
const MOST_POINTS: i64 = i32::MAX as i64;
/// The most points reach this level.
const HIGHEST_LEVEL: i64 = 21_863;

/// No item has two enchantments of one group.
const RIVALS: [&[Enchantment]; 8] = [
    &[
        Enchantment::PROTECTION,
        Enchantment::BLAST_PROTECTION,
        Enchantment::FIRE_PROTECTION,
        Enchantment::PROJECTILE_PROTECTION,
    ],
    &[
        Enchantment::SHARPNESS,
        Enchantment::SMITE,
        Enchantment::BANE_OF_ARTHROPODS,
        Enchantment::IMPALING,
        Enchantment::DENSITY,
        Enchantment::BREACH,
    ],
    &[Enchantment::FROST_WALKER, Enchantment::DEPTH_STRIDER],
    &[Enchantment::FORTUNE, Enchantment::SILK_TOUCH],
    &[Enchantment::INFINITY, Enchantment::MENDING],
    &[Enchantment::MULTISHOT, Enchantment::PIERCING],
    &[Enchantment::RIPTIDE, Enchantment::LOYALTY],
    &[Enchantment::RIPTIDE, Enchantment::CHANNELING],
];

/// Lists `clear`, `enchant` and `xp`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin(
            "clear [players:targets] [item:@item] [most:0..2147483647]",
            "Takes items away. With 0 as the most, it only counts them",
            clear,
        ),
        Syntax::builtin(
            "enchant <targets:targets> <enchantment:@enchantment> [level:1..255]",
            "Enchants what they hold",
            enchant,
        ),
        Syntax::builtin(
            "xp add <players:targets> <amount:-2147483647..2147483647> [unit:points|levels]",
            "Gives experience",
            |runtime, call| change_experience(runtime, call, true),
        ),
        Syntax::builtin(
            "xp set <players:targets> <amount:0..2147483647> [unit:points|levels]",
            "Sets their level, or their points within it",
            |runtime, call| change_experience(runtime, call, false),
        ),
        Syntax::builtin("xp query <player:player> <unit:points|levels>", "Tells it", query_experience),
    ]
}

/// Which items `clear` takes.
pub enum ItemFilter {
    Any,
    Tagged(&'static [u16]),
    /// A stack fits if it has these components, whatever others it has.
    Like(ItemStack),
}

impl ItemFilter {
    /// Reads `*`, a tag such as `#swords`, or an item with components.
    pub fn parse(word: &str) -> Result<Self> {
        Ok(match word {
            "*" => Self::Any,
            _ if word.starts_with('#') => {
                Self::Tagged(Item::tagged(word).ok_or_else(|| anyhow!("there is no item tag `{word:.80}`"))?)
            }
            _ => Self::Like(ItemStack::parse(word, 1)?),
        })
    }

    fn fits(&self, stack: &ItemStack) -> bool {
        match self {
            Self::Any => true,
            Self::Tagged(ids) => ids.contains(&stack.item.id()),
            Self::Like(like) => {
                like.item == stack.item && like.components.iter().all(|(key, value)| stack.components.get(key) == value)
            }
        }
    }
}

fn clear(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let players = players_or_sender(runtime, call)?;
    let filter = call.optional_arg::<String>().map_or(Ok(ItemFilter::Any), |word| ItemFilter::parse(&word))?;
    let most = call.optional_arg::<i64>().unwrap_or(i64::MAX);
    let entities = &mut runtime.universe_mut().entities;
    let count: i64 = players.iter().map(|&player| entities.edit_details(player, |it| take(it, &filter, most))).sum();
    let whom = describe(runtime.universe(), &players);
    let text = if most == 0 {
        format!("Found {count} such items on {whom}")
    } else {
        format!("Took {count} items from {whom}")
    };
    Ok(Outcome::new(text).with_data(json!({ "count": count })))
}

/// Returns how many were taken, or with a `most` of 0 how many there are.
fn take(Details { player, equipment, .. }: &mut Details, filter: &ItemFilter, most: i64) -> i64 {
    let Some(player) = player else { return 0 };
    let slots = player
        .inventory
        .iter_mut()
        .chain(equipment)
        .chain([&mut player.activity.cursor])
        .chain(&mut player.activity.grid);
    slots.filter(|slot| slot.as_ref().is_some_and(|stack| filter.fits(stack))).fold(0, |count, slot| {
        let stack = if most == 0 { slot.clone() } else { take_from(slot, (most - count).min(u8::MAX.into()) as u8) };
        count + stack.map_or(0, |stack| i64::from(stack.count))
    })
}

fn enchant(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (targets, enchantment) =
        (targets(runtime.universe(), &call.arg()?)?, Enchantment::parse(&call.arg::<String>()?)?);
    let (level, entities) = (call.optional_arg::<i64>().unwrap_or(1), &mut runtime.universe_mut().entities);
    let (mut enchanted, mut refusal) = (Vec::new(), None);
    for target in targets {
        match enchant_held(entities, target, enchantment, level) {
            Ok(()) => enchanted.push(target),
            Err(cause) => refusal = Some(cause),
        }
    }
    match refusal.filter(|_| enchanted.is_empty()) {
        Some(cause) => Err(cause),
        None => Ok(Outcome::new(format!(
            "Put {} {level} on the item of {}",
            enchantment.name(),
            describe(runtime.universe(), &enchanted)
        ))
        .with_data(json!({ "count": enchanted.len() }))),
    }
}

fn enchant_held(entities: &mut Entities, holder: Index, enchantment: Enchantment, level: i64) -> Result<()> {
    let held = entities.details(holder).equipment(EquipmentSlot::MainHand).cloned();
    let (stack, name) = (held.ok_or_else(|| anyhow!("they hold nothing"))?, enchantment.name());
    let highest = mortar_protocol::highest_level(enchantment, stack.item)
        .ok_or_else(|| anyhow!("{name} does not go on {}", stack.item.name()))?;
    ensure!(
        level <= highest,
        "{name} goes up to {highest}; `give` with `[enchantments={{{name}:{level}}}]` has no such limit"
    );
    let is_rival =
        |other| other == enchantment || RIVALS.iter().any(|it| it.contains(&other) && it.contains(&enchantment));
    if let Some((rival, _)) = stack.components.enchantments().find(|&(other, _)| is_rival(other)) {
        bail!("{} already has {}", stack.item.name(), rival.name());
    }
    let stack = ItemStack { components: stack.components.enchanted(enchantment, level as u8)?, ..stack };
    Ok(entities.set_equipment(holder, EquipmentSlot::MainHand, Some(stack))?)
}

fn change_experience(runtime: &mut Runtime, call: &mut Call, is_added: bool) -> Result<Outcome> {
    let (players, amount): (_, i64) = (players_or_sender(runtime, call)?, call.arg()?);
    let unit = call.optional_arg::<String>().unwrap_or_else(|| "points".to_owned());
    let entities = &mut runtime.universe_mut().entities;
    let total_of = |&index: &Index| {
        let player = entities.player(index)?;
        let (level, share) = player.experience_level();
        let total = match (unit.as_str(), is_added) {
            ("points", true) => i64::from(player.experience_points) + amount,
            ("points", false) => {
                let needed = Player::points_in_level(level);
                ensure!(amount < needed.into(), "level {level} has fewer than {needed} points; set `levels` first");
                points_to_reach(level) + amount
            }
            _ if is_added && i64::from(level) + amount < 0 => 0,
            _ => {
                let level = (amount + if is_added { level.into() } else { 0 }).min(HIGHEST_LEVEL) as u32;
                points_to_reach(level) + (share * Player::points_in_level(level) as f32) as i64
            }
        };
        Ok(total.clamp(0, MOST_POINTS) as u32)
    };
    let totals: Vec<u32> = players.iter().map(total_of).collect::<Result<_>>()?;
    players.iter().zip(totals).try_for_each(|(&player, total)| players::set_experience(entities, player, total))?;
    let whom = describe(runtime.universe(), &players);
    Ok(Outcome::new(if is_added {
        format!("Gave {amount} {unit} to {whom}")
    } else {
        format!("Set {whom} to {amount} {unit}")
    }))
}

fn query_experience(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (players, unit): (_, String) = (players_or_sender(runtime, call)?, call.arg()?);
    let player = runtime.universe().entities.player(players[0])?;
    let (level, _) = player.experience_level();
    let amount =
        if unit == "levels" { level.into() } else { i64::from(player.experience_points) - points_to_reach(level) };
    let text = format!("{} has {amount} {unit}", describe(runtime.universe(), &players));
    Ok(Outcome::new(text).with_data(json!({ unit: amount })))
}

fn points_to_reach(level: u32) -> i64 {
    (0..level).map(|level| i64::from(Player::points_in_level(level))).sum()
}
