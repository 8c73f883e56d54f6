//! Checking the moves that a client claims. The bounds are loose: they stop teleporting, flying and walking into walls,
//! and must never stop an honest player on a bad connection.

use mortar_data::{
    Block, BlockPos, BlockState, BlockTag, DVec3, Effect, Enchantment, EquipmentSlot, GameMode, Item, Result,
};
use mortar_world::{
    Body, Cue, Details, Entities, Events, Index, MoveAllowance, Universe, Worlds, check_position,
    physics::{Aabb, Collider},
};

use crate::{effects, footing::is_sea_plant, movement::fall_damage, sounds};

/// Sprinting and jumping averages 0.36 blocks a tick, and more under a low roof or on ice.
const RUN_BLOCKS_PER_TICK: f64 = 0.6;
const FLY_BLOCKS_PER_TICK: f64 = 1.6;
/// A steep dive reaches 3.4.
const GLIDE_BLOCKS_PER_TICK: f64 = 4.0;
/// A glider who sinks slower than this is not falling.
const SAFE_SINK_PER_MOVE: f64 = 0.5;
/// Height must be paid for by sinking. As in the game, a dive and a climb can gain a little.
const CLIMB_PER_BLOCK_SUNK: f64 = 1.25;
/// The best glide sinks several times as fast.
const LEAST_SINK_PER_MOVE: f64 = 0.02;
const MOST_GLIDE_DEBT: f64 = 4.0;
/// No dive is fast enough for a higher climb.
const MOST_GLIDE_CREDIT: f64 = 150.0;
const BLOCKS_PER_FOOTSTEP: f64 = 1.67;
const SPECTATE_BLOCKS_PER_TICK: f64 = 5.0;
/// Unused distance is kept for this long, since moves arrive in a burst after a stall.
const SAVED_TICKS: f64 = 40.0;
/// One move is one tick of the client's, which may be this many times the average.
const MOST_TICKS_PER_MOVE: f64 = 3.0;
/// A fall levels off at 3.92.
const MOST_FALL_PER_MOVE: f64 = 5.0;
/// A jump rises 1.25, and can end with a step.
const MOST_RISE: f64 = 2.0;
const MOST_MOVES_HOVERING: u32 = 80;
/// A push dies away by 9 % a tick, so it carries about this many times its speed.
const PUSH_CARRY: f64 = 12.0;

