//! Worlds whose land comes from a plugin's `generator` export.
//!
//! A world stays with the very file that it was made with. The runtime holds that file's bytes for the save, so the
//! plugin may be replaced or removed.

mod generator;
mod palette;
mod spent;
mod terrain;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use mortar_data::{DATA_VERSION, Error, Result, nearest};
use mortar_world::{Generation, OwnerId, Source, Template, Terrain as _, Worlds};

pub(crate) use self::generator::Generator;
pub use self::spent::{Spent, spent_on_this_thread};
use self::terrain::GeneratedTerrain;
use crate::{Compiler, Program, Runtime, context::Core, fingerprint};

/// The bytes of a plugin's file that exports a generator.
#[derive(Clone, PartialEq, Eq)]
pub struct GeneratorFile {
    /// This is the [`fingerprint`] of the bytes.
    pub fingerprint: String,
    pub bytes: Arc<[u8]>,
}

impl GeneratorFile {
    /// Copies a file's bytes, and works out their fingerprint.
    pub fn new(bytes: &[u8]) -> Self {
        Self { fingerprint: fingerprint(bytes), bytes: bytes.into() }
    }
}

impl fmt::Debug for GeneratorFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generator {}", self.fingerprint)
    }
}

/// The generators that new worlds can name, and those that worlds were made with.
#[derive(Default)]
pub(crate) struct Generators {
    /// These are of the programs that plugins last started with.
    offered: BTreeMap<OwnerId, Arc<Generator>>,
    /// By fingerprint.
    kept: BTreeMap<String, Kept>,
}

struct Kept {
    file: GeneratorFile,
    /// A file from the save is compiled when a world first needs it.
    compiled: Option<Result<Arc<Generator>, String>>,
}

impl Generators {
    /// Notes the program that a plugin now runs.
    pub fn offer(&mut self, owner: OwnerId, program: &Program) {
        self.offered.remove(&owner);
        self.offered.extend(program.generator.clone().map(|generator| (owner, generator)));
    }

    /// Takes in the files of a save.
    pub fn restore(&mut self, files: Vec<GeneratorFile>) {
        self.kept.extend(files.into_iter().map(|file| (file.fingerprint.clone(), Kept { file, compiled: None })));
    }

    /// Forgets the files that no world uses, and returns the rest. Call it between turns, when no undo can bring a
    /// world back.
    pub fn in_use(&mut self, worlds: &Worlds) -> Vec<GeneratorFile> {
        let generations = worlds.iter().filter_map(|(_, world)| world.info.source.generation());
        let used: BTreeSet<&String> = generations.map(|generation| &generation.fingerprint).collect();
        self.kept.retain(|fingerprint, _| used.contains(fingerprint));
        self.kept.values().map(|kept| kept.file.clone()).collect()
    }

    fn keep(&mut self, generator: &Arc<Generator>) {
        let kept = Kept { file: generator.file.clone(), compiled: Some(Ok(generator.clone())) };
        self.kept.insert(generator.file.fingerprint.clone(), kept);
    }
}

/// Lists the running plugins that export a generator, in the order of their names.
pub fn names(runtime: &Runtime) -> Vec<&str> {
    let names: BTreeSet<&str> = running(&runtime.core).map(|(owner, _)| runtime.plugin(owner).name()).collect();
    names.into_iter().collect()
}

/// Makes the template of a new world of the server's, from a running plugin's generator as it is now.
pub fn new_template(runtime: &mut Runtime, plugin: &str, seed: u64) -> Result<Template> {
    template_for(&mut runtime.core, plugin, seed, None)
}

/// Makes a world's template again, from the file that the save has kept.
pub fn kept_template(runtime: &mut Runtime, compiler: &Compiler, generation: &Generation) -> Result<Template> {
    let named = format!("its generator, {} {},", generation.plugin, generation.version);
    let kept = runtime.core.generators.kept.get_mut(&generation.fingerprint);
    let Kept { file, compiled } = kept.ok_or_else(|| Error::NotFound(format!("{named} is missing from the save")))?;
    let generator = compiled.get_or_insert_with(|| compiler.compile_generator(&file.bytes).map(Arc::new)).clone();
    template(generator.map_err(|cause| Error::Invalid(format!("{named} {cause}")))?, generation.clone())
}

