use mortar_data::{BlockPos, DVec3, EntityKind, WorldId};
use mortar_rules::{combat, explosions, melee, rays, spawning};
use mortar_world::{
    EntityId, FUEL_PER_NEIGHBOUR, Target,
    physics::{self, fuel_to_see},
};

use super::{
    FUEL_PER_LOOKUP, FUEL_PER_SPAWN,
    blocks::fuel_to_reach,
    entities::{FUEL_PER_DETAIL, fuel_to_copy_items},
};
use crate::{
    bindings::mortar::plugin::{
        combat::{Blow, Explosion, Host, Projectile, Ray, RayHit},
        types::{Damage, Vec3},
    },
    context::{Answer, Context},
};

impl Host for Context {
    fn request_damage(&mut self, hit: Damage) -> Answer<()> {
        self.writing(2_000 + hit.cause.len(), |this| {
            this.spend_events(1)?;
            combat::request_damage(this.universe(), hit.into())
        })
    }

    fn is_players_own_hit(&mut self) -> wasmtime::Result<bool> {
        self.begin_read(0)?;
        Ok(self.core.is_players_own_hit)
    }

    fn launch(&mut self, world: u32, shot: Projectile) -> Answer<u64> {
        self.writing(FUEL_PER_LOOKUP + FUEL_PER_SPAWN + shot.kind.len(), |this| {
            this.check_entity_room(1)?;
            let projectile = mortar_world::Projectile {
                shooter: shot.shooter.map(EntityId),
                damage: shot.damage,
                gravity: shot.gravity,
                expires_at_tick: this.universe().tick() + u64::from(shot.lifetime_ticks),
            };
            let flight = (shot.position.into(), shot.velocity.into());
            Ok(spawning::launch(this.universe(), WorldId(world), EntityKind::parse(&shot.kind)?, flight, projectile)?.0)
        })
    }

    fn melee(&mut self, attacker: u64, target: u64, amount: f64) -> Answer<Blow> {
        self.writing(2 * fuel_to_see(2.0) as usize, |this| {
            let (from, to) = (this.own_entity(attacker)?, this.entity(target)?);
            // Before the blow, since an error must change nothing. Only a blow that lands keeps it.
            this.spend_events(1)?;
            let blow = melee::melee(this.universe(), from, to, amount);
            if blow == Ok(mortar_rules::melee::Blow::Struck) {
                let copies =
                    fuel_to_copy_items(&this.core.universe, attacker) + fuel_to_copy_items(&this.core.universe, target);
                this.meter.add_debt(3 * FUEL_PER_DETAIL + copies);
            } else {
                this.allowances.events += 1;
            }
            Ok(blow?.into())
        })
    }

    fn explode(&mut self, world: u32, explosion: Explosion) -> Answer<()> {
        let Explosion { position, power, source, breaks_blocks } = explosion;
        let (position, source) = (position.into(), source.map(EntityId));
        let fuel = 9 * fuel_to_reach(&mut self.pending, world, BlockPos::containing(position));
        self.writing(fuel, |this| {
            let explosion =
                mortar_rules::explosions::Explosion { world: WorldId(world), position, power, source, breaks_blocks };
            let blast = explosions::plan_blast(this.universe(), explosion)?;
            this.meter.add_debt(blast.fuel as usize);
            this.spend_events(1 + blast.requests())?;
            explosions::set_off(this.universe(), blast);
            Ok(())
        })
    }

    fn line_of_sight(&mut self, world: u32, start: Vec3, end: Vec3) -> Answer<bool> {
        let (start, end) = (DVec3::from(start), DVec3::from(end));
        // About one point for each chunk on the way.
        let points = (start.distance(end) / 12.0).min(32.0) as u32 + 1;
        let on_the_way = (0..=points).map(|point| start.lerp(end, f64::from(point) / f64::from(points)));
        let chunks: usize =
            on_the_way.map(|point| fuel_to_reach(&mut self.pending, world, BlockPos::containing(point))).sum();
        self.reading(chunks + fuel_to_see(start.distance(end)) as usize, |this| {
            physics::line_of_sight(&this.universe().worlds, WorldId(world), start, end)
        })
    }

    fn cast_ray(&mut self, world: u32, ray: Ray) -> Answer<Option<RayHit>> {
        let (start, end) = (DVec3::from(ray.start), DVec3::from(ray.end));
        // As many chunks as a line of that length can cross.
        let length = start.distance(end).min(256.0);
        self.reading(fuel_to_see(length) as usize + (length / 8.0 + 1.0) as usize * 2_500, |this| {
            let (universe, ignored) = (&this.core.universe, ray.ignored.map(EntityId));
            let ray = rays::Ray { world: WorldId(world), start, end, meets_entities: ray.meets_entities, ignored };
            let (hit, work) = rays::cast(&universe.worlds, &universe.entities, &ray)?;
            this.meter.add_debt(work * FUEL_PER_NEIGHBOUR as usize);
            Ok(hit.map(|rays::RayHit { position, face, target }| RayHit {
                position: position.into(),
                face: face.into(),
                block: if let Target::Block(block) = target { Some(block.into()) } else { None },
                entity: target.entity().map(|id| id.0),
            }))
        })
    }
}
