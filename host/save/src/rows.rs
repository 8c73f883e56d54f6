//! The kinds of rows in a save. Each row is a type of the schema, as MessagePack with field names, packed with LZ4.

use mortar_data::{ChunkPos, WorldId};
use mortar_nav::save::SavedField;
use mortar_runtime::save::{GeneratorFile, Record, Saved};
use mortar_world::{
    OwnerId,
    blocks::StoredChunk,
    save::{EntityPage, Person},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use crate::{
    SaveError, SaveReader,
    convert::{Header, Persist},
    old_chests::OldChests,
    schema::{v1, v2},
    version::Version,
};

/// What one kind of row holds.
pub trait RowValue: Persist {
    const KIND: &str;
    type Format1: DeserializeOwned + Into<Self::Stored>;
}

macro_rules! row_kinds {
    ($($constant:ident = $kind:literal: $case:ident($live:ty) from $format1:ty;)*) => {
        $(
            pub const $constant: &str = $kind;

            impl RowValue for $live {
                const KIND: &str = $kind;
                type Format1 = $format1;
            }
        )*

        pub const KINDS: &[&str] = &[$($kind),*];

        /// A row of any kind.
        #[derive(Debug)]
        pub enum Row {
            $($case(Box<$live>)),*
        }

        impl Row {
            pub fn decode(kind: &str, row: &[u8], version: Version) -> Result<Self, SaveError> {
                match kind {
                    $($kind => decode(row, version).map(|value| Self::$case(Box::new(value))),)*
                    _ => Err(SaveError::Damaged(format!("there is no kind of row called {kind:.40}"))),
                }
            }

            pub fn encode(&self) -> Result<Vec<u8>, SaveError> {
                match self {
                    $(Self::$case(value) => encode(&**value),)*
                }
            }

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$case(_) => $kind,)*
                }
            }
        }
    };
}

row_kinds! {
    HEADER = "header": Header(Header) from v1::Header;
    CHUNK = "chunk": Chunk(StoredChunk) from v1::Chunk;
    SECTIONS = "sections": Sections((WorldId, ChunkPos, u32)) from v1::WrittenSections;
    ENTITIES = "entities": Entities(EntityPage) from v1::EntityPage;
    PERSON = "person": Person(Person) from v1::Person;
    PLUGIN = "plugin": Plugin(Record) from v1::Plugin;
    PLUGIN_STATE = "plugin-state": PluginState((OwnerId, String, ByteBuf)) from v1::PluginState;
    FIELD = "field": Field((OwnerId, String, SavedField)) from v1::PluginField;
    FIELD_TILE = "field-tile": FieldTile(ByteBuf) from v1::FieldTile;
    GENERATOR = "generator": Generator(GeneratorFile) from v2::Generator;
}

/// Reads all of a save but its chunks. Gives `None` for one that nothing has been written to.
pub fn read(reader: &SaveReader, version: Version) -> Result<Option<Saved>, SaveError> {
    if reader.is_empty()? {
        return Ok(None);
    }
    let Header { world, runtime } = decode(&reader.row(HEADER, "")?.ok_or_else(|| missing("the header"))?, version)?;
    // They are part of their chunks once the save is migrated, but damage to them should be named before that.
    OldChests::read(reader, version)?;
    Ok(Some(Saved {
        universe: mortar_world::save::Saved {
            header: world,
            written_sections: all(reader, version)?,
            entity_pages: all(reader, version)?,
            people: all(reader, version)?,
        },
        header: runtime,
        records: all(reader, version)?,
        stored: all(reader, version)?,
        fields: all(reader, version)?,
        field_tiles: all(reader, version)?,
        generators: all(reader, version)?,
    }))
}

fn all<T: RowValue>(reader: &SaveReader, version: Version) -> Result<Vec<T>, SaveError> {
    let rows = reader.rows(T::KIND)?;
    rows.iter().map(|(key, row)| decode(row, version).map_err(|cause| in_row(T::KIND, key, cause))).collect()
}

/// Adds to damage which row it is in.
pub fn in_row(kind: &str, key: &str, cause: SaveError) -> SaveError {
    match cause {
        SaveError::Damaged(cause) => SaveError::Damaged(format!("the row {kind} {key:.200}: {cause}")),
        other => other,
    }
}

/// Makes a row of the current format.
pub fn encode(value: &impl RowValue) -> Result<Vec<u8>, SaveError> {
    pack(&value.store())
}

/// Reads a row of a save of that version.
pub fn decode<T: RowValue>(row: &[u8], version: Version) -> Result<T, SaveError> {
    let stored = if version.format == 1 { unpack::<T::Format1>(row)?.into() } else { unpack(row)? };
    T::load(stored, version.data_version).map_err(SaveError::Damaged)
}

pub fn pack(stored: &impl Serialize) -> Result<Vec<u8>, SaveError> {
    let bytes = rmp_serde::to_vec_named(stored).map_err(|cause| SaveError::Disk(cause.to_string()))?;
    Ok(lz4_flex::compress_prepend_size(&bytes))
}

pub fn unpack<T: DeserializeOwned>(row: &[u8]) -> Result<T, SaveError> {
    let bytes = lz4_flex::decompress_size_prepended(row).map_err(|cause| SaveError::Damaged(cause.to_string()))?;
    rmp_serde::from_slice(&bytes).map_err(|cause| SaveError::Damaged(cause.to_string()))
}

pub fn missing(what: &str) -> SaveError {
    SaveError::Damaged(format!("{what} is missing"))
}

pub fn chunk_key(world: WorldId, pos: ChunkPos) -> String {
    format!("{}/{}/{}", world.0, pos.x, pos.z)
}

/// It is padded, so that rows come back in order.
pub fn number_key(number: usize) -> String {
    format!("{number:05}")
}

pub fn plugins_key(owner: OwnerId, key: &str) -> String {
    format!("{}/{key}", owner.0)
}

pub fn tile_key(fingerprint: u128) -> String {
    format!("{fingerprint:032x}")
}
