//! Saving off the tick. The tick hands over what changed, and a thread of its own encodes and writes it.

mod rows;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};
use mortar_formats::{SaveError, SaveReader, SaveWriter};
use mortar_runtime::{
    Runtime,
    save::{Changes, Saved},
    wit::Level,
};
use mortar_world::blocks::ChunkShelf;

use self::rows::{Encoder, SavedChunks};

pub const SAVE_FILE: &str = "saves/game.db";
const BACKUP_FOLDER: &str = "saves/backups";

pub struct Saver {
    folder: PathBuf,
    /// `None` only while being dropped.
    jobs: Option<mpsc::SyncSender<Job>>,
    reports: mpsc::Receiver<Report>,
    thread: Option<JoinHandle<()>>,
    jobs_running: usize,
    last_serial: u64,
    finished_serial: u64,
    /// Why the last save failed, if it did.
    failure: Option<String>,
    notices: Vec<(Level, String)>,
}

enum Job {
    Save(u64, Box<Changes>),
    BackUp(PathBuf),
}

enum Report {
    Saved(u64, Result<(), SaveError>),
    BackedUp(PathBuf, Result<(), SaveError>),
}

/// An open save, and what it holds.
pub struct Opened {
    pub saver: Saver,
    pub shelf: Arc<dyn ChunkShelf>,
    /// `None` for a new one.
    pub saved: Option<Saved>,
}

/// What to tell an admin whose save cannot be read.
pub fn unusable(cause: &SaveError) -> String {
    match cause {
        SaveError::Damaged(_) => format!(
            "{SAVE_FILE}: {cause}. It has been left as it is. Move it and any game.db-* files away, then start afresh or \
             copy one from {BACKUP_FOLDER}/ in its place"
        ),
        _ => format!("{SAVE_FILE}: {cause}"),
    }
}

impl Saver {
    pub fn open(folder: &Path) -> Result<Opened> {
        let path = folder.join(SAVE_FILE);
        let open = || {
            let lock = SaveWriter::lock(&path)?;
            let reader = SaveReader::open(&path)?;
            // All of it is read before anything may write, so that a damaged save stays exactly as it is.
            let saved = rows::read(&reader)?;
            Ok((SaveWriter::open(&path, lock)?, reader, saved))
        };
        let (writer, reader, saved) = open().map_err(|cause| anyhow!(unusable(&cause)))?;

        let ((jobs, job_queue), (report, reports)) = (mpsc::sync_channel(4), mpsc::channel());
        let encoder = Encoder::after(saved.as_ref());
        let thread =
            thread::Builder::new().name("save".into()).spawn(move || work(writer, encoder, &job_queue, &report))?;
        let saver = Self {
            folder: folder.to_owned(),
            jobs: Some(jobs),
            reports,
            thread: Some(thread),
            jobs_running: 0,
            last_serial: 0,
            finished_serial: 0,
            failure: None,
            notices: Vec::new(),
        };
        Ok(Opened { saver, shelf: Arc::new(SavedChunks::new(reader)), saved })
    }

    /// Does nothing while the disk is still busy with the last one. The changes then wait in the simulation.
    pub fn start_saving(&mut self, runtime: &mut Runtime) {
        self.collect_reports();
        if self.jobs_running == 0 {
            self.last_serial += 1;
            self.send(Job::Save(self.last_serial, Box::new(runtime.take_changes(self.last_serial))));
        }
    }

    /// Returns once this moment is on disk.
    pub fn save_now(&mut self, runtime: &mut Runtime) -> Result<()> {
        self.wait();
        self.start_saving(runtime);
        self.wait();
        self.failure.as_ref().map_or(Ok(()), |cause| Err(anyhow!("the game could not be saved: {cause}")))
    }

    /// Starts a copy of the last save, and returns its path inside the server folder.
    pub fn start_backup(&mut self, tick: u64) -> String {
        let now = time::UtcDateTime::now();
        let file = format!(
            "{BACKUP_FOLDER}/{}-{:02}{:02}{:02}-tick-{tick}.db",
            now.date(),
            now.hour(),
            now.minute(),
            now.second()
        );
        self.send(Job::BackUp(self.folder.join(&file)));
        file
    }

    /// The serial number of the last save known to be on disk.
    pub fn finished_serial(&self) -> u64 {
        self.finished_serial
    }

    pub fn take_notices(&mut self) -> Vec<(Level, String)> {
        self.collect_reports();
        std::mem::take(&mut self.notices)
    }

    fn send(&mut self, job: Job) {
        match self.jobs.as_ref().map(|jobs| jobs.send(job)) {
            Some(Ok(())) => self.jobs_running += 1,
            _ => self.note_failure("the thread that saves has stopped".to_owned()),
        }
    }

    fn wait(&mut self) {
        while self.jobs_running > 0 {
            match self.reports.recv() {
                Ok(report) => self.note(report),
                Err(_) => return self.note_failure("the thread that saves has stopped".to_owned()),
            }
        }
    }

    fn collect_reports(&mut self) {
        while let Ok(report) = self.reports.try_recv() {
            self.note(report);
        }
    }

    fn note(&mut self, report: Report) {
        self.jobs_running -= 1;
        match report {
            Report::Saved(serial, Ok(())) => {
                self.finished_serial = serial;
                self.notices.extend(self.failure.take().map(|_| (Level::Info, "saving works again".to_owned())));
            }
            Report::Saved(_, Err(cause)) => self.note_failure(cause.to_string()),
            Report::BackedUp(file, Ok(())) => {
                self.notices.push((Level::Info, format!("the backup {} is done", file.display())))
            }
            Report::BackedUp(file, Err(cause)) => {
                self.notices.push((Level::Error, format!("no backup {}: {cause}", file.display())))
            }
        }
    }

    fn note_failure(&mut self, cause: String) {
        if self.failure.as_ref() != Some(&cause) {
            let text =
                format!("cannot save {SAVE_FILE}: {cause}. The last good save stays, and the server will keep trying");
            self.notices.push((Level::Error, text));
        }
        self.failure = Some(cause);
    }
}

impl Drop for Saver {
    /// Waits for the thread, so that the lock is free afterwards.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn work(mut writer: SaveWriter, mut encoder: Encoder, jobs: &mpsc::Receiver<Job>, reports: &mpsc::Sender<Report>) {
    for job in jobs {
        let report = match job {
            // A batch that fails stays in the encoder, and the next changes are added to it.
            Job::Save(serial, changes) => Report::Saved(
                serial,
                encoder.add(&changes).and_then(|batch| writer.write(batch)).map(|()| encoder.clear()),
            ),
            Job::BackUp(file) => {
                let outcome = writer.back_up(&file);
                Report::BackedUp(file, outcome)
            }
        };
        // Nobody listens once the server has stopped.
        let _ = reports.send(report);
    }
}
