//! Whether the spawn points in dungeons' files have ground under them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use game_kit::footing::{self, WORLD_BOTTOM};
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;

use super::venue;
use crate::files::reader::{Foothold, words};

/// A compressed file ends with a checksum of all of it.
const FINGERPRINT_BYTES: usize = 4_096;

/// Answers are kept by a template's name and fingerprint, and a place in it.
pub type Answers = BTreeMap<String, bool>;

/// A file is read through a world, and making one changes the game. So answers are kept from one start to the next.
pub struct TemplateChecks<'a> {
    known: &'a Answers,
    pub used: RefCell<Answers>,
}

impl<'a> TemplateChecks<'a> {
    pub fn new(known: &'a Answers) -> Self {
        Self { known, used: RefCell::default() }
    }

    /// Says whether a foothold is over the void. It is false if the template cannot be read just now.
    pub fn is_over_the_void(&self, foothold: &Foothold) -> bool {
        let Foothold { template, at, lowest_y, is_copied_in_part } = *foothold;
        let answer = match venue::find_template(template) {
            Ok(Template::CopyOf(world)) => footing::is_over_the_void(world, at, lowest_y),
            Ok(Template::File(path)) => self.in_file(path, at, if is_copied_in_part { lowest_y } else { WORLD_BOTTOM }),
            _ => None,
        };
        answer == Some(true)
    }

    fn in_file(&self, path: String, at: BlockPos, lowest_y: i32) -> Option<bool> {
        let key = format!("{path} {:x} {} {lowest_y}", fingerprint(&path), words(at));
        let kept = self.known.get(&key).or(self.used.borrow().get(&key)).copied();
        let sound = || venue::look_into(&Template::File(path), |world| footing::is_over_the_void(world, at, lowest_y));
        let answer = kept.or_else(|| sound().ok().flatten())?;
        self.used.borrow_mut().insert(key, answer);
        Some(answer)
    }
}

/// The game rewrites a world's `level.dat` whenever it saves.
fn fingerprint(path: &str) -> u64 {
    let bytes = files::read(path).or_else(|_| files::read(&format!("{path}/level.dat"))).unwrap_or_default();
    let mut hasher = DefaultHasher::new();
    (bytes.len(), &bytes[bytes.len().saturating_sub(FINGERPRINT_BYTES)..]).hash(&mut hasher);
    hasher.finish()
}
