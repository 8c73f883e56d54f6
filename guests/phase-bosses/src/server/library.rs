//! The data folder, parsed. Each file has its own key in the store and is fetched when it is first needed, so that a
//! server with thousands of them resumes as quickly as one with three.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mortar_sdk::config::{Problem, Severity};
use mortar_sdk::prelude::*;
use mortar_sdk::{content, state};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::power_shelf::PowerShelf;
use crate::files::boss_file::BossFile;
use crate::files::item_file::ItemFile;
use crate::files::loot::Prize;
use crate::files::settings::Settings;
use crate::files::{Reference, did_you_mean, id_of, quoted};
use crate::powers;
use crate::rules::text::verbatim;
use crate::script::Book;

const BOSSES: &str = "boss-file/";
const ITEMS: &str = "item-file/";
/// The last good version of each file that is now gone or broken, for as long as a living boss needs it.
const KEPT_BOSSES: &str = "kept-boss-file/";
const KEPT_ITEMS: &str = "kept-item-file/";
const MOST_NAMED_AS_GONE: usize = 50;

/// A file that is turned off has a warning here, and a broken one its first error.
pub type Entry<T> = Result<T, Problem>;

pub struct Library {
    pub settings: Durable<Settings>,
    pub powers: PowerShelf,
    /// By boss file.
    books: RefCell<BTreeMap<String, Rc<[Rc<Book>]>>>,
    fetched: RefCell<BTreeMap<String, Entry<Rc<BossFile>>>>,
    kept: RefCell<BTreeMap<String, Rc<BossFile>>>,
}

