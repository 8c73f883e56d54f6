//! Settling what waits in the queue of requests.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::{BlockPos, ItemStack};
use mortar_rules::{blocks, building, combat, drops, explosions, mobs, protection, spawning, travel, using};
use mortar_world::{
    Alteration, BlockChange, Clicked, Damage, EntityId, Interaction, Involved, ItemUse, Location, Loot, LootSource,
    OwnerId, Request, Universe,
};
use wasmtime::{bail, ensure};

use super::{Panel, alterations, attempts, containers};
use crate::{
    Output, Runtime,
    bindings::{
        exports::mortar::plugin::{
            damage_hooks::DamageVerdict, explosion_hooks::Blast, interact_hooks, loot_hooks, travel_hooks,
        },
        mortar::plugin::types::Verdict,
    },
    imports::{FUEL_PER_SPAWN, stack_fuel},
};

/// This many requests may wait for each plugin that asks, and as many for the rest of the game. As many may wait about a
/// plugin's entities, or one for each if that is more, since a whole horde can fall at once.
const MOST_WAITING_REQUESTS: usize = 20_000;
const MOST_LOOT_STACKS: usize = 64;
/// Each entry of a list that a hook is handed, or returns, costs this much.
const FUEL_PER_ENTRY: usize = 100;

/// Settles the requests that wait now, and says whether there were any that could be.
pub(crate) fn settle_requests(runtime: &mut Runtime, postponed: &mut Vec<(Request, Involved)>) -> bool {
    let mut settled_any = false;
    for _ in 0..runtime.core.universe.events.waiting_requests() {
        let Some((request, involved)) = runtime.core.universe.events.next_request() else { break };
        let panel = Panel::of(runtime, request.topic(), &involved, actor_of(&request));
        // Waiting is better than deciding without a judge.
        if panel.is_busy(runtime) {
            postponed.push((request, involved));
        } else {
            settle(runtime, request, involved, &panel);
            settled_any = true;
        }
    }
    settled_any
}

/// Keeps requests for the next turn, ahead of newer ones. Too many from one source are refused instead.
pub(crate) fn queue_again(runtime: &mut Runtime, mut requests: Vec<(Request, Involved)>) {
    let universe = &mut runtime.core.universe;
    requests.extend(std::iter::from_fn(|| universe.events.next_request()));
    let mut counts = BTreeMap::<[Option<OwnerId>; 2], (usize, usize)>::new();
    for (request, involved) in requests {
        let [_, entity_owner, _] = involved.owners;
        let about = entity_owner.filter(|_| involved.author.is_none());
        let (count, most) = counts.entry([involved.author, about]).or_insert_with(|| {
            (0, MOST_WAITING_REQUESTS.max(about.map_or(0, |owner| universe.entities.count_owned_by(owner))))
        });
        *count += 1;
        match request {
            _ if count <= most => universe.events.request(request, involved),
            Request::Damage(hit) => combat::settle_damage(universe, hit, false, involved),
            Request::Break(change) => building::settle_break(universe, change, false, involved),
            Request::Place(change) => building::settle_place(universe, change, false, involved),
            Request::Alter(alteration) => blocks::alterations::settle(universe, alteration, false, involved),
            Request::Spawns { entities, .. } => remove(universe, &entities),
            Request::Loot(loot) => drops::settle_loot(universe, loot),
            Request::Interact(_)
            | Request::Use(_)
            | Request::Target { .. }
            | Request::Travel { .. }
            | Request::PickUp { .. }
            | Request::Blast { .. } => {}
        }
    }
    for ([author, about], (count, most)) in counts {
        if let Some(owner) = author.or(about) {
            runtime.live_mut(owner).refused_requests += count.saturating_sub(most) as u64;
        }
    }
}

fn actor_of(request: &Request) -> Option<EntityId> {
    match *request {
        Request::Damage(Damage { attacker: actor, .. })
        | Request::Break(BlockChange { actor, .. })
        | Request::Place(BlockChange { actor, .. })
        | Request::Alter(Alteration { change: BlockChange { actor, .. }, .. })
        | Request::Blast { source: actor, .. }
        | Request::Loot(Loot { actor, .. }) => actor,
        Request::Interact(Interaction { player, .. })
        | Request::Use(ItemUse { player, .. })
        | Request::Travel { player, .. }
        | Request::PickUp { player, .. } => Some(player),
        Request::Target { target, .. } => Some(target),
        Request::Spawns { .. } => None,
    }
}

