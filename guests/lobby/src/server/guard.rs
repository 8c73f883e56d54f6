//! Keeping the lobby and those in it from harm, and taking their clicks.

use game_kit::ui;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::{BlockClick, Movement, subscriptions};

use super::{Lobby, compass, screens};

/// With it, a player in creative mode can change the lobby.
const BUILD: &str = "lobby.build";
/// Other plugins are asked first, so that their shops and figures work in the lobby too.
const PRIORITY: i32 = -100;
/// The world is the server's own, so these hear of every world. They are on only while someone is in the lobby.
const WATCHED_TOPICS: [&str; 5] = ["break-hook", "place-hook", "damage-hook", "block-click-hook", "moves"];
/// This is the bottom of the world. The void kills 64 blocks further down.
const LOWEST_Y: f64 = -64.0;

pub fn subscribe(on: &mut Setup<Lobby>) {
    on.break_hook(Scope::All, PRIORITY, allow_building);
    on.place_hook(Scope::All, PRIORITY, allow_building);
    on.damage_hook(Scope::All, PRIORITY, allow_damage);
    on.block_click_hook(Scope::All, PRIORITY, allow_block_click);
    on.moves(Scope::All, catch_the_falling);
    on.interact_hook(Scope::All, PRIORITY, take_click);
    on.drop_hook(Scope::All, PRIORITY, |lobby, player, items| {
        Ok(verdict(!compass::is_it(&items) && (!is_inside(lobby, player) || is_builder(player))))
    });
}

pub fn set_watching(is_watching: bool) -> Result {
    let scope = if is_watching { Scope::All } else { Scope::Nothing };
    Ok(WATCHED_TOPICS.into_iter().try_for_each(|topic| subscriptions::subscribe(topic, scope, PRIORITY))?)
}

fn allow_building(lobby: &mut Lobby, change: BlockChange) -> Result<Verdict> {
    Ok(verdict(lobby.grounds.world() != Some(change.in_world) || change.actor.is_some_and(is_builder)))
}

/// Doors open. Chests, levers, trapdoors and signs stay as they are.
fn allow_block_click(lobby: &mut Lobby, click: BlockClick) -> Result<Verdict> {
    let opens_a_door = || click.right && name_of_block(click.in_world, click.position).ends_with("_door");
    Ok(verdict(lobby.grounds.world() != Some(click.in_world) || is_builder(click.player) || opens_a_door()))
}

fn allow_damage(lobby: &mut Lobby, hit: Damage) -> Result<DamageVerdict> {
    if !is_inside(lobby, hit.target) {
        return Ok(DamageVerdict::Allow);
    }
    let striker = hit.attacker.filter(|_| hit.cause == "player_attack" && combat::is_players_own_hit());
    if let Some((player, choice)) = striker.zip(lobby.grounds.choice_of(hit.target)) {
        lobby.choose(player, &choice);
    }
    Ok(DamageVerdict::Deny)
}

fn catch_the_falling(lobby: &mut Lobby, moves: Vec<Movement>) -> Result {
    for Movement { player, to, .. } in moves {
        if to.position.y < LOWEST_Y && is_inside(lobby, player) {
            // They may have died by now, and then respawn there.
            let _ = lobby.put_at_spawn(player);
        }
    }
    Ok(())
}

fn take_click(lobby: &mut Lobby, click: Interaction) -> Result<Verdict> {
    let has_other_use = match click.target {
        Clicked::Entity(entity) => {
            let Some(choice) = lobby.grounds.choice_of(entity) else { return Ok(Verdict::Allow) };
            lobby.choose(click.player, &choice);
            return Ok(Verdict::Deny);
        }
        // Most players still hold the compass when they come to a dungeon's first chest.
        Clicked::Block(at) => click.held.as_ref().is_some_and(compass::is_it) && can_be_operated(click.in_world, at),
        Clicked::Air => false,
    };
    if has_other_use || !click.held.as_ref().is_some_and(compass::is_it) {
        return Ok(Verdict::Allow);
    }
    screens::open(lobby, click.player).map(|()| Verdict::Deny)
}

fn can_be_operated(world: WorldId, at: BlockPos) -> bool {
    let name = name_of_block(world, at);
    ["chest", "barrel", "shulker_box", "door", "gate", "lever", "button"].iter().any(|kind| name.ends_with(kind))
}

/// Returns a block's name without its properties.
fn name_of_block(world: WorldId, at: BlockPos) -> String {
    let mut name = blocks::get_block(world, at).and_then(blocks::info).map(|info| info.name).unwrap_or_default();
    name.truncate(name.find('[').unwrap_or(name.len()));
    name
}

fn is_inside(lobby: &Lobby, entity: EntityId) -> bool {
    lobby.grounds.world().is_some_and(|world| entities::locate(entity).is_ok_and(|place| place.in_world == world))
}

/// Creative mode is asked for too, so that an operator does no harm by accident.
fn is_builder(entity: EntityId) -> bool {
    players::info(entity).is_ok_and(|info| info.game_mode == GameMode::Creative) && ui::may(Some(entity), BUILD)
}

fn verdict(is_allowed: bool) -> Verdict {
    if is_allowed { Verdict::Allow } else { Verdict::Deny }
}
