use std::{cell::RefCell, path::Path, rc::Rc};

use anyhow::Result;
use mortar_runtime::{
    Status,
    wit::{Level, Problem},
};
use mortar_save::{SAVE_FILE, ScratchCopy, WAYS_OUT_OF_DAMAGE, inspect, unusable};
use mortar_world::{Generation, Source};

use super::say;
use crate::{
    Line, Mode, Options, Server,
    line::{counted, place_of},
    outside::server_path,
    shared_compiler,
    terminal::Progress,
    world_files::template_named,
};

/// Starts the folder as `sim` would, reads its save and every chunk of its worlds, and prints what went wrong on the way.
pub fn check(folder: &Path) -> Result<bool> {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let (options, heard) =
        (Options { folder: folder.to_owned(), mode: Mode::Check, seed: 0, record: None }, lines.clone());
    let server = Server::start(&options, shared_compiler()?, move |line| heard.borrow_mut().push(line))?;

    let mut problems: Vec<Problem> = lines.take().into_iter().filter_map(|line| problem_in(&server, line)).collect();
    problems.extend(problems_in_worlds(&server));
    let has_save =
        folder.join(SAVE_FILE).exists() || (folder.join("saves").is_symlink() && !folder.join("saves").exists());
    problems.extend(has_save.then(|| problems_in_save(&server, folder)).into_iter().flatten());
    if !["server.yml", "server.yaml", "plugins", "worlds"].iter().any(|name| folder.join(name).exists()) {
        let message = "it has no server.yml, plugins/ or worlds/; is this the server folder?".to_owned();
        problems.push(Problem { file: folder.display().to_string(), line: None, message, is_error: false });
    }
    for problem in &problems {
        say(&format!(
            "{} {}: {}",
            place_of(problem),
            if problem.is_error { "error" } else { "warning" },
            problem.message
        ));
    }
    let errors = problems.iter().filter(|problem| problem.is_error).count();
    let checked = [
        counted(server.runtime().plugins().count(), "plugin"),
        counted(server.universe().worlds.iter().count(), "world"),
    ];
    say(&format!(
        "Checked {}{}: {}, {}",
        checked.join(" and "),
        if has_save { ", and the save" } else { "" },
        counted(errors, "error"),
        counted(problems.len() - errors, "warning")
    ));
    Ok(errors == 0)
}

fn problem_in(server: &Server, line: Line) -> Option<Problem> {
    match line {
        Line::Problem { problem, .. } => Some(problem),
        Line::Log { level: level @ (Level::Warn | Level::Error), plugin, text, .. } => {
            let source = server.runtime().plugins().find(|(_, known)| Some(known.name()) == plugin.as_deref());
            let file = source.map_or("worlds".to_owned(), |(_, plugin)| format!("plugins/{}", plugin.record.file));
            Some(Problem { file, line: None, message: text, is_error: level == Level::Error })
        }
        _ => None,
    }
}

/// Reads every chunk of every template. A server reads chunks only when it needs them, so it would find these problems
/// late.
fn problems_in_worlds(server: &Server) -> Vec<Problem> {
    const MOST_PER_WORLD: usize = 20;
    let mut problems = Vec::new();
    for (_, world) in server.universe().worlds.iter() {
        let Source::File(file) = &world.info.source else { continue };
        let problem = |message: String, is_error: bool| Problem { file: file.clone(), line: None, message, is_error };
        let terrain = world.blocks.terrain();
        let positions = terrain.chunk_positions();
        let progress = Progress::start(positions.len());
        progress.say(&format!("Reading the chunks of {file}"));
        let unreadable =
            positions.into_iter().inspect(|_| progress.advance()).filter_map(|pos| terrain.chunk(pos).err());
        problems.extend(unreadable.take(MOST_PER_WORLD).map(|cause| problem(cause, true)));
        problems.extend(terrain.take_warnings().into_iter().map(|warning| problem(warning, false)));
    }
    problems
}

fn problems_in_save(server: &Server, folder: &Path) -> Vec<Problem> {
    let error = |file: &str, message: String| Problem { file: file.to_owned(), line: None, message, is_error: true };
    let findings = match ScratchCopy::of(&folder.join(SAVE_FILE)).and_then(|copy| inspect(&copy.reader)) {
        Ok(findings) => findings,
        Err(cause) => return vec![error(SAVE_FILE, unusable(&cause).replacen(&format!("{SAVE_FILE}: "), "", 1))],
    };
    let mut problems: Vec<Problem> = findings.damage().map(|damage| error(SAVE_FILE, damage)).collect();
    problems.last_mut().into_iter().for_each(|last| last.message += &format!(". {WAYS_OUT_OF_DAMAGE}"));
    for record in findings.plugins.iter().filter(|record| record.status != Status::Removed) {
        let (name, data_folder) = (&record.manifest.name, format!("plugins/{}", record.manifest.data_folder));
        let missing = match server.runtime().known_plugin(name) {
            None => Some(format!("plugins/{}", record.file)).filter(|file| !folder.join(file).exists()),
            Some(_) => Some(data_folder).filter(|path| record.has_data_folder && !folder.join(path).is_dir()),
        };
        let message = format!("is missing, so the saved plugin {name} waits for it");
        problems.extend(missing.map(|file| Problem { is_error: false, ..error(&file, message) }));
    }
    for world in &findings.worlds {
        let lost = world.info.source.generation().filter(|it| !findings.generators.contains(&it.fingerprint));
        problems.extend(lost.map(|Generation { plugin, version, .. }| {
            let name = &world.info.name;
            let message =
                format!("lacks the generator of the world {name}, which needs {plugin} {version} in plugins/");
            error(SAVE_FILE, message)
        }));
        let (Source::File(path), name) = (&world.info.source, &world.info.name) else { continue };
        let renamed = template_named(server.outside(), name).ok().flatten().filter(|_| !folder.join(path).exists());
        let path = renamed.map_or(path.clone(), |(_, path)| path);
        let is_another_map = |fingerprint| {
            findings.changed_worlds.contains(&world.id) && world.built_on.is_some_and(|known| known != fingerprint)
        };
        match server.outside().open_template(&server_path(&path)) {
            Ok(template) if is_another_map(template.terrain.fingerprint()) => {
                problems.push(error(&path, format!("is not the map that the saved world {name} was changed on")));
            }
            Ok(_) => {}
            Err(cause) => problems.push(error(&path, format!("the saved world {name} cannot open: {cause}"))),
        }
    }
    problems
}
