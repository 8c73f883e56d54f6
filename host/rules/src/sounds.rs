//! The sounds that a client expects from the server. It makes those of its own steps, doors and blocks itself.

use mortar_data::{BlockPos, BlockState, DVec3, Sound, WorldId};
use mortar_world::{Cue, Entities, Events, Index, Universe};

/// `maker` has already played it for themself. A name that the game lacks is silent.
pub(crate) fn sound(
    entities: &Entities,
    events: &mut Events,
    name: &str,
    world: WorldId,
    position: DVec3,
    maker: Option<Index>,
) {
    if let Some(sound) = Sound::find(name) {
        events.cue(Cue::Sound { world, position, sound, maker: maker.map(|maker| entities.id(maker)) });
    }
}

pub(crate) fn sound_footstep(universe: &mut Universe, player: Index, position: DVec3) {
    let world = universe.entities.body(player).world;
    let ground = universe.worlds.block_at(world, BlockPos::containing(position - DVec3::Y * 0.01));
    if !ground.is_air() {
        sound(
            &universe.entities,
            &mut universe.events,
            &format!("block.{}.step", material_of(ground)),
            world,
            position,
            Some(player),
        );
    }
}

pub(crate) fn sound_placing(
    entities: &Entities,
    events: &mut Events,
    player: Index,
    position: BlockPos,
    block: BlockState,
) {
    let name = format!("block.{}.place", material_of(block));
    sound(entities, events, &name, entities.body(player).world, position.corner() + 0.5, Some(player));
}

/// Of a door, a gate or a lever that a player has just worked.
pub(crate) fn sound_toggling(universe: &mut Universe, player: Index, position: BlockPos) {
    let world = universe.entities.body(player).world;
    let block = universe.worlds.block_at(world, position);
    let way = if block.property("open") == Some("true") { "open" } else { "close" };
    let material = if block.name().contains("copper") { "copper" } else { "wooden" };
    let (name, maker) = match block.name().rsplit('_').next() {
        Some(kind @ ("door" | "trapdoor")) => (format!("block.{material}_{kind}.{way}"), Some(player)),
        Some("gate") => (format!("block.fence_gate.{way}"), Some(player)),
        _ => ("block.lever.click".to_owned(), None),
    };
    sound(&universe.entities, &mut universe.events, &name, world, position.corner() + 0.5, maker);
}

pub(crate) fn sound_lid(universe: &mut Universe, world: WorldId, position: BlockPos, is_open: bool) {
    let kind = if universe.worlds.block_at(world, position).name() == "barrel" { "barrel" } else { "chest" };
    sound(
        &universe.entities,
        &mut universe.events,
        &format!("block.{kind}.{}", if is_open { "open" } else { "close" }),
        world,
        position.corner() + 0.5,
        None,
    );
}

/// The nearest of the commonest sounds. The game's tables do not say which one each block has.
fn material_of(block: BlockState) -> &'static str {
    match block.name() {
        "grass_block" => "grass",
        _ if block.has_tag("wool") || block.has_tag("wool_carpets") => "wool",
        _ if block.has_tag("sand") => "sand",
        _ if block.has_tag("mineable/shovel") => "gravel",
        _ if block.has_tag("mineable/axe") => "wood",
        _ if block.has_tag("mineable/hoe") => "grass",
        _ => "stone",
    }
}
