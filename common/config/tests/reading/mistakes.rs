//! What is wrong or ambiguous gets file, line, cause and a suggestion.

use mortar_config::{Node, Severity};

use crate::{parse, problems, text, texts};

#[test]
fn a_syntax_error_names_its_line_and_cause_and_nothing_else() {
    let cases = [
        ("a:\n\tb: 1\n", 2, "tab", "indent with spaces"),
        ("a:\n  b: 1\n  \tc: 2\n", 3, "tab", "indent with spaces"),
        ("a:\n- x\n\t- y\n", 3, "tab", "indent with spaces"),
        ("a: 1\nb:2\nc: 3\n", 2, "space after", "`b: 2`"),
        ("a:1\nb: 2\n", 1, "space after", "`a: 1`"),
        ("a:\n- x\n-y\nb: 1\n", 3, "space after", "`- y`"),
        ("a: 1\nb: Note: this\n", 2, "unquoted text", "quotes"),
        ("a: 1\nb: 'it's'\n", 2, "quotes do not match", "twice"),
        ("a: 'open\nb: 2\nc: 'x'\n", 1, "quotes do not match", "close"),
        ("a: \"C:\\plugins\"\n", 1, "escape", "single quotes"),
        ("a: %player% won\n", 1, "first character", "quotes"),
        ("a: [Boss] Ogre\n", 1, "first character", "quotes"),
        ("a: *stars*\n", 1, "alias", "quotes"),
        ("a: [1, 2\nb: 3\nc: 4\n", 1, "not closed", "close"),
        ("a:\n    b: 1\n  c: 2\n", 3, "indent", "line it up"),
        ("a: 1\n  b: 2\n", 2, "indent", "line it up"),
        ("a: 1\n---\nb: 2\n", 3, "second YAML document", "---"),
        ("a: 1\nb: \0\n", 2, "zero byte", "UTF-8"),
        ("a: &x [*x]\n", 1, "inside the value", "remove"),
        ("a:\n  <<: 1\n", 2, "merge", "*anchor"),
    ];
    for (file, line, cause, advice) in cases {
        let document = parse(file);
        assert!(document.root().require("a").is_none(), "{file:?}");
        let [problem] = &document.problems()[..] else { panic!("{file:?}: {:?}", problems(&document)) };
        assert_eq!((problem.severity, problem.line), (Severity::Error, Some(line)), "{file:?}: {problem}");
        assert!(problem.message.contains(cause), "{file:?}: {problem}");
        assert!(problem.suggestion.as_ref().unwrap().contains(advice), "{file:?}: {problem}");
    }
}

#[test]
fn readers_go_on_and_collect_every_problem_by_line() {
    let document = parse("speed: 1,5\nlives: 0\ngold: 1,000\nopen: ture\nmob: ZOMBI\nbig: 1e999\nname: [a]\nworld:\n");
    let get = |key| document.root().get(key).unwrap();
    assert!(document.root().require("world").is_none());
    assert_eq!(get("name").string(), None);
    assert_eq!(get("big").number(), None);
    assert_eq!(get("mob").one_of(&["zombie", "husk"]), None);
    assert_eq!(get("open").boolean(), None);
    assert_eq!(get("gold").integer(), None);
    assert_eq!(get("lives").integer_in(1..=100), None);
    assert_eq!((get("speed").number(), get("speed").number()), (None, None));
    let expected = [
        "a.yml:1: `speed` should be a number, not `1,5`; write `1.5`",
        "a.yml:2: `lives` should be a whole number from 1 to 100, not `0`; choose a value in that range",
        "a.yml:3: `gold` should be a whole number, not `1,000`; write `1000`",
        "a.yml:4: `open` should be true or false, not `ture`; did you mean `true`?",
        "a.yml:5: `mob` should be a known choice, not `ZOMBI`; did you mean `zombie`?",
        "a.yml:6: `big` should be a number, not `1e999`; write digits with at most one point, such as `1.5`",
        "a.yml:7: `name` should be text, not a list; write one value, in single quotes",
        "a.yml:8: `world` is empty, but needs a value",
    ];
    assert_eq!(problems(&document), expected);
}

