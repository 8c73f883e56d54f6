//! The entries of `powers`: powers by name, and reinforcements in their three syntaxes.

use mortar_config::Node;
use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::boss_file::Skipped;
use super::{Options, Reference, chance, file_name, id_of, mixed_items, number, places, quoted, short_text};
use crate::powers::{self, LUA};

const MAX_AMOUNT: i64 = 100;
#[rustfmt::skip]
const KEYS: [&str; 11] = [
    "summonType", "filename", "amount", "chance", "location", "spawnNearby", "inheritLevel", "inheritAggro",
    "customSpawn", "lightningRod", "difficultyID",
];
const CRYSTAL: &str = "ON_COMBAT_ENTER_PLACE_CRYSTAL";
const MOMENTS: [(&str, Moment); 6] = [
    ("ON_COMBAT_ENTER", Moment::CombatStarts),
    ("ON_HIT", Moment::Hit),
    ("ONCE", Moment::FirstHit),
    ("ON_DEATH", Moment::Death),
    ("GLOBAL", Moment::Periodic),
    (CRYSTAL, Moment::CombatStarts),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    CombatStarts,
    Hit,
    FirstHit,
    Death,
    Periodic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summon {
    pub moment: Moment,
    /// With no boss, what comes is an end crystal.
    pub boss: Option<Reference>,
    pub amount: u32,
    pub chance: f64,
    pub offset: Option<Vec3>,
    pub scatters: bool,
    pub inherits_level: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PowerList {
    /// Each once, without `.yml`. A built-in power's is in lower case, and a Lua power's ends in `.lua`.
    pub names: Vec<String>,
    /// The line of each name.
    #[serde(default)]
    pub lines: Vec<u32>,
    /// What `bonus_coins.yml:N` gives.
    #[serde(default)]
    pub coins_per_level: Option<f64>,
    pub summons: Vec<Summon>,
}

impl PowerList {
    pub(super) fn read(root: Node, skipped: &mut Skipped) -> Self {
        let mut list = Self::default();
        for node in mixed_items(root, "powers") {
            list.add(node, skipped);
        }
        list
    }

    fn add(&mut self, node: Node, skipped: &mut Skipped) -> Option<()> {
        let text = if node.is_map() { "summonable" } else { short_text(node)? };
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        match parts[0].to_ascii_lowercase().as_str() {
            "summon" => self.summons.push(by_position(node, &parts[1..])?),
            "summonable" => {
                let options = Options::of(node, &KEYS);
                match (options.get("summonType"), options.get("filename")) {
                    (Some(moment), _) => self.summons.push(with_keys(moment, &options, skipped)?),
                    (None, Some(name)) if node.is_map() => self.add_power(name, short_text(name)?),
                    _ => node.warn("this entry is skipped: it has no `summonType`", None),
                }
            }
            _ => self.add_power(node, text),
        }
        Some(())
    }

    fn add_power(&mut self, node: Node, typed: &str) {
        let (file, argument) = typed.split_once(':').map_or((typed, None), |(file, rest)| (file, Some(rest)));
        let (id, is_lua) = match file_name(file).strip_suffix(LUA) {
            Some(id) => (id, true),
            None => (id_of(file), false),
        };
        let typed = format!("{id}{}", if is_lua { LUA } else { "" });
        let name = powers::known_as(&typed).map_or(typed, str::to_owned);
        if name == "bonus_coins" {
            self.coins_per_level = argument.and_then(number).map(|coins| coins.max(0.0));
        }
        if !self.names.contains(&name) {
            self.names.push(name);
            self.lines.push(node.line());
        }
    }
}

/// What follows `summon:`.
fn by_position(node: Node, parts: &[&str]) -> Option<Summon> {
    let one = |moment, name: Option<&str>| Summon {
        moment,
        boss: name.map(|name| Reference::new(name, node)),
        amount: 1,
        chance: 1.0,
        offset: None,
        scatters: false,
        inherits_level: false,
    };
    let at =
        |offset, name| Some(Summon { offset: Some(places::offset(node, offset)?), ..one(Moment::CombatStarts, name) });
    match (parts.first().map(|word| word.to_ascii_lowercase()).as_deref(), parts) {
        (Some("once"), &[_, name]) => Some(one(Moment::FirstHit, Some(name))),
        (Some("onhit"), &[_, odds, name]) => {
            Some(Summon { chance: chance(node, odds)?, ..one(Moment::Hit, Some(name)) })
        }
        (Some("oncombatenter"), &[_, offset, name]) => at(offset, Some(name)),
        (Some("oncombatenterplacecrystal"), &[_, offset] | &[_, offset, _]) => at(offset, None),
        _ => {
            let fix = "write `summon:once:FILE`, `summon:onHit:CHANCE:FILE` or `summon:onCombatEnter:X,Y,Z:FILE`";
            node.warn("this summon is skipped: its form is unknown", Some(fix.into()));
            None
        }
    }
}

fn with_keys(moment: Node, options: &Options, skipped: &mut Skipped) -> Option<Summon> {
    let typed = short_text(moment)?.trim();
    let Some(&(name, when)) = MOMENTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) else {
        let fix = format!("use one of: {}", MOMENTS.map(|(name, _)| name).join(", "));
        moment.warn(format!("this summon is skipped: {} is not a `summonType`", quoted(typed)), Some(fix));
        return None;
    };
    let boss = match options.get("filename") {
        _ if name == CRYSTAL => None,
        Some(file) => Some(Reference::new(short_text(file)?, file)),
        None => {
            moment.warn("this summon is skipped: it has no `filename`", None);
            return None;
        }
    };
    if let Some(rules) = options.get("customSpawn") {
        skipped.add(rules, "`customSpawn`".into());
    }
    if let Some(rod) = options.get("lightningRod").filter(|_| options.flag("lightningRod")) {
        skipped.add(rod, "`lightningRod`".into());
    }
    Some(Summon {
        moment: when,
        boss,
        amount: options.amount(MAX_AMOUNT),
        chance: options.chance(),
        offset: options.get("location").and_then(|node| places::offset(node, short_text(node)?)),
        scatters: options.flag("spawnNearby") || when == Moment::Periodic,
        inherits_level: options.flag("inheritLevel"),
    })
}
