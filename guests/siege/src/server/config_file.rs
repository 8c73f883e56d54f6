//! The settings in force, and the file that they come from.

use mortar_sdk::{
    Error,
    content::{self, Allowance, fuel_to_parse, weight},
    prelude::*,
    text::verbatim,
};

use crate::settings::{self, Changes, FILE, Key, Settings};

const MOST_UNUSED_KEYS_NAMED: usize = 5;
const PARSES_PER_WRITE: u64 = 3;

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
        if bytes.as_deref().is_some_and(content::is_blank) {
            return Err(unchanged("it is empty, as in mid-upload. Write `{}` in it, or remove it"));
        }
        let edited = settings::with_value(&bytes.unwrap_or_default(), key, value).map_err(|cause| unchanged(&cause))?;
        files::write(FILE, &edited).map_err(|cause| unchanged(cause.message()))?;
        settings::skim(&edited).changes.into_iter().for_each(|changes| self.adopt(changes));
        Ok(())
    }

    /// Does as [`write`](Self::write) does, but refuses a file that a tick's fuel could not parse.
    pub fn write_within_a_tick(&mut self, key: &Key, value: f64) -> Result {
        let fuel = files::read(FILE).map_or(0, |bytes| PARSES_PER_WRITE * fuel_to_parse(weight(&bytes)));
        if !Allowance::of_this_call().covers(fuel) {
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
            other => Some(other.map_err(|cause| content::unreadable(FILE, &cause))?),
        };
        if bytes.as_deref().is_none_or(content::is_blank) && !self.changes.is_empty() {
            return Err(content::lost_settings(FILE));
        }
        Ok(bytes)
    }
}
