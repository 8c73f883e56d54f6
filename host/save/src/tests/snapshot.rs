//! `format2.txt` holds rows that fill every field and case of format 2. Each is a heading, with the checksum of its
//! MessagePack, and then its value as JSON. The rows must come back the same from the simulation's types and the disk's.

use std::{collections::BTreeSet, env, fs};

use mortar_data::{ChunkPos, DATA_VERSION, WorldId};
use mortar_nav::save::SavedField;
use mortar_runtime::save::{GeneratorFile, Record};
use mortar_world::{
    OwnerId,
    blocks::StoredChunk,
    save::{EntityPage, Person},
};
use serde::Deserialize as _;
use serde_bytes::ByteBuf;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::coverage::Coverage;
use crate::{convert::Header, rows::*};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/format2.txt");
const WIDTH: usize = 120;
const WHAT_TO_DO: &str = "The stored form of the save has changed.
If that was not meant, undo it: a field that is renamed in the simulation keeps its stored name, with `as` in convert/.
If a released Mortar writes this format, leave it alone: add the next one to schema/, with a migration.
Otherwise give the new field or case a value in host/save/src/tests/format2.txt, run this test with
MORTAR_UPDATE_SNAPSHOT=1, and read what changed in that file.";

#[test]
fn format_2_is_stored_as_the_snapshot_shows() {
    let (snapshot, coverage) = (fs::read_to_string(FILE).unwrap().replace('\r', ""), Coverage::default());
    let (mut rendered, mut kinds) = (String::new(), BTreeSet::new());
    for block in snapshot.split("== ").skip(1) {
        let (heading, json) = block.split_once('\n').unwrap();
        let kind = heading.split(' ').next().unwrap();
        let render = match kind {
            HEADER => render::<Header>,
            CHUNK => render::<StoredChunk>,
            SECTIONS => render::<(WorldId, ChunkPos, u32)>,
            ENTITIES => render::<EntityPage>,
            PERSON => render::<Person>,
            PLUGIN => render::<Record>,
            PLUGIN_STATE => render::<(OwnerId, String, ByteBuf)>,
            FIELD => render::<(OwnerId, String, SavedField)>,
            FIELD_TILE => render::<ByteBuf>,
            GENERATOR => render::<GeneratorFile>,
            _ => panic!("this test does not know the kind {kind}\n{WHAT_TO_DO}"),
        };
        rendered += &render(serde_json::from_str(json).unwrap(), &coverage);
        kinds.insert(kind);
    }
    assert_eq!(kinds, KINDS.iter().copied().collect(), "{WHAT_TO_DO}");
    assert!(coverage.unfilled().is_empty(), "no row fills {:?}\n{WHAT_TO_DO}", coverage.unfilled());
    if env::var_os("MORTAR_UPDATE_SNAPSHOT").is_some() {
        return fs::write(FILE, rendered).unwrap();
    }
    for (number, (now, then)) in (1..).zip(rendered.lines().zip(snapshot.lines())) {
        assert_eq!(now, then, "line {number} of format2.txt\n{WHAT_TO_DO}");
    }
    assert_eq!(rendered.len(), snapshot.len(), "{WHAT_TO_DO}");
}

#[test]
fn rows_keep_their_keys() {
    assert_eq!(chunk_key(WorldId(2), ChunkPos::new(-3, 4)), "2/-3/4");
    assert_eq!(number_key(12), "00012");
    assert_eq!(plugins_key(OwnerId(3), "s:a/b"), "3/s:a/b");
    assert_eq!(tile_key(0xab), "000000000000000000000000000000ab");
}

fn render<T: RowValue>(json: Value, coverage: &Coverage) -> String {
    let stored = T::Stored::deserialize(coverage.reader(json));
    let live = stored.map_err(|cause| cause.to_string()).and_then(|stored| T::load(stored, DATA_VERSION));
    let row = encode(&live.unwrap_or_else(|cause| panic!("a row {}: {cause}\n{WHAT_TO_DO}", T::KIND))).unwrap();
    let checksum = xxh3_64(&lz4_flex::decompress_size_prepended(&row).unwrap());
    let read_back = serde_json::to_value(unpack::<T::Stored>(&row).unwrap()).unwrap();
    format!("== {} {checksum:016x}\n{}\n\n", T::KIND, laid_out(&read_back, 0))
}

/// Keeps a value on one line if it fits.
fn laid_out(value: &Value, depth: usize) -> String {
    let inner = |value| laid_out(value, depth + 1);
    let (open, close, parts): (_, _, Vec<String>) = match value {
        Value::Array(values) => ('[', ']', values.iter().map(inner).collect()),
        Value::Object(map) => {
            ('{', '}', map.iter().map(|(key, value)| format!("{}: {}", Value::from(&**key), inner(value))).collect())
        }
        plain => return plain.to_string(),
    };
    let (line, indent) = (parts.join(", "), "  ".repeat(depth));
    if indent.len() + line.len() < WIDTH && !line.contains('\n') {
        format!("{open}{line}{close}")
    } else {
        format!("{open}\n{indent}  {}\n{indent}{close}", parts.join(&format!(",\n{indent}  ")))
    }
}
