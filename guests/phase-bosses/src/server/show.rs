//! What players see and hear of a boss: bars, taunts, particles and music.

use mortar_sdk::display::{BarColour, BossBar};
use mortar_sdk::prelude::*;

use super::boss::{Boss, Spot};
use super::fight::Fight;
use super::scene;
use super::tasks::Task;
use crate::rules::music::Music;
use crate::rules::text::{self, Values};
use crate::rules::up;

const LEAST_WATCHING_RANGE: f64 = 48.0;
const LEAST_BAR_RANGE: f64 = 32.0;
const TAUNT_TICKS: u64 = 80;
const SHIELD_DISTANCE: f64 = 1.5;
const DEFAULT_LOCATION_MESSAGE: &str = "$name&r: $distance blocks away";

/// Far enough for every bar and song.
pub fn watching_range(boss: &Boss) -> f64 {
    boss.follow_range.max(LEAST_WATCHING_RANGE)
}

impl Fight<'_> {
    /// Twice a second, while anyone is near.
    pub fn show(&mut self) {
        self.boss.is_watched = !self.players_within(watching_range(&self.boss)).is_empty();
        self.boss.has_trails = !self.file.looks.trails.is_empty();
        self.show_bars();
        if !self.boss.is_watched {
            return;
        }
        let chest = self.spot.shifted(up(1.0));
        let books = self.plugin.library.books(&self.boss.chain.current().file);
        books
            .iter()
            .filter_map(|book| book.particle.as_ref())
            .for_each(|particle| scene::puff(chest, particle, 2, 0.6));
        for side in self.boss.phase.shields.standing() {
            scene::puff(chest.shifted(side * SHIELD_DISTANCE), "wax_off", 25, 0.35);
        }
    }

    pub fn show_trails(&self) {
        let is_due = |every_ticks| self.boss.is_watched && self.now.is_multiple_of(every_ticks);
        for trail in self.file.looks.trails.iter().filter(|trail| is_due(trail.every_ticks)) {
            scene::puff(self.spot.shifted(up(1.0)), &trail.particle, 1, 0.3);
        }
    }

    pub fn show_bars(&mut self) {
        let progress = self.health_share().unwrap_or(0.0).clamp(0.0, 1.0) as f32;
        // A dungeon can have dozens of small regional mobs in view.
        let is_notable = self.file.is_major || self.boss.is_in_combat() || self.boss.point().is_none();
        let range =
            if is_notable && !self.boss.is_follower() { self.boss.follow_range.max(LEAST_BAR_RANGE) } else { -1.0 };
        let mut viewers: Vec<EntityId> = self.players_within(range).iter().map(|player| player.id).collect();
        viewers.sort_unstable();
        let bar =
            (!viewers.is_empty()).then(|| BossBar { title: self.name(), progress, colour: BarColour::Red, viewers });
        let _ = display::set_boss_bar(&self.boss.id.to_string(), bar.as_ref());

        for tracker in self.boss.trackers.clone() {
            let Some(from) = Spot::of(tracker) else {
                self.stop_tracking(tracker);
                continue;
            };
            let bar =
                BossBar { title: self.whereabouts(from), progress, colour: BarColour::Green, viewers: vec![tracker] };
            let _ = display::set_boss_bar(&self.tracking_key(tracker), Some(&bar));
        }
    }

    pub fn hide_bars(&mut self) {
        let _ = display::set_boss_bar(&self.boss.id.to_string(), None);
        self.boss.trackers.clone().into_iter().for_each(|tracker| self.stop_tracking(tracker));
    }

    pub fn stop_tracking(&mut self, tracker: EntityId) {
        self.boss.trackers.retain(|&other| other != tracker);
        let _ = display::set_boss_bar(&self.tracking_key(tracker), None);
    }

    /// Shows one of the lines in place of the boss's name for a while.
    pub fn taunt(&mut self, lines: &[String]) {
        random::pick(lines).into_iter().for_each(|line| self.say(line, TAUNT_TICKS));
    }

    pub fn say(&mut self, line: &str, ticks: u64) {
        let _ = entities::set_name(self.boss.body, Some(&text::label(line)));
        self.boss.phase.tasks.retain(|(_, task)| *task != Task::RestoreName);
        self.schedule(ticks, Task::RestoreName);
    }

    pub fn restore_name(&self) {
        let _ = entities::set_name(self.boss.body, Some(&self.name()));
    }

    /// A phase with the same song, or with none, leaves the music playing.
    pub fn change_music(&mut self) {
        let playing = self.boss.music.as_ref().map(|music| &music.song);
        if let Some(song) = self.file.song.clone().filter(|song| Some(song) != playing) {
            self.stop_music();
            self.boss.music = Some(Music::new(song));
            self.play_music();
        }
    }

    pub fn play_music(&mut self) {
        let Some(music) = &mut self.boss.music else { return };
        let players = scene::players_around(self.spot, f64::MAX);
        let distances: Vec<_> = players.iter().map(|player| (player.id, player.distance)).collect();
        for (player, sound) in music.play(self.now, self.boss.follow_range, &distances) {
            let _ = display::play_sound_to(player, sound, 1.0, 1.0);
        }
    }

    pub fn stop_music(&mut self) {
        for (player, sound) in self.boss.music.take().iter().flat_map(Music::playing) {
            let _ = display::stop_sound(player, sound);
        }
    }

    fn whereabouts(&self, from: Spot) -> String {
        let BlockPos { x, y, z } = self.spot.position.block();
        let distance = (from.world == self.spot.world).then(|| from.position.distance(self.spot.position).floor());
        let values = Values::default()
            .with("$name", self.name())
            .with("$location", format!("{x}, {y}, {z}"))
            .with("$distance", distance.map_or("?".into(), |blocks| blocks.to_string()));
        let template = self.file.messages.location.as_deref().unwrap_or(DEFAULT_LOCATION_MESSAGE);
        text::label(&values.fill(template).unwrap_or_default())
    }

    fn tracking_key(&self, tracker: EntityId) -> String {
        format!("{} for {tracker}", self.boss.id)
    }
}
