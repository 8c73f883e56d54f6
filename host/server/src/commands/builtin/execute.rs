//! `execute`, which runs a line as other entities and at other places.

use anyhow::{Result, bail, ensure};
use mortar_data::{BlockPos, BlockState};
use mortar_runtime::Runtime;
use mortar_world::{Index, Location};
use serde_json::json;

use crate::{
    Outcome,
    commands::{Call, Sender, Services, coordinates, execute_typed, selectors::selector, syntax::Syntax, tokens},
};

/// One typed line runs its command at most this often, however it nests.
const MOST_RUNS: usize = 1_024;
/// Its selectors look at no more entities than this in all.
const MOST_ENTITIES_SEARCHED: usize = 4_000_000;
const MOST_STEPS: usize = 32;
const MOST_ANSWERS_SHOWN: usize = 20;
const FORMS: &str = "as TARGETS, at TARGETS, in WORLD, positioned X Y Z, positioned as TARGETS, rotated YAW PITCH, \
    rotated as TARGETS, facing X Y Z, if|unless entity TARGETS, if|unless block X Y Z BLOCK, and run COMMAND";

/// Lists the one command `execute`.
pub fn commands() -> Vec<Syntax> {
    let help =
        "Takes steps such as `as @a`, `at @s`, `in WORLD`, `positioned X Y Z` and `if entity @p`, then `run COMMAND`";
    vec![Syntax::admin("execute <steps:rest>", help, execute)]
}

fn execute(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let steps: String = call.arg()?;
    // A mistake is told even when an earlier step has left nobody.
    follow_steps(services.runtime, Sender { is_rehearsal: true, ..call.sender }, &steps)?;
    let (senders, command) = follow_steps(services.runtime, call.sender, &steps)?;
    let Some(command) = command else {
        ensure!(!senders.is_empty(), "the test failed");
        return Ok(Outcome::new("The test passed").with_data(json!({ "count": senders.len() })));
    };
    let (runs, nesting) = (call.sender.runs * senders.len(), call.sender.nesting + 1);
    if runs > 1 {
        check_search(services.runtime, runs * (command.matches('@').count() - command.matches("@s").count()))?;
    }
    let mut outcomes: Vec<Outcome> = senders
        .into_iter()
        .map(|sender| execute_typed(services, Sender { runs, nesting, ..sender }, command))
        .collect();
    if let [_] = outcomes[..] {
        return Ok(outcomes.remove(0));
    }
    let count = outcomes.iter().filter(|outcome| outcome.ok).count();
    let mut texts: Vec<&str> = outcomes.iter().map(|it| it.text.as_str()).filter(|text| !text.is_empty()).collect();
    texts.dedup();
    let text = texts[..texts.len().min(MOST_ANSWERS_SHOWN)].join("\n");
    Ok(match (outcomes.len(), count) {
        (0, _) => Outcome::new("Nothing ran, since no entity or test fitted").with_data(json!({ "count": 0 })),
        (_, 0) => Outcome::failure(text),
        _ => Outcome::new(text).with_data(json!({ "count": count })),
    })
}

/// Returns the senders that the steps lead to, and the command after `run` if there is one.
pub fn follow_steps<'a>(runtime: &Runtime, sender: Sender, steps: &'a str) -> Result<(Vec<Sender>, Option<&'a str>)> {
    let tokens = tokens::split(steps);
    let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    // As in the game, `as` changes who acts, and not where.
    let mut senders = vec![Sender { origin: Some(sender.location_in(runtime.universe())), ..sender }];
    let (mut next, mut searches, mut ends_in_test) = (0, 0, false);
    for _ in 0..MOST_STEPS {
        let length = match words[next..] {
            [] if ends_in_test => return Ok((senders, None)),
            ["run", _, ..] => return Ok((senders, Some(&steps[tokens[next + 1].start..]))),
            ["as" | "at" | "in", _, ..] => 2,
            ["positioned", "as", _, ..] | ["rotated", _, _, ..] | ["if" | "unless", "entity", _, ..] => 3,
            ["positioned" | "facing", _, _, _, ..] => 4,
            ["if" | "unless", "block", _, _, _, _, ..] => 6,
            [] | ["run"] => bail!("`execute` ends with `run COMMAND`, or with a test"),
            [word, ..] => bail!("`execute` has no such step as `{word:.40}` here. It has {FORMS}"),
        };
        let step = &words[next..next + length];
        searches +=
            sender.runs * senders.len() * step.iter().filter(|it| it.starts_with('@') && !it.starts_with("@s")).count();
        check_search(runtime, searches)?;
        let mut after = Vec::new();
        for &before in &senders {
            after.extend(take_step(runtime, before, step)?);
            ensure!(sender.runs * after.len() <= MOST_RUNS, "one line runs its command at most {MOST_RUNS} times");
        }
        if !sender.is_rehearsal {
            senders = after;
        }
        (next, ends_in_test) = (next + length, matches!(step[0], "if" | "unless"));
    }
    bail!("`execute` takes fewer than {MOST_STEPS} steps")
}

