//! Each world's rules. A command's value comes first, then that of `server.yml`, then a plugin's, then the usual one.

use std::collections::BTreeMap;

use mortar_data::{Difficulty, Error, GameMode, GameRule, Result, Weather, WorldId};

use super::{TICKS_PER_DAY, World, WorldInfo, Worlds};
use crate::OwnerId;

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
        self.by_id.get(&world).map_or(rule.usual(), |world| value_of(&self.settings, world, rule))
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

    /// Replaces the values that a plugin gives the rules of a world, where the admin has given none.
    pub fn set_usual_rules(&mut self, id: WorldId, owner: OwnerId, rules: BTreeMap<GameRule, u32>) -> Result<()> {
        if let Some((rule, value)) = rules.iter().find(|&(rule, &value)| rule.is_switch() && value > 1) {
            return Err(Error::Invalid(format!("the rule {} is 1 or 0, not {value}", rule.name())));
        }
        let before = self.get(id)?.usual_rules.clone();
        self.by_id.entry(id).and_modify(|world| {
            world.usual_rules.insert(owner, rules);
            world.usual_rules.retain(|_, rules| !rules.is_empty());
        });
        self.undo.push(move |store| _ = store.by_id.entry(id).and_modify(|world| world.usual_rules = before));
        Ok(())
    }

    /// Drops the values that a plugin gave, once it has stopped. No plugin's call does this, so it has no undo.
    pub fn forget_usual_rules(&mut self, owner: OwnerId) {
        self.by_id.values_mut().for_each(|world| drop(world.usual_rules.remove(&owner)));
    }

    pub(crate) fn begin_tick(&mut self) {
        for world in self.by_id.values_mut() {
            world.blocks.settle();
            let [time_runs, weather_runs] = [GameRule::AdvanceTime, GameRule::AdvanceWeather]
                .map(|rule| value_of(&self.settings, world, rule) != 0);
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

fn value_of(settings: &BTreeMap<String, WorldSettings>, world: &World, rule: GameRule) -> u32 {
    let of_admin = world.info.rules.get(&rule).copied().or_else(|| settings.get(&world.info.name)?.rule(rule));
    of_admin.or_else(|| world.usual_rules.values().find_map(|rules| rules.get(&rule).copied())).unwrap_or(rule.usual())
}