/// Makes a template with a world's seed and a plugin's generator, for a world whose own is lost.
pub fn replacement_template(runtime: &mut Runtime, program: &Program, lost: &Generation) -> Result<Template> {
    let generator = program.generator.as_ref().ok_or_else(|| makes_no_land(&program.manifest.name))?;
    runtime.core.generators.keep(generator);
    let (version, fingerprint) = (program.manifest.version.clone(), program.fingerprint.clone());
    template(generator.clone(), Generation { version, fingerprint, ..lost.clone() })
}

/// Makes the template of a new world. `made_by` is the plugin that asks for it.
pub(crate) fn template_for(core: &mut Core, plugin: &str, seed: u64, made_by: Option<OwnerId>) -> Result<Template> {
    let found = running(core).find(|&(owner, _)| core.plugin(owner).name().eq_ignore_ascii_case(plugin));
    let (owner, generator) =
        found.map(|(owner, generator)| (owner, generator.clone())).ok_or_else(|| no_generator(core, plugin))?;
    let manifest = &core.plugin(owner).record.manifest;
    let failed = |cause| Error::Invalid(format!("the generator {} failed: {cause}", manifest.name));
    let generation = Generation {
        plugin: manifest.name.clone(),
        version: manifest.version.clone(),
        fingerprint: generator.file.fingerprint.clone(),
        data_version: DATA_VERSION,
        seed,
        spawn: generator.find_spawn(seed).map_err(failed)?,
        made_by: core.owner_name(made_by),
    };
    let terrain = GeneratedTerrain::new(generator.clone(), &generation).map_err(Error::Invalid)?;
    // Otherwise a generator that never works would give a world of closed chunks, each of them slow to fail.
    terrain.chunk(generation.spawn.chunk()).map_err(Error::Invalid)?;
    core.generators.keep(&generator);
    Ok(Template { source: Source::Generated(generation.into()), terrain: Arc::new(terrain) })
}

fn template(generator: Arc<Generator>, generation: Generation) -> Result<Template> {
    let terrain = Arc::new(GeneratedTerrain::new(generator, &generation).map_err(Error::Invalid)?);
    Ok(Template { source: Source::Generated(generation.into()), terrain })
}

fn running(core: &Core) -> impl Iterator<Item = (OwnerId, &Arc<Generator>)> {
    let offered = core.generators.offered.iter().map(|(&owner, generator)| (owner, generator));
    offered.filter(|&(owner, _)| core.plugin(owner).is_running())
}

fn no_generator(core: &Core, wanted: &str) -> Error {
    let known = (0..).map(OwnerId).zip(&core.plugins).find(|(_, plugin)| plugin.name().eq_ignore_ascii_case(wanted));
    let names: Vec<&str> = running(core).map(|(owner, _)| core.plugin(owner).name()).collect();
    let hint = match (known, nearest(wanted, names.iter().copied())) {
        (Some((owner, plugin)), _) if core.generators.offered.contains_key(&owner) => {
            format!("{} is not running, and `plugins` says why", plugin.name())
        }
        (Some((_, plugin)), _) if plugin.is_running() => return makes_no_land(plugin.name()),
        (_, Some(near)) => format!("did you mean {near}?"),
        _ if names.is_empty() => "no running plugin makes land".to_owned(),
        _ => format!("these make land: {}", names.join(", ")),
    };
    Error::NotFound(format!("there is no generator \"{wanted:.80}\"; {hint}"))
}

fn makes_no_land(plugin: &str) -> Error {
    Error::NotFound(format!("the plugin {plugin} makes no land: it does not export `generator`"))
}
