use serde_json::json;

use super::hex;
use crate::{Put, Reader, text};

#[test]
fn a_colour_ends_styles_and_a_reset_ends_both() {
    let expected = json!({ "text": "", "extra": [
        { "text": "a" },
        { "text": "b", "color": "green", "bold": true, "italic": true },
        { "text": "c", "color": "#ff8800" },
        { "text": "d" },
    ] });
    assert_eq!(text::json("a&a&l&Ob&#ff8800c&rd"), expected);
}

#[test]
fn an_ampersand_that_starts_no_code_is_text() {
    for (markup, shown) in [("&&a", "&a"), ("a & b&", "a & b&"), ("&z&#12345&é", "&z&#12345&é"), ("&&&cx", "&x")] {
        assert_eq!(text::plain(markup), shown);
    }
}

#[test]
fn escaped_text_is_shown_as_typed() {
    let typed = "&c&&&#ff0000&";
    assert_eq!(text::json(&text::escape(typed)), json!({ "text": typed }));
}

#[test]
fn nbt_strings_are_modified_utf8() {
    assert_eq!(*Vec::new().text("é"), hex("08 0002 c3a9"));
    assert_eq!(*Vec::new().text("a\0é😀"), hex("08 000b 61 c080 c3a9 eda0bd edb880"));
}

#[test]
fn styled_text_is_a_compound_with_children() {
    let expected = b"\x0a\x08\0\x04text\0\x01a\x09\0\x05extra\x0a\0\0\0\x01\x08\0\x04text\0\x01b\x01\0\x04bold\x01\0\0";
    assert_eq!(Vec::new().text("a&lb"), expected);
}

#[test]
fn very_long_text_is_cut_to_a_valid_component() {
    for letter in ["\0", "😀", "€", "&ax"] {
        let component = Vec::new().text(&letter.repeat(100_000)).clone();
        let mut reader = Reader::new(&component);
        assert_eq!((reader.nbt().map(drop), reader.remaining().len()), (Ok(()), 0));
    }
}
