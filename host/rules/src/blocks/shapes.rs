//! Questions about a block's shape and properties.

use mortar_data::{Block, BlockState, BlockTag, Face};

/// Returns the way that a block faces, if it has one.
pub(super) fn facing(block: BlockState) -> Option<Face> {
    let name = block.property("facing")?;
    Face::ALL.into_iter().find(|face| face.name() == name)
}

/// Returns a block with another value for a property, or as it is if it lacks that.
pub(super) fn with(block: BlockState, name: &str, value: &str) -> BlockState {
    block.property(name).and_then(|_| block.with_property(name, value).ok()).unwrap_or(block)
}

/// Says whether a block's collision shape fills one of its faces.
pub(super) fn fills(block: BlockState, face: Face) -> bool {
    let area = |[u0, v0, u1, v1]: [f32; 4]| (u1 - u0) * (v1 - v0);
    block.is_full_cube() || patches(block, face).map(area).sum::<f32>() > 0.999
}

/// Says whether a block's collision shape covers a point of a face. On the top and the bottom, that is x and z.
pub(super) fn covers(block: BlockState, face: Face, [u, v]: [f32; 2]) -> bool {
    patches(block, face).any(|[u0, v0, u1, v1]| (u0..=u1).contains(&u) && (v0..=v1).contains(&v))
}

/// Says whether a face bears what needs all of it, as a door or a ladder does.
pub(super) fn is_sturdy(block: BlockState, face: Face) -> bool {
    // One sinks into these two, and yet they bear like whole blocks.
    matches!(block.block(), Block::SOUL_SAND | Block::MUD) || (fills(block, face) && !block.has_tag(BlockTag::LEAVES))
}

/// Says whether the middle of a face bears a torch.
pub(super) fn bears_in_middle(block: BlockState, face: Face) -> bool {
    is_sturdy(block, face) || (covers(block, face, [0.5; 2]) && !block.has_tag(BlockTag::LEAVES))
}

/// Says whether the game counts a block as solid, which keeps fluids out and holds a sign.
pub(super) fn is_solid(block: BlockState) -> bool {
    if block.is_full_cube() {
        return true;
    }
    let has_any = |tags: &[BlockTag]| tags.iter().any(|&tag| block.has_tag(tag));
    let is_slight = has_any(&[BlockTag::WOOL_CARPETS, BlockTag::FLOWER_POTS])
        || matches!(
            block.block(),
            Block::COCOA
                | Block::COMPARATOR
                | Block::LILY_PAD
                | Block::MOSS_CARPET
                | Block::PALE_MOSS_CARPET
                | Block::REPEATER
                | Block::SNOW
        );
    (!block.collision_boxes().is_empty() && !is_slight)
        || has_any(&[BlockTag::ALL_SIGNS, BlockTag::BANNERS, BlockTag::FENCE_GATES, BlockTag::PRESSURE_PLATES])
}

/// Lists the rectangles in which a block's boxes reach a face.
fn patches(block: BlockState, face: Face) -> impl Iterator<Item = [f32; 4]> {
    let (axis, [u, v]) = [(1, [0, 2]), (2, [0, 1]), (0, [2, 1])][face as usize / 2];
    let is_high = matches!(face, Face::Up | Face::South | Face::East);
    let reaches = move |shape: &&[f32; 6]| if is_high { shape[axis + 3] >= 1.0 } else { shape[axis] <= 0.0 };
    let patch = move |shape: &[f32; 6]| [shape[u], shape[v], shape[u + 3], shape[v + 3]].map(|at| at.clamp(0.0, 1.0));
    block.collision_boxes().iter().filter(reaches).map(patch)
}
