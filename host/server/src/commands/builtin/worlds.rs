//! Listing, making and deleting worlds.

use anyhow::{Result, bail, ensure};
use mortar_data::{Random, WorldId, nearest};
use mortar_rules::worlds;
use mortar_runtime::{Runtime, generators, wit::Level};
use mortar_world::{Selector, Template, Universe};
use serde_json::json;

use super::table;
use crate::{
    Outcome,
    commands::{Call, Services, syntax::Syntax},
    line::counted,
    outside::server_path,
    terminal::Progress,
    world_files::{closed_worlds, load_world, retry_closed_worlds, template_named, template_of},
};

/// Lists the commands that list, make and delete worlds.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("worlds", "Lists the worlds", list),
        Syntax::admin(
            "world import <name:word> <path:rest>",
            "Copies an Anvil folder, .zip, .schem or .nbt into a new world",
            import,
        ),
        Syntax::admin("world load <name:word>", "Opens a template that was put in worlds/ after the start", load),
        Syntax::builtin("world create <name:word> [terrain:flat|empty]", "Makes a world", create),
        Syntax::builtin(
            "world create <name:word> <generator:@generator> [seed:word]",
            "Makes an endless world with a plugin's generator",
            generate,
        ),
        Syntax::admin("world keep <name:world>", "Keeps a world's changes on the new map under its name", keep),
        Syntax::admin("world reset <name:world> [sure:confirm]", "Starts a world afresh from its template", reset),
        Syntax::admin("world delete <name:world> [sure:confirm]", "Deletes a world, but not its template", delete),
    ]
}

fn list(runtime: &mut Runtime, _: &mut Call) -> Result<Outcome> {
    let universe = runtime.universe();
    let (mut rows, mut data) = (Vec::new(), Vec::new());
    for (id, world) in universe.worlds.iter() {
        let inside = universe.entities.select(&Selector { world: Some(id), ..Selector::default() });
        let players = inside.iter().filter(|&&index| universe.entities.body(index).is_player()).count();
        let (name, owner, entities) = (&world.info.name, runtime.owner_name(world.info.owner), inside.len());
        let (chunks, closures) = (world.blocks.resident_chunks(), world.blocks.closures());
        // The seed is text, since JSON's readers round large numbers.
        let generated = world.info.source.generation().map(|it| (it, it.seed.cast_signed().to_string()));
        let land = generated.as_ref().map(|(it, seed)| format!("{} {}, seed {seed}", it.plugin, it.version));
        let generator = generated.map(|(it, seed)| json!({ "plugin": it.plugin, "version": it.version, "seed": seed }));
        data.push(json!({
            "name": name, "owner": owner, "players": players, "entities": entities, "loaded_chunks": chunks,
            "closed": closures.of_world(), "closed_chunks": closures.chunk_count(), "generator": generator,
        }));
        let closed = match (closures.of_world(), closures.chunk_count()) {
            (Some(_), _) => " &c(closed)".to_owned(),
            (None, 0) => String::new(),
            (None, count) => format!(" &c({} closed)", counted(count, "chunk")),
        };
        let main = if id == universe.worlds.main() { " &7(main)" } else { "" };
        rows.push(vec![
            format!("{name}{main}{closed}"),
            owner.unwrap_or("-".to_owned()),
            players.to_string(),
            entities.to_string(),
            land.unwrap_or("-".to_owned()),
        ]);
    }
    Ok(Outcome::new(table(&["world", "owner", "players", "entities", "generator"], rows)).with_data(data.into()))
}

fn import(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    ensure!(call.sender.player.is_none() && !call.sender.is_plugin, "only the console may read the machine's files");
    let (name, path): (String, String) = (call.arg()?, call.arg()?);
    let path = services.outside.ask(format!("find {path}"), |disk| Ok(disk.typed_path(path.trim_matches('"'))))?;
    let terrain = services.outside.open_template(&server_path(&path))?.terrain;
    let progress = Progress::start(terrain.chunk_positions().len());
    progress.say(&format!("Importing the chunks of {name}"));
    let (id, blocks) = services.runtime.universe_mut().worlds.import(&name, &*terrain, || progress.advance())?;
    mortar_rules::worlds::report(services.runtime.universe_mut(), id, true);
    terrain.take_warnings().into_iter().for_each(|warning| services.runtime.log(Level::Warn, warning));
    Ok(Outcome::new(format!("Imported {blocks} blocks. &emap {name}&r shows them"))
        .with_data(json!({ "blocks": blocks })))
}

fn load(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let name: String = call.arg()?;
    let universe = services.runtime.universe();
    let world = match universe.worlds.find(&name).filter(|world| closed_worlds(universe).contains(world)) {
        Some(closed) => {
            if retry_closed_worlds(services.runtime, services.outside) {
                services.plugins().sync();
            }
            services.runtime.universe().worlds.get_open(closed)?;
            closed
        }
        None => load_world(services.runtime, services.outside, &name)?,
    };
    Ok(Outcome::new(format!("Loaded {}", services.runtime.universe().worlds.get(world)?.info.name)))
}

