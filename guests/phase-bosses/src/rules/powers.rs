//! Every power, as a trigger, its limits and a few actions. A new power is one more entry of [`POWERS`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use PowerAction::*;
use Trigger::*;

/// How far powers look for players.
pub const POWER_RANGE: f64 = 20.0;
const FOR_EVER: u32 = u32::MAX;

pub static POWERS: &[Power] = &[
    power("invulnerability_fire", Spawns, "small_flame", &[effect("fire_resistance", 1, FOR_EVER)]),
    power("invulnerability_knockback", IsHurt, "ash", &[StandFirm]),
    power("invulnerability_arrow", Always, "enchanted_hit", &[Ignore(&["arrow", "thrown", "trident"])]),
    power("invulnerability_fall_damage", Always, "white_ash", &[Ignore(&["fall"])]),
    power("movement_speed", Spawns, "cloud", &[effect("speed", 2, 100_000)]),
    power("attack_blinding", Hits, "squid_ink", &[effect("blindness", 1, 60)]),
    power("attack_gravity", Hits, "end_rod", &[effect("levitation", 1, 100)]),
    power("attack_poison", Hits, "item_slime", &[effect("poison", 1, 60)]),
    power("attack_weakness", Hits, "mycelium", &[effect("weakness", 1, 60)]),
    power("attack_wither", Hits, "smoke", &[effect("wither", 1, 60)]),
    power("attack_fire", Hits, "flame", &[Burn { ticks: 60 }]),
    power("attack_push", Hits, "small_gust", &[Push { speed: 3.0 }]).shared_cooldown(200),
    power("attack_vacuum", Hits, "reverse_portal", &[Push { speed: -1.0 }]),
    power("attack_freeze", Hits, "snowflake", &[effect("slowness", 6, 60), Place { block: "packed_ice", ticks: 60 }])
        .own_cooldown(300)
        .shared_cooldown(60),
    power("taze", Hits, "electric_spark", &[Push { speed: 1.0 }, effect("slowness", 6, 30)])
        .pulses(3, 5)
        .own_cooldown(60)
        .shared_cooldown(20),
    power("shield_wall", IsHit, "wax_off", &[RaiseShields]).chance(0.1).own_cooldown(1_200).shared_cooldown(140),
    power("attack_lightning", IsHit, "electric_spark", &[StrikePlayers { delay_ticks: 60 }]).shared_cooldown(300),
    power("lightning_bolts", IsHit, "electric_spark", &[Pause { ticks: 80 }, StrikeLines { delay_ticks: 40 }])
        .own_cooldown(400)
        .shared_cooldown(100),
    power("arrow_rain", IsHit, "dripping_water", &[RainArrows { ticks: 200 }])
        .chance(0.15)
        .needs(Need::Ai)
        .shared_cooldown(300),
    power("arrow_fireworks", IsHit, "firework", &[LaunchRockets]).chance(0.15).needs(Need::Monster),
    power("ground_pound", IsHit, "dust_plume", &[Leap { speed: 1.5 }]).chance(0.1).shared_cooldown(200),
    power("skeleton_tracking_arrow", InCombatEvery(60), "soul_fire_flame", &[ShootHomingArrow { speed: 1.0 }]),
    power("attack_arrow", InCombatEvery(160), "crit", &[ShootEveryone { speed: 2.0 }]),
    power("corpse", Dies, "soul", &[Place { block: "bone_block", ticks: 2_400 }]),
    power("bonus_loot", Always, "happy_villager", &[RollLootAgain]),
];

