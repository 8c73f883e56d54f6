//! What a world's rules forbid. It is refused before any plugin is asked.

use mortar_data::{BlockPos, GameRule, WorldId};
use mortar_world::{BlockChange, Damage, Entities, Worlds};

use crate::combat::CAUSES_OF_FIRE;

/// Players with this permission build where a world's rules let nobody else.
pub const BUILD_ANYWHERE: &str = "mortar.build.anywhere";

/// Says whether the rules of its target's world let a hit land. They protect players alone.
pub fn allows_hit(worlds: &Worlds, entities: &Entities, hit: &Damage) -> bool {
    let player = |id| entities.find(id).filter(|&index| entities.body(index).is_player());
    let Some(target) = player(hit.target) else { return true };
    let by_cause = match hit.cause.as_str() {
        "fall" => Some(GameRule::FallDamage),
        "drown" => Some(GameRule::DrowningDamage),
        cause => CAUSES_OF_FIRE.contains(&cause).then_some(GameRule::FireDamage),
    };
    let by_attacker = hit.attacker.and_then(player).filter(|&attacker| attacker != target).map(|_| GameRule::Pvp);
    let mut rules = [Some(GameRule::Damage), by_cause, by_attacker].into_iter().flatten();
    rules.all(|rule| worlds.allows(entities.body(target).world, rule))
}

/// Says whether a world's rules let a block be broken or placed, by someone who lacks [`BUILD_ANYWHERE`].
pub fn allows_change(worlds: &Worlds, entities: &Entities, change: &BlockChange) -> bool {
    // A creeper is gone by the time that its blast is judged.
    let is_by_mob = change.actor.is_some_and(|id| entities.find(id).is_none_or(|it| !entities.body(it).is_player()));
    worlds.allows(change.world, GameRule::Building)
        && !is_near_spawn(worlds, change.world, change.position)
        && (!is_by_mob || worlds.allows(change.world, GameRule::MobGriefing))
}

/// Says whether a place is in the square that `spawn_protection` draws around a world's spawn.
pub fn is_near_spawn(worlds: &Worlds, world: WorldId, position: BlockPos) -> bool {
    let radius = worlds.rule(world, GameRule::SpawnProtection);
    let spawn = worlds.get(world).ok().filter(|_| radius > 0).map(|world| BlockPos::containing(world.info.spawn));
    spawn.is_some_and(|spawn| spawn.x.abs_diff(position.x).max(spawn.z.abs_diff(position.z)) <= radius)
}
