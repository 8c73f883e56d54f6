//! One mob spawn in one run: which waves have started, what is alive, and what is still owed.

use serde::{Deserialize, Serialize};

use super::spawns::{Foe, MobSpawn};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Site {
    phase: Phase,
    batches: Vec<Batch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_wave_tick: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_logged_peaceful: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_logged_cap: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_logged_footing: bool,
    /// It owes mobs that come as soon as the world is not Peaceful, since no entry into its room may follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_difficulty: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Dormant,
    WavesToCome,
    AllStarted,
    /// A reload changed the entry. One batch stands in for all that was owed, and sets off nothing.
    OwesBatch,
    Silent,
    Cleared,
}

/// A wave that has started: how many live, and how many each placement still owes. A tuple is cheap to store.
#[derive(Debug, Serialize, Deserialize)]
struct Batch(u32, Vec<u32>);

/// One mob to spawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub wave: usize,
    pub placement: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Release {
    pub orders: Vec<Order>,
    pub is_held_by_cap: bool,
    pub is_refused: bool,
}

/// What a mob's going brought about.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub is_wave_cleared: bool,
    pub is_site_cleared: bool,
}

impl Batch {
    fn owed(&self) -> u32 {
        self.1.iter().sum()
    }

    fn is_beaten(&self) -> bool {
        self.0 == 0 && self.owed() == 0
    }
}

impl Site {
    /// A member has entered its room, or an action asks for it.
    pub fn wake(&mut self, entry: &MobSpawn, placements: usize, now: u64) {
        match self.phase {
            Phase::Dormant => {
                self.phase = Phase::WavesToCome;
                self.next_wave_tick = entry.waves.first().map(|wave| now + wave.delay_ticks);
            }
            Phase::OwesBatch => {
                self.phase = Phase::Silent;
                self.batches.push(Batch(0, vec![entry.count; placements]));
            }
            _ => {}
        }
    }

    /// Starts the next wave, due or not, and returns its index.
    pub fn start_wave(&mut self, entry: &MobSpawn, placements: usize, players: usize, now: u64) -> Option<usize> {
        self.next_wave_tick = None;
        let index = self.batches.len();
        let wave = entry.waves.get(index).filter(|_| self.phase == Phase::WavesToCome)?;
        self.batches.push(Batch(0, vec![entry.scaled_count(wave, players); placements]));
        match entry.waves.get(index + 1) {
            Some(next) => self.next_wave_tick = next.overlaps.then_some(now + next.delay_ticks),
            None => self.phase = Phase::AllStarted,
        }
        Some(index)
    }

    /// Takes the owed mobs that may appear now, oldest wave first and placement by placement. They count as alive.
    pub fn release(&mut self, entry: &MobSpawn, room_under_cap: usize, may_appear: impl Fn(&Foe) -> bool) -> Release {
        let pace = if entry.max_simultaneous == 0 { u32::MAX } else { entry.max_simultaneous };
        let room_in_site = pace.saturating_sub(self.alive()) as usize;
        let mut release = Release::default();
        for wave in 0..self.batches.len() {
            if self.batches[wave].owed() > 0 && !may_appear(self.foe(entry, wave)) {
                release.is_refused = true;
                continue;
            }
            let Batch(alive, owed) = &mut self.batches[wave];
            while release.orders.len() < room_in_site {
                let fullest = (0..owed.len()).rev().max_by_key(|&placement| owed[placement]);
                let Some(placement) = fullest.filter(|&placement| owed[placement] > 0) else { break };
                if release.orders.len() == room_under_cap {
                    release.is_held_by_cap = true;
                    break;
                }
                owed[placement] -= 1;
                *alive += 1;
                release.orders.push(Order { wave, placement });
            }
        }
        release
    }

    /// Puts back the order for a mob that could not be made.
    pub fn owe_again(&mut self, order: Order) {
        let Batch(alive, owed) = &mut self.batches[order.wave];
        *alive -= 1;
        owed[order.placement] += 1;
    }

    /// Owes again a mob that Peaceful has removed, at the placement that owes the fewest.
    pub fn take_back(&mut self, wave: usize) {
        let Some(Batch(alive, owed)) = self.batches.get_mut(wave) else { return };
        *alive = alive.saturating_sub(1);
        owed.iter_mut().min().into_iter().for_each(|fewest| *fewest += 1);
        self.awaits_difficulty = true;
    }

    /// Notes that one of the site's mobs is gone, however it went.
    pub fn lose(&mut self, entry: &MobSpawn, wave: usize, now: u64) -> Outcome {
        let Some(batch) = self.batches.get_mut(wave) else { return Outcome::default() };
        batch.0 = batch.0.saturating_sub(1);
        if !batch.is_beaten() || !matches!(self.phase, Phase::WavesToCome | Phase::AllStarted) {
            return Outcome::default();
        }
        if self.batches.iter().all(Batch::is_beaten) {
            match entry.waves.get(self.batches.len()).filter(|_| self.phase == Phase::WavesToCome) {
                Some(next) if next.overlaps => {}
                Some(next) => self.next_wave_tick = Some(now + next.delay_ticks),
                None => self.phase = Phase::Cleared,
            }
        }
        Outcome { is_wave_cleared: true, is_site_cleared: self.phase == Phase::Cleared }
    }

