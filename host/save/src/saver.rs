//! Saving off the tick. The tick hands over what changed, and a thread of its own encodes and writes it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};
use mortar_data::{ChunkPos, WorldId};
use mortar_runtime::{
    Runtime,
    save::{Changes, Saved},
    wit::Level,
};
use mortar_world::blocks::ChunkStorage;

use crate::{
    Kept, SAVE_FILE, SaveError,
    open_save::{OpenSave, Rewritten},
};

/// This advice follows any message about a damaged save.
pub const WAYS_OUT_OF_DAMAGE: &str = "With the server stopped, `mortar repair` keeps all that can be read, and \
                                      `mortar restore` puts back a backup from saves/backups/";

/// The saver is the tick's handle on the thread that writes the save.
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
    failure_count: u64,
    /// The file can no longer be trusted to hold what was written to it.
    must_write_anew: bool,
    notices: Vec<(Level, String)>,
}

enum Job {
    Save(u64, Box<Changes>),
    SaveAnew(u64, Box<Changes>, Vec<(WorldId, ChunkPos, u32)>),
    Copy(PathBuf, mpsc::Sender<Result<(), SaveError>>),
}

impl Job {
    fn span(&self) -> tracing::Span {
        match self {
            Self::Save(serial, _) => tracing::debug_span!(target: "saves", "write", serial),
            Self::SaveAnew(serial, ..) => tracing::debug_span!(target: "saves", "write-anew", serial),
            Self::Copy(..) => tracing::debug_span!(target: "saves", "copy"),
        }
    }
}

enum Report {
    Saved(u64, Result<Option<Rewritten>, SaveError>),
    Copied,
}

/// This is an open save, with what it holds.
pub struct Opened {
    /// This writes to the save.
    pub saver: Saver,
    /// Saved chunks are read back through this.
    pub chunks: Arc<dyn ChunkStorage>,
    /// This is the saved game, or `None` if the save is new.
    pub saved: Option<Saved>,
    /// If the save had to be migrated, this tells the admin so, and where the old file is.
    pub migration: Option<String>,
}

/// Returns what to tell an admin whose save cannot be read.
pub fn unusable(cause: &SaveError) -> String {
    match cause {
        SaveError::Damaged(_) => format!("{SAVE_FILE}: {cause}. It has been left as it is. {WAYS_OUT_OF_DAMAGE}"),
        _ => format!("{SAVE_FILE}: {cause}"),
    }
}

impl Saver {
    /// Locks a server folder and opens its save, which is first made or migrated if need be.
    pub fn open(folder: &Path) -> Result<Opened> {
        let (save, saved, migration) = OpenSave::open(folder).map_err(|cause| anyhow!(unusable(&cause)))?;
        let chunks = save.chunks.clone();
        let ((jobs, job_queue), (report, reports)) = (mpsc::sync_channel(4), mpsc::channel());
        let thread = thread::Builder::new().name("save".into()).spawn(move || work(save, &job_queue, &report))?;
        let saver = Self {
            folder: folder.to_owned(),
            jobs: Some(jobs),
            reports,
            thread: Some(thread),
            jobs_running: 0,
            last_serial: 0,
            finished_serial: 0,
            failure: None,
            failure_count: 0,
            must_write_anew: false,
            notices: Vec::new(),
        };
        Ok(Opened { saver, chunks, saved, migration })
    }

    /// Hands over what changed, unless the disk is still busy with the last save. The changes then wait in the simulation.
    pub fn start_saving(&mut self, runtime: &mut Runtime) {
        self.collect_reports();
        if self.jobs_running > 0 {
            return;
        }
        self.last_serial += 1;
        let serial = self.last_serial;
        let _span = tracing::debug_span!(target: "saves", "take-changes", serial).entered();
        if self.must_write_anew {
            runtime.mark_all_unsaved();
            let written = runtime.universe().written_sections();
            self.send(Job::SaveAnew(serial, Box::new(runtime.take_changes(serial)), written));
        } else {
            self.send(Job::Save(serial, Box::new(runtime.take_changes(serial))));
        }
    }

