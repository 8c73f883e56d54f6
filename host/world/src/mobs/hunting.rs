//! Taking, keeping and giving up a target.

use mortar_data::{Difficulty, Error, Result};

use super::Habits;
use crate::{EntityId, Request, Universe, entities::Index, upkeep::FUEL_PER_HIT};

/// A target is given up at this multiple of the mob's range.
const PURSUIT: f64 = 1.5;
const FUEL_PER_PLAYER: u64 = 20;

impl Universe {
    pub fn set_target(&mut self, mob: Index, target: Option<EntityId>) -> Result<()> {
        if self.mind(mob).is_none() {
            return Err(Error::Invalid(format!("entity {} has no behaviour, and so no target", self.entities.id(mob))));
        }
        if let Some(target) = target.map(|id| self.entities.index(id)).transpose()?
            && (target == mob || !self.entities.body(target).kind.is_living())
        {
            return Err(Error::Invalid("a target is another living entity".to_owned()));
        }
        self.edit_mind(mob, |mind| {
            (mind.target, mind.blasts_at_tick) = (target, None);
            mind.denied.clear();
            mind.route.clear();
        });
        Ok(())
    }

    /// Whether the mob still wants this target, and so the hooks are worth asking.
    pub fn can_target(&self, mob: EntityId, target: EntityId) -> bool {
        let has_none = |mob| self.mind(mob).is_some_and(|mind| mind.target.is_none());
        self.entities.find(mob).is_some_and(has_none) && self.entities.find(target).is_some()
    }

    pub fn settle_target(&mut self, mob: EntityId, target: EntityId, allowed: bool) {
        let Some(mob) = self.entities.find(mob).filter(|_| self.can_target(mob, target)) else { return };
        if !allowed || self.set_target(mob, Some(target)).is_err() {
            self.edit_mind(mob, |mind| {
                mind.denied.retain(|&other| other != target);
                mind.denied.push(target);
            });
        }
    }

    /// Mobs of one plugin forgive each other's stray shots.
    pub(crate) fn provoke(&mut self, mob: Index, attacker: Index) {
        let is_idle = |mind: &super::Mind| mind.target.is_none() && mind.behaviour.habits.contains(Habits::HUNTS);
        let [hurt, blamed] = [mob, attacker].map(|index| self.entities.body(index));
        if self.mind(mob).is_some_and(is_idle)
            && (blamed.is_player() || blamed.owner != hurt.owner)
            && self.is_fair_game(mob, attacker)
            && !self.is_peaceful(mob)
        {
            self.ask_for_target(mob, attacker);
        }
    }

    /// The players whom a mob may hunt, by world.
    pub(super) fn prey(&self) -> Vec<Index> {
        let mut prey: Vec<Index> =
            self.players().filter(|&player| self.can_be_hurt(self.entities.id(player))).collect();
        prey.sort_by_key(|&player| self.entities.body(player).world);
        prey
    }

    /// Its target, unless it has none or gives it up now.
    pub(super) fn keep_target(&mut self, mob: Index) -> Option<Index> {
        let mind = self.mind(mob)?;
        let (from, reach) = (self.entities.body(mob).position, mind.behaviour.range * PURSUIT);
        let kept = self.entities.find(mind.target?).filter(|&target| {
            self.is_fair_game(mob, target)
                && self.entities.body(target).position.distance(from) <= reach
                && !(self.is_time_to_look(mob) && self.is_peaceful(mob) && self.entities.body(target).is_player())
        });
        if kept.is_none() {
            // It has a mind, which is all that clearing a target needs.
            let _ = self.set_target(mob, None);
        }
        kept
    }

    pub(super) fn hunt(&mut self, mob: Index, prey: &[Index]) {
        let Some(mind) = self.mind(mob) else { return };
        if (mind.denied.is_empty() && !self.is_time_to_look(mob)) || self.is_peaceful(mob) {
            return;
        }
        let body = *self.entities.body(mob);
        let world_of = |player: &Index| self.entities.body(*player).world;
        let here = &prey[prey.partition_point(|player| world_of(player) < body.world)..];
        let here = &here[..here.partition_point(|player| world_of(player) == body.world)];
        let nearest = (here.iter())
            .map(|&player| (self.entities.body(player).position.distance(body.position), player))
            .filter(|&(distance, player)| {
                distance <= mind.behaviour.range
                    && !mind.denied.contains(&self.entities.id(player))
                    && self.can_see(player, mob)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((_, player)) => self.ask_for_target(mob, player),
            None if mind.denied.is_empty() => {}
            None => self.edit_mind(mob, |mind| mind.denied.clear()),
        }
        self.upkeep.spend(&body, here.len() as u64 * FUEL_PER_PLAYER);
    }

    fn ask_for_target(&mut self, mob: Index, target: Index) {
        let body = self.entities.body(mob);
        self.upkeep.spend(body, FUEL_PER_HIT);
        let (mob, target) = (self.entities.id(mob), self.entities.id(target));
        let involved = self.involved(body.world, [Some(mob), Some(target)]);
        self.requests.push_back((Request::Target { mob, target }, involved));
    }

    fn is_fair_game(&self, mob: Index, target: Index) -> bool {
        let body = self.entities.body(target);
        let is_in_play = match &self.entities.details(target).player {
            Some(player) => !player.game_mode.is_protected() && self.can_see(target, mob),
            None => body.kind.is_living() && !body.dormant,
        };
        is_in_play && body.health > 0.0 && body.world == self.entities.body(mob).world
    }

    fn is_peaceful(&self, mob: Index) -> bool {
        self.world(self.entities.body(mob).world).is_ok_and(|world| world.info.difficulty == Difficulty::Peaceful)
    }
}
