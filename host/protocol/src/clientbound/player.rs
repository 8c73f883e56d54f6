//! A player's own state, and their connection's.

use mortar_data::{BlockPos, DVec3, Difficulty, Dimension, GameMode, WorldId};

use crate::{Frames, Put, generated::ids::dimension_type, packet_ids::play_clientbound as id};

const SEA_LEVEL: i32 = 63;
const RELATIVE_LOOK: i32 = 0b1_1000;

#[derive(Clone, Copy, Debug)]
pub struct JoinGame {
    pub entity: i32,
    pub max_players: u32,
    pub view_distance: u8,
    pub view: WorldView,
}

/// The world that a player is in, and how.
#[derive(Clone, Copy, Debug)]
pub struct WorldView {
    /// A respawn into the same world keeps the client's chunks and entities; into another, it drops them.
    pub world: WorldId,
    pub dimension: Dimension,
    pub game_mode: GameMode,
    /// Puts the horizon at the bottom of the world, so that the sky is not dark below sea level.
    pub is_flat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub invulnerable: bool,
    pub flying: bool,
    pub may_fly: bool,
    pub breaks_instantly: bool,
}

impl Abilities {
    /// On entering a game mode.
    pub fn of(game_mode: GameMode) -> Self {
        Self {
            invulnerable: game_mode.is_protected(),
            flying: game_mode == GameMode::Spectator,
            may_fly: game_mode.is_protected(),
            breaks_instantly: game_mode == GameMode::Creative,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEvent {
    /// Due after joining and after every respawn, or the loading screen stays up.
    WaitForChunks,
    GameMode(GameMode),
    /// The sound that an archer hears on hitting a player.
    ArrowHitPlayer,
    /// From 0 to 1.
    RainLevel(f32),
    /// From 0 to 1.
    ThunderLevel(f32),
    /// Due before the levels, since it resets that of the rain.
    Raining(bool),
    SkipDeathScreen(bool),
}

/// The first packet of play.
pub fn join_game(frames: &mut Frames, join: &JoinGame) {
    let (hardcore, reduced_debug_info, death_screen, limited_crafting) = (false, false, true, false);
    // All chat goes out as system messages, so this does nothing but spare the player a warning.
    let enforces_secure_chat = true;
    frames.packet(id::LOGIN, |out| {
        out.i32(join.entity).bool(hardcore).count(1).string(&world_name(join.view.world));
        out.count(join.max_players as usize).count(join.view_distance.into()).count(join.view_distance.into());
        out.bool(reduced_debug_info).bool(death_screen).bool(limited_crafting);
        put_view(out, &join.view).bool(enforces_secure_chat)
    });
}

/// The client makes a new player and closes any window. It keeps nothing but its attributes' base values.
pub fn respawn(frames: &mut Frames, view: &WorldView) {
    frames.packet(id::RESPAWN, |out| put_view(out, view).u8(0));
}

pub fn abilities(frames: &mut Frames, abilities: Abilities) {
    let Abilities { invulnerable, flying, may_fly, breaks_instantly } = abilities;
    let flags = [breaks_instantly, may_fly, flying, invulnerable].into_iter().fold(0, |f, on| f << 1 | u8::from(on));
    let (flying_speed, walking_speed) = (0.05, 0.1);
    frames.packet(id::ABILITIES, |out| out.u8(flags).f32(flying_speed).f32(walking_speed));
}

pub fn difficulty(frames: &mut Frames, difficulty: Difficulty) {
    let locked = true;
    frames.packet(id::DIFFICULTY, |out| out.u8(difficulty as u8).bool(locked));
}

pub fn game_event(frames: &mut Frames, event: GameEvent) {
    let (reason, value) = match event {
        GameEvent::GameMode(mode) => (3, f32::from(mode as u8)),
        GameEvent::ArrowHitPlayer => (6, 0.0),
        GameEvent::RainLevel(level) => (7, level),
        GameEvent::ThunderLevel(level) => (8, level),
        GameEvent::Raining(is_raining) => (if is_raining { 1 } else { 2 }, 0.0),
        GameEvent::SkipDeathScreen(skip) => (11, f32::from(skip)),
        GameEvent::WaitForChunks => (13, 0.0),
    };
    frames.packet(id::GAME_STATE_CHANGE, |out| out.u8(reason).f32(value));
}

pub fn time(frames: &mut Frames, age_ticks: u64, time_of_day_ticks: u64, advances: bool) {
    frames.packet(id::UPDATE_TIME, |out| out.i64(age_ticks as i64).i64(time_of_day_ticks as i64).bool(advances));
}

/// Where a compass points.
pub fn spawn_position(frames: &mut Frames, world: WorldId, pos: BlockPos) {
    frames.packet(id::SPAWN_POSITION, |out| out.string(&world_name(world)).block_pos(pos).f32(0.0).f32(0.0));
}

/// Moves the player and stops them. `look` is yaw and pitch; without it they keep their own.
pub fn teleport(frames: &mut Frames, teleport_id: i32, position: DVec3, look: Option<(f32, f32)>) {
    let (yaw, pitch) = look.unwrap_or_default();
    let relative = if look.is_some() { 0 } else { RELATIVE_LOOK };
    frames.packet(id::POSITION, |out| {
        out.var_int(teleport_id).point(position).point(DVec3::ZERO).f32(yaw).f32(pitch).i32(relative)
    });
}

/// A full food bar has 20.
pub fn health(frames: &mut Frames, health: f32, food: u8, saturation: f32) {
    frames.packet(id::UPDATE_HEALTH, |out| out.f32(health).var_int(food.into()).f32(saturation));
}

/// `progress` is from 0 to 1.
pub fn experience(frames: &mut Frames, progress: f32, level: u32, total_points: u32) {
    let total_points = i32::try_from(total_points).unwrap_or(i32::MAX);
    frames.packet(id::EXPERIENCE, |out| out.f32(progress).count(level as usize).var_int(total_points));
}

pub fn death_screen(frames: &mut Frames, player_entity: i32, message: &str) {
    frames.packet(id::DEATH_COMBAT_EVENT, |out| out.var_int(player_entity).text(message));
}

/// The Statistics screen waits for this. Mortar counts nothing.
pub fn statistics(frames: &mut Frames) {
    frames.packet(id::STATISTICS, |out| out.count(0));
}

pub fn keep_alive(frames: &mut Frames, payload: i64) {
    frames.packet(id::KEEP_ALIVE, |out| out.i64(payload));
}

/// The answer to [`Play::PingRequest`](crate::serverbound::Play::PingRequest).
pub fn pong(frames: &mut Frames, payload: i64) {
    frames.packet(id::PING_RESPONSE, |out| out.i64(payload));
}

/// Asks the proxy to move the player to another of its servers. Without a proxy nothing happens.
pub fn connect_to_server(frames: &mut Frames, server: &str) {
    let mut message = Vec::new();
    for word in ["Connect", crate::text::cut(server, 256)] {
        mortar_nbt::write_string(&mut message, word);
    }
    custom_payload(frames, "bungeecord:main", &message);
}

/// `channel` must be a namespaced name in lower case.
pub fn custom_payload(frames: &mut Frames, channel: &str, data: &[u8]) {
    frames.packet(id::CUSTOM_PAYLOAD, |out| out.string(channel).bytes(data));
}

pub fn disconnect(frames: &mut Frames, reason: &str) {
    frames.packet(id::KICK_DISCONNECT, |out| out.text(reason));
}

fn put_view<'a>(out: &'a mut Vec<u8>, view: &WorldView) -> &'a mut Vec<u8> {
    let dimension_type = match view.dimension {
        Dimension::Overworld => dimension_type::OVERWORLD,
        Dimension::Nether => dimension_type::THE_NETHER,
        Dimension::End => dimension_type::THE_END,
    };
    let (hashed_seed, no_previous_mode, is_debug, has_died, portal_cooldown) = (0, 0xff, false, false, 0);
    out.var_int(dimension_type).string(&world_name(view.world)).i64(hashed_seed);
    out.u8(view.game_mode as u8).u8(no_previous_mode).bool(is_debug).bool(view.is_flat);
    out.bool(has_died).var_int(portal_cooldown).var_int(SEA_LEVEL)
}

/// A world's own name may hold characters that a client refuses, and may be reused.
fn world_name(world: WorldId) -> String {
    format!("mortar:world_{}", world.0)
}
