//! The packets of play.

use mortar_data::{BlockPos, DVec3, GameMode};

use super::{
    Click, ClientSettings, CreativeStack, Face, Hand, Input, Interact, Look, Movement, PlayerAction, PlayerCommand,
    UseOnBlock, ignored,
};
use crate::{DecodeError, Reader, Uuid, error::Result, packet_ids::play_serverbound as id, read::MAX_STRING};

const MAX_CHAT: usize = 256;
const MAX_SIGN_LINE: usize = 384;
const MAX_SIGNED_ARGUMENTS: usize = 8;
const SIGNATURE_BYTES: usize = 256;
const FLYING: u8 = 2;

/// A `sequence` must be acknowledged with [`acknowledge_blocks`](crate::clientbound::acknowledge_blocks).
#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    ConfirmTeleport(i32),
    /// The loading screen is gone.
    Loaded,
    TickEnd,
    KeepAlive(i64),
    /// The client measures its latency.
    PingRequest(i64),
    Settings(ClientSettings),
    /// The rate is from 0.01 to 1,024.
    ChunkBatchReceived {
        chunks_per_tick: f32,
    },
    Respawn,
    AskForStatistics,
    CustomPayload {
        channel: String,
        data: Vec<u8>,
    },

    /// Holds no control character and no `§`, but may hold markup.
    Chat(String),
    /// Without its slash. Holds no control character and no `§`.
    Command(String),
    /// `text` is the line up to the cursor, with its slash.
    TabComplete {
        transaction: i32,
        text: String,
    },

    Move(Movement),
    MoveVehicle {
        position: DVec3,
        look: Look,
        on_ground: bool,
    },
    Input(Input),
    PlayerCommand(PlayerCommand),
    SetFlying(bool),
    /// From the game mode switcher, which a client offers to operators.
    ChangeGameMode(GameMode),
    /// A spectator asks to go to an entity.
    Spectate(Uuid),

    Action {
        action: PlayerAction,
        position: BlockPos,
        face: Face,
        sequence: i32,
    },
    UseOnBlock(UseOnBlock),
    /// The lines have no control character and no `§`.
    UpdateSign(BlockPos, [String; 4]),
    UseItem {
        hand: Hand,
        sequence: i32,
        look: Look,
    },
    Interact {
        entity: i32,
        how: Interact,
        sneaking: bool,
    },
    Swing(Hand),

    /// From 0 to 8.
    HeldSlot(u8),
    Click(Click),
    CloseWindow(i32),
    /// A click on a recipe in the book, with shift held for `makes_all`.
    PlaceRecipe {
        window: i32,
        recipe: i32,
        makes_all: bool,
    },
    /// `slot` is in the player's own window; a negative one drops the stack.
    CreativeSlot {
        slot: i16,
        stack: Option<CreativeStack>,
    },
    PickBlock(BlockPos),

    /// Well-formed, and of no use to the game. Holds the packet's id.
    Ignored(i32),
}

impl Play {
    pub fn decode(packet: &[u8]) -> Result<Self> {
        Reader::packet(packet, Self::read)
    }

