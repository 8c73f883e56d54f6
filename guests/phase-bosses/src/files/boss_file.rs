//! A file of `custombosses/`.

use mortar_config::limits::MAX_PROBLEMS;
use mortar_config::{Node, is_yaml};
use mortar_sdk::Skin;
use serde::{Deserialize, Serialize};

use super::content::{self, Catalog, Trail};
use super::disguise::{self, Custom, Disguise};
use super::loot::{self, Loot};
use super::places::{self, BlockStates, Location};
use super::power_list::PowerList;
use super::routines::{self, Commands, Messages};
use super::{
    Reference, at_most, did_you_mean, file_name, filled, flag, id_of, lines, number, quoted, scripts,
    warn_of_unknown_key,
};
use crate::rules::chain::{Chain, Phase};
use crate::rules::music::Song;
use crate::rules::{MAX_LEVEL, TICKS_PER_MINUTE};
use crate::script::Packed;

/// Armour first.
pub const EQUIPMENT_KEYS: [&str; 6] = ["helmet", "chestplate", "leggings", "boots", "mainHand", "offHand"];
const BOSS_TYPES: [&str; 5] = ["NORMAL", "REINFORCEMENT", "MINIBOSS", "BOSS", "EVENT"];
const MAX_MULTIPLIER: f64 = 1e8;
const MAX_MINUTES: f64 = 1e9;
const MOST_TRAILS: usize = 32;

