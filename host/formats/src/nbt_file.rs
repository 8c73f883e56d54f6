//! Reads the templates that are one NBT document: schematics and structures.

use std::path::Path;

use mortar_nbt::{Compound, Tag};
use mortar_world::FixedTerrain;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    compression::MIB,
    error::{CONVERT_SCHEMATIC, Cause, EXPECTED},
    schematic::read_schematic,
    sniff::Foreign,
    source::Source,
    structure::read_structure,
    warnings::Warnings,
};

/// Packed and unpacked.
pub(crate) const MAX_FILE_BYTES: usize = 256 * MIB;

/// Where a document keeps its blocks.
pub(crate) enum Blocks<'a> {
    Schematic(Compound<'a>),
    Structure(Compound<'a>),
    /// It is a `level.dat`.
    InRegions,
    Nowhere,
}

impl<'a> Blocks<'a> {
    /// Fails for a format that has blocks but is not read.
    pub fn of(root: Compound<'a>) -> Result<Self, Cause> {
        for entry in root.entries() {
            return match entry {
                ("Schematic", Tag::Compound(schematic)) => Ok(Self::Schematic(schematic)),
                ("BlockData" | "Palette", _) | ("Blocks", Tag::Compound(_)) => Ok(Self::Schematic(root)),
                ("blocks" | "size", _) => Ok(Self::Structure(root)),
                ("Blocks", Tag::ByteArray(_)) => Err(Cause::TooOld(CONVERT_SCHEMATIC)),
                ("Regions", _) => Err(Foreign::Litematica.into()),
                ("Data", Tag::Compound(_)) => Ok(Self::InRegions),
                _ => continue,
            };
        }
        Ok(Self::Nowhere)
    }
}

pub(crate) fn read_nbt_file(source: &Source, name: &Path, warnings: &Warnings) -> Result<FixedTerrain, Cause> {
    let document = source.read_unpacked(name, MAX_FILE_BYTES)?;
    let canvas = match Blocks::of(mortar_nbt::parse(&document)?)? {
        Blocks::Schematic(schematic) => read_schematic(schematic, warnings),
        Blocks::Structure(structure) => read_structure(structure, warnings),
        Blocks::InRegions => Err(Cause::Unsupported("it is a world's level.dat; give its folder instead".into())),
        Blocks::Nowhere => Err(Cause::Unsupported(format!("it holds no blocks; {EXPECTED}"))),
    }?;
    // Saves store the fingerprint to notice another map, so later versions of Mortar must compute the same one.
    Ok(canvas.into_terrain(xxh3_64(&document)))
}
