//! Notices changes in `plugins/`, and compiles them off the tick.
//!
//! It polls: a look costs microseconds, and works on the network and container mounts where change notices do not.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::{Duration, SystemTime},
};

use mortar_runtime::Policy;

use super::Request;
use crate::{
    outside::{Disk, Outside, Programs},
    plugin_files::is_plugin_file,
    settings::Settings,
};

const POLL_PERIOD: Duration = Duration::from_millis(250);
/// A file must stay away this many polls to count as removed, since many tools replace a file by deleting it first.
const POLLS_BEFORE_REMOVAL: u32 = 6;

/// Each file's length, and times that any write changes.
type Listing = BTreeMap<String, (u64, Option<SystemTime>, i64)>;

pub struct Watcher {
    folder: PathBuf,
    announced: Listing,
}

impl Watcher {
    /// Make it before the server reads the folder, so that no change falls between the two.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), announced: look(folder) }
    }

    pub fn start(
        mut self,
        programs: Programs,
        mut policy: Policy,
        requests: mpsc::SyncSender<Request>,
    ) -> io::Result<()> {
        programs.leave_compiling_to_watcher();
        let watch = move || {
            while requests.send(self.next_change(&programs, &mut policy)).is_ok() {}
        };
        thread::Builder::new().name("watcher".into()).spawn(watch).map(drop)
    }

    fn next_change(&mut self, programs: &Programs, policy: &mut Policy) -> Request {
        let listing = self.wait_for_settled_change();
        let (settings, problems) = Settings::load(&Outside::unrecorded(Disk::new(&self.folder), programs.clone()));
        if !problems.iter().any(|problem| problem.is_error) {
            *policy = settings.policy;
        }
        let disk = Disk::new(&self.folder);
        for (file, _) in listing.iter().filter(|&(file, stamp)| self.announced.get(file) != Some(stamp)) {
            // The tick reads the file too, and says so if it cannot.
            if let Ok(bytes) = disk.read_plugin(file) {
                programs.compile(file, &bytes, &policy.limits_of(file.trim_end_matches(".wasm")));
            }
        }
        self.announced.keys().filter(|file| !listing.contains_key(*file)).for_each(|file| programs.forget(file));
        self.announced = listing;
        Request::PluginsChanged
    }

    /// Waits until the folder differs from what was announced, and has stopped changing.
    fn wait_for_settled_change(&self) -> Listing {
        let (mut last, mut quiet_polls) = (self.announced.clone(), 0u32);
        loop {
            thread::sleep(POLL_PERIOD);
            let listing = look(&self.folder);
            quiet_polls = if listing == last { quiet_polls.saturating_add(1) } else { 0 };
            let is_any_gone = self.announced.keys().any(|file| !listing.contains_key(file));
            if listing != self.announced && quiet_polls >= if is_any_gone { POLLS_BEFORE_REMOVAL } else { 1 } {
                return listing;
            }
            last = listing;
        }
    }
}

fn look(folder: &Path) -> Listing {
    let entries = folder.join("plugins").read_dir().into_iter().flatten().flatten();
    let stamped = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| is_plugin_file(name))?;
        let file = entry.path().metadata().ok()?;
        // `cp -p` keeps the time of modification, but cannot keep this one.
        #[cfg(unix)]
        let changed = std::os::unix::fs::MetadataExt::ctime(&file);
        #[cfg(not(unix))]
        let changed = 0;
        Some((name, (file.len(), file.modified().ok(), changed)))
    });
    stamped.collect()
}
