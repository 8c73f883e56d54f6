//! Writes one export, on a thread of its own.

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Context as _, Result, ensure};
use mortar_data::{BlockBox, Chunk, ChunkPos};
use mortar_formats::{Level, check_schematic_box, export_schematic, export_world};
use mortar_save::{backups::check_room, folder::UNFINISHED, private_files::sync_folder};

use super::{
    Folders, Land,
    land::{box_around, joined},
    target::Target,
};
use crate::{line::counted, outside::write_unfinished, terminal::Progress};

/// A job holds all that a thread needs to write one export.
pub(crate) struct ExportJob {
    pub land: Land,
    pub folders: Folders,
    /// The path is as the admin typed it.
    pub path: String,
    /// The export is stamped with this time, in milliseconds since 1970.
    pub milliseconds: u64,
}

pub(super) struct Exported {
    pub blocks: u64,
    pub text: String,
}

impl ExportJob {
    pub(super) fn run(self, is_cancelled: &AtomicBool) -> Result<Exported> {
        let is_schematic = Path::new(&self.path).extension().is_some_and(|end| end.eq_ignore_ascii_case("schem"));
        let target = Target::find(&self.folders, &self.path, !is_schematic)?;
        let writer = Writer { job: &self, target: &target, is_cancelled };
        let (blocks, remark) = if is_schematic { writer.schematic()? } else { (writer.world()?, String::new()) };
        let (count, name) = (counted(blocks as usize, "block"), &self.land.info.name);
        let place = if target.is_temporary {
            format!("{}, which ends with this simulation; give an absolute path to keep it", self.path)
        } else {
            target.path.display().to_string()
        };
        Ok(Exported { blocks, text: format!("Exported {count} of {name}{remark} to {place}") })
    }
}

struct Writer<'a> {
    job: &'a ExportJob,
    target: &'a Target,
    is_cancelled: &'a AtomicBool,
}

impl Writer<'_> {
    fn world(&self) -> Result<u64> {
        let (land, info) = (&self.job.land, &self.job.land.info);
        let (positions, spawn) = (land.positions()?, land.spawn()?);
        let level = Level {
            name: info.name.clone(),
            spawn,
            day_time: info.day_time,
            difficulty: info.difficulty,
            weather: info.weather,
            dimension: info.dimension,
            layers: land.layers_beyond(),
            milliseconds: self.job.milliseconds,
        };
        let scratch = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(&self.target.nearest_folder);
        let scratch = scratch.with_context(|| self.unwritable())?;
        let folder = scratch.path().join("world");
        fs::create_dir(&folder).with_context(|| self.unwritable())?;

        let progress = self.progress("Exporting", positions.len());
        // The spawn's chunk is always written, so that even a world of air can be opened.
        let at_least = |pos| (pos == spawn.chunk()).then(Arc::default);
        let blocks = export_world(&folder, &level, positions, &mut |pos| {
            let chunk = check_room(scratch.path(), 0).and_then(|()| self.read(pos, &progress));
            Ok(chunk.map_err(|cause| format!("{cause:#}"))?.or_else(|| at_least(pos)))
        })?;
        let synced = sync_folder(&folder.join("region")).and_then(|()| sync_folder(&folder));
        synced.and_then(|()| self.target.take_folder(&folder)).with_context(|| self.unwritable())?;
        Ok(blocks)
    }

    /// Also returns words for the box, if the admin gave none.
    fn schematic(&self) -> Result<(u64, String)> {
        let land = &self.job.land;
        let area = land.area.map_or_else(|| self.box_around_all(), Ok)?;
        check_schematic_box(area)?;
        let progress = self.progress("Exporting", area.by_chunk().count());
        let mut read = |pos| self.read(pos, &progress).map_err(|cause| format!("{cause:#}"));
        let (bytes, blocks) = export_schematic(area, land.info.dimension, &mut read)?;
        check_room(&self.target.nearest_folder, bytes.len() as u64)?;
        let file = write_unfinished(&self.target.nearest_folder, &bytes, None);
        file.and_then(|file| self.target.take_file(file)).with_context(|| self.unwritable())?;
        Ok((
            blocks,
            if land.area.is_none() { format!(", from {} to {},", area.min(), area.max()) } else { String::new() },
        ))
    }

    fn box_around_all(&self) -> Result<BlockBox> {
        let (land, name) = (&self.job.land, &self.job.land.info.name);
        let advice = || format!("give two corners, as in `world export {name} {} 0 60 0 31 90 31`", self.job.path);
        ensure!(!land.is_endless(), "{name} has no end, so {}", advice());
        let positions = land.positions()?;
        let (progress, mut all) = (self.progress("Measuring", positions.len()), None);
        for pos in positions {
            let Some(part) = self.read(pos, &progress)?.and_then(|chunk| box_around(&chunk, pos)) else { continue };
            let grown = all.map_or(Ok(part), |all| joined(all, part))?;
            ensure!(check_schematic_box(grown).is_ok(), "{name} is too large for one schematic, so {}", advice());
            all = Some(grown);
        }
        all.with_context(|| format!("{name} has only air"))
    }

    fn read(&self, pos: ChunkPos, progress: &Progress) -> Result<Option<Arc<Chunk>>> {
        ensure!(!self.is_cancelled.load(Ordering::Relaxed), "the server is stopping");
        progress.advance();
        self.job.land.chunk(pos)
    }

    fn progress(&self, doing: &str, chunks: usize) -> Progress {
        let progress = Progress::start(chunks);
        progress.say(&format!("{doing} the chunks of {}", self.job.land.info.name));
        progress
    }

    fn unwritable(&self) -> String {
        format!("cannot write {}", self.job.path)
    }
}
