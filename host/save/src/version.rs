//! Which format a save has, and which version of the game its names are from.

use mortar_data::DATA_VERSION;
use serde::Deserialize;

use crate::{
    SAVE_FORMAT_VERSION, SaveError, SaveReader,
    database::Salvaged,
    rows::{HEADER, unpack},
    schema::v1,
};

/// Every header from format 2 on has these fields, whatever else it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Version {
    pub format: i32,
    pub data_version: i32,
}

impl Version {
    pub const CURRENT: Self = Self { format: SAVE_FORMAT_VERSION, data_version: DATA_VERSION };
    const FORMAT_1: Self = Self { format: 1, data_version: v1::DATA_VERSION };

    /// Refuses a save that is newer than this Mortar. It works on a damaged file too.
    pub fn of(reader: &SaveReader) -> Result<Self, SaveError> {
        let version = match header_of(reader)? {
            Some(header) => unpack(&header).unwrap_or(Self::FORMAT_1),
            None if matches!(reader.format(), Ok(1)) => Self::FORMAT_1,
            None => Self::CURRENT,
        };
        if version.format > SAVE_FORMAT_VERSION {
            Err(SaveError::TooNew(version.format))
        } else if version.data_version > DATA_VERSION {
            Err(SaveError::NewerGame(version.data_version))
        } else {
            Ok(version)
        }
    }
}

/// Returns the row `header`, even if the index that leads to it is damaged.
fn header_of(reader: &SaveReader) -> Result<Option<Vec<u8>>, SaveError> {
    match reader.row(HEADER, "") {
        Ok(None) | Err(SaveError::Damaged(_)) => {}
        found => return found,
    }
    let mut header = None;
    reader.salvage(|found| {
        if let Salvaged::Row { kind, data, .. } = found
            && kind == HEADER
        {
            header = Some(data);
        }
        Ok(())
    })?;
    Ok(header)
}
