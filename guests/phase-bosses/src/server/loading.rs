//! Reading the data folder. What one call has no fuel for is read in the ticks that follow.

use std::collections::{BTreeMap, BTreeSet};

use game_kit::data_files;
use mortar_sdk::config::{Document, Node, Problem, Severity};
use mortar_sdk::prelude::*;
use mortar_sdk::state;
use serde::{Deserialize, Serialize};

use super::catalog::HostCatalog;
use super::commands::BOSS_NAMES;
use super::library::problem;
use super::progress::{
    Progress, START_ALLOWANCE, TICK_ALLOWANCE, WEIGHT_PER_FILE, WEIGHT_PER_ITEM, WEIGHT_PER_PROBLEM,
};
use super::{PhaseBosses, clock};
use crate::files::boss_file::{BossFile, Mount};
use crate::files::loot::Prize;
use crate::files::settings::Settings;
use crate::files::{Reference, id_of, item_file, quoted};

/// This is the weight of looking through every file's name for one that was meant.
const WEIGHT_PER_SIMILAR_NAME: usize = 16;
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
    ReadBoss(String),
    /// Checks what a boss file names, and starts its spawn points.
    Link(String),
    ReadItem(String),
}

impl PhaseBosses {
    /// Reads every file again, and reports what is wrong.
    pub(super) fn load(&mut self, allowance: usize) -> Result<Progress> {
        let mut progress = Progress { allowance, ..Progress::default() };
        self.warnings.set(BTreeSet::new());
        self.read_settings(&mut progress)?;
        let [bosses, items] = ["custombosses", "customitems"].map(|folder| list(folder, &mut progress.problems));
        progress.boss_files = bosses.len();
        progress.used += (bosses.len() + items.len()) * WEIGHT_PER_ITEM;
        progress.problems.extend(ignored_powers());
        let in_play = self.roster.files();
        let gone = self.library.retain(|id| bosses.contains_key(id), |id| items.contains_key(id), &in_play)?;
        progress.problems.extend(gone);
        let names: Vec<String> = bosses.values().map(|path| crate::files::file_name(path).to_owned()).collect();
        // A list that is too long only goes without completion.
        let _ = commands::set_suggestions(BOSS_NAMES, &names);
        Durable::<String>::open(ITEM_IDS)?.set(items.keys().flat_map(|id| [id, "/"]).collect());

        let links: Vec<Job> = bosses.keys().cloned().map(Job::Link).collect();
        let reads = bosses.into_values().map(Job::ReadBoss);
        let mut jobs = reads.chain(links).chain(items.into_values().map(Job::ReadItem)).peekable();
        state::keys(PAGES).iter().for_each(|key| state::delete(key));
        for page in 0.. {
            if jobs.peek().is_none() {
                break;
            }
            Durable::<Vec<Job>>::open(&format!("{PAGES}{page:06}"))?.set(jobs.by_ref().take(JOBS_PER_PAGE).collect());
        }
        self.work(&mut progress)?;
        if !progress.is_complete && allowance == START_ALLOWANCE {
            let message =
                "there is more here than one start can read; the rest is read, and checked, as the server runs";
            progress.problems.push(problem(Severity::Warning, "custombosses", None, message.into(), None));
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
        let mut progress = Progress { allowance: TICK_ALLOWANCE, ..Progress::default() };
        self.work(&mut progress)?;
        progress.report();
        if progress.is_complete {
            log::info("all files are read");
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
        let (Job::ReadBoss(path) | Job::ReadItem(path) | Job::Link(path)) = job;
        let stored = match job {
            _ if progress.used >= progress.allowance => return false,
            Job::Link(id) => self.link(id, item_ids, progress),
            Job::ReadBoss(_) | Job::ReadItem(_) => {
                let Some(parsed) = progress.parse(path) else { return false };
                match job {
                    Job::ReadBoss(_) => self.library.put_boss(id_of(path), read_boss(path, parsed, progress), in_play),
                    _ => {
                        let read = |root: Node| item_file::read(root, &HostCatalog::default());
                        self.library.put_item(id_of(path), progress.read(path, parsed, read))
                    }
                }
            }
        };
        let refusal = stored.err().map(|cause| format!("it could not be taken in: {cause}"));
        progress.problems.extend(refusal.map(|message| problem(Severity::Error, path, None, message, None)));
        true
    }

    /// If a file that had a say cannot be read, what the others leave out stays as it was.
    fn read_settings(&mut self, progress: &mut Progress) -> Result {
        let entries = match data_files::entries("") {
            Ok(entries) => entries,
            Err(cause) => {
                progress.problems.push(data_files::unreadable("", &cause));
                return Ok(());
            }
        };
        let (mut documents, mut present, mut is_whole) = (Vec::new(), BTreeSet::new(), true);
        let names = entries.into_iter().map(|entry| entry.name);
        for name in names.filter(|name| config::is_yaml(name) && SETTINGS_FILES.contains(&id_of(name))) {
            if files::read(&name).is_ok_and(|bytes| data_files::is_blank(&bytes)) {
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
        progress.problems.extend(missed.iter().map(|id| data_files::lost_settings(&format!("{id}.yml"))));
        self.library.settings.set(if is_whole && missed.is_empty() { fresh } else { patched });
        known.set(Some(present.into_iter().chain(missed).collect()));
        Ok(())
    }

    fn link(&mut self, id: &str, item_ids: &BTreeSet<&str>, progress: &mut Progress) -> Result {
        let Some(file) = self.library.boss(id) else { return Ok(()) };
        let references = file.phases.len() + file.powers.summons.len() + file.region.spawn_points.len();
        progress.used += WEIGHT_PER_FILE / 2 * (1 + references);
        let mut errors = self.library.chain_errors(&file);
        if let Some(missing) =
            file.phases.iter().map(|(phase, _)| phase).find(|phase| self.library.entry(&phase.id).is_none())
            && let Some(error) = errors.iter_mut().find(|error| error.line == Some(missing.line))
        {
            progress.used += WEIGHT_PER_PROBLEM + self.library.boss_ids().len() * WEIGHT_PER_SIMILAR_NAME;
            error.suggestion = self.library.similar(&missing.id);
        }
        progress.problems.extend(errors);
        let mut warn = |path: &str, line, message, fix: &str| {
            progress.problems.push(problem(Severity::Warning, path, Some(line), message, Some(fix.into())));
        };

        for later in file.phases.iter().filter_map(|(phase, _)| self.library.boss(&phase.id)) {
            if let Some((phase, _)) = later.phases.first() {
                let message = format!("`phases` is ignored while this file is a phase of {}", quoted(file.file_name()));
                warn(&later.path, phase.line, message, "only phase 1 lists the chain");
            }
        }
        let mount = file.mount.iter().filter_map(|mount| if let Mount::Boss(boss) = mount { Some(boss) } else { None });
        let mut seen = BTreeSet::new();
        for follower in file.powers.summons.iter().filter_map(|summon| summon.boss.as_ref()).chain(mount) {
            if let Some(fault) = self.library.fault_of(&follower.id).filter(|_| seen.insert(&follower.id)) {
                warn(&file.path, follower.line, format!("{fault}, so it is skipped"), "mend it, or remove this entry");
            }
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

fn read_boss(path: &str, parsed: Result<Document, Problem>, progress: &mut Progress) -> Result<BossFile, Problem> {
    let (file, skipped_line) =
        progress.read(path, parsed, |root| BossFile::read(root, path, &HostCatalog::default()))?;
    progress.used += file.skipped.len() * WEIGHT_PER_PROBLEM;
    if skipped_line.is_some() {
        let message = format!("not supported, and skipped: {}", file.skipped.join(", "));
        progress.problems.push(problem(Severity::Warning, path, skipped_line, message, None));
    }
    Ok(file)
}

/// The paths of a folder's YAML files, by id.
fn list(folder: &str, problems: &mut Vec<Problem>) -> BTreeMap<String, String> {
    let mut add = |severity, path: &str, message, fix: &str| {
        problems.push(problem(severity, path, None, message, Some(fix.into())));
    };
    let mut paths = config::yaml_files(folder).unwrap_or_else(|cause| {
        add(Severity::Error, folder, cause.to_string(), "check the folder and its permissions");
        Vec::new()
    });
    if paths.len() > MOST_FILES {
        add(Severity::Error, folder, format!("only the first {MOST_FILES} files are read"), "remove some");
        paths.truncate(MOST_FILES);
    }
    let mut by_id = BTreeMap::new();
    for path in paths {
        if id_of(&path).len() > MAX_NAME_BYTES {
            add(Severity::Error, &path, format!("its name is longer than {MAX_NAME_BYTES} bytes"), "rename it");
        } else if let Some(earlier) = by_id.insert(id_of(&path).to_owned(), path.clone()) {
            add(Severity::Warning, &earlier, format!("it is ignored, since {path} has the same name"), "rename one");
        }
    }
    by_id
}

fn ignored_powers() -> Option<Problem> {
    let count = config::yaml_files("powers").unwrap_or_default().len();
    let message = format!("its files ({count}) are skipped: powers are built in, and EliteScript is not supported");
    (count > 0).then(|| problem(Severity::Warning, "powers", None, message, None))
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
