//! Lists of actions, and criteria.

use mortar_config::{Node, nearest};

use super::reader::{Content, MAX_NAME_BYTES, Reader, choice, flag, given, number, text_up_to, ticks, whole};
use crate::rules::actions::{Action, ChestTrigger, Criterion, Fact, Personal, TriggerMode};
use crate::rules::dungeon::{Listener, MobEvent};
use crate::rules::geometry::Area;

const MOST_ACTIONS: usize = 32;
const MOST_CRITERIA: usize = 16;
const MOST_BLOCKS_FILLED: u64 = 32_768;

#[rustfmt::skip]
const CHEST_KEYS: &[&str] = &[
    "triggerMode", "triggerCriteria", "triggerDelay", "triggerSound", "particleEffect", "triggerParticle",
    "broadcastMessage",
];

/// The key that names each action, and the keys that may go with it.
const ACTIONS: [(&str, &[&str]); 12] = [
    ("message", &[]),
    ("title", &["subtitle"]),
    ("sound", &["volume", "pitch"]),
    ("particles", &["count"]),
    ("command", &[]),
    ("event", &[]),
    ("spawnMobs", &[]),
    ("clearRoom", &[]),
    ("lootChest", CHEST_KEYS),
    ("chestEntry", CHEST_KEYS),
    ("fill", &["from", "to"]),
    ("complete", &[]),
];

