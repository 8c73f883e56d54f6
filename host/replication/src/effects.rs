//! What clients see and hear that is not state: cues from the world, and plugins' messages, sounds and particles.

use std::collections::BTreeMap;

use mortar_data::{BlockPos, DVec3, EntityKind, Hand, Particle, Random, Sound, WorldId};
use mortar_protocol::clientbound::{self, Animation, EntityStatus, Metadata, Particles, SoundCategory};
use mortar_world::{Cue, EntityId, Index, Universe};

use crate::{Notice, entities::Tracker, ids::client_id, session::Session};

/// A sound of volume 1 carries this far. Cracks and particles show within the distance that follows.
const HEARING_BLOCKS: f64 = 16.0;
const SIGHT_BLOCKS: f64 = 64.0;
/// A client gets at most this much text in one send, and the amount that follows of effects. So no plugin can flood it
/// out, nor drown chat in particles.
const MOST_TEXT_BYTES: usize = 256 << 10;
const MOST_EFFECT_BYTES: usize = 64 << 10;
/// A client moves the arms or the heads of these only for a status.
const IGNORE_SWINGS: [EntityKind; 5] =
    [EntityKind::HOGLIN, EntityKind::IRON_GOLEM, EntityKind::RAVAGER, EntityKind::WARDEN, EntityKind::ZOGLIN];

type Sessions = BTreeMap<EntityId, Session>;

/// Shows each client the cues that it is near enough to notice.
pub fn show_cues(cues: &[Cue], universe: &Universe, tracker: &Tracker, sessions: &mut Sessions, send: u64) {
    for session in sessions.values_mut() {
        cues.iter().for_each(|cue| session.show_cue(cue, universe, tracker, send));
    }
}

/// Makes each mob speak every eight seconds or so. In a horde, only the nearest are heard.
pub fn voice_mobs(universe: &Universe, sessions: &mut Sessions, send: u64) {
    const SENDS_BETWEEN_CHANCES: u64 = 20;
    const CHANCES_PER_CRY: u64 = 8;
    const MOST_HEARD: usize = 24;
    let entities = &universe.entities;
    for session in sessions.values_mut() {
        let is_due = |me: &Index| (send + me.slot() as u64).is_multiple_of(SENDS_BETWEEN_CHANCES);
        let Some(me) = entities.find(session.player).filter(is_due).map(|me| entities.body(me)) else { continue };
        for mob in entities.nearest_few(&me, HEARING_BLOCKS, MOST_HEARD, |_, _| true).0 {
            // The same for all who listen.
            let luck = Random::new(entities.id(mob).0 ^ (send / SENDS_BETWEEN_CHANCES) << 32, "voice").next_u64();
            let cry = entities.body(mob).kind.ambient_sound();
            session.play_on(entities.id(mob), cry, luck, luck.is_multiple_of(CHANCES_PER_CRY));
        }
    }
}

/// Shows each client the notices that are meant for it, up to its limits.
pub fn show_notices(notices: &[Notice], universe: &Universe, sessions: &mut Sessions, send: u64) {
    for session in sessions.values_mut() {
        let (mut text_bytes, mut effect_bytes) = (0, 0);
        for notice in notices {
            let is_effect = matches!(notice, Notice::Sound { .. } | Notice::Particles { .. } | Notice::Crack { .. });
            let (sent, most) =
                if is_effect { (&mut effect_bytes, MOST_EFFECT_BYTES) } else { (&mut text_bytes, MOST_TEXT_BYTES) };
            if *sent < most {
                let before = session.out.len();
                session.show_notice(notice, universe, send);
                *sent += session.out.len() - before;
            }
        }
    }
}

