//! The commands that exist now: the host's, those of the plugins, and the plugins' aliases.

use std::{collections::BTreeSet, sync::Arc};

use mortar_runtime::Runtime;

use super::{Sender, builtin, syntax::Syntax, tokens};

/// Lists the host's commands, then those of each plugin.
pub fn syntaxes(runtime: &Runtime) -> Vec<Arc<Syntax>> {
    let of_plugins = runtime.plugins().flat_map(|(owner, plugin)| {
        plugin.record.registrations.commands.values().map(move |command| Arc::new(Syntax::of_plugin(owner, command)))
    });
    let is_taken = |root: &str| runtime.plugins().any(|(_, plugin)| plugin.command_roots().any(|taken| taken == root));
    builtin::all().filter(|syntax| !(syntax.yields_to_plugins && is_taken(syntax.root()))).chain(of_plugins).collect()
}

/// Lists the first words of the commands that a sender may use, aliases included.
pub fn roots_for(runtime: &Runtime, sender: Sender) -> Vec<String> {
    let permitted = syntaxes(runtime).into_iter().filter(|syntax| sender.may_use(runtime.universe(), syntax));
    let mut roots: BTreeSet<String> = permitted.map(|syntax| syntax.root().to_owned()).collect();
    let root_of = |path: &str| path.split(' ').next().unwrap_or_default().to_owned();
    for (alias, target) in runtime.plugins().flat_map(|(_, plugin)| &plugin.record.registrations.aliases) {
        roots.extend(roots.contains(&root_of(target)).then(|| root_of(alias)));
    }
    roots.into_iter().collect()
}

/// Expands the alias that a line starts with. It does so twice, so that a long name of a command's root works with the
/// aliases under it.
pub fn without_aliases(runtime: &Runtime, line: &str) -> String {
    let mut line = line.to_owned();
    for _ in 0..2 {
        let aliases = runtime.plugins().flat_map(|(_, plugin)| &plugin.record.registrations.aliases);
        let matching =
            aliases.filter_map(|(alias, target)| Some((alias.len(), target, tokens::after_words(&line, alias)?)));
        if let Some((_, target, rest)) = matching.max_by_key(|&(length, ..)| length) {
            line = format!("{target}{rest}");
        }
    }
    line
}
