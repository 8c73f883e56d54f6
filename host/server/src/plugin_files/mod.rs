//! Keeping the running plugins in step with the files in `plugins/`.

mod needs;
mod trouble;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use mortar_data::nearest;
use mortar_runtime::{Grant, Output, Program, Runtime, Status, save::Record, wit::Level};
use mortar_world::OwnerId;

pub(crate) use self::{
    needs::Lack,
    trouble::{refused_files, trouble_of},
};
use crate::{
    outside::{Outside, Unready, server_path},
    settings::Settings,
    terminal::Progress,
};

/// What is known of the files in `plugins/`, from one look at the folder to the next.
#[derive(Default)]
pub(crate) struct PluginFiles {
    /// This is what was last said against each file, so that it is said once.
    complaints: BTreeMap<String, String>,
    /// Each file has the fingerprint that would not start, so that it is not tried at every change to the folder.
    failed: BTreeMap<String, String>,
    /// This is what each plugin is waiting for.
    lacks: BTreeMap<OwnerId, Lack>,
    has_synced: bool,
}

/// Loads, swaps and holds plugins, with the parts of the server that this takes.
pub(crate) struct PluginLoader<'a> {
    files: &'a mut PluginFiles,
    runtime: &'a mut Runtime,
    outside: &'a Outside,
}

impl PluginFiles {
    /// Returns what a plugin is waiting for, if it is waiting.
    pub fn lack_of(&self, owner: OwnerId) -> Option<&Lack> {
        self.lacks.get(&owner)
    }

    /// Returns the loader that acts on these files.
    pub fn loader<'a>(&'a mut self, runtime: &'a mut Runtime, outside: &'a Outside) -> PluginLoader<'a> {
        PluginLoader { files: self, runtime, outside }
    }
}

/// Says whether a file of `plugins/` is meant as a plugin. Notes and unfinished downloads are not.
pub fn is_plugin_file(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    !name.starts_with('.') && (name.ends_with(".wasm") || name.ends_with(".jar"))
}

