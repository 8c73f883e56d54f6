use mortar_data::Error;

use super::MAX_KEY_BYTES;
use crate::{
    bindings::mortar::plugin::timers::Host,
    context::{Answer, Context, check_size},
    plugin_state::Timer,
};

const LIMIT: (usize, &str) = (10_000, "timers");

impl Host for Context {
    fn set(&mut self, name: String, delay_ticks: u64, period_ticks: Option<u64>) -> Answer<()> {
        self.writing(500 + name.len(), |this| {
            check_size("a timer's name", name.len(), MAX_KEY_BYTES)?;
            if period_ticks == Some(0) {
                return Err(Error::Invalid("a timer's period is at least 1 tick".to_owned()));
            }
            let timer = Timer { due_tick: this.universe().tick().saturating_add(delay_ticks.max(1)), period_ticks };
            this.replace_entry(|record| &mut record.timers, (name, Some(timer)), LIMIT)
        })
    }

    fn cancel(&mut self, name: String) -> wasmtime::Result<()> {
        self.writing(500 + name.len(), |this| this.replace_entry(|record| &mut record.timers, (name, None), LIMIT))
            .map(drop)
    }

    fn remaining_ticks(&mut self, name: String) -> wasmtime::Result<Option<u64>> {
        self.begin_read(name.len())?;
        Ok(self.plugin().record.timers.get(&name).map(|timer| timer.due_tick.saturating_sub(self.core.universe.tick())))
    }
}
