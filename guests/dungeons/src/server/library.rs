//! The data folder, parsed, and each dungeon's records.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::config::{Document, Node, Problem, error, limits::MAX_FILE_BYTES};
use mortar_sdk::content::{self, Allowance, id_of};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::soundings::{Answers, TemplateChecks};
use super::{command, venue, verbatim};
use crate::files::reader::{Content, Surroundings};
use crate::files::{ID_RULE, is_id, read_dungeon};
use crate::rules::dungeon::Dungeon;

pub const DUNGEON_NAMES: &str = "dungeons";
/// A command is checked with these likely values in place of its placeholders.
const SAMPLES: [(&str, &str); 5] =
    [("{player}", "Alex"), ("{dungeon}", "crypt"), ("{world}", "world"), ("{run}", "1"), ("{wave}", "1")];
const MOST_DUNGEONS: usize = 128;
/// Aliases can make a short file dear to read, so the folder has bounds of its own beside the fuel.
const MOST_FOLDER_WEIGHT: usize = 1 << 20;
const MOST_ITEMS: usize = 30_000;

pub struct Library {
    /// The last version of each that was free of errors. It stays for as long as a run needs it.
    definitions: DurableMap<String, Dungeon>,
    /// Each file that is there now, with its first error.
    files: Durable<BTreeMap<String, Option<Problem>>>,
    /// This is true if `shared.yml` is known to be absent or empty, rather than missed.
    lacks_shared: Durable<bool>,
    soundings: Durable<Answers>,
    pub records: DurableMap<String, Record>,
    /// The party that set each best time. One from before these were kept has none.
    pub record_holders: DurableMap<String, String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Record {
    pub attempts: u64,
    pub completions: u64,
    pub best_ticks: Option<u64>,
}

pub struct Reloaded {
    pub problems: Vec<Problem>,
    /// The earlier version of each dungeon that changed.
    pub replaced: BTreeMap<String, Dungeon>,
}

impl Library {
    pub fn open() -> Result<Self> {
        Ok(Self {
            definitions: DurableMap::open_whole("definitions")?,
            files: Durable::open("files")?,
            lacks_shared: Durable::open("lacks-shared")?,
            soundings: Durable::open("soundings")?,
            records: DurableMap::open_whole("records")?,
            record_holders: DurableMap::open_lazily("record-holders"),
        })
    }

    pub fn reload(&mut self, is_in_use: impl Fn(&str) -> bool) -> Result<Reloaded> {
        let mut reloaded = Reloaded { problems: Vec::new(), replaced: BTreeMap::new() };
        let mut files = BTreeMap::new();
        let shared_path = content::find_settings("shared");
        let has_lost_shared = matches!(shared_path, Ok(None)) && !*self.lacks_shared;
        let (mut misses_shared, mut is_shared_needed) = (false, false);
        let soundings = TemplateChecks::new(&self.soundings);
        let outcomes = read_folder(&shared_path, &soundings, &mut reloaded.problems);
        let answers = soundings.used.into_inner();
        self.soundings.set(answers);
        for (id, outcome) in outcomes {
            files.insert(id.clone(), outcome.as_ref().err().cloned());
            let Some(dungeon) = outcome.ok().filter(|dungeon| self.definitions.get(&id) != Some(dungeon)) else {
                continue;
            };
            misses_shared |= has_lost_shared && self.definitions.contains_key(&id);
            // Its runs would lose the shared entries for good, if the file is only away for a moment.
            if has_lost_shared && is_in_use(&id) {
                is_shared_needed = true;
            } else {
                reloaded.replaced.extend(self.definitions.insert(id.clone(), dungeon).map(|old| (id, old)));
            }
        }
        self.lacks_shared.set(matches!(shared_path, Ok(None)) && !is_shared_needed);
        let consequence = "dungeons with a run under way stay as they were";
        reloaded.problems.extend(misses_shared.then(|| content::gone("shared.yml", consequence)));
        for id in self.files.keys().filter(|&id| !files.contains_key(id)) {
            reloaded.problems.push(content::gone(&format!("dungeons/{id}.yml"), "its runs go on"));
        }
        let is_needed = |id: &String| files.get(id) == Some(&None) || is_in_use(id);
        for id in self.definitions.keys().filter(|id| !is_needed(id)).cloned().collect::<Vec<_>>() {
            self.definitions.remove(&id);
        }
        commands::set_suggestions(DUNGEON_NAMES, &files.keys().cloned().collect::<Vec<_>>())?;
        self.files.set(files);
        Ok(reloaded)
    }

    /// Returns the dungeon of a run that is under way.
    pub fn definition(&self, id: &str) -> Option<&Dungeon> {
        self.definitions.get(id)
    }

