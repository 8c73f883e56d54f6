//! Reads NBT in place. `parse` checks a whole document once, and tags are then views of its bytes. Nothing is
//! allocated, so no length that a file declares can cost memory.

use std::borrow::Cow;

use crate::{Error, kind};

/// Minecraft's own limit.
const MAX_DEPTH: usize = 512;
/// In all the lists of a document. It bounds the time to read one, and allows a structure of four million blocks.
const MAX_LIST_ENTRIES: usize = 1 << 24;

/// The root compound. Bytes after it are ignored, as Minecraft does.
pub fn parse(document: &[u8]) -> Result<Compound<'_>, Error> {
    let mut reader = Reader::new(document);
    if reader.byte()? != kind::COMPOUND {
        return Err(Error::Damaged("it does not hold NBT data".into()));
    }
    reader.string()?;
    reader.compound(0)
}

/// One tag, as a view of the bytes of its document.
#[derive(Clone, Copy)]
pub enum Tag<'a> {
    /// A byte, short, int or long: programs that write world files differ in which they use.
    Integer(i64),
    Float,
    String(&'a [u8]),
    ByteArray(&'a [u8]),
    IntArray(&'a [[u8; 4]]),
    LongArray(&'a [[u8; 8]]),
    List(List<'a>),
    Compound(Compound<'a>),
}

impl<'a> Tag<'a> {
    /// Returns a whole number that fits in 32 bits.
    pub fn int(self) -> Option<i32> {
        if let Self::Integer(value) = self { value.try_into().ok() } else { None }
    }

    /// Returns a string that is a name. Java's modified UTF-8 equals UTF-8 for every name that the game allows.
    pub fn string(self) -> Option<&'a str> {
        if let Self::String(bytes) = self { Some(text(bytes)) } else { None }
    }

    /// Returns a string that a player may have written, which can hold any character.
    pub fn text(self) -> Option<Cow<'a, str>> {
        if let Self::String(bytes) = self { Some(decoded(bytes)) } else { None }
    }

    /// Returns an array of bytes.
    pub fn bytes(self) -> Option<&'a [u8]> {
        if let Self::ByteArray(bytes) = self { Some(bytes) } else { None }
    }

    /// Each is big-endian.
    pub fn longs(self) -> Option<&'a [[u8; 8]]> {
        if let Self::LongArray(longs) = self { Some(longs) } else { None }
    }

    /// Returns a list.
    pub fn list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// Returns a compound.
    pub fn compound(self) -> Option<Compound<'a>> {
        if let Self::Compound(compound) = self { Some(compound) } else { None }
    }

    /// Three numbers, as a list or an int array.
    pub fn vector(self) -> Option<[i32; 3]> {
        match self {
            Self::IntArray(&[x, y, z]) => Some([x, y, z].map(i32::from_be_bytes)),
            Self::List(list) if list.len() == 3 => {
                let mut numbers = list.iter().map_while(Tag::int);
                Some([numbers.next()?, numbers.next()?, numbers.next()?])
            }
            _ => None,
        }
    }
}

/// Tags by name, as a view of the bytes of their document.
#[derive(Clone, Copy, Default)]
pub struct Compound<'a>(pub(crate) &'a [u8]);

impl<'a> Compound<'a> {
    /// The entry `name` as the type that `convert` picks, such as `Tag::int`.
    pub fn get<T>(self, name: &str, convert: fn(Tag<'a>) -> Option<T>) -> Option<T> {
        self.entries().find(|&(key, _)| key == name).and_then(|(_, tag)| convert(tag))
    }

    /// Returns an entry that must be there.
    pub fn require<T>(self, name: &str, convert: fn(Tag<'a>) -> Option<T>) -> Result<T, Error> {
        self.get(name, convert).ok_or_else(|| Error::Missing(name.to_owned()))
    }

    /// Like `get`, but an entry of another type is damage rather than absence.
    pub fn optional<T>(self, name: &str, convert: fn(Tag<'a>) -> Option<T>) -> Result<Option<T>, Error> {
        self.get(name, Some).map(|tag| convert(tag).ok_or_else(|| Error::Missing(name.to_owned()))).transpose()
    }

    /// Whether there is an entry with this name.
    pub fn has(self, name: &str) -> bool {
        self.get(name, Some).is_some()
    }

    /// Lists the entries in the order in which they are stored.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Tag<'a>)> {
        let mut reader = Reader::new(self.0);
        std::iter::from_fn(move || {
            let kind = reader.byte().ok().filter(|&kind| kind != kind::END)?;
            Some((text(reader.string().ok()?), reader.tag(kind, 0).ok()?))
        })
    }
}

/// Tags of one type, as a view of the bytes of their document.
#[derive(Clone, Copy, Default)]
pub struct List<'a> {
    pub(crate) kind: u8,
    pub(crate) len: usize,
    pub(crate) bytes: &'a [u8],
}

impl<'a> List<'a> {
    /// Counts the elements.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether the list has no elements.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Lists the elements.
    pub fn iter(self) -> impl Iterator<Item = Tag<'a>> {
        let mut reader = Reader::new(self.bytes);
        (0..self.len).map_while(move |_| reader.tag(self.kind, 0).ok())
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}

pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    simd_cesu8::mutf8::decode_lossy(bytes)
}

