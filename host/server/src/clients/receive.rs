//! From a client's packets to inputs.

use std::collections::BTreeSet;

use mortar_data::{BlockPos, Face, Hand};
use mortar_protocol::serverbound::{self as packet, Interact, Play, PlayerAction, PlayerCommand};
use mortar_rules::actions::Action;
use mortar_runtime::wit::Level;
use mortar_world::{BlockHit, Universe};

use super::{ClientInput, ids, session::Session};
use crate::{Server, commands::Sender, outside::Input, server::TICK};

/// As in the game: each chat line or command adds 20, each tick takes 1 away, and above 200 the player is kicked.
const SPAM_PER_LINE: u32 = 20;
const MOST_SPAM: u32 = 200;
const MOST_SUGGESTIONS: usize = 200;

#[derive(Default)]
pub struct Inbound {
    spam: u32,
    /// The highest sequence number not yet acknowledged.
    pub sequence: Option<i32>,
    /// The blocks that the client may have guessed wrong.
    pub guessed_blocks: BTreeSet<BlockPos>,
    /// Only the latest is answered, which bounds the work.
    completion: Option<(i32, String)>,
    /// The entity that the last packet clicked at a point. The game follows that with a plain click, but not on all.
    clicked_at: Option<i32>,
}

impl Server {
    /// Lets clients in and out, and does what they have asked for. Call it before each tick, and as often while frozen.
    pub fn receive_from_clients(&mut self) {
        let Some(clients) = &mut self.clients else { return };
        let ticks = (clients.clock.elapsed().as_millis() / TICK.as_millis()) as u32;
        clients.clock += TICK * ticks;

        let universe = self.runtime.universe();
        let (mut inputs, mut farewells) = (Vec::new(), Vec::new());
        inputs.extend((!clients.sessions.is_empty() && ticks > 0).then_some(ClientInput::Clock(ticks)));
        clients.sessions.retain(|&player, session| {
            let closed = session.connection.closed();
            session.inbound.spam = session.inbound.spam.saturating_sub(ticks);
            for packet in session.connection.drain() {
                inputs.extend(session.receive(packet, universe));
            }
            inputs.extend(closed.is_some().then_some(ClientInput::Leave(player)));
            farewells.extend(closed.as_ref().map(|reason| format!("{} left: {reason}", session.profile.name)));
            closed.is_none()
        });
        farewells.into_iter().for_each(|text| self.log(Level::Info, text));

        // A command is a turn of its own, so that many players' commands cannot add up to one plugin's overrun.
        let is_command = |input: &ClientInput| matches!(input, ClientInput::Command(..));
        for turn in inputs.chunk_by(|a, b| !is_command(a) && !is_command(b)) {
            self.apply(&Input::Clients(turn.to_vec()));
            if self.pace.steps_wanted > 0 {
                self.step();
            }
        }
        self.answer_completions();
        self.admit_clients();
    }

    fn answer_completions(&mut self) {
        let Some(mut clients) = self.clients.take() else { return };
        for session in clients.sessions.values_mut() {
            if let Some((transaction, line)) = session.inbound.completion.take() {
                let (start, mut words) =
                    self.complete_for(Sender { player: Some(session.player), ..Sender::CONSOLE }, &line);
                words.truncate(MOST_SUGGESTIONS);
                session.out.suggestions(transaction, &line, start, &words);
            }
        }
        self.clients = Some(clients);
    }
}

impl Session {
    fn receive(&mut self, packet: Play, universe: &Universe) -> Option<ClientInput> {
        let player = self.player;
        match packet {
            Play::Chat(text) => self.allows_line(universe).then_some(ClientInput::Chat(player, text)),
            Play::Command(line) => self.allows_line(universe).then_some(ClientInput::Command(player, line)),
            Play::ChangeGameMode(mode) => {
                self.allows_line(universe).then(|| ClientInput::Command(player, format!("gamemode {}", mode.name())))
            }
            packet => self.action_in(packet, universe).map(|action| ClientInput::Act(player, action)),
        }
    }

    fn allows_line(&mut self, universe: &Universe) -> bool {
        self.inbound.spam = self.inbound.spam.saturating_add(SPAM_PER_LINE);
        let is_allowed = self.inbound.spam <= MOST_SPAM || universe.players.is_operator(&self.profile.name);
        if !is_allowed {
            self.connection.disconnect("Kicked for spamming.");
        }
        is_allowed
    }