pub(crate) fn claim_move(
    universe: &mut Universe,
    index: Index,
    position: Option<DVec3>,
    look: Option<(f32, f32)>,
) -> Result<()> {
    look.map(|(yaw, pitch)| universe.entities.set_look(index, yaw, pitch.clamp(-90.0, 90.0))).transpose()?;
    let (before, details) = (universe.entities.body(index), universe.entities.details(index));
    let Some(position) = position.filter(|_| details.vehicle.is_none()) else { return Ok(()) };
    check_position(position)?;

    let player = universe.entities.player(index)?;
    let (mode, mut pace, may_fly) = (player.game_mode, player.activity.pace, player.may_fly());
    let (glides, sneaks) =
        (player.activity.is_gliding && can_glide(&universe.entities, index), player.activity.is_sneaking);
    let speed = match mode {
        GameMode::Spectator => SPECTATE_BLOCKS_PER_TICK,
        _ if glides => GLIDE_BLOCKS_PER_TICK,
        _ if may_fly => FLY_BLOCKS_PER_TICK,
        _ => RUN_BLOCKS_PER_TICK,
    } * (1.0 + 0.2 * details.effect_level(Effect::SPEED))
        * soul_speed_allowance(details)
        * details.pace().max(1.0);
    let floats = may_fly || details.effect_level(Effect::LEVITATION) + details.effect_level(Effect::JUMP_BOOST) > 0.0;
    let falls_softly = floats || details.effect_level(Effect::SLOW_FALLING) > 0.0;

    let (step, after) = (position - before.position, Body { position, ..before });
    let (here, there) = (footing(&universe.worlds, &before)?, footing(&universe.worlds, &after)?);
    let enters_block = there.is_in_block && !here.is_in_block && mode != GameMode::Spectator;
    // The game moves down first and then sideways, so a player may land on an edge and slide off it in one move.
    let below = Body { position: before.position.with_y(position.y), ..before };
    let landing = if there.is_on_ground || step.y > 0.0 { there } else { footing(&universe.worlds, &below)? };
    let is_held_up = floats || landing.is_on_ground || there.is_held || here.is_held;
    if !allows_glide(&mut pace, step.y, is_held_up) && glides {
        universe.entities.edit_activity(index, |activity| activity.is_gliding = false);
        return Ok(());
    }
    let is_held_up = is_held_up || glides;
    if enters_block
        || !allows_step(&mut pace, step, speed, universe.clock.client_tick)
        || !allows_height(&mut pace, step.y, is_held_up)
    {
        return Ok(());
    }

    let is_caught = falls_softly || there.is_held || (glides && step.y > -SAFE_SINK_PER_MOVE);
    let fallen = if is_caught { 0.0 } else { before.fall_distance - step.y.min(0.0) as f32 };
    if landing.is_on_ground && landing.is_bouncy {
        pace.free_rise = pace.free_rise.max(fallen.into());
    } else if let Some(damage) = fall_damage(fallen).filter(|_| landing.is_on_ground) {
        effects::hurt(universe, index, damage, "fall");
    }
    if glides {
        // They keep their speed for a while after landing, and paid for the glide at its own rate.
        (pace.free_distance, pace.debt) =
            (step.length() * PUSH_CARRY, if landing.is_on_ground { 0.0 } else { pace.debt });
        pace.free_rise = height_of(step.y.max(0.0).powi(2));
    }
    pace.since_footstep += if sneaks || mode == GameMode::Spectator { 0.0 } else { step.with_y(0.0).length() };
    if there.is_on_ground && pace.since_footstep >= BLOCKS_PER_FOOTSTEP {
        pace.since_footstep = 0.0;
        let ground = universe.worlds.block_at(before.world, BlockPos::containing(position - DVec3::Y * 0.01));
        if !ground.is_air() {
            let (sound, maker) = (sounds::of_footstep(ground), Some(universe.entities.id(index)));
            universe.events.cue(Cue::Sound { world: before.world, position, sound, maker });
        }
    }
    let fall_distance = if landing.is_on_ground { 0.0 } else { fallen };
    universe.entities.edit_body(index, |body| *body = Body { on_ground: there.is_on_ground, fall_distance, ..after });
    universe.entities.edit_activity(index, |activity| {
        (activity.pace, activity.is_gliding) = (pace, glides && !landing.is_on_ground);
        // As in the game, soul speed lasts through a jump.
        activity.is_on_soul_block = if there.is_on_ground { there.is_on_soul_block } else { activity.is_on_soul_block };
    });
    Ok(())
}

pub(crate) fn start_gliding(entities: &mut Entities, index: Index) {
    let is_gliding = can_glide(entities, index) && !entities.body(index).on_ground;
    entities.edit_activity(index, |activity| activity.is_gliding = is_gliding);
}

fn can_glide(entities: &Entities, index: Index) -> bool {
    let details = entities.details(index);
    details.equipment(EquipmentSlot::Chest).is_some_and(|worn| worn.item == Item::ELYTRA)
        && details.vehicle.is_none()
        && entities.activity(index).is_some_and(|activity| !activity.is_flying)
}

/// A client moves its own player, so a velocity given to one is handed on as a push.
pub(crate) fn hand_on_velocity(entities: &mut Entities, events: &mut Events, index: Index) {
    let velocity = entities.body(index).velocity;
    if velocity != DVec3::ZERO {
        entities.edit_body(index, |body| body.velocity = DVec3::ZERO);
        entities.edit_activity(index, |activity| {
            activity.pace.free_distance = activity.pace.free_distance.max(velocity.length() * PUSH_CARRY);
            // With a little to spare.
            activity.pace.free_rise = activity.pace.risen + height_of(velocity.y.max(0.0).powi(2)) + 1.0;
            activity.pace.glide_debt -= height_of(velocity.length_squared());
            activity.pace.moves_hovering = 0;
        });
        events.cue(Cue::Push(entities.id(index), velocity));
    }
}