fn settle(runtime: &mut Runtime, request: Request, involved: Involved, panel: &Panel) {
    let Universe { worlds, entities, clock, .. } = &runtime.core.universe;
    match request {
        Request::Damage(mut hit) => {
            let allowed = combat::can_be_hurt(entities, *clock, hit.target)
                && protection::allows_hit(worlds, entities, &hit)
                && judge_damage(runtime, panel, &mut hit);
            combat::settle_damage(&mut runtime.core.universe, hit, allowed, involved);
        }
        Request::Break(change) => {
            let allowed = building::can_break(worlds, entities, &change, &involved)
                && [Some(change), building::also_broken(worlds, change)]
                    .into_iter()
                    .flatten()
                    .all(|part| allows_break(runtime, panel, part));
            building::settle_break(&mut runtime.core.universe, change, allowed, involved);
        }
        Request::Place(change) => {
            let allowed = building::can_place(worlds, entities, &change, &involved)
                && [Some(change), building::also_placed(entities, change, &involved)]
                    .into_iter()
                    .flatten()
                    .all(|part| allows_place(runtime, panel, part));
            let change = if allowed { containers::without_forbidden_join(runtime, change, &involved) } else { change };
            building::settle_place(&mut runtime.core.universe, change, allowed, involved);
        }
        Request::Alter(alteration) => alterations::settle(runtime, panel, alteration, involved),
        Request::Target { mob, target } => {
            let allowed = mobs::can_target(entities, mob, target)
                && panel.allows(runtime, "allow-target", |exports, store| {
                    exports.target_hooks()?.call_allow_target(store, mob.0, target.0)
                });
            mobs::settle_target(&mut runtime.core.universe.entities, mob, target, allowed);
        }
        Request::Interact(click) => {
            let allowed = judge_interaction(runtime, panel, &click);
            building::settle_interaction(&mut runtime.core.universe, &click, allowed);
        }
        Request::Use(attempt) => {
            let allowed = using::user_of(entities, &attempt).is_some()
                && panel.allows(runtime, "allow-use", |exports, store| {
                    exports.use_hooks()?.call_allow_use(store, attempt.player.0, &(&attempt.item).into())
                });
            if allowed {
                using::settle_use(&mut runtime.core.universe, &attempt);
            }
        }
        Request::Travel { player, cause, to } => drop(settle_travel(runtime, panel, player, &cause, to)),
        Request::PickUp { player, item } => settle_pick_up(runtime, panel, player, item),
        Request::Spawns { entities, cause } => review_spawns(runtime, panel, &entities, &cause),
        Request::Blast { world, position, source, mut blocks, drop_chance } => {
            let allowed = panel.decides(runtime, "spare-blocks", &mut blocks, |exports, store, blocks| {
                let (listed, source) = (blocks.iter().map(|&block| block.into()).collect(), source.map(|id| id.0));
                let blast = Blast { in_world: world.0, position: position.into(), source, blocks: listed };
                let spared = exports.explosion_hooks()?.call_spare_blocks(&mut *store, &blast)?;
                store.data_mut().meter.charge((blocks.len() + spared.len()) * FUEL_PER_ENTRY)?;
                let spared: BTreeSet<BlockPos> = spared.into_iter().map(Into::into).collect();
                blocks.retain(|block| !spared.contains(block));
                Ok(Verdict::Allow)
            });
            if allowed {
                explosions::request_breaks(&mut runtime.core.universe, world, source, &blocks, drop_chance, involved);
            }
        }
        Request::Loot(mut loot) => {
            judge_loot(runtime, panel, &mut loot);
            drops::settle_loot(&mut runtime.core.universe, loot);
        }
    }
}

pub(super) fn allows_break(runtime: &mut Runtime, panel: &Panel, change: BlockChange) -> bool {
    may_change(runtime, &change)
        && panel.allows(runtime, "allow-break", |exports, store| {
            exports.block_hooks()?.call_allow_break(store, change.into())
        })
}

