//! Tells what kind of template a path holds, and opens it.

use std::{
    fmt,
    fs::{self, File},
    io::Read,
    path::Path,
    sync::Arc,
};

use mortar_world::{FixedTerrain, Terrain};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    FormatError,
    anvil::{self, AnvilTerrain},
    canvas::Canvas,
    compression::{GZIP_MAGIC, MIB, read_unpacked},
    error::{CONVERT_SCHEMATIC, Cause},
    nbt::{self, Compound, Tag},
    schematic::read_schematic,
    structure::read_structure,
    warnings::Warnings,
};

/// For a schematic or structure, packed and unpacked.
const MAX_FILE_BYTES: usize = 256 * MIB;
const EXPECTED: &str = "expected a world folder, a region (.mca), a Sponge schematic (.schem) or a structure (.nbt)";

/// The blocks that worlds can start from.
pub struct Template {
    pub terrain: Arc<dyn Terrain>,
    /// What opening had to guess, such as stone for an unknown block.
    /// Chunks that are read later report through [`Terrain::take_warnings`].
    pub warnings: Vec<String>,
}

/// Opens an Anvil world folder, one region file, a Sponge schematic or a structure, whatever its extension.
///
/// Anvil chunks are read when the terrain is asked for them; the other formats are read whole. Nothing is written.
pub fn open_template(path: &Path) -> Result<Template, FormatError> {
    let in_file = |cause: Cause| cause.in_file(path);
    let warnings = Warnings::new(path);
    match container(path).map_err(in_file)? {
        Container::Folder => AnvilTerrain::open_folder(path, warnings).map(Template::from_anvil),
        Container::Region => AnvilTerrain::open_region(path, warnings).map(Template::from_anvil),
        Container::Nbt => {
            let terrain = read_nbt_file(path, &warnings).map_err(in_file)?;
            Ok(Template { terrain: Arc::new(terrain), warnings: warnings.take() })
        }
    }
}

impl Template {
    fn from_anvil(terrain: AnvilTerrain) -> Self {
        Self { warnings: terrain.take_warnings(), terrain: Arc::new(terrain) }
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Template").field("warnings", &self.warnings).finish_non_exhaustive()
    }
}

enum Container {
    Folder,
    Region,
    Nbt,
}

fn container(path: &Path) -> Result<Container, Cause> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Ok(Container::Folder);
    }
    // Opening a pipe would block.
    if !metadata.is_file() {
        return Err(Cause::Unsupported(format!("it is neither a file nor a folder; {EXPECTED}")));
    }
    let mut start = Vec::new();
    File::open(path)?.take(2).read_to_end(&mut start)?;
    let is_named_region = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mca"));
    match start.as_slice() {
        [] | [_] => Err(Cause::Truncated("the file is empty".into())),
        GZIP_MAGIC | [nbt::kind::COMPOUND, _] => Ok(Container::Nbt),
        b"PK" => Err(Cause::Unsupported("it is a zip archive; unpack it first".into())),
        // A region has no magic number. It starts with the top byte of an offset, which is zero below 256 MiB.
        [0, _] if metadata.len() >= anvil::HEADER_BYTES => Ok(Container::Region),
        _ if is_named_region => Ok(Container::Region),
        _ => Err(Cause::Unsupported(format!("its format is unknown; {EXPECTED}"))),
    }
}

fn read_nbt_file(path: &Path, warnings: &Warnings) -> Result<FixedTerrain, Cause> {
    let document = read_unpacked(File::open(path)?, MAX_FILE_BYTES)?;
    Ok(read_blocks(nbt::parse(&document)?, warnings)?.into_terrain(xxh3_64(&document)))
}

fn read_blocks(root: Compound<'_>, warnings: &Warnings) -> Result<Canvas, Cause> {
    let unsupported = |message: &str| Err(Cause::Unsupported(message.into()));
    for (name, tag) in root.entries() {
        match (name, tag) {
            ("Schematic", Tag::Compound(schematic)) => return read_schematic(schematic, warnings),
            ("BlockData" | "Palette", _) | ("Blocks", Tag::Compound(_)) => return read_schematic(root, warnings),
            ("blocks" | "size", _) => return read_structure(root, warnings),
            ("Blocks", Tag::ByteArray(_)) => return Err(Cause::TooOld(CONVERT_SCHEMATIC)),
            ("Regions", _) => return unsupported("it is a Litematica file; export it as a structure (.nbt) first"),
            ("Data", Tag::Compound(_)) => return unsupported("it is a world's level.dat; give its folder instead"),
            _ => {}
        }
    }
    unsupported(&format!("it holds no blocks; {EXPECTED}"))
}
