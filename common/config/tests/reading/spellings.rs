//! Files as admins save them give the same result as clean ones.

use mortar_config::{Document, Node, decode, is_yaml, nearest, plain_name, yaml_stem};

use crate::{parse, problems, text, texts};

#[test]
fn every_encoding_decodes_to_the_same_text() {
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}a: é€\r\nb: 1\r\n").encode_utf16().flat_map(unit).collect()
    };
    let files = [
        "a: é€\nb: 1\n".into(),
        "\u{FEFF}a: é€\r\nb: 1\r\n".into(),
        b"a: \xE9\x80\rb: 1\r".to_vec(),
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
    ];
    for bytes in files {
        assert_eq!(decode(&bytes), "a: é€\nb: 1\n");
        assert_eq!(text(&Document::parse("a.yml", &bytes), "a"), Some("é€"));
    }
}

#[test]
fn short_western_text_in_windows_1252_is_not_taken_for_another_script() {
    let cases: [(&[u8], &str); 6] = [
        (b"\xE0", "à"),
        (b"10 \x80", "10 €"),
        (b"c\x9Cur", "cœur"),
        (b"l\x92\xE9t\xE9", "l’été"),
        (b"\xA7e\xBB\xA7r O\xF9 \xE7a\xA0?", "§e»§r Où ça\u{A0}?"),
        (b"Gr\xF6\xDFe", "Größe"),
    ];
    for (bytes, expected) in cases {
        assert_eq!(decode(&[b"a: ", bytes].concat()), format!("a: {expected}"));
    }
}

#[test]
fn other_scripts_are_read_in_their_own_windows_encodings() {
    let cases: [(&[u8], &str); 2] =
        [(b"\xCF\xF0\xE8\xE2\xE5\xF2 ", "Привет "), (b"\xCA\xE1\xEB\xE7\xEC\xDD\xF1\xE1 ", "Καλημέρα ")];
    for (bytes, expected) in cases {
        // The longer text is cut short for the detector, in the middle of a word.
        for times in [2, 100] {
            assert_eq!(decode(&[b"a: x ", &*bytes.repeat(times)].concat()), format!("a: x {}", expected.repeat(times)));
            assert_eq!(decode(&[b"a: (", &*bytes.repeat(times)].concat()), format!("a: ({}", expected.repeat(times)));
        }
    }
}

#[test]
fn a_doubtful_or_damaged_encoding_is_named_with_its_line() {
    let of = |bytes: &[u8]| -> Vec<String> {
        Document::parse("a.yml", bytes).problems().iter().map(ToString::to_string).collect()
    };
    assert_eq!(
        of(b"a: 1\rb: \xCF\xF0\xE8\xE2\xE5\xF2\r"),
        ["a.yml:2: the file is not in UTF-8, and is read as windows-1251; save it as UTF-8"]
    );
    assert_eq!(of(b"\xEF\xBB\xBFa: 1\nb: \xE9\n"), ["a.yml:2: a character cannot be read; save it as UTF-8"]);
    assert_eq!(of(b"a: Temp\xEAte\n"), [""; 0]);
}

#[test]
fn colour_codes_and_decorations_in_windows_1252_are_not_taken_for_another_script() {
    for line in [
        "§c§lPvP §a§lSurvival §e§lSkyblock §b§lCreative",
        "§a§m-----§r §e§lHub §a§m-----",
        "»» Survival ««",
        "§a»» §eSurvival §a««",
        "«§6Été»",
        "§e¤¤¤ Shop ¤¤¤",
        "§6» §eCafé du château §6«",
    ] {
        // These characters have their Unicode numbers in Windows-1252.
        let bytes: Vec<u8> = line.chars().map(|letter| letter as u8).collect();
        assert_eq!(mortar_config::decode(&bytes), line);
    }
}

#[test]
fn booleans_and_numbers_read_the_same_in_any_spelling() {
    let document =
        parse("b: [true, 'YES', On, False, \"no\", OFF]\ni: [7, '7', +7, 7.0, 007]\nn: [1.5, ' 1.5', 15e-1]");
    let items = |key| document.root().get(key).unwrap().items().into_iter();
    assert!(items("b").map(Node::boolean).eq([true, true, true, false, false, false].map(Some)));
    assert!(items("i").map(Node::integer).eq([Some(7); 5]));
    assert!(items("n").map(Node::number).eq([Some(1.5); 3]));
    assert_eq!(problems(&document), [""; 0]);
}

#[test]
fn text_stays_as_typed_and_null_is_absent() {
    let document = parse("a: 1.50\nb: no\nc:\nd: ~\ne: 'null'\nf: ''\ng: nether");
    let values = ["a", "b", "c", "d", "e", "f", "z"].map(|key| text(&document, key));
    assert_eq!(values, [Some("1.50"), Some("no"), None, None, Some("null"), Some(""), None]);
    assert_eq!(document.root().get("g").unwrap().one_of(&["NORMAL", "NETHER"]), Some(1));
    assert_eq!(problems(&document), [""; 0]);
}

