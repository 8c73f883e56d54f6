//! Reading the data folder. What one call has no fuel for is read in the ticks that follow.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::config::{Document, Node, Problem};
use mortar_sdk::prelude::*;
use mortar_sdk::{content, state};
use serde::{Deserialize, Serialize};

use super::catalog::HostCatalog;
use super::commands::BOSS_NAMES;
use super::progress::Progress;
use super::{PhaseBosses, clock, unsupported, wardrobe};
use crate::files::boss_file::BossFile;
use crate::files::loot::Prize;
use crate::files::power_file::PowerFile;
use crate::files::settings::Settings;
use crate::files::{Reference, id_of, item_file, quoted};

const MOST_FILES: usize = 8_000;
/// A file's name is part of keys in the store.
const MAX_NAME_BYTES: usize = 200;
const JOBS_PER_PAGE: usize = 64;
const PAGES: &str = "jobs/";
const ITEM_IDS: &str = "item-ids";
const KNOWN_SETTINGS_FILES: &str = "settings-files";
const SETTINGS_FILES: [&str; 2] = ["config", "MobCombatSettings"];

#[derive(Serialize, Deserialize)]
enum Job {
    ReadPower(String),
    ReadBoss(String),
    /// Checks what a boss file names, and starts its spawn points.
    Link(String),
    ReadItem(String),
}

impl PhaseBosses {
    /// Reads every file again, and reports what is wrong.
    pub(super) fn load(&mut self, has_start_budget: bool) -> Result<Progress> {
        let mut progress = Progress::begin(false);
        self.warnings.set(BTreeSet::new());
        wardrobe::clear();
        self.read_settings(&mut progress)?;
        let [bosses, items, powers] =
            ["custombosses", "customitems", "powers"].map(|folder| list(folder, &mut progress.problems));
        progress.boss_files = bosses.len();
        progress.problems.extend(unsupported::unread(|name| SETTINGS_FILES.contains(&id_of(name))));
        self.library.powers.lua_files.set(unsupported::lua_files());
        progress.problems.extend(unsupported::lua_warning(&self.library.powers.lua_files));
        let in_play = self.roster.files();
        let files_in_play = in_play.iter().filter_map(|id| self.library.boss_in_play(id));
        let in_use: Vec<String> = files_in_play.flat_map(|file| file.powers.names.clone()).collect();
        progress
            .problems
            .extend(self.library.powers.retain(&powers.keys().map(|id| id.to_lowercase()).collect(), &in_use));
        let gone = self.library.retain(|id| bosses.contains_key(id), |id| items.contains_key(id), &in_play)?;
        progress.problems.extend(gone);
        let names: Vec<String> = bosses.values().map(|path| crate::files::file_name(path).to_owned()).collect();
        // A list that is too long only goes without completion.
        let _ = commands::set_suggestions(BOSS_NAMES, &names);
        Durable::<String>::open(ITEM_IDS)?.set(items.keys().flat_map(|id| [id, "/"]).collect());

        let links: Vec<Job> = bosses.keys().cloned().map(Job::Link).collect();
        let reads = powers.into_values().map(Job::ReadPower).chain(bosses.into_values().map(Job::ReadBoss));
        let mut jobs = reads.chain(links).chain(items.into_values().map(Job::ReadItem)).peekable();
        state::keys(PAGES).iter().for_each(|key| state::delete(key));
        for page in 0.. {
            if jobs.peek().is_none() {
                break;
            }
            Durable::<Vec<Job>>::open(&format!("{PAGES}{page:06}"))?.set(jobs.by_ref().take(JOBS_PER_PAGE).collect());
        }
        self.work(&mut progress)?;
        if !progress.is_complete && has_start_budget {
            let message =
                "there is more here than one start can read; the rest is read, and checked, as the server runs";
            progress.problems.push(config::warning("custombosses", message, None));
        }
        if progress.is_complete {
            progress.problems.extend(self.unusable_arena_bosses());
        }
        progress.report();
        // Otherwise each goes when it is next needed.
        if progress.is_complete {
            let orphans =
                self.roster.all().filter(|boss| self.library.boss_in_play(&boss.chain.current().file).is_none());
            self.remove_all(&orphans.map(|boss| boss.id).collect::<Vec<_>>());
        }
        Ok(progress)
    }

