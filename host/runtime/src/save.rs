//! The whole simulation as plain values, for a save or a recording. See [`mortar_world::save`].

use std::collections::{BTreeMap, VecDeque};

use mortar_data::{Error, Result};
use mortar_nav::{
    Field,
    save::{SavedField, Tiles},
};
use mortar_world::OwnerId;

use crate::{
    PluginState, QueuedLine, Runtime, faults,
    table::{Bytes, Table},
};

pub use crate::{
    generators::GeneratorFile,
    inbox::{Inbox, PendingEvent},
    plugin_state::{Record, Subscription, Timer},
};

#[derive(Clone, Debug)]
pub struct Header {
    pub seed: u64,
    pub console_lines: VecDeque<QueuedLine>,
}

/// What changed since the last time, all from one moment between two turns.
pub struct Changes {
    pub universe: mortar_world::save::Changes,
    pub header: Header,
    /// By [`OwnerId`].
    pub records: Vec<Record>,
    /// `None` for a key that was removed.
    pub stored: Vec<(OwnerId, String, Option<Bytes>)>,
    /// All of them, since a copy is cheap and tells which of its tiles are new.
    pub fields: Vec<(OwnerId, String, Field)>,
    /// All that some world was made with.
    pub generators: Vec<GeneratorFile>,
}

#[derive(Clone, Debug)]
pub struct Saved {
    pub universe: mortar_world::save::Saved,
    pub header: Header,
    pub records: Vec<Record>,
    pub stored: Vec<(OwnerId, String, serde_bytes::ByteBuf)>,
    pub fields: Vec<(OwnerId, String, SavedField)>,
    pub field_tiles: Vec<serde_bytes::ByteBuf>,
    pub generators: Vec<GeneratorFile>,
}

impl Runtime {
    pub fn take_changes(&mut self, serial: u64) -> Changes {
        let (mut stored, mut fields) = (Vec::new(), Vec::new());
        for (number, plugin) in (0..).zip(&mut self.core.plugins) {
            stored.extend(plugin.store.take_unsaved().into_iter().map(|(key, value)| (OwnerId(number), key, value)));
            fields.extend(plugin.fields.iter().map(|(key, field)| (OwnerId(number), key.clone(), field.clone())));
        }
        Changes {
            universe: self.core.universe.take_changes(serial),
            header: Header { seed: self.core.seed, console_lines: self.core.console_lines.clone() },
            records: self.core.plugins.iter().map(|plugin| plugin.record.clone()).collect(),
            stored,
            fields,
            generators: self.core.generators.in_use(&self.core.universe.worlds),
        }
    }

    /// Makes the next changes hold everything that is in memory.
    pub fn mark_all_unsaved(&mut self) {
        self.core.universe.mark_all_unsaved();
        self.core.plugins.iter_mut().for_each(|plugin| plugin.store.mark_all_unsaved());
    }

    /// Fills a new runtime. Its plugins run again once each is [loaded](Self::load).
    pub fn restore(&mut self, saved: Saved) -> Result<()> {
        let Saved { universe, header, records, stored, fields, field_tiles, generators } = saved;
        self.core.generators.restore(generators);
        let mut stores = vec![Vec::new(); records.len()];
        for (owner, key, value) in stored {
            let store = stores.get_mut(usize::from(owner.0));
            let store = store.ok_or_else(|| Error::Invalid(format!("plugin {} has state but no record", owner.0)))?;
            store.push((key, value.into_vec().into()));
        }
        for (mut record, store) in records.into_iter().zip(stores) {
            record.exchanges.give_up_on_http();
            let owner = self.add_plugin(PluginState { record, store: Table::restored(store), fields: BTreeMap::new() });
            faults::recall(self, owner);
        }
        let tiles = Tiles::from_bytes(field_tiles.iter().map(|bytes| bytes.as_slice())).map_err(Error::Invalid)?;
        for (owner, key, field) in fields {
            let field = Field::restored(field, &tiles, &mut self.core.solver).map_err(Error::Invalid)?;
            let plugin = self.core.plugins.get_mut(usize::from(owner.0));
            let plugin =
                plugin.ok_or_else(|| Error::Invalid(format!("plugin {} has a field but no record", owner.0)))?;
            plugin.fields.insert(key, field);
        }
        (self.core.seed, self.core.console_lines) = (header.seed, header.console_lines);
        self.core.universe.restore(universe)
    }
}