pub(crate) struct Reader<'a> {
    pub rest: &'a [u8],
    list_entries: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, list_entries: 0 }
    }

    fn tag(&mut self, kind: u8, depth: usize) -> Result<Tag<'a>, Error> {
        Ok(match kind {
            kind::BYTE => Tag::Integer(i8::from_be_bytes(self.fixed()?).into()),
            kind::SHORT => Tag::Integer(i16::from_be_bytes(self.fixed()?).into()),
            kind::INT => Tag::Integer(i32::from_be_bytes(self.fixed()?).into()),
            kind::LONG => Tag::Integer(i64::from_be_bytes(self.fixed()?)),
            kind::FLOAT => self.take(4).map(|_| Tag::Float)?,
            kind::DOUBLE => self.take(8).map(|_| Tag::Float)?,
            kind::STRING => Tag::String(self.string()?),
            kind::BYTE_ARRAY => Tag::ByteArray(self.array::<1>()?.as_flattened()),
            kind::INT_ARRAY => Tag::IntArray(self.array()?),
            kind::LONG_ARRAY => Tag::LongArray(self.array()?),
            kind::LIST | kind::COMPOUND if depth >= MAX_DEPTH => return Err(Error::TooDeep(MAX_DEPTH)),
            kind::LIST => Tag::List(self.list(depth + 1)?),
            kind::COMPOUND => Tag::Compound(self.compound(depth + 1)?),
            _ => return Err(Error::unknown_kind(kind)),
        })
    }

    fn compound(&mut self, depth: usize) -> Result<Compound<'a>, Error> {
        let start = self.rest;
        while let kind @ 1.. = self.byte()? {
            self.string()?;
            self.tag(kind, depth)?;
        }
        Ok(Compound(start))
    }

    fn list(&mut self, depth: usize) -> Result<List<'a>, Error> {
        let kind = self.byte()?;
        let len = self.length(1)?;
        self.list_entries += len;
        if self.list_entries > MAX_LIST_ENTRIES {
            return Err(Error::TooLarge(format!("its lists have more than {MAX_LIST_ENTRIES} entries")));
        }
        let bytes = self.rest;
        for _ in 0..len {
            self.tag(kind, depth)?;
        }
        Ok(List { kind, len, bytes })
    }

    pub fn array<const WIDTH: usize>(&mut self) -> Result<&'a [[u8; WIDTH]], Error> {
        let len = self.length(WIDTH)?;
        Ok(self.take(len * WIDTH)?.as_chunks().0)
    }

    /// A count of elements that take at least `width` bytes each.
    pub fn length(&mut self, width: usize) -> Result<usize, Error> {
        let len = u32::from_be_bytes(self.fixed()?) as usize;
        let left = self.rest.len();
        if len > left / width {
            return Err(Error::Truncated(format!("a list declares {len} entries where {left} bytes are left")));
        }
        Ok(len)
    }

    pub fn string(&mut self) -> Result<&'a [u8], Error> {
        let len = u16::from_be_bytes(self.fixed()?);
        self.take(len.into())
    }

    pub fn byte(&mut self) -> Result<u8, Error> {
        self.fixed().map(u8::from_be_bytes)
    }

    pub fn fixed<const WIDTH: usize>(&mut self) -> Result<[u8; WIDTH], Error> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(ends_early)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..count).ok_or_else(ends_early)
    }
}

#[cold]
fn ends_early() -> Error {
    Error::Truncated("its data ends in the middle of a tag".into())
}
