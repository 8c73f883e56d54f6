//! Reads SNBT's numbers: `7`, `-1b`, `240ub`, `0xffL`, `0b101`, `1_000`, `.5f` and `1e3`.

use crate::Value;

const NOT_A_NUMBER: &str = "this is not a number; put text in quotes";

/// `bits` is the width of a whole number that has no suffix.
pub(super) fn parse(word: &str, bits: u32) -> Result<Value, String> {
    let word = word.to_ascii_lowercase().replace('_', "");
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(&word);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) if !digits.is_empty() => (2, digits),
        _ if word.contains(['.', 'e']) || word.ends_with(['f', 'd']) => return float(&word).ok_or(NOT_A_NUMBER.into()),
        _ => (10, unsigned),
    };
    let (digits, suffix) = digits.split_at(digits.find(|letter: char| !letter.is_digit(radix)).unwrap_or(digits.len()));
    let (is_signed, width) = match suffix.as_bytes() {
        [sign @ (b's' | b'u'), width] => (*sign == b's', Some(*width)),
        [width] => (radix == 10, Some(*width)),
        [] => (radix == 10, None),
        _ => return Err(NOT_A_NUMBER.into()),
    };
    let bits = match width {
        _ if digits.is_empty() => return Err(NOT_A_NUMBER.into()),
        Some(b'b') => 8,
        Some(b's') => 16,
        Some(b'i') => 32,
        Some(b'l') => 64,
        Some(_) => return Err(NOT_A_NUMBER.into()),
        None => bits,
    };
    let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1_i128 << bits };
    let number = i128::from_str_radix(digits, radix).map(|size| if word.starts_with('-') { -size } else { size });
    let Some(number) = number.ok().filter(|number| range.contains(number)) else {
        return Err(format!("a number of this type is from {} to {}", range.start, range.end - 1));
    };
    Ok(match bits {
        8 => Value::Byte(number as i8),
        16 => Value::Short(number as i16),
        32 => Value::Int(number as i32),
        _ => Value::Long(number as i64),
    })
}

fn float(word: &str) -> Option<Value> {
    match word.strip_suffix('f') {
        Some(digits) => digits.parse().ok().filter(|number: &f32| number.is_finite()).map(Value::Float),
        None => {
            let digits = word.strip_suffix('d').unwrap_or(word);
            digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Double)
        }
    }
}
