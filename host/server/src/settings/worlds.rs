//! The section `worlds` of `server.yml`.

use std::collections::BTreeMap;

use mortar_config::Node;
use mortar_data::{Difficulty, GameMode, GameRule, Weather};
use mortar_world::{TICKS_PER_DAY, TIMES_OF_DAY, WorldSettings, check_world_name};
use serde_json::{Map, Value, json};

const KEYS: [&str; 4] = ["game-mode", "time", "weather", "difficulty"];

/// Reads each world's settings, by its name.
pub fn read(root: Node<'_>) -> BTreeMap<String, WorldSettings> {
    let worlds = root.get("worlds").map(Node::entries).unwrap_or_default().into_iter();
    let of_world = |(name, node): (&str, Node<'_>)| {
        check_world_name(name).map_err(|cause| node.error(cause.to_string(), None)).ok()?;
        if !node.is_map() {
            node.error("a setting goes under a world's name", Some("as in `world: {pvp: false}`".to_owned()));
            return None;
        }
        Some((name.to_owned(), read_world(node)))
    };
    worlds.filter(|(_, node)| !node.is_null()).filter_map(of_world).collect()
}

/// Writes the section so that [`read`] gives the same settings again.
pub fn to_json(worlds: &BTreeMap<String, WorldSettings>) -> Value {
    let of_world = |settings: &WorldSettings| {
        let named = [
            json!(settings.game_mode.map(GameMode::name)),
            json!(settings.time),
            json!(settings.weather.map(Weather::name)),
            json!(settings.difficulty.map(Difficulty::name)),
        ];
        let rules = settings
            .rules
            .iter()
            .map(|(rule, &value)| (rule.name(), if rule.is_switch() { json!(value != 0) } else { json!(value) }));
        let entries = KEYS.into_iter().zip(named).chain(rules).filter(|(_, value)| !value.is_null());
        Value::Object(entries.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>())
    };
    worlds.iter().map(|(name, settings)| (name.as_str(), of_world(settings))).collect()
}

fn read_world(world: Node<'_>) -> WorldSettings {
    let mut settings = WorldSettings::default();
    let choice = |node: Node<'_>, names: &'static [&'static str]| node.one_of(names).map(|place| names[place]);
    for (key, node) in world.entries().into_iter().filter(|(_, node)| !node.is_null()) {
        match key.to_lowercase().replace(['-', '_'], "").as_str() {
            "gamemode" => settings.game_mode = choice(node, GameMode::NAMES).and_then(|it| GameMode::parse(it).ok()),
            "weather" => settings.weather = choice(node, Weather::NAMES).and_then(|it| Weather::parse(it).ok()),
            "difficulty" => {
                settings.difficulty = choice(node, Difficulty::NAMES).and_then(|it| Difficulty::parse(it).ok());
            }
            "time" => settings.time = read_time(node),
            _ => match GameRule::parse_any(key) {
                Ok(rule) => {
                    let value = match rule.is_switch() {
                        true => node.boolean().map(u32::from),
                        false => node.integer_in(0..=u32::MAX.into()).map(|blocks| blocks as u32),
                    };
                    if value.is_some_and(|value| settings.rules.insert(rule, value).is_some()) {
                        node.error(format!("{} is set twice, under two of its names", rule.name()), None);
                    }
                }
                // A warning would leave a world open that the admin takes for protected.
                Err(_) => {
                    let rules = GameRule::NAMES.iter().map(|name| name.replace('_', "-"));
                    let known: Vec<String> = KEYS.map(str::to_owned).into_iter().chain(rules).collect();
                    let advice = match mortar_data::nearest(key, known.iter().map(String::as_str)) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => format!("it has {}", known.join(", ")),
                    };
                    node.error(format!("a world has no setting `{key:.80}`"), Some(advice));
                }
            },
        }
    }
    settings
}

fn read_time(node: Node<'_>) -> Option<u64> {
    if node.string()?.starts_with(|first: char| first.is_ascii_digit()) {
        return node.integer_in(0..TICKS_PER_DAY.cast_signed()).map(i64::cast_unsigned);
    }
    node.one_of(&TIMES_OF_DAY.map(|(name, _)| name)).map(|place| TIMES_OF_DAY[place].1)
}
