//! Writes NBT.

use super::kind;

/// A compound whose entries are written in the order given. Names must be ASCII and shorter than 64 KiB.
#[derive(Clone, Default)]
pub struct CompoundWriter(Vec<u8>);

impl CompoundWriter {
    pub fn short(self, name: &str, value: u16) -> Self {
        self.entry(kind::SHORT, name, &[&value.to_be_bytes()])
    }

    pub fn int(self, name: &str, value: i32) -> Self {
        self.entry(kind::INT, name, &[&value.to_be_bytes()])
    }

    pub fn byte_array(self, name: &str, bytes: &[u8]) -> Self {
        self.entry(kind::BYTE_ARRAY, name, &[&(bytes.len() as u32).to_be_bytes(), bytes])
    }

    pub fn compound(self, name: &str, compound: Self) -> Self {
        self.entry(kind::COMPOUND, name, &[&compound.into_payload()])
    }

    pub fn string(self, name: &str, text: &str) -> Self {
        self.entry(kind::STRING, name, &[&(text.len() as u16).to_be_bytes(), text.as_bytes()])
    }

    pub fn list(self, name: &str, compounds: impl IntoIterator<Item = Self>) -> Self {
        let payloads: Vec<_> = compounds.into_iter().map(Self::into_payload).collect();
        self.entry(kind::LIST, name, &[&[kind::COMPOUND], &(payloads.len() as u32).to_be_bytes(), &payloads.concat()])
    }

    pub fn vector(self, name: &str, numbers: [i32; 3]) -> Self {
        self.entry(kind::LIST, name, &[&[kind::INT, 0, 0, 0, 3], numbers.map(i32::to_be_bytes).as_flattened()])
    }

    pub fn longs(self, name: &str, words: &[u64]) -> Self {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        self.entry(kind::LONG_ARRAY, name, &[&(words.len() as u32).to_be_bytes(), &bytes])
    }

    /// The bytes of a file that has this compound as its unnamed root.
    pub fn into_document(self) -> Vec<u8> {
        Self::default().compound("", self).0
    }

    pub fn into_payload(mut self) -> Vec<u8> {
        self.0.push(kind::END);
        self.0
    }

    pub fn entry(mut self, kind: u8, name: &str, payload: &[&[u8]]) -> Self {
        self.0.push(kind);
        self.0.extend((name.len() as u16).to_be_bytes());
        self.0.extend(name.as_bytes());
        payload.iter().for_each(|part| self.0.extend_from_slice(part));
        self
    }
}
