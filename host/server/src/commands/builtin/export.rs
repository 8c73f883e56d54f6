//! Writing a world out for Minecraft and its editors.

use anyhow::{Context as _, Result, bail, ensure};
use mortar_data::BlockBox;
use mortar_world::Source;

use crate::{
    Outcome,
    commands::{Call, Services, syntax::Syntax},
    exports::{ExportJob, Folders, Land},
};

/// Lists the command that exports a world.
pub fn commands() -> Vec<Syntax> {
    vec![Syntax::admin(
        "world export <name:world> <path:word> [from:block-position] [to:block-position]",
        "Writes a world, or a box of it, as a Minecraft world folder or a .schem file",
        export,
    )]
}

/// Starts an export. The sender gets the export's own result in place of this one.
fn export(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    ensure!(call.sender.player.is_none() && !call.sender.is_plugin, "only the console may write the machine's files");
    let (world, path) = (call.arg()?, call.arg()?);
    let area = match (call.optional_arg(), call.optional_arg()) {
        (Some(from), Some(to)) => Some(BlockBox::between(from, to)?),
        (None, None) => None,
        _ => bail!("a box needs two corners"),
    };
    let universe = services.runtime.universe_mut();
    let land = Land { blocks: universe.worlds.snapshot(world)?, info: universe.worlds.get(world)?.info.clone(), area };
    // This comes first, so that a replay asks for the time as the game did.
    let milliseconds = services.outside.now(universe.tick());
    let disk = services.outside.disk().context("a replay writes no files")?;
    let templates = universe.worlds.iter().filter_map(|(_, world)| match &world.info.source {
        Source::File(path) => Some(path.clone()),
        Source::Flat | Source::Empty | Source::Generated(_) => None,
    });
    let (server, overlay) = disk.folders();
    let folders = Folders { server, overlay, templates: templates.collect() };
    services.exports.start(ExportJob { land, folders, path, milliseconds })?;
    Ok(Outcome::new("Exporting"))
}