#[rustfmt::skip]
const KEYS: [&str; 68] = [
    "isEnabled", "entityType", "name", "level", "healthMultiplier", "damageMultiplier", "powers", "phases",
    "phaseSpawnLocation", "bossType", "followDistance", "movementSpeedAttribute", "frozen", "isBaby", "helmet",
    "chestplate", "leggings", "boots", "mainHand", "offHand", "uniqueLootList", "spawnMessage", "deathMessage",
    "escapeMessage", "locationMessage", "deathMessages", "onKillMessage", "onDamageMessages", "onDamagedMessages",
    "announcementPriority", "onSpawnCommands", "onDeathCommands", "onCombatEnterCommands", "onCombatLeaveCommands",
    "mountedEntity", "song", "trails", "timeout", "isRegionalBoss", "spawnLocations", "spawnCooldown", "leashRadius",
    "alert", "removeAfterDeath", "reinforcement", "instanced", "onSpawnBlockStates", "onRemoveBlockStates",
    "cullReinforcements", "damageModifiers", "eliteScript", "disguise", "customModel", "slimeSize", "scale", "ai",
    "neutral", "silent", "alwaysShowName", "dropsVanillaLoot", "customDisguiseData",
    // These have nothing to act on in Mortar.
    "isPersistent", "normalizedCombat", "scaledCombat", "dropsEliteMobsLoot", "dropsRandomLoot", "dropsSkillXP",
    "customModelMountPointID",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BossFile {
    /// Inside the data folder.
    pub path: String,
    pub name: String,
    pub kind: String,
    /// The level is `None` where the file says `dynamic`.
    pub level: Option<u32>,
    pub health_multiplier: f64,
    pub damage_multiplier: f64,
    /// These are kept by the attacker's weapon.
    pub damage_modifiers: Vec<(String, f64)>,
    /// A miniboss or more.
    pub is_major: bool,
    pub looks: Looks,
    pub conduct: Conduct,
    pub powers: PowerList,
    /// The phases are as written, each with its threshold.
    pub phases: Vec<(Reference, f64)>,
    pub phase_location: Option<Location>,
    pub mount: Option<Mount>,
    pub culls_reinforcements: Option<bool>,
    pub timeout_ticks: Option<u64>,
    pub is_instanced: bool,
    pub region: Region,
    pub loot: Vec<Loot>,
    pub messages: Messages,
    pub commands: Commands,
    pub song: Option<Song>,
    pub drops_vanilla_loot: bool,
    pub scripts: Packed,
    /// What the file asks for and the plugin does not have, with the first line of it.
    pub skipped: Vec<String>,
    pub skipped_line: Option<u32>,
    /// What else has no effect. Each has had a warning of its own.
    pub slips: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    /// The disguise, or else the boss's own kind.
    pub kind: String,
    /// These are in the order of [`EQUIPMENT_KEYS`].
    pub equipment: [Option<String>; 6],
    pub skin: Option<Skin>,
    pub custom: Option<Custom>,
    pub scale: f32,
    pub trails: Vec<Trail>,
    pub is_silent: bool,
    pub always_shows_name: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub has_ai: bool,
    pub is_neutral: bool,
    pub is_alert: bool,
    pub speed: Option<f64>,
    pub follow_distance: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Region {
    /// The boss spawns by itself at these points, each given with its line.
    pub spawn_points: Vec<(Location, u32)>,
    /// A cooldown of `None` never ends.
    pub cooldown_ticks: Option<u64>,
    pub leash_radius: Option<f64>,
    pub is_removed_after_death: bool,
    pub blocks_on_spawn: BlockStates,
    pub blocks_on_removal: BlockStates,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mount {
    Mob(String),
    Boss(Reference),
}

/// Collects what is unsupported, so that a file gets one warning for all of it.
#[derive(Default)]
pub(super) struct Skipped {
    first_line: Option<u32>,
    things: Vec<String>,
}

impl Skipped {
    pub fn add(&mut self, node: Node, thing: String) {
        self.first_line = Some(self.first_line.map_or(node.line(), |line| line.min(node.line())));
        if !self.things.contains(&thing) {
            self.things.push(thing);
        }
    }
}

impl BossFile {
    pub fn read(root: Node, path: &str, catalog: &dyn Catalog) -> Self {
        if root.is_null() {
            root.warn("the file is empty, so it makes a plain zombie", Some("give it an `entityType` at least".into()));
        }
        let unknown = root.entries().into_iter().filter(|(key, _)| !KEYS.contains(key));
        let unknown: Vec<_> = unknown.take(MAX_PROBLEMS + 1).collect();
        unknown.iter().for_each(|&(key, value)| warn_of_unknown_key(key, value, &KEYS));
        let compiled = root.get("eliteScript").map(|it| scripts::compile(it, catalog, false)).unwrap_or_default();
        let (id, mut skipped) = (id_of(path), Skipped::default());
        let kind = kind(root, catalog);
        let is_instanced = flag(root, "instanced").unwrap_or(false);
        let multiplier = |key| root.get(key).and_then(|node| node.number_in(..=MAX_MULTIPLIER));
        let file = Self {
            path: path.to_owned(),
            name: filled(root, "name").map_or("Default Name", |(_, name)| name).to_owned(),
            level: level(root),
            health_multiplier: multiplier("healthMultiplier").filter(|&value| value > 0.0).unwrap_or(1.0).max(1e-6),
            damage_multiplier: multiplier("damageMultiplier").unwrap_or(1.0).max(0.0),
            damage_modifiers: damage_modifiers(root, catalog),
            is_major: is_major(root),
            looks: looks(root, &kind, catalog, &mut skipped),
            conduct: conduct(root),
            powers: PowerList::read(root, &mut skipped),
            phases: lines(root, "phases").into_iter().filter_map(|(node, text)| phase(node, text, id)).collect(),
            phase_location: filled(root, "phaseSpawnLocation").and_then(|(node, text)| Location::read(node, text)),
            mount: mount(root, id, catalog),
            culls_reinforcements: flag(root, "cullReinforcements"),
            timeout_ticks: ticks_of_minutes(root, "timeout").filter(|&ticks| ticks > 0),
            is_instanced,
            region: region(root, is_instanced, catalog),
            loot: loot::read(root, catalog),
            messages: Messages::read(root),
            commands: Commands::read(root, catalog),
            song: routines::song(root, catalog),
            drops_vanilla_loot: flag(root, "dropsVanillaLoot").unwrap_or(true),
            scripts: Packed::new(&compiled.scripts),
            skipped: Vec::new(),
            skipped_line: None,
            slips: unknown.iter().map(|(key, _)| quoted(key)).chain(compiled.unsupported).collect(),
            kind,
        };
        if let Some((node, model)) = filled(root, "customModel") {
            skipped.add(node, format!("the `customModel` {}", quoted(model)));
        }
        Self { skipped: skipped.things, skipped_line: skipped.first_line, ..file }
    }

    /// Returns the file's name with its extension, as events name it.
    pub fn file_name(&self) -> &str {
        file_name(&self.path)
    }

    pub fn chain(&self) -> Chain {
        let later = self.phases.iter().map(|(file, share)| Phase { file: file.id.clone(), share: *share });
        Chain::new(id_of(&self.path), later)
    }

    pub fn has_scripts(&self) -> bool {
        !self.scripts.is_empty() || !self.powers.names.is_empty()
    }
}

fn kind(root: Node, catalog: &dyn Catalog) -> String {
    let read = |(node, typed): (Node, &str)| {
        content::mob(typed, catalog).map_err(|cause| node.warn(format!("a zombie stands in: {cause}"), None)).ok()
    };
    filled(root, "entityType").and_then(read).unwrap_or_else(|| "zombie".into())
}

fn level(root: Node) -> Option<u32> {
    let (node, text) = filled(root, "level").filter(|(_, text)| !text.eq_ignore_ascii_case("dynamic"))?;
    if number(text).is_none() {
        let fix = "write a whole number or `dynamic`";
        node.warn(format!("{} is not a level, so 1 is used", quoted(text)), Some(fix.into()));
        return Some(1);
    }
    // EliteMobs itself writes -1 for `dynamic`.
    node.integer_in(-1..=MAX_LEVEL).and_then(|level| u32::try_from(level).ok())
}

fn is_major(root: Node) -> bool {
    let Some((node, typed)) = filled(root, "bossType") else { return false };
    let rank = BOSS_TYPES.iter().position(|name| name.eq_ignore_ascii_case(typed));
    if rank.is_none() {
        node.warn(format!("{} is not a `bossType`, so NORMAL is used", quoted(typed)), did_you_mean(typed, BOSS_TYPES));
    }
    rank.is_some_and(|rank| rank >= 2)
}

/// `material=X:multiplier=N` or `material:X,multiplier:N`.
fn damage_modifiers(root: Node, catalog: &dyn Catalog) -> Vec<(String, f64)> {
    let read = |(node, text): (Node, &str)| {
        let lower = text.to_ascii_lowercase();
        let words: Vec<&str> =
            lower.split(['=', ':', ',']).map(str::trim).filter(|&word| word != "minecraft").collect();
        let multiplier = |text| number(text).filter(|value| (0.0..=MAX_MULTIPLIER).contains(value));
        if let ["material", item, "multiplier", factor] | ["multiplier", factor, "material", item] = words[..]
            && let Some(factor) = multiplier(factor)
        {
            return Some((content::item(node, item, catalog)?, factor));
        }
        node.warn(format!("{} is ignored", quoted(text)), Some("write `material=IRON_AXE:multiplier=1.5`".into()));
        None
    };
    lines(root, "damageModifiers").into_iter().filter_map(read).collect()
}

fn looks(root: Node, own_kind: &str, catalog: &dyn Catalog, skipped: &mut Skipped) -> Looks {
    let (disguise, custom) = disguise::read(root, catalog, skipped);
    let Disguise { kind, skin } = disguise.unwrap_or_else(|| Disguise { kind: own_kind.to_owned(), skin: None });
    let slime_size = root.get("slimeSize").and_then(|node| node.integer_in(0..=127)).unwrap_or(4).max(1);
    let size = match kind.as_str() {
        "slime" | "magma_cube" => slime_size as f64,
        _ if flag(root, "isBaby") == Some(true) => 0.5,
        _ => 1.0,
    };
    let scale = size * root.get("scale").and_then(|node| node.number_in(0.0..)).unwrap_or(1.0);
    let trails = at_most(MOST_TRAILS, root, "trails").into_iter();
    Looks {
        kind,
        skin,
        custom,
        equipment: EQUIPMENT_KEYS
            .map(|key| filled(root, key).and_then(|(node, item)| content::item(node, item, catalog))),
        scale: scale.clamp(0.0625, 16.0) as f32,
        trails: trails.filter_map(|(node, text)| content::trail(node, text, catalog)).collect(),
        is_silent: flag(root, "silent").unwrap_or(false),
        always_shows_name: flag(root, "alwaysShowName").unwrap_or(false),
    }
}

fn conduct(root: Node) -> Conduct {
    let speed = root.get("movementSpeedAttribute").and_then(|node| node.number_in(0.0..));
    Conduct {
        has_ai: flag(root, "ai").unwrap_or(true),
        is_neutral: flag(root, "neutral").unwrap_or(false),
        is_alert: flag(root, "alert").unwrap_or(false),
        speed: if flag(root, "frozen") == Some(true) { Some(0.0) } else { speed },
        follow_distance: positive(root, "followDistance"),
    }
}

fn phase(node: Node, text: &str, own_id: &str) -> Option<(Reference, f64)> {
    let (name, threshold) = text.rsplit_once(':').map_or((text, ""), |(name, threshold)| (name, threshold.trim()));
    let (message, fix) = match number(threshold) {
        _ if id_of(name) == own_id => ("a file cannot list itself in `phases`".into(), "it is phase 1 already"),
        None if threshold.is_empty() => (format!("{} has no threshold", quoted(name)), "write `FILE.yml:0.5`"),
        Some(share) if (0.0..=1.0).contains(&share) => {
            if share == 0.0 {
                let message = "a boss dies at 0, so only `oneShotProtection` reaches this phase";
                node.warn(message, Some("raise the threshold".into()));
            }
            return Some((Reference::new(name, node), share));
        }
        _ => (format!("the threshold {} is not a number from 0 to 1", quoted(threshold)), "60 % is written `0.6`"),
    };
    node.error(message, Some(fix.into()));
    None
}

fn mount(root: Node, own_id: &str, catalog: &dyn Catalog) -> Option<Mount> {
    let (node, typed) = filled(root, "mountedEntity")?;
    let mount = match is_yaml(typed) {
        true if id_of(typed) == own_id => Err("it cannot ride itself".to_owned()),
        true => Ok(Mount::Boss(Reference::new(typed, node))),
        false => content::mob(typed, catalog).map(Mount::Mob),
    };
    mount.map_err(|cause| node.warn(format!("the boss goes on foot: {cause}"), None)).ok()
}

fn region(root: Node, is_instanced: bool, catalog: &dyn Catalog) -> Region {
    let [is_regional, is_reinforcement] = ["isRegionalBoss", "reinforcement"].map(|key| flag(root, key) == Some(true));
    let spawns_by_itself = is_regional && !is_reinforcement && !is_instanced;
    Region {
        spawn_points: if spawns_by_itself { places::spawn_points(root) } else { Vec::new() },
        cooldown_ticks: ticks_of_minutes(root, "spawnCooldown"),
        leash_radius: positive(root, "leashRadius"),
        is_removed_after_death: flag(root, "removeAfterDeath").unwrap_or(false),
        blocks_on_spawn: BlockStates::read(root, "onSpawnBlockStates", catalog),
        blocks_on_removal: BlockStates::read(root, "onRemoveBlockStates", catalog),
    }
}

fn positive(root: Node, key: &str) -> Option<f64> {
    root.get(key)?.number().filter(|&value| value > 0.0)
}

/// 0 if the key is absent, and `None` if it is negative.
fn ticks_of_minutes(root: Node, key: &str) -> Option<u64> {
    let minutes = root.get(key).and_then(Node::number).unwrap_or(0.0).min(MAX_MINUTES);
    (minutes >= 0.0).then(|| (minutes * TICKS_PER_MINUTE).round() as u64)
}
