//! The data folder, parsed. Each file has its own key in the store and is fetched when it is first needed, so that a
//! server with thousands of them resumes as quickly as one with three.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mortar_sdk::config::{Problem, Severity};
use mortar_sdk::prelude::*;
use mortar_sdk::state;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::boss_file::BossFile;
use crate::files::settings::Settings;
use crate::files::{Reference, did_you_mean, id_of, quoted};
use crate::rules::text::verbatim;

const BOSSES: &str = "boss-file/";
const ITEMS: &str = "item-file/";

/// A file that is turned off has a warning here, and a broken one its first error.
pub type Entry<T> = Result<T, Problem>;

pub struct Library {
    pub settings: Durable<Settings>,
    fetched: RefCell<BTreeMap<String, Entry<Rc<BossFile>>>>,
}

impl Library {
    pub fn open() -> Result<Self> {
        Ok(Self { settings: Durable::open("settings")?, fetched: RefCell::default() })
    }

    pub fn boss_ids(&self) -> Vec<String> {
        ids(BOSSES)
    }

    pub fn entry(&self, id: &str) -> Option<Entry<Rc<BossFile>>> {
        let mut fetched = self.fetched.borrow_mut();
        if !fetched.contains_key(id) {
            fetched.insert(id.to_owned(), fetch::<Entry<BossFile>>(BOSSES, id)?.map(Rc::new));
        }
        fetched.get(id).cloned()
    }

    pub fn boss(&self, id: &str) -> Option<Rc<BossFile>> {
        self.entry(id)?.ok()
    }

    pub fn item(&self, id: &str) -> Option<ItemStack> {
        fetch(ITEMS, id)
    }

    /// The file that someone named, or the reason why there is none.
    pub fn find(&self, typed: &str) -> Result<Rc<BossFile>> {
        match self.entry(id_of(typed)) {
            Some(entry) => entry.map_err(|problem| unusable(&problem)),
            None => {
                let hint = self.similar(id_of(typed)).unwrap_or_else(|| "`em list` shows them".into());
                fail!("There is no boss file {}; {}", verbatim(quoted(typed)), verbatim(hint))
            }
        }
    }

    /// As [`find`](Self::find), if all of its phases can be used too.
    pub fn spawnable(&self, typed: &str) -> Result<Rc<BossFile>> {
        let file = self.find(typed)?;
        self.chain_errors(&file).first().map_or(Ok(file.clone()), |problem| Err(unusable(problem)))
    }

    pub fn chain_errors(&self, file: &BossFile) -> Vec<Problem> {
        let error = |(phase, _): &(Reference, f64)| {
            let message = format!("this boss cannot be spawned: its phase {}", self.fault_of(&phase.id)?);
            Some(problem(Severity::Error, &file.path, Some(phase.line), message, None))
        };
        file.phases.iter().filter_map(error).collect()
    }

    /// Why a file that another names cannot be used, if it cannot.
    pub fn fault_of(&self, id: &str) -> Option<String> {
        let fault = match self.entry(id) {
            Some(Ok(_)) => return None,
            Some(Err(Problem { severity: Severity::Warning, .. })) => "is turned off",
            Some(Err(_)) => "has an error",
            None => "is not in custombosses/",
        };
        Some(format!("{} {fault}", quoted(&format!("{id}.yml"))))
    }

    pub fn similar(&self, id: &str) -> Option<String> {
        let names: Vec<String> = self.boss_ids().iter().map(|id| format!("{id}.yml")).collect();
        did_you_mean(&format!("{id}.yml"), names.iter().map(String::as_str))
    }

    pub fn put_boss(&mut self, id: &str, entry: Entry<BossFile>) -> Result {
        store(BOSSES, id, &entry)?;
        self.fetched.get_mut().insert(id.to_owned(), entry.map(Rc::new));
        Ok(())
    }

    pub fn put_item(&mut self, id: &str, item: Option<ItemStack>) -> Result {
        state::delete(&format!("{ITEMS}{id}"));
        item.map_or(Ok(()), |item| store(ITEMS, id, &item))
    }

    /// Forgets the files that have left the folder.
    pub fn retain(&mut self, has_boss: impl Fn(&str) -> bool, has_item: impl Fn(&str) -> bool) {
        self.fetched.get_mut().clear();
        let bosses = ids(BOSSES).into_iter().filter(|id| !has_boss(id)).map(|id| format!("{BOSSES}{id}"));
        let items = ids(ITEMS).into_iter().filter(|id| !has_item(id)).map(|id| format!("{ITEMS}{id}"));
        bosses.chain(items).for_each(|key| state::delete(&key));
    }
}

pub fn problem(severity: Severity, path: &str, line: Option<u32>, message: String, fix: Option<String>) -> Problem {
    Problem { severity, file: path.to_owned(), line, message, suggestion: fix }
}

fn unusable(problem: &Problem) -> Failure {
    Failure::new(format!("{}\nFix that, then type `em reload`", verbatim(problem)))
}

fn ids(shelf: &str) -> Vec<String> {
    state::keys(shelf).iter().map(|key| key[shelf.len()..].to_owned()).collect()
}

/// What another version stored in another shape counts as absent, until the files are read again.
fn fetch<T: DeserializeOwned>(shelf: &str, id: &str) -> Option<T> {
    rmp_serde::from_slice(&state::get(&format!("{shelf}{id}"))?).ok()
}

fn store(shelf: &str, id: &str, value: &impl Serialize) -> Result {
    Ok(state::set(&format!("{shelf}{id}"), &rmp_serde::to_vec_named(value)?)?)
}
