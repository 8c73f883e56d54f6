//! The values that serverbound packets carry.

use mortar_data::{BlockPos, DVec3, Face, Hand};

use crate::{Reader, error::Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientSettings {
    /// Such as `en_us`.
    pub locale: String,
    /// In chunks, and at least 2.
    pub view_distance: u8,
    /// For [`Metadata::SkinParts`](crate::clientbound::Metadata::SkinParts).
    pub skin_parts: u8,
    pub left_handed: bool,
}

impl Default for ClientSettings {
    fn default() -> Self {
        Self { locale: "en_us".into(), view_distance: 8, skin_parts: 0x7f, left_handed: false }
    }
}

impl ClientSettings {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let locale = reader.string(16)?.replace(char::is_control, "");
        let view_distance = (reader.u8()? as i8).max(2) as u8;
        let _chat_mode_and_colours = (reader.var_int()?, reader.bool()?);
        let (skin_parts, left_handed) = (reader.u8()?, reader.var_int()? == 0);
        let _filtering_listing_and_particles = (reader.bool()?, reader.bool()?, reader.var_int()?);
        Ok(Self { locale, view_distance, skin_parts, left_handed })
    }
}

/// In degrees. A client's yaw is not wrapped: it grows as the player keeps turning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Look {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self { yaw: reader.f32()?, pitch: reader.f32()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub position: Option<DVec3>,
    pub look: Option<Look>,
    pub on_ground: bool,
    pub against_wall: bool,
}

impl Movement {
    pub(super) fn read(position: Option<DVec3>, look: Option<Look>, reader: &mut Reader) -> Result<Self> {
        let flags = reader.u8()?;
        Ok(Self { position, look, on_ground: flags & 1 != 0, against_wall: flags & 2 != 0 })
    }
}

bitflags::bitflags! {
    /// The keys that are held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Input: u8 {
        const FORWARD = 1;
        const BACKWARD = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const JUMP = 1 << 4;
        const SNEAK = 1 << 5;
        const SPRINT = 1 << 6;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerCommand {
    LeaveBed,
    StartSprinting,
    StopSprinting,
    StartMountJump,
    StopMountJump,
    OpenMountInventory,
    StartGliding,
}

impl PlayerCommand {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        use PlayerCommand::*;
        let cases =
            [LeaveBed, StartSprinting, StopSprinting, StartMountJump, StopMountJump, OpenMountInventory, StartGliding];
        let (_own_id, command, _jump) = (reader.var_int()?, reader.choice("command", &cases)?, reader.var_int()?);
        Ok(command)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerAction {
    StartDigging,
    AbortDigging,
    FinishDigging,
    DropStack,
    DropOne,
    /// Lets go of a bow or lowers a shield.
    ReleaseItem,
    SwapHands,
    /// A spear's attack, which names no target.
    Stab,
}

impl PlayerAction {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        use PlayerAction::*;
        let cases = [StartDigging, AbortDigging, FinishDigging, DropStack, DropOne, ReleaseItem, SwapHands, Stab];
        reader.choice("action", &cases)
    }
}

pub(super) fn read_hand(reader: &mut Reader) -> Result<Hand> {
    reader.choice("hand", &[Hand::Main, Hand::Off])
}

/// Bots send any number where an action has no face, and the game accepts it.
pub(super) fn wrapping_face(number: u8) -> Face {
    Face::ALL[usize::from(number) % Face::ALL.len()]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UseOnBlock {
    pub hand: Hand,
    pub position: BlockPos,
    pub face: Face,
    /// From the block's corner.
    pub cursor: DVec3,
    pub sequence: i32,
}

impl UseOnBlock {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let (hand, position) = (read_hand(reader)?, reader.block_pos()?);
        let (face, cursor) = (reader.choice("face", &Face::ALL)?, reader.offset()?);
        let _inside_block_and_at_border = reader.bytes(2)?;
        Ok(Self { hand, position, face, cursor, sequence: reader.var_int()? })
    }
}

/// For one right click the game sends `UseAt`, then `Use`, and then may do the same for the other hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interact {
    Use(Hand),
    Attack,
    /// With the point that was hit, from the entity's feet.
    UseAt(DVec3, Hand),
}

impl Interact {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        Ok(match reader.choice("interaction", &[0, 1, 2])? {
            0 => Self::Use(read_hand(reader)?),
            1 => Self::Attack,
            _ => Self::UseAt(reader.offset()?, read_hand(reader)?),
        })
    }
}