impl Session {
    fn show_cue(&mut self, cue: &Cue, universe: &Universe, tracker: &Tracker, send: u64) {
        let me = self.player;
        let known_body = |session: &Self, id: EntityId| tracker.last_seen(id).filter(|_| session.knows(id));
        match *cue {
            Cue::Swing(id, hand) if id != me && self.knows(id) => {
                let swing = if hand == Hand::Main { Animation::SwingMainHand } else { Animation::SwingOffHand };
                if let Some(body) = known_body(self, id) {
                    clientbound::animation(&mut self.out, client_id(id, body.kind), body.kind, swing);
                    if IGNORE_SWINGS.contains(&body.kind) {
                        clientbound::entity_status(&mut self.out, client_id(id, body.kind), EntityStatus::Attack);
                    }
                }
            }
            Cue::Hurt { entity, ref cause, attacker } => {
                if let Some(body) = known_body(self, entity).filter(|body| body.kind.is_living()) {
                    let number = attacker.and_then(|id| self.number_for(id));
                    clientbound::damage_event(&mut self.out, client_id(entity, body.kind), cause, number);
                    if let Some(attacker) = attacker {
                        self.play_on(
                            attacker,
                            Some(Sound::ENTITY_PLAYER_ATTACK_STRONG),
                            send,
                            cause == "player_attack",
                        );
                    }
                    // A client plays only its own player's cry by itself.
                    self.play_on(entity, body.kind.hurt_sound(), send, entity != me);
                }
            }
            Cue::Shielded(entity) => self.play_on(entity, Some(Sound::ITEM_SHIELD_BLOCK), send, true),
            Cue::Ate(player) if player == me => {
                clientbound::entity_status(&mut self.out, me.low_bits(), EntityStatus::FinishUsingItem);
                // The client now guesses what is left of the meal.
                self.window.distrust();
            }
            Cue::Splashed { world, position, colour } if self.is_within(universe, world, position, SIGHT_BLOCKS) => {
                clientbound::potion_splash(&mut self.out, BlockPos::containing(position), colour);
            }
            Cue::Primed(entity) => self.play_on(entity, Some(Sound::ENTITY_CREEPER_PRIMED), send, true),
            Cue::Exploded { world, position } if self.is_within(universe, world, position, SIGHT_BLOCKS) => {
                clientbound::sound(
                    &mut self.out,
                    Sound::ENTITY_GENERIC_EXPLODE,
                    SoundCategory::Block,
                    position,
                    4.0,
                    0.7,
                    send,
                );
                clientbound::particles(
                    &mut self.out,
                    &Particles {
                        kind: Particle::EXPLOSION_EMITTER,
                        position,
                        spread: DVec3::ZERO,
                        speed: 0.0,
                        count: 1,
                        colours: [None; 2],
                        size: 1.0,
                    },
                );
            }
            Cue::Trail { world, from, to, particle } if self.is_within(universe, world, to, SIGHT_BLOCKS) => {
                for blocks in 0..=from.distance(to).min(SIGHT_BLOCKS) as u32 {
                    let position = from.move_towards(to, blocks.into());
                    let (spread, colours) = (DVec3::ZERO, [None; 2]);
                    let one = Particles { kind: particle, position, spread, speed: 0.0, count: 1, colours, size: 1.0 };
                    clientbound::particles(&mut self.out, &one);
                }
            }
            Cue::Died { entity, ref cause, killer } if entity == me => {
                self.own.death_message = death_message(universe, cause, killer)
            }
            Cue::Died { entity, .. } => {
                if let Some(body) = known_body(self, entity).filter(|body| body.kind.is_living()) {
                    clientbound::metadata(
                        &mut self.out,
                        client_id(entity, body.kind),
                        body.kind,
                        &[Metadata::Health(0.0)],
                    );
                    clientbound::entity_status(&mut self.out, client_id(entity, body.kind), EntityStatus::Death);
                    self.play_on(entity, body.kind.death_sound(), send, true);
                    self.entities.keep_corpse(entity, send);
                }
            }
            Cue::Push(id, velocity) if id == me => clientbound::entity_velocity(&mut self.out, id.low_bits(), velocity),
            Cue::PickUp { item, player, count } if self.knows(item) && self.knows(player) => {
                clientbound::collect_item(&mut self.out, item.low_bits(), player.low_bits(), count);
            }
            Cue::BlockBroken { world, position, block, digger }
                if digger != Some(me) && self.sees_block(universe, world, position) =>
            {
                clientbound::block_broken(&mut self.out, position, block);
            }
            Cue::Crack { world, position, digger, stage }
                if digger != me && self.sees_block(universe, world, position) =>
            {
                clientbound::crack(&mut self.out, digger.low_bits(), position, stage);
            }
            Cue::Sound { world, position, sound, maker }
                if maker != Some(me) && self.is_within(universe, world, position, HEARING_BLOCKS) =>
            {
                let (category, volume) = match sound.name() {
                    name if name.ends_with(".step") => (SoundCategory::Player, 0.15),
                    name if name.starts_with("block.") => (SoundCategory::Block, 0.8),
                    _ => (SoundCategory::Neutral, 1.0),
                };
                clientbound::sound(&mut self.out, sound, category, position, volume, 1.0, send);
            }
            Cue::OpenSign { player, position, is_front } if player == me && self.chunks.has(position.chunk()) => {
                clientbound::open_sign(&mut self.out, position, is_front);
            }
            Cue::Lid { world, position, block, is_open } if self.sees_block(universe, world, position) => {
                clientbound::block_action(&mut self.out, position, block, 1, is_open.into());
            }
            _ => {}
        }
    }

