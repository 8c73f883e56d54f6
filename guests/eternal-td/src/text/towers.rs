//! What the towers do, in words.

use super::{counted, element_tag, number};
use crate::rules::TICKS_PER_SECOND;
use crate::rules::board::Tower;
use crate::rules::gun::Gun;
use crate::rules::towers::{TowerKind, TowerSettings};

pub fn effect(kind: TowerKind, settings: &TowerSettings) -> String {
    let s = settings;
    match kind {
        TowerKind::Basic => {
            format!("{} damage every {} s, range {} blocks", s.damage, s.seconds_per_shot, s.range_blocks)
        }
        TowerKind::Barricade => "a cheap wall".into(),
        TowerKind::Sugar => format!("{:+}% fire rate", s.sugar_fire_rate_percent),
        TowerKind::Spyglass => format!("{:+} blocks of range", s.spyglass_range_blocks),
        TowerKind::Beam => "shots pierce along their line".into(),
        TowerKind::Explosion => format!("{}% damage within {} blocks", s.splash_damage_percent, s.splash_radius_blocks),
        TowerKind::Ice => format!("{}% slow for {} s", s.slow_percent, s.slow_seconds),
        TowerKind::Crusher => format!("each hit strips {}% of armour", s.armor_strip_percent),
        TowerKind::Obsidian => {
            format!("{:+}% damage, {:+}% fire rate", s.obsidian_damage_percent, s.obsidian_fire_rate_percent)
        }
        TowerKind::GoldMine => format!("{:+} gold a kill", s.gold_per_kill),
        TowerKind::Napalm => format!("burns for {}% more over {} s", s.burn_damage_percent, s.burn_seconds),
    }
}

/// One row of the price list.
pub fn offer(kind: TowerKind, price: u64, settings: &TowerSettings) -> String {
    let profile = kind.profile();
    let element = profile.element.map_or("", |element| element.name());
    let (letter, word, name) = (profile.letter, profile.word, profile.name);
    format!("{letter} &b{word:<10}&6{price:>4}&r  {name:<18}{element:<6}&7{}&r", effect(kind, settings))
}

/// What a kind of tower does, as lines under an item's name.
pub fn lore(kind: TowerKind, settings: &TowerSettings) -> Vec<String> {
    let mut lines = vec![format!("&7{}", effect(kind, settings))];
    lines.extend(kind.is_support().then(|| "&7for the Basic Towers on the 8 tiles around it".into()));
    lines.extend(kind.profile().element.map(|element| format!("&7Element: {}", element_tag(element))));
    lines
}

/// What a standing tower does, supports included, as lines under an item's name.
pub fn figures(tower: &Tower, settings: &TowerSettings) -> Vec<String> {
    match &tower.gun {
        Some(shooter) => gun(shooter).split(", ").map(|part| format!("&7{part}")).collect(),
        None => {
            let copies = (tower.tier > 1).then(|| format!("&7Counts as {} of them", tower.tier));
            lore(tower.kind, settings).into_iter().chain(copies).collect()
        }
    }
}

pub fn upgrade_effect(kind: TowerKind, settings: &TowerSettings) -> String {
    match kind {
        TowerKind::Basic => format!("&7{} times the damage", number(settings.upgrade_damage_multiplier)),
        _ => format!("&7Counts as one more {}", kind.name()),
    }
}

/// A standing tower: where it is, how it shoots, and what it costs to upgrade.
pub fn particulars(tower: &Tower) -> String {
    let mut parts = vec![format!("{} at {}, tier {}", tower.kind.name(), tower.tile, tower.tier)];
    parts.extend(tower.gun.as_ref().map(gun));
    parts.extend(tower.upgrade_price().ok().map(|price| format!("next tier {price} gold")));
    parts.join("; ")
}

/// `Ice Box`, or `3 Ice Boxes`.
pub fn several(kind: TowerKind, count: usize) -> String {
    let name = kind.name();
    let plural = match name.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if name.ends_with('x') => format!("{name}es"),
        None => format!("{name}s"),
    };
    counted(count, name, &plural)
}

fn gun(gun: &Gun) -> String {
    let seconds = number(gun.reload_ticks / TICKS_PER_SECOND as f64);
    let mut parts =
        vec![format!("{} damage every {seconds} s, range {}", number(gun.damage), number(gun.range_blocks))];
    parts.extend(gun.affinity.name().map(str::to_owned));
    let extras = [
        (gun.beam_width_blocks, "pierces"),
        (gun.splash_share, "explodes"),
        (gun.slow, "slows"),
        (gun.armor_strip_share, "strips armour"),
        (gun.burn_share, "burns"),
        (gun.bonus_gold as f64, "mines gold"),
    ];
    parts.extend(extras.into_iter().filter(|(amount, _)| *amount > 0.0).map(|(_, word)| word.to_owned()));
    parts.join(", ")
}
