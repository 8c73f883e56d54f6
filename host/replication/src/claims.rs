//! From a client's packets to what it believes and what it asks for.

use std::collections::BTreeSet;

use mortar_data::{BlockPos, Face, Hand};
use mortar_protocol::{
    clientbound,
    serverbound::{self as packet, Interact, Play, PlayerAction, PlayerCommand},
};
use mortar_world::{Action, BlockHit, Universe};

use crate::{ids, session::Session};

/// What a client has guessed, and has yet to be answered on.
#[derive(Default)]
pub struct Claims {
    /// This is the highest sequence number that is not yet acknowledged.
    pub sequence: Option<i32>,
    /// The client may have guessed these blocks wrong.
    pub guessed_blocks: BTreeSet<BlockPos>,
    /// The client shows what was typed on this sign, whether or not it was allowed.
    pub written_sign: Option<BlockPos>,
    /// The last packet clicked this entity at a point. The game follows that with a plain click, but not on all.
    clicked_at: Option<i32>,
}

impl Session {
    /// Notes what a packet says that the client now believes, whether or not the game will agree. Returns the action
    /// that it asks of the game, if any. Chat, commands and completion are the caller's to handle.
    pub fn claim(&mut self, packet: Play, universe: &Universe) -> Option<Action> {
        let entity = |number: i32| Some(universe.entities.id(ids::entity_named(universe, number)?));
        let clicked_at = self.claims.clicked_at.take();
        match packet {
            Play::Move(movement) => self.own.claim_move(movement),
            Play::Input(keys) => self.own.claim_sneaking(keys.contains(packet::Input::SNEAK)),
            Play::PlayerCommand(PlayerCommand::StartSprinting) => Some(Action::Sprint(true)),
            Play::PlayerCommand(PlayerCommand::StopSprinting) => Some(Action::Sprint(false)),
            Play::PlayerCommand(PlayerCommand::LeaveBed) => Some(Action::LeaveBed),
            Play::SetFlying(is_flying) => Some(self.own.claim_flying(is_flying)),
            Play::HeldSlot(slot) => Some(self.own.claim_held_slot(slot)),
            Play::PlayerCommand(PlayerCommand::StartGliding) => Some(self.own.claim_gliding()),
            Play::Respawn => Some(Action::Respawn),
            Play::Loaded => Some(Action::Loaded),
            Play::Swing(hand) => Some(Action::Swing(hand)),
            Play::PickBlock(position) => Some(Action::PickBlock(position)),
            Play::Interact { entity: bits, how: Interact::Attack, .. } => entity(bits).map(Action::Attack),
            Play::Interact { entity: bits, how: Interact::UseAt(_, Hand::Main), .. } => {
                entity(*self.claims.clicked_at.insert(bits)).map(Action::UseEntity)
            }
            Play::Interact { entity: bits, how: Interact::Use(Hand::Main), .. } if clicked_at != Some(bits) => {
                entity(bits).map(Action::UseEntity)
            }
            Play::Action { action, position, face, sequence } => self.hand_action(action, position, face, sequence),
            Play::UpdateSign(position, lines) => {
                self.claims.written_sign = Some(position);
                Some(Action::WriteSign(position, lines))
            }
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
            Play::UseItem { hand, sequence, look } => {
                self.note_guess(sequence, []);
                self.window.distrust();
                Some(self.own.claim_look(look).map_or(Action::UseItem(hand), |look| Action::TurnAndUseItem(hand, look)))
            }
            Play::Click(click) => self.window.claim_click(&click),
            Play::CloseWindow(window) => self.window.claim_close(window),
            Play::PlaceRecipe { window, recipe, makes_all } => self.window.claim_recipe(window, recipe, makes_all),
            Play::CreativeSlot { slot, stack } => Some(self.window.claim_creative_slot(slot, stack)),
            other => {
                self.note(other);
                None
            }
        }
    }

    fn hand_action(&mut self, action: PlayerAction, position: BlockPos, face: Face, sequence: i32) -> Option<Action> {
        let action = match action {
            PlayerAction::StartDigging => Action::StartDigging(position, face),
            PlayerAction::AbortDigging => Action::AbortDigging,
            PlayerAction::FinishDigging => Action::FinishDigging(position),
            PlayerAction::DropStack => Action::Drop { whole_stack: true },
            PlayerAction::DropOne => Action::Drop { whole_stack: false },
            PlayerAction::ReleaseItem => Action::ReleaseItem,
            PlayerAction::SwapHands => Action::SwapHands,
            PlayerAction::Stab => Action::Stab,
        };
        match action {
            Action::StartDigging(..) | Action::AbortDigging | Action::FinishDigging(_) => {
                self.note_guess(sequence, [position])
            }
            _ => self.window.distrust(),
        }
        Some(action)
    }

    fn note_guess(&mut self, sequence: i32, blocks: impl IntoIterator<Item = BlockPos>) {
        self.claims.sequence = self.claims.sequence.max(Some(sequence));
        self.claims.guessed_blocks.extend(blocks);
    }

    /// Packets that concern the connection and not the game.
    fn note(&mut self, packet: Play) {
        match packet {
            Play::ConfirmTeleport(id) => self.own.confirm_teleport(id),
            Play::AskForStatistics => clientbound::statistics(&mut self.out),
            Play::Settings(settings) => self.settings = settings,
            Play::ChunkBatchReceived { chunks_per_tick } => self.chunks.batch_received(chunks_per_tick),
            _ => {}
        }
    }
}