    /// Saves, and returns once this moment is on disk.
    pub fn save_now(&mut self, runtime: &mut Runtime) -> Result<()> {
        self.wait();
        let was_writing_anew = self.must_write_anew;
        self.start_saving(runtime);
        self.wait();
        if self.must_write_anew && !was_writing_anew {
            self.start_saving(runtime);
            self.wait();
        }
        self.failure().map_or(Ok(()), |cause| Err(anyhow!("the game could not be saved to {SAVE_FILE}: {cause}")))
    }

    /// Puts a copy of this moment in `saves/kept/`, and returns its path from the server folder.
    pub fn keep_a_copy(&mut self, runtime: &mut Runtime, job: &str) -> Result<String> {
        self.save_now(runtime)?;
        let kept = Kept::new(&self.folder, job);
        self.start_copy(kept.place_for(SAVE_FILE)?).recv()??;
        Ok(format!("{}/{SAVE_FILE}", kept.name().unwrap_or_default()))
    }

    /// Starts a copy of the last save. The answer comes when it is whole.
    pub fn start_copy(&mut self, to: PathBuf) -> mpsc::Receiver<Result<(), SaveError>> {
        let (answer, answered) = mpsc::channel();
        self.send(Job::Copy(to, answer));
        answered
    }

    /// Returns the serial number of the last save known to be on disk.
    pub fn finished_serial(&self) -> u64 {
        self.finished_serial
    }

    /// Says why the last save failed, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Returns how many saves have failed since the server started.
    pub fn failure_count(&self) -> u64 {
        self.failure_count
    }

    /// Takes the lines that the saver has for the log.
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
            Report::Saved(serial, Ok(rewritten)) => {
                (self.finished_serial, self.must_write_anew) = (serial, false);
                let recovered = self.failure.take().map(|_| (Level::Info, "saving works again".to_owned()));
                self.notices.extend(rewritten.as_ref().map(notice_of).or(recovered));
            }
            Report::Saved(_, Err(cause)) => {
                self.must_write_anew |= matches!(cause, SaveError::Displaced | SaveError::Damaged(_));
                self.note_failure(cause.to_string());
            }
            Report::Copied => {}
        }
    }

    fn note_failure(&mut self, cause: String) {
        if self.failure.as_ref() != Some(&cause) {
            let next = if self.must_write_anew {
                "The server will write it anew"
            } else {
                "The last good save stays, and the server will keep trying"
            };
            self.notices.push((Level::Error, format!("cannot save {SAVE_FILE}: {cause}. {next}")));
        }
        self.failure = Some(cause);
        self.failure_count += 1;
    }
}

impl Drop for Saver {
    /// Waits for the thread, so that the lock is free afterwards.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn notice_of(Rewritten { kept, chunks_missing }: &Rewritten) -> (Level, String) {
    let mut text = format!("the game was written anew to {SAVE_FILE}");
    if let Some(kept) = kept {
        text += &format!(". What had taken its place is now {kept}/{SAVE_FILE}, which `mortar restore` takes");
    }
    if *chunks_missing > 0 {
        text += &format!(
            ". {chunks_missing} changed chunks were only in the old file, and are closed. Put that file back while the \
             server runs, and they are taken from it"
        );
    }
    (if *chunks_missing > 0 { Level::Error } else { Level::Warn }, text)
}

fn work(mut save: OpenSave, jobs: &mpsc::Receiver<Job>, reports: &mpsc::Sender<Report>) {
    // Nobody listens once the server has stopped.
    for job in jobs {
        let _span = job.span().entered();
        let _ = reports.send(match job {
            Job::Save(serial, changes) => Report::Saved(serial, save.save(&changes).map(|()| None)),
            Job::SaveAnew(serial, changes, written) => {
                Report::Saved(serial, save.save_anew(&changes, &written).map(Some))
            }
            Job::Copy(file, answer) => {
                let _ = answer.send(save.copy_to(&file));
                Report::Copied
            }
        });
    }
}
