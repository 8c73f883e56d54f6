//! The files of `powers/`, and which scripts a power's name stands for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mortar_sdk::config::Problem;
use mortar_sdk::prelude::*;
use mortar_sdk::{content, state};

use super::library::{Entry, fetch, ids, is_broken, store};
use crate::files::did_you_mean;
use crate::files::power_file::PowerFile;
use crate::powers::{self, LUA};
use crate::script::Book;

/// By name, in lower case.
const POWERS: &str = "power-file/";

pub struct PowerShelf {
    /// The names of the folder's Lua files, in lower case and without `.lua`.
    pub lua_files: Durable<BTreeSet<String>>,
    books: RefCell<BTreeMap<String, Result<Rc<Book>, Lack>>>,
}

/// Why a name stands for no scripts.
#[derive(Clone, Copy)]
pub enum Lack {
    Off,
    Broken,
    Empty,
    Lua,
    Unknown,
}

impl PowerShelf {
    pub fn open() -> Result<Self> {
        Ok(Self { lua_files: Durable::open("lua-files")?, books: RefCell::default() })
    }

    pub fn file(&self, name: &str) -> Option<Entry<PowerFile>> {
        fetch(POWERS, &id_of(name))
    }

    pub fn book(&self, name: &str) -> Result<Rc<Book>, Lack> {
        self.books.borrow_mut().entry(name.to_owned()).or_insert_with(|| self.find(name).map(Rc::new)).clone()
    }

    /// Says, in a few words, why a boss goes without a power.
    pub fn explain(&self, name: &str, lack: Lack) -> String {
        match lack {
            Lack::Off => "it is turned off".into(),
            Lack::Broken => "its file has an error".into(),
            Lack::Empty => "its file has no `eliteScript`".into(),
            Lack::Lua => "Lua is not run".into(),
            Lack::Unknown => {
                let names: Vec<String> =
                    powers::names().map(str::to_owned).chain(ids(POWERS)).map(|it| it + ".yml").collect();
                let hint = did_you_mean(&format!("{}.yml", id_of(name)), names.iter().map(String::as_str));
                hint.unwrap_or_else(|| "it is neither built in nor in powers/".into())
            }
        }
    }

    /// A file that is now broken keeps its last good version.
    pub fn put(&mut self, name: &str, entry: &Entry<PowerFile>) -> Result {
        self.books.get_mut().clear();
        let is_kept = is_broken(entry) && self.file(name).is_some_and(|earlier| earlier.is_ok());
        if is_kept { Ok(()) } else { store(POWERS, &id_of(name), entry) }
    }

    /// Forgets the files that have left the folder, unless living bosses use them. Returns what to report.
    pub fn retain(&mut self, present: &BTreeSet<String>, in_use: &[String]) -> Vec<Problem> {
        self.books.get_mut().clear();
        let gone: Vec<String> = ids(POWERS).into_iter().filter(|id| !present.contains(id)).collect();
        let in_use: BTreeSet<String> = in_use.iter().map(|name| id_of(name)).collect();
        let mut problems = Vec::new();
        for id in gone {
            match self.file(&id).filter(|_| in_use.contains(&id)) {
                Some(Ok(file)) => problems.push(content::gone(&file.path, "it is kept while living bosses use it")),
                _ => state::delete(&format!("{POWERS}{id}")),
            }
        }
        problems
    }

    /// A file's scripts take the place of a built-in power, unless its Lua version is asked for.
    fn find(&self, name: &str) -> Result<Book, Lack> {
        let id = id_of(name);
        let is_lua = name.ends_with(LUA) || self.lua_files.contains(&id);
        let built_in = powers::known_as(&format!("{id}{}", if is_lua { LUA } else { "" })).and_then(powers::compile);
        match (self.file(name), built_in) {
            (Some(entry @ Err(_)), _) if !is_broken(&entry) => Err(Lack::Off),
            (Some(Ok(file)), built_in) if !file.scripts.is_empty() && (!is_lua || built_in.is_none()) => {
                Ok(file.book(name))
            }
            (file, Some(mut book)) => {
                file.into_iter().flatten().for_each(|file| file.tune(&mut book));
                Ok(book)
            }
            (Some(Err(_)), None) => Err(Lack::Broken),
            _ if is_lua => Err(Lack::Lua),
            (Some(Ok(_)), None) => Err(Lack::Empty),
            (None, None) => Err(Lack::Unknown),
        }
    }
}

fn id_of(name: &str) -> String {
    name.strip_suffix(LUA).unwrap_or(name).to_lowercase()
}
