//! Which way a placed block faces, and the blocks that come in two halves.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face};
use mortar_world::BlockHit;

/// The state in which a block goes down against a face, for a player with this yaw.
pub(crate) fn oriented(block: BlockState, hit: BlockHit, yaw: f32) -> BlockState {
    let is_on_wall = !matches!(hit.face, Face::Up | Face::Down);
    let wall_form = block.block().wall_form().map(Block::default_state).filter(|_| is_on_wall);
    let block = wall_form.unwrap_or(block);

    let hangs = wall_form.is_some()
        || block.block() == Block::LADDER
        || block.property("face").is_some()
        || block.has_tag(BlockTag::TRAPDOORS);
    let facing = match Face::of_yaw(yaw) {
        _ if hangs && is_on_wall => hit.face,
        ahead
            if [BlockTag::STAIRS, BlockTag::DOORS, BlockTag::FENCE_GATES, BlockTag::BEDS]
                .into_iter()
                .any(|tag| block.has_tag(tag)) =>
        {
            ahead
        }
        ahead => ahead.opposite(),
    };
    let half = if hit.face == Face::Down || (is_on_wall && hit.is_upper_half) { "top" } else { "bottom" };
    let properties = [
        ("facing", facing.name()),
        ("axis", ["y", "z", "x"][hit.face as usize / 2]),
        ("half", half),
        ("type", half),
        ("face", ["ceiling", "floor", "wall"][(hit.face as usize).min(2)]),
        ("persistent", "true"),
        ("waterlogged", "false"),
    ];
    let set = |block: BlockState, (name, value)| {
        block.property(name).and_then(|_| block.with_property(name, value).ok()).unwrap_or(block)
    };
    properties.into_iter().fold(block, set)
}

/// Where the other half of a door, a bed or a tall plant belongs, and its state.
pub(crate) fn other_half(block: BlockState, position: BlockPos) -> Option<(BlockPos, BlockState)> {
    let facing = || Face::ALL.into_iter().find(|face| block.property("facing") == Some(face.name()));
    let (side, property, value) = match (block.property("half"), block.property("part")) {
        (Some("lower"), _) => (Face::Up, "half", "upper"),
        (Some("upper"), _) => (Face::Down, "half", "lower"),
        (_, Some("foot")) => (facing()?, "part", "head"),
        (_, Some("head")) => (facing()?.opposite(), "part", "foot"),
        _ => return None,
    };
    Some((side.neighbour(position), block.with_property(property, value).ok()?))
        .filter(|(position, _)| position.is_in_world())
}

/// A door, trapdoor, gate or lever after a click.
pub(crate) fn toggled(block: BlockState) -> Option<BlockState> {
    let opens = [BlockTag::DOORS, BlockTag::TRAPDOORS, BlockTag::FENCE_GATES].into_iter().any(|tag| block.has_tag(tag))
        && !matches!(block.block(), Block::IRON_DOOR | Block::IRON_TRAPDOOR);
    let property = if block.block() == Block::LEVER { "powered" } else { opens.then_some("open")? };
    block.with_property(property, if block.property(property)? == "true" { "false" } else { "true" }).ok()
}
