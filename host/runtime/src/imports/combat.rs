use mortar_world::{EntityId, WorldId, registry::EntityKind};

use super::{FUEL_PER_LOOKUP, FUEL_PER_SPAWN};
use crate::{
    bindings::mortar::plugin::{
        combat::{Host, Projectile},
        types::Damage,
    },
    context::{Answer, Context},
};

impl Host for Context {
    fn request_damage(&mut self, hit: Damage) -> Answer<()> {
        self.writing(2_000 + hit.cause.len(), |this| {
            this.spend_events(1)?;
            this.universe().request_damage(hit.into())
        })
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
            Ok(this.universe().launch(WorldId(world), EntityKind::parse(&shot.kind)?, flight, projectile)?.0)
        })
    }
}
