//! A boss's song, and who is hearing it.

use std::collections::BTreeMap;

use mortar_sdk::EntityId;
use serde::{Deserialize, Serialize};

/// Looping ends this many times further out than it starts.
const FADE_FACTOR: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub sound: String,
    pub length_ticks: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Song {
    pub intro: Option<Track>,
    pub repeated: Track,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music {
    pub song: Song,
    /// When each listener's track ends.
    listeners: BTreeMap<EntityId, u64>,
}

impl Music {
    pub fn new(song: Song) -> Self {
        Self { song, listeners: BTreeMap::new() }
    }

    pub fn is_due(&self, now: u64) -> bool {
        self.listeners.values().any(|&end| end <= now)
    }

    /// Takes the distance of every player in the boss's world, and returns what to play to whom.
    pub fn play(&mut self, now: u64, range: f64, distances: &[(EntityId, f64)]) -> Vec<(EntityId, &str)> {
        let Self { song, listeners } = self;
        let is_within = |player, range| distances.iter().any(|&(id, distance)| id == player && distance <= range);
        // A track that is still playing is remembered, so that it can be stopped and is not started twice.
        listeners.retain(|&player, &mut end| end > now || is_within(player, range * FADE_FACTOR));
        let mut cues = Vec::new();
        for &(player, distance) in distances {
            let track = match listeners.get(&player) {
                None if distance <= range => song.intro.as_ref().unwrap_or(&song.repeated),
                Some(&end) if end <= now => &song.repeated,
                _ => continue,
            };
            listeners.insert(player, now + track.length_ticks);
            cues.push((player, track.sound.as_str()));
        }
        cues
    }

    /// Each sound that someone may be hearing.
    pub fn playing(&self) -> impl Iterator<Item = (EntityId, &str)> {
        let tracks = || self.song.intro.iter().chain([&self.song.repeated]);
        self.listeners.keys().flat_map(move |&player| tracks().map(move |track| (player, track.sound.as_str())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_intro_plays_once_and_the_loop_ends_at_half_as_far_again() {
        let track = |sound: &str, length_ticks| Track { sound: sound.into(), length_ticks };
        let mut music = Music::new(Song { intro: Some(track("intro", 40)), repeated: track("loop", 100) });
        assert_eq!(music.play(0, 20.0, &[(1, 20.0), (2, 21.0)]), [(1, "intro")]);
        assert_eq!(music.play(39, 20.0, &[(1, 5.0)]), []);
        assert!(music.is_due(40));
        assert_eq!(music.play(40, 20.0, &[(1, 30.0)]), [(1, "loop")]);
        assert_eq!(music.play(140, 20.0, &[(1, 30.1)]), []);
        assert_eq!(music.playing().count(), 0);
    }
}
