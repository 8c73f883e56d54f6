//! The rules that can differ from world to world.

use crate::{Error, Result, nearest};

crate::named_enum! {
    /// A rule of one world, by its name in the game. `building`, `crafting`, `damage`, `hunger` and
    /// `spawn_protection` are Mortar's own.
    #[derive(PartialOrd, Ord)]
    GameRule {
        AdvanceTime = "advance_time", AdvanceWeather = "advance_weather", BlockDrops = "block_drops",
        Building = "building", Crafting = "crafting", Damage = "damage", DrowningDamage = "drowning_damage", FallDamage = "fall_damage",
        FireDamage = "fire_damage", Hunger = "hunger", KeepInventory = "keep_inventory", MobDrops = "mob_drops",
        MobGriefing = "mob_griefing",
        NaturalRegeneration = "natural_health_regeneration", Pvp = "pvp", SpawnMobs = "spawn_mobs",
        SpawnProtection = "spawn_protection"
    }
}

/// Before 1.21.11, these rules had names that differ by more than their spelling.
const OLD_NAMES: [(&str, GameRule); 6] = [
    ("doMobLoot", GameRule::MobDrops),
    ("doMobSpawning", GameRule::SpawnMobs),
    ("doDaylightCycle", GameRule::AdvanceTime),
    ("doWeatherCycle", GameRule::AdvanceWeather),
    ("doTileDrops", GameRule::BlockDrops),
    ("naturalRegeneration", GameRule::NaturalRegeneration),
];

impl GameRule {
    /// Reads a rule's name in snake_case, camelCase or kebab-case, as any version of the game has it.
    pub fn parse_any(text: &str) -> Result<Self> {
        if let Some(rule) = Self::NAMES.contains(&text).then(|| Self::parse(text)) {
            return rule;
        }
        let bare = |name: &str| crate::names::without_namespace(name).replace(['_', '-'], "").to_ascii_lowercase();
        let names = || Self::all().map(|rule| (rule.name(), rule)).chain(OLD_NAMES);
        names().find(|(name, _)| bare(name) == bare(text)).map(|(_, rule)| rule).ok_or_else(|| {
            let hint = match nearest(text, names().map(|(name, _)| name)) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("it has {}", Self::NAMES.join(", ")),
            };
            Error::NotFound(format!("Mortar has no game rule \"{text:.80}\"; {hint}"))
        })
    }

    /// Lists the rules in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.iter().filter_map(|name| Self::parse(name).ok())
    }

    /// Says whether the rule is on or off, as 1 or 0. Otherwise it is a number of blocks.
    pub fn is_switch(self) -> bool {
        self != Self::SpawnProtection
    }

    /// Returns the rule's value in a world where nobody has set it.
    pub fn usual(self) -> u32 {
        (self.is_switch() && !matches!(self, Self::Crafting | Self::Hunger)).into()
    }
}
