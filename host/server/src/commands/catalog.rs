//! The commands that exist now: the host's, those of the plugins, and the plugins' aliases.

use std::{collections::BTreeSet, sync::Arc};

use mortar_runtime::{PluginState, Runtime, attempts::Typed};

use super::{
    MOST_NESTING, Sender, builtin,
    syntax::{Syntax, width_of},
    tokens,
};

/// With this before it, a line means the host's command, even if a plugin has taken the name.
const HOST_PREFIX: &str = "mortar:";
/// Files that were written for other servers ask for the same with this one.
const GAME_PREFIX: &str = "minecraft:";
/// The game has these second names for its commands.
const HOST_ALIASES: [(&str, &str); 4] = [("teleport", "tp"), ("tell", "msg"), ("w", "msg"), ("experience", "xp")];

/// Lists the host's commands whose names no plugin has taken, then those of each plugin.
pub fn syntaxes(runtime: &Runtime) -> Vec<Arc<Syntax>> {
    let of_plugins = runtime.plugins().flat_map(|(owner, plugin)| {
        plugin.record.registrations.commands.values().map(move |command| Arc::new(Syntax::of_plugin(owner, command)))
    });
    let taken = taken_roots(runtime);
    builtin::all().filter(|syntax| !taken.contains(syntax.root())).chain(of_plugins).collect()
}

/// Returns a line as it is to be parsed, and the commands that it may mean.
pub fn resolve(runtime: &Runtime, line: &str) -> (String, Vec<Arc<Syntax>>) {
    match without_host_prefix(line) {
        Some(line) => (without_host_alias(line), builtin::all().collect()),
        None => (without_aliases(runtime, line), syntaxes(runtime)),
    }
}

/// Returns the rest of a line that asks for one of the host's commands by its long name.
pub fn without_host_prefix(line: &str) -> Option<&str> {
    [HOST_PREFIX, GAME_PREFIX].into_iter().find_map(|prefix| {
        let (start, rest) = line.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    })
}

fn without_host_alias(line: &str) -> String {
    let expanded = |(alias, root): (&str, &str)| Some(format!("{root}{}", tokens::after_words(line, alias)?));
    HOST_ALIASES.into_iter().find_map(expanded).unwrap_or_else(|| line.to_owned())
}

/// Lists the first words of the commands that a sender may use, aliases included.
pub fn roots_for(runtime: &Runtime, sender: Sender) -> Vec<String> {
    let permitted = syntaxes(runtime).into_iter().filter(|syntax| sender.may_use(runtime, syntax));
    let mut roots: BTreeSet<String> = permitted.map(|syntax| syntax.root().to_owned()).collect();
    for (alias, target) in runtime.plugins().flat_map(|(_, plugin)| aliases_of(plugin)) {
        roots.extend(roots.contains(root_of(target)).then(|| root_of(alias).to_owned()));
    }
    let taken = taken_roots(runtime);
    for (alias, root) in HOST_ALIASES {
        roots.extend((roots.contains(root) && !taken.contains(alias)).then(|| alias.to_owned()));
    }
    let displaced = builtin::all().filter(|syntax| taken.contains(syntax.root()) && sender.may_use(runtime, syntax));
    roots.extend(displaced.map(|syntax| format!("{HOST_PREFIX}{}", syntax.root())));
    roots.into_iter().collect()
}

/// Says which command a typed line means, and hides its secret arguments. They are hidden even if the line is wrong.
pub fn without_secrets(runtime: &Runtime, line: &str) -> Typed {
    read_typed(runtime, line, 0)
}

fn read_typed(runtime: &Runtime, line: &str, nesting: u8) -> Typed {
    let bare = line.trim().trim_start_matches('/');
    let meant = without_host_prefix(bare).map_or_else(|| without_aliases(runtime, bare), without_host_alias);
    let words = tokens::split(&meant);
    let name = words.first().map_or("", |word| word.text).to_lowercase();
    let inner = match name.as_str() {
        "as" | "in" => words.get(2),
        "execute" => words.iter().skip_while(|word| !word.text.eq_ignore_ascii_case("run")).nth(1),
        _ => None,
    };
    if let Some(inner) = inner {
        let (outer, inner) = meant.split_at(inner.start);
        // A line that nests deeper does not run.
        let inner = (nesting < MOST_NESTING).then(|| read_typed(runtime, inner, nesting + 1));
        let (masked, owner) = inner.map_or(("***".to_owned(), None), |inner| (inner.masked, inner.owner));
        return Typed { name, masked: format!("{outer}{masked}"), owner };
    }
    for (owner, plugin) in runtime.plugins() {
        let registrations = &plugin.record.registrations;
        for (path, &public) in &registrations.secrets {
            let mut typed = words.iter();
            if !path.split(' ').all(|word| typed.next().is_some_and(|it| it.text.eq_ignore_ascii_case(word))) {
                continue;
            }
            let parameters = registrations.commands.get(path).into_iter().flat_map(|command| &command.parameters);
            if let Some(first) = typed.nth(parameters.take(public).map(|parameter| width_of(&parameter.kind)).sum()) {
                return Typed { name, masked: format!("{}***", &meant[..first.start]), owner: Some(owner) };
            }
        }
    }
    Typed { name, masked: bare.to_owned(), owner: None }
}

/// Expands the alias that a line starts with. It does so twice, so that a long name of a command's root works with the
/// aliases under it.
pub fn without_aliases(runtime: &Runtime, line: &str) -> String {
    let mut line = line.to_owned();
    for _ in 0..2 {
        let aliases = runtime.plugins().flat_map(|(_, plugin)| aliases_of(plugin));
        let matching =
            aliases.filter_map(|(alias, target)| Some((alias.len(), target, tokens::after_words(&line, alias)?)));
        if let Some((_, target, rest)) = matching.max_by_key(|&(length, ..)| length) {
            line = format!("{target}{rest}");
        }
    }
    let is_taken = taken_roots(runtime).into_iter().any(|root| tokens::after_words(&line, root).is_some());
    if is_taken { line } else { without_host_alias(&line) }
}

/// An alias never leads to a command of the host's, or it could make an admin run one that they did not type.
fn aliases_of(plugin: &PluginState) -> impl Iterator<Item = (&String, &String)> {
    plugin.record.registrations.aliases.iter().filter(|(_, target)| {
        let root = root_of(target);
        plugin.command_roots().any(|own| own == root) || builtin::all().all(|syntax| syntax.root() != root)
    })
}

fn taken_roots(runtime: &Runtime) -> BTreeSet<&str> {
    runtime.plugins().flat_map(|(_, plugin)| plugin.command_roots()).collect()
}

fn root_of(path: &str) -> &str {
    path.split(' ').next().unwrap_or_default()
}