    /// Each dungeon, or what keeps it closed.
    pub fn all(&self) -> impl Iterator<Item = (&String, Result<&Dungeon, &Problem>)> {
        self.files.iter().filter_map(|(id, error)| match error {
            Some(error) => Some((id, Err(error))),
            None => Some((id, Ok(self.definitions.get(id)?))),
        })
    }

    /// Returns a dungeon for a new run, or says why it is closed.
    pub fn open_dungeon(&self, id: &str) -> Result<&Dungeon> {
        let found = self.all().find(|(known, _)| *known == id);
        let (_, found) = found.ok_or_else(|| content::no_such("dungeon", id, self.files.keys()))?;
        found.map_err(|error| {
            let fix = command("dungeon reload");
            Failure::new(format!("{id} is closed: {}\nAn admin can fix that, then type {fix}", verbatim(error)))
        })
    }

    pub fn note(&mut self, id: &str, change: impl FnOnce(&mut Record)) {
        let mut record = self.records.get(id).copied().unwrap_or_default();
        change(&mut record);
        self.records.insert(id.to_owned(), record);
    }
}

fn read_folder(
    shared_path: &Result<Option<String>, Problem>,
    soundings: &TemplateChecks,
    problems: &mut Vec<Problem>,
) -> Vec<(String, Result<Dungeon, Problem>)> {
    let paths = dungeon_paths(problems);
    let dungeon_ids: Vec<String> = paths.keys().cloned().collect();
    // The entries of `shared.yml` are read once for each dungeon.
    let checked = RefCell::new(BTreeSet::new());
    let check_command = |node: Node, template: &str| {
        let line =
            SAMPLES.iter().fold(template.to_owned(), |line, (placeholder, value)| line.replace(placeholder, value));
        if checked.borrow_mut().insert((node.file(), node.line(), line.clone())) {
            // A line that goes unchecked still runs.
            let _ = commands::check_line(&line, &node.file(), Some(node.line()));
        }
    };
    let surroundings = Surroundings {
        check: &check,
        check_command: &check_command,
        is_over_the_void: &|foothold| soundings.is_over_the_void(foothold),
        dungeon_ids: &dungeon_ids,
        items_left: Cell::new(MOST_ITEMS),
    };
    let mut allowance = Allowance::of_this_call().within(MAX_FILE_BYTES, MOST_FOLDER_WEIGHT);
    let mut load = |path: &str| allowance.read(path).map(|bytes| Document::parse(path, &bytes));

    let mut read = |id: &str, path: &str| {
        let own = load(path).inspect_err(|error: &Problem| problems.push(error.clone()))?;
        // Parsed anew for each dungeon, so that a mistake in an entry closes only those that use it.
        let shared = shared_path.clone().and_then(|path| path.as_deref().map(&mut load).transpose());
        let shared = shared.inspect_err(|error| problems.push(error.clone()))?;
        // There is no telling which dungeons a file that does not parse has entries for.
        let refusal = shared.as_ref().and_then(|shared| {
            shared.root().entries();
            config::errors(&shared.problems()).next().cloned()
        });
        if let Some(refusal) = refusal {
            problems.push(refusal.clone());
            return Err(refusal);
        }
        let dungeon = read_dungeon(id, own.root(), shared.as_ref().map(Document::root), &surroundings);
        let found = [own.problems(), shared.as_ref().map(Document::problems).unwrap_or_default()].concat();
        let first_error = config::errors(&found).next().cloned();
        problems.extend(found);
        match (dungeon, first_error) {
            (Some(dungeon), None) => Ok(dungeon),
            (_, first_error) => {
                Err(first_error.unwrap_or_else(|| error(path, "it is incomplete", "compare with a sample")))
            }
        }
    };
    let outcomes = paths.iter().map(|(id, path)| (id.clone(), read(id, path))).collect();
    problems.sort_by(|a, b| (&a.file, a.line, &a.message).cmp(&(&b.file, b.line, &b.message)));
    problems.dedup();
    outcomes
}

fn dungeon_paths(problems: &mut Vec<Problem>) -> BTreeMap<String, String> {
    let mut paths = content::list("dungeons", MOST_DUNGEONS, problems);
    for path in paths.extract_if(.., |path| !is_id(&id_of(path))) {
        problems.push(error(&path, "a file's name is its dungeon's id, and this one cannot be", ID_RULE));
    }
    content::by_id(paths, id_of, problems)
}

fn check(content: Content, name: &str) -> Result<(), String> {
    let checked = match content {
        Content::Mob => mobs::usual_behaviour(name).map(drop),
        Content::Item => names::stack_size(name).map(drop),
        Content::Block => blocks::state_of(name).map(drop),
        Content::Sound => names::resolve("sound", name).map(drop),
        Content::Particle => names::resolve("particle", name).map(drop),
        Content::Template => return venue::find_template(name).map(drop).map_err(|cause| cause.to_string()),
    };
    checked.map_err(|cause| cause.message().to_owned())
}