fn create(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let name: String = call.arg()?;
    let template =
        if call.optional_arg::<String>().as_deref() == Some("empty") { Template::empty() } else { Template::flat() };
    let id = runtime.universe_mut().worlds.create(&name, template, None)?;
    mortar_rules::worlds::report(runtime.universe_mut(), id, true);
    Ok(Outcome::new(format!("Made {name}. &ein {name} tp @s ~ ~ ~&r takes you there")))
}

fn generate(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (name, generator): (String, String) = (call.arg()?, call.arg()?);
    runtime.universe().worlds.check_free(&name)?;
    if !generators::names(runtime).iter().any(|known| known.eq_ignore_ascii_case(&generator)) {
        match nearest(&generator, ["flat", "empty"]) {
            Some(kind) if kind.eq_ignore_ascii_case(&generator) => bail!("a world that is {kind} has no seed"),
            Some(kind) => bail!("there is no generator \"{generator}\"; did you mean {kind}?"),
            None => {}
        }
    }
    let seed = match call.optional_arg::<String>() {
        Some(word) => seed_of(&word),
        None => Random::new(runtime.seed(), &format!("world {name}")).next_u64(),
    };
    let template = generators::new_template(runtime, &generator, seed)?;
    let (spawn, seed) = (template.terrain.spawn(), seed.cast_signed().to_string());
    let id = runtime.universe_mut().worlds.create(&name, template, None)?;
    mortar_rules::worlds::report(runtime.universe_mut(), id, true);
    Ok(Outcome::new(format!("Made {name} with the seed {seed}. &ein {name} tp @s {spawn}&r takes you there"))
        .with_data(json!({ "seed": seed, "spawn": [spawn.x, spawn.y, spawn.z] })))
}

/// A whole number is its own seed, and any other word stands for one.
fn seed_of(word: &str) -> u64 {
    let number = word.parse().or_else(|_| word.parse().map(i64::cast_unsigned));
    number.unwrap_or_else(|_| Random::new(0, word).next_u64())
}

fn keep(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(services.runtime, call)?;
    ensure!(
        closed_worlds(services.runtime.universe()).contains(&world),
        "{name} is open, so there is nothing to choose"
    );
    let template = template_of(services.runtime, services.outside, world)?;
    worlds::reopen_world(services.runtime.universe_mut(), world, template)?;
    services.plugins().sync();
    Ok(Outcome::new(format!("Opened {name} on its new map, with the chunks that were changed on the old one")))
}

fn reset(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(services.runtime, call)?;
    let (template, changed) =
        (template_of(services.runtime, services.outside, world)?, changed_chunks(services.runtime.universe(), world)?);
    ensure!(
        call.optional_arg::<String>().is_some(),
        "this deletes {} of {name}, its chests and its loose items. To go on, type `world reset {name} confirm`",
        counted(changed, "changed chunk")
    );
    worlds::reset_world(services.runtime.universe_mut(), world, template)?;
    services.plugins().sync();
    Ok(Outcome::new(format!("Reset {name}")).with_data(json!({ "chunks": changed })))
}

fn delete(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(services.runtime, call)?;
    ensure!(
        world != services.runtime.universe().worlds.main(),
        "{name} is the main world; name another in server.yml first"
    );
    let changed = changed_chunks(services.runtime.universe(), world)?;
    ensure!(
        call.optional_arg::<String>().is_some(),
        "this deletes {name}, with {} and all that is in it. To go on, type `world delete {name} confirm`",
        counted(changed, "changed chunk")
    );
    worlds::remove_world(services.runtime.universe_mut(), world)?;
    services.plugins().sync();
    let returns = template_named(services.outside, &name).is_ok_and(|template| template.is_some());
    let returns =
        if returns { ". Its template is still in worlds/, and makes a new world at the next start" } else { "" };
    Ok(Outcome::new(format!("Deleted {name}{returns}")).with_data(json!({ "chunks": changed })))
}

fn world_to_manage(runtime: &Runtime, call: &mut Call) -> Result<(WorldId, String)> {
    ensure!(!call.sender.is_plugin, "a plugin cannot keep, reset or delete worlds by command");
    let world = call.arg()?;
    let info = &runtime.universe().worlds.get(world)?.info;
    let owner = runtime.owner_name(info.owner).filter(|_| !closed_worlds(runtime.universe()).contains(&world));
    ensure!(owner.is_none(), "{} belongs to the plugin {}, which is using it", info.name, owner.unwrap_or_default());
    Ok((world, info.name.clone()))
}

fn changed_chunks(universe: &Universe, world: WorldId) -> Result<usize> {
    Ok(universe.worlds.get(world)?.blocks.written_positions().len())
}
