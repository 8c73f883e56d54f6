//! From a file's bytes to something that can be instantiated, or to one line on why not.

use std::{collections::BTreeMap, path::Path, sync::Arc, time::Duration};

use mortar_data::Random;
use wasmtime::{
    Cache, Config, Engine,
    component::{Component, HasSelf, InstancePre, Linker},
};

use crate::{
    DataPath, Limits, bindings, compile_cache,
    context::Context,
    generators::Generator,
    sandbox::{Budget, Instance, Watchdog, link_wasi},
    wit::{DefaultFile, Manifest},
};

/// A plugin's file has at most this many bytes.
pub const MAX_PLUGIN_BYTES: u64 = 128 << 20;
const PACKAGE: &str = "mortar:plugin";
/// This is the version of `wit/`. A plugin for an earlier one with the same first number loads as it is.
pub const API_VERSION: &str = "1.1.0";
const MAX_NAME_BYTES: usize = 64;

type CarriedFile = (DataPath, Vec<u8>);

/// Compiles plugins. Clones share one engine, and work on any thread.
#[derive(Clone)]
pub struct Compiler {
    linker: Arc<Linker<Context>>,
    watchdog: Watchdog,
    cache: Option<Cache>,
}

/// A compiled plugin.
#[derive(Clone)]
pub struct Program {
    pub manifest: Manifest,
    /// This is the [`fingerprint`] of the file's bytes.
    pub fingerprint: String,
    /// These files are unpacked when the plugin has no data folder yet.
    pub default_files: Arc<[CarriedFile]>,
    pub(crate) linked: InstancePre<Context>,
    pub(crate) watchdog: Watchdog,
    pub(crate) generator: Option<Arc<Generator>>,
}

/// Returns a hash of some bytes as text, which tells one version of a file from another.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

pub(crate) fn interface(name: &str) -> String {
    format!("{PACKAGE}/{name}@{API_VERSION}")
}

impl Program {
    /// Says whether the plugin exports a generator.
    pub fn makes_land(&self) -> bool {
        self.generator.is_some()
    }

    /// Returns the fingerprint of each file that the plugin carries, by its path in the data folder.
    pub fn carried(&self) -> BTreeMap<String, String> {
        self.default_files.iter().map(|(path, content)| (path.inside.clone(), fingerprint(content))).collect()
    }
}

impl Compiler {
    /// Makes a compiler that keeps compiled code in `cache_folder`. If that cannot be used, everything works but starts
    /// slower.
    pub fn new(cache_folder: Option<&Path>) -> anyhow::Result<Self> {
        let cache = cache_folder.and_then(compile_cache::open);
        let mut config = Config::new();
        config.consume_fuel(true).epoch_interruption(true).cache(cache.clone());
        config.cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
        // A fault's backtrace needs only the names of functions, and these tables are megabytes for each plugin.
        config.generate_address_map(false).native_unwind_info(cfg!(windows));
        config.wasm_backtrace_max_frames(std::num::NonZero::new(32));
        let link = || {
            let mut linker = Linker::new(&Engine::new(&config)?);
            link_wasi(&mut linker)?;
            bindings::Plugin::add_to_linker::<_, HasSelf<_>>(&mut linker, |context| context)?;
            wasmtime::Result::<_>::Ok(linker)
        };
        let linker = link().map_err(|cause| anyhow::anyhow!("cannot set up WebAssembly: {cause:#}"))?;
        Ok(Self { watchdog: Watchdog::start(linker.engine())?, linker: Arc::new(linker), cache })
    }

    /// Compiles a plugin and reads its manifest. An error says what the file is and what to do, and is worded to follow
    /// the file's name.
    pub fn compile(&self, bytes: &[u8], limits: &Limits) -> Result<Program, String> {
        let linked = self.link(bytes)?;
        let (manifest, files) = detached(&linked, &self.watchdog, limits, |instance| {
            let (exports, store) = instance.parts()?;
            let manifest = exports.lifecycle.call_describe(&mut *store)?;
            store.set_hostcall_fuel((limits.stored_mb.max(1) as usize).saturating_mul(1 << 20));
            Ok((manifest, exports.lifecycle.call_default_files(store)?))
        })?;
        check_manifest(&manifest).map_err(|cause| format!("cannot be loaded: {cause}; tell its author"))?;
        let default_files = checked_files(&manifest, files)?;
        Ok(Program {
            manifest,
            fingerprint: fingerprint(bytes),
            default_files,
            generator: Generator::of(bytes, &linked, &self.watchdog)?.map(Arc::new),
            linked,
            watchdog: self.watchdog.clone(),
        })
    }

    /// Compiles a plugin for its generator alone, and runs none of it.
    pub(crate) fn compile_generator(&self, bytes: &[u8]) -> Result<Generator, String> {
        Generator::of(bytes, &self.link(bytes)?, &self.watchdog)?.ok_or_else(|| "exports no generator".to_owned())
    }

    fn link(&self, bytes: &[u8]) -> Result<InstancePre<Context>, String> {
        check_header(bytes)?;
        let misses_before = self.cache.as_ref().map(Cache::cache_misses);
        let component = Component::from_binary(self.linker.engine(), bytes).map_err(|cause| unreadable(&cause))?;
        if let Some(cache) = self.cache.as_ref().filter(|cache| Some(cache.cache_misses()) != misses_before) {
            compile_cache::add_checksums(cache);
        }
        self.check_api(&component)?;
        self.check_imports(&component)?;
        self.linker.instantiate_pre(&component).map_err(|cause| {
            format!("needs something that this Mortar lacks ({}); update Mortar", first_line(&format!("{cause:#}")))
        })
    }

