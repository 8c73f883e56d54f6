//! What players do, with Minecraft's figures. A client only makes claims: each is checked here, where a replay sees it too.

use mortar_data::{BlockPos, DVec3, GameMode, Hand, Result};
use mortar_world::{Action, Activity, Clicked, Clock, Entities, EntityId, Index, Universe};

use crate::{beds, building, digging, drops, hands, moving, players, using, windows};

/// Nobody does this behind a loading screen, so it ends the shelter that they have there.
fn needs_sight(action: &Action, standing_at: DVec3) -> bool {
    match action {
        Action::Move { position, .. } => position.is_some_and(|to| (to - standing_at).with_y(0.0).length() > 0.01),
        Action::Sneak(_) | Action::Sprint(_) | Action::Fly(_) | Action::HoldSlot(_) | Action::CloseWindow => false,
        _ => true,
    }
}

/// Moves the clients' clock on. It keeps real time, since people go on walking and digging while the game is frozen
/// or slow.
pub fn advance_client_clock(universe: &mut Universe, ticks: u32) {
    universe.clock.client_tick += u64::from(ticks);
    universe.players.online().collect::<Vec<_>>().into_iter().for_each(|player| {
        digging::show_digging(universe, player);
        digging::finish_late_digs(universe, player);
        using::continue_meal(universe, player);
    });
}

/// Does what a player may do of what they claim. A refusal changes nothing, which is how their client learns of it.
pub fn act(universe: &mut Universe, player: Index, action: Action) -> Result<()> {
    let is_spectator = universe.entities.player(player)?.game_mode == GameMode::Spectator;
    let is_dead = universe.entities.body(player).health <= 0.0;
    if is_loading(&universe.entities, universe.clock, player)
        && needs_sight(&action, universe.entities.body(player).position)
    {
        universe.entities.edit_activity(player, |activity| activity.loading_until = 0);
    }
    match action {
        Action::Respawn if is_dead => players::respawn(universe, player),
        Action::Loaded => universe.entities.edit_activity(player, |activity| activity.loading_until = 0),
        _ if is_dead => {}
        Action::Move { position, look } => moving::claim_move(universe, player, position, look)?,
        Action::Sneak(is_sneaking) => {
            universe.entities.edit_activity(player, |activity| activity.is_sneaking = is_sneaking);
            if is_sneaking {
                universe.entities.set_vehicle(player, None)?;
            }
        }
        // Mineflayer asks to get up by a number that now means this. No game client ends a sprint that it is not in.
        Action::Sprint(false) if universe.entities.activity(player).is_some_and(|it| !it.is_sprinting) => {
            beds::get_up(universe, player)
        }
        Action::LeaveBed => beds::get_up(universe, player),
        Action::Sprint(is_sprinting) => {
            universe.entities.edit_activity(player, |activity| activity.is_sprinting = is_sprinting)
        }
        Action::Fly(is_flying) => {
            let is_flying = is_flying && universe.entities.player(player)?.may_fly();
            universe.entities.edit_activity(player, |activity| activity.is_flying = is_flying);
        }
        Action::Glide => moving::start_gliding(&mut universe.entities, player),
        Action::HoldSlot(slot) => hands::hold_slot(&mut universe.entities, player, slot)?,
        Action::CloseWindow => windows::close_window(universe, player),
        Action::Click(click) => windows::click(universe, player, click)?,
        Action::PlaceRecipe { number, makes_all } => windows::place_recipe(universe, player, number, makes_all)?,
        // What is written goes through the hooks, which call `signs` themselves.
        Action::Respawn | Action::WriteSign(..) => {}
        _ if is_spectator => {}
        Action::StartDigging(position, _) => digging::start_digging(universe, player, position)?,
        Action::AbortDigging => digging::stop_digging(&mut universe.entities, &mut universe.events, player),
        Action::FinishDigging(position) => digging::finish_digging(universe, player, position)?,
        Action::UseOnBlock(hand, hit) if can_reach_block(&universe.entities, player, hit.position) => {
            building::right_click(universe, player, hand, Clicked::Block(hit));
        }
        Action::UseEntity(id) if reachable_entity(&universe.entities, player, id).is_some() => {
            building::right_click(universe, player, Hand::Main, Clicked::Entity(id));
        }
        Action::UseOnBlock(..) | Action::UseEntity(_) => {}
        Action::UseItem(hand) => building::right_click(universe, player, hand, Clicked::Air),
        Action::TurnAndUseItem(hand, look) => {
            act(universe, player, Action::Move { position: None, look: Some(look) })?;
            act(universe, player, Action::UseItem(hand))?;
        }
        Action::ReleaseItem => hands::release_item(universe, player)?,
        Action::Attack(id) => hands::claim_attack(universe, player, id)?,
        Action::Stab => hands::stab(universe, player)?,
        Action::Swing(hand) => hands::swing(universe, player, hand),
        Action::SwapHands => hands::swap_hands(&mut universe.entities, player),
        Action::Drop { whole_stack } => drops::drop_held(universe, player, whole_stack),
        Action::PickBlock(position) => hands::pick_block(&universe.worlds, &mut universe.entities, player, position)?,
        Action::CreativeSlot(slot, stack) => windows::set_creative_slot(universe, player, slot, stack)?,
    }
    Ok(())
}

