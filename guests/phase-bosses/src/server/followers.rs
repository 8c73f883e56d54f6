//! Reinforcements, crystals and mounts.

use mortar_sdk::mobs::{Behaviour, Habits, Instincts};
use mortar_sdk::prelude::*;

use super::boss::{BossId, Origin, Spot};
use super::fight::Fight;
use super::life::Birth;
use super::tasks::Task;
use super::{PhaseBosses, events, scene};
use crate::files::boss_file::Mount;
use crate::files::power_list::{Moment, Summon};
use crate::rules::up;

/// One boss has at most this many followers, with its followers' own. Reinforcements can call reinforcements.
pub const MOST_FOLLOWERS: usize = 100;
const MOST_PERIODIC_PER_PLAYER: usize = 30;
const SCATTER_TRIES: usize = 30;
/// Mounts can have mounts, and two files can name each other.
const MOST_RIDERS: usize = 4;
const BOARDING_TICKS: u64 = 5;

impl PhaseBosses {
    /// Takes a boss id, or the entity id of a crystal or a plain mount.
    pub(super) fn dismiss(&mut self, follower: u64) {
        if self.with_boss(follower, |fight| fight.remove()).is_none() {
            let _ = columns::remove(&[follower]);
        }
    }

    /// `adjust` sets what differs from a plain birth.
    pub(super) fn spawn_follower(
        &mut self,
        id: &str,
        leader: BossId,
        spot: Spot,
        adjust: impl FnOnce(Birth<'static>) -> Birth<'static>,
    ) -> Result<BossId> {
        if self.followers_of(leader) >= MOST_FOLLOWERS {
            fail!("its boss has {MOST_FOLLOWERS} followers already");
        }
        let file = self.library.follower(id)?;
        self.spawn(adjust(Birth::new(file, spot, Origin::Follower(leader))))
    }

    /// Has a boss keep a reinforcement, so that it goes when the fight does.
    pub(super) fn enlist(&mut self, boss: BossId, follower: u64) {
        self.with_boss(boss, |fight| fight.boss.reinforcements.push(follower));
    }

    /// Says whether a boss may have one more reinforcement.
    pub(super) fn has_room(&mut self, boss: BossId) -> bool {
        let count = |fight: &mut Fight| {
            if fight.boss.reinforcements.len() >= MOST_FOLLOWERS {
                fight.boss.reinforcements.retain(|&id| fight.plugin.body_of(id).is_some());
            }
            fight.boss.reinforcements.len()
        };
        self.with_boss(boss, count).is_none_or(|count| count < MOST_FOLLOWERS)
    }

    fn followers_of(&self, leader: BossId) -> usize {
        self.roster.all().filter(|boss| boss.origin == Origin::Follower(leader)).count()
    }

    fn body_of(&self, follower: u64) -> Option<EntityId> {
        Some(self.roster.get(follower).map_or(follower, |boss| boss.body)).filter(|&body| entities::exists(body))
    }
}

impl Fight<'_> {
    pub fn summon(&mut self, moment: Moment) {
        let file = self.file.clone();
        let mut summons = file.powers.summons.iter().filter(|summon| summon.moment == moment).peekable();
        if summons.peek().is_none() {
            return;
        }
        self.boss.reinforcements.retain(|&id| self.plugin.body_of(id).is_some());
        if moment == Moment::Periodic
            && self.boss.reinforcements.len() >= MOST_PERIODIC_PER_PLAYER * self.players_within(f64::MAX).len()
        {
            return;
        }
        let kin = self.plugin.followers_of(self.boss.leader()).max(self.boss.reinforcements.len());
        let called = summons.filter(|summon| scene::happens(summon.chance));
        let one_by_one = called.flat_map(|summon| std::iter::repeat_n(summon, summon.amount as usize));
        for summon in one_by_one.take(MOST_FOLLOWERS.saturating_sub(kin)) {
            match self.call(summon) {
                Ok(id) => self.boss.reinforcements.push(id),
                Err(cause) => {
                    self.plugin.warn_once(format!("{} goes without a reinforcement: {cause}", file.file_name()))
                }
            }
        }
    }

