//! The settings in force, and the file that they come from.

use game_kit::data_files;
use mortar_sdk::{Error, prelude::*, text::verbatim};

use crate::settings::{self, Changes, FILE, Key, Settings};

const MOST_UNUSED_KEYS_NAMED: usize = 5;
/// The mod's own file, with all of its keys, is within both.
const MOST_BYTES_IN_A_TICK: usize = 16 * 1_024;
const MOST_KEYS_IN_A_TICK: usize = 400;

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
        let reading = match self.bytes() {
            Ok(bytes) => settings::read(&bytes.unwrap_or_default()),
            Err(problem) => {
                config::report([&problem]);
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
        let unchanged =
            |cause: &str| Failure::new(verbatim(format_args!("plugins/Siege/{FILE} is unchanged: {cause}")));
        let bytes = self.bytes().map_err(|problem| unchanged(&problem.to_string()))?;
        if bytes.as_deref().is_some_and(data_files::is_blank) {
            return Err(unchanged("it is empty, as in mid-upload. Write `{}` in it, or remove it"));
        }
        let edited = settings::with_value(&bytes.unwrap_or_default(), key, value).map_err(|cause| unchanged(&cause))?;
        files::write(FILE, &edited).map_err(|cause| unchanged(cause.message()))?;
        settings::skim(&edited).changes.into_iter().for_each(|changes| self.adopt(changes));
        Ok(())
    }

    /// Does as [`write`](Self::write) does, but refuses a file that a tick's fuel could not parse.
    pub fn write_within_a_tick(&mut self, key: &Key, value: f64) -> Result {
        let keys = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b':').count();
        if files::read(FILE).is_ok_and(|bytes| bytes.len() > MOST_BYTES_IN_A_TICK || keys(&bytes) > MOST_KEYS_IN_A_TICK)
        {
            fail!(
                "plugins/Siege/{FILE} is too large for the screen. Type `siege config {} {}`",
                key.name(),
                key.spell(value)
            );
        }
        self.write(key, value)
    }

    fn adopt(&mut self, changes: Changes) {
        if changes != *self.changes {
            self.settings = Settings::with(&changes);
            self.changes.set(changes);
        }
    }

    /// Reads the file. Returns `None` if there is none, and nothing of an earlier one to lose.
    fn bytes(&self) -> Result<Option<Vec<u8>>, config::Problem> {
        let bytes = match files::read(FILE) {
            Err(Error::NotFound(_)) => None,
            other => Some(other.map_err(|cause| data_files::unreadable(FILE, &cause))?),
        };
        if bytes.as_deref().is_none_or(data_files::is_blank) && !self.changes.is_empty() {
            return Err(data_files::lost_settings(FILE));
        }
        Ok(bytes)
    }
}
