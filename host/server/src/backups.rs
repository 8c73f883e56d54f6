//! When backups are made, and what the server says of them. They are written off the tick.

use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_runtime::wit::Level;
use mortar_save::{
    backups::{self, BackupJob, Need, SAVE_COPY, Written},
    folder::{BACKUP_FOLDER, UNFINISHED},
    now_in_a_name, private_files,
};
use mortar_world::Source;
use serde_json::json;

use crate::{Outcome, Server, line::megabytes, markup, plugin_needs::Lack, settings::BackupSettings};

/// One on the schedule, and one that was asked for meanwhile.
const MOST_AT_ONCE: usize = 2;
/// An overdue backup does not add to the rush of a start.
const FIRST_DELAY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Scheduled,
    Asked,
    /// Asked for by someone who waits for the result.
    Awaited,
}

type Reply = Box<dyn FnOnce(&mut Server, Outcome)>;

pub(crate) struct Backups {
    folder: PathBuf,
    settings: BackupSettings,
    has_settings: bool,
    /// How the names of this game's scheduled backups end, so that a new game never pushes out an old one's.
    series: String,
    next_due: Option<Instant>,
    running: Vec<Running>,
    /// When the newest whole backup was written.
    pub newest: Option<SystemTime>,
    pub failure_count: u64,
}

pub(crate) struct Running {
    name: String,
    occasion: Occasion,
    thread: JoinHandle<Result<Written>>,
    pub reply: Option<Reply>,
}

impl Backups {
    /// Call it with the folder locked, since it clears away backups that a crash left unfinished.
    pub fn new(folder: &Path, settings: BackupSettings, seed: u64) -> Self {
        let mut newest = None;
        for entry in folder.join(BACKUP_FOLDER).read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(UNFINISHED) {
                let _ = fs::remove_dir_all(entry.path());
            } else if backups::is_whole_backup(&name) {
                newest = newest.max(entry.metadata().and_then(|file| file.modified()).ok());
            }
        }
        let age = newest.and_then(|newest| newest.elapsed().ok()).unwrap_or(Duration::MAX);
        let next_due =
            settings.period.map(|period| Instant::now() + period.saturating_sub(age).max(period.min(FIRST_DELAY)));
        let has_settings = backups::has_settings(folder);
        let series = backups::series_of(seed);
        Self {
            folder: folder.to_owned(),
            settings,
            has_settings,
            series,
            next_due,
            running: Vec::new(),
            newest,
            failure_count: 0,
        }
    }

    /// The one that the last line began, if its sender waits for it.
    pub fn just_asked(&mut self) -> Option<&mut Running> {
        self.running.last_mut().filter(|last| last.occasion == Occasion::Awaited && last.reply.is_none())
    }

    fn free_name(&self, occasion: Occasion) -> String {
        let (time, kind) = (now_in_a_name(), if occasion == Occasion::Scheduled { self.series.as_str() } else { "" });
        let is_free = |name: &String| {
            let files = [true, false].map(|is_whole| backups::file_for(name, is_whole));
            self.running.iter().all(|other| other.name != *name)
                && !files.iter().any(|file| self.folder.join(file).exists())
        };
        let mut names =
            [format!("{time}{kind}")].into_iter().chain((2..).map(|number| format!("{time}_{number}{kind}")));
        names.find(is_free).unwrap_or_default()
    }
}

impl Server {
    /// Of the last save that was started. Returns the file that it will be.
    pub(crate) fn start_backup(&mut self, occasion: Occasion) -> Result<String> {
        let needs = self.needs_of_a_restore();
        let (backups, saver) = self.backups.as_mut().zip(self.saver.as_mut()).context("there is no save to back up")?;
        ensure!(backups.running.len() < MOST_AT_ONCE, "other backups are still being written");
        let (name, place) = (backups.free_name(occasion), backups.folder.join(BACKUP_FOLDER));
        let scratch = private_files::create_folder(&place)
            .and_then(|()| tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(&place))
            .with_context(|| format!("cannot write to {BACKUP_FOLDER}/"))?;
        let job = BackupJob {
            folder: backups.folder.clone(),
            name: name.clone(),
            save_copied: saver.start_copy(scratch.path().join(SAVE_COPY)),
            scratch,
            needs,
            retention: (occasion == Occasion::Scheduled).then(|| (backups.series.clone(), backups.settings.retention)),
        };
        let thread = thread::Builder::new().name("backup".into()).spawn(move || job.run())?;
        backups.running.push(Running { name: name.clone(), occasion, thread, reply: None });
        Ok(backups::file_for(&name, true))
    }

