//! Keeping the running plugins in step with the files in `plugins/`.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use mortar_runtime::{Grant, Output, Program, Status, wit::Level};
use mortar_world::{OwnerId, registry::nearest};

use crate::{
    Server,
    outside::{Unready, server_path},
    progress::Progress,
    settings::Settings,
};

#[derive(Default)]
pub(crate) struct PluginFiles {
    /// What was last said against each file, so that it is said once.
    complaints: BTreeMap<String, String>,
    /// By file: the fingerprint that would not start, so that it is not tried at every change to the folder.
    failed: BTreeMap<String, String>,
    has_synced: bool,
}

/// Whether a file of `plugins/` is meant as a plugin. Notes and unfinished downloads are not.
pub(crate) fn is_plugin_file(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    !name.starts_with('.') && (name.ends_with(".wasm") || name.ends_with(".jar"))
}

impl Server {
    pub(crate) fn sync_plugins(&mut self) {
        let entries = match self.outside.list(&server_path("plugins")) {
            Ok(entries) => entries,
            Err(mortar_world::Error::NotFound(_)) => Vec::new(),
            // Not being able to look is no reason to remove anything.
            Err(cause) => return self.report("plugins", cause.to_string(), true),
        };
        let files: Vec<String> = entries
            .into_iter()
            .filter(|entry| !entry.is_folder && is_plugin_file(&entry.name))
            .map(|entry| entry.name)
            .collect();
        if self.plugin_files.has_synced {
            self.reread_policy();
        }
        self.plugin_files.complaints.retain(|file, _| files.contains(file));
        self.plugin_files.failed.retain(|file, _| files.contains(file));

        let (programs, is_any_compiling) = self.compile_all(&files);
        self.follow_renames(&files, &programs);
        // A file that is still compiling may be one of these under a new name.
        if !is_any_compiling {
            self.remove_plugins_without_file(&files, &programs);
        }
        programs.iter().for_each(|(file, program)| self.load_if_changed(file, program));

        let stranded = self
            .runtime
            .plugins()
            .filter(|&(owner, plugin)| plugin.is_running() && self.runtime.program(owner).is_none());
        for owner in stranded.map(|(owner, _)| owner).collect::<Vec<_>>() {
            self.runtime.suspend(owner, Status::Broken);
        }
        self.plugin_files.has_synced = true;
    }

    /// Starts a new instance from the plugin's file as it is now. Returns what to tell the admin.
    pub(crate) fn reload_plugin(&mut self, owner: OwnerId) -> Result<String> {
        self.reread_policy();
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
        self.runtime.load(&file, &program).map_err(refusal)?;
        Ok(if self.runtime.plugin(owner).is_running() {
            format!("Reloaded {name} {}", program.manifest.version)
        } else {
            format!("Reloaded {name}, which stays disabled until `plugin enable {name}`")
        })
    }

    /// Takes grants and limits from `server.yml` as it is now, unless it has errors.
    pub(crate) fn reread_policy(&mut self) {
        let (settings, problems) = Settings::load(&self.outside);
        let errors: Vec<_> = problems.into_iter().filter(|problem| problem.is_error).collect();
        if errors.is_empty() {
            return self.runtime.set_policy(settings.policy);
        }
        errors.into_iter().for_each(|problem| self.runtime.emit(Output::Problem { plugin: None, problem }));
        self.log(Level::Warn, "grants and limits stay as they were until server.yml is mended");
    }

