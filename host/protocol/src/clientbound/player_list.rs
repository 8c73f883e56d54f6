//! The list of players, from which a client also takes their skins.

use mortar_data::GameMode;

use crate::{Frames, Profile, Put, Uuid, packet_ids::play_clientbound as id};

const ADD: u8 = 1;
const GAME_MODE: u8 = 1 << 2;
const LISTED: u8 = 1 << 3;
const LATENCY: u8 = 1 << 4;

#[derive(Clone, Copy, Debug)]
pub struct ListedPlayer<'a> {
    pub profile: &'a Profile,
    pub game_mode: GameMode,
    /// Shown when the player holds Tab.
    pub listed: bool,
    pub latency_ms: u32,
}

/// Must come before the player's entity, or that stays invisible.
pub fn add_player(frames: &mut Frames, player: &ListedPlayer) {
    frames.packet(id::PLAYER_INFO, |out| {
        player.profile.put(out.u8(ADD | GAME_MODE | LISTED | LATENCY).count(1));
        out.var_int(player.game_mode as i32).bool(player.listed).count(player.latency_ms as usize)
    });
}

/// A client learns from this, not from the game event, that it or another player is a spectator.
pub fn player_game_mode(frames: &mut Frames, player: Uuid, game_mode: GameMode) {
    frames.packet(id::PLAYER_INFO, |out| out.u8(GAME_MODE).count(1).uuid(player).var_int(game_mode as i32));
}

pub fn player_latencies(frames: &mut Frames, latencies_ms: &[(Uuid, u32)]) {
    frames.packet(id::PLAYER_INFO, |out| {
        out.u8(LATENCY).list(latencies_ms, |out, &(player, latency)| out.uuid(player).count(latency as usize))
    });
}

pub fn remove_player(frames: &mut Frames, player: Uuid) {
    frames.packet(id::PLAYER_REMOVE, |out| out.count(1).uuid(player));
}