impl Library {
    pub fn open() -> Result<Self> {
        Ok(Self {
            settings: Durable::open("settings")?,
            powers: PowerShelf::open()?,
            books: RefCell::default(),
            fetched: RefCell::default(),
            kept: RefCell::default(),
        })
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

    /// Returns the file of a boss that is alive. Only turning its file off takes that away from it.
    pub fn boss_in_play(&self, id: &str) -> Option<Rc<BossFile>> {
        self.boss(id).or_else(|| {
            let mut kept = self.kept.borrow_mut();
            if !kept.contains_key(id) {
                let file = fetch::<Entry<BossFile>>(KEPT_BOSSES, id).and_then(Result::ok);
                let built_in = || powers::reinforcement(id).filter(|_| self.entry(id).is_none());
                kept.insert(id.to_owned(), Rc::new(file.or_else(built_in)?));
            }
            kept.get(id).cloned()
        })
    }

    /// The file of a reinforcement or a mount. Those that built-in powers summon need not be in the folder.
    pub fn follower(&self, id: &str) -> Result<Rc<BossFile>> {
        let built_in = || self.boss_in_play(id).filter(|_| self.entry(id).is_none() && powers::has_reinforcement(id));
        match self.fault_of(id) {
            // `spawnable` alone would search every file's name for a suggestion.
            Some(fault) => built_in().ok_or_else(|| Failure::new(fault)),
            None => self.spawnable(id),
        }
    }

    /// The scripts of a boss file in play, and then those of each of its powers.
    pub fn books(&self, id: &str) -> Rc<[Rc<Book>]> {
        if let Some(books) = self.books.borrow().get(id) {
            return books.clone();
        }
        let file = self.boss_in_play(id).unwrap_or_default();
        let own =
            (!file.scripts.is_empty()).then(|| Rc::new(Book { scripts: file.scripts.unpack(), ..Book::default() }));
        let mut books: Vec<Rc<Book>> = own.into_iter().collect();
        for book in file.powers.names.iter().filter_map(|name| self.powers.book(name).ok()) {
            if books.iter().all(|other| other.power != book.power) {
                books.push(book);
            }
        }
        self.books.borrow_mut().entry(id.to_owned()).or_insert(books.into()).clone()
    }

    /// Call it when a file of powers has changed.
    pub fn forget_books(&mut self) {
        self.books.get_mut().clear();
    }

    pub fn item_in_play(&self, id: &str) -> Option<ItemStack> {
        self.item(id).or_else(|| fetch(KEPT_ITEMS, id)).map(|file| file.stack)
    }

    pub fn item(&self, id: &str) -> Option<ItemFile> {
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
            Some(Problem { line: Some(phase.line), ..config::error(&file.path, message, None) })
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

    /// `in_play` has the files of living bosses' phases.
    pub fn put_boss(&mut self, id: &str, entry: Entry<BossFile>, in_play: &BTreeSet<String>) -> Result {
        if !is_broken(&entry) {
            state::delete(&format!("{KEPT_BOSSES}{id}"));
        } else if in_play.contains(id) && self.boss(id).is_some() {
            copy(BOSSES, KEPT_BOSSES, id)?;
        }
        store(BOSSES, id, &entry)?;
        self.kept.get_mut().remove(id);
        self.books.get_mut().remove(id);
        self.fetched.get_mut().insert(id.to_owned(), entry.map(Rc::new));
        Ok(())
    }

    pub fn put_item(&mut self, id: &str, entry: Entry<Option<ItemFile>>) -> Result {
        if is_broken(&entry) {
            copy(ITEMS, KEPT_ITEMS, id)?;
        } else {
            state::delete(&format!("{KEPT_ITEMS}{id}"));
        }
        state::delete(&format!("{ITEMS}{id}"));
        entry.ok().flatten().map_or(Ok(()), |item| store(ITEMS, id, &item))
    }

    /// Forgets the files that have left the folder, unless living bosses need them. Returns what to report.
    pub fn retain(
        &mut self,
        has_boss: impl Fn(&str) -> bool,
        has_item: impl Fn(&str) -> bool,
        in_play: &BTreeSet<String>,
    ) -> Result<Vec<Problem>> {
        let mut gone = Vec::new();
        for id in ids(BOSSES).into_iter().filter(|id| !has_boss(id)) {
            let is_kept = in_play.contains(&id) && self.boss(&id).is_some();
            if is_kept {
                copy(BOSSES, KEPT_BOSSES, &id)?;
            }
            if is_kept || gone.len() < MOST_NAMED_AS_GONE {
                let path = self.entry(&id).map(|entry| entry.map_or_else(|error| error.file, |file| file.path.clone()));
                gone.extend(path.map(|path| content::gone(&path, "living bosses fight on, and no new one spawns")));
            }
            state::delete(&format!("{BOSSES}{id}"));
        }
        for (count, id) in ids(ITEMS).into_iter().filter(|id| !has_item(id)).enumerate() {
            copy(ITEMS, KEPT_ITEMS, &id)?;
            state::delete(&format!("{ITEMS}{id}"));
            let path = format!("customitems/{id}.yml");
            gone.extend((count < MOST_NAMED_AS_GONE).then(|| content::gone(&path, "living bosses still drop it")));
        }
        self.fetched.get_mut().clear();
        self.kept.get_mut().clear();
        self.forget_books();
        Ok(gone)
    }

    /// Lets go of the last good versions that no living boss needs.
    pub fn release_kept(&mut self, in_play: &BTreeSet<String>) {
        let unused = ids(KEPT_BOSSES).into_iter().filter(|id| !in_play.contains(id));
        unused.for_each(|id| state::delete(&format!("{KEPT_BOSSES}{id}")));
        self.kept.get_mut().retain(|id, _| in_play.contains(id));
        let mut unused: BTreeSet<String> = ids(KEPT_ITEMS).into_iter().collect();
        let mut files = in_play.iter().filter_map(|id| self.boss_in_play(id));
        while !unused.is_empty()
            && let Some(file) = files.next()
        {
            for loot in &file.loot {
                if let Prize::Custom(item) = &loot.prize {
                    unused.remove(&item.id);
                }
            }
        }
        unused.iter().for_each(|id| state::delete(&format!("{KEPT_ITEMS}{id}")));
    }
}

pub fn is_broken<T>(entry: &Entry<T>) -> bool {
    entry.as_ref().is_err_and(|problem| problem.severity == Severity::Error)
}

fn copy(from_shelf: &str, to_shelf: &str, id: &str) -> Result {
    let Some(bytes) = state::get(&format!("{from_shelf}{id}")) else { return Ok(()) };
    Ok(state::set(&format!("{to_shelf}{id}"), &bytes)?)
}

fn unusable(problem: &Problem) -> Failure {
    Failure::new(format!("{}\nFix that, then type `em reload`", verbatim(problem)))
}

pub fn ids(shelf: &str) -> Vec<String> {
    state::keys(shelf).iter().map(|key| key[shelf.len()..].to_owned()).collect()
}

/// What another version stored in another shape counts as absent, until the files are read again.
pub fn fetch<T: DeserializeOwned>(shelf: &str, id: &str) -> Option<T> {
    rmp_serde::from_slice(&state::get(&format!("{shelf}{id}"))?).ok()
}

pub fn store(shelf: &str, id: &str, value: &impl Serialize) -> Result {
    Ok(state::set(&format!("{shelf}{id}"), &rmp_serde::to_vec_named(value)?)?)
}
