//! Flies the enemies' projectiles. One that the host flew would end at the first enemy in its way.

use mortar_sdk::entities::Traits;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::enemies::{ByWorld, Enemies};
use crate::rules::flight;

const LIFETIME_TICKS: u64 = 80;

/// Its position and its velocity are those of its entity.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shot {
    pub attack: u32,
    pub shooter: Option<EntityId>,
    expires_at: u64,
}

impl Shot {
    pub fn new(attack: u32, shooter: Option<EntityId>) -> Self {
        Self { attack, shooter, expires_at: worlds::current_tick() + LIFETIME_TICKS }
    }
}

/// The host leaves it where it is put. Its velocity lets clients draw it between ticks.
pub fn embody(kind: &str, world: WorldId, position: Vec3, velocity: Vec3) -> Result<EntityId> {
    let id = entities::spawn(world, kind, position)?;
    let dressed = entities::set_traits(id, Traits::empty()).and_then(|()| entities::set_velocity(id, velocity));
    dressed.inspect_err(|_| _ = entities::remove(id))?;
    Ok(id)
}

/// Takes projectiles over in the migration from state version 2, where the host flew them.
pub fn take_over_from_the_host() -> Result {
    let mut old = DurableMap::<EntityId, u32>::open_whole("projectiles")?;
    let mut shots = DurableMap::<EntityId, Shot>::open_whole("shots")?;
    for (&id, &attack) in old.iter() {
        let Ok(body) = entities::info(id) else { continue };
        entities::remove(id)?;
        if let Ok(new) = embody(&body.kind, body.in_world, body.position, body.velocity) {
            shots.insert(new, Shot::new(attack, None));
        }
    }
    old.clear();
    Ok(())
}

impl Enemies {
    /// Returns the shots that met a hero, each with that hero.
    pub fn fly_projectiles(&mut self, now: u64, heroes: &ByWorld) -> Result<Vec<(Shot, EntityId)>> {
        let (mut hits, mut spent) = (Vec::new(), Vec::new());
        let (mut ids, mut positions, mut velocities) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, &shot) in self.projectiles.iter() {
            let Some(body) = entities::info(id).ok().filter(|_| now <= shot.expires_at) else {
                spent.push(id);
                continue;
            };
            let heroes = heroes.get(&body.in_world).map_or(&[][..], Vec::as_slice);
            let met = flight::first_hero(body.position, body.velocity, heroes);
            let end = met.map_or(body.position + body.velocity, |(_, point)| point);
            match (combat::line_of_sight(body.in_world, body.position, end) == Ok(true), met) {
                (true, None) => {
                    ids.push(id);
                    positions.push(end);
                    velocities.push(body.velocity * flight::DRAG);
                }
                (is_clear, met) => {
                    hits.extend(met.filter(|_| is_clear).map(|(hero, _)| (shot, hero.id)));
                    spent.push(id);
                }
            }
        }
        spent.into_iter().try_for_each(|id| self.remove(id))?;
        if !ids.is_empty() {
            columns::set_positions(&ids, &positions.into_iter().collect())?;
            columns::set_velocities(&ids, &velocities.into_iter().collect())?;
        }
        Ok(hits)
    }
}
