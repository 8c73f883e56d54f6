//! How fences, panes, bars, walls, gates, stairs and chests join up with the blocks beside them.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face, WorldId};
use mortar_world::{Blocks, Worlds, is_chest};

use super::{
    SIDES,
    shapes::{self, facing, with},
};
use crate::double_chests;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Fence,
    /// Bars are of this family too.
    Pane,
    Wall,
    Gate,
    Stairs,
    /// A chest only parts here. Joining one is a player's doing, and the hooks have a say in it.
    Chest,
}

/// Says whether two states are the same, or of one block that changes its state to join up.
pub(crate) fn is_same_but_for_joins(a: BlockState, b: BlockState) -> bool {
    a == b || (a.block() == b.block() && family_of(a).is_some())
}

/// Says whether a block can join up, and has not.
pub(super) fn is_unjoined(block: BlockState) -> bool {
    match family_of(block) {
        Some(Family::Stairs) => block.property("shape") == Some("straight"),
        Some(Family::Gate) => block.property("in_wall") == Some("false"),
        Some(Family::Chest) => false,
        Some(_) => SIDES.iter().all(|side| matches!(block.property(side.name()), Some("false" | "none"))),
        None => false,
    }
}

/// Fits a block to what is on some of its sides. Its joins on the others stay, as a map's maker may have meant them.
pub(super) fn join(worlds: &mut Worlds, world: WorldId, mut position: BlockPos, mut sides: &[Face]) {
    while let Ok(blocks) = worlds.blocks(world) {
        let block = blocks.get(position);
        let fitted = joined(blocks, position, block, sides);
        if fitted == block || worlds.set_block(world, position, fitted).is_err() {
            return;
        }
        // A wall below takes its height and its post from this block.
        (position, sides) = (Face::Down.neighbour(position), &[Face::Up]);
    }
}

fn family_of(block: BlockState) -> Option<Family> {
    Some(match block {
        _ if block.is_air() || block.is_full_cube() => return None,
        _ if block.has_tag(BlockTag::FENCES) => Family::Fence,
        _ if block.has_tag(BlockTag::WALLS) => Family::Wall,
        _ if block.has_tag(BlockTag::FENCE_GATES) => Family::Gate,
        _ if block.has_tag(BlockTag::STAIRS) => Family::Stairs,
        _ if is_chest(block) => Family::Chest,
        _ if block.has_tag(BlockTag::BARS) || block.block().is_glass() => Family::Pane,
        _ => return None,
    })
}

fn joined(blocks: &Blocks, position: BlockPos, block: BlockState, sides: &[Face]) -> BlockState {
    let Some(family) = family_of(block) else { return block };
    let beside = |side: Face| blocks.get(side.neighbour(position));
    let mut level_sides = sides.iter().copied().filter(|side| SIDES.contains(side));
    let text = |is_so: bool| if is_so { "true" } else { "false" };
    match family {
        Family::Fence | Family::Pane => level_sides
            .fold(block, |block, side| with(block, side.name(), text(reaches(block, family, side, beside(side))))),
        Family::Wall if sides != [Face::Down] => {
            let is_joined = |side: Face| match sides.contains(&side) {
                true => reaches(block, family, side, beside(side)),
                false => block.property(side.name()) != Some("none"),
            };
            wall(block, SIDES.map(is_joined), beside(Face::Up))
        }
        Family::Gate if level_sides.any(|side| is_across(block, side)) => {
            let is_wall = |side: Face| is_across(block, side) && beside(side).has_tag(BlockTag::WALLS);
            with(block, "in_wall", text(SIDES.into_iter().any(is_wall)))
        }
        Family::Chest => double_chests::parted(blocks, position, block, sides),
        Family::Stairs if level_sides.next().is_some() => {
            with(block, "shape", corner_of_stairs(block, beside).unwrap_or("straight"))
        }
        _ => block,
    }
}

/// Says whether a fence, a pane or a wall joins the block on one of its sides.
fn reaches(block: BlockState, family: Family, side: Face, other: BlockState) -> bool {
    match (family, family_of(other)) {
        (Family::Fence, Some(Family::Fence)) => {
            block.has_tag(BlockTag::WOODEN_FENCES) == other.has_tag(BlockTag::WOODEN_FENCES)
        }
        (Family::Fence | Family::Wall, Some(Family::Gate)) => is_across(other, side),
        (Family::Pane | Family::Wall, Some(Family::Pane | Family::Wall)) => true,
        _ => {
            let is_shunned = other.has_tag(BlockTag::SHULKER_BOXES)
                || matches!(
                    other.block(),
                    Block::BARRIER | Block::CARVED_PUMPKIN | Block::JACK_O_LANTERN | Block::MELON | Block::PUMPKIN
                );
            !is_shunned && shapes::is_sturdy(other, side.opposite())
        }
    }
}

/// Says whether a side is to the left or the right of the way that a block faces.
fn is_across(block: BlockState, side: Face) -> bool {
    facing(block).is_some_and(|ahead| side != ahead && side != ahead.opposite())
}

/// Returns a wall with its joins, which are in the order of `SIDES`. They are tall where the block above rests on them.
fn wall(block: BlockState, joins: [bool; 4], above: BlockState) -> BlockState {
    const ENDS: [[f32; 2]; 4] = [[0.5, 0.05], [0.5, 0.95], [0.05, 0.5], [0.95, 0.5]];
    let is_covered = |point| shapes::covers(above, Face::Down, point);
    let tall: [bool; 4] = std::array::from_fn(|side| joins[side] && is_covered(ENDS[side]));
    let is_straight = joins.contains(&true) && joins[0] == joins[1] && joins[2] == joins[3];
    let is_built_over = (tall[0] && tall[1]) || (tall[2] && tall[3]);
    let has_post = !is_straight
        || (above.has_tag(BlockTag::WALLS) && above.property("up") == Some("true"))
        || (!is_built_over && (above.has_tag(BlockTag::WALL_POST_OVERRIDE) || is_covered([0.5; 2])));
    let height = |side: usize| ["none", "low", "tall"][usize::from(joins[side]) + usize::from(tall[side])];
    let block = with(block, "up", if has_post { "true" } else { "false" });
    (0..SIDES.len()).fold(block, |block, side| with(block, SIDES[side].name(), height(side)))
}

/// Returns the corner that stairs make with others that cross in front or behind, unless they continue a straight row.
fn corner_of_stairs(block: BlockState, beside: impl Fn(Face) -> BlockState) -> Option<&'static str> {
    let ahead = facing(block)?;
    let facing_of_stairs = |side: Face| {
        let other = beside(side);
        facing(other).filter(|_| other.has_tag(BlockTag::STAIRS) && other.property("half") == block.property("half"))
    };
    let crossing = |side: Face| facing_of_stairs(side).filter(|&way| is_across(block, way));
    let is_row_end = |side: Face| facing_of_stairs(side) != Some(ahead);
    let left = match ahead {
        Face::North => Face::West,
        Face::West => Face::South,
        Face::South => Face::East,
        _ => Face::North,
    };
    if let Some(way) = crossing(ahead).filter(|way| is_row_end(way.opposite())) {
        return Some(if way == left { "outer_left" } else { "outer_right" });
    }
    let way = crossing(ahead.opposite()).filter(|&way| is_row_end(way))?;
    Some(if way == left { "inner_left" } else { "inner_right" })
}
