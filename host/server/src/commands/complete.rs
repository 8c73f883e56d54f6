//! Tab completion. It calls no plugin and changes nothing, so it needs no recording.

use std::collections::BTreeSet;

use mortar_data::{BlockState, Effect, EntityKind, Item};
use mortar_runtime::{Runtime, wit::Kind};

use super::{
    Sender,
    catalog::{syntaxes, without_aliases},
    syntax::{Action, Part, Syntax, width_of},
    tokens::{self, Token},
};

/// No block has this name, so where it could be typed, an item is expected.
const AN_ITEM: &str = "iron_sword";

/// Returns where the last word of a line starts, and what it could become.
pub fn complete(runtime: &Runtime, sender: Sender, line: &str) -> (usize, Vec<String>) {
    let slashes = line.len() - line.trim_start().trim_start_matches('/').len();
    let unfinished = tokens::split(&line[slashes..]).pop().filter(|token| slashes + token.end == line.len());
    let start = unfinished.map_or(line.len(), |token| slashes + token.start);
    let typed = line[start..].to_lowercase();
    let typed = typed.trim_start_matches("minecraft:");
    let mut options = words_after(runtime, sender, &line[slashes..start]);
    if let Some((item, _)) = line[start..].split_once('[')
        && Item::find(item).is_some_and(|item| options.contains(item.name()) && options.contains(AN_ITEM))
    {
        return (start, mortar_data::complete_item(&line[start..]));
    }
    options.retain(|word| word.to_lowercase().starts_with(typed) && !word.contains(char::is_control));
    (start, options.into_iter().collect())
}

fn words_after(runtime: &Runtime, sender: Sender, finished: &str) -> BTreeSet<String> {
    let finished = without_aliases(runtime, finished);
    let tokens = tokens::split(&finished);
    let mut words = BTreeSet::new();
    for syntax in syntaxes(runtime).iter().filter(|syntax| sender.may_use(runtime.universe(), syntax)) {
        match next_part(syntax, &tokens) {
            Some((Part::Word(word), _)) => drop(words.insert(word.clone())),
            Some((Part::Parameter(parameter), taken)) => match (&parameter.kind, &syntax.action) {
                (Kind::Rest, Action::Builtin(_))
                    if parameter.name == "command" && sender.nesting < super::MOST_NESTING =>
                {
                    let inner = tokens.get(taken).map_or("", |token| &finished[token.start..]);
                    words.extend(words_after(runtime, Sender { nesting: sender.nesting + 1, ..sender }, inner));
                }
                (kind, action) => words.extend(suggestions(runtime, kind, action)),
            },
            None => {}
        }
    }
    words
}

fn suggestions(runtime: &Runtime, kind: &Kind, action: &Action) -> Vec<String> {
    let universe = runtime.universe();
    let players = || universe.players.online().map(|player| universe.entities.player_name(player));
    let words: Vec<&str> = match (kind, action) {
        (Kind::Choice(choices), _) => choices.iter().map(String::as_str).collect(),
        (Kind::Player, _) => players().collect(),
        (Kind::Targets, _) => players().chain(["@a", "@e", "@p", "@s"]).collect(),
        (Kind::Position | Kind::BlockPosition, _) => vec!["~"],
        (Kind::Block, _) => BlockState::names().collect(),
        (Kind::WorldName, _) => universe.worlds.iter().map(|(_, world)| world.info.name.as_str()).collect(),
        (Kind::Suggested(list), Action::Plugin(owner)) => {
            let words = runtime.plugin(*owner).record.registrations.suggestions.get(list);
            words.into_iter().flat_map(|words| words.iter()).map(String::as_str).collect()
        }
        (Kind::Suggested(list), Action::Builtin(_)) => match list.as_str() {
            "entity" => EntityKind::names().collect(),
            "item" => Item::names().collect(),
            "effect" => Effect::names().collect(),
            "plugin" => runtime.plugins().map(|(_, plugin)| plugin.name()).collect(),
            _ => players().collect(),
        },
        (Kind::Integer(_) | Kind::Number | Kind::Word | Kind::Rest, _) => Vec::new(),
    };
    words.into_iter().map(str::to_owned).collect()
}

/// Returns the part that the word after `tokens` belongs to, if they fit so far, and how many tokens come before that
/// part.
fn next_part<'a>(syntax: &'a Syntax, tokens: &[Token<'_>]) -> Option<(&'a Part, usize)> {
    let mut taken = 0;
    for (part, _) in syntax.endless_parts() {
        let width = match part {
            Part::Word(word) if tokens.get(taken).is_some_and(|token| !token.text.eq_ignore_ascii_case(word)) => {
                return None;
            }
            Part::Word(_) => 1,
            Part::Parameter(parameter) if matches!(parameter.kind, Kind::Rest) => return Some((part, taken)),
            Part::Parameter(parameter) => width_of(&parameter.kind),
        };
        if taken + width > tokens.len() {
            return Some((part, taken));
        }
        taken += width;
    }
    None
}
