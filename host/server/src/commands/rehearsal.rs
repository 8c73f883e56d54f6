//! Finding out whether a line would run, without running it.

use anyhow::{Result, ensure};
use mortar_data::{Effect, Enchantment, EntityKind, GameRule, ItemStack, Sound, parse_text_component};
use mortar_runtime::{
    Output, Runtime,
    wit::{Kind, Problem},
};

use super::{
    MOST_NESTING, Sender,
    arguments::Argument,
    builtin, catalog,
    parse::parse,
    syntax::{Action, Part},
    tokens,
};

/// Turns a plugin's line to check into a warning, or into nothing if the line would run. Other outputs pass.
pub(crate) fn answer_check(runtime: &Runtime, output: Output) -> Option<Output> {
    let Output::LineToCheck { plugin, line, place } = output else { return Some(output) };
    let cause = rehearse(runtime, Sender { is_rehearsal: true, ..Sender::PLUGIN }, &line).err()?.to_string();
    let message = format!("the command `{line:.80}` will not run: {}", cause.lines().next().unwrap_or_default());
    Some(Output::Problem { plugin: Some(plugin), problem: Problem { message, ..place } })
}

fn rehearse(runtime: &Runtime, sender: Sender, line: &str) -> Result<()> {
    ensure!(sender.nesting <= MOST_NESTING, "a line nests at most {MOST_NESTING} commands");
    let (line, syntaxes) = catalog::resolve(runtime, line.trim().trim_start_matches('/'));
    let (syntax, arguments) = parse(runtime, sender, syntaxes, &line, &tokens::split(&line))?;
    let parameters =
        syntax.parts.iter().filter_map(|part| if let Part::Parameter(it) = part { Some(it) } else { None });
    let inner = Sender { nesting: sender.nesting + 1, ..sender };
    // The grammar takes these as words, and leaves them to the handlers.
    for (parameter, argument) in parameters.zip(arguments).filter(|_| matches!(syntax.action, Action::Builtin(_))) {
        let Argument::Text(text) = argument else { continue };
        match if let Kind::Suggested(list) = &parameter.kind { list } else { &parameter.name }.as_str() {
            "item" if syntax.root() == "clear" => drop(builtin::ItemFilter::parse(&text)?),
            "item" => drop(ItemStack::parse(&text, 1)?),
            "effect" => drop(Effect::parse(&text)?),
            "enchantment" => drop(Enchantment::parse(&text)?),
            "entity" => drop(EntityKind::parse(&text)?),
            "particle" => drop(builtin::particle_in(&text)?),
            "rule" => drop(GameRule::parse_any(&text)?),
            "sound" => drop(Sound::parse(&text)?),
            "json" => drop(parse_text_component(&text)?),
            "command" if syntax.root() != "help" => rehearse(runtime, inner, &text)?,
            "steps" => {
                let (_, command) = builtin::follow_steps(runtime, sender, &text)?;
                command.map_or(Ok(()), |command| rehearse(runtime, inner, command))?;
            }
            _ => {}
        }
    }
    Ok(())
}
