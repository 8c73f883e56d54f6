//! Listing, making and deleting worlds.

use anyhow::{Result, ensure};
use mortar_data::WorldId;
use mortar_rules::worlds;
use mortar_runtime::wit::Level;
use mortar_world::{Selector, Template};
use serde_json::json;

use super::table;
use crate::{
    Outcome, Server,
    commands::{Call, syntax::Syntax},
    line::counted,
    outside::server_path,
    terminal::Progress,
};

pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("worlds", "Lists the worlds", list),
        Syntax::builtin(
            "world import <name:word> <path:rest>",
            "Copies an Anvil folder, .zip, .schem or .nbt into a new world",
            import,
        ),
        Syntax::builtin("world load <name:word>", "Opens a template that was put in worlds/ after the start", load),
        Syntax::builtin("world create <name:word> [terrain:flat|empty]", "Makes a world", create),
        Syntax::builtin("world keep <name:world>", "Keeps a world's changes on the new map under its name", keep),
        Syntax::builtin("world reset <name:world> [sure:confirm]", "Starts a world afresh from its template", reset),
        Syntax::builtin("world delete <name:world> [sure:confirm]", "Deletes a world, but not its template", delete),
    ]
}

fn list(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    let universe = server.universe();
    let (mut rows, mut data) = (Vec::new(), Vec::new());
    for (id, world) in universe.worlds.iter() {
        let inside = universe.entities.select(&Selector { world: Some(id), ..Selector::default() });
        let players = inside.iter().filter(|&&index| universe.entities.body(index).is_player()).count();
        let (name, owner, entities) = (&world.info.name, server.runtime.owner_name(world.info.owner), inside.len());
        let (chunks, closures) = (world.blocks.resident_chunks(), world.blocks.closures());
        data.push(json!({
            "name": name, "owner": owner, "players": players, "entities": entities, "loaded_chunks": chunks,
            "closed": closures.of_world(), "closed_chunks": closures.chunk_count(),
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
        ]);
    }
    Ok(Outcome::new(table(&["world", "owner", "players", "entities"], rows)).with_data(data.into()))
}

fn import(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    ensure!(call.sender.player.is_none() && !call.sender.is_plugin, "only the console may read the machine's files");
    let (name, path): (String, String) = (call.arg()?, call.arg()?);
    let path = server.outside.ask(format!("find {path}"), |disk| Ok(disk.typed_path(path.trim_matches('"'))))?;
    let terrain = server.outside.open_template(&server_path(&path))?.terrain;
    let progress = Progress::start(terrain.chunk_positions().len());
    progress.say(&format!("Importing the chunks of {name}"));
    let (_, blocks) = server.runtime.universe_mut().worlds.import(&name, &*terrain, || progress.advance())?;
    terrain.take_warnings().into_iter().for_each(|warning| server.log(Level::Warn, warning));
    Ok(Outcome::new(format!("Imported {blocks} blocks. &emap {name}&r shows them"))
        .with_data(json!({ "blocks": blocks })))
}

fn load(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let name: String = call.arg()?;
    let world = server.load_world(&name)?;
    Ok(Outcome::new(format!("Loaded {}", server.universe().worlds.get(world)?.info.name)))
}

fn create(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let name: String = call.arg()?;
    let template =
        if call.optional_arg::<String>().as_deref() == Some("empty") { Template::empty() } else { Template::flat() };
    server.runtime.universe_mut().worlds.create(&name, template, None)?;
    Ok(Outcome::new(format!("Made {name}. &ein {name} tp @s ~ ~ ~&r takes you there")))
}

fn keep(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(server, call)?;
    ensure!(server.closed_worlds().contains(&world), "{name} is open, so there is nothing to choose");
    let template = server.template_of(world)?;
    worlds::reopen_world(server.runtime.universe_mut(), world, template)?;
    server.sync_plugins();
    Ok(Outcome::new(format!("Opened {name} on its new map, with the chunks that were changed on the old one")))
}

fn reset(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(server, call)?;
    let (template, changed) = (server.template_of(world)?, changed_chunks(server, world)?);
    ensure!(
        call.optional_arg::<String>().is_some(),
        "this deletes {} of {name}, its chests and its loose items. To go on, type `world reset {name} confirm`",
        counted(changed, "changed chunk")
    );
    worlds::reset_world(server.runtime.universe_mut(), world, template)?;
    server.sync_plugins();
    Ok(Outcome::new(format!("Reset {name}")).with_data(json!({ "chunks": changed })))
}

fn delete(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let (world, name) = world_to_manage(server, call)?;
    ensure!(world != server.universe().worlds.main(), "{name} is the main world; name another in server.yml first");
    let changed = changed_chunks(server, world)?;
    ensure!(
        call.optional_arg::<String>().is_some(),
        "this deletes {name}, with {} and all that is in it. To go on, type `world delete {name} confirm`",
        counted(changed, "changed chunk")
    );
    worlds::remove_world(server.runtime.universe_mut(), world)?;
    server.sync_plugins();
    let returns = server.template_named(&name).is_ok_and(|template| template.is_some());
    let returns =
        if returns { ". Its template is still in worlds/, and makes a new world at the next start" } else { "" };
    Ok(Outcome::new(format!("Deleted {name}{returns}")).with_data(json!({ "chunks": changed })))
}

fn world_to_manage(server: &Server, call: &mut Call) -> Result<(WorldId, String)> {
    ensure!(!call.sender.is_plugin, "a plugin cannot keep, reset or delete worlds by command");
    let world = call.arg()?;
    let info = &server.universe().worlds.get(world)?.info;
    let owner = server.runtime.owner_name(info.owner).filter(|_| !server.closed_worlds().contains(&world));
    ensure!(owner.is_none(), "{} belongs to the plugin {}, which is using it", info.name, owner.unwrap_or_default());
    Ok((world, info.name.clone()))
}

fn changed_chunks(server: &Server, world: WorldId) -> Result<usize> {
    Ok(server.universe().worlds.get(world)?.blocks.written_positions().len())
}
