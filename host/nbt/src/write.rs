//! Writes NBT.

use simd_cesu8::mutf8;

use crate::{Value, kind};

/// A string's length is written in 16 bits.
pub(crate) const MAX_STRING_BYTES: usize = u16::MAX as usize;

/// Builds a compound straight into bytes, with its entries in the order given.
#[derive(Clone, Default)]
pub struct CompoundWriter(Vec<u8>);

impl CompoundWriter {
    /// Adds a byte that is 0 or 1.
    pub fn flag(self, name: &str, value: bool) -> Self {
        self.entry(kind::BYTE, name, &[&[value.into()]])
    }

    /// Adds a short.
    pub fn short(self, name: &str, value: u16) -> Self {
        self.entry(kind::SHORT, name, &[&value.to_be_bytes()])
    }

    /// Adds an int.
    pub fn int(self, name: &str, value: i32) -> Self {
        self.entry(kind::INT, name, &[&value.to_be_bytes()])
    }

    /// Adds an array of bytes.
    pub fn byte_array(self, name: &str, bytes: &[u8]) -> Self {
        self.entry(kind::BYTE_ARRAY, name, &[&(bytes.len() as u32).to_be_bytes(), bytes])
    }

    /// Adds a compound.
    pub fn compound(self, name: &str, compound: Self) -> Self {
        self.entry(kind::COMPOUND, name, &[&compound.into_payload()])
    }

    /// Adds a string.
    pub fn string(self, name: &str, text: &str) -> Self {
        let mut writer = self.entry(kind::STRING, name, &[]);
        write_string(&mut writer.0, text);
        writer
    }

    /// Adds a list of compounds.
    pub fn list(self, name: &str, compounds: impl IntoIterator<Item = Self>) -> Self {
        let payloads: Vec<_> = compounds.into_iter().map(Self::into_payload).collect();
        self.entry(kind::LIST, name, &[&[kind::COMPOUND], &(payloads.len() as u32).to_be_bytes(), &payloads.concat()])
    }

    /// Adds a list of three ints.
    pub fn vector(self, name: &str, numbers: [i32; 3]) -> Self {
        self.entry(kind::LIST, name, &[&[kind::INT, 0, 0, 0, 3], numbers.map(i32::to_be_bytes).as_flattened()])
    }

    /// Adds an array of longs.
    pub fn longs(self, name: &str, words: &[u64]) -> Self {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        self.entry(kind::LONG_ARRAY, name, &[&(words.len() as u32).to_be_bytes(), &bytes])
    }

    /// Adds any value.
    pub fn value(mut self, name: &str, value: &Value) -> Self {
        value.write_entry(&mut self.0, name);
        self
    }

    /// Returns the bytes of a file that has this compound as its root, under the empty name.
    pub fn into_document(self) -> Vec<u8> {
        self.into_document_named("")
    }

    /// Returns the bytes of a file whose format gives its root a name.
    pub fn into_document_named(self, name: &str) -> Vec<u8> {
        Self::default().compound(name, self).0
    }

    /// Returns the network form, whose root has no name.
    pub fn into_network(self) -> Vec<u8> {
        [&[kind::COMPOUND], &self.0[..], &[kind::END]].concat()
    }

    /// Returns the entries and the end tag.
    pub fn into_payload(mut self) -> Vec<u8> {
        self.0.push(kind::END);
        self.0
    }

    /// Adds an entry whose payload is already encoded.
    pub fn entry(mut self, kind: u8, name: &str, payload: &[&[u8]]) -> Self {
        self.0.push(kind);
        write_string(&mut self.0, name);
        payload.iter().for_each(|part| self.0.extend_from_slice(part));
        self
    }
}

impl Value {
    /// Appends the network form, whose root has no name.
    pub fn write_network(&self, out: &mut Vec<u8>) {
        out.push(self.kind());
        self.write_payload(out);
    }

    fn write_entry(&self, out: &mut Vec<u8>, name: &str) {
        out.push(self.kind());
        write_string(out, name);
        self.write_payload(out);
    }

    fn write_payload(&self, out: &mut Vec<u8>) {
        match self {
            Self::Byte(number) => out.extend(number.to_be_bytes()),
            Self::Short(number) => out.extend(number.to_be_bytes()),
            Self::Int(number) => out.extend(number.to_be_bytes()),
            Self::Long(number) => out.extend(number.to_be_bytes()),
            Self::Float(number) => out.extend(number.to_be_bytes()),
            Self::Double(number) => out.extend(number.to_be_bytes()),
            Self::String(text) => write_string(out, text),
            Self::ByteArray(numbers) => write_array(out, numbers, i8::to_be_bytes),
            Self::IntArray(numbers) => write_array(out, numbers, i32::to_be_bytes),
            Self::LongArray(numbers) => write_array(out, numbers, i64::to_be_bytes),
            Self::List(elements) => write_list(out, elements),
            Self::Compound(entries) => {
                entries.iter().for_each(|(name, value)| value.write_entry(out, name));
                out.push(kind::END);
            }
        }
    }
}

/// Appends a string as Java does: its length, and modified UTF-8. One that is too long for that is cut short.
pub fn write_string(out: &mut Vec<u8>, text: &str) {
    let mut bytes = mutf8::encode(text);
    if bytes.len() > MAX_STRING_BYTES {
        // No character takes more than twice its room in UTF-8.
        bytes = mutf8::encode(&text[..text.floor_char_boundary(MAX_STRING_BYTES / 2)]);
    }
    out.extend((bytes.len() as u16).to_be_bytes());
    out.extend_from_slice(&bytes);
}

fn write_array<T: Copy, const WIDTH: usize>(out: &mut Vec<u8>, numbers: &[T], bytes_of: fn(T) -> [u8; WIDTH]) {
    out.extend((numbers.len() as u32).to_be_bytes());
    out.extend(numbers.iter().copied().flat_map(bytes_of));
}

fn write_list(out: &mut Vec<u8>, elements: &[Value]) {
    let first = elements.first().map_or(kind::END, Value::kind);
    let kind = if elements.iter().all(|element| element.kind() == first) { first } else { kind::COMPOUND };
    out.push(kind);
    out.extend((elements.len() as u32).to_be_bytes());
    for element in elements {
        if element.kind() != kind || element.is_wrapper() {
            element.write_entry(out, "");
            out.push(kind::END);
        } else {
            element.write_payload(out);
        }
    }
}
