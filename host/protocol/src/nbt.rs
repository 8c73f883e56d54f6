//! As much of network NBT as packets need. Its root has no name, and its strings are modified UTF-8.

use crate::{DecodeError, Put, Reader, error::Result};

pub const END: u8 = 0;
pub const BYTE: u8 = 1;
pub const STRING: u8 = 8;
pub const LIST: u8 = 9;
pub const COMPOUND: u8 = 10;

const MAX_DEPTH: usize = 64;

/// Starts an entry of a compound. Its payload comes next.
pub fn put_key<'a, P: Put + ?Sized>(out: &'a mut P, kind: u8, name: &str) -> &'a mut P {
    put_string(out.u8(kind), name)
}

/// `text` must be under 32 KiB, since its encoded form can be twice as long.
pub fn put_string<'a, P: Put + ?Sized>(out: &'a mut P, text: &str) -> &'a mut P {
    let is_same_as_utf8 = text.bytes().all(|byte| (1..0xf0).contains(&byte));
    if is_same_as_utf8 {
        return out.i16(text.len() as i16).bytes(text.as_bytes());
    }
    let mut encoded = Vec::new();
    for unit in text.encode_utf16() {
        let continuation = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
        match unit {
            1..0x80 => encoded.push(unit as u8),
            0 | 0x80..0x800 => encoded.extend([0xc0 | (unit >> 6) as u8, continuation(0)]),
            _ => encoded.extend([0xe0 | (unit >> 12) as u8, continuation(6), continuation(0)]),
        }
    }
    out.i16(encoded.len() as i16).bytes(&encoded)
}

/// Reads past one tag.
pub fn skip(reader: &mut Reader) -> Result<()> {
    match reader.u8()? {
        END => Ok(()),
        kind => skip_payload(reader, kind, MAX_DEPTH),
    }
}

/// Every payload takes at least a byte, so the packet's length bounds the loops.
fn skip_payload(reader: &mut Reader, kind: u8, depth_left: usize) -> Result<()> {
    let invalid = DecodeError::Invalid("NBT tag");
    let depth_left = depth_left.checked_sub(1).ok_or(invalid)?;
    let length = |reader: &mut Reader| usize::try_from(reader.i32()?).map_err(|_| invalid);
    let size = match kind {
        BYTE => 1,
        2 => 2,
        3 | 5 => 4,
        4 | 6 => 8,
        7 => length(reader)?,
        11 => length(reader)?.saturating_mul(4),
        12 => length(reader)?.saturating_mul(8),
        STRING => usize::from(reader.i16()? as u16),
        LIST => {
            let item_kind = reader.u8()?;
            return (0..length(reader)?).try_for_each(|_| skip_payload(reader, item_kind, depth_left));
        }
        COMPOUND => {
            while let entry_kind @ 1.. = reader.u8()? {
                skip_payload(reader, STRING, MAX_DEPTH)?;
                skip_payload(reader, entry_kind, depth_left)?;
            }
            0
        }
        _ => return Err(invalid),
    };
    reader.bytes(size).map(drop)
}
