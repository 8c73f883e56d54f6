//! The recipes and the fuels, as the host is told them.

use std::{cell::OnceCell, collections::BTreeMap};

use mortar_sdk::config::{Document, Problem};
use mortar_sdk::prelude::*;
use mortar_sdk::{content, crafting};

use crate::files::recipe_file::{self, Catalogue};
use crate::rules::{plain, recipes::Changes, smelting};

const FILE: &str = "recipes.yml";

pub struct Cookbook {
    changes: Durable<Changes>,
    /// The ticks that each item burns for.
    fuels: OnceCell<BTreeMap<String, u32>>,
}

struct GameItems;

impl Catalogue for GameItems {
    fn stack_size(&self, item: &str) -> Result<u8, String> {
        names::stack_size(item).map_err(|cause| cause.message().to_owned())
    }

    fn is_tag(&self, name: &str) -> bool {
        names::tag("item", name).is_ok()
    }
}

impl Cookbook {
    pub fn open() -> Result<Self> {
        Ok(Self { changes: Durable::open("recipes")?, fuels: OnceCell::new() })
    }

    /// Takes an admin's changes from their file, and returns its problems. One that is missing, blank or cannot be parsed
    /// changes nothing.
    pub fn read(&mut self, file: Option<(Document, Vec<u8>)>) -> Vec<Problem> {
        self.fuels.take();
        let Some((document, bytes)) = file else {
            return Vec::from_iter((*self.changes != Changes::default()).then(|| content::lost_settings(FILE)));
        };
        if !document.has_errors() {
            self.changes.set(recipe_file::read(document.root(), &bytes, &GameItems));
        }
        document.problems()
    }

    /// Gives the host the recipes and the fuels, or takes them away while no world needs them.
    pub fn publish(&self, is_needed: bool) {
        let (recipes, fuels): (Vec<_>, Vec<_>) = if is_needed {
            (self.changes.recipes(), self.fuels().keys().cloned().collect())
        } else {
            Default::default()
        };
        if let Err(cause) = crafting::set_recipes(&recipes) {
            config::report_error(FILE, format_args!("{}; only the bundled recipes count", cause.message()));
            super::pass_over(crafting::set_recipes(&Changes::default().recipes()).map_err(Failure::from));
        }
        if let Err(cause) = crafting::set_fuels(&fuels) {
            config::report_error(FILE, cause.message());
        }
    }

    pub fn count(&self) -> usize {
        self.changes.recipes().len()
    }

    pub fn burn_ticks(&self, item: &str) -> u32 {
        self.fuels().get(item).copied().unwrap_or(0)
    }

    pub fn experience_for(&self, item: &str) -> f64 {
        self.changes.experience_for(item)
    }

    fn fuels(&self) -> &BTreeMap<String, u32> {
        self.fuels.get_or_init(|| {
            let mut fuels = BTreeMap::new();
            let bundled = smelting::fuels().map(|(name, ticks)| (name.to_owned(), ticks));
            for (name, ticks) in bundled.chain(self.changes.fuels.iter().cloned()) {
                let items = match name.strip_prefix('#') {
                    Some(tag) => names::tag("item", tag).unwrap_or_default(),
                    None => vec![name],
                };
                fuels.extend(items.iter().map(|item| (plain(item).to_owned(), ticks)));
            }
            fuels.retain(|_, ticks| *ticks > 0);
            fuels
        })
    }
}
