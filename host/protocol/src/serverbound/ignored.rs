//! Reads to their end the packets that the server has no use for.

use crate::{
    DecodeError, Reader,
    error::Result,
    packet_ids::{configuration_serverbound, play_serverbound},
    read::MAX_STRING,
};

const MAX_COOKIE_BYTES: usize = 5120;
const MAX_CLICK_PAYLOAD_BYTES: usize = 65_536 + 3;
const MAX_LIST: usize = 256;

#[derive(Clone, Copy)]
enum Field {
    Byte,
    Int,
    Long,
    Float,
    Position,
    Uuid,
    VarInt,
    VarLong,
    Text,
    ByteArray,
    Nbt,
    Optional(&'static Field),
    List(&'static Field),
}

use Field::*;

pub fn configuration(id: i32, reader: &mut Reader) -> Result<()> {
    use configuration_serverbound as id;
    match id {
        id::COOKIE_RESPONSE => cookie(reader),
        id::CUSTOM_CLICK_ACTION => custom_click(reader),
        id::PONG => skip(reader, &[Int]),
        id::RESOURCE_PACK_RECEIVE => skip(reader, &[Uuid, VarInt]),
        id::ACCEPT_CODE_OF_CONDUCT => Ok(()),
        _ => Err(DecodeError::UnknownPacket(id)),
    }
}

pub fn play(id: i32, reader: &mut Reader) -> Result<()> {
    use play_serverbound as id;
    let fields: &[Field] = match id {
        id::COOKIE_RESPONSE => return cookie(reader),
        id::CUSTOM_CLICK_ACTION => return custom_click(reader),
        id::ADVANCEMENT_TAB => reader.choice::<&[Field]>("tab action", &[&[Text], &[]])?,
        id::CONFIGURATION_ACKNOWLEDGED => &[],
        id::SET_DIFFICULTY | id::MESSAGE_ACKNOWLEDGEMENT | id::DISPLAYED_RECIPE | id::SELECT_TRADE => &[VarInt],
        id::SELECT_BUNDLE_ITEM | id::QUERY_ENTITY_NBT | id::ENCHANT_ITEM => &[VarInt, VarInt],
        id::SET_SLOT_STATE => &[VarInt, VarInt, Byte],
        id::QUERY_BLOCK_NBT => &[VarInt, Position],
        id::CHAT_SESSION_UPDATE => &[Uuid, Long, ByteArray, ByteArray],
        id::DEBUG_SUBSCRIPTION_REQUEST => &[List(&VarInt)],
        id::EDIT_BOOK => &[VarInt, List(&Text), Optional(&Text)],
        id::GENERATE_STRUCTURE => &[Position, VarInt, Byte],
        id::LOCK_DIFFICULTY => &[Byte],
        id::STEER_BOAT => &[Byte, Byte],
        id::PICK_ITEM_FROM_ENTITY => &[VarInt, Byte],
        id::PONG => &[Int],
        id::RECIPE_BOOK => &[VarInt, Byte, Byte],
        id::NAME_ITEM => &[Text],
        id::RESOURCE_PACK_RECEIVE => &[Uuid, VarInt],
        id::SET_BEACON_EFFECT => &[Optional(&VarInt), Optional(&VarInt)],
        id::UPDATE_COMMAND_BLOCK => &[Position, Text, VarInt, Byte],
        id::UPDATE_COMMAND_BLOCK_MINECART => &[VarInt, Text, Byte],
        id::UPDATE_JIGSAW_BLOCK => &[Position, Text, Text, Text, Text, Text, VarInt, VarInt],
        id::UPDATE_STRUCTURE_BLOCK => &[
            Position, VarInt, VarInt, Text, Byte, Byte, Byte, Byte, Byte, Byte, VarInt, VarInt, Text, Float, VarLong,
            Byte,
        ],
        id::SET_TEST_BLOCK => &[Position, VarInt, Text],
        id::TEST_INSTANCE_BLOCK_ACTION => {
            &[Position, VarInt, Optional(&Text), VarInt, VarInt, VarInt, VarInt, Byte, VarInt, Optional(&Nbt)]
        }
        _ => return Err(DecodeError::UnknownPacket(id)),
    };
    skip(reader, fields)
}

pub fn cookie(reader: &mut Reader) -> Result<()> {
    strings(reader, 1)?;
    reader.optional(|reader| reader.byte_array(MAX_COOKIE_BYTES)).map(drop)
}

pub fn strings(reader: &mut Reader, count: usize) -> Result<()> {
    (0..count).try_for_each(|_| skip(reader, &[Text]))
}

/// Libraries disagree on what comes before the payload's NBT (a length, a flag or nothing), so it is only bounded.
fn custom_click(reader: &mut Reader) -> Result<()> {
    skip(reader, &[Text, Byte])?;
    reader.rest(MAX_CLICK_PAYLOAD_BYTES).map(drop)
}

fn skip(reader: &mut Reader, fields: &[Field]) -> Result<()> {
    fields.iter().try_for_each(|field| match field {
        Byte => reader.u8().map(drop),
        Int => reader.i32().map(drop),
        Long | Position => reader.i64().map(drop),
        Float => reader.f32().map(drop),
        Uuid => reader.uuid().map(drop),
        VarInt => reader.var_int().map(drop),
        VarLong => reader.var_long().map(drop),
        Text => reader.string(MAX_STRING).map(drop),
        ByteArray => reader.byte_array(usize::MAX).map(drop),
        Nbt => reader.nbt().map(drop),
        Optional(field) => reader.optional(|reader| skip(reader, &[**field])).map(drop),
        List(field) => reader.list(MAX_LIST, |reader| skip(reader, &[**field])).map(drop),
    })
}
