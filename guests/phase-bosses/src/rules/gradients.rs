//! The colour tags of 2026: `<#RRGGBB>`, `<g:#FROM:#TO>text</g>` and `<r>text</r>`, among `&` codes.

use std::fmt::Write;

use mortar_text::{Code, Colour, Style, Token, escape, tokens};

const RAINBOW: [[u8; 3]; 6] = [[255, 0, 0], [255, 255, 0], [0, 255, 0], [0, 255, 255], [0, 0, 255], [255, 0, 255]];
const MAX_TAG_BYTES: usize = 200;

/// Turns the tags into `&` codes. Where a colour for each letter would pass `max_bytes`, letters share colours.
pub fn expand(text: &str, max_bytes: usize) -> String {
    let mut attempts = [1, 2, 3, 4, 6, 8, 16, 64].into_iter().map(|letters| with_steps(text, letters));
    attempts.find(|line| line.len() <= max_bytes).unwrap_or_else(|| with_steps(text, usize::MAX))
}

fn with_steps(mut rest: &str, letters_per_colour: usize) -> String {
    let mut line = String::new();
    while let Some((before, after)) = rest.split_once('<') {
        line += before;
        let tag = after[..after.floor_char_boundary(MAX_TAG_BYTES)].split_once('>').map_or("", |(tag, _)| tag);
        rest = after.get(tag.len() + 1..).unwrap_or_default();
        if let Some(colour) = Colour::parse(tag).filter(|_| tag.starts_with('#')) {
            let _ = write!(line, "{}", Code::Colour(colour));
        } else if let Some((stops, closers)) = gradient(tag) {
            let ends = closers.iter().filter_map(|closer| rest.split_once(closer));
            let (inside, after) = ends.min_by_key(|(inside, _)| inside.len()).unwrap_or((rest, ""));
            paint(&mut line, inside, &stops, letters_per_colour);
            line += if after.is_empty() { "" } else { "&r" };
            rest = after;
        } else {
            line.push('<');
            rest = after;
        }
    }
    line + rest
}

/// A tag's colours, and the tags that close it.
fn gradient(tag: &str) -> Option<(Vec<[u8; 3]>, [&'static str; 2])> {
    let mut parts = tag.split(':');
    match parts.next()? {
        "r" | "rainbow" => Some((RAINBOW.into(), ["</r>", "</rainbow>"])),
        "g" | "gradient" => {
            let stops: Vec<_> = parts.map(|part| Colour::parse(part).map(Colour::rgb)).collect::<Option<_>>()?;
            (stops.len() >= 2).then_some((stops, ["</g>", "</gradient>"]))
        }
        _ => None,
    }
}

/// Colours inside give way to the gradient, and formats stay.
fn paint(line: &mut String, inside: &str, stops: &[[u8; 3]], letters_per_colour: usize) {
    let (mut letters, mut style) = (Vec::new(), Style::default());
    for token in tokens(inside) {
        match token {
            Token::Text(text) => letters.extend(text.chars().map(|letter| (letter, style))),
            Token::Code(code) => style = style.after(code),
            Token::Action(_) => {}
        }
    }
    let (steps, mut last_style) = (letters.len().div_ceil(letters_per_colour), None);
    for (index, (letter, style)) in letters.into_iter().enumerate() {
        if last_style.replace(style) != Some(style) || index % letters_per_colour == 0 {
            let along = (index / letters_per_colour * (stops.len() - 1)) as f64 / (steps - 1).max(1) as f64;
            let (from, to) = (stops[along as usize], stops[along.ceil() as usize]);
            let mix = |part: usize| {
                (f64::from(from[part]) * (1.0 - along.fract()) + f64::from(to[part]) * along.fract()).round()
            };
            let codes = [Code::Colour(Colour::Rgb(mix(0) as u8, mix(1) as u8, mix(2) as u8))];
            codes.into_iter().chain(style.formats().map(Code::Format)).for_each(|code| _ = write!(line, "{code}"));
        }
        *line += &escape(letter.encode_utf8(&mut [0; 4]));
    }
}

#[cfg(test)]
mod tests {
    use mortar_text::plain;

    use super::*;

    #[test]
    fn a_gradient_runs_evenly_from_its_first_letter_to_its_last() {
        assert_eq!(expand("<g:#ff0000:#0000ff>abc</g>", 99), "&#ff0000a&#800080b&#0000ffc");
        assert_eq!(
            expand("<gradient:#000000:#ffffff:#000000>&la&&c</gradient>!", 99),
            "&#000000&la&#ffffff&l&&&#000000&lc&r!"
        );
        assert_eq!(expand("<r>ab</r>", 99), "&#ff0000a&#ff00ffb");
    }

    #[test]
    fn a_colour_tag_is_a_code_and_any_other_stays_text() {
        assert_eq!(expand("<#12ab34>a <b> <g:#ff0000> &6<&e5&6> <", 99), "&#12ab34a <b> <g:#ff0000> &6<&e5&6> <");
    }

    #[test]
    fn a_long_name_keeps_every_letter_with_fewer_colours() {
        let name = "The Warden of the Nine Drowned Marshes of Old";
        let line = expand(&format!("<g:#ff0000:#0000ff>{name}</g>"), 256);
        assert!(line.len() <= 256 && line.starts_with("&#ff0000") && line.contains("&#0000ff"));
        assert_eq!(plain(&line), name);
    }
}
