//! Putting worlds on their templates, and keeping a world closed while its template is missing or is another map.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail};
use mortar_data::{Error, WorldId};
use mortar_rules::worlds;
use mortar_runtime::{Runtime, generators, wit::Level};
use mortar_world::{Generation, Source, Template, Universe};

use crate::{
    outside::{Outside, server_path},
    settings::Settings,
};

const MAPS: [&str; 5] = ["schem", "schematic", "nbt", "mca", "zip"];
/// People keep files with these extensions beside their maps. Anything else in `worlds/` is tried, so that none is
/// passed over in silence.
const NOTES: [&str; 13] =
    ["txt", "md", "html", "url", "pdf", "png", "jpg", "jpeg", "gif", "webp", "yml", "ini", "identifier"];
const NOTES_BY_NAME: [&str; 5] = ["readme", "license", "thumbs.db", "__macosx", "lost+found"];

/// Opens the saved worlds and those that are new in `worlds/`, and sets the main one.
pub fn open_worlds(runtime: &mut Runtime, outside: &Outside, main_name: &str, is_lenient: bool) -> Result<()> {
    for id in closed_worlds(runtime.universe()) {
        let template = template_of(runtime, outside, id);
        if let (Err(cause), true) = (&template, runtime.universe().worlds.get(id)?.info.name == main_name) {
            bail!(
                "cannot open the main world {main_name}: {cause}. Nothing was changed. Put it back, or put another \
                 map in worlds/ under that name, or name another world as `main-world` in server.yml"
            );
        }
        open_on(runtime, id, template)?;
    }
    // Otherwise a main world in there would be made flat.
    let templates = world_templates(outside).context("cannot look for worlds")?;
    for (name, path) in templates {
        match runtime.universe().worlds.find(&name).and_then(|id| runtime.universe().worlds.get(id).ok()) {
            Some(world) if world.info.source == Source::File(path.clone()) => {}
            Some(world) => {
                let mut message = format!("is not used, since there is already a world {name}; rename it");
                if world.info.owner.is_none() && matches!(world.info.source, Source::Flat | Source::Empty) {
                    message += &format!(", or start that world afresh on it with `world reset {name} confirm`");
                }
                runtime.report(&path, message, false)
            }
            None => match make_world_of(runtime, outside, &name, &path) {
                Ok(_) => {}
                // A flat world in its place would be saved under its name, and hide it.
                Err(cause) if name == main_name && !is_lenient => {
                    return Err(cause.context("cannot open the main world"));
                }
                Err(cause) => {
                    let is_meant_as_map = extension_of(&path).is_none_or(|extension| MAPS.contains(&&*extension));
                    runtime.report(&path, cause.to_string().trim_start_matches(&format!("{path}: ")), is_meant_as_map)
                }
            },
        }
    }
    choose_main_world(runtime, main_name)
}

/// Warns of settings for a world that does not exist. They hold if it is made later.
pub fn warn_of_unknown_worlds<'a>(runtime: &mut Runtime, names: impl Iterator<Item = &'a String>) {
    for name in names {
        if let Err(cause) = runtime.universe().worlds.named(name) {
            runtime.report("server.yml", format!("settings under `worlds` have no effect yet: {cause}"), false);
        }
    }
}

/// Makes a world of the entry of `worlds/` that has this name.
pub fn load_world(runtime: &mut Runtime, outside: &Outside, name: &str) -> Result<WorldId> {
    let (name, path) = template_named(outside, name)?.ok_or_else(|| anyhow!("worlds/ has no map called {name}"))?;
    make_world_of(runtime, outside, &name, &path)
}

/// Lists the worlds that wait for their templates.
pub fn closed_worlds(universe: &Universe) -> Vec<WorldId> {
    let closed = universe.worlds.iter().filter(|(_, world)| world.blocks.closures().of_world().is_some());
    closed.map(|(id, _)| id).collect()
}

/// Opens the closed worlds whose templates are back. Returns whether any opened, since plugins may be waiting for it.
#[must_use]
pub fn retry_closed_worlds(runtime: &mut Runtime, outside: &Outside) -> bool {
    let mut has_any_opened = false;
    for id in closed_worlds(runtime.universe()) {
        let template = template_of(runtime, outside, id);
        if let Ok(Some(name)) = open_on(runtime, id, template) {
            runtime.log(Level::Info, format!("the world {name} is open again"));
            has_any_opened = true;
        }
    }
    has_any_opened
}

/// Returns what a world would start from now: its own generator or file, or else the entry of `worlds/` that has its name.
pub fn template_of(runtime: &mut Runtime, outside: &Outside, id: WorldId) -> Result<Template> {
    let info = runtime.universe().worlds.get(id)?.info.clone();
    let own = match &info.source {
        Source::Generated(generation) => return generated_template(runtime, outside, generation),
        Source::File(path) => match outside.open_template(&server_path(path)) {
            Err(missing @ Error::NotFound(_)) => Err(missing.into()),
            found => return Ok(found?),
        },
        Source::Flat => Ok(Template::flat()),
        Source::Empty => Err(anyhow!("{} has no template: all of its blocks are in the save", info.name)),
    };
    match template_named(outside, &info.name)?.filter(|_| info.owner.is_none()) {
        Some((_, path)) => Ok(outside.open_template(&server_path(&path))?),
        None => own,
    }
}