    pub(super) fn go_on_loading(&mut self) -> Result {
        let mut progress = Progress::begin(true);
        self.work(&mut progress)?;
        progress.report();
        if progress.is_complete {
            log::info("all files are read");
            self.list_arena_bosses()?;
        }
        Ok(())
    }

    fn work(&mut self, progress: &mut Progress) -> Result {
        let stored_ids = Durable::<String>::open(ITEM_IDS)?;
        let item_ids: BTreeSet<&str> = stored_ids.split('/').collect();
        let in_play = self.roster.files();
        for key in state::keys(PAGES) {
            let mut page = Durable::<Vec<Job>>::open(&key)?;
            let done = page.iter().take_while(|job| self.try_job(job, &item_ids, &in_play, progress)).count();
            if done < page.len() {
                page.edit().drain(..done);
                return Ok(timers::set(clock::LOADING, 1, None)?);
            }
            state::delete(&key);
        }
        self.library.release_kept(&in_play);
        progress.is_complete = true;
        Ok(())
    }

    /// Does a job, and returns false if it has to wait for the next call.
    fn try_job(
        &mut self,
        job: &Job,
        item_ids: &BTreeSet<&str>,
        in_play: &BTreeSet<String>,
        progress: &mut Progress,
    ) -> bool {
        let (Job::ReadPower(path) | Job::ReadBoss(path) | Job::ReadItem(path) | Job::Link(path)) = job;
        let stored = match job {
            _ if !progress.has_fuel_for_a_job() => return false,
            Job::Link(id) => self.link(id, item_ids, progress),
            _ => {
                let Some(parsed) = progress.parse(path) else { return false };
                let (id, catalog) = (id_of(path), &HostCatalog::default());
                match job {
                    Job::ReadBoss(_) => {
                        let entry = progress.read(path, parsed, |root: Node| BossFile::read(root, path, catalog));
                        entry.iter().for_each(wardrobe::take_in);
                        self.library.put_boss(id, entry, in_play)
                    }
                    Job::ReadPower(_) => {
                        self.library.forget_books();
                        self.library
                            .powers
                            .put(id, &progress.read(path, parsed, |root| PowerFile::read(root, path, catalog)))
                    }
                    _ => self.library.put_item(id, progress.read(path, parsed, |root| item_file::read(root, catalog))),
                }
            }
        };
        let refusal = stored.err().map(|cause| format!("it could not be taken in: {cause}"));
        progress.problems.extend(refusal.map(|message| config::error(path, message, None)));
        progress.is_fresh = false;
        true
    }

    /// If a file that had a say cannot be read, what the others leave out stays as it was.
    fn read_settings(&mut self, progress: &mut Progress) -> Result {
        let entries = match content::entries("") {
            Ok(entries) => entries,
            Err(cause) => {
                progress.problems.push(content::unreadable("", &cause));
                return Ok(());
            }
        };
        let (mut documents, mut present, mut is_whole) = (Vec::new(), BTreeSet::new(), true);
        let names = entries.into_iter().map(|entry| entry.name);
        for name in names.filter(|name| config::is_yaml(name) && SETTINGS_FILES.contains(&id_of(name))) {
            if files::read(&name).is_ok_and(|bytes| content::is_blank(&bytes)) {
                continue;
            }
            present.insert(id_of(&name).to_owned());
            match progress.parse(&name) {
                Some(Ok(document)) => documents.push(document),
                other => {
                    progress.problems.extend(other.and_then(Result::err));
                    is_whole = false;
                }
            }
        }
        let read_over = |mut settings: Settings| {
            documents.iter().for_each(|document| settings.read(document.root()));
            settings
        };
        let (fresh, patched) = (read_over(Settings::default()), read_over(self.library.settings.clone()));
        is_whole &= !documents.iter().any(Document::has_errors);
        progress.problems.extend(documents.iter().flat_map(Document::problems));

        // A save from 1.0.0 does not say which files there were.
        let mut known = Durable::<Option<BTreeSet<String>>>::open(KNOWN_SETTINGS_FILES)?;
        let before = known.clone().unwrap_or_else(|| [SETTINGS_FILES[0].to_owned()].into());
        let missed: Vec<String> = before.difference(&present).filter(|_| fresh != patched).cloned().collect();
        progress.problems.extend(missed.iter().map(|id| content::lost_settings(&format!("{id}.yml"))));
        self.library.settings.set(if is_whole && missed.is_empty() { fresh } else { patched });
        known.set(Some(present.into_iter().chain(missed).collect()));
        Ok(())
    }

