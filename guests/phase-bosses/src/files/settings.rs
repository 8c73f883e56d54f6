//! `config.yml` and `MobCombatSettings.yml`. EliteMobs' own have hundreds of other keys, which are passed over.

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::{flag, id_of, nearest, warn_of_unknown_key};
use crate::rules::MAX_LEVEL;

const MOST_KEYS_COMPARED: usize = 256;
const DEFAULT_LEVEL: &str = "defaultLevel";
const ONE_SHOT_PROTECTION: &str = "oneShotProtection";
const REGENERATE: &str = "regenerateCustomBossHealthOnCombatEnd";
const ARENA_BOSSES: &str = "arenaBosses";
/// They fill three rows of a menu.
const MOST_ARENA_BOSSES: usize = 27;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub default_level: u32,
    pub one_shot_protection: bool,
    pub heals_after_combat: bool,
    /// The ids of the bosses that any player may fight, and so get the loot of.
    #[serde(default = "sample_bosses")]
    pub arena_bosses: Vec<String>,
}

fn sample_bosses() -> Vec<String> {
    vec!["phase_1_boss".to_owned(), "cinder_marshal".to_owned()]
}

impl Default for Settings {
    fn default() -> Self {
        Self { default_level: 10, one_shot_protection: false, heals_after_combat: true, arena_bosses: sample_bosses() }
    }
}

impl Settings {
    /// Takes in what one file sets. Any of the keys may be in either.
    pub fn read(&mut self, root: Node) {
        let keys = [DEFAULT_LEVEL, ONE_SHOT_PROTECTION, REGENERATE, ARENA_BOSSES];
        let others = root.entries().into_iter().filter(|(key, _)| !keys.contains(key)).take(MOST_KEYS_COMPARED);
        for (key, value) in others.filter(|(key, _)| nearest(key, keys).is_some()) {
            warn_of_unknown_key(key, value, &keys);
        }
        let level = root.get(DEFAULT_LEVEL).and_then(|node| node.integer_in(1..=MAX_LEVEL));
        self.default_level = level.map_or(self.default_level, |level| level as u32);
        self.one_shot_protection = flag(root, ONE_SHOT_PROTECTION).unwrap_or(self.one_shot_protection);
        self.heals_after_combat = flag(root, REGENERATE).unwrap_or(self.heals_after_combat);
        if let Some(list) = root.get(ARENA_BOSSES) {
            let files = list.items();
            if files.len() > MOST_ARENA_BOSSES {
                list.warn(format!("only the first {MOST_ARENA_BOSSES} are offered"), None);
            }
            let files = files.into_iter().take(MOST_ARENA_BOSSES).filter_map(Node::string);
            self.arena_bosses = files.map(|file| id_of(file).to_owned()).collect();
        }
    }
}
