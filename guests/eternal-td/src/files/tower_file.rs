//! `towers.yml`. Whatever it leaves out keeps its default.

use std::ops::RangeInclusive;

use mortar_config::Node;

use crate::rules::towers::{TowerKind, TowerSettings};

const MAX_GOLD: i64 = 1_000_000;

/// The result is only fit to use if the document has no errors afterwards.
pub fn read(root: Node) -> TowerSettings {
    let mut settings = TowerSettings::default();
    let ids = TowerKind::ALL.map(TowerKind::id);
    root.known_keys(&ids.each_ref().map(String::as_str));
    for (kind, id) in TowerKind::ALL.into_iter().zip(&ids) {
        if let Some(node) = root.get(id) {
            let mut section = Section { node, known_keys: Vec::new() };
            read_tower(&mut section, kind, &mut settings);
            node.known_keys(&section.known_keys);
        }
    }
    settings
}

fn read_tower(section: &mut Section, kind: TowerKind, settings: &mut TowerSettings) {
    section.gold("cost", &mut settings.costs[kind as usize]);
    match kind {
        TowerKind::Basic => {
            section.number("damage", 0.001..=1e6, &mut settings.damage);
            section.number("rangeBlocks", 1.0..=100.0, &mut settings.range_blocks);
            section.number("secondsPerShot", 0.05..=600.0, &mut settings.seconds_per_shot);
            section.number("upgradeDamageMultiplier", 1.0..=100.0, &mut settings.upgrade_damage_multiplier);
        }
        TowerKind::Barricade => {}
        TowerKind::Sugar => section.number("fireRatePercent", -90.0..=1000.0, &mut settings.sugar_fire_rate_percent),
        TowerKind::Spyglass => section.number("rangeBlocks", 0.0..=100.0, &mut settings.spyglass_range_blocks),
        TowerKind::Beam => section.number("widthBlocks", 0.0..=100.0, &mut settings.beam_width_blocks),
        TowerKind::Explosion => {
            section.number("damagePercent", 0.0..=1000.0, &mut settings.splash_damage_percent);
            section.number("radiusBlocks", 0.0..=100.0, &mut settings.splash_radius_blocks);
        }
        TowerKind::Ice => {
            section.number("slowPercent", 0.0..=100.0, &mut settings.slow_percent);
            section.number("maxSlowPercent", 0.0..=100.0, &mut settings.max_slow_percent);
            section.number("seconds", 0.05..=600.0, &mut settings.slow_seconds);
        }
        TowerKind::Crusher => section.number("armorPercent", 0.0..=100.0, &mut settings.armor_strip_percent),
        TowerKind::Obsidian => {
            section.number("damagePercent", -90.0..=1000.0, &mut settings.obsidian_damage_percent);
            section.number("fireRatePercent", -90.0..=1000.0, &mut settings.obsidian_fire_rate_percent);
        }
        TowerKind::GoldMine => section.gold("goldPerKill", &mut settings.gold_per_kill),
        TowerKind::Napalm => {
            section.number("damagePercent", 0.0..=1000.0, &mut settings.burn_damage_percent);
            section.number("seconds", 0.05..=600.0, &mut settings.burn_seconds);
        }
    }
}

/// One tower's keys. It notes each that is asked for, so that the rest can be reported as unknown.
struct Section<'a> {
    node: Node<'a>,
    known_keys: Vec<&'static str>,
}

impl Section<'_> {
    fn number(&mut self, key: &'static str, range: RangeInclusive<f64>, setting: &mut f64) {
        self.known_keys.push(key);
        *setting = self.node.get(key).and_then(|node| node.number_in(range)).unwrap_or(*setting);
    }

    fn gold(&mut self, key: &'static str, setting: &mut u64) {
        self.known_keys.push(key);
        *setting =
            self.node.get(key).and_then(|node| node.integer_in(0..=MAX_GOLD)).map_or(*setting, |gold| gold as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::read_text;

    #[test]
    fn the_bundled_file_spells_out_the_defaults() {
        let file = include_str!("../../../../plugins/EternalTD/towers.yml");
        assert_eq!(read_text(file, read), (TowerSettings::default(), vec![]));
    }

    #[test]
    fn a_partial_file_changes_only_what_it_names() {
        let (settings, problems) = read_text("ice_box:\n  cost: '55'\n  slowPercent: 10\n  second: 9\n", read);
        let mut expected = TowerSettings { slow_percent: 10.0, ..TowerSettings::default() };
        expected.costs[TowerKind::Ice as usize] = 55;
        assert_eq!(settings, expected);
        assert_eq!(problems, ["f.yml:4: unknown key `second` is ignored; did you mean `seconds`?"]);
    }
}