    fn read(id: i32, reader: &mut Reader) -> Result<Self> {
        use GameMode::{Adventure, Creative, Spectator, Survival};
        Ok(match id {
            id::TELEPORT_CONFIRM => Self::ConfirmTeleport(reader.var_int()?),
            id::PLAYER_LOADED => Self::Loaded,
            id::TICK_END => Self::TickEnd,
            id::KEEP_ALIVE => Self::KeepAlive(reader.i64()?),
            id::PING_REQUEST => Self::PingRequest(reader.i64()?),
            id::SETTINGS => Self::Settings(ClientSettings::read(reader)?),
            id::CHUNK_BATCH_RECEIVED => Self::ChunkBatchReceived { chunks_per_tick: chunk_rate(reader)? },
            id::CLIENT_COMMAND => match reader.choice("client command", &[true, false])? {
                true => Self::Respawn,
                false => Self::AskForStatistics,
            },
            id::CUSTOM_PAYLOAD => Self::CustomPayload {
                channel: reader.string(MAX_STRING)?.into(),
                data: reader.rest(MAX_STRING)?.into(),
            },

            id::CHAT_MESSAGE => Self::Chat(signed_chat(reader)?),
            id::CHAT_COMMAND => Self::Command(typed_text(reader, MAX_STRING)?),
            id::CHAT_COMMAND_SIGNED => Self::Command(signed_command(reader)?),
            id::TAB_COMPLETE => {
                Self::TabComplete { transaction: reader.var_int()?, text: reader.string(MAX_STRING)?.into() }
            }

            id::POSITION => Self::Move(Movement::read(Some(reader.point()?), None, reader)?),
            id::POSITION_LOOK => Self::Move(Movement::read(Some(reader.point()?), Some(Look::read(reader)?), reader)?),
            id::LOOK => Self::Move(Movement::read(None, Some(Look::read(reader)?), reader)?),
            id::FLYING => Self::Move(Movement::read(None, None, reader)?),
            id::VEHICLE_MOVE => {
                Self::MoveVehicle { position: reader.point()?, look: Look::read(reader)?, on_ground: reader.bool()? }
            }
            id::PLAYER_INPUT => Self::Input(Input::from_bits_truncate(reader.u8()?)),
            id::ENTITY_ACTION => Self::PlayerCommand(PlayerCommand::read(reader)?),
            id::ABILITIES => Self::SetFlying(reader.u8()? & FLYING != 0),
            id::CHANGE_GAMEMODE => {
                Self::ChangeGameMode(reader.choice("game mode", &[Survival, Creative, Adventure, Spectator])?)
            }
            id::SPECTATE => Self::Spectate(reader.uuid()?),

            id::BLOCK_DIG => Self::Action {
                action: PlayerAction::read(reader)?,
                position: reader.block_pos()?,
                face: super::values::wrapping_face(reader.u8()?),
                sequence: reader.var_int()?,
            },
            id::UPDATE_SIGN => {
                let (position, _is_front) = (reader.block_pos()?, reader.bool()?);
                let is_dropped = |letter: char| letter.is_control() || letter == '§';
                let mut line = || Ok::<_, DecodeError>(reader.string(MAX_SIGN_LINE)?.replace(is_dropped, ""));
                Self::UpdateSign(position, [line()?, line()?, line()?, line()?])
            }
            id::BLOCK_PLACE => Self::UseOnBlock(UseOnBlock::read(reader)?),
            id::USE_ITEM => Self::UseItem {
                hand: super::values::read_hand(reader)?,
                sequence: reader.var_int()?,
                look: Look::read(reader)?,
            },
            id::USE_ENTITY => {
                Self::Interact { entity: reader.var_int()?, how: Interact::read(reader)?, sneaking: reader.bool()? }
            }
            id::ARM_ANIMATION => Self::Swing(super::values::read_hand(reader)?),

            id::HELD_ITEM_SLOT => match reader.i16()? {
                slot @ 0..9 => Self::HeldSlot(slot as u8),
                _ => return Err(DecodeError::Invalid("hotbar slot")),
            },
            id::WINDOW_CLICK => Self::Click(Click::read(reader)?),
            id::CLOSE_WINDOW => Self::CloseWindow(reader.var_int()?),
            id::CRAFT_RECIPE_REQUEST => {
                Self::PlaceRecipe { window: reader.var_int()?, recipe: reader.var_int()?, makes_all: reader.bool()? }
            }
            id::SET_CREATIVE_SLOT => Self::CreativeSlot { slot: reader.i16()?, stack: CreativeStack::read(reader)? },
            id::PICK_ITEM_FROM_BLOCK => {
                let (position, _with_data) = (reader.block_pos()?, reader.bool()?);
                Self::PickBlock(position)
            }

            _ => ignored::play(id, reader).map(|()| Self::Ignored(id))?,
        })
    }
}

/// An honest client divides by a time that it measured, so this one float may be NaN or infinite.
fn chunk_rate(reader: &mut Reader) -> Result<f32> {
    let rate = f32::from_be_bytes(reader.array()?);
    Ok(if rate.is_nan() { 0.01 } else { rate.clamp(0.01, 1_024.0) })
}

fn signed_chat(reader: &mut Reader) -> Result<String> {
    let text = typed_text(reader, MAX_CHAT)?;
    let _time_and_salt = reader.bytes(16)?;
    reader.optional(|reader| reader.bytes(SIGNATURE_BYTES))?;
    skip_seen_messages(reader).map(|()| text)
}

fn signed_command(reader: &mut Reader) -> Result<String> {
    let text = typed_text(reader, MAX_STRING)?;
    let _time_and_salt = reader.bytes(16)?;
    reader.list(MAX_SIGNED_ARGUMENTS, |reader| reader.string(16).and_then(|_| reader.bytes(SIGNATURE_BYTES)))?;
    skip_seen_messages(reader).map(|()| text)
}

fn skip_seen_messages(reader: &mut Reader) -> Result<()> {
    let _offset_bits_and_checksum = (reader.var_int()?, reader.bytes(3)?, reader.u8()?);
    Ok(())
}

/// The game's chat box cannot hold what this refuses, which would otherwise reach terminals and logs.
fn typed_text(reader: &mut Reader, limit: usize) -> Result<String> {
    let text = reader.string(limit)?;
    if text.contains(|letter: char| letter.is_ascii_control() || letter == '§') {
        return Err(DecodeError::Invalid("character"));
    }
    // The rarer control characters can be pasted into it.
    Ok(text.replace(char::is_control, "\u{fffd}"))
}