#[test]
fn a_lone_value_is_a_list_of_one_and_empty_items_are_skipped() {
    let document = parse("one: a\nsome:\n- a\n-\n- b\n");
    assert_eq!(texts(document.root().get("one").unwrap().items()), ["a"]);
    let items = document.root().get("some").unwrap().items();
    assert_eq!(items.iter().map(|item| item.line()).collect::<Vec<_>>(), [3, 5]);
}

#[test]
fn unquoted_items_with_colons_are_the_text_typed() {
    let items = [
        "wave=1: entityType=ZOMBIE",
        "wave=1:fast:",
        "wave = 1 : entityType = ZOMBIE : fast",
        "fast: wave=1: name=Ogre's friend",
        "boss.yml : 0.5",
        "summon:once:",
        "wave=1:name=&cRed",
    ];
    for indent in ["", "  "] {
        let list: String = items.iter().map(|item| format!("{indent}- {item}  # note\n\n")).collect();
        let document = parse(&format!("waves:\n{list}last: 1"));
        assert_eq!(texts(document.root().get("waves").unwrap().lines()), items);
        assert_eq!(document.root().get("last").unwrap().line(), 16);
        assert_eq!(problems(&document), [""; 0]);
    }
}

#[test]
fn an_item_may_be_folded_over_lines() {
    let document = parse("waves:\n- wave=1:\n  entityType=ZOMBIE: fast\n- wave=2:name=Big\n  Ogre\n");
    let lines = document.root().get("waves").unwrap().lines();
    assert_eq!(lines[1].line(), 4);
    assert_eq!(texts(lines), ["wave=1: entityType=ZOMBIE: fast", "wave=2:name=Big Ogre"]);
}

#[test]
fn sections_in_lists_and_long_text_are_left_alone() {
    let document = parse(
        "powers:\n- if: a=b\n  amount: 2\n- only: 1\nbook: |\n  - x=1: y\n  \tz: &aGreen\nfolded: 'a\n  - x=1: y'\n",
    );
    let powers = document.root().get("powers").unwrap().items();
    assert_eq!(powers[0].get("if").and_then(Node::string), Some("a=b"));
    assert_eq!(powers[1].get("only").and_then(Node::integer), Some(1));
    assert_eq!(text(&document, "book"), Some("- x=1: y\n\tz: &aGreen\n"));
    assert_eq!(text(&document, "folded"), Some("a - x=1: y"));
    assert_eq!(problems(&document), [""; 0]);
}

#[test]
fn tabs_that_are_not_indents_are_fine() {
    let document = parse("a:\t1\t# note\n\t\n\t# note\nb:\n-\tx\n");
    assert_eq!(text(&document, "a"), Some("1"));
    assert_eq!(texts(document.root().get("b").unwrap().items()), ["x"]);
}

#[test]
fn a_bracketed_list_may_close_at_the_margin() {
    let document = parse("a: [\n  x,\n  y\n]\nc: 1\n");
    assert_eq!(problems(&document), [""; 0]);
    assert_eq!(texts(document.root().get("a").unwrap().items()), ["x", "y"]);
}

#[test]
fn anchors_and_merge_keys_work() {
    let document = parse(
        "base: &base\n  a: 1\n  b: 1\nmore: &extra {b: 2, c: 2}\nn: &count 5\nm: *count\nunused: &all\n- x\n\
         boss:\n  a: 3\n  <<: [*base, *extra]\n",
    );
    let boss = document.root().get("boss").unwrap().entries();
    let values: Vec<_> = boss.into_iter().map(|(key, node)| (key, node.integer().unwrap())).collect();
    assert_eq!(values, [("a", 3), ("b", 1), ("c", 2)]);
    assert_eq!(text(&document, "m"), Some("5"));
    assert_eq!(problems(&document), [""; 0]);
}

#[test]
fn fields_ignore_spaces_and_keep_the_namespace() {
    let document = parse("w: ' wave = 1 :: entityType=minecraft:zombie : fast : name=a=b:by=minecraft:n=2:'");
    let fields = document.root().get("w").unwrap().fields(':');
    let pairs: Vec<_> = fields.iter().map(|field| (field.key, field.value.and_then(Node::string))).collect();
    let expected = [
        ("wave", Some("1")),
        ("entityType", Some("minecraft:zombie")),
        ("fast", None),
        ("name", Some("a=b")),
        ("by", Some("minecraft")),
        ("n", Some("2")),
    ];
    assert_eq!(pairs, expected);
    assert_eq!((fields[0].integer(), fields[2].boolean()), (Some(1), Some(true)));
    assert_eq!(problems(&document), [""; 0]);
}

#[test]
fn names_are_matched_loosely() {
    assert_eq!(["ZOMBIE", "Minecraft : zombie", "mod:Zombie"].map(plain_name), ["zombie", "zombie", "mod:zombie"]);
    assert_eq!(["a.b.YML", "a.Yaml", "a.yml.bak", ".yml"].map(yaml_stem), [Some("a.b"), Some("a"), None, None]);
    assert!(is_yaml("a.yaml") && !is_yaml("yaml"));
    let mobs = ["zombie_horse", "zombie", "skeleton"];
    let guesses = ["ZOMBI", "zmobie", "skel", "cow", ""].map(|word| nearest(word, mobs));
    assert_eq!(guesses, [Some("zombie"), Some("zombie"), Some("skeleton"), None, None]);
}
