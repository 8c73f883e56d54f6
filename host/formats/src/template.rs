//! Tells what kind of template a path holds, and opens it.

use std::{fmt, fs, path::Path, sync::Arc};

use mortar_world::Terrain;

use crate::{
    FormatError,
    anvil::AnvilTerrain,
    error::{Cause, EXPECTED},
    nbt_file::read_nbt_file,
    search::{Map, find_map},
    sniff::{Foreign, Format, SNIFFED_BYTES, sniff},
    source::Source,
    warnings::Warnings,
};

/// The blocks that worlds can start from.
pub struct Template {
    pub terrain: Arc<dyn Terrain>,
    /// What opening had to guess or leave out, such as stone for an unknown block, or entities.
    /// Chunks that are read later report through [`Terrain::take_warnings`].
    pub warnings: Vec<String>,
}

/// Opens an Anvil world folder, one region file, a Sponge schematic or a structure, whatever its extension.
/// `path` may also be a folder or a zip archive with exactly one of these somewhere inside.
///
/// Anvil chunks are read when the terrain is asked for them; the other formats are read whole. Nothing is written.
pub fn open_template(path: &Path) -> Result<Template, FormatError> {
    let in_file = |cause: Cause| cause.in_file(path);
    let warnings = Warnings::new(path);
    let metadata = fs::metadata(path).map_err(|error| in_file(error.into()))?;
    if metadata.is_dir() {
        return open_map_in(Source::folder(path), warnings);
    }
    // Opening a pipe would block.
    if !metadata.is_file() {
        return Err(in_file(Cause::Unsupported(format!("it is neither a file nor a folder; {EXPECTED}"))));
    }
    let (source, name) = Source::around_file(path);
    match format_of(&source, name)? {
        Format::Zip => open_map_in(Source::zip(path).map_err(in_file)?, warnings),
        format => open_file(source, name, format, warnings),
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

fn open_map_in(source: Source, warnings: Warnings) -> Result<Template, FormatError> {
    match find_map(&source, &warnings)? {
        Map::World(layout) => AnvilTerrain::open_world(&Arc::new(source), &layout, warnings).map(Template::from_anvil),
        Map::File(name) => {
            let format = format_of(&source, &name)?;
            open_file(source, &name, format, warnings)
        }
    }
}

fn format_of(source: &Source, name: &Path) -> Result<Format, FormatError> {
    match source.head(name, SNIFFED_BYTES).map_err(|cause| source.error(name, cause))? {
        head if head.file_len < 2 => Err(source.error(name, Cause::Truncated("the file is empty".into()))),
        head => Ok(sniff(name, &head)),
    }
}

fn open_file(source: Source, name: &Path, format: Format, warnings: Warnings) -> Result<Template, FormatError> {
    let by_name = Foreign::from_name(name).map(Cause::from);
    let cause = match format {
        Format::Region => {
            return AnvilTerrain::open_region(&Arc::new(source), name, warnings).map(Template::from_anvil);
        }
        Format::Nbt => match read_nbt_file(&source, name, &warnings) {
            Ok(terrain) => return Ok(Template { terrain: Arc::new(terrain), warnings: warnings.take() }),
            Err(cause) => by_name.filter(|_| !cause.may_pass()).unwrap_or(cause),
        },
        Format::Zip => Foreign::InnerZip.into(),
        Format::Foreign(foreign) => foreign.into(),
        Format::Unknown => by_name.unwrap_or_else(|| Cause::Unsupported(format!("its format is unknown; {EXPECTED}"))),
    };
    Err(source.error(name, cause))
}
