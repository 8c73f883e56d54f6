//! Asking plugins before something happens.

use std::{cmp::Reverse, collections::BTreeMap};

use mortar_rules::{building, combat, mobs};
use mortar_world::{Clicked, Damage, Involved, OwnerId, Request};
use wasmtime::Store;

use crate::{
    Runtime, Status,
    bindings::{
        exports::mortar::plugin::{damage_hooks::DamageVerdict, interact_hooks},
        mortar::plugin::types::Verdict,
    },
    context::Context,
    plugin_state::Topic,
    sandbox::Exports,
};

/// This many requests may wait for each plugin that asks or whose entities are hit, and as many for the rest of the
/// game.
const MOST_WAITING_REQUESTS: usize = 20_000;

/// Settles the requests that wait now, and says whether there were any that could be.
pub(crate) fn settle_requests(runtime: &mut Runtime, postponed: &mut Vec<(Request, Involved)>) -> bool {
    let mut settled_any = false;
    for _ in 0..runtime.core.universe.events.waiting_requests() {
        let Some((request, involved)) = runtime.core.universe.events.next_request() else { break };
        let judges = judges(runtime, &request, &involved);
        // Waiting is better than deciding without a judge, or running one out of fuel with a flood of requests.
        if judges.iter().any(|&judge| runtime.plugin(judge).is_running() && !runtime.has_spare_budget(judge)) {
            postponed.push((request, involved));
        } else {
            settle_request(runtime, request, involved, &judges);
            settled_any = true;
        }
    }
    settled_any
}

/// Keeps requests for the next turn, ahead of newer ones. Too many from one source are refused instead.
pub(crate) fn queue_again(runtime: &mut Runtime, mut requests: Vec<(Request, Involved)>) {
    let universe = &mut runtime.core.universe;
    requests.extend(std::iter::from_fn(|| universe.events.next_request()));
    let mut counts = BTreeMap::<Option<OwnerId>, usize>::new();
    for (request, involved) in requests {
        let [_, entity_owner, _] = involved.owners;
        let count = counts.entry(involved.author.or(entity_owner)).or_default();
        *count += 1;
        match request {
            _ if *count <= MOST_WAITING_REQUESTS => universe.events.request(request, involved),
            Request::Damage(hit) => combat::settle_damage(universe, hit, false, involved),
            Request::Break(change) => building::settle_break(universe, change, false, involved),
            Request::Place(change) => building::settle_place(universe, change, false, involved),
            Request::Interact(_) | Request::Target { .. } => {}
        }
    }
}

/// Lists the plugins whose hooks have a say, in the order that they are asked.
fn judges(runtime: &Runtime, request: &Request, involved: &Involved) -> Vec<OwnerId> {
    let topic = match request {
        Request::Damage(_) => Topic::DamageHook,
        Request::Break(_) => Topic::BreakHook,
        Request::Place(_) => Topic::PlaceHook,
        Request::Interact(_) => Topic::InteractHook,
        Request::Target { .. } => Topic::TargetHook,
    };
    let present = runtime.plugins().filter(|(_, plugin)| plugin.record.status != Status::DisabledByAdmin);
    let mut judges: Vec<(i32, OwnerId)> =
        present.filter_map(|(owner, plugin)| Some((plugin.interest(owner, topic, involved)?, owner))).collect();
    judges.sort_by_key(|&(priority, _)| Reverse(priority));
    judges.into_iter().map(|(_, owner)| owner).collect()
}

