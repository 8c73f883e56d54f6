//! Builds world files by hand, following the formats' public descriptions.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use mortar_data::{BlockPos, BlockState, ChunkPos};
use mortar_nbt::{CompoundWriter, kind};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{FormatError, Template, open_template};

pub const V1_12: i32 = 1343;
pub const V1_13: i32 = 1631;
pub const V1_15: i32 = 2230;
pub const V1_16: i32 = 2586;
pub const V1_21: i32 = 4671;
/// The first with `id` and `properties` in a palette.
pub const V26_3: i32 = 5006;

pub const GZIP: u8 = 1;
pub const ZLIB: u8 = 2;
pub const UNCOMPRESSED: u8 = 3;
pub const LZ4: u8 = 4;

pub fn tags() -> CompoundWriter {
    CompoundWriter::default()
}

/// A Sponge version 2 file, not compressed.
pub fn sponge_v2(data_version: i32, size: [u16; 3], palette: &[&str], data: &[u8]) -> Vec<u8> {
    let palette = palette.iter().zip(0..).fold(tags(), |entries, (state, index)| entries.int(state, index));
    let sized = tags().short("Width", size[0]).short("Height", size[1]).short("Length", size[2]);
    let versioned = sized.int("Version", 2).int("DataVersion", data_version);
    versioned.compound("Palette", palette).byte_array("BlockData", data).into_document()
}

/// A structure file, not compressed.
pub fn structure(data_version: i32, size: [i32; 3], palette: &[&str], blocks: &[([i32; 3], i32)]) -> Vec<u8> {
    (tags().int("DataVersion", data_version).vector("size", size))
        .list("palette", palette.iter().copied().map(palette_entry))
        .list("blocks", blocks.iter().map(|&(pos, state)| tags().vector("pos", pos).int("state", state)))
        .into_document()
}

/// From `name` or `name key=value`.
pub fn palette_entry(text: &str) -> CompoundWriter {
    let (name, property) = text.split_once(' ').unwrap_or((text, ""));
    let entry = tags().string("Name", name);
    match property.split_once('=') {
        Some((key, value)) => entry.compound("Properties", tags().string(key, value)),
        None => entry,
    }
}

/// A finished chunk of 1.21 with one section full of one block.
pub fn solid_chunk(section_y: i32, block: &str) -> CompoundWriter {
    chunk(V1_21, section_y, &[block], |_| 0)
}

/// A finished chunk with one section, laid out and packed as `data_version` does it.
pub fn chunk(data_version: i32, y: i32, palette: &[&str], index_at: impl Fn(usize) -> usize) -> CompoundWriter {
    let bits = (4_usize..).find(|bits| 1 << bits >= palette.len()).unwrap();
    let mut words = Vec::new();
    for block in 0..4096 {
        let per_word = 64 / bits;
        let start = if data_version < V1_16 { block * bits } else { block / per_word * 64 + block % per_word * bits };
        words.resize((start + bits).div_ceil(64), 0);
        for bit in 0..bits {
            words[(start + bit) / 64] |= (index_at(block) as u64 >> bit & 1) << ((start + bit) % 64);
        }
    }
    let entries = palette.iter().copied().map(palette_entry);
    let section = tags().entry(kind::BYTE, "Y", &[&[y as u8]]);
    let root = tags().int("DataVersion", data_version);
    if data_version > V1_16 {
        let section = section.compound("block_states", tags().list("palette", entries).longs("data", &words));
        return root.string("Status", "minecraft:full").list("sections", [section]);
    }
    let status = if data_version == V1_13 { "postprocessed" } else { "full" };
    let section = section.list("Palette", entries).longs("BlockStates", &words);
    root.compound("Level", tags().string("Status", status).list("Sections", [section]))
}

