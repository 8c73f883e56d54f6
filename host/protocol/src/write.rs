//! Writes the protocol's primitive types.

use mortar_data::{BlockPos, DVec3};

use crate::{Uuid, read::MAX_STRING, text};

/// Appends values in their wire form. Calls chain.
pub trait Put {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self;

    fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes(&[value])
    }

    fn bool(&mut self, value: bool) -> &mut Self {
        self.u8(value.into())
    }

    fn i16(&mut self, value: i16) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn i32(&mut self, value: i32) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn i64(&mut self, value: i64) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn f32(&mut self, value: f32) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn f64(&mut self, value: f64) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn var_int(&mut self, value: i32) -> &mut Self {
        self.var_long((value as u32).into())
    }

    fn var_long(&mut self, value: i64) -> &mut Self {
        let mut rest = value as u64;
        while rest >= 0x80 {
            self.u8(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.u8(rest as u8)
    }

    fn count(&mut self, count: usize) -> &mut Self {
        self.var_int(count as i32)
    }

    fn byte_array(&mut self, bytes: &[u8]) -> &mut Self {
        self.count(bytes.len()).bytes(bytes)
    }

    /// Cut short where a client would refuse it.
    fn string(&mut self, text: &str) -> &mut Self {
        self.byte_array(text::cut(text, MAX_STRING).as_bytes())
    }

    /// A name in the `minecraft` namespace.
    fn vanilla_name(&mut self, name: &str) -> &mut Self {
        const NAMESPACE: &str = "minecraft:";
        self.count(NAMESPACE.len() + name.len()).bytes(NAMESPACE.as_bytes()).bytes(name.as_bytes())
    }

    fn uuid(&mut self, uuid: Uuid) -> &mut Self {
        self.bytes(&uuid.0.to_be_bytes())
    }

    fn block_pos(&mut self, pos: BlockPos) -> &mut Self {
        self.i64(i64::from(pos.x) << 38 | i64::from(pos.z & 0x3ff_ffff) << 12 | i64::from(pos.y & 0xfff))
    }

    fn point(&mut self, point: DVec3) -> &mut Self {
        self.f64(point.x).f64(point.y).f64(point.z)
    }

    /// Three `f32`.
    fn offset(&mut self, offset: DVec3) -> &mut Self {
        self.f32(offset.x as f32).f32(offset.y as f32).f32(offset.z as f32)
    }

    /// A text component, from Mortar's markup.
    fn text(&mut self, markup: &str) -> &mut Self {
        self.bytes(&text::nbt(markup, text::Place::Anywhere))
    }

    fn optional<T>(&mut self, value: Option<T>, put: impl FnOnce(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => put(self.bool(true), value),
            None => self.bool(false),
        }
    }

    fn list<I>(&mut self, items: I, mut put: impl FnMut(&mut Self, I::Item) -> &mut Self) -> &mut Self
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        self.count(items.len());
        for item in items {
            put(self, item);
        }
        self
    }
}

impl Put for Vec<u8> {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.extend_from_slice(bytes);
        self
    }
}