    /// In the order to load them: of two files with one plugin, the one in use wins, then the one named after it.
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
        programs.sort_by_key(|(file, program)| {
            (self.plugin_in(file).is_none(), *file != format!("{}.wasm", program.manifest.name))
        });
        (programs, is_any_compiling)
    }

    fn follow_renames(&mut self, files: &[String], programs: &[(String, Program)]) {
        for (file, program) in programs {
            let is_moved = |plugin: &mortar_runtime::PluginState| {
                plugin.name() == program.manifest.name && !files.contains(&plugin.record.file)
            };
            let moved = self.runtime.plugins().find_map(|(owner, plugin)| is_moved(plugin).then_some(owner));
            if let Some(owner) = moved {
                self.runtime.set_file(owner, file);
            }
        }
    }

    fn remove_plugins_without_file(&mut self, files: &[String], programs: &[(String, Program)]) {
        let gone = self.runtime.plugins().filter(|(_, plugin)| {
            let holds_another = |(file, program): &(String, Program)| {
                *file == plugin.record.file && program.manifest.name != plugin.name()
            };
            !files.contains(&plugin.record.file) || programs.iter().any(holds_another)
        });
        for (owner, name) in gone.map(|(owner, plugin)| (owner, plugin.name().to_owned())).collect::<Vec<_>>() {
            self.runtime.remove(owner);
            self.plugin_files.failed.clear();
            self.log(Level::Info, format!("removed {name}, with its entities and worlds, since its file is gone"));
        }
    }

    fn load_if_changed(&mut self, file: &str, program: &Program) {
        let running = self.plugin_in(file).and_then(|owner| self.runtime.program(owner));
        let (is_swap, name) = (running.is_some(), &program.manifest.name);
        if running.is_some_and(|running| running.fingerprint == program.fingerprint) {
            self.plugin_files.complaints.remove(file);
            return;
        }
        if self.plugin_files.failed.get(file) == Some(&program.fingerprint) {
            return;
        }
        let owner = match self.runtime.load(file, program) {
            Ok(owner) => owner,
            Err(cause) => {
                // Another file of the same plugin may be all that is in the way, and that can go at any time.
                if is_swap {
                    self.plugin_files.failed.insert(file.to_owned(), program.fingerprint.clone());
                }
                return self.complain(file, &cause);
            }
        };
        self.plugin_files.complaints.remove(file);
        self.plugin_files.failed.remove(file);
        if !self.runtime.plugin(owner).is_running() {
            self.log(Level::Warn, format!("{name} is disabled; `plugin enable {name}` brings it back"));
        } else if self.plugin_files.has_synced {
            let verb = if is_swap { "swapped in" } else { "loaded" };
            self.log(Level::Info, format!("{verb} {name} {} from {file}", program.manifest.version));
        }
        self.warn_of_missing_grants(program);
    }

    /// A name that is like no plugin's may be of one that is yet to be dropped in, so only near misses are reported.
    pub(crate) fn warn_of_misspelt_plugins(&mut self) {
        let (policy, known) = (self.runtime.policy(), || self.runtime.plugins().map(|(_, plugin)| plugin.name()));
        let unknown =
            policy.grants.keys().chain(policy.limits.keys()).filter(|name| !known().any(|known| known == *name));
        let near_miss =
            |name: &String| Some(format!("there is no plugin {name}; did you mean {}?", nearest(name, known())?));
        for message in unknown.filter_map(near_miss).collect::<Vec<_>>() {
            self.report("server.yml", message, false);
        }
    }

    fn warn_of_missing_grants(&mut self, program: &Program) {
        let (name, wanted) = (&program.manifest.name, &program.manifest.wanted_grants);
        for grant in Grant::ALL.into_iter().filter(|grant| wanted.iter().any(|wanted| wanted == grant.name())) {
            let policy = self.runtime.policy();
            if !policy.grants_of(name).any(|given| given == grant) {
                let message = format!(
                    "{name} wants the {} grant. To give it, {}",
                    grant.name(),
                    policy.how_to_grant(name, grant)
                );
                self.report("server.yml", message, false);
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
        if self.plugin_files.complaints.insert(file.to_owned(), message.clone()).as_ref() != Some(&message) {
            self.report(&format!("plugins/{file}"), message, true);
        }
    }

    fn plugin_in(&self, file: &str) -> Option<OwnerId> {
        self.runtime.plugins().find(|(_, plugin)| plugin.record.file == file).map(|(owner, _)| owner)
    }
}
