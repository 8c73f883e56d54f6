//! How a server uses the machine, as environment variables say. None of it changes what happens in a game.

use std::{
    env, fs,
    io::{self, Write as _},
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context as _, Result, anyhow};
use mortar_nav::Choice;
use mortar_runtime::Compiler;
use mortar_world::Threads;

/// Beyond this, a tick's jobs are too few and too short to share out.
const MOST_THREADS_BY_DEFAULT: usize = 8;
const MOST_THREADS: usize = 256;

/// Makes a compiler with the user's cache, which is in `$MORTAR_CACHE`, or else `mortar/compiled` in their cache folder.
pub fn shared_compiler() -> Result<Compiler> {
    Compiler::new(cache_folder().as_deref())
}

/// Puts entries in the user's cache that it lacks, so that those plugins need no compiling. Each has its path there.
///
/// An entry is named after its plugin and the processor's features, so one that does not suit this machine is never
/// read. If the cache cannot be written, the plugins are compiled.
pub fn seed_compile_cache(entries: &[(&str, &[u8])]) {
    if let Some(folder) = cache_folder() {
        let _ = seed(&folder, entries);
    }
}

/// Returns the solver that `$MORTAR_SOLVER` asks for.
pub fn solver_choice() -> Result<Choice> {
    let name = env::var_os("MORTAR_SOLVER").unwrap_or_default();
    name.to_string_lossy().parse().map_err(|cause| anyhow!("MORTAR_SOLVER: {cause}"))
}

/// Starts as many threads for the tick as `$MORTAR_THREADS` says, or else one for each core.
pub(crate) fn tick_threads() -> Result<Threads> {
    let count = match env::var_os("MORTAR_THREADS").unwrap_or_default().to_string_lossy().trim() {
        "" => NonZero::new(thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS_BY_DEFAULT)),
        text => {
            let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= MOST_THREADS);
            let refusal = || format!("MORTAR_THREADS: `{text:.40}` is not a whole number from 1 to {MOST_THREADS}");
            Some(count.with_context(refusal)?)
        }
    };
    Threads::new(count.unwrap_or(NonZero::<usize>::MIN))
        .context("cannot start the tick's threads; try MORTAR_THREADS=1")
}

fn cache_folder() -> Option<PathBuf> {
    let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    // A folder of its own, since wasmtime deletes whatever it does not know there.
    let chosen = variable("MORTAR_CACHE").map(|folder| folder.join("mortar-compiled"));
    let folder = chosen.or_else(|| Some(user_cache?.join("mortar/compiled")))?;
    std::path::absolute(folder).ok()
}

fn seed(folder: &Path, entries: &[(&str, &[u8])]) -> io::Result<()> {
    for (path, bytes) in entries.iter().map(|(path, bytes)| (folder.join(path), bytes)) {
        if let Some(parent) = path.parent().filter(|_| !path.exists()) {
            fs::create_dir_all(parent)?;
            // Renamed into place, since another server may be starting too.
            let mut file = tempfile::NamedTempFile::new_in(parent)?;
            file.write_all(bytes)?;
            file.persist(&path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use mortar_runtime::Limits;
    use walkdir::WalkDir;

    use super::*;

    /// Compiles a bundled plugin, and lists the entries that the cache has then, with their times.
    fn entries_after_compiling(cache: &Path) -> Vec<(String, std::time::SystemTime)> {
        let (_, plugin) = crate::bundle::plugins().min_by_key(|(_, bytes)| bytes.len()).unwrap();
        Compiler::new(Some(cache)).unwrap().compile(plugin, &Limits::default()).unwrap();
        let paths = WalkDir::new(cache.join("modules")).into_iter().map(|entry| entry.unwrap().into_path());
        let described = |path: PathBuf| {
            (path.strip_prefix(cache).unwrap().display().to_string(), path.metadata().unwrap().modified().unwrap())
        };
        paths.filter(|path| path.is_file() && path.extension().is_none()).map(described).collect()
    }

    #[test]
    fn a_seeded_cache_spares_the_compiling() {
        let [built, fresh] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [(path, _)] = &entries_after_compiling(built.path())[..] else { panic!("a plugin has one entry") };
        seed(fresh.path(), &[(path, &fs::read(built.path().join(path)).unwrap())]).unwrap();
        let seeded_at = fresh.path().join(path).metadata().unwrap().modified().unwrap();
        assert_eq!(entries_after_compiling(fresh.path()), [(path.clone(), seeded_at)]);
    }

    #[test]
    fn a_damaged_entry_is_compiled_anew() {
        let cache = tempfile::tempdir().unwrap();
        let entry = cache.path().join(&entries_after_compiling(cache.path())[0].0);
        let whole = fs::read(&entry).unwrap();
        for eighth in 1..8 {
            let mut damaged = whole.clone();
            damaged[whole.len() * eighth / 8] ^= 0x10;
            fs::write(&entry, damaged).unwrap();
            entries_after_compiling(cache.path());
            assert!(fs::read(&entry).unwrap() == whole, "the damage at {eighth}/8 went unseen");
        }
    }
}
