//! Spawn points, each of which keeps one regional boss alive. They are kept under the file of phase 1.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::boss::{BossId, Origin, Spot};
use super::fight::Fight;
use super::life::Birth;
use super::{PhaseBosses, clock};
use crate::files::boss_file::BossFile;
use crate::files::places::Location;

const WORLD_CHECK_TICKS: u64 = 20;
const RETRY_TICKS: u64 = 200;
/// Each may need a timer, and the host gives a plugin 10,000.
const MOST_POINTS: usize = 5_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Point {
    pub location: Location,
    pub state: State,
    /// This is true if `em place boss` made the point, rather than the boss's file.
    is_placed: bool,
    /// Mounts and reinforcements that outlived its last boss, and go when the next comes.
    survivors: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Alive(BossId),
    /// Its timer runs.
    Cooling,
    WaitingForWorld,
    WaitingForFile,
    /// Its cooldown is negative.
    Dead,
    /// Remembered, since the file still lists it.
    Deleted,
}

/// The spawn points of regional bosses, by `FILE/NUMBER`.
pub struct SpawnPoints(DurableMap<String, Point>);

impl SpawnPoints {
    pub fn open() -> Result<Self> {
        Ok(Self(DurableMap::open_whole("points")?))
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Point)> {
        self.0.iter()
    }

    pub fn of_file(&self, id: &str) -> impl Iterator<Item = (&String, &Point)> {
        // `0` follows `/`.
        self.0.range(format!("{id}/")..format!("{id}0"))
    }

    /// Matches a file's points to its list. One that is in both keeps its boss, or its cooldown.
    pub fn follow_file(&mut self, id: &str, file: &BossFile) -> Result {
        let mut listed: Vec<&Location> = file.region.spawn_points.iter().map(|(location, _)| location).collect();
        let known: Vec<(String, Point)> = self.of_file(id).map(|(key, point)| (key.clone(), point.clone())).collect();
        for (key, point) in known {
            let place = listed.iter().position(|&location| *location == point.location).filter(|_| !point.is_placed);
            if place.map(|place| listed.remove(place)).is_none() && !point.is_placed {
                self.set_state(&key, State::Deleted);
                // Its timer takes its boss away, and then the point.
                self.0.edit(&key).into_iter().for_each(|mut unlisted| {
                    unlisted.is_placed = true;
                    unlisted.survivors.extend(if let State::Alive(boss) = point.state { Some(boss) } else { None });
                });
                timers::set(&clock::point_timer(&key), 1, None)?;
            } else if point.state == State::WaitingForFile {
                self.cool(&key, 1);
            }
        }
        listed.into_iter().try_for_each(|location| self.add(id, location.clone(), false).map(drop))
    }

    pub fn add(&mut self, id: &str, location: Location, is_placed: bool) -> Result<String> {
        if self.0.len() >= MOST_POINTS {
            fail!("there are {MOST_POINTS} spawn points already");
        }
        let number = |(key, _): (&String, _)| key.rsplit('/').next()?.parse::<u32>().ok();
        let last = self.of_file(id).last().and_then(number);
        let key = format!("{id}/{:06}", last.map_or(1, |last| last + 1));
        self.0.insert(key.clone(), Point { location, state: State::Cooling, is_placed, survivors: Vec::new() });
        self.cool(&key, 1);
        Ok(key)
    }

    pub fn delete(&mut self, key: &str) {
        timers::cancel(&clock::point_timer(key));
        if self.0.get(key).is_some_and(|point| point.is_placed) {
            self.0.remove(key);
        }
        self.set_state(key, State::Deleted);
    }

    pub fn cool(&mut self, key: &str, ticks: u64) {
        let has_timer = timers::set(&clock::point_timer(key), ticks.max(1), None).is_ok();
        self.set_state(key, if has_timer { State::Cooling } else { State::WaitingForFile });
    }

    pub fn restart_timers(&mut self) {
        let cooling = self.0.iter().filter(|(_, point)| point.state == State::Cooling).map(|(key, _)| key);
        let lost = cooling.filter(|key| timers::remaining_ticks(&clock::point_timer(key)).is_none());
        lost.cloned().collect::<Vec<_>>().iter().for_each(|key| self.cool(key, 1));
        self.look_for_worlds();
    }

