//! The settings in force, and the file that they come from.

use mortar_sdk::{Error, prelude::*};

use crate::settings::{self, Changes, FILE, Key, Settings};

const MOST_UNUSED_KEYS_NAMED: usize = 5;

pub struct ConfigFile {
    changes: Durable<Changes>,
    pub settings: Settings,
}

impl ConfigFile {
    pub fn open() -> Result<Self> {
        let changes = Durable::open("settings")?;
        Ok(Self { settings: Settings::with(&changes), changes })
    }

    /// Reads the file and reports on it. If it cannot be used, the settings stay as they were.
    pub fn read(&mut self) -> bool {
        let reading = match bytes() {
            Ok(bytes) => settings::read(&bytes),
            Err(cause) => {
                let (file, message) = (FILE.to_owned(), cause.to_string());
                let severity = config::Severity::Error;
                config::report(&[config::Problem { severity, file, line: None, message, suggestion: None }]);
                return false;
            }
        };
        config::report(&reading.problems);
        if !reading.unused.is_empty() {
            let named = reading.unused[..reading.unused.len().min(MOST_UNUSED_KEYS_NAMED)].join(", ");
            let more = if reading.unused.len() > MOST_UNUSED_KEYS_NAMED { " and others" } else { "" };
            log::info(format_args!(
                "{FILE}: {} of LethalBreed's keys do nothing here: {named}{more}",
                reading.unused.len()
            ));
        }
        reading.changes.map(|changes| self.adopt(changes)).is_some()
    }

    /// Writes one value to the file, and takes up the file as it then is.
    pub fn write(&mut self, key: &Key, value: f64) -> Result {
        let edited = settings::with_value(&bytes()?, key, value).map_err(Failure::new)?;
        files::write(FILE, &edited)?;
        settings::read(&edited).changes.into_iter().for_each(|changes| self.adopt(changes));
        Ok(())
    }

    fn adopt(&mut self, changes: Changes) {
        if changes != *self.changes {
            self.settings = Settings::with(&changes);
            self.changes.set(changes);
        }
    }
}

/// A missing file is an empty one.
fn bytes() -> Result<Vec<u8>> {
    match files::read(FILE) {
        Err(Error::NotFound(_)) => Ok(Vec::new()),
        other => Ok(other?),
    }
}
