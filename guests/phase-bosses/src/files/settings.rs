//! `config.yml` and `MobCombatSettings.yml`. EliteMobs' own have hundreds of other keys, which are passed over.

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::{flag, nearest, warn_of_unknown_key};
use crate::rules::MAX_LEVEL;

const MOST_KEYS_COMPARED: usize = 256;
const DEFAULT_LEVEL: &str = "defaultLevel";
const ONE_SHOT_PROTECTION: &str = "oneShotProtection";
const REGENERATE: &str = "regenerateCustomBossHealthOnCombatEnd";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub default_level: u32,
    pub one_shot_protection: bool,
    pub heals_after_combat: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { default_level: 10, one_shot_protection: false, heals_after_combat: true }
    }
}

impl Settings {
    /// Takes in what one file sets. Any of the keys may be in either.
    pub fn read(&mut self, root: Node) {
        let keys = [DEFAULT_LEVEL, ONE_SHOT_PROTECTION, REGENERATE];
        let others = root.entries().into_iter().filter(|(key, _)| !keys.contains(key)).take(MOST_KEYS_COMPARED);
        for (key, value) in others.filter(|(key, _)| nearest(key, keys).is_some()) {
            warn_of_unknown_key(key, value, &keys);
        }
        let level = root.get(DEFAULT_LEVEL).and_then(|node| node.integer_in(1..=MAX_LEVEL));
        self.default_level = level.map_or(self.default_level, |level| level as u32);
        self.one_shot_protection = flag(root, ONE_SHOT_PROTECTION).unwrap_or(self.one_shot_protection);
        self.heals_after_combat = flag(root, REGENERATE).unwrap_or(self.heals_after_combat);
    }
}