fn settle_request(runtime: &mut Runtime, request: Request, involved: Involved, judges: &[OwnerId]) {
    match request {
        Request::Damage(mut hit) => {
            runtime.core.is_players_own_hit = hit.is_players_own;
            let allowed = combat::can_be_hurt(&runtime.core.universe.entities, runtime.core.universe.clock, hit.target)
                && judge_damage(runtime, judges, &mut hit);
            runtime.core.is_players_own_hit = false;
            combat::settle_damage(&mut runtime.core.universe, hit, allowed, involved);
        }
        Request::Break(change) => {
            let allowed =
                building::can_break(&runtime.core.universe.worlds, &runtime.core.universe.entities, &change, &involved)
                    && all_allow(runtime, judges, "allow-break", |exports, store| {
                        exports.block_hooks()?.call_allow_break(store, change.into())
                    });
            building::settle_break(&mut runtime.core.universe, change, allowed, involved);
        }
        Request::Place(change) => {
            let allowed =
                building::can_place(&runtime.core.universe.worlds, &runtime.core.universe.entities, &change, &involved)
                    && all_allow(runtime, judges, "allow-place", |exports, store| {
                        exports.block_hooks()?.call_allow_place(store, change.into())
                    });
            building::settle_place(&mut runtime.core.universe, change, allowed, involved);
        }
        Request::Target { mob, target } => {
            let allowed = mobs::can_target(&runtime.core.universe.entities, mob, target)
                && all_allow(runtime, judges, "allow-target", |exports, store| {
                    exports.target_hooks()?.call_allow_target(store, mob.0, target.0)
                });
            mobs::settle_target(&mut runtime.core.universe.entities, mob, target, allowed);
        }
        Request::Interact(click) => {
            let interaction = interact_hooks::Interaction {
                player: click.player.0,
                in_world: click.world.0,
                target: match click.target {
                    Clicked::Block(hit) => interact_hooks::Clicked::Block(hit.position.into()),
                    Clicked::Air => interact_hooks::Clicked::Air,
                    Clicked::Entity(id) => interact_hooks::Clicked::Entity(id.0),
                },
                held: click.held.as_ref().map(Into::into),
            };
            let allowed = all_allow(runtime, judges, "allow-interaction", |exports, store| {
                exports.interact_hooks()?.call_allow_interaction(store, &interaction)
            });
            building::settle_interaction(&mut runtime.core.universe, &click, allowed);
        }
    }
}

fn judge_damage(runtime: &mut Runtime, judges: &[OwnerId], hit: &mut Damage) -> bool {
    judges.iter().all(|&judge| {
        let mut amount = hit.amount;
        let verdict = ask(runtime, judge, "allow-damage", |exports, store| {
            match exports.damage_hooks()?.call_allow_damage(store, &(&*hit).into())? {
                DamageVerdict::Deny => return Ok(Verdict::Deny),
                DamageVerdict::Allow => {}
                DamageVerdict::Change(new) if new.is_finite() && new >= 0.0 => amount = new,
                DamageVerdict::Change(new) => wasmtime::bail!("it changed a hit's amount to {new}"),
            }
            Ok(Verdict::Allow)
        });
        hit.amount = if verdict.is_some() { amount } else { hit.amount };
        counts_as_allowing(runtime, judge, verdict)
    })
}

fn all_allow(
    runtime: &mut Runtime,
    judges: &[OwnerId],
    what: &str,
    hook: impl Fn(&Exports, &mut Store<Context>) -> wasmtime::Result<Verdict>,
) -> bool {
    judges.iter().all(|&judge| {
        let verdict = ask(runtime, judge, what, &hook);
        counts_as_allowing(runtime, judge, verdict)
    })
}

/// Calls one plugin's hook. Returns `None` if the plugin could not answer.
fn ask(
    runtime: &mut Runtime,
    judge: OwnerId,
    what: &str,
    hook: impl FnOnce(&Exports, &mut Store<Context>) -> wasmtime::Result<Verdict>,
) -> Option<Verdict> {
    if runtime.can_be_called(judge) { runtime.call(judge, what, hook) } else { None }
}

fn counts_as_allowing(runtime: &Runtime, judge: OwnerId, verdict: Option<Verdict>) -> bool {
    verdict.map_or(!runtime.plugin(judge).record.manifest.denies_on_failure, |verdict| verdict == Verdict::Allow)
}
