//! `config.yml`.

use mortar_sdk::Vec3;
use mortar_sdk::config::Node;
use serde::{Deserialize, Serialize};

const KEYS: [&str; 8] = ["enabled", "world", "facing", "on-every-join", "always-day", "title", "welcome", "stands"];
/// Each is a quarter turn further than the one before, from a yaw of 0.
const FACINGS: [&str; 4] = ["south", "west", "north", "east"];
const MOST_STANDS: usize = 32;
const MOST_WELCOME_LINES: usize = 20;
const MAX_TITLE_BYTES: usize = 200;
const MAX_LINE_BYTES: usize = 1_000;
const WORLD_EDGE: f64 = 29_000_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub is_enabled: bool,
    pub world: String,
    pub yaw: f32,
    pub is_for_every_join: bool,
    pub is_always_day: bool,
    pub title: String,
    pub welcome: Vec<String>,
    /// Without any, the figures stand ahead of the spawn.
    pub stands: Vec<Vec3>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            is_enabled: true,
            world: "skyhaven".into(),
            yaw: 180.0,
            is_for_every_join: true,
            is_always_day: true,
            title: "&6Welcome".into(),
            welcome: vec![
                "&6Welcome, {player}!&r Right-click your compass, or one of the figures ahead, to choose a game."
                    .into(),
            ],
            stands: Vec::new(),
        }
    }
}

impl Settings {
    /// A key that is absent or wrong has its default.
    pub fn read(root: Node) -> Self {
        root.known_keys(&KEYS);
        let (usual, flag) = (Self::default(), |key| root.get(key).and_then(Node::boolean));
        let facing = root.get("facing").and_then(|node| node.one_of(&FACINGS));
        let lines = |node| first(node, MOST_WELCOME_LINES).filter_map(|line| text(line, MAX_LINE_BYTES)).collect();
        Self {
            is_enabled: flag("enabled").unwrap_or(usual.is_enabled),
            world: root.get("world").and_then(|node| text(node, MAX_TITLE_BYTES)).unwrap_or(usual.world),
            yaw: facing.map_or(usual.yaw, |quarters| quarters as f32 * 90.0),
            is_for_every_join: flag("on-every-join").unwrap_or(usual.is_for_every_join),
            is_always_day: flag("always-day").unwrap_or(usual.is_always_day),
            title: root.get("title").and_then(|node| text(node, MAX_TITLE_BYTES)).unwrap_or(usual.title),
            welcome: root.get("welcome").map_or(usual.welcome, lines),
            stands: root
                .get("stands")
                .map_or(usual.stands, |node| first(node, MOST_STANDS).filter_map(stand).collect()),
        }
    }
}

fn first(list: Node<'_>, most: usize) -> impl Iterator<Item = Node<'_>> {
    let items = list.items();
    if items.len() > most {
        list.warn(format!("only the first {most} are used"), None);
    }
    items.into_iter().take(most)
}

fn text(node: Node, max_bytes: usize) -> Option<String> {
    let text = node.string()?;
    if text.len() > max_bytes {
        node.error(format!("this has {} bytes, and may have {max_bytes}", text.len()), Some("shorten it".into()));
        return None;
    }
    Some(text.to_owned())
}

/// A figure stands in the middle of its block.
fn stand(node: Node) -> Option<Vec3> {
    let [x, y, z] = node.items()[..] else {
        node.error("a stand is three numbers", Some("write it as [10, 65, -4]".into()));
        return None;
    };
    let across = |node: Node| Some(node.number_in(-WORLD_EDGE..=WORLD_EDGE)?.floor() + 0.5);
    Some(Vec3::new(across(x)?, y.number_in(-64.0..=320.0)?, across(z)?))
}

#[cfg(test)]
mod tests {
    use mortar_sdk::config::Document;

    use super::*;

    fn read(text: &str) -> (Settings, Vec<Option<u32>>) {
        let document = Document::parse("config.yml", text.as_bytes());
        let settings = Settings::read(document.root());
        (settings, document.problems().iter().map(|problem| problem.line).collect())
    }

    #[test]
    fn the_bundled_file_says_what_an_empty_one_means() {
        assert_eq!(read(include_str!("../../../plugins/Lobby/config.yml")), (Settings::default(), Vec::new()));
        assert_eq!(read("{}"), (Settings::default(), Vec::new()));
    }

    #[test]
    fn a_facing_is_the_games_yaw_and_a_stand_is_the_middle_of_a_block() {
        let (settings, problems) = read("facing: West\nstands: [[10, 65, -4]]\nwelcome: []");
        assert_eq!((settings.yaw, settings.stands), (90.0, vec![Vec3::new(10.5, 65.0, -3.5)]));
        assert!(settings.welcome.is_empty() && problems.is_empty());
    }

    #[test]
    fn each_mistake_has_its_line() {
        let long = "x".repeat(201);
        let (settings, lines) = read(&format!("wrold: a\nfacing: up\ntitle: {long}\nstands:\n- [1, 2]\n- [1, 999, 3]"));
        assert_eq!((settings, lines), (Settings::default(), [1, 2, 3, 5, 6].map(Some).to_vec()));
    }
}
