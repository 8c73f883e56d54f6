//! What a client knows of its own player: the world, the place, health, game mode and abilities.

use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{BlockEntityKind, BlockPos, DVec3, Difficulty, Dimension, EntityKind, GameMode, GameRule, Weather};
use mortar_protocol::{
    clientbound::{self, Abilities, EntityStatus, GameEvent, JoinGame, Metadata, WorldView},
    serverbound::{Look, Movement},
};
use mortar_world::{Action, Entity, EntityId, Nourishment, Universe};

use crate::{
    Config,
    entities::KnownEntities,
    looks,
    session::{Session, View},
};

/// A teleport that has not been confirmed for this long is sent again.
const SENDS_BEFORE_REPEAT: u64 = 40;
const SENDS_BETWEEN_TIMES: u64 = 20;

/// What the client believes. `None` is for what it has yet to be told.
#[derive(Default)]
pub struct OwnPlayer {
    position: Option<DVec3>,
    look: Option<(f32, f32)>,
    teleports: i32,
    /// The latest teleport has waited for this many sends. Moves until it is confirmed were made from the old place.
    unconfirmed_for: Option<u64>,
    is_sneaking: bool,
    is_dead: bool,
    pub dimension: Option<Dimension>,
    game_mode: Option<GameMode>,
    /// These say whether the player may fly, and whether they do.
    flight: Option<(bool, bool)>,
    held_slot: Option<u8>,
    health: Option<(f32, Nourishment)>,
    experience_points: Option<u32>,
    is_operator: Option<bool>,
    difficulty: Option<Difficulty>,
    /// A client starts each world with a clear sky.
    weather: Option<Weather>,
    /// These are the skin's outer layers, and whether the player is left-handed.
    skin: Option<(u8, bool)>,
    /// It has begun to glide, and goes on until it is told otherwise.
    claims_gliding: bool,
    spawn: Option<DVec3>,
    /// This is the time of day less the tick, which stays the same while the clock just runs.
    time_offset: Option<u64>,
    looks: Option<Entity>,
    pub death_message: String,
}

impl OwnPlayer {
    /// Notes where the client has put its player, unless it moved from a place that it has been teleported out of.
    pub fn claim_move(&mut self, movement: Movement) -> Option<Action> {
        let look = movement.look.map(|look| (look.yaw, look.pitch.clamp(-90.0, 90.0)));
        if self.unconfirmed_for.is_some() || self.position.is_none() || (movement.position.is_none() && look.is_none())
        {
            return None;
        }
        (self.position, self.look) = (movement.position.or(self.position), look.or(self.look));
        Some(Action::Move { position: movement.position, look })
    }

    /// Notes where the client looks, and returns that as a yaw and a pitch unless it has yet to confirm a teleport.
    pub fn claim_look(&mut self, look: Look) -> Option<(f32, f32)> {
        let is_in_step = self.unconfirmed_for.is_none() && self.position.is_some();
        is_in_step.then(|| *self.look.insert((look.yaw, look.pitch.clamp(-90.0, 90.0))))
    }

    /// Notes whether the client sneaks, and returns an action if that has changed.
    pub fn claim_sneaking(&mut self, is_sneaking: bool) -> Option<Action> {
        (std::mem::replace(&mut self.is_sneaking, is_sneaking) != is_sneaking).then_some(Action::Sneak(is_sneaking))
    }

    /// Notes that the client has begun or ceased to fly.
    pub fn claim_flying(&mut self, is_flying: bool) -> Action {
        self.flight = self.flight.map(|(may_fly, _)| (may_fly, is_flying));
        Action::Fly(is_flying)
    }

    /// Notes that the client has begun to glide.
    pub fn claim_gliding(&mut self) -> Action {
        self.claims_gliding = true;
        Action::Glide
    }

    /// Notes which slot of the hotbar the client holds.
    pub fn claim_held_slot(&mut self, slot: u8) -> Action {
        self.held_slot = Some(slot);
        Action::HoldSlot(slot)
    }

    /// Lets moves count again, if this confirms the latest teleport.
    pub fn confirm_teleport(&mut self, id: i32) {
        self.unconfirmed_for.take_if(|_| id == self.teleports);
    }
}

/// Notes `now` as told, and says whether that is news.
fn is_news<T: PartialEq + Copy>(told: &mut Option<T>, now: T) -> bool {
    told.replace(now) != Some(now)
}

