use mortar_data::{Error, Result};

use super::FUEL_PER_STRING;
use crate::{
    DataPath, Grant, PluginState,
    bindings::mortar::plugin::files::{Entry, Host},
    context::{Answer, Context, check_size, over_limit},
};

const MAX_FILE_BYTES: usize = 8 << 20;
const FUEL_PER_READ: usize = 50_000;
/// A write waits for the disk.
const FUEL_PER_WRITE: usize = 10_000_000;
/// A new file takes at least this much on disk.
const BYTES_PER_FILE: usize = 4_096;

impl Host for Context {
    fn read(&mut self, path: String) -> Answer<Vec<u8>> {
        self.reading(FUEL_PER_READ + path.len(), |this| {
            let path = data_path(this.plugin(), &path)?;
            let content = match this.pending.file_writes.get(&path) {
                Some(content) => content.clone(),
                None => this.core.environment.read(&path).or_else(|cause| check_data_folder(this).and(Err(cause)))?,
            };
            this.meter.add_debt(content.len());
            Ok(content)
        })
    }

    fn entries(&mut self, folder: String) -> Answer<Vec<Entry>> {
        self.reading(FUEL_PER_READ + folder.len(), |this| {
            let entries = this.core.environment.entries(&data_path(this.plugin(), &folder)?);
            let entries = entries.or_else(|cause| check_data_folder(this).and(Err(cause)))?;
            this.meter.add_debt(entries.len() * 50 * FUEL_PER_STRING);
            Ok(entries)
        })
    }

    fn write(&mut self, path: String, content: Vec<u8>) -> Answer<()> {
        self.writing(FUEL_PER_WRITE + path.len() + content.len(), |this| {
            let path = data_path(this.plugin(), &path)?;
            this.require_grant(Grant::WriteFiles)?;
            check_size("a file", content.len(), MAX_FILE_BYTES)?;
            // Only growth counts, so that rewriting a file can go on for ever.
            let before = match this.core.environment.read(&path) {
                Err(way_out @ Error::Denied(_)) => return Err(way_out),
                old => old.map_or(0, |old| BYTES_PER_FILE + old.len()),
            };
            this.meter.add_debt(before);
            let written =
                this.allowances.file_bytes_written + (BYTES_PER_FILE + content.len()).saturating_sub(before) as u64;
            if written > this.limits.stored_mb << 20 {
                return Err(over_limit("megabytes added to the data folder", "stored-mb", this.limits.stored_mb));
            }
            check_data_folder(this)?;
            this.meter.excuse(|| this.core.environment.prepare_write(&path, &content))?;
            this.allowances.file_bytes_written = written;
            this.pending.file_writes.insert(path, content);
            Ok(())
        })
    }
}

/// Fails if the plugin had a data folder and it is gone. A plugin may take "not found" for "nothing yet", so a folder
/// that has gone away gives another error.
fn check_data_folder(context: &mut Context) -> Result<()> {
    let root = data_path(context.plugin(), "")?;
    if context.plugin().record.has_data_folder && !context.core.environment.is_folder(&root) {
        return Err(Error::Invalid(format!("{}/ is missing", root.full())));
    }
    Ok(())
}

pub(super) fn data_path(plugin: &PluginState, path: &str) -> Result<DataPath> {
    DataPath::new(&plugin.record.manifest.data_folder, path)
}