/// Each chunk is its slot (x + 32 z), its scheme and its packed data. The last sector is not padded.
pub fn region(chunks: &[(usize, u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for (slot, scheme, data) in chunks {
        file.resize(file.len().next_multiple_of(4096), 0);
        let location = ((file.len() / 4096) << 8 | (data.len() + 5).div_ceil(4096)) as u32;
        file[slot * 4..][..4].copy_from_slice(&location.to_be_bytes());
        file.extend((data.len() as u32 + 1).to_be_bytes());
        file.push(*scheme);
        file.extend(data);
    }
    file
}

pub fn zlib_region(chunks: impl IntoIterator<Item = (usize, CompoundWriter)>) -> Vec<u8> {
    region(&chunks.into_iter().map(|(slot, chunk)| (slot, ZLIB, zlib(&chunk.into_document()))).collect::<Vec<_>>())
}

/// One chunk, at the region's corner, with `block` from y=0 to y=15.
pub fn solid_region(block: &str) -> Vec<u8> {
    zlib_region([(0, solid_chunk(0, block))])
}

pub fn stone_region() -> Vec<u8> {
    solid_region("stone")
}

pub fn level_dat(data: CompoundWriter) -> Vec<u8> {
    gzip(&tags().compound("Data", data).into_document())
}

pub fn level_with_spawn(x: i32, y: i32, z: i32) -> Vec<u8> {
    level_dat(tags().int("SpawnX", x).int("SpawnY", y).int("SpawnZ", z))
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(CompressionMethod::Deflated, files)
}

/// A name that ends in a slash is a folder.
pub fn zip_with(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Where `part` first is in `bytes`.
pub fn find(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A stored block, a compressed one, and the empty one that ends the stream. Checksums are left at zero.
pub fn lz4(bytes: &[u8]) -> Vec<u8> {
    let block = |token: u8, data: &[u8], unpacked_len: usize| {
        let numbers = [data.len() as u32, unpacked_len as u32, 0].map(u32::to_le_bytes);
        [b"LZ4Block", &[token][..], numbers.as_flattened(), data].concat()
    };
    let (head, tail) = bytes.split_at(10);
    [block(0x16, head, 10), block(0x26, &lz4_flex::block::compress(tail), tail.len()), block(0x16, &[], 0)].concat()
}

pub fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// For the formats that are read whole. The file has no extension, so only its content can tell.
pub fn open_bytes(bytes: &[u8]) -> Result<Template, FormatError> {
    open_template(&folder(&[("template", bytes)]).path().join("template"))
}

/// The same files as a folder and as a zip archive. Each path is valid while its `TempDir` lives.
pub fn folder_and_zip(files: &[(&str, &[u8])]) -> [(TempDir, PathBuf); 2] {
    let (plain, zipped) = (folder(files), folder(&[("map.zip", &zip(files))]));
    let (plain_path, zip_path) = (plain.path().to_owned(), zipped.path().join("map.zip"));
    [(plain, plain_path), (zipped, zip_path)]
}

#[track_caller]
pub fn chunk_error(template: &Template, x: i32, z: i32) -> String {
    template.terrain.chunk(ChunkPos::new(x, z)).map(|chunk| chunk.is_some()).unwrap_err()
}

pub fn block_at(template: &Template, x: i32, y: i32, z: i32) -> BlockState {
    let pos = BlockPos::new(x, y, z);
    template.terrain.chunk(pos.chunk()).unwrap().map(|chunk| chunk.get(pos)).unwrap_or_default()
}

pub fn block(text: &str) -> BlockState {
    BlockState::parse(text).unwrap()
}

pub fn refusal(path: &Path) -> String {
    open_template(path).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

/// Adds a list of strings to a compound.
pub fn strings(compound: CompoundWriter, name: &str, texts: &[&str]) -> CompoundWriter {
    let string = |text: &&str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let payload: Vec<u8> = texts.iter().flat_map(string).collect();
    compound.entry(kind::LIST, name, &[&[kind::STRING], &(texts.len() as u32).to_be_bytes(), &payload])
}

/// After every chunk was read twice.
pub fn all_warnings(template: &Template) -> Vec<String> {
    let mut warnings = template.warnings.clone();
    for pos in template.terrain.chunk_positions().repeat(2) {
        template.terrain.chunk(pos).unwrap();
        warnings.extend(template.terrain.take_warnings());
    }
    warnings
}

pub fn from_snbt(snbt: &str) -> CompoundWriter {
    let value = mortar_nbt::Value::parse(snbt).unwrap();
    value.as_map().unwrap().iter().fold(tags(), |all, (name, tag)| all.value(name, tag))
}

/// A chunk full of `block` from y=0 to y=15, with block entities from 1 2 3 upwards.
pub fn chunk_holding(data_version: i32, block: &str, entities: &[&str]) -> CompoundWriter {
    let entities = entities.iter().zip(2..).map(|(snbt, y)| from_snbt(snbt).int("x", 1).int("y", y).int("z", 3));
    if data_version > V1_16 {
        return chunk(data_version, 0, &[block], |_| 0).list("block_entities", entities);
    }
    let section = tags().int("Y", 0).list("Palette", [palette_entry(block)]);
    let level = tags().string("Status", "full").list("Sections", [section]).list("TileEntities", entities);
    tags().int("DataVersion", data_version).compound("Level", level)
}