#[test]
fn a_misspelt_key_is_missing_and_unknown() {
    let document = parse("\nboss:\n  leashradius: 4\n");
    let boss = document.root().get("boss").unwrap();
    boss.known_keys(&["name", "leashRadius"]);
    assert!(!document.has_errors());
    assert!(boss.require("leashRadius").is_none());
    let expected = [
        "a.yml:2: `leashRadius` is missing from `boss`; add it, or rename `leashradius` if that is meant",
        "a.yml:3: unknown key `leashradius` is ignored; did you mean `leashRadius`?",
    ];
    assert_eq!(problems(&document), expected);
}

#[test]
fn the_wrong_shape_is_one_error() {
    let document = parse("lives:20\n");
    assert!(document.root().get("a").is_none() && document.root().require("lives").is_none());
    assert_eq!(
        problems(&document),
        ["a.yml:1: the file should be a section of keys, not `lives:20`; write `lives: 20`"]
    );
}

#[test]
fn the_last_of_a_repeated_key_wins_with_a_warning() {
    let document = parse("a: 1\nw: n=1:n=2\na: 3\n");
    assert_eq!(text(&document, "a"), Some("3"));
    let fields = document.root().get("w").unwrap().fields(':');
    assert_eq!(fields.iter().map(|field| field.integer()).collect::<Vec<_>>(), [Some(2)]);
    let expected = [
        "a.yml:2: `n` is given more than once, and the last one wins; remove the others",
        "a.yml:3: `a` is set on line 1 and again on line 3, which wins; remove one of them",
    ];
    assert_eq!(problems(&document), expected);
    assert!(!document.has_errors());
}

#[test]
fn a_field_reports_under_its_own_key() {
    let document = parse("waves:\n- wave=1\n- amount:=3\n");
    let fields = document.root().get("waves").unwrap().lines()[1].fields(':');
    assert_eq!(fields[0].integer(), None);
    let found = problems(&document);
    assert_eq!(found[0], "a.yml:3: `=3` has no key; write `key=value`");
    assert!(found[1].starts_with("a.yml:3: `amount` is empty, but needs a whole number"), "{found:?}");
}

#[test]
fn an_unquoted_colour_code_is_read_as_text_with_a_warning() {
    let document = parse("a: &aGreen Ogre\nb: &6&lLich # note\nc:\n- &7Record: it's $wave\n- &c[Boss] Ogre\n");
    assert_eq!((text(&document, "a"), text(&document, "b")), (Some("&aGreen Ogre"), Some("&6&lLich")));
    assert_eq!(texts(document.root().get("c").unwrap().items()), ["&7Record: it's $wave", "&c[Boss] Ogre"]);
    let found = document.problems();
    assert_eq!(found.iter().map(|problem| problem.line).collect::<Vec<_>>(), [1, 2, 4, 5].map(Some));
    assert!(found.iter().all(|problem| problem.severity == Severity::Warning && problem.message.contains("anchor")));
}

#[test]
fn text_that_yaml_would_drop_or_join_gets_a_warning() {
    let document = parse("a: !Danger ahead\nb:\n- one\n  - two\n");
    assert_eq!(document.root().get("b").map(Node::items).map(texts).unwrap(), ["one - two"]);
    let found = problems(&document);
    assert!(found[0].starts_with("a.yml:1:") && found[0].contains("`!Danger`"), "{found:?}");
    assert!(found[1].starts_with("a.yml:4:") && found[1].contains("indented more"), "{found:?}");
}

#[test]
fn a_message_stays_short_and_free_of_control_characters() {
    let document = parse(&format!("a: \"\\e[2J\\n{}\"", "x".repeat(10_000)));
    assert_eq!(document.root().get("a").unwrap().number(), None);
    let message = &document.problems()[0].message;
    assert!(message.len() < 120 && !message.contains(char::is_control), "{message}");
}