impl Reader<'_> {
    pub fn actions(&self, parent: Node, key: &str) -> Vec<Action> {
        self.list(parent, key, MOST_ACTIONS).into_iter().filter_map(|node| self.action(node)).collect()
    }

    pub fn criteria(&self, parent: Node, key: &str) -> Vec<Criterion> {
        self.list(parent, key, MOST_CRITERIA).into_iter().filter_map(|node| self.criterion(node)).collect()
    }

    pub fn listener(&self, node: Node) -> Option<Listener> {
        node.known_keys(&["event", "dungeonInstance", "mob", "triggers"]);
        let mob = given(node, "mob").and_then(|mob| self.reference(mob, "mobs"));
        let triggers = self.actions(node, "triggers");
        let event = MobEvent::ALL[node.require("event")?.one_of(&MobEvent::ALL.map(MobEvent::name))?];
        Some(Listener { event, mob, triggers })
    }

    fn action(&self, node: Node) -> Option<Action> {
        let keys: Vec<&str> =
            if node.is_map() { node.entries().into_iter().map(|(key, _)| key).collect() } else { vec![node.string()?] };
        let named: Vec<_> = ACTIONS.iter().filter(|(name, _)| keys.contains(name)).collect();
        let (name, companions) = match named[..] {
            [("complete", _)] if !node.is_map() => return Some(Action::Complete),
            [action] => *action,
            [] => return unknown_action(node, keys.first()?),
            [(first, _), (second, _), ..] => {
                let fix = format!("start `{second}` with a `- ` of its own");
                node.error(format!("`{first}` and `{second}` are two actions in one item"), Some(fix));
                return None;
            }
        };
        node.known_keys(&[&[name], companions].concat());
        let value = node.require(name)?;
        Some(match name {
            "spawnMobs" => Action::SpawnMobs(self.reference(value, "mobs")?),
            "clearRoom" => Action::ClearRoom(self.reference(value, "rooms")?),
            "lootChest" | "chestEntry" => Action::LootChest(self.chest_trigger(node, value)?),
            "fill" => self.fill(node, value)?,
            "complete" => value.boolean()?.then_some(Action::Complete)?,
            _ => Action::Personal(self.personal(name, node, value)?),
        })
    }

    fn personal(&self, name: &str, node: Node, value: Node) -> Option<Personal> {
        Some(match name {
            "message" => Personal::Message(self.text(value)?),
            "title" => Personal::Title {
                text: self.text(value)?,
                subtitle: node.get("subtitle").and_then(|text| self.text(text)).unwrap_or_default(),
            },
            "sound" => Personal::Sound {
                volume: number(node, "volume", 0.0..=10.0).unwrap_or(1.0) as f32,
                pitch: number(node, "pitch", 0.0..=2.0).unwrap_or(1.0) as f32,
                sound: self.content(value, Content::Sound)?,
            },
            "particles" => Personal::Particles {
                count: whole(node, "count", 1..=1_000).unwrap_or(20),
                kind: self.content(value, Content::Particle)?,
            },
            "command" => {
                Personal::Command(self.text(value).inspect(|line| (self.surroundings.check_command)(value, line))?)
            }
            _ => Personal::Event(text_up_to(value, MAX_NAME_BYTES)?),
        })
    }

    fn chest_trigger(&self, node: Node, value: Node) -> Option<ChestTrigger> {
        let criteria = self.criteria(node, "triggerCriteria");
        let has_criteria = !criteria.is_empty();
        let mode = match choice(node, "triggerMode", &["ONCE", "REPEATABLE", "CONDITIONAL"]) {
            0 => TriggerMode::Once,
            1 => TriggerMode::Repeatable,
            _ => TriggerMode::Conditional(criteria),
        };
        if has_criteria && !matches!(mode, TriggerMode::Conditional(_)) {
            node.warn("`triggerCriteria` is ignored", Some("add `triggerMode: CONDITIONAL`".to_owned()));
        }
        let (chest, entry) = self.lookup(value, "chests")?;
        if !flag(entry, "manualMode") {
            let fix = "give it `manualMode: true`".to_owned();
            value.error(format!("the chest `{chest}` is there from the start, so nothing can trigger it"), Some(fix));
        }
        let particle = given(node, "particleEffect").or_else(|| given(node, "triggerParticle"));
        Some(ChestTrigger {
            chest,
            mode,
            delay_ticks: ticks(node, "triggerDelay").unwrap_or(0),
            sound: given(node, "triggerSound").and_then(|sound| self.content(sound, Content::Sound)),
            particle: particle.and_then(|particle| self.content(particle, Content::Particle)),
            message: given(node, "broadcastMessage").and_then(|text| self.text(text)),
        })
    }

    fn fill(&self, node: Node, value: Node) -> Option<Action> {
        let [from, to] = ["from", "to"].map(|key| self.spot(node.require(key)?));
        let area = Area::between(from?.at, to?.at);
        if self.is_generated {
            node.error("`fill` needs a fixed dungeon, since generated rooms have no fixed place", None);
        } else if area.volume() > MOST_BLOCKS_FILLED {
            node.error(format!("`fill` covers {} blocks, and may cover {MOST_BLOCKS_FILLED}", area.volume()), None);
        }
        Some(Action::Fill(area, self.content(value, Content::Block)?))
    }

    fn criterion(&self, node: Node) -> Option<Criterion> {
        let typed = self.text(node)?;
        let comparison = Criterion::OPERATORS.iter().find_map(|&(operator, holds_when)| {
            let (fact, value) = typed.split_once(operator)?;
            Some((fact.trim(), holds_when, value.trim().parse::<f64>().ok().filter(|value| value.is_finite())?))
        });
        let Some((fact, holds_when, value)) = comparison else {
            let fix = "write one such as `dungeon_mobs_alive == 0`".to_owned();
            node.error(format!("`{typed:.60}` does not compare a fact with a number"), Some(fix));
            return None;
        };
        let fact = match fact.splitn(3, '/').collect::<Vec<_>>()[..] {
            ["dungeon_mobs_alive"] => Fact::MobsAlive(None),
            ["dungeon_mobs_alive", mob] => Fact::MobsAlive(Some(self.entry_named(node, mob, "mobs")?.0)),
            ["room_cleared", room] => Fact::RoomCleared(self.entry_named(node, room, "rooms")?.0),
            ["members"] => Fact::Members,
            ["fact", plugin, key] => Fact::OfPlugin { plugin: plugin.to_owned(), key: key.to_owned() },
            _ => {
                let known = "dungeon_mobs_alive, dungeon_mobs_alive/MOB, room_cleared/ROOM, members or fact/PLUGIN/KEY";
                node.error(format!("`{fact:.60}` is not a fact"), Some(format!("use {known}")));
                return None;
            }
        };
        Some(Criterion { fact, holds_when, value })
    }
}

fn unknown_action(node: Node, typed: &str) -> Option<Action> {
    let names = ACTIONS.map(|(name, _)| name);
    let fix = match nearest(typed, names) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use one of {}", names.join(", ")),
    };
    node.error(format!("`{typed:.60}` is not an action"), Some(fix));
    None
}
