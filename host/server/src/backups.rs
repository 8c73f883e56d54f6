//! When backups are made, and what the server says of them. They are written off the tick.

use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_runtime::{Runtime, wit::Level};
use mortar_save::{
    Saver,
    backups::{self, BackupJob, Need, SAVE_COPY, Written},
    folder::{BACKUP_FOLDER, UNFINISHED},
    now_in_a_name, private_files,
};
use mortar_world::Source;
use serde_json::json;

use crate::{
    Outcome,
    line::megabytes,
    markup,
    plugin_files::{Lack, PluginFiles},
    settings::BackupSettings,
    transcript::Transcript,
};

/// This allows one backup on the schedule, and one that was asked for meanwhile.
const MOST_AT_ONCE: usize = 2;
/// An overdue backup waits this long, so that it does not add to the rush of a start.
const FIRST_DELAY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Scheduled,
    Asked,
    /// Someone asked for the backup, and waits for the result.
    Awaited,
}

/// Takes the result of a backup or an export, with the tick at which it ended.
pub(crate) type Reply = Box<dyn FnOnce(&mut Transcript, u64, Outcome)>;

pub(crate) struct Backups {
    folder: PathBuf,
    settings: BackupSettings,
    has_settings: bool,
    /// The names of this game's scheduled backups end with this, so that a new game never pushes out an old one's.
    series: String,
    next_due: Option<Instant>,
    running: Vec<Running>,
    /// The newest whole backup was written at this time.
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
    /// Looks at the backups that a folder has, and schedules the next. Call it with the folder locked, since it clears
    /// away backups that a crash left unfinished.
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

    /// Returns the backup that the last line began, if its sender waits for it.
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

    /// Starts a backup of the last save that was started. Returns the file that it will be.
    pub fn start(&mut self, occasion: Occasion, saver: &mut Saver, mut needs: Vec<Need>) -> Result<String> {
        ensure!(self.running.len() < MOST_AT_ONCE, "other backups are still being written");
        needs.extend(self.has_settings.then_some(Need::Settings));
        needs.sort();
        needs.dedup();
        let (name, place) = (self.free_name(occasion), self.folder.join(BACKUP_FOLDER));
        let scratch = private_files::create_folder(&place)
            .and_then(|()| tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(&place))
            .with_context(|| format!("cannot write to {BACKUP_FOLDER}/"))?;
        let job = BackupJob {
            folder: self.folder.clone(),
            name: name.clone(),
            save_copied: saver.start_copy(scratch.path().join(SAVE_COPY)),
            scratch,
            needs,
            retention: (occasion == Occasion::Scheduled).then(|| (self.series.clone(), self.settings.retention)),
        };
        let thread = thread::Builder::new().name("backup".into()).spawn(move || job.run())?;
        self.running.push(Running { name: name.clone(), occasion, thread, reply: None });
        Ok(backups::file_for(&name, true))
    }

    /// Starts the scheduled backup if its time has come, and logs a failure to start it.
    pub fn start_if_due(&mut self, saver: &mut Saver, runtime: &mut Runtime, plugin_files: &PluginFiles) {
        if !self.running.is_empty() || self.next_due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.next_due = self.settings.period.map(|period| Instant::now() + period);
        let started = match saver.failure() {
            // Otherwise copies of one stale save would push the good backups out.
            Some(cause) => Err(anyhow!("saving fails: {cause}")),
            None => self.start(Occasion::Scheduled, saver, needs_of_a_restore(runtime, plugin_files)),
        };
        if let Err(cause) = started {
            let outcome = self.conclude(Err(cause));
            runtime.log(Level::Error, markup::to_plain(&outcome.text));
        }
    }

    /// Gives the results of the backups that have ended, or with `waits` of all, to whoever asked or else to the log.
    pub fn finish(&mut self, waits: bool, runtime: &mut Runtime, transcript: &mut Transcript) {
        let ended: Vec<Running> = self.running.extract_if(.., |backup| waits || backup.thread.is_finished()).collect();
        for Running { thread, reply, .. } in ended {
            let outcome = self.conclude(joined(thread));
            match reply {
                Some(reply) => reply(transcript, runtime.universe().tick(), outcome),
                None => {
                    runtime.log(if outcome.ok { Level::Info } else { Level::Error }, markup::to_plain(&outcome.text))
                }
            }
        }
    }

    /// Waits for the backup that the last line began, if its sender wants the result.
    pub fn wait_for_asked(&mut self) -> Option<Outcome> {
        self.just_asked()?;
        let written = joined(self.running.pop()?.thread);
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
        if outcome.ok {
            self.newest = Some(SystemTime::now());
        } else {
            self.failure_count += 1;
        }
        outcome
    }
}

/// Lists the plugins, data folders and templates that a backup must hold beside the save.
pub fn needs_of_a_restore(runtime: &Runtime, plugin_files: &PluginFiles) -> Vec<Need> {
    let mut needs = Vec::new();
    for (owner, plugin) in runtime.plugins() {
        let (file, record) = (format!("plugins/{}", plugin.record.file), &plugin.record);
        needs.extend(record.has_data_folder.then(|| Need::Folder(format!("plugins/{}", record.manifest.data_folder))));
        needs.extend(match (runtime.program(owner), plugin_files.lack_of(owner)) {
            (Some(program), _) => Some(Need::Plugin(file, program.fingerprint.clone())),
            (None, Some(Lack::DataFolder | Lack::World(_))) => None,
            (None, _) => Some(Need::Missing(format!(
                "{file} is missing or does not run (`plugin purge {}` gives it up)",
                plugin.name()
            ))),
        });
    }
    for (_, world) in runtime.universe().worlds.iter() {
        let Source::File(path) = &world.info.source else { continue };
        needs.push(match world.blocks.closures().of_world() {
            Some(_) => Need::Missing(format!(
                "{path} is missing or is another map, and the world {} is closed",
                world.info.name
            )),
            None => Need::Template(path.clone(), world.blocks.terrain().fingerprint()),
        });
    }
    needs
}

fn joined(thread: JoinHandle<Result<Written>>) -> Result<Written> {
    thread.join().unwrap_or_else(|_| Err(anyhow!("the thread that wrote it has stopped")))
}