impl PluginLoader<'_> {
    /// Looks at `plugins/`, and adds, swaps and holds plugins to match.
    pub fn sync(&mut self) {
        let entries = match self.outside.list(&server_path("plugins")) {
            Ok(entries) => entries,
            Err(mortar_data::Error::NotFound(_)) => Vec::new(),
            // Not being able to look is no reason to stop anything.
            Err(cause) => return self.runtime.report("plugins", cause.to_string(), true),
        };
        let files: Vec<String> = entries
            .into_iter()
            .filter(|entry| !entry.is_folder && is_plugin_file(&entry.name))
            .map(|entry| entry.name)
            .collect();
        if self.files.has_synced {
            self.reread_policy();
        }
        self.files.complaints.retain(|file, _| files.contains(file));
        self.files.failed.retain(|file, _| files.contains(file));

        let (programs, is_any_compiling) = self.compile_all(&files);
        self.follow_renames(&files, &programs);
        // A file that is still compiling may be a known plugin under a new name.
        let is_gone = |file: &str, name: &str| !is_any_compiling && has_left(file, name, &files, &programs);
        self.hold_plugins_that_lack_something(is_gone);
        programs.iter().for_each(|(file, program)| self.load_if_changed(file, program));

        let stranded = self
            .runtime
            .plugins()
            .filter(|&(owner, plugin)| plugin.is_running() && self.runtime.program(owner).is_none());
        for owner in stranded.map(|(owner, _)| owner).collect::<Vec<_>>() {
            self.runtime.hold(owner);
        }
        self.files.has_synced = true;
    }

    /// Starts a new instance from the plugin's file as it is now. Returns what to tell the admin.
    pub fn reload(&mut self, owner: OwnerId) -> Result<String> {
        self.reread_policy();
        if let Some(lack) = self.lack_beside_its_file(owner) {
            bail!("{}. Nothing was changed", self.describe_lack(owner, &lack));
        }
        let plugin = self.runtime.plugin(owner);
        let (name, file) = (plugin.name().to_owned(), plugin.record.file.clone());
        let refusal = |cause: String| anyhow!("plugins/{file} {cause}. Nothing was changed");
        let program = match self.outside.program(&file, &self.runtime.policy().limits_of(&name)) {
            Ok(program) if program.manifest.name == name => program,
            Ok(program) => return Err(refusal(format!("now holds {}", program.manifest.name))),
            Err(Unready::Refused(cause)) => return Err(refusal(cause)),
            Err(Unready::Compiling) => {
                return Ok(format!("{file} has changed, and takes over as soon as it is compiled"));
            }
        };
        self.load_with_data_folder(&file, &program).map_err(refusal)?;
        Ok(if self.runtime.plugin(owner).is_running() {
            format!("Reloaded {name} {}", program.manifest.version)
        } else {
            format!("Reloaded {name}, which stays disabled until `plugin enable {name}`")
        })
    }

    /// A file that would not start in place of a running plugin gets another try once that one has stopped.
    fn forget_failed_files(&mut self) {
        self.files.failed.clear();
    }

    /// Takes grants and limits from `server.yml` as it is now, unless it is missing or has errors.
    fn reread_policy(&mut self) {
        let Some((settings, problems)) = Settings::load(self.outside) else { return };
        let errors: Vec<_> = problems.into_iter().filter(|problem| problem.is_error).collect();
        if errors.is_empty() {
            self.outside.http().inspect(|http| http.configure(&settings));
            return self.runtime.set_policy(settings.policy);
        }
        errors.into_iter().for_each(|problem| self.runtime.emit(Output::Problem { plugin: None, problem }));
        self.runtime.log(Level::Warn, "grants and limits stay as they were until server.yml is mended");
    }

    /// Compiles the files, and says whether any is still compiling. They come in the order to load them. Generators
    /// are first, since other plugins make worlds as they start. Of two files with one plugin, the one in use wins, then
    /// the one named after it.
    fn compile_all(&mut self, files: &[String]) -> (Vec<(String, Program)>, bool) {
        let (mut programs, mut is_any_compiling) = (Vec::new(), false);
        let progress = Progress::start(files.len());
        for file in files {
            progress.say(&format!("Compiling {file}"));
            let limits = self.runtime.policy().limits_of(file.trim_end_matches(".wasm"));
            match self.outside.program(file, &limits) {
                Ok(program) => programs.push((file.clone(), program)),
                Err(Unready::Refused(cause)) => self.complain(file, &cause),
                Err(Unready::Compiling) => is_any_compiling = true,
            }
            progress.advance();
        }
        let generators = programs.iter().filter(|(_, program)| program.makes_land());
        let generators: Vec<String> = generators.map(|(_, program)| program.manifest.name.clone()).collect();
        programs.sort_by_key(|(file, Program { manifest, .. })| {
            let name = &manifest.name;
            (!generators.contains(name), self.plugin_in(file).is_none(), *file != format!("{name}.wasm"))
        });
        (programs, is_any_compiling)
    }

    fn follow_renames(&mut self, files: &[String], programs: &[(String, Program)]) {
        for (file, program) in programs {
            let is_moved = |plugin: &mortar_runtime::PluginState| {
                plugin.name() == program.manifest.name && has_left(&plugin.record.file, plugin.name(), files, programs)
            };
            let moved = self.runtime.plugins().find_map(|(owner, plugin)| is_moved(plugin).then_some(owner));
            if let Some(owner) = moved {
                self.runtime.set_file(owner, file);
            }
        }
    }

    fn load_if_changed(&mut self, file: &str, program: &Program) {
        let known = self.runtime.known_plugin(&program.manifest.name);
        if known.is_some_and(|owner| self.files.lacks.contains_key(&owner)) {
            return;
        }
        let was_waiting = known.is_some_and(|owner| self.runtime.plugin(owner).record.status == Status::Waiting);
        let running = self.plugin_in(file).and_then(|owner| self.runtime.program(owner));
        let (is_swap, name) = (running.is_some(), &program.manifest.name);
        if running.is_some_and(|running| running.fingerprint == program.fingerprint) {
            self.files.complaints.remove(file);
            return;
        }
        if self.files.failed.get(file) == Some(&program.fingerprint) {
            return;
        }
        let owner = match self.load_with_data_folder(file, program) {
            Ok(owner) => owner,
            Err(cause) => {
                // Another file of the same plugin may be all that is in the way, and that can go at any time.
                if is_swap {
                    self.files.failed.insert(file.to_owned(), program.fingerprint.clone());
                }
                return self.complain(file, &cause);
            }
        };
        self.files.complaints.remove(file);
        self.files.failed.remove(file);
        if !self.runtime.plugin(owner).is_running() {
            self.runtime.log(Level::Warn, format!("{name} is disabled; `plugin enable {name}` brings it back"));
        } else if was_waiting {
            self.runtime.log(Level::Info, format!("{name} goes on, with all that it had"));
        } else if self.files.has_synced {
            let verb = if is_swap { "swapped in" } else { "loaded" };
            self.runtime.log(Level::Info, format!("{verb} {name} {} from {file}", program.manifest.version));
        }
        self.warn_of_missing_grants(program);
    }

    fn load_with_data_folder(&mut self, file: &str, program: &Program) -> Result<OwnerId, String> {
        let known = self.runtime.known_plugin(&program.manifest.name).map(|owner| &self.runtime.plugin(owner).record);
        let folder = &program.manifest.data_folder;
        if !known.is_some_and(|record| record.has_data_folder && record.manifest.data_folder == *folder) {
            self.outside.unpack_if_absent(program).map_err(|cause| cause.to_string())?;
        }
        let is_swap = |record: &&Record| record.installed.as_ref() != Some(&program.fingerprint);
        let before = known.filter(is_swap).and_then(|record| record.carried.clone());
        let has_new_files = match before.filter(|before| **before != program.carried()) {
            Some(before) => {
                let written = self.outside.update_files(program, &before).map_err(|cause| cause.to_string())?;
                written > 0 || before.is_empty()
            }
            None => false,
        };
        let owner = self.runtime.load(file, program, has_new_files)?;
        self.note_data_folder(owner);
        self.files.lacks.remove(&owner);
        Ok(owner)
    }

    /// Reports names in `server.yml` that look like a plugin's, misspelt. A name that is like no plugin's may be of one
    /// that is yet to be dropped in, so only near misses are reported.
    pub fn warn_of_misspelt_plugins(&mut self) {
        let (policy, known) = (self.runtime.policy(), || self.runtime.plugins().map(|(_, plugin)| plugin.name()));
        let unknown =
            policy.grants.keys().chain(policy.limits.keys()).filter(|name| !known().any(|known| known == *name));
        let near_miss =
            |name: &String| Some(format!("there is no plugin {name}; did you mean {}?", nearest(name, known())?));
        for message in unknown.filter_map(near_miss).collect::<Vec<_>>() {
            self.runtime.report("server.yml", message, false);
        }
    }

    fn warn_of_missing_grants(&mut self, program: &Program) {
        let (name, wanted) = (&program.manifest.name, &program.manifest.wanted_grants);
        let is_known = |grant: &&String| {
            grant.starts_with(Grant::HOST_PREFIX) || Grant::ALL.iter().any(|known| known.name() == *grant)
        };
        for grant in wanted.iter().filter(is_known) {
            let policy = self.runtime.policy();
            if !policy.grant_names(name).contains(&grant.to_lowercase()) {
                let message =
                    format!("{name} wants the {grant} grant. To give it, {}", policy.how_to_grant(name, grant));
                self.runtime.report("server.yml", message, false);
            }
        }
    }

    fn complain(&mut self, file: &str, cause: &str) {
        let running = self.plugin_in(file).filter(|&owner| self.runtime.plugin(owner).is_running());
        let message = match running.and_then(|owner| self.runtime.program(owner)) {
            Some(old) => {
                let (first_line, backtrace) = cause.split_at(cause.find('\n').unwrap_or(cause.len()));
                format!("{first_line}. {} {} keeps running{backtrace}", old.manifest.name, old.manifest.version)
            }
            None => cause.to_owned(),
        };
        if self.files.complaints.insert(file.to_owned(), message.clone()).as_ref() != Some(&message) {
            self.runtime.report(&format!("plugins/{file}"), message, true);
        }
    }

    /// Finds the plugin that came from a file. One that runs is preferred, since one that waits may have had the same
    /// file before.
    fn plugin_in(&self, file: &str) -> Option<OwnerId> {
        let owners = self.runtime.plugins().filter(|(_, plugin)| plugin.record.file == file).map(|(owner, _)| owner);
        owners.min_by_key(|&owner| self.runtime.program(owner).is_none())
    }
}

/// Says whether a plugin's file is gone, or now holds another plugin.
fn has_left(file: &str, name: &str, files: &[String], programs: &[(String, Program)]) -> bool {
    !files.iter().any(|there| there == file)
        || programs.iter().any(|(there, program)| there == file && program.manifest.name != name)
}
