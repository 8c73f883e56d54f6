use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::{APPLICATION_ID, SAVE_FORMAT_VERSION, SaveError, row_checksum};

/// A walk through a damaged save finds each row whole or damaged.
pub enum Salvaged {
    Row {
        kind: String,
        key: String,
        data: Vec<u8>,
    },
    /// Its name may be what is damaged, and is empty where it cannot be read at all.
    DamagedRow {
        kind: String,
        key: String,
    },
}

/// Reads the last finished write, even while another is under way.
pub struct SaveReader(pub(super) Connection);

impl SaveReader {
    /// Opens a save without writing to it.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        Ok(Self(connection))
    }

    /// Returns a row's data, or an error if it fails its checksum.
    pub fn row(&self, kind: &str, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let mut query = self.0.prepare_cached("SELECT checksum, data FROM rows WHERE kind = ?1 AND key = ?2")?;
        let row = query.query_row([kind, key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        row.map(|(sum, data)| verified(kind, key, sum, data)).transpose()
    }

    /// Returns every row of a kind, in the order of their keys.
    pub fn rows(&self, kind: &str) -> Result<Vec<(String, Vec<u8>)>, SaveError> {
        let mut query = self.0.prepare_cached("SELECT key, checksum, data FROM rows WHERE kind = ?1 ORDER BY key")?;
        let rows = query.query_map([kind], |row| Ok((row.get::<_, String>(0)?, row.get(1)?, row.get(2)?)))?;
        rows.map(|row| {
            let (key, sum, data) = row?;
            verified(kind, &key, sum, data).map(|data| (key, data))
        })
        .collect()
    }

    /// Returns the key of every row of a kind, in order.
    pub fn keys(&self, kind: &str) -> Result<Vec<String>, SaveError> {
        let mut query = self.0.prepare("SELECT key FROM rows WHERE kind = ?1 ORDER BY key")?;
        Ok(query.query_map([kind], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Returns the stored checksum of every row of a kind, by key.
    pub fn checksums(&self, kind: &str) -> Result<BTreeMap<String, i64>, SaveError> {
        let mut query = self.0.prepare("SELECT key, checksum FROM rows WHERE kind = ?1")?;
        Ok(query.query_map([kind], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    /// Visits every row that can be reached, however damaged the rest of the file is.
    pub fn salvage(&self, mut visit: impl FnMut(Salvaged) -> Result<(), SaveError>) -> Result<(), SaveError> {
        // With this, SQLite reads a file that is shorter than its header says.
        self.0.execute_batch("PRAGMA writable_schema = ON")?;
        let mut by_id = self.0.prepare("SELECT kind, key, checksum, data FROM rows WHERE rowid = ?1")?;
        // The table and its index each list the rows. A walk from either end stops at the first bad page.
        let (mut ids, mut names) = (BTreeSet::new(), BTreeMap::new());
        for order in ["rowid", "rowid DESC", "kind, key", "kind DESC, key DESC"] {
            let mut walk = self.0.prepare(&format!("SELECT rowid, kind, key FROM rows ORDER BY {order}"))?;
            let listed = walk.query_map([], |row| Ok((row.get::<_, i64>(0)?, row.get(1).ok().zip(row.get(2).ok()))))?;
            for (id, name) in listed.map_while(Result::ok) {
                ids.insert(id);
                names.extend(name.map(|name: (String, String)| (id, name)));
            }
        }
        for id in ids {
            let row = by_id.query_row([id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)));
            let whole = row.ok().and_then(|(kind, key, sum, data): (String, String, i64, Vec<u8>)| {
                verified(&kind, &key, sum, data).ok().map(|data| Salvaged::Row { kind, key, data })
            });
            let (kind, key) = names.remove(&id).unwrap_or_default();
            visit(whole.unwrap_or(Salvaged::DamagedRow { kind, key }))?;
        }
        Ok(())
    }

    /// Says whether nothing has been written to the save yet.
    pub fn is_empty(&self) -> Result<bool, SaveError> {
        Ok(self.0.query_row("SELECT NOT EXISTS (SELECT 1 FROM rows)", [], |row| row.get(0))?)
    }

    /// Returns the version of the format that the file says it has.
    pub fn format(&self) -> Result<i32, SaveError> {
        Ok(self.0.pragma_query_value(None, "user_version", |row| row.get(0))?)
    }

    /// Checks that it is a Mortar save, of a format that can be read, and sound as a database.
    pub fn check(&self) -> Result<(), SaveError> {
        if self.0.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0))? != APPLICATION_ID {
            return Err(SaveError::Damaged("it is empty, or not a Mortar save".to_owned()));
        }
        match self.format()? {
            version if version > SAVE_FORMAT_VERSION => Err(SaveError::TooNew(version)),
            _ => match self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
                verdict if verdict == "ok" => Ok(()),
                verdict => Err(SaveError::Damaged(verdict.replace('\n', " "))),
            },
        }
    }
}

fn verified(kind: &str, key: &str, sum: i64, data: Vec<u8>) -> Result<Vec<u8>, SaveError> {
    if row_checksum(kind, key, &data) == sum {
        Ok(data)
    } else {
        Err(SaveError::Damaged(format!("the row {kind} {key} fails its checksum")))
    }
}
