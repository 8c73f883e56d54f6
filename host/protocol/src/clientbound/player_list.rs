//! The list of players, from which a client also takes their skins.

use mortar_data::GameMode;

use crate::{Frames, Profile, Put, Uuid, packet_ids::play_clientbound as id};

const ADD: u8 = 1;
const GAME_MODE: u8 = 1 << 2;
const LISTED: u8 = 1 << 3;
const LATENCY: u8 = 1 << 4;
const LIST_NAME: u8 = 1 << 5;
/// This is the number of the formatting code `reset`.
const NO_COLOUR: u8 = 21;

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

/// Sets or clears the text that the list has in place of a player's name.
pub fn player_list_name(frames: &mut Frames, player: Uuid, name: Option<&str>) {
    frames.packet(id::PLAYER_INFO, |out| out.u8(LIST_NAME).count(1).uuid(player).optional(name, Put::text));
}

/// Sets the text above and below the list.
pub fn player_list_text(frames: &mut Frames, header: &str, footer: &str) {
    frames.packet(id::PLAYERLIST_HEADER, |out| out.text(header).text(footer));
}

/// A team of one player, which is how a client is told to decorate a name.
#[derive(Clone, Copy, Debug)]
pub struct Team<'a> {
    /// The list of players is sorted by it.
    pub name: &'a str,
    pub member: &'a str,
    pub prefix: &'a str,
    pub suffix: &'a str,
    /// The name of one of the 16 colours.
    pub colour: Option<&'a str>,
    pub hides_name: bool,
}

/// The client must have no team of that name.
pub fn add_team(frames: &mut Frames, team: &Team) {
    let (add, friendly_fire, always_collides) = (0, 1, 0);
    let colour = match team.colour.and_then(mortar_text::Colour::parse) {
        Some(mortar_text::Colour::Named(digit)) => digit,
        _ => NO_COLOUR,
    };
    frames.packet(id::TEAMS, |out| {
        out.string(team.name).u8(add).text("").u8(friendly_fire).var_int(team.hides_name.into());
        out.var_int(always_collides).var_int(colour.into()).text(team.prefix).text(team.suffix);
        out.count(1).string(team.member)
    });
}

pub fn remove_team(frames: &mut Frames, name: &str) {
    let remove = 1;
    frames.packet(id::TEAMS, |out| out.string(name).u8(remove));
}
