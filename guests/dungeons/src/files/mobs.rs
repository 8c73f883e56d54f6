//! The entries under `mobs:`.

use mortar_config::{Node, nearest, plain_name};

use super::reader::{Content, Reader, choice, flag, given, name, number, ticks, whole};
use crate::rules::spawns::{Attributes, Foe, MOST_PER_PLACEMENT, MobSpawn, Recipients, Wave};
use crate::rules::species::REFUSED_KINDS;

pub const MOST_ALIVE: u32 = 500;
pub const MOST_POSITIONS: usize = 32;
const MOST_WAVES: usize = 50;
const MAX_SPREAD: f64 = 32.0;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "dungeonInstance", "room", "positions", "entityType", "boss", "bossLevel", "count", "spread", "name", "equipment",
    "attributes", "randomizeData", "blockDamage", "dropVanillaLoot", "dropExperience", "onDeath", "deathRecipients",
    "perExtraPlayer", "maxCount", "playerCountSource", "maxSimultaneous", "waves", "onWaveCleared", "onCleared",
];
const WAVE_KEYS: &[&str] =
    &["count", "perExtraPlayer", "entityType", "boss", "start", "delayTicks", "onWaveStart", "onWaveCleared"];
const ATTRIBUTES: [&str; 5] = ["maxHealth", "attackDamage", "movementSpeed", "followRange", "scale"];

impl Reader<'_> {
    pub fn mob_spawn(&self, node: Node) -> MobSpawn {
        node.known_keys(KEYS);
        let own = Wave { foe: self.foe(node), ..counted(node) };
        let listed = self.list(node, "waves", MOST_WAVES);
        if !names_a_foe(node) && (listed.is_empty() || !listed.iter().all(|&wave| names_a_foe(wave))) {
            node.require("entityType");
        }
        let mut waves: Vec<Wave> = listed.iter().map(|&wave| self.wave(wave, &own.foe)).collect();
        waves.extend(listed.is_empty().then(|| own.clone()));
        waves.retain(|wave| wave.foe.is_something());
        let foe = waves.first().filter(|_| !own.foe.is_something()).unwrap_or(&own).foe.clone();

        let mut entry = MobSpawn {
            room: None,
            positions: Vec::new(),
            spread: number(node, "spread", 0.0..=MAX_SPREAD).unwrap_or(0.0),
            foe,
            count: own.count,
            waves,
            max_count: whole(node, "maxCount", 0..=MOST_ALIVE).unwrap_or(0),
            max_simultaneous: whole(node, "maxSimultaneous", 0..=MOST_ALIVE).unwrap_or(0),
            counts_whole_run: choice(node, "playerCountSource", &["PRESENT_IN_ROOM", "RUN_MEMBERS"]) == 1,
            outfit: self.outfit(node),
            attributes: node.get("attributes").map(attributes).unwrap_or_default(),
            randomize_data: flag(node, "randomizeData"),
            block_damage: flag(node, "blockDamage"),
            drop_vanilla_loot: flag(node, "dropVanillaLoot"),
            drop_experience: flag(node, "dropExperience"),
            boss_level: whole(node, "bossLevel", 1..=1_000),
            death_recipients: [Recipients::KillerOrMembers, Recipients::Killer, Recipients::Members]
                [choice(node, "deathRecipients", &["KILLER_OR_MEMBERS", "KILLER", "MEMBERS"])],
            on_death: self.actions(node, "onDeath"),
            on_wave_cleared: self.actions(node, "onWaveCleared"),
            on_cleared: self.actions(node, "onCleared"),
        };
        if !self.is_generated {
            entry.room = given(node, "room").and_then(|room| self.reference(room, "rooms"));
            entry.positions = self.positions(node, "positions", MOST_POSITIONS);
            if node.require("positions").is_some_and(|list| list.is_list() && list.items().is_empty()) {
                node.error("`positions` is empty", Some("add one, as `- [x, y, z]`".to_owned()));
            }
        }
        entry
    }

    fn wave(&self, node: Node, usual: &Foe) -> Wave {
        node.known_keys(WAVE_KEYS);
        Wave {
            foe: if names_a_foe(node) { self.foe(node) } else { usual.clone() },
            overlaps: choice(node, "start", &["AFTER_PREVIOUS_CLEARED", "AFTER_DELAY"]) == 1,
            delay_ticks: ticks(node, "delayTicks").unwrap_or(0),
            on_start: self.actions(node, "onWaveStart"),
            on_cleared: self.actions(node, "onWaveCleared"),
            ..counted(node)
        }
    }

    fn foe(&self, node: Node) -> Foe {
        let kind = given(node, "entityType").and_then(|typed| {
            let kind = self.content(typed, Content::Mob)?;
            if REFUSED_KINDS.contains(&kind.as_str()) {
                let message = format!("{} is refused in a dungeon, so these mobs are left out", kind.to_uppercase());
                typed.warn(message, Some("choose another type".to_owned()));
                return None;
            }
            Some(kind)
        });
        Foe { kind, boss: name(node, "boss") }
    }
}

fn names_a_foe(node: Node) -> bool {
    given(node, "entityType").or_else(|| given(node, "boss")).is_some()
}

fn counted(node: Node) -> Wave {
    Wave {
        count: whole(node, "count", 1..=MOST_PER_PLACEMENT).unwrap_or(1),
        per_extra_player: number(node, "perExtraPlayer", 0.0..=MOST_PER_PLACEMENT.into()).unwrap_or(0.0),
        ..Wave::default()
    }
}

/// The game's and Bukkit's spellings work too: `max_health`, `GENERIC_MAX_HEALTH`.
fn attributes(node: Node) -> Attributes {
    let mut attributes = Attributes::default();
    for (key, value) in node.entries().into_iter().take(2 * ATTRIBUTES.len()) {
        let (field, range) = match plain_name(key).replace(['_', '.'], "").trim_start_matches("generic") {
            "maxhealth" => (&mut attributes.max_health, 1.0..=1_000_000.0),
            "attackdamage" => (&mut attributes.attack_damage, 0.0..=2_048.0),
            "movementspeed" => (&mut attributes.movement_speed, 0.0..=2.0),
            "followrange" => (&mut attributes.follow_range, 0.0..=128.0),
            "scale" => (&mut attributes.scale, 0.0625..=16.0),
            _ => {
                let fix = nearest(key, ATTRIBUTES).map_or_else(|| ATTRIBUTES.join(", "), str::to_owned);
                value.warn(format!("unknown attribute `{key:.60}` is ignored"), Some(format!("use {fix}")));
                continue;
            }
        };
        *field = value.number_in(range);
    }
    attributes
}