pub(super) fn allows_place(runtime: &mut Runtime, panel: &Panel, change: BlockChange) -> bool {
    may_change(runtime, &change)
        && panel.allows(runtime, "allow-place", |exports, store| {
            exports.block_hooks()?.call_allow_place(store, change.into())
        })
}

pub(super) fn may_change(runtime: &mut Runtime, change: &BlockChange) -> bool {
    let Universe { worlds, entities, .. } = runtime.universe();
    protection::allows_change(worlds, entities, change) || passes_protection(runtime, change.actor)
}

/// Says whether someone may do what a world's rules forbid. A player who may not is told why nothing happens.
pub(super) fn passes_protection(runtime: &mut Runtime, actor: Option<EntityId>) -> bool {
    let entities = &runtime.universe().entities;
    let Some(player) = actor.and_then(|id| entities.find(id)).filter(|&it| entities.body(it).is_player()) else {
        return false;
    };
    let (to, passes) =
        (entities.player_name(player).to_owned(), runtime.has_permission(player, protection::BUILD_ANYWHERE));
    if !passes {
        runtime.emit(Output::ActionBar { to, text: "&cThis place is protected".to_owned() });
    }
    passes
}

fn judge_damage(runtime: &mut Runtime, panel: &Panel, hit: &mut Damage) -> bool {
    let mut amount = hit.amount;
    runtime.core.is_players_own_hit = hit.is_players_own;
    let allowed = panel.decides(runtime, "allow-damage", &mut amount, |exports, store, amount| {
        let asked = crate::bindings::mortar::plugin::types::Damage { amount: *amount, ..(&*hit).into() };
        match exports.damage_hooks()?.call_allow_damage(store, &asked)? {
            DamageVerdict::Deny => return Ok(Verdict::Deny),
            DamageVerdict::Allow => {}
            DamageVerdict::Change(new) if new.is_finite() && new >= 0.0 => *amount = new,
            DamageVerdict::Change(new) => bail!("it changed a hit's amount to {new}"),
        }
        Ok(Verdict::Allow)
    });
    (runtime.core.is_players_own_hit, hit.amount) = (false, amount);
    allowed
}

fn judge_interaction(runtime: &mut Runtime, panel: &Panel, click: &Interaction) -> bool {
    allows_click(runtime, panel, click)
        && building::container_opened_by(&runtime.universe().worlds, &runtime.universe().entities, click)
            .is_none_or(|container| containers::may_open_whole(runtime, click, container))
}

/// Asks about a click itself, and not yet about what it would open.
pub(super) fn allows_click(runtime: &mut Runtime, panel: &Panel, click: &Interaction) -> bool {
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
    let allowed = panel.allows(runtime, "allow-interaction", |exports, store| {
        exports.interact_hooks()?.call_allow_interaction(store, &interaction)
    });
    let Clicked::Block(hit) = click.target else { return allowed };
    allowed && attempts::may_click_block(runtime, click.player, (hit.position, hit.face), true)
}

/// Returns where the player went, if they did.
pub(super) fn settle_travel(
    runtime: &mut Runtime,
    panel: &Panel,
    player: EntityId,
    cause: &str,
    asked: Location,
) -> Option<Location> {
    travel::traveller(&runtime.universe().entities, player, cause, asked)?;
    let mut to = asked;
    let allowed = panel.decides(runtime, "allow-travel", &mut to, |exports, store, to| {
        let travel = travel_hooks::Travel { player: player.0, cause: cause.to_owned(), to: (*to).into() };
        match exports.travel_hooks()?.call_allow_travel(&mut *store, &travel)? {
            travel_hooks::TravelVerdict::Deny => return Ok(Verdict::Deny),
            travel_hooks::TravelVerdict::Allow => {}
            travel_hooks::TravelVerdict::Redirect(place) => {
                *to = place.into();
                if let Err(cause) = travel::check_location(&store.data().core.universe.worlds, *to) {
                    bail!("it redirected a player to no place: {cause}");
                }
            }
        }
        Ok(Verdict::Allow)
    });
    // One who joins or respawns is there already, or a plugin has moved them since.
    let moves = allowed && (to != asked || !matches!(cause, "join" | "respawn"));
    let index = travel::traveller(&runtime.universe().entities, player, cause, asked).filter(|_| moves)?;
    travel::settle(&mut runtime.core.universe, index, cause, to).ok().map(|()| to)
}

