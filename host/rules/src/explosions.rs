//! Blasts, with Minecraft's figures but without its chance.

use std::collections::BTreeSet;

use mortar_data::{BlockPos, DVec3, Result, WorldId};
use mortar_world::{
    Alteration, AlterationCause, BlockChange, Blocks, Cue, Damage, Entities, EntityId, FUEL_PER_HIT,
    FUEL_PER_NEIGHBOUR, Involved, Request, Topic, Universe, check_position, check_range,
    physics::{self, fuel_to_see},
};

use crate::{blocks::chance_at, combat};

const MOST_POWER: f64 = 8.0;
/// Only this many of the nearest are hit, so that a blast in a horde has a bounded cost.
const MOST_VICTIMS: usize = 256;
const RAYS_PER_SIDE: i32 = 16;
const RAY_STEP: f64 = 0.3;
const FUEL_PER_RAY_STEP: u64 = 60;

/// Where and how strongly something explodes.
#[derive(Clone, Copy, Debug)]
pub struct Explosion {
    pub world: WorldId,
    pub position: DVec3,
    pub power: f64,
    pub source: Option<EntityId>,
    pub breaks_blocks: bool,
}

/// What an explosion would ask for, worked out first so that it can be paid for.
pub struct Blast {
    explosion: Explosion,
    hits: Vec<Damage>,
    blocks: BTreeSet<BlockPos>,
    /// Each block that it breaks drops its yield with this chance.
    pub(crate) drop_chance: f64,
    pub fuel: u64,
}

impl Blast {
    /// How many hits and broken blocks the hooks will be asked about.
    pub fn requests(&self) -> u64 {
        (self.hits.len() + self.blocks.len()) as u64
    }

    /// Names who is behind its hits and its breaks.
    pub(crate) fn blame(&mut self, actor: Option<EntityId>) {
        self.explosion.source = actor;
        self.hits.iter_mut().for_each(|hit| hit.attacker = actor);
    }

    pub(crate) fn spare_players(&mut self, entities: &Entities) {
        self.hits.retain(|hit| entities.find(hit.target).is_some_and(|index| !entities.body(index).is_player()));
    }
}

/// Works out whom and what an explosion would reach, and changes nothing.
pub fn plan_blast(universe: &Universe, explosion: Explosion) -> Result<Blast> {
    let Explosion { world, position, power, source, breaks_blocks } = explosion;
    check_position(position)?;
    check_range("an explosion's power", power, 0.0, MOST_POWER)?;
    // A plugin's own blast drops nothing.
    let drop_chance = if universe.events.author().is_some() { 0.0 } else { 1.0 / power.max(1.0) };
    let mut blast = Blast { explosion, hits: Vec::new(), blocks: BTreeSet::new(), drop_chance, fuel: 0 };
    let blocks = universe.worlds.blocks(world)?;
    if breaks_blocks {
        rays().for_each(|direction| blast.cast_ray(blocks, direction));
    }

    let radius = 2.0 * power;
    let (mut victims, work) = universe.entities.nearby(world, position, radius);
    victims.retain(|&index| {
        let id = universe.entities.id(index);
        Some(id) != source
            && universe.entities.body(index).kind.is_living()
            && combat::can_be_hurt(&universe.entities, universe.clock, id)
    });
    for &victim in victims.iter().take(MOST_VICTIMS).filter(|_| radius > 0.0) {
        let body = universe.entities.body(victim);
        let points = [body.position + DVec3::Y * 0.1, body.middle(), body.eyes()];
        let in_view = points
            .into_iter()
            .filter(|&point| physics::line_of_sight(&universe.worlds, world, position, point) == Ok(true));
        let impact = (1.0 - body.position.distance(position) / radius) * in_view.count() as f64 / 3.0;
        let amount = (impact * impact + impact) * 3.5 * radius + 1.0;
        let push = (body.eyes() - position).normalize_or(DVec3::Y) * impact;
        blast.hits.push(Damage {
            push: Some(push),
            ..Damage::new(universe.entities.id(victim), amount, "explosion", source)
        });
        blast.fuel += 3 * fuel_to_see(radius);
    }
    blast.fuel += work as u64 * FUEL_PER_NEIGHBOUR + blast.requests() * FUEL_PER_HIT;
    Ok(blast)
}

/// Shows a planned blast, and asks the hooks about each of its hits and blocks.
pub fn set_off(universe: &mut Universe, blast: Blast) {
    let (Explosion { world, position, source, .. }, drop_chance) = (blast.explosion, blast.drop_chance);
    universe.events.cue(Cue::Exploded { world, position });
    // The plan has only living targets.
    for hit in blast.hits {
        let _ = combat::request_damage(universe, hit);
    }
    let (blocks, involved) = (Vec::from_iter(blast.blocks), universe.involved(world, [source, None]));
    if universe.events.is_wanted(Topic::ExplosionHook) && !blocks.is_empty() {
        universe.events.request(Request::Blast { world, position, source, blocks, drop_chance }, involved);
    } else {
        request_breaks(universe, world, source, &blocks, drop_chance, involved);
    }
}

/// Asks the hooks about each block that a blast reaches.
pub fn request_breaks(
    universe: &mut Universe,
    world: WorldId,
    actor: Option<EntityId>,
    blocks: &[BlockPos],
    drop_chance: f64,
    involved: Involved,
) {
    for &position in blocks.iter().filter(|position| position.is_in_world()) {
        let block = universe.worlds.block_at(world, position);
        let drops = f64::from(chance_at(universe.clock.tick, position) as u16) < drop_chance * 65_536.0;
        let (change, cause) = (BlockChange { world, position, block, actor }, AlterationCause::Blast { drops });
        universe.events.request(Request::Alter(Alteration { change, replaced: block, cause }), involved);
    }
}

impl Blast {
    fn cast_ray(&mut self, blocks: &Blocks, direction: DVec3) {
        let (mut point, mut strength) = (self.explosion.position, self.explosion.power);
        while strength > 0.0 {
            let position = BlockPos::containing(point);
            let block = blocks.get(position);
            if !block.is_air() {
                strength -= (f64::from(block.blast_resistance()) + 0.3) * RAY_STEP;
                self.blocks.extend((strength > 0.0 && !block.is_fluid()).then_some(position));
            }
            point += direction * RAY_STEP;
            strength -= 0.75 * RAY_STEP;
            self.fuel += FUEL_PER_RAY_STEP;
        }
    }
}

/// The directions towards each cell on the surface of a cube.
fn rays() -> impl Iterator<Item = DVec3> {
    let last = RAYS_PER_SIDE - 1;
    let cells = (0..RAYS_PER_SIDE.pow(3))
        .map(|n| [n % RAYS_PER_SIDE, n / RAYS_PER_SIDE % RAYS_PER_SIDE, n / RAYS_PER_SIDE.pow(2)]);
    cells
        .filter(move |cell| cell.iter().any(|&at| at == 0 || at == last))
        .map(move |cell| (DVec3::from(cell.map(f64::from)) - f64::from(last) / 2.0).normalize())
}
