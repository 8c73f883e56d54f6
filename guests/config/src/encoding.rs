//! From a file's bytes to text, and back.

/// The text of a file: UTF-8, UTF-16 or else Windows-1252, without a byte-order mark, with `\n` ending its lines.
///
/// ```
/// assert_eq!(mortar_config::decode(b"name: Temp\xEAte\r\n"), "name: Tempête\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let (_, text) = Encoding::read(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// How a file stores its text.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    byte_order_mark: &'static [u8],
    charset: Charset,
}

#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Utf8,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

/// Bytes 0x80 to 0x9F, the only ones where Windows-1252 differs from Unicode. The five unused ones map to themselves.
const WINDOWS_1252_EXTRAS: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

impl Encoding {
    /// Detects the encoding and decodes, leaving line endings as they are.
    pub fn read(bytes: &[u8]) -> (Self, String) {
        let (byte_order_mark, charset, body): (&[u8], _, _) = match bytes {
            [0xEF, 0xBB, 0xBF, body @ ..] => (&[0xEF, 0xBB, 0xBF], Charset::Utf8, body),
            [0xFF, 0xFE, body @ ..] => (&[0xFF, 0xFE], Charset::Utf16Little, body),
            [0xFE, 0xFF, body @ ..] => (&[0xFE, 0xFF], Charset::Utf16Big, body),
            // Without a mark, UTF-16 shows in the zero half of its first character.
            [1..=0x7F, 0, ..] => (&[], Charset::Utf16Little, bytes),
            [0, 1..=0x7F, ..] => (&[], Charset::Utf16Big, bytes),
            _ => (&[], Charset::Utf8, bytes),
        };
        let (charset, text) = match charset {
            Charset::Utf16Little => (charset, from_utf16(body, u16::from_le_bytes)),
            Charset::Utf16Big => (charset, from_utf16(body, u16::from_be_bytes)),
            Charset::Utf8 | Charset::Windows1252 => match str::from_utf8(body) {
                Ok(text) => (Charset::Utf8, text.to_owned()),
                Err(_) => (Charset::Windows1252, body.iter().copied().map(from_windows_1252).collect()),
            },
        };
        (Self { byte_order_mark, charset }, text)
    }

    pub fn can_write(self, character: char) -> bool {
        self.charset != Charset::Windows1252 || to_windows_1252(character).is_some()
    }

    pub fn write(self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Charset::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => bytes.extend(text.chars().map(|c| to_windows_1252(c).unwrap_or(b'?'))),
        }
        bytes
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _odd_byte) = bytes.as_chunks::<2>();
    char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_windows_1252(byte: u8) -> char {
    WINDOWS_1252_EXTRAS.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(byte))
}

fn to_windows_1252(character: char) -> Option<u8> {
    match u8::try_from(character) {
        Ok(byte @ (..0x80 | 0xA0..)) => Some(byte),
        _ => (0x80..0xA0).find(|&byte| from_windows_1252(byte) == character),
    }
}