    /// Notes what the client now believes, whether or not the game will agree.
    fn action_in(&mut self, packet: Play, universe: &Universe) -> Option<Action> {
        let entity = |number: i32| Some(universe.entities.id(ids::entity_named(universe, number)?));
        let clicked_at = self.inbound.clicked_at.take();
        match packet {
            Play::Move(movement) => self.own.claim_move(movement),
            Play::Input(keys) => self.own.claim_sneaking(keys.contains(packet::Input::SNEAK)),
            Play::PlayerCommand(PlayerCommand::StartSprinting) => Some(Action::Sprint(true)),
            Play::PlayerCommand(PlayerCommand::StopSprinting) => Some(Action::Sprint(false)),
            Play::SetFlying(is_flying) => Some(self.own.claim_flying(is_flying)),
            Play::HeldSlot(slot) => Some(self.own.claim_held_slot(slot)),
            Play::PlayerCommand(PlayerCommand::StartGliding) => Some(self.own.claim_gliding()),
            Play::Respawn => Some(Action::Respawn),
            Play::Loaded => Some(Action::Loaded),
            Play::Swing(hand) => Some(Action::Swing(hand)),
            Play::PickBlock(position) => Some(Action::PickBlock(position)),
            Play::Interact { entity: bits, how: Interact::Attack, .. } => entity(bits).map(Action::Attack),
            Play::Interact { entity: bits, how: Interact::UseAt(_, Hand::Main), .. } => {
                entity(*self.inbound.clicked_at.insert(bits)).map(Action::UseEntity)
            }
            Play::Interact { entity: bits, how: Interact::Use(Hand::Main), .. } if clicked_at != Some(bits) => {
                entity(bits).map(Action::UseEntity)
            }
            Play::Action { action, position, sequence, .. } => self.hand_action(action, position, sequence),
            Play::UseOnBlock(packet::UseOnBlock { hand, position, face, cursor, sequence }) => {
                // The other half of a door or a bed may be next to either.
                let neighbours = |pos: BlockPos| Face::ALL.map(|face| face.neighbour(pos));
                self.note_guess(
                    sequence,
                    [neighbours(position), neighbours(face.neighbour(position))].into_iter().flatten(),
                );
                self.window.distrust();
                Some(Action::UseOnBlock(hand, BlockHit { position, face, is_upper_half: cursor.y > 0.5 }))
            }
            Play::UseItem { hand, sequence, .. } => {
                self.note_guess(sequence, []);
                self.window.distrust();
                Some(Action::UseItem(hand))
            }
            Play::Click(click) => self.window.claim_click(&click),
            Play::CloseWindow(window) => self.window.claim_close(window),
            Play::CreativeSlot { slot, stack } => Some(self.window.claim_creative_slot(slot, stack)),
            other => {
                self.note(other);
                None
            }
        }
    }

    fn hand_action(&mut self, action: PlayerAction, position: BlockPos, sequence: i32) -> Option<Action> {
        let action = match action {
            PlayerAction::StartDigging => Action::StartDigging(position),
            PlayerAction::AbortDigging => Action::AbortDigging,
            PlayerAction::FinishDigging => Action::FinishDigging(position),
            PlayerAction::DropStack => Action::Drop { whole_stack: true },
            PlayerAction::DropOne => Action::Drop { whole_stack: false },
            PlayerAction::ReleaseItem => Action::ReleaseItem,
            PlayerAction::SwapHands => Action::SwapHands,
            PlayerAction::Stab => Action::Stab,
        };
        match action {
            Action::StartDigging(_) | Action::AbortDigging | Action::FinishDigging(_) => {
                self.note_guess(sequence, [position])
            }
            _ => self.window.distrust(),
        }
        Some(action)
    }

    fn note_guess(&mut self, sequence: i32, blocks: impl IntoIterator<Item = BlockPos>) {
        self.inbound.sequence = self.inbound.sequence.max(Some(sequence));
        self.inbound.guessed_blocks.extend(blocks);
    }

    /// Packets that concern the connection and not the game.
    fn note(&mut self, packet: Play) {
        match packet {
            Play::ConfirmTeleport(id) => self.own.confirm_teleport(id),
            Play::AskForStatistics => self.out.statistics(),
            Play::Settings(settings) => self.settings = settings,
            Play::ChunkBatchReceived { chunks_per_tick } => self.chunks.batch_received(chunks_per_tick),
            Play::TabComplete { transaction, text } => self.inbound.completion = Some((transaction, text)),
            _ => {}
        }
    }
}