    fn show_notice(&mut self, notice: &Notice, universe: &Universe, send: u64) {
        let is_me = |name: &String| *name == self.profile.name;
        match *notice {
            Notice::Broadcast { ref text } => clientbound::chat(&mut self.out, text),
            Notice::Chat { ref to, ref text } if is_me(to) => clientbound::chat(&mut self.out, text),
            Notice::ActionBar { ref to, ref text } if is_me(to) => clientbound::action_bar(&mut self.out, text),
            Notice::Title { ref to, ref text, ref subtitle, stay_ticks } if is_me(to) => {
                clientbound::title(&mut self.out, text, subtitle, stay_ticks)
            }
            Notice::TitleStep { ref to, ref step } if is_me(to) => clientbound::title_step(&mut self.out, step),
            Notice::SendToServer { ref to, ref server } if is_me(to) => {
                clientbound::connect_to_server(&mut self.out, server)
            }
            Notice::Sound { world, position, ref only_to, sound, volume, pitch } => {
                let is_in_earshot =
                    || self.is_within(universe, world, position, HEARING_BLOCKS * f64::from(volume.max(1.0)));
                if only_to.as_ref().map_or_else(is_in_earshot, is_me) {
                    clientbound::sound(&mut self.out, sound, SoundCategory::Master, position, volume, pitch, send);
                }
            }
            Notice::Frost { ref to, ticks } if is_me(to) => {
                let frost = [Metadata::FrozenTicks(ticks)];
                clientbound::metadata(&mut self.out, self.player.low_bits(), EntityKind::PLAYER, &frost);
            }
            Notice::Furnace { ref to, fuel_left, progress } if is_me(to) => {
                self.window.show_gauges(fuel_left, progress)
            }
            Notice::StopSound { ref to, sound } if is_me(to) => clientbound::stop_sound(&mut self.out, sound),
            Notice::Particles { world, ref particles, ref only_to }
                if only_to.as_ref().is_none_or(is_me)
                    && self.is_within(universe, world, particles.position, SIGHT_BLOCKS) =>
            {
                clientbound::particles(&mut self.out, particles);
            }
            Notice::Blocks { ref to, world, ref blocks }
                if is_me(to) && self.view.is_some_and(|it| it.world == world) =>
            {
                let known = blocks.iter().filter(|(position, _)| self.chunks.has(position.chunk()));
                let shown =
                    known.map(|&(at, block)| (at, block.unwrap_or_else(|| universe.worlds.block_at(world, at))));
                clientbound::block_updates(&mut self.out, shown);
            }
            Notice::Crack { world, position, stage } if self.sees_block(universe, world, position) => {
                // A client keeps one crack for each digger, so each block gets a digger of its own that no entity can be.
                let digger = i32::MIN | (position.x & 0x7ff) << 20 | (position.z & 0x7ff) << 9 | (position.y & 0x1ff);
                clientbound::crack(&mut self.out, digger, position, stage);
            }
            _ => {}
        }
    }

    fn play_on(&mut self, entity: EntityId, sound: Option<Sound>, seed: u64, is_wanted: bool) {
        if let Some((sound, number)) = sound.filter(|_| is_wanted).zip(self.number_for(entity)) {
            let category =
                if sound.name().starts_with("entity.player") { SoundCategory::Player } else { SoundCategory::Hostile };
            clientbound::entity_sound(&mut self.out, sound, category, number, 1.0, 1.0, seed);
        }
    }

    fn sees_block(&self, universe: &Universe, world: WorldId, position: BlockPos) -> bool {
        self.chunks.has(position.chunk()) && self.is_within(universe, world, position.corner(), SIGHT_BLOCKS)
    }

    fn is_within(&self, universe: &Universe, world: WorldId, position: DVec3, distance: f64) -> bool {
        let body = universe.entities.find(self.player).map(|index| universe.entities.body(index));
        body.is_some_and(|body| body.world == world && body.position.distance(position) <= distance)
    }
}

fn death_message(universe: &Universe, cause: &str, killer: Option<EntityId>) -> String {
    let entities = &universe.entities;
    match killer.and_then(|id| entities.find(id)) {
        Some(killer) => {
            let kind = || entities.body(killer).kind.name().replace('_', " ");
            format!("Killed by {}", entities.details(killer).name.clone().unwrap_or_else(kind))
        }
        None if cause == "fall" => "You hit the ground too hard".to_owned(),
        None if cause == "out_of_world" => "You fell out of the world".to_owned(),
        None if cause == "drown" => "You drowned".to_owned(),
        None if cause == "in_wall" => "You suffocated in a wall".to_owned(),
        None if matches!(cause, "lava" | "in_fire" | "on_fire") => "You burned to death".to_owned(),
        None => String::new(),
    }
}
