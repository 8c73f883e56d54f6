//! Entity metadata. A wrong index or serializer disconnects a client, so callers name neither.

use mortar_data::{BlockPos, BlockState, DVec3, EntityKind, ItemStack};

use crate::{
    Frames, Put,
    generated::{
        ids::serializer,
        metadata::{self as field, Field},
    },
    packet_ids::play_clientbound as id,
    serverbound::Hand,
    stacks::put_stack,
};

const END: u8 = 0xff;
const AGGRESSIVE: u8 = 1 << 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metadata<'a> {
    Flags(EntityFlags),
    CustomName(Option<&'a str>),
    NameVisible(bool),
    Silent(bool),
    NoGravity(bool),
    Pose(Pose),
    /// How long it has been in powder snow.
    FrozenTicks(u8),
    /// Living entities. At 0 it falls over.
    Health(f32),
    /// Living entities: the hand that draws a bow or raises a shield.
    UsingItem(Option<Hand>),
    /// Mobs: a zombie raises its arms, a skeleton its bow.
    Aggressive(bool),
    /// Players: which outer layers of the skin show.
    SkinParts(u8),
    /// Players.
    LeftHanded(bool),
    /// For how many more ticks it can hold its breath.
    Air(u16),
    /// Living entities: the head of the bed that it lies in.
    Bed(Option<BlockPos>),
    /// Players: the health of their golden hearts.
    Absorption(f32),
    /// Thrown potions, snowballs and the like.
    ThrownItem(&'a ItemStack),
    /// Dropped items, which are invisible without it.
    Item(&'a ItemStack),
    /// Text displays.
    Text(&'a str),
    /// Displays.
    Billboard(Billboard),
    /// Displays: how long a move is smoothed over.
    GlideTicks(u8),
    /// Displays: where it is drawn, from its position.
    Translation(DVec3),
    /// Displays, which have no scale attribute.
    DisplayScale(f32),
    /// Item displays.
    ShownItem(&'a ItemStack),
    /// TNT: the ticks until it goes off, by which it flashes and swells.
    Fuse(u8),
    /// Block displays.
    ShownBlock(BlockState),
    /// Mannequins: the value and the signature of the property `textures`.
    Skin(&'a str, Option<&'a str>),
    /// Mannequins, which otherwise have "NPC" under their name.
    NoDescription,
    /// Animals, villagers and zombies.
    Baby(bool),
    /// Creepers, which swell and flash while their fuse burns.
    Swelling(bool),
    /// Guardians: the entity that the beam is on, or 0.
    BeamTarget(i32),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct EntityFlags: u8 {
        const ON_FIRE = 1;
        const SNEAKING = 1 << 1;
        const SPRINTING = 1 << 3;
        const SWIMMING = 1 << 4;
        const INVISIBLE = 1 << 5;
        const GLOWING = 1 << 6;
        const GLIDING = 1 << 7;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Standing = 0,
    Gliding = 1,
    Sleeping = 2,
    Swimming = 3,
    Sneaking = 5,
    Dying = 7,
}

/// The axes about which a display turns to face the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Billboard {
    Fixed,
    Vertical,
    Horizontal,
    Centre,
}

/// Leaves out the values that `kind` does not have, and sends nothing if that is all of them.
pub fn metadata(frames: &mut Frames, entity: i32, kind: EntityKind, values: &[Metadata]) {
    let mut values = values.iter().filter_map(|value| Some((value.index_in(kind)?, value))).peekable();
    if values.peek().is_some() {
        frames.packet(id::ENTITY_METADATA, |out| {
            values.fold(out.var_int(entity), |out, (index, value)| value.put(out.u8(index))).u8(END)
        });
    }
}

impl Metadata<'_> {
    fn index_in(&self, kind: EntityKind) -> Option<u8> {
        let (index, kinds): Field = match self {
            Self::Flags(_) => field::SHARED_FLAGS,
            Self::CustomName(_) => field::CUSTOM_NAME,
            Self::NameVisible(_) => field::CUSTOM_NAME_VISIBLE,
            Self::Silent(_) => field::SILENT,
            Self::NoGravity(_) => field::NO_GRAVITY,
            Self::Pose(_) => field::POSE,
            Self::FrozenTicks(_) => field::TICKS_FROZEN,
            Self::Health(_) => field::HEALTH,
            Self::UsingItem(_) => field::LIVING_ENTITY_FLAGS,
            Self::Aggressive(_) => field::MOB_FLAGS,
            Self::SkinParts(_) => field::PLAYER_MODE_CUSTOMISATION,
            Self::LeftHanded(_) => field::PLAYER_MAIN_HAND,
            Self::Air(_) => field::AIR_SUPPLY,
            Self::Bed(_) => field::SLEEPING_POS,
            Self::Absorption(_) => field::PLAYER_ABSORPTION,
            Self::ThrownItem(_) => field::THROWN_ITEM,
            Self::Item(_) => field::ITEM,
            Self::Text(_) => field::TEXT,
            Self::Billboard(_) => field::BILLBOARD_RENDER_CONSTRAINTS,
            Self::GlideTicks(_) => field::POS_ROT_INTERPOLATION_DURATION,
            Self::Translation(_) => field::TRANSLATION,
            Self::DisplayScale(_) => field::SCALE,
            Self::ShownItem(_) => field::ITEM_STACK,
            Self::Fuse(_) => field::FUSE,
            Self::ShownBlock(_) => field::BLOCK_STATE,
            Self::Skin(..) => field::PROFILE,
            Self::NoDescription => field::DESCRIPTION,
            Self::Baby(_) => field::BABY,
            Self::Swelling(_) => field::SWELL_DIR,
            Self::BeamTarget(_) => field::ATTACK_TARGET,
        };
        (kinds.get(usize::from(kind.id() / 64))? >> (kind.id() % 64) & 1 == 1).then_some(index)
    }

    fn put<'a>(&self, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
        match *self {
            Self::Flags(flags) => out.var_int(serializer::BYTE).u8(flags.bits()),
            Self::CustomName(name) => out.var_int(serializer::OPTIONAL_COMPONENT).optional(name, Put::text),
            Self::NameVisible(on) | Self::Silent(on) | Self::NoGravity(on) => out.var_int(serializer::BOOLEAN).bool(on),
            Self::Pose(pose) => out.var_int(serializer::POSE).var_int(pose as i32),
            Self::Health(health) | Self::Absorption(health) => out.var_int(serializer::FLOAT).f32(health),
            Self::Air(ticks) => out.var_int(serializer::INT).var_int(ticks.into()),
            Self::Bed(head) => out.var_int(serializer::OPTIONAL_BLOCK_POS).optional(head, Put::block_pos),
            Self::UsingItem(hand) => out.var_int(serializer::BYTE).u8(hand.map_or(0, |hand| 1 | (hand as u8) << 1)),
            Self::Aggressive(on) => out.var_int(serializer::BYTE).u8(if on { AGGRESSIVE } else { 0 }),
            Self::SkinParts(parts) => out.var_int(serializer::BYTE).u8(parts),
            Self::LeftHanded(is_left) => out.var_int(serializer::HUMANOID_ARM).var_int((!is_left).into()),
            Self::Fuse(ticks) => out.var_int(serializer::INT).var_int(ticks.into()),
            Self::ShownBlock(block) => out.var_int(serializer::BLOCK_STATE).var_int(block.id().into()),
            Self::NoDescription => out.var_int(serializer::OPTIONAL_COMPONENT).bool(false),
            Self::Skin(value, signature) => {
                // The profile is partial, with no name or UUID. Its body, cape, elytra and model are not patched.
                out.var_int(serializer::RESOLVABLE_PROFILE).bytes(&[0; 3]).count(1).string("textures").string(value);
                out.optional(signature, Put::string).bytes(&[0; 4])
            }
            Self::Item(stack) | Self::ShownItem(stack) | Self::ThrownItem(stack) => {
                put_stack(out.var_int(serializer::ITEM_STACK), Some(stack))
            }
            Self::Text(text) => out.var_int(serializer::COMPONENT).text(text),
            Self::Billboard(billboard) => out.var_int(serializer::BYTE).u8(billboard as u8),
            Self::GlideTicks(ticks) | Self::FrozenTicks(ticks) => out.var_int(serializer::INT).var_int(ticks.into()),
            Self::Translation(offset) => out.var_int(serializer::VECTOR3).offset(offset),
            Self::DisplayScale(scale) => out.var_int(serializer::VECTOR3).offset(DVec3::splat(scale.into())),
            Self::Baby(on) => out.var_int(serializer::BOOLEAN).bool(on),
            Self::Swelling(on) => out.var_int(serializer::INT).var_int(if on { 1 } else { -1 }),
            Self::BeamTarget(entity) => out.var_int(serializer::INT).var_int(entity),
        }
    }
}