    fn link(&mut self, id: &str, item_ids: &BTreeSet<&str>, progress: &mut Progress) -> Result {
        if let Some(dressed) = self.library.boss(id).and_then(|file| wardrobe::dressed(&file)) {
            self.library.put_boss(id, Ok(dressed), &BTreeSet::new())?;
        }
        let Some(file) = self.library.boss(id) else { return Ok(()) };
        let mut errors = self.library.chain_errors(&file);
        if let Some(missing) =
            file.phases.iter().map(|(phase, _)| phase).find(|phase| self.library.entry(&phase.id).is_none())
            && let Some(error) = errors.iter_mut().find(|error| error.line == Some(missing.line))
        {
            error.suggestion = self.library.similar(&missing.id);
        }
        progress.problems.extend(errors.into_iter().chain(unsupported::warning(&self.library, &file)));
        let mut warn = |path: &str, line, message: String, fix: &str| {
            progress.problems.push(Problem { line: Some(line), ..config::warning(path, message, fix) });
        };

        for later in file.phases.iter().filter_map(|(phase, _)| self.library.boss(&phase.id)) {
            if let Some((phase, _)) = later.phases.first() {
                let message = format!("`phases` is ignored while this file is a phase of {}", quoted(file.file_name()));
                warn(&later.path, phase.line, message, "only phase 1 lists the chain");
            }
        }
        for (path, line, fault) in unsupported::absent_followers(&self.library, &file) {
            warn(&path, line, format!("{fault}, so it is skipped"), "mend it, or remove this entry");
        }
        if let Some((line, names)) = absent_items(&file, item_ids) {
            warn(&file.path, line, format!("loot is skipped, for want of {names}"), "add them to customitems/");
        }
        let mut seen = BTreeSet::new();
        for (location, line) in &file.region.spawn_points {
            if let Some(world) =
                location.world.as_ref().filter(|&name| seen.insert(name) && worlds::find(name).is_none())
            {
                let message = format!("there is no world {}, so its spawn points wait", quoted(world));
                warn(&file.path, *line, message, "put it in the server's worlds/");
            }
        }
        self.points.follow_file(id, &file)
    }
}

/// The paths of a folder's YAML files, by id. Of two with one name, the last counts.
fn list(folder: &str, problems: &mut Vec<Problem>) -> BTreeMap<String, String> {
    let mut paths = content::list(folder, MOST_FILES, problems);
    for path in paths.extract_if(.., |path| id_of(path).len() > MAX_NAME_BYTES) {
        problems.push(config::error(&path, format!("its name is longer than {MAX_NAME_BYTES} bytes"), "rename it"));
    }
    content::by_id(paths.into_iter().rev(), |path| id_of(path).to_owned(), problems)
}

/// The first line that names one, and all their names.
fn absent_items(file: &BossFile, item_ids: &BTreeSet<&str>) -> Option<(u32, String)> {
    let mut absent: Vec<&Reference> = Vec::new();
    for loot in &file.loot {
        if let Prize::Custom(item) = &loot.prize
            && !item_ids.contains(item.id.as_str())
            && absent.iter().all(|other| other.id != item.id)
        {
            absent.push(item);
        }
    }
    let names: Vec<String> = absent.iter().map(|item| quoted(&format!("{}.yml", item.id))).collect();
    Some((absent.first()?.line, names.join(", ")))
}
