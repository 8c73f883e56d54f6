use proptest::{prelude::*, test_runner::RngSeed};

use crate::{CompoundWriter, Error, Tag, Value, Value::*, parse};

fn snbt(text: &str) -> Value {
    Value::parse(text).unwrap()
}

fn network(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.write_network(&mut bytes);
    bytes
}

#[test]
fn numbers_have_the_games_spellings() {
    for (text, value) in [
        ("7", Int(7)),
        ("-128B", Byte(-128)),
        ("0b", Byte(0)),
        ("240ub", Byte(-16)),
        ("-16sb", Byte(-16)),
        ("15s", Short(15)),
        ("1_000L", Long(1000)),
        ("0xbad", Int(0xbad)),
        ("0xFFFFFFFF", Int(-1)),
        ("0b101", Int(5)),
        (".5f", Float(0.5)),
        ("2F", Float(2.0)),
        ("1.", Double(1.0)),
        ("1.2e3", Double(1200.0)),
        ("TRUE", Byte(1)),
        ("bool(5)", Byte(1)),
        ("uuid('00000001-0000-0002-0000-0003ffffffff')", IntArray(vec![1, 2, 3, -1])),
    ] {
        assert_eq!(snbt(text), value, "{text}");
    }
}

#[test]
fn text_is_printed_in_one_spelling() {
    let loose =
        r#" { z : [ 1 , two , {} , ] , 'a b' : 'it\'s "so"\n\u00e9\ud83d\ude00\x00' , b: [B; 1, 2b], l:[L;1], } "#;
    let printed = r#"{"a b":"it's \"so\"\né😀\x00",b:[B;1b,2b],l:[L;1L],z:[1,"two",{}]}"#;
    assert_eq!(snbt(loose).to_string(), printed);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, message) in [
        ("{é:1}", "expected a name, at character 2 (`é:1}`)"),
        ("{a:1", "expected `,` or `}`, at character 5 (the end)"),
        ("['é',300b]", "a number of this type is from -128 to 127, at character 6 (`300b]`)"),
        ("{a:'b}", "this quote is never closed, at character 4 (`'b}`)"),
        ("{a:1,a:2}", "this name is given twice, at character 6 (`a:2}`)"),
        ("1st", "this is not a number; put text in quotes, at character 1 (`1st`)"),
        ("1e999", "this is not a number; put text in quotes, at character 1 (`1e999`)"),
        ("[B;1000s]", "this array holds whole numbers of 8 bits, at character 4 (`1000s]`)"),
        (r"'\q'", r"unknown escape, at character 2 (`\q'`)"),
        ("1 2", "expected nothing more, at character 3 (`2`)"),
        ("{a:b:1}", "expected `,` or `}`; put a name that has a colon in quotes, at character 5 (`:1}`)"),
    ] {
        assert_eq!(Value::parse(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn depth_and_size_are_bounded() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(snbt(&nested(64)).depth(), 64);
    assert_eq!(Value::parse(&nested(100_000)).unwrap_err().column, 65);
    assert!(Value::parse(&format!("[{}]", "1,".repeat(200_000))).unwrap_err().cause.contains("values"));
    assert!(Value::parse(&format!("'{}'", "😀".repeat(11_000))).unwrap_err().cause.contains("65535 bytes"));

    let deep = network(&List(vec![snbt(&nested(64))]));
    assert_eq!(Value::read_network(&mut &deep[..]), Err(Error::TooDeep(64)));
    let wide = network(&ByteArray(vec![0; 200_000]));
    assert!(matches!(Value::read_network(&mut &wide[..]), Err(Error::TooLarge(_))));
}

#[test]
fn strings_are_javas_modified_utf8() {
    let bytes = b"\x08\0\x0ba\xc0\x80\xc3\xa9\xed\xa0\xbd\xed\xb8\x80";
    assert_eq!(network(&"a\0é😀".into()), bytes);
    assert_eq!(Value::read_network(&mut &bytes[..]), Ok(Some("a\0é😀".into())));
    let document = CompoundWriter::default().string("line", "😀").into_document();
    assert_eq!(parse(&document).unwrap().get("line", Tag::text).unwrap(), "😀");
}

#[test]
fn a_string_too_long_for_its_length_is_cut_at_a_character() {
    let bytes = network(&String("😀".repeat(20_000)));
    let read = Value::read_network(&mut &bytes[..]).unwrap().unwrap();
    assert!(read.as_str().is_some_and(|text| !text.is_empty() && text.chars().all(|letter| letter == '😀')));
}

#[test]
fn a_mixed_list_wraps_its_elements_in_compounds() {
    assert_eq!(network(&snbt("[1b,{a:2b}]")), b"\x09\x0a\0\0\0\x02\x01\0\0\x01\0\x01\0\x01a\x02\0");
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<i8>().prop_map(Byte),
        any::<i16>().prop_map(Short),
        any::<i32>().prop_map(Int),
        any::<i64>().prop_map(Long),
        any::<f32>().prop_filter("finite", |number| number.is_finite()).prop_map(Float),
        any::<f64>().prop_filter("finite", |number| number.is_finite()).prop_map(Double),
        prop::collection::vec(any::<char>(), 0..6).prop_map(|letters| String(letters.into_iter().collect())),
        prop::collection::vec(any::<i8>(), 0..3).prop_map(ByteArray),
        prop::collection::vec(any::<i32>(), 0..3).prop_map(IntArray),
        prop::collection::vec(any::<i64>(), 0..3).prop_map(LongArray),
    ];
    leaf.prop_recursive(4, 30, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(List),
            prop::collection::btree_map("[a1: é]{0,2}", inner, 0..3).prop_map(Compound),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_form_reads_back(value in values()) {
        prop_assert_eq!(&snbt(&value.to_string()), &value);
        prop_assert_eq!(Value::read_network(&mut &network(&value)[..]), Ok(Some(value.clone())));
        let document = CompoundWriter::default().value("a", &value).into_document();
        prop_assert_eq!(&parse(&document).unwrap().to_map().unwrap()["a"], &value);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_within_it(text in r#"[\[\]{}:;,'"\\ubxBIL01e.(é -]{0,12}"#) {
        match Value::parse(&text) {
            Ok(value) => prop_assert_eq!(snbt(&value.to_string()), value),
            Err(error) => prop_assert!(error.column <= text.chars().count() + 1),
        }
    }
}
