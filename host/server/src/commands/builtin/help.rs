use anyhow::{Result, bail};
use mortar_runtime::Runtime;

use super::TOPICS;
use crate::{
    Outcome,
    commands::{
        Call,
        arguments::plugin_named,
        catalog::{syntaxes, without_aliases},
        syntax::{Action, Syntax},
    },
    markup,
};

/// Lists the one command `help`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("help [command:rest]", "Lists the commands, or explains one or a plugin's", help)
            .for_everyone(),
    ]
}

fn help(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let Some(topic) = call.optional_arg::<String>() else { return Ok(Outcome::new(overview(runtime, call))) };
    let topic = without_aliases(runtime, topic.trim_start_matches('/')).to_lowercase();
    let wanted: Vec<&str> = topic.split_whitespace().collect();
    let (mut syntaxes, plugin) = (syntaxes(runtime), plugin_named(runtime, &topic).ok());
    syntaxes.retain(|syntax| {
        let is_of_plugin = matches!(syntax.action, Action::Plugin(owner) if Some(owner) == plugin);
        let is_wanted = is_of_plugin || syntax.words().collect::<Vec<_>>().starts_with(&wanted);
        is_wanted && call.sender.may_use(runtime, syntax)
    });
    if syntaxes.is_empty() {
        bail!("there is no command `{topic:.80}`; `help` lists them");
    }
    let lines = syntaxes.iter().map(|syntax| format!("&e{}&r\n    {}&r", markup::escape(&syntax.usage()), syntax.help));
    Ok(Outcome::new(lines.collect::<Vec<_>>().join("\n")))
}

fn overview(runtime: &Runtime, call: &Call) -> String {
    let roots = |syntaxes: &mut dyn Iterator<Item = &Syntax>| {
        let permitted = syntaxes.filter(|syntax| call.sender.may_use(runtime, syntax));
        let mut roots: Vec<String> = permitted.map(|syntax| syntax.root().to_owned()).collect();
        roots.dedup();
        roots.join(", ")
    };
    let present = syntaxes(runtime);
    let is_free = |syntax: &&std::sync::Arc<Syntax>| present.iter().any(|other| std::sync::Arc::ptr_eq(other, syntax));
    let mut groups: Vec<(&str, String)> = TOPICS
        .iter()
        .map(|(heading, commands)| (*heading, roots(&mut commands.iter().filter(is_free).map(|syntax| &**syntax))))
        .collect();
    for (owner, plugin) in runtime.plugins() {
        let commands = plugin.record.registrations.commands.values();
        let commands: Vec<Syntax> = commands.map(|command| Syntax::of_plugin(owner, command)).collect();
        groups.push((plugin.name(), roots(&mut commands.iter())));
    }
    groups.retain(|(_, roots)| !roots.is_empty());
    let width = groups.iter().map(|(heading, _)| heading.len()).max().unwrap_or(0);
    let lines: Vec<String> = groups.iter().map(|(heading, roots)| format!("&7{heading:width$}&r  {roots}")).collect();
    format!("{}\nType &ehelp COMMAND&r for more. Tab completes.", lines.join("\n"))
}
