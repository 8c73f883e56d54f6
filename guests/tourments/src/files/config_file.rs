//! `config.yml`. The copy that the plugin carries supplies every key that is missing or wrong, so each default is
//! written in one place.

use std::ops::RangeInclusive;

use mortar_config::{Document, Node, plain_name};

use super::quoted;
use crate::rules::settings::{
    HeroSettings, LeechSettings, Profile, PutrideSettings, RatSettings, SentinelSettings, Settings,
};

pub const PATH: &str = "config.yml";
const BUNDLED: &[u8] = include_bytes!("../../../../plugins/Tourments/config.yml");

const POINTS: RangeInclusive<u32> = 0..=1_000_000;
const AT_LEAST_ONE: RangeInclusive<u32> = 1..=1_000_000;
const ENERGY: RangeInclusive<f64> = 0.0..=1e6;
const BLOCKS: RangeInclusive<f64> = 0.0..=32.0;
const PIXELS: RangeInclusive<u32> = 0..=512;
const SPEED: RangeInclusive<f64> = 0.01..=1.5;
const MOST_NAME_CHARS: usize = 40;

impl Default for Settings {
    fn default() -> Self {
        read(Document::parse(PATH, b"").root(), |_| true)
    }
}

/// `is_mob` says whether the game has a living entity of that name. Problems go to the node's document.
pub fn read(root: Node, is_mob: fn(&str) -> bool) -> Settings {
    let bundled = Document::parse(PATH, BUNDLED);
    let file = Section::new(Some(root), Some(bundled.root()));
    Settings {
        pixels_per_block: file.whole("pixels-per-block", 1..=256),
        frames_per_tick: file.whole("frames-per-tick", 1..=100),
        hero: hero(file.section("hero")),
        rat: rat(file.section("rat"), is_mob),
        leech: leech(file.section("leech"), is_mob),
        sentinel: sentinel(file.section("sentinel"), is_mob),
        putride: putride(file.section("putride"), is_mob),
    }
}

fn hero(keys: Section) -> HeroSettings {
    let (cut_from, cut_to) = keys.bounds("cut-from", "cut-to", |keys, key| keys.number(key, BLOCKS));
    HeroSettings {
        hp: keys.whole("hp", 1..=1_000),
        attack: keys.whole("attack", POINTS),
        defense: keys.whole("defense", POINTS),
        energy: keys.number("energy", ENERGY),
        energy_per_second: keys.number("energy-per-second", ENERGY),
        parry_energy: keys.number("parry-energy", ENERGY),
        parry_hp: keys.number("parry-hp", 0.0..=1_000.0),
        ticks_between_strikes: keys.ticks("ticks-between-strikes"),
        reach: keys.number("reach", BLOCKS),
        level_strike_degrees: keys.number("level-strike-degrees", 0.0..=89.0),
        cut_from,
        cut_to,
    }
}

fn rat(keys: Section, is_mob: fn(&str) -> bool) -> RatSettings {
    RatSettings {
        profile: profile(keys, is_mob),
        speed: keys.number("speed", SPEED),
        patrol_range: keys.number("patrol-range", BLOCKS),
        attack_range: keys.number("attack-range", BLOCKS),
    }
}

fn leech(keys: Section, is_mob: fn(&str) -> bool) -> LeechSettings {
    LeechSettings {
        profile: profile(keys, is_mob),
        range_px: keys.whole("range-px", PIXELS),
        aim_frames: keys.whole("aim-frames", AT_LEAST_ONE),
        dive_speed: keys.number("dive-speed", SPEED),
        retreat_speed: keys.number("retreat-speed", SPEED),
    }
}

fn sentinel(keys: Section, is_mob: fn(&str) -> bool) -> SentinelSettings {
    let (least_rest_ticks, most_rest_ticks) = keys.bounds("least-rest-ticks", "most-rest-ticks", Section::ticks);
    let (least_projectile_speed, most_projectile_speed) =
        keys.bounds("least-projectile-speed", "most-projectile-speed", |keys, key| keys.number(key, SPEED));
    SentinelSettings {
        profile: profile(keys, is_mob),
        extra_hp: keys.whole("extra-hp", POINTS),
        projectile_attack: keys.whole("projectile-attack", POINTS),
        open_defense: keys.whole("open-defense", POINTS),
        spike_range_px: keys.whole("spike-range-px", PIXELS),
        open_ticks: keys.ticks("open-ticks"),
        sight: keys.number("sight", BLOCKS),
        least_rest_ticks,
        most_rest_ticks,
        least_projectile_speed,
        most_projectile_speed,
    }
}