    /// A reload has changed the entry.
    pub fn redefine(&mut self) {
        if self.phase == Phase::WavesToCome || self.batches.iter().any(|batch| batch.owed() > 0) {
            self.batches.iter_mut().for_each(|batch| batch.1.fill(0));
            (self.phase, self.next_wave_tick) = (Phase::OwesBatch, None);
        }
    }

    /// Ends it without a trigger. Its living mobs are the caller's to remove.
    pub fn dismiss(&mut self) {
        *self = Self { phase: Phase::Cleared, ..Self::default() };
    }

    pub fn foe<'a>(&self, entry: &'a MobSpawn, wave: usize) -> &'a Foe {
        entry.waves.get(wave).filter(|_| self.phase != Phase::Silent).map_or(&entry.foe, |wave| &wave.foe)
    }

    pub fn alive(&self) -> u32 {
        self.batches.iter().map(|batch| batch.0).sum()
    }

    /// Mobs held back, and those of the waves to come if `players` will be there.
    pub fn owed(&self, entry: &MobSpawn, placements: usize, players: usize) -> u32 {
        let to_come = match self.phase {
            Phase::Dormant | Phase::WavesToCome => {
                entry.waves.iter().skip(self.batches.len()).map(|wave| entry.scaled_count(wave, players)).sum()
            }
            Phase::OwesBatch => entry.count,
            _ => 0,
        };
        self.held_back() + to_come * placements as u32
    }

    pub fn held_back(&self) -> u32 {
        self.batches.iter().map(Batch::owed).sum()
    }

    pub fn waves_started(&self) -> usize {
        self.batches.len()
    }

    pub fn is_cleared(&self) -> bool {
        self.phase == Phase::Cleared || (self.phase == Phase::Silent && self.batches.iter().all(Batch::is_beaten))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::spawns::Wave;

    fn entry(waves: &[(u32, bool, u64)]) -> MobSpawn {
        let wave = |&(count, overlaps, delay_ticks)| Wave { count, overlaps, delay_ticks, ..Wave::default() };
        MobSpawn { count: 7, waves: waves.iter().map(wave).collect(), ..MobSpawn::default() }
    }

    fn started(entry: &MobSpawn, placements: usize) -> Site {
        let mut site = Site::default();
        site.wake(entry, placements, 0);
        site.start_wave(entry, placements, 1, 0);
        site
    }

    #[test]
    fn the_count_grows_with_the_players_up_to_its_caps() {
        let wave = Wave { count: 3, per_extra_player: 2.0, ..Wave::default() };
        let count = |max_count, players| MobSpawn { max_count, ..MobSpawn::default() }.scaled_count(&wave, players);
        assert_eq!([count(0, 0), count(0, 1), count(0, 4), count(6, 4), count(0, 30)], [3, 3, 9, 6, 50]);
    }

    #[test]
    fn the_pace_is_for_the_whole_site_and_placements_take_turns() {
        let entry = MobSpawn { max_simultaneous: 3, ..entry(&[(2, false, 0)]) };
        let mut site = started(&entry, 2);
        let release = site.release(&entry, 150, |_| true);
        assert_eq!(release.orders.iter().map(|order| order.placement).collect::<Vec<_>>(), [0, 1, 0]);
        assert!(!release.is_held_by_cap);
        site.lose(&entry, 0, 5);
        assert_eq!(site.release(&entry, 150, |_| true).orders, [Order { wave: 0, placement: 1 }]);
    }

    #[test]
    fn a_wave_waits_for_all_before_it_and_not_only_the_last() {
        let entry = entry(&[(1, false, 0), (1, true, 10), (1, false, 30)]);
        let mut site = started(&entry, 1);
        assert_eq!(site.next_wave_tick, Some(10));
        site.start_wave(&entry, 1, 1, 10);
        site.release(&entry, 150, |_| true);
        assert_eq!(site.lose(&entry, 1, 20), Outcome { is_wave_cleared: true, is_site_cleared: false });
        assert_eq!(site.next_wave_tick, None);
        site.lose(&entry, 0, 25);
        assert_eq!(site.next_wave_tick, Some(55));
    }

    #[test]
    fn a_changed_site_that_owes_nothing_is_cleared_as_usual() {
        let entry = entry(&[(1, false, 0)]);
        let mut site = started(&entry, 1);
        site.release(&entry, 150, |_| true);
        site.redefine();
        assert_eq!(site.owed(&entry, 1, 1), 0);
        assert!(site.lose(&entry, 0, 9).is_site_cleared);
    }
}
