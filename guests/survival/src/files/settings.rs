//! `config.yml`.

use mortar_sdk::config::Node;
use serde::{Deserialize, Serialize};

/// The plugin makes the world of this name when it is first asked for.
pub const WILDS: &str = "wilds";
const KEYS: [&str; 5] = ["worlds", "generator", "seed", "monsters-per-player", "animals-per-player"];
const MOST_WORLDS: usize = 64;
const MOST_MOBS_PER_PLAYER: i64 = 70;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub worlds: Vec<String>,
    pub generator: String,
    pub seed: Option<i64>,
    pub monsters_per_player: u32,
    pub animals_per_player: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            worlds: vec![WILDS.into()],
            generator: "terrain".into(),
            seed: None,
            monsters_per_player: 15,
            animals_per_player: 10,
        }
    }
}

impl Settings {
    /// A key that is absent or wrong has its default.
    pub fn read(root: Node) -> Self {
        root.known_keys(&KEYS);
        let usual = Self::default();
        let cap = |key| root.get(key)?.integer_in(0..=MOST_MOBS_PER_PLAYER).map(|cap| cap as u32);
        Self {
            worlds: root.get("worlds").map_or(usual.worlds, worlds),
            generator: root.get("generator").and_then(name).map_or(usual.generator, |name| name.to_lowercase()),
            seed: root.get("seed").and_then(Node::integer),
            monsters_per_player: cap("monsters-per-player").unwrap_or(usual.monsters_per_player),
            animals_per_player: cap("animals-per-player").unwrap_or(usual.animals_per_player),
        }
    }

    /// Names the world that the command `survival` leads to.
    pub fn home(&self) -> Option<&str> {
        self.worlds.iter().find(|name| *name == WILDS).or(self.worlds.first()).map(String::as_str)
    }
}

fn worlds(list: Node) -> Vec<String> {
    let items = list.items();
    if items.len() > MOST_WORLDS {
        list.error(format!("there may be {MOST_WORLDS} worlds at most"), None);
    }
    let spelt = |name: String| if name.eq_ignore_ascii_case(WILDS) { WILDS.to_owned() } else { name };
    items.into_iter().filter_map(name).map(spelt).collect()
}

fn name(node: Node) -> Option<String> {
    let name = node.string()?.trim();
    if name.is_empty() || name.len() > 64 || !name.chars().all(|it| it.is_alphanumeric() || "_-. ".contains(it)) {
        node.error("this is not one name", Some("write several as a list, such as [wilds, world]".into()));
        return None;
    }
    Some(name.to_owned())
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
        assert_eq!(read(include_str!("../../../../plugins/Survival/config.yml")), (Settings::default(), Vec::new()));
        assert_eq!(read("{}"), (Settings::default(), Vec::new()));
    }

    #[test]
    fn the_command_leads_to_the_wilds_or_else_to_the_first_world() {
        let homes = ["[world, Wilds]", "[isle, world]", "[]"].map(|list| read(&format!("worlds: {list}")).0);
        assert_eq!(homes.each_ref().map(Settings::home), [Some("wilds"), Some("isle"), None]);
    }

    #[test]
    fn each_mistake_has_its_line() {
        let (_, lines) = read("worlds: wilds, world\nseed: x\nsede: 1\nanimals-per-player: -1");
        assert_eq!(lines, [1, 2, 3, 4].map(Some));
    }
}
