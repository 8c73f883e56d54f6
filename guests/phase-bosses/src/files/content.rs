//! Mobs, items and particles as Bukkit names them, and as older versions of it did.

use mortar_config::{Node, plain_name};
use serde::{Deserialize, Serialize};

use super::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Mob,
    Item,
    Block,
    Particle,
    Sound,
    Effect,
    Enchantment,
    /// Any kind but a player.
    Entity,
}

/// What the game has.
pub trait Catalog {
    /// Says why a name is not known.
    fn check(&self, content: Content, name: &str) -> Result<(), String>;

    /// Has the admin warned if the command at this place would not run.
    fn check_command(&self, node: Node, line: &str);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub particle: String,
    pub every_ticks: u64,
}

#[rustfmt::skip]
const OLD_MOBS: [(&str, &str); 5] = [
    ("pig_zombie", "zombified_piglin"), ("mushroom_cow", "mooshroom"), ("snowman", "snow_golem"),
    ("zombie_pigman", "zombified_piglin"), ("killer_bunny", "rabbit"),
];

#[rustfmt::skip]
const OLD_PARTICLES: [(&str, &str); 33] = [
    ("explosion_normal", "poof"), ("explosion_large", "explosion"), ("explosion_huge", "explosion_emitter"),
    ("fireworks_spark", "firework"), ("water_bubble", "bubble"), ("water_splash", "splash"), ("water_wake", "fishing"),
    ("suspended", "underwater"), ("suspended_depth", "underwater"), ("crit_magic", "enchanted_hit"),
    ("smoke_normal", "smoke"), ("smoke_large", "large_smoke"), ("spell", "effect"), ("spell_instant", "instant_effect"),
    ("spell_mob", "entity_effect"), ("spell_mob_ambient", "entity_effect"), ("spell_witch", "witch"),
    ("drip_water", "dripping_water"), ("drip_lava", "dripping_lava"), ("villager_angry", "angry_villager"),
    ("villager_happy", "happy_villager"), ("town_aura", "mycelium"), ("enchantment_table", "enchant"),
    ("redstone", "dust"), ("snowball", "item_snowball"), ("snow_shovel", "item_snowball"), ("slime", "item_slime"),
    ("item_crack", "item"), ("block_crack", "block"), ("block_dust", "block"), ("water_drop", "rain"),
    ("mob_appearance", "elder_guardian"), ("totem", "totem_of_undying"),
];

#[rustfmt::skip]
const OLD_ENTITIES: [(&str, &str); 7] = [
    ("primed_tnt", "tnt"), ("firework", "firework_rocket"), ("lightning", "lightning_bolt"), ("ender_crystal", "end_crystal"),
    ("thrown_exp_bottle", "experience_bottle"), ("potion", "splash_potion"), ("ender_signal", "eye_of_ender"),
];

#[rustfmt::skip]
const OLD_EFFECTS: [(&str, &str); 9] = [
    ("slow", "slowness"), ("harm", "instant_damage"), ("heal", "instant_health"), ("jump", "jump_boost"),
    ("increase_damage", "strength"), ("confusion", "nausea"), ("damage_resistance", "resistance"), ("fast_digging", "haste"),
    ("slow_digging", "mining_fatigue"),
];

#[rustfmt::skip]
const OLD_ENCHANTMENTS: [(&str, &str); 20] = [
    ("protection_environmental", "protection"), ("protection_fire", "fire_protection"), ("protection_fall", "feather_falling"),
    ("protection_explosions", "blast_protection"), ("protection_projectile", "projectile_protection"), ("oxygen", "respiration"),
    ("water_worker", "aqua_affinity"), ("damage_all", "sharpness"), ("damage_undead", "smite"),
    ("damage_arthropods", "bane_of_arthropods"), ("loot_bonus_mobs", "looting"), ("dig_speed", "efficiency"),
    ("durability", "unbreaking"), ("loot_bonus_blocks", "fortune"), ("arrow_damage", "power"), ("arrow_knockback", "punch"),
    ("arrow_fire", "flame"), ("arrow_infinite", "infinity"), ("luck", "luck_of_the_sea"), ("sweeping", "sweeping_edge"),
];

/// Where a script shows another particle than the game's own successor, which a trail shows.
#[rustfmt::skip]
const OLD_SCRIPT_PARTICLES: [(&str, &str); 7] = [
    ("explosion_normal", "explosion"), ("explosion_huge", "explosion"), ("spell", "witch"), ("spell_mob", "witch"),
    ("snowball", "snowflake"), ("water_bubble", "underwater"), ("drip_lava", "dripping_water"),
];

/// Returns the name that the game now has for what a script or an item names.
pub fn modern(content: Content, typed: &str) -> String {
    match content {
        Content::Mob | Content::Entity => renamed(&renamed(typed, &OLD_MOBS), &OLD_ENTITIES),
        Content::Particle => renamed(&renamed(typed, &OLD_SCRIPT_PARTICLES), &OLD_PARTICLES),
        Content::Effect => renamed(typed, &OLD_EFFECTS),
        Content::Enchantment => renamed(typed, &OLD_ENCHANTMENTS),
        Content::Block => renamed(typed, &[("chain", "iron_chain"), ("grass", "short_grass")]),
        Content::Item | Content::Sound => plain_name(typed),
    }
}

pub fn mob(typed: &str, catalog: &dyn Catalog) -> Result<String, String> {
    let name = renamed(typed, &OLD_MOBS);
    catalog.check(Content::Mob, &name).map(|()| name)
}

/// `MATERIAL`, with or without a colour or a model number, or the UUID of a head's owner. Air is no item.
pub fn item(node: Node, typed: &str, catalog: &dyn Catalog) -> Option<String> {
    let (bare, components) = typed.split_at(typed.find('[').unwrap_or(typed.len()));
    let plain = plain_name(bare).replace(' ', "_");
    let material = plain.split(':').next().unwrap_or_default();
    if material.len() == 36 && material.split('-').count() == 5 {
        return Some("player_head".into());
    }
    // `gold_ingot` and `chain_command_block` are right as they are.
    let is_gear = |piece: &&str| {
        ["helmet", "chestplate", "leggings", "boots", "sword", "axe", "pickaxe", "shovel", "hoe"].contains(piece)
    };
    let name = match material.split_once('_').filter(|(_, piece)| is_gear(piece)) {
        Some(("gold", piece)) => format!("golden_{piece}"),
        Some(("chain", piece)) => format!("chainmail_{piece}"),
        Some(("wood", piece)) => format!("wooden_{piece}"),
        _ if material == "air" => return None,
        _ => material.to_owned(),
    } + components;
    let checked = catalog.check(Content::Item, &name);
    checked.map_err(|cause| node.warn(format!("{} is left out: {cause}", quoted(typed)), None)).ok().map(|()| name)
}

pub fn trail(node: Node, typed: &str, catalog: &dyn Catalog) -> Option<Trail> {
    let particle = renamed(typed, &OLD_PARTICLES);
    match catalog.check(Content::Particle, &particle) {
        Ok(()) => Some(Trail { particle, every_ticks: 1 }),
        // Players could pick a real item up.
        Err(_) if catalog.check(Content::Item, &particle).is_ok() => {
            Some(Trail { particle: "enchant".into(), every_ticks: 5 })
        }
        Err(cause) => {
            node.warn(format!("this trail is left out: {cause}"), None);
            None
        }
    }
}

fn renamed(typed: &str, old_names: &[(&str, &str)]) -> String {
    let name = plain_name(typed).replace([' ', '-'], "_");
    old_names.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| (*new).to_owned())
}
