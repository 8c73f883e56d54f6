//! Any bytes as a config file: it can be read to the end, and an edit of it loses nothing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mortar_config::{Document, NewValue, Node, decode, set_keys};

const EDITED_KEY: &str = "edited";

fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    assert_eq!(
        mortar_text::plain(&text),
        mortar_text::spans(&text).into_iter().map(|span| span.text).collect::<String>()
    );

    let document = Document::parse("a.yml", bytes);
    try_every_reader(document.root());
    let lines = 1..=text.lines().count().max(1) as u32;
    for problem in document.problems() {
        assert!(problem.line.is_none_or(|line| lines.contains(&line)), "{problem} is outside the file");
    }

    let value = text.lines().next_back().unwrap_or_default().to_owned();
    for value in [NewValue::String(value.clone()), NewValue::List(vec![value])] {
        let change = [(EDITED_KEY, value)];
        // `set_keys` refuses what does not read back.
        set_keys(b"", &change).expect("any text can be written");
        if let Ok(edited) = set_keys(bytes, &change) {
            assert_eq!(other_keys(&edited), other_keys(bytes));
        }
    }
});

fn try_every_reader(node: Node) {
    if node.is_map() {
        node.known_keys(&["main-world", "limits"]);
        node.entries().into_iter().for_each(|(_, child)| try_every_reader(child));
    } else if node.is_list() {
        node.items().into_iter().for_each(try_every_reader);
        node.lines();
    } else {
        let _ = (node.boolean(), node.integer_in(0..100), node.number(), node.one_of(&["flat", "empty"]));
        for field in node.fields(':') {
            let _ = (field.boolean(), field.integer(), field.number_in(0.0..1.0));
        }
    }
}

fn other_keys(bytes: &[u8]) -> Vec<(String, String)> {
    let document = Document::parse("a.yml", bytes);
    let others = document.root().entries().into_iter().filter(|&(key, _)| key != EDITED_KEY);
    others.map(|(key, node)| (key.to_owned(), contents(node))).collect()
}

fn contents(node: Node) -> String {
    if node.is_map() {
        format!(
            "{{{}}}",
            node.entries().iter().map(|&(key, child)| format!("{key:?}{}", contents(child))).collect::<String>()
        )
    } else if node.is_list() {
        format!("[{}]", node.items().into_iter().map(contents).collect::<String>())
    } else {
        format!("{:?}", node.string())
    }
}
