//! Tab completion. Only a list that a plugin makes on demand calls that plugin, and so needs a turn.

use std::collections::BTreeSet;

use mortar_data::{BlockState, Effect, Enchantment, EntityKind, GameRule, Item, Particle, Sound};
use mortar_runtime::{Runtime, attempts, wit::Kind};
use mortar_world::{OwnerId, Topic};

use super::{
    Sender,
    catalog::{resolve, without_host_prefix},
    syntax::{Action, Part, Syntax, width_of},
    tokens::{self, Token},
};

/// No block has this name, so where it could be typed, an item is expected.
const AN_ITEM: &str = "iron_sword";

/// What the last word of a line could become.
pub struct Completion {
    /// The word starts at this byte.
    pub start: usize,
    sender: Sender,
    line: String,
    /// Only options that start with this are offered.
    typed: String,
    options: BTreeSet<String>,
    /// These plugins may have more options, in their lists of these names.
    lists: BTreeSet<(OwnerId, String)>,
}

/// Finds what the last word of a line could become, as far as that takes no call of a plugin.
pub fn complete(runtime: &Runtime, sender: Sender, line: &str) -> Completion {
    let slashes = line.len() - line.trim_start().trim_start_matches('/').len();
    let unfinished = tokens::split(&line[slashes..]).pop().filter(|token| slashes + token.end == line.len());
    let start = unfinished.map_or(line.len(), |token| slashes + token.start);
    let typed = line[start..].to_lowercase().trim_start_matches("minecraft:").to_owned();
    let (options, lists) = Default::default();
    let mut completion = Completion { start, sender, line: line[slashes..].to_owned(), typed, options, lists };
    match without_host_prefix(&line[start..]).filter(|_| start == slashes) {
        Some(root) => {
            let prefix = &line[start..line.len() - root.len()];
            completion.add_words_after(runtime, sender, prefix);
            completion.typed = line[start..].to_lowercase();
            completion.options = completion.options.iter().map(|root| format!("{prefix}{root}")).collect();
        }
        None => completion.add_words_after(runtime, sender, &line[slashes..start]),
    }
    if let Some((item, _)) = line[start..].split_once('[')
        && Item::find(item).is_some_and(|item| [item.name(), AN_ITEM].iter().all(|it| completion.options.contains(*it)))
    {
        completion.options = mortar_data::complete_item(&line[start..]).into_iter().collect();
        completion.typed.clear();
    }
    completion
}

impl Completion {
    /// Says whether [`with_plugins`](Self::with_plugins) would call any.
    pub fn needs_plugins(&self) -> bool {
        !self.lists.is_empty()
    }

    /// Adds the words that plugins make on demand.
    pub fn with_plugins(mut self, runtime: &mut Runtime) -> Self {
        for (owner, list) in &self.lists {
            self.options.extend(attempts::complete(runtime, *owner, self.sender.player, list, &self.line));
        }
        self
    }

    /// Lists the words that fit, in order.
    pub fn words(&self) -> Vec<String> {
        let fits = |word: &&String| word.to_lowercase().starts_with(&self.typed) && !word.contains(char::is_control);
        self.options.iter().filter(fits).cloned().collect()
    }

    fn add_words_after(&mut self, runtime: &Runtime, sender: Sender, finished: &str) {
        let (finished, syntaxes) = resolve(runtime, finished);
        let tokens = tokens::split(&finished);
        for syntax in syntaxes.iter().filter(|syntax| sender.may_use(runtime, syntax)) {
            match next_part(syntax, &tokens) {
                Some((Part::Word(word), _)) => drop(self.options.insert(word.clone())),
                Some((Part::Parameter(parameter), taken)) => match (&parameter.kind, &syntax.action) {
                    (Kind::Rest, Action::Builtin(_))
                        if parameter.name == "command" && sender.nesting < super::MOST_NESTING =>
                    {
                        let inner = tokens.get(taken).map_or("", |token| &finished[token.start..]);
                        self.add_words_after(runtime, Sender { nesting: sender.nesting + 1, ..sender }, inner);
                    }
                    (Kind::Rest, Action::Builtin(_))
                        if parameter.name == "steps" && sender.nesting < super::MOST_NESTING =>
                    {
                        match tokens.iter().find(|token| token.text == "run") {
                            Some(run) => {
                                let inner = Sender { nesting: sender.nesting + 1, ..sender };
                                self.add_words_after(runtime, inner, finished[run.end..].trim_start());
                            }
                            None => self.options.extend(words_of_execute(runtime, &tokens, &syntax.action)),
                        }
                    }
                    (kind, action) => {
                        self.options.extend(suggestions(runtime, kind, action));
                        if let (Kind::Suggested(list), &Action::Plugin(owner)) = (kind, action)
                            && runtime.plugin(owner).wants(Topic::Completions)
                        {
                            self.lists.insert((owner, list.clone()));
                        }
                    }
                },
                None => {}
            }
        }
    }
}

fn words_of_execute(runtime: &Runtime, tokens: &[Token<'_>], action: &Action) -> Vec<String> {
    let words: &[&str] = match tokens.last().map_or("", |token| token.text) {
        "as" | "at" | "entity" => return suggestions(runtime, &Kind::Targets, action),
        "in" => return suggestions(runtime, &Kind::WorldName, action),
        "if" | "unless" => &["block", "entity"],
        "positioned" | "rotated" | "facing" | "block" => &["~"],
        _ => &["as", "at", "facing", "if", "in", "positioned", "rotated", "run", "unless"],
    };
    words.iter().map(|&word| word.to_owned()).collect()
}

fn suggestions(runtime: &Runtime, kind: &Kind, action: &Action) -> Vec<String> {
    let universe = runtime.universe();
    let players = || universe.players.online().map(|player| universe.entities.player_name(player));
    let words: Vec<&str> = match (kind, action) {
        (Kind::Choice(choices), _) => choices.iter().map(String::as_str).collect(),
        (Kind::Player, _) => players().collect(),
        (Kind::Targets, _) => players().chain(["@a", "@e", "@n", "@p", "@r", "@s"]).collect(),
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
            "enchantment" => Enchantment::names().collect(),
            "particle" => Particle::names().collect(),
            "sound" => Sound::names().collect(),
            "rule" => GameRule::NAMES.to_vec(),
            "group" => universe.players.access().groups.keys().map(String::as_str).collect(),
            "permission" => return super::builtin::known_permissions(runtime).into_keys().collect(),
            "generator" => mortar_runtime::generators::names(runtime),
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