fn settle_pick_up(runtime: &mut Runtime, panel: &Panel, player: EntityId, item: EntityId) {
    let find = |universe: &Universe| universe.entities.find(player).zip(universe.entities.find(item));
    let universe = runtime.universe();
    let Some(stack) = find(universe).and_then(|(player, item)| drops::within_reach(universe, player, item)) else {
        return;
    };
    let stack = stack.into();
    let allowed = panel.allows(runtime, "allow-pick-up", |exports, store| {
        exports.inventory_hooks()?.call_allow_pick_up(store, player.0, item.0, &stack)
    });
    if let Some((player, item)) = find(runtime.universe()).filter(|_| allowed) {
        drops::pick_up(&mut runtime.core.universe, player, item);
    }
}

fn review_spawns(runtime: &mut Runtime, panel: &Panel, entities: &[EntityId], cause: &str) {
    let present = entities.iter().filter(|&&id| runtime.universe().entities.find(id).is_some());
    let mut staying: BTreeSet<u64> = present.map(|id| id.0).collect();
    let allowed = panel.decides(runtime, "refuse-spawns", &mut staying, |exports, store, staying| {
        if !staying.is_empty() {
            let ids: Vec<u64> = staying.iter().copied().collect();
            let refused = exports.spawn_hooks()?.call_refuse_spawns(&mut *store, &ids, cause)?;
            store.data_mut().meter.charge((ids.len() + refused.len()) * FUEL_PER_ENTRY)?;
            refused.iter().for_each(|id| _ = staying.remove(id));
        }
        Ok(Verdict::Allow)
    });
    let refused: Vec<EntityId> = entities.iter().copied().filter(|id| !allowed || !staying.contains(&id.0)).collect();
    remove(&mut runtime.core.universe, &refused);
}

fn remove(universe: &mut Universe, spawned: &[EntityId]) {
    // Only a player would be refused, and none is put before the spawn hooks.
    let _ = spawning::remove_all(universe, spawned);
}

/// A hook that fails leaves the loot as it is, since a refusal would lose a player's items.
fn judge_loot(runtime: &mut Runtime, panel: &Panel, loot: &mut Loot) {
    let source = match loot.source {
        LootSource::Block(block) => loot_hooks::LootSource::Block(block.id()),
        LootSource::Death(kind) => loot_hooks::LootSource::Death(kind.to_string()),
    };
    let (in_world, position, actor) = (loot.world.0, loot.position.into(), loot.actor.map(|id| id.0));
    let victim = loot.victim.map(|id| id.0);
    let victims_owner = loot.victims_owner.map(|owner| runtime.plugin(owner).record.manifest.name.clone());
    panel.decides(runtime, "change-loot", &mut loot.stacks, |exports, store, stacks| {
        let items = stacks.iter().map(Into::into).collect();
        let asked = loot_hooks::Loot {
            in_world,
            position,
            source: source.clone(),
            actor,
            victim,
            victims_owner: victims_owner.clone(),
            items,
        };
        if let Some(items) = exports.loot_hooks()?.call_change_loot(&mut *store, &asked)? {
            ensure!(items.len() <= MOST_LOOT_STACKS, "loot has at most {MOST_LOOT_STACKS} stacks, not {}", items.len());
            let context = store.data_mut();
            context.meter.charge(items.iter().map(|stack| FUEL_PER_SPAWN + stack_fuel(stack)).sum())?;
            let checked =
                items.into_iter().map(|stack| ItemStack::try_from(stack).and_then(|it| it.check().map(|()| it)));
            let checked = checked.collect::<Result<Vec<_>, _>>();
            let checked =
                checked.and_then(|new| context.pay_for_loot(new.len().saturating_sub(stacks.len())).map(|()| new));
            *stacks = checked.map_err(|cause| wasmtime::format_err!("its loot is refused: {cause}"))?;
        }
        Ok(Verdict::Allow)
    });
}
