//! The built-in powers, which are scripts like any other.
//!
//! In the files beside this one, `--- # NAME PARTICLE` begins a power, and the scripts before the first are shared by
//! all. A power may also write what EliteMobs' own scripts cannot:
//!
//! | Where | Word | Meaning |
//! |---|---|---|
//! | A script | `Gate` | When it may start: see [`Gate`](crate::script::Gate). It waits for each cooldown that it has |
//! | `action` | `HURT`, `SHOOT`, `BLAST`, `CALL_AT`, `PICK`, `SAY`, `CANCEL_DAMAGE`, `ROLL_LOOT`, `COINS` | See [`Deed`](crate::script::Deed) |
//! | `action` | The name of a [`Routine`](crate::script::Routine) | Rust, for what no script can say |
//! | An action | `then` | Scripts to start on what it hit, picked or summoned |
//! | `PUSH` | `atOnce` | It does not wait a tick |
//! | A target | `NEARBY_FOES`, `NEARBY_LIVING`, `reachUp`, `surface` | See [`Target`](crate::script::Target) |

use std::sync::LazyLock;

use mortar_config::{Document, Node};

use crate::files::boss_file::BossFile;
use crate::files::content::{Catalog, Content};
use crate::files::scripts;
use crate::script::Book;

/// The script of a power that holds its cooldowns.
pub const MAIN_SCRIPT: &str = "Start";
/// Where a power's Lua version differs, it has this after its name.
pub const LUA: &str = ".lua";
const FILES: [&str; 8] = [
    include_str!("blows.yml"),
    include_str!("traits.yml"),
    include_str!("arrows.yml"),
    include_str!("lightning.yml"),
    include_str!("fire.yml"),
    include_str!("tricks.yml"),
    include_str!("summons.yml"),
    include_str!("dragon.yml"),
];
/// What powers summon, for a folder that lacks EliteMobs' own files of these names.
const REINFORCEMENTS: &str = include_str!("reinforcements.yml");
const SEPARATOR: &str = "\n--- # ";

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, ..)| name).filter(|name| !name.ends_with(LUA))
}

/// Returns a power's name as it is known, if it is built in. `name` may end in `.lua`.
pub fn known_as(name: &str) -> Option<&'static str> {
    let find = |wanted: &str| all().map(|(name, ..)| name).find(|name| name.eq_ignore_ascii_case(wanted));
    find(name).or_else(|| find(name.strip_suffix(LUA)?))
}

pub fn compile(name: &str) -> Option<Book> {
    let (_, particle, document) = parse(name)?;
    let scripts = scripts::compile(document.root(), &Trusting, true).scripts;
    Some(Book { power: name.into(), scripts, is_built_in: true, particle: Some(particle.into()), ..Book::default() })
}

pub fn has_reinforcement(id: &str) -> bool {
    reinforcement_text(id).is_some()
}

fn reinforcement_text(id: &str) -> Option<&'static str> {
    Some(REINFORCEMENTS.split(SEPARATOR).find_map(|it| it.split_once('\n').filter(|(name, _)| *name == id))?.1)
}

pub fn reinforcement(id: &str) -> Option<BossFile> {
    let (text, path) = (reinforcement_text(id)?, format!("{id}.yml"));
    Some(BossFile::read(Document::parse(&path, text.as_bytes()).root(), &path, &Trusting))
}

fn parse(wanted: &str) -> Option<(&'static str, &'static str, Document)> {
    let (name, particle, [shared, own]) = all().find(|(name, ..)| *name == wanted)?;
    Some((name, particle, Document::parse(name, format!("{shared}\n{own}").as_bytes())))
}

fn all() -> impl Iterator<Item = Entry> {
    INDEX.iter().copied()
}

/// A power's name and particle, with its file's shared scripts and its own.
type Entry = (&'static str, &'static str, [&'static str; 2]);

static INDEX: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let of_file = |file: &'static str| {
        let mut parts = file.split(SEPARATOR);
        let shared = parts.next().unwrap_or_default();
        parts.filter_map(move |part| {
            let (heading, own) = part.split_once('\n')?;
            heading.split_once(' ').map(|(name, particle)| (name, particle, [shared, own]))
        })
    };
    FILES.into_iter().flat_map(of_file).collect()
});

/// The tests on a whole server show that these names are right.
struct Trusting;

impl Catalog for Trusting {
    fn check(&self, _: Content, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn check_command(&self, _: Node, _: &str) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_power_compiles_without_a_warning() {
        for (name, ..) in all() {
            let (_, _, document) = parse(name).unwrap();
            let compiled = scripts::compile(document.root(), &Trusting, true);
            assert_eq!(document.problems(), [], "{name}");
            assert!(compiled.scripts.iter().any(|script| script.name == MAIN_SCRIPT), "{name}");
        }
        // The 25 commonest, the 34 further ones of the specification, and the dragon's 10.
        assert_eq!(names().count(), 25 + 34 + 10);
    }
}
