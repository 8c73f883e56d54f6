//! Reads the protocol's primitive types from untrusted bytes.

use mortar_data::{BlockPos, DVec3};

use crate::{DecodeError, Uuid, error::Result};

/// The longest string of any packet, in UTF-16 units.
pub(crate) const MAX_STRING: usize = 32_767;

/// What is left to read of a packet.
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Reads a packet's id and hands it to `read`, which must use up every byte.
    pub fn packet<T>(bytes: &'a [u8], read: impl FnOnce(i32, &mut Self) -> Result<T>) -> Result<T> {
        let mut reader = Self(bytes);
        let packet = read(reader.var_int()?, &mut reader)?;
        if reader.0.is_empty() { Ok(packet) } else { Err(DecodeError::Surplus(reader.0.len())) }
    }

    /// `limit` counts UTF-16 units, as the game does.
    pub fn string(&mut self, limit: usize) -> Result<&'a str> {
        let text = str::from_utf8(self.byte_array(limit.saturating_mul(3))?).ok();
        text.filter(|text| text.encode_utf16().count() <= limit).ok_or(DecodeError::Invalid("string"))
    }

    pub fn byte_array(&mut self, limit: usize) -> Result<&'a [u8]> {
        let length = self.count(limit)?;
        self.bytes(length)
    }

    pub fn list<T>(&mut self, limit: usize, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count(limit)?).map(|_| read(self)).collect()
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// The case of an enum that a VarInt picks.
    pub fn choice<T: Copy>(&mut self, what: &'static str, cases: &[T]) -> Result<T> {
        cases.get(self.var_int()? as usize).copied().ok_or(DecodeError::Invalid(what))
    }

    /// A VarInt from 0 to `limit`.
    pub fn count(&mut self, limit: usize) -> Result<usize> {
        usize::try_from(self.var_int()?).ok().filter(|&count| count <= limit).ok_or(DecodeError::Invalid("length"))
    }

    pub fn var_int(&mut self) -> Result<i32> {
        Ok(self.variable(5)? as i32)
    }

    pub fn var_long(&mut self) -> Result<i64> {
        Ok(self.variable(10)? as i64)
    }

    pub fn block_pos(&mut self) -> Result<BlockPos> {
        let packed = self.i64()?;
        Ok(BlockPos::new((packed >> 38) as i32, (packed << 52 >> 52) as i32, (packed << 26 >> 38) as i32))
    }

    pub fn point(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.f64()?, self.f64()?, self.f64()?))
    }

    /// Three `f32`.
    pub fn offset(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.f32()?.into(), self.f32()?.into(), self.f32()?.into()))
    }

    /// Reads one tag in the network form. A lone end tag is no value.
    pub fn nbt(&mut self) -> Result<Option<mortar_nbt::Value>> {
        mortar_nbt::Value::read_network(&mut self.0).map_err(|error| match error {
            mortar_nbt::Error::Truncated(_) => DecodeError::Truncated,
            _ => DecodeError::Invalid("NBT tag"),
        })
    }

    pub fn uuid(&mut self) -> Result<Uuid> {
        self.array().map(u128::from_be_bytes).map(Uuid)
    }

    /// Refuses NaN and infinity.
    pub fn f32(&mut self) -> Result<f32> {
        Some(f32::from_be_bytes(self.array()?)).filter(|value| value.is_finite()).ok_or(DecodeError::Invalid("number"))
    }

    /// Refuses NaN and infinity.
    pub fn f64(&mut self) -> Result<f64> {
        Some(f64::from_be_bytes(self.array()?)).filter(|value| value.is_finite()).ok_or(DecodeError::Invalid("number"))
    }

    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub fn i64(&mut self) -> Result<i64> {
        self.array().map(i64::from_be_bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(DecodeError::Truncated)?;
        self.0 = rest;
        Ok(*taken)
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or(DecodeError::Truncated)
    }

    /// All that is left, which must be at most `limit` bytes.
    pub fn rest(&mut self, limit: usize) -> Result<&'a [u8]> {
        let size = self.0.len();
        if size > limit { Err(DecodeError::TooLarge { size, limit }) } else { self.bytes(size) }
    }

    pub fn remaining(&self) -> &'a [u8] {
        self.0
    }

    pub(crate) fn variable(&mut self, max_bytes: u32) -> Result<u64> {
        let mut value = 0;
        for place in 0..max_bytes {
            let byte = self.u8()?;
            value |= u64::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(DecodeError::Invalid("VarInt"))
    }
}