/// Allows or forbids a player to fly, whatever their game mode.
pub fn set_may_fly(entities: &mut Entities, player: Index, allowed: bool) -> Result<()> {
    entities.edit_player(player, |player| {
        player.activity.may_fly = allowed;
        player.activity.is_flying &= player.may_fly();
    })
}

/// Shelters a player until their loading screen is gone. The wait is bounded, as in the game, since a client could
/// otherwise stay out of harm by never answering.
pub(crate) fn await_loading(entities: &mut Entities, clock: Clock, player: Index) {
    const MOST_LOADING_TICKS: u64 = 60;
    let until = clock.client_tick + MOST_LOADING_TICKS;
    if entities.player(player).is_ok_and(|player| !player.is_stand_in()) {
        entities.edit_activity(player, |activity| activity.loading_until = until);
    }
}

pub(crate) fn is_loading(entities: &Entities, clock: Clock, player: Index) -> bool {
    entities.activity(player).is_some_and(|activity| clock.client_tick < activity.loading_until)
}

/// Puts down whatever a player was in the middle of. Their mouse and their grid keep what fits nowhere else.
pub(crate) fn interrupt(universe: &mut Universe, player: Index) {
    windows::leave_window(universe, player);
    beds::vacate(universe, player);
    digging::stop_digging(&mut universe.entities, &mut universe.events, player);
    universe.entities.edit_activity(player, |activity| {
        *activity =
            Activity { cursor: activity.cursor.take(), grid: std::mem::take(&mut activity.grid), ..Activity::default() }
    });
}

pub(crate) fn eyes(entities: &Entities, player: Index) -> DVec3 {
    let body = entities.body(player);
    let height = match entities.activity(player) {
        Some(Activity { is_gliding: true, .. }) => 0.4,
        Some(Activity { is_sneaking: true, .. }) => 1.27,
        _ => 1.62,
    };
    body.position + DVec3::Y * height * f64::from(body.scale)
}

/// Whether a block is within 4.5 blocks of a player's eyes, or 5 in creative mode, with one more for lag.
pub fn can_reach_block(entities: &Entities, player: Index, position: BlockPos) -> bool {
    let (eyes, reach) =
        (eyes(entities, player), if entities.is_in_mode(player, GameMode::Creative) { 6.0 } else { 5.5 });
    position.is_in_world() && eyes.distance(eyes.clamp(position.corner(), position.corner() + 1.0)) <= reach
}

/// Finds an entity within 3 blocks of a player's eyes, or 5 in creative mode. There is a margin, since the target may
/// have moved since the client saw it.
pub(crate) fn reachable_entity(entities: &Entities, player: Index, id: EntityId) -> Option<Index> {
    let target = entities.find(id).filter(|&target| target != player && entities.can_see(player, target))?;
    let (eyes, body) = (eyes(entities, player), entities.body(target));
    let (half_width, height) = body.size();
    let corner = DVec3::new(half_width, 0.0, half_width);
    let distance = eyes.distance(eyes.clamp(body.position - corner, body.position + corner.with_y(height)));
    (distance <= if entities.is_in_mode(player, GameMode::Creative) { 6.5 } else { 4.5 }).then_some(target)
}

/// The way that a yaw and a pitch look.
pub fn direction(yaw: f32, pitch: f32) -> DVec3 {
    let (yaw, pitch) = (f64::from(yaw).to_radians(), f64::from(pitch).to_radians());
    DVec3::new(-libm::sin(yaw) * libm::cos(pitch), -libm::sin(pitch), libm::cos(yaw) * libm::cos(pitch))
}

/// The yaw that looks along `way`, in degrees.
pub fn yaw_towards(way: DVec3) -> f32 {
    libm::atan2(-way.x, way.z).to_degrees() as f32
}