    pub fn look_for_worlds(&mut self) {
        const MOST_PER_LOOK: usize = 500;
        let waiting = || self.0.iter().filter(|(_, point)| point.state == State::WaitingForWorld);
        let names: BTreeSet<&str> = waiting().filter_map(|(_, point)| point.location.world.as_deref()).collect();
        if !names.is_empty() {
            let _ = timers::set(clock::WORLDS, WORLD_CHECK_TICKS, None);
        }
        let found: Vec<&str> = names.into_iter().filter(|name| worlds::find(name).is_some()).collect();
        let ready =
            waiting().filter(|(_, point)| point.location.world.as_deref().is_some_and(|name| found.contains(&name)));
        let keys: Vec<String> = ready.take(MOST_PER_LOOK).map(|(key, _)| key.clone()).collect();
        keys.iter().for_each(|key| self.cool(key, 1));
    }

    fn set_state(&mut self, key: &str, state: State) {
        if let Some(mut point) = self.0.edit(key).filter(|point| point.state != state) {
            point.state = state;
        }
    }
}

impl PhaseBosses {
    /// Spawns a point's boss now, or has the point wait for what it lacks.
    pub(super) fn fill_point(&mut self, key: &str) -> Option<BossId> {
        let point = self.points.0.get(key).filter(|point| !matches!(point.state, State::Alive(_)))?.clone();
        timers::cancel(&clock::point_timer(key));
        if !point.survivors.is_empty() {
            self.points.0.edit(key)?.survivors.clear();
            point.survivors.iter().for_each(|&id| self.dismiss(id));
        }
        if point.state == State::Deleted {
            self.points.delete(key);
            return None;
        }
        let (id, _) = key.rsplit_once('/')?;
        let Some(file) = self.library.boss(id).filter(|file| self.library.chain_errors(file).is_empty()) else {
            self.points.set_state(key, State::WaitingForFile);
            return None;
        };
        let Location { world, position, yaw, .. } = point.location;
        let Some(world) = world.map_or(Some(worlds::main_world()), |name| worlds::find(&name)) else {
            self.points.set_state(key, State::WaitingForWorld);
            let _ = timers::set(clock::WORLDS, WORLD_CHECK_TICKS, None);
            return None;
        };
        let spawned = self.spawn(Birth::new(file, Spot { world, position, yaw }, Origin::Point(key.to_owned())));
        match &spawned {
            Ok(boss) => self.points.set_state(key, State::Alive(*boss)),
            Err(cause) => {
                self.warn_once(format!("{id}.yml could not spawn, and will try again: {cause}"));
                self.points.cool(key, RETRY_TICKS);
            }
        }
        spawned.ok()
    }
}

impl Fight<'_> {
    /// Starts the cooldown, by phase 1's settings whichever phase ended.
    pub fn vacate_point(&mut self, is_spent: bool) {
        let Some(key) = self.boss.point() else { return };
        let points = &mut self.plugin.points;
        let Some(mut point) = points.0.edit(key).filter(|point| point.state == State::Alive(self.boss.id)) else {
            return;
        };
        point.survivors = self.boss.mounts.iter().map(|&(_, id)| id).chain(self.boss.reinforcements.clone()).collect();
        drop(point);
        match self.plugin.library.boss_in_play(&self.boss.chain.first().file).as_ref().map(|first| &first.region) {
            None => points.set_state(key, State::WaitingForFile),
            Some(region) if is_spent && region.is_removed_after_death => points.delete(key),
            Some(region) => match region.cooldown_ticks {
                Some(ticks) => points.cool(key, ticks),
                None => points.set_state(key, State::Dead),
            },
        }
    }

    /// The blow of `em remove`.
    pub fn remove_for_good(&mut self, remover: EntityId) {
        let note = if self.boss.point().is_some() { ", and its spawn point" } else { "" };
        let _ = display::tell(remover, &format!("Removed {}&r{note}", self.name()));
        self.boss.point().into_iter().for_each(|key| self.plugin.points.delete(key));
        self.dismiss_reinforcements();
        self.remove();
    }
}
