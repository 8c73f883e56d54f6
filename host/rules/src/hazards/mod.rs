//! The harm that blocks do to bodies: lava, fire, thorns, drowning and suffocation.
//!
//! Only a body with physics is harmed, and only a player or a mob with a behaviour needs air. So a figure that a
//! plugin has stood in a wall or in a pond stays as it is.

mod breathing;
mod contact;
mod wetness;

use std::ops::Range;

use mortar_data::EntityKind;
use mortar_world::{Body, Damage, Index, OwnerId, Traits, Universe, is_remote, nearest_chunk, scan_batches};
use rustc_hash::FxHashMap;

use self::contact::Harm;
pub(crate) use self::{contact::is_in_flames, wetness::is_doused};
use crate::{combat, effects, enchantments::weapons, loose_items, protection};

/// Blocks harm a body this often at most, as in the game.
const TICKS_BETWEEN_HARMS: u64 = 10;
const FUEL_PER_LOOK: u64 = 100;
const FUEL_PER_BLOCK: f64 = 15.0;

/// A body to look at, with who pays for that and how much.
type Look = (Index, Option<OwnerId>, u64);

/// Looks at every player, and at a tenth of the other bodies, which take turns by their slots.
pub(crate) fn apply_hazards(universe: &mut Universe) {
    for player in universe.players.online().collect::<Vec<_>>() {
        expose_player(universe, player);
    }
    let mut due = scan_batches(&universe.entities, &universe.threads, |batch| due_in(universe, batch));
    for batch in &mut due {
        batch.retain(|&(_, owner, fuel)| universe.upkeep.try_charge(owner, fuel));
    }
    due.retain(|batch| !batch.is_empty());
    // Most of a horde has no breath to keep and touches nothing, which threads can find out side by side.
    let needs_more = |&index: &Index| {
        universe.entities.body(index).kind == EntityKind::ITEM
            || universe.entities.brain(index).is_some()
            || contact::worst_harm(universe, index).is_some()
    };
    let sift = |batch: Vec<Look>| batch.into_iter().map(|(index, ..)| index).filter(needs_more).collect::<Vec<_>>();
    // Nothing here removes any entity but the one at hand, so the indices stay valid.
    for index in universe.threads.map(due, sift).into_iter().flatten() {
        if universe.entities.body(index).kind == EntityKind::ITEM {
            loose_items::expose(universe, index);
        } else {
            expose_mob(universe, index);
        }
    }
}

/// Lists the bodies of a batch of slots that blocks can harm, and whose turn it is.
fn due_in(universe: &Universe, batch: Range<usize>) -> Vec<Look> {
    let period = TICKS_BETWEEN_HARMS as usize;
    let first =
        batch.start + ((universe.clock.tick % TICKS_BETWEEN_HARMS) as usize + period - batch.start % period) % period;
    // A look at remote land would make the tick generate it.
    let mut remote = FxHashMap::default();
    let look_at = |slot| {
        let index = universe.entities.in_slot(slot)?;
        let body = universe.entities.body(index);
        let is_exposed = (body.kind.is_living() || body.kind == EntityKind::ITEM)
            && body.traits & (Traits::PHYSICS | Traits::INVULNERABLE) == Traits::PHYSICS
            && !body.dormant
            && !body.is_player();
        let (world, chunk) = is_exposed.then(|| (body.world, nearest_chunk(body.position)))?;
        (!*remote.entry((world, chunk)).or_insert_with(|| is_remote(universe, world, chunk)))
            .then(|| (index, body.owner, fuel_to_look(&body)))
    };
    (first..batch.end).step_by(period).filter_map(look_at).collect()
}

/// A player is looked at in every tick, so that they cannot run through a fire between two looks.
fn expose_player(universe: &mut Universe, player: Index) {
    let (tick, id) = (universe.clock.tick, universe.entities.id(player));
    if !combat::can_be_hurt(&universe.entities, universe.clock, id) {
        return breathing::set_lost_air(&mut universe.entities, player, 0);
    }
    if tick % TICKS_BETWEEN_HARMS == player.slot() as u64 % TICKS_BETWEEN_HARMS {
        breathing::breathe(universe, player);
    }
    let harmed_until = universe.entities.activity(player).map_or(0, |activity| activity.harmed_until_tick);
    if tick < harmed_until {
        return;
    }
    let Some(harm) = contact::worst_harm(universe, player).or_else(|| breathing::suffocation(universe, player)) else {
        return;
    };
    universe.entities.edit_activity(player, |activity| activity.harmed_until_tick = tick + TICKS_BETWEEN_HARMS);
    // A player catches fire from a flame only if they stay in it.
    let is_brief = harm.cause == "in_fire" && tick > harmed_until;
    inflict(universe, player, if is_brief { Harm { burning_seconds: 0.0, ..harm } } else { harm });
}

fn expose_mob(universe: &mut Universe, mob: Index) {
    let mut harm = contact::worst_harm(universe, mob);
    if universe.entities.brain(mob).is_some() {
        breathing::breathe(universe, mob);
        harm = harm.or_else(|| breathing::suffocation(universe, mob));
    }
    if let Some(harm) = harm {
        inflict(universe, mob, harm);
    }
}

fn inflict(universe: &mut Universe, index: Index, harm: Harm) {
    let hit = Damage::new(universe.entities.id(index), harm.amount, harm.cause, None);
    if protection::allows_hit(&universe.worlds, &universe.entities, &hit) {
        weapons::ignite(universe, index, harm.burning_seconds);
        effects::hurt(universe, index, harm.amount, harm.cause);
    }
}

/// The cost of a look, which follows the number of blocks that the body may touch.
#[inline]
fn fuel_to_look(body: &Body) -> u64 {
    let (half_width, height) = body.size();
    let side = 2.0 * half_width + 1.0;
    FUEL_PER_LOOK + (side * side * (height + 1.0) * FUEL_PER_BLOCK) as u64
}