    pub(crate) fn back_up_if_due(&mut self) {
        let Some(backups) = self.backups.as_mut().filter(|backups| backups.running.is_empty()) else { return };
        if backups.next_due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        backups.next_due = backups.settings.period.map(|period| Instant::now() + period);
        // Otherwise copies of one stale save would push the good backups out.
        let failure =
            self.saver.as_ref().and_then(|saver| saver.failure()).map(|cause| anyhow!("saving fails: {cause}"));
        if let Err(cause) = failure.map_or_else(|| self.start_backup(Occasion::Scheduled), Err) {
            let outcome = self.conclude(Err(cause));
            self.log(Level::Error, markup::to_plain(&outcome.text));
        }
    }

    /// Gives the results of those that have ended, or waits for all.
    pub(crate) fn finish_backups(&mut self, waits: bool) {
        let Some(backups) = &mut self.backups else { return };
        let ended: Vec<Running> =
            backups.running.extract_if(.., |backup| waits || backup.thread.is_finished()).collect();
        for Running { thread, reply, .. } in ended {
            let outcome = self.conclude(joined(thread));
            match reply {
                Some(reply) => reply(self, outcome),
                None => self.log(if outcome.ok { Level::Info } else { Level::Error }, markup::to_plain(&outcome.text)),
            }
        }
    }

    pub(crate) fn wait_for_backup_asked(&mut self) -> Option<Outcome> {
        let backups = self.backups.as_mut()?;
        backups.just_asked()?;
        let written = joined(backups.running.pop()?.thread);
        Some(self.conclude(written))
    }

    fn conclude(&mut self, written: Result<Written>) -> Outcome {
        let outcome = match written {
            Ok(Written { file, bytes, gaps }) if gaps.is_empty() => {
                let text = format!("Backed up to {file} ({})", megabytes(bytes as usize));
                Outcome::new(text).with_data(json!({ "file": file, "bytes": bytes }))
            }
            Ok(Written { file, gaps, .. }) => {
                let text = format!("the backup is incomplete: {}. The rest is in {file}", gaps.join("; "));
                Outcome::failure(markup::escape(&text)).with_data(json!({ "file": file }))
            }
            Err(cause) => Outcome::failure(markup::escape(&format!("no backup was made: {cause:#}"))),
        };
        match &mut self.backups {
            Some(backups) if outcome.ok => backups.newest = Some(SystemTime::now()),
            Some(backups) => backups.failure_count += 1,
            None => {}
        }
        outcome
    }

    fn needs_of_a_restore(&self) -> Vec<Need> {
        let mut needs =
            Vec::from_iter(self.backups.as_ref().filter(|backups| backups.has_settings).map(|_| Need::Settings));
        for (owner, plugin) in self.runtime.plugins() {
            let (file, record) = (format!("plugins/{}", plugin.record.file), &plugin.record);
            needs.extend(
                record.has_data_folder.then(|| Need::Folder(format!("plugins/{}", record.manifest.data_folder))),
            );
            needs.extend(match (self.runtime.program(owner), self.plugin_files.lacks.get(&owner)) {
                (Some(program), _) => Some(Need::Plugin(file, program.fingerprint.clone())),
                (None, Some(Lack::DataFolder | Lack::World(_))) => None,
                (None, _) => Some(Need::Missing(format!(
                    "{file} is missing or does not run (`plugin purge {}` gives it up)",
                    plugin.name()
                ))),
            });
        }
        for (_, world) in self.universe().worlds.iter() {
            let Source::File(path) = &world.info.source else { continue };
            needs.push(match world.blocks.closures().of_world() {
                Some(_) => Need::Missing(format!(
                    "{path} is missing or is another map, and the world {} is closed",
                    world.info.name
                )),
                None => Need::Template(path.clone(), world.blocks.terrain().fingerprint()),
            });
        }
        needs.sort();
        needs.dedup();
        needs
    }
}

fn joined(thread: JoinHandle<Result<Written>>) -> Result<Written> {
    thread.join().unwrap_or_else(|_| Err(anyhow!("the thread that wrote it has stopped")))
}
