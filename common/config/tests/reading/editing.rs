//! `set_keys` changes what it is asked to and no other byte.

use mortar_config::{NewValue, set_keys};

fn set(file: &str, key: &str, value: NewValue) -> String {
    String::from_utf8(set_keys(file.as_bytes(), &[(key, value)]).unwrap()).unwrap()
}

fn list(items: &[&str]) -> NewValue {
    NewValue::List(items.iter().map(ToString::to_string).collect())
}

#[test]
fn a_value_is_replaced_in_place() {
    let cases = [
        ("\u{FEFF}# top\r\nk:   1  # note\r\nz: 2", "\u{FEFF}# top\r\nk:   9  # note\r\nz: 2"),
        ("a:\n  k: 1\n'k' : 'x # y'", "a:\n  k: 1\n'k' : 9"),
        ("k: 1\nk: 2\n", "k: 1\nk: 9\n"),
        ("k: # note\nz: 2\n", "k: 9 # note\nz: 2\n"),
        ("k: long\n  text\n\n# about z\nz: 2\n", "k: 9\n\n# about z\nz: 2\n"),
        ("---\n  k: 1\r  z: 2\r", "---\n  k: 9\r  z: 2\r"),
    ];
    for (before, after) in cases {
        assert_eq!(set(before, "k", NewValue::Integer(9)), after);
    }
}

#[test]
fn a_missing_key_is_appended() {
    assert_eq!(set("", "k", NewValue::Boolean(true)), "k: true\n");
    assert_eq!(set("a: 1\r\nb:\r\n- x", "k", NewValue::Number(2.0)), "a: 1\r\nb:\r\n- x\r\nk: 2.0\r\n");
}

#[test]
fn a_list_keeps_its_indent_and_comments() {
    assert_eq!(set("k:\n  # why\n  - a\n  - b\nz: 1\n", "k", list(&["w,1,2"])), "k:\n  # why\n  - w,1,2\nz: 1\n");
    assert_eq!(set("k: [] # note", "k", list(&["a", "b"])), "k: # note\n- a\n- b");
    assert_eq!(set("k:\n- a\nz: 1\n", "k", list(&[])), "k: []\nz: 1\n");
}

#[test]
fn text_is_quoted_when_yaml_would_misread_it() {
    let cases =
        [("no one", "no one"), ("No", "'No'"), ("12", "'12'"), ("&a: it's", "'&a: it''s'"), ("a\nb", "\"a\\u000Ab\"")];
    for (text, spelt) in cases {
        assert_eq!(set("k: x\n", "k", NewValue::String(text.into())), format!("k: {spelt}\n"));
    }
}

#[test]
fn text_that_older_yaml_takes_for_something_else_is_quoted() {
    for text in ["off", "12:30", "1_000", "2024-01-01", "~", "", " x", "x "] {
        assert_eq!(set("", "k", list(&[text])), format!("k:\n- '{text}'\n"));
    }
}

#[test]
fn the_encoding_stays() {
    let change = [("k", NewValue::String("é€Я".into()))];
    assert_eq!(set_keys(b"# \xEA\nk: x\n", &change).unwrap(), b"# \xEA\nk: \"\xE9\x80\\u042F\"\n");
    let utf16 = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    assert_eq!(set_keys(&utf16("\u{FEFF}k: x\r\n"), &change).unwrap(), utf16("\u{FEFF}k: 'é€Я'\r\n"));
}

#[test]
fn a_change_that_would_not_read_back_is_refused() {
    let change = [("k", NewValue::Integer(9))];
    assert_eq!(set_keys(b"k: 1\n\tz: 2\n", &change).unwrap_err().line, Some(2));
    for file in ["{k: 1}", "- k\n", "k: &x 1\nz: *x\n"] {
        assert!(set_keys(file.as_bytes(), &change).is_err(), "{file}");
    }
    assert!(set_keys(b"", &[("k", NewValue::Number(f64::NAN))]).is_err());
}

#[test]
fn rewritten_values_keep_their_place_and_stay_text() {
    let mut document = crate::parse("a: one\nb:\n  c:\n  - two\n  - gone\nd: gone\n");
    document.rewrite(|value| (value.text != "gone").then(|| format!("[{}]: {}", value.keys.join("."), value.line)));
    let root = document.root();
    assert_eq!(root.entries().len(), 2);
    assert_eq!(crate::text(&document, "a"), Some("[a]: 1"));
    assert_eq!(crate::texts(root.get("b").unwrap().get("c").unwrap().items()), ["[b.c]: 4"]);
}
