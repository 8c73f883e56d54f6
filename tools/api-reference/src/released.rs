//! Holds `wit/` to each released copy in `tests/released/`, since plugins are compiled against those.

use std::{collections::BTreeMap, fs, path::Path};

use super::{REPOSITORY, documented_lines};

/// Each item of an interface or a world, with its members, by its parent's and its own first line.
#[derive(Default)]
struct Items(BTreeMap<(String, String), Item>);

#[derive(Default)]
struct Item {
    members: Vec<String>,
    is_marked_new: bool,
}

impl Items {
    fn of(sources: &[String]) -> Self {
        let (mut items, mut key, mut is_parent_new) = (Self::default(), <(String, String)>::default(), false);
        for (docs, line) in sources.iter().flat_map(|source| documented_lines(source)) {
            let (text, is_marked) = (line.trim().to_owned(), docs.contains("Since 1."));
            match line.len() - line.trim_start().len() {
                _ if text == "}" || text.starts_with("package ") || text.starts_with("use ") => {}
                0 => (key.0, is_parent_new) = (text, is_marked),
                4 => {
                    key.1 = text;
                    items.0.entry(key.clone()).or_default().is_marked_new = is_marked || is_parent_new;
                }
                _ => items.0.entry(key.clone()).or_default().members.push(text),
            }
        }
        items
    }

    /// Lists what a plugin that was built against `self` would not survive in `now`.
    fn broken_by(&self, now: &Self) -> Vec<String> {
        let changed = self.0.iter().filter(|(key, then)| now.0.get(key).is_none_or(|it| it.members != then.members));
        let is_exported = |parent: &str| {
            let export = format!("export {};", parent.trim_start_matches("interface ").trim_end_matches(" {"));
            self.0.keys().any(|(_, item)| *item == export)
        };
        let added = now.0.iter().filter(|(key, _)| !self.0.contains_key(key));
        let misplaced = added.filter(|((parent, _), item)| !item.is_marked_new || is_exported(parent));
        changed.chain(misplaced).map(|((parent, item), _)| format!("{parent} {item}")).collect()
    }
}

fn sources_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn no_released_item_has_changed_and_each_later_one_says_since_when() {
    let now = Items::of(&sources_in(&Path::new(REPOSITORY).join("wit")));
    for release in Path::new(REPOSITORY).join("tests/released").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if release.is_dir() {
            assert_eq!(Items::of(&sources_in(&release.join("wit"))).broken_by(&now), [""; 0], "{}", release.display());
        }
    }
}

#[test]
fn each_kind_of_break_is_noticed() {
    let released = sources_in(&Path::new(REPOSITORY).join("tests/released/1.0.0/wit"));
    let new_function = "    @since(version = 1.1.0)\n    more: func();\n";
    for (old, new, breaks) in [
        ("next: func() -> u64;", "next: func() -> u32;".to_owned(), true),
        ("    next: func() -> u64;\n", String::new(), true),
        ("        count: u8,\n", "        count: u8,\n        wear: u8,\n".to_owned(), true),
        ("{ debug, info, warn, error }", "{ info, debug, warn, error }".to_owned(), true),
        ("    on-tick:", format!("{new_function}    on-tick:"), true),
        ("    next:", "    more: func();\n    next:".to_owned(), true),
        ("    next:", format!("{new_function}    next:"), false),
        ("/// The next 64 bits.", "/// More bits.".to_owned(), false),
    ] {
        let edited: Vec<String> = released.iter().map(|source| source.replace(old, &new)).collect();
        assert_ne!(edited, released, "{old}");
        assert_eq!(!Items::of(&released).broken_by(&Items::of(&edited)).is_empty(), breaks, "{new}");
    }
}
