//! Each world's rules. A command's value comes first, then that of `server.yml`, then the usual one.

use std::collections::BTreeMap;

use mortar_data::{Difficulty, GameMode, GameRule, Result, Weather, WorldId};

use super::{TICKS_PER_DAY, WorldInfo, Worlds};

/// What `server.yml` says of one world. It is not saved, so a key that is taken out has no more effect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorldSettings {
    pub game_mode: Option<GameMode>,
    /// The sun stands still at this time of day.
    pub time: Option<u64>,
    pub weather: Option<Weather>,
    pub difficulty: Option<Difficulty>,
    pub rules: BTreeMap<GameRule, u32>,
}

impl WorldSettings {
    /// Returns the value that the file gives a rule.
    pub fn rule(&self, rule: GameRule) -> Option<u32> {
        self.rules.get(&rule).copied().or((rule == GameRule::AdvanceTime && self.time.is_some()).then_some(0))
    }

    pub(super) fn apply_to(&self, info: &mut WorldInfo) {
        info.rules.retain(|&rule, _| self.rule(rule).is_none());
        if let Some(time) = self.time {
            info.day_time = (info.day_time - info.day_time % TICKS_PER_DAY).wrapping_add(time);
        }
        if let Some(weather) = self.weather {
            (info.weather, info.weather_ticks_left) = (weather, None);
        }
        info.difficulty = self.difficulty.unwrap_or(info.difficulty);
    }
}

impl Worlds {
    /// Takes the settings of `server.yml`, by world name, for the worlds that exist and those to come.
    pub fn configure(&mut self, settings: BTreeMap<String, WorldSettings>) {
        for world in self.by_id.values_mut() {
            settings.get(&world.info.name).into_iter().for_each(|settings| settings.apply_to(&mut world.info));
        }
        self.settings = settings;
    }

    /// Returns what `server.yml` says of a world.
    pub fn settings(&self, world: WorldId) -> Option<&WorldSettings> {
        self.settings.get(&self.by_id.get(&world)?.info.name)
    }

    /// Returns a rule's value in a world.
    pub fn rule(&self, world: WorldId, rule: GameRule) -> u32 {
        self.by_id.get(&world).map_or(rule.usual(), |world| value_of(&self.settings, &world.info, rule))
    }

    /// Says whether a rule is on in a world.
    pub fn allows(&self, world: WorldId, rule: GameRule) -> bool {
        self.rule(world, rule) != 0
    }

    /// Says whether the sun moves. A rule or a plugin may have stopped it.
    pub fn day_runs(&self, world: WorldId) -> bool {
        self.by_id.get(&world).is_some_and(|world| world.info.day_runs) && self.allows(world, GameRule::AdvanceTime)
    }

    /// Sets a rule in a world.
    pub fn set_rule(&mut self, world: WorldId, rule: GameRule, value: u32) -> Result<()> {
        self.edit(world, |info| {
            info.rules.insert(rule, value);
            info.day_runs |= rule == GameRule::AdvanceTime && value != 0;
        })
    }

    pub(crate) fn begin_tick(&mut self) {
        for world in self.by_id.values_mut() {
            world.blocks.settle();
            let [time_runs, weather_runs] = [GameRule::AdvanceTime, GameRule::AdvanceWeather]
                .map(|rule| value_of(&self.settings, &world.info, rule) != 0);
            let info = &mut world.info;
            info.day_time = info.day_time.wrapping_add((info.day_runs && time_runs).into());
            match info.weather_ticks_left.filter(|_| weather_runs) {
                Some(0 | 1) => (info.weather, info.weather_ticks_left) = (Weather::Clear, None),
                Some(left) => info.weather_ticks_left = Some(left - 1),
                None => {}
            }
        }
    }
}

fn value_of(settings: &BTreeMap<String, WorldSettings>, info: &WorldInfo, rule: GameRule) -> u32 {
    info.rules.get(&rule).copied().or_else(|| settings.get(&info.name)?.rule(rule)).unwrap_or(rule.usual())
}
