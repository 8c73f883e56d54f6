//! Asks the host which names the game has.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mortar_sdk::prelude::*;

use crate::files::content::{Catalog, Content};

/// Finding the nearest name for a wrong one is slow, and one file can hold thousands.
const MOST_MISSES: usize = 300;

#[derive(Default)]
pub struct HostCatalog {
    answers: RefCell<BTreeMap<(Content, String), Result<(), String>>>,
    misses: RefCell<usize>,
}

impl Catalog for HostCatalog {
    fn check(&self, content: Content, name: &str) -> Result<(), String> {
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry((content, name.to_owned())).or_insert_with(|| {
            let mut misses = self.misses.borrow_mut();
            if *misses >= MOST_MISSES {
                return Err(format!(
                    "it was not looked up, since {MOST_MISSES} names before it in this file are unknown"
                ));
            }
            ask(content, name).inspect_err(|_| *misses += 1)
        });
        answer.clone()
    }

    fn check_command(&self, node: config::Node, line: &str) {
        // A line that goes unchecked still runs.
        let _ = commands::check_line(line, &node.file(), Some(node.line()));
    }
}

fn ask(content: Content, name: &str) -> Result<(), String> {
    let answer = match content {
        Content::Mob | Content::Entity if name == "player" => return Err("a player is not a mob".into()),
        Content::Mob => mobs::usual_behaviour(name).map(drop),
        Content::Item => names::stack_size(name).map(drop),
        Content::Block => blocks::state_of(name).map(drop),
        Content::Sound => names::resolve("sound", name).map(drop),
        Content::Particle => names::resolve("particle", name).map(drop),
        Content::Effect => names::resolve("effect", name).map(drop),
        Content::Enchantment => names::resolve("enchantment", name).map(drop),
        Content::Entity => names::resolve("entity", name).map(drop),
    };
    answer.map_err(|cause| cause.message().to_owned())
}