fn putride(keys: Section, is_mob: fn(&str) -> bool) -> PutrideSettings {
    PutrideSettings {
        profile: profile(keys, is_mob),
        belly_defense: keys.whole("belly-defense", POINTS),
        share_to_win: keys.number("share-to-win", 0.01..=0.99),
        sight: keys.number("sight", 8.0..=32.0),
        reach: keys.number("reach", BLOCKS),
        shock_wave_attack: keys.whole("shock-wave-attack", POINTS),
        shock_wave_range: keys.number("shock-wave-range", BLOCKS),
        hairball_attack: keys.whole("hairball-attack", POINTS),
        vomit_attack: keys.whole("vomit-attack", POINTS),
        poison_ticks: keys.whole("poison-ticks", POINTS),
        ticks_between_rats: keys.ticks("ticks-between-rats"),
        swallow_chance: keys.number("swallow-chance", 0.0..=1.0),
        hp_per_rat: keys.whole("hp-per-rat", POINTS),
        rats_to_vomit: keys.whole("rats-to-vomit", AT_LEAST_ONE),
        hits_to_vomit: keys.whole("hits-to-vomit", POINTS),
    }
}

fn profile(keys: Section, is_mob: fn(&str) -> bool) -> Profile {
    Profile {
        name: keys.value("name", shown_name),
        body: keys.value("body", |node| mob_name(node, is_mob)),
        scale: keys.number("scale", 0.0625..=16.0),
        hp: keys.whole("hp", AT_LEAST_ONE),
        attack: keys.whole("attack", POINTS),
        defense: keys.whole("defense", POINTS),
        xp: keys.whole("xp", POINTS),
    }
}

fn shown_name(node: Node) -> Option<String> {
    let name = node.string()?;
    if name.chars().nth(MOST_NAME_CHARS).is_some() {
        node.error(format!("`name` is longer than {MOST_NAME_CHARS} characters"), Some("shorten it".into()));
        return None;
    }
    Some(name.to_owned())
}

fn mob_name(node: Node, is_mob: fn(&str) -> bool) -> Option<String> {
    let name = plain_name(node.string()?);
    if !is_mob(&name) {
        node.error(format!("there is no mob {}", quoted(&name)), Some("name one such as `zombie`".into()));
        return None;
    }
    Some(name)
}

/// One section of the admin's file, over the same section of the bundled one.
#[derive(Clone, Copy)]
struct Section<'a> {
    typed: Option<Node<'a>>,
    bundled: Option<Node<'a>>,
}

impl<'a> Section<'a> {
    fn new(typed: Option<Node<'a>>, bundled: Option<Node<'a>>) -> Self {
        if let (Some(typed), Some(bundled)) = (typed, bundled) {
            typed.known_keys(&bundled.entries().iter().map(|&(key, _)| key).collect::<Vec<_>>());
        }
        Self { typed, bundled }
    }

    fn section(self, key: &str) -> Self {
        Self::new(self.typed.and_then(|node| node.get(key)), self.bundled.and_then(|node| node.get(key)))
    }

    fn value<T: Default>(self, key: &str, read: impl Fn(Node) -> Option<T>) -> T {
        [self.typed, self.bundled].into_iter().flatten().find_map(|node| read(node.get(key)?)).unwrap_or_default()
    }

    fn number(self, key: &str, range: RangeInclusive<f64>) -> f64 {
        self.value(key, |node| node.number_in(range.clone()))
    }

    fn whole(self, key: &str, range: RangeInclusive<u32>) -> u32 {
        self.value(key, |node| node.integer_in(i64::from(*range.start())..=i64::from(*range.end()))) as u32
    }

    fn ticks(self, key: &str) -> u64 {
        self.whole(key, AT_LEAST_ONE).into()
    }

    /// Two keys, of which the first may not be the greater.
    fn bounds<T: PartialOrd>(self, least: &str, most: &str, read: impl Fn(Self, &str) -> T) -> (T, T) {
        let bounds = (read(self, least), read(self, most));
        let culprit = self.typed.and_then(|node| node.get(least).or_else(|| node.get(most)));
        let Some(culprit) = culprit.filter(|_| bounds.0 > bounds.1) else { return bounds };
        culprit.error(format!("`{least}` is greater than `{most}`"), Some("lower one, or raise the other".into()));
        let defaults = Self { typed: None, ..self };
        (read(defaults, least), read(defaults, most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_bytes(bytes: &[u8]) -> (Settings, Vec<String>) {
        let document = Document::parse(PATH, bytes);
        let settings = read(document.root(), |name| name != "dragon");
        (settings, document.problems().iter().map(ToString::to_string).collect())
    }

    #[test]
    fn the_bundled_file_is_sound() {
        assert_eq!(read_bytes(BUNDLED), (Settings::default(), Vec::new()));
    }

    #[test]
    fn what_is_wrong_is_reported_and_keeps_its_default() {
        let text = "rat:\n  hp: 0\n  xp: 7\n  body: dragon\n  atack: 1\nsentinel:\n  least-rest-ticks: 60\n";
        let (settings, problems) = read_bytes(text.as_bytes());
        let mut expected = Settings::default();
        expected.rat.profile.xp = 7;
        assert_eq!(settings, expected);
        let starts = ["2: `hp` should be", "4: there is no mob `dragon`", "5: unknown key", "7: `least-rest-ticks` is"];
        assert_eq!(problems.len(), starts.len(), "{problems:?}");
        for (problem, start) in problems.iter().zip(starts) {
            assert!(problem.starts_with(&format!("config.yml:{start}")), "{problem}");
        }
    }
}
