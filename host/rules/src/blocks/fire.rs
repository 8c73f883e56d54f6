//! Flint and steel, fire charges, and the fire that they make. It burns down, and does not spread.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face, GameMode, Hand, Item, Sound, WorldId};
use mortar_world::{Alteration, AlterationCause, BlockChange, BlockHit, Blocks, Clicked, Cue, Index, Universe};

use super::{alterations, chance_at, change_block, shapes::with, support, tnt, wake};
use crate::{hands, using};

/// With nothing to feed on, fire goes out once it is older than this.
const OLDEST_AGE: u64 = 3;

/// Asks the hooks whether a player may light what they have clicked, or start a fire on it.
pub(crate) fn strike(universe: &mut Universe, player: Index, hand: Hand, target: Clicked) {
    let (world, actor) = (universe.entities.body(player).world, Some(universe.entities.id(player)));
    if let Clicked::Block(hit) = target
        && !universe.entities.is_in_mode(player, GameMode::Adventure)
        && let Some((position, block)) = universe.worlds.blocks(world).ok().and_then(|blocks| kindled(blocks, hit))
    {
        alterations::request(universe, BlockChange { world, position, block, actor }, AlterationCause::Flame(hand));
    }
}

/// Says whether an item makes a flame.
pub(super) fn is_lighter(item: Item) -> bool {
    matches!(item, Item::FLINT_AND_STEEL | Item::FIRE_CHARGE)
}

/// Lights what the hooks have allowed, with the item that the player holds.
pub(super) fn settle_strike(universe: &mut Universe, alteration: &Alteration, player: Index, hand: Hand) {
    let Some(held) = universe.entities.details(player).equipment(hand.slot()).cloned() else { return };
    let BlockChange { world, position, block, actor } = alteration.change;
    if block.block() == Block::TNT {
        tnt::light(universe, alteration.change);
    } else {
        change_block(universe, world, position, block, actor);
    }
    let is_charge = held.item == Item::FIRE_CHARGE;
    // A client plays its own flint and steel.
    let (sound, maker) =
        if is_charge { (Sound::ITEM_FIRECHARGE_USE, None) } else { (Sound::ITEM_FLINTANDSTEEL_USE, actor) };
    universe.events.cue(Cue::Sound { world, position: position.corner() + 0.5, sound, maker });
    if is_charge && !universe.entities.is_in_mode(player, GameMode::Creative) {
        hands::take_held(&mut universe.entities, player, hand, 1);
    }
    using::report_use(universe, player, hand, &held);
}

/// Says whether a block is fire that will go out. Soul fire does not, nor does fire on netherrack or magma.
pub(super) fn burns_down(blocks: &Blocks, position: BlockPos, block: BlockState) -> bool {
    block.block() == Block::FIRE && !blocks.get(Face::Down.neighbour(position)).has_tag(BlockTag::INFINIBURN_OVERWORLD)
}

/// Returns how long a fire burns before it next may age.
pub(super) fn delay_ticks(now: u64, position: BlockPos) -> u64 {
    30 + chance_at(now, position) % 10
}

/// Ages a fire one time in three, or puts it out.
pub(super) fn burn(universe: &mut Universe, world: WorldId, position: BlockPos) {
    let block = universe.worlds.block_at(world, position);
    if !universe.worlds.blocks(world).is_ok_and(|blocks| burns_down(blocks, position, block)) {
        return;
    }
    let age: u64 = block.property("age").and_then(|age| age.parse().ok()).unwrap_or(0);
    if age > OLDEST_AGE {
        change_block(universe, world, position, BlockState::AIR, None);
        return;
    }
    if (chance_at(universe.clock.tick, position) >> 32).is_multiple_of(3) {
        // Its land is open, or the update would have waited.
        let _ = universe.worlds.set_block(world, position, with(block, "age", &(age + 1).to_string()));
    }
    wake(universe, world, position, &[], None);
}

/// Returns the block that a flame changes, and what the hooks are shown: the TNT that goes, or what then burns.
fn kindled(blocks: &Blocks, hit: BlockHit) -> Option<(BlockPos, BlockState)> {
    let clicked = blocks.get(hit.position);
    let has_wick =
        [BlockTag::CAMPFIRES, BlockTag::CANDLES, BlockTag::CANDLE_CAKES].into_iter().any(|tag| clicked.has_tag(tag));
    if clicked.block() == Block::TNT {
        return Some((hit.position, clicked));
    }
    if has_wick && clicked.property("lit") == Some("false") && !clicked.is_wet() {
        return Some((hit.position, with(clicked, "lit", "true")));
    }
    let position = hit.face.neighbour(hit.position);
    let mut fires = [Block::SOUL_FIRE, Block::FIRE].into_iter().map(Block::default_state);
    let fire = fires.find(|&fire| support::is_supported(blocks, position, fire))?;
    (blocks.get(position).is_air() && position.is_in_world()).then_some((position, fire))
}