fn footing(worlds: &Worlds, body: &Body) -> Result<Footing> {
    let (blocks, mut collider) = (worlds.blocks(body.world)?, Collider::default());
    let shape = Aabb::of(body);
    let is_on_ground = collider.touches(blocks, shape.sole())
        || (body.position.y.fract() == 0.0 && shape.sole().lowest(0.0).blocks().any(|pos| is_shifted(blocks.get(pos))));
    // A player may crouch or crawl, so only the lowest part of them has to fit.
    let lowest = shape.lowest(0.6 * f64::from(body.scale).min(1.0)).grown(-0.01);
    let is_in_block = collider.gather(blocks, lowest).iter().any(|&(pos, obstacle)| {
        // Scaffolding is solid only from above.
        obstacle.overlaps(lowest) && !is_shifted(blocks.get(pos)) && blocks.get(pos).block() != Block::SCAFFOLDING
    });
    let is_held = shape.grown(0.1).blocks().any(|pos| holds_up(blocks.get(pos)));
    let under = blocks.get(BlockPos::containing(body.position - DVec3::Y * 0.2));
    Ok(Footing {
        is_on_ground,
        is_in_block,
        is_held,
        is_on_soul_block: under.has_tag(BlockTag::SOUL_SPEED_BLOCKS),
        is_bouncy: under.block() == Block::SLIME_BLOCK || under.has_tag(BlockTag::BEDS),
    })
}

#[derive(Clone, Copy)]
struct Footing {
    is_on_ground: bool,
    is_in_block: bool,
    /// By water, a ladder or the like.
    is_held: bool,
    is_bouncy: bool,
    is_on_soul_block: bool,
}

/// It holds on any ground, since a client hears late that it has left the soul blocks.
fn soul_speed_allowance(details: &Details) -> f64 {
    let level = details.enchantment_level(EquipmentSlot::Feet, Enchantment::SOUL_SPEED);
    if level > 0.0 { 1.3 + 0.105 * level } else { 1.0 }
}

/// The height at which gravity has used a speed up.
fn height_of(speed_squared: f64) -> f64 {
    speed_squared / 0.16
}

/// The game moves these sideways by their position, so their boxes are not where ours are.
fn is_shifted(block: BlockState) -> bool {
    matches!(block.block(), Block::BAMBOO | Block::POINTED_DRIPSTONE)
}

fn holds_up(block: BlockState) -> bool {
    let is_thick =
        matches!(block.block(), Block::BUBBLE_COLUMN | Block::COBWEB | Block::HONEY_BLOCK | Block::POWDER_SNOW);
    !block.is_air()
        && (block.is_wet()
            || is_thick
            || is_sea_plant(block)
            || (!block.is_full_cube() && block.has_tag(BlockTag::CLIMBABLE)))
}

fn allows_step(pace: &mut MoveAllowance, step: DVec3, speed: f64, now: u64) -> bool {
    let distance = step.with_y(step.y.max(0.0) / 2.0).length();
    let free = pace.free_distance.min(distance);
    pace.debt = (pace.debt - now.saturating_sub(pace.paid_until) as f64 * speed).max(0.0) + distance - free;
    (pace.paid_until, pace.free_distance) = (now, pace.free_distance - free);
    distance - free <= speed * MOST_TICKS_PER_MOVE
        && pace.debt <= speed * SAVED_TICKS
        && step.y >= -(MOST_FALL_PER_MOVE + speed + pace.free_distance)
}

fn allows_glide(pace: &mut MoveAllowance, rise: f64, is_held_up: bool) -> bool {
    let cost = LEAST_SINK_PER_MOVE + if rise < 0.0 { rise * CLIMB_PER_BLOCK_SUNK } else { rise };
    pace.glide_debt = if is_held_up { 0.0 } else { (pace.glide_debt + cost).max(-MOST_GLIDE_CREDIT) };
    pace.glide_debt <= MOST_GLIDE_DEBT
}

fn allows_height(pace: &mut MoveAllowance, rise: f64, is_held_up: bool) -> bool {
    if is_held_up {
        (pace.risen, pace.moves_hovering) = (0.0, 0);
        return true;
    }
    pace.risen += rise.max(0.0);
    // Slower than this, even a feather is not falling.
    pace.moves_hovering = if rise < -0.03 { 0 } else { pace.moves_hovering + 1 };
    let is_allowed = pace.risen <= MOST_RISE + pace.free_rise && pace.moves_hovering <= MOST_MOVES_HOVERING;
    if rise < 0.0 && pace.risen > MOST_RISE {
        (pace.risen, pace.free_rise) = (MOST_RISE, 0.0);
    }
    is_allowed
}
