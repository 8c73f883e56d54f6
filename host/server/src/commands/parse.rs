//! Finding the command that a line means, or the best explanation of why it means none.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::{Result, anyhow};
use mortar_data::nearest;
use mortar_runtime::{Runtime, wit::Kind};

use super::{
    Sender,
    arguments::{Argument, argument},
    lacking::advice_for,
    syntax::{Part, Syntax, width_of},
    tokens::Token,
};

/// Why a line does not fit one command.
struct Mismatch {
    /// This many of the line's words did fit.
    progress: usize,
    reason: Reason,
}

enum Reason {
    ExpectedWord(String),
    MissingArgument(String),
    BadArgument(String),
    TooManyWords,
}

pub(super) fn parse(
    runtime: &Runtime,
    sender: Sender,
    mut syntaxes: Vec<Arc<Syntax>>,
    line: &str,
    tokens: &[Token<'_>],
) -> Result<(Arc<Syntax>, Vec<Argument>)> {
    // So that `shop list` is not read as `shop ITEM`.
    syntaxes.sort_by_key(|syntax| std::cmp::Reverse(syntax.words().count()));
    let mut mismatches = Vec::new();
    for syntax in syntaxes {
        match fit(runtime, sender, &syntax, line, tokens) {
            Ok(arguments) => return Ok((syntax, arguments)),
            Err(mismatch) if sender.may_use(runtime, &syntax) || mismatch.progress > 0 => {
                mismatches.push((syntax, mismatch))
            }
            Err(_) => {}
        }
    }
    Err(anyhow!(explain(&mismatches, tokens)))
}

fn fit(
    runtime: &Runtime,
    sender: Sender,
    syntax: &Syntax,
    line: &str,
    tokens: &[Token<'_>],
) -> Result<Vec<Argument>, Mismatch> {
    let (mut arguments, mut progress) = (Vec::new(), 0);
    for (part, may_end) in syntax.endless_parts() {
        let rest = &tokens[progress..];
        if rest.is_empty() && may_end {
            return Ok(arguments);
        }
        let mismatch = |reason| Mismatch { progress, reason };
        match (part, rest.first()) {
            (Part::Word(word), Some(token)) if token.text.eq_ignore_ascii_case(word) => progress += 1,
            (Part::Word(word), _) => return Err(mismatch(Reason::ExpectedWord(word.clone()))),
            (Part::Parameter(parameter), Some(token)) if matches!(parameter.kind, Kind::Rest) => {
                arguments.push(Argument::Text(line[token.start..].to_owned()));
                return Ok(arguments);
            }
            (Part::Parameter(parameter), _) => {
                let words = rest.get(..width_of(&parameter.kind));
                let words = words.ok_or_else(|| mismatch(Reason::MissingArgument(part.label())))?;
                let argument = argument(runtime, sender, parameter, words);
                arguments.push(argument.map_err(|cause| mismatch(Reason::BadArgument(cause.to_string())))?);
                progress += words.len();
            }
        }
    }
    if progress == tokens.len() { Ok(arguments) } else { Err(Mismatch { progress, reason: Reason::TooManyWords }) }
}

/// Speaks for the commands that fitted furthest.
fn explain(mismatches: &[(Arc<Syntax>, Mismatch)], tokens: &[Token<'_>]) -> String {
    let progress = mismatches.iter().map(|(_, mismatch)| mismatch.progress).max().unwrap_or(0);
    let furthest: Vec<_> = mismatches.iter().filter(|(_, mismatch)| mismatch.progress == progress).collect();
    let (mut expected, mut missing, mut causes) = (BTreeSet::new(), None, Vec::new());
    for (_, mismatch) in &furthest {
        match &mismatch.reason {
            Reason::ExpectedWord(word) => drop(expected.insert(word.as_str())),
            Reason::MissingArgument(label) => drop(missing.get_or_insert(format!("{label} is missing"))),
            Reason::BadArgument(cause) if !causes.contains(&cause.as_str()) => causes.push(cause),
            Reason::BadArgument(_) | Reason::TooManyWords => {}
        }
    }
    // What is wrong with the words that are there says more than what another form lacks.
    let complaint = if causes.is_empty() { missing } else { Some(causes.join(", and ")) };

    let word = tokens.get(progress).map(|token| token.text);
    if complaint.is_none() && !expected.is_empty() {
        let before: Vec<&str> = tokens[..progress].iter().map(|token| token.text).collect();
        let typed = |last: &str| [before.as_slice(), &[last]].concat().join(" ");
        let choices = expected.iter().copied().collect::<Vec<_>>().join(", ");
        if let Some(advice) = advice_for(&typed(word.unwrap_or_default())) {
            return advice;
        }
        // One letter of a very short word is too much of it to be a slip.
        let near = |word: &str| nearest(word, expected).filter(|near| word.len() > 2 || near.len() > 2);
        return match word.map(|word| (typed(&format!("{word:.40}")), near(word))) {
            Some((wrong, Some(near))) => format!("unknown command `{wrong}`; did you mean `{}`?", typed(near)),
            Some((wrong, None)) if progress == 0 => format!("unknown command `{wrong}`; `help` lists them"),
            Some((wrong, None)) => {
                format!("unknown command `{wrong}`; after `{}` comes one of: {choices}", before.join(" "))
            }
            None if progress == 0 => "type a command; `help` lists them".to_owned(),
            None => format!("after `{}` comes one of: {choices}", before.join(" ")),
        };
    }
    let complaint = complaint.unwrap_or_else(|| format!("`{:.40}` is one word too many", word.unwrap_or_default()));
    let usages: Vec<String> = furthest.iter().take(4).map(|(syntax, _)| syntax.usage()).collect();
    format!("{complaint}\nusage: {}", usages.join("\n   or: "))
}