    pub fn dismiss_reinforcements(&mut self) {
        std::mem::take(&mut self.boss.reinforcements).into_iter().for_each(|id| self.plugin.dismiss(id));
    }

    pub fn dismiss_mounts(&mut self) {
        std::mem::take(&mut self.boss.mounts).into_iter().for_each(|(_, id)| self.plugin.dismiss(id));
    }

    /// Gets the phase its mount: the one from an earlier phase if that is the same, or else a new one.
    pub fn ride(&mut self, riders: usize) {
        let file = self.file.clone();
        let Some(mount) = file.mount.as_ref().filter(|_| riders < MOST_RIDERS) else { return };
        let name = match mount {
            Mount::Mob(kind) => kind.clone(),
            Mount::Boss(reference) => format!("{}.yml", reference.id),
        };
        self.boss.mounts.retain(|&(_, id)| self.plugin.body_of(id).is_some());
        if let Some(&(_, id)) = self.boss.mounts.iter().find(|(other, _)| *other == name) {
            return self.board(id);
        }
        let spawned = match mount {
            Mount::Mob(kind) => self.spawn_steed(kind),
            Mount::Boss(reference) => self.spawn_follower(&reference.id, self.spot, None, riders + 1),
        };
        match (spawned, mount) {
            (Err(cause), _) => return self.plugin.warn_once(format!("{} goes on foot: {cause}", file.file_name())),
            (Ok(id), Mount::Mob(_)) => self.boss.mounts.push((name, id)),
            (Ok(id), Mount::Boss(_)) => {
                self.boss.mounts.push((name, id));
                return self.schedule(BOARDING_TICKS, Task::Board(id));
            }
        }
        self.ride(riders);
    }

    pub fn board(&mut self, mount: u64) {
        let Some(body) = self.plugin.body_of(mount) else { return };
        if entities::vehicle(self.boss.body) != Ok(Some(body)) {
            let _ = entities::teleport(body, self.spot.world, self.spot.position);
            let _ = entities::set_vehicle(self.boss.body, Some(body));
        }
    }

    fn call(&mut self, summon: &Summon) -> Result<u64> {
        let from = if summon.offset.is_some() && self.boss.point().is_some() { self.boss.anchor } else { self.spot };
        let mut spot = from.shifted(summon.offset.unwrap_or(Vec3::ZERO));
        if summon.scatters {
            let mut tries = (0..SCATTER_TRIES).map(|_| spot.shifted(scene::random_offset(-15, 14)));
            let has_room = |spot: &Spot| !scene::is_solid(*spot) && !scene::is_solid(spot.shifted(up(1.0)));
            spot = tries.find(has_room).unwrap_or(spot);
        }
        scene::puff(spot.shifted(up(1.0)), "witch", 12, 0.4);
        match &summon.boss {
            Some(file) => self.spawn_follower(&file.id, spot, summon.inherits_level.then_some(self.boss.level), 0),
            None => self.spawn_plain("end_crystal", spot),
        }
    }

    fn spawn_follower(&mut self, id: &str, spot: Spot, level: Option<u32>, riders: usize) -> Result<u64> {
        let audience = self.boss.audience.clone();
        self.plugin.spawn_follower(id, self.boss.leader(), spot, |birth| Birth { level, riders, audience, ..birth })
    }

    fn spawn_steed(&self, kind: &str) -> Result<EntityId> {
        let behaviour = Behaviour { habits: Habits::MOVES, ..mobs::usual_behaviour(kind)? };
        let steed = self.spawn_plain(kind, self.spot)?;
        let _ =
            mobs::set_behaviour(steed, Some(behaviour)).and_then(|()| mobs::set_instincts(steed, Instincts::empty()));
        Ok(steed)
    }

    fn spawn_plain(&self, kind: &str, spot: Spot) -> Result<EntityId> {
        let entity = entities::spawn(spot.world, kind, spot.position)?;
        events::summoned(self.boss.leader(), entity);
        Ok(entity)
    }
}
