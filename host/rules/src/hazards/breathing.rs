//! Air: drowning in water, and suffocating in a block.

use mortar_data::{
    Block, BlockPos, BlockState, DVec3, Effect, Enchantment, EntityKind, EntityTag, EquipmentSlot, LightFilter,
    MAX_LIGHT,
};
use mortar_world::{Blocks, Details, Entities, Index, Universe};

use super::{TICKS_BETWEEN_HARMS, contact::Harm, wetness::is_in_water};
use crate::{actions, beds, effects};

/// Air runs out by one in a tick, and comes back by four.
const AIR_LOST_PER_LOOK: u16 = TICKS_BETWEEN_HARMS as u16;
const AIR_GAINED_PER_LOOK: u16 = 4 * AIR_LOST_PER_LOOK;
const TICKS_BETWEEN_GULPS: u16 = 20;
const DROWNING_DAMAGE: f64 = 2.0;
const CRAWLING_EYE_HEIGHT: f64 = 0.4;
const EFFECTS_OF_GILLS: [Effect; 3] = [Effect::BREATH_OF_THE_NAUTILUS, Effect::CONDUIT_POWER, Effect::WATER_BREATHING];

/// Moves a body's air on by the time between two looks, and hurts one that has none left.
pub(super) fn breathe(universe: &mut Universe, index: Index) {
    let (body, details) = (universe.entities.body(index), universe.entities.details(index));
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let mouth = eyes(&universe.entities, blocks, index);
    // A dolphin does need air, but no mob here knows to come up for it.
    let holds_breath = !body.kind.has_tag(EntityTag::CAN_BREATHE_UNDER_WATER)
        && !body.kind.has_tag(EntityTag::AQUATIC)
        && body.kind != EntityKind::IRON_GOLEM
        && is_in_water(blocks, mouth)
        && blocks.get(BlockPos::containing(mouth)).block() != Block::BUBBLE_COLUMN
        && EFFECTS_OF_GILLS.iter().all(|&effect| details.effect_level(effect) == 0.0);
    // Each level of respiration makes a breath last once more as long.
    let looks_per_loss = 1 + details.enchantment_level(EquipmentSlot::Head, Enchantment::RESPIRATION) as u64;
    let lost = match holds_breath {
        false => details.lost_air.saturating_sub(AIR_GAINED_PER_LOOK),
        true if (universe.clock.tick / TICKS_BETWEEN_HARMS).is_multiple_of(looks_per_loss) => {
            details.lost_air.saturating_add(AIR_LOST_PER_LOOK)
        }
        true => details.lost_air,
    };
    let drowns = lost >= Details::FULL_AIR + TICKS_BETWEEN_GULPS;
    set_lost_air(&mut universe.entities, index, if drowns { Details::FULL_AIR } else { lost });
    if drowns {
        effects::hurt(universe, index, DROWNING_DAMAGE, "drown");
    }
}

pub(super) fn set_lost_air(entities: &mut Entities, index: Index, lost_air: u16) {
    if entities.details(index).lost_air != lost_air {
        entities.edit_details(index, |details| details.lost_air = lost_air);
    }
}

/// Returns the harm to a body whose eyes are in a block. A rider or an enlarged mob is spared, since a plugin chose its
/// height without regard to the roof.
pub(super) fn suffocation(universe: &Universe, index: Index) -> Option<Harm> {
    let body = universe.entities.body(index);
    let blocks = universe.worlds.blocks(body.world).ok()?;
    let suffocates = is_stifling(blocks.get(BlockPos::containing(eyes(&universe.entities, blocks, index))))
        && body.kind != EntityKind::VEX
        && body.kind != EntityKind::ENDER_DRAGON
        && body.scale <= 1.0
        && universe.entities.vehicle(index).is_none()
        && beds::bed_of(universe, index).is_none();
    suffocates.then_some(Harm::new(1.0, "in_wall"))
}

/// A player with no room for their head crawls or swims, which their client does not report.
fn eyes(entities: &Entities, blocks: &Blocks, index: Index) -> DVec3 {
    let body = entities.body(index);
    if !body.is_player() {
        return body.eyes();
    }
    let upright = actions::eyes(entities, index);
    let has_room = !blocks.get(BlockPos::containing(upright)).is_full_cube();
    if has_room { upright } else { body.position + DVec3::Y * CRAWLING_EYE_HEIGHT * f64::from(body.scale) }
}

/// Glass and leaves are not, and nor are the barriers of closed land.
fn is_stifling(block: BlockState) -> bool {
    block.is_full_cube() && LightFilter::of(block).opacity() >= MAX_LIGHT
}
