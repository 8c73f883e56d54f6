//! Why a plugin does not run, and what an admin can do about it.

use mortar_runtime::{Breakdown, Runtime, Status};
use mortar_world::OwnerId;
use serde::Serialize;

use super::{Lack, PluginFiles};

/// What is wrong with a plugin or with a file in `plugins/`, in plain text. Commands are between backticks.
#[derive(Serialize)]
pub(crate) struct Trouble {
    pub reason: String,
    pub cure: String,
}

/// Says why a plugin is disabled, if it is.
pub(crate) fn trouble_of(runtime: &Runtime, files: &PluginFiles, owner: OwnerId) -> Option<Trouble> {
    let record = &runtime.plugin(owner).record;
    let (name, file) = (&record.manifest.name, &record.file);
    let (reason, cure) = match (record.status, files.lack_of(owner)) {
        (Status::Running | Status::Removed, _) => return None,
        (_, Some(Lack::File)) => (
            format!("Its file plugins/{file} is missing"),
            format!("Put the file back, or type `plugin purge {name}` to delete what it made and stored"),
        ),
        (_, Some(Lack::DataFolder)) => (
            format!("Its data folder plugins/{}/ is missing", record.manifest.data_folder),
            format!("Put the folder back, or type `plugin enable {name}` to go on with its default files"),
        ),
        (_, Some(Lack::World(world))) => (
            format!(
                "The world {} is closed",
                runtime.universe().worlds.get(*world).map_or("", |world| &world.info.name)
            ),
            "Type `worlds` to see why. The plugin goes on once the world is open".to_owned(),
        ),
        (Status::DisabledByAdmin, None) => ("An admin disabled it".to_owned(), format!("Type `plugin enable {name}`")),
        (Status::DisabledByFaults, None) => (
            record.breakdown.as_ref().map_or_else(|| "It had too many faults".to_owned(), describe),
            format!("Replace plugins/{file} with a mended version, or type `plugin enable {name}` to try it again"),
        ),
        (Status::Waiting, None) => {
            (format!("Its file plugins/{file} does not run"), "Replace it with a version that does".to_owned())
        }
    };
    Some(Trouble { reason, cure })
}

/// Lists the files in `plugins/` that were refused, by their paths.
pub(crate) fn refused_files(files: &PluginFiles) -> impl Iterator<Item = (String, Trouble)> {
    files.complaints.iter().map(|(file, complaint)| {
        let reason = format!("It {}", complaint.lines().next().unwrap_or_default());
        let cure = "Replace the file or remove it. The server notices by itself".to_owned();
        (format!("plugins/{file}"), Trouble { reason, cure })
    })
}

fn describe(Breakdown { reason, last_fault, .. }: &Breakdown) -> String {
    let last = last_fault.as_ref().map_or(String::new(), |fault| format!(". The last fault was at {fault}"));
    format!("The server stopped it: {reason}{last}")
}
