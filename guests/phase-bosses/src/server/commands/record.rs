//! `em transitiveBlocks`: recording a regional boss's blocks by clicking them.

use mortar_sdk::prelude::*;

use super::counted;
use crate::files::id_of;
use crate::files::places::BlockStates;
use crate::rules::text::verbatim;
use crate::server::PhaseBosses;
use crate::server::arenas::{Arenas, Recording};
use crate::server::boss::Spot;
use crate::server::regional::State;

type Handler = fn(&mut PhaseBosses, &mut Call) -> Result<Reply>;

pub const MOMENTS: [&str; 2] = ["ON_SPAWN", "ON_REMOVE"];
pub const COMMANDS: [(&str, &str, Handler); 4] = [
    ("register", "Records a boss's blocks anew, one by one", |plugin, call| toggle(plugin, call, false, false)),
    ("registerarea", "Records a boss's blocks anew, by boxes", |plugin, call| toggle(plugin, call, false, true)),
    ("edit", "Adds to a boss's blocks, or takes from them", |plugin, call| toggle(plugin, call, true, false)),
    ("editarea", "Adds boxes to a boss's blocks", |plugin, call| toggle(plugin, call, true, true)),
];

pub fn cancel(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    plugin.arenas.end(call.player()?).ok_or_else(|| Failure::new("You are not recording"))?;
    Ok(Reply::text("The recording is dropped"))
}

/// The first time starts the recording, and the second keeps it.
fn toggle(plugin: &mut PhaseBosses, call: &mut Call, keeps_blocks: bool, is_area: bool) -> Result<Reply> {
    let (player, file) = (call.player()?, plugin.library.find(&call.arg::<String>()?)?);
    let on_spawn = call.arg::<String>()? == MOMENTS[0];
    if let Some(recording) = plugin.arenas.end(player) {
        let blocks: Vec<String> =
            recording.blocks.iter().map(|(at, name)| format!("{},{},{}/{name}", at.x, at.y, at.z)).collect();
        let text = format!("Kept {} as {}", counted(blocks.len(), "block", "blocks"), verbatim(&recording.list));
        plugin.arenas.keep(recording);
        return Reply::text(text).with_data(json!({ "blocks": blocks }));
    }
    let origin = nearest_point(plugin, id_of(&file.path), player)?;
    let blocks = if keeps_blocks { plugin.arenas.blocks(&file, on_spawn).clone() } else { BlockStates::default() };
    let list = Arenas::list_name(&file, on_spawn);
    plugin.arenas.begin(player, Recording { list, origin, blocks, is_area, corner: None });
    let what = if is_area { "two opposite corners of each box" } else { "each block, or again to drop it" };
    Ok(Reply::text(format!("Right-click {what}. Then type this command again")))
}

/// A later phase has no points of its own, so that of a living boss with this phase will do.
fn nearest_point(plugin: &PhaseBosses, id: &str, player: EntityId) -> Result<Spot> {
    let here = entities::info(player)?;
    let points = plugin.points.of_file(id).filter(|(_, point)| point.state != State::Deleted);
    let own = points.filter_map(|(_, point)| {
        let world = point.location.world.as_deref().map_or(Some(worlds::main_world()), worlds::find)?;
        Some(Spot::new(world, point.location.position))
    });
    let regional = plugin.roster.all().filter(|boss| boss.point().is_some());
    let shared = regional.filter(|boss| boss.chain.phases().iter().any(|phase| phase.file == id)).map(|boss| boss.home);
    let distance = |spot: &Spot| spot.position.distance(here.position);
    let nearest =
        own.chain(shared).filter(|spot| spot.world == here.in_world).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.ok_or_else(|| Failure::new("That boss has no spawn point in this world; make one with `em place boss`"))
}