/// Tells each player, and all who see them, of a change to their skin or their main hand.
pub fn show_skins(sessions: &mut BTreeMap<EntityId, Session>) {
    let changed = sessions.values_mut().filter_map(|session| {
        let skin = (session.settings.skin_parts, session.settings.left_handed);
        is_news(&mut session.own.skin, skin).then(|| (session.player, session.skin()))
    });
    for (player, skin) in changed.collect::<Vec<_>>() {
        let viewers = sessions.values_mut().filter(|session| session.knows(player));
        viewers
            .for_each(|session| clientbound::metadata(&mut session.out, player.low_bits(), EntityKind::PLAYER, &skin));
    }
}

impl Session {
    pub(crate) fn skin(&self) -> [Metadata<'static>; 2] {
        [Metadata::SkinParts(self.settings.skin_parts), Metadata::LeftHanded(self.settings.left_handed)]
    }

    /// Puts the client in its player's world, and centres its view. It comes first, since all else depends on it.
    pub(crate) fn follow_player(&mut self, universe: &Universe, config: &Config) {
        let Some(index) = universe.entities.find(self.player) else { return };
        let body = universe.entities.body(index);
        let (Ok(player), Ok(world)) = (universe.entities.player(index), universe.worlds.get(body.world)) else {
            return;
        };
        let (dimension, game_mode) = (world.info.dimension, player.game_mode);
        let world_view = WorldView { world: body.world, dimension, game_mode, is_flat: true };

        let has_respawned = self.own.is_dead && body.health > 0.0;
        let is_same_world = self.view.is_some_and(|view| view.world == body.world);
        if !is_same_world || has_respawned || self.own.dimension != Some(dimension) {
            let (entity, max_players, view_distance) =
                (self.player.low_bits(), config.max_players, config.view_distance);
            if self.view.is_none() {
                clientbound::join_game(
                    &mut self.out,
                    &JoinGame { entity, max_players, view_distance, view: world_view },
                );
            } else {
                // Clients differ in what they keep through a respawn, so they are left with nothing to keep.
                self.entities.forget(&mut self.out);
                self.chunks.forget(&mut self.out);
                self.window.forget(&mut self.out);
                if is_same_world && self.own.dimension != Some(dimension) {
                    // The sky changes only with the world, so the client passes through one that does not exist.
                    clientbound::respawn(&mut self.out, &WorldView { world: mortar_data::WorldId(0), ..world_view });
                }
                clientbound::respawn(&mut self.out, &world_view);
            }
            clientbound::spawn_position(&mut self.out, body.world, BlockPos::containing(world.info.spawn));
            let OwnPlayer { teleports, is_sneaking, .. } = self.own;
            self.own = OwnPlayer {
                teleports,
                is_sneaking,
                spawn: Some(world.info.spawn),
                dimension: Some(dimension),
                game_mode: Some(game_mode),
                ..OwnPlayer::default()
            };
            (self.view, self.entities) = (None, KnownEntities::default());
            self.teleport(body.position, Some((body.yaw, body.pitch)));
            clientbound::game_event(&mut self.out, GameEvent::WaitForChunks);
        }

        let radius = self.settings.view_distance.min(config.view_distance).into();
        let view = View { world: body.world, centre: BlockPos::containing(body.position).chunk(), radius };
        if self.view.replace(view) != Some(view) {
            self.chunks.move_to(&mut self.out, view);
        }
    }

