//! The reader as its callers see it, in one test binary.

mod editing;
mod limits;
mod mistakes;
mod random;
mod spellings;

use mortar_config::{Document, Node};

fn parse(text: &str) -> Document {
    Document::parse("a.yml", text.as_bytes())
}

fn problems(document: &Document) -> Vec<String> {
    document.problems().iter().map(ToString::to_string).collect()
}

fn text<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document.root().get(key)?.string()
}

fn texts(nodes: Vec<Node<'_>>) -> Vec<&str> {
    nodes.into_iter().filter_map(Node::string).collect()
}
