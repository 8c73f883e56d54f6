//! Properties that hold for any file. A failure names its seed.

use mortar_config::{Document, NewValue, Node, set_keys};

use crate::{parse, problems, text, texts};

const PIECES: [&str; 44] = [
    "\n",
    "\n",
    "\n",
    "\n  ",
    "\n- ",
    "\r\n",
    " ",
    "  ",
    "\t",
    "a",
    "k",
    "k: ",
    "b: ",
    "é",
    "𝄞",
    "1",
    ",",
    ".",
    ":",
    ": ",
    "- ",
    "-",
    "=",
    "'",
    "\"",
    "\\",
    "#",
    " #",
    "&a",
    "&x ",
    "*x",
    "<<: ",
    "[",
    "]",
    "{",
    "}",
    "|",
    ">",
    "!",
    "? ",
    "%",
    "---",
    "~",
    "minecraft:",
];

#[test]
fn any_file_can_be_read_and_its_problems_lie_within_it() {
    for seed in 0..20_000 {
        let file = Random(seed).text(24);
        let document = parse(&file);
        read_everything(document.root());
        let lines = 1..=file.lines().count().max(1) as u32;
        for problem in document.problems() {
            assert!(problem.line.is_none_or(|line| lines.contains(&line)), "seed {seed}: {file:?}: {problem}");
        }
    }
}

#[test]
fn an_edit_leaves_other_keys_as_they_read() {
    for seed in 0..20_000 {
        let file = format!("b: {}", Random(seed).text(8));
        let Ok(edited) = set_keys(file.as_bytes(), &[("k", NewValue::Integer(9))]) else { continue };
        let (before, after) = (parse(&file), Document::parse("a.yml", &edited));
        assert_eq!(text(&after, "k"), Some("9"), "seed {seed}: {file:?}");
        assert_eq!(text(&after, "b"), text(&before, "b"), "seed {seed}: {file:?}");
    }
}

#[test]
fn any_text_can_be_written_and_read_back() {
    for seed in 0..3000 {
        let value = Random(seed).text(6);
        let changes = [("k", NewValue::String(value.clone())), ("l", NewValue::List(vec![value.clone()]))];
        let edited = set_keys(b"# caf\xE9\nk: 1\n", &changes).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let document = Document::parse("a.yml", &edited);
        assert_eq!(text(&document, "k"), Some(&*value), "seed {seed}");
        assert_eq!(texts(document.root().get("l").unwrap().lines()), [&value], "seed {seed}");
        assert_eq!(problems(&document), [""; 0], "seed {seed}");
    }
}

fn read_everything(node: Node) {
    if node.is_map() {
        node.known_keys(&["a", "b"]);
        node.entries().into_iter().for_each(|(_, child)| read_everything(child));
    } else if node.is_list() {
        node.items().into_iter().for_each(read_everything);
        node.lines().into_iter().filter(|line| !line.is_list() && !line.is_map()).for_each(read_everything);
    } else {
        let _ = (node.boolean(), node.integer(), node.number(), node.fields(':'), node.require("a"));
    }
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn text(&mut self, max_pieces: usize) -> String {
        (0..self.below(max_pieces + 1)).map(|_| PIECES[self.below(PIECES.len())]).collect()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}
