//! Eating and drinking, which take time.

use mortar_data::{BlockPos, GameMode, GameRule, Hand, ItemStack, MealEffect, Sound};
use mortar_world::{Cue, Index, Nourishment, Universe};

use super::report_use;
use crate::{drops, effects, enchantments::Dice, hands, players};

/// Whether a player can start on a stack. Where there is no hunger, their bar counts as full.
pub(super) fn can_eat(universe: &Universe, index: Index, stack: &ItemStack) -> bool {
    let Ok(player) = universe.entities.player(index) else { return false };
    let is_hungry = has_hunger(universe, index) && player.nourishment.food < Nourishment::FULL;
    stack.consume_ticks().is_some()
        && (is_hungry || player.game_mode == GameMode::Creative || stack.food().is_none_or(|it| it.is_always_edible))
}

/// Starts a meal. A second click does not start it again.
pub(super) fn start(universe: &mut Universe, player: Index, hand: Hand, meal: &ItemStack) {
    let now = time_for(universe, player);
    universe.entities.edit_activity(player, |activity| {
        if activity.using.is_none_or(|(busy, _)| busy != hand) || activity.meal.as_ref() != Some(meal) {
            (activity.using, activity.meal) = (Some((hand, now)), Some(meal.clone()));
        }
    });
}

/// Finishes a player's meal when its time is up, and ends one that they have put down.
pub(crate) fn continue_meal(universe: &mut Universe, player: Index) {
    let Some(activity) = universe.entities.activity(player) else { return };
    let Some(meal) = activity.meal.clone() else { return };
    let holds_it = |&(hand, _): &(Hand, u64)| {
        universe.entities.details(player).equipment(hand.slot()).is_some_and(|held| held.stacks_with(&meal))
    };
    let eating = activity.using.filter(|_| !universe.entities.is_in_mode(player, GameMode::Spectator)).filter(holds_it);
    let ticks = u64::from(meal.consume_ticks().unwrap_or(0));
    if eating.is_some_and(|(_, since)| time_for(universe, player) < since.saturating_add(ticks)) {
        return;
    }
    universe.entities.edit_activity(player, |activity| (activity.using, activity.meal) = (None, None));
    if let Some((hand, _)) = eating {
        finish(universe, player, hand, &meal);
    }
}

/// Adds to a player's food and saturation, in a world that has hunger.
pub(crate) fn feed(universe: &mut Universe, index: Index, food: u8, saturation: f32) {
    if has_hunger(universe, index) {
        // A mob has no food.
        let _ = universe.entities.edit_player(index, |it| it.nourishment = it.nourishment.with_meal(food, saturation));
    }
}

fn finish(universe: &mut Universe, player: Index, hand: Hand, meal: &ItemStack) {
    let (id, body) = (universe.entities.id(player), universe.entities.body(player));
    universe.events.cue(Cue::Ate(id));
    report_use(universe, player, hand, meal);
    if let Some(food) = meal.food() {
        feed(universe, player, food.nutrition, food.saturation);
        let sound = Sound::ENTITY_PLAYER_BURP;
        universe.events.cue(Cue::Sound { world: body.world, position: body.position, sound, maker: None });
    }
    let mut dice = Dice::new(universe.clock.tick, id, universe.clock.client_tick);
    for effect in meal.meal_effects() {
        match effect {
            MealEffect::Gives(given, chance) if dice.between(0.0, 1.0) < chance => {
                given.into_iter().for_each(|effect| effects::give_effect(universe, player, effect));
            }
            MealEffect::Gives(..) => {}
            MealEffect::Cures(cured) => {
                effects::remove_effects(&mut universe.entities, player, |it| it.effect == cured)
            }
            MealEffect::CuresAll => effects::remove_effects(&mut universe.entities, player, |_| true),
        }
    }
    if universe.entities.is_in_mode(player, GameMode::Creative) {
        return;
    }
    hands::take_held(&mut universe.entities, player, hand, 1);
    let Some(remainder) = meal.meal_remainder().map(|item| ItemStack::new(item, 1)) else { return };
    if universe.entities.details(player).equipment(hand.slot()).is_none() {
        universe.entities.edit_details(player, |details| details.set_equipment(hand.slot(), Some(remainder)));
    } else if players::give(&mut universe.entities, player, remainder.clone()) != Ok(0) {
        drops::spill(universe, body.world, BlockPos::containing(body.position), remainder);
    }
}

fn has_hunger(universe: &Universe, index: Index) -> bool {
    universe.worlds.allows(universe.entities.body(index).world, GameRule::Hunger)
}

/// A client chews in real time. A stand-in has only the game's ticks.
fn time_for(universe: &Universe, player: Index) -> u64 {
    let is_stand_in = universe.entities.player(player).is_ok_and(|player| player.is_stand_in());
    if is_stand_in { universe.clock.tick } else { universe.clock.client_tick }
}
