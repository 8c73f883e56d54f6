//! Who a player is.

use std::fmt;

use crate::{Put, Reader, error::Result, read::MAX_STRING, text};

const MAX_NAME: usize = 16;
const MAX_PROPERTIES: usize = 16;
const MAX_PROPERTY_NAME: usize = 64;
const MAX_SIGNATURE: usize = 1024;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uuid(pub u128);

impl Uuid {
    /// Returns the UUID that every server gives this name in offline mode. Letter case matters.
    pub fn offline(name: &str) -> Self {
        let mut bytes = md5::compute(format!("OfflinePlayer:{name}")).0;
        // Version 3, in the standard variant.
        bytes[6] = bytes[6] & 0x0f | 0x30;
        bytes[8] = bytes[8] & 0x3f | 0x80;
        Self(u128::from_be_bytes(bytes))
    }

    /// Takes 32 hexadecimal digits, with or without hyphens.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.replace('-', "");
        let is_well_formed = digits.len() == 32 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u128::from_str_radix(&digits, 16).ok().filter(|_| is_well_formed).map(Self)
    }
}

impl fmt::Display for Uuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = [80, 64, 48].map(|shift| (self.0 >> shift) as u16);
        write!(f, "{:08x}-{a:04x}-{b:04x}-{c:04x}-{:012x}", self.0 >> 96, self.0 & 0xffff_ffff_ffff)
    }
}

impl fmt::Debug for Uuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub uuid: Uuid,
    pub name: String,
    pub properties: Vec<Property>,
}

/// Something that the account service says about a player. `textures` holds the skin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub name: String,
    pub value: String,
    pub signature: Option<String>,
}

impl Profile {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let property = |reader: &mut Reader| {
            Ok(Property {
                name: reader.string(MAX_PROPERTY_NAME)?.into(),
                value: reader.string(MAX_STRING)?.into(),
                signature: reader.optional(|reader| reader.string(MAX_SIGNATURE))?.map(Into::into),
            })
        };
        Ok(Self {
            uuid: reader.uuid()?,
            name: reader.string(MAX_NAME)?.into(),
            properties: reader.list(MAX_PROPERTIES, property)?,
        })
    }

    /// Keeps to a client's bounds, so that one player's profile cannot disconnect the others.
    pub fn put<'a>(&self, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
        let properties = self.properties.iter().take(MAX_PROPERTIES);
        out.uuid(self.uuid).string(text::cut(&self.name, MAX_NAME)).list(properties, |out, property| {
            out.string(text::cut(&property.name, MAX_PROPERTY_NAME))
                .string(&property.value)
                .optional(property.signature.as_deref(), |out, text| out.string(text::cut(text, MAX_SIGNATURE)))
        })
    }
}
