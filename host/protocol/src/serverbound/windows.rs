//! What a client says about windows and their slots.

use mortar_data::{ClickMode, Item};

use crate::{DecodeError, Reader, error::Result};

const MAX_CHANGED_SLOTS: usize = 128;
const MAX_COMPONENTS: usize = 256;
const MAX_COUNT: i32 = 99;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Click {
    pub window: i32,
    /// The last one that the client was sent.
    pub state: i32,
    /// -999 is outside the window.
    pub slot: i16,
    pub button: u8,
    pub mode: ClickMode,
    /// What the client believes that the click did.
    pub changed: Vec<(i16, Option<ClaimedStack>)>,
    pub cursor: Option<ClaimedStack>,
}

impl Click {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        use ClickMode::*;
        Ok(Self {
            window: reader.var_int()?,
            state: reader.var_int()?,
            slot: reader.i16()?,
            button: reader.u8()?,
            mode: reader.choice("click", &[Pickup, QuickMove, Swap, Clone, Throw, Drag, PickupAll])?,
            changed: reader
                .list(MAX_CHANGED_SLOTS, |reader| Ok((reader.i16()?, ClaimedStack::read_hashed(reader)?)))?,
            cursor: ClaimedStack::read_hashed(reader)?,
        })
    }
}

/// A stack as a client describes it, less its components. Never air, and never none of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClaimedStack {
    pub item: Item,
    /// Up to 99, whatever the item's stack size.
    pub count: u8,
    /// It differs from the plain item, as by a name.
    pub has_components: bool,
}

impl ClaimedStack {
    fn read_hashed(reader: &mut Reader) -> Result<Option<Self>> {
        if !reader.bool()? {
            return Ok(None);
        }
        let (item, count) = (reader.var_int()?, reader.var_int()?);
        let added = reader.list(MAX_COMPONENTS, |reader| Ok((reader.var_int()?, reader.i32()?)))?;
        let removed = reader.list(MAX_COMPONENTS, Reader::var_int)?;
        Self::new(item, count, added.len() + removed.len() > 0)
    }

    fn new(item: i32, count: i32, has_components: bool) -> Result<Option<Self>> {
        let item = Item::from_id(item as u32).filter(|_| count <= MAX_COUNT).ok_or(DecodeError::Invalid("stack"))?;
        Ok((count > 0 && item != Item::AIR).then_some(Self { item, count: count as u8, has_components }))
    }
}
