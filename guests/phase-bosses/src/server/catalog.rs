//! Asks the host which names the game has.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mortar_sdk::display::Particles;
use mortar_sdk::prelude::*;

use crate::files::content::{Catalog, Content};

/// The host checks a particle or a sound only by showing it, so that is done where nobody can be.
const NOWHERE: Vec3 = Vec3::new(0.0, -1e6, 0.0);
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
}

fn ask(content: Content, name: &str) -> Result<(), String> {
    let world = worlds::main_world();
    let answer = match content {
        Content::Mob if name == "player" => return Err("a player is not a mob".into()),
        Content::Mob => mobs::usual_behaviour(name).map(drop),
        Content::Item => blocks::digging_speed(name, 0).map(drop),
        Content::Block => blocks::state_of(name).map(drop),
        Content::Sound => display::play_sound(world, NOWHERE, name, 0.0, 1.0),
        Content::Particle => {
            let none = Particles { kind: name.into(), position: NOWHERE, spread: Vec3::ZERO, speed: 0.0, count: 0 };
            display::show_particles(world, &none)
        }
    };
    answer.map_err(|cause| cause.message().to_owned())
}
