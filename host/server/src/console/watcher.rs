//! Notices changes in `plugins/`, and compiles them off the tick.
//!
//! It polls: a look costs microseconds, and works on the network and container mounts where change notices do not.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use mortar_runtime::Policy;

use super::Request;
use crate::{
    outside::{Disk, Outside, Programs, stamp_of, stamp_of_tree},
    plugin_files::is_plugin_file,
    settings::Settings,
};

const POLL_PERIOD: Duration = Duration::from_millis(250);
/// A change counts once it has lasted this many polls. Many tools replace a file by deleting it first, and an upload
/// pauses between the files of a folder.
const POLLS_BEFORE_TRUSTING: u32 = 6;

#[derive(Clone, Default, PartialEq, Eq)]
struct Listing {
    /// Each file has a stamp that any write changes.
    files: BTreeMap<String, u64>,
    data_folders: BTreeSet<String>,
}

/// Polls `plugins/`, compiles what is new there, and tells the game of changes.
pub struct Watcher {
    folder: PathBuf,
    announced: Listing,
}

impl Watcher {
    /// Takes a first look at a server folder. Make it before the server reads the folder, so that no change falls
    /// between the two.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), announced: look(folder) }
    }

    /// Starts the thread that polls.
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
        let loaded = Settings::load(&Outside::unrecorded(Disk::new(&self.folder), programs.clone()));
        if let Some((settings, _)) = loaded.filter(|(_, problems)| !problems.iter().any(|problem| problem.is_error)) {
            *policy = settings.policy;
        }
        let disk = Disk::new(&self.folder);
        for (file, _) in listing.files.iter().filter(|&(file, stamp)| self.announced.files.get(file) != Some(stamp)) {
            // The tick reads the file too, and says so if it cannot.
            if let Ok(bytes) = disk.read_plugin(file) {
                programs.compile(file, &bytes, &policy.limits_of(file.trim_end_matches(".wasm")));
            }
        }
        let gone = self.announced.files.keys().filter(|file| !listing.files.contains_key(*file));
        gone.for_each(|file| programs.forget(file));
        mortar_heap::trim();
        self.announced = listing;
        Request::PluginsChanged
    }

    /// Waits until the folder has changed, and has stopped changing. It may have changed back: the tick may have looked.
    fn wait_for_settled_change(&self) -> Listing {
        let (mut last, mut quiet_polls) = ((self.announced.clone(), Vec::new()), None::<u32>);
        loop {
            thread::sleep(POLL_PERIOD);
            let listing = look(&self.folder);
            let arriving = listing.data_folders.difference(&self.announced.data_folders);
            let arriving = arriving.map(|name| stamp_of_tree(&self.folder.join("plugins").join(name))).collect();
            let is_doubtful = listing.data_folders != self.announced.data_folders
                || self.announced.files.keys().any(|file| !listing.files.contains_key(file));
            let now = (listing, arriving);
            quiet_polls = if now == last { quiet_polls.map(|polls| polls + 1) } else { Some(0) };
            if quiet_polls >= Some(if is_doubtful { POLLS_BEFORE_TRUSTING } else { 1 }) {
                return now.0;
            }
            last = now;
        }
    }
}

fn look(folder: &Path) -> Listing {
    let mut listing = Listing::default();
    for entry in folder.join("plugins").read_dir().into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if entry.path().is_dir() {
            listing.data_folders.extend((!name.starts_with('.')).then_some(name));
        } else if is_plugin_file(&name) {
            listing.files.insert(name, stamp_of(&entry.path()));
        }
    }
    listing
}
