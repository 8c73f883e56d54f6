//! Filling buckets with water and lava, and emptying them.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, GameMode, Hand, Item, ItemStack, Sound};
use mortar_world::{Alteration, AlterationCause, BlockChange, BlockHit, Blocks, Clicked, Cue, Index, Target, Universe};

use super::{alterations, change_block, flow, fluids, shapes::with};
use crate::{
    actions, drops, hands, players,
    rays::{self, Ray},
    using,
};

const REACH: f64 = 4.5;
const CREATIVE_REACH: f64 = 5.0;
/// A look is searched for a source at this many points.
const POINTS_OF_LOOK: u8 = 100;

/// Asks the hooks whether a player may fill or empty their bucket where they look, or at the block that they name.
pub(crate) fn use_bucket(universe: &mut Universe, player: Index, hand: Hand, target: Clicked) {
    let world = universe.entities.body(player).world;
    let held = universe.entities.details(player).equipment(hand.slot()).map(|held| held.item);
    let (Some(held), Ok(blocks)) = (held, universe.worlds.blocks(world)) else { return };
    let (on_the_way, hit) = match target {
        Clicked::Block(hit) => (vec![hit.position, hit.face.neighbour(hit.position)], Some(hit)),
        _ => follow_look(universe, player),
    };
    let found = match held.block() {
        Some(fluid) => hit.and_then(|hit| place_to_pour(blocks, hit, fluid)).map(|position| (position, fluid)),
        None => on_the_way.into_iter().find_map(|position| Some((position, source_in(blocks.get(position))?))),
    };
    if let Some((position, block)) = found.filter(|_| !universe.entities.is_in_mode(player, GameMode::Adventure)) {
        let cause = if held == Item::BUCKET { AlterationCause::Scoop(hand) } else { AlterationCause::Pour(hand) };
        let actor = Some(universe.entities.id(player));
        alterations::request(universe, BlockChange { world, position, block, actor }, cause);
    }
}

/// Returns the bucket that holds a fluid.
pub(super) fn bucket_of(fluid: BlockState) -> Item {
    if fluid.is_water() { Item::WATER_BUCKET } else { Item::LAVA_BUCKET }
}

/// Empties a player's bucket, now that the hooks have allowed it.
pub(super) fn settle_pour(universe: &mut Universe, alteration: &Alteration, player: Index, hand: Hand) {
    let BlockChange { block: fluid, .. } = alteration.change;
    let block = fluids::waterlogged(alteration.replaced).filter(|_| fluid.is_water()).unwrap_or(fluid);
    flow::flood(universe, BlockChange { block, ..alteration.change });
    let sound = if fluid.is_water() { Sound::ITEM_BUCKET_EMPTY } else { Sound::ITEM_BUCKET_EMPTY_LAVA };
    exchange(universe, (player, hand), Item::BUCKET, alteration.change, sound);
}

/// Fills a player's bucket, now that the hooks have allowed it.
pub(super) fn settle_scoop(universe: &mut Universe, alteration: &Alteration, player: Index, hand: Hand) {
    let (BlockChange { world, position, block: fluid, actor }, there) = (alteration.change, alteration.replaced);
    let dry = if there.is_fluid() { BlockState::AIR } else { with(there, "waterlogged", "false") };
    change_block(universe, world, position, dry, actor);
    let sound = if fluid.is_water() { Sound::ITEM_BUCKET_FILL } else { Sound::ITEM_BUCKET_FILL_LAVA };
    exchange(universe, (player, hand), bucket_of(fluid), alteration.change, sound);
}

/// Lists the blocks that a player's look passes through, up to the first in its way, and returns where it meets that.
fn follow_look(universe: &Universe, player: Index) -> (Vec<BlockPos>, Option<BlockHit>) {
    let (body, start) = (universe.entities.body(player), actions::eyes(&universe.entities, player));
    let reach = if universe.entities.is_in_mode(player, GameMode::Creative) { CREATIVE_REACH } else { REACH };
    let end = start + actions::direction(body.yaw, body.pitch) * reach;
    let ray = Ray { world: body.world, start, end, meets_entities: false, ignored: None };
    let met = rays::cast(&universe.worlds, &universe.entities, &ray).ok().and_then(|(met, _)| met);
    let end = met.as_ref().map_or(end, |met| met.position);
    let hit = met.and_then(|met| match met.target {
        Target::Block(position) => Some(BlockHit { position, face: met.face, is_upper_half: false }),
        Target::Entity(_) => None,
    });
    let points = (0..POINTS_OF_LOOK).map(|point| start.lerp(end, f64::from(point) / f64::from(POINTS_OF_LOOK)));
    let mut passed: Vec<BlockPos> = points.map(BlockPos::containing).chain(hit.map(|hit| hit.position)).collect();
    passed.dedup();
    (passed, hit)
}

fn place_to_pour(blocks: &Blocks, hit: BlockHit, fluid: BlockState) -> Option<BlockPos> {
    [hit.position, hit.face.neighbour(hit.position)].into_iter().find(|&position| {
        let there = blocks.get(position);
        let has_room = there.has_tag(BlockTag::REPLACEABLE) || fluids::gives_way(there);
        position.is_in_world() && (has_room || (fluid.is_water() && fluids::waterlogged(there).is_some()))
    })
}

/// Returns the fluid that a bucket can take from a block.
fn source_in(block: BlockState) -> Option<BlockState> {
    match block.is_fluid() {
        true => (block == block.block().default_state()).then_some(block),
        false => block.is_wet().then_some(Block::WATER.default_state()),
    }
}

/// Gives a player another bucket for the one that they have used. In creative mode they keep theirs.
fn exchange(universe: &mut Universe, (player, hand): (Index, Hand), item: Item, change: BlockChange, sound: Sound) {
    let (world, slot) = (change.world, hand.slot());
    let Some(used) = universe.entities.details(player).equipment(slot).cloned() else { return };
    universe.events.cue(Cue::Sound { world, position: change.position.corner() + 0.5, sound, maker: change.actor });
    using::report_use(universe, player, hand, &used);
    if universe.entities.is_in_mode(player, GameMode::Creative) {
        return;
    }
    let stack = ItemStack::new(item, 1);
    hands::take_held(&mut universe.entities, player, hand, 1);
    if used.count == 1 {
        universe.entities.edit_details(player, |details| details.set_equipment(slot, Some(stack)));
    } else if players::give(&mut universe.entities, player, stack.clone()) != Ok(0) {
        drops::spill(universe, world, BlockPos::containing(universe.entities.body(player).position), stack);
    }
}
