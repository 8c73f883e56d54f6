//! `logs/latest.log`. A thread of its own writes it, so that a slow or full disk cannot stall the tick.

use std::{
    fs::{File, OpenOptions},
    io::{self, Write as _},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use file_rotate::{ContentLimit, FileRotate, compression::Compression, suffix::AppendCount};
use mortar_runtime::wit::Level;
use mortar_save::private_files;
use time::UtcDateTime;

use crate::{
    Line,
    line::{counted, timestamp},
};

const FOLDER: &str = "logs";
const FILE: &str = "latest.log";
const MOST_FILE_BYTES: u64 = 5 << 20;
const OLDER_FILES: usize = 9;
const MOST_ENTRY_BYTES: usize = 16 << 10;
const MOST_LINES_WAITING: usize = 16_384;
/// Lines that wait are written together, until they come to this much.
const BATCH_BYTES: usize = 64 << 10;

/// The tick's handle on the thread that writes the log.
#[derive(Clone)]
pub struct LogFile {
    queue: mpsc::SyncSender<Job>,
    lost: Arc<AtomicU64>,
}

enum Job {
    Write(Box<Line>, UtcDateTime),
    /// This is dropped once all before it is written.
    Release(mpsc::Sender<()>),
}

impl LogFile {
    /// Starts the thread. The file is made with the first line, and `complain` hears of the first failure only.
    pub fn start(server_folder: &Path, complain: impl FnOnce(Line) + Send + 'static) -> io::Result<Self> {
        let (queue, jobs) = mpsc::sync_channel(MOST_LINES_WAITING);
        let (folder, lost) = (server_folder.join(FOLDER), Arc::new(AtomicU64::new(0)));
        let log = Self { queue, lost: lost.clone() };
        thread::Builder::new().name("log".into()).spawn(move || work(&folder, &jobs, &lost, complain))?;
        Ok(log)
    }

    /// Queues a line, if it is one for the log. It never waits: without room, the line is counted as lost.
    pub fn write(&self, line: &Line) {
        if line.is_for_the_log() && self.queue.try_send(Job::Write(Box::new(line.clone()), UtcDateTime::now())).is_err()
        {
            self.lost.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Queues a line of the server's that the console does not get.
    pub fn note(&self, tick: u64, level: Level, text: String) {
        self.write(&Line::Log { tick, level, plugin: None, text });
    }

    /// Gives the last lines a moment to get out.
    pub fn finish(self) {
        let (signal, written) = mpsc::channel();
        let _ = self.queue.try_send(Job::Release(signal));
        let _ = written.recv_timeout(Duration::from_secs(5));
    }
}

fn work(folder: &Path, jobs: &mpsc::Receiver<Job>, lost: &AtomicU64, complain: impl FnOnce(Line)) {
    let mut complain = Some(complain);
    while let Ok(first) = jobs.recv() {
        let (mut batch, mut count, mut tick, mut signals) = (String::new(), 0, 0, Vec::new());
        for job in [first].into_iter().chain(jobs.try_iter()) {
            match job {
                Job::Release(signal) => signals.push(signal),
                Job::Write(line, time) => {
                    let missed = lost.swap(0, Ordering::Relaxed);
                    if missed > 0 {
                        batch += &entry(time, &format!("[warn] this log lacks {}", counted(missed as usize, "line")));
                    }
                    batch += &entry(time, &line.to_log_text());
                    (count, tick) = (count + missed + 1, line.tick());
                }
            }
            if batch.len() >= BATCH_BYTES {
                break;
            }
        }
        if !batch.is_empty()
            && let Err(cause) = append(folder, batch.as_bytes())
        {
            lost.fetch_add(count, Ordering::Relaxed);
            if let Some(complain) = complain.take() {
                let text = format!("cannot write {FOLDER}/{FILE}: {cause}. The server goes on, and will keep trying");
                complain(Line::Log { tick, level: Level::Error, plugin: None, text });
            }
        }
    }
}

/// Makes exactly one line of a text, whatever it holds.
fn entry(time: UtcDateTime, text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MOST_ENTRY_BYTES)];
    // Some viewers end a line at the first two, and the rest reorder what is around them.
    let misleads = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let shown = kept.replace('\n', "\\n").replace(misleads, " ");
    format!("{} {shown}{}\n", timestamp(time), if kept.len() < text.len() { "..." } else { "" })
}

/// The file is opened for each batch, so an admin may move or delete it at any time.
fn append(folder: &Path, batch: &[u8]) -> io::Result<()> {
    if !folder.is_dir() {
        private_files::create_folder(folder)?;
    }
    let path = folder.join(FILE);
    if open(&path)?.metadata()?.len() + batch.len() as u64 > MOST_FILE_BYTES {
        rotate(folder, path.clone())?;
    }
    let mut file = open(&path)?;
    let length = file.metadata()?.len();
    // The next line would otherwise go on from half of one.
    file.write_all(batch).inspect_err(|_| drop(file.set_len(length)))
}

fn rotate(folder: &Path, path: PathBuf) -> io::Result<()> {
    // The library panics on a folder that it cannot list, and on a file that has gone since it last looked.
    folder.read_dir()?;
    let rotate = || {
        FileRotate::new(path, AppendCount::new(OLDER_FILES), ContentLimit::None, Compression::None, Some(options()))
            .rotate()
    };
    std::panic::catch_unwind(rotate).unwrap_or_else(|_| Err(io::Error::other("its older files cannot be renamed")))
}

fn open(path: &Path) -> io::Result<File> {
    match path.metadata() {
        // Opening a pipe could wait for ever.
        Ok(there) if !there.is_file() => return Err(io::Error::other("it is not a file")),
        // Another server may have left it.
        Ok(_) => private_files::restrict(path),
        Err(_) => {}
    }
    options().open(path)
}

fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true);
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_one_line_without_escapes() {
        let time = UtcDateTime::from_unix_timestamp_nanos(1_767_225_600_007_000_000).unwrap();
        let text = "a\n2026-01-01T00:00:00.000Z [info] b\r\x1b[2J\u{85}\u{9b}\u{2028}\u{202e}é";
        assert_eq!(entry(time, text), "2026-01-01T00:00:00.007Z a\\n2026-01-01T00:00:00.000Z [info] b  [2J    é\n");
        assert!(entry(time, &"é".repeat(20_000)).ends_with(&format!("Z {}...\n", "é".repeat(8_192))));
    }

    #[test]
    fn the_newest_ten_files_of_five_mebibytes_stay() {
        let server = tempfile::tempdir().unwrap();
        let folder = server.path().join("logs");
        for number in 0..62 {
            append(&folder, &vec![number; 1 << 20]).unwrap();
        }
        assert_eq!(folder.read_dir().unwrap().count(), 10);
        for (name, first, mebibytes) in [("latest.log", 60, 2), ("latest.log.1", 55, 5), ("latest.log.9", 15, 5)] {
            let bytes = std::fs::read(folder.join(name)).unwrap();
            assert_eq!((bytes[0], bytes.len()), (first, mebibytes << 20), "{name}");
        }
    }
}