fn check_search(runtime: &Runtime, searches: usize) -> Result<()> {
    let searched = searches.saturating_mul(runtime.universe().entities.count());
    ensure!(
        searched <= MOST_ENTITIES_SEARCHED,
        "one line looks at {MOST_ENTITIES_SEARCHED} entities at most; pick fewer"
    );
    Ok(())
}

fn take_step(runtime: &Runtime, sender: Sender, step: &[&str]) -> Result<Vec<Sender>> {
    let universe = runtime.universe();
    let (entities, here) = (&universe.entities, sender.location_in(universe));
    // `in WORLD` keeps its hold on selectors only while the line stays in that world.
    let at = |origin: Location| Sender {
        origin: Some(origin),
        world: sender.world.filter(|&it| it == origin.world),
        ..sender
    };
    let for_each = |targets: &str, change: &dyn Fn(Index) -> Sender| -> Result<Vec<Sender>> {
        let selector = selector(runtime, sender, targets)?;
        let picked = if sender.is_rehearsal { Vec::new() } else { entities.select(&selector) };
        // Each gets chance of its own, so that `@r` differs between them.
        Ok(picked
            .into_iter()
            .map(|it| Sender { chance: mortar_data::mix(sender.chance ^ entities.id(it).0), ..change(it) })
            .collect())
    };
    Ok(match *step {
        ["as", targets] => for_each(targets, &|it| Sender { executor: Some(entities.id(it)), ..sender })?,
        ["at", targets] => for_each(targets, &|it| at(entities.body(it).location()))?,
        ["positioned", "as", targets] => {
            for_each(targets, &|it| at(Location { position: entities.body(it).position, ..here }))?
        }
        ["rotated", "as", targets] => for_each(targets, &|it| {
            at(Location { yaw: entities.body(it).yaw, pitch: entities.body(it).pitch, ..here })
        })?,
        ["rotated", yaw, pitch] => vec![at(coordinates::turned(here, yaw, pitch)?)],
        ["positioned", ..] => vec![at(Location { position: coordinates::position(here, &step[1..])?, ..here })],
        ["facing", ..] => vec![at(coordinates::facing(here, coordinates::position(here, &step[1..])? - here.position))],
        ["in", _] if sender.is_rehearsal => Vec::new(),
        ["in", name] => {
            let name = name.strip_prefix("minecraft:").unwrap_or(name);
            let main = (name == "overworld").then(|| universe.worlds.main());
            let world = universe.worlds.find(name).or(main).map_or_else(|| universe.worlds.named(name), Ok)?;
            vec![at(Location { world, ..here })]
        }
        [test, "entity", targets] => {
            // One who is offline is simply not there.
            let is_absent = !targets.starts_with('@')
                && universe.players.find(targets).is_none()
                && targets.parse::<u64>().is_err();
            let is_there = !is_absent && !for_each(targets, &|_| sender)?.is_empty();
            Vec::from_iter((is_there == (test == "if")).then_some(sender))
        }
        [test, "block", x, y, z, block] => {
            let position = BlockPos::containing(coordinates::position(here, &[x, y, z])?);
            let wanted = BlockState::parse(block)?;
            if sender.is_rehearsal {
                return Ok(Vec::new());
            }
            let blocks = universe.worlds.blocks(here.world)?;
            blocks.check_chunk_open(position.chunk())?;
            Vec::from_iter((is_like(blocks.get(position), wanted, block) == (test == "if")).then_some(sender))
        }
        _ => bail!("`execute` has {FORMS}"),
    })
}

/// Only the properties that were typed have to be the same.
fn is_like(block: BlockState, wanted: BlockState, typed: &str) -> bool {
    let properties = typed.split_once('[').map_or("", |(_, properties)| properties).split(',');
    let mut names = properties.filter_map(|property| Some(property.split_once('=')?.0.trim()));
    block.block() == wanted.block() && names.all(|name| block.property(name) == wanted.property(name))
}
