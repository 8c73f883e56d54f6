//! From a file's bytes to text, and back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The most that the detector is shown. Each byte costs a plugin about 3,000 fuel, which is six times what parsing does.
const MAX_SAMPLE_BYTES: usize = 128;
/// The detector's hint is a country's domain. With this one, a short or doubtful text is read as Western European.
const HINT: &[u8] = b"fr";
/// Windows-1252 has its punctuation and its signs here, `§` among them.
const SYMBOLS: std::ops::Range<u8> = 0x80..0xC0;

/// Returns the text of a file in any common encoding, without a byte-order mark, and with `\n` ending its lines.
///
/// ```
/// assert_eq!(mortar_config::decode(b"name: Temp\xEAte\r\n"), "name: Tempête\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    with_line_feeds(Encoding::read(bytes).1)
}

pub(crate) fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// How a file stores its text.
#[derive(Clone, Copy)]
pub(crate) struct Encoding<'a> {
    byte_order_mark: &'a [u8],
    charset: &'static encoding_rs::Encoding,
    /// Whether some bytes mean nothing in it, and became replacement characters.
    pub is_damaged: bool,
}

impl<'a> Encoding<'a> {
    /// Decodes, and leaves line endings as they are.
    pub fn read(bytes: &'a [u8]) -> (Self, String) {
        let (charset, mark_bytes) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
        let (byte_order_mark, body) = bytes.split_at(mark_bytes);
        let (text, is_damaged) = charset.decode_without_bom_handling(body);
        (Self { byte_order_mark, charset, is_damaged }, text.into_owned())
    }

    /// The encoding's name, if the detector went against its hint. It may have taken a row of symbols for words.
    pub fn name_if_unexpected(self) -> Option<&'static str> {
        (![UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].contains(&self.charset)).then(|| self.charset.name())
    }

    pub fn can_write(self, text: &str) -> bool {
        let (_, _, has_lacked_a_character) = self.charset.encode(text);
        !has_lacked_a_character
    }

    pub fn write(self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.to_vec();
        // encoding_rs reads UTF-16, but does not write it.
        if self.charset == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.charset == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.charset.encode(text).0);
        }
        bytes
    }
}

/// The encoding of bytes that have no byte-order mark.
fn unmarked(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    match bytes {
        // Section 5.2 of the YAML specification defines these two.
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        // The detector would say the same, at many times the cost.
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            // ASCII words tell the detector nothing, and it takes colour codes and decorations such as `»»` for Chinese.
            let is_telling = |word: &&[u8]| !word.is_ascii() && !word.iter().any(|byte| SYMBOLS.contains(byte));
            let words = bytes.split_inclusive(u8::is_ascii_whitespace).filter(is_telling);
            let sample: Vec<u8> = words.flatten().copied().take(MAX_SAMPLE_BYTES).collect();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample, sample.len() < MAX_SAMPLE_BYTES);
            detector.guess(Some(HINT), Utf8Detection::Deny)
        }
    }
}