    pub(crate) fn update_own_player(&mut self, universe: &mut Universe, send: u64) {
        self.correct_guesses(universe);
        let Some(index) = universe.entities.find(self.player) else { return };
        let (body, entity) = (universe.entities.body(index), self.player.low_bits());
        let (Ok(player), Ok(world)) = (universe.entities.player(index), universe.worlds.get(body.world)) else {
            return;
        };

        let look = Some((body.yaw, body.pitch)).filter(|&look| self.own.look != Some(look));
        self.own.unconfirmed_for = self.own.unconfirmed_for.map(|sends| sends + 1);
        let is_misplaced = self.own.position != Some(body.position)
            || look.is_some()
            || self.own.unconfirmed_for > Some(SENDS_BEFORE_REPEAT);
        // A rider's client follows the vehicle by itself.
        if is_misplaced && universe.entities.vehicle(index).is_none() && body.health > 0.0 {
            self.teleport(body.position, look);
        }

        let (own, out) = (&mut self.own, &mut self.out);
        if is_news(&mut own.game_mode, player.game_mode) {
            clientbound::game_event(out, GameEvent::GameMode(player.game_mode));
            own.flight = None;
        }
        let (may_fly, flying) =
            (player.may_fly(), player.activity.is_flying || player.game_mode == GameMode::Spectator);
        if is_news(&mut own.flight, (may_fly, flying)) {
            clientbound::abilities(out, Abilities { may_fly, flying, ..Abilities::of(player.game_mode) });
        }
        if is_news(&mut own.held_slot, player.held_slot as u8) {
            clientbound::held_slot(out, player.held_slot as u8);
        }
        if is_news(&mut own.experience_points, player.experience_points) {
            let (level, progress) = player.experience_level();
            clientbound::experience(out, progress, level, player.experience_points);
        }
        let is_operator = universe.players.is_operator(&self.profile.name);
        if is_news(&mut own.is_operator, is_operator) {
            clientbound::entity_status(out, entity, EntityStatus::OperatorLevel(if is_operator { 4 } else { 0 }));
            self.needs_commands = true;
        }
        if is_news(&mut own.difficulty, world.info.difficulty) {
            clientbound::difficulty(out, world.info.difficulty);
        }
        if own.weather.replace(world.info.weather).unwrap_or(Weather::Clear) != world.info.weather {
            let (rains, thunders) = (world.info.weather != Weather::Clear, world.info.weather == Weather::Thunder);
            for event in [
                GameEvent::Raining(rains),
                GameEvent::RainLevel(rains.into()),
                GameEvent::ThunderLevel(thunders.into()),
            ] {
                clientbound::game_event(out, event);
            }
        }
        if is_news(&mut own.spawn, world.info.spawn) {
            clientbound::spawn_position(out, body.world, BlockPos::containing(world.info.spawn));
        }
        let day_runs = universe.worlds.day_runs(body.world);
        let time_offset = world.info.day_time.wrapping_sub(if day_runs { universe.tick() } else { 0 });
        if is_news(&mut own.time_offset, time_offset) || send.is_multiple_of(SENDS_BETWEEN_TIMES) {
            clientbound::time(out, universe.tick(), world.info.day_time, day_runs);
        }

        // Before health, which the client caps at the maximum that it knows.
        let now = Entity { body, details: universe.entities.shared_details(index).map(Arc::clone) };
        looks::describe_to_self(out, entity, own.looks.as_ref(), &now, universe.tick());
        if std::mem::take(&mut own.claims_gliding) {
            clientbound::metadata(out, entity, EntityKind::PLAYER, &[looks::flags_of(&now)]);
        }
        own.looks = Some(now);
        if body.health <= 0.0 && !std::mem::replace(&mut own.is_dead, true) {
            clientbound::death_screen(out, entity, &own.death_message);
        }
        let has_hunger = universe.worlds.allows(body.world, GameRule::Hunger);
        let fed = if has_hunger { player.nourishment } else { Nourishment::default() };
        if is_news(&mut own.health, (looks::shown_health(&body), fed)) {
            clientbound::health(out, looks::shown_health(&body), fed.food, fed.saturation);
        }
    }

    fn teleport(&mut self, position: DVec3, look: Option<(f32, f32)>) {
        self.own.teleports = self.own.teleports.checked_add(1).unwrap_or(1);
        clientbound::teleport(&mut self.out, self.own.teleports, position, look);
        (self.own.position, self.own.look, self.own.unconfirmed_for) =
            (Some(position), look.or(self.own.look), Some(0));
    }

    /// Sends the true blocks, and then the word that ends the client's guesses.
    fn correct_guesses(&mut self, universe: &mut Universe) {
        let guessed = std::mem::take(&mut self.claims.guessed_blocks);
        if let Some(blocks) = self.view.and_then(|view| universe.worlds.blocks(view.world).ok()) {
            // A made-up position must not make the server load a chunk.
            for pos in guessed.into_iter().filter(|pos| pos.is_in_world() && self.chunks.has(pos.chunk())) {
                clientbound::block_update(&mut self.out, pos, blocks.get(pos));
            }
            if let Some(pos) =
                self.claims.written_sign.take().filter(|pos| pos.is_in_world() && self.chunks.has(pos.chunk()))
                && let Some(kind) = BlockEntityKind::of(blocks.get(pos))
            {
                clientbound::block_entity(&mut self.out, pos, kind, blocks.block_entity(pos));
            }
        }
        self.claims
            .sequence
            .take()
            .into_iter()
            .for_each(|sequence| clientbound::acknowledge_blocks(&mut self.out, sequence));
    }
}
