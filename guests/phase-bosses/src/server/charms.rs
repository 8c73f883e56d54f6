//! Gives players the potion effects of the loot that they wear and hold.

use mortar_sdk::entities::Slot;
use mortar_sdk::prelude::*;
use mortar_sdk::subscriptions;

use super::{clock, scene};
use crate::rules::charms::{self, Charm};

const SLOTS: [Slot; 6] = [Slot::MainHand, Slot::OffHand, Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet];
const PERIOD_TICKS: u64 = 10;
/// An effect is renewed when it has less than half of this left. So it wears off soon after the item is put away.
const CONTINUOUS_TICKS: u32 = 60;
/// Night vision flickers in its last 200 ticks.
const NIGHT_VISION_TICKS: u32 = 260;
const ON_HIT_TICKS: u32 = 40;
/// An instant effect that is continuous comes this often.
const INSTANT_PERIOD_TICKS: u64 = 100;
/// With more players online, they take turns.
const MOST_PLAYERS_AT_ONCE: usize = 200;

pub struct Charms {
    /// Until such an item has dropped, nobody is looked at.
    are_about: Durable<bool>,
    /// Someone may have an item that acts on a hit.
    has_hitter: Durable<bool>,
}

impl Charms {
    pub fn open() -> Result<Self> {
        Ok(Self { are_about: Durable::open("charms-are-about")?, has_hitter: Durable::open("charms-have-hitter")? })
    }

    pub fn note_drop(&mut self, item: &ItemStack) {
        if !*self.are_about && item.custom_data(charms::KEY).is_some() {
            self.are_about.set(true);
            let _ = timers::set(clock::CHARMS, 1, Some(PERIOD_TICKS));
        }
    }

    /// Hearing of every hit on the server has a price, which is paid only while it is of use.
    pub fn subscribe(&self) {
        subscriptions::damages(if *self.has_hitter { Scope::All } else { Scope::Owned });
    }

    pub fn refresh(&mut self) {
        let (mut online, now, mut has_hitter) = (players::online(), worlds::current_tick(), false);
        let first = (now / PERIOD_TICKS * MOST_PLAYERS_AT_ONCE as u64 % online.len().max(1) as u64) as usize;
        online.rotate_left(first);
        for &player in online.iter().take(MOST_PLAYERS_AT_ONCE) {
            let (on_hit, continuous): (Vec<_>, Vec<_>) = worn_by(player).into_iter().partition(|charm| charm.is_on_hit);
            has_hitter |= !on_hit.is_empty();
            continuous.iter().for_each(|charm| renew(player, charm, now));
        }
        has_hitter |= online.len() > MOST_PLAYERS_AT_ONCE;
        if has_hitter != *self.has_hitter {
            self.has_hitter.set(has_hitter);
            self.subscribe();
        }
    }

    pub fn on_hit(&self, hit: &Damage) {
        let is_a_weapons = ["player_attack", "arrow", "trident"].contains(&hit.cause.as_str());
        let Some(player) =
            hit.attacker.filter(|&it| *self.are_about && is_a_weapons && scene::player_name(it).is_some())
        else {
            return;
        };
        for charm in worn_by(player).iter().filter(|charm| charm.is_on_hit) {
            let bearer = if charm.is_for_the_victim { hit.target } else { player };
            if entities::exists(bearer) {
                scene::give_effect(bearer, &charm.effect, charm.amplifier, ON_HIT_TICKS);
            }
        }
    }
}

fn worn_by(player: EntityId) -> Vec<Charm> {
    let items = SLOTS.into_iter().filter_map(|slot| entities::equipment(player, slot).ok().flatten());
    items
        .filter_map(|item| item.custom_data(charms::KEY))
        .flat_map(|it| Charm::unpack(&it).collect::<Vec<_>>())
        .collect()
}

fn renew(player: EntityId, Charm { effect, amplifier, .. }: &Charm, now: u64) {
    let ticks = if effect == "night_vision" { NIGHT_VISION_TICKS } else { CONTINUOUS_TICKS };
    let is_due = match effect.starts_with("instant_") {
        true => now % INSTANT_PERIOD_TICKS < PERIOD_TICKS,
        false => scene::effect_on(player, effect)
            .is_none_or(|old| old.amplifier < *amplifier || old.duration_ticks + CONTINUOUS_TICKS / 2 <= ticks),
    };
    if is_due {
        scene::give_effect(player, effect, *amplifier, ticks);
    }
}