#[derive(Debug)]
pub struct Power {
    /// Its file's name without `.yml`.
    pub name: &'static str,
    pub trigger: Trigger,
    /// Drifts around a boss that has the power, and bursts where it acts.
    pub particle: &'static str,
    pub actions: &'static [PowerAction],
    pub chance: f64,
    pub need: Option<Need>,
    /// How many times the actions are done, and how far apart.
    pub pulses: (u64, u64),
    own_cooldown_ticks: u64,
    shared_cooldown_ticks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Its actions are looked up when they matter.
    Always,
    Spawns,
    /// The boss damages a player, who is the subject of the actions. For other triggers the boss is.
    Hits,
    /// A player damages the boss.
    IsHit,
    /// Anything does.
    IsHurt,
    InCombatEvery(u64),
    Dies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Ai,
    Monster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PowerAction {
    Effect {
        name: &'static str,
        level: u8,
        ticks: u32,
    },
    Burn {
        ticks: u32,
    },
    /// Away from the boss, or towards it if negative.
    Push {
        speed: f64,
    },
    /// At the subject's feet, if there is air.
    Place {
        block: &'static str,
        ticks: u64,
    },
    /// Cancels hits with these causes.
    Ignore(&'static [&'static str]),
    StandFirm,
    /// Switches the boss's AI off.
    Pause {
        ticks: u64,
    },
    RaiseShields,
    StrikePlayers {
        delay_ticks: u64,
    },
    StrikeLines {
        delay_ticks: u64,
    },
    ShootHomingArrow {
        speed: f64,
    },
    ShootEveryone {
        speed: f64,
    },
    RainArrows {
        ticks: u64,
    },
    LaunchRockets,
    Leap {
        speed: f64,
    },
    RollLootAgain,
}

pub fn find(name: &str) -> Option<&'static Power> {
    POWERS.iter().find(|power| power.name == name)
}

const fn power(name: &'static str, trigger: Trigger, particle: &'static str, actions: &'static [PowerAction]) -> Power {
    Power {
        name,
        trigger,
        particle,
        actions,
        chance: 1.0,
        need: None,
        pulses: (1, 0),
        own_cooldown_ticks: 0,
        shared_cooldown_ticks: 0,
    }
}

const fn effect(name: &'static str, level: u8, ticks: u32) -> PowerAction {
    Effect { name, level, ticks }
}

impl Power {
    const fn chance(self, chance: f64) -> Self {
        Self { chance, ..self }
    }

    const fn needs(self, need: Need) -> Self {
        Self { need: Some(need), ..self }
    }

    const fn pulses(self, count: u64, gap_ticks: u64) -> Self {
        Self { pulses: (count, gap_ticks), ..self }
    }

    const fn own_cooldown(self, own_cooldown_ticks: u64) -> Self {
        Self { own_cooldown_ticks, ..self }
    }

    const fn shared_cooldown(self, shared_cooldown_ticks: u64) -> Self {
        Self { shared_cooldown_ticks, ..self }
    }
}

/// The ticks at which one boss's cooldowns end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cooldowns {
    shared: u64,
    own: BTreeMap<String, u64>,
}

impl Cooldowns {
    pub fn is_shared_free(&self, now: u64) -> bool {
        self.shared <= now
    }

    pub fn allow(&self, power: &Power, now: u64) -> bool {
        (power.shared_cooldown_ticks == 0 || self.is_shared_free(now))
            && self.own.get(power.name).is_none_or(|&end| end <= now)
    }

    pub fn start(&mut self, power: &Power, now: u64) {
        if power.shared_cooldown_ticks > 0 {
            self.shared = now + power.shared_cooldown_ticks;
        }
        if power.own_cooldown_ticks > 0 {
            self.own.insert(power.name.to_owned(), now + power.own_cooldown_ticks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_cooldown_holds_back_only_the_powers_that_have_one() {
        let [freeze, push, gravity] =
            ["attack_freeze", "attack_push", "attack_gravity"].map(|name| find(name).unwrap());
        let mut cooldowns = Cooldowns::default();
        cooldowns.start(freeze, 1_000);
        assert!(cooldowns.allow(gravity, 1_001));
        assert_eq!([1_059, 1_060].map(|now| cooldowns.allow(push, now)), [false, true]);
        assert_eq!([1_299, 1_300].map(|now| cooldowns.allow(freeze, now)), [false, true]);
    }
}
