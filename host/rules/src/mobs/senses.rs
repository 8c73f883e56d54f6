//! Whom a mob notices.

use mortar_data::{BlockPos, Dimension, EntityKind, EquipmentSlot, Item, WorldId};
use mortar_world::{Body, Brain, Entities, Index, Instincts, TICKS_PER_DAY, Traits, Universe, Upkeep, Worlds, physics};

use super::{Round, natures};
use crate::actions::direction;

const FUEL_PER_PLAYER: u64 = 20;
const FUEL_PER_GLANCE: u64 = 50;
/// A mob tries to see only this many of the nearest.
const MOST_CANDIDATES: usize = 4;
/// A mob notices other mobs no further off than this, whatever its range.
const FARTHEST_MOB: f64 = 16.0;
const VILLAGERS_FEAR_WITHIN: f64 = 8.0;
/// Each plugin's mobs glance at this many cells and entities in one tick. The others wait for their next turn.
const MOST_GLANCES: usize = 50_000;
/// A mob strolls only with a player this near.
const WATCHED_WITHIN: f64 = 32.0;
/// The sky is too dark to calm a spider at these times of day.
const NIGHT: std::ops::Range<u64> = 12_500..23_500;

/// The nearest of `prey` that a mob would go for.
pub(super) fn nearest_player(universe: &mut Universe, mob: Index, prey: &[Index]) -> Option<Index> {
    let (entities, worlds, upkeep) = (&universe.entities, &universe.worlds, &mut universe.upkeep);
    let (body, brain) = (entities.body(mob), entities.brain(mob)?);
    let here = in_world(entities, prey, body.world);
    upkeep.spend(&body, here.len() as u64 * FUEL_PER_PLAYER);
    let mut near: Vec<(f64, Index)> = (here.iter())
        .map(|&player| (entities.body(player).position.distance(body.position), player))
        .filter(|&(distance, player)| {
            distance <= brain.behaviour.range
                && !brain.denied.contains(&entities.id(player))
                && entities.can_see(player, mob)
        })
        .collect();
    // Without sight, `hunts` means every player in range, as it does to a plugin that knows of no instincts.
    if !near.is_empty() && brain.instincts.contains(Instincts::NEEDS_SIGHT | Instincts::HITS_BACK) {
        match body.kind {
            EntityKind::ZOMBIFIED_PIGLIN => return None,
            EntityKind::ENDERMAN => near.retain(|&(_, player)| stares_at(entities, player, &body)),
            kind if natures::is_spider(kind) && is_in_daylight(worlds, &body) => return None,
            _ => {}
        }
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut nearest = near.into_iter().map(|(_, player)| player).take(MOST_CANDIDATES);
    nearest.find(|&player| notices(worlds, upkeep, brain, &body, &entities.body(player)))
}

/// The nearest mob that a golem would defend against, or villager that a zombie would hunt.
pub(super) fn nearest_foe(universe: &mut Universe, mob: Index, hunts: bool, round: &mut Round) -> Option<Index> {
    let (kind, brain) = (universe.entities.body(mob).kind, universe.entities.brain(mob)?);
    let radius = brain.behaviour.range.min(FARTHEST_MOB);
    if natures::is_golem(kind) && brain.instincts.contains(Instincts::DEFENDS) {
        nearest_mob(universe, mob, radius, round, |other| is_golems_foe(kind, other))
    } else if hunts && natures::is_zombie(kind) && brain.instincts.contains(Instincts::NEEDS_SIGHT) {
        nearest_mob(universe, mob, radius, round, natures::is_villager)
    } else {
        None
    }
}

/// The nearest mob that a villager would run from.
pub(super) fn nearest_threat(universe: &mut Universe, villager: Index, round: &mut Round) -> Option<Index> {
    nearest_mob(universe, villager, VILLAGERS_FEAR_WITHIN, round, natures::scares_villagers)
}

/// Whether a mob with this brain is a golem that goes for the other kind by itself.
pub(super) fn defends_against(brain: &Brain, kind: EntityKind, other: EntityKind) -> bool {
    natures::is_golem(kind) && brain.instincts.contains(Instincts::DEFENDS) && is_golems_foe(kind, other)
}

/// Whether other mobs heed an entity. One that cannot be hurt, or that only some players see, is a plugin's prop.
pub(super) fn is_in_the_open(entities: &Entities, index: Index) -> bool {
    !entities.body(index).traits.contains(Traits::INVULNERABLE) && entities.details(index).viewers.is_none()
}

/// Whether any of `watchers` is near enough to see a mob stroll.
pub(super) fn is_watched(entities: &Entities, body: &Body, watchers: &[Index]) -> bool {
    let is_near = |&player: &Index| entities.body(player).position.distance(body.position) <= WATCHED_WITHIN;
    in_world(entities, watchers, body.world).iter().any(is_near)
}

pub(super) fn sees(worlds: &Worlds, upkeep: &mut Upkeep, from: &Body, to: &Body) -> bool {
    upkeep.spend(from, physics::fuel_to_see(from.position.distance(to.position)));
    physics::line_of_sight(worlds, from.world, from.eyes(), to.eyes()) == Ok(true)
}

pub(super) fn sees_within(worlds: &Worlds, upkeep: &mut Upkeep, from: &Body, to: &Body, range: f64) -> bool {
    from.position.distance(to.position) <= range && sees(worlds, upkeep, from, to)
}

fn nearest_mob(
    universe: &mut Universe,
    mob: Index,
    radius: f64,
    round: &mut Round,
    is_wanted: impl Fn(EntityKind) -> bool,
) -> Option<Index> {
    let (entities, worlds, upkeep) = (&universe.entities, &universe.worlds, &mut universe.upkeep);
    let (body, brain) = (entities.body(mob), entities.brain(mob)?);
    let glances = Some(round.neighbours_searched.entry(body.owner).or_default()).filter(|n| **n < MOST_GLANCES)?;
    let (near, work) = entities.nearest_few(&body, radius, MOST_CANDIDATES, |index, other| {
        is_wanted(other.kind) && is_in_the_open(entities, index) && !brain.denied.contains(&entities.id(index))
    });
    *glances += work;
    upkeep.spend(&body, work as u64 * FUEL_PER_GLANCE);
    near.into_iter().find(|&other| notices(worlds, upkeep, brain, &body, &entities.body(other)))
}

fn notices(worlds: &Worlds, upkeep: &mut Upkeep, brain: &Brain, body: &Body, other: &Body) -> bool {
    // A warden is blind, and hears through walls.
    !brain.instincts.contains(Instincts::NEEDS_SIGHT)
        || body.kind == EntityKind::WARDEN
        || sees(worlds, upkeep, body, other)
}

fn is_golems_foe(golem: EntityKind, other: EntityKind) -> bool {
    natures::is_monster(other) && (golem, other) != (EntityKind::IRON_GOLEM, EntityKind::CREEPER)
}

/// The part of `players`, which is sorted by world, that is in one world.
fn in_world<'a>(entities: &Entities, players: &'a [Index], world: WorldId) -> &'a [Index] {
    let rest = &players[players.partition_point(|&player| entities.body(player).world < world)..];
    &rest[..rest.partition_point(|&player| entities.body(player).world == world)]
}

fn stares_at(entities: &Entities, player: Index, enderman: &Body) -> bool {
    let (body, hat) = (entities.body(player), entities.details(player).equipment(EquipmentSlot::Head));
    let way = enderman.eyes() - body.eyes();
    direction(body.yaw, body.pitch).dot(way.normalize_or_zero()) > 1.0 - 0.025 / way.length()
        && hat.is_none_or(|hat| hat.item != Item::CARVED_PUMPKIN)
}

fn is_in_daylight(worlds: &Worlds, body: &Body) -> bool {
    let at = BlockPos::containing(body.eyes());
    let is_day = worlds.get(body.world).is_ok_and(|world| {
        world.info.dimension == Dimension::Overworld && !NIGHT.contains(&(world.info.day_time % TICKS_PER_DAY))
    });
    is_day && worlds.blocks(body.world).is_ok_and(|blocks| blocks.top(at.x, at.z).is_none_or(|top| top <= at.y))
}
