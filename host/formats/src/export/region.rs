//! Writes one region file.

use std::{
    fs::File,
    io::{Seek as _, SeekFrom, Write as _},
    path::Path,
};

use mortar_data::ChunkPos;

use super::write_new;
use crate::{
    anvil::{HEADER_BYTES, MAX_CHUNK_BYTES, RegionPos, SECTOR_BYTES, scheme, slot_of},
    compression::{over_limit, zlib},
    error::Cause,
};

const SECTOR: usize = SECTOR_BYTES as usize;
/// A chunk's record starts with its length and its scheme.
const RECORD_HEAD_BYTES: usize = 5;
/// The header counts a chunk's sectors in one byte.
const MAX_RECORD_BYTES: usize = 255 * SECTOR;

/// The file is made with its first chunk, so a region of nothing has none.
pub(super) struct RegionWriter<'a> {
    folder: &'a Path,
    pos: RegionPos,
    file: Option<File>,
    header: Vec<u8>,
    next_sector: u32,
    seconds: u32,
}

impl<'a> RegionWriter<'a> {
    /// Each chunk is stamped with `seconds` since 1970.
    pub fn new(folder: &'a Path, pos: RegionPos, seconds: u64) -> Self {
        let (header, next_sector) = (vec![0; HEADER_BYTES as usize], (HEADER_BYTES / SECTOR_BYTES) as u32);
        Self { folder, pos, file: None, header, next_sector, seconds: seconds as u32 }
    }

    pub fn add(&mut self, pos: ChunkPos, document: &[u8]) -> Result<(), Cause> {
        if document.len() > MAX_CHUNK_BYTES {
            return Err(over_limit(MAX_CHUNK_BYTES));
        }
        let (mut scheme, mut packed) = (scheme::ZLIB, zlib(document)?);
        if RECORD_HEAD_BYTES + packed.len() > MAX_RECORD_BYTES {
            write_new(&self.folder.join(format!("c.{}.{}.mcc", pos.x, pos.z)), &packed)?;
            (scheme, packed) = (scheme | scheme::EXTERNAL, Vec::new());
        }
        let mut record = [&(packed.len() as u32 + 1).to_be_bytes()[..], &[scheme], &packed].concat();
        record.resize(record.len().next_multiple_of(SECTOR), 0);

        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(File::create_new(self.folder.join(format!("r.{}.{}.mca", self.pos.x, self.pos.z)))?),
        };
        file.seek(SeekFrom::Start(u64::from(self.next_sector) * SECTOR_BYTES))?;
        file.write_all(&record)?;

        let (entry, sectors) = (4 * slot_of(pos), (record.len() / SECTOR) as u32);
        self.header[entry..][..4].copy_from_slice(&(self.next_sector << 8 | sectors).to_be_bytes());
        self.header[SECTOR + entry..][..4].copy_from_slice(&self.seconds.to_be_bytes());
        self.next_sector += sectors;
        Ok(())
    }

    pub fn finish(self) -> Result<(), Cause> {
        let Some(mut file) = self.file else { return Ok(()) };
        file.rewind()?;
        file.write_all(&self.header)?;
        Ok(file.sync_all()?)
    }
}