/// Uses the save's copy of the generator. Only if that is lost does the plugin's file take its place.
fn generated_template(runtime: &mut Runtime, outside: &Outside, generation: &Generation) -> Result<Template> {
    let name = &generation.plugin;
    generators::kept_template(runtime, outside.programs().compiler(), generation).or_else(|lost| {
        let known = runtime.known_plugin(name).map(|owner| runtime.plugin(owner).record.file.clone());
        let file = known.filter(|file| !file.is_empty()).unwrap_or(format!("{name}.wasm"));
        let program = outside.program(&file, &runtime.policy().limits_of(name)).ok();
        let replacement = program.and_then(|it| generators::replacement_template(runtime, &it, generation).ok());
        replacement.ok_or_else(|| anyhow!("{lost}, and plugins/{file} cannot take its place"))
    })
}

/// Opens a closed world and returns its name, or says why it stays closed.
fn open_on(runtime: &mut Runtime, id: WorldId, template: Result<Template>) -> Result<Option<String>> {
    let world = runtime.universe().worlds.get(id)?;
    let (name, said) = (world.info.name.clone(), world.blocks.closures().of_world().map(str::to_owned));
    let cause = match template {
        Ok(template) if runtime.universe().worlds.fits(id, &template)? => {
            if world.built_on.is_some_and(|known| known != template.terrain.fingerprint()) {
                runtime
                    .log(Level::Info, format!("the world {name} had no changes, and now has its template's new map"));
            }
            worlds::reopen_world(runtime.universe_mut(), id, template)?;
            return Ok(Some(name));
        }
        Ok(Template { source, .. }) => format!(
            "{} is not the map that its changes were made on. Put the old one back, or type `world keep {name}` to \
             keep the changed chunks on the new map, or `world reset {name} confirm` to start afresh",
            match &source {
                Source::File(path) => path.clone(),
                Source::Generated(it) =>
                    format!("the save has lost its generator, and this {} {}", it.plugin, it.version),
                Source::Flat | Source::Empty => "its template".to_owned(),
            }
        ),
        Err(cause) => {
            format!("{cause}. It opens, with its changes, when that is back. `world delete {name} confirm` gives it up")
        }
    };
    if said.as_ref() != Some(&cause) {
        runtime.log(Level::Error, format!("the world {name} is closed: {cause}"));
    }
    runtime.universe_mut().worlds.keep_closed(id, cause)?;
    Ok(None)
}

fn make_world_of(runtime: &mut Runtime, outside: &Outside, name: &str, path: &str) -> Result<WorldId> {
    let template = outside.open_template(&server_path(path))?;
    let id = runtime.universe_mut().worlds.create(name, template, None)?;
    mortar_rules::worlds::report(runtime.universe_mut(), id, true);
    Ok(id)
}

fn choose_main_world(runtime: &mut Runtime, name: &str) -> Result<()> {
    let universe = runtime.universe_mut();
    let main = match universe.worlds.named(name) {
        Ok(main) if universe.worlds.get(main)?.info.owner.is_none() => main,
        Ok(_) => bail!("server.yml: the main world {name} belongs to a plugin; name another"),
        Err(missing) => {
            let main = universe.worlds.create(name, Template::flat(), None).context("server.yml: main-world")?;
            if name != Settings::default().main_world {
                runtime.report("server.yml", format!("main-world is made flat, since {missing}"), false);
            }
            main
        }
    };
    runtime.universe_mut().worlds.set_main(main);
    Ok(())
}

/// Finds an entry of `worlds/` by its world's name or by its own, and returns that world's name and its path.
pub fn template_named(outside: &Outside, name: &str) -> Result<Option<(String, String)>> {
    let is_meant = |(world, path): &(String, String)| world == name || path.strip_prefix("worlds/") == Some(name);
    Ok(world_templates(outside)?.into_iter().find(is_meant))
}

/// Lists the name and path of each template in `worlds/`. Of two with one name, a folder comes before its archive.
fn world_templates(outside: &Outside) -> Result<Vec<(String, String)>> {
    let entries = match outside.list(&server_path("worlds")) {
        Err(Error::NotFound(_)) => Vec::new(),
        entries => entries?,
    };
    let named = entries.iter().filter_map(|entry| {
        let split = entry.name.rsplit_once('.').filter(|_| !entry.is_folder);
        let (stem, extension) = split.unwrap_or((&entry.name, ""));
        let is_note = NOTES.contains(&&*extension.to_lowercase())
            || NOTES_BY_NAME.contains(&&*entry.name.to_lowercase())
            || entry.name.starts_with('.');
        (!is_note).then(|| (world_name_for(stem), format!("worlds/{}", entry.name)))
    });
    Ok(named.collect())
}

fn extension_of(path: &str) -> Option<String> {
    Some(Path::new(path).extension()?.to_string_lossy().to_lowercase())
}

/// Makes a world's name of a file's, so that `arena (1)` becomes `arena_1`.
fn world_name_for(stem: &str) -> String {
    const MOST_BYTES: usize = 64;
    let name = stem.replace(' ', "_");
    if mortar_world::check_world_name(&name).is_ok() {
        return name;
    }
    let words = stem.split(|letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    name[..name.floor_char_boundary(MOST_BYTES)].to_owned()
}
