//! A whole game as one value, for the start of a recording.

use mortar_runtime::save::Saved;
use serde::{Deserialize, Serialize};

use super::{Header, Persist};
use crate::schema::v2;

/// Every row of a save but its chunks.
#[derive(Serialize, Deserialize)]
pub struct Game {
    header: v2::Header,
    written_sections: Vec<v2::WrittenSections>,
    entity_pages: Vec<v2::EntityPage>,
    people: Vec<v2::Person>,
    plugins: Vec<v2::Plugin>,
    plugin_state: Vec<v2::PluginState>,
    fields: Vec<v2::PluginField>,
    field_tiles: Vec<v2::FieldTile>,
    generators: Vec<v2::Generator>,
}

impl Persist for Saved {
    type Stored = Game;

    fn store(&self) -> Game {
        let Self { universe, header: runtime, records, stored, fields, field_tiles, generators } = self;
        let mortar_world::save::Saved { header: world, written_sections, entity_pages, people } = universe;
        Game {
            header: Header { world: world.clone(), runtime: runtime.clone() }.store(),
            written_sections: written_sections.store(),
            entity_pages: entity_pages.store(),
            people: people.store(),
            plugins: records.store(),
            plugin_state: stored.store(),
            fields: fields.store(),
            field_tiles: field_tiles.store(),
            generators: generators.store(),
        }
    }

    fn load(game: Game, data_version: i32) -> Result<Self, String> {
        let Header { world, runtime } = Header::load(game.header, data_version)?;
        Ok(Self {
            universe: mortar_world::save::Saved {
                header: world,
                written_sections: Persist::load(game.written_sections, data_version)?,
                entity_pages: Persist::load(game.entity_pages, data_version)?,
                people: Persist::load(game.people, data_version)?,
            },
            header: runtime,
            records: Persist::load(game.plugins, data_version)?,
            stored: Persist::load(game.plugin_state, data_version)?,
            fields: Persist::load(game.fields, data_version)?,
            field_tiles: game.field_tiles,
            generators: Persist::load(game.generators, data_version)?,
        })
    }
}
