//! The commands that a client knows, and their completion.

use crate::{Frames, Put, generated::ids::parser, packet_ids::play_clientbound as id};

const LITERAL: u8 = 1;
const ARGUMENT: u8 = 2;
const EXECUTABLE: u8 = 1 << 2;
const HAS_SUGGESTIONS: u8 = 1 << 4;
const MAX_SUGGESTIONS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandNode {
    /// The word itself, or an argument's name as the client shows it.
    pub name: String,
    pub kind: NodeKind,
    /// The line may end here.
    pub executable: bool,
    pub children: Vec<CommandNode>,
}

/// The client asks the server to complete any argument. It shows in red what does not fit, but sends it all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Literal,
    /// Letters, digits and `_-.+`: not a selector, a `~` or a namespaced name.
    Word,
    /// A word, or a phrase in quotes.
    Phrase,
    /// The rest of the line, whatever it holds.
    Rest,
}

/// Replaces every command that the client knows.
pub fn declare_commands(frames: &mut Frames, commands: &[CommandNode]) {
    // Breadth first, so that each node's children have consecutive indices. The root is index 0.
    let mut nodes: Vec<&CommandNode> = commands.iter().collect();
    let mut visited = 0;
    while let Some(&node) = nodes.get(visited) {
        nodes.extend(&node.children);
        visited += 1;
    }
    let mut next_index = 1;
    let mut indices = |count: usize| {
        next_index += count;
        next_index - count..next_index
    };
    frames.packet(id::DECLARE_COMMANDS, |out| {
        out.count(nodes.len() + 1).u8(0).list(indices(commands.len()), Put::count);
        for node in nodes {
            put_node(out, node, indices(node.children.len()));
        }
        out.count(0)
    });
}

/// Answers [`Play::TabComplete`](crate::serverbound::Play::TabComplete). A suggestion replaces the request's `text`
/// from the byte offset `start` to its end.
pub fn suggestions(frames: &mut Frames, transaction: i32, text: &str, start: usize, suggestions: &[impl AsRef<str>]) {
    let (kept, replaced) = text.split_at_checked(start).unwrap_or((text, ""));
    let has_tooltip = false;
    frames.packet(id::TAB_COMPLETE, |out| {
        out.var_int(transaction).count(kept.encode_utf16().count()).count(replaced.encode_utf16().count());
        out.list(suggestions.iter().take(MAX_SUGGESTIONS), |out, text| out.string(text.as_ref()).bool(has_tooltip))
    });
}

fn put_node(out: &mut Vec<u8>, node: &CommandNode, children: std::ops::Range<usize>) {
    let string_type = match node.kind {
        NodeKind::Literal => None,
        NodeKind::Word => Some(0),
        NodeKind::Phrase => Some(1),
        NodeKind::Rest => Some(2),
    };
    let kind = if string_type.is_some() { ARGUMENT | HAS_SUGGESTIONS } else { LITERAL };
    out.u8(kind | if node.executable { EXECUTABLE } else { 0 }).list(children, Put::count).string(&node.name);
    if let Some(string_type) = string_type {
        out.var_int(parser::BRIGADIER_STRING).var_int(string_type).vanilla_name("ask_server");
    }
}
