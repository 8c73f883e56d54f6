//! A file of `powers/`: scripts that bosses share, or the settings of a built-in power.

use std::collections::BTreeMap;

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::content::{self, Catalog, Content};
use super::{MOST_ENTRIES, filled, id_of, quoted, scripts};
use crate::powers::{self, MAIN_SCRIPT};
use crate::script::{Amount, Book, Deed, Packed, Routine};

/// `powerType` sorts powers for random elites, which Mortar has none of.
const KEYS: [&str; 4] = ["isEnabled", "effect", "powerType", "eliteScript"];
const COOLDOWNS: [&str; 2] = ["powerCooldown", "globalCooldown"];
/// `attack_lightning` has its shared cooldown under this key.
const STRIKE_DELAY: &str = "delayBetweenStrikes";
const FIREBALL_SPEED: &str = "fireballSpeed";
const CHANT: &str = "summoningChant";
const MAX_COOLDOWN: f64 = 1e9;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PowerFile {
    pub path: String,
    pub scripts: Packed,
    /// What in it has no effect.
    pub unsupported: Vec<String>,
    particle: Option<String>,
    cooldowns: [Option<f64>; 2],
    fireball_speed: Option<f64>,
    lines: BTreeMap<String, Vec<String>>,
}

impl PowerFile {
    pub fn read(root: Node, path: &str, catalog: &dyn Catalog) -> Self {
        let compiled = root.get("eliteScript").map(|it| scripts::compile(it, catalog, false)).unwrap_or_default();
        let built_in = powers::known_as(id_of(path)).filter(|_| compiled.scripts.is_empty()).and_then(powers::compile);
        let mut file = Self {
            path: path.to_owned(),
            scripts: Packed::new(&compiled.scripts),
            unsupported: compiled.unsupported,
            particle: filled(root, "effect").and_then(|(_, typed)| particle(typed, catalog)),
            ..Self::default()
        };
        let others = root.entries().into_iter().filter(|(key, value)| !KEYS.contains(key) && !value.is_null());
        let is_unused =
            |&(key, value): &(&str, Node)| built_in.as_ref().is_none_or(|it| !file.take_setting(it, key, value));
        let unused: Vec<_> = others.take(MOST_ENTRIES).filter(is_unused).collect();
        if let Some((_, first)) = unused.first() {
            let names: Vec<String> = unused.iter().map(|(key, _)| quoted(key)).collect();
            first.warn(format!("not supported, and skipped: {}", names.join(", ")), None);
            file.unsupported.extend(names);
        }
        file
    }

    pub fn book(&self, power: &str) -> Book {
        Book { power: power.into(), scripts: self.scripts.unpack(), particle: self.particle.clone(), ..Book::default() }
    }

    /// Gives a built-in power this file's settings.
    pub fn tune(&self, book: &mut Book) {
        (book.lines, book.fireball_speed) = (self.lines.clone(), self.fireball_speed);
        for script in &mut book.scripts {
            let [own, shared] =
                self.cooldowns.map(|figure| Some(Amount::of((figure? * script.gate.cooldown_unit?).round())));
            script.own_cooldown = own.unwrap_or(script.own_cooldown);
            script.shared_cooldown = shared.unwrap_or(script.shared_cooldown);
        }
    }

    /// Returns false if the power has no such setting.
    fn take_setting(&mut self, book: &Book, key: &str, value: Node) -> bool {
        let has_cooldowns = book.script(MAIN_SCRIPT).is_some_and(|script| script.gate.cooldown_unit.is_some());
        let says = |deed: &Deed| match deed {
            Deed::Say { key: own, .. } => own == key,
            other => *other == Deed::Routine(Routine::Chant) && key == CHANT,
        };
        let key = if key == STRIKE_DELAY && book.power == "attack_lightning" { COOLDOWNS[1] } else { key };
        if let Some(index) = COOLDOWNS.iter().position(|it| *it == key).filter(|_| has_cooldowns) {
            self.cooldowns[index] = value.number_in(0.0..=MAX_COOLDOWN);
        } else if key == FIREBALL_SPEED && book.power == "tracking_fireball" {
            self.fireball_speed = value.number_in(0.01..=10.0);
        } else if book.actions().any(|action| says(&action.deed)) {
            let lines = value.lines().into_iter().take(MOST_ENTRIES).filter_map(Node::string);
            self.lines.insert(key.to_owned(), lines.map(str::to_owned).collect());
        } else {
            return false;
        }
        true
    }
}

/// An item that would circle the boss leaves sparkles.
fn particle(typed: &str, catalog: &dyn Catalog) -> Option<String> {
    let name = Some(content::modern(Content::Particle, typed)).filter(|name| name != "air")?;
    let is_an_item = catalog.check(Content::Item, &name).is_ok();
    Some(if is_an_item || catalog.check(Content::Particle, &name).is_err() { "enchant".into() } else { name })
}