    /// Build tools add `wasi:http` by default, which no update of Mortar will bring.
    fn check_imports(&self, component: &Component) -> Result<(), String> {
        let component_type = component.component_type();
        if component_type.imports(self.linker.engine()).any(|(name, _)| name.starts_with("wasi:http/")) {
            return Err(
                "imports wasi:http, which plugins do not get: they have Mortar's own `http`. With jco, build it \
                        with `--disable http fetch-event`"
                    .into(),
            );
        }
        Ok(())
    }

    fn check_api(&self, component: &Component) -> Result<(), String> {
        let component_type = component.component_type();
        let lifecycle = format!("{PACKAGE}/lifecycle@");
        let version = component_type.exports(self.linker.engine()).find_map(|(name, _)| name.strip_prefix(&lifecycle));
        let Some(version) = version else {
            return Err(
                "is a WebAssembly component, but not a Mortar plugin; build it with mortar-sdk, or remove it".into()
            );
        };
        let numbers = |version: &str| version.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u64>>();
        if numbers(version) > numbers(API_VERSION) {
            return Err(format!(
                "was built for plugin API {version:.40}, and this Mortar has {API_VERSION}; update Mortar"
            ));
        }
        if component.get_export_index(None, interface("lifecycle")).is_none() {
            return Err(format!("was built for plugin API {version:.40}, which was never released; rebuild it"));
        }
        Ok(())
    }
}

fn unreadable(cause: &wasmtime::Error) -> String {
    let cause = first_line(&cause.root_cause().to_string());
    if cause.contains("async") && cause.contains("feature") {
        return "uses the component model's async feature, which Mortar does not run. Build it without: \
                `--backend-qjs-disable-async` for jco, or `--sync` for componentize-qjs"
            .to_owned();
    }
    format!("is cut short or damaged ({cause}); copy it again")
}

fn checked_files(manifest: &Manifest, files: Vec<DefaultFile>) -> Result<Arc<[CarriedFile]>, String> {
    const MOST_FILES: usize = 4096;
    if files.len() > MOST_FILES {
        return Err(format!("carries more than {MOST_FILES} files; tell its author"));
    }
    let checked = |file: DefaultFile| match DataPath::new(&manifest.data_folder, &file.path) {
        Ok(path) => Ok((path, file.content)),
        Err(cause) => Err(format!("carries a bad file: {cause}; tell its author")),
    };
    files.into_iter().map(checked).collect()
}

/// Calls a throwaway instance that is attached to no simulation.
fn detached<T>(
    linked: &InstancePre<Context>,
    watchdog: &Watchdog,
    limits: &Limits,
    call: impl FnOnce(&mut Instance) -> wasmtime::Result<T>,
) -> Result<T, String> {
    let mut instance = Instance::new(linked.engine(), Context::new(watchdog.clone(), limits, Random::default()));
    let outcome = instance.metered(&mut start_budget(limits), |instance| {
        instance.instantiate(linked)?;
        call(instance)
    });
    outcome.map_err(|fault| format!("failed on being loaded: {}; tell its author", first_line(&fault.cause)))
}

pub(crate) fn start_budget(limits: &Limits) -> Budget {
    let time = Duration::from_millis(limits.start_milliseconds);
    Budget { fuel: limits.start_fuel, time, keys: ("start-fuel", "start-milliseconds") }
}

fn check_header(bytes: &[u8]) -> Result<(), String> {
    let cause = match bytes {
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => {
            "is a core WebAssembly module, not a component; build it with mortar-sdk, linked by wasm-component-ld"
        }
        [0, b'a', b's', b'm', _, _, _, _, ..] => return Ok(()),
        [b'P', b'K', ..] => {
            "is a Java plugin or a zip archive, which Mortar cannot run; look for a .wasm version of it"
        }
        _ if b"\0asm".starts_with(&bytes[..bytes.len().min(4)]) => "is empty or cut short; copy it again",
        _ => "is not WebAssembly; download it again, or remove it",
    };
    Err(cause.to_owned())
}

fn check_manifest(manifest: &Manifest) -> Result<(), String> {
    let Manifest { name, version, data_folder, wanted_grants, .. } = manifest;
    let made_of =
        |text: &str, allowed: fn(char) -> bool| (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(allowed);
    if !made_of(name, |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-')) {
        return Err(format!("its name \"{name:.80}\" must be lower-case letters, digits and dashes"));
    }
    if !made_of(data_folder, |letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
        return Err(format!("its data folder \"{data_folder:.80}\" must be letters, digits, `-` and `_`"));
    }
    let is_word = |text: &String| made_of(text, |letter| letter.is_ascii_graphic());
    if !is_word(version) || wanted_grants.len() > 16 || !wanted_grants.iter().all(is_word) {
        return Err("its version and the grants that it wants must be short words".to_owned());
    }
    Ok(())
}

fn first_line(text: &str) -> String {
    format!("{:.300}", text.lines().next().unwrap_or_default())
}
