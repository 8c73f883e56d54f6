//! What stand-in players do between commands. They head straight for their goal, and jump at what is in the way.

use mortar_data::{BlockPos, DVec3, GameMode};
use mortar_world::{Entities, Index, Selector, Task, Universe, Worlds};

use crate::{actions::yaw_towards, building, combat, digging};

const WALK_BLOCKS_PER_TICK: f64 = 4.317 / 20.0;
const JUMP_BLOCKS_PER_TICK: f64 = 0.42;
const REACH: f64 = 3.0;

pub(crate) fn steer_stand_ins(universe: &mut Universe) {
    for index in universe.players.online().collect::<Vec<_>>() {
        let task = universe.entities.player(index).ok().filter(|player| player.died_at_tick.is_none());
        let is_done = match task.and_then(|player| player.task.clone()) {
            Some(Task::Walk(goal)) => walk_towards(&universe.worlds, &mut universe.entities, index, goal),
            Some(Task::Fight(targets)) => fight(universe, index, &targets),
            Some(Task::Mine { block, progress }) => mine(universe, index, block, progress),
            Some(Task::Collect(position)) => collect(universe, index, position),
            None => false,
        };
        if is_done {
            universe
                .entities
                .edit_details(index, |details| details.player.iter_mut().for_each(|player| player.task = None));
        }
    }
}

/// Digs on for a tick. True if there is nothing there to dig any more.
fn mine(universe: &mut Universe, index: Index, position: BlockPos, progress: f64) -> bool {
    let (world, id) = (universe.entities.body(index).world, universe.entities.id(index));
    let block = universe.worlds.block_at(world, position);
    let is_instant = universe.entities.is_in_mode(index, GameMode::Creative);
    let gain = if is_instant { 1.0 } else { digging::progress_of(universe.entities.details(index), block) };
    if block.is_air() || block.is_fluid() || gain <= 0.0 {
        return true;
    }
    // The margin keeps the error of many small steps from adding a tick.
    let is_dug = progress + gain >= 1.0 - 1e-6;
    let next = if is_dug { Task::Collect(position) } else { Task::Mine { block: position, progress: progress + gain } };
    (is_dug && building::request_break(universe, world, position, Some(id)).is_err())
        || universe.entities.set_task(index, Some(next)).is_err()
}

/// Brings the items at a block to a stand-in's feet, where they are picked up as any others. It takes one tick.
fn collect(universe: &mut Universe, index: Index, position: BlockPos) -> bool {
    let (me, tick) = (universe.entities.body(index), universe.clock.tick);
    for item in universe.entities.nearby(me.world, position.corner() + 0.5, 1.0).0 {
        if universe.entities.details(item).dropped.is_some() && universe.entities.can_see(index, item) {
            universe.entities.edit_body(item, |body| (body.position, body.velocity) = (me.position, DVec3::ZERO));
            universe.entities.edit_details(item, |it| it.dropped.iter_mut().for_each(|it| it.free_at_tick = tick));
        }
    }
    true
}

/// True once no target is left.
fn fight(universe: &mut Universe, index: Index, targets: &Selector) -> bool {
    let me = universe.entities.body(index);
    let distance = |other: Index| universe.entities.body(other).position.distance(me.position);
    let is_foe = |&other: &Index| {
        let body = universe.entities.body(other);
        other != index && body.world == me.world && body.health > 0.0 && body.kind.is_living()
    };
    let foes = universe.entities.select(targets).into_iter().filter(is_foe);
    let Some(target) = foes.min_by(|&a, &b| distance(a).total_cmp(&distance(b))) else { return true };
    let (half_width, _) = universe.entities.body(target).size();
    if distance(target) > REACH + half_width {
        let goal = universe.entities.body(target).position;
        walk_towards(&universe.worlds, &mut universe.entities, index, goal);
    } else if combat::attack_charge(&universe.entities, universe.clock, index) >= 1.0 {
        // `is_foe` has checked all that `attack` refuses.
        let _ = combat::attack(universe, index, target);
    }
    false
}

/// True on arrival above or below the goal.
fn walk_towards(worlds: &Worlds, entities: &mut Entities, index: Index, goal: DVec3) -> bool {
    let (body, details) = (entities.body(index), entities.details(index));
    let haste = details.speed_factor() * details.pace();
    let speed = (WALK_BLOCKS_PER_TICK * haste).clamp(0.0, 2.0);
    let floats = entities.player(index).is_ok_and(|player| player.game_mode.is_protected());
    let way = if floats { goal - body.position } else { (goal - body.position).with_y(0.0) };
    if way.length() < 1e-3 {
        entities
            .edit_body(index, |body| body.velocity = DVec3::ZERO.with_y(if floats { 0.0 } else { body.velocity.y }));
        return true;
    }
    let ahead = BlockPos::containing(body.position + way.normalize() * 0.6 + DVec3::Y * 0.6);
    let blocked = worlds.blocks(body.world).is_ok_and(|blocks| !blocks.get(ahead).collision_boxes().is_empty());
    let step = way.clamp_length_max(speed);
    let rise = match (floats, blocked && body.on_ground) {
        (true, _) => step.y,
        (false, true) => JUMP_BLOCKS_PER_TICK,
        (false, false) => body.velocity.y,
    };
    let yaw = yaw_towards(way);
    entities.edit_body(index, |body| (body.velocity, body.yaw) = (step.with_y(rise), yaw));
    false
}
