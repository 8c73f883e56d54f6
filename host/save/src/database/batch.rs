use std::collections::BTreeMap;

use rusqlite::{Connection, params};

use super::{SaveError, row_checksum};

/// A batch holds changes that are written together or not at all. A row is named by its kind and its key.
#[derive(Default)]
pub struct Batch {
    cleared_prefixes: Vec<(&'static str, String)>,
    rows: BTreeMap<(&'static str, String), Option<Vec<u8>>>,
}

impl Batch {
    /// Sets a row, or with `None` deletes it.
    pub fn set(&mut self, kind: &'static str, key: String, data: Option<Vec<u8>>) {
        self.rows.insert((kind, key), data);
    }

    /// Deletes the rows whose keys start with `prefix`.
    pub fn clear(&mut self, kind: &'static str, prefix: String) {
        self.rows.retain(|(row_kind, key), _| *row_kind != kind || !key.starts_with(&prefix));
        self.cleared_prefixes.push((kind, prefix));
    }

    /// Says whether the batch sets or deletes this row.
    pub fn has(&self, kind: &'static str, key: &str) -> bool {
        self.rows.contains_key(&(kind, key.to_owned()))
    }

    /// Does to the checksums of one kind of row, by key, what writing does to the rows.
    pub fn update_checksums(&self, kind: &str, checksums: &mut BTreeMap<String, i64>) {
        for (_, prefix) in self.cleared_prefixes.iter().filter(|(cleared, _)| *cleared == kind) {
            checksums.retain(|key, _| !key.starts_with(prefix));
        }
        for ((_, key), data) in self.rows.iter().filter(|((row_kind, _), _)| *row_kind == kind) {
            match data {
                Some(data) => checksums.insert(key.clone(), row_checksum(kind, key, data)),
                None => checksums.remove(key),
            };
        }
    }

    pub(super) fn write_to(&self, connection: &mut Connection) -> Result<(), SaveError> {
        let transaction = connection.transaction()?;
        for (kind, prefix) in &self.cleared_prefixes {
            let sql = "DELETE FROM rows WHERE kind = ?1 AND key >= ?2 AND key < ?2 || char(1114111)";
            transaction.prepare_cached(sql)?.execute(params![kind, prefix])?;
        }
        for ((kind, key), data) in &self.rows {
            match data {
                Some(data) => transaction
                    .prepare_cached("INSERT OR REPLACE INTO rows VALUES (?1, ?2, ?3, ?4)")?
                    .execute(params![kind, key, row_checksum(kind, key, data), data])?,
                None => transaction
                    .prepare_cached("DELETE FROM rows WHERE kind = ?1 AND key = ?2")?
                    .execute(params![kind, key])?,
            };
        }
        Ok(transaction.commit()?)
    }
}
